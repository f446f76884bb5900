//! Replaces a file whole or not at all, and leaves nothing behind when the run is interrupted.

use crate::failure::Failure;
use crate::files::{cannot_write, folder_of};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

/// What a shell reports for Ctrl-C.
const INTERRUPTED: i32 = 130;

/// The staged files that an interrupt must remove. It waits while one is being made or moved.
fn unplaced() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static PATHS: LazyLock<Mutex<BTreeSet<PathBuf>>> = LazyLock::new(|| {
        // This fails where signals are to be ignored, as under nohup, and then they stay so.
        let _ = ctrlc::try_set_handler(|| {
            let paths = unplaced();
            paths.iter().for_each(|path| drop(fs::remove_file(path)));
            std::process::exit(INTERRUPTED);
        });
        Mutex::default()
    });
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file written in full beside its target, and removed again unless it is put in place.
pub struct Staged {
    // Closed, since a batch has more files than may be open.
    file: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn new(target: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        // Through a link, it is the file at its end that is replaced.
        let target = if target.is_symlink() {
            fs::canonicalize(target).unwrap_or(target.into())
        } else {
            target.into()
        };
        let write = || {
            let mut paths = unplaced();
            let create = |path: &Path| File::create_new(path);
            let mut file =
                tempfile::Builder::new().prefix(".cavegen").make_in(folder_of(&target), create)?;
            paths.insert(file.path().into());
            drop(paths);
            file.as_file_mut().write_all(bytes)?;
            Ok(file.into_temp_path())
        };
        Ok(Self { file: write().map_err(|error| cannot_write(&target, &error))?, target })
    }

    pub fn replace(self) -> Result<(), Failure> {
        let Self { file, target } = self;
        let mut paths = unplaced();
        paths.remove(&*file);
        let place = || {
            if let Ok(old) = fs::metadata(&target) {
                fs::set_permissions(&file, old.permissions())?;
            }
            Ok(file.persist(&target)?)
        };
        place().map_err(|error| cannot_write(&target, &error))
    }

    /// Puts the file under its target's name, or the first free `name-2`, `name-3` and so on.
    pub fn add(self) -> Result<PathBuf, Failure> {
        let (mut file, mut path, mut number) = (self.file, self.target.clone(), 1);
        let mut paths = unplaced();
        paths.remove(&*file);
        loop {
            match file.persist_noclobber(&path) {
                Ok(()) => return Ok(path),
                Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => {
                    file = failed.path
                }
                Err(failed) => return Err(cannot_write(&path, &failed.error)),
            }
            number += 1;
            let stem = self.target.file_stem().unwrap_or_default().to_string_lossy();
            path.set_file_name(format!("{stem}-{number}"));
            path.set_extension(self.target.extension().unwrap_or_default());
        }
    }
}
