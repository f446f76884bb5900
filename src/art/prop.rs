//! A thing to stand in a room: a built-in symbol, or a user's own.

use super::{Figure, Stands, Symbol};
use crate::geom::{Convex, Ellipse, Point, Vec2};
use crate::toml_reader::Entry;
use crate::{Error, Result};

/// A drawing may stray so far over its footprint, as a share.
pub const MAX_OVERREACH: f64 = 1.06;

#[derive(Clone)]
pub struct Prop {
    pub name: String,
    pub look: Look,
    /// In cells.
    pub radius: f64,
    pub footprint: Footprint,
    pub stands: Stands,
    pub is_flat: bool,
}

#[derive(Clone)]
pub enum Look {
    Symbol(&'static Symbol),
    Own(Figure),
}

/// A width and a depth in the units of a drawing, or else its whole circle.
#[derive(Clone, Copy, Default, serde::Deserialize)]
pub struct Footprint(pub Option<[f64; 2]>);

impl Footprint {
    /// Half its width and half its depth, in cells.
    pub fn half(self, radius: f64) -> Vec2 {
        self.0.map_or(Vec2::new(radius, radius), |[width, depth]| {
            Vec2::new(width, depth) * (radius / 20.0)
        })
    }

    /// `facing` is the direction of its right.
    pub fn at(self, centre: Point, facing: Vec2, radius: f64) -> Convex {
        if self.0.is_none() {
            return Convex::Ellipse(Ellipse::new(centre, radius, radius, 0.0));
        }
        let half = self.half(radius);
        let corner =
            |(x, y): (f64, f64)| centre + facing * (x * half.x) + facing.turn_90() * (y * half.y);
        Convex::Hull([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner).into())
    }
}

impl From<&'static Symbol> for Prop {
    fn from(symbol: &'static Symbol) -> Self {
        let &Symbol { name, radius, footprint, stands, is_flat, .. } = symbol;
        Self { name: name.into(), look: Look::Symbol(symbol), radius, footprint, stands, is_flat }
    }
}

impl Prop {
    /// A user's own, as docs/props.md describes it.
    pub fn read(entry: &Entry) -> Result<Self> {
        let mut table = entry.table()?;
        let draw = table.require("draw")?;
        let has_variants = draw.items().first().is_some_and(|first| first.text().is_err());
        let variants = if has_variants { draw.items() } else { std::slice::from_ref(&draw) };
        let blame = |[variant, line]: [usize; 2], error: Error| {
            let line = variants.get(variant).and_then(|own| own.items().get(line));
            line.unwrap_or(&draw).origin.blame(error)
        };
        let figure =
            Figure::read(variants.iter().map(Entry::texts).collect::<Result<_>>()?, blame)?;
        let footprint =
            table.take("footprint").map(|own| own.pair(|side| side.number(&(1.0..=20.0))));
        let footprint = Footprint(footprint.transpose()?);
        let overreach = figure.overreach(footprint);
        if overreach > MAX_OVERREACH {
            let cause =
                format!("`{}` is drawn {overreach:.1} times as large as its place", entry.key);
            return Err(draw.origin.error(cause).with_hint(
                "keep it within 10 units of 0 0 and within its `footprint`; start a line with scale(0.5) to halve it",
            ));
        }
        let prop = Self {
            name: name_of(&entry.key),
            look: Look::Own(figure),
            radius: table.number("radius", 0.5, 0.1..=4.0)?,
            footprint,
            stands: table.take("stands").map_or(Ok(Stands::Wall), |own| own.named())?,
            is_flat: table.switch("flat", false)?,
        };
        table.finish()?;
        Ok(prop)
    }

    pub fn symbol(&self) -> Option<&'static Symbol> {
        if let Look::Symbol(symbol) = self.look { Some(symbol) } else { None }
    }
}

/// The one spelling of a name that may be typed with capitals or spaces.
pub fn name_of(typed: &str) -> String {
    typed.trim().to_lowercase().replace(' ', "-")
}
