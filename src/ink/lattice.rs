//! Where bundles of hatching lie, and which way their strokes run.
//!
//! They lie on a jittered hexagonal lattice. That keeps them as evenly apart as a Poisson disc
//! would, while each depends only on its place.

use crate::geom::{Point, Vec2, heading};
use crate::seed::Seed;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

/// A site's column and row.
pub type Key = (i64, i64);

pub const ROW_HEIGHT: f64 = 0.866;
const NEIGHBOURS: [Key; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
/// As a share of the pitch.
const JITTER: f64 = 0.27;
/// A direction depends on sites up to so many steps away.
const RIM: i64 = 2;
const UNKNOWN: u8 = u8::MAX;

/// A part of the lattice, which remembers the directions that it has worked out.
pub struct Lattice {
    pitch: f64,
    first: Key,
    columns: usize,
    seeds: Vec<Seed>,
    directions: Vec<u8>,
}

impl Lattice {
    pub fn new(
        seed: Seed,
        pitch: f64,
        columns: RangeInclusive<i64>,
        rows: RangeInclusive<i64>,
    ) -> Self {
        let [columns, rows] =
            [columns, rows].map(|range| range.start() - RIM..range.end() + RIM + 1);
        let (first, width) = ((columns.start, rows.start), columns.clone().count());
        let mut seeds = Vec::with_capacity(width * rows.clone().count());
        rows.for_each(|r| seeds.extend(columns.clone().map(|q| seed.at(q, r))));
        Self { pitch, first, columns: width, directions: vec![UNKNOWN; seeds.len()], seeds }
    }

    fn index(&self, (q, r): Key) -> usize {
        (r - self.first.1) as usize * self.columns + (q - self.first.0) as usize
    }

    pub fn seed(&self, key: Key) -> Seed {
        self.seeds[self.index(key)]
    }

    pub fn site(&self, (q, r): Key) -> Point {
        let jitter = self.seed((q, r)).offset() * JITTER;
        ((Vec2::new(q as f64 + r as f64 / 2.0, r as f64 * ROW_HEIGHT) + jitter) * self.pitch)
            .to_point()
    }

    /// The whole pattern turns slowly across the map, so that no six angles stand out.
    pub fn heading(&mut self, key: Key, site: Point) -> Vec2 {
        heading(f64::from(self.direction(key)) * PI / 6.0 + 0.083 * site.x + 0.057 * site.y)
    }

    /// The strokes' direction, in sixths of a half turn, which no neighbour shares.
    #[inline]
    fn direction(&mut self, key: Key) -> u8 {
        let index = self.index(key);
        if self.directions[index] == UNKNOWN {
            self.directions[index] = self.choose(key);
        }
        self.directions[index]
    }

    /// No two neighbours are of the same of three classes, and each class chooses after the ones
    /// before it. The first two keep to five directions, so that the last always has one free.
    fn choose(&mut self, (q, r): Key) -> u8 {
        let class = (q - r).rem_euclid(3) as usize;
        // Every other neighbour is of the class before.
        let earlier: &[Key] = match class {
            0 => &[],
            1 => &[NEIGHBOURS[1], NEIGHBOURS[3], NEIGHBOURS[5]],
            _ => &NEIGHBOURS,
        };
        let taken = earlier
            .iter()
            .fold(0u32, |taken, (dq, dr)| taken | 1 << self.direction((q + dq, r + dr)));
        let free = [0b001_111, 0b011_111, 0b111_111][class] & !taken;
        let far = free & !(taken << 1 | taken >> 5 | taken >> 1 | taken << 5);
        let choices = if far != 0 { far } else { free };
        let pick = (self.seed((q, r)).nth(2).unit() * f64::from(choices.count_ones())) as u32;
        (0..6).filter(|direction| choices & 1 << direction != 0).nth(pick as usize).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_neighbours_share_a_direction_even_across_strips() {
        let lattice =
            |key: Key| Lattice::new(Seed::new("hatch"), 0.6, key.0..=key.0, key.1..=key.1);
        let direction = |key| lattice(key).direction(key);
        for (q, r) in (-30..30).flat_map(|q| (-30..30).map(move |r| (q, r))) {
            for (dq, dr) in NEIGHBOURS {
                assert_ne!(direction((q, r)), direction((q + dq, r + dr)));
            }
        }
    }
}
