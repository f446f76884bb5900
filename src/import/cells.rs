//! A skirmish's abstract map, as a user types it.

use super::lines;
use crate::geom::Raster;
use crate::map::{Battlefield, Plot};
use crate::toml_reader::{LARGEST_FILE, text_of};
use crate::{Error, Result};

/// A skirmish's abstract map, with a row to a line. A digit is a height, `.` the same as 0, `@` a
/// base, `i` a well, `#` level-0 ground that cannot be built on, and `~` a lake.
#[derive(Clone)]
pub struct Cells {
    pub(crate) name: String,
    pub(crate) plots: Raster<Plot>,
    /// The cells of the bases and of the wells, whose heights are not given.
    pub(crate) marked: [Vec<[usize; 2]>; 2],
    /// The file's line of each row.
    pub(crate) lines: Vec<usize>,
}

impl Cells {
    /// Reads the bytes of the file called `name`. Spaces between cells are ignored.
    ///
    /// # Errors
    /// If a character is unknown, the rows differ in length, or there are more than 32 cells a side.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        text_of(bytes, LARGEST_FILE)
            .and_then(|text| Self::parse(name, &text))
            .map_err(|error| error.in_file(name))
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        let codes =
            |row: &str| row.chars().filter(|code| !code.is_whitespace()).collect::<Vec<_>>();
        let (lines, rows): (Vec<usize>, Vec<Vec<char>>) =
            lines(text)?.into_iter().map(|(number, row)| (number, codes(row))).unzip();
        let size = [rows[0].len(), rows.len()];
        if size.iter().any(|&side| side > Battlefield::MAX_CELLS) {
            return Err(Error::file(format!(
                "the grid is {} by {}, over the limit of {} cells a side",
                size[0],
                size[1],
                Battlefield::MAX_CELLS
            )));
        }
        let (mut plots, mut marked) =
            (Raster::cells(size, Plot::default()), [Vec::new(), Vec::new()]);
        for (y, row) in rows.iter().enumerate() {
            for (x, &code) in row.iter().enumerate().take(size[0]) {
                let node = plots.node_of([x, y]);
                match (code, Plot::of_code(code)) {
                    ('@', _) => marked[0].push([x, y]),
                    ('i' | 'I', _) => marked[1].push([x, y]),
                    (_, Some(plot)) => plots[node] = plot,
                    _ => return Err(Error::file(format!("`{code}` in column {} is not a cell", x + 1))
                        .with_hint("write a height from 0 to 3, . for 0, @ for a base, i for a well, # for ground not to build on, or ~ for a lake")
                        .at_line(lines[y])),
                }
            }
            if row.len() != size[0] {
                return Err(Error::file(format!(
                    "this row has {} cells, and the first has {}",
                    row.len(),
                    size[0]
                ))
                .with_hint("make the rows equal, with . for level ground")
                .at_line(lines[y]));
            }
        }
        Ok(Self { name: name.to_owned(), plots, marked, lines })
    }
}

read_from_file!(Cells);
