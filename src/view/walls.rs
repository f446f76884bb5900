//! Finds the walls: the outline of the open ground, less its openings.

use crate::Map;
use crate::geom::{Edges, Line, Point, Polygon, line};
use crate::map::{Feature, role};

/// How near an opening an edge must lie to be part of it.
const ON_OPENING: f64 = 0.02;

/// A run of wall with the open ground on its left. A closed one ends at its first point.
pub struct Wall {
    pub points: Vec<Point>,
}

impl Wall {
    pub fn is_closed(&self) -> bool {
        self.points.first() == self.points.last()
    }
}

pub fn derive(open: &[Polygon], map: &Map) -> Vec<Wall> {
    let gaps = map.select(role::OPENING).chain(map.select(role::ENTRANCE));
    let gaps = Edges::new(gaps.filter_map(Feature::line).flat_map(line::segments));
    let is_gap = |edge: &Line| {
        [0.25, 0.75]
            .iter()
            .all(|&t| gaps.distance(edge.p0.lerp(edge.p1, t), ON_OPENING) < ON_OPENING)
    };
    let runs = open.iter().flat_map(Polygon::rings).flat_map(|ring| line::ring_runs(ring, is_gap));
    runs.map(|points| Wall { points }).collect()
}
