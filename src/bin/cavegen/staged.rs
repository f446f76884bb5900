//! Replaces a file whole or not at all, and leaves nothing behind when the run is interrupted.

use crate::failure::Failure;
use crate::files::{cannot_write, folder_of};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

/// What a shell reports for Ctrl-C.
const INTERRUPTED: i32 = 130;
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// While this is held, an interrupt waits. Files are staged only then, so none is left lying.
pub struct Writing {
    _turn: MutexGuard<'static, ()>,
}

impl Writing {
    pub fn begin() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        Self { _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) }
    }
}

pub fn handle_interrupts() {
    // This fails where signals are to be ignored, as under nohup, and then they stay so.
    let _ = ctrlc::try_set_handler(|| {
        let _writing = Writing::begin();
        std::process::exit(INTERRUPTED);
    });
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    Staged::new(&Writing::begin(), path, bytes)?.replace()
}

/// The end of any links from `path`, which need not exist yet.
pub fn destination(path: &Path) -> PathBuf {
    let onward = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), onward).take(MAX_LINKS).last().unwrap_or_default()
}

/// A file written in full beside its target, and removed again unless it is put in place.
pub struct Staged<'a> {
    // Closed, since a run may have more files than can be open.
    file: TempPath,
    target: PathBuf,
    _writing: &'a Writing,
}

impl<'a> Staged<'a> {
    pub fn new(writing: &'a Writing, path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let target = destination(path);
        let write = || {
            if target.is_symlink() {
                return Err(io::Error::other("its links go round in a circle"));
            }
            let create = |path: &Path| File::create_new(path);
            let mut file =
                tempfile::Builder::new().prefix(".cavegen").make_in(folder_of(&target), create)?;
            if let Ok(old) = fs::metadata(&target) {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file_mut().write_all(bytes)?;
            // Otherwise a power cut after the rename could leave an empty file in place of the old.
            file.as_file().sync_all()?;
            Ok(file.into_temp_path())
        };
        let file = write().map_err(|error| cannot_write(path, &error))?;
        Ok(Self { file, target, _writing: writing })
    }

    pub fn replace(self) -> Result<(), Failure> {
        self.file.persist(&self.target).map_err(|failed| cannot_write(&self.target, &failed.error))
    }

    /// Puts the file under the first of `names` that is free.
    pub fn add(self, names: impl Iterator<Item = PathBuf>) -> Result<PathBuf, Failure> {
        let mut file = self.file;
        for path in names {
            match file.persist_noclobber(&path) {
                Ok(()) => return Ok(path),
                Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => {
                    file = failed.path
                }
                Err(failed) => return Err(cannot_write(&path, &failed.error)),
            }
        }
        Err(cannot_write(&self.target, &io::ErrorKind::AlreadyExists.into()))
    }
}
