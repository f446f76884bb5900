//! Tests of the product from outside: the library's public API and the command line.

mod cli;
mod editing;
mod inhabitants;
mod key;
mod layout;
mod pdf;
mod pictures;
mod saved;
mod styles;
mod support;
mod svg;
mod tabletop;
mod terrain;
mod views;
