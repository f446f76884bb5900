//! The files that a run has read, known by what they are and not by their names, so that it does
//! not destroy one through a link or another spelling of its path.

use crate::failure::Failure;
use crate::files;
use same_file::Handle;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Inputs(BTreeMap<u64, Input>);

pub struct Input {
    pub path: PathBuf,
    /// If it holds nothing but one of the run's maps, the index of that.
    pub only_map: Option<usize>,
}

impl Inputs {
    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let input = Input { path: path.into(), only_map: None };
        self.0.extend(identity(path).map(|id| (id, input)));
        files::read(path)
    }

    /// Reads a file that the user named.
    pub fn read_named(&mut self, path: &Path) -> Result<Vec<u8>, Failure> {
        self.read(path).map_err(|error| files::cannot_read(path, &error))
    }

    pub fn holds_only_map(&mut self, path: &Path, index: usize) {
        if let Some(input) = identity(path).and_then(|id| self.0.get_mut(&id)) {
            input.only_map = Some(index);
        }
    }

    /// The input that `path` is another name for.
    pub fn find(&self, path: &Path) -> Option<&Input> {
        self.0.get(&identity(path)?)
    }
}

/// A hash, since a handle keeps its file open and a gallery reads hundreds.
fn identity(path: &Path) -> Option<u64> {
    let handle = match path {
        _ if files::is_standard(path) => Handle::stdin(),
        // Opening a pipe would wait for its other end.
        _ if path.is_file() => Handle::from_path(path),
        _ => return None,
    };
    let mut hasher = DefaultHasher::new();
    handle.ok()?.hash(&mut hasher);
    Some(hasher.finish())
}
