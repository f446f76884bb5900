//! The woods that were left standing, and the fields that the rest of the land is cut into. Lengths are in cells.

use super::lie::{above_zero, stored};
use super::plan::{Plan, rectangle};
use super::yards::herd;
use crate::geom::{
    Field, Noise, Point, Polygon, Vec2, difference, heading, intersection, largest, line,
    min_by_cost, offset, swath,
};
use crate::map::role;
use crate::seed::{Dice, Seed};
use std::f64::consts::PI;

const SMALLEST_FIELD: f64 = 42.0;
/// A field is cut again unless it fills this share of the rectangle round it.
const MIN_FULLNESS: f64 = 0.66;

pub fn clear(plan: &mut Plan, seed: Seed) {
    let (dice, frame, heart) = (&mut seed.dice(), plan.lie.frame, plan.lie.heart);
    let lanes: Vec<Polygon> = plan
        .lanes
        .iter()
        .flat_map(|lane| swath(&line::simplified(&lane.points, 0.1), lane.half_width + 0.55))
        .collect();
    // The gaps between houses are no place for a plough.
    let village = offset(&offset(&plan.settled, 4.2, false), -2.9, false);
    let dry =
        plan.lie.to_water.map(|node, &distance| (distance - 1.9).min(plan.lie.to_sea[node] - 5.5));
    let land = difference(&above_zero(&dry, frame), lanes.iter().chain(&village));
    let woods = woods(plan, &land, dice);
    let open = difference(&land, &offset(&woods, 1.6, false));
    plan.features.extend(stored(role::WOOD, &woods));

    let mut parcels = Vec::new();
    for piece in offset(&offset(&open, -2.0, false), 2.0, false) {
        split(piece, plan, dice, &mut parcels);
    }
    let (tillage, mut has_orchard) =
        (Noise::new(dice.seed(), 0.5 * frame.size().min_side()), false);
    parcels.sort_by(|a, b| a.centroid().distance(heart).total_cmp(&b.centroid().distance(heart)));
    for parcel in parcels {
        // A plough wants straight sides, whatever the edge of the land does.
        let straight = line::simplified(&line::closed(parcel.outer()), 2.2);
        let straight = intersection(
            (straight.len() > 3).then(|| Polygon::new(vec![straight])).iter(),
            [&parcel],
        );
        let Some(field) = largest(offset(&offset(&straight, -1.3, true), 0.8, false)) else {
            continue;
        };
        let middle = field.centroid();
        let remoteness = (middle.distance(heart) - plan.lie.radius) / frame.size().min_side();
        // Far fields are not worth the walk, and stay rough grazing.
        if field.area() < SMALLEST_FIELD || tillage.at(middle) - 1.6 * remoteness < -0.9 {
            continue;
        }
        let is_small = field.area() < 210.0 + 2.0 * plan.lie.radius;
        let role = match dice.unit() {
            _ if !has_orchard && field.area() > 80.0 => role::ORCHARD,
            luck if luck < 0.12 && is_small => role::ORCHARD,
            luck if luck < 0.3 || (luck < 0.5 && plan.lie.to_water.at(middle) < 12.0) => {
                role::PASTURE
            }
            luck if luck < 0.54 => role::PLOUGHLAND,
            luck if luck < 0.82 => role::GRAIN,
            _ => role::GREENS,
        };
        has_orchard |= role == role::ORCHARD;
        match role {
            role::PASTURE => herd(
                plan,
                dice.pick::<&str>(&["sheep", "sheep", "cow"]),
                &field,
                (field.area() / 38.0).min(9.0) as usize + 1,
                dice,
            ),
            role::GRAIN if dice.chance(0.3) => herd(plan, "haystack", &field, 2, dice),
            _ => {}
        }
        let (along, _) = tightest_box(&field);
        let Some(own) = stored(role, &[simplified(&field)]).pop() else { continue };
        plan.features.push(own.turned(if dice.chance(0.8) { along } else { along.turn_90() }));
    }
}

