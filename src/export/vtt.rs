//! Universal VTT: a picture, with the walls, doors and lights that a virtual tabletop needs.

use crate::geom::{Line, Point, Rect, angle_of, chords, least, line};
use crate::map::Feature;
use crate::view::View;
use base64::Engine;
use rayon::prelude::*;
use serde_json::{Value, json};

/// Foundry drops most of the points along segments shorter than 0.3 cell.
const SHORTEST_WALL: f64 = 0.31;
/// How far a tabletop's wall may lie from the drawn one, with room for rounding under 0.15.
const TOLERANCE: f64 = 0.135;
/// A door's end this near a wall is hung on it.
const HINGE_REACH: f64 = 0.3;

/// `view` has its secret doors open. `area` is the whole cells that the PNG `picture` shows.
pub fn vtt(view: &View, area: Rect, pixels_per_cell: u32, picture: &[u8]) -> String {
    let place = |point: Point| {
        let local = ((point.to_vec2() - area.origin().to_vec2()) * 1000.0).round() / 1000.0;
        json!({"x": local.x.clamp(0.0, area.width()) + 0.0, "y": local.y.clamp(0.0, area.height()) + 0.0})
    };
    let (walls, doors) = hung(view, view.doors.clone());
    let walls: Vec<Value> =
        walls.iter().map(|wall| wall.iter().copied().map(place).collect()).collect();
    let portal = |door: &Line| {
        json!({
            "position": place(door.midpoint()),
            "bounds": [place(door.p0), place(door.p1)],
            "rotation": (angle_of(door.p1 - door.p0) * 1e4).round() / 1e4,
            "closed": true,
            "freestanding": false,
        })
    };
    let light = |thing: &Feature| {
        let (at, range) = (thing.point()?, thing.symbol()?.light);
        (range > 0.0).then(|| json!({"position": place(at), "range": range, "intensity": 1.0, "color": "ffffb066", "shadows": true}))
    };
    json!({
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": area.width() as u32, "y": area.height() as u32},
            "pixels_per_grid": pixels_per_cell,
        },
        "line_of_sight": walls,
        "objects_line_of_sight": [],
        "portals": doors.iter().map(portal).collect::<Value>(),
        "lights": view.map.features.iter().filter_map(light).collect::<Value>(),
        "environment": {"baked_lighting": false, "ambient_light": "ffffffff"},
        "image": base64::prelude::BASE64_STANDARD.encode(picture),
    })
    .to_string()
}

/// The walls in long segments, and the doors with each end on one of their corners.
fn hung(view: &View, mut doors: Vec<Line>) -> (Vec<Vec<Point>>, Vec<Line>) {
    let hinges: Vec<Point> = doors.iter().flat_map(|door| [door.p0, door.p1]).collect();
    let walls: Vec<Vec<Point>> = view
        .walls
        .par_iter()
        .map(|wall| simplified(&wall.points, &hinges))
        .filter(|wall| line::length(wall) >= SHORTEST_WALL)
        .collect();
    for end in doors.iter_mut().flat_map(|door| [&mut door.p0, &mut door.p1]) {
        let corner = least(walls.iter().flatten(), |corner| corner.distance_squared(*end));
        *end =
            corner.copied().filter(|corner| corner.distance(*end) <= SHORTEST_WALL).unwrap_or(*end);
    }
    (walls, doors)
}

/// One wall, with a corner by each of the `hinges` that lie on it.
fn simplified(wall: &[Point], hinges: &[Point]) -> Vec<Point> {
    let mut wall = wall.to_vec();
    let near = crate::geom::bounds(wall.iter().copied()).inflate(HINGE_REACH, HINGE_REACH);
    let mut pins = Vec::new();
    for &hinge in hinges.iter().filter(|&&hinge| near.contains(hinge)) {
        let nearest =
            least(line::segments(&wall).enumerate(), |(_, edge)| line::distance_to(*edge, hinge));
        if let Some((index, edge)) =
            nearest.filter(|(_, edge)| line::distance_to(*edge, hinge) < HINGE_REACH)
        {
            pins.push(line::nearest_on(edge, hinge));
            wall.insert(index + 1, pins[pins.len() - 1]);
        }
    }
    wall.dedup();
    chords(&wall, &pins, SHORTEST_WALL, TOLERANCE)
}
