//! Quake's archives: a header, the files one after another, and a directory of them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use common::files;

use super::{File, normal_name};

const HEADER_BYTES: u64 = 12;
const ENTRY_BYTES: usize = 64;
/// The format's offsets are signed and have 32 bits.
const MAX_GIB: u64 = 2;
const MAX_ENTRIES: u64 = 1 << 18;

/// An archive's directory. Its files are read only when they are asked for.
pub struct Pak {
    path: PathBuf,
    entries: BTreeMap<String, Range<u64>>,
}

impl Pak {
    pub fn open(path: &Path) -> Result<Self> {
        let (length, name) = (files::length(path)?, || path.display().to_string());
        let header = files::read_part(path, 0..length.min(HEADER_BYTES))?;
        let directory = directory(&header, length).with_context(name)?;
        let entries = entries(&files::read_part(path, directory)?, length).with_context(name)?;
        Ok(Self { path: path.into(), entries })
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.entries.keys()
    }

    pub fn read(&self, name: &str) -> Option<Result<File>> {
        let part = self.entries.get(name)?.clone();
        let name = format!("{}: {name}", self.path.display());
        if part.end - part.start > files::MAX_MIB << 20 {
            return Some(Err(anyhow!("{name}: larger than the limit of {} MiB", files::MAX_MIB)));
        }
        Some(files::read_part(&self.path, part).map(|bytes| File { name, bytes }))
    }
}

/// An offset and a length.
fn part(bytes: &[u8]) -> Range<u64> {
    let [offset, length] = [0, 1].map(|word| u32::from_le_bytes(bytes.as_chunks().0[word]).into());
    offset..offset + length
}

fn directory(header: &[u8], length: u64) -> Result<Range<u64>> {
    let directory = match header {
        [b'P', b'A', b'C', b'K', rest @ ..] if rest.len() == 8 => part(rest),
        [b'P', b'A', b'C', b'K', ..] => bail!("cut short: it ends within its header"),
        [b'P', b'K', ..] => bail!("a ZIP or PK3 archive, not a PAK: unpack it"),
        [] => bail!("an empty file, not a PAK archive"),
        _ => bail!("not a PAK archive"),
    };
    let (bytes, needed) = (directory.end - directory.start, directory.end);
    ensure!(length <= MAX_GIB << 30, "larger than the limit of {MAX_GIB} GiB");
    ensure!(needed <= length, "cut short or corrupt: it has {length} of {needed} bytes");
    ensure!(
        bytes.is_multiple_of(ENTRY_BYTES as u64),
        "corrupt: its directory ends within an entry"
    );
    let count = bytes / ENTRY_BYTES as u64;
    ensure!(count <= MAX_ENTRIES, "it has {count} files; the limit is {MAX_ENTRIES}");
    Ok(directory)
}

fn entries(directory: &[u8], length: u64) -> Result<BTreeMap<String, Range<u64>>> {
    let mut entries = BTreeMap::new();
    for entry in directory.as_chunks::<ENTRY_BYTES>().0 {
        let (name, part) = (&entry[..56], part(&entry[56..]));
        let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
        let name = normal_name(&String::from_utf8_lossy(name));
        ensure!(
            part.end <= length,
            "cut short or corrupt: its {name} ends at byte {} of {length}",
            part.end
        );
        // As in Quake, the first of two with one name counts.
        entries.entry(name).or_insert(part);
    }
    Ok(entries)
}
