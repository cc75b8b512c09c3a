//! Folders in any letter case: those from DOS times are in capitals.

use std::fs;
use std::path::{Path, PathBuf};

use super::normal_name;

/// What is in a folder, each with its name in lower case, and in one order on every system.
pub fn list(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .map(|entry| entry.file_name())
        .map(|name| (normal_name(&name.to_string_lossy()), folder.join(name)))
        .collect();
    found.sort();
    found
}

/// Follows a [`normal_name`] down from `folder`. No name, not even one with `..`, leads out of it.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    // One folder can have both `maps` and `MAPS`. Lower case sorts last, and is tried first.
    let (step, rest) = name.split_once('/').map_or((name, None), |(step, rest)| (step, Some(rest)));
    let mut alike = list(folder).into_iter().rev().filter(|(name, _)| name == step);
    alike.find_map(|(_, path)| rest.map_or(Some(path.clone()), |rest| find(&path, rest)))
}

/// A folder's archives from the earliest to the latest: `pak0.pak`, `pak1.pak` and so on by their
/// numbers, then any others by their names.
pub fn paks(folder: &Path) -> Vec<PathBuf> {
    // macOS leaves a `._pak0.pak` of its own beside each file on a foreign disk.
    let is_pak = |name: &str| name.ends_with(".pak") && !name.starts_with('.');
    let number = |name: &str| name.strip_prefix("pak")?.strip_suffix(".pak")?.parse().ok();
    let mut paks = list(folder);
    paks.retain(|(name, path)| is_pak(name) && !path.is_dir());
    paks.sort_by_key(|(name, _)| number(name).unwrap_or(u64::MAX));
    paks.into_iter().map(|(_, path)| path).collect()
}
