//! The marks of a pen and a brush: geometry in, strokes out. Nothing here knows a map or a role.
//!
//! Every mark is keyed on its position, so editing one room leaves distant ink as it was.

mod band;
mod clip;
mod gradient;
pub mod grid;
pub mod hatch;
mod lattice;
mod modelling;
mod path;
mod pen;
mod placement;
pub mod relief;
mod stamp;
pub mod stipple;
mod strokes;
mod surface;
pub mod wash;
pub mod water;
mod zone;

pub use gradient::{EVEN, RAGGED, gradient};
pub use path::{add_line, add_ring};
pub use pen::Nib;
pub use placement::Placement;
pub use stamp::Stamps;
pub use strokes::Strokes;
pub use surface::{Cover, MIN_CELL, MIN_CELL_FOR_PLAY, Surface, THINNEST_LINE};
pub use zone::{Zone, row_by_row};
