//! Universal VTT: a picture, with the walls, doors and lights that a virtual tabletop needs.

use super::Output;
use super::obstacles::{Lamp, lamps, walls_and_doors};
use crate::geom::{Point, Rect, angle_of, unit};
use crate::map::DoorForm;
use crate::view::{Audience, Door, View};
use base64::Engine;
use serde_json::{Value, json};

/// How far a secret door's wall runs on past its hinges. Foundry's importer adds walls of no length
/// where one line ends exactly at the start of another.
const OVERLAP: f64 = 0.02;

/// `view` has its secret doors open, and the PNG `picture` shows the whole cells of its frame.
pub fn vtt(
    view: &View,
    audience: Audience,
    (pixels_per_cell, is_lit): (u32, bool),
    picture: Output,
) -> Output {
    let area = view.map.frame.expand();
    let place = |point: Point| {
        let local = ((point.to_vec2() - area.origin().to_vec2()) * 1000.0).round() / 1000.0;
        json!({"x": local.x.clamp(0.0, area.width()) + 0.0, "y": local.y.clamp(0.0, area.height()) + 0.0})
    };
    let (walls, doors) = walls_and_doors(view);
    // The format has no secret door, and tabletops show players an icon for any other.
    let (secret, doors): (Vec<Door>, Vec<Door>) =
        doors.into_iter().partition(|door| door.is_secret && audience != Audience::Gm);
    let as_wall = |&Door { span, .. }: &Door| {
        let over = unit(span.p1 - span.p0) * OVERLAP;
        vec![span.p0 - over, span.p1 + over]
    };
    let walls: Vec<Value> = walls
        .into_iter()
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
    let light = |lamp: Lamp| {
        let color = format!("ff{}", lamp.source.color());
        json!({"position": place(lamp.at), "range": lamp.range, "intensity": 1.0, "color": color, "shadows": true})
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
        "lights": lamps(view).into_iter().map(light).collect::<Value>(),
        "environment": {"baked_lighting": is_lit, "ambient_light": "ffffffff"},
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
