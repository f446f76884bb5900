//! The grid: light, broken, a little unsteady, and stopping short of the walls.

use super::canvas::Canvas;
use super::zone::Zone;
use crate::geom::{Line, Point, Vec2};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Grid;
use kurbo::{BezPath, ParamCurve};

/// A side of a cell is tested against the walls in so many parts.
const PARTS: usize = 12;

pub fn draw(canvas: &Canvas, zones: &[Zone], grid: &Grid, color: Color) -> Vec<Item> {
    let (seed, mut path) = (Seed::new("grid"), BezPath::new());
    let node = |column: i64, row: i64| {
        let seed = seed.at(column, row);
        let tremor = Vec2::new(seed.unit() - 0.5, seed.nth(1).unit() - 0.5) * 2.0 * grid.wobble;
        Point::new(column as f64, row as f64) + tremor
    };
    for zone in zones.iter().filter(|_| canvas.shows_detail()) {
        for (column, row) in zone.squares(1.0) {
            let corner = node(column, row);
            if zone.depth(corner) < -1.0 {
                continue;
            }
            for (index, end) in
                [node(column + 1, row), node(column, row + 1)].into_iter().enumerate()
            {
                side(
                    zone,
                    Line::new(corner, end),
                    grid,
                    seed.at(column, row).nth(2 + index),
                    &mut path,
                );
            }
        }
    }
    canvas.strokes(&path, color, grid.width)
}

fn side(zone: &Zone, side: Line, grid: &Grid, seed: Seed, path: &mut BezPath) {
    // The pen lifts between crossings, never at one, so that every square can still be counted.
    let mut dice = seed.dice();
    let lift = dice.chance(grid.broken * 1.8).then(|| {
        let (middle, length) = (dice.between(0.4, 0.6), grid.broken * dice.between(0.4, 1.1));
        middle - length / 2.0..middle + length / 2.0
    });
    let is_all_inside = zone.depth(side.midpoint()) > grid.gap + 0.6;
    let is_inked = |part: &usize| {
        let share = (*part as f64 + 0.5) / PARTS as f64;
        !lift.as_ref().is_some_and(|lift| lift.contains(&share))
            && (is_all_inside || zone.depth(side.eval(share)) > grid.gap)
    };
    let mut start = None;
    for part in 0..=PARTS {
        match (start, part < PARTS && is_inked(&part)) {
            (None, true) => start = Some(part),
            (Some(first), false) => {
                path.move_to(side.eval(first as f64 / PARTS as f64));
                path.line_to(side.eval(part as f64 / PARTS as f64));
                start = None;
            }
            _ => {}
        }
    }
}
