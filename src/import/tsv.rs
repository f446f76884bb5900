//! donjon's TSV, as it was downloaded or as a spreadsheet saved it again.

use super::cell_grid::{self, Cell, CellGrid, Door, EAST, SOUTH, STEPS};
use crate::Result;
use crate::map::DoorForm;
use std::collections::BTreeMap;

/// No code holds a separator or a quote, and an empty line is a row, which a CSV reader would drop.
fn fields(line: &str) -> impl Iterator<Item = String> {
    line.split(['\t', ',', ';']).map(|field| field.trim().trim_matches('"').trim().to_uppercase())
}

/// Whether most of the fields that are not empty say floor.
pub fn is_one(lines: &[(usize, &str)]) -> bool {
    let codes = || lines.iter().flat_map(|(_, line)| fields(line)).filter(|code| !code.is_empty());
    2 * codes().filter(|code| code == "F").count() > codes().count()
}

pub fn read(lines: &[(usize, &str)]) -> Result<CellGrid> {
    let mut codes: BTreeMap<Cell, (usize, String)> = BTreeMap::new();
    for (y, &(number, line)) in (0..).zip(lines) {
        codes.extend(
            (0..)
                .zip(fields(line))
                .filter(|(_, code)| !code.is_empty())
                .map(|(x, code)| (Cell::new(x, y), (number, code))),
        );
    }
    let mut cell_grid =
        CellGrid { source: "donjon", scale: "10ft".parse()?, ..CellGrid::default() };
    let mut unknown: BTreeMap<&str, usize> = BTreeMap::new();
    for (number, code) in codes.values().filter(|(_, code)| !is_known(code)) {
        unknown.entry(code).or_insert(*number);
    }
    let is_by_floor = |cell: &Cell| {
        cell.beside().iter().any(|next| codes.get(next).is_some_and(|(_, code)| is_known(code)))
    };
    let floor = codes
        .iter()
        .filter(|(cell, (_, code))| is_known(code) || (code.len() <= 3 && is_by_floor(cell)));
    let corner = cell_grid::corner(floor.clone().map(|(cell, _)| *cell))?;
    let codes: BTreeMap<Cell, &str> =
        floor.map(|(cell, (_, code))| (cell.step(corner.back()), code.as_str())).collect();
    cell_grid.warn_of_unknown(
        "codes",
        unknown.into_iter().map(|(code, line)| (code.to_owned(), line)),
        "",
    );

    cell_grid.floor = codes.keys().map(|&cell| (cell, None)).collect();
    for (&cell, &code) in &codes {
        if let Some((form, through)) = door(code) {
            cell_grid.doors.push(Door { through: Some(through), ..Door::new(cell, form) });
        } else if let "SUU" | "SDD" = code {
            let onward =
                STEPS.into_iter().find(|&step| codes.get(&cell.step(step)) == Some(&&code[..2]));
            let any = STEPS.into_iter().find(|&step| cell_grid.is_floor(cell.step(step)));
            cell_grid.add_stairwell(cell, onward.or(any).unwrap_or(SOUTH), code == "SUU");
        } else if !is_known(code) {
            cell_grid.add_marker(cell.centre(), code, None);
        }
    }
    cell_grid.find_rooms();
    Ok(cell_grid)
}

fn is_known(code: &str) -> bool {
    ["F", "SU", "SUU", "SD", "SDD"].contains(&code) || door(code).is_some()
}

/// A door's form, and the step through it.
fn door(code: &str) -> Option<(Option<DoorForm>, Cell)> {
    let sides = [('T', SOUTH), ('B', SOUTH.back()), ('L', EAST), ('R', EAST.back())];
    let (kind, through) =
        sides.into_iter().find_map(|(side, step)| Some((code.strip_suffix(side)?, step)))?;
    match kind {
        "D" => Some((Some(DoorForm::Plain), through)),
        "DP" => Some((Some(DoorForm::Portcullis), through)),
        "DS" => Some((None, through)),
        _ => None,
    }
}
