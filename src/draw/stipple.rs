//! Dots, thickest by the edge and on the side away from the light.

use super::canvas::Canvas;
use super::zone::Zone;
use crate::geom::{Line, Point, Vec2, indices_of, lerp, smoothstep};
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Layer, Stipple};

/// The way that light travels: from the upper left.
pub const LIGHT: Vec2 = Vec2::new(0.6, 0.8);
const BLOCK: f64 = 0.5;
/// Dots nearer to a wall would be lost in its line.
const CLEARANCE: f64 = 0.09;

pub fn draw(canvas: &Canvas, zones: &[Zone], layer: &Layer, stipple: &Stipple) -> Vec<Item> {
    let (seed, mut dots) = (Seed::new(&layer.name), canvas.strokes(layer.color, stipple.size));
    // Each block is cut into tiles of one dot at most, which spaces the dots as a hand would.
    let expected = stipple.density * (BLOCK / canvas.coarseness()).powi(2);
    let tiles = expected.sqrt().ceil() as usize;
    let middle =
        |index: usize| Vec2::new((index % tiles) as f64 + 0.5, (index / tiles) as f64 + 0.5);
    let middles: Vec<Vec2> = (0..tiles * tiles).map(middle).collect();
    for zone in zones.iter().filter(|_| canvas.shows_detail()) {
        for (column, row) in zone.squares(BLOCK) {
            let corner = Point::new(column as f64 * BLOCK, row as f64 * BLOCK);
            let centre = corner + Vec2::new(BLOCK, BLOCK) / 2.0;
            let depth = zone.rough_depth(centre);
            if depth < -BLOCK * 0.6 || (stipple.reach > 0.0 && depth > stipple.reach + BLOCK * 0.7)
            {
                continue;
            }
            let shade =
                lerp(1.0, smoothstep(-0.25, 0.65, zone.inward(centre).dot(LIGHT)), stipple.shadow);
            let reach = stipple.reach * (0.6 + 0.4 * shade);
            let nearness = |depth: f64| {
                if reach > 0.0 { smoothstep(reach, 0.0, depth - CLEARANCE) } else { 1.0 }
            };
            let chance = shade * expected / (tiles * tiles) as f64;
            let (block, best_chance) =
                (seed.at(column, row), chance * nearness(depth - BLOCK * 0.7));
            let lucky = |first: usize| {
                let tiles = first..middles.len().min(first + 32);
                indices_of(tiles.map(|tile| block.nth(tile).unit() < best_chance))
                    .map(move |index| first + index)
            };
            for index in (0..middles.len()).step_by(32).flat_map(lucky) {
                let tile = block.nth(index);
                let within = middles[index] + tile.nth(0).offset() * 0.4;
                let point = corner + within * (BLOCK / tiles as f64);
                let depth = zone.depth(point);
                if depth > CLEARANCE
                    && tile.unit() < chance * nearness(depth + zone.fading(point, depth))
                    && !zone.is_taken(point)
                    && (!zone.is_patch() || zone.bounds.contains(point))
                {
                    dots.add(Line::new(point, point));
                }
            }
        }
    }
    dots.finish()
}
