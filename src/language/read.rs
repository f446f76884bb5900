//! Reads a language's file, and checks it against the phrases that English has.

use super::pattern::slots;
use super::{Language, Topic};
use crate::map::check_line;
use crate::toml_reader::{Entry, Table};
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

const TOPICS: [(&str, Topic); 8] = [
    ("sheet", Topic::Sheet),
    ("legend", Topic::Legend),
    ("sides", Topic::Sides),
    ("ways", Topic::Ways),
    ("things", Topic::Things),
    ("units", Topic::Units),
    ("brief", Topic::Brief),
    ("charts", Topic::Charts),
];
const SETTINGS: [&str; 3] = ["extends", "description", "decimal"];

#[derive(Clone, Default)]
pub struct Phrases {
    pub description: String,
    pub decimal: String,
    /// By their English in lower case.
    all: BTreeMap<(Topic, String), Phrase>,
}

#[derive(Clone)]
struct Phrase {
    english: String,
    /// The first is printed.
    spellings: Vec<String>,
}

impl Phrases {
    /// The file that says which phrases there are.
    pub fn english(source: &str) -> Result<Self> {
        let (mut table, mut own) = (Table::parse("en", source.as_bytes())?, Self::default());
        own.take_settings(&mut table)?;
        for (name, topic) in TOPICS {
            for entry in table.section(name)?.entries {
                let phrase = Phrase { spellings: entry.texts()?, english: entry.key };
                own.all.insert((topic, phrase.english.to_lowercase()), phrase);
            }
        }
        Ok(own)
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut table = Table::parse(name, bytes)?;
        if table.entries.is_empty() {
            let empty = table.origin.error("the file is empty");
            return Err(empty.with_hint("start from a copy: cavegen languages en > own.toml"));
        }
        let base = match table.take("extends") {
            Some(entry) => Language::named(entry.text()?).map_err(|e| entry.origin.blame(e))?,
            None => Language::default(),
        };
        let mut own = Self::clone(&base.phrases);
        own.take_settings(&mut table)?;
        let sections = TOPICS.map(|(name, topic)| (topic, table.section(name)));
        // A phrase above the first table is for every table that has it.
        own.translate(&table.entries, None)?;
        for (topic, section) in sections {
            own.translate(&section?.entries, Some(topic))?;
        }
        Ok(own)
    }

    pub fn spellings(&self, topic: Topic, english: &str) -> &[String] {
        self.all.get(&(topic, english.to_lowercase())).map_or(&[], |own| &own.spellings)
    }

    pub fn vocabulary(&self, topic: Topic) -> impl Iterator<Item = (&str, &str)> {
        let phrases = self.all.range((topic, String::new())..);
        phrases.take_while(move |(key, _)| key.0 == topic).flat_map(|(_, phrase)| {
            phrase.spellings.iter().map(|own| (phrase.english.as_str(), own.as_str()))
        })
    }

    fn take_settings(&mut self, table: &mut Table) -> Result<()> {
        if let Some(entry) = table.take("description") {
            self.description = line(&entry)?;
        }
        if let Some(entry) = table.take("decimal") {
            self.decimal = line(&entry)?;
            if self.decimal.chars().count() != 1 {
                let error = entry.origin.error("`decimal` must be one character");
                return Err(error.with_hint("write decimal = \",\" or decimal = \".\""));
            }
        }
        Ok(())
    }

    fn translate(&mut self, entries: &[Entry], topic: Option<Topic>) -> Result<()> {
        let mut given = BTreeSet::new();
        for entry in entries {
            let key = entry.key.trim().to_lowercase();
            let mut homes = self.homes(&key);
            homes.retain(|home| topic.is_none_or(|topic| topic == home.1));
            if homes.is_empty() {
                return Err(self.unknown(entry, &key, topic));
            }
            if !given.insert(key.clone()) {
                let error = entry.origin.error(format!("`{}` is given twice", entry.key));
                return Err(error.with_hint("delete one"));
            }
            let spellings = spellings(entry, &key)?;
            for (_, topic) in homes {
                let phrase = self.all.entry((topic, key.clone()));
                phrase.and_modify(|own| own.spellings.clone_from(&spellings));
            }
        }
        Ok(())
    }

    /// The tables that have this phrase.
    fn homes(&self, key: &str) -> Vec<(&'static str, Topic)> {
        TOPICS.into_iter().filter(|own| self.all.contains_key(&(own.1, key.to_owned()))).collect()
    }

    fn unknown(&self, entry: &Entry, key: &str, topic: Option<Topic>) -> Error {
        if entry.table().is_ok() {
            let error = entry.origin.error(format!("unknown table `{}`", entry.key));
            return error.suggesting(key, TOPICS.map(|own| own.0));
        }
        let error = entry.origin.error(format!("unknown phrase `{}`", entry.key));
        if let Some((home, _)) = self.homes(key).first() {
            return error.with_hint(format!("move it under [{home}]"));
        }
        if SETTINGS.contains(&key) {
            return error.with_hint("give it once, above the first table");
        }
        let phrases = self.all.iter().filter(|(own, _)| topic.is_none_or(|topic| topic == own.0));
        let known = phrases.map(|(_, phrase)| phrase.english.as_str()).chain(SETTINGS);
        let likeness = |own: &str| strsim::normalized_damerau_levenshtein(key, &own.to_lowercase());
        // There are too many to list, as other files' errors do.
        match known.map(|own| (likeness(own), own)).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((0.6.., closest)) => error.with_hint(format!("did you mean `{closest}`?")),
            _ => error.with_hint("`cavegen languages en` prints every phrase"),
        }
    }
}

fn line(entry: &Entry) -> Result<String> {
    let text = entry.text()?;
    check_line("phrase", text).map_err(|cause| entry.origin.error(cause))?;
    Ok(text.to_owned())
}

/// A phrase's translations, each of which must have the slots of its `english` and no others.
fn spellings(entry: &Entry, english: &str) -> Result<Vec<String>> {
    let all: Vec<String> = entry.items().iter().map(line).collect::<Result<_>>()?;
    let fault = |cause: String| entry.origin.error(format!("`{}` {cause}", entry.key));
    if all.is_empty() || all.iter().any(|own| own.trim().is_empty()) {
        return Err(fault("has no translation".into()).with_hint("give one, or delete the line"));
    }
    let wanted: Vec<String> = slots(english).map(|slot| format!("{{{slot}}}")).collect();
    for text in &all {
        let given: Vec<String> =
            slots(text).map(|slot| format!("{{{}}}", slot.to_lowercase())).collect();
        if let Some(stray) = given.iter().find(|slot| !wanted.contains(slot)) {
            let error = fault(format!("has no slot {stray}"));
            return Err(match wanted.is_empty() {
                true => error.with_hint("delete it"),
                false => error.suggesting(stray, wanted.iter().map(String::as_str)),
            });
        }
        if let Some(lost) = wanted.iter().find(|slot| !given.contains(slot)) {
            return Err(fault(format!("is translated without its {lost}"))
                .with_hint(format!("put {lost} where its value belongs")));
        }
    }
    Ok(all)
}
