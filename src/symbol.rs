//! The drawn symbols, from data/symbols.toml.

use crate::Result;
use crate::table::{Entry, Table};
use kurbo::{Affine, BezPath, Circle, Shape};
use std::sync::{LazyLock, OnceLock};

/// Symbols are written within this distance of their centre.
const WRITTEN_RADIUS: f64 = 10.0;

static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(|| {
    let table = Table::parse("symbols.toml", include_bytes!("../data/symbols.toml"));
    table
        .and_then(|table| table.entries.iter().map(Symbol::read).collect())
        .expect("built-in data is valid")
});

/// How a part is inked, in the order that parts of one stage are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// Filled with the background and outlined, hiding what lies under it.
    Body,
    Solid,
    Bold,
    Line,
    Fine,
}

pub struct Symbol {
    pub name: String,
    written: Vec<Vec<String>>,
    variants: OnceLock<Vec<Vec<(Paint, BezPath)>>>,
}

impl Symbol {
    pub fn all() -> &'static [Self] {
        &SYMBOLS
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        SYMBOLS.iter().find(|symbol| symbol.name.eq_ignore_ascii_case(name))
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
        table.finish()?;
        Ok(Self { name: entry.key.clone(), written, variants: OnceLock::new() })
    }
}

/// Reads a paint's name, then SVG path data or `O` and the x, y and radius of circles.
fn part(text: &str) -> Option<(Paint, BezPath)> {
    let (paint, data) = text.split_once(' ')?;
    let paint = match paint {
        "body" => Paint::Body,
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
