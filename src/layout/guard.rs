//! Moves walls without closing a way, wearing through rock, or making a wall cross itself.

use super::Outline;
use crate::geom::{Edges, Line, Point, Vec2, line};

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
    /// The walls that could come too near each other.
    pairs: Vec<Pair>,
}

#[derive(Clone, Copy)]
struct Pair {
    walls: [u32; 2],
    is_corner: bool,
}

impl Guard {
    /// Guards the walls against moves that bring two of them up to `closing` nearer.
    pub fn new(outline: &Outline, closing: f64) -> Self {
        let (original, mut pairs) =
            (outline.edges(), Vec::with_capacity(12 * outline.points.len()));
        let mut ring_ends = vec![0; outline.points.len()];
        outline.rings.iter().for_each(|ring| ring_ends[ring.clone()].fill(ring.end));
        original.each_pair(NARROWEST_WAY + closing, |a, b| {
            if outline.next[a] != b && outline.next[b] != a {
                // The end of one ring and the start of the next are near by index, but are no corner.
                let is_corner = b < ring_ends[a].min(a + CORNER_VERTICES);
                pairs.push(Pair { walls: [a as u32, b as u32], is_corner });
            }
        });
        Self { original, pairs }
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
        let mut has_moved = vec![false; start.len()];
        // No wall leaves its box round the whole move, so the rounds need look at only some pairs.
        let way = |vertex: usize| Line::new(start[vertex], start[vertex] + offsets[vertex]);
        let ways: Vec<Extent> = (0..start.len()).map(|vertex| Extent::of(way(vertex))).collect();
        let mut boxes: Vec<Extent> =
            ways.iter().zip(&outline.next).map(|(own, &next)| own.union(ways[next])).collect();
        moved.iter().for_each(|&vertex| [has_moved[vertex], has_moved[before[vertex]]] = [true; 2]);
        let at_risk = Pair::sifted(&self.pairs, &has_moved, &boxes);
        while !moved.is_empty() {
            for &vertex in &moved {
                outline.points[vertex] =
                    start[vertex] + offsets[vertex] * f64::from(shares[vertex]);
            }
            has_moved.fill(false);
            for wall in moved.drain(..).flat_map(|vertex| [vertex, before[vertex]]) {
                (boxes[wall], has_moved[wall]) = (Extent::of(outline.edge(wall)), true);
            }
            for pair in Pair::sifted(&at_risk, &has_moved, &boxes) {
                if self.is_broken(outline, pair) {
                    let [a, b] = pair.walls.map(|wall| wall as usize);
                    moved.extend([a, outline.next[a], b, outline.next[b]]);
                }
            }
            moved.sort_unstable();
            moved.dedup();
            moved.retain(|&vertex| shares[vertex] > 0.0);
            for &vertex in &moved {
                let share = &mut shares[vertex];
                *share = if *share > LEAST_SHARE { *share * DAMPING } else { 0.0 };
            }
        }
    }

    fn is_broken(&self, outline: &Outline, pair: Pair) -> bool {
        let walls = pair.walls.map(|wall| outline.edge(wall as usize));
        let [old, other] = pair.walls.map(|wall| self.original.line(wall as usize));
        let (most, share) = if pair.is_corner {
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

impl Pair {
    /// Those of which a wall has moved, and whose boxes are too near. This settles nearly all.
    fn sifted(pairs: &[Self], has_moved: &[bool], boxes: &[Extent]) -> Vec<Self> {
        let mut left = Vec::new();
        for pair in pairs {
            let [a, b] = pair.walls.map(|wall| wall as usize);
            let gap = [NARROWEST_WAY, CORNER_GAP][usize::from(pair.is_corner)];
            if (has_moved[a] | has_moved[b]) && boxes[a].may_be_within(gap, boxes[b]) {
                left.push(*pair);
            }
        }
        left
    }
}

/// A wall's left and top, and its right and bottom negated, so that all four are compared alike.
#[derive(Clone, Copy)]
struct Extent([f32; 4]);

impl Extent {
    /// More than single precision loses on the largest map.
    const ERROR: f64 = 0.002;

    fn of(Line { p0, p1 }: Line) -> Self {
        let [from, to] =
            [p0, p1].map(|end| Self([end.x, end.y, -end.x, -end.y].map(|side| side as f32)));
        from.union(to)
    }

    fn union(self, Self(other): Self) -> Self {
        Self(std::array::from_fn(|i| if self.0[i] < other[i] { self.0[i] } else { other[i] }))
    }

    fn may_be_within(self, gap: f64, Self(other): Self) -> bool {
        let gap = (gap + Self::ERROR) as f32;
        (0..4).fold(true, |is_near, side| is_near & (self.0[side] + other[side ^ 2] <= gap))
    }
}
