//! Lays drawings out on paper: sheets with their keys and legends, tiles, and the pages of a book.

mod artwork;
mod atlas;
pub mod budget;
mod chart_legend;
mod columns;
pub mod contacts;
mod decorations;
pub mod front_matter;
mod insets;
mod key;
mod key_pages;
mod panels;
mod paper;
mod paragraph;
mod plan;
mod request;
mod sheets;
mod site;
mod slots;
mod tiles;
mod whole_key;

pub use artwork::cells;
pub use key::Key;
pub use paper::{Length, Page};
use request::Drawn;
pub use request::Request;
pub use sheets::{missing_characters, pages, sheet};
