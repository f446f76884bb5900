//! The maps that have been edited or opened. They are kept on disk, since a browser keeps a page's data
//! for one port only. Each has a folder, with its levels as they first were and a record of the rest.

use super::drafts::{Draft, Drafts};
use super::limits;
use super::work::{parsed, print};
use crate::failure::Failure;
use crate::files::{self, cannot_read, cannot_write, digest};
use crate::staged;
use cavegen::Map;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::path::PathBuf;

const RECORD: &str = "record.json";
const VERSION: u32 = 1;

pub struct Kept {
    pub root: PathBuf,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    version: u32,
    title: String,
    levels: usize,
    /// The query of the page that shows it.
    address: String,
    /// The options that made it, as the page spells them. An opened map has none.
    key: Option<String>,
    /// Finds it from any other options that give the same map.
    print: String,
    /// In milliseconds since 1970. It rises with each change.
    updated: i64,
    drafts: Drafts,
}

/// A map to keep, unless one is kept under its id already.
#[derive(Deserialize)]
struct New {
    id: Option<String>,
    key: Option<String>,
    address: String,
    maps: Vec<String>,
}

#[derive(Deserialize)]
struct Edit {
    id: String,
    /// Sent until the page knows that the map is kept.
    map: Option<New>,
    address: String,
    draft: Draft,
    seen: Vec<String>,
}

#[derive(Deserialize)]
struct Named {
    id: String,
}

impl Kept {
    pub fn list(&self, _: &[u8]) -> Result<Value, Failure> {
        let ids = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let ids = ids.filter_map(|entry| entry.file_name().into_string().ok());
        let maps = ids.filter_map(|id| Some(summary(&id, &self.record(&id).ok()?)));
        Ok(json!({ "folder": self.root.to_string_lossy(), "maps": maps.collect::<Value>() }))
    }

    pub fn read(&self, body: &[u8]) -> Result<Value, Failure> {
        let Named { id } = parsed(body)?;
        self.contents(&id, &self.record(&id)?)
    }

    pub fn add(&self, body: &[u8]) -> Result<Value, Failure> {
        let new: New = parsed(body)?;
        let id = new.id.clone().unwrap_or_else(|| digest(&new.maps));
        let _turn = self.take_turn()?;
        self.create(&id, new)?;
        self.contents(&id, &self.record(&id)?)
    }

    pub fn edit(&self, body: &[u8]) -> Result<Value, Failure> {
        let Edit { id, map, address, draft, seen } = parsed(body)?;
        let _turn = self.take_turn()?;
        map.map(|new| self.create(&id, new)).transpose()?;
        let mut record = Record { address, ..self.record(&id)? };
        let others = record.drafts.add(&draft, &seen);
        let edited = record.drafts.applied(draft.level, &self.level(&id, draft.level)?)?;
        Map::read(edited.as_bytes()).map_err(|error| match others.is_empty() {
            true => Failure::from(error),
            false => Failure::new(
                "another tab has rewritten this too, and both texts together are too long to keep",
                "shorten yours, or copy it and reload the page",
            ),
        })?;
        self.save(&id, &mut record)?;
        let mut answer = self.contents(&id, &record)?;
        answer["others"] = others.into();
        Ok(answer)
    }

    pub fn discard_edits(&self, body: &[u8]) -> Result<Value, Failure> {
        let Named { id } = parsed(body)?;
        let _turn = self.take_turn()?;
        let mut record = Record { drafts: Drafts::default(), ..self.record(&id)? };
        self.save(&id, &mut record)?;
        self.contents(&id, &record)
    }

    pub fn forget(&self, body: &[u8]) -> Result<Value, Failure> {
        let Named { id } = parsed(body)?;
        let (_turn, folder) = (self.take_turn()?, self.folder(&id)?);
        let levels = (0..self.record(&id)?.levels).map(level_file);
        for path in [RECORD.to_owned()].into_iter().chain(levels).map(|name| folder.join(name)) {
            fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))?;
        }
        // It stays if the user has put something else there.
        let _ = fs::remove_dir(folder);
        Ok(Value::Null)
    }

    /// Keeps other requests waiting, and other studios too.
    fn take_turn(&self) -> Result<File, Failure> {
        let lock = || {
            fs::create_dir_all(&self.root)?;
            let file = File::options().append(true).create(true).open(self.root.join(".lock"))?;
            file.lock().map(|()| file)
        };
        lock().map_err(|error| cannot_write(&self.root, &error))
    }

    fn folder(&self, id: &str) -> Result<PathBuf, Failure> {
        match (1..=40).contains(&id.len()) && id.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
        {
            true => Ok(self.root.join(id)),
            false => Err(not_kept()),
        }
    }

    fn create(&self, id: &str, New { key, address, maps, .. }: New) -> Result<(), Failure> {
        let folder = self.folder(id)?;
        if folder.join(RECORD).exists() {
            return Ok(());
        }
        let read = maps.iter().map(|saved| Map::read(saved.as_bytes()));
        let read: Vec<Map> = read.collect::<cavegen::Result<_>>()?;
        limits::check_maps(&read)?;
        let title = read.first().ok_or_else(not_kept)?.title().to_owned();
        fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, &error))?;
        for (level, saved) in maps.iter().enumerate() {
            staged::write(&folder.join(level_file(level)), saved.as_bytes())?;
        }
        let (levels, print, drafts) = (maps.len(), print(&maps), Drafts::default());
        let mut record =
            Record { version: VERSION, title, levels, address, key, print, updated: 0, drafts };
        self.save(id, &mut record)
    }

    fn record(&self, id: &str) -> Result<Record, Failure> {
        let bytes = files::read(&self.folder(id)?.join(RECORD)).map_err(|_| not_kept())?;
        match serde_json::from_slice::<Record>(&bytes) {
            Ok(record) if record.version == VERSION => Ok(record),
            _ => Err(Failure::new(
                "the record of this kept map is damaged, or from a newer cavegen",
                format!("its files are in {}", self.folder(id)?.display()),
            )),
        }
    }

    fn save(&self, id: &str, record: &mut Record) -> Result<(), Failure> {
        record.updated = jiff::Timestamp::now().as_millisecond().max(record.updated + 1);
        let bytes =
            serde_json::to_vec_pretty(record).expect("a record holds only text and numbers");
        staged::write(&self.folder(id)?.join(RECORD), &bytes)
    }

    fn level(&self, id: &str, level: usize) -> Result<String, Failure> {
        let path = self.folder(id)?.join(level_file(level));
        fs::read_to_string(&path).map_err(|error| cannot_read(&path, &error))
    }

    fn contents(&self, id: &str, record: &Record) -> Result<Value, Failure> {
        let edited = |level| record.drafts.applied(level, &self.level(id, level)?);
        let maps: Vec<String> = (0..record.levels).map(edited).collect::<Result<_, _>>()?;
        Ok(
            json!({ "summary": summary(id, record), "maps": maps, "stamps": record.drafts.stamps() }),
        )
    }
}

fn summary(id: &str, Record { title, address, key, print, updated, drafts, .. }: &Record) -> Value {
    json!({
        "id": id, "title": title, "address": address, "key": key, "print": print, "updated": updated,
        "hasDrafts": !drafts.is_empty(),
    })
}

fn level_file(level: usize) -> String {
    format!("level-{}.json", level + 1)
}

fn not_kept() -> Failure {
    Failure::new("that map is not kept here", "open its file again")
}
