//! The trees that stand alone: by houses, along the water, and on the common. Lengths are in cells.

use super::plan::{Plan, Use, disc};
use crate::geom::{Field, Noise, Polygon, Raster, heading, smoothstep};
use crate::map::{Feature, role};
use crate::seed::Seed;

const PITCH: f64 = 2.6;

pub fn plant(plan: &mut Plan, seed: Seed) {
    let frame = plan.lie.frame;
    let mut is_used = Raster::new(frame, 0.5, false);
    let used = plan
        .features
        .iter()
        .chain(&plan.lie.features)
        .filter(|own| [role::FIELD, role::WOOD, role::SAND].iter().any(|role| own.is(role)));
    used.filter_map(Feature::polygon).for_each(|area| is_used.fill(Polygon::edges(area), true));
    let (to_field, clumps) = (Field::distance_from(&is_used), Noise::new(seed, 15.0));
    let spots = Raster::new(frame, PITCH, ());
    for node in spots.nodes() {
        let dice = &mut seed.nth(node).dice();
        let at = spots.place(node) + dice.seed().offset() * 0.5 * PITCH;
        let (bank, radius) = (plan.lie.to_water.at(at), dice.between(1.3, 2.4));
        let is_by_stream = bank < 3.5 && plan.lie.to_sea.at(at) > 8.0;
        let chance = 0.035
            + if is_by_stream { 0.75 } else { 0.5 }
                * smoothstep(if is_by_stream { -0.2 } else { 0.2 }, 0.6, clumps.at(at));
        let is_free = frame.inset(-1.0).contains(at)
            && bank > 0.6
            && plan.lie.to_sea.at(at) > 4.0
            && to_field.at(at) > 0.3
            && plan.taken.is_clear(&disc(at, radius), 0.1, |own| own == Use::Building)
            && plan.taken.is_clear(&disc(at, 0.72 * radius), 0.0, |own| own != Use::Slope);
        if is_free && dice.chance(chance) {
            plan.taken.insert(disc(at, 0.3 * radius), Use::Other);
            plan.features.push(Feature::new(role::LONE_TREE, at).sized(radius));
        } else if is_free && is_by_stream && bank < 1.6 && dice.chance(0.4) {
            plan.put("rushes", at, heading(0.0));
        }
    }
}
