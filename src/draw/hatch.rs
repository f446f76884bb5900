//! Rock hatching: clusters of parallel strokes, each cut to its own Voronoi cell.
//!
//! Clusters lie on a jittered hexagonal lattice. That keeps them as evenly apart as a Poisson disc
//! would, while each depends only on its place.

use super::canvas::Canvas;
use super::strokes::Strokes;
use super::zone::Zone;
use crate::geom::{Field, Line, Noise, Point, Vec2, heading, lerp, smoothstep, square};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Hatch;
use rayon::prelude::*;
use std::f64::consts::PI;

const NEIGHBOURS: [(i64, i64); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
const ROWS_IN_STRIP: usize = 6;
const ROW_HEIGHT: f64 = 0.866;
/// As a share of the pitch. With more, cells would border clusters beyond the six neighbours.
const JITTER: f64 = 0.27;

/// The band thins out over this distance to the loose end of a wall.
const FADE: f64 = 2.0;
/// With `fade`, strokes are heavier and closer by the wall, and lighter deep in the rock.
const WEIGHTS: [f64; 3] = [0.4, -0.1, -0.45];
const SPREADS: [f64; 3] = [-0.15, 0.2, 1.1];

pub fn draw(canvas: &Canvas, zones: &[Zone], hatch: &Hatch, color: Color) -> Vec<Item> {
    let seed = Seed::new("hatch");
    let lattice = Lattice { seed, pitch: hatch.cluster * canvas.coarseness() };

    let band = Band {
        widths: hatch.band,
        noise: Noise::new(seed, 3.4),
        to_open_rock: canvas.to_open_rock(),
    };
    let (pitch, spacing) = (lattice.pitch, hatch.spacing * canvas.coarseness());
    let width = hatch.width * canvas.fineness();
    let strip = |zone: &Zone, rows: &[i64]| {
        let mut strokes =
            WEIGHTS.map(|weight| canvas.strokes(color, width * (1.0 + hatch.fade * weight)));
        for &r in rows {
            let column = |x: f64| (x / pitch - r as f64 / 2.0).round() as i64;
            for q in column(zone.bounds.x0)..=column(zone.bounds.x1) {
                let site = lattice.site((q, r));
                let depth = zone.depth(site);
                if depth > -0.6 * pitch {
                    let luck = seed.at(q, r).nth(3).unit();
                    let (slack, outward) = band.slack(zone, site, depth, luck);
                    if slack > 0.0 {
                        let outward = (slack < 0.7 * pitch && depth > 0.0).then_some(outward);
                        let remoteness = depth / canvas.coarseness() + 0.4 * luck;
                        let tier = usize::from(remoteness > 0.75) + usize::from(remoteness > 1.55);
                        let spacing = spacing * (1.0 + hatch.fade * SPREADS[tier]);
                        Cluster { key: (q, r), site, depth, outward }.ink(
                            &lattice,
                            zone,
                            spacing,
                            &mut strokes[tier],
                        );
                    }
                }
            }
        }
        strokes.into_iter().flat_map(Strokes::finish)
    };
    let hatched = |zone: &Zone| -> Vec<Item> {
        let row = |y: f64| (y / pitch / ROW_HEIGHT).round() as i64;
        let rows: Vec<i64> = (row(zone.bounds.y0)..=row(zone.bounds.y1)).collect();
        rows.par_chunks(ROWS_IN_STRIP).flat_map_iter(|rows| strip(zone, rows)).collect()
    };
    zones.iter().flat_map(hatched).collect()
}

struct Band<'a> {
    widths: [f64; 2],
    noise: Noise,
    to_open_rock: &'a Field,
}

impl Band<'_> {
    /// How far inside the band's outer edge a site lies, and the way out. `luck`, from 0 to 1, makes
    /// that edge ragged.
    fn slack(&self, zone: &Zone, site: Point, depth: f64, luck: f64) -> (f64, Vec2) {
        let rolled = zone.rolled_depth(site);
        if depth.min(rolled) < -0.3 && depth > 0.5 {
            return (f64::MAX, Vec2::ZERO);
        }
        if depth.min(rolled) > self.widths[1] {
            return (0.0, Vec2::ZERO);
        }
        let to_end = zone.to_loose_end(site, depth);
        let share = 0.65 * smoothstep(-0.6, 0.6, self.noise.at(site)) + 0.35 * luck;
        // Strokes reach about 0.25 further than the middle of their cluster.
        let width = (lerp(self.widths[0], self.widths[1], share) - 0.25)
            * smoothstep(-FADE / 2.0, FADE, to_end);
        match (to_end < 0.05, rolled < depth) {
            (true, _) => (0.0, Vec2::ZERO),
            (_, true) => (width - rolled, -self.to_open_rock.uphill(site)),
            (_, false) => (width - depth, zone.inward(site)),
        }
    }
}

struct Lattice {
    seed: Seed,
    pitch: f64,
}

