//! Fonts, and lines of text that are shaped in them.

mod font;
mod line;
mod runs;

pub use font::Font;
pub use line::{Glyph, Shaped};
pub use runs::is_right_to_left;
