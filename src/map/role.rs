//! What features are. A role such as `water.pool` falls under its parent, `water`.

use crate::symbol::Symbol;

pub const CHAMBER: &str = "chamber";
pub const PASSAGE: &str = "passage";
/// The line across a mouth, from its left wall to its right as one leaves.
pub const ENTRANCE: &str = "entrance";
/// Open ground beyond a mouth.
pub const OUTSIDE: &str = "outside";
/// A stretch of outline where the ground goes on and no wall is drawn.
pub const OPENING: &str = "opening";
/// An opening where a passage has not been followed.
pub const UNEXPLORED: &str = "opening.unexplored";
/// The way to a mouth, which ends there.
pub const TRAIL: &str = "trail";
/// The line across a way, from wall to wall.
pub const DOOR: &str = "door";
/// The main route, which a section follows.
pub const ROUTE: &str = "route";

pub const WATER: &str = "water";
pub const POOL: &str = "water.pool";
pub const STREAM: &str = "water.stream";
/// The middle of a stream, from its source.
pub const CURRENT: &str = "current";
/// A lip with the low side on its left.
pub const LEDGE: &str = "ledge";
/// The middle of a flight, from its top.
pub const STEPS: &str = "steps";
/// The same, but built.
pub const STAIRS: &str = "stairs";
/// One step of a platform.
pub const DAIS: &str = "dais";
/// A place with a label or a note, which only the GM sees.
pub const MARKER: &str = "marker";
pub const DEBRIS: &str = "rubble.masonry";
/// The parent of the symbols that belong to the building.
pub const FIXTURE: &str = "fixture";
pub const CHASM: &str = "chasm";
pub const SAND: &str = "sand";
pub const RUBBLE: &str = "rubble";
pub const PALISADE: &str = "palisade";
pub const RAILS: &str = "rails";
/// The parent of the symbols that inhabitants bring.
pub const PROP: &str = "prop";

pub const POINT: &str = "Point";
pub const LINE: &str = "LineString";
pub const POLYGON: &str = "Polygon";

/// A role that a map may store.
#[derive(Clone, Copy)]
pub struct Role {
    pub name: &'static str,
    pub geometry: &'static str,
    /// What a legend calls it. Empty for what needs no explaining.
    pub legend: &'static str,
}

const STORED: &[(&str, &str, &str)] = &[
    (CHAMBER, POLYGON, ""),
    (PASSAGE, POLYGON, ""),
    (ENTRANCE, LINE, ""),
    (OUTSIDE, POLYGON, ""),
    (OPENING, LINE, ""),
    (UNEXPLORED, LINE, ""),
    (TRAIL, LINE, ""),
    (ROUTE, LINE, ""),
    (DOOR, LINE, ""),
    (POOL, POLYGON, "Pool"),
    (STREAM, POLYGON, "Stream"),
    (CURRENT, LINE, ""),
    (LEDGE, LINE, "Ledge"),
    (STEPS, LINE, "Steps down"),
    (STAIRS, LINE, "Stairs down"),
    (DAIS, POLYGON, "Dais"),
    (MARKER, POINT, ""),
    (DEBRIS, POLYGON, "Fallen wall"),
    (CHASM, POLYGON, "Chasm"),
    (SAND, POLYGON, "Sand"),
    (RUBBLE, POLYGON, "Rubble"),
    (PALISADE, LINE, "Palisade"),
    (RAILS, LINE, "Rails"),
];

// Roles that a view derives and a style may draw.
pub const FLOOR: &str = "floor";
pub const ROCK: &str = "rock";
pub const WALL: &str = "wall";
/// These three are the ground itself, and no feature has them.
pub const GROUND: [&str; 3] = [FLOOR, ROCK, WALL];
/// The whole page, under everything.
pub const PAPER: &str = "paper";
/// Water that touches, as one outline.
pub const SHORE: &str = "shore";
/// A run of wall that is built, with the floor on its left.
pub const MASONRY: &str = "masonry";
pub const COLUMN: &str = "fixture.column";
pub const SECRET_DOOR: &str = "door.secret";
/// In a section: a bridge from the side, and a floor's height.
pub const DECK: &str = "deck";
pub const LEVEL: &str = "level";

const DERIVED: &[(&str, &str, &str)] = &[
    (SECRET_DOOR, LINE, "Secret way"),
    (PAPER, POLYGON, ""),
    (SHORE, POLYGON, ""),
    (MASONRY, LINE, ""),
    (DECK, LINE, ""),
    (LEVEL, POINT, ""),
];

pub fn falls_under(role: &str, selector: &str) -> bool {
    role.strip_prefix(selector).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Every role that a map may store.
pub fn all() -> impl Iterator<Item = Role> {
    STORED
        .iter()
        .map(|&(name, geometry, legend)| Role { name, geometry, legend })
        .chain(symbols(false))
}

/// A door is stored as a line, and becomes a symbol only in a view.
fn symbols(of_doors: bool) -> impl Iterator<Item = Role> {
    Symbol::all().iter().filter_map(move |symbol| {
        let name = symbol.role.as_deref().filter(|name| falls_under(name, DOOR) == of_doors)?;
        Some(Role { name, geometry: POINT, legend: &symbol.legend })
    })
}

/// Every role that a view's features may have, in the order that a legend lists them.
pub fn drawn() -> impl Iterator<Item = Role> {
    let derived = DERIVED.iter().map(|&(name, geometry, legend)| Role { name, geometry, legend });
    symbols(true).chain(derived).chain(all())
}

pub fn named(name: &str) -> Option<Role> {
    all().find(|role| role.name == name)
}
