//! Roads between places, each of which follows those before it as far as that pays.

use super::{CostField, Network, Shortcuts};
use crate::geom::{Field, Point, Rect, line, min_by_cost};
use std::collections::BTreeSet;

/// The toll of a node that already has a road. Open ground should cost a few times as much.
const ON_ROAD: f32 = 1.0;

pub struct Roads {
    tolls: Field,
    /// How many nodes a road may stray, beyond half its span, from the box round its ends.
    leeway: f64,
    /// Each pair of nodes that a road joins, both ways round.
    steps: BTreeSet<(usize, usize)>,
    /// Each ends at a place or on an earlier one, and no two share a step.
    pub stretches: Vec<Vec<Point>>,
}

impl Roads {
    pub fn new(tolls: Field, leeway: f64) -> Self {
        Self { tolls, leeway, steps: BTreeSet::new(), stretches: Vec::new() }
    }

    /// Takes a line as road that is already there.
    pub fn lay(&mut self, points: &[Point]) {
        self.pave(&line::subdivided(points, self.tolls.step()));
    }

    /// Joins all `places` by a minimum spanning tree, then adds up to so many `loops` between near
    /// neighbours. `apart` gives how far two of them count as lying from each other.
    pub fn connect(&mut self, places: &[Point], loops: usize, apart: impl Fn(usize, usize) -> f64) {
        let mut network = Network::default();
        places.iter().for_each(|_| network.add_place());
        let mut waiting: Vec<(usize, usize)> = (1..places.len()).map(|place| (place, 0)).collect();
        let mut total = 0.0;
        while let Some(next) = min_by_cost(0..waiting.len(), |&n| apart(waiting[n].0, waiting[n].1))
        {
            let (place, nearest) = waiting.swap_remove(next);
            total += apart(place, nearest);
            network.join(place, nearest);
            self.join(places[place], places[nearest]);
            for (other, nearest) in &mut waiting {
                *nearest =
                    if apart(*other, place) < apart(*other, *nearest) { place } else { *nearest };
            }
        }
        let usual = total / places.len() as f64;
        let pairs = (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let near =
            pairs.map(|(a, b)| (a, b, 2.5 * apart(a, b) / usual)).filter(|pair| pair.2 < 4.5);
        let mut shortcuts = Shortcuts::new(near);
        for _ in 0..loops {
            let Some((a, b)) = shortcuts.next(&network) else { break };
            network.join(a, b);
            self.join(places[a], places[b]);
        }
    }

    /// Builds the cheapest road between two points, if there is one that stays near them.
    pub fn join(&mut self, from: Point, to: Point) {
        let leeway = from.distance(to) * 0.5 + self.leeway * self.tolls.step();
        let near = self.tolls.part(Rect::from_points(from, to).inflate(leeway, leeway));
        let route = CostField::between(&near, to, from).unwrap_or_default();
        let is_new = |place: Point| near[near.node(place)] != ON_ROAD;
        let mut stretch: Vec<Point> = Vec::new();
        for (index, &place) in route.iter().enumerate() {
            stretch.push(place);
            if !is_new(place) || index + 1 == route.len() {
                let done = std::mem::replace(&mut stretch, vec![place]);
                if done.len() > 1
                    && (done.iter().any(|&place| is_new(place)) || !self.has_step(done[0], place))
                {
                    self.stretches.push(done);
                }
            }
        }
        self.pave(&route);
    }

    fn pave(&mut self, route: &[Point]) {
        let nodes: Vec<usize> = route.iter().map(|&place| self.tolls.node(place)).collect();
        self.steps
            .extend(nodes.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])]));
        nodes.into_iter().for_each(|node| self.tolls[node] = ON_ROAD);
    }

    /// Whether roads join two neighbouring nodes, directly or round one corner.
    fn has_step(&self, a: Point, b: Point) -> bool {
        let beside = |place: Point| {
            let node = self.tolls.node(place);
            self.steps.range((node, 0)..(node + 1, 0)).map(|step| step.1).chain([node])
        };
        beside(a).any(|node| beside(b).any(|other| other == node))
    }
}
