//! A stream: out of a wall, down through some rooms, and into a pool or a sink.

use super::{patch, pool};
use crate::Scale;
use crate::geom::{
    Noise, Point, Polygon, intersection, largest, lerp, line, min_by_cost, smoothstep, union, unit,
};
use crate::kinds::underground::site::{Fact, Passage, Room, Site};
use crate::layout::CostField;
use crate::map::{Feature, role};
use crate::seed::{Dice, Seed};
use rayon::prelude::*;

const ROOMS_PER_STREAM: usize = 24;
const MAX_ROOMS: usize = 4;
/// In metres: shallow enough to wade.
const DEPTH: f64 = 0.2;
const STEP: f64 = 0.35;
const SINK_RADIUS: f64 = 0.5;

/// Picks the rooms that each stream runs through, and marks them.
pub fn courses(site: &mut Site, flats: &[usize], dice: &mut Dice) -> Vec<Vec<usize>> {
    let longest = (site.rooms.len() / 3).clamp(1, MAX_ROOMS);
    let count = site.rooms.len().div_ceil(ROOMS_PER_STREAM);
    let course = |_| {
        let walks = (0..16).map(|_| wander(site, flats, longest, dice));
        // In a ruin, it should run between the cave and the masonry.
        let breaks_in = |rooms: &[usize]| {
            rooms
                .windows(2)
                .any(|pair| site.rooms[pair[0]].is_built() != site.rooms[pair[1]].is_built())
        };
        let course = min_by_cost(walks, |rooms| {
            f64::from(rooms.contains(&0)) * 0.9
                - 3.0 * f64::from(breaks_in(rooms))
                - rooms.len() as f64
        })?;
        course
            .iter()
            .enumerate()
            .for_each(|(rank, &room)| site.rooms[room].downstream = Some(rank));
        Some(course).filter(|course| !course.is_empty())
    };
    (0..count).filter_map(course).collect()
}

/// A walk along the ways in, since only there can the floors be made to fall.
fn wander(site: &Site, flats: &[usize], longest: usize, dice: &mut Dice) -> Vec<usize> {
    let (mut rooms, mut choices) = (Vec::new(), vec![dice.count([0, site.rooms.len() - 1])]);
    loop {
        choices.retain(|room| {
            !rooms.contains(room)
                && !site.rooms[*room].is_secret()
                && site.rooms[*room].downstream.is_none()
        });
        if choices.is_empty() || rooms.len() == longest {
            return rooms;
        }
        let room = *dice.pick(&choices);
        rooms.push(room);
        choices = site.network.neighbours(room).to_vec();
        let follows = |child: usize, parent: usize| {
            site.rooms[child].parent() == Some(parent)
                && [child, flats[parent]].contains(&flats[child])
        };
        choices.retain(|&next| follows(next, room) || follows(room, next));
    }
}

/// The rooms that one stream runs through, from its spring down, each with its index.
pub struct Watercourse<'a> {
    pub rooms: Vec<(usize, &'a mut Room)>,
    /// All of the site's.
    pub passages: &'a [Passage],
    pub scale: Scale,
}

impl Watercourse<'_> {
    fn room(&self, rank: usize) -> &Room {
        self.rooms[rank].1
    }

    /// The index of the passage from the room of this `rank` to the next.
    fn onward(&self, rank: usize) -> Option<usize> {
        let room = self.room(rank);
        Some(room.exits[room.exit_to(self.rooms.get(rank + 1)?.0)?].passage)
    }
}

/// Gives the passages that it runs through. `pool` is the share of the last room that its pool may
/// cover, if water would stay there. `None` if no bed was found, and then nothing has changed.
pub fn run(
    course: &mut Watercourse,
    (pool, spare): (Option<f64>, f64),
    seed: Seed,
) -> Option<Vec<usize>> {
    let (dice, last) = (&mut seed.dice(), course.rooms.len() - 1);
    let end = pool::site(course.room(last), pool.unwrap_or(0.0), dice)?;
    let passages: Vec<usize> = (0..last).filter_map(|rank| course.onward(rank)).collect();
    let floors = (course.rooms.iter().map(|(_, room)| &room.ground.polygon))
        .chain(passages.iter().map(|&index| &course.passages[index].polygon));
    let (spine, heights) = trace(course, end, dice)?;
    let water = union([&ribbon(course, &spine, dice)]);
    let bed = largest(intersection(&water, &union(floors)))?.tidied()?;
    let room = &mut *course.rooms[last].1;
    let pool = pool.and_then(|share| {
        pool::Pool::find(room, end, share, spare, &mut seed.split("pool").dice())
    });

    if let Some(pool) = pool {
        pool.fill(room, course.scale, dice);
    } else {
        room.ground.take_disc(end, SINK_RADIUS, false);
        room.facts.push(Fact::new("sink", [("where", room.whereabouts(end))]));
        room.things.push(Feature::new("terrain.sink", end).sized(SINK_RADIUS));
    }
    course.rooms.par_iter_mut().for_each(|(_, room)| room.ground.take_area(&bed, false));
    for rank in 0..last {
        let (next, room) = (course.rooms[rank + 1].0, &mut *course.rooms[rank].1);
        let slots = [("to", (next + 1).to_string()), ("side", room.side(spine[0]).to_owned())];
        room.facts.push(Fact::new(if rank == 0 { "spring" } else { "stream" }, slots));
    }
    // The first point is inside the wall.
    let sparse = || (1..spine.len() - 1).step_by(2).chain([spine.len() - 1]);
    let current =
        Feature::new(role::CURRENT, sparse().map(|index| spine[index]).collect::<Vec<_>>());
    course.rooms[0].1.things.extend([
        Feature { depth: Some(DEPTH), ..Feature::new(role::STREAM, bed) },
        Feature {
            heights: Some(sparse().map(|index| (heights[index] * 100.0).round() / 100.0).collect()),
            ..current
        },
    ]);
    Some(passages)
}

