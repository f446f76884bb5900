//! An uneven part of a room's floor, for a pool, a ledge or anything else that covers an area.

use crate::geom::{Noise, Point, Polygon, Vec2, heading, intersection, line, smoothstep, unit};
use crate::kinds::underground::site::Room;
use crate::seed::Dice;

/// The bare floor left before a doorway, and between two things.
const DOORSTEP: f64 = 1.15;
const CLEARANCE: f64 = 0.45;
const UNSEEN: f32 = -1.01;

/// What a patch must have to be of use. One that plainly lacks it is dropped before it is traced.
#[derive(Clone, Copy)]
pub struct Needs {
    /// The radius of a disc that fits in it.
    pub breadth: f64,
    /// The bare floor that it leaves.
    pub spare: f64,
}

/// The part of the floor round `inside` where `shape`, a rough distance, is above zero.
pub fn cut(
    room: &Room,
    inside: Point,
    needs: Needs,
    shape: impl Fn(usize, Point) -> f64,
) -> Option<Polygon> {
    let ground = &room.ground;
    let margin = |node: usize| {
        // The wall cuts the patch anyway.
        if ground.depth[node] < -0.6 {
            return -1.0;
        }
        let place = ground.depth.place(node);
        // Rounds the corner where two limits meet.
        let softly =
            |a: f64, b: f64| a.min(b) - (0.7 - (a - b).abs()).max(0.0).powi(2) * (1.0 / 2.8);
        let limit =
            softly(room.to_door(place) - DOORSTEP, f64::from(ground.free[node]) - CLEARANCE);
        softly(shape(node, place), limit) as f32
    };
    // Only the patch and the nodes round it need a value.
    let mut field = ground.depth.map(|_, _| UNSEEN);
    let is_inside = |node: usize| {
        if field[node] == UNSEEN {
            field[node] = margin(node);
        }
        field[node] > 0.0
    };
    let start = ground.depth.node(inside);
    ground.depth.flood([start].into_iter(), is_inside);
    field[start] = margin(start);
    let mut nodes = field.values().iter().zip(ground.depth.values());
    let breadth = (needs.breadth * 0.8) as f32;
    if !nodes.any(|(&margin, &depth)| margin > breadth && depth > breadth)
        || ground.spare_area_where(|node| field[node] < -0.15) < needs.spare
    {
        return None;
    }
    let ring = line::closed(field.island_at(inside)?.outer());
    let island = Polygon::new(vec![line::simplified(&line::relaxed(ring, 1), 0.015)]);
    intersection([&island], [&ground.polygon]).iter().find(|piece| piece.contains(inside))?.tidied()
}

/// A rounded patch that runs on to any wall it comes near, rather than leave a thin strip.
pub fn blob(
    room: &Room,
    centre: Point,
    radius: f64,
    needs: Needs,
    dice: &mut Dice,
) -> Option<Polygon> {
    let (noise, long) = (Noise::new(dice.seed(), 1.6 + radius), heading(dice.angle()));
    let stretch = dice.between(1.0, 1.3);
    cut(room, centre, needs, |node, place| {
        let offset = place - centre;
        let distance = Vec2::new(offset.dot(long) / stretch, offset.cross(long) * stretch).length();
        let by_wall = smoothstep(1.0, 0.0, room.ground.depth[node].into());
        radius - distance + 0.2 * radius.min(2.0) * noise.at(place) + 0.5 * by_wall
    })
}

/// What lies beyond an uneven line across a far corner of the room, about `reach` out from its wall.
pub fn corner(room: &Room, reach: f64, needs: Needs, dice: &mut Dice) -> Option<Polygon> {
    let inside = remote_spot(room, 0.6, 0.0, dice)?;
    let out = unit(unit(room.ground.hub - inside) + room.ground.depth.uphill(inside) * 0.5);
    // Straight across a bay, or jutting from the wall, or hollowed like a shore.
    let (bend, noise) =
        (*dice.pick(&[0.0, 0.06, 0.22, -0.05]), Noise::new(dice.seed(), dice.between(2.0, 4.0)));
    let breadth = reach * dice.between(1.5, 2.4);
    cut(room, inside, needs, |_, place| {
        let (ahead, aside) = ((place - inside).dot(out), (place - inside).cross(out).abs());
        reach - 0.6 - ahead - bend * aside * aside - (aside - breadth).max(0.0).powi(2)
            + 0.32 * noise.at(place)
    })
}

/// A place about `from_wall` from the wall, far from the doors and other things, give or take.
pub fn remote_spot(room: &Room, from_wall: f64, from_way: f64, dice: &mut Dice) -> Option<Point> {
    let (ground, luck) = (&room.ground, Noise::new(dice.seed(), 5.0));
    let nodes = ground.roomy_nodes(from_wall.min(0.9) * 0.9).filter(|&node| {
        node.is_multiple_of(2)
            && (from_way == 0.0 || f64::from(ground.off_way()[node]) >= from_way)
            && ground.is_reachable(node)
    });
    let mut best = (f64::MAX, None);
    for node in nodes {
        let (place, depth) = (ground.depth.place(node), f64::from(ground.depth[node]));
        // The dearer terms are worked out only while the spot could still win.
        let cost = 2.5 * (depth - from_wall).abs() - f64::from(ground.free[node]).min(3.0);
        let may_win = |cost: f64, most_off: f64| (cost - most_off < best.0).then_some(cost);
        let cost = may_win(cost, 6.0)
            .and_then(|cost| may_win(cost - room.to_door(place).min(5.0), 1.0))
            .and_then(|cost| may_win(cost + luck.at(place), 0.0));
        best = cost.map_or(best, |cost| (cost, Some(place)));
    }
    best.1
}
