//! What a cell stands for.

use crate::geom::{Vec2, compass};
use crate::typed::quantity;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// The length that one cell stands for, such as `2m` or `5ft`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    amount: f64,
    unit: &'static str,
}

/// Each unit's symbol, then its other spellings.
const UNITS: &[&[&str]] = &[
    &["m", "metre", "metres", "meter", "meters"],
    &["ft", "foot", "feet", "'"],
    &["yd", "yard", "yards"],
    &["km", "kilometre", "kilometres", "kilometer", "kilometers"],
    &["mi", "mile", "miles"],
];

impl Scale {
    pub(crate) fn of(amount: f64, unit: &'static str) -> Self {
        Self { amount, unit }
    }

    /// How many metres one cell stands for.
    pub(crate) fn metres(self) -> f64 {
        self.amount
            * match self.unit {
                "ft" => 0.3048,
                "yd" => 0.9144,
                "km" => 1000.0,
                "mi" => 1609.344,
                _ => 1.0,
            }
    }

    /// How many units one cell stands for.
    pub fn amount(self) -> f64 {
        self.amount
    }

    /// The unit's symbol: `m`, `ft`, `yd`, `km` or `mi`.
    pub fn unit(self) -> &'static str {
        self.unit
    }

    /// The length of `cells` as a number of units.
    pub(crate) fn count(self, cells: f64) -> f64 {
        (cells * self.amount * 100.0).round() / 100.0
    }

    /// A height in `metres`, in words: in feet where the scale is imperial.
    pub(crate) fn height(self, metres: f64) -> String {
        // Rounder feet would make two drops of a room read alike.
        self.height_rounded_from(30.0, metres)
    }

    /// The same, with so many feet or more given in fives.
    pub(crate) fn height_rounded_from(self, coarse: f64, metres: f64) -> String {
        let feet = metres / 0.3048;
        let text = match self.unit {
            "m" | "km" => format!("{}\u{a0}m", (metres * 10.0).round() / 10.0 + 0.0),
            _ if feet.abs() < coarse => format!("{}\u{a0}ft", feet.round() + 0.0),
            _ => format!("{}\u{a0}ft", (feet / 5.0).round() * 5.0),
        };
        text.replace('-', "−")
    }

    /// A scale that gives heights in feet if this one gives them in metres, and the other way about.
    pub(crate) fn in_other_units(self) -> Self {
        Self::of(1.0, if matches!(self.unit, "m" | "km") { "ft" } else { "m" })
    }

    /// How far and in which direction `way` leads, as in "40 km north of".
    pub(crate) fn bearing(self, way: Vec2) -> String {
        let length = self.count(way.length());
        let length = if length < 1.0 { length } else { length.round() };
        format!("{length} {} {} of", self.unit, compass(way))
    }

    /// The length of `cells` with its unit.
    pub(crate) fn length(self, cells: f64) -> String {
        format!("{} {}", self.count(cells), self.unit)
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self { amount: 2.0, unit: "m" }
    }
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let scale = quantity(text).and_then(|(amount, unit)| {
            let unit = UNITS.iter().find(|spellings| spellings.contains(&unit.as_str()))?[0];
            (0.01..=10_000.0).contains(&amount).then_some(Self { amount, unit })
        });
        scale.ok_or_else(|| {
            Error::option(format!("`{text}` is not a scale"))
                .with_hint("give 0.01 to 10000 of m, ft, yd, km or mi, such as 5ft or 1.5m")
        })
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit)
    }
}

typed_by_parsing!(Scale);
