//! What a user draws for a world to be made on: a heightmap, or a grid of regions.

use super::{Heights, Legend, regions};
use crate::geom::Raster;
use crate::toml_reader::text_of;
use crate::{Map, Result};
use std::sync::Arc;

/// A user's own world: a greyscale PNG or JPEG heightmap, or a text grid with one character for each region.
#[derive(Clone)]
pub struct BaseMap {
    name: String,
    given: Arc<Given>,
}

pub enum Given {
    Heights(Heights),
    Characters(Raster<char>),
}

impl BaseMap {
    /// Reads the bytes of the file called `name`. In a grid, a space, `.` or `~` is water, unless the
    /// recipe's [`legend`](crate::Recipe::legend) says otherwise.
    ///
    /// # Errors
    /// If the file is damaged, ambiguous or too large.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let given =
            Heights::read(bytes).map(|heights| heights.map(Given::Heights)).unwrap_or_else(|| {
                let text = text_of(bytes, Map::LARGEST_FILE).map_err(|error| {
                    error.with_hint("save a heightmap as PNG or JPEG, and a grid as UTF-8 text")
                });
                regions::characters(&text?).map(Given::Characters)
            });
        Ok(Self {
            name: name.to_owned(),
            given: Arc::new(given.map_err(|error| error.in_file(name))?),
        })
    }

    pub(crate) fn given(&self) -> &Given {
        &self.given
    }

    /// The nation of each cell of a text grid, with `None` for water.
    pub(crate) fn regions(&self, legend: Option<&Legend>) -> Result<Option<Raster<Option<char>>>> {
        let Given::Characters(characters) = self.given() else { return Ok(None) };
        regions::read(characters, legend).map(Some).map_err(|error| error.in_file(&self.name))
    }
}

read_from_file!(BaseMap);
