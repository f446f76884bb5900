//! Adds polylines to a path.

use crate::geom::Point;
use kurbo::{BezPath, PathEl};

pub fn add_line(path: &mut BezPath, points: impl IntoIterator<Item = Point>) {
    let element =
        |(index, point)| if index == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) };
    path.extend(points.into_iter().enumerate().map(element));
}

pub fn add_ring(path: &mut BezPath, points: impl IntoIterator<Item = Point>) {
    add_line(path, points);
    path.close_path();
}
