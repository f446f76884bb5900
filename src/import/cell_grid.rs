//! What every foreign format comes down to: cells of floor, and what is in them.

use super::legend::Meaning;
use crate::geom::{Point, Rect, Vec2};
use crate::map::{DoorForm, Feature, is_unwritable, role};
use crate::{Error, Result, Scale};
use std::collections::{BTreeMap, BTreeSet};

/// In cells.
pub const LONGEST_SIDE: i32 = 500;

/// A cell, or a step between cells. They sort as text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

pub const NORTH: Cell = Cell::new(0, -1);
pub const EAST: Cell = Cell::new(1, 0);
pub const SOUTH: Cell = Cell::new(0, 1);
pub const WEST: Cell = Cell::new(-1, 0);
pub const STEPS: [Cell; 4] = [NORTH, EAST, SOUTH, WEST];

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }

    pub fn holding(point: Point) -> Self {
        Self::new(point.x.floor() as i32, point.y.floor() as i32)
    }

    pub fn step(self, by: Self) -> Self {
        Self::new(self.x.saturating_add(by.x), self.y.saturating_add(by.y))
    }

    pub fn back(self) -> Self {
        Self::new(-self.x, -self.y)
    }

    /// Itself, and each cell from there in one direction.
    pub fn onward(self, by: Self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |cell| Some(cell.step(by)))
    }

    pub fn beside(self) -> [Self; 4] {
        STEPS.map(|by| self.step(by))
    }

    pub fn vector(self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }

    pub fn centre(self) -> Point {
        Point::new(0.5, 0.5) + self.vector()
    }

    pub fn area(self) -> Rect {
        Rect::from_center_size(self.centre(), (1.0, 1.0))
    }

    /// The four squares of two by two cells that hold it.
    pub fn blocks(self) -> [[Self; 4]; 4] {
        [(-1, -1), (1, -1), (1, 1), (-1, 1)]
            .map(|(x, y)| [(0, 0), (x, 0), (0, y), (x, y)].map(|(x, y)| self.step(Self::new(x, y))))
    }
}

/// `starts`, and the cells that they reach by side steps over those that are `open`.
pub fn flood(
    starts: impl IntoIterator<Item = Cell>,
    open: impl Fn(Cell) -> bool,
) -> BTreeSet<Cell> {
    let mut waiting: Vec<Cell> = starts.into_iter().collect();
    let mut reached: BTreeSet<Cell> = waiting.iter().copied().collect();
    while let Some(cell) = waiting.pop() {
        waiting
            .extend(cell.beside().into_iter().filter(|&next| open(next) && reached.insert(next)));
    }
    reached
}

/// The parts of `cells` that hang together.
pub fn parts(mut cells: BTreeSet<Cell>) -> Vec<BTreeSet<Cell>> {
    let mut parts = Vec::new();
    while let Some(&first) = cells.first() {
        let part = flood([first], |cell| cells.contains(&cell));
        for cell in &part {
            cells.remove(cell);
        }
        parts.push(part);
    }
    parts
}

#[derive(Default)]
pub struct CellGrid {
    pub source: &'static str,
    pub title: Option<String>,
    pub hook: Option<String>,
    pub encounters: Vec<String>,
    pub scale: Scale,
    /// Whether its rooms are caverns, though they lie on a grid.
    pub is_natural: bool,
    /// Each cell of floor, with the room that it is part of.
    pub floor: BTreeMap<Cell, Option<usize>>,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    /// Lines and points, in their final roles.
    pub things: Vec<Feature>,
    /// The cells under each role that covers the floor, such as water.
    pub areas: BTreeMap<&'static str, BTreeSet<Cell>>,
    pub columns: Vec<Point>,
    /// Where a party starts.
    pub ways_in: Vec<Cell>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Room {
    pub label: Option<String>,
    /// Where the file has its label.
    pub label_at: Option<Cell>,
    pub name: Option<String>,
    pub note: Option<String>,
    pub shape: Shape,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    Cells,
    Round,
    /// With so many sides.
    Polygon(usize),
}

pub struct Door {
    pub cell: Cell,
    /// The step through it. A secret door is wall on the side that this comes from.
    pub through: Option<Cell>,
    /// `None` is secret.
    pub form: Option<DoorForm>,
    pub note: Option<String>,
}

impl Door {
    pub fn new(cell: Cell, form: Option<DoorForm>) -> Self {
        Self { cell, through: None, form, note: None }
    }
}

/// Refuses a grid that is too large, before any of it is read.
pub fn check_size(columns: usize, rows: usize) -> Result<()> {
    if columns.max(rows) <= LONGEST_SIDE as usize {
        return Ok(());
    }
    Err(Error::file(format!(
        "the layout is {columns} by {rows} cells, over the limit of {LONGEST_SIDE} a side"
    )))
}

/// The top left of the box round `cells`. Counting from it makes margins and blank lines of no account.
pub fn corner(cells: impl Iterator<Item = Cell>) -> Result<Cell> {
    let extent = cells.map(Cell::area).reduce(|a, b| a.union(b)).unwrap_or_default();
    check_size(extent.width() as usize, extent.height() as usize)?;
    Ok(Cell::holding(extent.origin()))
}

/// Another tool's text on one line, or `None` if there is none.
pub fn tidy(text: &str) -> Option<String> {
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || is_unwritable(c))
        .filter(|word| !word.is_empty())
        .collect();
    (!words.is_empty()).then(|| words.join(" "))
}

