//! Rails from a room toward the mouth, and the carts that stand on them.

use super::arrange::take;
use super::stances::{Floor, Stance};
use super::{Room, Site};
use crate::art::{Prop, Stands};
use crate::geom::{Point, line};
use crate::map::{Feature, role};

/// Half the width of a track.
pub const RADIUS: f64 = 0.3;
const STEP: f64 = 0.25;
/// A branch curves in to the track that it meets from so far off.
const POINTS: f64 = 0.9;
const SHORTEST: f64 = 1.5;

/// The line of each track, toward its buffers.
pub fn all(site: &Site) -> Vec<Vec<Point>> {
    let things = site.rooms.iter().flat_map(|room| &room.things).chain(&site.outside);
    things
        .filter(|thing| thing.is(role::RAILS))
        .filter_map(Feature::line)
        .map(<[_]>::to_vec)
        .collect()
}

/// Follows the way out of a room, as far as another track, the mouth, or what no cart could pass.
pub fn lay(site: &mut Site, start: usize) -> Option<()> {
    let laid: Vec<Point> =
        all(site).iter().flat_map(|track| line::resampled(track, STEP)).collect();
    if laid.iter().any(|&at| site.rooms[start].ground.depth.at(at) > 0.5) {
        return Some(());
    }
    let (mut points, mut rooms, mut next) = (Vec::new(), Vec::new(), Some((start, None)));
    while let Some((index, from)) = next {
        let room = &site.rooms[index];
        let (exit, ways) = (room.exits[room.way_out], &room.ground.ways);
        let door = room.exits.iter().position(|back| Some(back.passage) == from);
        let across =
            door.iter().flat_map(|&door| &ways[door]).chain(ways[room.way_out].iter().rev());
        let across: Vec<Point> = across.copied().collect();
        let is_clear = |&at: &Point| room.ground.free.at(at) > RADIUS + 0.1;
        let is_met = |&at: &Point| laid.iter().any(|other| other.distance(at) < POINTS);
        let skipped =
            if from.is_none() { across.iter().position(is_clear).unwrap_or(0) } else { 0 };
        let end = across[skipped..].iter().position(|at| !is_clear(at) || is_met(at));
        points.extend(&across[skipped..end.map_or(across.len(), |end| skipped + end)]);
        rooms.push(index);
        let passage = &site.passages[exit.passage];
        if end.is_some() || !passage.is_bare() {
            break;
        }
        points.extend(passage.spine_from(index));
        next = exit.to.map(|to| (to, Some(exit.passage)));
    }
    let last = *points.last()?;
    let switch = laid.iter().position(|other| other.distance(last) < POINTS + 0.5);
    points.extend(switch.map(|at| laid[at]));
    let mut points = line::relaxed(
        line::resampled(Some(&points).filter(|own| line::length(own) > SHORTEST)?, STEP),
        8,
    );
    points.reverse();
    rooms.into_iter().for_each(|room| site.rooms[room].ground.take_line(&points, RADIUS, false));
    site.rooms[start].things.push(Feature::new(role::RAILS, line::simplified(&points, 0.015)));
    Some(())
}

/// Stands a cart on the rails of a room, as near their buffers as it fits.
pub fn park(room: &mut Room, cart: &Prop, tracks: &[Vec<Point>]) -> Option<()> {
    if cart.stands != Stands::Track {
        return None;
    }
    let floor = Floor::new(room, false);
    let stances = tracks.iter().flat_map(|track| {
        let points = line::resampled(track, STEP);
        let on = move |index: usize| {
            Stance::new(cart, points[index], line::tangent(&points, index).turn_90(), 1.1)
        };
        (0..(line::length(track) / STEP) as usize).rev().skip(1).map(on)
    });
    let number = room.feature.anchor();
    let fits = |own: &Stance| {
        room.ground.polygon.contains(own.at)
            && room.to_door(own.at).min(number.distance(own.at)) > own.radius + 0.7
            && floor.has_room_for(own, &[])
    };
    let (cart, ground) = stances.filter(fits).take(4).find_map(|own| {
        Some((
            own.feature(),
            room.ground.obstructed(0.0, |ground| take(ground, &own.shape(), true))?,
        ))
    })?;
    room.ground = ground;
    room.things.push(cart);
    Some(())
}
