//! Marks that read as water: ripples that follow a shore, and broken parallel lines.

use super::pen::Nib;
use super::surface::Surface;
use super::zone::Zone;
use crate::geom::{Field, Line, Noise, Point, heading, line};
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Layer, Lines, Ripples};
use kurbo::Affine;

/// Lines are tested against the shore in steps of this length.
const PROBE: f64 = 0.07;
/// Water with no point this far from its shore has no ripples, and is lined right across.
const NARROW: f64 = 0.9;

pub fn ripples(surface: &Surface, zones: &[Zone], layer: &Layer, ripples: &Ripples) -> Vec<Item> {
    let mut nib = Nib::new(surface, ripples.pen, Seed::new(&layer.name));
    for zone in
        zones.iter().filter(|zone| surface.shows_detail() && !zone.is_shallower_than(NARROW))
    {
        let nodes = Field::new(zone.bounds, surface.walls.step(), 0.0);
        let depth = nodes.map(|node, _| zone.rough_depth(nodes.place(node)) as f32);
        for ring in ripples.offsets.iter().flat_map(|&offset| depth.contours(offset)) {
            let ring = line::relaxed(line::closed(&ring), 1);
            // Water that runs off the map has no shore along the frame or across its mouth.
            let is_inked = |point: Point| {
                surface.frame.contains(point) && !surface.openings.are_within(0.55, point)
            };
            for run in line::runs(&ring, is_inked).iter().filter(|run| line::length(run) > 1.2) {
                nib.draw(&line::simplified(run, 0.012));
            }
        }
    }
    nib.finish(layer.color)
}

pub fn lines(surface: &Surface, zones: &[Zone], layer: &Layer, lines: &Lines) -> Vec<Item> {
    let (seed, mut strokes) = (Seed::new(&layer.name), surface.strokes(layer.color, lines.width));
    let (spacing, period) = (lines.spacing * surface.coarseness(), lines.dash[0] + lines.dash[1]);
    let along = heading(lines.angle.to_radians());
    let (place, fringe) =
        (Affine::new([along.x, along.y, -along.y, along.x, 0.0, 0.0]), Noise::new(seed, 2.6));
    for zone in zones {
        let bounds = place.inverse().transform_rect_bbox(zone.bounds);
        let gap = if zone.is_shallower_than(NARROW) { lines.gap.min(PROBE) } else { lines.gap };
        for row in (bounds.y0 / spacing).ceil() as i64..(bounds.y1 / spacing).ceil() as i64 {
            let (y, phase) = (row as f64 * spacing, seed.at(0, row).nth(0).unit());
            for column in (bounds.x0 / period - 2.0) as i64..=(bounds.x1 / period) as i64 {
                let luck = seed.at(column, row);
                let (slip, stray) =
                    (luck.offset() * lines.dash[1] * 0.45, luck.nth(1).offset() * lines.wobble);
                let start = (column as f64 + phase) * period;
                let dash =
                    [(start + slip.x, y + stray.x), (start + lines.dash[0] + slip.y, y + stray.y)]
                        .map(|end| place * Point::from(end));
                let middle = dash[0].midpoint(dash[1]);
                if zone.depth(middle) < gap - 0.55 * period - lines.dash[1] - PROBE {
                    continue;
                }
                let share = || 0.75 + 0.2 * fringe.at(middle) + 0.25 * luck.nth(2).unit();
                let reach = if lines.reach > 0.0 { lines.reach * share() } else { 0.0 };
                let is_inked = |point: Point| {
                    zone.bounds.contains(point)
                        && zone.depth(point) > gap
                        && !zone.is_taken(point)
                        && (reach == 0.0 || zone.band_depth(point) < reach)
                };
                for run in line::runs(&line::subdivided(&dash, PROBE), is_inked) {
                    strokes.add(Line::new(run[0], run[run.len() - 1]));
                }
            }
        }
    }
    strokes.finish()
}
