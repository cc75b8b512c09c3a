//! Files from the disk or, in a browser, those that were dropped on the page.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Mutex,
};

static DROPPED: Mutex<Vec<(PathBuf, Vec<u8>)>> = Mutex::new(Vec::new());

/// Like [`std::fs::read`].
pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let path = path.as_ref();
    if !cfg!(target_family = "wasm") {
        return std::fs::read(path);
    }
    let dropped = DROPPED.lock().expect("nothing panics under the lock");
    let found = dropped.iter().find(|(name, _)| name.file_name() == path.file_name());
    found
        .map(|(_, bytes)| bytes.clone())
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "not dropped on the page yet"))
}

/// Makes a dropped file known to [`read`], in place of the last one with its extension.
pub fn add_dropped(name: PathBuf, bytes: Vec<u8>) {
    let kind = |path: &Path| path.extension().map(|extension| extension.to_ascii_lowercase());
    let mut dropped = DROPPED.lock().expect("nothing panics under the lock");
    dropped.retain(|(old, _)| kind(old) != kind(&name));
    dropped.push((name, bytes));
}
