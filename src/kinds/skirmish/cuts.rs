//! Finds where a terrain has too few routes, so that the solver need only be told of those places.

use crate::geom::Raster;
use crate::map::{Ground, Plot};
use std::collections::{BTreeSet, VecDeque};

/// `None` if there are so many `routes` from one cell to another that share only `is_common` cells.
/// Otherwise the closed sides, of which one at least must open.
pub fn shortfall(
    cells: &Raster<Plot>,
    [from, to]: [usize; 2],
    routes: usize,
    is_common: &Raster<bool>,
) -> Option<Vec<[usize; 2]>> {
    // Each cell is split into a way in and a way out, with room for one route between them.
    let (way_in, way_out) = (|node: usize| 2 * node, |node: usize| 2 * node + 1);
    let mut flow: Vec<(usize, usize)> = Vec::new();
    for _ in 0..routes {
        let used: BTreeSet<(usize, usize)> = flow.iter().copied().collect();
        let mut came_from = vec![None; 2 * cells.nodes().len()];
        let mut waiting = VecDeque::from([way_in(from)]);
        came_from[way_in(from)] = Some(way_in(from));
        while let Some(at) = waiting.pop_front() {
            let node = at / 2;
            let sides = cells.beside(node).filter(|&next| cells[node].leads_to(cells[next]));
            let ends = sides
                .map(|next| if at == way_out(node) { way_in(next) } else { way_out(next) })
                .chain([at ^ 1]);
            for end in ends {
                let is_forward = (end / 2 == node) == (at == way_in(node));
                let has_room = end / 2 != node || is_common[node] || !used.contains(&(at, end));
                if came_from[end].is_none()
                    && if is_forward { has_room } else { used.contains(&(end, at)) }
                {
                    came_from[end] = Some(at);
                    waiting.push_back(end);
                }
            }
        }
        if came_from[way_in(to)].is_none() {
            let is_crossing = |[near, far]: [usize; 2]| {
                came_from[way_out(near)].is_some() && came_from[way_in(far)].is_none()
            };
            let dry = cells
                .sides()
                .filter(|side| side.iter().all(|&node| cells[node].ground != Ground::Water));
            return Some(
                dry.filter(|&[a, b]| is_crossing([a, b]) || is_crossing([b, a])).collect(),
            );
        }
        let mut end = way_in(to);
        while let Some(at) = came_from[end].filter(|&at| at != end) {
            match flow.iter().position(|&step| step == (end, at)) {
                Some(undone) => drop(flow.swap_remove(undone)),
                None => flow.push((at, end)),
            }
            end = at;
        }
    }
    None
}
