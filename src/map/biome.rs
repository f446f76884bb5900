//! The biomes and their chart, from data/biomes.toml.

use crate::Result;
use crate::toml_reader::{Entry, Table};
use std::sync::LazyLock;

static DATA: LazyLock<(Vec<Biome>, Vec<Vec<String>>)> = LazyLock::new(|| {
    let read = || -> Result<_> {
        let mut table = Table::parse("biomes", include_bytes!("../../data/biomes.toml"))?;
        let chart =
            table.require("chart")?.items().iter().map(Entry::texts).collect::<Result<_>>()?;
        Ok((table.entries.iter().map(Biome::read).collect::<Result<_>>()?, chart))
    };
    read().expect("built-in data is valid")
});

pub struct Biome {
    pub name: String,
    /// The role of its regions, such as `biome.marsh`.
    pub role: String,
    pub code: char,
    pub fertility: f64,
    pub toll: f64,
    pub symbols: Vec<String>,
    pub spacing: f64,
    pub chance: f64,
    pub names: Vec<String>,
}

impl Biome {
    /// A grid holds a biome as its index here.
    pub fn all() -> &'static [Self] {
        &DATA.0
    }

    pub fn index_of(name: &str) -> u8 {
        Self::all()
            .iter()
            .position(|biome| biome.name == name)
            .expect("built-in data has this biome") as u8
    }

    /// Rows from cold to hot, of biomes from dry to wet.
    pub fn chart() -> Vec<Vec<u8>> {
        DATA.1.iter().map(|row| row.iter().map(|name| Self::index_of(name)).collect()).collect()
    }

    fn read(entry: &Entry) -> Result<Self> {
        let mut table = entry.table()?;
        let biome = Self {
            name: entry.key.clone(),
            role: format!("{}.{}", super::role::BIOME, entry.key),
            code: table.require("code")?.text()?.chars().next().unwrap_or_default(),
            fertility: table.number("fertility", 0.0, 0.0..=1.0)?,
            toll: table.number("toll", 0.0, 0.0..=20.0)?,
            symbols: table.take("symbols").map_or(Ok(Vec::new()), |list| list.texts())?,
            spacing: table.number("spacing", 1.0, 0.3..=5.0)?,
            chance: table.number("chance", 1.0, 0.0..=1.0)?,
            names: table.take("names").map_or(Ok(Vec::new()), |list| list.texts())?,
        };
        table.finish().map(|()| biome)
    }
}
