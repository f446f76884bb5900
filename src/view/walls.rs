//! Finds the walls: the outline of the open ground, less its openings.

use crate::Map;
use crate::geom::{Edges, Line, Point, Polygon, line, ring_edges};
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
    let mut walls = Vec::new();
    for ring in open.iter().flat_map(Polygon::rings) {
        let mut edges: Vec<Line> = ring_edges(ring).collect();
        let first_gap = edges.iter().position(is_gap).unwrap_or(0);
        edges.rotate_left(first_gap);
        for run in edges.split(is_gap).filter(|run| !run.is_empty()) {
            let points = std::iter::once(run[0].p0).chain(run.iter().map(|edge| edge.p1));
            walls.push(Wall { points: points.collect() });
        }
    }
    walls
}
