//! Builds the dungeon of a GM's key.

use super::design::{self, Design, Form};
use super::mason::add_room;
use crate::geom::{Point, Rect, Vec2, unit};
use crate::kinds::underground::attempt::{Attempt, Unmet};
use crate::kinds::underground::brief::read::WrittenKey;
use crate::kinds::underground::brief::{RoomBrief, RoomSize};
use crate::kinds::underground::draft::Draft;
use crate::kinds::underground::written::{self, TANGLED};
use crate::layout::{Corridor, Graph, GridRouter, Owner};
use crate::seed::Dice;

pub fn build(key: &WrittenKey, attempt: Attempt) -> Result<(Draft, Vec<Design>), Unmet> {
    let dice = &mut attempt.seed.split("fit").dice();
    let (rooms, ways) = written::forked(key, dice).ok_or(TANGLED)?;
    let doors = |room: usize| {
        (0..ways.len())
            .filter(|&way| ways[way].from == room || ways[way].to == Some(room))
            .collect::<Vec<_>>()
    };
    let sizes: Vec<_> =
        (0..rooms.len()).map(|room| size(&rooms[room], doors(room).len(), attempt, dice)).collect();
    let radii = sizes
        .iter()
        .map(|&(_, width, depth)| 0.46 * Vec2::new(width.into(), depth.into()).length())
        .collect();
    // A corridor on the grid strays from its line, the more so in a crowd.
    let slack = (0.08 * attempt.number as f64).min(0.6)
        + 0.5 * (ways.len() as f64 / rooms.len() as f64 - 1.2).max(0.0);
    let graph = written::graph(&ways, radii, -attempt.inward, |way| {
        [1.35 + slack, written::length(&ways[way], dice.between(2.2, 4.0), dice)]
    });
    let drawing = written::draw(&Graph { is_square: true, ..graph }, 2.4 + slack, attempt, dice)?;

    let (mut draft, mut designs) =
        (Draft::new(Rect::from_points(drawing.centres[0], drawing.centres[0])), Vec::new());
    for (index, room) in rooms.iter().enumerate() {
        let ((form, width, depth), centre) = (sizes[index], drawing.centres[index]);
        let (first, points) = (doors(index)[0], &drawing.lines[doors(index)[0]]);
        let door = if ways[first].from == index { points[1] } else { points[points.len() - 2] };
        // It faces its first way, unless the key says which side is the longer.
        let is_upright = matches!(room.size, Some(RoomSize::Lengths(_)))
            || (centre.y - door.y).abs() > (centre.x - door.x).abs();
        let ahead = if is_upright {
            Vec2::new(0.0, (centre.y - door.y).signum())
        } else {
            Vec2::new((centre.x - door.x).signum(), 0.0)
        };
        let door = centre - ahead * (f64::from(depth) / 2.0);
        let door = if is_upright {
            Point::new(door.x.floor() + 0.5, door.y.round())
        } else {
            Point::new(door.x.round(), door.y.floor() + 0.5)
        };
        let design = Design::new((form, width, depth), door, ahead, 1.0);
        if !design
            .pieces()
            .iter()
            .all(|piece| draft.plan.space.is_clear(piece, super::mason::WALL, |_| true))
        {
            return Err(TANGLED);
        }
        designs.push(add_room(&mut draft, design, room.clone()));
    }

    let mut router = GridRouter::new(designs.iter().map(Design::bounds), &drawing.lines);
    let ports = |room: usize| {
        design::ports(&designs[room].outline())
            .iter()
            .map(|port| (port.at, port.out, port.off_centre))
            .collect::<Vec<_>>()
    };
    let mut order: Vec<usize> = (0..ways.len()).collect();
    order.sort_by_key(|&way| crate::geom::line::length(&drawing.lines[way]) as i64);
    for index in order {
        let (way, points) = (&ways[index], &drawing.lines[index]);
        let outward = unit(points[points.len() - 1] - points[points.len() - 2]);
        let spine = match way.to {
            Some(to) => router.between(index, &ports(way.from), &ports(to)),
            None => router.outward(index, &ports(way.from), points[points.len() - 2], outward),
        };
        let corridor =
            Corridor { is_through: way.to.is_some(), ..Corridor::along(spine.ok_or(TANGLED)?) };
        draft.plan.add_corridor(way.from, way.to.map_or(Owner::Reserved, Owner::Chamber), corridor);
        draft.describe(way.way);
        draft.entrance = draft.entrance.or((index == 0).then_some(draft.plan.links.len() - 1));
    }
    Ok((draft, designs))
}

/// A form that is about the size that the key asks for, with wall enough for so many `doors`.
fn size(room: &RoomBrief, doors: usize, attempt: Attempt, dice: &mut Dice) -> design::Size {
    if room.is_junction {
        return (Form::Cross, 3, 3);
    }
    let least = [3.0, 3.0, 3.0, 5.0, 5.0, 7.0, 7.0].get(doors).unwrap_or(&11.0)
        + if doors > 2 { 2.0 * (attempt.number / 4).min(4) as f64 } else { 0.0 };
    let extent = written::extent(room, attempt, dice);
    let odd = |length: f64| (length.max(least) / 2.0) as u8 * 2 + 1;
    let (width, depth) = (odd(extent.x), extent.y.max(least).round() as u8);
    let (side, is_free) =
        (odd((extent.x * extent.y).sqrt() + 0.5), !matches!(room.size, Some(RoomSize::Lengths(_))));
    match dice.unit() {
        _ if width >= 7 && depth >= 9 && room.least_area() < 40.0 => (Form::Hall, width, depth),
        luck if luck < 0.2 && is_free && side >= 5 && doors <= 2 => (Form::Rotunda, side, side),
        luck if luck < 0.4 && is_free && side >= 5 && doors <= 3 => (Form::Octagon, side, side),
        _ => (Form::Plain, width, depth),
    }
}
