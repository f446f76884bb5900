//! What a lane map's report holds. Lengths are in cells.

use serde::Serialize;

/// How even an arena is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Arena {
    /// Each side.
    pub teams: Vec<Team>,
    /// By what share the teams' walks differ.
    pub walk_differences: Walks,
    /// How much the open ground overlaps its own images.
    pub overlaps: Overlaps,
    /// The share of the shortest walk between neighbouring fords that is in the river.
    pub by_river: f64,
    /// The open ground that is cut off.
    pub pocket_area: f64,
    /// The width that walks are measured for.
    pub hero_width: f64,
    /// How far a tower shoots.
    pub tower_range: f64,
}

/// One team's half of an arena.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Team {
    /// 0 or 1.
    pub team: usize,
    /// How many towers it has.
    pub towers: usize,
    /// How many camps it can reach.
    pub camps: usize,
    /// Its mean walks.
    pub walks: Walks,
    /// How many of its six jungle roads exist.
    pub jungle_roads: usize,
    /// The length of each that does.
    pub road_lengths: Vec<Option<f64>>,
    /// How many narrow places its jungles have.
    pub choke_points: usize,
    /// How many loops they have.
    pub alternative_routes: usize,
    /// The share of each jungle that is open ground.
    pub jungle_openness: [f64; 2],
    /// The shortest stretch of a lane that no tower covers.
    pub shortest_danger: f64,
}

/// A figure for each of the walks that must be fair.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Walks {
    /// From the base to its camps.
    pub base_to_camps: f64,
    /// From the base to the river's middle.
    pub base_to_river: f64,
    /// From the middle lane's outer tower to the other two.
    pub lane_to_lane: f64,
}

/// Intersection over union, where 1 is a perfect mirror.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overlaps {
    /// In the diagonal through the bases.
    pub base_diagonal: f64,
    /// In the river's diagonal.
    pub river_diagonal: f64,
    /// Under a half-turn.
    pub half_turn: f64,
}
