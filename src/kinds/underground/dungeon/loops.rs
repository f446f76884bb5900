//! Corridors that close loops between built rooms.

use super::design::Port;
use super::mason::{Mason, WALL};
use crate::geom::{Point, line};
use crate::layout::{Corridor, Owner, Plan, Shortcuts};
use crate::seed::Dice;

/// The longest corridor of each pass. The last is only for when the user has asked for the loops.
const LENGTHS: [f64; 3] = [4.0, 9.0, 22.0];
/// In cells of length.
const BEND: f64 = 1.5;

/// Builds up to `wanted` corridors, and says how many fitted.
pub fn add(
    plan: &mut Plan,
    mason: &Mason,
    wanted: usize,
    is_insistent: bool,
    dice: &mut Dice,
) -> usize {
    let mut built = 0;
    for &longest in LENGTHS.iter().take(if is_insistent { 3 } else { 2 }) {
        if built == wanted {
            break;
        }
        let mut pairs = Vec::new();
        for (a, design) in mason.designs.iter().enumerate() {
            let near = plan.chambers_in(design.bounds().inflate(longest / 1.5, longest / 1.5));
            let later = near.filter(|&b| b > a && b < mason.designs.len());
            pairs.extend(later.map(|b| (a, b, 1.5 * dice.unit())));
        }
        let mut shortcuts = Shortcuts::new(pairs.into_iter());
        while built < wanted
            && let Some((a, b)) = shortcuts.next(&plan.network)
        {
            // Three rooms in a ring give little choice of route.
            if longest == LENGTHS[0] && plan.network.hops_from(a, 2).contains_key(&b) {
                continue;
            }
            let Some(ends) = join(plan, [a, b], [&mason.ports[a], &mason.ports[b]], longest) else {
                continue;
            };
            built += 1;
            let (mirror, twins) = (mason.mirrors[a].0, [a, b].map(|room| mason.mirrors[room].1));
            let ports = [0, 1].map(|end| {
                mason.ports[twins[end]]
                    .iter()
                    .copied()
                    .filter(|&port| port == ends[end].reflected(mirror))
                    .collect::<Vec<_>>()
            });
            if built < wanted && !plan.network.neighbours(twins[0]).contains(&twins[1]) {
                built += usize::from(join(plan, twins, [&ports[0], &ports[1]], longest).is_some());
            }
        }
    }
    built
}

/// Builds the best corridor that fits between some of the ports of two rooms, and gives its ends.
fn join(
    plan: &mut Plan,
    rooms: [usize; 2],
    ports: [&[Port]; 2],
    longest: f64,
) -> Option<[Port; 2]> {
    let pairs = ports[0].iter().flat_map(|&a| ports[1].iter().map(move |&b| [a, b]));
    let mut ways: Vec<(f64, [Port; 2], Vec<Point>)> = pairs
        .filter_map(|[a, b]| {
            let apart = b.at - a.at;
            if apart.x.abs() + apart.y.abs() > longest {
                return None;
            }
            let spine = spine(a, b).filter(|spine| line::length(spine) <= longest)?;
            Some((
                line::length(&spine)
                    + BEND * spine.len() as f64
                    + 0.5 * (a.off_centre + b.off_centre),
                [a, b],
                spine,
            ))
        })
        .collect();
    ways.sort_by(|a, b| a.0.total_cmp(&b.0));
    let is_foreign = |owner| !rooms.map(Owner::Chamber).contains(&owner);
    let (ends, corridor) = ways
        .into_iter()
        .map(|(_, ends, spine)| (ends, Corridor { spine, is_through: true }))
        .find(|(_, corridor)| {
            corridor.pieces(0.0).all(|piece| plan.space.is_clear(&piece, WALL, is_foreign))
                && corridor.pieces(1.0).all(|piece| plan.space.is_clear(&piece, WALL, |_| true))
        })?;
    plan.add_corridor(rooms[0], Owner::Chamber(rooms[1]), corridor);
    Some(ends)
}

/// A straight, L-, Z- or U-shaped line between two ports, with a wall's room at every bend.
fn spine(a: Port, b: Port) -> Option<Vec<Point>> {
    let (ahead, aside) = ((b.at - a.at).dot(a.out), (b.at - a.at).cross(a.out).abs());
    let turning_at = |distance: f64| {
        let bend = a.at + a.out * distance;
        vec![a.at, bend, b.at + a.out * (distance - ahead), b.at]
    };
    match a.out.dot(b.out) as i32 {
        -1 if aside == 0.0 => (ahead >= 1.0).then(|| vec![a.at, b.at]),
        -1 => (ahead >= 3.0 && aside >= 2.0).then(|| turning_at((ahead / 2.0).floor() + 0.5)),
        0 => (ahead >= 1.5 && (a.at - b.at).dot(b.out) >= 1.5)
            .then(|| vec![a.at, a.at + a.out * ahead, b.at]),
        _ => (aside >= 2.0).then(|| turning_at(ahead.max(0.0) + 1.5)),
    }
}
