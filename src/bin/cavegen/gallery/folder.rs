//! The site's folder. It replaces or removes a file only if that is as it was written here.

use super::ledger::{Ledger, VERSION};
use crate::failure::Failure;
use crate::files::{self, cannot_write};
use crate::staged::Staged;
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

const LEDGER: &str = "cavegen-gallery.json";

pub struct Folder {
    root: PathBuf,
    pub ledger: Ledger,
    /// The ledger as it is on disk.
    saved: Vec<u8>,
    /// Keeps a second run out, where folders can be locked.
    _lock: Option<File>,
}

pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let hash = parts
        .into_iter()
        .fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Folder {
    pub fn open(root: &Path) -> Result<Self, Failure> {
        fs::create_dir_all(root).map_err(|error| cannot_write(root, &error))?;
        let lock = File::open(root).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(Failure::new(
                format!("another run is making {}", root.display()),
                "wait for it to end",
            ));
        }
        let path = root.join(LEDGER);
        let saved = if path.exists() { files::read_named(&path)? } else { Vec::new() };
        let ledger = if path.exists() {
            read_ledger(&saved).map_err(|failure| failure.of(&path.to_string_lossy()))?
        } else {
            Ledger { version: VERSION, ..Ledger::default() }
        };
        Ok(Self { root: root.into(), ledger, saved, _lock: lock })
    }

    /// An empty file is what a crash can leave, and does not count.
    pub fn has(&self, name: &str) -> bool {
        fs::metadata(self.root.join(name)).is_ok_and(|file| file.len() > 0)
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        files::read(&self.root.join(name)).ok()
    }

    pub fn untouched(&self, name: &str) -> Option<Vec<u8>> {
        self.read(name).filter(|bytes| self.wrote(name, bytes))
    }

    fn wrote(&self, name: &str, bytes: &[u8]) -> bool {
        self.ledger
            .files
            .get(name)
            .is_some_and(|own| bytes.is_empty() || own.contains(&digest([bytes])))
    }

    /// Writes those of `files` that differ, in order, but none that someone has edited.
    pub fn put(&mut self, files: Vec<(String, Vec<u8>)>) -> Result<(), Failure> {
        let mut due = Vec::new();
        for (name, bytes) in files {
            let path = self.root.join(&name);
            match self.read(&name) {
                Some(old) if old == bytes => {
                    self.ledger.files.entry(name).and_modify(|own| *own = vec![digest([old])]);
                }
                Some(old) if self.wrote(&name, &old) => due.push((name, bytes)),
                _ if fs::symlink_metadata(&path).is_err() => due.push((name, bytes)),
                _ if self.ledger.files.contains_key(&name) => {}
                _ => {
                    let cause = format!(
                        "{} is in the way, and the gallery did not make it",
                        path.display()
                    );
                    return Err(Failure::new(cause, "move it, or name another folder with -o"));
                }
            }
        }
        if due.is_empty() {
            return Ok(());
        }
        // The ledger comes first, so that an interrupted run still knows its own files.
        for (name, bytes) in &due {
            self.ledger.files.entry(name.clone()).or_default().push(digest([bytes]));
        }
        self.save()?;
        for (name, bytes) in due {
            let path = self.root.join(&name);
            fs::create_dir_all(files::folder_of(&path))
                .map_err(|error| cannot_write(&path, &error))?;
            Staged::new(&path, &bytes)?.replace()?;
            self.ledger.files.entry(name).and_modify(|own| drop(own.drain(..own.len() - 1)));
        }
        Ok(())
    }

    pub fn save(&mut self) -> Result<(), Failure> {
        let bytes =
            serde_json::to_vec_pretty(&self.ledger).expect("a ledger holds only text and numbers");
        if bytes != self.saved {
            Staged::new(&self.root.join(LEDGER), &bytes)?.replace()?;
            self.saved = bytes;
        }
        Ok(())
    }

    /// Removes its files in `month` that are not `wanted`. It warns of each edited one there or at the top.
    pub fn sweep(
        &mut self,
        month: &str,
        wanted: &BTreeSet<String>,
    ) -> Result<Vec<String>, Failure> {
        let names =
            self.ledger.files.keys().filter(|name| name.starts_with(month) || !name.contains('/'));
        let mut warnings = Vec::new();
        for name in names.cloned().collect::<Vec<_>>() {
            let (path, is_ours) = (self.root.join(&name), self.untouched(&name).is_some());
            if !is_ours && self.has(&name) {
                warnings.push(format!("{} has been edited, so it is left as it is and may be out of date; delete it to have it made again", path.display()));
                continue;
            }
            if wanted.contains(&name) || !name.starts_with(month) {
                continue;
            }
            match is_ours.then(|| fs::remove_file(&path)) {
                Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                    return Err(cannot_write(&path, &error));
                }
                _ => self.ledger.files.remove(&name),
            };
        }
        self.save().map(|()| warnings)
    }
}

fn read_ledger(bytes: &[u8]) -> Result<Ledger, Failure> {
    let damaged = |cause: String| {
        Failure::new(
            format!("the gallery's record is damaged: {cause}"),
            "restore it from a copy, or name another folder with -o",
        )
    };
    let value: serde_json::Value =
        serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
    if value["version"].as_u64() > Some(VERSION.into()) {
        return Err(Failure::new("a newer cavegen made this gallery", "update cavegen"));
    }
    let ledger: Ledger =
        serde_json::from_value(value).map_err(|error| damaged(error.to_string()))?;
    let cards = ledger.months.values().flat_map(|issue| &issue.cards);
    let of_cards = cards.flat_map(|card| card.files().chain([&card.id, &card.saved, &card.key]));
    let is_within = |name: &&String| {
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    };
    let stray = ledger
        .files
        .keys()
        .chain(ledger.months.keys())
        .chain(of_cards)
        .find(|name| !is_within(name))
        .cloned();
    stray.map_or(Ok(ledger), |name| Err(damaged(format!("{name} is outside the folder"))))
}
