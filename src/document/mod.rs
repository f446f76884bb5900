//! The saved map: JSON that a GM can edit, alone or inside an SVG.

mod grids;
mod read;
mod rows;
mod seal;
mod terrain;
mod write;

pub use read::explain;
pub use seal::{is_sealed, sealed};
pub use write::write;

const FORMAT: &str = "cavegen";
const VERSION: u64 = 1;

/// The element of an SVG's metadata that holds the map, and its namespace.
pub const SVG_ELEMENT: &str = "map";
pub const SVG_NAMESPACE: &str = "urn:cavegen:map";
