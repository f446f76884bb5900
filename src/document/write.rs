//! Writes the saved map with one feature to a line, so that it can be read, edited and diffed.

use super::{FORMAT, VERSION};
use crate::Map;
use serde::Serialize;

pub fn write(map: &Map) -> String {
    let frame = [map.frame.x0, map.frame.y0, map.frame.x1, map.frame.y1];
    let fields = [
        Some(("format", json(&FORMAT))),
        Some(("version", json(&VERSION))),
        Some(("kind", json(&map.kind.name()))),
        Some(("title", json(&map.title))),
        Some(("scale", json(&map.scale.to_string()))),
        Some(("frame", json(&frame))),
        (!map.recipe.is_empty()).then(|| ("recipe", json(&map.recipe))),
    ];
    let fields: String =
        fields.iter().flatten().map(|(name, value)| format!(" \"{name}\": {value},\n")).collect();
    let features: Vec<String> = map.features.iter().map(json).collect();
    format!("{{\n{fields} \"features\": [\n  {}\n ]\n}}\n", features.join(",\n  "))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a map holds only text, numbers and lists")
}
