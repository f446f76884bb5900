//! What features are. A role such as `water.pool` falls under its parent, `water`.

use super::{Biome, Country, Ground};
use crate::art::Symbol;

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
/// The name of a stream that is the sea's.
pub const TIDE: &str = "tide";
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
/// A label that players see too.
pub const CAPTION: &str = "caption";
pub const DEBRIS: &str = "rubble.masonry";
/// The parent of the symbols that belong to the building.
pub const FIXTURE: &str = "fixture";
pub const CHASM: &str = "chasm";
/// The edge of a hole in the roof.
pub const SKYLIGHT: &str = "skylight";
pub const ROPE_BRIDGE: &str = "terrain.rope-bridge";
pub const STONE_BRIDGE: &str = "terrain.stone-bridge";
pub const GATE: &str = "terrain.gate";
pub const STEPPING_STONE: &str = "terrain.stepping-stone";
pub const TREE: &str = "terrain.shade-tree";
pub const SAND: &str = "sand";
pub const RUBBLE: &str = "rubble";
pub const PALISADE: &str = "palisade";
pub const RAILS: &str = "rails";
/// The parent of the symbols that inhabitants bring.
pub const PROP: &str = "prop";
/// One that carries its own drawing.
pub const OWN_PROP: &str = "prop.own";

/// The areas and lines that a key lists among what a room holds.
pub const TERRAIN: [&str; 8] = [POOL, CHASM, LEDGE, SAND, RUBBLE, PALISADE, RAILS, SKYLIGHT];

pub const TOWN: &str = "town";
/// From its source.
pub const RIVER: &str = "river";
pub const ROAD: &str = "road";
pub const SEAWAY: &str = "seaway";
/// The parent of the places that have a map of their own.
pub const SITE: &str = "site";
// Each of these is the line that a name is written along.
pub const NATION: &str = "nation";
pub const SEA_NAME: &str = "name.sea";
pub const LAKE_NAME: &str = "name.lake";
pub const RANGE_NAME: &str = "name.range";
pub const REGION_NAME: &str = "name.region";

/// The parent of a region's fords and landmarks.
pub const PLACE: &str = "place";
/// Something to come upon in a hex, which is not drawn.
pub const FIND: &str = "find";

pub const BUILDING: &str = "building";
pub const SHED: &str = "building.shed";
/// The top of a hill, as far as its brow.
pub const HILL: &str = "hill";
/// The open place where a village's roads meet.
pub const GREEN: &str = "green";
pub const CROSSING: &str = "crossing";
pub const BRIDGE: &str = "crossing.bridge";
pub const WADE: &str = "crossing.ford";
pub const JETTY: &str = "crossing.jetty";
pub const FIELD: &str = "field";
pub const PLOUGHLAND: &str = "field.ploughland";
pub const GRAIN: &str = "field.grain";
pub const GREENS: &str = "field.greens";
pub const PASTURE: &str = "field.pasture";
pub const ORCHARD: &str = "field.orchard";
/// The parent of the fenced ground by a house.
pub const PLOT: &str = "plot";
pub const GARDEN: &str = "plot.garden";
pub const PEN: &str = "plot.pen";
pub const GRAVEYARD: &str = "plot.graveyard";
pub const WOOD: &str = "wood";
pub const LONE_TREE: &str = "lone-tree";
/// The parent of the beasts, carts and the like about a village.
pub const RURAL: &str = "rural";

pub const WALKABLE: &str = "walkable";
/// Its middle: in an arena from base to base, and in a village with half its width as its size.
pub const LANE: &str = "lane";
pub const BASE: &str = "base";
pub const TOWER: &str = "tower";
pub const CAMP: &str = "camp";

/// A cluster of free oil.
pub const WELL: &str = "well";
pub const OIL: &str = "oil";
pub const RAMPART: &str = "rampart";
pub const STREET: &str = "street";
/// The parent of a base's buildings.
pub const WORKS: &str = "works";
/// The parent of the trees, rocks and houses that block a battlefield.
pub const COVER: &str = "cover";

pub const NODE: &str = "node";
pub const PATH: &str = "path";
/// The parent of each kind of country.
pub const REGION: &str = "region";

