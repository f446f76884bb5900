//! Dots, thickest by the edge and on the side away from the light.

use super::canvas::Canvas;
use super::zone::Zone;
use crate::geom::{Point, Vec2, lerp, smoothstep};
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Layer, Stipple};
use kurbo::BezPath;

/// The way that light travels: from the upper left.
pub const LIGHT: Vec2 = Vec2::new(0.6, 0.8);
const BLOCK: f64 = 0.5;
/// Dots nearer to a wall would be lost in its line.
const CLEARANCE: f64 = 0.09;

pub fn draw(canvas: &Canvas, zones: &[Zone], layer: &Layer, stipple: &Stipple) -> Vec<Item> {
    let (seed, mut path) = (Seed::new(&layer.name), BezPath::new());
    // Each block is cut into tiles of one dot at most, which spaces the dots as a hand would.
    let expected = stipple.density * (BLOCK / canvas.coarseness()).powi(2);
    let tiles = expected.sqrt().ceil() as usize;
    for zone in zones.iter().filter(|_| canvas.shows_detail()) {
        for (column, row) in zone.squares(BLOCK) {
            let corner = Point::new(column as f64 * BLOCK, row as f64 * BLOCK);
            let centre = corner + Vec2::new(BLOCK, BLOCK) / 2.0;
            let depth = zone.depth(centre);
            if depth < -BLOCK * 0.6 || (stipple.reach > 0.0 && depth > stipple.reach + BLOCK * 0.7)
            {
                continue;
            }
            let shade =
                lerp(1.0, smoothstep(-0.25, 0.65, zone.inward(centre).dot(LIGHT)), stipple.shadow);
            let mut dice = seed.at(column, row).dice();
            for tile in 0..tiles * tiles {
                let within = Vec2::new(
                    (tile % tiles) as f64 + dice.between(0.1, 0.9),
                    (tile / tiles) as f64 + dice.between(0.1, 0.9),
                );
                let (point, luck) =
                    (corner + within * BLOCK / tiles as f64, dice.unit() * (tiles * tiles) as f64);
                if luck > expected * shade {
                    continue;
                }
                let depth = zone.depth(point);
                let nearness = if stipple.reach > 0.0 {
                    smoothstep(stipple.reach * (0.6 + 0.4 * shade), 0.0, depth - CLEARANCE)
                } else {
                    1.0
                };
                let is_free = !zone.is_ground() || !canvas.is_taken[canvas.is_taken.node(point)];
                if depth > CLEARANCE && luck < expected * shade * nearness && is_free {
                    path.move_to(point);
                    path.line_to(point);
                }
            }
        }
    }
    canvas.strokes(&path, layer.color, stipple.size)
}
