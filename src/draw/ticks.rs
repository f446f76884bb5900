//! Short marks along a line: the face of a ledge or a wall, the sleepers of rails, the treads of steps.

use super::canvas::Canvas;
use super::outlines;
use crate::geom::{Edges, Line, Point, Rect, lerp, line, unit};
use crate::ink::{add_line, add_ring};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::{Layer, Ticks, Treads};
use kurbo::BezPath;

/// A line this near a wall is part of it, and has no ticks.
const ON_WALL: f64 = 0.13;

pub fn ticks(canvas: &Canvas, layer: &Layer, ticks: &Ticks) -> Vec<Item> {
    let (mut strokes, mut wedges) =
        (canvas.surface.strokes(layer.color, ticks.width), BezPath::new());
    let spacing = ticks.spacing * canvas.surface.coarseness();
    for points in outlines::lines(canvas, layer) {
        let (mut dice, mut is_long) = (Seed::new(&layer.name).near(points[0]).dice(), false);
        // Ticks on a rough line would cross each other, so they take their direction from a calm one.
        let calm = line::relaxed(line::resampled(&points, 0.15), 3);
        let own = Edges::new(line::segments(&calm));
        let (far_side, side) =
            if layer.is_of_ground() { (&canvas.surface.outline, -1.0) } else { (&own, 1.0) };
        line::walk(&calm, spacing * 0.6, |step| {
            is_long = !is_long;
            let share = if is_long { dice.between(0.55, 1.0) } else { dice.between(0.0, 0.4) };
            let out = unit(step.tangent.turn_90() * side + step.tangent * dice.spread(0.08))
                * lerp(ticks.length[0], ticks.length[1], share);
            // Where the far side is near, the ticks of both stop short of the middle.
            let across = Line::new(step.at + out * 0.2, step.at + out * 3.0);
            let out = out * (0.2 + 2.8 * clear_share(far_side, across)) / 3.0;
            let half = step.tangent * canvas.surface.printable(ticks.width) / 2.0;
            match () {
                _ if side > 0.0 && canvas.surface.walls.at(step.at).abs() < ON_WALL => {}
                _ if ticks.is_across => {
                    strokes.add(Line::new(step.at - out / 2.0, step.at + out / 2.0))
                }
                _ if ticks.is_wedge => {
                    add_ring(&mut wedges, [step.at - half, step.at + half, step.at + out])
                }
                _ => strokes.add(Line::new(step.at, step.at + out)),
            }
            spacing * dice.between(0.88, 1.12)
        });
    }
    strokes
        .finish()
        .into_iter()
        .chain(canvas.surface.item(wedges, Some(layer.color), None))
        .collect()
}

/// Lines across a flight from wall to wall, thinner and shorter as it goes down.
pub fn treads(canvas: &Canvas, layer: &Layer, treads: &Treads) -> Vec<Item> {
    let flight = |points: &[Point], reach: f64, color: Color| {
        let places = line::resampled(points, treads.spacing * canvas.surface.coarseness());
        let mut dice = Seed::new(&layer.name).near(points[0]).dice();
        let tread = |index: usize| {
            let share = index as f64 / (places.len() - 1) as f64;
            let down = line::tangent(&places, index);
            let across = unit(down.turn_90() + down * dice.spread(treads.bow * 0.8));
            let ends = [-across, across].map(|way| {
                let ray = Line::new(places[index], places[index] + way * reach);
                ray.p0.lerp(ray.p1, clear_share(&canvas.surface.outline, ray) * (1.0 - 0.3 * share))
            });
            let mut path = BezPath::new();
            let bow = down * treads.bow * dice.between(0.6, 1.3);
            add_line(
                &mut path,
                line::smoothed(
                    &[ends[0] - bow / 2.0, ends[0].midpoint(ends[1]) + bow, ends[1] - bow / 2.0],
                    2,
                ),
            );
            canvas.surface.item(
                path,
                None,
                Some((color, lerp(treads.width[0], treads.width[1], share))),
            )
        };
        (0..places.len()).filter_map(tread).collect::<Vec<_>>()
    };
    let flights =
        canvas.features(&layer.roles).filter_map(|steps| Some((steps.line()?, steps.radius())));
    flights.flat_map(|(points, reach)| flight(points, reach, layer.color)).collect()
}

/// How much of `ray` lies before the first of `edges` that it crosses.
fn clear_share(edges: &Edges, ray: Line) -> f64 {
    let mut share = 1.0f64;
    edges.each_near(Rect::from_points(ray.p0, ray.p1), |_, edge| {
        share = share.min(line::crossing(ray, edge).unwrap_or(1.0))
    });
    share
}
