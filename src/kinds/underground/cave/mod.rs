//! Natural caves.

mod carve;
mod character;
pub(super) mod crannies;
pub(super) mod dig;
mod features;
mod mouth;

pub(super) use carve::carve;
pub use character::Layout;
