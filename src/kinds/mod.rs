//! The kinds of map, each composed from the steps of the layout engine.

pub mod cave;
mod dungeon;
pub mod overworld;
mod site;
pub mod terrain;
pub mod underground;
