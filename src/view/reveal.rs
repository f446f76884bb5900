//! The part of a map that a party has explored.

use super::corridors::Corridors;
use crate::geom::{
    Edges, Ellipse, Line, Point, Polygon, intersection, line, min_by_cost, storable, union,
};
use crate::map::{Feature, Spaces, role};
use crate::{Error, Map, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

/// How far one can see down a passage that has not been followed.
const GLIMPSE: f64 = 1.7;
/// An edge further than this from every true wall is where the drawing breaks off.
const OFF_WALL: f64 = 0.02;
const WAY_IN: &str = "entrance";

/// Some chambers, by their labels, read from text such as `1-4,7`. The word `entrance` stands for the
/// way in, which is all that a party knows when it arrives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reveal(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Label(String),
    Range(u32, u32),
    WayIn,
}

impl Reveal {
    /// The explored ground of `map`, with an `opening` wherever it trails off. Unless it
    /// `shows_secrets`, a secret way is part of it only if it leads to a revealed secret room.
    pub(super) fn ground(&self, map: &Map, shows_secrets: bool) -> Result<Vec<Feature>> {
        let (features, spaces, rooms) = (&map.features, Spaces::of(map), self.chambers(map)?);
        let way_in = way_in(map).filter(|_| self.0.contains(&Part::WayIn));
        let is = |name| move |&space: &usize| features[space].is(name);
        let beside = |space| spaces.beside(space).into_iter().map(|(other, _)| other);
        let mut known: BTreeSet<usize> = (0..features.len())
            .filter(|&index| features[index].is_ground())
            .filter(|&index| shows_secrets || !features[index].secret)
            .chain(rooms.iter().copied())
            .collect();
        known.extend(found_ways(map, &spaces, &rooms, &known, way_in));

        // A tunnel joins two places and is shown whole or as a stub. Corridors branch, and are cut.
        let (tunnels, corridors): (BTreeSet<usize>, BTreeSet<usize>) =
            known.iter().copied().filter(is(role::PASSAGE)).partition(|&way| {
                features[way].from.is_some() || beside(way).any(|end| is(role::OUTSIDE)(&end))
            });
        let mut doorways: BTreeMap<usize, Vec<Point>> = BTreeMap::new();
        for (way, doorway) in rooms.iter().flat_map(|&room| spaces.beside(room)) {
            if tunnels.contains(&way) {
                doorways.entry(way).or_default().push(doorway);
            }
        }
        let entered: BTreeSet<usize> =
            map.select(role::ENTRANCE).flat_map(|entrance| spaces.under(entrance)).collect();
        let (mut whole, mut parts) = (rooms.clone(), Vec::new());
        for (way, doorways) in doorways {
            let outside: Vec<usize> =
                beside(way).filter(is(role::OUTSIDE)).filter(|end| known.contains(end)).collect();
            if doorways.len() > 1 || !outside.is_empty() || entered.contains(&way) {
                whole.extend(outside.into_iter().chain([way]));
            } else {
                parts.extend(stub(&features[way], doorways[0]));
            }
        }
        let mouths = way_in.into_iter().flat_map(|at| mouths_seen_from(map, &spaces, at));
        for (space, at) in mouths.flat_map(|at| spaces.at(at).map(move |one| (one, at))) {
            if !known.contains(&space) || corridors.contains(&space) || whole.contains(&space) {
                continue;
            }
            if features[space].is(role::OUTSIDE) {
                whole.insert(space);
            } else {
                parts.extend(stub(&features[space], at));
            }
        }
        parts.extend(
            Corridors::new(map, corridors, &rooms, way_in).iter().flat_map(Corridors::seen),
        );

        let mut ground: Vec<Feature> =
            whole.iter().map(|&index| features[index].clone()).chain(parts).collect();
        ground.extend(openings(&ground, known.iter().map(|&index| &features[index])));
        Ok(ground)
    }

    fn chambers(&self, map: &Map) -> Result<BTreeSet<usize>> {
        let labelled =
            map.features.iter().enumerate().filter(|(_, feature)| feature.is(role::CHAMBER));
        let labelled: Vec<(usize, &str)> = labelled
            .filter_map(|(index, chamber)| Some((index, chamber.label.as_deref()?)))
            .collect();
        let mut chambers = BTreeSet::new();
        for part in &self.0 {
            let found: Vec<usize> = labelled
                .iter()
                .filter(|(_, label)| part.holds(label))
                .map(|found| found.0)
                .collect();
            let wanted = match *part {
                Part::WayIn => 0,
                Part::Label(_) => 1,
                Part::Range(first, last) => (last - first) as usize + 1,
            };
            if found.len() < wanted {
                let hint = match labelled[..] {
                    [(_, first), .., (_, last)] => format!("its chambers are {first} to {last}"),
                    [(_, only)] => format!("its one chamber is {only}"),
                    [] => "only the GM's map has numbers".into(),
                };
                return Err(Error::option(format!(
                    "‘reveal’ {part} names a chamber that the map does not have"
                ))
                .with_hint(hint));
            }
            chambers.extend(found);
        }
        Ok(chambers)
    }
}

