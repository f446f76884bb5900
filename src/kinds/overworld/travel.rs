//! How long it takes to walk from place to place.

use super::ground::Ground;
use crate::Scale;
use crate::geom::{Field, Point, line};
use crate::layout::{BLOCKED, CostField};
use crate::map::{Feature, Grids, role};
use std::collections::BTreeMap;

/// In kilometres an hour.
const PACE_ON_ROAD: f64 = 4.0;
pub const HOURS_IN_DAY: f64 = 8.0;

pub struct Travel {
    /// A step along a road costs 1.
    tolls: Field,
    hours_per_cell: f64,
}

impl Travel {
    /// Water is crossed only by the sea lanes among the `features`, at the pace of a road.
    pub fn new(grids: &Grids, features: &[Feature], scale: Scale) -> Self {
        let mut tolls =
            grids.land.map(
                |node, &is_land| if is_land { Ground::at(grids, node).slowness() } else { BLOCKED },
            );
        let ways = features.iter().filter(|own| own.is(role::ROAD) || own.is(role::SEAWAY));
        let inside = ways
            .filter_map(Feature::line)
            .flat_map(|way| line::runs_within(way, grids.land.cell_area()));
        // A place costs what a road does, so that a walk is as long either way.
        let places = features.iter().filter(|own| own.is(role::SITE) || own.is(role::TOWN));
        for at in
            inside.flat_map(|way| line::subdivided(&way, 0.9)).chain(places.map(Feature::anchor))
        {
            tolls[grids.node(at)] = 1.0;
        }
        Self { tolls, hours_per_cell: hours(scale, 1.0) }
    }

    /// The hours from `start` to any place that can be reached.
    pub fn from(&self, start: Point) -> impl Fn(Point) -> Option<f64> + use<> {
        let (costs, each) = (CostField::from(&self.tolls, &[start]).costs, self.hours_per_cell);
        move |to| {
            Some(costs[costs.node(to)])
                .filter(|&cost| cost < BLOCKED)
                .map(|cost| f64::from(cost) * each)
        }
    }

    /// For each of `places`, the hours to those that it has as neighbours, by their indices and from the nearest.
    /// One search from all at once finds them, where the ground nearest to one meets that of the next.
    pub fn between(&self, places: &[Point]) -> Vec<Vec<(usize, f64)>> {
        let routes = CostField::from(&self.tolls, places);
        let (starts, costs) = (routes.starts(), &routes.costs);
        let index: BTreeMap<usize, usize> =
            places.iter().map(|&at| costs.node(at)).zip(0..).collect();
        let mut least = vec![BTreeMap::<usize, f32>::new(); places.len()];
        for node in costs.inner().filter(|&node| costs[node] < BLOCKED) {
            for next in costs
                .neighbours(node)
                .into_iter()
                .filter(|&next| costs[next] < BLOCKED && starts[next] != starts[node])
            {
                let ends = [node, next].map(|own| index.get(&(starts[own] as usize)));
                let [Some(&from), Some(&to)] = ends else { continue };
                let cost = costs[node] + costs[next] + 1.0;
                least[from].entry(to).and_modify(|own| *own = own.min(cost)).or_insert(cost);
            }
        }
        let sorted = |own: &BTreeMap<usize, f32>| {
            // Two may be neighbours over a range, and be quicker joined through a third.
            let quickest = |(&to, &cost): (&usize, &f32)| {
                let through =
                    own.iter().filter_map(|(&third, first)| Some(first + least[third].get(&to)?));
                (to, f64::from(through.fold(cost, f32::min)) * self.hours_per_cell)
            };
            let mut own: Vec<_> = own.iter().map(quickest).collect();
            own.sort_by(|a, b| a.1.total_cmp(&b.1));
            own
        };
        least.iter().map(sorted).collect()
    }
}

/// For so many cells of road.
pub fn hours(scale: Scale, cells: f64) -> f64 {
    cells * scale.metres() / 1000.0 / PACE_ON_ROAD
}

/// In hours to the nearest half, or in days of walking.
pub fn duration(hours: f64) -> String {
    let (count, unit) =
        if hours < HOURS_IN_DAY + 0.25 { (hours, "hour") } else { (hours / HOURS_IN_DAY, "day") };
    match (2.0 * count).round() as u64 {
        0 | 1 => format!("half an {unit}"),
        2 => format!("1 {unit}"),
        halves if halves % 2 == 1 && halves < 12 => format!("{}½ {unit}s", halves / 2),
        _ => format!("{} {unit}s", count.round()),
    }
}
