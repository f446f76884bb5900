//! Natural caves.

mod carve;
mod character;
mod cliff;
pub(super) mod crannies;
pub(super) mod dig;
pub(super) mod fit;
mod mouth;

pub(super) use carve::carve;
