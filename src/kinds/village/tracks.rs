//! Wears new lanes, by the easiest way round what has been built.

use super::plan::{LANE_TOLL, Plan, Use, strips};
use crate::geom::{Noise, Point, line, min_by_cost, smoothstep, unit};
use crate::layout::CostField;
use crate::seed::Dice;

const HALF_TRACK: f64 = 0.7;
/// The furthest that people walk across open ground to a second lane.
const LONGEST_SHORTCUT: f64 = 34.0;

/// A lane from `start` to the green, as far as the first lane on the way.
pub fn wear(plan: &mut Plan, start: Point, dice: &mut Dice) -> Option<()> {
    let points = route(plan, start, plan.lie.heart, dice)?;
    plan.add_lane(points, HALF_TRACK);
    Some(())
}

/// The same, and on from `start` to another lane if one lies ahead.
pub fn wear_through(plan: &mut Plan, start: Point, dice: &mut Dice) -> Option<()> {
    let first = route(plan, start, plan.lie.heart, dice)?;
    let (joint, ahead) = (first[first.len() - 1], unit(start - first[first.len() / 2]));
    let others = plan.lanes.iter().flat_map(|lane| &lane.points).filter(|at| {
        at.distance(start) < LONGEST_SHORTCUT
            && at.distance(joint) > 16.0
            && unit(**at - start).dot(ahead) > -0.25
    });
    let goal = min_by_cost(others, |at| at.distance(start)).copied();
    let through = goal.and_then(|goal| route(plan, start, goal, dice)).and_then(|second| {
        let is_apart = second[second.len() - 1].distance(joint) > 14.0
            && line::tangent(&second, 1).dot(ahead) > -0.5;
        let whole: Vec<Point> =
            second.into_iter().rev().chain(first[1..].iter().copied()).collect();
        Some(line::relaxed(whole, 14)).filter(|whole| is_apart && is_open(plan, whole))
    });
    plan.add_lane(through.unwrap_or(first), HALF_TRACK);
    Some(())
}

fn route(plan: &Plan, start: Point, goal: Point, dice: &mut Dice) -> Option<Vec<Point>> {
    let mut points = CostField::between(&plan.tolls, goal, start)?;
    points
        .truncate(1 + points.iter().position(|&at| plan.tolls[plan.tolls.node(at)] == LANE_TOLL)?);
    let last = points.len().checked_sub(1).filter(|&last| last > 1)?;
    (points[0], points[last]) = (start, plan.nearest_lane(points[last]));
    let whim = Noise::new(dice.seed(), 24.0);
    // The route keeps to eight directions, and feet do not.
    let worn = |(sway, rounds): (f64, usize)| {
        let swayed = points.iter().enumerate().map(|(index, &at)| {
            at + whim.vector(at) * sway * smoothstep(0.0, 7.0, index.min(last - index) as f64)
        });
        line::relaxed(swayed.collect(), rounds)
    };
    [(2.6, 24), (1.0, 10), (0.0, 4)].into_iter().map(worn).find(|points| is_open(plan, points))
}

fn is_open(plan: &Plan, points: &[Point]) -> bool {
    let is_solid = |own| own == Use::Building || own == Use::Other;
    points.iter().all(|&at| plan.lie.to_water.at(at) > HALF_TRACK + 0.3)
        && strips(points, HALF_TRACK).all(|strip| plan.taken.is_clear(&strip, 0.2, is_solid))
}
