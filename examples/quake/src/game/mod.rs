//! A game's files, found as a Quake engine finds them: in folders and PAK archives, in any letter
//! case, with later ones overriding earlier ones.

mod folder;
mod load;
mod pak;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use common::files;

use crate::level::bsp::{GAMMA, Palette};
use pak::Pak;

const PALETTE: &str = "gfx/palette.lmp";
/// The folder of the game itself, on which every mod builds.
const BASE: &str = "id1";
const MOST_MAPS_LISTED: usize = 200;

#[derive(Default)]
pub struct Game {
    /// What the user named, from the earliest to the latest.
    named: Vec<Source>,
    /// What lies around that, such as the rest of a map's game. It only fills gaps.
    around: Vec<Source>,
    /// Why some archives around could not be opened.
    unopened: Vec<String>,
    /// The last map that was named as a file.
    named_map: Option<String>,
}

enum Source {
    Folder(PathBuf),
    Pak(Pak),
    /// One file, and its name in the game.
    File(PathBuf, String),
}

struct File {
    /// Where it came from, for messages.
    name: String,
    bytes: Vec<u8>,
}

/// An error that one more file would mend: nothing is wrong with those that were given.
#[derive(Debug)]
pub enum Lack {
    Map,
    Palette,
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Map => "no maps: there is no maps/NAME.bsp, loose or in a PAK",
            Self::Palette => "no palette: there is no gfx/palette.lmp (name one with --palette)",
        })
    }
}

impl std::error::Error for Lack {}

impl Game {
    /// Each path is a game folder, a `.pak`, a `.lit`, an `.mdl`, a palette's `.lmp`, or else a map.
    pub fn open(paths: &[PathBuf], palette: Option<&Path>) -> Result<Self> {
        let mut game = Self::default();
        paths.iter().try_for_each(|path| game.add(path))?;
        palette.map(|path| game.add_palette(path)).transpose()?;

        // `pak1.pak` has maps, but the palette and most models are in `pak0.pak`.
        if game.read(PALETTE).is_none() {
            for path in paths.iter().filter(|path| kind(path) == "pak") {
                game.add_around(&path.with_file_name(""));
            }
        }
        if game.maps().is_empty() {
            let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
            return Err(Lack::Map).context(names.join(", "));
        }
        Ok(game)
    }

    /// The names of its maps. The boxes of ammunition and health, which are maps too, come last.
    pub fn maps(&self) -> Vec<String> {
        let stem = |name: &str| {
            let stem = name.strip_prefix("maps/")?.strip_suffix(".bsp")?;
            (!stem.contains('/') && !stem.starts_with("._")).then(|| stem.to_owned())
        };
        let names = self.named.iter().flat_map(Source::map_files).filter_map(|name| stem(&name));
        let mut maps = Vec::from_iter(BTreeSet::from_iter(names));
        maps.sort_by_key(|name| name.starts_with("b_"));
        maps
    }

    /// The map that `wanted` means. Without it: one that was named as a file, `start`, or the first.
    pub fn choose_map(&self, wanted: Option<&str>) -> Result<String> {
        let maps = self.maps();
        let Some(wanted) = wanted else {
            let usual = maps.iter().find(|name| *name == "start").or(maps.first());
            return Ok(self.named_map.as_ref().or(usual).ok_or(Lack::Map)?.clone());
        };
        let name = normal_name(wanted);
        let name = name.trim_start_matches("maps/").trim_end_matches(".bsp");
        if maps.iter().any(|map| map == name) || self.read(&map_file(name, "bsp")).is_some() {
            return Ok(name.into());
        }
        let listed = maps[..maps.len().min(MOST_MAPS_LISTED)].join(", ");
        match maps.len().saturating_sub(MOST_MAPS_LISTED) {
            0 => bail!("no map {wanted:?}; the maps are {listed}"),
            more => bail!("no map {wanted:?}; the maps are {listed} and {more} more"),
        }
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let stem = normal_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        let file = |path: &Path, name| Source::File(path.into(), name);
        if path.is_dir() {
            return self.add_folder(path);
        }
        files::length(path)?;
        match kind(path).as_str() {
            "pak" => self.named.push(Source::Pak(Pak::open(path)?)),
            "lmp" => self.add_palette(path)?,
            "lit" => self.named.push(file(path, map_file(&stem, "lit"))),
            "mdl" => self.named.push(file(path, format!("progs/{stem}.mdl"))),
            _ => {
                let lit = folder::find(&path.with_file_name(""), &format!("{stem}.lit"));
                self.named.extend(lit.map(|lit| file(&lit, map_file(&stem, "lit"))));
                self.named.push(file(path, map_file(&stem, "bsp")));
                self.named_map = Some(stem);
                self.add_around(&path.with_file_name(".."));
            }
        }
        Ok(())
    }

