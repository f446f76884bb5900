//! The marks of a painted map: soft colour, rock and paving in relief, and light.

pub mod crags;
mod extent;
mod flecks;
pub mod glaze;
pub mod heights;
pub mod light;
pub mod paving;
mod ways;
