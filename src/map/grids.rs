//! A world's cells.

use super::Biome;
use crate::geom::{Point, Raster, Rect, clamped};

choice! {
    /// What a world's land is coloured by.
    Show as "colouring" {
        /// Forest, desert and the rest.
        Biomes = "biomes",
        /// Each nation's land.
        Nations = "nations",
        /// Bands of height.
        Height = "height",
    }
}

/// Each grid is of [`Raster::cells`]. Only the land's says anything about water.
#[derive(Clone, Debug, PartialEq)]
pub struct Grids {
    pub land: Raster<bool>,
    /// From 0 to [`HIGHEST`](Self::HIGHEST).
    pub height: Raster<u8>,
    pub biome: Raster<u8>,
    pub nation: Raster<char>,
    /// The colouring that it is drawn in unless another is asked for.
    pub show: Show,
    /// How many cells a hex spans, in a region. It is drawn with them unless another grid is asked for.
    pub hex: Option<u32>,
    /// Where the whole world lies, if this is a part that is being drawn.
    pub whole: Option<Rect>,
}

impl Grids {
    pub const LONGEST_SIDE: usize = 2000;
    pub const MAX_NATIONS: usize = 200;
    /// The code of land that no nation holds.
    pub const UNCLAIMED: char = '.';
    /// The heights at which hills and mountains start, and the greatest.
    pub const HILLS: u8 = 16;
    pub const MOUNTAINS: u8 = 24;
    pub const HIGHEST: u8 = 35;
    pub const METRES_IN_STEP: f64 = 100.0;

    /// Low grassland that no one holds.
    pub fn bare(land: Raster<bool>) -> Self {
        let grass = Biome::index_of("grassland");
        Self {
            height: land.map(|_, _| 0),
            biome: land.map(|_, _| grass),
            nation: land.map(|_, _| Self::UNCLAIMED),
            show: Show::Biomes,
            hex: None,
            whole: None,
            land,
        }
    }

    /// Without what is said of water, which is not saved.
    pub fn tidied(mut self) -> Self {
        let grass = Biome::index_of("grassland");
        for node in self.land.nodes().filter(|&node| !self.land[node]) {
            (self.height[node], self.biome[node], self.nation[node]) = (0, grass, Self::UNCLAIMED);
        }
        self
    }

    pub fn biome_of(&self, node: usize) -> &'static Biome {
        &Biome::all()[usize::from(self.biome[node])]
    }

    pub fn is_water(&self, node: usize) -> bool {
        !self.land[node] && !self.land.is_rim(node)
    }

    /// The node of the cell that holds `point`, or of the nearest.
    pub fn node(&self, point: Point) -> usize {
        self.land.node(clamped(point, self.land.cell_area().inset(-0.5)))
    }
}
