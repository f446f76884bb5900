//! Moves walls without closing a way, wearing through rock, or making a wall cross itself.

use super::Outline;
use crate::geom::{Line, Point, RectIndex, Vec2, bounds, line};
use rayon::prelude::*;

/// The promised 0.6 and 0.4, with room for rounding.
const NARROWEST_WAY: f64 = 0.72;
const THINNEST_ROCK: f64 = 0.5;
/// Walls fewer than this many vertices apart are the two sides of a corner, not of a way.
const CORNER_VERTICES: usize = 6;
const CORNER_GAP: f64 = 0.16;
/// Each round shrinks the offending moves by this; after enough they are dropped.
const DAMPING: f32 = 0.7;
const MIN_SHARE: f32 = 0.1;
const PAIRS_AT_ONCE: usize = 4096;

/// Two walls, the lower first.
type Pair = [usize; 2];

pub struct Clearance {
    /// The walls as they were, which is what their gaps are measured against.
    original: Vec<Line>,
    /// For each wall, the last that makes a corner with it.
    corner_ends: Vec<usize>,
}

impl Clearance {
    pub fn new(outline: &Outline) -> Self {
        // The end of one ring and the start of the next are near by index, but are no corner.
        let corner_ends = outline
            .rings
            .iter()
            .flat_map(|ring| ring.clone().map(|wall| ring.end.min(wall + CORNER_VERTICES) - 1));
        let original = (0..outline.points.len()).map(|wall| outline.edge(wall));
        Self { original: original.collect(), corner_ends: corner_ends.collect() }
    }

    /// Moves each vertex by as much of its offset as keeps every gap. The gaps hold before the move,
    /// so damping always ends.
    pub fn shift(&self, outline: &mut Outline, offsets: &[Vec2]) {
        let start: Vec<Point> = outline.points.clone();
        let mut shares: Vec<f32> = outline.freedom.iter().map(|&freedom| freedom as f32).collect();
        let mut is_moving: Vec<bool> = offsets.iter().map(|&offset| offset != Vec2::ZERO).collect();
        let pairs = at_risk(outline, offsets);
        while is_moving.contains(&true) {
            for vertex in (0..start.len()).filter(|&vertex| is_moving[vertex]) {
                outline.points[vertex] =
                    start[vertex] + offsets[vertex] * f64::from(shares[vertex]);
            }
            let has_moved: Vec<bool> = (0..start.len())
                .map(|wall| is_moving[wall] || is_moving[outline.next[wall]])
                .collect();
            let is_broken = |&&[a, b]: &&Pair| {
                (has_moved[a] || has_moved[b]) && self.is_too_narrow(outline, [a, b])
            };
            let broken: Vec<&Pair> =
                pairs.par_iter().with_min_len(PAIRS_AT_ONCE).filter(is_broken).collect();
            is_moving.fill(false);
            for vertex in broken.into_iter().flatten().flat_map(|&wall| [wall, outline.next[wall]])
            {
                is_moving[vertex] = shares[vertex] > 0.0;
            }
            for (share, _) in shares.iter_mut().zip(&is_moving).filter(|(_, is_so)| **is_so) {
                *share = if *share > MIN_SHARE { *share * DAMPING } else { 0.0 };
            }
        }
    }

    fn is_too_narrow(&self, outline: &Outline, [a, b]: Pair) -> bool {
        let (old, other) = (self.original[a], self.original[b]);
        let (most, share) = if b <= self.corner_ends[a] {
            (CORNER_GAP, 0.4)
        } else if (old.p1 - old.p0).cross(other.midpoint() - old.p0) > 0.0 {
            (NARROWEST_WAY, 0.85)
        } else {
            (THINNEST_ROCK, 0.85)
        };
        let [a, b] = [a, b].map(|wall| outline.edge(wall));
        if !bounds([a.p0, a.p1]).inflate(most, most).overlaps(bounds([b.p0, b.p1])) {
            return false;
        }
        let gap = line::gap(a, b);
        gap < most && gap < line::gap(old, other) * share
    }
}

/// The walls that share no vertex, and that some part of the move could bring too near.
fn at_risk(outline: &Outline, offsets: &[Vec2]) -> Vec<Pair> {
    let (points, next) = (&outline.points, &outline.next);
    let swept = |(a, &b): (usize, &usize)| {
        bounds([points[a], points[b], points[a] + offsets[a], points[b] + offsets[b]])
    };
    let mut pairs = RectIndex::of(next.iter().enumerate().map(swept)).pairs(NARROWEST_WAY);
    pairs.retain(|&[a, b]| next[a] != b && next[b] != a);
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Polygon, Rect};

    #[test]
    fn rings_that_are_neighbours_by_index_keep_their_rock() {
        let room = |x: f64| Polygon::rectangle(Rect::new(x, 0.0, x + 2.0, 2.0)).outer().to_vec();
        let mut outline = Outline::of_rings([room(0.0), room(2.8)].into_iter());
        let offsets = [[Vec2::new(0.4, 0.0); 4], [Vec2::new(-0.4, 0.0); 4]].concat();
        Clearance::new(&outline).shift(&mut outline, &offsets);
        let rock = line::gap(outline.edge(1), outline.edge(7));
        assert!((THINNEST_ROCK..0.8).contains(&rock), "{rock}");
    }
}
