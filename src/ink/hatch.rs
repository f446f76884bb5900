//! Rock hatching: clusters of parallel strokes, each cut to its own Voronoi cell.

use super::clip::Clipper;
use super::lattice::{JITTER, Key, Lattice, ROW_HEIGHT};
use super::strokes::{Strokes, in_strips};
use super::surface::Surface;
use super::zone::Zone;
use crate::geom::{Field, Line, Noise, Point, Vec2, lerp, smoothstep, square};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Hatch;
use std::ops::Range;

const ROWS_IN_STRIP: usize = 6;
/// Where strokes end at the edge of the band, as a share of the way to the next site.
const LOOSE_END: (f64, f64) = (0.35, 0.75);
const SHORTEST_PART: f64 = 0.09;

/// The band thins out over this distance to the loose end of a wall.
const FADE: f64 = 2.0;
/// With `fade`, strokes are heavier and closer by the wall, and lighter deep in the rock.
const WEIGHTS: [f64; 3] = [0.4, -0.1, -0.45];
const SPREADS: [f64; 3] = [-0.15, 0.2, 1.1];

pub fn draw(surface: &Surface, zones: &[Zone], hatch: &Hatch, color: Color) -> Vec<Item> {
    let seed = Seed::new("hatch");
    let (pitch, spacing) =
        (hatch.cluster * surface.coarseness(), hatch.spacing * surface.coarseness());
    let band = Band {
        pitch,
        widths: hatch.band,
        noise: Noise::new(seed, 3.4),
        to_open_rock: surface.to_open_rock(),
    };
    let width = hatch.width * surface.fineness();
    let strip = |zone: &Zone, rows: Range<i64>| {
        let mut strokes =
            WEIGHTS.map(|weight| surface.strokes(color, width * (1.0 + hatch.fade * weight)));
        let column = |x: f64, r: i64| (x / pitch - r as f64 / 2.0).round() as i64;
        let (top, bottom) = (rows.start, rows.end - 1);
        let columns = column(zone.bounds.x0, bottom)..=column(zone.bounds.x1, top);
        let mut lattice = Lattice::new(seed, pitch, columns, top..=bottom);
        let mut clipper = Clipper::new(zone);
        for r in rows {
            let mut columns = column(zone.bounds.x0, r)..column(zone.bounds.x1, r) + 1;
            while let Some(q) = columns.next() {
                let (key, site) = ((q, r), lattice.site((q, r)));
                let depth = zone.depth(site);
                if depth <= -0.6 * pitch {
                    continue;
                }
                let rolled = zone.rolled_depth(site);
                let beyond = depth.min(rolled) - hatch.band[1];
                if beyond > 0.0 {
                    // The sites within that distance are beyond the band too.
                    columns.start += (0.9 * beyond / pitch - 2.0 * JITTER) as i64;
                    continue;
                }
                let luck = lattice.seed(key).nth(3).unit();
                let slack = band.slack(zone, site, [depth, rolled], luck);
                if slack > 0.0 {
                    let outward = (slack < 0.7 * pitch && depth > 0.0)
                        .then(|| band.outward(zone, site, rolled < depth));
                    let remoteness = depth / surface.coarseness() + 0.4 * luck;
                    let tier = usize::from(remoteness > 0.75) + usize::from(remoteness > 1.55);
                    let spacing = spacing * (1.0 + hatch.fade * SPREADS[tier]);
                    let cluster = Cluster { key, site, depth, outward };
                    cluster.ink(&mut lattice, &mut clipper, spacing, &mut strokes[tier]);
                }
            }
        }
        strokes.into_iter().flat_map(Strokes::finish).collect()
    };
    let hatched = |zone: &Zone| -> Vec<Item> {
        let row = |y: f64| (y / pitch / ROW_HEIGHT).round() as i64;
        in_strips(row(zone.bounds.y0)..row(zone.bounds.y1) + 1, ROWS_IN_STRIP, |rows| {
            strip(zone, rows)
        })
    };
    zones.iter().flat_map(hatched).collect()
}

struct Band<'a> {
    pitch: f64,
    widths: [f64; 2],
    noise: Noise,
    to_open_rock: &'a Field,
}

