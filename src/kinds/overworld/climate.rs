//! Wind, rain and warmth, and the biomes that they make.

use super::extent::Extent;
use super::{World, ashore, quantile};
use crate::geom::{Field, Noise, Raster, lerp, min_by_cost, smoothstep};
use crate::map::{Biome, Grids};
use crate::seed::Seed;

/// The shares of the land that are drier than each column of the chart.
const DRYNESS: [f64; 4] = [0.15, 0.37, 0.6, 0.84];
/// The column that a region has in place of each, since it holds no desert beside its woods.
const OF_REGION: [f64; 5] = [1.0, 2.0, 2.0, 3.0, 3.0];
/// The warmth at which each row of the chart starts.
const WARMTH: [f64; 4] = [0.1, 0.3, 0.58, 0.8];
/// The share of the land that may be marsh.
const MARSH: f64 = 0.035;

/// How damp each cell is, from 0 to about 1. The wind takes up water at sea and drops it on rising
/// ground, so the lee of a range is dry.
pub fn moisture(grids: &Grids, zoom: f64, extent: Extent, seed: Seed) -> Field {
    let ([width, height], columns) = (grids.land.cell_counts(), grids.land.columns());
    let mut dice = seed.dice();
    let (is_westerly, veer, pace) =
        (dice.chance(0.7), dice.spread(0.22) as f32, (1.0 / zoom).min(3.0) as f32);
    let (mut moisture, mut air) = (grids.land.map(|_, _| 0.0), vec![0.8f32; height]);
    for column in (0..width).map(|done| if is_westerly { done + 1 } else { width - done }) {
        let upwind = air.clone();
        for (row, damp) in air.iter_mut().enumerate() {
            let (above, below) = (upwind[row.saturating_sub(1)], upwind[(row + 1).min(height - 1)]);
            *damp = 0.45 * *damp + (0.275 + veer) * above + (0.275 - veer) * below;
            let node = (row + 1) * columns + column;
            let lift = f32::from(grids.height[node].saturating_sub(Grids::HILLS - 2));
            moisture[node] = *damp;
            *damp += pace
                * if grids.land[node] {
                    0.004 * (0.4 - *damp) - 0.0075 * lift * *damp
                } else {
                    0.045 * (1.0 - *damp)
                };
        }
    }
    // A region has one weather, and its woods lie where the soil suits them.
    let (wavelength, strength) = if extent.is_region() { (38.0, 1.1) } else { (60.0, 0.42) };
    let showers = Noise::fractal(seed, wavelength * libm::pow(zoom, 0.8), 4, 0.46);
    moisture.par_map(|node, place| {
        if grids.land[node] {
            (moisture[node] + strength * showers.at(place) as f32).max(0.0)
        } else {
            0.0
        }
    })
}

pub(super) fn biomes(world: &World, moisture: &Field, seed: Seed) -> Raster<u8> {
    let (grids, mut dice) = (&world.grids, seed.dice());
    // Not every world runs from the ice to the tropics, nor lies north of the line.
    let [north, south] = *dice.pick(&[
        [0.0, 1.05],
        [0.1, 1.1],
        [0.05, 0.95],
        [-0.08, 0.72],
        [0.3, 1.1],
        [1.05, 0.05],
    ]);
    // A smaller map has less of that range, about a latitude where people can farm.
    let (share, middle) = (world.extent.share(), *dice.pick(&[0.47, 0.49, 0.51, 0.5, 0.48, 0.72]));
    let [north, south] = [north, south].map(|own| lerp(middle, own, share));
    let variety = smoothstep(0.1, 0.6, share);
    let weather = Noise::fractal(seed, 52.0 * libm::pow(world.zoom, 0.8), 4, 0.48);
    let mut values = ashore(moisture, &grids.land);
    let dryness = DRYNESS.map(|share| quantile(&mut values, share));
    let sogginess = sogginess(world, moisture, seed.nth(1));
    let soggy = quantile(&mut ashore(&sogginess, &grids.land), 1.0 - MARSH);
    let (chart, [mountain, marsh]) = (Biome::chart(), ["mountain", "marsh"].map(Biome::index_of));
    let tall = grids.land.cell_area().height();
    let mut biomes = grids.land.par_map(|node, place| {
        if !grids.land[node] {
            return 0;
        }
        let warmth = lerp(north, south, place.y / tall) - 0.005 * f64::from(grids.height[node])
            + 0.13 * share * weather.at(place);
        let row = WARMTH.partition_point(|&start| start < warmth);
        match () {
            _ if grids.height[node] >= Grids::MOUNTAINS => mountain,
            _ if sogginess[node] > soggy && row > 0 => marsh,
            _ => {
                let column = dryness.partition_point(|&start| start < moisture[node]);
                chart[row][lerp(OF_REGION[column], column as f64, variety).round() as usize]
            }
        }
    });
    for _ in 0..if world.zoom < 0.3 { 0 } else { 3 } {
        biomes = calmed(&biomes, &grids.land);
    }
    absorb_specks(&mut biomes, &grids.land, (24.0 * world.zoom.min(1.0)) as usize);
    biomes
}

/// Greatest on low, damp ground by a great river.
fn sogginess(world: &World, moisture: &Field, seed: Seed) -> Field {
    let to_river = Field::distance_from(&world.rivers.map(|_, &share| share > 0.3));
    let (grids, patches) = (&world.grids, Noise::fractal(seed, 24.0 * world.zoom.sqrt(), 2, 0.5));
    grids.land.par_map(|node, place| {
        let far = (to_river[node] / world.zoom as f32).min(12.0);
        let luck = if grids.land[node] { patches.at(place) as f32 } else { 0.0 };
        0.6 * moisture[node] + 0.7 * luck - 0.035 * far - 0.06 * f32::from(grids.height[node])
    })
}

/// Gives each cell the commonest biome round it, which takes the fray off their edges.
fn calmed(biomes: &Raster<u8>, land: &Raster<bool>) -> Raster<u8> {
    biomes.par_map(|node, _| {
        let own = biomes[node];
        if !land[node] || land.neighbours(node)[..4].iter().all(|&next| biomes[next] == own) {
            return own;
        }
        let around = || {
            land.neighbours(node).into_iter().filter(|&next| land[next]).map(|next| biomes[next])
        };
        let votes = |biome: u8| {
            around().filter(|&other| other == biome).count() + usize::from(biome == own)
        };
        min_by_cost([own].into_iter().chain(around()), |&biome| -(votes(biome) as f64))
            .unwrap_or(own)
    })
}

/// Gives each tiny patch the biome beside it.
fn absorb_specks(biomes: &mut Raster<u8>, land: &Raster<bool>, smallest: usize) {
    let (numbers, patches) = biomes.patches(|node| land[node].then_some(biomes[node]));
    let is_large = |node: &usize| {
        patches.get(numbers[*node] as usize).is_some_and(|patch| patch.len() >= smallest)
    };
    for speck in patches.iter().filter(|patch| patch.len() < smallest) {
        if let Some(beside) =
            speck.iter().flat_map(|&node| land.neighbours(node as usize)).find(is_large)
        {
            speck.iter().for_each(|&node| biomes[node as usize] = biomes[beside]);
        }
    }
}
