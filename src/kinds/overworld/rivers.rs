//! Rivers: the cells where enough water has gathered, as lines from their sources.

use super::World;
use super::drainage::Drainage;
use super::names::Namer;
use crate::geom::{Point, Raster, clamped, line};
use crate::map::{Feature, Grids, role};

/// The flow that makes a river, in the usual world.
const MIN_FLOW: f64 = 34.0;
/// A great river has this many times as much.
const GREAT: f32 = 22.0;
/// In cells, in the usual world.
const SHORTEST: f64 = 10.0;
const NAMED: usize = 4;

/// The rivers, each after the one that it joins, and how large a river each cell has.
pub fn trace(grids: &Grids, drainage: &Drainage, zoom: f64) -> (Vec<Feature>, Raster<f32>) {
    let Drainage { downhill, order, flow } = drainage;
    let (least, shortest) = (
        (MIN_FLOW * libm::pow(zoom, 1.7)).max(6.0) as f32,
        (SHORTEST * libm::pow(zoom, 0.8)).max(3.0) as usize,
    );
    // Upstream, a river follows its largest branch, on into ground that is too dry to start one.
    let mut source = downhill.map(|_, _| None);
    for node in order.iter().map(|&node| node as usize).filter(|&node| flow[node] > 0.35 * least) {
        let branch: &mut Option<u32> = &mut source[downhill[node] as usize];
        if branch.is_none_or(|other| flow[other as usize] < flow[node]) {
            *branch = Some(node as u32);
        }
    }
    let (mut rivers, mut shares) = (Vec::new(), flow.map(|_, _| 0.0));
    for mouth in order
        .iter()
        .map(|&node| node as usize)
        .filter(|&node| grids.land[node] && flow[node] > least)
    {
        let end = downhill[mouth] as usize;
        if shares[mouth] > 0.0 || (grids.land[end] && shares[end] == 0.0) {
            continue;
        }
        let upstream =
            |&node: &usize| source[node].filter(|_| grids.land[node]).map(|next| next as usize);
        let mut course: Vec<usize> = std::iter::successors(Some(mouth), upstream).collect();
        let drains_lake = !grids.land[course[course.len() - 1]];
        if course.len() < shortest && !drains_lake {
            continue;
        }
        let share = |node: usize| (flow[node] / (GREAT * least)).sqrt().min(1.0);
        course
            .iter()
            .filter(|&&node| grids.land[node])
            .for_each(|&node| shares[node] = share(node));
        course.reverse();
        let points: Vec<Point> = course
            .into_iter()
            .chain([end])
            .map(|node| clamped(flow.place(node), flow.cell_area()))
            .collect();
        rivers.push(
            Feature::new(role::RIVER, line::simplified(&points, 0.01)).sized(share(mouth).into()),
        );
    }
    (rivers, shares)
}

/// Names the longest.
pub(super) fn name(world: &World, rivers: &mut [Feature], namer: &mut Namer) {
    let length = |river: &Feature| river.line().map_or(0.0, line::length);
    let mut longest: Vec<&mut Feature> =
        rivers.iter_mut().filter(|river| length(river) > 18.0 * world.zoom).collect();
    longest.sort_by(|a, b| length(b).total_cmp(&length(a)));
    for river in longest.into_iter().take(NAMED) {
        river.name = Some(namer.landmark("{river}", world.grids.node(river.anchor())));
    }
}
