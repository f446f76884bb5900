//! A view turned on its side, to suit a page.

use super::{Door, View, Wall};
use crate::geom::{Point, Polygon};
use crate::map::{Feature, Geometry};
use kurbo::Affine;

/// North comes to point left.
pub const QUARTER_TURN: Affine = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]);

impl View {
    pub fn turned(&self) -> Self {
        let mut map = self.map.clone();
        map.frame = QUARTER_TURN.transform_rect_bbox(map.frame);
        map.features.iter_mut().for_each(turn);
        let wall = |wall: &Wall| Wall { points: line(&wall.points), ..*wall };
        let door = |door: &Door| Door { span: QUARTER_TURN * door.span, ..*door };
        Self {
            map,
            open: self.open.iter().map(polygon).collect(),
            walls: self.walls.iter().map(wall).collect(),
            doors: self.doors.iter().map(door).collect(),
            shapes: Vec::new(),
            zoom: self.zoom,
        }
    }
}

fn turn(feature: &mut Feature) {
    feature.geometry = match &feature.geometry {
        Geometry::Point(point) => (QUARTER_TURN * *point).into(),
        Geometry::Line(points) => line(points).into(),
        Geometry::Polygon(own) => polygon(own).into(),
    };
    feature.at = feature.at.map(|[x, y]| [y, -x]);
    feature.angle = feature.angle.map(|angle| angle - 90.0);
}

fn line(points: &[Point]) -> Vec<Point> {
    points.iter().map(|&point| QUARTER_TURN * point).collect()
}

fn polygon(polygon: &Polygon) -> Polygon {
    Polygon::new(polygon.rings().iter().map(|ring| line(ring)).collect())
}
