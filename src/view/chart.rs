//! A map of the open air as shapes to draw, in chart units.
//!
//! Its cells may print at any size, so its marks are measured in a unit of their own, of a few
//! millimetres.

use super::{Shape, View, arena, world};
use crate::geom::{Polygon, Rect, line};
use crate::map::{Map, Show, role};

#[derive(Clone, Copy)]
pub struct Charting {
    /// Chart units to a cell.
    pub zoom: f64,
    pub is_blob: bool,
    pub show: Option<Show>,
    pub has_scenery: bool,
}

pub fn chart(map: &Map, charting: Charting) -> View {
    match &map.grids {
        Some(grids) => world::chart(map, grids, charting),
        None => arena::chart(map, charting.zoom),
    }
}

pub fn neatline(frame: Rect) -> Shape {
    let lines = vec![line::closed(Polygon::rectangle(frame).outer())];
    Shape { role: role::NEATLINE.into(), lines, ..Shape::default() }
}
