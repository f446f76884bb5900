//! Things seen from above: their footprints, and figures that come out differently for each seed.

mod figure;
mod notation;
mod paint;
mod symbol;

pub use figure::{Figure, moved};
pub use paint::{Material, Paint};
pub use symbol::{Stands, Symbol};
