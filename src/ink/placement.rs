//! Where a map lies on the page.

use crate::geom::{Point, Rect, Vec2};
use kurbo::Affine;

#[derive(Clone, Copy)]
pub struct Placement {
    /// The printed size of a cell.
    pub cell: f64,
    /// Where the map's origin falls.
    pub origin: Point,
}

impl Placement {
    /// `frame` in the middle of `area`, as large as fits with cells up to `largest`.
    pub fn fitting(frame: Rect, area: Rect, largest: f64) -> Self {
        let cell = (area.width() / frame.width()).min(area.height() / frame.height()).min(largest);
        Self { cell, origin: area.center() - Vec2::new(frame.center().x, frame.center().y) * cell }
    }

    pub fn affine(self) -> Affine {
        Affine::translate(self.origin.to_vec2()) * Affine::scale(self.cell)
    }
}
