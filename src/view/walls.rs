//! Finds the walls: the outline of the open ground, less its openings.

use crate::Map;
use crate::geom::{Edges, Line, Point, Polygon, line, ring_edges, signed_area};
use crate::map::{Feature, role};

/// How near an opening an edge must lie to be part of it.
const ON_OPENING: f64 = 0.02;
const LONGEST_SPUR: f64 = 0.6;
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

/// The lines where the floor ends with no wall.
pub struct Openings(Edges);

impl Openings {
    pub fn of(map: &Map) -> Self {
        let gaps = map.select(role::OPENING).chain(map.select(role::ENTRANCE));
        Self(Edges::new(gaps.filter_map(Feature::line).flat_map(line::segments)))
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
}

pub fn derive(open: &[Polygon], map: &Map) -> Vec<Wall> {
    let openings = Openings::of(map);
    let runs = open.iter().flat_map(|ground| openings.cut(ground));
    let built = map.features.iter().filter(|space| space.built).filter_map(Feature::polygon);
    let holes = built
        .flat_map(|space| &space.rings()[1..])
        .filter(|ring| -signed_area(ring) < LARGEST_COLUMN);
    let columns = Edges::new(holes.flat_map(|ring| ring_edges(ring)));
    runs.map(|points| Wall {
        is_column: columns.distance(points[0], ON_OPENING) < ON_OPENING,
        points,
    })
    .collect()
}
