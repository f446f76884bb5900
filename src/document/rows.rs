//! Reads grids that are saved as rows of characters.

use crate::geom::Raster;
use crate::{Error, Result};
use serde_json::value::RawValue;

/// Leaves a cell as it is.
pub const BLANK: char = '.';

/// The columns and rows, if neither is more than `longest`. `line_of` gives a row's line in the file.
pub fn counts(
    (name, rows): (&str, &[&RawValue]),
    line_of: &dyn Fn(&str) -> usize,
    longest: usize,
) -> Result<[usize; 2]> {
    let first = rows.first().map(|row| text(row, line_of)).transpose()?;
    let counts = [first.map_or(0, |row| row.chars().count()), rows.len()];
    if counts.iter().any(|count| !(1..=longest).contains(count)) {
        return Err(Error::file(format!("the {name} grid is {} by {}", counts[0], counts[1]))
            .with_hint(format!("each side may be from 1 to the limit of {longest}")));
    }
    Ok(counts)
}

fn text(row: &RawValue, line_of: &dyn Fn(&str) -> usize) -> Result<String> {
    serde_json::from_str(row.get()).map_err(|_| {
        Error::file("a row of a grid must be text")
            .with_hint("put it in \"quotes\"")
            .at_line(line_of(row.get()))
    })
}

pub fn fill<T>(
    grid: &mut Raster<T>,
    (name, rows): (&str, &[&RawValue]),
    line_of: &dyn Fn(&str) -> usize,
    value: impl Fn(char) -> Option<T>,
    hint: &str,
) -> Result<()> {
    let ([width, height], mut nodes) = (grid.cell_counts(), grid.inner());
    if rows.len() != height {
        let error = Error::file(format!(
            "the {name} grid has {} rows, and should have {height}",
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
            let cause = format!("has {} cells, and should have {width}", row.chars().count());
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
