//! Moves walls without closing a way, wearing through rock, or making a wall cross itself.

use super::Outline;
use crate::geom::{Boxes, Edges, Line, Point, Vec2, bounds, line};

/// The promised 0.6 and 0.4, with room for rounding.
const NARROWEST_WAY: f64 = 0.72;
const THINNEST_ROCK: f64 = 0.5;
/// Walls fewer than this many vertices apart are the two sides of a corner, not of a way.
const CORNER_VERTICES: usize = 6;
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
        Self { original, reach: NARROWEST_WAY + closing, before, corner_ends }
    }

    /// Moves each vertex by as much of its offset as keeps every gap. The gaps hold before the move,
    /// so damping always ends.
    pub fn shift(&self, outline: &mut Outline, offsets: &[Vec2]) {
        let start: Vec<Point> = outline.points.clone();
        let mut shares: Vec<f32> = outline.freedom.iter().map(|&freedom| freedom as f32).collect();
        let mut moved: Vec<usize> =
            (0..start.len()).filter(|&vertex| offsets[vertex] != Vec2::ZERO).collect();
        let mut facing = None;
        while !moved.is_empty() {
            let (mut walls, mut has_moved) = (Vec::new(), vec![false; start.len()]);
            for vertex in moved {
                outline.points[vertex] =
                    start[vertex] + offsets[vertex] * f64::from(shares[vertex]);
                let own = [self.before[vertex], vertex].into_iter();
                walls.extend(own.filter(|&wall| !std::mem::replace(&mut has_moved[wall], true)));
            }
            let closed = || {
                let facing =
                    facing.get_or_insert_with(|| self.facing(outline, &start, offsets, &walls));
                let is_closed = |&[a, b]: &Pair| {
                    (has_moved[a] | has_moved[b]) && self.is_broken(outline, [a, b], false)
                };
                facing.iter().copied().filter(is_closed).collect::<Vec<_>>()
            };
            let (closed, pinched) =
                rayon::join(closed, || self.pinched(outline, &walls, &has_moved));
            let broken = closed.into_iter().chain(pinched).flatten();
            moved = broken.flat_map(|wall| [wall, outline.next[wall]]).collect();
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
            Boxes::of(outline.next.iter().enumerate().map(swept)).each_pair(NARROWEST_WAY, add);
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
            if self.is_broken(outline, [a, b], true) && outline.next[b] != a {
                pinched.push([a, b]);
            }
        };
        for &wall in walls {
            (wall + 2..self.corner_ends[wall] + 1).for_each(|later| check(wall, later));
            // An earlier wall that has moved checks the pair itself.
            (wall.saturating_sub(CORNER_VERTICES - 1)..wall.saturating_sub(1))
                .filter(|&earlier| !has_moved[earlier] && wall <= self.corner_ends[earlier])
                .for_each(|earlier| check(earlier, wall));
        }
        pinched
    }

    #[inline(always)]
    fn is_broken(&self, outline: &Outline, [a, b]: Pair, is_corner: bool) -> bool {
        let walls = [outline.edge(a), outline.edge(b)];
        !are_plainly_apart(walls, if is_corner { CORNER_GAP } else { NARROWEST_WAY })
            && is_too_narrow(walls, [self.original.line(a), self.original.line(b)], is_corner)
    }
}

/// Whether the walls' shadows on the line through their middles are more than `gap` apart.
#[inline(always)]
fn are_plainly_apart([a, b]: [Line; 2], gap: f64) -> bool {
    let axis = b.midpoint() - a.midpoint();
    let half_shadow = |wall: Line| (wall.p1 - wall.p0).dot(axis).abs() / 2.0;
    let between = axis.hypot2() - half_shadow(a) - half_shadow(b);
    between > 0.0 && between * between > gap * gap * axis.hypot2()
}

fn is_too_narrow(walls: [Line; 2], [old, other]: [Line; 2], is_corner: bool) -> bool {
    let (most, share) = if is_corner {
        (CORNER_GAP, 0.4)
    } else if (old.p1 - old.p0).cross(other.midpoint() - old.p0) > 0.0 {
        (NARROWEST_WAY, 0.85)
    } else {
        (THINNEST_ROCK, 0.85)
    };
    let gap = line::gap(walls[0], walls[1]);
    gap < most && gap < line::gap(old, other) * share
}