pub const OF_WORLDS: [&str; 10] =
    [TOWN, RIVER, ROAD, SEAWAY, SITE, NATION, "name", PLACE, FIND, MARKER];
pub const OF_VILLAGES: [&str; 15] = [
    BUILDING, LANE, GREEN, CROSSING, WATER, CURRENT, SAND, HILL, PALISADE, FIELD, PLOT, WOOD,
    LONE_TREE, RURAL, MARKER,
];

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
    (CAPTION, POINT, ""),
    (DEBRIS, POLYGON, "Fallen wall"),
    (CHASM, POLYGON, "Chasm"),
    (SKYLIGHT, POLYGON, "Open sky"),
    (SAND, POLYGON, "Sand"),
    (RUBBLE, POLYGON, "Rubble"),
    (PALISADE, LINE, "Palisade"),
    (RAILS, LINE, "Rails"),
    (OWN_PROP, POINT, ""),
    (WALKABLE, POLYGON, ""),
    (LANE, LINE, ""),
    (BASE, POINT, ""),
    (TOWER, POINT, ""),
    (CAMP, POINT, ""),
    (WELL, POINT, ""),
    (OIL, POINT, ""),
    (RAMPART, LINE, "Wall"),
    (STREET, LINE, "Street"),
    (NODE, POINT, ""),
    (PATH, LINE, ""),
    (TOWN, POINT, ""),
    (RIVER, LINE, "River"),
    (ROAD, LINE, "Road"),
    (SEAWAY, LINE, "Sea lane"),
    (NATION, LINE, ""),
    (SEA_NAME, LINE, ""),
    (LAKE_NAME, LINE, ""),
    (RANGE_NAME, LINE, ""),
    (REGION_NAME, LINE, ""),
    (FIND, POINT, ""),
    (LONE_TREE, POINT, ""),
    (BUILDING, POLYGON, ""),
    (SHED, POLYGON, ""),
    (HILL, POLYGON, ""),
    (GREEN, POLYGON, ""),
    (PLOUGHLAND, POLYGON, ""),
    (GRAIN, POLYGON, ""),
    (GREENS, POLYGON, ""),
    (PASTURE, POLYGON, ""),
    (ORCHARD, POLYGON, ""),
    (GARDEN, POLYGON, ""),
    (PEN, POLYGON, ""),
    (GRAVEYARD, POLYGON, ""),
    (WOOD, POLYGON, ""),
    (BRIDGE, LINE, ""),
    (WADE, LINE, ""),
    (JETTY, LINE, ""),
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
/// A current, where the GM is to be shown which way it runs.
pub const FLOW: &str = "flow";
/// A run of wall that is built, with the floor on its left.
pub const MASONRY: &str = "masonry";
/// Where feet wear the floor, and the ground before a mouth. Only a glaze draws these two.
pub const WAY: &str = "way";
pub const APPROACH: &str = "approach";
pub const COLUMN: &str = "fixture.column";
pub const SECRET_DOOR: &str = "door.secret";
/// In a section: a bridge from the side, and a floor's height.
pub const DECK: &str = "deck";
pub const LEVEL: &str = "level";

// Derived from a world's grids.
pub const LAND: &str = "land";
/// All water, lakes too.
pub const SEA: &str = "sea";
/// Water far from land, in two depths.
pub const DEEP: &str = "deep";
pub const COAST: &str = "coast";
/// Only one of these three is there, by the colouring.
pub const BIOME: &str = "biome";
pub const REALM: &str = "realm";
pub const HEIGHT: &str = "height";
/// A nation's land, when the colouring is by biome.
pub const TERRITORY: &str = "territory";
pub const BORDER: &str = "border";
/// The edge of a world.
pub const NEATLINE: &str = "neatline";
/// The parent of the symbols for mountains, trees and the like.
pub const SCENERY: &str = "scenery";
pub const COMPASS: &str = "compass";