impl CellGrid {
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.contains_key(&cell)
    }

    /// Whether a cell is under water, or is a chasm.
    pub fn is_barred(&self, cell: Cell) -> bool {
        let mut barring = self.areas.iter().filter(|(role, _)| Meaning::Area(role).bars_the_way());
        barring.any(|(_, cells)| cells.contains(&cell))
    }

    /// For a file that does not say: a room is floor at least two cells wide, with its alcoves.
    pub fn find_rooms(&mut self) {
        let doors: BTreeSet<Cell> = self.doors.iter().map(|door| door.cell).collect();
        let is_open = |cell: &Cell| self.is_floor(*cell) && !doors.contains(cell);
        let is_wide = |cell: &Cell| cell.blocks().iter().any(|block| block.iter().all(is_open));
        let wide: BTreeSet<Cell> = self.floor.keys().copied().filter(is_wide).collect();
        let is_alcove = |cell: &Cell| {
            let mut ways = cell.beside().into_iter().filter(|&next| self.is_floor(next));
            is_open(cell)
                && ways.next().is_some_and(|way| wide.contains(&way))
                && ways.next().is_none()
        };
        for cells in parts(
            wide.iter().copied().chain(self.floor.keys().copied().filter(is_alcove)).collect(),
        ) {
            self.floor.extend(cells.into_iter().map(|cell| (cell, Some(self.rooms.len()))));
            self.rooms.push(Room::default());
        }
    }

    /// A flight over so many `cells`, from the far side of `top` in the direction `down`.
    pub fn add_stairs(&mut self, top: Cell, down: Cell, cells: f64) {
        let flight = [-0.42, cells - 0.58].map(|distance| top.centre() + down.vector() * distance);
        self.things.push(Feature::new(role::STAIRS, flight.to_vec()));
    }

    /// A way in from beyond the side `out` of a row of cells, given by its `ends`.
    pub fn add_entrance(&mut self, ends: [Cell; 2], out: Cell) {
        self.things.push(Feature::new(role::ENTRANCE, side_of(ends, out)));
        let (middle, out) = (ends[0].centre().midpoint(ends[1].centre()), out.vector());
        if (1..3).all(|cells| !self.is_floor(Cell::holding(middle + out * f64::from(cells)))) {
            self.things
                .push(Feature::new(role::TRAIL, vec![middle + out * 1.8, middle + out * 1.1]));
        }
        self.ways_in.push(ends[0]);
    }

    /// The same for a gap that cannot be walked through, such as a river's.
    pub fn add_opening(&mut self, ends: [Cell; 2], out: Cell) {
        self.things.push(Feature::new(role::OPENING, side_of(ends, out)));
    }

    /// Takes each thing that was not understood, with the first line that it is on.
    pub fn warn_of_unknown(
        &mut self,
        noun: &str,
        unknown: impl Iterator<Item = (String, usize)>,
        mend: &str,
    ) {
        let listed: Vec<String> = unknown
            .map(|(text, line)| {
                format!("`{}` (line {line})", text.chars().take(20).collect::<String>())
            })
            .collect();
        if !listed.is_empty() {
            self.warnings.push(format!("unknown {noun}: {}. Those by the floor are written on the GM's map, and the rest are taken for rock{mend}", listed.join(", ")));
        }
    }

    pub fn add_marker(&mut self, at: Point, label: &str, note: Option<String>) {
        self.things.push(Feature { note, ..Feature::new(role::MARKER, at).labelled(label, at) });
    }

    pub fn secret_doors(&self) -> BTreeSet<Cell> {
        self.doors.iter().filter(|door| door.form.is_none()).map(|door| door.cell).collect()
    }
}

/// The side `out` of a row of cells, from left to right as one leaves.
fn side_of([first, last]: [Cell; 2], out: Cell) -> Vec<Point> {
    let (out, middle) = (out.vector(), first.centre().midpoint(last.centre()));
    let half = out.turn_90() * (first.centre().distance(last.centre()) + 1.0) / 2.0;
    vec![middle + out * 0.5 + half, middle + out * 0.5 - half]
}
