//! The shortest walks over level ground, at any angle.
//!
//! A search asks for thousands of these. Without tolls, steps cost small whole numbers, which is
//! several times quicker than a [`CostField`](crate::layout::CostField).

use crate::geom::{Point, Raster, line, min_by_cost, square};

/// How many nodes a start or goal may lie off the open ground.
const REACH: f64 = 2.5;
/// The costs of a side step, a diagonal and a knight's move.
const STEPS: [u16; 3] = [5, 7, 11];
const CLOSED: u16 = 0;
const UNREACHED: u16 = u16::MAX;

pub struct Walks {
    /// Counted from 1.
    costs: Raster<u16>,
    /// Each as a change of node, with its cost.
    moves: Vec<(isize, u16)>,
    start: Point,
}

impl Walks {
    /// With `leaps`, knight's moves are tried too. That chooses better between two ways round a
    /// thing, but what blocks the way must be more than two nodes thick.
    pub fn from(is_open: &Raster<bool>, start: Point, leaps: bool) -> Self {
        let (mut costs, down) = (
            is_open.map(|_, &is_open| if is_open { UNREACHED } else { CLOSED }),
            is_open.columns() as isize,
        );
        // With two columns closed, no move leaves one side for the other.
        costs
            .values_mut()
            .chunks_mut(down as usize)
            .for_each(|row| (row[0], row[down as usize - 1]) = (CLOSED, CLOSED));
        let offsets = [
            &[1, down][..],
            &[down - 1, down + 1],
            &[down - 2, down + 2, 2 * down - 1, 2 * down + 1],
        ];
        let kinds = offsets.into_iter().zip(STEPS).take(2 + usize::from(leaps));
        let moves = kinds.flat_map(|(offsets, cost)| {
            offsets.iter().flat_map(move |&offset| [(offset, cost), (-offset, cost)])
        });
        let mut walks = Self { costs, moves: moves.collect(), start };
        if let Some(first) = walks.footing(start) {
            walks.spread(first);
        }
        walks
    }

    /// Dial's algorithm. No step costs as much as the ring of buckets is long.
    fn spread(&mut self, first: usize) {
        const RING: usize = 16;
        let costs = self.costs.values_mut();
        let mut buckets: [Vec<usize>; RING] = Default::default();
        costs[first] = 1;
        buckets[1].push(first);
        for cost in 1..UNREACHED - STEPS[2] {
            while let Some(node) = buckets[usize::from(cost) % RING].pop() {
                if costs[node] != cost {
                    continue;
                }
                for &(offset, step) in &self.moves {
                    let (next, total) = (node.wrapping_add_signed(offset), cost + step);
                    if let Some(old) = costs.get_mut(next).filter(|old| total < **old) {
                        *old = total;
                        buckets[usize::from(total) % RING].push(next);
                    }
                }
            }
            if buckets.iter().all(Vec::is_empty) {
                return;
            }
        }
    }

    fn footing(&self, near: Point) -> Option<usize> {
        let open = self
            .costs
            .nodes_in(square(near, REACH * self.costs.step()))
            .filter(|&(node, _)| self.costs[node] != CLOSED);
        min_by_cost(open, |(_, place)| place.distance_squared(near)).map(|(node, _)| node)
    }

    pub fn reaches(&self, node: usize) -> bool {
        ![CLOSED, UNREACHED].contains(&self.costs[node])
    }

    /// The walk from `goal` back to the start, pulled taut.
    pub fn to(&self, goal: Point) -> Option<Vec<Point>> {
        let before = |&node: &usize| {
            let steps =
                self.moves.iter().map(|&(offset, step)| (node.wrapping_add_signed(offset), step));
            let mut back = steps.filter(|&(_, step)| step < self.costs[node]);
            back.find(|&(next, step)| {
                self.costs.values().get(next) == Some(&(self.costs[node] - step))
            })
            .map(|(next, _)| next)
        };
        let last = self.footing(goal).filter(|&node| self.reaches(node))?;
        let nodes = std::iter::successors(Some(last), before).map(|node| self.costs.place(node));
        let route: Vec<Point> = [goal].into_iter().chain(nodes).chain([self.start]).collect();
        // A pass from one end overshoots each corner, which a pass from the other takes back.
        let mut back = line::subdivided(&self.taut(&route), 2.0 * self.costs.step());
        back.reverse();
        Some(self.taut(&back).into_iter().rev().collect())
    }

    /// The shortest walk to any point of a line.
    pub fn to_line(&self, points: &[Point]) -> Option<Vec<Point>> {
        // The grid's costs favour its diagonals, so the nearest as the crow flies is tried too.
        let by_grid =
            min_by_cost(points, |&&goal| self.costs[self.costs.node(goal)].wrapping_sub(1).into());
        let by_air = min_by_cost(points, |goal| goal.distance_squared(self.start));
        let squarely = |goal: Point| {
            let walk = self.to(goal)?;
            let last_corner =
                walk.iter().find(|corner| corner.distance(goal) > 3.0 * self.costs.step());
            Some(
                last_corner
                    .and_then(|&corner| self.to(line::nearest_of(points, corner)))
                    .into_iter()
                    .chain([walk]),
            )
        };
        min_by_cost(
            [by_grid, by_air].into_iter().filter_map(|goal| squarely(*goal?)).flatten(),
            |walk| line::length(walk),
        )
    }

    fn taut(&self, route: &[Point]) -> Vec<Point> {
        let sees = |from: Point, to: Point| {
            let steps = (from.distance(to) / self.costs.step() * 1.5) as u32 + 1;
            (1..steps).all(|step| {
                self.reaches(self.costs.node(from.lerp(to, f64::from(step) / f64::from(steps))))
            })
        };
        let (mut corners, mut at) = (vec![route[0]], 0);
        while at + 1 < route.len() {
            let (from, mut stride) = (route[at], route.len().next_power_of_two());
            at += 1;
            while stride > 0 {
                at += if route.get(at + stride).is_some_and(|&to| sees(from, to)) {
                    stride
                } else {
                    0
                };
                stride /= 2;
            }
            corners.push(route[at]);
        }
        corners
    }
}
