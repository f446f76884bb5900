//! The drawn symbols, from data/symbols.toml, props.toml, fixtures.toml, atlas.toml,
//! battle.toml and wayside.toml.

use crate::Result;
use crate::table::{Entry, Table};
use kurbo::{Affine, BezPath, Circle, Shape};
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

/// Symbols are written within this distance of their centre.
const WRITTEN_RADIUS: f64 = 10.0;

static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(|| {
    let files: [&[u8]; 6] = [
        include_bytes!("../data/props.toml"),
        include_bytes!("../data/fixtures.toml"),
        include_bytes!("../data/symbols.toml"),
        include_bytes!("../data/atlas.toml"),
        include_bytes!("../data/battle.toml"),
        include_bytes!("../data/wayside.toml"),
    ];
    let read = |file| -> Result<Vec<Symbol>> {
        Table::parse("symbols", file)?.entries.iter().map(Symbol::read).collect()
    };
    files.into_iter().flat_map(|file| read(file).expect("built-in data is valid")).collect()
});

choice! {
    /// Where in a room a prop belongs.
    Stands as "place" {
        /// Against a wall.
        Wall = "wall",
        /// Out in the open.
        Middle = "middle",
        /// By a way in.
        Door = "door",
    }
}

/// How a part is inked, in the order that parts of one stage are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// Filled with the background and outlined, hiding what lies under it.
    Body,
    /// The same with no outline.
    Ground,
    /// A thin wash of ink.
    Shade,
    Solid,
    Bold,
    Line,
    Fine,
}

pub struct Symbol {
    pub name: String,
    /// The role of the features that it draws. `None` for a mere decoration.
    pub role: Option<String>,
    pub legend: String,
    /// In cells.
    pub radius: f64,
    pub stands: Stands,
    /// Whether it is drawn from the side, and so never turned.
    pub is_upright: bool,
    /// Whether it is a trap or a cache.
    pub is_hidden: bool,
    /// How far it lights the floor, in cells.
    pub light: f64,
    written: Vec<Vec<String>>,
    variants: OnceLock<Vec<Vec<(Paint, BezPath)>>>,
}

impl Symbol {
    pub fn all() -> &'static [Self] {
        &SYMBOLS
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<HashMap<&str, &Symbol>> = LazyLock::new(|| {
            SYMBOLS.iter().rev().map(|symbol| (symbol.name.as_str(), symbol)).collect()
        });
        BY_NAME.get(name).or_else(|| BY_NAME.get(name.to_ascii_lowercase().as_str())).copied()
    }

    pub fn of_role(role: &str) -> Option<&'static Self> {
        static BY_ROLE: LazyLock<HashMap<&str, &Symbol>> = LazyLock::new(|| {
            SYMBOLS
                .iter()
                .rev()
                .filter_map(|symbol| Some((symbol.role.as_deref()?, symbol)))
                .collect()
        });
        BY_ROLE.get(role).copied()
    }

    /// The ways to draw it, each as parts within the unit circle, back to front.
    pub fn variants(&self) -> &[Vec<(Paint, BezPath)>] {
        self.variants.get_or_init(|| {
            let variant =
                |parts: &Vec<String>| parts.iter().map(|text| part(text)).collect::<Option<_>>();
            self.written.iter().map(variant).collect::<Option<_>>().expect("built-in data is valid")
        })
    }

    fn read(entry: &Entry) -> Result<Self> {
        let mut table = entry.table()?;
        let written =
            table.require("draw")?.items().iter().map(Entry::texts).collect::<Result<_>>()?;
        let legend =
            table.take("legend").map(|entry| entry.text().map(str::to_owned)).transpose()?;
        let family = table
            .take("family")
            .map_or(Ok("prop".into()), |entry| entry.text().map(str::to_owned))?;
        let symbol = Self {
            name: entry.key.clone(),
            role: legend.as_ref().map(|_| format!("{family}.{}", entry.key)),
            legend: legend.unwrap_or_default(),
            radius: table.number("radius", 0.5, 0.0..=5.0)?,
            stands: table.take("stands").map_or(Ok(Stands::Wall), |entry| entry.named())?,
            is_upright: table.switch("upright", false)?,
            is_hidden: table.switch("hidden", false)?,
            light: table.number("light", 0.0, 0.0..=50.0)?,
            written,
            variants: OnceLock::new(),
        };
        table.finish().map(|()| symbol)
    }
}

/// Reads a paint's name, then SVG path data or `O` and the x, y and radius of circles.
fn part(text: &str) -> Option<(Paint, BezPath)> {
    let (paint, data) = text.split_once(' ')?;
    let paint = match paint {
        "body" => Paint::Body,
        "ground" => Paint::Ground,
        "shade" => Paint::Shade,
        "solid" => Paint::Solid,
        "bold" => Paint::Bold,
        "line" => Paint::Line,
        "fine" => Paint::Fine,
        _ => return None,
    };
    let path = match data.strip_prefix('O') {
        None => BezPath::from_svg(data).ok()?,
        Some(circles) => {
            let numbers = circles.split([' ', ',']).filter(|number| !number.is_empty());
            let numbers: Vec<f64> =
                numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
            let circles =
                numbers.as_chunks().0.iter().map(|&[x, y, radius]| Circle::new((x, y), radius));
            circles.flat_map(|circle| circle.path_elements(0.1)).collect()
        }
    };
    Some((paint, Affine::scale(1.0 / WRITTEN_RADIUS) * path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symbol_stays_within_its_circle() {
        for symbol in Symbol::all() {
            for (_, path) in symbol.variants().iter().flatten() {
                kurbo::flatten(path, 0.01, |element| {
                    let reach = element.end_point().map_or(0.0, |point| point.to_vec2().length());
                    assert!(reach <= 1.06, "{} reaches {reach}", symbol.name);
                });
            }
        }
    }
}
