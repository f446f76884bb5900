//! A map of the open air as shapes to draw, in chart units.
//!
//! Its cells may print at any size, so its marks are measured in a unit of their own, of a few
//! millimetres.

use super::{Shape, View, arena, battlefield, journey, world};
use crate::geom::{Polygon, Rect, line};
use crate::map::{Map, Show, role};

#[derive(Clone, Copy)]
pub struct Charting {
    /// Chart units to a cell.
    pub zoom: f64,
    pub is_blob: bool,
    pub show: Option<Show>,
    pub has_scenery: bool,
    /// Which of the [`STAGES`](super::STAGES) of a battlefield, if not the last.
    pub stage: Option<usize>,
}

pub fn chart(map: &Map, charting: Charting) -> View {
    match (&map.grids, &map.field) {
        (Some(grids), _) => world::chart(map, grids, charting),
        (_, Some(field)) => battlefield::chart(map, field, charting),
        _ if let Some(own) = map.journey() => journey::chart(map, &own, charting.zoom),
        _ => arena::chart(map, charting.zoom),
    }
}

pub fn neatline(frame: Rect) -> Shape {
    let lines = vec![line::closed(Polygon::rectangle(frame).outer())];
    Shape { role: role::NEATLINE.into(), lines, ..Shape::default() }
}
