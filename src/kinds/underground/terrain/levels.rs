//! The height model: a floor and a headroom for each room, in metres.

use super::halves;
use crate::kinds::underground::site::{Passage, Site};
use crate::seed::Dice;

/// A smaller difference between two floors is a slope that needs no mark.
pub const MIN_STEPS: f64 = 1.0;
/// A shorter passage has no room to draw steps in.
pub const SHORTEST_FLIGHT: f64 = 0.95;
/// The share of the rooms that lie at the water table of a flooded cave.
const FLOODED_SHARE: f64 = 0.42;
/// Each needs a sentence of its own in the key, so there are never many.
const MAX_LOFTS: usize = 2;

/// The greatest rise that can be walked in `passage`.
pub fn walkable_rise(passage: &Passage) -> f64 {
    let length = passage.length();
    if length < SHORTEST_FLIGHT { MIN_STEPS / 2.0 } else { halves(0.6 + 0.7 * length).min(3.0) }
}

/// For each room, the first of those that masonry keeps level with it. A built stair is only where
/// it closes no loop, since the other way round would need one too.
pub fn flats(site: &Site) -> Vec<usize> {
    let mut flats: Vec<Option<usize>> = vec![None; site.rooms.len()];
    let bridges = site.network.bridges();
    for &first in &site.inward {
        let mut waiting = vec![first];
        while let Some(room) = waiting.pop() {
            if flats[room].is_some() {
                continue;
            }
            flats[room] = Some(first);
            waiting.extend(site.rooms[room].exits.iter().filter_map(|exit| {
                let (passage, to) = (&site.passages[exit.passage], exit.to?);
                let is_straight = passage.cross_sections[0]
                    .midpoint()
                    .distance(passage.cross_sections[passage.cross_sections.len() - 1].midpoint())
                    > passage.length() - 0.01;
                let may_slope = is_straight
                    && passage.length() > 1.9
                    && bridges.contains(&(room.min(to), room.max(to)));
                (passage.is_built && !may_slope).then_some(to)
            }));
        }
    }
    flats.into_iter().flatten().collect()
}

/// Sets each floor from the one before it, so that the way in can be walked and streams run down.
pub fn set(site: &mut Site, flats: &[usize], courses: &[Vec<usize>], dice: &mut Dice) {
    let (mut flows_to, mut lofts) = (vec![None; site.rooms.len()], 0);
    for course in courses {
        course.windows(2).for_each(|pair| flows_to[pair[0]] = Some(pair[1]));
    }
    // Flights are dealt out evenly, so that no cave is all stairs or all flat.
    let mut flight_due = dice.unit();
    for &index in &site.inward {
        let room = &site.rooms[index];
        let height = room.parent().map_or(0.0, |parent| {
            if flats[index] != index {
                return site.rooms[flats[index]].height();
            }
            let is_built = site.passages[room.exits[room.way_out].passage].is_built;
            let steepest = walkable_rise(&site.passages[room.exits[room.way_out].passage]);
            let ends_stream = site.rooms[parent].downstream.is_some() && flows_to[parent].is_none();
            let sign = if ends_stream || dice.chance(0.28) { 1.0 } else { -1.0 };
            let can_be_loft = room.exits.len() == 1
                && !room.is_built()
                && room.downstream.is_none()
                && index != site.deepest
                && index != site.hall;
            flight_due += 0.33;
            let change = match () {
                _ if flows_to[parent] == Some(index) => -0.5,
                _ if flows_to[index] == Some(parent) => 0.5,
                _ if room.is_secret() => 0.0,
                _ if is_built => sign * steepest.min(2.0),
                _ if can_be_loft && lofts < MAX_LOFTS && dice.chance(0.2) => {
                    lofts += 1;
                    steepest.max(2.0) + halves(dice.between(0.5, 2.5))
                }
                _ if flight_due >= 1.0 && steepest >= MIN_STEPS => {
                    flight_due = (flight_due - 1.0).min(1.0);
                    sign * halves(dice.between(MIN_STEPS.max(steepest - 1.0), steepest))
                }
                _ => sign * 0.5,
            };
            site.rooms[parent].height() + change + 0.0
        });
        let headroom = halves(room.ground.polygon.area().sqrt() * dice.between(0.5, 0.95))
            .clamp(2.5, if room.is_built() { 6.0 } else { 14.0 });
        let feature = &mut site.rooms[index].feature;
        (feature.height, feature.headroom) = (Some(height), Some(headroom));
    }
}

/// Silts the lowest rooms up to one level, which it gives. Streams end where they reach it.
pub fn flood(site: &mut Site, courses: &mut [Vec<usize>]) -> f64 {
    let mut heights: Vec<f64> =
        site.rooms.iter().filter(|room| !room.is_secret()).map(|room| room.height()).collect();
    heights.sort_by(f64::total_cmp);
    let table = heights[(heights.len() as f64 * FLOODED_SHARE) as usize].min(0.0);
    for room in &mut site.rooms {
        room.feature.height = Some(room.height().max(table));
    }
    for course in courses {
        let last = course.iter().position(|&index| site.rooms[index].height() == table);
        for index in course.drain(last.map_or(course.len(), |last| last + 1)..) {
            site.rooms[index].downstream = None;
        }
    }
    table
}
