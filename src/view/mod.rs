//! What one audience may see of a map, with its floors merged and its walls derived.

mod audience;
mod daylight;
mod details;
mod exits;
mod key;
mod legend;
mod reveal;
mod section;
mod walls;

pub use audience::Audience;
pub use details::details;
pub use exits::{Exit, exits};
pub use key::{Entry, entries};
pub use legend::{legend, samples};
pub use reveal::Reveal;
pub use section::section;
pub use walls::Wall;

use crate::Map;
use crate::geom::{Polygon, difference, union, unit};
use crate::map::{Feature, Spaces, role};

/// The rock drawn behind a secret door that is to pass for wall.
const SLAB: f64 = 0.3;

pub struct View {
    /// With derived features added.
    pub map: Map,
    /// All the ground that is not rock: the floor, and the outside before each mouth.
    pub open: Vec<Polygon>,
    pub walls: Vec<Wall>,
}

impl View {
    /// Takes a map that holds only what `audience` may see.
    pub fn of(mut map: Map, audience: Audience) -> Self {
        let pieces = map.features.iter().filter(|feature| feature.is_ground());
        let mut open = union(pieces.filter_map(Feature::polygon));
        if audience == Audience::Table {
            open = difference(&open, &slabs(&map));
            map.features.retain(|feature| !is_secret_door(feature));
        }
        for door in map.features.iter_mut().filter(|feature| is_secret_door(feature)) {
            door.role = role::SECRET_DOOR.into();
        }
        let shores = union(map.select(role::WATER).filter_map(Feature::polygon));
        map.features.extend(shores.into_iter().map(|shore| Feature::new(role::SHORE, shore)));
        let open: Vec<Polygon> = open.iter().map(Polygon::quantised).collect();
        Self { walls: walls::derive(&open, &map), map, open }
    }
}

fn is_secret_door(feature: &Feature) -> bool {
    feature.secret && feature.is(role::DOOR)
}

/// A slab of rock on the secret side of each secret door.
fn slabs(map: &Map) -> Vec<Polygon> {
    let spaces = Spaces::of(map);
    let slab = |door: &Feature| {
        let points = door.line()?;
        let across = unit(points[points.len() - 1] - points[0]);
        let middle = door.geometry.middle();
        let is_public = |side| spaces.at(middle + side).any(|space| !map.features[space].secret);
        let back = across.turn_90() * SLAB;
        let back = if is_public(back) && !is_public(-back) { -back } else { back };
        // It runs on into the rock, in case the passage widens behind the door.
        let mut behind: Vec<_> = points.iter().map(|&point| point + back).collect();
        behind.insert(0, behind[0] - across * SLAB);
        behind.push(behind[behind.len() - 1] + across * SLAB);
        behind.reverse();
        let ends = [points[points.len() - 1] + across * 0.05, points[0] - across * 0.05];
        Some(Polygon::new(vec![[points, &ends[..1], &behind[..], &ends[1..]].concat()]))
    };
    map.features.iter().filter(|feature| is_secret_door(feature)).filter_map(slab).collect()
}
