//! Short marks along a line: the face of a ledge or a wall, the sleepers of rails, the treads of steps.

use super::canvas::Canvas;
use super::outlines;
use crate::geom::LIGHT;
use crate::geom::{Edges, Line, Noise, Point, Vec2, lerp, line, smoothstep, unit};
use crate::ink::relief::toned;
use crate::ink::{add_line, add_ring};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::{Layer, Ticks, Treads};
use kurbo::BezPath;

/// A line this near a wall is part of it, and has no ticks.
const ON_WALL: f64 = 0.13;
/// The depth of a toned face, as a share of its longest tick.
const FACE: f64 = 0.85;

pub fn ticks(canvas: &Canvas, layer: &Layer, ticks: &Ticks) -> Vec<Item> {
    let (mut strokes, mut wedges) =
        (canvas.surface.strokes(layer.color, ticks.width), BezPath::new());
    let spacing = ticks.spacing * canvas.surface.coarseness();
    let (mut faces, runs) = (BezPath::new(), Noise::new(Seed::new(&layer.name), 1.9));
    // The share of its length that a face has: less where the rock is low, or is seen edge on.
    let height = |at: Point, out: Vec2| {
        (1.0 - ticks.uneven * smoothstep(0.5, -0.6, runs.at(at)))
            * (1.0 - ticks.shadow * smoothstep(-0.5, 0.4, out.dot(LIGHT)))
    };
    for points in outlines::lines(canvas, layer) {
        let (mut dice, mut is_long) = (Seed::new(&layer.name).near(points[0]).dice(), false);
        // Ticks on a rough line would cross each other, so they take their direction from a calm one.
        let calm = line::relaxed(line::resampled(&points, 0.15), 3);
        let own = Edges::new(line::segments(&calm));
        let (far_side, side) =
            if layer.is_of_ground() { (&canvas.surface.outline, -1.0) } else { (&own, 1.0) };
        let (mut brink, mut foot) = (Vec::new(), Vec::new());
        line::walk(&calm, spacing * 0.6, |step| {
            is_long = !is_long;
            let share = if is_long { dice.between(0.55, 1.0) } else { dice.between(0.0, 0.4) };
            let out = unit(step.tangent.turn_90() * side + step.tangent * dice.spread(0.08));
            let (down, height) = (out, height(step.at, out));
            let out = down * height * lerp(ticks.length[0], ticks.length[1], share);
            // Where the far side is near, the ticks of both stop short of the middle.
            let across = Line::new(step.at + out * 0.2, step.at + out * 3.0);
            let room = (0.2 + 2.8 * far_side.clear_share(across)) / 3.0;
            let out = out * room;
            brink.push(step.at);
            foot.push(step.at + down * height * room * ticks.length[1] * FACE);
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
        if ticks.tone > 0.0 && brink.len() > 1 {
            let foot = line::relaxed(foot, 2).into_iter().rev();
            add_ring(
                &mut faces,
                line::simplified(&brink.into_iter().chain(foot).collect::<Vec<_>>(), 0.02),
            );
        }
    }
    let faces = canvas.surface.item(faces, Some(layer.color.with_opacity(ticks.tone)), None);
    faces
        .into_iter()
        .chain(strokes.finish())
        .chain(canvas.surface.item(wedges, Some(layer.color), None))
        .collect()
}

/// Lines across a flight from wall to wall, thinner as it goes down. The grey of each
/// riser lies downhill of its tread, and deepens with the flight.
pub fn treads(canvas: &Canvas, layer: &Layer, treads: &Treads) -> Vec<Item> {
    // Without grey, only its narrowing tells which way a flight goes down.
    let narrowing = if treads.tone > 0.0 || treads.fill.is_some() { 0.0 } else { 0.3 };
    let flight = |points: &[Point], reach: f64, color: Color| {
        let places = line::resampled(points, treads.spacing * canvas.surface.coarseness());
        let mut dice = Seed::new(&layer.name).near(points[0]).dice();
        let tread = |index: usize| {
            let share = index as f64 / (places.len() - 1) as f64;
            let down = line::tangent(&places, index);
            let across = unit(down.turn_90() + down * dice.spread(treads.bow * 0.8));
            let ends = [-across, across].map(|way| {
                let ray = Line::new(places[index], places[index] + way * reach);
                ray.p0.lerp(
                    ray.p1,
                    canvas.surface.outline.clear_share(ray) * (1.0 - narrowing * share),
                )
            });
            let bow = down * treads.bow * dice.between(0.6, 1.3);
            let middle = ends[0].midpoint(ends[1]) + bow + across * dice.spread(treads.bow * 2.0);
            let nosing = line::smoothed(&[ends[0] - bow / 2.0, middle, ends[1] - bow / 2.0], 1);
            // Each is worn and chipped, a natural one the more.
            let mut nosing = line::subdivided(&nosing, 0.25);
            let inner = 1..nosing.len() - 1;
            nosing[inner]
                .iter_mut()
                .for_each(|at| *at += down * dice.spread(0.012 + 0.45 * treads.bow));
            if let Some(fill) = treads.fill {
                return step(
                    canvas,
                    &nosing,
                    down * treads.spacing,
                    toned(fill, 0.15 - 0.42 * share + dice.spread(0.06)),
                    (color, treads.width[0]),
                );
            }
            let (mut edge, mut riser) = (BezPath::new(), BezPath::new());
            add_line(&mut edge, nosing.iter().copied());
            if treads.tone > 0.0 {
                let drop = down * treads.spacing * lerp(0.4, 0.75, share);
                let foot = nosing.iter().rev().map(|&point| point + drop);
                add_ring(&mut riser, nosing.iter().copied().chain(foot));
            }
            let (grey, width) = (
                treads.tone * lerp(0.7, 1.3, share),
                lerp(treads.width[0], treads.width[1], share),
            );
            vec![
                canvas.surface.item(riser, Some(color.with_opacity(grey)), None),
                canvas.surface.item(edge, None, Some((color, width))),
            ]
        };
        let mut steps: Vec<_> = (0..places.len()).map(tread).collect();
        // Each stone lies on the one below it.
        if treads.fill.is_some() {
            steps.reverse();
        }
        steps.into_iter().flatten().flatten().collect::<Vec<_>>()
    };
    let flights =
        canvas.features(&layer.roles).filter_map(|steps| Some((steps.line()?, steps.radius())));
    flights.flat_map(|(points, reach)| flight(points, reach, layer.color)).collect()
}

/// A step in relief, which reaches up to the one before it and shades the one that is `down` from it.
fn step(
    canvas: &Canvas,
    nosing: &[Point],
    down: Vec2,
    fill: Color,
    pen: (Color, f64),
) -> Vec<Option<Item>> {
    // The ends run on under the walls.
    let (mut nosing, last) = (nosing.to_vec(), nosing.len() - 1);
    let over = unit(nosing[last] - nosing[0]) * 0.06;
    (nosing[0], nosing[last]) = (nosing[0] - over, nosing[last] + over);
    let band = |by: Vec2, color: Color| {
        let mut path = BezPath::new();
        add_ring(&mut path, nosing.iter().copied().chain(nosing.iter().rev().map(|&at| at + by)));
        canvas.surface.item(path, Some(color), None)
    };
    let shadow =
        [0.6, 0.45, 0.32, 0.2, 0.1].map(|share| (down * share, Color::SHADOW.with_opacity(0.125)));
    let stone = [-1.15, -0.95, -0.75, -0.55].map(|share| (down * share, fill.with_opacity(0.35)));
    let edge = [
        (-down * 0.3, toned(fill, 0.08).with_opacity(0.6)),
        (-unit(down) * 0.04, toned(fill, 0.22)),
        (unit(down) * pen.1, pen.0),
    ];
    shadow.into_iter().chain(stone).chain(edge).map(|(by, color)| band(by, color)).collect()
}
