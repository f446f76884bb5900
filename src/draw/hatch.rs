//! Rock hatching: clusters of parallel strokes, each cut to its own Voronoi cell.
//!
//! Clusters lie on a jittered hexagonal lattice. That keeps them as evenly apart as a Poisson disc
//! would, while each depends only on its place.

use super::canvas::Canvas;
use super::zone::Zone;
use crate::geom::{Line, Noise, Point, Vec2, heading, lerp, smoothstep, square};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Hatch;
use kurbo::BezPath;
use std::f64::consts::PI;

const NEIGHBOURS: [(i64, i64); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
const ROW_HEIGHT: f64 = 0.866;
/// As a share of the pitch. With more, cells would border clusters beyond the six neighbours.
const JITTER: f64 = 0.27;
/// Rock that a disc of this radius cannot roll into is hatched solid, lest it be taken for a room.
const OPEN_ROCK: f64 = 2.7;
/// The band thins out over this distance to the loose end of a wall.
const FADE: f64 = 3.5;

pub fn draw(canvas: &Canvas, zones: &[Zone], hatch: &Hatch, color: Color) -> Vec<Item> {
    let seed = Seed::new("hatch");
    let lattice = Lattice { seed, pitch: hatch.cluster * canvas.coarseness() };
    let loose = canvas.view.walls.iter().filter(|wall| !wall.is_closed());
    let band = Band {
        widths: hatch.band,
        noise: Noise::new(seed, 3.4),
        loose_ends: loose
            .flat_map(|wall| [wall.points[0], wall.points[wall.points.len() - 1]])
            .collect(),
    };
    let mut path = BezPath::new();
    for zone in zones {
        let pitch = lattice.pitch;
        let rows = (zone.bounds.y0 / pitch / ROW_HEIGHT).floor() as i64
            ..=(zone.bounds.y1 / pitch / ROW_HEIGHT).ceil() as i64;
        for r in rows {
            let column = |x: f64| (x / pitch - r as f64 / 2.0).round() as i64;
            for q in column(zone.bounds.x0)..=column(zone.bounds.x1) {
                let site = lattice.site((q, r));
                let depth = zone.depth(site);
                if depth > -0.75 * pitch {
                    let slack = band.width(zone, site, depth, seed.at(q, r).nth(3).unit()) - depth;
                    if slack > 0.0 {
                        let cluster = Cluster {
                            key: (q, r),
                            site,
                            is_fringe: slack < 0.6 * pitch && depth > 0.0,
                        };
                        cluster.ink(&lattice, zone, hatch.spacing * canvas.coarseness(), &mut path);
                    }
                }
            }
        }
    }
    canvas.strokes(&path, color, hatch.width)
}

struct Band {
    widths: [f64; 2],
    noise: Noise,
    loose_ends: Vec<Point>,
}

impl Band {
    /// How far from the wall clusters lie here. `luck`, from 0 to 1, makes the edge ragged.
    fn width(&self, zone: &Zone, site: Point, depth: f64, luck: f64) -> f64 {
        if depth > self.widths[1].max(OPEN_ROCK) {
            return 0.0;
        }
        let fade = self
            .loose_ends
            .iter()
            .map(|end| smoothstep(0.0, FADE, end.distance(site) - depth.abs()))
            .fold(1.0, f64::min);
        if zone.is_rock() && fade > 0.5 && depth > 0.0 && is_enclosed(zone, site, depth) {
            return f64::MAX;
        }
        let share = 0.7 * smoothstep(-0.6, 0.6, self.noise.at(site)) + 0.3 * luck;
        (lerp(self.widths[0], self.widths[1], share) - 0.2) * fade.sqrt()
            - if fade < 0.01 { 9.0 } else { 0.0 }
    }
}

fn is_enclosed(zone: &Zone, site: Point, depth: f64) -> bool {
    let further = site + zone.inward(site) * (OPEN_ROCK - depth).max(0.0);
    zone.bounds.contains(further) && zone.depth(further).abs() < OPEN_ROCK * 0.8
}

struct Lattice {
    seed: Seed,
    pitch: f64,
}

impl Lattice {
    fn site(&self, (q, r): (i64, i64)) -> Point {
        let seed = self.seed.at(q, r);
        let jitter = Vec2::new(seed.unit() - 0.5, seed.nth(1).unit() - 0.5) * 2.0 * JITTER;
        ((Vec2::new(q as f64 + r as f64 / 2.0, r as f64 * ROW_HEIGHT) + jitter) * self.pitch)
            .to_point()
    }

    /// The strokes' direction, in sixths of a half turn, which no neighbour shares.
    ///
    /// No two neighbours are of the same of three classes, and each class chooses after the ones
    /// before it. The first two keep to five directions, so that the last always has one free.
    fn direction(&self, (q, r): (i64, i64)) -> u32 {
        let class = |(q, r): (i64, i64)| (q - r).rem_euclid(3);
        let mut free: u32 = [0b001_111, 0b011_111, 0b111_111][class((q, r)) as usize];
        let mut near = 0;
        for neighbour in NEIGHBOURS.map(|(dq, dr)| (q + dq, r + dr)) {
            if class(neighbour) < class((q, r)) {
                let taken = self.direction(neighbour);
                free &= !(1 << taken);
                near |= (1 << ((taken + 1) % 6)) | (1 << ((taken + 5) % 6));
            }
        }
        let choices = if free & !near != 0 { free & !near } else { free };
        let pick = (self.seed.at(q, r).nth(2).unit() * f64::from(choices.count_ones())) as usize;
        (0..6).filter(|direction| choices >> direction & 1 == 1).nth(pick).unwrap_or(0)
    }

    /// The whole pattern turns slowly across the map, so that no six angles stand out.
    fn angle(&self, key: (i64, i64), site: Point) -> f64 {
        f64::from(self.direction(key)) * PI / 6.0 + 0.083 * site.x + 0.057 * site.y
    }
}

struct Cluster {
    key: (i64, i64),
    site: Point,
    /// At the outer edge of the band, where strokes end unevenly.
    is_fringe: bool,
}

impl Cluster {
    fn ink(&self, lattice: &Lattice, zone: &Zone, spacing: f64, path: &mut BezPath) {
        let (site, pitch) = (self.site, lattice.pitch);
        let mut dice = lattice.seed.at(self.key.0, self.key.1).nth(4).dice();
        let along = heading(lattice.angle(self.key, site));
        let borders =
            NEIGHBOURS.map(|(dq, dr)| lattice.site((self.key.0 + dq, self.key.1 + dr)) - site);
        let is_near_edge = zone.depth(site) < pitch * 1.1;
        let edges = if is_near_edge { zone.edges_near(square(site, pitch)) } else { Vec::new() };
        let outward = if self.is_fringe { zone.inward(site) } else { Vec2::ZERO };

        let spacing = spacing * dice.between(0.92, 1.08);
        let (reach, phase) = ((0.8 * pitch / spacing).ceil() as i32, dice.spread(0.5));
        for index in -reach..=reach {
            let aside = along.turn_90() * spacing * (f64::from(index) + phase + dice.spread(0.07));
            let along = along + along.turn_90() * dice.spread(0.035);
            let mut ends = [-pitch * 0.85, pitch * 0.85];
            for border in borders {
                // Towards bare rock there is no neighbour to stop at.
                let is_loose = border.dot(outward) > 0.5 * pitch;
                let share = if is_loose { dice.between(0.35, 0.75) } else { 0.475 };
                let (room, rate) = (share * border.hypot2() - aside.dot(border), along.dot(border));
                if rate > 0.0 {
                    ends[1] = ends[1].min(room / rate);
                } else {
                    ends[0] = ends[0].max(room / rate.min(-1e-9));
                }
            }
            if ends[1] - ends[0] > spacing * if self.is_fringe { 1.6 } else { 0.7 } {
                let [from, to] = ends.map(|end| site + aside + along * end);
                zone.clip(Line::new(from, to), &edges, |part| {
                    if part.p0.distance(part.p1) > 0.09 {
                        path.move_to(part.p0);
                        path.line_to(part.p1);
                    }
                });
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
