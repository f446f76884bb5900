//! What runs on from room to room: a river, a stream, a chasm or rails. This finds its rooms and its line.

use crate::geom::{
    Noise, Point, Polygon, Vec2, intersection, largest, line, smoothstep, union, unit,
};
use crate::kinds::underground::brief::Way;
use crate::kinds::underground::site::{Passage, Room, Site};
use crate::layout::{BLOCKED, CostField};
use crate::map::role;
use crate::seed::Seed;
use std::collections::BTreeSet;

pub const STEP: f64 = 0.4;

pub struct Channel {
    /// From its head to its foot, which is toward the way in.
    pub rooms: Vec<usize>,
    /// The passage before each room, and one after the last. The two at its ends lead outside, if they are there.
    pub passages: Vec<Option<usize>>,
}

/// A point of its middle line.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: Point,
    /// Half its width.
    pub radius: f64,
}

/// Where a line meets a room, and the direction in from there if that is a doorway.
pub type End = (Point, Option<Vec2>);

impl Channel {
    /// Lines that together take every passage whose way `is_on` one.
    pub fn all(site: &Site, is_on: impl Fn(&Way) -> bool) -> Vec<Self> {
        let mut left: BTreeSet<usize> =
            (0..site.passages.len()).filter(|&index| is_on(&site.passages[index].way)).collect();
        let mut channels = Vec::new();
        loop {
            let exits = |room: usize, left: &BTreeSet<usize>| {
                let mut exits = site.rooms[room].exits.clone();
                exits.retain(|exit| left.contains(&exit.passage));
                exits.sort_by_key(|exit| exit.to.map_or(usize::MAX, |to| site.rooms[to].hops));
                exits
            };
            let rooms = left
                .iter()
                .flat_map(|&index| [Some(site.passages[index].from), site.passages[index].to])
                .flatten();
            let is_end = |room: usize| {
                exits(room, &left).iter().filter(|exit| exit.to.is_some()).count() < 2
            };
            let Some(head) = rooms.max_by_key(|&room| (is_end(room), site.rooms[room].hops, room))
            else {
                return channels;
            };
            let inlet = exits(head, &left)
                .get(1..)
                .and_then(<[_]>::last)
                .filter(|exit| exit.to.is_none())
                .map(|exit| exit.passage);
            let (mut channel, mut next) =
                (Self { rooms: Vec::new(), passages: vec![inlet] }, Some(head));
            left.retain(|&own| Some(own) != inlet);
            while let Some(room) = next {
                let exit =
                    exits(room, &left).first().copied().filter(|exit| left.remove(&exit.passage));
                channel.rooms.push(room);
                channel.passages.push(exit.map(|exit| exit.passage));
                next = exit.and_then(|exit| exit.to);
            }
            channels.push(channel);
        }
    }

    /// The line through each of its passages, in its own direction. `across` gives, from a passage's index and its
    /// width there, how far to the left of the middle it runs and its radius.
    pub fn through_passages(
        &self,
        site: &Site,
        across: impl Fn(usize, f64) -> [f64; 2],
    ) -> Vec<Vec<Station>> {
        let leg = |(rank, passage): (usize, &Option<usize>)| {
            let Some(index) = *passage else { return Vec::new() };
            let mut spans =
                site.passages[index].cross_sections_from(self.rooms[rank.saturating_sub(1)]);
            if rank == 0 {
                spans = spans.iter().rev().map(|span| span.reversed()).collect();
            }
            let width = spans.iter().map(|span| span.length()).sum::<f64>() / spans.len() as f64;
            let [left, radius] = across(index, width);
            let points =
                spans.iter().map(|span| span.midpoint() + unit(span.p0 - span.p1) * left).collect();
            let points =
                if site.passages[index].is_built { points } else { line::relaxed(points, 12) };
            line::resampled(&points, STEP).into_iter().map(|at| Station { at, radius }).collect()
        };
        self.passages.iter().enumerate().map(leg).collect()
    }

    /// Where it comes into the room of this `rank` and where it leaves, given its `legs` through the passages.
    pub fn doorways(&self, site: &Site, legs: &[Vec<Station>], rank: usize) -> [Option<End>; 2] {
        [(rank, legs[rank].last()), (rank + 1, legs[rank + 1].first())].map(|(leg, station)| {
            let door = site.passages[self.passages[leg]?].cross_sections_from(self.rooms[rank])[0];
            Some((station?.at, Some(-unit(door.p1 - door.p0).turn_90())))
        })
    }

