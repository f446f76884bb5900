//! The size of a grid.

use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// A grid's columns and rows, read from text such as `180x120`. One number is a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(u32, u32);

impl Size {
    /// So many columns and rows.
    pub fn new(columns: u32, rows: u32) -> Self {
        Self(columns, rows)
    }

    /// The columns and rows, if each is within `sides`.
    pub(crate) fn within(self, sides: std::ops::RangeInclusive<usize>) -> Result<[usize; 2]> {
        let counts = [self.0 as usize, self.1 as usize];
        counts.iter().all(|count| sides.contains(count)).then_some(counts).ok_or_else(|| {
            Error::option(format!("‘size’ {self} is out of range")).with_hint(format!(
                "each side may be from {} to {}",
                sides.start(),
                sides.end()
            ))
        })
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size =
            columns.trim().parse().and_then(|columns| Ok(Self(columns, rows.trim().parse()?)));
        size.map_err(|_| {
            Error::option(format!("`{text}` is not a size"))
                .with_hint("write columns and rows, like 180x120")
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

typed_by_parsing!(Size);
