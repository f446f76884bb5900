//! Who lives in a site: what they use its rooms for, what they keep there, and what the key says.

mod read;

use crate::Result;
use crate::art::{Arrangement, Symbol};
use crate::phrase::Grammar;
use crate::seed::Dice;
use crate::toml_reader::Table;
use crate::typed::Typed;
use std::fmt;
use std::sync::Arc;

const BUILT_IN: &[(&str, &str)] = &[
    ("trolls", include_str!("../../data/inhabitants/trolls.toml")),
    ("bandits", include_str!("../../data/inhabitants/bandits.toml")),
    ("beast", include_str!("../../data/inhabitants/beast.toml")),
    ("cult", include_str!("../../data/inhabitants/cult.toml")),
    ("mine", include_str!("../../data/inhabitants/mine.toml")),
    ("barrow", include_str!("../../data/inhabitants/barrow.toml")),
    ("none", include_str!("../../data/inhabitants/none.toml")),
];

/// Who has taken a place over. Cloning this is cheap.
#[derive(Clone)]
pub struct Inhabitants(pub(crate) Arc<Folk>);

pub(crate) struct Folk {
    /// The built-in's name, or the file's.
    pub name: String,
    description: String,
    pub traps: Vec<&'static Symbol>,
    pub situations: Vec<String>,
    pub stakes: Vec<String>,
    pub encounters: Vec<String>,
    /// Each is picked once for a sheet.
    cast: Grammar,
    /// What goes before one of the cast when the sheet first tells of them.
    pub titles: Grammar,
    /// Each is picked anew wherever it is used.
    words: Grammar,
    pub uses: Vec<Use>,
}

/// What a room may be used for.
pub(crate) struct Use {
    pub place: Place,
    pub names: Vec<String>,
    /// The most important first.
    pub props: Vec<Furnishing>,
    pub notes: Vec<String>,
}

#[derive(Clone)]
pub(crate) enum Furnishing {
    /// Or a prop alone.
    Arrangement(Arrangement),
    Palisade,
    Rails,
}

choice! {
    /// Where in the plan a use belongs.
    Place as "place" {
        /// Furthest from the entrance.
        Deepest = "deepest",
        /// Just inside an entrance.
        Guard = "guard",
        /// The largest room.
        Hall = "hall",
        /// Downstream, or else low.
        Midden = "midden",
        /// A dead end.
        Store = "store",
        /// Dry, and near the hall.
        Sleep = "sleep",
        /// Behind a concealed way.
        Secret = "secret",
        /// Anywhere left.
        Other = "other",
    }
}

impl Inhabitants {
    /// The names of the built-in inhabitants, `none` among them.
    pub fn names() -> Vec<&'static str> {
        BUILT_IN.iter().map(|(name, _)| *name).collect()
    }

    /// The TOML of a built-in, to start one's own from.
    ///
    /// # Errors
    /// If no built-in has this name.
    pub fn source(name: &str) -> Result<&'static str> {
        crate::toml_reader::built_in("inhabitants", name, BUILT_IN)
    }

    /// A built-in.
    ///
    /// # Errors
    /// If no built-in has this name.
    pub fn named(name: &str) -> Result<Self> {
        Self::read(&name.trim().to_lowercase(), Self::source(name)?.as_bytes())
    }

    /// A user's own, from the bytes of the file called `name`.
    ///
    /// # Errors
    /// If the file has a mistake. The error names its line.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        Ok(Self(Arc::new(Folk::read(name, Table::parse(name, bytes)?)?)))
    }

    /// Who they are, in a line.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// Any but the miners, who belong in a mine.
    pub(crate) fn pick(dice: &mut Dice) -> Result<Self> {
        let mut names = Self::names();
        names.retain(|&name| name != "none" && name != "mine");
        Self::named(dice.pick::<&str>(&names))
    }
}

impl Folk {
    /// The words for one sheet, with its cast chosen.
    pub fn grammar(&self, dice: &mut Dice) -> Grammar {
        let mut grammar = self.words.clone();
        let cast = self
            .cast
            .lists
            .iter()
            .map(|(slot, list)| (slot.clone(), vec![dice.pick(list).clone()]));
        grammar.lists.extend(cast);
        let titles = self
            .titles
            .lists
            .iter()
            .map(|(slot, list)| (title_slot(slot), vec![dice.pick(list).clone()]));
        grammar.lists.extend(titles);
        grammar
    }
}

/// The slot that holds the title of one of the cast.
pub(crate) fn title_slot(slot: &str) -> String {
    format!("title of {slot}")
}

impl Typed for Inhabitants {
    const TYPE: crate::OptionType = crate::OptionType::File;

    fn read(name: &str) -> Result<Self> {
        Self::named(name)
    }

    fn choices() -> Vec<&'static str> {
        Self::names()
    }
}

impl fmt::Display for Inhabitants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name)
    }
}

impl fmt::Debug for Inhabitants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Inhabitants").field(&self.0.name).finish()
    }
}
