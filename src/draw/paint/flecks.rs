//! The grain of a glaze: grit, leaves or blades, as thick as its paint is.

use crate::draw::canvas::Canvas;
use crate::geom::{Field, LIGHT, Noise, Point, Rect, Vec2, heading, lerp};
use crate::ink::add_ring;
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::{Flecks, Layer};
use kurbo::BezPath;
use rayon::prelude::*;

/// In cells. A renderer can skip the paths of the strips that it is not drawing.
const STRIP: usize = 3;

pub fn draw(
    canvas: &Canvas,
    layer: &Layer,
    flecks: &Flecks,
    strength: &Field,
    area: Rect,
) -> Vec<Item> {
    let (seed, surface) = (Seed::new(&layer.name), &canvas.surface);
    if flecks.colors.is_empty() || flecks.size[1] < canvas.speck() {
        return Vec::new();
    }
    let (cells, lie) = (area.expand(), Noise::new(seed, 2.5));
    let strip = |top: i64| {
        let mut paths = vec![BezPath::new(); flecks.colors.len()];
        let mut shadows = BezPath::new();
        let rows = top..(top + STRIP as i64).min(cells.y1 as i64);
        for (column, row) in crate::ink::row_by_row([cells.x0 as i64..cells.x1 as i64, rows]) {
            let (cell, corner) = (seed.at(column, row), Point::new(column as f64, row as f64));
            let mut nodes = strength.nodes_in(Rect::from_origin_size(corner, (1.0, 1.0)));
            if !nodes.any(|(node, _)| strength[node] > 0.0) {
                continue;
            }
            for index in 0..(flecks.density + cell.unit()) as usize {
                let own = cell.nth(index);
                let at = corner + (0.5, 0.5) + own.offset() * 0.5;
                if own.nth(0).unit() >= strength.at(at) {
                    continue;
                }
                let dice = &mut own.dice();
                // Most are small, and neighbours lie much the same way.
                let radius = lerp(flecks.size[0], flecks.size[1], dice.unit().powi(3));
                let long =
                    heading(3.0 * lie.at(at) + dice.spread(1.0)) * radius * flecks.stretch.sqrt();
                let short = long.turn_90() / flecks.stretch;
                let corners = [long, short, -long, -short].map(|out: Vec2| {
                    at + out * dice.between(0.7, 1.2) + short.turn_90() * dice.spread(0.4)
                });
                if corners.iter().all(|&corner| area.contains(corner)) {
                    if flecks.shadow > 0.0 {
                        add_ring(
                            &mut shadows,
                            corners.map(|corner| corner + LIGHT * 0.55 * short.length()),
                        );
                    }
                    add_ring(&mut paths[dice.count([0, flecks.colors.len() - 1])], corners);
                }
            }
        }
        let colored = paths.into_iter().zip(flecks.colors.iter().copied());
        let shadows = (shadows, Color::SHADOW.with_opacity(flecks.shadow));
        [shadows]
            .into_iter()
            .chain(colored)
            .filter_map(|(path, color)| surface.item(path, Some(color), None))
    };
    let tops: Vec<i64> = (cells.y0 as i64..cells.y1 as i64).step_by(STRIP).collect();
    tops.into_par_iter().flat_map_iter(strip).collect()
}
