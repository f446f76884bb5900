//! The kinds of map, each composed from the steps of the layout engine.

pub mod cave;
mod dungeon;
mod site;
pub mod terrain;
pub mod underground;
