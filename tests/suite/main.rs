//! Tests of the product from outside: the library's public API and the command line.

#![allow(clippy::disallowed_methods, reason = "checks need not give the same bits everywhere")]

mod batch;
mod blobs;
mod briefs;
mod cli;
mod dungeon;
mod editing;
mod extremes;
mod furnishing;
mod fuzz;
mod gallery;
mod gallery_again;
mod grids;
mod hardship;
mod import;
mod inhabitants;
mod journey;
mod key;
mod lanes;
mod layout;
mod levels;
mod library;
mod overworld;
mod overwriting;
mod own_world;
mod page;
mod patterns;
mod pdf;
mod pictures;
mod placement;
mod release;
mod saved;
mod several;
mod shell;
mod skirmish;
mod sorts;
mod studio;
mod styles;
mod support;
mod svg;
mod tabletop;
mod terrain;
mod views;
mod warzone;
