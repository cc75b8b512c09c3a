//! A map with its light, palette and models. Only the map and the palette have to be sound.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use common::mdl::Mdl;

use super::{File, Game, Lack, PALETTE, map_file, normal_name};
use crate::level::bsp::{GAMMA, Map, Palette};
use crate::level::{Figure, Level};

/// A map's entities can name any number of models, and a PAK can give each the same large file.
const MAX_MODELS: usize = 2048;
const MAX_MODELS_MIB: usize = 128;

impl Game {
    /// Reads a map that [`Game::choose_map`] named. An error names its file.
    pub fn level(&self, name: &str, gamma: f32) -> Result<Level> {
        let file =
            self.read(&map_file(name, "bsp")).with_context(|| format!("no map {name:?}"))??;
        let mut map = Map::parse(&file.bytes).context(file.name.clone())?;
        let mut warnings = self.unopened.clone();

        let color = |File { name, bytes }| map.set_colored_light(&bytes).context(name);
        if let Some(Err(error)) = self.read(&map_file(name, "lit")).map(|lit| lit.and_then(color)) {
            warnings.push(format!("{error:#}; using the map's own light"));
        }

        let Some(colors) = self.read(PALETTE).transpose()? else {
            let lack = match self.unopened.first() {
                Some(likely_cause) => anyhow!("{likely_cause}").context(Lack::Palette),
                None => Lack::Palette.into(),
            };
            return Err(lack.context(file.name));
        };
        let palette = Palette::parse(&colors.bytes, gamma).context(colors.name)?;

        let mut level = map.into_level(&palette).context(file.name.clone())?;
        if level.title.is_empty() {
            level.title = name.into();
        }
        level.warnings = warnings;
        if let Err(error) = self.add_figures(&mut level, &palette) {
            level.warnings.push(format!("{}: {error}; leaving out the rest", file.name));
        }
        Ok(level)
    }

    fn add_figures(&self, level: &mut Level, palette: &Palette) -> Result<()> {
        let names = BTreeSet::from_iter(level.things.iter().map(|thing| &thing.model));
        let mut total = 0;
        for (number, &name) in names.iter().enumerate() {
            ensure!(number < MAX_MODELS, "its entities pass the limit of {MAX_MODELS} models");
            let Some(file) = self.read(&normal_name(name)) else { continue };
            let size = file.as_ref().map_or(0, |file| file.bytes.len());
            total += size;
            let parse = |File { name, bytes }| {
                let limit = format!("the models pass the limit of {MAX_MODELS_MIB} MiB");
                ensure!(total <= MAX_MODELS_MIB << 20, "{name}: {limit}");
                Mdl::parse(&bytes).context(name)
            };
            match file.and_then(parse) {
                Ok(mdl) => _ = level.figures.insert(name.clone(), Figure::new(mdl, palette)),
                Err(error) => level.warnings.push(format!("{error:#}; leaving it out")),
            }
            if total > MAX_MODELS_MIB << 20 {
                break;
            }
        }
        Ok(())
    }
}

impl Level {
    /// The usual map of whatever [`Game::open`] takes.
    pub fn open(path: &Path, palette: Option<&Path>) -> Result<Self> {
        let game = Game::open(&[path.into()], palette)?;
        game.level(&game.choose_map(None)?, GAMMA)
    }
}
