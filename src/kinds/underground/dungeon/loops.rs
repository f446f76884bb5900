//! Corridors that close loops between built rooms.

use super::design::Port;
use super::mason::{Mason, WALL};
use crate::geom::{Point, line};
use crate::kinds::underground::brief::Way;
use crate::kinds::underground::draft::Draft;
use crate::layout::{Corridor, Course, Owner, Plan, Shortcuts};
use crate::seed::Dice;

/// The longest corridor of each pass. The last is only for when the user has asked for the loops.
const LENGTHS: [f64; 3] = [5.0, 14.0, 26.0];
/// The longest between the two of a pair.
const ACROSS: f64 = 40.0;
const FLIGHT: f64 = 3.0;
/// In cells of length.
const BEND: f64 = 1.5;

/// Builds up to `wanted` corridors, and says how many fitted.
pub fn add(
    draft: &mut Draft,
    mason: &Mason,
    wanted: usize,
    is_insistent: bool,
    dice: &mut Dice,
) -> usize {
    let (hosts, mut built) = (&mason.hosts, 0);
    for (room, host) in
        hosts.iter().enumerate().filter(|(room, host)| host.dealt.part.joins && host.twin > *room)
    {
        if built < wanted {
            built += usize::from(
                join(
                    draft,
                    mason,
                    [room, host.twin],
                    [&host.ports, &hosts[host.twin].ports],
                    ACROSS,
                )
                .is_some(),
            );
        }
    }
    for &longest in LENGTHS.iter().take(if is_insistent { 3 } else { 2 }) {
        if built == wanted {
            break;
        }
        let may_join = |a: usize, b: usize| {
            longest == LENGTHS[2]
                || ((hosts[a].floor - hosts[b].floor).abs() <= 1.0
                    && !hosts[a].dealt.part.closed
                    && !hosts[b].dealt.part.closed)
        };
        let mut pairs = Vec::new();
        for (a, design) in mason.designs.iter().enumerate().take(hosts.len()) {
            let near =
                draft.plan.chambers_in(design.bounds().inflate(longest / 1.5, longest / 1.5));
            let later = near.filter(|&b| b > a && b < hosts.len() && may_join(a, b));
            pairs.extend(later.map(|b| (a, b, 1.5 * dice.unit())));
        }
        let mut shortcuts = Shortcuts::new(pairs.into_iter());
        while built < wanted
            && let Some((a, b)) = shortcuts.next(&draft.plan.network)
        {
            // Three rooms in a ring give little choice of route.
            if longest == LENGTHS[0] && draft.plan.network.hops_from(a, 2).contains_key(&b) {
                continue;
            }
            let Some(ends) =
                join(draft, mason, [a, b], [&hosts[a].ports, &hosts[b].ports], longest)
            else {
                continue;
            };
            built += 1;
            let (mirror, twins) = (hosts[a].mirror, [a, b].map(|room| hosts[room].twin));
            let ports = [0, 1].map(|end| {
                hosts[twins[end]]
                    .ports
                    .iter()
                    .copied()
                    .filter(|&port| port == ends[end].reflected(mirror))
                    .collect::<Vec<_>>()
            });
            if built < wanted
                && twins[0] != twins[1]
                && !draft.plan.network.neighbours(twins[0]).contains(&twins[1])
            {
                built += usize::from(
                    join(draft, mason, twins, [&ports[0], &ports[1]], longest).is_some(),
                );
            }
        }
    }
    built
}

/// Builds the best corridor that fits between some of the ports of two rooms, and gives its ends.
fn join(
    draft: &mut Draft,
    mason: &Mason,
    rooms: [usize; 2],
    ports: [&[Port]; 2],
    longest: f64,
) -> Option<[Port; 2]> {
    let (plan, rise) = (&mut draft.plan, mason.hosts[rooms[1]].floor - mason.hosts[rooms[0]].floor);
    let has_room_for_stairs =
        |spine: &Vec<Point>| rise == 0.0 || line::segments(spine).any(|leg| leg.length() >= FLIGHT);
    let pairs = ports[0].iter().flat_map(|&a| ports[1].iter().map(move |&b| [a, b]));
    let mut ways: Vec<(f64, [Port; 2], Vec<Point>)> = pairs
        .filter_map(|[a, b]| {
            let apart = b.at - a.at;
            if apart.x.abs() + apart.y.abs() > longest {
                return None;
            }
            let spine = spine(a, b)
                .filter(|spine| line::length(spine) <= longest && has_room_for_stairs(spine))?;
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
        .map(|(_, ends, spine)| (ends, Corridor::along(spine)))
        .find(|(_, corridor)| {
            corridor.pieces(0.0).all(|piece| plan.space.is_clear(&piece, WALL, is_foreign))
                && corridor.pieces(1.0).all(|piece| plan.space.is_clear(&piece, WALL, |_| true))
        })?;
    plan.add_corridor(rooms[0], Owner::Chamber(rooms[1]), corridor);
    draft.describe(Way { steps: (rise != 0.0).then_some(rise.signum()), ..Way::default() });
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

/// Digs a natural tunnel to the focus from as near the way in as it can, and says whether one fitted.
pub fn add_robbers_tunnel(plan: &mut Plan, mason: &Mason, dice: &mut Dice) -> bool {
    let course = Course { width: [1.1, 1.3], swing: 1.2, flare: 0.0, joints: None, is_hewn: false };
    let Some(focus) = mason.hosts.iter().position(|host| host.dealt.part.focus) else {
        return false;
    };
    let near = plan.chambers_in(mason.designs[focus].bounds().inflate(12.0, 12.0));
    let (hops, mut rooms): (_, Vec<usize>) = (plan.network.hops_from(focus, 9), near.collect());
    rooms.retain(|room| {
        *room < mason.hosts.len()
            && !mason.hosts[*room].dealt.part.junction
            && hops.get(room) > Some(&1)
    });
    rooms.sort_by_key(|room| std::cmp::Reverse(hops[room]));
    let found = rooms.into_iter().find_map(|room| {
        Some((room, plan.route(room, (focus, &plan.chambers[focus]), course, dice)?))
    });
    found.map(|(room, tunnel)| plan.add_link(room, Owner::Chamber(focus), tunnel)).is_some()
}
