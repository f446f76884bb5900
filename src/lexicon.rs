//! The lists that fill the slots of a setting, of inhabitants or of a plot, and the checks on texts that use them.

use crate::art::name_of;
use crate::map::{check_note, is_unwritable};
use crate::phrase::{self, Grammar, Piece};
use crate::toml_reader::{Entry, Table};
use crate::{Error, Result};
use std::collections::BTreeMap;

/// In characters, with the longest words in every slot.
pub const LONGEST_NAME: usize = 80;
pub const LONGEST_SENTENCE: usize = 600;
/// The same for a word that is filled in from elsewhere.
pub const LONGEST_GIVEN: usize = 60;
const LARGEST_GROUP: f64 = 100.0;
const FORMS: &str =
    r#"write "The note." or ["what is heard", "The note."], with "no-talk" as the only third item"#;

/// A text, perhaps with what is heard of it.
#[derive(Clone, Default)]
pub struct Phrase {
    pub text: String,
    pub heard: Option<String>,
    /// Its people are asleep, say, so they neither ask for the password nor give a clue.
    pub forbids_talk: bool,
}

impl Phrase {
    /// Whether it puts one of the cast in its room.
    pub fn puts_person(&self) -> bool {
        crate::phrase::slots(&self.text).any(|slot| slot.starts_with('@'))
    }
}

impl AsRef<str> for Phrase {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

#[derive(Default)]
pub struct Lexicon {
    /// Each is picked once for a site.
    pub cast: Grammar,
    /// What goes before one of the cast where they are introduced.
    pub titles: Grammar,
    /// Each is dealt anew wherever it is used.
    pub words: Grammar,
    pub roster: BTreeMap<String, Creature>,
}

/// A row of the roster, before anyone is posted.
pub struct Creature {
    /// Empty for one of the cast.
    pub name: String,
    /// For one room. `None` for one alone, whose name has its article.
    pub count: Option<[usize; 2]>,
    pub talks: bool,
    pub danger: String,
    pub morale: String,
    pub tactics: String,
    pub stats: String,
}

/// The slots that texts may use, each with its longest filling.
#[derive(Clone, Default)]
pub struct Slots(BTreeMap<String, usize>);

impl Lexicon {
    /// Takes its sections from `table`. Their words may use each other and the `slots`, which then gain them.
    pub fn read(table: &mut Table, slots: &mut Slots) -> Result<Self> {
        let (cast, words) = (table.section("cast")?, table.section("words")?);
        slots.measure(cast.entries.iter().chain(&words.entries), LONGEST_SENTENCE)?;
        let (cast, titles) = (lists(&cast)?, table.section("titles")?);
        for entry in &titles.entries {
            if !slots.0.contains_key(&entry.key.to_lowercase()) {
                let unknown = entry.origin.error(format!("`{}` is not in the [cast]", entry.key));
                return Err(unknown.suggesting(&entry.key, cast.lists.keys().map(String::as_str)));
            }
            slots.phrases(entry, &[], LONGEST_NAME)?;
        }
        let mut roster = BTreeMap::new();
        for entry in &table.section("roster")?.entries {
            let slot = entry.key.to_lowercase();
            let creature = Creature::read(entry, slots.0.contains_key(&slot))?;
            slots.0.entry(slot.clone()).or_insert(creature.name.chars().count() + 10);
            roster.insert(slot, creature);
        }
        Ok(Self { cast, titles: lists(&titles)?, words: lists(&words)?, roster })
    }
}

impl Creature {
    fn read(entry: &Entry, is_of_cast: bool) -> Result<Self> {
        let mut table = entry.table()?;
        let name = if is_of_cast { table.take("name") } else { Some(table.require("name")?) };
        let plain = |entry: Option<Entry>, longest| {
            let Some(entry) = entry else { return Ok(String::new()) };
            let text = line(&entry)?;
            within(&entry, text.chars().count(), longest).map(|()| text)
        };
        let count =
            table.take("count").map(|entry| entry.limits(|own| own.whole(&(1.0..=LARGEST_GROUP))));
        let stats = table.take("stats").map(|entry| {
            let text = entry.text()?.replace("\r\n", "\n");
            check_note("stat block", &text).map_err(|error| entry.origin.blame(error))?;
            Ok(text.trim_end().to_owned())
        });
        let creature = Self {
            name: plain(name, LONGEST_NAME)?,
            count: count.transpose()?.filter(|count| count[1] > 1),
            talks: table.switch("talks", false)?,
            danger: plain(table.take("danger"), LONGEST_SENTENCE)?,
            morale: plain(table.take("morale"), LONGEST_SENTENCE)?,
            tactics: plain(table.take("tactics"), LONGEST_SENTENCE)?,
            stats: stats.unwrap_or(Ok(String::new()))?,
        };
        table.finish().map(|()| creature)
    }
}

impl Slots {
    /// These and the `names`, which are filled in from elsewhere.
    pub fn and(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let given = names.into_iter().map(|name| (name.into(), LONGEST_GIVEN));
        Self(given.chain(self.0.clone()).collect())
    }

