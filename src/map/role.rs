//! What features are. A role such as `water.pool` falls under its parent, `water`.

pub const CHAMBER: &str = "chamber";
pub const PASSAGE: &str = "passage";
/// The line across a mouth, from its left wall to its right as one leaves.
pub const ENTRANCE: &str = "entrance";
/// Open ground beyond a mouth.
pub const OUTSIDE: &str = "outside";
/// A stretch of outline where the ground goes on and no wall is drawn.
pub const OPENING: &str = "opening";
/// The way to a mouth, which ends there.
pub const TRAIL: &str = "trail";

pub const POINT: &str = "Point";
pub const LINE: &str = "LineString";
pub const POLYGON: &str = "Polygon";

/// Every role that a map may store, with its type of geometry.
pub const STORED: &[(&str, &str)] = &[
    (CHAMBER, POLYGON),
    (PASSAGE, POLYGON),
    (ENTRANCE, LINE),
    (OUTSIDE, POLYGON),
    (OPENING, LINE),
    (TRAIL, LINE),
];

/// Roles that a view derives and a style may draw.
pub const FLOOR: &str = "floor";
pub const ROCK: &str = "rock";
pub const WALL: &str = "wall";
pub const DERIVED: [&str; 3] = [FLOOR, ROCK, WALL];

pub fn falls_under(role: &str, selector: &str) -> bool {
    role.strip_prefix(selector).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Each stored role with its type of geometry.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    STORED.iter().copied()
}
