//! Turns a finished cell grid into a map.

use super::cell_grid::CellGrid;
use super::{Walls, rough, secrets, spaces, things};
use crate::{Error, Kind, Map, Result};

/// In cells, round the floor.
const MARGIN: f64 = 2.0;

impl CellGrid {
    /// Gives what was not understood too.
    pub fn into_map(mut self, walls: Walls) -> Result<(Map, Vec<String>)> {
        let Some(extent) = self.floor.keys().map(|cell| cell.area()).reduce(|a, b| a.union(b))
        else {
            return Err(Error::file("the layout has no floor").with_hint(
                "for a grid of characters, say which is floor, as in ‘legend’ \".=floor\"",
            ));
        };
        let (is_rough, hidden) = (walls == Walls::Rough, secrets::hidden_cells(&mut self)?);
        let mut features = spaces::all(&self, &hidden, is_rough);
        features.extend(things::doors_and_things(&self, &hidden));
        if is_rough {
            rough::wear(&mut features)?;
        }
        things::add_areas(&self, &mut features, is_rough);
        spaces::finish(&mut self, &mut features, is_rough);

        let kind = if is_rough { Kind::Cave } else { Kind::Dungeon };
        let margin = MARGIN + f64::from(is_rough);
        let mut map = Map::new(kind, extent.inflate(margin, margin), features);
        map.title = self.title.unwrap_or_else(|| crate::phrase::capitalised(kind.name()));
        (map.hook, map.encounters, map.scale) = (self.hook, self.encounters, self.scale);
        map.recipe =
            [("source", self.source.to_owned()), ("floor-cells", self.floor.len().to_string())]
                .map(|(name, value)| (name.to_owned(), value))
                .into();
        map.assign_ids();
        map.reserve_key();
        Ok((map, self.warnings))
    }
}
