//! The characters of a grid that have no meaning. Most are things on the floor, but a mass of one may be
//! wall or filler.

use super::cell_grid::{Cell, EAST, SOUTH, parts};
use super::grid::Grid;
use super::legend::Meaning;
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

/// In cells: fewer of one character in a patch are only things, and more are no room's contents.
const MIN_PATCH: usize = 4;
const MAX_CONTENTS: usize = 24;

/// Each patch of one unknown character.
fn patches(grid: &Grid) -> Vec<(char, BTreeSet<Cell>)> {
    let mut by_character: BTreeMap<char, BTreeSet<Cell>> = BTreeMap::new();
    for (&cell, &c) in grid.cells.iter().filter(|(cell, _)| grid.is_stranger(**cell)) {
        by_character.entry(c).or_default().insert(cell);
    }
    let split = |(c, cells)| parts(cells).into_iter().map(move |patch| (c, patch));
    by_character.into_iter().flat_map(split).collect()
}

/// Refuses a patch that has been taken for `floor`, and could as well be rock.
pub fn check(grid: &Grid, floor: &BTreeSet<Cell>, line_of: impl Fn(Cell) -> usize) -> Result<()> {
    let is_rock = |cell: Cell| grid.meaning(cell) == Some(Meaning::Rock);
    let mut totals: BTreeMap<char, usize> = BTreeMap::new();
    grid.cells
        .iter()
        .for_each(|(cell, &c)| *totals.entry(c).or_default() += usize::from(floor.contains(cell)));
    check_doors(grid, floor, &totals)?;
    for (c, patch) in patches(grid).into_iter().filter(|(_, patch)| patch.len() >= MIN_PATCH) {
        let taken = || patch.iter().filter(|cell| floor.contains(cell));
        let is_at_edge = |cell: &&Cell| {
            cell.beside().iter().any(|&next| !floor.contains(&next) && !is_rock(next))
        };
        let is_in_wall = |cell: &&Cell| {
            let is_wall = |way: Cell| patch.contains(&cell.step(way)) || is_rock(cell.step(way));
            let is_open = |way: Cell| !is_wall(way) && floor.contains(&cell.step(way));
            [(EAST, SOUTH), (SOUTH, EAST)].into_iter().any(|(along, across)| {
                is_wall(along) && is_wall(along.back()) && is_open(across) && is_open(across.back())
            })
        };
        let is_unclear = taken().filter(is_at_edge).count() >= 2
            || taken().filter(is_in_wall).count() >= MIN_PATCH
            || totals[&c] > MAX_CONTENTS.max(floor.len() / 4);
        if let Some(&first) = taken().next().filter(|_| is_unclear) {
            return Err(Error::file(format!("cannot tell whether `{c}` is rock or floor"))
                .at_line(line_of(first))
                .with_hint(format!(
                    "say which, with ‘legend’ \"{c}=rock\" or \"{c}=floor\"; it can also be water, or another terrain"
                )));
        }
    }
    Ok(())
}

/// Refuses a character for a door that makes up so much of the floor that it is likely the floor itself.
fn check_doors(grid: &Grid, floor: &BTreeSet<Cell>, totals: &BTreeMap<char, usize>) -> Result<()> {
    let is_door = |c: char| {
        matches!(grid.dialect.meaning(c), Some(Meaning::Door(_))) && !grid.dialect.is_told(c)
    };
    match totals.iter().find(|&(&c, &count)| is_door(c) && count > MIN_PATCH.max(floor.len() / 3)) {
        Some((c, _)) => Err(Error::file(format!("cannot tell whether `{c}` is a door or floor"))
            .with_hint(format!("say which, with ‘legend’ \"{c}=floor\" or \"{c}=door\""))),
        None => Ok(()),
    }
}

/// The rooms that are so full of things that they show no `floor`, and that no floor leads to.
pub fn sealed_rooms(grid: &Grid, floor: &BTreeSet<Cell>) -> Vec<Cell> {
    let unreached =
        grid.cells.keys().filter(|&&cell| grid.is_stranger(cell) && !floor.contains(&cell));
    let is_sealed = |part: &BTreeSet<Cell>| {
        let mut around = part.iter().flat_map(|cell| cell.beside());
        let is_filler = part.len() > MAX_CONTENTS
            && part.iter().map(|cell| grid.cells[cell]).collect::<BTreeSet<_>>().len() == 1;
        !is_filler
            && around.all(|next| part.contains(&next) || grid.meaning(next) == Some(Meaning::Rock))
    };
    let (sealed, open): (Vec<_>, Vec<_>) =
        parts(unreached.copied().collect()).into_iter().partition(is_sealed);
    let of_filler: BTreeSet<char> = open.iter().flatten().map(|cell| grid.cells[cell]).collect();
    let is_room = |part: &BTreeSet<Cell>| {
        let characters = || part.iter().map(|cell| grid.cells[cell]);
        let is_one_row = part.first().map(|cell| cell.y) == part.last().map(|cell| cell.y);
        let is_writing = is_one_row && characters().all(char::is_alphanumeric);
        !is_writing && !characters().all(|c| of_filler.contains(&c))
    };
    sealed.into_iter().filter(is_room).flatten().collect()
}
