//! The patterns that a journey is made from: areas, segments and nodes, and rules over its routes.

mod areas;
mod nodes;
mod rules;
mod segments;

pub(super) use areas::{Area, Side, Stretch};
pub(super) use nodes::{Node, Place};
pub(super) use rules::{Rule, Scope, Sum};
pub(super) use segments::{Order, Segment};

use crate::map::check_line;
use crate::toml_reader::{Entry, Table};
use crate::typed::Typed;
use crate::{Error, Result};
use std::fmt;
use std::sync::Arc;

const BUILT_IN: &[(&str, &str)] = &[
    ("trail", include_str!("../../../../data/patterns/trail.toml")),
    ("gauntlet", include_str!("../../../../data/patterns/gauntlet.toml")),
    ("pilgrimage", include_str!("../../../../data/patterns/pilgrimage.toml")),
];
pub const MAX_RANKS: usize = 12;

/// The areas, segments, nodes and rules that a journey is made from. Cloning them is cheap.
#[derive(Clone)]
pub struct Patterns {
    name: String,
    pub(super) book: Arc<Book>,
}

pub(super) struct Book {
    description: String,
    /// By what share of its own a node's risk and reward grow with each step of difficulty.
    pub growth: f64,
    pub keys: Vec<String>,
    pub nodes: Vec<Node>,
    pub segments: Vec<Segment>,
    pub areas: Vec<Area>,
    /// A stretch of one stop for each place.
    pub places: Vec<Stretch>,
    pub rules: Vec<Rule>,
}

impl Patterns {
    /// The names of the built-in patterns. The first is the default.
    pub fn names() -> Vec<&'static str> {
        BUILT_IN.iter().map(|(name, _)| *name).collect()
    }

    /// The TOML of built-in patterns, to start one's own from.
    ///
    /// # Errors
    /// If none have this name.
    pub fn source(name: &str) -> Result<&'static str> {
        crate::toml_reader::built_in("patterns", name, BUILT_IN)
    }

    /// Built-in patterns.
    ///
    /// # Errors
    /// If none have this name.
    pub fn named(name: &str) -> Result<Self> {
        Self::read(&name.trim().to_lowercase(), Self::source(name)?.as_bytes())
    }

    /// Reads the bytes of the file called `name`.
    ///
    /// # Errors
    /// If the file has a mistake. The error names its line.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        Ok(Self { name: name.to_owned(), book: Arc::new(Book::read(extended(name, bytes)?)?) })
    }

    /// What sort of journey they make, in a line.
    pub fn description(&self) -> &str {
        &self.book.description
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Patterns").field(&self.name).finish()
    }
}

impl Typed for Patterns {
    const TYPE: crate::OptionType = crate::OptionType::File;

    fn read(text: &str) -> Result<Self> {
        Self::named(text)
    }

    fn choices() -> Vec<&'static str> {
        Self::names()
    }
}

fn extended(name: &str, bytes: &[u8]) -> Result<Table> {
    let mut table = Table::parse(name, bytes)?;
    let Some(parent) = table.take("extends") else { return Ok(table) };
    let source = Patterns::source(parent.text()?).map_err(|error| parent.origin.blame(error))?;
    let mut base = extended(parent.text()?, source.as_bytes())?;
    // Areas are one design, so a file's own replace them all.
    if table.entries.iter().any(|entry| entry.key.eq_ignore_ascii_case("areas")) {
        base.take("areas");
    }
    Ok(table.laid_over(base, ""))
}

impl Book {
    fn read(mut table: Table) -> Result<Self> {
        let description =
            table.take("description").map_or(Ok(String::new()), |entry| line(&entry))?;
        let growth = table.number("growth", 0.1, 0.0..=10.0)?;
        let keys = table
            .take("keys")
            .map_or(Ok(Vec::new()), |entry| entry.items().iter().map(line).collect())?;
        let [nodes, segments, areas] = ["nodes", "segments", "areas"].map(|key| table.require(key));
        let (origin, rules) = (table.origin.clone(), table.section("rules")?);
        table.finish()?;
        let nodes = Node::read_all(&nodes?.table()?)?;
        let mut segments = each(&segments?.table()?, 200, |entry| Segment::read(entry, &nodes))?;
        let areas = each(&areas?.table()?, 50, |entry| Area::read(entry, &segments))?;
        let rules = each(&rules, 50, |entry| Rule::read(entry, &nodes))?;
        let mut places = Vec::new();
        for &place in Place::ALL {
            let own = Segment::of_place(place, &nodes);
            if own.slots[0].nodes.is_empty() && place != Place::Gate {
                return Err(origin
                    .error(format!("no node can be the {place}"))
                    .with_hint(format!("give one place = \"{place}\"")));
            }
            places.push(Stretch::of_one(segments.len(), format!("the {place}")));
            segments.push(own);
        }
        Ok(Self { description, growth, keys, nodes, segments, areas, places, rules })
    }
}

/// Reads each entry of a section, but those that are set to `false`.
fn each<T>(section: &Table, most: usize, read: impl Fn(&Entry) -> Result<T>) -> Result<Vec<T>> {
    let entries: Vec<&Entry> =
        section.entries.iter().filter(|entry| entry.switch().unwrap_or(true)).collect();
    if let Some(extra) = entries.get(most) {
        return Err(extra
            .origin
            .error(format!("`{}` passes the limit of {most} in its section", extra.key)));
    }
    let checked = |(index, entry): (usize, &&Entry)| {
        check_line("name", &entry.key).map_err(|cause| entry.origin.error(cause))?;
        if entries[..index].iter().any(|other| folded(&other.key) == folded(&entry.key)) {
            return Err(entry
                .origin
                .error(format!("`{}` is given twice", entry.key))
                .with_hint("rename or delete one"));
        }
        read(entry)
    };
    entries.iter().enumerate().map(checked).collect()
}

fn line(entry: &Entry) -> Result<String> {
    check_line(&entry.key, entry.text()?).map_err(|cause| entry.origin.error(cause))?;
    entry.text().map(|text| text.trim().to_owned())
}

/// A name as it is matched.
fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// What an error calls a rule, as in `rules.rest (own.toml:4)`.
fn cited(path: &str, entry: &Entry) -> String {
    format!("{path} ({})", entry.origin.place())
}

fn ranks(table: &mut Table) -> Result<std::ops::RangeInclusive<usize>> {
    let limits = table.take("ranks").map(|entry| entry.limits(|item| item.whole(&(1.0..=999.0))));
    limits.unwrap_or(Ok([1, MAX_RANKS])).map(|[least, most]| least..=most)
}

fn weight(table: &mut Table) -> Result<f64> {
    table.number("weight", 1.0, 0.001..=1000.0)
}

fn unknown(entry: &Entry, noun: &str, name: &str, known: Vec<&str>) -> Error {
    entry.origin.error(format!("no {noun} `{name}`")).suggesting(name, known)
}
