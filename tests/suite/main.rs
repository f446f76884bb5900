//! Tests of the product from outside: the library's public API and the command line.

mod cli;
mod layout;
mod pictures;
mod saved;
mod styles;
mod support;
mod svg;
