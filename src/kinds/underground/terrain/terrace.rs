//! A higher floor across one end of a room, from wall to wall, with steps up to it.

use super::{ledge, patch};
use crate::Scale;
use crate::geom::{Edges, Line, Noise, Point, heading, line, min_by_cost};
use crate::kinds::underground::site::{Fact, Room};
use crate::map::{Feature, role};
use crate::seed::Dice;

const STEP: f64 = 0.15;
/// Half the width of its steps, and their length.
const GAP: f64 = 0.85;
const FLIGHT: f64 = 1.4;
const SHORTEST_LIP: f64 = 4.0;

pub fn raise(room: &mut Room, scale: Scale, dice: &mut Dice) -> Option<()> {
    let walls = Edges::new(room.ground.polygon.edges());
    (0..8).find_map(|_| {
        let (ground, bays) = (&room.ground, Noise::fractal(dice.seed(), 6.0, 2, 0.4));
        // Every door stays on the lower floor.
        let cut = |up: crate::geom::Vec2| {
            let height = |point: &Point| point.to_vec2().dot(up);
            let top = ground.polygon.outer().iter().map(height).fold(f64::MIN, f64::max);
            let doors = ground
                .doors
                .iter()
                .map(|door| height(&door.midpoint()) + 2.2)
                .fold(f64::MIN, f64::max);
            (up, doors.max(top - 0.45 * ground.polygon.area().sqrt()), top)
        };
        let (up, foot, _) =
            min_by_cost([(); 5].map(|()| cut(heading(dice.angle()))), |&(_, foot, top)| {
                foot - top
            })?;
        let margin = |place: Point| place.to_vec2().dot(up) - foot + 0.9 * bays.at(place);
        let inside = ground.best_spot(0.9, |node, place| {
            (margin(place) > 1.0).then(|| -ground.room_at(node).min(margin(place)))
        })?;
        let shelf =
            patch::cut(room, inside, patch::Needs { breadth: 0.9, spare: 6.0 }, |_, place| {
                margin(place)
            })?;
        let lips = line::ring_runs(shelf.outer(), |edge: &Line| {
            walls.distance(edge.midpoint(), 0.04) < 0.04
        });
        let [lip] = &lips[..] else { return None };
        let mut lip =
            line::resampled(Some(lip).filter(|lip| line::length(lip) > SHORTEST_LIP)?, STEP);
        lip.reverse();

        let half = (GAP / STEP) as usize;
        let gate = half + 3 + ((lip.len() - 2 * half - 6) as f64 * dice.unit()) as usize;
        let down = crate::geom::unit(lip[gate + half] - lip[gate - half]).turn_90();
        let flight = vec![lip[gate] - down * 0.2, lip[gate] + down * (FLIGHT - 0.2)];
        if [flight[0] - down * 0.6, flight[1], flight[1] + down * 0.5]
            .iter()
            .any(|&end| ground.room_round(end) < GAP)
        {
            return None;
        }
        let lips =
            [&lip[..=gate - half], &lip[gate + half..]].map(|part| line::simplified(part, 0.015));
        let label = ground.best_spot(ledge::LABEL_RADIUS, |_, place| {
            let is_clear = shelf.contains(place)
                && line::distance_to_nearest(line::segments(&lip), place) > ledge::LABEL_RADIUS;
            is_clear.then(|| (place.distance(lip[gate]) - 2.2).abs())
        })?;
        room.ground.obstruct(6.0, |ground| {
            for lip in &lips {
                ground.take_line(lip, 0.05, true);
                ground.take_line(lip, ledge::FACE, false);
            }
            ground.take_line(&flight, GAP, false);
            ground.take_disc(label, ledge::LABEL_RADIUS, false);
        })?;
        let drop = *dice.pick(&[1.5, 2.0, 2.0, 3.0]);
        room.feature.headroom = room.feature.headroom.map(|headroom| headroom.max(drop + 2.0));
        room.facts.push(Fact::new(
            "terrace",
            [("where", room.whereabouts(label)), ("drop", scale.height(drop))],
        ));
        let [first, second] = lips.map(|lip| Feature {
            height: Some(room.height() + drop),
            drop: Some(drop),
            ..Feature::new(role::LEDGE, lip)
        });
        let steps = Feature { drop: Some(drop), ..Feature::new(role::STEPS, flight).sized(GAP) };
        room.things.extend([
            first.labelled(format!("+{}", scale.height(drop)), label),
            second,
            steps,
        ]);
        Some(())
    })
}