// Derived from an arena.
/// A team's side of the river.
pub const HALF: &str = "half";
pub const PAVING: &str = "paving";
/// The open ground round a base.
pub const COURT: &str = "court";
/// The edge of a court, between its lanes.
pub const KERB: &str = "kerb";
/// A river that can be waded.
pub const SHALLOWS: &str = "shallows";
pub const FORD: &str = "ford";
pub const FOREST: &str = "forest";
/// The parent of trees seen from above.
pub const CANOPY: &str = "canopy";
pub const RANGE: &str = "analysis.range";
pub const DANGER: &str = "analysis.danger";
/// An end of a jungle road.
pub const STOP: &str = "analysis.stop";
pub const TRACK: &str = "analysis.road";

// Derived from a battlefield's tiles.
/// The ground of one height.
pub const TIER: &str = "tier";
pub const LAKE: &str = "lake";
pub const CLIFF: &str = "cliff";
/// The top of a cliff.
pub const BRINK: &str = "brink";
pub const SLOPE: &str = "slope";
/// The parent of the arrow that points up a slope.
pub const UPHILL: &str = "uphill";
/// The number of a tier, on it.
pub const SPOT_HEIGHT: &str = "spot-height";
/// The shadow that a cliff casts.
pub const SHADE: &str = "shade";
/// The ground within a base's wall.
pub const YARD: &str = "yard";
pub const DIRT_ROAD: &str = "dirt-road";
/// A player's number.
pub const START: &str = "start";
/// A cell as it is written, the same for a base or a well, and the lines between cells.
pub const DIGIT: &str = "digit.height";
pub const MARK: &str = "digit.site";
pub const LATTICE: &str = "lattice";

// Derived from a journey.
/// The parents of a stop's plaque, of the drawing on it, and of a drawing that stands free.
pub const PLAQUE: &str = "plaque";
pub const ICON: &str = "icon";
pub const LANDMARK: &str = "landmark";
/// The parent of the arrow and the padlock on a path.
pub const WAYMARK: &str = "waymark";
pub const SECRET_PATH: &str = "secret-path";
/// A key's letter, or the mark of what players do not know.
pub const TAG: &str = "tag";
/// The parent of a journey's scenery.
pub const WILD: &str = "wild";
pub const BANNER: &str = "region-name";

// Derived from a village.
/// All its ground.
pub const COMMON: &str = "common";
pub const BEACH: &str = "beach";
/// The open sea, the lines off its shore, and the water over a ford.
pub const OFFING: &str = "offing";
pub const SURF: &str = "surf";
pub const SHOAL: &str = "shoal";
pub const HILLTOP: &str = "hilltop";
pub const HILLSIDE: &str = "hillside";
/// The brow of a hill, with the way down from it.
pub const SCARP: &str = "scarp";
/// The lanes and the green, their edges, and the wheel tracks on a road.
pub const TRODDEN: &str = "trodden";
pub const VERGE: &str = "verge";
pub const RUT: &str = "rut";
/// The bare earth round a house.
pub const DOORYARD: &str = "dooryard";
/// The rows of ploughland, of grain, and of greens.
pub const FURROW: &str = "furrow";
pub const STALKS: &str = "stalks";
pub const SEEDLINGS: &str = "seedlings";
pub const FENCE: &str = "fence";
pub const HEDGE: &str = "hedge";
pub const STOCKADE: &str = "stockade";
/// A bridge or a jetty, and its timbers.
pub const DECKING: &str = "decking";
pub const PLANK: &str = "plank";
pub const HANDRAIL: &str = "handrail";
/// The middle of the stream, and the end of a road. Each may carry a name.
pub const RACE: &str = "race";
pub const SIGNED_ROAD: &str = "signed-road";
/// The floor of a wood, and the parent of trees.
pub const UNDERGROWTH: &str = "undergrowth";
pub const FOLIAGE: &str = "foliage";
pub const PLACE_NUMBER: &str = "place-number";

