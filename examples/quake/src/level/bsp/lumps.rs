//! Splits a BSP file into its lumps, and has qbsp decode those that a renderer needs.
//!
//! `BspData::parse` would do it in one call, but it trusts the file's sizes and panics on some.

use anyhow::{Context, Result, bail, ensure};
use qbsp::data::{BspEdge, BspFace, BspLeaf, BspModel, BspNode, BspPlane, BspTexInfo};
use qbsp::reader::{BspByteReader, BspParseContext, BspValue};
use qbsp::{BspFormat, data::util::UBspValue};

pub struct Lumps<'a> {
    pub context: BspParseContext,
    pub entities: &'a [u8],
    pub planes: Vec<BspPlane>,
    pub textures: &'a [u8],
    pub vertices: Vec<[f32; 3]>,
    pub visibility: &'a [u8],
    pub nodes: Vec<BspNode>,
    pub tex_infos: Vec<BspTexInfo>,
    pub faces: Vec<BspFace>,
    pub light: &'a [u8],
    pub leaves: Vec<BspLeaf>,
    pub leaf_faces: Vec<UBspValue>,
    pub edges: Vec<BspEdge>,
    pub face_edges: Vec<i32>,
    pub models: Vec<BspModel>,
}

impl<'a> Lumps<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let context = BspParseContext { format: format_of(file)? };
        let directory: [[u32; 2]; 15] = BspByteReader::new(&file[4..], &context)
            .read()
            .ok()
            .context("cut short: it ends within its header")?;
        let end_of = |[offset, length]: [u32; 2]| u64::from(offset) + u64::from(length);
        let needed =
            directory.into_iter().filter(|&[_, length]| length > 0).map(end_of).max().unwrap_or(0);
        ensure!(needed <= file.len() as u64, "cut short: it has {} of {needed} bytes", file.len());

        let lump = directory
            .map(|entry| file.get(entry[0] as usize..end_of(entry) as usize).unwrap_or_default());
        Ok(Self {
            entities: lump[0],
            planes: decode(lump[1], "planes", &context)?,
            textures: lump[2],
            vertices: decode(lump[3], "vertices", &context)?,
            visibility: lump[4],
            nodes: decode(lump[5], "nodes", &context)?,
            tex_infos: decode(lump[6], "texture mappings", &context)?,
            faces: decode(lump[7], "faces", &context)?,
            light: lump[8],
            leaves: decode(lump[10], "leaves", &context)?,
            leaf_faces: decode(lump[11], "leaves' faces", &context)?,
            edges: decode(lump[12], "edges", &context)?,
            face_edges: decode(lump[13], "faces' edges", &context)?,
            models: decode(lump[14], "models", &context)?,
            context,
        })
    }
}

fn format_of(file: &[u8]) -> Result<BspFormat> {
    let what = match file {
        [29, 0, 0, 0, ..] => return Ok(BspFormat::BSP29),
        [b'B', b'S', b'P', b'2', ..] => return Ok(BspFormat::BSP2),
        [] => "an empty file",
        [30, 0, 0, 0, ..] => "a Half-Life map",
        [b'I' | b'Q', b'B', b'S', b'P', ..] => "a Quake II or Quake III map",
        [b'V', b'B', b'S', b'P', ..] => "a Source map",
        [b'2', b'P', b'S', b'B', ..] => "a map in the early 2PSB format",
        [b'P', b'A', b'C', b'K', ..] => "a PAK archive",
        _ => bail!("not a Quake map (BSP version 29 or BSP2)"),
    };
    bail!("{what}, not a Quake map in BSP version 29 or BSP2")
}

fn decode<T: BspValue>(lump: &[u8], name: &str, context: &BspParseContext) -> Result<Vec<T>> {
    let size = T::bsp_struct_size(context);
    ensure!(lump.len().is_multiple_of(size), "corrupt: the last of its {name} is incomplete");
    let entries = lump.chunks(size).map(|entry| BspByteReader::new(entry, context).read().ok());
    entries
        .collect::<Option<_>>()
        .with_context(|| format!("corrupt: one of its {name} is of no known type"))
}

/// Follows a reference from one lump into another.
pub fn item<'a, T>(lump: &'a [T], index: u32, what: &str) -> Result<&'a T> {
    lump.get(index as usize).with_context(|| format!("corrupt: it has no {what} {index}"))
}

/// Follows a reference from one lump to a run of entries in another.
pub fn run<'a, T>(lump: &'a [T], first: u32, count: u32, what: &str) -> Result<&'a [T]> {
    let entries = lump.get(first as usize..).and_then(|rest| rest.get(..count as usize));
    entries.with_context(|| format!("corrupt: it has no {count} {what} from {first} on"))
}
