//! The walls of a plan: every shape merged into one floor.

use super::{Owner, Plan};
use crate::geom::{
    Convex, Edges, Line, Point, Vec2, line, ring_edges, signed_area, square, union, unit,
};
use crate::seed::Dice;
use std::ops::Range;

/// Rock thinner than this, left between the lobes of a chamber, is worn away.
const THINNEST_SPUR: f64 = 0.65;
/// How many vertices long the wall round a spur may be.
const LONGEST_SPUR: usize = 32;
/// Uneven steps keep the jitter from looking like a saw.
const STEP: [f64; 2] = [0.2, 0.5];

/// Closed rings of wall with the floor on their left. A vertex keeps its index while it is moved.
pub struct Outline {
    pub(super) points: Vec<Point>,
    /// The vertex after each, round its ring.
    pub(super) next: Vec<usize>,
    pub(super) rings: Vec<Range<usize>>,
}

impl Outline {
    /// `None` if the plan's shapes are not all of one piece.
    pub fn merge(plan: &Plan, dice: &mut Dice) -> Option<Self> {
        let [floor] = &union(&plan.floors)[..] else { return None };
        let mut outline = Self { points: Vec::new(), next: Vec::new(), rings: Vec::new() };
        outline.add_ring(floor.outer(), dice);
        for island in floor.rings()[1..].iter().filter(|ring| is_inside_loop(plan, ring)) {
            outline.add_ring(island, dice);
        }
        Some(outline)
    }

    /// Adds a ring of wall, resampled at uneven steps with its corners kept. Gives its first vertex.
    pub fn add_ring(&mut self, ring: &[Point], dice: &mut Dice) -> usize {
        let start = self.points.len();
        self.points.extend(without_spurs(resampled(ring, dice)));
        self.next.extend((start + 1..self.points.len()).chain([start]));
        self.rings.push(start..self.points.len());
        start
    }

    /// The wall from `vertex` to the next.
    pub(super) fn edge(&self, vertex: usize) -> Line {
        Line::new(self.points[vertex], self.points[self.next[vertex]])
    }

    /// The walls as they are now, each indexed by its first vertex.
    pub fn edges(&self) -> Edges {
        Edges::new((0..self.points.len()).map(|vertex| self.edge(vertex)))
    }

    /// The unit direction into the floor at each vertex.
    pub(super) fn inward(&self) -> Vec<Vec2> {
        let mut inward = vec![Vec2::ZERO; self.points.len()];
        for (before, &vertex) in self.next.iter().enumerate() {
            inward[vertex] = unit(self.points[self.next[vertex]] - self.points[before]).turn_90();
        }
        inward
    }
}

/// Whether a loop of tunnels goes round this rock. Other holes are accidents between lobes.
fn is_inside_loop(plan: &Plan, ring: &[Point]) -> bool {
    let mut first = None;
    let mut tunnels = ring.iter().flat_map(|&corner| {
        let point = Convex::Hull(vec![corner]);
        plan.space.owners_in(square(corner, 0.3), move |shape| !shape.is_clear_of(&point, 0.3))
    });
    tunnels.any(|owner| matches!(owner, Owner::Tunnel(_)) && *first.get_or_insert(owner) != owner)
}

fn resampled(ring: &[Point], dice: &mut Dice) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for edge in ring_edges(ring) {
        let crowds = |&kept: &Point| kept.distance(edge.p0) < STEP[0];
        if !points.last().is_some_and(crowds) && !points.first().is_some_and(crowds) {
            points.push(edge.p0);
        }
        let length = edge.p0.distance(edge.p1);
        let mut distance = dice.within(STEP);
        while distance < length - STEP[0] {
            points.push(edge.p0.lerp(edge.p1, distance / length));
            distance += dice.within(STEP);
        }
    }
    points
}

/// Cuts across each spur of rock where it is too thin. Shrinking and regrowing the rock with polygon
/// offsets does the same at ten times the cost.
fn without_spurs(mut ring: Vec<Point>) -> Vec<Point> {
    // The second pass starts half way round, for a spur that spans the first one's start.
    for _ in 0..2 {
        let (mut kept, mut index) = (Vec::with_capacity(ring.len()), 0);
        while index < ring.len() {
            let is_near = |&end: &usize| {
                ring[index].distance_squared(ring[end]) < THINNEST_SPUR * THINNEST_SPUR
            };
            let is_spur = |&end: &usize| {
                let around = &ring[index..=end];
                signed_area(around) < 0.0
                    && line::length(around) > 1.7 * ring[index].distance(ring[end])
            };
            let furthest = (index + LONGEST_SPUR.min(ring.len() / 3)).min(ring.len() - 1);
            kept.push(ring[index]);
            index =
                (index + 2..furthest + 1).rev().filter(is_near).find(is_spur).unwrap_or(index + 1);
        }
        let half = kept.len() / 2;
        kept.rotate_left(half);
        ring = kept;
    }
    ring
}
