//! donjon's JSON. Its cells are trusted over its lists, which only add words and shapes.

use super::cell_grid::{
    self, Cell, CellGrid, Door, EAST, NORTH, Room, SOUTH, STEPS, Shape, WEST, tidy,
};
use crate::Result;
use crate::map::DoorForm;
use crate::phrase::capitalised;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

const ROOM: u32 = 0x2;
const CORRIDOR: u32 = 0x4;
const ROOM_ID: u32 = 0xFFC0;
const STAIR_DOWN: u32 = 0x40_0000;
const STAIR_UP: u32 = 0x80_0000;
/// A secret door has no form.
const DOORS: [(u32, Option<DoorForm>); 6] = [
    (0x10_0000, None),
    (0x20_0000, Some(DoorForm::Portcullis)),
    (0x4_0000, Some(DoorForm::Locked)),
    (0x8_0000, Some(DoorForm::Trapped)),
    (0x2_0000, Some(DoorForm::Plain)),
    (0x1_0000, Some(DoorForm::Arch)),
];

/// The lists vary with the game system and the year, so they are read loosely.
#[derive(Deserialize)]
pub struct File {
    /// Some versions write the highest bit as a sign.
    cells: Vec<Vec<i64>>,
    #[serde(flatten)]
    rest: Value,
}

pub fn read(File { cells, rest }: File) -> Result<CellGrid> {
    cell_grid::check_size(cells.iter().map(Vec::len).max().unwrap_or(0), cells.len())?;
    let settings = &rest["settings"];
    let mut cell_grid = CellGrid {
        source: "donjon",
        title: words(&settings["name"]),
        hook: hook(&rest["details"]),
        encounters: items(&rest["wandering_monsters"]).filter_map(words).collect(),
        scale: "10ft".parse()?,
        is_natural: settings["dungeon_layout"] == "Cavernous",
        ..CellGrid::default()
    };
    let bleed = number(&settings["bleed"]).unwrap_or(0);
    // Only the marks of corridors have the bleed in them already.
    let mark = |entry: &Value| Some(Cell::new(number(&entry["col"])?, number(&entry["row"])?));
    let place = |entry: &Value| Some(mark(entry)?.step(Cell::new(bleed, bleed)));
    let masks = (0..)
        .zip(&cells)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &mask)| (Cell::new(x, y), mask as u32)));
    let masks: Vec<(Cell, u32)> = masks.filter(|(_, mask)| mask & (ROOM | CORRIDOR) != 0).collect();

    let mut ids: BTreeMap<i32, usize> = BTreeMap::new();
    for &(cell, mask) in &masks {
        let (id, next) = (((mask & ROOM_ID) >> 6) as i32, ids.len());
        cell_grid
            .floor
            .insert(cell, (mask & ROOM != 0 && id > 0).then(|| *ids.entry(id).or_insert(next)));
        cell_grid.doors.extend(
            DOORS.iter().find(|(bit, _)| mask & bit != 0).map(|&(_, form)| Door::new(cell, form)),
        );
    }
    cell_grid.rooms.resize_with(ids.len(), Room::default);
    for (&id, &index) in &ids {
        let entry = items(&rest["rooms"])
            .find(|room| number(&room["id"]) == Some(id))
            .unwrap_or(&Value::Null);
        cell_grid.rooms[index] = room(id, entry);
    }
    for &(cell, mask) in masks.iter().filter(|(_, mask)| mask & (STAIR_UP | STAIR_DOWN) != 0) {
        let listed = items(&rest["stairs"])
            .find(|stair| place(stair) == Some(cell))
            .and_then(|stair| compass(&stair["dir"]));
        let onward = listed.or(STEPS.into_iter().find(|&step| cell_grid.is_floor(cell.step(step))));
        cell_grid.add_stairwell(cell, onward.unwrap_or(SOUTH), mask & STAIR_UP != 0);
    }
    for (cell, out) in
        items(&rest["egress"]).filter_map(|way| Some((place(way)?, compass(&way["dir"])?)))
    {
        // The corridor runs on through the bleed.
        cell.onward(out)
            .take_while(|&cell| cell_grid.is_floor(cell))
            .last()
            .inspect(|&end| cell_grid.add_entrance([end; 2], out));
    }
    for feature in items(&rest["corridor_features"]) {
        let (label, mut note) =
            (words(&feature["key"]).unwrap_or_default(), words(&feature["detail"]));
        for cell in items(&feature["marks"]).filter_map(mark) {
            cell_grid.add_marker(cell.centre(), &label, note.take());
        }
    }
    Ok(cell_grid)
}

