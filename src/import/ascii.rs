//! Grids of characters.

use super::cell_grid::{self, Cell, CellGrid, Door, STEPS};
use super::dialect::{Dialect, single_width};
use super::grid::Grid;
use super::legend::{Meaning, UP};
use super::{Legend, numbered, runs, strangers};
use crate::map::Feature;
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

pub fn read(lines: &[(usize, &str)], legend: Option<&Legend>) -> Result<CellGrid> {
    let lines: Vec<(usize, &str)> =
        lines.iter().map(|&(number, line)| (number, line.trim_end())).collect();
    // A blank line through the middle of a walled room is no row of it.
    let is_stray = |index: usize| {
        let Some([(_, above), (_, ""), (_, below)]) = lines.get(index.wrapping_sub(1)..index + 2)
        else {
            return false;
        };
        let share = |these: &[char]| {
            above.chars().zip(below.chars()).any(|(a, b)| a == b && these.contains(&a))
        };
        share(&['.']) && share(&['#', '|'])
    };
    let lines: Vec<(usize, &str)> =
        (0..lines.len()).filter(|&index| !is_stray(index)).map(|index| lines[index]).collect();
    if let Some((number, _)) = lines.iter().find(|(_, line)| line.contains(char::is_control)) {
        return Err(Error::file(
            "a tab or other control character hides where this row's cells lie",
        )
        .at_line(*number)
        .with_hint("replace it with spaces"));
    }
    let row = |(_, line): &(usize, &str)| {
        line.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect()
    };
    let rows = single_width(lines.iter().map(row).collect());
    let dialect = Dialect::of(&rows, legend)?;
    let inked = (0..)
        .zip(&rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &c)| (Cell::new(x, y), c)))
        .filter(|&(_, c)| c != ' ');
    let known = inked.clone().filter(|&(_, c)| dialect.meaning(c).is_some());
    let corner = cell_grid::corner(known.map(|(cell, _)| cell))?;
    let grid =
        Grid { dialect, cells: inked.map(|(cell, c)| (cell.step(corner.back()), c)).collect() };

    let line_of = |cell: Cell| lines[(cell.y + corner.y) as usize].0;

    let mut cell_grid = CellGrid { source: "grid", ..CellGrid::default() };
    let (mut floor, outside) = grid.floor();
    strangers::check(&grid, &floor, line_of)?;
    floor.extend(strangers::sealed_rooms(&grid, &floor));
    for (door, behind) in grid.corners_behind_doors(&floor) {
        floor.insert(behind);
        cell_grid.warnings.push(format!(
            "the door on line {} meets its room only at a corner, so the cell behind it is made floor",
            line_of(door)
        ));
    }
    cell_grid.floor = floor.iter().map(|&cell| (cell, None)).collect();
    let (mut unknown, mut markers) = (BTreeMap::new(), Vec::new());
    let mut in_rows: BTreeMap<&str, BTreeSet<Cell>> = BTreeMap::new();
    for (&cell, &c) in &grid.cells {
        match grid.meaning(cell) {
            Some(_) if !floor.contains(&cell) => {}
            Some(Meaning::Run(role)) => drop(in_rows.entry(role).or_default().insert(cell)),
            Some(Meaning::Thing(role)) if role.ends_with("bridge") => {
                in_rows.entry(role).or_default().insert(cell);
            }
            Some(meaning) => add(&mut cell_grid, cell, meaning),
            None if c.is_ascii_digit() && floor.contains(&cell) => {}
            None => {
                unknown.entry(c.to_string()).or_insert(line_of(cell));
                markers.extend(floor.contains(&cell).then_some((cell, c)));
            }
        }
    }
    in_rows.into_iter().for_each(|(role, cells)| runs::add(&mut cell_grid, role, cells));
    cell_grid.find_rooms();
    numbered::label_rooms(&mut cell_grid, grid.numbers());
    markers
        .into_iter()
        .for_each(|(cell, c)| cell_grid.add_marker(cell.centre(), &c.to_string(), None));
    add_mouths(&mut cell_grid, &grid, &outside);
    cell_grid.warn_of_unknown(
        "characters",
        unknown.into_iter(),
        "; ‘legend’ can say what they mean",
    );
    Ok(cell_grid)
}

fn add(cell_grid: &mut CellGrid, cell: Cell, meaning: Meaning) {
    match meaning {
        Meaning::Rock | Meaning::Floor | Meaning::Run(_) => {}
        Meaning::Door(form) => cell_grid.doors.push(Door::new(cell, form)),
        Meaning::Area(role) => drop(cell_grid.areas.entry(role).or_default().insert(cell)),
        Meaning::Column => cell_grid.columns.push(cell.centre()),
        Meaning::Start => cell_grid.add_marker(cell.centre(), "@", None),
        Meaning::Thing(role) => {
            let thing = Feature::new(role, cell.centre()).sized(0.42);
            let secret = thing.symbol().is_some_and(|symbol| symbol.is_hidden);
            cell_grid.things.push(Feature { secret, angle: Some(0.0), ..thing });
        }
    }
    cell_grid.ways_in.extend([Meaning::Start, UP].contains(&meaning).then_some(cell));
}

/// Leaves open each gap in the outer wall. What can be walked through is a way in.
fn add_mouths(cell_grid: &mut CellGrid, grid: &Grid, outside: &BTreeSet<Cell>) {
    let floor: BTreeSet<Cell> = cell_grid.floor.keys().copied().collect();
    let is_rock = |cell: Cell| grid.meaning(cell) == Some(Meaning::Rock);
    for (&first, out) in floor.iter().flat_map(|cell| STEPS.map(|out| (cell, out))) {
        let along = Cell::new(out.y.abs(), out.x.abs());
        if !is_rock(first.step(along.back())) {
            continue;
        }
        let is_at_edge = |cell: &Cell| floor.contains(cell) && outside.contains(&cell.step(out));
        let gap: Vec<Cell> = first.onward(along).take_while(is_at_edge).collect();
        if gap.last().is_some_and(|last| is_rock(last.step(along))) {
            let is_dry = |cell: &Cell| grid.meaning(*cell).is_none_or(|own| !own.bars_the_way());
            for part in gap.chunk_by(|a, b| is_dry(a) == is_dry(b)) {
                let ends = [part[0], part[part.len() - 1]];
                if is_dry(&part[0]) {
                    cell_grid.add_entrance(ends, out)
                } else {
                    cell_grid.add_opening(ends, out)
                }
            }
        }
    }
}

/// Whether some lines are plainly a grid, and not some other block of a document.
pub fn has_walls(lines: &[(usize, &str)], legend: Option<&Legend>) -> bool {
    let rows: Vec<Vec<char>> = lines.iter().map(|(_, line)| line.chars().collect()).collect();
    rows.len() > 2 && [None, legend].into_iter().any(|legend| Dialect::of(&rows, legend).is_ok())
}
