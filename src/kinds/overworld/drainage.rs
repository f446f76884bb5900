//! Where each cell's water goes. The land is flooded from its shores, lowest ground first.

use super::relief::{Relief, zoom};
use crate::geom::{Field, Raster, depth_within, min_by_cost};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The most of the land that may become lakes, and the most that one may take.
const LAKES: [f64; 2] = [0.018, 0.008];

/// In cells of the usual world: how near the frame water leaves the map.
const BRIM: f64 = 4.0;
/// How much higher the ground there counts as being.
const OUTLET: f32 = 0.03;

pub struct Drainage {
    /// The next node downstream. Open water has itself.
    pub downhill: Raster<u32>,
    /// Every node that drains, each after the one that it drains to.
    pub order: Vec<u32>,
    /// The rain that has gathered at each node.
    pub flow: Field,
}

impl Drainage {
    /// Fills each hollow to its brim, with earth or, if it `may_pond`, with a lake.
    pub fn of(relief: &mut Relief, may_pond: bool) -> Self {
        let (land, ground) = (&relief.land, relief.height.clone());
        let (mut downhill, mut order) = (land.map(|node, _| node as u32), Vec::new());
        let mut is_reached = land.map(|_, is_land| !is_land);
        let shore = land
            .inner()
            .filter(|&node| !land[node] && land.neighbours(node).iter().any(|&next| land[next]));
        // Heights are not negative, so their bits are in the same order.
        let mut waiting: BinaryHeap<_> = shore.map(|node| Reverse((0, 0, node as u32))).collect();
        // Water that comes near the frame runs straight off the map, and so never along its edge.
        let (frame, brim) = (land.cell_area(), (BRIM * zoom(land.cell_counts())).clamp(1.0, 12.0));
        let inset = |node: usize| depth_within(frame, land.place(node));
        let mut edge: Vec<usize> =
            land.inner().filter(|&node| land[node] && inset(node) < brim).collect();
        edge.sort_by(|&a, &b| inset(a).total_cmp(&inset(b)));
        for &node in &edge {
            let out = min_by_cost(land.neighbours(node).into_iter().take(4), |&next| {
                inset(next) - f64::from(!land[next])
            });
            (downhill[node], is_reached[node]) = (out.unwrap_or(node) as u32, true);
            relief.height[node] = ground[node].max(relief.height[downhill[node] as usize]);
            order.push(node as u32);
            // A river would rather go on to the sea.
            waiting.push(Reverse((
                (relief.height[node] + OUTLET).to_bits(),
                order.len(),
                node as u32,
            )));
        }
        while let Some(Reverse((_, _, node))) = waiting.pop() {
            let node = node as usize;
            for next in land.neighbours(node) {
                if !std::mem::replace(&mut is_reached[next], true) {
                    downhill[next] = node as u32;
                    relief.height[next] = ground[next].max(relief.height[node]);
                    order.push(next as u32);
                    // Going by the unfilled ground makes a river wind along the bottom of a hollow.
                    waiting.push(Reverse((ground[next].to_bits(), order.len(), next as u32)));
                }
            }
        }
        let mut drainage = Self { downhill, order, flow: ground.map(|_, _| 0.0) };
        drainage.steepen(relief, edge.len());
        if may_pond {
            pond(relief, &ground);
        }
        drainage
    }

    /// The flood favours diagonals, which would rule the rivers. On a slope, water takes the steepest way.
    /// The first few in the order, which are by the frame, are `fixed`.
    fn steepen(&mut self, Relief { land, height, .. }: &Relief, fixed: usize) {
        let mut turns = land.map(|_, _| 0);
        self.order.iter().zip(1u32..).for_each(|(&node, turn)| turns[node as usize] = turn);
        for &node in &self.order[fixed..] {
            let node = node as usize;
            let ways = land
                .neighbours(node)
                .into_iter()
                .zip([1.0, 1.0, 1.0, 1.0, 1.414, 1.414, 1.414, 1.414]);
            let lower = ways.filter(|&(next, _)| {
                !land.is_rim(next) && turns[next] < turns[node] && height[next] < height[node]
            });
            if let Some((next, _)) =
                min_by_cost(lower, |&(next, run)| f64::from(height[next] - height[node]) / run)
            {
                self.downhill[node] = next as u32;
            }
        }
    }

    pub fn gather(&mut self, moisture: &Field) {
        for &node in self.order.iter().rev() {
            let (node, next) = (node as usize, self.downhill[node as usize] as usize);
            self.flow[node] += 0.25 + 1.5 * moisture[node];
            self.flow[next] += self.flow[node];
        }
    }
}

/// Leaves water in the bottoms of the deepest hollows.
fn pond(relief: &mut Relief, ground: &Field) {
    let depth = |node: u32| relief.height[node as usize] - ground[node as usize];
    let is_inland =
        |node: usize| relief.land.neighbours(node).iter().all(|&next| relief.land[next]);
    let (_, mut hollows) =
        relief.land.patches(|node| (depth(node as u32) > 0.0 && is_inland(node)).then_some(()));
    hollows.sort_by_key(|hollow| Reverse(hollow.len()));
    let area = relief.land.values().iter().filter(|&&is_land| is_land).count() as f64;
    let [mut left, largest] = LAKES.map(|share| (area * share) as usize);
    let mut is_wet = relief.land.map(|_, _| false);
    for mut hollow in
        hollows.into_iter().take((4.0 * zoom(ground.cell_counts()).sqrt()).ceil() as usize)
    {
        hollow.sort_by(|&a, &b| depth(b).total_cmp(&depth(a)));
        hollow.truncate((hollow.len() * 2 / 3).min(largest).min(left));
        left -= hollow.len();
        hollow.into_iter().for_each(|node| is_wet[node as usize] = true);
    }
    let (_, lakes) = is_wet.patches(|node| is_wet[node].then_some(()));
    lakes
        .iter()
        .filter(|lake| lake.len() >= 6)
        .flatten()
        .for_each(|&node| relief.land[node as usize] = false);
}
