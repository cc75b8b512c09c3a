//! The texture lump. A texture's name says how it is drawn and whether it is animated.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use qbsp::data::texture::BspTextureHeader;
use qbsp::reader::BspByteReader;

use super::super::{Finish, Texture};
use super::lumps::{Lumps, run};

/// The largest that every OpenGL ES 3.0 driver takes.
const MAX_SIDE: u32 = 2048;
const MAX_TEXTURES: u32 = 16384;
const MAX_TEXELS: u32 = 128 << 20;
/// GLQuake brightens the palette by this power, having no other brightness control.
pub const GAMMA: f32 = 0.7;
const FENCE_HOLE: u8 = 255;
const CLOUD_HOLE: u8 = 0;

pub struct Palette([[u8; 4]; 256]);

impl Palette {
    pub fn parse(file: &[u8], gamma: f32) -> Result<Self> {
        let colors = qbsp::Palette::parse(file)
            .ok()
            .with_context(|| format!("not a Quake palette: it has {} bytes, not 768", file.len()))?
            .colors;
        let brighten = |value| brighten(value, gamma);
        Ok(Self(
            colors.map(|[red, green, blue]| [brighten(red), brighten(green), brighten(blue), 255]),
        ))
    }

    /// The colours of a model's skin.
    pub fn paint(&self, indices: &[u8], has_holes: bool) -> Vec<[u8; 4]> {
        self.paint_with_holes(indices, |place| has_holes && indices[place] == FENCE_HOLE)
    }

    fn paint_with_holes(&self, indices: &[u8], is_hole: impl Fn(usize) -> bool) -> Vec<[u8; 4]> {
        let mut texels: Vec<_> = indices.iter().map(|&index| self.0[usize::from(index)]).collect();

        // Filtering blends a hole's colour into its edge, so holes take the mean colour of the rest.
        let (holes, rest): (Vec<_>, Vec<_>) = (0..texels.len()).partition(|&place| is_hole(place));
        if !holes.is_empty() {
            let sum = |channel: usize| {
                rest.iter().map(|&place| usize::from(texels[place][channel])).sum::<usize>()
            };
            let [red, green, blue] =
                [0, 1, 2].map(|channel| (sum(channel) / rest.len().max(1)) as u8);
            holes.into_iter().for_each(|place| texels[place] = [red, green, blue, 0]);
        }
        texels
    }
}

pub fn brighten(value: u8, gamma: f32) -> u8 {
    ((f32::from(value) / 255.0).powf(gamma) * 255.0).round() as u8
}

/// The map's textures by their numbers, and after them a stand-in for any other number.
pub fn read(lumps: &Lumps, palette: &Palette) -> Result<Vec<Texture>> {
    let mut directory = BspByteReader::new(lumps.textures, &lumps.context);
    let count: u32 = directory.read().unwrap_or(0);
    ensure!(count <= MAX_TEXTURES, "it has {count} textures; the limit is {MAX_TEXTURES}");

    let (mut textures, mut texels) = (Vec::new(), 0);
    let mut animations = BTreeMap::<String, BTreeMap<u32, usize>>::new();
    let mut members = Vec::new();
    for number in 0..count as usize {
        let offset: i32 =
            directory.read().ok().context("corrupt: its list of textures is incomplete")?;
        // The compiler writes -1 for a texture that it could not find.
        let Ok(offset) = usize::try_from(offset) else {
            textures.push(checkerboard(Finish::Solid));
            continue;
        };
        let entry = lumps.textures.get(offset..).unwrap_or_default();
        let header: BspTextureHeader = BspByteReader::new(entry, &lumps.context)
            .read()
            .ok()
            .with_context(|| format!("corrupt: texture {number} is unreadable"))?;
        let (name, width, height) =
            (header.name.as_str().to_ascii_lowercase(), header.width, header.height);
        ensure!(
            width.max(height) <= MAX_SIDE,
            "texture {name:?} is {width}x{height}; the limit is {MAX_SIDE}"
        );
        texels += width * height;
        ensure!(texels <= MAX_TEXELS, "its textures pass the limit of {MAX_TEXELS} texels");
        textures.push(decode(&header, entry, finish_of(&name), palette)?);

        if let Some((frame, family)) = frame_of(&name) {
            animations.entry(family.clone()).or_default().insert(frame, number);
            members.push((number, family));
        }
    }
    for (number, family) in members {
        textures[number].frames = animations[&family].values().copied().collect();
    }
    textures.push(checkerboard(Finish::Solid));
    Ok(textures)
}

fn finish_of(name: &str) -> Finish {
    match name.as_bytes() {
        [b'{', ..] => Finish::Fence,
        [b'*', ..] if name.starts_with("*lava") || name.starts_with("*tele") => Finish::Lava,
        [b'*', ..] => Finish::Water,
        [b's', b'k', b'y', ..] => Finish::Sky,
        _ => Finish::Solid,
    }
}

/// `+0name` to `+9name` are the frames of one animation, and `+aname` to `+jname` of a second.
fn frame_of(name: &str) -> Option<(u32, String)> {
    let mut letters = name.strip_prefix('+')?.chars();
    let frame = letters.next()?.to_digit(20)?;
    Some((frame, format!("{}{}", frame / 10, letters.as_str())))
}

fn decode(
    header: &BspTextureHeader,
    entry: &[u8],
    finish: Finish,
    palette: &Palette,
) -> Result<Texture> {
    let (width, height) = (header.width, header.height);
    // A map can be compiled with the names of its textures alone.
    if header.offset_full == 0 || width < 2 || height == 0 {
        return Ok(checkerboard(finish));
    }
    let indices = run(entry, header.offset_full, width * height, "texels")?;
    let is_hole = |place: usize| match finish {
        Finish::Fence => indices[place] == FENCE_HOLE,
        Finish::Sky => indices[place] == CLOUD_HOLE && place as u32 % width < width / 2,
        _ => false,
    };
    let texels = palette.paint_with_holes(indices, is_hole);
    Ok(Texture { finish, size: [width, height], texels, frames: Vec::new() })
}

fn checkerboard(finish: Finish) -> Texture {
    const SIDE: u32 = 32;
    let shade =
        |place: u32| if (place % SIDE < SIDE / 2) == (place / SIDE < SIDE / 2) { 96 } else { 176 };
    let texels = (0..SIDE * SIDE).map(shade).map(|grey| [grey, grey, grey, 255]).collect();
    Texture { finish, size: [SIDE; 2], texels, frames: Vec::new() }
}
