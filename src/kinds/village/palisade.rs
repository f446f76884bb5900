//! A ring of stakes round the heart of some villages, with a gate on each road.

use super::Settings;
use super::plan::{Plan, Use};
use crate::geom::{Noise, Point, Polygon, line, unit};
use crate::map::{Feature, role};
use crate::seed::Seed;

/// From the middle of a road to the post of its gate.
const GATEWAY: f64 = 1.75;
/// Where the ring meets a road or a bank at a slant, the gap is longer. One past this would defend nothing.
const LONGEST_GAP: f64 = 6.0;

pub fn raise(plan: &mut Plan, settings: &Settings, seed: Seed) {
    let (dice, heart) = (&mut seed.dice(), plan.lie.heart);
    if settings.houses < 12 || !dice.chance(if plan.lie.brow.is_some() { 0.7 } else { 0.3 }) {
        return;
    }
    let (dents, radius) = (Noise::new(dice.seed(), 1.4 * plan.lie.radius), plan.lie.radius + 2.0);
    let ring: Vec<Point> = match &plan.lie.brow {
        Some(brow) => brow.outer().iter().map(|&at| at - unit(at - heart) * 0.8).collect(),
        None => {
            Polygon::dented_disc(heart, radius, 90, |at| 0.06 + 0.1 * dents.at(at)).outer().into()
        }
    };
    let ring = line::subdivided(&line::closed(&ring), 0.3);
    let is_gate = |at: Point| plan.nearest_lane(at).distance(at) < GATEWAY;
    let is_gap = |at: Point| {
        is_gate(at) || plan.lie.to_water.at(at) < 0.1 || !plan.lie.frame.inset(-1.0).contains(at)
    };
    let mut runs = line::ring_runs(&ring[1..], |edge| is_gap(edge.p0) || is_gap(edge.p1));
    runs.retain(|run| line::length(run) > 2.0);
    let breaches = line::runs(&ring, |at| is_gap(at) && plan.lie.to_water.at(at) > 0.0);
    if breaches.iter().any(|own| line::length(own) > LONGEST_GAP) {
        return;
    }
    for run in runs {
        for index in [0, run.len() - 1] {
            let (end, along) = (run[index], line::tangent(&run, index));
            if plan.nearest_lane(end).distance(end) < GATEWAY + 0.5 {
                plan.put("gate-tower", end + along * if index == 0 { 0.75 } else { -0.75 }, along);
            }
        }
        let run = line::simplified(&run, 0.05);
        plan.take_along(&run, 0.9, Use::Other);
        line::segments(&run).for_each(|edge| plan.block(&[edge.p0, edge.p1]));
        plan.settled.extend(crate::geom::swath(&run, 1.0));
        plan.features.push(Feature::new(role::PALISADE, run));
    }
}
