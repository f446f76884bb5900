//! The roads that were there first, the green where they meet, and their bridges, fords and jetties.

use super::lie::{Lie, stored};
use super::plan::{Frontage, LANE_TOLL, Plan, Use};
use super::{Settings, Terrain};
use crate::geom::{
    Convex, Noise, Point, Polygon, Vec2, angle_of, heading, line, min_by_cost, smoothstep, unit,
};
use crate::map::{Feature, role};
use crate::seed::{Dice, Seed};

pub const HALF_ROAD: f64 = 1.15;
const STEP: f64 = 1.5;
/// The ways that are tried for each road.
const TRIES: usize = 48;
/// A road may be this near to water only to cross it, and for no more than so many steps.
const BANK: (f64, usize) = (2.6, 10);

/// `None` if the water leaves no way for two roads.
pub fn lay(plan: &mut Plan, settings: &Settings, seed: Seed) -> Option<()> {
    let (dice, heart) = (&mut seed.dice(), plan.lie.heart);
    let count = 2
        + usize::from(settings.houses > 9)
        + usize::from(settings.houses > 90 || dice.chance(0.25));
    // The first road is the one that crosses the stream.
    let across =
        plan.lie.stream.first().map(|_| unit(line::nearest_of(&plan.lie.stream, heart) - heart));
    let mut headings = Vec::from_iter(plan.lie.seaward);
    let mut has_bridge = dice.chance(0.3);
    for index in 0..count {
        let wanted = across.filter(|_| index == 0);
        let candidate = |_| {
            let way = wanted.map_or(dice.angle(), angle_of) + dice.spread(0.3);
            let fork = plan.lanes.get(dice.count([0, 1])).filter(|_| index > 1);
            let start = fork
                .map_or(heart, |road| road.points[dice.count([0, 9]).min(road.points.len() - 1)]);
            let points = wander(start, way, &plan.lie, dice);
            let crossings = crossings(&points, &plan.lie)?;
            let is_apart =
                |&at: &Point| plan.lanes.is_empty() || plan.nearest_lane(at).distance(at) > 7.0;
            let crowding =
                headings.iter().map(|other| other.dot(heading(way))).fold(-1.0, f64::max);
            let cost =
                crowding + 0.45 * crossings.len().abs_diff(usize::from(wanted.is_some())) as f64;
            (points.len() > 8 && points[8..].iter().all(is_apart)).then_some((
                cost + dice.spread(0.15),
                way,
                points,
                crossings,
            ))
        };
        let Some((_, way, points, crossings)) =
            min_by_cost((0..TRIES).filter_map(candidate), |own| own.0)
        else {
            continue;
        };
        for ends in crossings {
            has_bridge = !has_bridge;
            let role = if has_bridge { role::BRIDGE } else { role::WADE };
            plan.features.push(Feature::new(role, ends).sized(HALF_ROAD));
        }
        headings.push(heading(way));
        plan.add_lane(points, HALF_ROAD);
    }
    let is_crossed = settings.terrain != Terrain::Stream || !plan.features.is_empty();
    (plan.lanes.len() > 1 && is_crossed).then_some(())?;
    if let Some(seaward) = plan.lie.seaward {
        harbour(plan, seaward, dice)?;
    }
    green(plan, 4.0 + 0.3 * (settings.houses as f64).sqrt(), dice);
    Some(())
}

/// From `start` to the frame.
fn wander(start: Point, way: f64, lie: &Lie, dice: &mut Dice) -> Vec<Point> {
    let (bends, mut points) = (Noise::fractal(dice.seed(), 62.0, 2, 0.35), vec![start]);
    while lie.frame.contains(points[points.len() - 1]) {
        let along = points.len() as f64 * STEP;
        let turn = 0.85 * bends.at(Point::new(along, 0.0)) * smoothstep(-6.0, 20.0, along);
        points.push(points[points.len() - 1] + heading(way + turn) * STEP);
    }
    line::runs_within(&points, lie.frame).into_iter().next().unwrap_or(points)
}

/// The ends of each crossing of the stream. `None` if the road runs along the water, or into the sea.
fn crossings(points: &[Point], lie: &Lie) -> Option<Vec<Vec<Point>>> {
    let crossing = |run: Vec<Point>| {
        let is_inside =
            run.iter().all(|&at| lie.frame.inset(-5.0).contains(at) && lie.to_sea.at(at) > 5.0);
        let wet = line::runs(&line::subdivided(&run, 0.2), |at| lie.to_water.at(at) < 1.0);
        let [wet] = &wet[..] else { return None };
        let (near, far) = (wet[0], wet[wet.len() - 1]);
        let is_square =
            |end: Point, other: Point| lie.to_water.uphill(end).dot(unit(end - other)) > 0.75;
        let is_across = is_square(near, far)
            && is_square(far, near)
            && wet.iter().any(|&at| lie.to_water.at(at) < -1.0);
        (is_inside && is_across && run.len() <= BANK.1).then(|| vec![near, far])
    };
    line::runs(points, |at| lie.to_water.at(at) < BANK.0).into_iter().map(crossing).collect()
}

/// A lane down to the beach, and a jetty with its boats.
fn harbour(plan: &mut Plan, seaward: Vec2, dice: &mut Dice) -> Option<()> {
    let mut lane = wander(plan.lie.heart, angle_of(seaward) + dice.spread(0.2), &plan.lie, dice);
    lane.truncate(lane.iter().position(|&at| plan.lie.to_water.at(at) < 1.5)?);
    let foot = *lane.last().filter(|&&foot| lane.len() > 2 && plan.lie.to_sea.at(foot) < 4.0)?;
    let out = -plan.lie.to_sea.uphill(foot);
    let head = foot + out * dice.between(12.0, 16.0);
    plan.lie.frame.inset(-2.0).contains(head).then_some(())?;
    plan.add_lane(lane, 0.9);
    plan.features.push(Feature::new(role::JETTY, vec![foot, head]).sized(0.85));
    let mut side = dice.sign();
    for share in [0.5, 0.72, 0.88] {
        side = -side;
        let at = foot.lerp(head, share) + out.turn_90() * side * 2.0;
        if plan.lie.to_water.at(at) < -2.0 {
            plan.put("rowboat", at, heading(angle_of(out) + dice.spread(0.2)));
        }
    }
    Some(())
}

fn green(plan: &mut Plan, radius: f64, dice: &mut Dice) {
    let (heart, dents) = (plan.lie.heart, Noise::new(dice.seed(), 2.0 * radius));
    let radius = radius.min(plan.lie.to_water.at(heart) - 1.5).max(2.5);
    let green = Polygon::dented_disc(heart, radius, 28, |at| 0.12 + 0.16 * dents.at(at));
    plan.put("village-well", heart + dice.seed().offset() * 0.4, heading(dice.angle()));
    for _ in 0..30 {
        let out = heading(dice.angle());
        if plan.has_room(heart + out * 0.66 * radius, 1.0) && dice.chance(0.4) {
            let name = dice.pick(&["market-stall", "market-stall", "handcart"]);
            plan.put(name, heart + out * 0.66 * radius, out.turn_90());
        }
    }
    plan.taken.insert(Convex::Hull(green.outer().into()), Use::Lane);
    plan.tolls.fill(green.edges(), LANE_TOLL);
    let frontage = |&at: &Point| Frontage { at, back: unit(at - heart), failures: 0 };
    plan.frontages.extend(green.outer().iter().map(frontage));
    plan.features.extend(stored(role::GREEN, std::slice::from_ref(&green)));
    plan.settled.push(green);
}
