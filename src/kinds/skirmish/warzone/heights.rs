//! The height of each tile's top left corner, from 0 to 255.

use crate::geom::{Noise, Raster, clamped};
use crate::map::{Battlefield, Ground, Plot};
use crate::seed::Seed;

/// Of level 0 above the lakes, and of each level above the last.
const SHORE: f32 = 16.0;
const STEP: f32 = 72.0;
/// A step of one level is smoothed so many times into a ramp.
const ROUNDS: usize = 9;

pub fn heights(field: &Battlefield) -> Raster<u8> {
    let (tiles, area) = (&field.tiles, field.tiles.cell_area().inset(-0.5));
    let (swell, seed) = (Noise::new(Seed::new("swell"), 14.0), Seed::new("crags"));
    // Clockwise round the corner.
    let around = tiles.par_map(|_, place| {
        [(-1.0, -1.0), (0.0, -1.0), (0.0, 0.0), (-1.0, 0.0)]
            .map(|back| tiles[tiles.node(clamped(place + back, area))])
    });
    let is_steep = around.map(|_, plots| {
        (0..4).any(|side| plots[side].level.abs_diff(plots[(side + 1) % 4].level) >= Plot::CLIFF)
    });
    let touches =
        |node: usize, ground: Ground| around[node].iter().any(|plot| plot.ground == ground);
    let mut heights = around.map(|node, plots| {
        let levels = plots.iter().map(|plot| f32::from(plot.level));
        // A lake is flat right up to its shore.
        if touches(node, Ground::Water) {
            STEP * levels.fold(f32::MAX, f32::min)
        } else {
            SHORE + STEP * levels.sum::<f32>() / 4.0
        }
    });
    for _ in 0..ROUNDS {
        heights = heights.map(|node, &own| {
            if tiles.is_rim(node) || is_steep[node] || touches(node, Ground::Water) {
                return own;
            }
            let gentle =
                tiles.beside(node).map(|next| if is_steep[next] { own } else { heights[next] });
            (own + gentle.clone().sum::<f32>()) / (1 + gentle.count()) as f32
        });
    }
    heights.par_map(|node, place| {
        let unevenness = match () {
            _ if touches(node, Ground::Water) || touches(node, Ground::Paving) => 0.0,
            _ if is_steep[node] => 22.0 * seed.nth(node).offset().x,
            _ => 4.0 * swell.at(place),
        };
        (f64::from(heights[node]) + unevenness) as u8
    })
}
