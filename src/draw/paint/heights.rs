//! Lightens a floor that is higher than those near it, and darkens one that is lower.

use crate::draw::canvas::Canvas;
use crate::geom::{Field, Raster, line, unit};
use crate::ink::{EVEN, gradient};
use crate::map::role;
use crate::scene::{Color, Item};
use crate::style::Layer;
use std::collections::VecDeque;

/// In metres: a floor so far above or below those near it has the full colour.
const FULL: f32 = 2.2;
/// Of a ledge that gives none.
const DEFAULT_DROP: f64 = 2.0;
/// In cells: how far a shelf may reach from its ledge, and how far off floors count as near.
const SHELF: f64 = 4.0;
const NEAR: f64 = 5.0;

pub fn draw(canvas: &Canvas, layer: &Layer, lit: Option<Color>) -> Vec<Item> {
    let ground = canvas.ground();
    let nodes = ground.raster(canvas.panel, 0.25);
    let mut is_free = nodes.map(|node, _| ground.depth.at(nodes.place(node)) > 0.0);
    for ledge in canvas.view.map.select(role::LEDGE).filter_map(|ledge| ledge.line()) {
        is_free.fill_along(
            &line::subdivided(ledge, nodes.step() / 2.0),
            0.75 * nodes.step(),
            false,
        );
    }
    let mut heights = given(canvas, &nodes, &is_free);
    spread(&mut heights, |node| is_free[node], f64::MAX);
    for _ in 0..12 {
        heights = eased(&heights, &is_free);
    }
    // Paint runs a little way under ledges and walls.
    spread(&mut heights, |_| true, 2.0);

    let reach = (NEAR / nodes.step()) as usize;
    let sums = blurred(heights.map(|_, own| own.unwrap_or(0.0)), reach);
    let counts = blurred(heights.map(|_, own| f32::from(own.is_some())), reach);
    let rise =
        heights.map(|node, own| own.map_or(0.0, |own| (own - sums[node] / counts[node]) / FULL));
    let painted =
        |strength: &Field, color| gradient(&canvas.surface, strength, (color, EVEN), canvas.panel);
    let higher = lit.into_iter().flat_map(|lit| painted(&rise, lit));
    painted(&rise.map(|_, own| -own), layer.color).into_iter().chain(higher).collect()
}

/// The heights of spaces, and of the shelves and pits that ledges cut off in them.
fn given(canvas: &Canvas, nodes: &Field, is_free: &Raster<bool>) -> Raster<Option<f32>> {
    let (map, mut heights) = (&canvas.view.map, nodes.map(|_, _| None));
    for space in map.features.iter().filter(|space| space.is_floor()) {
        if let Some((floor, height)) = space.polygon().zip(space.height) {
            heights.fill(floor.edges(), Some(height as f32));
        }
    }
    for ledge in map.select(role::LEDGE) {
        let Some(points) = ledge.line() else { continue };
        let (floor, drop) =
            (heights[nodes.node(ledge.geometry.middle())], ledge.drop.unwrap_or(DEFAULT_DROP));
        let top = ledge.height.unwrap_or(floor.map_or(0.0, f64::from) + drop);
        let (points, bounds) = (line::resampled(points, 0.25), ledge.geometry.bounds());
        let mut sides =
            Field::new(bounds.inflate(SHELF, SHELF), nodes.step(), 0.0).map(|_, _| None);
        for (index, &at) in points.iter().enumerate() {
            let down = unit(line::tangent(&points, index)).turn_90() * 1.6 * nodes.step();
            for (at, height) in [(at + down, top - drop), (at - down, top)] {
                let node = sides.node(at);
                sides[node] = Some(height as f32).filter(|_| is_free[nodes.node(at)]);
            }
        }
        let places = sides.map(|node, _| nodes.node(sides.place(node)));
        let beside: Vec<Option<f32>> = sides
            .nodes()
            .filter(|&node| sides[node].is_some())
            .map(|node| heights[places[node]])
            .collect();
        let is_beside =
            |node: usize| is_free[places[node]] && beside.contains(&heights[places[node]]);
        spread(&mut sides, is_beside, SHELF / nodes.step());
        for node in sides.nodes() {
            heights[places[node]] = sides[node].or(heights[places[node]]);
        }
    }
    heights.map(|node, own| own.filter(|_| is_free[node]))
}

fn neighbours<T>(raster: &Raster<T>, node: usize) -> impl Iterator<Item = usize> + use<T> {
    let (columns, is_inner) = (raster.columns(), !raster.is_rim(node));
    [node.wrapping_sub(columns), node.wrapping_sub(1), node + 1, node + columns]
        .into_iter()
        .filter(move |_| is_inner)
}

/// Gives blank nodes that are `open` the nearest height, up to so many `steps` from it.
fn spread(heights: &mut Raster<Option<f32>>, open: impl Fn(usize) -> bool, steps: f64) {
    let known = heights.nodes().filter(|&node| heights[node].is_some());
    let mut waiting: VecDeque<(usize, f64)> = known.map(|node| (node, 0.0)).collect();
    while let Some((node, gone)) = waiting.pop_front().filter(|&(_, gone)| gone < steps) {
        for next in neighbours(heights, node) {
            if heights[next].is_none() && open(next) {
                heights[next] = heights[node];
                waiting.push_back((next, gone + 1.0));
            }
        }
    }
}

/// Evens out neighbours that no ledge or wall parts.
fn eased(heights: &Raster<Option<f32>>, is_free: &Raster<bool>) -> Raster<Option<f32>> {
    heights.map(|node, &own| {
        let near = neighbours(heights, node).filter(|&next| is_free[next]);
        let (sum, count) = near
            .filter_map(|next| heights[next])
            .fold((own?, 1.0), |(sum, count), next| (sum + next, count + 1.0));
        Some(sum / count)
    })
}

/// Sums over squares of `reach` nodes each way, twice, which weighs the nearest most.
fn blurred(mut field: Field, reach: usize) -> Field {
    let (columns, rows) = (field.columns(), field.rows());
    for (lines, apart, length, stride) in
        [(rows, columns, columns, 1), (columns, 1, rows, columns)].repeat(2)
    {
        for first in (0..lines).map(|line| line * apart) {
            let mut totals = vec![0.0];
            for index in 0..length {
                totals.push(totals[index] + f64::from(field[first + index * stride]));
            }
            for index in 0..length {
                let sum =
                    totals[(index + reach + 1).min(length)] - totals[index.saturating_sub(reach)];
                field[first + index * stride] = sum as f32;
            }
        }
    }
    field
}
