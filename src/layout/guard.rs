//! Moves walls without closing a way, wearing through rock, or making a wall cross itself.

use super::Outline;
use super::shadows::{AT_ONCE, Shadows};
use crate::geom::{Boxes, Edges, Line, Point, Vec2, bounds, line};

/// The promised 0.6 and 0.4, with room for rounding.
const NARROWEST_WAY: f64 = 0.72;
const THINNEST_ROCK: f64 = 0.5;
/// Walls fewer than this many vertices apart are the two sides of a corner, not of a way.
const CORNER_VERTICES: usize = 2 + AT_ONCE;
const CORNER_GAP: f64 = 0.16;
/// Each round shrinks the offending moves by this; after enough they are dropped.
const DAMPING: f32 = 0.7;
const LEAST_SHARE: f32 = 0.1;
/// When fewer than one wall in so many moves, it is quicker to look round each.
const FEW: usize = 12;

/// Two walls, the lower first.
type Pair = [usize; 2];

pub struct Guard {
    /// The walls as they were, which is what their gaps are measured against.
    original: Edges,
    /// Walls that were further apart than this cannot come too near.
    reach: f64,
    /// The vertex before each, round its ring.
    before: Vec<usize>,
    /// For each wall, the last that makes a corner with it.
    corner_ends: Vec<usize>,
    /// Of the walls as they are now.
    shadows: Shadows,
}

impl Guard {
    /// Guards the walls against moves that bring two of them up to `closing` nearer.
    pub fn new(outline: &Outline, closing: f64) -> Self {
        let mut before = vec![0; outline.points.len()];
        outline.next.iter().enumerate().for_each(|(vertex, &next)| before[next] = vertex);
        // The end of one ring and the start of the next are near by index, but are no corner.
        let corner_ends = outline
            .rings
            .iter()
            .flat_map(|ring| ring.clone().map(|wall| ring.end.min(wall + CORNER_VERTICES) - 1));
        let (original, corner_ends) = (outline.edges(), corner_ends.collect());
        Self {
            original,
            reach: NARROWEST_WAY + closing,
            before,
            corner_ends,
            shadows: Shadows::of(outline),
        }
    }

    /// Moves each vertex by as much of its offset as keeps every gap. The gaps hold before the move,
    /// so damping always ends.
    pub fn shift(&mut self, outline: &mut Outline, offsets: &[Vec2]) {
        let start: Vec<Point> = outline.points.clone();
        let mut shares: Vec<f32> = outline.freedom.iter().map(|&freedom| freedom as f32).collect();
        let mut moved: Vec<usize> =
            (0..start.len()).filter(|&vertex| offsets[vertex] != Vec2::ZERO).collect();
        let mut facing = None;
        while !moved.is_empty() {
            let mut has_moved = vec![false; start.len()];
            let mut walls = Vec::with_capacity(2 * moved.len());
            for vertex in moved {
                outline.points[vertex] =
                    start[vertex] + offsets[vertex] * f64::from(shares[vertex]);
                let own = [self.before[vertex], vertex].into_iter();
                walls.extend(own.filter(|&wall| !std::mem::replace(&mut has_moved[wall], true)));
            }
            walls.iter().for_each(|&wall| self.shadows.set(wall, outline.edge(wall)));
            let mut closed = || {
                let facing =
                    facing.get_or_insert_with(|| self.facing(outline, &start, offsets, &walls));
                let is_closed = |&[a, b]: &Pair| {
                    (has_moved[a] | has_moved[b])
                        && !self.shadows.are_apart([a, b], NARROWEST_WAY)
                        && self.is_too_narrow(outline, [a, b], false)
                };
                facing.iter().copied().filter(is_closed).collect::<Vec<_>>()
            };
            let pinched = || self.pinched(outline, &walls, &has_moved);
            // Waking another core takes longer than a few walls do.
            let (closed, pinched) = match walls.len() > start.len() / FEW {
                true => rayon::join(closed, pinched),
                false => (closed(), pinched()),
            };
            let broken = closed.into_iter().chain(pinched);
            moved = Vec::new();
            broken.flatten().for_each(|wall| moved.extend([wall, outline.next[wall]]));
            moved.sort_unstable();
            moved.dedup();
            moved.retain(|&vertex| shares[vertex] > 0.0);
            for &vertex in &moved {
                let share = &mut shares[vertex];
                *share = if *share > LEAST_SHARE { *share * DAMPING } else { 0.0 };
            }
        }
    }

    /// The pairs that make no corner, and that some part of a move of these `walls` from `start`
    /// could bring too near.
    fn facing(
        &self,
        outline: &Outline,
        start: &[Point],
        offsets: &[Vec2],
        walls: &[usize],
    ) -> Vec<Pair> {
        let mut pairs = Vec::new();
        let mut add = |a: usize, b: usize| {
            if b > self.corner_ends[a] && outline.next[b] != a {
                pairs.push([a, b]);
            }
        };
        if walls.len() > start.len() / FEW {
            let swept = |(a, &b): (usize, &usize)| {
                bounds([start[a], start[b], start[a] + offsets[a], start[b] + offsets[b]])
            };
            let boxes = Boxes::of(outline.next.iter().enumerate().map(swept));
            boxes.each_pair(NARROWEST_WAY, |wall| self.corner_ends[wall] + 1, add);
        } else {
            for &wall in walls {
                let Line { p0, p1 } = self.original.line(wall);
                let around = bounds([p0, p1]).inflate(self.reach, self.reach);
                self.original.each_near(around, |other, _| add(wall.min(other), wall.max(other)));
            }
        }
        pairs
    }

    /// The corners that have become too narrow, among those of the `walls` that have moved.
    fn pinched(&self, outline: &Outline, walls: &[usize], has_moved: &[bool]) -> Vec<Pair> {
        let mut pinched = Vec::new();
        let mut check = |a: usize, b: usize| {
            let is_corner = b <= self.corner_ends[a] && outline.next[b] != a;
            if is_corner && self.is_too_narrow(outline, [a, b], true) {
                pinched.push([a, b]);
            }
        };
        let are_all_moved = walls.len() == has_moved.len();
        for &wall in walls {
            self.shadows.near(wall, wall + 2, CORNER_GAP).for_each(|later| check(wall, later));
            // An earlier wall that has moved checks the pair itself.
            if !are_all_moved {
                (self.shadows.near(wall, wall.saturating_sub(CORNER_VERTICES - 1), CORNER_GAP))
                    .filter(|&earlier| earlier + 2 <= wall && !has_moved[earlier])
                    .for_each(|earlier| check(earlier, wall));
            }
        }
        pinched
    }

    fn is_too_narrow(&self, outline: &Outline, [a, b]: Pair, is_corner: bool) -> bool {
        let (old, other) = (self.original.line(a), self.original.line(b));
        let (most, share) = if is_corner {
            (CORNER_GAP, 0.4)
        } else if (old.p1 - old.p0).cross(other.midpoint() - old.p0) > 0.0 {
            (NARROWEST_WAY, 0.85)
        } else {
            (THINNEST_ROCK, 0.85)
        };
        let gap = line::gap(outline.edge(a), outline.edge(b));
        gap < most && gap < line::gap(old, other) * share
    }
}
