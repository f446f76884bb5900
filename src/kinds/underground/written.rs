//! Finds a place for each room of a GM's key, and a line for each way.

use super::attempt::{Attempt, Unmet};
use super::brief::exits::WayBrief;
use super::brief::read::WrittenKey;
use super::brief::{RoomBrief, RoomSize};
use crate::geom::{Vec2, angle_of, min_by_cost};
use crate::layout::{Drawing, Edge, Graph, page_width};
use crate::seed::{Dice, Seed};
use rayon::prelude::*;

pub const TANGLED: Unmet = Unmet("room for every way", "try another ‘seed’, or drop a few ways");
/// The ways of all the drafts of one attempt together.
const DRAFTED_WAYS: usize = 70;
/// In cells. A larger room would take too long to furnish.
const LONGEST_SIDE: f64 = 60.0;

/// A room's width and depth in cells, as if it were a rectangle. It grows each time that its contents have not fitted.
pub fn extent(room: &RoomBrief, attempt: Attempt, dice: &mut Dice) -> Vec2 {
    let of_area = |area: f64, dice: &mut Dice| {
        let stretch = libm::pow(dice.between(1.0, 1.7), dice.sign()).sqrt();
        Vec2::new(stretch, 1.0 / stretch) * area.sqrt()
    };
    let asked = match room.size {
        Some(RoomSize::Lengths(metres)) => {
            let [width, depth] = metres
                .map(|length| (length / attempt.settings.scale.metres()).clamp(2.0, LONGEST_SIDE));
            Vec2::new(width, depth)
        }
        Some(RoomSize::Area(area)) => of_area(area * dice.between(0.9, 1.1), dice),
        None => of_area(dice.between(20.0, 48.0), dice),
    };
    let growth = 1.12f64.powi(attempt.cramped.get(&room.line).map_or(0, |&count| count.min(8)));
    asked * ((room.least_area() + 5.0) / (asked.x * asked.y)).sqrt().max(1.0) * growth
}

/// The least length of a way, for what lies in it.
pub fn length(way: &WayBrief, usual: f64, dice: &mut Dice) -> f64 {
    let (is_way_out, way) = (way.to.is_none(), way.way);
    match () {
        _ if way.is_long => dice.between(12.0, 15.0),
        _ if way.has_chasm => 6.5,
        _ if is_way_out && !way.is_secret => 1.0,
        _ if way.is_channel() || way.steps.is_some() || way.is_secret || way.is_swim => {
            usual.max(dice.between(3.5, 5.0))
        }
        _ => usual,
    }
}

/// The key's rooms and ways, with each passage that many rooms share broken into forks of three or four ways.
pub fn forked(key: &WrittenKey, dice: &mut Dice) -> Option<(Vec<RoomBrief>, Vec<WayBrief>)> {
    let (mut rooms, mut ways) = (key.rooms.clone(), key.ways.clone());
    let at = |ways: &[WayBrief], room: usize| -> Vec<usize> {
        (0..ways.len())
            .filter(|&way| ways[way].from == room || ways[way].to == Some(room))
            .collect()
    };
    let busy: Vec<usize> = (0..rooms.len())
        .filter(|&room| rooms[room].is_junction && at(&ways, room).len() > 3)
        .collect();
    if busy.is_empty() {
        return Some((rooms, ways));
    }
    // Ways that lie side by side in any flat drawing can share a fork.
    let graph = graph(&ways, vec![3.0; rooms.len()], Vec2::new(0.0, 1.0), |_| [1.0, 3.0]);
    let drawing = Drawing::of(&graph, dice)?;
    for room in busy {
        let mut around = at(&key.ways, room);
        around.sort_by_key(|&way| {
            (angle_of(drawing.lines[way][1] - drawing.centres[room]) * 1e9) as i64
        });
        let mut fork = room;
        for (rank, &way) in around.iter().enumerate().skip(2) {
            if rank + 1 < around.len() {
                ways.push(WayBrief {
                    from: fork,
                    to: Some(rooms.len()),
                    way: Default::default(),
                    direction: None,
                    ..ways[way]
                });
                fork = rooms.len();
                rooms.push(rooms[room].clone());
            }
            if ways[way].from == room { ways[way].from = fork } else { ways[way].to = Some(fork) }
        }
    }
    Some((rooms, ways))
}

/// `measures` gives each way's radius and length.
pub fn graph(
    ways: &[WayBrief],
    radii: Vec<f64>,
    outward: Vec2,
    mut measures: impl FnMut(usize) -> [f64; 2],
) -> Graph {
    let wish = ways[0].direction.map(|own| {
        if own.x.abs() > own.y.abs() {
            Vec2::new(own.x.signum(), 0.0)
        } else {
            Vec2::new(0.0, own.y.signum())
        }
    });
    let outward = wish.unwrap_or(outward);
    let edge = |(index, way): (usize, &WayBrief)| {
        let [radius, length] = measures(index);
        // A river comes in at the back, if it goes out at the front.
        let is_inlet = index > 0 && way.to.is_none() && way.way.is_river && ways[0].way.is_river;
        Edge {
            from: way.from,
            to: way.to,
            radius,
            length,
            direction: way.direction.or(is_inlet.then_some(-outward)),
        }
    };
    Graph { radii, edges: ways.iter().enumerate().map(edge).collect(), outward, is_square: false }
}

/// A drawing at true size, with so much `rock` between rooms. A small key gets the one of several that best fills its page.
pub fn draw(graph: &Graph, rock: f64, attempt: Attempt, dice: &mut Dice) -> Result<Drawing, Unmet> {
    let seeds: Vec<Seed> =
        (0..(DRAFTED_WAYS / graph.edges.len()).clamp(1, 6)).map(|_| dice.seed()).collect();
    let drawings: Vec<Drawing> = seeds
        .par_iter()
        .filter_map(|seed| Drawing::of(graph, &mut seed.dice())?.untangled(graph, rock))
        .collect();
    min_by_cost(drawings, |drawing| {
        page_width(drawing.bounds(graph), attempt.settings.aspect.unwrap_or(1.0))
    })
    .ok_or(TANGLED)
}
