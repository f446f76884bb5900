//! Writes the saved map with one feature to a line, so that it can be read, edited and diffed.

use super::{FORMAT, VERSION};
use crate::map::{Adventure, Map};
use serde::Serialize;

const PLAIN: &str = "a map holds only text, numbers and lists";

pub fn write(map: &Map) -> String {
    let frame = [map.frame.x0, map.frame.y0, map.frame.x1, map.frame.y1];
    let Adventure { situation, roster, alarm, rumours, wilds } = &map.adventure;
    let fields = [
        Some(("format", json(&FORMAT))),
        Some(("version", json(&VERSION))),
        Some(("kind", json(&map.kind.name()))),
        Some(("title", json(&map.title))),
        map.hook.as_ref().map(|hook| ("hook", json(hook))),
        situation.as_ref().map(|situation| ("situation", json(situation))),
        (!roster.is_empty()).then(|| ("roster", list(roster))),
        (!alarm.is_empty()).then(|| ("alarm", list(alarm))),
        (!rumours.is_empty()).then(|| ("rumours", list(rumours))),
        (!wilds.is_empty()).then(|| ("wilds", list(wilds))),
        (!map.encounters.is_empty()).then(|| ("encounters", list(&map.encounters))),
        Some(("scale", json(&map.scale.to_string()))),
        (map.grids.is_none() && map.field.is_none()).then(|| ("frame", json(&frame))),
        map.key_room.map(|room| ("key_room", json(&room))),
        map.is_upright.then(|| ("upright", json(&true))),
        (!map.recipe.is_empty()).then(|| ("recipe", json(&map.recipe))),
        map.generated.as_ref().map(|record| ("generated", json(record))),
        map.grids.as_ref().map(|grids| ("show", json(&grids.show.name()))),
        map.own_hex().map(|cells| ("hex", json(&cells))),
        map.grids.as_ref().map(|grids| ("grids", rows(&super::grids::rows(grids)))),
        map.field.as_ref().map(|field| ("theme", json(&field.theme.name()))),
        map.field.as_ref().map(|field| ("proved", json(&field.is_proved))),
        map.field.as_ref().map(|field| ("terrain", rows(&super::terrain::rows(field)))),
    ];
    let fields: String =
        fields.iter().flatten().map(|(name, value)| format!(" \"{name}\": {value},\n")).collect();
    format!("{{\n{fields} \"features\": {}\n}}\n", list(&map.features))
}

fn rows(grids: &[(&str, Vec<String>)]) -> String {
    let lists: Vec<String> =
        grids.iter().map(|(name, rows)| format!("\"{name}\": {}", list(rows))).collect();
    format!("{{{}}}", lists.join(", "))
}

fn list(items: &[impl Serialize]) -> String {
    let mut text = Vec::from(*b"[\n  ");
    for (index, item) in items.iter().enumerate() {
        text.extend_from_slice(if index > 0 { b",\n  " } else { b"" });
        serde_json::to_writer(&mut text, item).expect(PLAIN);
    }
    text.extend_from_slice(b"\n ]");
    String::from_utf8(text).expect(PLAIN)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(PLAIN)
}
