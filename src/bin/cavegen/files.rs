//! Reads files within a limit, and replaces them all or not at all.

use crate::failure::Failure;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a `NAME|FILE` argument is a file. No built-in name has a dot or a slash.
pub fn names_file(argument: &str) -> bool {
    argument.contains(['.', '/', '\\'])
}

/// Reads one byte past the largest file that the library takes, which it then refuses.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(cavegen::Map::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file that the user named.
pub fn read_named(path: &Path) -> Result<Vec<u8>, Failure> {
    read(path).map_err(|error| {
        Failure::new(format!("cannot read {}: {error}", path.display()), "check the name")
    })
}

pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::new(
            format!("cannot write to standard output: {error}"),
            "name a file with -o",
        )),
        _ => Ok(()),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
            let create = |path: &Path| File::create_new(path);
            let mut file =
                tempfile::Builder::new().prefix(".cavegen").make_in(folder_of(&target), create)?;
            file.write_all(bytes)?;
            if let Ok(old) = fs::metadata(&target) {
                file.as_file().set_permissions(old.permissions())?;
            }
            Ok(file.into_temp_path())
        };
        Ok(Self { file: write().map_err(|error| cannot_write(&target, &error))?, target })
    }

    pub fn replace(self) -> Result<(), Failure> {
        self.file.persist(&self.target).map_err(|failed| cannot_write(&self.target, &failed.error))
    }

    /// Puts the file under its target's name, or the first free `name-2`, `name-3` and so on.
    pub fn add(self) -> Result<PathBuf, Failure> {
        let (mut file, mut path, mut number) = (self.file, self.target.clone(), 1);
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

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(
        format!("cannot write {}: {error}", path.display()),
        "check that the folder is writable and the disk not full",
    )
}
