//! Fills and strokes the outlines that a layer selects.

use super::canvas::Canvas;
use super::shapes;
use crate::geom::{Point, Polygon, difference, line};
use crate::ink::{Nib, add_ring};
use crate::map::{Feature, Geometry, role};
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Layer, Pen};
use kurbo::BezPath;

pub fn fill(canvas: &Canvas, layer: &Layer) -> Vec<Item> {
    let view = canvas.view;
    // Paper on paper shows nothing, and would add a tenth to the file.
    let has_floor = layer.selects(role::FLOOR) && !canvas.is_floor_bare(layer.color);
    let mut ground = Vec::new();
    if has_floor {
        ground =
            difference(&view.open, view.map.select(role::OUTSIDE).filter_map(Feature::polygon));
    }
    if layer.selects(role::ROCK) {
        let daylight = view.daylight(canvas.panel.width() + canvas.panel.height());
        ground.extend(difference(
            [&Polygon::rectangle(canvas.panel)],
            view.open.iter().chain(&daylight),
        ));
    }
    let mut path = BezPath::new();
    for polygon in ground.iter().chain(canvas.features(&layer.roles).filter_map(Feature::polygon)) {
        polygon.rings().iter().for_each(|ring| add_ring(&mut path, ring.iter().copied()));
    }
    let areas = canvas.shapes(&layer.roles).filter(|shape| shape.is_area);
    let areas = areas.filter_map(|shape| shapes::item(canvas, shape, Some(layer.color), None));
    canvas.surface.item(path, Some(layer.color), None).into_iter().chain(areas).collect()
}

/// Each line and outline that a layer selects. A closed one ends at its first point.
pub fn lines(canvas: &Canvas, layer: &Layer) -> Vec<Vec<Point>> {
    let shapes = canvas.shapes(&layer.roles).flat_map(|shape| shape.lines.clone());
    lines_but_shapes(canvas, layer).into_iter().chain(shapes).collect()
}

fn lines_but_shapes(canvas: &Canvas, layer: &Layer) -> Vec<Vec<Point>> {
    let mut lines = Vec::new();
    if layer.is_of_ground() {
        lines.extend(
            canvas.view.walls.iter().filter(|wall| !wall.is_column).map(|wall| wall.points.clone()),
        );
    }
    for feature in canvas.features(&layer.roles) {
        match &feature.geometry {
            Geometry::Point(_) => {}
            Geometry::Line(points) => lines.push(points.clone()),
            // Water runs on where it leaves the map.
            Geometry::Polygon(water) if feature.is(role::SHORE) => {
                lines.extend(canvas.surface.openings.cut(water));
            }
            Geometry::Polygon(polygon) => {
                lines.extend(polygon.rings().iter().map(|ring| line::closed(ring)));
            }
        }
    }
    lines
}

pub fn stroke(canvas: &Canvas, layer: &Layer, pen: &Pen) -> Vec<Item> {
    let mut nib = Nib::new(&canvas.surface, *pen, Seed::new(&layer.name));
    lines_but_shapes(canvas, layer).iter().for_each(|points| nib.draw(points));
    let mut exact = Vec::new();
    for shape in canvas.shapes(&layer.roles) {
        // Only an even pen can follow true arcs.
        if shape.arc_path.is_some() && *pen == (Pen { width: pen.width, ..Pen::default() }) {
            exact.extend(shapes::item(canvas, shape, None, Some((layer.color, pen.width))));
        } else {
            shape.lines.iter().for_each(|points| nib.draw(points));
        }
    }
    nib.finish(layer.color).into_iter().chain(exact).collect()
}
