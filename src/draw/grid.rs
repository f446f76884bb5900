//! The grid: light, broken, a little unsteady, and stopping short of the walls.

use super::canvas::{Canvas, Cover};
use super::strokes::Strokes;
use super::zone::Zone;
use crate::geom::{Line, Point};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Grid;
use kurbo::ParamCurve;

/// A side of a cell is tested against the walls in so many parts.
const PARTS: usize = 12;

pub fn draw(canvas: &Canvas, zones: &[Zone], grid: &Grid, color: Color) -> Vec<Item> {
    let (seed, mut strokes) = (Seed::new("grid"), canvas.strokes(color, grid.width));
    let node = |column: i64, row: i64| {
        Point::new(column as f64, row as f64) + seed.at(column, row).offset() * grid.wobble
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
                    &mut strokes,
                );
            }
        }
    }
    strokes.finish()
}

fn side(zone: &Zone, side: Line, grid: &Grid, seed: Seed, strokes: &mut Strokes) {
    // The pen lifts between crossings, never at one, so that every square can still be counted.
    let mut dice = seed.dice();
    let lift = dice.chance(grid.broken * 1.8).then(|| {
        let (middle, length) = (dice.between(0.4, 0.6), grid.broken * dice.between(0.4, 1.1));
        middle - length / 2.0..middle + length / 2.0
    });
    let room = zone.depth(side.midpoint()) - grid.gap;
    if room < -0.55 {
        return;
    }
    let is_inked = |part: &usize| {
        let share = (*part as f64 + 0.5) / PARTS as f64;
        !lift.as_ref().is_some_and(|lift| lift.contains(&share))
            && zone.cover(side.eval(share)) < Cover::Thing
            && (room > (share - 0.5).abs() + 0.05 || zone.depth(side.eval(share)) > grid.gap)
    };
    let mut start = None;
    for part in 0..=PARTS {
        match (start, part < PARTS && is_inked(&part)) {
            (None, true) => start = Some(part),
            (Some(first), false) => {
                strokes
                    .add(side.subsegment(first as f64 / PARTS as f64..part as f64 / PARTS as f64));
                start = None;
            }
            _ => {}
        }
    }
}
