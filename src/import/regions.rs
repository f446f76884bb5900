//! A world that is drawn as a grid of characters.

use super::legend::{Meaning, WATER};
use super::{Legend, blocks, lines};
use crate::geom::Raster;
use crate::map::{Grids, is_unwritable};
use crate::{Error, Result};
use std::collections::BTreeSet;

const DEFAULT_WATER: [char; 3] = [' ', '.', '~'];

/// Short rows end in spaces.
pub fn characters(text: &str) -> Result<Raster<char>> {
    if text.trim_start().starts_with(['{', '<']) && text.contains("cavegen") {
        return Err(Error::file("this is a saved map").with_hint("draw it with cavegen render"));
    }
    let rows: Vec<(usize, &str)> = blocks::find(lines(text)?, Some(1), |_| true)?
        .into_iter()
        .map(|(number, row)| (number, row.trim_end()))
        .collect();
    let size = [rows.iter().map(|(_, row)| row.chars().count()).max().unwrap_or(0), rows.len()];
    if size.iter().any(|&side| side > Grids::LONGEST_SIDE) {
        return Err(Error::file(format!(
            "the grid is {} by {}, over the limit of {} a side",
            size[0],
            size[1],
            Grids::LONGEST_SIDE
        )));
    }
    let is_separator = |gap: char| {
        size[0] > 2 && rows.iter().all(|(_, row)| row.chars().skip(1).step_by(2).all(|c| c == gap))
    };
    if let Some((_, name)) = [(' ', "space"), (',', "comma"), (';', "semicolon")]
        .into_iter()
        .find(|gap| is_separator(gap.0))
    {
        return Err(Error::file(format!("every other column of the grid is a {name}"))
            .with_hint("write one character for each cell, with nothing between them"));
    }
    let mut grid = Raster::cells(size, ' ');
    for (row, (number, text)) in rows.into_iter().enumerate() {
        for (column, code) in text.chars().enumerate() {
            if is_unwritable(code) {
                let what = if code == '\t' {
                    "a tab".into()
                } else {
                    format!("the control character U+{:04X}", u32::from(code))
                };
                return Err(Error::file(format!("the grid has {what} in column {}", column + 1))
                    .at_line(number)
                    .with_hint("write one character for each cell, and . for water"));
            }
            let node = grid.node_of([column, row]);
            grid[node] = if code.is_whitespace() { ' ' } else { code };
        }
    }
    // Most cells of a region are like the next one. In writing, about one letter in ten is.
    let land = || grid.inner().filter(|&node| !DEFAULT_WATER.contains(&grid[node]));
    let is_alike =
        |&node: &usize| [1, grid.columns()].iter().any(|step| grid[node + step] == grid[node]);
    if land().count() >= 20 && 4 * land().filter(is_alike).count() < land().count() {
        return Err(Error::file("this is writing, and not a grid of regions")
            .with_hint("draw each nation as a patch of one character, with . for water"));
    }
    Ok(grid)
}

/// `None` is water.
pub fn read(grid: &Raster<char>, legend: Option<&Legend>) -> Result<Raster<Option<char>>> {
    let entries = legend.map_or(&[][..], Legend::entries);
    if let Some((_, word, _)) =
        entries.iter().find(|entry| ![WATER, Meaning::Floor].contains(&entry.2))
    {
        return Err(Error::option(format!("a world has no `{word}`"))
            .with_hint("in its ‘legend’, each character is water or land"));
    }
    let is_water = |c: char| {
        legend.and_then(|own| own.meaning(c)).map_or(DEFAULT_WATER.contains(&c), |own| own == WATER)
    };
    let used: BTreeSet<char> = grid.inner().map(|node| grid[node]).collect();
    let land: Vec<char> = used.iter().copied().filter(|&c| !is_water(c)).collect();
    let is_edge = |node: &usize| grid.neighbours(*node).iter().any(|&next| grid.is_rim(next));
    match land[..] {
        [] => Err(Error::file("the grid is all water").with_hint(
            "mark land with any character but a space, . or ~, or give a ‘legend’ such as \"space=land\"",
        )),
        [only] if legend.is_none() && !only.is_alphanumeric() && used.len() > 1 && !used.contains(&'~')
            && grid.inner().filter(is_edge).all(|node| grid[node] == only) =>
        {
            let inner = if used.contains(&'.') { "." } else { "space" };
            Err(Error::file(format!("`{only}` lies all round the edge, so it may be the sea or the land"))
                .with_hint(format!(
                    "say which, with ‘legend’ \"{only}=water,{inner}=land\" for an island or \"{only}=land\" for a lake"
                )))
        }
        _ if land.len() > Grids::MAX_NATIONS => Err(Error::file(format!(
            "the grid has more than the limit of {} regions",
            Grids::MAX_NATIONS
        ))),
        _ => {
            // A saved map has its own meaning for the characters that are usually water.
            let spare = ('A'..).find(|c| c.is_alphabetic() && !used.contains(c)).unwrap_or('A');
            let nation = |c: char| if DEFAULT_WATER.contains(&c) { spare } else { c };
            Ok(grid.map(|node, &c| (!grid.is_rim(node) && !is_water(c)).then(|| nation(c))))
        }
    }
}