const DERIVED: &[(&str, &str, &str)] = &[
    (SECRET_DOOR, LINE, "Secret way"),
    (PAPER, POLYGON, ""),
    (SHORE, POLYGON, ""),
    (FLOW, LINE, ""),
    (MASONRY, LINE, ""),
    (WAY, LINE, ""),
    (APPROACH, LINE, ""),
    (DECK, LINE, ""),
    (LEVEL, POINT, ""),
    (LAND, POLYGON, ""),
    (SEA, POLYGON, ""),
    (DEEP, POLYGON, ""),
    (COAST, LINE, ""),
    (REALM, POLYGON, ""),
    (HEIGHT, POLYGON, ""),
    (TERRITORY, POLYGON, ""),
    (BORDER, LINE, "Border"),
    (NEATLINE, LINE, ""),
    (HALF, POLYGON, ""),
    (PAVING, POLYGON, "Lane"),
    (COURT, POLYGON, ""),
    (KERB, LINE, ""),
    (SHALLOWS, POLYGON, ""),
    (STOP, POINT, ""),
    (FORD, POLYGON, "Ford"),
    (FOREST, POLYGON, ""),
    (RANGE, POLYGON, "Tower range"),
    (DANGER, LINE, "Danger stretch"),
    (TRACK, LINE, "Jungle road"),
    (TIER, POLYGON, ""),
    (CLIFF, POLYGON, ""),
    (BRINK, LINE, ""),
    (SLOPE, POLYGON, ""),
    (SPOT_HEIGHT, POINT, ""),
    (SHADE, POLYGON, ""),
    (YARD, POLYGON, ""),
    (DIRT_ROAD, LINE, ""),
    (START, POINT, ""),
    (DIGIT, POINT, ""),
    (MARK, POINT, ""),
    (LATTICE, LINE, ""),
    (LANDMARK, POINT, ""),
    (SECRET_PATH, LINE, ""),
    (TAG, POINT, ""),
    (BANNER, LINE, ""),
    (PLACE_NUMBER, POINT, ""),
    (COMMON, POLYGON, ""),
    (BEACH, POLYGON, ""),
    (OFFING, POLYGON, ""),
    (SHOAL, POLYGON, ""),
    (HILLTOP, POLYGON, ""),
    (HILLSIDE, POLYGON, ""),
    (TRODDEN, POLYGON, ""),
    (DOORYARD, POLYGON, ""),
    (HEDGE, POLYGON, ""),
    (DECKING, POLYGON, ""),
    (UNDERGROWTH, POLYGON, ""),
    (SCARP, LINE, ""),
    (VERGE, LINE, ""),
    (RUT, LINE, ""),
    (SURF, LINE, ""),
    (FURROW, LINE, ""),
    (STALKS, LINE, ""),
    (SEEDLINGS, LINE, ""),
    (FENCE, LINE, ""),
    (STOCKADE, LINE, ""),
    (PLANK, LINE, ""),
    (HANDRAIL, LINE, ""),
    (RACE, LINE, ""),
    (SIGNED_ROAD, LINE, ""),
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
        .chain(Country::all().iter().map(|country| area(&country.role)))
}

fn area(name: &'static str) -> Role {
    Role { name, geometry: POLYGON, legend: "" }
}

/// The symbols of some families appear only in a view: a door, for one, is stored as a line.
fn symbols(of_views: bool) -> impl Iterator<Item = Role> {
    let is_derived = |name: &str| {
        [
            DOOR, TOWN, SCENERY, COMPASS, BASE, TOWER, CAMP, CANOPY, OIL, UPHILL, PLAQUE, ICON,
            WAYMARK, WILD, FOLIAGE,
        ]
        .iter()
        .any(|family| falls_under(name, family))
    };
    Symbol::all().iter().filter_map(move |symbol| {
        let name = symbol.role.filter(|name| is_derived(name) == of_views)?;
        Some(Role { name, geometry: POINT, legend: symbol.legend })
    })
}

/// Every role that a view's features may have, in the order that a legend lists them.
pub fn drawn() -> impl Iterator<Item = Role> {
    symbols(true).chain(derived()).chain(all())
}

/// The roles of the shapes that a view adds to a map's own.
pub fn derived() -> impl Iterator<Item = Role> {
    let listed = DERIVED.iter().map(|&(name, geometry, legend)| Role { name, geometry, legend });
    let patches = Ground::ALL.map(|(.., name)| area(name));
    listed.chain(Biome::all().iter().map(|biome| area(&biome.role))).chain(patches)
}

pub fn named(name: &str) -> Option<Role> {
    all().find(|role| role.name == name)
}
