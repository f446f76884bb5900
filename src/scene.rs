//! The display list: named layers of paths and text, in millimetres from the page's top left.

use crate::geom::{ArcPath, lerp};
use crate::text::Shaped;
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Size, Vec2};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Color {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Color {
    /// What painted things cast.
    pub const SHADOW: Self = Self { rgb: [0; 3], alpha: u8::MAX };

    pub fn with_opacity(self, opacity: f64) -> Self {
        Self { alpha: (f64::from(self.alpha) * opacity).round() as u8, ..self }
    }

    /// A `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |at: usize| lerp(self.rgb[at].into(), other.rgb[at].into(), share).round() as u8;
        Self { rgb: [0, 1, 2].map(mix), ..self }
    }

    pub fn is_grey(self) -> bool {
        self.rgb == [self.rgb[0]; 3]
    }
}

/// Always drawn with round ends and joins, as a pen leaves them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
}

#[derive(Clone)]
pub enum Item {
    /// Filled by the non-zero rule, then stroked.
    Path { path: BezPath, fill: Option<Color>, stroke: Option<Stroke> },
    /// A colour that thickens by an equal step within each of some contours, which lie one inside another.
    Gradient { contours: Vec<BezPath>, color: Color },
    /// Straight strokes, each as x and y of both ends: a seventh of the memory of a path.
    Strokes { lines: Vec<[f32; 4]>, stroke: Stroke },
    /// A path of lines and true arcs. Its lengths are in units of `unit`, from `origin`.
    ArcPath {
        arc_path: ArcPath,
        origin: Point,
        unit: f64,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    },
    /// Text along a curve. Each glyph has its origin and the way that it faces.
    Lettering {
        text: Shaped,
        places: Vec<(Point, Vec2)>,
        size: f64,
        color: Color,
        halo: Option<Stroke>,
    },
    /// One line of text, from `origin` on its baseline, over its halo.
    Text { text: Shaped, origin: Point, size: f64, color: Color, halo: Option<Stroke> },
}

#[derive(Clone)]
pub struct Layer {
    pub name: String,
    pub items: Vec<Item>,
}

pub struct Scene {
    pub title: String,
    pub size: Size,
    pub layers: Vec<Layer>,
    /// Drawn under the layers. Only the pages of a PDF have one.
    pub window: Option<Window>,
    /// From the cells of the one map that it shows, to the page.
    pub to_page: Option<Affine>,
    /// Which part of its map it is, such as the key, for a PDF's bookmarks.
    pub part: String,
    pub links: Vec<Link>,
}

/// An area of a PDF's page that leads to another.
pub struct Link {
    pub area: Rect,
    /// From 0.
    pub page: usize,
}

/// A part of a picture that is too large for one page.
pub struct Window {
    pub picture: Arc<Scene>,
    /// On the page.
    pub area: Rect,
    /// Where the picture's top left falls on the page.
    pub origin: Point,
}

/// The strokes of an [`Item::Strokes`] as a path.
pub fn stroke_elements(lines: &[[f32; 4]]) -> impl Iterator<Item = PathEl> {
    lines.iter().flat_map(|&[x0, y0, x1, y1]| {
        [PathEl::MoveTo((x0, y0).into()), PathEl::LineTo((x1, y1).into())]
    })
}

/// An [`Item::Gradient`] as thin coats, one over another. Unlike a filter or a mask, they look the same in every program.
pub fn coats(contours: &[BezPath], color: Color) -> impl Iterator<Item = (&BezPath, Color)> {
    let each = f64::from(color.alpha) / 255.0 / contours.len() as f64;
    // A later coat has less left to cover, so it is thicker.
    let coat = move |index: usize| {
        Color { alpha: u8::MAX, ..color }.with_opacity(each / (1.0 - each * index as f64))
    };
    contours
        .iter()
        .enumerate()
        .filter(|(_, path)| !path.is_empty())
        .map(move |(index, path)| (path, coat(index)))
}

impl Layer {
    pub fn new(name: &str, items: Vec<Item>) -> Self {
        Self { name: name.to_owned(), items }
    }
}

impl Scene {
    pub fn new(title: &str, size: Size, layers: Vec<Layer>) -> Self {
        let (window, to_page, part, links) = Default::default();
        Self { title: title.to_owned(), size, layers, window, to_page, part, links }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Shaped> {
        self.items().filter_map(|item| match item {
            Item::Text { text, .. } | Item::Lettering { text, .. } => Some(text),
            _ => None,
        })
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.layers.iter().flat_map(|layer| &layer.items)
    }
}
