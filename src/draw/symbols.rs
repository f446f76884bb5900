//! The symbol that each point's role names, or one symbol repeated along lines.

use super::canvas::Canvas;
use super::names;
use super::placed::Taken;
use crate::art::Roof;
use crate::geom::{Convex, Ellipse, Point, Rect, heading, line};
use crate::ink::Stamps;
use crate::map::{Feature, role};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::{Layer, Symbols};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// In millimetres: the least radius at which a thing with a contour has room for fine lines.
const MIN_DETAILED: f64 = 3.4;

pub fn draw(canvas: &Canvas, layer: &Layer, symbols: &Symbols) -> Vec<Item> {
    let mut piles: BTreeMap<(u32, Option<Color>), Vec<&Feature>> = BTreeMap::new();
    for (depth, feature) in stacked(canvas, layer, symbols.scale) {
        let fill =
            symbols.fills.of(&feature.role, feature.team.unwrap_or(0).into()).or(symbols.fill);
        piles.entry((depth, fill)).or_default().push(feature);
    }
    let inked = |((_, fill), features): ((u32, Option<Color>), Vec<&Feature>)| {
        let stamps = stamped(&features, symbols, canvas.surface.placement.cell);
        let lines = [symbols.width, symbols.contour, symbols.shadow];
        stamps.items(&canvas.surface, (layer.color, fill, &symbols.materials), lines)
    };
    piles.into_par_iter().flat_map_iter(inked).collect()
}

fn stamped(features: &[&Feature], symbols: &Symbols, cell: f64) -> Stamps {
    let (seed, mut stamps) = (Seed::new("symbol"), Stamps::default());
    if symbols.contour > 0.0 {
        stamps.plain_below = MIN_DETAILED / cell;
    }
    for feature in features {
        if let Some(at) = feature.point() {
            // No hand draws two of them quite upright.
            let dice = &mut seed.near(at).dice();
            if !seed.near(at).nth(0).dice().chance(symbols.chance) {
                continue;
            }
            let at = at + seed.near(at).offset() * symbols.wobble * 2.0;
            let angle = feature.angle.map_or_else(|| dice.spread(0.1), f64::to_radians);
            let life =
                feature.symbol().filter(|_| symbols.is_life_size).map_or(1.0, |own| own.life);
            let (radius, facing) = (feature.radius() * symbols.scale * life, heading(angle));
            match (symbols.shape.or(feature.symbol()), &feature.draw) {
                (_, Some(own)) if symbols.shape.is_none() => {
                    stamps.figure(own, at, [facing * radius, facing.turn_90() * radius], dice)
                }
                (Some(symbol), _) => stamps.symbol(symbol, at, radius, facing, dice),
                _ => {}
            }
        }
        if let Some(building) = feature.polygon().filter(|_| feature.is(role::BUILDING)) {
            let dice = &mut seed.near(building.outer()[0]).dice();
            stamps.roof(feature.roof.unwrap_or(Roof::Thatch), building, dice);
        }
        if let (Some(points), Some(symbol)) = (feature.line(), symbols.shape) {
            let (length, dice) = (line::length(points), &mut seed.near(points[0]).dice());
            let spacing = length / (length / symbols.spacing).round().max(1.0);
            line::walk(points, spacing / 2.0, |step| {
                stamps.symbol(symbol, step.at, symbols.size, step.tangent, dice);
                spacing
            });
        }
    }
    if symbols.wobble > 0.0 {
        stamps.shake(symbols.wobble);
    }
    stamps
}

/// Each feature with how many lie behind it. Scenery stands back to front and gives way to names.
/// Symbols of one depth do not meet, so they can share their paths.
fn stacked<'a>(canvas: &'a Canvas, layer: &'a Layer, scale: f64) -> Vec<(u32, &'a Feature)> {
    let (mut scenery, rest): (Vec<&Feature>, Vec<&Feature>) =
        canvas.features(&layer.roles).partition(|feature| feature.is_scenery());
    let mut stack: Vec<(u32, &Feature)> = rest.into_iter().map(|feature| (0, feature)).collect();
    if scenery.is_empty() {
        return stack;
    }
    scenery.retain(|feature| {
        // A large symbol can lose its skirts to the name's halo.
        let most = if feature.is(role::WILD) { 1.4 } else { 0.6 };
        let radius = (feature.radius() * scale).min(most) * canvas.surface.placement.cell;
        let body = Convex::Ellipse(Ellipse::new(
            canvas.surface.to_page(feature.anchor()),
            0.62 * radius,
            0.5 * radius,
            0.0,
        ));
        // What blocks the way must stay.
        !(feature.is(role::SCENERY) || feature.is(role::WILD))
            || names::placed(canvas).space.is_clear(&body, 0.0, |taken| taken == Taken::Name)
    });
    let foot = |feature: &Feature| feature.anchor().y + 0.45 * feature.radius();
    scenery.sort_by_cached_key(|feature| (foot(feature) * 1e6) as i64);
    let mut depths = canvas.surface.walls.map(|_, _| 0);
    for feature in scenery {
        let (Point { x, y }, radius) = (feature.anchor(), feature.radius() * scale);
        let nodes = || {
            canvas.surface.walls.nodes_in(Rect::new(
                x - 0.8 * radius,
                y - 0.9 * radius,
                x + 0.8 * radius,
                y + if feature.is(role::CANOPY) || feature.is(role::FOLIAGE) { 0.85 } else { 0.55 }
                    * radius,
            ))
        };
        let depth = nodes().map(|(node, _)| depths[node]).max().unwrap_or(0);
        nodes().for_each(|(node, _)| depths[node] = depth + 1);
        stack.push((depth, feature));
    }
    stack
}
