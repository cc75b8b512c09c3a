//! Files from the disk or, in a browser, those that were dropped on the page.
//!
//! Every error is one line that starts with the file's name.

use std::{
    fs::File,
    io::{Cursor, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};

use anyhow::{Context as _, Result, ensure};

/// The most that is read at once.
pub const MAX_MIB: u64 = 512;

/// The files on the page, each under its name. Of two with one name, the later counts.
pub type Dropped = Vec<(PathBuf, Arc<[u8]>)>;

/// What takes the disk's place in a browser.
pub fn dropped() -> MutexGuard<'static, Dropped> {
    static DROPPED: Mutex<Dropped> = Mutex::new(Vec::new());
    DROPPED.lock().expect("nothing panics under the lock")
}

/// A whole file.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    read_part(path.as_ref(), 0..length(path.as_ref())?)
}

/// How many bytes a file has.
pub fn length(path: &Path) -> Result<u64> {
    with_open(path, |file| Ok(file.seek(SeekFrom::End(0))?))
}

/// Some of a file's bytes.
pub fn read_part(path: &Path, part: Range<u64>) -> Result<Vec<u8>> {
    with_open(path, |file| {
        let count = part.end - part.start;
        ensure!(count <= MAX_MIB << 20, "larger than the limit of {MAX_MIB} MiB");
        let mut bytes = vec![0; count as usize];
        file.seek(SeekFrom::Start(part.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    })
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

fn with_open<T>(path: &Path, work: impl FnOnce(&mut dyn Source) -> Result<T>) -> Result<T> {
    let open_and_work = || {
        if cfg!(target_family = "wasm") {
            let bytes = dropped().iter().rfind(|(name, _)| name == path).cloned();
            return work(&mut Cursor::new(bytes.context("not dropped on the page")?.1));
        }
        // Asked first, since opening a pipe would wait for its writer.
        ensure!(path.metadata()?.is_file(), "not a file");
        work(&mut File::open(path)?)
    };
    open_and_work().with_context(|| path.display().to_string())
}
