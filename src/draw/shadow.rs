//! The shadow that walls cast on the floor.

use super::canvas::Canvas;
use crate::geom::LIGHT;
use crate::geom::{Line, Point, line, unit};
use crate::ink::add_ring;
use crate::scene::Item;
use crate::style::Layer;
use kurbo::BezPath;

/// A shadow is tested against other walls at points so far apart.
const STEP: f64 = 0.2;
/// The ray starts this far off its own wall.
const LIFT: f64 = 0.01;

/// One path, so that the shadow is no darker where two walls cast it.
pub fn draw(canvas: &Canvas, layer: &Layer, length: f64) -> Vec<Item> {
    let mut path = BezPath::new();
    for wall in &canvas.view.walls {
        let edges: Vec<Line> = line::segments(&line::subdivided(&wall.points, STEP)).collect();
        let casts = |edge: &Line| (edge.p1 - edge.p0).turn_90().dot(LIGHT) > 0.0;
        for run in edges.chunk_by(|a, b| casts(a) == casts(b)).filter(|run| casts(&run[0])) {
            let tip = |edge: &Line, from: Point| {
                let inset = (edge.midpoint() - from) * 0.1;
                let from = from + inset + unit(edge.p1 - edge.p0).turn_90() * LIFT;
                let ray = Line::new(from, from + LIGHT * length);
                from.lerp(ray.p1, canvas.surface.outline.clear_share(ray))
            };
            let last = &run[run.len() - 1];
            let feet = run.iter().map(|edge| edge.p0).chain([last.p1, tip(last, last.p1)]);
            let ring: Vec<Point> =
                feet.chain(run.iter().rev().map(|edge| tip(edge, edge.p0))).collect();
            add_ring(&mut path, line::simplified(&ring, 0.025));
        }
    }
    canvas.surface.item(path, Some(layer.color), None).into_iter().collect()
}