    pub fn longest(&self, slot: &str) -> Option<usize> {
        self.0.get(slot).copied()
    }

    /// Adds `lists` of words, each after those that it uses. No word may be longer than the `limit`.
    pub fn measure<'a>(
        &mut self,
        lists: impl Iterator<Item = &'a Entry>,
        limit: usize,
    ) -> Result<()> {
        let lists: BTreeMap<String, &Entry> =
            lists.map(|list| (list.key.to_lowercase(), list)).collect();
        self.0.retain(|slot, _| !lists.contains_key(slot));
        lists.keys().try_for_each(|slot| self.measure_list(slot, &lists, 0, limit))
    }

    fn measure_list(
        &mut self,
        slot: &str,
        lists: &BTreeMap<String, &Entry>,
        depth: usize,
        limit: usize,
    ) -> Result<()> {
        const DEEPEST: usize = 16;
        let Some(list) = lists.get(slot).filter(|_| !self.0.contains_key(slot)) else {
            return Ok(());
        };
        if depth == DEEPEST {
            let cause = format!(
                "`{slot}` holds itself, or lists that are nested past the limit of {DEEPEST}"
            );
            return Err(list
                .origin
                .error(cause)
                .with_hint("take a {slot} out of one of its words"));
        }
        if list.items().is_empty() {
            let empty = list.origin.error(format!("`{}` is empty", list.key));
            return Err(empty.with_hint("give it a word, or delete it"));
        }
        let mut longest = 0;
        for word in list.items() {
            let text = line(word)?;
            for inner in phrase::slots(&text) {
                self.measure_list(&inner, lists, depth + 1, limit)?;
            }
            let length =
                self.longest_filling(&text, &[]).map_err(|error| word.origin.blame(error))?;
            within(word, length, limit)?;
            longest = longest.max(length);
        }
        self.0.insert(slot.to_owned(), longest);
        Ok(())
    }

    /// The texts of a `list`, which may name the `props`. An item that is a pair has what is heard first,
    /// and may be followed by `"no-talk"`.
    pub fn phrases(&self, list: &Entry, props: &[&str], longest: usize) -> Result<Vec<Phrase>> {
        let checked = |entry: &Entry| {
            let text = line(entry)?;
            let length =
                self.longest_filling(&text, props).map_err(|error| entry.origin.blame(error))?;
            within(entry, length, longest).map(|()| text)
        };
        let pair = |heard: &Entry, text: &Entry, forbids_talk| {
            Ok(Phrase { heard: Some(checked(heard)?), text: checked(text)?, forbids_talk })
        };
        let phrase = |entry: &Entry| match entry.items() {
            [text] => Ok(Phrase { text: checked(text)?, ..Phrase::default() }),
            [heard, text] => pair(heard, text, false),
            [heard, text, mark] if mark.text()? == "no-talk" => pair(heard, text, true),
            _ => Err(entry
                .origin
                .error(format!("an item of `{}` must be a text or a pair", entry.key))
                .with_hint(FORMS)),
        };
        list.items().iter().map(phrase).collect()
    }

    /// The sentences under `key`, if there are any.
    pub fn sentences(&self, table: &mut Table, key: &'static str) -> Result<Vec<Phrase>> {
        table.take(key).map_or(Ok(Vec::new()), |list| self.phrases(&list, &[], LONGEST_SENTENCE))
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
                self.longest(&slot.trim_start_matches('@').to_lowercase()).ok_or_else(|| {
                    Error::file(format!("unknown slot {{{slot}}}"))
                        .suggesting(slot, self.0.keys().map(String::as_str))
                })
            }
        };
        phrase::pieces(text)?.into_iter().map(length).sum()
    }
}

fn within(entry: &Entry, length: usize, longest: usize) -> Result<()> {
    (length <= longest).then_some(()).ok_or_else(|| {
        entry
            .origin
            .error(format!("this text can be longer than the limit of {longest} characters"))
    })
}

/// One line of text, however it was wrapped in the file.
pub fn line(entry: &Entry) -> Result<String> {
    let typed = entry.text()?.trim_ascii();
    // A setting has thousands of lines, and few are wrapped.
    let is_wrapped = typed.bytes().any(|byte| byte < b' ') || typed.contains("  ");
    let text = if is_wrapped {
        typed.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    } else {
        typed.to_owned()
    };
    match text.chars().find(|&c| is_unwritable(c)) {
        Some(c) => Err(entry
            .origin
            .error(format!("the text holds the control character U+{:04X}", u32::from(c)))),
        None if text.is_empty() => {
            Err(entry.origin.error("this text is empty").with_hint("write it or delete it"))
        }
        None => Ok(text),
    }
}

pub fn lists(table: &Table) -> Result<Grammar> {
    let list = |entry: &Entry| {
        Ok((entry.key.to_lowercase(), entry.items().iter().map(line).collect::<Result<_>>()?))
    };
    Ok(Grammar { lists: table.entries.iter().map(list).collect::<Result<_>>()? })
}
