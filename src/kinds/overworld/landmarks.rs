//! The seas, lakes, ranges and tracts that are large enough to be named.

use super::World;
use super::names::Namer;
use super::spine::spine;
use crate::geom::{Point, line, min_by_cost};
use crate::map::{Feature, Grids, role};
use crate::seed::{Dice, Seed};
use std::cmp::Reverse;
use std::collections::BTreeSet;

pub(super) fn find(world: &World, namer: &mut Namer, seed: Seed) -> Vec<Feature> {
    let mut dice = seed.dice();
    let mut found = waters(world, namer, &mut dice);
    found.extend(tracts(world, namer, &mut dice));
    found
}

fn waters(world: &World, namer: &mut Namer, dice: &mut Dice) -> Vec<Feature> {
    let seas = dice.count([2, 3]);
    let (land, depths, zoom) = (&world.grids.land, &world.to_shore, world.zoom);
    let (_, mut bodies) = land.patches(|node| (!land[node]).then_some(()));
    bodies.sort_by_key(|body| Reverse(body.len()));
    let is_open = |body: &Vec<u32>| {
        body.iter()
            .any(|&node| land.neighbours(node as usize).iter().any(|&next| land.is_rim(next)))
    };
    let (open, lakes): (Vec<_>, Vec<_>) = bodies.into_iter().partition(is_open);
    let (mut open, mut found) = (open.concat(), Vec::new());
    open.retain(|&node| f64::from(depths[node as usize]) > 3.0 * zoom);
    while let Some(deepest) =
        min_by_cost(open.iter().copied(), |&node| -f64::from(depths[node as usize]))
            .filter(|_| found.len() < seas)
    {
        let (middle, depth) = (land.place(deepest as usize), f64::from(depths[deepest as usize]));
        let is_within = |node: u32, reach: f64| land.place(node as usize).distance(middle) < reach;
        let near: Vec<u32> =
            open.iter().copied().filter(|&node| is_within(node, depth + 4.0 * zoom)).collect();
        let spine = spine(
            &near,
            depths,
            (4.5 * depth).clamp(34.0 * zoom, 56.0 * zoom),
            |node| !land[node],
            dice,
        );
        if line::length(&spine) > 20.0 * zoom {
            let pattern = if enclosure(&world.grids, middle, 3.0 * depth) > 0.6 {
                "{gulf}"
            } else if found.is_empty() {
                "{ocean}"
            } else {
                "{sea}"
            };
            found.push(
                Feature::new(role::SEA_NAME, spine)
                    .named(namer.landmark(pattern, deepest as usize)),
            );
        }
        open.retain(|&node| !is_within(node, 70.0 * zoom));
    }
    for lake in lakes.iter().filter(|lake| lake.len() as f64 > 22.0 * zoom * zoom).take(2) {
        let spine = spine(lake, depths, 2.0 * (lake.len() as f64).sqrt(), |node| !land[node], dice);
        let shore = lake[0] as usize - land.columns();
        found.push(Feature::new(role::LAKE_NAME, spine).named(namer.landmark("{lake}", shore)));
    }
    found
}

/// The share of directions in which there is land within `reach`.
fn enclosure(grids: &Grids, middle: Point, reach: f64) -> f64 {
    let meets_land = |turn: &u32| {
        let way = crate::geom::heading(f64::from(*turn) * std::f64::consts::TAU / 16.0);
        (1..=12).any(|step| grids.land[grids.node(middle + way * reach * f64::from(step) / 12.0)])
    };
    (0..16).filter(meets_land).count() as f64 / 16.0
}

/// The largest ranges, and the largest tract of each biome that has names.
fn tracts(world: &World, namer: &mut Namer, dice: &mut Dice) -> Vec<Feature> {
    const MOST: usize = 3;
    let grids = &world.grids;
    let (numbers, tracts) =
        grids.land.patches(|node| grids.land[node].then_some(grids.biome[node]));
    let (depths, mut found, mut named) = (numbers.depths(), Vec::new(), BTreeSet::new());
    let mut tracts: Vec<&Vec<u32>> =
        tracts.iter().filter(|tract| tract.len() as f64 > 110.0 * world.zoom.powi(2)).collect();
    tracts.sort_by_key(|tract| Reverse(tract.len()));
    for tract in tracts {
        let (first, biome) = (tract[0] as usize, grids.biome_of(tract[0] as usize));
        let (role, pattern) = match biome.name.as_str() {
            "mountain" => (role::RANGE_NAME, "{range}"),
            // A name would clear a small wood of its trees.
            _ if biome.names.is_empty()
                || (tract.len() as f64) < 260.0 * world.zoom.powi(2)
                || !named.insert(biome.code) =>
            {
                continue;
            }
            _ => (role::REGION_NAME, dice.pick(&biome.names).as_str()),
        };
        if found.iter().filter(|other: &&Feature| other.is(role)).count() < MOST {
            let spine = spine(
                tract,
                &depths,
                38.0 * world.zoom,
                |node| numbers[node] == numbers[first],
                dice,
            );
            let name = namer.landmark(pattern, grids.node(spine[spine.len() / 2]));
            found.push(Feature::new(role, spine).named(name));
        }
    }
    found
}
