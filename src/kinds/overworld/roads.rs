//! Roads between the towns, and sea lanes where they must cross water.

use super::World;
use super::towns::Town;
use crate::geom::{Field, Noise, Point, line};
use crate::layout::Roads;
use crate::map::{Feature, Grids, Rank, role};
use crate::seed::Seed;

pub(super) fn build(world: &World, towns: &[Town], seed: Seed) -> Vec<Feature> {
    let (grids, banks, luck) =
        (&world.grids, banks(world), Noise::new(seed, 11.0 * world.zoom.sqrt()));
    let mut tolls = grids.land.par_map(|node, place| {
        let is_on_shore = world.to_shore[node] < 1.0;
        let climb = f64::from(grids.height[node].saturating_sub(Grids::HILLS - 2));
        (match () {
            _ if grids.land.is_rim(node) => f64::INFINITY,
            // Putting to sea is dear anywhere but at a town.
            _ if !grids.land[node] => {
                if is_on_shore {
                    90.0 * world.zoom
                } else {
                    5.0 + 4.0 / f64::from(world.to_shore[node])
                }
            }
            _ => {
                let detours = f64::from(is_on_shore) * 3.0 + f64::from(banks[node] > 0.0) * 9.0;
                3.4 + 1.1 * luck.at(place)
                    + 0.5 * grids.biome_of(node).toll
                    + 0.07 * climb * climb
                    + detours
            }
        }) as f32
    });
    for quay in towns
        .iter()
        .flat_map(|town| grids.land.neighbours(town.node))
        .filter(|&node| grids.is_water(node))
    {
        tolls[quay] = 25.0;
    }
    let (islands, _) = grids.land.patches(|node| grids.land[node].then_some(()));
    let apart = |a: usize, b: usize| {
        let (a, b) = (towns[a], towns[b]);
        let inland = f64::from(world.to_shore[a.node] + world.to_shore[b.node]);
        let weight = if a.rank == Rank::Capital || b.rank == Rank::Capital { 0.8 } else { 1.0 };
        let distance = a.place.distance(b.place) * weight;
        if islands[a.node] == islands[b.node] { distance } else { 1.4 * distance + 3.0 * inland }
    };
    let mut roads = Roads::new(tolls, 6.0);
    roads.connect(&towns.iter().map(|town| town.place).collect::<Vec<_>>(), towns.len() / 6, apart);
    roads.stretches.iter().flat_map(|stretch| by_land_and_sea(grids, stretch)).collect()
}

fn by_land_and_sea(grids: &Grids, stretch: &[Point]) -> Vec<Feature> {
    let steps: Vec<&[Point]> = stretch.windows(2).collect();
    let is_dry = |step: &[Point]| step.iter().all(|&place| grids.land[grids.node(place)]);
    let way = |steps: &[&[Point]]| {
        let points: Vec<Point> =
            [steps[0][0]].into_iter().chain(steps.iter().map(|step| step[1])).collect();
        Feature::new(
            if is_dry(steps[0]) { role::ROAD } else { role::SEAWAY },
            line::simplified(&points, 0.01),
        )
    };
    steps.chunk_by(|a, b| is_dry(a) == is_dry(b)).map(way).collect()
}

/// The rivers, widened at their diagonal steps so that nothing slips across between two cells.
pub(super) fn banks(world: &World) -> Field {
    let (mut banks, columns) = (world.rivers.clone(), world.rivers.columns());
    for node in banks.inner().filter(|&node| world.rivers[node] > 0.0) {
        let beside = node / columns * columns + world.drainage.downhill[node] as usize % columns;
        banks[beside] = banks[beside].max(world.rivers[node]);
    }
    banks
}