    /// The distance from `point` to the nearest door of the room of this `rank` that it does not go through.
    pub fn to_other_door(&self, room: &Room, rank: usize, point: Point) -> f64 {
        let others = room
            .exits
            .iter()
            .zip(&room.ground.doors)
            .filter(|(exit, _)| !self.passages[rank..=rank + 1].contains(&Some(exit.passage)));
        line::distance_to_nearest(others.map(|(_, door)| *door), point).min(9.0)
    }

    /// Its line across a room, with the ends left out. It keeps off the walls and other doors, and winds by so much `sway`.
    pub fn across(
        &self,
        room: &Room,
        rank: usize,
        ends: [End; 2],
        sway: f64,
        seed: Seed,
    ) -> Option<Vec<Point>> {
        let (ground, hollows) = (&room.ground, Noise::new(seed, 6.5));
        let [from, to] = ends.map(|(at, inward)| {
            inward
                .map(|inward| at + inward)
                .filter(|&lead| ground.depth.at(lead) > 0.3)
                .unwrap_or(at)
        });
        let straight = line::resampled(&[ends[0].0, ends[1].0], STEP);
        let is_square = (from.x - to.x).abs().min((from.y - to.y).abs()) < 0.01;
        let points = if room.is_built()
            && is_square
            && straight.iter().all(|&at| ground.depth.at(at) > -0.1)
        {
            straight
        } else {
            // Water runs on through a lake, so only the walls bar it.
            let has_water = room.has(role::WATER);
            let mut tolls = ground.depth.map(|node, &depth| {
                let (place, free) = (
                    ground.depth.place(node),
                    if has_water { 9.0 } else { ground.free[node].into() },
                );
                let crowding = (2.6 - self.to_other_door(room, rank, place)).max(0.0)
                    + 2.0 * (1.2f64 - free).max(0.0);
                let toll = 1.0
                    + sway * (1.0 + hollows.at(place))
                    + 3.0 * smoothstep(2.4, 0.0, depth.into())
                    + 4.0 * crowding;
                if depth > 0.15 { toll as f32 } else { BLOCKED }
            });
            [from, to].into_iter().for_each(|end| tolls.fill_disc(end, 0.45, 4.0));
            let route = CostField::between(&tolls, to, from)?;
            line::relaxed(
                line::resampled(&[&[ends[0].0], &route[..], &[ends[1].0]].concat(), STEP),
                if room.is_junction() && !room.is_built() { 2 } else { 12 },
            )
        };
        let first = usize::from(ends[0].1.is_some());
        Some(points.get(first..points.len() - usize::from(ends[1].1.is_some()))?.to_vec())
    }
}

/// The place by the wall that is furthest from `from` and from the doors.
pub fn far_end(room: &Room, from: Point) -> Option<Point> {
    let ground = &room.ground;
    ground.best_spot(0.35, |node, place| {
        (ground.depth[node] < 0.8 && ground.is_reachable(node))
            .then(|| -place.distance(from) - 2.0 * room.to_door(place).min(2.5))
    })
}

/// The area of `stations` on `floors`.
pub fn bed<'a>(
    stations: &[Station],
    floors: impl IntoIterator<Item = &'a Polygon>,
) -> Option<Polygon> {
    let points: Vec<Point> = stations.iter().map(|station| station.at).collect();
    let ribbon =
        (points.len() > 1).then(|| Polygon::ribbon(&points, |index| stations[index].radius))?;
    // The inside of a tight bend folds over, and leaves a speck of a hole.
    let whole: Vec<Polygon> =
        union([&ribbon]).iter().map(|piece| Polygon::new(vec![piece.outer().to_vec()])).collect();
    largest(intersection(&whole, &union(floors)))?.tidied()
}

/// The floors of a channel's rooms and passages.
pub fn floors<'a>(site: &'a Site, channel: &Channel) -> Vec<&'a Polygon> {
    let passages = channel.passages.iter().flatten().map(|&index| &site.passages[index]);
    let outside = passages
        .clone()
        .filter_map(|passage: &Passage| Some(&site.hillsides[passage.hillside?].ground));
    let rooms = channel.rooms.iter().map(|&room| &site.rooms[room].ground.polygon);
    rooms.chain(passages.map(|passage| &passage.polygon)).chain(outside).collect()
}