fn simplified(area: &Polygon) -> Polygon {
    Polygon::new(
        area.rings().iter().map(|ring| line::simplified(&line::closed(ring), 0.04)).collect(),
    )
}

/// They have been felled near the village, and cover a share of the `land`.
fn woods(plan: &Plan, land: &[Polygon], dice: &mut Dice) -> Vec<Polygon> {
    let (frame, heart) = (plan.lie.frame, plan.lie.heart);
    let (side, nodes) = (frame.size().min_side(), Field::new(frame.inflate(4.0, 4.0), 2.0, 0.0));
    let stands = Noise::fractal(dice.seed(), 0.55 * side, 3, 0.5);
    let wildness = nodes.map(|node, _| {
        let at = nodes.place(node);
        (stands.at(at) + 2.4 * at.distance(heart) / side) as f32
    });
    let is_land = |&node: &usize| {
        frame.contains(nodes.place(node)) && plan.lie.to_water.at(nodes.place(node)) > 0.0
    };
    let mut values: Vec<f32> = nodes.nodes().filter(is_land).map(|node| wildness[node]).collect();
    values.sort_by(f32::total_cmp);
    let level = values[(values.len() as f64 * dice.between(0.79, 0.88)) as usize];
    let woods = intersection(
        &above_zero(&wildness.map(|_, own| own - level), frame),
        &offset(land, -0.8, false),
    );
    // A strip too narrow for a tree would show as bare shade.
    let woods = offset(&offset(&woods, -1.3, false), 1.3, false);
    // Where the land ends at the frame, the wood does not.
    let rim = difference([&Polygon::rectangle(frame)], [&Polygon::rectangle(frame.inset(-0.9))]);
    let edge = intersection(&intersection(&offset(&woods, 0.9, true), &rim), land);
    let whole = crate::geom::union(woods.iter().chain(&edge));
    whole.iter().filter(|wood| wood.area() > 30.0).map(simplified).collect()
}

/// The long direction of the least rectangle round an area, and that rectangle's centre, length and width.
fn tightest_box(area: &Polygon) -> (Vec2, (Point, f64, f64)) {
    let boxed = |step: u32| {
        let along = heading(f64::from(step) * PI / 48.0);
        let turned = area
            .outer()
            .iter()
            .map(|at| Point::new(at.to_vec2().dot(along), at.to_vec2().dot(along.turn_90())));
        let bounds = crate::geom::bounds(turned);
        let centre = (along * bounds.center().x + along.turn_90() * bounds.center().y).to_point();
        (along, (centre, bounds.width(), bounds.height()))
    };
    let long = (0..48).map(boxed).filter(|(_, (_, length, width))| length + 1e-6 >= *width);
    min_by_cost(long, |(_, (_, length, width))| length * width).expect("one side is the longer")
}

/// Cuts `land` across, again and again, so that fields lie square to the lanes and banks that bound them.
fn split(land: Polygon, plan: &Plan, dice: &mut Dice, parcels: &mut Vec<Polygon>) {
    if land.area() < SMALLEST_FIELD {
        return;
    }
    let (along, (centre, length, width)) = tightest_box(&land);
    let wanted = (70.0 + 4.6 * centre.distance(plan.lie.heart)).min(520.0) * dice.between(0.7, 1.4);
    if land.area() < wanted
        && land.area() > MIN_FULLNESS * length * width
        && land.rings().len() == 1
    {
        return parcels.push(land);
    }
    // Some are cut lengthwise, into strips.
    let is_strip = length < 1.7 * width && width > 11.0 && dice.chance(0.5);
    let (across, span) = if is_strip { (along.turn_90(), width) } else { (along, length) };
    let across = heading(crate::geom::angle_of(across) + dice.spread(0.07));
    let cut = centre + across * span * dice.spread(0.13);
    let half =
        [Polygon::new(vec![rectangle(cut + across * length, across * length, 2.0 * length)])];
    for piece in intersection([&land], &half).into_iter().chain(difference([&land], &half)) {
        if piece.area() < 0.995 * land.area() {
            split(piece, plan, dice, parcels);
        }
    }
}
