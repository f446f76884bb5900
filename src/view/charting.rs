//! What every chart is made with.
//!
//! Its cells may print at any size, so its marks are measured in a unit of their own, of a few
//! millimetres.

use super::Shape;
use crate::geom::{Polygon, Rect, line};
use crate::map::{Show, role};

#[derive(Clone, Copy)]
pub struct Charting {
    /// Chart units to a cell.
    pub zoom: f64,
    pub is_blob: bool,
    pub show: Option<Show>,
    pub has_scenery: bool,
    /// Which of its kind's stages, if not the last.
    pub stage: Option<usize>,
}

pub fn neatline(frame: Rect) -> Shape {
    let lines = vec![line::closed(Polygon::rectangle(frame).outer())];
    Shape { role: role::NEATLINE.into(), lines, ..Shape::default() }
}
