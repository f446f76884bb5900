//! What a virtual tabletop needs besides a picture: what stops sight or movement, and what gives light.

use crate::geom::{
    Edges, Line, Point, Polygon, chords, difference, heading, line, min_by_cost, union,
};
use crate::map::{Feature, role};
use crate::view::{Door, View};
use rayon::prelude::*;

/// Foundry drops most of the points along segments shorter than 0.3 cell.
const SHORTEST_WALL: f64 = 0.31;
/// How far a tabletop's wall may lie from the drawn one, with room for rounding under 0.15.
const TOLERANCE: f64 = 0.135;
/// A door's end this near a wall is hung on it.
const HINGE_REACH: f64 = 0.3;
/// Half the width of a bridge, as a share of half its length, and the least that a token can walk along.
const DECK: (f64, f64) = (0.25, 0.55);
/// In cells.
const DAYLIGHT: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Lamp {
    pub at: Point,
    /// In cells.
    pub range: f64,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Source {
    Fire,
    Glow,
    Sky,
}

impl Source {
    /// As RRGGBB.
    pub fn color(self) -> &'static str {
        match self {
            Self::Fire => "ffb066",
            Self::Glow => "66e0d0",
            Self::Sky => "fff6dc",
        }
    }

    /// What Foundry calls the way that it flickers.
    pub fn animation(self) -> Option<&'static str> {
        match self {
            Self::Fire => Some("flame"),
            Self::Glow => Some("pulse"),
            Self::Sky => None,
        }
    }
}

/// The things that give light.
pub fn lamps(view: &View) -> Vec<Lamp> {
    let lamp = |thing: &Feature| {
        let (at, symbol) = (thing.point()?, thing.symbol()?);
        let source = if symbol.glows { Source::Glow } else { Source::Fire };
        (symbol.light > 0.0 && view.map.frame.expand().contains(at)).then_some(Lamp {
            at,
            range: symbol.light,
            source,
        })
    };
    view.map.features.iter().filter_map(lamp).collect()
}

/// A light under each hole in the roof, and along the ground before each cliff.
pub fn daylight(view: &View) -> Vec<Lamp> {
    let holes = view.map.select(role::SKYLIGHT).filter_map(Feature::polygon);
    let holes = holes.map(|hole| (hole.centroid(), hole.bounds().size().max_side() / 2.0 + 2.0));
    let along = view
        .rims()
        .into_iter()
        .flat_map(|rim| line::resampled(&rim, DAYLIGHT / 2.0).into_iter().skip(1).step_by(2));
    let lamps = holes
        .chain(along.map(|at| (at, DAYLIGHT)))
        .filter(|(at, _)| view.map.frame.expand().contains(*at));
    lamps.map(|(at, range)| Lamp { at, range, source: Source::Sky }).collect()
}

/// Each cliff from where the map's own wall ends to the edge of the picture, so that no token walks round it.
pub fn cliffs(view: &View) -> Vec<Vec<Point>> {
    let (area, openings) = (view.map.frame.expand(), view.map.openings());
    let beyond = view.daylight(area.width() + area.height());
    let sides = beyond.iter().flat_map(|ground| openings.cut(ground));
    in_long_segments(sides.flat_map(|side| line::runs_within(&side, area)))
}

/// The edges of chasms, which turn along each side of a bridge.
pub fn brinks(view: &View) -> Vec<Vec<Point>> {
    let deck = |bridge: &Feature| {
        let along = heading(bridge.angle?.to_radians()) * (bridge.radius() + 0.5);
        let half = (DECK.0 * bridge.radius()).max(DECK.1);
        Some(Polygon::ribbon(&[bridge.point()? - along, bridge.point()? + along], |_| half))
    };
    let bridges = view.map.select(role::ROPE_BRIDGE).chain(view.map.select(role::STONE_BRIDGE));
    let chasms = union(view.map.select(role::CHASM).filter_map(Feature::polygon));
    let chasms = difference(&chasms, &union(&bridges.filter_map(deck).collect::<Vec<_>>()));
    let walls = Edges::new(view.walls.iter().flat_map(|wall| line::segments(&wall.points)));
    let is_on_wall = |edge: &Line| {
        [edge.p0, edge.midpoint(), edge.p1].iter().all(|&at| walls.distance(at, 0.03) < 0.03)
    };
    let runs = chasms
        .iter()
        .flat_map(|chasm| chasm.rings())
        .flat_map(|ring| line::ring_runs(ring, is_on_wall));
    in_long_segments(runs.flat_map(|run| line::runs_within(&run, view.map.frame.expand())))
}

fn in_long_segments(lines: impl Iterator<Item = Vec<Point>>) -> Vec<Vec<Point>> {
    lines
        .map(|own| simplified(&own, &[]))
        .filter(|own| line::length(own) >= SHORTEST_WALL)
        .collect()
}

/// The walls of the picture in long segments, and the doors with each end on one of their corners.
pub fn walls_and_doors(view: &View) -> (Vec<Vec<Point>>, Vec<Door>) {
    let mut doors = view.doors.clone();
    let hinges: Vec<Point> = doors.iter().flat_map(|door| [door.span.p0, door.span.p1]).collect();
    let walls: Vec<Vec<Point>> = view
        .walls
        .par_iter()
        .map(|wall| simplified(&wall.points, &hinges))
        .filter(|wall| line::length(wall) >= SHORTEST_WALL)
        .collect();
    for end in doors.iter_mut().flat_map(|door| [&mut door.span.p0, &mut door.span.p1]) {
        let corner = min_by_cost(walls.iter().flatten(), |corner| corner.distance_squared(*end));
        *end =
            corner.copied().filter(|corner| corner.distance(*end) <= SHORTEST_WALL).unwrap_or(*end);
    }
    let area = view.map.frame.expand();
    doors.retain(|door| area.contains(door.span.midpoint()));
    (walls.iter().flat_map(|wall| line::runs_within(wall, area)).collect(), doors)
}

/// One wall, with a corner by each of the `hinges` that lie on it.
fn simplified(wall: &[Point], hinges: &[Point]) -> Vec<Point> {
    let mut wall = wall.to_vec();
    let near = crate::geom::bounds(wall.iter().copied()).inflate(HINGE_REACH, HINGE_REACH);
    let mut pins = Vec::new();
    for &hinge in hinges.iter().filter(|&&hinge| near.contains(hinge)) {
        let nearest = min_by_cost(line::segments(&wall).enumerate(), |(_, edge)| {
            line::distance_to(*edge, hinge)
        });
        if let Some((index, edge)) =
            nearest.filter(|(_, edge)| line::distance_to(*edge, hinge) < HINGE_REACH)
        {
            pins.push(line::nearest_on(edge, hinge));
            wall.insert(index + 1, pins[pins.len() - 1]);
        }
    }
    wall.dedup();
    chords(&wall, &pins, SHORTEST_WALL, TOLERANCE)
}
