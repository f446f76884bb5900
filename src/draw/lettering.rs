//! The ways that a name could be set: beside a point, or along a line. In millimetres.

use crate::geom::{Convex, Point, Rect, Vec2, heading, line, unit};
use crate::scene::{Color, Item, Stroke};
use crate::style::Names;
use crate::text::Shaped;
use std::f64::consts::TAU;

/// How far letters reach from the middle of their line, and where their baseline is, in ems.
const HALF_HEIGHT: f64 = 0.51;
const BASELINE: f64 = 0.27;
/// The most that a name turns from end to end, in radians.
const MAX_TURN: f64 = 1.0;

pub const SAMPLES: usize = 16;

/// One way to set a name, along an arc.
#[derive(Clone, Copy)]
pub struct Setting {
    middle: Point,
    along: Vec2,
    curvature: f64,
    size: f64,
    /// Between letters, in ems.
    tracking: f64,
    /// How much worse it is than the ideal, before what lies under it is counted.
    pub cost: f64,
}

/// Round a symbol of this `radius`, to the right by preference.
pub fn beside(text: &Shaped, at: Point, radius: f64, size: f64) -> Vec<Setting> {
    let half = Vec2::new(text.width / 2.0, HALF_HEIGHT) * size;
    let setting = |(turn, gap): (u32, f64)| {
        let out = heading(TAU * f64::from(turn) / 16.0);
        let corner = Vec2::new(
            (out.x * 1.6).clamp(-1.0, 1.0) * half.x,
            (out.y * 1.6).clamp(-1.0, 1.0) * half.y,
        );
        let cost = 0.07 * (1.0 - out.x) + 0.03 * out.y + 0.1 * f64::from(turn % 4 != 0) + 0.5 * gap;
        Setting {
            middle: at + out * (radius + gap) + corner,
            along: Vec2::new(1.0, 0.0),
            curvature: 0.0,
            size,
            tracking: 0.0,
            cost,
        }
    };
    [0.35, 1.1, 2.2, 3.6]
        .into_iter()
        .flat_map(|gap| (0..16).map(move |turn| (turn, gap)))
        .map(setting)
        .collect()
}

/// Along a line or shifted from it, as large and as spread as suits its length. A name that must
/// `keep_off` the line goes to one side of it.
pub fn along(
    text: &Shaped,
    points: &[Point],
    names: &Names,
    [least, most]: [f64; 2],
    keep_off: bool,
) -> Vec<Setting> {
    let (length, gaps) = (line::length(points), (text.letters().count() as f64 - 1.0).max(1.0));
    let even = line::resampled(points, length / 64.0);
    let at = |distance: f64| {
        even[(distance / length * (even.len() - 1) as f64)
            .round()
            .clamp(0.0, (even.len() - 1) as f64) as usize]
    };
    let ideal = (0.85 * length / (text.width + 0.5 * names.spread * gaps)).clamp(least, most);
    let sizes = std::iter::successors(Some(ideal), |&size| {
        (size > least).then(|| (size * 0.87).max(least))
    });
    let mut settings = Vec::new();
    for size in sizes {
        let widest =
            ((0.8 * length / size - text.width) / gaps).clamp(0.2 * names.spread, names.spread);
        for tracking in if widest > 0.2 { vec![widest, 0.5 * widest] } else { vec![widest] } {
            let width = (text.width + tracking * gaps) * size;
            for slide in (-4..=4).map(|step| f64::from(step) * 0.08) {
                let middle = length * (0.5 + slide);
                let [from, to] = [-0.5, 0.5].map(|end| at(middle + end * width));
                let along = unit(if to.x < from.x { from - to } else { to - from });
                let sag = along.cross(at(middle) - from.midpoint(to));
                let curvature = (8.0 * sag / from.distance_squared(to).max(1.0))
                    .clamp(-MAX_TURN / width, MAX_TURN / width);
                let shifts = (-7..=7)
                    .map(|step| f64::from(step) * 0.45)
                    .filter(|shift| !keep_off || (0.8..1.5).contains(&shift.abs()));
                settings.extend(shifts.map(|shift| Setting {
                    middle: at(middle) + along.turn_90() * shift * size,
                    along,
                    curvature,
                    size,
                    tracking,
                    cost: 2.2 * (1.0 - size / ideal)
                        + 0.15 * f64::from(tracking < widest)
                        + 0.22 * shift.abs()
                        + if keep_off {
                            0.6 * along.y.abs() + 0.3 * slide.abs()
                        } else {
                            1.2 * slide.abs()
                        },
                }));
            }
        }
    }
    settings
}

