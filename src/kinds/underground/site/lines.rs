//! The props that are lines: a palisade round a doorway, and rails in from one.

use super::{Passage, Room};
use crate::geom::{Point, angle_of, heading, line, min_by_cost};
use crate::layout::{FloorSpace, WAY_RADIUS};
use crate::map::{Feature, role};
use std::f64::consts::{PI, TAU};

const STAKE_RADIUS: f64 = 0.15;
pub const RAIL_RADIUS: f64 = 0.3;
/// The bare floor round the middle of a cart.
const CART_ROOM: f64 = 0.85;

/// An arc of stakes from wall to wall round a door, with a gap wherever a way passes.
pub fn palisade(room: &mut Room, door: usize) {
    let ground = &room.ground;
    let (span, way) = (ground.doors[door], &ground.ways[door]);
    let (centre, inward) = (span.midpoint(), angle_of(way[way.len().min(5) - 1] - span.midpoint()));
    let fence = |radius: f64| {
        let on_arc =
            |index: i32| centre + heading(inward - PI + TAU * f64::from(index) / 120.0) * radius;
        let arc: Vec<Point> = (0..=120).map(on_arc).collect();
        let arcs = line::runs(&arc, |point| ground.depth.at(point) > 0.17);
        let arc = min_by_cost(arcs, |arc| {
            arc.iter().map(|&point| ground.off_way().at(point)).fold(f64::MAX, f64::min)
        })?;
        let is_free = |point| {
            ground.off_way().at(point) > WAY_RADIUS + STAKE_RADIUS
                && ground.free.at(point) > STAKE_RADIUS + 0.1
        };
        let mut runs = line::runs(&arc, is_free);
        runs.retain(|run| line::length(run) > 0.3);
        let built: f64 = runs.iter().map(|run| line::length(run)).sum();
        // The best has one gate's worth of gap, and stakes enough on both sides of it to be seen.
        let cost =
            line::length(&arc) - built + 0.35 * (built - 3.5).abs() + f64::from(runs.len() != 2);
        (built > 1.0).then_some((cost, runs))
    };
    let fences = (0..9).filter_map(|step| fence(1.2 + 0.25 * f64::from(step)));
    for run in min_by_cost(fences, |fence| fence.0).map_or(Vec::new(), |fence| fence.1) {
        room.ground.take_line(&run, STAKE_RADIUS, true);
        room.things.push(Feature::new(role::PALISADE, line::simplified(&run, 0.02)));
    }
}

/// Rails from a bare passage into the room, as far as the floor is clear.
pub fn rails(room: &mut Room, door: usize, passage: &Passage, index: usize) {
    let ground = &room.ground;
    let way =
        ground.ways[door].iter().take_while(|&&point| ground.free.at(point) > RAIL_RADIUS + 0.1);
    let mut track = passage.spine_from(index);
    // Each end's room may lay rails, so each keeps to its own half.
    let share = if passage.to.is_some() { track.len() / 2 } else { track.len() };
    track.truncate(if passage.is_bare() { share } else { 0 });
    track.reverse();
    let in_passage = track.len();
    track.extend(way.skip(1));
    if line::length(&track) > 2.4 && track.len() > in_passage + 2 {
        leave_room_for_cart(&mut track, in_passage, ground);
        let track = line::relaxed(line::resampled(&track, 0.3), 3);
        room.ground.take_line(&track, RAIL_RADIUS, false);
        room.things.push(Feature::new(role::RAILS, line::simplified(&track, 0.015)));
    }
}

/// Ends a track before the last place on it where a cart fits, if enough of it is left.
fn leave_room_for_cart(track: &mut Vec<Point>, in_passage: usize, ground: &FloorSpace) {
    let fits = |&point: &Point| ground.room_round(point) > CART_ROOM;
    let end = track.iter().rposition(fits).and_then(|cart| {
        track[..cart]
            .iter()
            .rposition(|point| point.distance(track[cart]) > CART_ROOM + RAIL_RADIUS)
    });
    if let Some(end) = end.filter(|&end| end > in_passage && line::length(&track[..=end]) > 1.5) {
        track.truncate(end + 1);
    }
}
