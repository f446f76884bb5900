//! Moves walls without closing a way, wearing through rock, or making a wall cross itself.

use super::Outline;
use crate::geom::{Point, Rect, Vec2, line};

/// The promised 0.6 and 0.4, with room for rounding.
const NARROWEST_WAY: f64 = 0.72;
const THINNEST_ROCK: f64 = 0.5;
/// Walls this near along one ring are the two sides of a corner, not of a way.
const CORNER_LENGTH: f64 = 2.2;
/// Each round shrinks the offending moves by this; after enough they are dropped.
const DAMPING: f32 = 0.7;
const LEAST_SHARE: f32 = 0.1;

/// Two walls, by their first vertices, and the gap that they must keep.
struct Pair {
    walls: [usize; 2],
    gap: f64,
}

pub struct Guard {
    pairs: Vec<Pair>,
}

impl Guard {
    /// Guards the walls against moves that bring two of them up to `closing` nearer.
    pub fn new(outline: &Outline, closing: f64) -> Self {
        let edges = outline.edges();
        let reach = NARROWEST_WAY + closing;
        let mut pairs = Vec::new();
        for ring in &outline.rings {
            let mut along = vec![0.0];
            for vertex in ring.clone() {
                let wall = outline.edge(vertex);
                along.push(along[vertex - ring.start] + wall.p0.distance(wall.p1));
            }
            for a in ring.clone() {
                let wall = outline.edge(a);
                edges.each_near(
                    Rect::from_points(wall.p0, wall.p1).inflate(reach, reach),
                    |b, other| {
                        if b <= a || outline.next[a] == b || outline.next[b] == a {
                            return;
                        }
                        let now = line::gap(wall, other);
                        let is_corner = ring.contains(&b) && {
                            let apart = along[b - ring.start] - along[a - ring.start];
                            apart.min(along[ring.len()] - apart) < CORNER_LENGTH
                        };
                        let gap = if is_corner {
                            (now * 0.4).min(0.25)
                        } else if (wall.p1 - wall.p0).cross(other.midpoint() - wall.p0) > 0.0 {
                            NARROWEST_WAY.min(now * 0.85)
                        } else {
                            THINNEST_ROCK.min(now * 0.85)
                        };
                        pairs.extend((now < reach).then_some(Pair { walls: [a, b], gap }));
                    },
                );
            }
        }
        Self { pairs }
    }

    /// Moves each vertex by as much of its offset as keeps every gap. The gaps hold before the move,
    /// so damping always ends.
    pub fn shift(&self, outline: &mut Outline, offsets: &[Vec2]) {
        let start: Vec<Point> = outline.points.clone();
        let mut shares = vec![1.0f32; start.len()];
        let mut moved = vec![true; start.len()];
        while moved.contains(&true) {
            for vertex in (0..start.len()).filter(|&vertex| moved[vertex]) {
                outline.points[vertex] =
                    start[vertex] + offsets[vertex] * f64::from(shares[vertex]);
            }
            let mut offending = vec![false; start.len()];
            for pair in &self.pairs {
                let [a, b] = pair.walls;
                let ends = [a, outline.next[a], b, outline.next[b]];
                if ends.iter().any(|&end| moved[end]) && is_broken(outline, pair) {
                    ends.into_iter().for_each(|end| offending[end] = true);
                }
            }
            for (vertex, share) in shares.iter_mut().enumerate() {
                moved[vertex] = offending[vertex] && *share > 0.0;
                if moved[vertex] {
                    *share = if *share > LEAST_SHARE { *share * DAMPING } else { 0.0 };
                }
            }
        }
    }
}

fn is_broken(outline: &Outline, pair: &Pair) -> bool {
    let [a, b] = pair.walls.map(|wall| outline.edge(wall));
    let around = Rect::from_points(a.p0, a.p1).inflate(pair.gap, pair.gap);
    around.overlaps(Rect::from_points(b.p0, b.p1)) && line::gap(a, b) < pair.gap
}
