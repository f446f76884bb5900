//! What is drawn in each room, measured on its geometry, for the key to tell of.

use crate::art::name_of;
use crate::geom::{Field, Point, Polygon, Vec2, intersection, largest, line, octant};
use crate::kinds::underground::site::Site;
use crate::map::{Feature, role};
use crate::parallel::largest_first;
use crate::view::{LAKE, RIVER_DEPTH};
use std::collections::{BTreeMap, BTreeSet};

/// In cells: about how much floor a lip has behind it, and a fence or a track under it.
const BREADTHS: [f64; 2] = [1.5, 0.6];

/// The largest thing of one kind in a room.
pub struct Sight {
    /// Its name under `[features]` in a setting.
    pub kind: &'static str,
    /// A user's own prop has a name of its own.
    pub name: Option<String>,
    pub area: f64,
    pub at: Point,
    /// In metres: the depth of water, a chasm or a pit, or the height of a ledge.
    pub measure: Option<f64>,
    pub is_centrepiece: bool,
    /// Whether its room is known by it.
    pub is_landmark: bool,
}

impl Sight {
    fn new(kind: &'static str, area: f64, at: Point) -> Self {
        Self {
            kind,
            name: None,
            area,
            at,
            measure: None,
            is_centrepiece: false,
            is_landmark: false,
        }
    }
}

/// The sights of each room that `is_known` by their kind, from the largest down.
pub fn survey(site: &Site, is_known: impl Fn(&str) -> bool) -> Vec<Vec<Sight>> {
    let mut rooms = largest_first(
        &site.rooms,
        |room| room.ground.polygon.area(),
        |_, room| sights(&room.feature, &site.outside, &Vec::from_iter(&room.things)),
    );
    rooms.iter_mut().for_each(|own| own.retain(|sight| is_known(sight.kind)));
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for largest in site.numbered().filter_map(|room| rooms[room].first()) {
        *counts.entry(largest.kind).or_default() += 1;
    }
    // Where many rooms have the same largest thing, as ruins have rubble, the next tells them apart.
    for own in &mut rooms {
        let is_common = own.len() > 1 && counts.get(own[0].kind) > Some(&2);
        let landmark =
            own.iter().position(|sight| sight.is_centrepiece).unwrap_or(usize::from(is_common));
        own.get_mut(landmark).into_iter().for_each(|sight| sight.is_landmark = true);
    }
    rooms
}

/// Those of a `chamber`, among its own `things` and what is `passing`. A river or a rift is one feature, through all its rooms.
pub fn sights<'a>(
    chamber: &Feature,
    passing: impl IntoIterator<Item = &'a Feature>,
    things: &[&'a Feature],
) -> Vec<Sight> {
    let Some(floor) = chamber.polygon() else { return Vec::new() };
    let passing = passing
        .into_iter()
        .filter(|own| own.is(role::STREAM) || own.is(role::CHASM))
        .filter_map(|own| {
            let bed = own.polygon().filter(|bed| bed.bounds().overlaps(floor.bounds()))?;
            let part = largest(intersection([bed], [floor])).filter(|part| part.area() > 1.0)?;
            of_area(own, &part)
        });
    let own = things.iter().filter_map(|thing| match (thing.polygon(), thing.line()) {
        (Some(area), _) => of_area(thing, area),
        (_, Some(points)) => of_line(thing, points),
        _ => of_symbol(thing),
    });
    let mut all: Vec<Sight> = passing.chain(own).collect();
    // A palisade is two runs, with its gate in the middle.
    if let Some(gate) = things.iter().find(|thing| thing.is(role::GATE)) {
        let runs = all.iter_mut().filter(|sight| sight.kind == role::PALISADE);
        runs.for_each(|run| run.at = gate.anchor());
    }
    let lakes = things.iter().filter(|thing| thing.is(role::POOL)).filter_map(|own| own.polygon());
    let islands =
        lakes.flat_map(|lake| &lake.rings()[1..]).map(|ring| Polygon::new(vec![ring.clone()]));
    // Other holes in the water are its pillars.
    let islands = islands.filter(|island| floor.contains(island.centroid()));
    all.extend(islands.map(|island| Sight::new("island", island.area().abs(), island.centroid())));
    let holes = floor.rings()[1..].iter().map(|ring| Polygon::new(vec![ring.clone()]).area().abs());
    if floor.rings().len() > 2 {
        all.push(Sight::new(
            if chamber.built { "columns" } else { "pillars" },
            holes.sum(),
            floor.centroid(),
        ));
    }
    all.sort_by(|a, b| b.area.total_cmp(&a.area));
    let mut seen = BTreeSet::new();
    all.retain(|sight| seen.insert(sight.kind));
    all
}

