//! One level as a scene: its picture, walls, doors, lights and pins.

use super::Level;
use super::ids::{Ids, stats};
use super::journal::Pin;
use crate::export::obstacles::{self, Lamp};
use crate::geom::{Line, Point, line};
use crate::map::DoorForm;
use crate::view::Door;
use serde_json::{Value, json};

/// What a wall does to movement or to a sense.
const BLOCKS: u8 = 20;
const PASSES: u8 = 0;

pub fn scene(level: &Level, picture: &str, pins: &[Pin], ids: Ids) -> Value {
    let (map, size) = (&level.view.map, f64::from(level.per_cell));
    let area = map.frame.expand();
    let pixel = |at: Point| [at.x - area.x0, at.y - area.y0].map(|own| (own * size).round() as i64);
    let light = |(index, lamp): (usize, &Lamp)| {
        let ([x, y], range) = (pixel(lamp.at), lamp.range * map.scale.amount());
        json!({
            "_id": ids.of("light", index),
            "x": x, "y": y, "rotation": 0, "walls": true, "vision": false, "hidden": false,
            "config": {
                "dim": range, "bright": range / 2.0, "angle": 360,
                "color": format!("#{}", lamp.source.color()),
                // The picture may have its colour already.
                "alpha": if level.is_lit { 0.1 } else { 0.35 },
                "animation": {"type": lamp.source.animation(), "speed": 3, "intensity": 3},
            },
        })
    };
    let note = |(index, pin): (usize, &Pin)| {
        let [x, y] = pixel(pin.at);
        json!({
            "_id": ids.of("note", index),
            "x": x, "y": y, "text": pin.text,
            "entryId": ids.of("journal", 0), "pageId": pin.page,
            "texture": {"src": if pin.is_hidden_thing { "icons/svg/hazard.svg" } else { "icons/svg/book.svg" }},
            "iconSize": (level.per_cell / 2).max(32), "fontSize": (level.per_cell / 4).clamp(16, 128),
            "global": false,
        })
    };
    let wall = |(index, (span, mut kind)): (usize, (Line, Value))| {
        kind["_id"] = ids.of("wall", index).into();
        kind["c"] = [pixel(span.p0), pixel(span.p1)].concat().into();
        kind
    };
    let lamps = [obstacles::lamps(&level.view), obstacles::daylight(&level.view)].concat();
    let pins = pins.iter().filter(|pin| area.contains(pin.at));
    json!({
        "_id": ids.of("scene", 0),
        "name": super::name(map),
        "navigation": false, "active": false,
        "width": (area.width() * size) as u32, "height": (area.height() * size) as u32, "padding": 0,
        "background": {"src": picture}, "backgroundColor": "#000000", "thumb": null,
        "grid": {"type": 1, "size": level.per_cell, "distance": map.scale.amount(), "units": map.scale.unit(), "color": "#000000", "alpha": 0.2},
        "tokenVision": true, "fog": {"exploration": true},
        "environment": {"darknessLevel": 0, "globalLight": {"enabled": false}},
        "walls": walls(level).into_iter().enumerate().map(wall).collect::<Value>(),
        "lights": lamps.iter().enumerate().map(light).collect::<Value>(),
        "notes": pins.enumerate().map(note).collect::<Value>(),
        "drawings": [], "tokens": [], "sounds": [], "templates": [], "tiles": [], "regions": [],
        "journal": null, "folder": null, "ownership": {"default": 0}, "flags": {},
        "_stats": stats(),
    })
}

fn walls(level: &Level) -> Vec<(Line, Value)> {
    let kind = |senses: u8, door: u8, state: u8| json!({"move": BLOCKS, "sight": senses, "light": senses, "sound": senses, "door": door, "ds": state, "dir": 0});
    let door = |door: &Door| {
        let is_locked = matches!(door.form, Some(DoorForm::Locked | DoorForm::Barred));
        let senses = if door.form == Some(DoorForm::Portcullis) { PASSES } else { BLOCKS };
        (door.span, kind(senses, if door.is_secret { 2 } else { 1 }, if is_locked { 2 } else { 0 }))
    };
    let (mut walls, doors) = obstacles::walls_and_doors(&level.view);
    walls.extend(obstacles::cliffs(&level.view));
    let segments = |lines: &[Vec<Point>], senses| -> Vec<(Line, Value)> {
        lines
            .iter()
            .flat_map(|own| line::segments(own))
            .map(|span| (span, kind(senses, 0, 0)))
            .collect()
    };
    let brinks = segments(&obstacles::brinks(&level.view), PASSES);
    [segments(&walls, BLOCKS), doors.iter().map(door).collect(), brinks].concat()
}
