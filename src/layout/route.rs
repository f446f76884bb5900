//! The cheapest routes over a raster of tolls (Dijkstra).

use crate::geom::{Field, Point};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The toll of a node that no route may enter.
pub const BLOCKED: f32 = f32::INFINITY;

/// The cheapest route to every node from one start.
pub struct Routes {
    /// `BLOCKED` where no route leads.
    pub costs: Field,
    came_from: Vec<u32>,
}

impl Routes {
    /// `tolls` gives the cost of a step of one node's length. Its rim is never entered.
    pub fn from(tolls: &Field, start: Point) -> Self {
        let (columns, count, start) = (tolls.columns(), tolls.nodes().len(), tolls.node(start));
        let mut routes =
            Self { costs: tolls.map(|_, _| BLOCKED), came_from: vec![start as u32; count] };
        routes.costs[start] = 0.0;
        // A cost above its node. The bits of floats that are not negative sort as the floats do.
        let mut waiting = BinaryHeap::from([Reverse(start as u64)]);
        while let Some(Reverse(bits)) = waiting.pop() {
            let (cost, node) = (f32::from_bits((bits >> 32) as u32), bits as u32 as usize);
            let is_rim = node < columns || node + columns >= count || (node + 1) % columns < 2;
            if cost > routes.costs[node] || is_rim {
                continue;
            }
            let (above, below) = (node - columns, node + columns);
            let sides = [node - 1, node + 1, above, below].map(|next| (next, 1.0));
            let corners = [above - 1, above + 1, below - 1, below + 1].map(|next| (next, 1.414));
            for (next, length) in sides.into_iter().chain(corners) {
                let total = cost + length * tolls[next];
                if total < routes.costs[next] {
                    (routes.costs[next], routes.came_from[next]) = (total, node as u32);
                    waiting.push(Reverse(u64::from(total.to_bits()) << 32 | next as u64));
                }
            }
        }
        routes
    }

    /// The nodes' places from `goal` back to the start.
    pub fn back_from(&self, goal: Point) -> Option<Vec<Point>> {
        let goal = Some(self.costs.node(goal)).filter(|&goal| self.costs[goal] < BLOCKED)?;
        let before =
            |&node: &usize| Some(self.came_from[node] as usize).filter(|&before| before != node);
        Some(std::iter::successors(Some(goal), before).map(|node| self.costs.place(node)).collect())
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
        let length = line::length(&Routes::from(&tolls, start).back_from(goal).unwrap());
        assert!((length - 8.0 * 2f64.sqrt()).abs() < 1e-6, "{length}");
        tolls.fill_along(&[Point::new(5.0, 4.0), Point::new(5.0, 11.0)], 0.1, BLOCKED);
        assert!(Routes::from(&tolls, start).back_from(goal).is_none());
    }
}
