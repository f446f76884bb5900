//! The drawn symbols in `data/`.

use super::{Figure, Footprint};
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

/// In the order that a legend lists them.
const FILES: [&str; 12] = [
    include_str!("../../data/props.toml"),
    include_str!("../../data/remains.toml"),
    include_str!("../../data/centrepieces/natural.toml"),
    include_str!("../../data/centrepieces/built.toml"),
    include_str!("../../data/annotations.toml"),
    include_str!("../../data/fixtures.toml"),
    include_str!("../../data/symbols.toml"),
    include_str!("../../data/atlas.toml"),
    include_str!("../../data/battle.toml"),
    include_str!("../../data/wayside.toml"),
    include_str!("../../data/places.toml"),
    include_str!("../../data/rural.toml"),
];

static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let read = |(name, keys): (String, toml::Value)| {
        let own: Definition = keys.try_into().expect("built-in data is valid");
        Definition {
            role: format!("{}.{name}", own.family.as_deref().unwrap_or("prop")),
            name,
            ..own
        }
    };
    let tables = |file: &str| file.parse::<toml::Table>().expect("built-in data is valid");
    FILES.into_iter().flat_map(tables).map(read).collect()
});
static SYMBOLS: LazyLock<Vec<Symbol>> =
    LazyLock::new(|| DEFINITIONS.iter().map(Symbol::new).collect());

/// A symbol's keys, as docs/props.md describes them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Definition {
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    role: String,
    family: Option<String>,
    legend: String,
    radius: Option<f64>,
    footprint: Footprint,
    stands: Option<String>,
    suits: Vec<String>,
    flat: bool,
    annotation: bool,
    upright: bool,
    hidden: bool,
    light: f64,
    glows: bool,
    life: Option<f64>,
    /// The parts of each variant.
    draw: Vec<Vec<String>>,
}

choice! {
    /// Where in a room a prop belongs.
    Stands as "place" {
        /// Against a wall.
        Wall = "wall",
        /// Out in the open.
        Middle = "middle",
        /// By a way in.
        Door = "door",
        /// At the end of the rails, or else out in the open.
        Track = "track",
    }
}

pub struct Symbol {
    pub name: &'static str,
    /// The role of the features that it draws. `None` for a mere decoration.
    pub role: Option<&'static str>,
    pub legend: &'static str,
    /// In cells.
    pub radius: f64,
    /// Its true size, as a share of that which reads on paper.
    pub life: f64,
    pub footprint: Footprint,
    pub stands: Stands,
    /// The sorts of room that it is a centrepiece for.
    pub suits: &'static [String],
    /// Whether it lies on the floor, and can be walked over.
    pub is_flat: bool,
    /// Whether it is a sign for the GM, and no thing.
    pub is_annotation: bool,
    /// Whether it is drawn from the side, and so never turned.
    pub is_upright: bool,
    /// Whether it is a trap or a cache.
    pub is_hidden: bool,
    /// How far it lights the floor, in cells.
    pub light: f64,
    /// Whether that light is cold, and no flame.
    pub glows: bool,
    drawing: &'static [Vec<String>],
    figure: OnceLock<Figure>,
}

impl Symbol {
    pub fn all() -> &'static [Self] {
        &SYMBOLS
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<HashMap<&str, &Symbol>> =
            LazyLock::new(|| SYMBOLS.iter().rev().map(|symbol| (symbol.name, symbol)).collect());
        BY_NAME.get(name).or_else(|| BY_NAME.get(name.to_ascii_lowercase().as_str())).copied()
    }

    pub fn of_role(role: &str) -> Option<&'static Self> {
        static BY_ROLE: LazyLock<HashMap<&str, &Symbol>> = LazyLock::new(|| {
            SYMBOLS.iter().rev().filter_map(|symbol| Some((symbol.role?, symbol))).collect()
        });
        BY_ROLE.get(role).copied()
    }

    pub fn is_centrepiece(&self) -> bool {
        !self.suits.is_empty()
    }

    pub fn figure(&self) -> &Figure {
        self.figure
            .get_or_init(|| self.drawing.to_vec().try_into().expect("built-in data is valid"))
    }

    fn new(own: &'static Definition) -> Self {
        Self {
            name: &own.name,
            role: (!own.legend.is_empty()).then_some(&own.role),
            legend: &own.legend,
            radius: own.radius.unwrap_or(0.5),
            stands: own
                .stands
                .as_deref()
                .unwrap_or("wall")
                .parse()
                .expect("built-in data is valid"),
            footprint: own.footprint,
            suits: &own.suits,
            is_flat: own.flat,
            is_annotation: own.annotation,
            is_upright: own.upright,
            is_hidden: own.hidden,
            light: own.light,
            glows: own.glows,
            life: own.life.unwrap_or(1.0),
            drawing: &own.draw,
            figure: OnceLock::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Symbol;

    #[test]
    fn every_symbol_stays_within_its_footprint() {
        for symbol in Symbol::all() {
            let reach = symbol.figure().overreach(symbol.footprint);
            assert!(reach <= crate::art::prop::MAX_OVERREACH, "{} reaches {reach}", symbol.name);
        }
    }
}