impl CellGrid {
    /// A stair of two cells that ends in `cell`, and is reached from the side `onward`.
    pub(super) fn add_stairwell(&mut self, cell: Cell, onward: Cell, is_up: bool) {
        let cells = if self.floor.get(&cell.step(onward)) == Some(&None) { 2.0 } else { 1.0 };
        if is_up {
            self.add_stairs(cell, onward, cells);
            self.add_entrance([cell; 2], onward.back());
        } else {
            self.add_stairs(
                if cells > 1.0 { cell.step(onward) } else { cell },
                onward.back(),
                cells,
            );
        }
    }
}

/// The history, and then what holds for the whole dungeon.
fn hook(details: &Value) -> Option<String> {
    let general = ["floor", "walls", "temperature", "illumination", "special"].into_iter();
    let general = general.filter_map(|name| {
        Some(sentence(format!("{}: {}", capitalised(name), words(&details[name])?)))
    });
    tidy(
        &words(&details["history"])
            .map(sentence)
            .into_iter()
            .chain(general)
            .collect::<Vec<_>>()
            .join(" "),
    )
}

fn room(id: i32, entry: &Value) -> Room {
    let contents = &entry["contents"];
    let details =
        contents["detail"].as_object().into_iter().flatten().filter_map(|(name, detail)| {
            let (name, detail) = (name.replace('_', " "), sentence(words(detail)?));
            Some(if name == "room features" {
                detail
            } else {
                format!("{}: {detail}", capitalised(&name))
            })
        });
    let doors = entry["doors"].as_object().into_iter().flatten().flat_map(|(side, doors)| {
        items(doors).filter(|door| door["type"] != "arch").filter_map(move |door| {
            let told: Vec<String> =
                ["desc", "secret", "trap"].iter().filter_map(|key| words(&door[key])).collect();
            (!told.is_empty())
                .then(|| sentence(format!("{}: {}", capitalised(side), told.join("; "))))
        })
    });
    let shape = match (entry["shape"].as_str(), number(&entry["polygon"])) {
        (Some("circle"), _) => Shape::Round,
        (Some("polygon"), Some(sides @ (3 | 5..=24))) => Shape::Polygon(sides as usize),
        _ => Shape::Cells,
    };
    Room {
        label: Some(id.to_string()),
        label_at: None,
        name: words(&contents["summary"]).filter(|summary| summary.chars().count() <= 80),
        note: tidy(&details.chain(doors).collect::<Vec<_>>().join(" ")),
        shape,
    }
}

fn sentence(text: String) -> String {
    if text.ends_with(['.', '!', '?']) { text } else { text + "." }
}

/// The items of a list, or the values of an object in the order of their numbers or names.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    let mut entries: Vec<(&String, &Value)> = value.as_object().into_iter().flatten().collect();
    entries.sort_by_key(|(key, _)| key.len());
    value.as_array().into_iter().flatten().chain(entries.into_iter().map(|(_, value)| value))
}

/// All the text in a value, without the rules between its parts.
fn words(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => tidy(text).filter(|text| text != "--"),
        _ => tidy(&items(value).filter_map(words).collect::<Vec<_>>().join("; ")),
    }
}

fn number(value: &Value) -> Option<i32> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).map(|number| number as i32)
}

fn compass(value: &Value) -> Option<Cell> {
    let sides = [("north", NORTH), ("east", EAST), ("south", SOUTH), ("west", WEST)];
    sides.into_iter().find(|(name, _)| value == name).map(|(_, step)| step)
}
