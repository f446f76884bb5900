//! What each cell of a grid of characters is, which depends on its neighbours.

use super::cell_grid::{Cell, EAST, SOUTH, STEPS, flood, parts};
use super::dialect::Dialect;
use super::legend::Meaning;
use std::collections::{BTreeMap, BTreeSet};

/// The spaces of a smaller nook that is open to the outside are outside too.
const LARGEST_NOOK: usize = 6;
/// A longer row of doors is a fence or a filler.
const WIDEST_GATE: usize = 4;

pub struct Grid<'a> {
    pub dialect: Dialect<'a>,
    /// All but the spaces.
    pub cells: BTreeMap<Cell, char>,
}

impl Grid<'_> {
    /// A door is one only in a gap in a wall. Elsewhere a `+` is a corner, and an `S` a letter.
    pub fn meaning(&self, cell: Cell) -> Option<Meaning> {
        let (&c, own) =
            (self.cells.get(&cell)?, |cell| self.dialect.meaning(*self.cells.get(&cell)?));
        let meaning = own(cell)?;
        if !matches!(meaning, Meaning::Door(_)) || self.dialect.is_told(c) {
            return Some(meaning);
        }
        let is_rock = |step: Cell| own(cell.step(step)) == Some(Meaning::Rock);
        let is_jamb =
            |step: Cell| is_rock(step) || matches!(own(cell.step(step)), Some(Meaning::Door(_)));
        let is_same = |cell: &Cell| self.cells.get(cell) == Some(&c);
        let is_filler = cell.blocks().iter().any(|block| block.iter().all(is_same));
        let fits = [(EAST, SOUTH), (SOUTH, EAST)].into_iter().any(|(along, through)| {
            let row = [along, along.back()]
                .map(|way| cell.onward(way).skip(1).take(WIDEST_GATE).take_while(is_same).count());
            let is_dot = |step: Cell| own(cell.step(step)) == Some(Meaning::Floor);
            // Among line walls, a `+` with rock behind it is where three walls meet.
            let is_blind = c == '+'
                && !self.dialect.has_line_walls()
                && (is_dot(through) || is_dot(through.back()));
            let is_open = !is_rock(through) && !is_rock(through.back());
            is_jamb(along)
                && is_jamb(along.back())
                && (is_open || is_blind)
                && row[0] + row[1] < WIDEST_GATE
        });
        match c {
            _ if fits && !is_filler => Some(meaning),
            '+' | '|' | '-' if STEPS.into_iter().any(is_jamb) => Some(Meaning::Rock),
            _ => None,
        }
    }

    /// Whether a cell holds a character with no meaning.
    pub fn is_stranger(&self, cell: Cell) -> bool {
        self.cells.contains_key(&cell) && self.meaning(cell).is_none()
    }

    /// Each door with rock behind it and floor beside that rock, as games with diagonal moves allow.
    pub fn corners_behind_doors(&self, floor: &BTreeSet<Cell>) -> Vec<(Cell, Cell)> {
        let doors =
            floor.iter().filter(|&&cell| matches!(self.meaning(cell), Some(Meaning::Door(_))));
        let behind = |&door: &Cell| {
            let mut ways = STEPS.into_iter().filter(|&step| floor.contains(&door.step(step)));
            let from = ways.next().filter(|_| ways.next().is_none())?;
            let (behind, side) = (door.step(from.back()), Cell::new(from.y, from.x));
            let leads_on =
                [side, side.back()].iter().any(|&side| floor.contains(&behind.step(side)));
            (leads_on && self.meaning(behind) == Some(Meaning::Rock)).then_some((door, behind))
        };
        doors.filter_map(behind).collect()
    }

    /// Each number, with the cell of its first digit.
    pub fn numbers(&self) -> Vec<(Cell, String)> {
        let digit = |cell: Cell| {
            self.cells.get(&cell).copied().filter(|c| c.is_ascii_digit() && self.is_stranger(cell))
        };
        let starts =
            |&cell: &Cell| digit(cell).is_some() && digit(cell.step(EAST.back())).is_none();
        let number = |cell: Cell| (cell, cell.onward(EAST).map_while(digit).collect());
        self.cells.keys().copied().filter(starts).map(number).collect()
    }

    /// The floor, and the open air round the grid.
    pub fn floor(&self) -> (BTreeSet<Cell>, BTreeSet<Cell>) {
        let known = self.cells.keys().filter(|&&cell| self.meaning(cell).is_some());
        let far = known
            .clone()
            .fold(Cell::default(), |far, cell| Cell::new(far.x.max(cell.x), far.y.max(cell.y)));
        let is_within = |cell: Cell, margin: i32| {
            (-margin..=far.x + margin).contains(&cell.x)
                && (-margin..=far.y + margin).contains(&cell.y)
        };
        let all = (0..=far.y).flat_map(|y| (0..=far.x).map(move |x| Cell::new(x, y)));
        let is_blank = |cell: Cell| self.meaning(cell).is_none();
        // Open air is at least two cells wide, so it does not flow in at a doorway.
        let is_wide = |cell: Cell| {
            is_within(cell, 2)
                && cell.blocks().iter().any(|block| block.iter().all(|&cell| is_blank(cell)))
        };
        let outside = flood([Cell::new(-1, -1)], is_wide);
        let mut floor: BTreeSet<Cell> =
            known.copied().filter(|&cell| self.meaning(cell) != Some(Meaning::Rock)).collect();
        let dots: Vec<Cell> =
            floor.iter().copied().filter(|cell| matches!(self.cells[cell], '.' | '·')).collect();
        let has_floor = floor.iter().any(|&cell| self.meaning(cell) == Some(Meaning::Floor));
        let by_dots = || dots.iter().flat_map(|dot| dot.beside());
        match self.dialect.meaning(' ') {
            Some(Meaning::Rock) => {}
            Some(_) => floor.extend(all.filter(|&cell| is_blank(cell) && !outside.contains(&cell))),
            // Where walls enclose the dots, spaces that run on from them are floor too.
            None if has_floor && by_dots().filter(|cell| outside.contains(cell)).count() > 8 => {}
            None if has_floor => {
                let is_inside =
                    |cell: Cell| is_blank(cell) && is_within(cell, 0) && !outside.contains(&cell);
                floor.extend(flood(by_dots().filter(|&cell| is_inside(cell)), is_inside));
            }
            None => {
                let is_room = |part: &BTreeSet<Cell>| {
                    part.len() > LARGEST_NOOK
                        || !part
                            .iter()
                            .flat_map(|cell| cell.beside())
                            .any(|next| outside.contains(&next))
                };
                floor.extend(
                    parts(all.filter(|&cell| is_blank(cell) && !outside.contains(&cell)).collect())
                        .into_iter()
                        .filter(is_room)
                        .flatten(),
                );
            }
        }
        // An unknown character stands on floor if floor leads to it.
        (flood(floor, |cell| self.is_stranger(cell) && is_within(cell, 0)), outside)
    }
}
