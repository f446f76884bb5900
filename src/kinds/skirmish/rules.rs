//! What the terrain must meet, from data/rules.toml and a user's changes to it.

use crate::toml_reader::{Entry, Table};
use crate::{Error, ErrorKind, Result};
use std::sync::{Arc, LazyLock};

const BUILT_IN: &str = "built in";

/// The conditions that a skirmish map's terrain must meet.
#[derive(Clone)]
pub struct Rules {
    name: String,
    pub(super) set: Arc<RuleSet>,
}

pub(super) struct RuleSet {
    /// For bases and for wells.
    pub sites: [SiteRules; 2],
    pub reachable: Rule<bool>,
    pub routes: Rule<usize>,
    pub cliffs: Rule<[f64; 2]>,
    pub water: Rule<[f64; 2]>,
    pub rough: Rule<[f64; 2]>,
    pub smooth: Rule<bool>,
}

pub(super) struct SiteRules {
    pub level: Rule<[usize; 2]>,
    pub cells: Rule<[usize; 2]>,
    pub entrances: Rule<[usize; 2]>,
    pub alike: Rule<bool>,
}

pub(super) struct Rule<T> {
    pub value: T,
    /// Its key, its value and where it was written.
    pub name: String,
}

impl Rules {
    /// The TOML of the built-in rules, to start one's own from.
    pub fn source() -> &'static str {
        include_str!("../../../data/rules.toml")
    }

    /// Whether a well can go on any one cell that suits it, after the terrain has been solved.
    pub(crate) fn lets_wells_be_dealt(&self) -> bool {
        let [_, well] = &self.set.sites;
        well.cells.value[0] == 1 && !well.alike.value
    }

    /// Reads the bytes of the file called `name`, whose rules replace the built-in ones of their keys.
    ///
    /// # Errors
    /// If the file has a mistake. The error names its line.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut table = Table::parse(name, bytes)?
            .laid_over(Table::parse(BUILT_IN, Self::source().as_bytes())?, "");
        let sites = [SiteRules::read(&mut table, "base")?, SiteRules::read(&mut table, "well")?];
        let mut section = Section::of(&mut table, "terrain")?;
        let share = |entry: &Entry| entry.limits(|item| item.number(&(0.0..=1.0)));
        let set = RuleSet {
            sites,
            reachable: section.rule("reachable", Entry::switch)?,
            routes: section.rule("routes", |entry| entry.whole(&(1.0..=8.0)))?,
            cliffs: section.rule("cliffs", share)?,
            water: section.rule("water", share)?,
            rough: section.rule("rough", share)?,
            smooth: section.rule("smooth", Entry::switch)?,
        };
        section.table.finish()?;
        table.finish().map(|()| Self { name: name.to_owned(), set: Arc::new(set) })
    }
}

impl Default for Rules {
    fn default() -> Self {
        static RULES: LazyLock<Rules> =
            LazyLock::new(|| Rules::read(BUILT_IN, b"").expect("built-in data is valid"));
        RULES.clone()
    }
}

read_from_file!(Rules);

impl SiteRules {
    fn read(table: &mut Table, name: &'static str) -> Result<Self> {
        let mut section = Section::of(table, name)?;
        let count =
            |least, most| move |entry: &Entry| entry.limits(|item| item.whole(&(least..=most)));
        let rules = Self {
            level: section.rule("level", count(0.0, 3.0))?,
            cells: section.rule("cells", count(1.0, 25.0))?,
            entrances: section.rule("entrances", count(0.0, 100.0))?,
            alike: section.rule("alike", Entry::switch)?,
        };
        section.table.finish().map(|()| rules)
    }
}

struct Section {
    name: &'static str,
    table: Table,
}

impl Section {
    fn of(table: &mut Table, name: &'static str) -> Result<Self> {
        Ok(Self { name, table: table.section(name)? })
    }

    fn rule<T: std::fmt::Debug>(
        &mut self,
        key: &'static str,
        read: impl Fn(&Entry) -> Result<T>,
    ) -> Result<Rule<T>> {
        let entry = self.table.require(key)?;
        let (value, place) = (read(&entry)?, entry.origin.place());
        let place = if place.starts_with(BUILT_IN) { BUILT_IN } else { &place };
        Ok(Rule { name: format!("{}.{key} = {value:?} ({place})", self.name), value })
    }
}

impl Rule<[f64; 2]> {
    /// The least and the most of `total`. Where no whole number is in range, the nearest.
    pub fn of(&self, total: usize) -> [usize; 2] {
        let [least, most] = self.value.map(|share| share * total as f64);
        let whole = [(least - 1e-9).ceil() as usize, (most + 1e-9).floor() as usize];
        if whole[0] <= whole[1] { whole } else { [least.midpoint(most).round() as usize; 2] }
    }
}

pub fn conflict(names: &[&str]) -> Error {
    let cause = match names {
        [only] => format!("this rule cannot hold on this map: {only}"),
        _ => format!("these rules cannot all hold on this map: {}", names.join("; ")),
    };
    Error::new(ErrorKind::Unsatisfiable, cause)
        .with_hint("relax one with ‘rules’, or give a larger ‘size’ or fewer ‘players’ and ‘wells’")
}
