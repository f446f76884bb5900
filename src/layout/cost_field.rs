//! The cheapest routes over a raster of tolls (Dijkstra, with buckets for a queue).

use crate::geom::{Field, Point, Raster};

/// The toll of a node that no route may enter.
pub const BLOCKED: f32 = f32::INFINITY;
const LENGTHS: [f32; 8] = [1.0, 1.0, 1.0, 1.0, 1.414, 1.414, 1.414, 1.414];

/// The cheapest route to every node from its nearest start.
pub struct CostField {
    /// `BLOCKED` where no route leads.
    pub costs: Field,
    came_from: Vec<u32>,
}

impl CostField {
    /// `tolls` gives the cost of a step of one node's length. Its rim is never entered.
    pub fn from(tolls: &Field, starts: &[Point]) -> Self {
        Self::search(tolls, starts, None, true)
    }

    /// The same for a walker who cannot step diagonally past a blocked node.
    pub fn round_corners(tolls: &Field, starts: &[Point]) -> Self {
        Self::search(tolls, starts, None, false)
    }

    /// The cheapest route from `goal` back to `start`, found without looking further afield.
    pub fn between(tolls: &Field, start: Point, goal: Point) -> Option<Vec<Point>> {
        Self::search(tolls, &[start], Some(tolls.node(goal)), true).back_from(goal)
    }

    fn search(tolls: &Field, starts: &[Point], goal: Option<usize>, cuts_corners: bool) -> Self {
        let columns = tolls.columns();
        let mut routes =
            Self { costs: tolls.map(|_, _| BLOCKED), came_from: vec![0; tolls.nodes().len()] };
        // Left, right, up, down and the diagonals, counted from the node above and to the left.
        let ways = [columns, columns + 2, 1, 2 * columns + 1, 0, 2, 2 * columns, 2 * columns + 2];
        let entries = Vec::with_capacity(tolls.nodes().len());
        let mut waiting = Waiting { latest: vec![0; 512], entries, cheapest: 0 };
        for start in starts.iter().map(|&start| tolls.node(start)) {
            (routes.costs[start], routes.came_from[start]) = (0.0, start as u32);
            waiting.push(start, 0.0);
        }
        while let Some((node, cost)) = waiting.pop() {
            // Costs within one bucket come out in any order.
            if goal.is_some_and(|goal| cost > routes.costs[goal] + 1.0) {
                break;
            }
            if cost > routes.costs[node] || tolls.is_rim(node) {
                continue;
            }
            let corner = node - columns - 1;
            let tolls = &tolls.values()[corner..][..2 * columns + 3];
            let costs = &mut routes.costs.values_mut()[corner..][..2 * columns + 3];
            let mut totals: [f32; 8] =
                std::array::from_fn(|way| cost + LENGTHS[way] * tolls[ways[way]]);
            for (diagonal, sides) in
                (4..).zip([[0, 2], [1, 2], [0, 3], [1, 3]]).filter(|_| !cuts_corners)
            {
                if sides.iter().any(|&side| totals[side] == BLOCKED) {
                    totals[diagonal] = BLOCKED;
                }
            }
            for (way, total) in ways.into_iter().zip(totals) {
                if total < costs[way] {
                    (costs[way], routes.came_from[corner + way]) = (total, node as u32);
                    waiting.push(corner + way, total);
                }
            }
        }
        routes
    }

    /// The node of the start that each node is reached from.
    pub fn starts(&self) -> Raster<u32> {
        let mut starts = self.costs.map(|node, _| self.came_from[node]);
        // Each pass halves every way back.
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for node in self.costs.nodes().filter(|&node| self.costs[node] < BLOCKED) {
                let further = starts[starts[node] as usize];
                has_moved |= std::mem::replace(&mut starts[node], further) != further;
            }
        }
        starts
    }

    /// The nodes' places from `goal` back to the start.
    pub fn back_from(&self, goal: Point) -> Option<Vec<Point>> {
        let goal = Some(self.costs.node(goal)).filter(|&goal| self.costs[goal] < BLOCKED)?;
        let before =
            |&node: &usize| Some(self.came_from[node] as usize).filter(|&before| before != node);
        Some(std::iter::successors(Some(goal), before).map(|node| self.costs.place(node)).collect())
    }
}

/// Nodes in buckets by the whole part of their cost. A node that comes out too early in its bucket
/// is only queued again, so the routes are still the cheapest.
struct Waiting {
    /// The latest entry of each bucket, counted from 1.
    latest: Vec<u32>,
    /// A node, its cost, and the entry before it in its bucket.
    entries: Vec<(u32, f32, u32)>,
    cheapest: usize,
}

impl Waiting {
    #[inline]
    fn push(&mut self, node: usize, cost: f32) {
        let bucket = cost as u32 as usize;
        if bucket >= self.latest.len() {
            self.latest.resize(2 * bucket + 64, 0);
        }
        self.entries.push((node as u32, cost, self.latest[bucket]));
        self.latest[bucket] = self.entries.len() as u32;
    }

    fn pop(&mut self) -> Option<(usize, f32)> {
        self.cheapest += self.latest[self.cheapest..].iter().position(|&entry| entry > 0)?;
        let (node, cost, before) = self.entries[self.latest[self.cheapest] as usize - 1];
        self.latest[self.cheapest] = before;
        Some((node as usize, cost))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Rect, line};

    #[test]
    fn a_route_goes_round_a_wall_and_not_through_a_closed_one() {
        let mut tolls = Field::new(Rect::new(0.0, 0.0, 10.0, 10.0), 1.0, 1.0);
        let (start, goal) = (Point::new(1.0, 1.0), Point::new(9.0, 1.0));
        tolls.fill_along(&[Point::new(5.0, -1.0), Point::new(5.0, 4.0)], 0.1, BLOCKED);
        let length = line::length(&CostField::from(&tolls, &[start]).back_from(goal).unwrap());
        assert!((length - 8.0 * 2f64.sqrt()).abs() < 1e-6, "{length}");
        tolls.fill_along(&[Point::new(5.0, 4.0), Point::new(5.0, 11.0)], 0.1, BLOCKED);
        assert!(CostField::from(&tolls, &[start]).back_from(goal).is_none());
    }
}