impl Setting {
    pub fn level(middle: Point, size: f64) -> Self {
        Self { middle, along: Vec2::new(1.0, 0.0), curvature: 0.0, size, tracking: 0.0, cost: 0.0 }
    }

    pub fn dearer(self, by: f64) -> Self {
        Self { cost: self.cost + by, ..self }
    }

    fn width(&self, text: &Shaped) -> f64 {
        (text.width + self.tracking * (text.letters().count() as f64 - 1.0)) * self.size
    }

    /// The point so far from the middle of the arc, and the arc's direction there.
    fn at(&self, distance: f64) -> (Point, Vec2) {
        let (turn, down) = (self.curvature * distance, self.along.turn_90());
        let point =
            self.middle + (self.along * (1.0 - turn * turn / 6.0) - down * turn / 2.0) * distance;
        (point, unit(self.along * (1.0 - turn * turn / 2.0) - down * turn))
    }

    /// Points spread over the ground that it covers.
    pub fn samples(&self, text: &Shaped) -> impl Iterator<Item = Point> {
        let width = self.width(text);
        (0..SAMPLES).map(move |index| {
            let aside = if index % 2 == 0 { 0.25 } else { -0.25 } * self.size;
            let (point, along) = self.at((index as f64 / (SAMPLES - 1) as f64 - 0.5) * width);
            point + along.turn_90() * aside
        })
    }

    /// Boxes that cover it, gaps and all. `None` if one would leave `frame`.
    pub fn boxes(&self, text: &Shaped, frame: Rect) -> Option<Vec<Convex>> {
        let (width, count) = (self.width(text), if self.curvature == 0.0 { 1 } else { 6 });
        let ends = |index: u32| {
            let (point, along) =
                self.at((f64::from(index) / f64::from(count) - 0.5) * (width + 0.16 * self.size));
            [-1.0, 1.0].map(|side| point + along.turn_90() * side * HALF_HEIGHT * self.size)
        };
        let part = |index: u32| {
            Some([ends(index), ends(index + 1)].concat())
                .filter(|corners| corners.iter().all(|&corner| frame.contains(corner)))
        };
        (0..count).map(|index| part(index).map(Convex::Hull)).collect()
    }

    pub fn item(&self, text: Shaped, color: Color, halo: Option<Color>) -> Item {
        let (size, start) = (self.size, -self.width(&text) / 2.0);
        let halo = halo
            .filter(|color| color.alpha > 0)
            .map(|color| Stroke { color, width: (size * 0.26).min(1.0) });
        if self.curvature == 0.0 && self.tracking == 0.0 && self.along.y == 0.0 {
            return Item::Text {
                origin: self.middle + Vec2::new(start, BASELINE * size),
                text,
                size,
                color,
                halo,
            };
        }
        let mut places = Vec::new();
        for (index, glyphs) in text.letters().enumerate() {
            let middle =
                glyphs[0].pen + glyphs.iter().map(|glyph| glyph.advance).sum::<f64>() / 2.0;
            let (point, along) = self.at(start + (middle + self.tracking * index as f64) * size);
            places.extend(glyphs.iter().map(|glyph| {
                (
                    point
                        + (along * (glyph.place().x - middle)
                            + along.turn_90() * (glyph.offset.y + BASELINE))
                            * size,
                    along,
                )
            }));
        }
        Item::Lettering { text, places, size, color, halo }
    }
}