/// What a phrase calls a thing that it needs.
pub fn name_of_thing(thing: &Feature) -> String {
    let own = thing.name.as_deref().filter(|_| thing.is(role::OWN_PROP));
    name_of(own.or(thing.role.rsplit('.').next()).unwrap_or_default())
}

/// Where `point` lies on a `floor` of this `depth`: an octant clockwise from north, or 8 for the middle.
pub fn whereabouts(floor: &Polygon, depth: &Field, point: Point) -> usize {
    const MIDDLE: usize = 8;
    // Open floor counts for most, so that a long cranny does not draw the middle after it.
    let weigh = |(sum, total): (Vec2, f64), node| {
        let weight = f64::from(depth[node]).max(0.0);
        (sum + depth.place(node).to_vec2() * weight, total + weight)
    };
    let (sum, total) = depth.nodes().fold((Vec2::ZERO, f64::MIN_POSITIVE), weigh);
    let away = point.to_vec2() - sum / total;
    let is_central = away.length() < (0.14 * floor.area().sqrt()).max(1.0)
        && (away.length() < 0.4 || depth.at(point) > 1.7);
    if is_central { MIDDLE } else { octant(away) }
}

fn of_area(thing: &Feature, area: &Polygon) -> Option<Sight> {
    let kind = match thing.role.as_str() {
        role::POOL if area.area() > LAKE => "lake",
        role::POOL => "pool",
        role::STREAM if thing.depth < Some(RIVER_DEPTH) => "stream",
        role::STREAM if thing.name.as_deref() == Some(role::TIDE) => role::TIDE,
        role::STREAM => "river",
        role::RUBBLE | role::DEBRIS => "rubble",
        own => [role::CHASM, role::SAND, role::SKYLIGHT, role::DAIS]
            .into_iter()
            .find(|name| *name == own)?,
    };
    Some(Sight { measure: thing.depth, ..Sight::new(kind, area.area(), area.centroid()) })
}

fn of_line(thing: &Feature, points: &[Point]) -> Option<Sight> {
    let (kind, breadth) = match thing.role.as_str() {
        role::LEDGE if thing.label.as_ref()?.starts_with('−') => ("pit", BREADTHS[0]),
        role::LEDGE => ("ledge", BREADTHS[0]),
        own => ([role::PALISADE, role::RAILS].into_iter().find(|name| *name == own)?, BREADTHS[1]),
    };
    Some(Sight {
        measure: thing.drop,
        ..Sight::new(kind, line::length(points) * breadth, thing.anchor())
    })
}

fn of_symbol(thing: &Feature) -> Option<Sight> {
    let at = thing.point()?;
    if thing.is(role::OWN_PROP) {
        let name = thing.name.as_ref().map(|name| name.replace('-', " "));
        return Some(Sight { name, ..Sight::new("own", 3.0 * thing.radius().powi(2), at) });
    }
    let symbol = thing.symbol().filter(|own| !own.is_hidden && !own.is_annotation)?;
    let half = symbol.footprint.half(thing.radius());
    let area =
        half.x * half.y * if symbol.footprint.0.is_some() { 4.0 } else { std::f64::consts::PI };
    let is_centrepiece = symbol.is_centrepiece();
    Some(Sight { is_centrepiece, ..Sight::new(symbol.name, area, at) })
}
