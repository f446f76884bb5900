//! Writes the saved map with one feature to a line, so that it can be read, edited and diffed.

use super::{FORMAT, VERSION};
use crate::map::{Grids, Map};
use serde::Serialize;

pub fn write(map: &Map) -> String {
    let frame = [map.frame.x0, map.frame.y0, map.frame.x1, map.frame.y1];
    let fields = [
        Some(("format", json(&FORMAT))),
        Some(("version", json(&VERSION))),
        Some(("kind", json(&map.kind.name()))),
        Some(("title", json(&map.title))),
        map.hook.as_ref().map(|hook| ("hook", json(hook))),
        (!map.encounters.is_empty()).then(|| ("encounters", list(&map.encounters))),
        Some(("scale", json(&map.scale.to_string()))),
        map.grids.is_none().then(|| ("frame", json(&frame))),
        map.key_room.map(|room| ("key_room", json(&room))),
        (!map.recipe.is_empty()).then(|| ("recipe", json(&map.recipe))),
        map.grids.as_ref().map(|grids| ("show", json(&grids.show.name()))),
        map.grids.as_ref().map(|grids| ("grids", rows(grids))),
    ];
    let fields: String =
        fields.iter().flatten().map(|(name, value)| format!(" \"{name}\": {value},\n")).collect();
    format!("{{\n{fields} \"features\": {}\n}}\n", list(&map.features))
}

fn rows(grids: &Grids) -> String {
    let lists =
        super::grids::rows(grids).map(|(name, rows)| format!("\"{name}\": {}", list(&rows)));
    format!("{{{}}}", lists.join(", "))
}

fn list(items: &[impl Serialize]) -> String {
    let lines: Vec<String> = items.iter().map(json).collect();
    format!("[\n  {}\n ]", lines.join(",\n  "))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a map holds only text, numbers and lists")
}
