//! Dots, thickest by the edge and on the side away from the light.

use super::strokes::in_strips;
use super::surface::Surface;
use super::zone::{Zone, row_by_row};
use crate::geom::LIGHT;
use crate::geom::{Line, Point, Vec2, lerp, smoothstep};
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Layer, Stipple};

const BLOCK: f64 = 0.5;
const ROWS_IN_STRIP: usize = 16;
/// Dots nearer to a wall would be lost in its line.
const CLEARANCE: f64 = 0.09;

pub fn draw(surface: &Surface, zones: &[Zone], layer: &Layer, stipple: &Stipple) -> Vec<Item> {
    let seed = Seed::new(&layer.name);
    // Each block is cut into tiles of one dot at most, which spaces the dots as a hand would.
    let expected = stipple.density * (BLOCK / surface.coarseness()).powi(2);
    let tiles = expected.sqrt().ceil() as usize;
    let middle =
        |index: usize| Vec2::new((index % tiles) as f64 + 0.5, (index / tiles) as f64 + 0.5);
    let middles: Vec<Vec2> = (0..tiles * tiles).map(middle).collect();
    let strip = |zone: &Zone, blocks| {
        let mut dots = surface.strokes(layer.color, stipple.size);
        for (column, row) in row_by_row(blocks) {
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
            let per_reach = if reach > 0.0 { reach.recip() } else { 0.0 };
            let nearness = |depth: f64| smoothstep(1.0, 0.0, (depth - CLEARANCE) * per_reach);
            let chance = shade * expected / (tiles * tiles) as f64;
            let (block, best_chance) =
                (seed.at(column, row), chance * nearness(depth - BLOCK * 0.7));
            for (index, &middle) in middles.iter().enumerate() {
                let luck = block.nth(middles.len() + index).unit();
                if luck >= best_chance {
                    continue;
                }
                let within = middle + block.nth(index).offset() * 0.4;
                let point = corner + within * (BLOCK / tiles as f64);
                let depth = zone.depth(point);
                if depth > CLEARANCE
                    && luck < chance * nearness(depth + zone.fading(point, depth))
                    && !zone.is_taken(point)
                    && (!zone.is_patch() || zone.bounds.contains(point))
                {
                    dots.add(Line::new(point, point));
                }
            }
        }
        dots.finish()
    };
    let stippled = |zone: &Zone| {
        let [columns, rows] = zone.squares(BLOCK);
        in_strips(rows, ROWS_IN_STRIP, |rows| strip(zone, [columns.clone(), rows]))
    };
    zones.iter().filter(|_| surface.shows_detail()).flat_map(stippled).collect()
}
