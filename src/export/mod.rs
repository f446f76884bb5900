//! The file formats.

pub mod foundry;
mod glyphs;
mod jpeg;
mod markdown;
pub mod markdown_text;
mod obstacles;
mod path_data;
mod pdf;
mod png;
mod raster;
mod svg;
mod vtt;
mod zip;

#[cfg(feature = "frontend")]
pub use self::jpeg::JPEG_TITLE;
pub use self::jpeg::jpeg;
pub use self::markdown::markdown;
pub use self::pdf::pdf;
pub use self::png::png;
pub use self::raster::Pixels;
pub use self::svg::svg;
pub use self::vtt::vtt;
pub use self::zip::zipped;

use kurbo::{Affine, Point};

choice! {
    /// A file format, named by its extension.
    Format as "format" {
        /// Vector art in millimetres, with Inkscape layers and outlined text.
        Svg = "svg",
        /// A picture at the sheet's resolution.
        Png = "png",
        /// Vector pages with selectable text: the sheet, and any key pages or tiles.
        Pdf = "pdf",
        /// The saved map.
        Json = "json",
        /// The whole key, or a world's gazetteer, as Markdown.
        Markdown = "md",
        /// Universal VTT: a picture with walls, doors and lights, for a virtual tabletop.
        Dd2vtt = "dd2vtt",
        /// The same, under its other extension.
        Uvtt = "uvtt",
        /// A skirmish map that Warzone 2100 plays.
        Warzone = "wz",
        /// The same picture as a PNG, in far fewer bytes where it is painted.
        Jpg = "jpg",
        /// The same, under its other extension.
        Jpeg = "jpeg",
        /// A Foundry VTT module, with walls, doors, lights and the key.
        Foundry = "zip",
    }
}

/// A finished file.
#[derive(Clone, Debug)]
pub struct Output {
    bytes: Vec<u8>,
    warnings: Vec<String>,
    to_page: Option<Affine>,
    holds_map: bool,
}

impl Output {
    pub(crate) fn new(bytes: Vec<u8>, warnings: Vec<String>) -> Self {
        Self { bytes, warnings, to_page: None, holds_map: false }
    }

    pub(crate) fn placed_by(self, to_page: Option<Affine>) -> Self {
        Self { to_page, ..self }
    }

    pub(crate) fn holding_map(self) -> Self {
        Self { holds_map: true, ..self }
    }

    /// Whether the file holds the whole saved map, as the GM's JSON and SVG do.
    pub fn holds_map(&self) -> bool {
        self.holds_map
    }

    /// Where a point of the saved map lies on an SVG, PNG or JPEG sheet, in millimetres from its top left.
    /// `None` for any other file.
    pub fn position(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        self.to_page.map(|to_page| to_page * Point::new(x, y)).map(|at| [at.x, at.y])
    }

    /// The file's contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file's contents, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// What the user should know before relying on the file, such as that it will print too small.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
