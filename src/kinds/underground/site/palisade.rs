//! An arc of stakes from wall to wall round a doorway, with a gate in it.

use super::Room;
use crate::geom::{Line, Point, angle_of, heading, line, min_by_cost, unit};
use crate::map::{Feature, role};
use std::f64::consts::{PI, TAU};

const STAKE_RADIUS: f64 = 0.15;
/// Half the width of the gate.
const GATE: f64 = 0.62;
const STEP: f64 = 0.1;

pub fn raise(room: &mut Room, door: usize) -> Option<()> {
    let ground = &room.ground;
    let (span, way) = (ground.doors[door], &ground.ways[door]);
    let (centre, inward) = (span.midpoint(), angle_of(way[way.len().min(5) - 1] - span.midpoint()));
    let number = room.feature.anchor();
    // Stakes may stand in a stream, though not in a canal.
    let fence = |radius: f64| {
        let on_arc =
            |index: i32| centre + heading(inward - PI + TAU * f64::from(index) / 180.0) * radius;
        let arcs =
            line::runs(&(0..=180).map(on_arc).collect::<Vec<_>>(), |at| ground.depth.at(at) > 0.05);
        let to_way = |at: &Point| line::distance_to_nearest(line::segments(way), *at);
        let arc = min_by_cost(arcs, |arc| arc.iter().map(to_way).fold(f64::MAX, f64::min))?;
        // A ring round a stair in mid-floor would be taken for a part of the stair.
        if arc[0].distance(*arc.last()?) < 2.0 * GATE {
            return None;
        }
        let (arc, half) = (line::resampled(&arc, STEP), (GATE / STEP) as usize);
        let gate = min_by_cost(half + 4..arc.len().checked_sub(half + 4)?, |&at| to_way(&arc[at]))?;
        let is_clear = |&at: &Point| {
            (!room.is_built() || ground.free.at(at) > STAKE_RADIUS)
                && ground.open_round(at) > GATE
                && at.distance(number) > 0.75
                && room.to_door(at) > 0.6
        };
        // A corner of rock just before the gate would shut it.
        (ground.depth.at(arc[gate]) > 0.9 * GATE && arc.iter().all(is_clear))
            .then(|| [arc[..=gate - half].to_vec(), arc[gate + half..].to_vec()])
    };
    let fences =
        (0..18).filter_map(|step| fence(span.length() / 2.0 + 0.5 + 0.2 * f64::from(step)));
    let runs = min_by_cost(fences, |[a, b]| (line::length(a) + line::length(b) - 3.0).abs())?;
    let gate = Line::new(*runs[0].last()?, runs[1][0]);
    let through = unit(gate.p1 - gate.p0).turn_90() * 0.6;
    room.ground.obstruct(0.0, |ground| {
        runs.iter().for_each(|run| ground.take_line(run, STAKE_RADIUS, true));
        ground.take_disc(gate.midpoint(), GATE, false);
        ground.add_bridge(Line::new(gate.midpoint() - through, gate.midpoint() + through));
    })?;
    room.things.extend(runs.map(|run| Feature::new(role::PALISADE, line::simplified(&run, 0.02))));
    let leaves = Feature::new(role::GATE, gate.midpoint()).turned(gate.p1 - gate.p0);
    room.things.push(leaves.sized(gate.length() / 2.0));
    Some(())
}
