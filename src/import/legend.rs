//! What the characters of a grid mean.

use crate::art::Symbol;
use crate::map::{DoorForm, role};
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Rock,
    Floor,
    /// `None` is secret.
    Door(Option<DoorForm>),
    /// The role of what covers the floor, such as water or a chasm.
    Area(&'static str),
    /// The role of a line through a row of cells, such as a ledge.
    Run(&'static str),
    Column,
    /// Where the party starts.
    Start,
    /// The role of a symbol that stands on the floor.
    Thing(&'static str),
}

impl Meaning {
    /// Whether it is water or a chasm.
    pub fn bars_the_way(self) -> bool {
        matches!(self, Self::Area(role::POOL | role::STREAM | role::CHASM))
    }
}

pub const WATER: Meaning = Meaning::Area(role::POOL);
pub const UP: Meaning = Meaning::Thing("fixture.stair-up");
pub const DOWN: Meaning = Meaning::Thing("fixture.stair-down");
pub const TRAP: Meaning = Meaning::Thing("prop.pit-trap");

const WORDS: &[(&str, Meaning)] = &[
    ("rock", Meaning::Rock),
    ("wall", Meaning::Rock),
    ("floor", Meaning::Floor),
    ("corridor", Meaning::Floor),
    ("door", Meaning::Door(Some(DoorForm::Plain))),
    ("arch", Meaning::Door(Some(DoorForm::Arch))),
    ("portcullis", Meaning::Door(Some(DoorForm::Portcullis))),
    ("locked", Meaning::Door(Some(DoorForm::Locked))),
    ("secret", Meaning::Door(None)),
    ("land", Meaning::Floor),
    ("water", WATER),
    ("pool", WATER),
    ("sea", WATER),
    ("stream", Meaning::Area(role::STREAM)),
    ("chasm", Meaning::Area(role::CHASM)),
    ("sand", Meaning::Area(role::SAND)),
    ("rubble", Meaning::Area(role::RUBBLE)),
    ("dais", Meaning::Area(role::DAIS)),
    ("ledge", Meaning::Run(role::LEDGE)),
    ("steps", Meaning::Run(role::STEPS)),
    ("stairs", Meaning::Run(role::STAIRS)),
    ("palisade", Meaning::Run(role::PALISADE)),
    ("rails", Meaning::Run(role::RAILS)),
    ("bridge", Meaning::Thing("terrain.stone-bridge")),
    ("column", Meaning::Column),
    ("start", Meaning::Start),
    ("up", UP),
    ("down", DOWN),
    ("trap", TRAP),
];

/// The meanings of some characters, read from text such as `X=rock,o=floor,space=floor,T=throne`.
#[derive(Clone, Debug, PartialEq)]
pub struct Legend(Vec<(char, &'static str, Meaning)>);

impl Legend {
    /// Each character with its meaning and the word for that.
    pub(super) fn entries(&self) -> &[(char, &'static str, Meaning)] {
        &self.0
    }

    pub(super) fn meaning(&self, character: char) -> Option<Meaning> {
        self.0.iter().rfind(|entry| entry.0 == character).map(|entry| entry.2)
    }
}

fn words() -> impl Iterator<Item = (&'static str, Meaning)> {
    let things = Symbol::all().iter().filter_map(|symbol| {
        let own = symbol.role.filter(|own| role::named(own).is_some())?;
        Some((symbol.name, Meaning::Thing(own)))
    });
    WORDS.iter().copied().chain(things)
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = || {
            Error::option(format!("`{text}` is not a legend"))
                .with_hint("write it like \"X=rock,o=floor,space=floor\"")
        };
        let (mut entries, mut rest) = (Vec::new(), text);
        // A comma or an equals sign can be the character, so the text is not split at them.
        while !rest.trim().is_empty() {
            let is_named = |text: &str| text.chars().skip(1).find(|c| *c != ' ') == Some('=');
            let start = if is_named(rest) && !is_named(rest.trim_start()) {
                rest
            } else {
                rest.trim_start()
            };
            let mut after = start.chars();
            let (character, after) = match start.strip_prefix("space") {
                Some(after) => (' ', after),
                None => (after.next().ok_or_else(fault)?, after.as_str()),
            };
            let after = after.trim_start().strip_prefix('=').ok_or_else(fault)?.trim_start();
            let (word, after) = after.split_at(after.find([',', ' ']).unwrap_or(after.len()));
            let (name, meaning) =
                words().find(|(name, _)| name.eq_ignore_ascii_case(word)).ok_or_else(|| {
                    Error::option(format!("unknown meaning `{word}`"))
                        .suggesting(word, words().map(|(name, _)| name))
                })?;
            entries.push((character, name, meaning));
            rest = after.get(1..).unwrap_or_default();
        }
        Some(Self(entries)).filter(|legend| !legend.0.is_empty()).ok_or_else(fault)
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |&(character, name, _): &(char, &str, Meaning)| match character {
            ' ' => format!("space={name}"),
            _ => format!("{character}={name}"),
        };
        f.write_str(&self.0.iter().map(entry).collect::<Vec<_>>().join(","))
    }
}

typed_by_parsing!(Legend);
