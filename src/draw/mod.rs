//! Applies a style's layers to a view. It knows roles and marks, never names of styles.

mod blocks;
mod canvas;
pub mod crop;
mod graticule;
mod ground;
mod hachures;
mod label;
pub mod layers;
mod lettering;
pub mod names;
mod outlines;
mod paint;
mod placed;
mod scatter;
mod shadow;
mod shapes;
mod symbols;
mod ticks;

pub use canvas::{Canvas, STONE, least_speck};
pub use placed::DEFAULT_UNIT;