/// The water along `spine`, as if there were no walls.
fn ribbon(course: &Watercourse, spine: &[Point], dice: &mut Dice) -> Polygon {
    let noise = Noise::new(dice.seed(), 3.0);
    let pools = Noise::new(dice.seed(), 6.0);
    let grounds = course.rooms.iter().map(|(_, room)| &room.ground);
    let grounds: Vec<_> = grounds.map(|ground| (ground.polygon.bounds(), ground)).collect();
    let under = |point: Point| grounds.iter().filter(move |(bounds, _)| bounds.contains(point));
    // It spreads where there is floor to spare.
    let is_roomy = |point: Point| {
        let rooms = under(point).map(|(_, ground)| smoothstep(0.7, 1.4, ground.room_round(point)));
        rooms.fold(0.0, f64::max)
    };
    let is_in_passage = |point: Point| under(point).all(|(_, ground)| ground.depth.at(point) < 0.4);
    let radii: Vec<Point> = spine
        .iter()
        .enumerate()
        .map(|(index, &point)| {
            let radius = lerp(0.24, 0.36, smoothstep(0.0, 25.0, index as f64))
                + 0.14 * noise.at(point)
                + 0.3 * smoothstep(0.0, 0.8, pools.at(point)) * is_roomy(point);
            Point::new(if is_in_passage(point) { radius.clamp(0.2, 0.27) } else { radius }, 0.0)
        })
        .collect();
    let radii = line::relaxed(radii, 2);
    Polygon::ribbon(spine, |index| radii[index].x)
}

/// The stream's middle line from its spring to `end`, and its surface's height at each point.
fn trace(course: &Watercourse, end: Point, dice: &mut Dice) -> Option<(Vec<Point>, Vec<f64>)> {
    let first = course.room(0);
    let mut from = spring(first, (course.rooms.len() == 1).then_some(end), dice)?;
    let on_walls = first.ground.polygon.edges().map(|wall| line::nearest_on(wall, from));
    let wall = min_by_cost(on_walls, |point| point.distance_squared(from))?;
    let wall = wall + unit(wall - from) * 0.2;
    let surface = |rank: usize| course.room(rank).height() - pool::BANK;
    let mut legs = vec![(vec![wall, from], [0; 2])];
    let mut crossings = Vec::new();
    for (rank, &(index, _)) in course.rooms.iter().enumerate() {
        let onward = course.onward(rank).map(|passage| course.passages[passage].spine_from(index));
        let to = onward.as_ref().map_or(end, |spine| spine[0]);
        let start = from;
        from = onward.as_ref().map_or(from, |spine| spine[spine.len() - 1]);
        crossings.push((rank, [start, to], [dice.seed(), dice.seed()], onward));
    }
    let crossed: Vec<_> = crossings
        .par_iter()
        .map(|&(rank, ends, seeds, _)| meander(course.room(rank), ends, seeds))
        .collect();
    for ((rank, .., onward), crossed) in crossings.into_iter().zip(crossed) {
        legs.push((crossed?, [rank; 2]));
        legs.extend(onward.map(|spine| (spine, [rank, rank + 1])));
    }
    let (mut spine, mut heights) = (vec![wall], vec![surface(0)]);
    for (leg, [top, foot]) in legs.iter().filter(|(leg, _)| line::length(leg) > 0.05) {
        let points = line::resampled(leg, STEP);
        heights
            .extend((1..points.len()).map(|i| {
                lerp(surface(*top), surface(*foot), i as f64 / (points.len() - 1) as f64)
            }));
        spine.extend(&points[1..]);
    }
    Some((line::relaxed(spine, 4), heights))
}

/// A place by the wall, far from where the water leaves the room.
fn spring(room: &Room, end: Option<Point>, dice: &mut Dice) -> Option<Point> {
    let Some(end) = end else { return patch::remote_spot(room, 0.6, 0.0, dice) };
    let cost = |node: usize, place: Point| {
        let is_by_wall = room.ground.depth[node] < 0.8 && room.ground.is_reachable(node);
        is_by_wall.then(|| -place.distance(end) - 2.0 * room.to_door(place).min(2.0))
    };
    room.ground.best_spot(0.5, cost)
}

/// A winding line across a room, which keeps to one side and leaves the middle dry.
fn meander(room: &Room, [from, to]: [Point; 2], seeds: [Seed; 2]) -> Option<Vec<Point>> {
    let (ground, hollows) = (&room.ground, Noise::new(seeds[0], 3.6));
    let tolls = ground.tolls(|node, place| {
        let from_wall = f64::from(ground.depth[node]);
        1.6 + 1.3 * hollows.at(place)
            + 0.5 * (from_wall - 1.5).abs()
            + 4.0 * (1.0 - from_wall).max(0.0)
            + 30.0 * (0.8 - f64::from(ground.free[node])).clamp(0.0, 0.8)
    });
    let (course, sway) = (CostField::between(&tolls, to, from)?, Noise::new(seeds[1], 3.4));
    let swayed = |&point: &Point| {
        let freedom = smoothstep(0.0, 1.5, point.distance(from).min(point.distance(to)))
            * smoothstep(0.6, 1.3, ground.room_round(point));
        point + sway.vector(point) * 0.55 * freedom
    };
    Some(line::relaxed(course.iter().map(swayed).collect(), 2))
}
