//! The walls of a plan: every shape merged into one floor.

use super::{Owner, Plan, spans};
use crate::geom::{
    Convex, Edges, Line, Point, Polygon, Rect, Vec2, lerp, line, ring_edges, signed_area,
    smoothstep, square, union, unit,
};
use crate::seed::Dice;
use std::ops::Range;

/// Rock thinner than this, left between the lobes of a chamber, is worn away.
const THINNEST_SPUR: f64 = 0.65;
/// How many vertices long the wall round a spur may be.
const LONGEST_SPUR: usize = 32;
/// How far along a built wall the damage reaches.
const CRUMBLE: f64 = 2.0;
/// How freely the wall of a hewn tunnel moves.
const HEWN_FREEDOM: f64 = 0.22;
/// A longer edge is the far side of open ground, which is cut off later.
const LONGEST_WALL: f64 = 30.0;
/// Uneven steps keep the jitter from looking like a saw.
const STEP: [f64; 2] = [0.2, 0.5];

/// Closed rings of wall with the floor on their left. A vertex keeps its index while it is moved.
#[derive(Clone, Default)]
pub struct Outline {
    pub(super) points: Vec<Point>,
    /// The vertex after each, round its ring.
    pub(super) next: Vec<usize>,
    pub(super) rings: Vec<Range<usize>>,
    /// How freely each vertex may move, from 0 in masonry to 1 in rock.
    pub(super) freedom: Vec<f64>,
}

impl Outline {
    /// `None` if the plan's shapes are not all of one piece.
    pub fn merge(plan: &Plan, dice: &mut Dice) -> Option<Self> {
        let [floor] = &union(&plan.floors)[..] else { return None };
        let (mut outline, ruled) = (Self::default(), Edges::new(plan.ruled.iter().copied()));
        let corridors = plan
            .links
            .iter()
            .filter(|link| link.is_built)
            .map(|link| spans(&link.tunnel.spine, link.tunnel.radii[0]));
        let jambs = Edges::new(corridors.flat_map(|spans| [spans[0], spans[spans.len() - 1]]));
        let islands = floor.rings()[1..].iter().filter(|ring| is_inside_loop(plan, ring));
        for ring in floor.rings()[..1].iter().chain(islands) {
            if plan.ruled.is_empty() {
                outline.add_ring(ring, dice);
            } else {
                outline.add_ruin(&with_corners(ring, &jambs), &ruled, dice);
            }
        }
        let hewn = Edges::new(plan.hewn.iter().copied());
        for (point, freedom) in
            outline.points.iter().zip(&mut outline.freedom).filter(|_| !plan.hewn.is_empty())
        {
            *freedom *= lerp(HEWN_FREEDOM, 1.0, smoothstep(1.0, 2.0, hewn.distance(*point, 2.0)));
        }
        Some(outline)
    }

