//! Moves walls without closing a way, wearing through rock, or making a wall cross itself.

use super::Outline;
use crate::geom::{Edges, Line, Point, Rect, Vec2, line};
use rayon::prelude::*;

/// The promised 0.6 and 0.4, with room for rounding.
const NARROWEST_WAY: f64 = 0.72;
const THINNEST_ROCK: f64 = 0.5;
/// Walls fewer than this many vertices apart are the two sides of a corner, not of a way.
const CORNER_VERTICES: usize = 6;
const CORNER_GAP: f64 = 0.16;
/// Each round shrinks the offending moves by this; after enough they are dropped.
const DAMPING: f32 = 0.7;
const LEAST_SHARE: f32 = 0.1;

pub struct Guard {
    /// The walls as they were, which is what their gaps are measured against.
    original: Edges,
    /// For each wall, the others that could come too near it.
    near: Vec<Vec<u32>>,
}

impl Guard {
    /// Guards the walls against moves that bring two of them up to `closing` nearer.
    pub fn new(outline: &Outline, closing: f64) -> Self {
        let original = outline.edges();
        let reach = NARROWEST_WAY + closing;
        let near = |a: usize| {
            let (wall, mut near) = (outline.edge(a), Vec::with_capacity(24));
            original.each_near(
                Rect::from_points(wall.p0, wall.p1).inflate(reach, reach),
                |b, _| {
                    if b != a && outline.next[a] != b && outline.next[b] != a {
                        near.push(b as u32);
                    }
                },
            );
            near
        };
        let near = (0..outline.points.len()).into_par_iter().with_min_len(100).map(near).collect();
        Self { original, near }
    }

    /// Moves each vertex by as much of its offset as keeps every gap. The gaps hold before the move,
    /// so damping always ends.
    pub fn shift(&self, outline: &mut Outline, offsets: &[Vec2]) {
        let start: Vec<Point> = outline.points.clone();
        let mut shares: Vec<f32> = outline.freedom.iter().map(|&freedom| freedom as f32).collect();
        let mut before = vec![0; start.len()];
        outline.next.iter().enumerate().for_each(|(vertex, &next)| before[next] = vertex);
        let mut moved: Vec<usize> =
            (0..start.len()).filter(|&vertex| offsets[vertex] != Vec2::ZERO).collect();
        let mut boxes: Vec<Extent> =
            (0..start.len()).map(|wall| Extent::of(outline.edge(wall))).collect();
        while !moved.is_empty() {
            for &vertex in &moved {
                outline.points[vertex] =
                    start[vertex] + offsets[vertex] * f64::from(shares[vertex]);
            }
            let mut walls: Vec<usize> =
                moved.drain(..).flat_map(|vertex| [vertex, before[vertex]]).collect();
            walls.sort_unstable();
            walls.dedup();
            // When every wall has moved, each pair would come up twice.
            let is_all = walls.len() == start.len();
            let outline = &*outline;
            walls.iter().for_each(|&wall| boxes[wall] = Extent::of(outline.edge(wall)));
            let offenders = |&a: &usize| {
                let is_broken = |&b: &usize| {
                    let (a, b) = (a.min(b), a.max(b));
                    let gap = if is_corner(outline, a, b) { CORNER_GAP } else { NARROWEST_WAY };
                    boxes[a].may_be_within(gap, boxes[b]) && self.is_broken(outline, a, b)
                };
                let near = self.near[a].iter().map(|&b| b as usize);
                let broken = near.filter(|&b| a < b || !is_all).filter(is_broken);
                broken.flat_map(|b| [a, outline.next[a], b, outline.next[b]]).collect::<Vec<_>>()
            };
            moved = walls.par_iter().with_min_len(300).flat_map_iter(offenders).collect();
            moved.sort_unstable();
            moved.dedup();
            moved.retain(|&vertex| shares[vertex] > 0.0);
            for &vertex in &moved {
                let share = &mut shares[vertex];
                *share = if *share > LEAST_SHARE { *share * DAMPING } else { 0.0 };
            }
        }
    }

    fn is_broken(&self, outline: &Outline, a: usize, b: usize) -> bool {
        let walls = [outline.edge(a), outline.edge(b)];
        let [old, other] = [a, b].map(|wall| self.original.line(wall));
        let (most, share) = if is_corner(outline, a, b) {
            (CORNER_GAP, 0.4)
        } else if (old.p1 - old.p0).cross(other.midpoint() - old.p0) > 0.0 {
            (NARROWEST_WAY, 0.85)
        } else {
            (THINNEST_ROCK, 0.85)
        };
        let gap = line::gap(walls[0], walls[1]);
        gap < most && gap < line::gap(old, other) * share
    }
}

/// The end of one ring and the start of the next are near by index, but are no corner.
fn is_corner(outline: &Outline, a: usize, b: usize) -> bool {
    b - a < CORNER_VERTICES && (a..b).all(|vertex| outline.next[vertex] == vertex + 1)
}

/// A wall's bounding box, for a quick test that settles nearly every pair.
#[derive(Clone, Copy)]
struct Extent {
    middle: Point,
    half: Vec2,
}

impl Extent {
    fn of(wall: Line) -> Self {
        let half = (wall.p1 - wall.p0) / 2.0;
        Self { middle: wall.midpoint(), half: Vec2::new(half.x.abs(), half.y.abs()) }
    }

    fn may_be_within(self, gap: f64, other: Self) -> bool {
        let (apart, reach) = (self.middle - other.middle, self.half + other.half);
        apart.x.abs() - reach.x <= gap && apart.y.abs() - reach.y <= gap
    }
}
