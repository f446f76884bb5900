//! The symbol that each point's role names, or one symbol repeated along lines.

use super::canvas::Canvas;
use super::stamp::Stamps;
use crate::geom::{heading, line};
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Layer, Symbols};

pub fn draw(canvas: &Canvas, layer: &Layer, symbols: &Symbols) -> Vec<Item> {
    let (seed, mut stamps) = (Seed::new("symbol"), Stamps::default());
    for feature in canvas.features(&layer.roles) {
        if let (Some(at), Some(symbol)) = (feature.point(), symbols.shape.or(feature.symbol())) {
            // No hand draws two of them quite upright.
            let dice = &mut seed.near(at).dice();
            if !seed.near(at).nth(0).dice().chance(symbols.chance) {
                continue;
            }
            let at = at + seed.near(at).offset() * symbols.wobble * 2.0;
            let angle = feature.angle.map_or_else(|| dice.spread(0.1), f64::to_radians);
            stamps.symbol(symbol, at, feature.radius(), heading(angle), dice);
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
    stamps.items(canvas, layer.color, symbols.fill, symbols.width)
}