    /// Takes the rings as they are.
    pub fn of_rings(rings: impl Iterator<Item = Vec<Point>>) -> Self {
        let mut outline = Self::default();
        for ring in rings {
            outline.push_ring(ring);
        }
        outline
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Its first ring, with the others as holes.
    pub fn polygon(&self) -> Polygon {
        Polygon::new(self.rings.iter().map(|ring| self.points[ring.clone()].to_vec()).collect())
    }

    /// Adds a ring that is partly `ruled`. That part stays as it is, but crumbles where it meets rock.
    fn add_ruin(&mut self, ring: &[Point], ruled: &Edges, dice: &mut Dice) {
        let is_ruled = |edge: &Line| ruled.distance(edge.midpoint(), 1e-3) < 1e-3;
        let rough = Edges::new(ring_edges(ring).filter(|edge| !is_ruled(edge)));
        let crumbles = |edge: Line| {
            let mut is_near = false;
            rough.each_near(
                Rect::from_points(edge.p0, edge.p1).inflate(CRUMBLE, CRUMBLE),
                |_, _| is_near = true,
            );
            is_near
        };
        let start = self.push_ring(without_spurs(resampled(ring, crumbles, dice)));
        let (points, count) = (&self.points[start..], self.points.len() - start);
        // Measured along the wall, so that a cave behind a wall does not show through it.
        let mut to_rock: Vec<f64> = points
            .iter()
            .map(|&point| if ruled.distance(point, 1e-3) < 1e-3 { CRUMBLE } else { 0.0 })
            .collect();
        let onward = (0..2 * count).map(|index| (index % count, (index + 1) % count));
        for (from, to) in onward.clone().chain(onward.rev().map(|(from, to)| (to, from))) {
            to_rock[to] = to_rock[to].min(to_rock[from] + points[from].distance(points[to]));
        }
        self.freedom
            .splice(start.., to_rock.iter().map(|&distance| smoothstep(CRUMBLE, 0.0, distance)));
    }

    /// The vertex at `corner`, which from now on stays there and holds its neighbours.
    pub fn pin(&mut self, walls: &Edges, corner: Point) -> Option<usize> {
        self.hold(walls, corner, 0.6);
        let mut pinned = None;
        walls.each_near(square(corner, 0.02), |vertex, wall| {
            pinned = pinned.or((wall.p0.distance(corner) < 0.02).then_some(vertex));
        });
        pinned
    }

    /// Keeps the walls within `radius` of `centre` where they are, and eases off beyond.
    pub fn hold(&mut self, walls: &Edges, centre: Point, radius: f64) {
        let reach = radius + 0.6;
        walls.each_near(square(centre, reach), |vertex, wall| {
            let freedom = smoothstep(radius, reach, wall.p0.distance(centre));
            self.freedom[vertex] = self.freedom[vertex].min(freedom);
        });
    }

    /// Adds a ring of wall, resampled at uneven steps with its corners kept. Gives its first vertex.
    pub fn add_ring(&mut self, ring: &[Point], dice: &mut Dice) -> usize {
        self.push_ring(without_spurs(resampled(ring, |_| true, dice)))
    }

    fn push_ring(&mut self, ring: Vec<Point>) -> usize {
        let start = self.points.len();
        self.points.extend(ring);
        self.freedom.resize(self.points.len(), 1.0);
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

/// `ring` with a corner wherever one of `spans` ends on it, even in the middle of a straight wall.
fn with_corners(ring: &[Point], spans: &Edges) -> Vec<Point> {
    let corners = |edge: Line| {
        let mut corners = vec![edge.p0];
        spans.each_near(Rect::from_points(edge.p0, edge.p1).inflate(0.01, 0.01), |_, span| {
            corners.extend(
                [span.p0, span.p1].into_iter().filter(|&end| line::distance_to(edge, end) < 0.005),
            );
        });
        corners.sort_by(|a, b| a.distance(edge.p0).total_cmp(&b.distance(edge.p0)));
        corners
    };
    ring_edges(ring).flat_map(corners).collect()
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

fn resampled(ring: &[Point], is_wanted: impl Fn(Line) -> bool, dice: &mut Dice) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for edge in ring_edges(ring) {
        let crowds = |&kept: &Point| kept.distance(edge.p0) < STEP[0];
        if !points.last().is_some_and(crowds) && !points.first().is_some_and(crowds) {
            points.push(edge.p0);
        }
        let length = Some(edge.length())
            .filter(|&length| length < LONGEST_WALL && is_wanted(edge))
            .unwrap_or(0.0);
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
        let mut along = vec![0.0; ring.len()];
        (1..ring.len()).for_each(|to| along[to] = along[to - 1] + ring[to - 1].distance(ring[to]));
        while index < ring.len() {
            let is_spur = |&end: &usize| {
                let across = ring[index].distance_squared(ring[end]);
                across < THINNEST_SPUR * THINNEST_SPUR
                    && (along[end] - along[index]).powi(2) > 1.7 * 1.7 * across
                    && signed_area(&ring[index..=end]) < 0.0
            };
            let most = LONGEST_SPUR.min(ring.len() / 3).min(ring.len() - 1 - index);
            kept.push(ring[index]);
            index = (index + 2..=index + most).rfind(is_spur).unwrap_or(index + 1);
        }
        let half = kept.len() / 2;
        kept.rotate_left(half);
        ring = kept;
    }
    ring
}
