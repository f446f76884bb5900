//! Joins two levels by a stair and, where there is room, a shaft. Each stands in a room of both.

use super::{Exit, Floor, Passage, Room, Shell, Site, sentence};
use crate::geom::{Line, Point, Polygon, Raster, Vec2, line, min_by_cost, square};
use crate::map::{Feature, role};
use crate::seed::Seed;

const RADIUS: f64 = 0.8;
/// From its middle to a wall, and to a doorway or another stair.
const FROM_WALL: f64 = 1.0;
const FROM_DOOR: f64 = 1.9;

/// Makes a site of `shell`, entered from `above`, which is the level numbered `level`. If
/// `is_choosy`, the stair must be in the further half of that.
pub fn descend(above: &mut Site, mut shell: Shell, level: usize, is_choosy: bool) -> Option<Site> {
    let mut rooms: Vec<usize> =
        above.inward.iter().rev().copied().filter(|&room| !above.rooms[room].is_secret()).collect();
    let all = rooms.clone();
    rooms.truncate(if is_choosy { rooms.len().div_ceil(2) } else { rooms.len() });
    let (top, foot, at) = rooms.iter().find_map(|&top| shared_spot(above, top, &shell, None))?;
    shell.passages.push(landing(foot, at));
    let shaft = all
        .iter()
        .filter(|&&room| room != top && room > 0)
        .find_map(|&room| shared_spot(above, room, &shell, Some(foot)));
    let mut below = Site::new(shell, above.scale)?;

    let is_built = above.rooms[top].is_built() || below.rooms[0].is_built();
    let (down, up) = if is_built { ("stair-down", "stair-up") } else { ("descent", "ascent") };
    open(above, top, at)?;
    mark(&mut above.rooms[top], down, at, (0, level + 1));
    mark(&mut below.rooms[0], up, at, (top, level));
    below.outside.push(Feature::new(
        role::ENTRANCE,
        vec![at - Vec2::new(0.5, 0.0), at + Vec2::new(0.5, 0.0)],
    ));
    if let Some((top, planned, at)) = shaft {
        let foot = below.rooms.iter().position(|room| room.planned == planned)?;
        if open(above, top, at).and(open(&mut below, foot, at)).is_some() {
            mark(&mut above.rooms[top], "shaft-down", at, (foot, level + 1));
            mark(&mut below.rooms[foot], "shaft-up", at, (top, level));
        }
    }
    Some(below)
}

/// The room `top`, a public room of `shell` other than `taken`, and a place that is clear in both.
fn shared_spot(
    above: &Site,
    top: usize,
    shell: &Shell,
    taken: Option<usize>,
) -> Option<(usize, usize, Point)> {
    let (room, ground) = (&above.rooms[top], &above.rooms[top].ground);
    let is_under = |(index, floor): &(usize, &Floor)| {
        !floor.is_secret
            && Some(*index) != taken
            && floor.polygon.bounds().overlaps(ground.polygon.bounds())
    };
    let lower: Vec<(usize, &Floor)> = shell.floors.iter().enumerate().filter(is_under).collect();
    let doors = |foot: usize| {
        let own = shell.passages.iter().filter(|way| way.from == foot || way.to == Some(foot));
        own.map(|way| way.cross_sections_from(foot)[0]).collect::<Vec<Line>>()
    };
    let lower: Vec<(usize, &Polygon, Vec<Line>)> =
        lower.into_iter().map(|(foot, floor)| (foot, &floor.polygon, doors(foot))).collect();
    let spot = |at: Point| {
        let bare = ground.room_round(at);
        if bare < FROM_WALL
            || room.to_door(at) < FROM_DOOR
            || !ground.is_reachable(ground.depth.node(at))
        {
            return None;
        }
        let (foot, floor, doors) = lower.iter().find(|(_, floor, _)| floor.contains(at))?;
        let depth = line::distance_to_nearest(floor.edges(), at);
        let is_clear = depth >= FROM_WALL
            && doors.iter().all(|&door| line::distance_to(door, at) >= FROM_DOOR);
        // Near a wall on both levels, which leaves the middle of each room free.
        is_clear.then_some((depth + bare, *foot, at))
    };
    let half_cells = Raster::new(ground.polygon.bounds(), 0.5, ());
    let spots = half_cells.nodes().map(|node| half_cells.place(node)).filter_map(spot);
    min_by_cost(spots, |spot| spot.0).map(|(_, foot, at)| (top, foot, at))
}

/// A way out that takes no floor, so that the room's ways lead to the stair as to a door.
fn landing(room: usize, at: Point) -> Passage {
    let cross_section = |y: f64| Line::new(at + Vec2::new(-0.1, y), at + Vec2::new(0.1, y));
    Passage {
        is_in_room: true,
        ..Passage::new(
            Polygon::rectangle(square(at, 0.1)),
            room,
            vec![cross_section(0.0), cross_section(0.1)],
        )
    }
}

fn open(site: &mut Site, index: usize, at: Point) -> Option<()> {
    let (room, way) = (&mut site.rooms[index], landing(index, at));
    let mut ground = room.ground.clone();
    ground.doors.push(way.cross_sections[0]);
    ground.lay_ways(ground.hub, 2.0)?;
    room.ground = ground;
    room.exits.push(Exit {
        passage: site.passages.len(),
        to: None,
        is_entrance: false,
        is_secret: false,
    });
    site.passages.push(way);
    Some(())
}

fn mark(room: &mut Room, name: &str, at: Point, (to, level): (usize, usize)) {
    room.ground.take_disc(at, RADIUS, false);
    let slots = [
        ("to", (to + 1).to_string()),
        ("level", level.to_string()),
        ("where", room.whereabouts(at)),
    ];
    let note = Some(sentence(name, &slots, &mut Seed::new(name).near(at).dice()));
    room.things.push(Feature {
        note,
        ..Feature::new(&format!("{}.{name}", role::FIXTURE), at).sized(RADIUS)
    });
}