impl Band<'_> {
    /// How far inside the band's outer edge a site lies. `luck`, from 0 to 1, makes that edge ragged.
    fn slack(&self, zone: &Zone, site: Point, [depth, rolled]: [f64; 2], luck: f64) -> f64 {
        if rolled < -0.3 && depth > 0.5 {
            return f64::MAX;
        }
        let to_end = zone.to_loose_end(site, depth);
        let share = 0.65 * smoothstep(-0.6, 0.6, self.noise.at(site)) + 0.35 * luck;
        // Strokes reach about 0.25 further than the middle of their cluster.
        let width = (lerp(self.widths[0], self.widths[1], share) - 0.25)
            * smoothstep(-FADE / 2.0, FADE, to_end);
        // From open ground by the end of a wall, a stroke could miss the wall and not be cut.
        let is_past_end = to_end < 0.05 || (depth < 0.0 && to_end - depth < self.pitch);
        if is_past_end { 0.0 } else { width - depth.min(rolled) }
    }

    fn outward(&self, zone: &Zone, site: Point, is_rolled: bool) -> Vec2 {
        if is_rolled { -self.to_open_rock.uphill(site) } else { zone.inward(site) }
    }
}

struct Cluster {
    key: Key,
    site: Point,
    depth: f64,
    /// The way to bare rock, at the edge of the band, where strokes end unevenly.
    outward: Option<Vec2>,
}

impl Cluster {
    fn ink(
        &self,
        lattice: &mut Lattice,
        clipper: &mut Clipper,
        spacing: f64,
        strokes: &mut Strokes,
    ) {
        let (site, pitch, is_fringe) = (self.site, lattice.pitch, self.outward.is_some());
        let is_near_edge = self.depth < pitch * if is_fringe { 1.1 } else { 0.9 };
        if is_near_edge && !clipper.move_to(square(site, 0.85 * pitch)) && self.depth < 0.0 {
            return;
        }
        let seed = lattice.seed(self.key).nth(4);
        let along = lattice.heading(self.key, site);
        let outward = self.outward.unwrap_or_default();
        let borders = lattice.neighbours(self.key).map(|neighbour| {
            let way = neighbour - site;
            // Towards bare rock there is no neighbour to stop at.
            let shares = if way.dot(outward) > 0.5 * pitch { LOOSE_END } else { (0.5, 0.5) };
            Border { way, shares }
        });

        let spacing = spacing * (1.0 + 0.08 * seed.offset().x);
        let count = (1.24 * pitch / spacing) as usize + 2;
        // Half way between two strokes, give or take half a spacing.
        let middle = (count / 2) as f64 - 0.5 + 0.5 * seed.offset().y;
        let shortest = spacing * if is_fringe { 1.6 } else { 0.7 };
        for index in 0..=count {
            let (luck, stray) = (seed.nth(index), seed.nth(index).offset());
            let aside = along.turn_90() * (index as f64 - middle + 0.07 * stray.x) * spacing;
            let direction = along + along.turn_90() * 0.035 * stray.y;
            let [back, ahead] = extent(aside, direction, 0.85 * pitch, &borders, luck);
            if ahead - back <= shortest {
                continue;
            }
            // To and fro, as a hand does it, which also keeps the moves in a file short.
            let (from, to) = if index % 2 == 0 { (back, ahead) } else { (ahead, back) };
            let stroke = Line::new(site + aside + direction * from, site + aside + direction * to);
            if is_near_edge {
                clipper.cut(stroke, |part| {
                    if part.p0.distance_squared(part.p1) > SHORTEST_PART * SHORTEST_PART {
                        strokes.add(part)
                    }
                })
            } else {
                strokes.add(stroke)
            }
        }
    }
}

/// One side of a cluster's cell.
struct Border {
    /// From its site to the neighbour's.
    way: Vec2,
    /// The least and the most of that way that a stroke may go.
    shares: (f64, f64),
}

/// How far back and ahead a stroke through `aside` may run in `direction`, up to `reach`.
fn extent(aside: Vec2, direction: Vec2, reach: f64, borders: &[Border], luck: Seed) -> [f64; 2] {
    let (mut back, mut ahead) = (-reach, reach);
    for (side, &Border { way, shares: (least, most) }) in borders.iter().enumerate() {
        let share = if least < most { lerp(least, most, luck.nth(side).unit()) } else { least };
        let rate = way.dot(direction);
        let stop = (share * way.hypot2() - way.dot(aside)) / rate;
        if rate > 0.0 {
            ahead = ahead.min(stop);
        } else if rate < 0.0 {
            back = back.max(stop);
        }
    }
    [back, ahead]
}
