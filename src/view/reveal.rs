//! The part of a map that a party has explored.

use crate::geom::{Edges, Ellipse, Line, Point, Polygon, intersection, least, line, union};
use crate::map::{Feature, Spaces, role};
use crate::{Error, Map, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

/// How far one can see down a passage that has not been followed.
const GLIMPSE: f64 = 1.7;
/// An edge further than this from every true wall is where the drawing breaks off.
const OFF_WALL: f64 = 0.02;

/// Some chambers, by their labels, read from text such as `1-4,7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reveal(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Label(String),
    Range(u32, u32),
}

impl Reveal {
    /// The explored ground of `map`, with an `opening` wherever it trails off. A secret way is part
    /// of it if it `shows_secrets`, or if the way has been followed.
    pub(super) fn ground(&self, map: &Map, shows_secrets: bool) -> Result<Vec<Feature>> {
        let (features, spaces, chambers) = (&map.features, Spaces::of(map), self.chambers(map)?);
        let mut doorways: BTreeMap<usize, Vec<Point>> = BTreeMap::new();
        for (space, doorway) in chambers.iter().flat_map(|&chamber| spaces.beside(chamber)) {
            if features[space].is(role::PASSAGE) {
                doorways.entry(space).or_default().push(doorway);
            }
        }
        let ways_in: BTreeSet<usize> =
            map.select(role::ENTRANCE).flat_map(|entrance| spaces.under(entrance)).collect();
        let (mut whole, mut stubs) = (chambers, Vec::new());
        for (index, doorways) in doorways {
            let beyond = spaces.beside(index).into_iter().map(|(space, _)| space);
            let outside: Vec<usize> =
                beyond.filter(|&space| features[space].is(role::OUTSIDE)).collect();
            if doorways.len() > 1 || !outside.is_empty() || ways_in.contains(&index) {
                whole.extend(outside.into_iter().chain([index]));
            } else if shows_secrets || !features[index].secret {
                stubs.extend(stub(&features[index], doorways[0]));
            }
        }
        let is_known = |&(index, feature): &(usize, &Feature)| {
            feature.is_ground() && (shows_secrets || !feature.secret || whole.contains(&index))
        };
        let known = union(
            features
                .iter()
                .enumerate()
                .filter(is_known)
                .filter_map(|(_, feature)| feature.polygon()),
        );
        let walls = Edges::new(known.iter().flat_map(Polygon::edges));

        let mut ground: Vec<Feature> =
            whole.iter().map(|&index| features[index].clone()).chain(stubs).collect();
        let is_wall = |edge: &Line| walls.distance(edge.midpoint(), OFF_WALL) < OFF_WALL;
        let explored = union(ground.iter().filter_map(Feature::polygon));
        let openings = explored
            .iter()
            .flat_map(Polygon::rings)
            .flat_map(|ring| line::ring_runs(ring, is_wall));
        let openings = openings.filter(|opening| line::length(opening) > 0.1);
        ground.extend(openings.map(|opening| Feature::new(role::UNEXPLORED, opening)));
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
                    "--reveal {part} names a chamber that the map does not have"
                ))
                .with_hint(hint));
            }
            chambers.extend(found);
        }
        Ok(chambers)
    }
}

/// As much of a passage as can be seen from its doorway.
fn stub(passage: &Feature, doorway: Point) -> Option<Feature> {
    let sight = Polygon::new(vec![Ellipse::new(doorway, GLIMPSE, GLIMPSE, 0.0).ring(12)]);
    let to_doorway = |piece: &Polygon| line::distance_to_nearest(piece.edges(), doorway);
    let seen = least(intersection([passage.polygon()?], [&sight]), to_doorway)?.quantised();
    seen.self_crossing().is_none().then(|| Feature { geometry: seen.into(), ..passage.clone() })
}

impl Part {
    fn holds(&self, label: &str) -> bool {
        match self {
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
