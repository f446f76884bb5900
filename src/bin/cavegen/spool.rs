//! Holds a batch's files until all are made. It has no name on disk, so a killed run leaves nothing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

pub struct Spool(Mutex<File>);

impl Spool {
    /// It takes its room in `folder`, so that a disk that is too small fills before anything is replaced.
    pub fn new(folder: &Path) -> io::Result<Self> {
        Ok(Self(Mutex::new(tempfile::tempfile_in(folder)?)))
    }

    /// Gives where the bytes start.
    pub fn push(&self, bytes: &[u8]) -> io::Result<u64> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes).map(|()| start)
    }

    /// Takes the last bytes back, and frees their room on the disk.
    pub fn pop(&self, start: u64) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), vec![]);
        file.seek(SeekFrom::Start(start))?;
        file.read_to_end(&mut bytes)?;
        file.set_len(start).map(|()| bytes)
    }
}
