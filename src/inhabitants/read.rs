//! Reads an inhabitants file. docs/inhabitants.md describes every key.

use super::{Folk, Furnishing, Use};
use crate::art::{Arrangement, MAX_PROPS, Prop, Stands, Symbol, counted, furniture, name_of};
use crate::map::{check_line, role};
use crate::phrase::{self, Grammar, Piece};
use crate::toml_reader::{Entry, Table};
use crate::{Error, Result};

/// In characters, with the longest words in every slot.
const LONGEST_NAME: usize = 80;
const LONGEST_SENTENCE: usize = 600;
const MAX_ENCOUNTERS: usize = 100;

impl Folk {
    pub(super) fn read(name: &str, mut table: Table) -> Result<Self> {
        check_line("name of the inhabitants file", name).map_err(Error::option)?;
        let (cast, words) = (lists(table.section("cast")?)?, lists(table.section("words")?)?);
        let titles = table.section("titles")?;
        if let Some(stray) =
            titles.entries.iter().find(|entry| !cast.lists.contains_key(&entry.key.to_lowercase()))
        {
            let unknown = stray.origin.error(format!("`{}` is not in the [cast]", stray.key));
            return Err(unknown.suggesting(&stray.key, cast.lists.keys().map(String::as_str)));
        }
        let reader = Reader {
            slots: cast.lists.iter().chain(&words.lists).collect(),
            known: furnishings(&mut table)?,
        };
        let mut sentences = |key, most| match table.take(key) {
            Some(entry) if entry.items().len() > most => {
                Err(entry.origin.error(format!("`{key}` has more than the limit of {most} lines")))
            }
            Some(entry) => reader.phrases(&entry, &[], LONGEST_SENTENCE),
            None => Ok(Vec::new()),
        };
        let (situations, stakes) =
            (sentences("situations", usize::MAX)?, sentences("stakes", usize::MAX)?);
        let encounters = sentences("encounters", MAX_ENCOUNTERS)?;
        let description = table.take("description").map(|entry| entry.text().map(str::to_owned));
        let traps = table.take("traps").map(|entry| entry.items().iter().map(trap).collect());
        let rooms = table.section("rooms")?;
        let origin = table.origin.clone();
        table.finish()?;
        if rooms.entries.is_empty() && situations.is_empty() {
            return Err(origin
                .error("the file has no [rooms.…] and no situations")
                .with_hint("start from a copy: cavegen inhabitants trolls > mine.toml"));
        }
        Ok(Self {
            name: name.to_owned(),
            description: description.transpose()?.unwrap_or_default(),
            traps: traps.unwrap_or(Ok(Vec::new()))?,
            uses: rooms.entries.iter().map(|entry| reader.room(entry)).collect::<Result<_>>()?,
            situations,
            stakes,
            encounters,
            cast,
            titles: lists(titles)?,
            words,
        })
    }
}

/// One line of text, however it was wrapped in the file.
fn line(entry: &Entry) -> Result<String> {
    let text = entry.text()?.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    match text.chars().find(|&c| crate::map::is_unwritable(c)) {
        Some(c) => Err(entry
            .origin
            .error(format!("the text holds the control character U+{:04X}", u32::from(c)))),
        None if text.is_empty() => {
            Err(entry.origin.error("this text is empty").with_hint("write it or delete it"))
        }
        None => Ok(text),
    }
}

fn lists(table: Table) -> Result<Grammar> {
    let word = |entry: &Entry| match line(entry)? {
        word if word.contains(['{', '}', '[', ']']) => Err(entry
            .origin
            .error(format!("`{word}` holds a bracket"))
            .with_hint("a word cannot hold a slot or a prop")),
        word => Ok(word),
    };
    let list = |entry: &Entry| match entry.items() {
        [] => Err(entry
            .origin
            .error(format!("`{}` is empty", entry.key))
            .with_hint("give it a word, or delete it")),
        words => Ok((entry.key.to_lowercase(), words.iter().map(word).collect::<Result<_>>()?)),
    };
    Ok(Grammar { lists: table.entries.iter().map(list).collect::<Result<_>>()? })
}

fn trap(entry: &Entry) -> Result<&'static Symbol> {
    let is_trap = |symbol: &&Symbol| symbol.is_hidden && symbol.stands == Stands::Door;
    let (name, traps) = (entry.text()?.trim(), Symbol::all().iter().filter(is_trap));
    traps.clone().find(|trap| trap.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        entry
            .origin
            .error(format!("unknown trap `{name}`"))
            .suggesting(name, traps.map(|trap| trap.name))
    })
}

