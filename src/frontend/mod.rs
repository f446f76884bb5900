//! What the command and the studio share. No promise covers it.

mod failure;
mod flags;
mod names;
pub mod options;
mod reproduce;

pub use crate::export::JPEG_TITLE;
pub use crate::sheet::cells_as_svg;
pub use failure::Failure;
pub use flags::{CAMPAIGN, CHANGES, EDIT, RENDER, as_flags, is_option};
pub use names::{digest, file_stem, part_of, parted};
pub use reproduce::Reproduction;