impl Lattice {
    fn site(&self, (q, r): (i64, i64)) -> Point {
        let jitter = self.seed.at(q, r).offset() * JITTER;
        ((Vec2::new(q as f64 + r as f64 / 2.0, r as f64 * ROW_HEIGHT) + jitter) * self.pitch)
            .to_point()
    }

    /// The strokes' direction, in sixths of a half turn, which no neighbour shares.
    ///
    /// No two neighbours are of the same of three classes, and each class chooses after the ones
    /// before it. The first two keep to five directions, so that the last always has one free.
    fn direction(&self, (q, r): (i64, i64)) -> u32 {
        let class = (q - r).rem_euclid(3) as usize;
        // Every other neighbour is of the class before.
        let earlier = NEIGHBOURS
            .iter()
            .skip(usize::from(class == 1))
            .step_by(if class == 1 { 2 } else { 1 })
            .take(3 * class);
        let taken =
            earlier.fold(0u32, |taken, (dq, dr)| taken | 1 << self.direction((q + dq, r + dr)));
        let free = [0b001_111, 0b011_111, 0b111_111][class] & !taken;
        let far = free & !(taken << 1 | taken >> 5 | taken >> 1 | taken << 5);
        let choices = if far != 0 { far } else { free };
        let pick = (self.seed.at(q, r).nth(2).unit() * f64::from(choices.count_ones())) as u32;
        (0..pick).fold(choices, |rest, _| rest & (rest - 1)).trailing_zeros()
    }

    /// The whole pattern turns slowly across the map, so that no six angles stand out.
    fn angle(&self, key: (i64, i64), site: Point) -> f64 {
        f64::from(self.direction(key)) * PI / 6.0 + 0.083 * site.x + 0.057 * site.y
    }
}

/// The way to a neighbouring cluster, measured along the strokes and across them.
struct Border {
    along: f64,
    aside: f64,
    squared: f64,
    is_loose: bool,
}

struct Cluster {
    key: (i64, i64),
    site: Point,
    depth: f64,
    /// The way to bare rock, at the edge of the band, where strokes end unevenly.
    outward: Option<Vec2>,
}

impl Cluster {
    fn ink(&self, lattice: &Lattice, zone: &Zone, spacing: f64, strokes: &mut Strokes) {
        let (site, pitch, is_fringe) = (self.site, lattice.pitch, self.outward.is_some());
        let mut dice = lattice.seed.at(self.key.0, self.key.1).nth(4).dice();
        let along = heading(lattice.angle(self.key, site));
        let borders =
            NEIGHBOURS.map(|(dq, dr)| lattice.site((self.key.0 + dq, self.key.1 + dr)) - site);
        let is_near_edge = self.depth < pitch * if is_fringe { 1.1 } else { 0.9 };
        let edges =
            if is_near_edge { zone.edges_near(square(site, 0.85 * pitch)) } else { Vec::new() };
        let outward = self.outward.unwrap_or_default();

        // Towards bare rock there is no neighbour to stop at.
        let borders = borders.map(|border| Border {
            along: border.dot(along),
            aside: border.cross(along),
            squared: border.hypot2(),
            is_loose: border.dot(outward) > 0.5 * pitch,
        });

        let spacing = spacing * dice.between(0.92, 1.08);
        let (reach, phase) = ((0.65 * pitch / spacing + 0.5) as i32, dice.spread(0.5));
        for index in -reach..=reach {
            let luck = dice.seed().offset();
            let (aside, slant) =
                (spacing * (f64::from(index) + phase + 0.07 * luck.x), 0.035 * luck.y);
            let mut ends = [-pitch * 0.85, pitch * 0.85];
            for border in &borders {
                let share = if border.is_loose { dice.between(0.35, 0.75) } else { 0.5 };
                let rate = border.along - slant * border.aside;
                let stop = (share * border.squared + aside * border.aside) / rate;
                if rate > 0.0 && stop < ends[1] {
                    ends[1] = stop;
                } else if rate <= 0.0 && stop > ends[0] {
                    ends[0] = stop;
                }
            }
            if ends[1] - ends[0] > spacing * if is_fringe { 1.6 } else { 0.7 } {
                // To and fro, as a hand does it, which also keeps the moves in a file short.
                let (from, to) =
                    if index % 2 == 0 { (ends[1], ends[0]) } else { (ends[0], ends[1]) };
                let place = |end: f64| site + along * end + along.turn_90() * (aside + slant * end);
                let stroke = Line::new(place(from), place(to));
                if is_near_edge {
                    zone.clip(stroke, &edges, |part| {
                        if part.length() > 0.09 {
                            strokes.add(part)
                        }
                    })
                } else {
                    strokes.add(stroke)
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_neighbours_share_a_direction() {
        let lattice = Lattice { seed: Seed::new("hatch"), pitch: 0.6 };
        for (q, r) in (-30..30).flat_map(|q| (-30..30).map(move |r| (q, r))) {
            for (dq, dr) in NEIGHBOURS {
                assert_ne!(lattice.direction((q, r)), lattice.direction((q + dq, r + dr)));
            }
        }
    }
}
