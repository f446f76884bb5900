//! Tests of the product from outside: the library's public API and the command line.

mod blobs;
mod cli;
mod dungeon;
mod editing;
mod import;
mod inhabitants;
mod journey;
mod key;
mod lanes;
mod layout;
mod levels;
mod overworld;
mod own_world;
mod patterns;
mod pdf;
mod pictures;
mod placement;
mod saved;
mod skirmish;
mod styles;
mod support;
mod svg;
mod tabletop;
mod terrain;
mod views;
mod warzone;
