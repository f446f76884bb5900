//! The drawn symbols in `data/`.

use kurbo::{Affine, BezPath, Circle, Shape};
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

/// Symbols are written within this distance of their centre.
const WRITTEN_RADIUS: f64 = 10.0;

/// In the order that a legend lists them.
const FILES: [&str; 6] = [
    include_str!("../data/props.toml"),
    include_str!("../data/fixtures.toml"),
    include_str!("../data/symbols.toml"),
    include_str!("../data/atlas.toml"),
    include_str!("../data/battle.toml"),
    include_str!("../data/wayside.toml"),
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

/// A symbol's keys, as data/props.toml describes them.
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
    stands: Option<String>,
    upright: bool,
    hidden: bool,
    light: f64,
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
    pub name: &'static str,
    /// The role of the features that it draws. `None` for a mere decoration.
    pub role: Option<&'static str>,
    pub legend: &'static str,
    /// In cells.
    pub radius: f64,
    pub stands: Stands,
    /// Whether it is drawn from the side, and so never turned.
    pub is_upright: bool,
    /// Whether it is a trap or a cache.
    pub is_hidden: bool,
    /// How far it lights the floor, in cells.
    pub light: f64,
    drawing: &'static [Vec<String>],
    variants: OnceLock<Vec<Vec<(Paint, BezPath)>>>,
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

    /// The ways to draw it, each as parts within the unit circle, back to front.
    pub fn variants(&self) -> &[Vec<(Paint, BezPath)>] {
        self.variants.get_or_init(|| {
            let variant =
                |parts: &Vec<String>| parts.iter().map(|own| part(own)).collect::<Option<_>>();
            let variants = self.drawing.iter().map(variant);
            variants.collect::<Option<_>>().expect("built-in data is valid")
        })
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
            is_upright: own.upright,
            is_hidden: own.hidden,
            light: own.light,
            drawing: &own.draw,
            variants: OnceLock::new(),
        }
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