/// Where a party starts: at the first entrance, or else at an imported map's `@` or stair up.
fn way_in(map: &Map) -> Option<Point> {
    let public = || map.features.iter().filter(|feature| !feature.secret);
    let is_start = |one: &&Feature| one.is(role::MARKER) && one.label.as_deref() == Some("@");
    let found = (public().find(|one| one.is(role::ENTRANCE)))
        .or_else(|| public().find(is_start))
        .or_else(|| public().find(|one| one.is("fixture.stair-up")));
    found.map(|feature| feature.geometry.middle())
}

/// The way in, and the other open mouths in the same hillside.
fn mouths_seen_from(map: &Map, spaces: &Spaces, way_in: Point) -> Vec<Point> {
    let hillside = |at| spaces.at(at).find(|&space| map.features[space].is(role::OUTSIDE));
    let open = map.select(role::ENTRANCE).filter(|entrance| !entrance.secret);
    let others = open.map(|entrance| entrance.geometry.middle()).filter(|&at| {
        at != way_in && hillside(at).is_some_and(|own| hillside(way_in) == Some(own))
    });
    others.chain([way_in]).collect()
}

/// The secret passages that a party knows once it has been in the secret ones of `rooms`: the ways
/// that it came by, and those that leave such a room with no secret door.
fn found_ways(
    map: &Map,
    spaces: &Spaces,
    rooms: &BTreeSet<usize>,
    known: &BTreeSet<usize>,
    way_in: Option<Point>,
) -> BTreeSet<usize> {
    let features = &map.features;
    let is_way = |&index: &usize| features[index].is(role::PASSAGE);
    let found = rooms.iter().filter(|&&room| features[room].secret);
    let leaving = found.flat_map(|&room| spaces.beside(room)).map(|(way, _)| way).filter(is_way);
    let mut ways: BTreeSet<usize> = leaving.collect();
    if ways.is_subset(known) {
        return BTreeSet::new();
    }
    let doors = features.iter().filter(|door| super::is_secret_door(door));
    for concealed in doors.flat_map(|door| spaces.under(door)) {
        ways.remove(&concealed);
    }
    let all = Corridors::new(map, (0..features.len()).filter(is_way).collect(), rooms, way_in);
    ways.extend(all.iter().flat_map(Corridors::ways_to_secret_rooms));
    ways
}

/// As much of a space as can be seen from one place in it, as a passage with no words.
fn stub(space: &Feature, doorway: Point) -> Option<Feature> {
    let sight = Polygon::new(vec![Ellipse::new(doorway, GLIMPSE, GLIMPSE, 0.0).ring(12)]);
    let to_doorway = |piece: &Polygon| match piece.contains(doorway) {
        true => 0.0,
        false => line::distance_to_nearest(piece.edges(), doorway),
    };
    let pieces = intersection([space.polygon()?], [&sight]);
    Some(space.part(min_by_cost(pieces.iter().flat_map(storable), to_doorway)?))
}

/// Each stretch of the outline of `explored` that is no wall of the `known` ground.
fn openings<'a>(explored: &[Feature], known: impl Iterator<Item = &'a Feature>) -> Vec<Feature> {
    let known = union(known.filter_map(Feature::polygon));
    let walls = Edges::new(known.iter().flat_map(Polygon::edges));
    let is_wall = |edge: &Line| walls.distance(edge.midpoint(), OFF_WALL) < OFF_WALL;
    union(explored.iter().filter_map(Feature::polygon))
        .iter()
        .flat_map(Polygon::rings)
        .flat_map(|ring| line::ring_runs(ring, is_wall))
        .filter(|opening| line::length(opening) > 0.1)
        .map(|opening| Feature::new(role::UNEXPLORED, opening))
        .collect()
}

impl Part {
    fn holds(&self, label: &str) -> bool {
        match self {
            Self::WayIn => label.eq_ignore_ascii_case(WAY_IN),
            Self::Label(own) => own.eq_ignore_ascii_case(label),
            Self::Range(first, last) => {
                label.parse().is_ok_and(|number: u32| (*first..=*last).contains(&number))
            }
        }
    }
}

impl FromStr for Reveal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = || {
            Error::option(format!("`{text}` is not a list of chambers"))
                .with_hint("write it like 1-4,7")
        };
        let part = |part: &str| match part.split_once(['-', '–']) {
            None if part.eq_ignore_ascii_case(WAY_IN) => Ok(Part::WayIn),
            None => Ok(Part::Label(part.to_owned())),
            Some((first, last)) => match [first, last].map(|end| end.trim().parse()) {
                [Ok(first), Ok(last)] if first <= last => Ok(Part::Range(first, last)),
                _ => Err(fault()),
            },
        };
        let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty()).map(part);
        Some(Self(parts.collect::<Result<_>>()?))
            .filter(|reveal| !reveal.0.is_empty())
            .ok_or_else(fault)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WayIn => f.write_str(WAY_IN),
            Self::Label(label) => f.write_str(label),
            Self::Range(first, last) => write!(f, "{first}-{last}"),
        }
    }
}

impl fmt::Display for Reveal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Part::to_string).collect::<Vec<_>>().join(","))
    }
}

typed_by_parsing!(Reveal);
