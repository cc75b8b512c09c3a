//! Finds a map's palette and coloured light as a Quake engine would, in any letter case.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::Level;
use super::bsp::{Map, Palette};

const MAX_FILE_MIB: u64 = 512;

impl Level {
    /// Reads the map at `path`, and the `.lit` file beside it if there is one.
    ///
    /// The palette is `../gfx/palette.lmp` from the map unless given. An error names its file.
    pub fn open(path: &Path, palette: Option<&Path>) -> Result<Self> {
        let name = |path: &Path| path.display().to_string();
        let bytes = read(path)?;
        let mut map = Map::parse(&bytes).with_context(|| name(path))?;

        let lit = any_case(&path.with_extension("lit"));
        match read(&lit) {
            Err(error) if is_missing(&error) => {}
            light => map.set_colored_light(&light?).with_context(|| name(&lit))?,
        }

        let usual = any_case(&any_case(&path.with_file_name("..").join("gfx")).join("palette.lmp"));
        let colors = match palette {
            Some(given) => read(given)?,
            None => read(&usual).context("no palette (name one with --palette)")?,
        };
        let palette = Palette::parse(&colors).with_context(|| name(palette.unwrap_or(&usual)))?;

        let mut level = map.into_level(&palette).with_context(|| name(path))?;
        if level.title.is_empty() {
            level.title = path.file_stem().unwrap_or_default().display().to_string();
        }
        Ok(level)
    }
}

/// `path`, or a neighbour that differs only in case: game folders from DOS times are in capitals.
fn any_case(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    let neighbours = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
    let mut alike =
        neighbours.map(|entry| entry.file_name()).filter(|other| other.eq_ignore_ascii_case(name));
    match alike.next() {
        Some(other) if !path.exists() => path.with_file_name(other),
        _ => path.to_owned(),
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    if let Ok(metadata) = fs::metadata(path) {
        ensure!(metadata.is_file(), "{name}: not a file");
        ensure!(
            metadata.len() <= MAX_FILE_MIB << 20,
            "{name}: larger than the limit of {MAX_FILE_MIB} MiB"
        );
    }
    common::files::read(path).with_context(|| name.to_string())
}

fn is_missing(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::NotFound)
}
