//! The ways out of each chamber, found from the geometry.

use crate::Map;
use crate::geom::{Point, Polygon, compass};
use crate::map::{Feature, Spaces, role};
use std::collections::BTreeMap;

pub struct Exit<'a> {
    pub side: &'static str,
    /// The chambers, or the open ground, at its other ends.
    pub leads_to: Vec<&'a Feature>,
    pub is_secret: bool,
    /// What lies in the way.
    pub things: Vec<&'a Feature>,
}

/// The exits of each chamber, by its index among the map's features.
pub fn exits(map: &Map) -> BTreeMap<usize, Vec<Exit<'_>>> {
    let (features, spaces) = (&map.features, Spaces::of(map));
    let mut things: BTreeMap<usize, Vec<&Feature>> = BTreeMap::new();
    for thing in features.iter().filter(|feature| !feature.is_ground()) {
        let passages =
            spaces.under(thing).into_iter().filter(|&space| features[space].is(role::PASSAGE));
        passages.for_each(|passage| things.entry(passage).or_default().push(thing));
    }
    let of_chamber = |index: usize| {
        let exit = |(way, doorway): (usize, Point)| {
            let ends = if features[way].is(role::PASSAGE) {
                spaces.beside(way).iter().map(|end| end.0).collect()
            } else {
                vec![way]
            };
            let things = things.get(&way).cloned().unwrap_or_default();
            Exit {
                side: compass(
                    doorway - features[index].polygon().map_or(doorway, Polygon::centroid),
                ),
                leads_to: ends
                    .into_iter()
                    .filter(|&end| end != index)
                    .map(|end| &features[end])
                    .collect(),
                is_secret: features[way].secret
                    || things.iter().any(|thing| thing.secret && thing.is(role::DOOR)),
                things,
            }
        };
        (index, spaces.beside(index).into_iter().map(exit).collect())
    };
    (0..features.len())
        .filter(|&index| features[index].is(role::CHAMBER) || features[index].is(role::MARKER))
        .map(of_chamber)
        .collect()
}
