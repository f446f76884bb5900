//! Thin coats of paint, each with a ragged edge of its own, which darken where they overlap.

use super::path::add_ring;
use super::surface::Surface;
use super::zone::Zone;
use crate::geom::LIGHT;
use crate::geom::{
    Field, Noise, Point, clamped, depth_within, lerp, line, signed_area, smoothstep,
};
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Layer, Wash};
use kurbo::BezPath;
use rayon::prelude::*;

/// How far a wash may run over the frame.
const SPILL: f64 = 0.5;
/// A coat with no inset runs this far under the line at its edge.
const TUCK: f64 = 0.02;

pub fn draw(surface: &Surface, zones: &[Zone], layer: &Layer, wash: &Wash) -> Vec<Item> {
    // A chart is painted up to its neatline.
    let within = |point| {
        if surface.is_full_bleed { clamped(point, surface.frame) } else { point }
    };
    let coat = |index: usize| {
        let share = index as f64 / (wash.coats - 1).max(1) as f64;
        let seed = Seed::new(&layer.name).nth(index);
        let coat = Coat {
            wash,
            inset: lerp(wash.inset[0], wash.inset[1], share),
            reach: lerp(wash.reach[0], wash.reach[1], share),
            octaves: [1.0, 0.37, 0.13]
                .map(|scale| Noise::new(seed.nth((scale * 100.0) as usize), wash.grain * scale)),
        };
        let mut path = BezPath::new();
        for zone in zones {
            let bounds = zone.bounds.inflate(SPILL, SPILL);
            let nodes = Field::new(bounds, surface.walls.step(), 0.0);
            let paint = nodes.par_map(|_, point| {
                coat.margin(zone, point).min(coat.short_of_frame(surface, zone, point)) as f32
            });
            for ring in paint.contours(0.0).iter().filter(|ring| signed_area(ring).abs() > 0.04) {
                let ring: Vec<Point> =
                    line::relaxed(line::closed(ring), 1).into_iter().map(within).collect();
                add_ring(&mut path, line::simplified(&ring, 0.018));
            }
        }
        surface.item(path, Some(layer.color), (wash.rim > 0.0).then_some((layer.color, wash.rim)))
    };
    (0..wash.coats).into_par_iter().filter_map(coat).collect()
}

struct Coat<'a> {
    wash: &'a Wash,
    inset: f64,
    reach: f64,
    octaves: [Noise; 3],
}

impl Coat<'_> {
    /// Water that runs off the map gives out coat by coat, and not along a ruled edge.
    fn short_of_frame(&self, surface: &Surface, zone: &Zone, point: Point) -> f64 {
        let (to_frame, held_back) = (depth_within(surface.frame, point), 0.7 + 0.6 * self.inset);
        let fades = zone.is_patch()
            && self.inset > 0.0
            && !surface.is_full_bleed
            && to_frame < held_back + 1.2;
        if fades { to_frame - held_back + 0.9 * self.octaves[0].at(point) } else { f64::MAX }
    }

    /// About how far inside the paint a point lies.
    fn margin(&self, zone: &Zone, point: Point) -> f64 {
        let (wash, depth) = (self.wash, zone.depth(point));
        let mut outer = f64::MAX;
        if self.reach > 0.0 {
            let shade = if wash.shadow > 0.0 {
                smoothstep(-0.3, 0.7, zone.inward(point).dot(LIGHT))
            } else {
                1.0
            };
            outer = self.reach * lerp(1.0, shade, wash.shadow) - zone.band_depth(point);
        }
        let inner = depth - self.inset + TUCK;
        let (plain, slack) = (inner.min(outer), 1.5 * wash.bleed + 0.4);
        if plain < -slack || (wash.cover >= 1.0 && (plain > slack || wash.bleed == 0.0)) {
            return plain;
        }
        let [broad, middling, fine] = &self.octaves;
        let noise = 0.75 * broad.at(point) + 0.32 * middling.at(point) + 0.12 * fine.at(point);
        let blotch = if wash.cover < 1.0 {
            (noise + 1.6 * (wash.cover - 0.5)) * wash.grain * 0.3
        } else {
            f64::MAX
        };
        // A band cut off by the frame would show a straight edge.
        let bounds = zone.bounds.inflate(SPILL, SPILL);
        let to_frame = depth_within(bounds, point);
        let outer = if zone.is_rock() {
            (outer + wash.bleed * noise).min(to_frame - 0.3 + 0.3 * noise)
        } else {
            outer + wash.bleed * noise
        };
        (inner + if self.inset > 0.0 { wash.bleed * noise } else { 0.0 }).min(outer).min(blotch)
    }
}