/// All that a room's `props` can name, with the file's own first.
fn furnishings(table: &mut Table) -> Result<Vec<Furnishing>> {
    let props: Vec<Prop> =
        table.section("props")?.entries.iter().map(Prop::read).collect::<Result<_>>()?;
    let read = |entry| Arrangement::read(entry, &props);
    let section = table.section("arrangements")?;
    let own: Vec<Arrangement> = section.entries.iter().map(read).collect::<Result<_>>()?;
    let alone = props.into_iter().chain(furniture()).map(Arrangement::from);
    let all = own.into_iter().chain(alone).chain(Arrangement::built_in().iter().cloned());
    Ok(all.map(Furnishing::Arrangement).chain([Furnishing::Palisade, Furnishing::Rails]).collect())
}

impl Furnishing {
    pub fn name(&self) -> &str {
        match self {
            Self::Arrangement(own) => &own.name,
            Self::Palisade => role::PALISADE,
            Self::Rails => role::RAILS,
        }
    }

    /// The names of the things that it puts in a room.
    fn things(&self) -> Vec<&str> {
        match self {
            Self::Arrangement(own) => own.props().map(|prop| prop.name.as_str()).collect(),
            _ => vec![self.name()],
        }
    }
}

struct Reader<'a> {
    slots: Vec<(&'a String, &'a Vec<String>)>,
    known: Vec<Furnishing>,
}

impl Reader<'_> {
    fn room(&self, entry: &Entry) -> Result<Use> {
        let mut table = entry.table()?;
        let props = |entry| counted(entry, &self.known, Furnishing::name);
        let list = table.take("props");
        let listed = list.as_ref().map(|list| list.items().iter().map(props).collect());
        let props: Vec<Vec<Furnishing>> = listed.unwrap_or(Ok(Vec::new()))?;
        let props = props.concat();
        if props.len() > MAX_PROPS {
            return Err(entry
                .origin
                .error(format!("the room has more than the limit of {MAX_PROPS} props")));
        }
        let (place, names, notes) =
            (table.require("place")?, table.require("names")?, table.require("notes")?);
        table.finish()?;
        let things: Vec<&str> = props.iter().flat_map(Furnishing::things).collect();
        Ok(Use {
            place: place.named()?,
            names: self.phrases(&names, &things, LONGEST_NAME)?,
            notes: self.phrases(&notes, &things, LONGEST_SENTENCE)?,
            props,
        })
    }

    fn phrases(&self, list: &Entry, props: &[&str], longest: usize) -> Result<Vec<String>> {
        let phrase = |entry: &Entry| {
            let text = line(entry)?;
            let length =
                self.longest_filling(&text, props).map_err(|error| entry.origin.blame(error))?;
            if length > longest {
                return Err(entry.origin.error(format!(
                    "this text can be longer than the limit of {longest} characters"
                )));
            }
            Ok(text)
        };
        list.items().iter().map(phrase).collect()
    }

    fn longest_filling(&self, text: &str, props: &[&str]) -> Result<usize> {
        let length = |piece| match piece {
            Piece::Text(text) => Ok(text.chars().count()),
            Piece::Thing { name, words } if props.contains(&name_of(name).as_str()) => {
                Ok(words.chars().count())
            }
            Piece::Thing { name, .. } if props.is_empty() => {
                Err(Error::file(format!("[{name}] names a prop, but there are none here"))
                    .with_hint("leave out the brackets"))
            }
            Piece::Thing { name, .. } => {
                Err(Error::file(format!("[{name}] is not among this room's props"))
                    .suggesting(name, props.iter().copied()))
            }
            Piece::Slot(slot) => {
                let wanted = slot.to_lowercase();
                match self.slots.iter().find(|(name, _)| **name == wanted) {
                    Some((_, words)) => {
                        Ok(words.iter().map(|word| word.chars().count()).max().unwrap_or(0))
                    }
                    None if self.slots.is_empty() => {
                        Err(Error::file(format!("unknown slot {{{slot}}}"))
                            .with_hint("list its words under [words] or [cast]"))
                    }
                    None => Err(Error::file(format!("unknown slot {{{slot}}}"))
                        .suggesting(slot, self.slots.iter().map(|(name, _)| name.as_str()))),
                }
            }
        };
        phrase::pieces(text)?.into_iter().map(length).sum()
    }
}
