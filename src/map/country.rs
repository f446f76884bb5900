//! The kinds of country that a journey crosses, from data/countries.toml.

use super::role;
use crate::toml_reader::{Entry, Table};
use crate::{Error, Result};
use std::sync::LazyLock;

pub struct Country {
    pub name: String,
    pub role: String,
    /// Phrases for the names of its regions.
    pub names: Vec<String>,
    /// Whether it begins at a cliff, and not at a river.
    pub is_high: bool,
    pub lakes: usize,
    pub sowings: Vec<Sowing>,
}

/// Symbols of one sort. Lengths are in chart units.
pub struct Sowing {
    pub symbols: Vec<String>,
    pub radius: [f64; 2],
    pub pitch: [f64; 2],
    /// The share of the ground that their masses take, and of the spots within those.
    pub cover: f64,
    pub chance: f64,
}

impl Country {
    /// From the gentlest to the harshest.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Country>> = LazyLock::new(|| {
            let table = Table::parse("countries", include_bytes!("../../data/countries.toml"));
            table
                .and_then(|table| table.entries.iter().map(Country::read).collect())
                .expect("built-in data is valid")
        });
        &ALL
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        Self::all()
            .iter()
            .find(|country| country.name.eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| {
                Error::file(format!("unknown country `{name}`"))
                    .suggesting(name, Self::all().iter().map(|country| country.name.as_str()))
            })
    }

    fn read(entry: &Entry) -> Result<Self> {
        let sowing = |entry: &Entry| {
            let mut table = entry.table()?;
            let sowing = Sowing {
                symbols: table.require("symbols")?.texts()?,
                radius: table.span("radius", [0.5; 2], 0.1..=9.0)?,
                pitch: table.pair("pitch", [2.0; 2], 0.3..=30.0)?,
                cover: table.number("cover", 1.0, 0.0..=1.0)?,
                chance: table.number("chance", 1.0, 0.0..=1.0)?,
            };
            table.finish().map(|()| sowing)
        };
        let mut table = entry.table()?;
        let country = Self {
            name: entry.key.clone(),
            role: format!("{}.{}", role::REGION, entry.key),
            names: table.require("names")?.texts()?,
            is_high: table.switch("high", false)?,
            lakes: table.number("lakes", 0.0, 0.0..=9.0)? as usize,
            sowings: table.require("sow")?.items().iter().map(sowing).collect::<Result<_>>()?,
        };
        table.finish().map(|()| country)
    }
}
