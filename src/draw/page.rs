//! The paper, and where things go on it. Lengths are in millimetres.

use crate::geom::{Point, Rect, Vec2};
use crate::options::quantity;
use crate::{Error, Result};
use kurbo::{Affine, Size};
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
pub const MARGIN: f64 = 10.0;
/// Between the border and what it holds.
const PADDING: f64 = 3.5;
const HEADER_HEIGHT: f64 = 16.0;
/// Below this, hatching and numbers no longer print clearly.
pub const LEAST_CELL: f64 = 2.5;
const FITTED_CELL: f64 = 5.0;
/// Keeps a cave of one chamber from being drawn with a felt pen.
const LARGEST_CELL_ON_A4: f64 = 10.0;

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

/// Where the map lies on the page.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The printed size of a cell.
    pub cell: f64,
    /// Where the map's origin falls.
    pub origin: Point,
}

impl Placement {
    pub fn affine(self) -> Affine {
        Affine::translate(self.origin.to_vec2()) * Affine::scale(self.cell)
    }
}

pub struct PagePlan {
    pub size: Size,
    /// Holds the title, scale bar and north arrow.
    pub header: Rect,
    pub placement: Placement,
    frame: Rect,
}

impl Page {
    pub(crate) fn plan(self, frame: Rect) -> PagePlan {
        match self.0 {
            Paper::Exact(size) => PagePlan::new(size, frame),
            Paper::Named(index) => {
                let (_, short, long) = PAPERS[index];
                let is_wide = frame.width() > frame.height() * 1.15;
                PagePlan::new(
                    if is_wide { Size::new(long, short) } else { Size::new(short, long) },
                    frame,
                )
            }
            Paper::Fit => {
                let around =
                    Size::new(0.0, HEADER_HEIGHT) + Size::new(2.0, 2.0) * (MARGIN + PADDING);
                let size = (frame.size() * FITTED_CELL + around).ceil();
                PagePlan::new(
                    Size::new(size.width.clamp(148.0, *SIDES.end()), size.height.min(*SIDES.end())),
                    frame,
                )
            }
        }
    }

    /// The shape of the map's part of the page, unless it is near that of upright office paper.
    pub(crate) fn unusual_aspect(self) -> Option<f64> {
        let Paper::Exact(size) = self.0 else { return None };
        let aspect = map_area(size).height() / map_area(size).width();
        (!(1.25..=1.6).contains(&(size.height / size.width)))
            .then(|| (aspect.clamp(0.2, 5.0) * 100.0).round() / 100.0)
    }
}

fn map_area(size: Size) -> Rect {
    let content = size.to_rect().inset(-MARGIN - PADDING);
    Rect { y0: content.y0 + HEADER_HEIGHT, ..content }
}

impl PagePlan {
    fn new(size: Size, frame: Rect) -> Self {
        let area = map_area(size);
        let largest = LARGEST_CELL_ON_A4 * (size.min_side() / 210.0).max(1.0);
        let cell = (area.width() / frame.width()).min(area.height() / frame.height()).min(largest);
        let origin = area.center() - Vec2::new(frame.center().x, frame.center().y) * cell;
        let header = Rect { y0: area.y0 - HEADER_HEIGHT, y1: area.y0, ..area };
        Self { size, header, placement: Placement { cell, origin }, frame }
    }

    pub fn warning(&self) -> Option<String> {
        let cell = self.placement.cell;
        (cell < LEAST_CELL).then(|| {
            let is_enough = |&index: &usize| Page(Paper::Named(index)).plan(self.frame).placement.cell >= LEAST_CELL;
            let paper = (0..PAPERS.len()).filter(|&i| PAPERS[i].0.starts_with('a')).find(is_enough);
            let paper = paper.map_or(String::new(), |index| format!("--page {} or ", PAPERS[index].0));
            let cell = (cell * 10.0).floor() / 10.0;
            format!("cells print at {cell} mm, below the {LEAST_CELL} mm that reads well; use {paper}--page fit")
        })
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

typed_by_parsing!(Page);
