//! Props that stand together for a reason, such as bedrolls round a fire.

use super::prop::name_of;
use super::{Prop, Symbol};
use crate::Result;
use crate::toml_reader::{Entry, Table};
use std::sync::LazyLock;

/// In an arrangement, and in the list of a room.
pub const MAX_PROPS: usize = 30;

static BUILT_IN: LazyLock<Vec<Arrangement>> = LazyLock::new(|| {
    let read = || {
        let table = Table::parse("arrangements", include_bytes!("../../data/arrangements.toml"))?;
        table.entries.iter().map(|entry| Arrangement::read(entry, &[])).collect::<Result<_>>()
    };
    read().expect("built-in data is valid")
});

#[derive(Clone)]
pub struct Arrangement {
    pub name: String,
    pub lead: Prop,
    pub followers: Vec<(Relation, Vec<Prop>)>,
}

/// Where props stand from their lead. docs/props.md describes each.
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Flanks,
    Round,
    Facing,
    Row,
    Heap,
}

/// The most orderly come first, as they need their exact places.
const RELATIONS: [(&str, Relation); 5] = [
    ("flanks", Relation::Flanks),
    ("round", Relation::Round),
    ("facing", Relation::Facing),
    ("row", Relation::Row),
    ("heap", Relation::Heap),
];

impl From<Prop> for Arrangement {
    fn from(lead: Prop) -> Self {
        Self { name: lead.name.clone(), lead, followers: Vec::new() }
    }
}

impl Arrangement {
    pub fn built_in() -> &'static [Self] {
        &BUILT_IN
    }

    /// `own` are the props of the same file.
    pub fn read(entry: &Entry, own: &[Prop]) -> Result<Self> {
        let mut table = entry.table()?;
        let known: Vec<Prop> = own.iter().cloned().chain(furniture()).collect();
        let props = |entry: &Entry| counted(entry, &known, |prop| &prop.name);
        let lead = table.require("lead")?;
        let [lead] = <[Prop; 1]>::try_from(props(&lead)?).map_err(|_| {
            lead.origin.error("`lead` is one prop").with_hint("leave out the count")
        })?;
        let mut followers = Vec::new();
        for (key, relation) in RELATIONS {
            let Some(list) = table.take(key) else { continue };
            let lists: Vec<_> = list.items().iter().map(props).collect::<Result<_>>()?;
            followers.push((relation, lists.concat()));
        }
        table.finish()?;
        let arrangement = Self { name: name_of(&entry.key), lead, followers };
        if arrangement.props().count() > MAX_PROPS {
            let cause = format!("the arrangement has more than the limit of {MAX_PROPS} props");
            return Err(entry.origin.error(cause));
        }
        Ok(arrangement)
    }

    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        [&self.lead].into_iter().chain(self.followers.iter().flat_map(|own| &own.1))
    }
}

/// The built-in things that can be put in a room for all to see.
pub fn furniture() -> impl Iterator<Item = Prop> {
    let is_thing = |symbol: &&Symbol| {
        let is_prop = symbol.role.is_some_and(|role| role.starts_with("prop."));
        !symbol.is_hidden && (is_prop || !symbol.suits.is_empty() || symbol.name == "statue")
    };
    Symbol::all().iter().filter(is_thing).map(Prop::from)
}

/// Reads `bedroll` or `bedroll x4`, as the first of that name among the `known`.
pub fn counted<T: Clone>(entry: &Entry, known: &[T], name: fn(&T) -> &str) -> Result<Vec<T>> {
    let text = entry.text()?.trim().to_lowercase().replace('×', "x");
    let counted = text
        .rsplit_once(" x")
        .and_then(|(name, count)| Some((name.trim(), count.trim().parse().ok()?)));
    let (typed, count): (&str, usize) = counted.unwrap_or((&text, 1));
    let found = known.iter().find(|own| name(own) == name_of(typed)).ok_or_else(|| {
        let unknown = entry.origin.error(format!("unknown prop `{typed}`"));
        unknown.suggesting(typed, known.iter().map(name))
    })?;
    Ok(vec![found.clone(); count.min(MAX_PROPS + 1)])
}
