//! The ways out of each chamber, found from the geometry.

use crate::Map;
use crate::geom::{Line, Point, Polygon, compass, line};
use crate::map::{Feature, Spaces, role};
use std::collections::{BTreeMap, BTreeSet};

pub struct Exit<'a> {
    pub side: &'static str,
    pub doorway: Point,
    /// The chambers, or the open ground, at its other ends.
    pub leads_to: Vec<&'a Feature>,
    /// Whether it leads off the map by a stair or the like, where no ground is drawn.
    pub is_way_out: bool,
    /// Where passages join three ends or more, their number among such networks.
    pub network: Option<usize>,
    pub is_secret: bool,
    /// What lies in the way.
    pub things: Vec<&'a Feature>,
    /// The river, chasm or rails that run out through it.
    pub channels: Vec<&'a Feature>,
}

/// Passages that adjoin each other.
#[derive(Default)]
struct Network {
    passages: Vec<usize>,
    /// A space for each of its doorways.
    ends: Vec<usize>,
}

/// The exits of each chamber, by its index among the map's features.
pub fn exits(map: &Map) -> BTreeMap<usize, Vec<Exit<'_>>> {
    let (features, spaces) = (&map.features, Spaces::of(map));
    let mut things: BTreeMap<usize, Vec<&Feature>> = BTreeMap::new();
    let is_channel =
        |thing: &&Feature| thing.is(role::CHASM) || thing.is(role::RAILS) || thing.is(role::STREAM);
    let channels: Vec<_> = features
        .iter()
        .filter(is_channel)
        .map(|own| (own.geometry.bounds().inflate(0.5, 0.5), own))
        .collect();
    for thing in features.iter().filter(|own| !own.is_ground() && !spaces.is_terrace(own)) {
        let water = thing.polygon().filter(|_| thing.is(role::POOL));
        let flooded = water.into_iter().flat_map(|water| spaces.flooded_by(water));
        for space in BTreeSet::from_iter(spaces.under(thing).into_iter().chain(flooded)) {
            things.entry(space).or_default().push(thing);
        }
    }
    let things_in = |space: &usize| things.get(space).into_iter().flatten().copied();
    let has_chasm = map.select(role::CHASM).next().is_some();
    let (networks, network_of) = networks(map, &spaces);
    let mut numbers: BTreeMap<usize, usize> = BTreeMap::new();
    let of_chamber = |index: usize| {
        let side =
            |at: Point| compass(at - features[index].polygon().map_or(at, Polygon::centroid));
        let exit = |(way, door): (usize, Line)| {
            let network = network_of.get(&way).map(|own| &networks[own]);
            let (mut ends, passages) =
                network.map_or((vec![way], &[][..]), |own| (own.ends.clone(), &own.passages));
            let has_outside = ends.iter().any(|&end| features[end].is(role::OUTSIDE));
            let is_way_out = !has_outside
                && passages.iter().flat_map(things_in).any(|thing| thing.is(role::ENTRANCE));
            let is_shared = ends.len() + usize::from(is_way_out) > 2;
            let own = if is_shared { branch(map, &spaces, index, way) } else { passages.to_vec() };
            let things: Vec<&Feature> = own.iter().flat_map(things_in).collect();
            let mut seen = BTreeSet::from([index]);
            ends.retain(|&end| seen.insert(end));
            let count = numbers.len();
            // A rift that closes up within a passage is told of alike at both ends.
            let far = if is_shared || network.is_none() || !has_chasm {
                Vec::new()
            } else {
                spaces.doorways(way)
            };
            let passing = channels.iter().filter(|(area, own)| {
                let far = far.iter().map(|end| end.1).filter(|_| own.is(role::CHASM));
                far.chain([door]).any(|door| area.contains(door.midpoint()) && passes(own, door))
            });
            Exit {
                side: compass(features[index].side_of(door)),
                doorway: door.midpoint(),
                leads_to: ends.into_iter().map(|end| &features[end]).collect(),
                is_way_out,
                network: is_shared.then(|| *numbers.entry(network_of[&way]).or_insert(count)),
                is_secret: features[way].secret
                    || things.iter().any(|thing| thing.secret && thing.is(role::DOOR)),
                things,
                channels: passing.map(|own| own.1).collect(),
            }
        };
        let mut exits: Vec<Exit> = spaces.doorways(index).into_iter().map(exit).collect();
        let is_inside =
            |thing: &&Feature| thing.is(role::ENTRANCE) && spaces.under(thing) == [index];
        exits.extend(things_in(&index).filter(is_inside).map(|entrance| {
            let (leads_to, things, channels) = Default::default();
            Exit {
                side: side(entrance.anchor()),
                doorway: entrance.anchor(),
                leads_to,
                is_way_out: true,
                network: None,
                is_secret: entrance.secret,
                things,
                channels,
            }
        }));
        (index, exits)
    };
    (0..features.len())
        .filter(|&index| features[index].is(role::CHAMBER) || features[index].is(role::MARKER))
        .map(of_chamber)
        .collect()
}

/// The passages that lead from a chamber through `first`, as far as the first fork.
fn branch(map: &Map, spaces: &Spaces, chamber: usize, first: usize) -> Vec<usize> {
    let onward = |at: usize, from: usize| -> Vec<usize> {
        spaces.beside(at).into_iter().map(|own| own.0).filter(|&other| other != from).collect()
    };
    let (mut passages, mut from, mut at) = (vec![first], chamber, first);
    while let [next] = onward(at, from)[..]
        && map.features[next].is(role::PASSAGE)
        && !passages.contains(&next)
        && onward(next, at).len() == 1
    {
        passages.push(next);
        (from, at) = (at, next);
    }
    passages
}

/// The networks, each by its first passage, and that passage for every other.
fn networks(map: &Map, spaces: &Spaces) -> (BTreeMap<usize, Network>, BTreeMap<usize, usize>) {
    let is_passage = |&index: &usize| map.features[index].is(role::PASSAGE);
    let (mut networks, mut network_of) = (BTreeMap::<usize, Network>::new(), BTreeMap::new());
    for first in (0..map.features.len()).filter(is_passage) {
        let mut waiting = vec![first];
        while let Some(passage) = waiting.pop() {
            if network_of.contains_key(&passage) {
                continue;
            }
            network_of.insert(passage, first);
            let (onward, ends): (Vec<usize>, Vec<usize>) =
                spaces.beside(passage).into_iter().map(|(other, _)| other).partition(is_passage);
            let network = networks.entry(first).or_default();
            network.passages.push(passage);
            network.ends.extend(ends);
            waiting.extend(onward);
        }
    }
    networks.values_mut().for_each(|network| network.ends.sort_unstable());
    (networks, network_of)
}

fn passes(channel: &Feature, door: Line) -> bool {
    match (channel.polygon(), channel.line()) {
        (Some(area), _) => [0.15, 0.35, 0.5, 0.65, 0.85]
            .into_iter()
            .any(|share| area.contains(door.p0.lerp(door.p1, share))),
        (_, points) => line::segments(points.unwrap_or_default())
            .any(|part| line::crossing(part, door).is_some()),
    }
}
