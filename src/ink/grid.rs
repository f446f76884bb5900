//! The grid: light, cracked, a little unsteady, and stopping short of the walls.

use super::strokes::{Strokes, in_strips};
use super::surface::{Cover, Surface};
use super::zone::{Zone, row_by_row};
use crate::geom::{Line, Point, Rect, Vec2, heading};
use crate::scene::{Color, Item};
use crate::seed::{Dice, Seed};
use crate::style::{Grid, Ruling};
use kurbo::ParamCurve;
use std::ops::Range;

/// A side of a cell is tested against the walls in so many parts.
const PARTS: usize = 12;
/// The side of a hexagon that is one cell across its flats.
const HEX_SIDE: f64 = 0.577_350_269_189_625_8;
const DOT: f64 = 0.1;
const ROWS_IN_STRIP: usize = 10;

/// A `shape` replaces that of the `ruling`.
pub fn draw(
    surface: &Surface,
    zones: &[Zone],
    ruling: &Ruling,
    shape: Option<Grid>,
    color: Color,
) -> Vec<Item> {
    // Figures need every square whole.
    let exact = Ruling { broken: 0.0, wobble: 0.0, ..*ruling };
    let ruling = if surface.is_for_play() { &exact } else { ruling };
    let (seed, shape) = (Seed::new("grid"), shape.unwrap_or(ruling.shape));
    let width = if shape == Grid::Dots { DOT.max(ruling.width) } else { ruling.width };
    let unsteady = |point: Point| point + seed.near(point).offset() * ruling.wobble;
    let row_height = if shape == Grid::Hex { 1.5 * HEX_SIDE } else { 1.0 };
    let strip = |zone: &Zone, corners| {
        let mut strokes = surface.strokes(color, width);
        for (column, row) in row_by_row(corners) {
            let (shift, arms): (f64, &[(f64, f64)]) = match shape {
                Grid::Hex => (
                    (row & 1) as f64 / 2.0,
                    &[(0.0, -HEX_SIDE), (-0.5, HEX_SIDE / 2.0), (0.5, HEX_SIDE / 2.0)],
                ),
                _ => (0.0, &[(1.0, 0.0), (0.0, 1.0)]),
            };
            let corner = Point::new(column as f64 + shift, row as f64 * row_height);
            if zone.rough_depth(corner) < -1.0 {
                continue;
            }
            if shape == Grid::Dots {
                if zone.depth(corner) > ruling.gap + DOT && is_clear(surface, corner, corner) {
                    strokes.add(Line::new(corner, corner));
                }
                continue;
            }
            let (start, seed) = (unsteady(corner), seed.at(column, row));
            for (index, &arm) in arms.iter().enumerate() {
                let line = Line::new(start, unsteady(corner + Vec2::from(arm)));
                side(surface, zone, line, ruling, seed.nth(2 + index), &mut strokes);
            }
            if seed.nth(6).unit() < ruling.cracks {
                crack(zone, start, &mut seed.nth(7).dice(), &mut strokes);
            }
        }
        strokes.finish()
    };
    let ruled = |zone: &Zone| {
        let ([columns, _], [_, rows]) = (zone.squares(1.0), zone.squares(row_height));
        let corners = |squares: &Range<i64>| squares.start..squares.end + 1;
        in_strips(corners(&rows), ROWS_IN_STRIP, |rows| strip(zone, [corners(&columns), rows]))
    };
    zones.iter().filter(|_| surface.shows_detail() && shape != Grid::None).flat_map(ruled).collect()
}

/// A jagged line from a corner of the grid, which may fork.
fn crack(zone: &Zone, mut from: Point, dice: &mut Dice, strokes: &mut Strokes) {
    let bearing = dice.angle();
    let is_open = |point: Point| zone.depth(point) > 0.1 && !zone.is_taken(point);
    for _ in 0..dice.count([3, 6]) {
        let mut onward =
            |swerve| from + heading(bearing + dice.spread(swerve)) * dice.between(0.1, 0.26);
        let (to, twig) = (onward(0.9), onward(1.7));
        if !is_open(from) || !is_open(to) {
            return;
        }
        if dice.chance(0.3) && is_open(twig) {
            strokes.add(Line::new(twig, from));
        }
        strokes.add(Line::new(from, to));
        from = to;
    }
}

/// How far along its side the middle of a part is.
fn share(part: usize) -> f64 {
    (part as f64 + 0.5) / PARTS as f64
}

/// Whether the grid may run anywhere in the box between two points.
fn is_clear(surface: &Surface, from: Point, to: Point) -> bool {
    surface.is_for_play() || !surface.cover.holds_in(Rect::from_points(from, to), &Cover::Thing)
}

fn side(
    surface: &Surface,
    zone: &Zone,
    side: Line,
    ruling: &Ruling,
    seed: Seed,
    strokes: &mut Strokes,
) {
    let room = zone.depth(side.midpoint()) - ruling.gap;
    if room < -0.55 {
        return;
    }
    // The pen lifts between crossings, never at one, so that every square can still be counted.
    let mut dice = seed.dice();
    let lift = dice.chance(ruling.broken * 1.8).then(|| {
        let (middle, length) = (dice.between(0.4, 0.6), ruling.broken * dice.between(0.4, 1.1));
        middle - length / 2.0..middle + length / 2.0
    });
    let is_crossed = !is_clear(surface, side.p0, side.p1);
    let is_inked = |share: f64| {
        let (point, may_meet_edge) = (side.eval(share), room <= (share - 0.5).abs() + 0.05);
        lift.as_ref().is_none_or(|lift| !lift.contains(&share))
            && (!may_meet_edge || zone.depth(point) > ruling.gap)
            && (!is_crossed || zone.cover(point) != Cover::Thing)
    };
    let inked: [bool; PARTS] = std::array::from_fn(|part| is_inked(share(part)));
    let mut start = 0;
    for run in inked.chunk_by(|a, b| a == b) {
        let end = start + run.len();
        if run[0] {
            strokes.add(side.subsegment(start as f64 / PARTS as f64..end as f64 / PARTS as f64));
        }
        start = end;
    }
}
