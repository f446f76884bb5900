//! Which of a cell grid's floor is secret: whatever lies behind a secret door, as seen from the way in.

use super::cell_grid::{Cell, CellGrid, parts};
use crate::{Error, Result};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The secret doors, and all that can only be reached through one.
pub fn hidden_cells(cell_grid: &mut CellGrid) -> Result<BTreeSet<Cell>> {
    let (doors, mut behind_doors) = (cell_grid.secret_doors(), Vec::new());
    for whole in parts(cell_grid.floor.keys().copied().collect()) {
        let mut sides = parts(whole.difference(&doors).copied().collect());
        sides.sort_by_key(|side| Reverse(side.len()));
        let is_entered =
            |side: &BTreeSet<Cell>| cell_grid.ways_in.iter().any(|cell| side.contains(cell));
        // With no way in, the largest side is the one that is known.
        let is_any_entered = sides.iter().any(is_entered);
        let unknown = sides.into_iter().skip(usize::from(!is_any_entered));
        behind_doors.extend(unknown.filter(|side| !is_entered(side)));
    }
    let hidden = behind_doors.iter().flatten().chain(&doors).copied().collect();
    if cell_grid.ways_in.is_empty() && !behind_doors.is_empty() {
        check_guess(cell_grid, &hidden, &behind_doors)?;
        cell_grid.warnings.push(
            "no way in is marked, so the largest part is taken to be the one that players know; \
             ‘way-in’ can name a cell of another"
                .into(),
        );
    }
    Ok(hidden)
}

/// A guess will do only if it leaves most of the rooms public.
fn check_guess(
    cell_grid: &CellGrid,
    hidden: &BTreeSet<Cell>,
    sides: &[BTreeSet<Cell>],
) -> Result<()> {
    let rooms = |is_hidden: bool| {
        let cells = cell_grid.floor.iter().filter(|(cell, _)| hidden.contains(cell) == is_hidden);
        cells.filter_map(|(_, room)| *room).collect::<BTreeSet<usize>>().len()
    };
    if rooms(false) >= 2 * rooms(true) {
        return Ok(());
    }
    let known = cell_grid.floor.keys().find(|cell| !hidden.contains(cell));
    let choices = known.into_iter().chain(sides.iter().filter_map(BTreeSet::first).take(3));
    let choices: Vec<String> = choices.map(|cell| format!("{},{}", cell.x, cell.y)).collect();
    let marking =
        if cell_grid.source == "grid" { "mark where the party starts with @, or " } else { "" };
    Err(Error::file(
        "no way in is marked, so it is unclear which side of a secret door players know",
    )
    .with_hint(format!(
        "{marking}give its cell, counted across and down from 0, as in ‘way-in’ {}",
        choices.join(" or ")
    )))
}
