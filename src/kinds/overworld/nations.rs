//! Nations, which grow from their capitals until they meet, most often at a range or a river.

use super::World;
use super::names::Namer;
use super::spine::spine;
use super::towns::{self, Town};
use crate::geom::{Noise, Point, Raster, min_by_cost};
use crate::layout::CostField;
use crate::map::{Feature, Grids, Rank, role};
use crate::seed::Seed;
use crate::{Error, ErrorKind, Result};
use std::collections::BTreeMap;

const CODES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const TOWNS_TO_NATION: f64 = 5.5;
/// In square kilometres, unless more nations are asked for.
const SMALLEST: f64 = 20_000.0;
const MAX_UNASKED: usize = 12;

/// Makes capitals of some `towns`, and gives each cell's nation.
pub(super) fn grow(
    world: &World,
    towns: &mut [Town],
    count: Option<usize>,
    seed: Seed,
) -> Result<Raster<char>> {
    let grids = &world.grids;
    let land = world.extent.area_of(grids.land.values().iter().filter(|&&own| own).count() as f64);
    let usual = (towns.len() as f64 / TOWNS_TO_NATION).min(land / SMALLEST).ceil() as usize;
    let count = count.unwrap_or(usual.min(if world.extent.is_region() { 1 } else { MAX_UNASKED }));
    if count > towns.len() {
        let cause = format!("the land has room for {} capitals, and not for {count}", towns.len());
        return Err(Error::new(ErrorKind::Unsatisfiable, cause)
            .with_hint("ask for fewer ‘nations’, less ‘sea’ or a larger ‘size’"));
    }
    let (islands, sizes) = grids.land.patches(|node| grids.land[node].then_some(()));
    let fair_share = sizes.iter().map(Vec::len).sum::<usize>() as f64 / count.max(1) as f64;
    let mut capitals: Vec<Point> = Vec::new();
    for _ in 0..count {
        let worth = |(order, town): &(usize, &mut Town)| {
            let room = capitals
                .iter()
                .map(|capital| capital.distance(town.place))
                .fold(1.3 * fair_share.sqrt(), f64::min);
            let hinterland =
                (sizes[islands[town.node] as usize].len() as f64 / fair_share * 2.0).min(1.0);
            room * hinterland.sqrt() / (1.0 + 0.025 * *order as f64 / world.zoom.max(1.0))
        };
        let free = towns.iter_mut().enumerate().filter(|(_, town)| town.rank != Rank::Capital);
        if let Some((_, town)) = min_by_cost(free, |town| -worth(town)) {
            town.rank = Rank::Capital;
            capitals.push(town.place);
        }
    }
    if capitals.is_empty() {
        return Ok(grids.nation.clone());
    }
    let (luck, banks) =
        (Noise::fractal(seed, 22.0 * world.zoom, 3, 0.6), super::roads::banks(world));
    let tolls = grids.land.par_map(|node, place| {
        // A capital holds both banks of its own river.
        let is_home = || capitals.iter().any(|capital| capital.distance(place) < 9.0 * world.zoom);
        let river = if banks[node] > 0.0 && !is_home() {
            (22.0 + 50.0 * banks[node]) * world.zoom as f32
        } else {
            0.0
        };
        match f32::from(grids.height[node].saturating_sub(Grids::HILLS)) {
            _ if !grids.land[node] => 9.0,
            climb => 2.2 + 1.6 * luck.at(place) as f32 + 0.09 * climb * climb + river,
        }
    });
    let starts = CostField::from(&tolls, &capitals).starts();
    let codes: BTreeMap<u32, char> =
        capitals.iter().map(|&place| tolls.node(place) as u32).zip(CODES.chars()).collect();
    let mut nations =
        starts.map(|node, start| if grids.land[node] { codes[start] } else { Grids::UNCLAIMED });
    absorb_scraps(&mut nations, &grids.land, &codes, fair_share);
    Ok(nations)
}

/// Gives a neighbour the scraps of a nation that lie over the water on someone else's shore.
fn absorb_scraps(
    nations: &mut Raster<char>,
    land: &Raster<bool>,
    capitals: &BTreeMap<u32, char>,
    fair_share: f64,
) {
    let (_, mut parts) = nations.patches(|node| land[node].then_some(nations[node]));
    parts.retain(|part| {
        (part.len() as f64) < 0.12 * fair_share
            && !part.iter().any(|node| capitals.contains_key(node))
    });
    parts.sort_by_key(Vec::len);
    for part in parts {
        let own = nations[part[0] as usize];
        let mut around =
            part.iter().flat_map(|&node| land.neighbours(node as usize).into_iter().take(4));
        if let Some(other) = around.find(|&next| land[next] && nations[next] != own) {
            part.iter().for_each(|&node| nations[node as usize] = nations[other]);
        }
    }
}

fn territories(grids: &Grids) -> BTreeMap<char, Vec<u32>> {
    let mut territories: BTreeMap<char, Vec<u32>> = BTreeMap::new();
    for node in grids.land.inner().filter(|&node| grids.nation[node] != Grids::UNCLAIMED) {
        territories.entry(grids.nation[node]).or_default().push(node as u32);
    }
    territories
}

/// Gives each nation whose borders are drawn already a capital.
pub(super) fn seat(world: &World, towns: &mut Vec<Town>) {
    let grids = &world.grids;
    for (code, nodes) in territories(grids) {
        if let Some(best) = towns.iter_mut().find(|town| grids.nation[town.node] == code) {
            best.rank = Rank::Capital;
        } else if let Some(node) =
            min_by_cost(nodes.into_iter().map(|node| node as usize), |&node| {
                -towns::appeal(world, node)
            })
        {
            towns.push(Town { node, place: grids.land.place(node), rank: Rank::Capital });
        }
    }
}

pub(super) fn features(
    world: &World,
    towns: &[Feature],
    namer: &mut Namer,
    seed: Seed,
) -> Vec<Feature> {
    let (nations, mut dice) = (&world.grids.nation, seed.dice());
    let depths = nations.depths();
    let feature = |(code, nodes): (char, Vec<u32>)| {
        let longest = 1.7 * (nodes.len() as f64).sqrt();
        let spine = spine(&nodes, &depths, longest, |node| nations[node] == code, &mut dice);
        let is_own = |own: &&Feature| nations[world.grids.node(own.anchor())] == code;
        let seat = towns.iter().filter(is_own).find(|own| own.rank == Some(Rank::Capital));
        let (name, note) =
            namer.nation(nodes[0] as usize, seat.and_then(|own| own.name.as_deref()));
        Feature {
            code: Some(code),
            note: Some(note),
            ..Feature::new(role::NATION, spine).named(name)
        }
    };
    territories(&world.grids).into_iter().map(feature).collect()
}
