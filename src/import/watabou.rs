//! Watabou's One Page Dungeon JSON.

use super::cell_grid::{self, Cell, CellGrid, Door, Room, STEPS, Shape, tidy};
use crate::geom::{Point, Rect};
use crate::map::{DoorForm, role};
use crate::{Error, Result};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct File {
    title: Option<String>,
    story: Option<String>,
    rects: Vec<Area>,
    #[serde(default)]
    doors: Vec<Doorway>,
    #[serde(default)]
    notes: Vec<Note>,
    #[serde(default)]
    columns: Vec<Place>,
    #[serde(default)]
    water: Vec<Place>,
}

#[derive(Deserialize)]
struct Area {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
    #[serde(default)]
    rotunda: bool,
}

#[derive(Clone, Copy, Deserialize)]
struct Place {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Doorway {
    x: f64,
    y: f64,
    dir: Place,
    #[serde(rename = "type")]
    code: f64,
}

#[derive(Deserialize)]
struct Note {
    text: String,
    #[serde(rename = "ref", default)]
    label: Value,
    pos: Place,
}

impl Place {
    fn point(self) -> Point {
        Point::new(self.x, self.y)
    }

    fn cell(self) -> Cell {
        Cell::holding(self.point())
    }
}

pub fn read(file: File) -> Result<CellGrid> {
    let mut cell_grid = CellGrid {
        source: "watabou",
        title: file.title.as_deref().and_then(tidy),
        hook: file.story.as_deref().and_then(tidy),
        areas: [(role::POOL, file.water.iter().map(|place| place.cell()).collect())].into(),
        columns: file.columns.iter().map(|place| place.point()).collect(),
        ..CellGrid::default()
    };
    add_floor(&mut cell_grid, &file.rects)?;
    file.doors.iter().try_for_each(|door| add_doorway(&mut cell_grid, door))?;
    for note in &file.notes {
        let label =
            tidy(&note.label.as_str().map_or_else(|| note.label.to_string(), str::to_owned))
                .filter(|_| !note.label.is_null());
        match cell_grid
            .floor
            .get(&note.pos.cell())
            .copied()
            .flatten()
            .map(|room| &mut cell_grid.rooms[room])
        {
            Some(room) if room.note.is_none() => {
                (room.label, room.note) = (label, tidy(&note.text))
            }
            _ => cell_grid.add_marker(
                note.pos.point(),
                label.as_deref().unwrap_or("*"),
                tidy(&note.text),
            ),
        }
    }
    Ok(cell_grid)
}

fn add_floor(cell_grid: &mut CellGrid, areas: &[Area]) -> Result<()> {
    let rect = |area: &Area| Rect::from_origin_size((area.x, area.y), (area.w, area.h)).round();
    let extent = areas.iter().map(rect).reduce(|a, b| a.union(b)).unwrap_or_default();
    cell_grid::check_size(extent.width() as usize, extent.height() as usize)?;
    if areas.iter().map(|area| rect(area).area()).sum::<f64>() > 4.0 * extent.area() + 100.0 {
        return Err(Error::file("the rects lie on top of each other many times over"));
    }
    for area in areas {
        let Rect { x0, y0, x1, y1 } = rect(area);
        let room = (area.w > 1.0 && area.h > 1.0).then(|| {
            cell_grid.rooms.push(Room {
                shape: if area.rotunda { Shape::Round } else { Shape::Cells },
                ..Room::default()
            });
            cell_grid.rooms.len() - 1
        });
        for cell in (y0 as i32..y1 as i32)
            .flat_map(|y| (x0 as i32..x1 as i32).map(move |x| Cell::new(x, y)))
        {
            let owner = cell_grid.floor.entry(cell).or_default();
            *owner = owner.or(room);
        }
    }
    Ok(())
}

fn add_doorway(cell_grid: &mut CellGrid, door: &Doorway) -> Result<()> {
    let (cell, through) = (Place { x: door.x, y: door.y }.cell(), door.dir.cell());
    if !STEPS.contains(&through) || !cell_grid.is_floor(cell) {
        return Err(Error::file(format!(
            "the door at {}, {} is off the floor, or its `dir` is not one step",
            door.x, door.y
        )));
    }
    let form = match door.code as i32 {
        0 => return Ok(()),
        1 => Some(DoorForm::Plain),
        2 => Some(DoorForm::Arch),
        4 => Some(DoorForm::Portcullis),
        5 => Some(DoorForm::Locked),
        6 => None,
        7 => Some(DoorForm::Barred),
        code @ (3 | 8 | 9) => {
            cell_grid.add_stairs(cell, through, 1.0);
            if code == 3 {
                cell_grid.add_entrance([cell; 2], through.back());
            }
            return Ok(());
        }
        code => {
            cell_grid.warnings.push(format!(
                "the door at {}, {} is of the unknown type {code}, and is drawn plain",
                cell.x, cell.y
            ));
            Some(DoorForm::Plain)
        }
    };
    cell_grid.doors.push(Door { through: Some(through), ..Door::new(cell, form) });
    Ok(())
}