    fn add_palette(&mut self, path: &Path) -> Result<()> {
        Palette::parse(&files::read(path)?, GAMMA).with_context(|| path.display().to_string())?;
        self.named.push(Source::File(path.into(), PALETTE.into()));
        Ok(())
    }

    /// Takes the folder that holds `id1`, or `id1` itself, or a mod's folder beside it.
    fn add_folder(&mut self, path: &Path) -> Result<()> {
        let (inside, beside) = (folder::find(path, BASE), folder::find(&path.join(".."), BASE));
        for folder in inside.as_deref().into_iter().chain([path]) {
            self.named.extend(sources_in(folder).collect::<Result<Vec<_>>>()?);
        }
        if let Some(base) =
            beside.filter(|base| base.canonicalize().ok() != path.canonicalize().ok())
        {
            self.add_around(&base);
        }
        Ok(())
    }

    fn add_around(&mut self, path: &Path) {
        let base = folder::find(&path.join(".."), BASE);
        let base =
            base.filter(|base| base.canonicalize().ok() != path.join(".").canonicalize().ok());
        for source in base.as_deref().into_iter().chain([path]).flat_map(sources_in) {
            match source {
                Ok(source) => self.around.push(source),
                Err(error) => self.unopened.push(format!("{error:#}")),
            }
        }
    }

    /// `None` if the game has no such file.
    fn read(&self, name: &str) -> Option<Result<File>> {
        self.around.iter().chain(&self.named).rev().find_map(|source| source.read(name))
    }
}

impl Source {
    fn read(&self, name: &str) -> Option<Result<File>> {
        let path = match self {
            Self::Pak(pak) => return pak.read(name),
            Self::Folder(path) => folder::find(path, name)?,
            Self::File(path, own_name) => (own_name == name).then(|| path.clone())?,
        };
        Some(files::read(&path).map(|bytes| File { name: path.display().to_string(), bytes }))
    }

    /// The names of some of its files, and among them all those in `maps/`.
    fn map_files(&self) -> Vec<String> {
        match self {
            Self::Pak(pak) => pak.names().cloned().collect(),
            Self::Folder(path) => {
                let folders = folder::list(path).into_iter().filter(|(name, _)| name == "maps");
                let files = folders.flat_map(|(_, maps)| folder::list(&maps));
                files.map(|(name, _)| format!("maps/{name}")).collect()
            }
            Self::File(_, name) => vec![name.clone()],
        }
    }
}

/// A folder's archives, and then its loose files, which so override them.
fn sources_in(path: &Path) -> impl Iterator<Item = Result<Source>> {
    let paks = folder::paks(path).into_iter().map(|pak| Pak::open(&pak).map(Source::Pak));
    paks.chain([Ok(Source::Folder(path.into()))])
}

fn kind(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn map_file(name: &str, extension: &str) -> String {
    format!("maps/{name}.{extension}")
}

/// The one spelling under which a file is looked up, and which is safe to print on a line.
fn normal_name(name: &str) -> String {
    name.to_lowercase().replace('\\', "/").replace(char::is_control, "?")
}
