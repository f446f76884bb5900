//! A world's grids as rows of characters.

use crate::geom::Raster;
use crate::map::{Biome, Grids, is_unwritable};
use crate::{Error, Result};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeSet;

const LAND: char = '#';
/// Water, and on land whatever is left unsaid.
const BLANK: char = '.';

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved<'a> {
    #[serde(borrow)]
    land: Vec<&'a RawValue>,
    #[serde(borrow)]
    height: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    biome: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    nation: Option<Vec<&'a RawValue>>,
}

/// Each grid's name and rows.
pub fn rows(grids: &Grids) -> [(&'static str, Vec<String>); 4] {
    let rows = |code: &dyn Fn(usize) -> char| {
        let cells: Vec<char> = grids
            .land
            .inner()
            .map(|node| if grids.land[node] { code(node) } else { BLANK })
            .collect();
        cells.chunks(grids.land.cell_counts()[0]).map(String::from_iter).collect()
    };
    [
        ("land", rows(&|_| LAND)),
        ("height", rows(&|node| char::from_digit(grids.height[node].into(), 36).unwrap_or(BLANK))),
        ("biome", rows(&|node| grids.biome_of(node).code)),
        ("nation", rows(&|node| grids.nation[node])),
    ]
}

/// `line_of` gives the line of the file that a row is on.
pub fn read(saved: &Saved, line_of: &dyn Fn(&str) -> usize) -> Result<Grids> {
    let first = saved.land.first().map(|row| text(row, line_of)).transpose()?;
    let counts = [first.map_or(0, |row| row.chars().count()), saved.land.len()];
    if counts.iter().any(|count| !(1..=Grids::LONGEST_SIDE).contains(count)) {
        return Err(Error::file(format!("the land is {} by {} cells", counts[0], counts[1]))
            .with_hint(format!(
                "each side may be from 1 to the limit of {}",
                Grids::LONGEST_SIDE
            )));
    }
    let mut land = Raster::cells(counts, false);
    let is_land = |code| (code == LAND).then_some(true);
    fill(&mut land, ("land", &saved.land), line_of, is_land, "write # for land and . for water")?;
    let mut grids = Grids::bare(land);
    if let Some(rows) = &saved.height {
        let step = |code: char| Some(code.to_digit(36)? as u8);
        fill(&mut grids.height, ("height", rows), line_of, step, "write 0 to 9, then a to z")?;
    }
    if let Some(rows) = &saved.biome {
        let index = |code: char| {
            Biome::all().iter().position(|biome| biome.code == code.to_ascii_lowercase())
        };
        let codes: Vec<String> =
            Biome::all().iter().map(|biome| format!("{} ({})", biome.code, biome.name)).collect();
        let hint = format!("write one of {}", codes.join(", "));
        fill(&mut grids.biome, ("biome", rows), line_of, |code| Some(index(code)? as u8), &hint)?;
    }
    if let Some(rows) = &saved.nation {
        let nation = |code: char| (!is_unwritable(code) && !code.is_whitespace()).then_some(code);
        fill(
            &mut grids.nation,
            ("nation", rows),
            line_of,
            nation,
            "write a nation's code, or . for none",
        )?;
        let codes: BTreeSet<char> = grids.nation.values().iter().copied().collect();
        if codes.len() > Grids::MOST_NATIONS + 1 {
            return Err(Error::file(format!(
                "the map has more than the limit of {} nations",
                Grids::MOST_NATIONS
            )));
        }
    }
    Ok(grids)
}

fn text(row: &RawValue, line_of: &dyn Fn(&str) -> usize) -> Result<String> {
    serde_json::from_str(row.get()).map_err(|_| {
        Error::file("a row of a grid must be text")
            .with_hint("put it in \"quotes\"")
            .at_line(line_of(row.get()))
    })
}

fn fill<T>(
    grid: &mut Raster<T>,
    (name, rows): (&str, &[&RawValue]),
    line_of: &dyn Fn(&str) -> usize,
    value: impl Fn(char) -> Option<T>,
    hint: &str,
) -> Result<()> {
    let ([width, height], mut nodes) = (grid.cell_counts(), grid.inner());
    if rows.len() != height {
        let error = Error::file(format!(
            "the {name} grid has {} rows, and the land has {height}",
            rows.len()
        ))
        .with_hint("give every grid the same rows, or delete a whole grid");
        return Err(rows
            .first()
            .into_iter()
            .fold(error, |error, row| error.at_line(line_of(row.get()))));
    }
    for (raw, number) in rows.iter().zip(1..) {
        let row = text(raw, line_of)?;
        let fault = |cause: String, hint: &str| {
            Error::file(format!("row {number} of the {name} grid {cause}"))
                .with_hint(hint)
                .at_line(line_of(raw.get()))
        };
        if row.chars().count() != width {
            let cause =
                format!("has {} cells, and the land's first row has {width}", row.chars().count());
            return Err(fault(cause, "type over characters, and do not add or delete any"));
        }
        for ((column, code), node) in
            (1..).zip(row.chars()).zip(&mut nodes).filter(|cell| cell.0.1 != BLANK)
        {
            grid[node] = value(code)
                .ok_or_else(|| fault(format!("has `{code}` in column {column}"), hint))?;
        }
    }
    Ok(())
}
