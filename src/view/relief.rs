//! What shows a battlefield's levels: the cliffs and ramps between them, and their numbers.

use super::Shape;
use super::outlines::Traced;
use super::world::FIRST;
use crate::geom::{
    Field, Line, Noise, Point, Raster, Rect, Vec2, clamped, depth_within, line, min_by_cost,
    ring_edges, smoothstep,
};
use crate::map::{Battlefield, Feature, Map, Plot, role};
use crate::seed::Seed;

/// In tiles: how far a cliff and a ramp reach above their border, and how far below it.
const CLIFF: [f64; 2] = [0.85, 1.25];
const RAMP: [f64; 2] = [0.1, 2.7];
/// Where the shadow of a cliff falls, in tiles.
const SHADOW: Vec2 = Vec2::new(1.5, 1.7);

/// `levels` is traced in chart units, of which a tile is `zoom`.
pub fn relief(levels: &Traced, frame: Rect, zoom: f64) -> Vec<Shape> {
    let borders = |is_cliff: bool| {
        let inner = levels.each().filter(|([low, _], _)| *low >= FIRST);
        joined(
            inner
                .filter(|([low, high], _)| (high - low >= Plot::CLIFF.into()) == is_cliff)
                .map(|(_, points)| points.to_vec())
                .collect(),
        )
    };
    let mut shapes = Vec::new();
    for points in borders(false).iter().filter(|points| line::length(points) > 1.5 * zoom) {
        shapes.push(face(role::SLOPE, falls(points, frame, zoom, |_| RAMP, 6)));
    }
    shapes.extend(cliffs(borders(true), frame, zoom));
    shapes
}

/// The face, the brink and the shadow of a cliff along each line. It is about twice `zoom` wide.
pub fn cliffs(lines: Vec<Vec<Point>>, frame: Rect, zoom: f64) -> Vec<Shape> {
    let (crags, mut shapes) = (Noise::fractal(Seed::new("crags"), 3.4 * zoom, 2, 0.7), Vec::new());
    for points in lines {
        let reach = |at: Point| {
            [CLIFF[0] + 0.42 * crags.at(at), CLIFF[1] + 0.3 * crags.at(at + Vec2::new(50.0, 0.0))]
        };
        let falls = falls(&points, frame, zoom, reach, 10);
        let shadows = falls
            .chunk_by(|a, b| is_shaded(a) == is_shaded(b))
            .filter(|run| run.len() > 1 && is_shaded(&run[0]));
        shapes.extend(shadows.map(|run| {
            let cast = |fall: &Line| {
                Line::new(
                    fall.p0,
                    clamped(
                        fall.p1
                            + SHADOW
                                * zoom
                                * ((fall.p1 - fall.p0).length() / (2.1 * zoom)).min(1.0),
                        frame,
                    ),
                )
            };
            Shape { falls: Vec::new(), ..face(role::SHADE, run.iter().map(cast).collect()) }
        }));
        let brink = line::simplified(&falls.iter().map(|fall| fall.p0).collect::<Vec<_>>(), 0.015);
        shapes.push(Shape { role: role::BRINK.into(), lines: vec![brink], ..Shape::default() });
        shapes.push(face(role::CLIFF, falls));
    }
    shapes
}

/// An arrow up each ramp, and more along a wide one, as near its middle as the ground `is_clear`.
pub fn arrows(shapes: &[Shape], is_clear: impl Fn(Point) -> bool) -> Vec<Feature> {
    const FALLS_APART: usize = 48;
    let place = |fall: &Line| fall.p0.lerp(fall.p1, 0.6);
    let arrow = |fall: &Line| Feature::new("uphill.chevron", place(fall)).turned(fall.p0 - fall.p1);
    let ramps = shapes.iter().filter(|shape| shape.role == role::SLOPE && shape.falls.len() > 8);
    ramps
        .flat_map(|Shape { falls, .. }| {
            falls.chunks(falls.len().div_ceil(falls.len().div_ceil(FALLS_APART)))
        })
        .filter_map(|falls| {
            let clear = falls.iter().enumerate().filter(|(_, fall)| is_clear(place(fall)));
            min_by_cost(clear, |(index, _)| index.abs_diff(falls.len() / 2) as f64)
                .map(|(_, fall)| arrow(fall))
        })
        .collect()
}

