//! The lines where a floor ends with no wall.

use super::{Edges, Line, Point, Polygon, line};

/// How near an opening an edge must lie to be part of it.
const ON_OPENING: f64 = 0.02;
const LONGEST_SPUR: f64 = 0.6;

pub struct Openings(Edges);

impl Openings {
    pub fn new(lines: impl Iterator<Item = Line>) -> Self {
        Self(Edges::new(lines))
    }

    pub fn hold(&self, edge: &Line) -> bool {
        // A short edge may be a spur of wall that only leans along the opening.
        let places = if edge.length() < LONGEST_SPUR { [0.0, 1.0] } else { [0.25, 0.75] };
        places.iter().all(|&t| self.are_within(ON_OPENING, edge.p0.lerp(edge.p1, t)))
    }

    pub fn are_within(&self, reach: f64, point: Point) -> bool {
        self.0.distance(point, reach) < reach
    }

    /// What is left of the outline of `area`.
    pub fn cut(&self, area: &Polygon) -> impl Iterator<Item = Vec<Point>> {
        area.rings().iter().flat_map(|ring| line::ring_runs(ring, |edge| self.hold(edge)))
    }

    /// The stretches of the outline of `area` that are open, wound as it is.
    pub fn along(&self, area: &Polygon) -> impl Iterator<Item = Vec<Point>> {
        area.rings().iter().flat_map(|ring| line::ring_runs(ring, |edge| !self.hold(edge)))
    }
}
