//! A battlefield's cells and tiles as rows of characters.

use super::rows::{counts, fill};
use crate::geom::Raster;
use crate::map::{Battlefield, Ground, Plot, Theme};
use crate::{Error, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved<'a> {
    #[serde(borrow)]
    cells: Vec<&'a RawValue>,
    #[serde(borrow)]
    level: Vec<&'a RawValue>,
    #[serde(borrow)]
    ground: Vec<&'a RawValue>,
}

/// Each grid's name and rows.
pub fn rows(Battlefield { cells, tiles, .. }: &Battlefield) -> [(&'static str, Vec<String>); 3] {
    [
        ("cells", cells.written(|node| cells[node].code())),
        ("level", tiles.written(|node| char::from(b'0' + tiles[node].level))),
        ("ground", tiles.written(|node| tiles[node].ground.code())),
    ]
}

pub fn read(
    saved: &Saved,
    theme: Theme,
    is_proved: bool,
    line_of: &dyn Fn(&str) -> usize,
) -> Result<Battlefield> {
    let (coarse, fine) = (("cells", &saved.cells[..]), ("level", &saved.level[..]));
    let mut cells =
        Raster::cells(counts(coarse, line_of, Battlefield::MAX_CELLS)?, Plot::default());
    fill(&mut cells, coarse, line_of, Plot::of_code, "write 0 to 3, # or ~")?;
    let size = counts(fine, line_of, Battlefield::MAX_TILES)?;
    if size.iter().any(|&side| side <= 2 * Battlefield::MARGIN) {
        return Err(Error::file(format!(
            "a skirmish needs more than {} tiles a side",
            2 * Battlefield::MARGIN
        )));
    }
    let (mut levels, mut grounds) = (Raster::cells(size, 0), Raster::cells(size, Ground::Bare));
    fill(&mut levels, fine, line_of, |code| Some(code.to_digit(4)? as u8), "write 0 to 3")?;
    fill(
        &mut grounds,
        ("ground", &saved.ground),
        line_of,
        Ground::of_code,
        "write one of . s g r * = # ~",
    )?;
    let tiles = levels.map(|node, &level| Plot { level, ground: grounds[node] });
    Ok(Battlefield { theme, is_proved, cells, tiles })
}
