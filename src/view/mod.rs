//! What is to be drawn of a map, with its floors merged and its walls derived.

mod walls;

pub use walls::Wall;

use crate::Map;
use crate::geom::{Polygon, union};
use crate::map::{Feature, role};

pub struct View {
    pub map: Map,
    /// All the ground that is not rock: the floor, and the outside before each mouth.
    pub open: Vec<Polygon>,
    pub walls: Vec<Wall>,
}

impl View {
    pub fn of(map: &Map) -> Self {
        let is_open = |feature: &&Feature| feature.is_floor() || feature.is(role::OUTSIDE);
        let pieces = map.features.iter().filter(is_open).filter_map(Feature::polygon);
        let open: Vec<Polygon> = union(pieces).iter().map(Polygon::quantised).collect();
        let walls = walls::derive(&open, map);
        Self { map: map.clone(), open, walls }
    }
}