/// The tiles where a mark would meet a cliff, a lake or anything that stands on the ground.
pub fn taken(map: &Map, field: &Battlefield) -> Raster<bool> {
    let mut is_taken = map.open_tiles(field).map(|_, is_open| !is_open);
    for feature in &map.features {
        match feature.line() {
            Some(points) if feature.is(role::RAMPART) => is_taken.fill(ring_edges(points), true),
            Some(points) => is_taken.fill_along(points, 1.7, true),
            None if feature.is(role::WELL) => is_taken.fill_disc(feature.anchor(), 5.5, true),
            None => is_taken.fill_disc(feature.anchor(), 1.5, true),
        }
    }
    is_taken
}

/// The height of each level stretch of ground, in tiles, where it has the most room.
pub fn spot_heights(field: &Battlefield, mut is_taken: Raster<bool>) -> Vec<Feature> {
    let tiles = &field.tiles;
    for [a, b] in tiles.sides().filter(|&[a, b]| tiles[a].level != tiles[b].level) {
        is_taken.fill_disc(
            tiles.place(if tiles[a].level < tiles[b].level { a } else { b }),
            1.6,
            true,
        );
    }
    let room = Field::distance_from(&is_taken);
    let spot = |nodes: &Vec<u32>| {
        let node =
            min_by_cost(nodes.iter().map(|&node| node as usize), |&node| -f64::from(room[node]))?;
        let label = Some(format!("+{}", tiles[node].level));
        (room[node] >= 1.4)
            .then(|| Feature { label, ..Feature::new(role::SPOT_HEIGHT, tiles.place(node)) })
    };
    tiles.patches(|node| Some(tiles[node].level)).1.iter().filter_map(spot).collect()
}

fn is_shaded(fall: &Line) -> bool {
    (fall.p1 - fall.p0).dot(SHADOW) > 0.0
}

/// The lines, with each that starts where another ends run on from it.
fn joined(mut lines: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let mut whole = Vec::new();
    while let Some(mut own) = lines.pop() {
        while let Some(index) = lines
            .iter()
            .position(|other| other.first() == own.last() || other.last() == own.first())
        {
            let other = lines.swap_remove(index);
            own = if other.first() == own.last() {
                [&own[..], &other[1..]].concat()
            } else {
                [&other[..], &own[1..]].concat()
            };
        }
        whole.push(own);
    }
    whole
}

/// Lines across a border, whose low side is on its left. They shorten towards a loose end.
fn falls(
    points: &[Point],
    frame: Rect,
    zoom: f64,
    reach: impl Fn(Point) -> [f64; 2],
    calm: usize,
) -> Vec<Line> {
    const STEP: f64 = 0.4;
    let points = line::resampled(points, STEP * zoom);
    let (last, is_closed) = (points.len() - 1, points[0].distance(points[points.len() - 1]) < 1e-4);
    // A ring is smoothed with a copy on either side, so that it has no kink where it closes.
    let (course, offset) = if is_closed {
        ([&points[..last], &points[..last], &points[..]].concat(), last)
    } else {
        (points.clone(), 0)
    };
    let course = line::relaxed(course, calm);
    let fall = |index: usize| {
        let loose = [0, last]
            .into_iter()
            .filter(|&end| !is_closed && depth_within(frame, points[end]) > 0.1);
        let share = loose
            .map(|end| smoothstep(-1.2, 2.2, end.abs_diff(index) as f64 * STEP))
            .fold(1.0, f64::min);
        let (at, down) = (
            course[offset + index],
            line::tangent(&course, offset + index).turn_90() * zoom * share,
        );
        let [above, below] = reach(at);
        Line::new(clamped(at - down * above, frame), clamped(at + down * below, frame))
    };
    (0..=last).map(fall).collect()
}

fn face(role: &str, falls: Vec<Line>) -> Shape {
    let ring: Vec<Point> =
        falls.iter().map(|fall| fall.p0).chain(falls.iter().rev().map(|fall| fall.p1)).collect();
    Shape {
        role: role.into(),
        lines: vec![line::simplified(&line::closed(&ring), 0.015)],
        is_area: true,
        falls,
        ..Shape::default()
    }
}
