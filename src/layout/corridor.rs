//! A corridor: a whole number of cells wide, and square at its bends.

use crate::geom::{Convex, Line, Point, Polygon, Vec2, line, unit};

/// Its floor runs this far into the room that it starts in, so that no seam is left.
const ROOT: f64 = 0.3;

pub struct Corridor {
    /// The middle line, from wall to wall.
    pub spine: Vec<Point>,
    /// Whether it ends in a room too.
    pub is_through: bool,
    /// Half its width.
    pub radius: f64,
}

impl Corridor {
    /// One cell wide, from room to room.
    pub fn along(spine: Vec<Point>) -> Self {
        Self { spine, is_through: true, radius: 0.5 }
    }

    /// A rectangle for each leg, leaving out `trim` at both ends of the corridor.
    pub fn pieces(&self, trim: f64) -> impl Iterator<Item = Convex> {
        let last = self.spine.len() - 2;
        line::segments(&self.spine).enumerate().filter_map(move |(index, leg)| {
            let along = unit(leg.p1 - leg.p0);
            let from = leg.p0 + along * if index == 0 { trim } else { -self.radius };
            let to = leg.p1 - along * if index == last { trim } else { -self.radius };
            let aside = along.turn_90() * self.radius;
            ((to - from).dot(along) > 0.0)
                .then(|| Convex::Hull(vec![from + aside, from - aside, to - aside, to + aside]))
        })
    }

    pub fn outline(&self) -> Polygon {
        let (mut spine, last) = (self.spine.clone(), self.spine.len() - 1);
        spine[0] -= line::tangent(&self.spine, 0) * ROOT;
        spine[last] += line::tangent(&self.spine, last) * if self.is_through { ROOT } else { 0.0 };
        let spans = spans(&spine, self.radius);
        let left = spans.iter().map(|span| span.p0);
        Polygon::new(vec![left.chain(spans.iter().rev().map(|span| span.p1)).collect()])
    }
}

/// The line from the left wall to the right at each point of a corridor's spine.
pub fn spans(spine: &[Point], radius: f64) -> Vec<Line> {
    let span = |index: usize| {
        let across = line::tangent(spine, index).turn_90();
        let half = |share: f64| if share.abs() < 0.01 { 0.0 } else { radius.copysign(share) };
        let aside = Vec2::new(half(across.x), half(across.y));
        Line::new(spine[index] + aside, spine[index] - aside)
    };
    (0..spine.len()).map(span).collect()
}
