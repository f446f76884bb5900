//! Finds the walls: the outline of the open ground, less its openings.

use crate::Map;
use crate::geom::{Edges, Openings, Point, Polygon, line, ring_edges, signed_area};
use crate::map::{Feature, role};

/// How near a hole in a built floor a wall must lie to be its column.
const ON_COLUMN: f64 = 0.02;
/// In square cells.
const LARGEST_COLUMN: f64 = 0.4;

/// A run of wall with the open ground on its left. A closed one ends at its first point.
pub struct Wall {
    pub points: Vec<Point>,
    /// A column is drawn as a symbol, and not with the pen of the walls.
    pub is_column: bool,
}

impl Wall {
    pub fn is_closed(&self) -> bool {
        self.points.first() == self.points.last()
    }
}

impl Map {
    pub(crate) fn openings(&self) -> Openings {
        let gaps = self.select(role::OPENING).chain(self.select(role::ENTRANCE));
        Openings::new(gaps.filter_map(Feature::line).flat_map(line::segments))
    }
}

pub fn derive(open: &[Polygon], map: &Map) -> Vec<Wall> {
    let openings = map.openings();
    let runs = open.iter().flat_map(|ground| openings.cut(ground));
    let built = map.features.iter().filter(|space| space.built).filter_map(Feature::polygon);
    let holes = built
        .flat_map(|space| &space.rings()[1..])
        .filter(|ring| -signed_area(ring) < LARGEST_COLUMN);
    let columns = Edges::new(holes.flat_map(|ring| ring_edges(ring)));
    runs.map(|points| Wall {
        is_column: columns.distance(points[0], ON_COLUMN) < ON_COLUMN,
        points,
    })
    .collect()
}
