//! How much ground a world really covers, which its climate, peoples and population follow.

use crate::Scale;

/// In kilometres: the long side of a world with every climate, and of the largest that is one country.
const WHOLE_WORLD: f64 = 1_800.0;
const LARGEST_REGION: f64 = 250.0;
/// So many hexes lie along a region.
const HEXES: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Extent {
    /// In kilometres: a cell's side, and the map's longer one.
    cell: f64,
    long: f64,
}

impl Extent {
    pub fn new([width, height]: [usize; 2], scale: Scale) -> Self {
        let cell = scale.metres() / 1000.0;
        Self { cell, long: cell * width.max(height) as f64 }
    }

    /// Whether it is small enough for a hex crawl.
    pub fn is_region(self) -> bool {
        self.long <= LARGEST_REGION
    }

    /// Its length beside a whole world's, up to 1.
    pub fn share(self) -> f64 {
        (self.long / WHOLE_WORLD).min(1.0)
    }

    /// In square kilometres.
    pub fn area_of(self, cells: f64) -> f64 {
        cells * self.cell * self.cell
    }

    /// How many cells a region's hex spans.
    pub fn hex(self) -> Option<u32> {
        self.is_region().then(|| (self.long / self.cell / HEXES).round().max(2.0) as u32)
    }
}
