//! The band of rock along the walls that is hatched, and the grey that lies under it.

use super::path::add_ring;
use super::surface::Surface;
use super::zone::Zone;
use crate::geom::{Field, Noise, Point, depth_within, lerp, line, signed_area, smoothstep};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use kurbo::BezPath;
use rayon::prelude::*;

/// The band thins out over this distance to the loose end of a wall.
const FADE: f64 = 2.0;
/// How far inside the band's edge each coat of grey stops, so that strokes overhang it.
const INSETS: [f64; 2] = [0.4, 0.6];

pub struct Band<'a> {
    pub zone: &'a Zone<'a>,
    /// The least and the greatest.
    depths: [f64; 2],
    swell: Noise,
    ripple: Noise,
}

/// Where a point lies in a band.
#[derive(Clone, Copy)]
pub struct Footing {
    /// From the wall.
    pub depth: f64,
    /// How far it is past the band's edge, or negative within it.
    pub beyond: f64,
    /// The same, where rock that walls enclose all counts as within.
    pub exposure: f64,
    /// How much further off the loose end of a wall is than the nearest wall.
    pub to_end: f64,
}

impl<'a> Band<'a> {
    pub fn new(zone: &'a Zone<'a>, depths: [f64; 2]) -> Self {
        let seed = Seed::new("band");
        Self { zone, depths, swell: Noise::new(seed, 9.0), ripple: Noise::new(seed.nth(1), 2.4) }
    }

    /// `None` for a point that is surely more than `margin` from the band.
    pub fn footing(&self, point: Point, margin: f64) -> Option<Footing> {
        let depth = self.zone.depth(point);
        if depth < -margin {
            return None;
        }
        let rolled = self.zone.rolled_depth(point).min(depth);
        if rolled > self.depths[1] + margin {
            return None;
        }
        let to_end = self.zone.to_loose_end(point, depth);
        let noise = 0.8 * self.swell.at(point) + 0.45 * self.ripple.at(point);
        let width = lerp(self.depths[0], self.depths[1], smoothstep(-0.6, 0.6, noise))
            * smoothstep(-FADE / 2.0, FADE, to_end);
        Some(Footing { depth, beyond: depth - width, exposure: rolled - width, to_end })
    }

    /// Two coats that each have half the `color`'s strength. The first covers enclosed rock too, unless all `fade`.
    pub fn tone(&self, surface: &Surface, color: Color, fade: f64) -> Vec<Item> {
        let (bounds, step) = (self.zone.bounds, surface.walls.step());
        let nodes = Field::new(bounds, step, 0.0);
        let margins = nodes.par_map(|_, point| {
            self.footing(point, 2.0 * step).map_or([-1.0; 2], |at| {
                let inner = at.depth.min(depth_within(bounds, point)).min(at.to_end - 0.1);
                [-lerp(at.exposure, at.beyond, fade.powi(4)) - INSETS[0], -at.beyond - INSETS[1]]
                    .map(|outer| outer.min(inner))
            })
        });
        let coat = |index: usize| {
            let mut path = BezPath::new();
            for ring in margins.map(|_, margins| margins[index] as f32).contours(0.0) {
                if signed_area(&ring).abs() > 0.04 {
                    add_ring(&mut path, line::simplified(&line::closed(&ring), 0.03));
                }
            }
            surface.item(path, Some(color.with_opacity(0.5)), None)
        };
        (0..INSETS.len()).into_par_iter().filter_map(coat).collect()
    }
}
