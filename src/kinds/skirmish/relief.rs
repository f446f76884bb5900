//! What shows a battlefield's levels: the cliffs and ramps between them, and their numbers.

use crate::geom::{Field, Line, Point, Raster, Rect, line, min_by_cost, ring_edges};
use crate::map::{Battlefield, Feature, Map, Plot, role};
use crate::view::cliffs::{cliffs, face, falls};
use crate::view::outlines::{FIRST, Shape, Traced};

/// In tiles: how far a ramp reaches above its border, and how far below it.
const RAMP: [f64; 2] = [0.1, 2.7];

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
