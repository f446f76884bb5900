//! Universal VTT: a picture, with the walls, doors and lights that a virtual tabletop needs.

use super::Output;
use crate::geom::{Point, Rect, angle_of, chords, line, min_by_cost, unit};
use crate::map::{DoorForm, Feature};
use crate::view::{Audience, Door, View};
use base64::Engine;
use rayon::prelude::*;
use serde_json::{Value, json};

/// Foundry drops most of the points along segments shorter than 0.3 cell.
const SHORTEST_WALL: f64 = 0.31;
/// How far a tabletop's wall may lie from the drawn one, with room for rounding under 0.15.
const TOLERANCE: f64 = 0.135;
/// A door's end this near a wall is hung on it.
const HINGE_REACH: f64 = 0.3;
/// How far a secret door's wall runs on past its hinges. Foundry's importer adds walls of no length
/// where one line ends exactly at the start of another.
const OVERLAP: f64 = 0.02;

/// `view` has its secret doors open, and the PNG `picture` shows the whole cells of its frame.
pub fn vtt(view: &View, audience: Audience, pixels_per_cell: u32, picture: Output) -> Output {
    let area = view.map.frame.expand();
    let place = |point: Point| {
        let local = ((point.to_vec2() - area.origin().to_vec2()) * 1000.0).round() / 1000.0;
        json!({"x": local.x.clamp(0.0, area.width()) + 0.0, "y": local.y.clamp(0.0, area.height()) + 0.0})
    };
    let (walls, mut doors) = hung(view);
    doors.retain(|door| area.contains(door.span.midpoint()));
    // The format has no secret door, and tabletops show players an icon for any other.
    let (secret, doors): (Vec<Door>, Vec<Door>) =
        doors.into_iter().partition(|door| door.is_secret && audience != Audience::Gm);
    let as_wall = |&Door { span, .. }: &Door| {
        let over = unit(span.p1 - span.p0) * OVERLAP;
        vec![span.p0 - over, span.p1 + over]
    };
    let walls = walls.iter().flat_map(|wall| line::runs_within(wall, area));
    let walls: Vec<Value> = walls
        .chain(secret.iter().map(as_wall))
        .map(|wall| wall.into_iter().map(place).collect())
        .collect();
    let portal = |&Door { span: door, form, .. }: &Door| {
        json!({
            "position": place(door.midpoint()),
            "bounds": [place(door.p0), place(door.p1)],
            "rotation": (angle_of(door.p1 - door.p0) * 1e4).round() / 1e4,
            // This really means that it blocks sight.
            "closed": form != Some(DoorForm::Portcullis),
            "freestanding": false,
        })
    };
    let light = |thing: &Feature| {
        let (at, range) = (thing.point()?, thing.symbol()?.light);
        (range > 0.0 && area.contains(at)).then(|| json!({"position": place(at), "range": range, "intensity": 1.0, "color": "ffffb066", "shadows": true}))
    };
    let file = json!({
        "format": 0.3,
        "title": view.map.title,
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
        "image": base64::prelude::BASE64_STANDARD.encode(picture.bytes()),
    });
    let warnings = picture.warnings().iter().cloned().chain(where_to_find(&secret, area));
    Output::new(file.to_string().into_bytes(), warnings.collect())
}

/// Tells the GM which walls are `secret` doors.
fn where_to_find(secret: &[Door], area: Rect) -> Option<String> {
    let place = |door: &Door| {
        let at = door.span.midpoint() - area.origin();
        format!("{:.1} across and {:.1} down", at.x, at.y)
    };
    let places: Vec<String> = secret.iter().map(place).collect();
    (!places.is_empty()).then(|| {
        format!(
            "each secret door is a short wall of its own, so that players see no icon for it; make it \
             a secret door in your tabletop. In squares from the top left: {}",
            places.join("; ")
        )
    })
}

/// The walls in long segments, and the doors with each end on one of their corners.
fn hung(view: &View) -> (Vec<Vec<Point>>, Vec<Door>) {
    let mut doors = view.doors.clone();
    let hinges: Vec<Point> = doors.iter().flat_map(|door| [door.span.p0, door.span.p1]).collect();
    let walls: Vec<Vec<Point>> = view
        .walls
        .par_iter()
        .map(|wall| simplified(&wall.points, &hinges))
        .filter(|wall| line::length(wall) >= SHORTEST_WALL)
        .collect();
    for end in doors.iter_mut().flat_map(|door| [&mut door.span.p0, &mut door.span.p1]) {
        let corner = min_by_cost(walls.iter().flatten(), |corner| corner.distance_squared(*end));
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
        let nearest = min_by_cost(line::segments(&wall).enumerate(), |(_, edge)| {
            line::distance_to(*edge, hinge)
        });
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
