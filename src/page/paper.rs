//! The paper. Lengths are in millimetres.

use crate::geom::Rect;
use crate::typed::{Typed, quantity};
use crate::{Error, Result};
use kurbo::Size;
use std::fmt;
use std::str::FromStr;

const PAPERS: &[(&str, f64, f64)] = &[
    ("a5", 148.0, 210.0),
    ("a4", 210.0, 297.0),
    ("letter", 215.9, 279.4),
    ("legal", 215.9, 355.6),
    ("tabloid", 279.4, 431.8),
    ("a3", 297.0, 420.0),
    ("a2", 420.0, 594.0),
    ("a1", 594.0, 841.0),
    ("a0", 841.0, 1189.0),
];
const SIDES: std::ops::RangeInclusive<f64> = 80.0..=5000.0;
/// A map this much wider than tall turns the paper. A key takes the rest of an upright sheet.
const WIDE: f64 = 1.65;

/// A paper size, read from text such as `a4`, `300x200mm`, `24x36in` or `fit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page(Paper);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Paper {
    /// Turned to suit the map.
    Named(usize),
    Exact(Size),
    Fit,
}

impl Page {
    /// The paper for a map with this `frame`. `fitted` gives the size that suits it exactly.
    pub(crate) fn size(self, frame: Rect, fitted: impl FnOnce() -> Size) -> Size {
        match self.0 {
            Paper::Exact(size) => size,
            Paper::Named(index) => {
                let (_, short, long) = PAPERS[index];
                if frame.width() > frame.height() * WIDE {
                    Size::new(long, short)
                } else {
                    Size::new(short, long)
                }
            }
            Paper::Fit => fitted().ceil().clamp(
                Size::new(*SIDES.start(), *SIDES.start()),
                Size::new(*SIDES.end(), *SIDES.end()),
            ),
        }
    }

    pub(crate) const FIT: Self = Self(Paper::Fit);
    pub(crate) const LONGEST_SIDE: f64 = *SIDES.end();

    /// The ways that the paper can be held, upright first. None for `fit`.
    pub(crate) fn turns(self) -> Vec<Size> {
        match self.0 {
            Paper::Exact(size) => vec![size],
            Paper::Named(index) => {
                let (_, short, long) = PAPERS[index];
                vec![Size::new(short, long), Size::new(long, short)]
            }
            Paper::Fit => Vec::new(),
        }
    }

    /// The same paper, held one way only. `None` for `fit`.
    pub(crate) fn upright(self) -> Option<Self> {
        self.turns().first().map(|&size| Self(Paper::Exact(size)))
    }

    pub(crate) fn is_fitted(self) -> bool {
        self.0 == Paper::Fit
    }

    /// The A sizes, from the smallest.
    pub(crate) fn a_series() -> impl Iterator<Item = Self> {
        (0..PAPERS.len())
            .filter(|&index| PAPERS[index].0.starts_with('a'))
            .map(|index| Self(Paper::Named(index)))
    }

    /// Its size, if that was typed.
    pub(super) fn exact_size(self) -> Option<Size> {
        if let Paper::Exact(size) = self.0 { Some(size) } else { None }
    }
}

impl Default for Page {
    fn default() -> Self {
        Self(Paper::Named(1))
    }
}

impl FromStr for Page {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        if let Some(index) = PAPERS.iter().position(|paper| paper.0 == name) {
            return Ok(Self(Paper::Named(index)));
        }
        if name == "fit" {
            return Ok(Self(Paper::Fit));
        }
        let size = name.split_once(['x', '×']).and_then(|(width, height)| {
            let (height, unit) = quantity(height)?;
            let width: f64 = width.trim().trim_end_matches(unit.as_str()).trim().parse().ok()?;
            Some(Size::new(width, height) * millimetres_in(&unit)?)
        });
        match size {
            Some(size) if SIDES.contains(&size.width) && SIDES.contains(&size.height) => {
                Ok(Self(Paper::Exact(size)))
            }
            Some(_) => Err(Error::option(format!("the page `{text}` is out of range")).with_hint(
                format!("each side may be from {} to {} mm", SIDES.start(), SIDES.end()),
            )),
            None => {
                let names: Vec<&str> = PAPERS.iter().map(|paper| paper.0).collect();
                Err(Error::option(format!("unknown page `{text}`")).with_hint(format!(
                    "choose {}, fit, or a size such as 300x200mm",
                    names.join(", ")
                )))
            }
        }
    }
}

fn millimetres_in(unit: &str) -> Option<f64> {
    match unit {
        "mm" => Some(1.0),
        "cm" => Some(10.0),
        "in" | "inch" | "inches" | "\"" => Some(25.4),
        _ => None,
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Paper::Named(index) => f.write_str(PAPERS[index].0),
            Paper::Exact(size) => write!(f, "{}x{}mm", size.width, size.height),
            Paper::Fit => f.write_str("fit"),
        }
    }
}

impl Typed for Page {
    fn read(text: &str) -> Result<Self> {
        text.parse()
    }

    fn choices() -> Vec<&'static str> {
        PAPERS.iter().map(|paper| paper.0).chain(["fit"]).collect()
    }
}

/// The printed size of a cell, read from text such as `1in`, `25mm` or `2.5cm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(f64);

impl Length {
    /// The length in millimetres.
    pub fn millimetres(self) -> f64 {
        self.0
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let length = quantity(text)
            .and_then(|(amount, unit)| Some((amount * millimetres_in(&unit)? * 1e4).round() / 1e4));
        length.filter(|length| (1.0..=100.0).contains(length)).map(Self).ok_or_else(|| {
            Error::option(format!("`{text}` is not the size of a cell"))
                .with_hint("give 1 to 100 mm with its unit, such as 1in, 25mm or 2.5cm")
        })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}mm", self.0)
    }
}

typed_by_parsing!(Length);
