//! What a glaze's roles select, as a distance field.

use super::ways;
use crate::draw::canvas::Canvas;
use crate::geom::{Field, Point, Polygon, Rect, line, union};
use crate::map::{Geometry, role};
use crate::style::Layer;

/// How deep each place lies in what the layer selects, and the area within `margin` of that.
pub fn depth(canvas: &Canvas, layer: &Layer, margin: f64) -> Option<(Field, Rect)> {
    let ground = canvas.ground();
    if layer.is_of_ground() {
        let sign = if layer.selects(role::ROCK) { -1.0 } else { 1.0 };
        return Some((ground.depth.map(|_, depth| depth * sign), canvas.panel));
    }
    if canvas.surface.is_full_bleed {
        let (zones, frame) = (canvas.zones(&layer.roles), canvas.surface.frame);
        let nodes = ground.raster(frame, 0.25);
        let deepest = |at: Point| {
            let near = zones.iter().filter(|zone| zone.bounds.inflate(0.5, 0.5).contains(at));
            near.map(|zone| zone.depth(at)).fold(-margin, f64::max)
        };
        return Some((nodes.par_map(|_, at| deepest(at) as f32), frame));
    }
    let (mut areas, mut lines): (Vec<Polygon>, Vec<(Vec<Point>, f64)>) = Default::default();
    for feature in canvas.features(&layer.roles) {
        match &feature.geometry {
            Geometry::Polygon(_) if feature.is(role::OUTSIDE) => {}
            Geometry::Polygon(water) if feature.is(role::SHORE) || feature.is(role::WATER) => {
                areas.extend(ground.flooded(&canvas.surface, water))
            }
            Geometry::Polygon(area) => areas.push(area.clone()),
            Geometry::Line(points) => lines.push((points.clone(), feature.size.unwrap_or(0.0))),
            Geometry::Point(at) => lines.push((vec![*at; 2], feature.radius())),
        }
    }
    if layer.selects(role::OUTSIDE) {
        areas.extend(ground.daylight.iter().cloned());
    }
    if layer.selects(role::WAY) {
        lines.extend(ways::worn(canvas).into_iter().map(|way| (way, 0.0)));
    }
    if layer.selects(role::APPROACH) {
        lines.extend(ways::approaches(canvas).into_iter().map(|way| (way, 0.0)));
    }
    let areas = union(&areas);
    let round = |(points, radius): &(Vec<Point>, f64)| {
        crate::geom::bounds(points.iter().copied()).inflate(radius + margin, radius + margin)
    };
    let bounds = areas.iter().map(|area| area.bounds().inflate(margin, margin));
    let area = bounds.chain(lines.iter().map(round)).reduce(|a, b| a.union(b))?;
    let (area, inside) = (area.intersect(canvas.panel), ground.depth_in(&areas, margin + 0.5));
    let nodes = ground.raster(area, 0.0625 + f64::from(lines.is_empty()) / 16.0);
    let mut depth = nodes.map(|node, _| {
        inside.as_ref().map_or(-margin, |inside| inside.at(nodes.place(node))) as f32
    });
    for (points, radius) in &lines {
        for edge in line::segments(points) {
            let near =
                Rect::from_points(edge.p0, edge.p1).inflate(radius + margin, radius + margin);
            for (node, at) in nodes.nodes_in(near) {
                depth[node] = depth[node].max((radius - line::distance_to(edge, at)) as f32);
            }
        }
    }
    Some((depth, area))
}
