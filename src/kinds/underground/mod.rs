//! Caves and dungeons, which share their rooms, terrain, furnishing and key.

mod attempt;
pub mod cave;
pub mod descriptor;
mod dungeon;
mod levels;
mod markdown;
mod site;
pub mod summary;
pub mod terrain;

/// On all levels together.
pub const MAX_ROOMS: u32 = 5000;
