//! A world's grids as rows of characters.

use super::rows::{BLANK, counts, fill};
use crate::geom::Raster;
use crate::map::{Biome, Grids, is_unwritable};
use crate::{Error, Result};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeSet;

const LAND: char = '#';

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
        grids.land.written(|node| if grids.land[node] { code(node) } else { BLANK })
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
    let counts = counts(("land", &saved.land), line_of, Grids::LONGEST_SIDE)?;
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
        if codes.len() > Grids::MAX_NATIONS + 1 {
            return Err(Error::file(format!(
                "the map has more than the limit of {} nations",
                Grids::MAX_NATIONS
            )));
        }
    }
    Ok(grids.tidied())
}
