//! The grid: light, broken, a little unsteady, and stopping short of the walls.

use super::canvas::{Canvas, Cover};
use super::strokes::Strokes;
use super::zone::Zone;
use crate::geom::{Line, Point, Vec2, indices_of};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::{Grid, Ruling};
use kurbo::ParamCurve;

/// A side of a cell is tested against the walls in so many parts.
const PARTS: usize = 12;
/// The side of a hexagon that is one cell across its flats.
const HEX_SIDE: f64 = 0.577_350_269_189_625_8;
const DOT: f64 = 0.1;

pub fn draw(canvas: &Canvas, zones: &[Zone], ruling: &Ruling, color: Color) -> Vec<Item> {
    // Figures need every square whole.
    let exact = Ruling { broken: 0.0, wobble: 0.0, ..*ruling };
    let ruling = if canvas.is_for_play() { &exact } else { ruling };
    let is_clear = |zone: &Zone, point| canvas.is_for_play() || zone.cover(point) < Cover::Thing;
    let (seed, shape) = (Seed::new("grid"), canvas.grid.unwrap_or(ruling.shape));
    let width = if shape == Grid::Dots { DOT.max(ruling.width) } else { ruling.width };
    let mut strokes = canvas.strokes(color, width);
    let unsteady = |point: Point| point + seed.near(point).offset() * ruling.wobble;
    for zone in zones.iter().filter(|_| canvas.shows_detail() && shape != Grid::None) {
        let row_height = if shape == Grid::Hex { 1.5 * HEX_SIDE } else { 1.0 };
        let rows = (zone.bounds.y0 / row_height).floor() as i64
            ..=(zone.bounds.y1 / row_height).ceil() as i64;
        let columns = zone.bounds.x0.floor() as i64..=zone.bounds.x1.ceil() as i64;
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let (shift, arms): (f64, &[(f64, f64)]) = match shape {
                Grid::Hex => (
                    (row & 1) as f64 / 2.0,
                    &[(0.0, -HEX_SIDE), (-0.5, HEX_SIDE / 2.0), (0.5, HEX_SIDE / 2.0)],
                ),
                _ => (0.0, &[(1.0, 0.0), (0.0, 1.0)]),
            };
            let corner = Point::new(column as f64 + shift, row as f64 * row_height);
            if zone.rough_depth(corner) < -1.5 {
                continue;
            }
            let depth = zone.depth(corner);
            if shape == Grid::Dots && depth > ruling.gap + DOT && is_clear(zone, corner) {
                strokes.add(Line::new(corner, corner));
            } else if shape != Grid::Dots && depth >= -1.0 {
                for (index, &arm) in arms.iter().enumerate() {
                    let line = Line::new(unsteady(corner), unsteady(corner + Vec2::from(arm)));
                    side(
                        zone,
                        line,
                        ruling,
                        seed.at(column, row).nth(2 + index),
                        is_clear,
                        &mut strokes,
                    );
                }
            }
        }
    }
    strokes.finish()
}

fn side(
    zone: &Zone,
    side: Line,
    ruling: &Ruling,
    seed: Seed,
    is_clear: impl Fn(&Zone, Point) -> bool,
    strokes: &mut Strokes,
) {
    // The pen lifts between crossings, never at one, so that every square can still be counted.
    let mut dice = seed.dice();
    let lift = dice.chance(ruling.broken * 1.8).then(|| {
        let (middle, length) = (dice.between(0.4, 0.6), ruling.broken * dice.between(0.4, 1.1));
        middle - length / 2.0..middle + length / 2.0
    });
    let room = zone.depth(side.midpoint()) - ruling.gap;
    if room < -0.55 {
        return;
    }
    let is_lifted = |share: f64| lift.as_ref().is_some_and(|lift| lift.contains(&share));
    let is_inked = |part: usize| {
        let share = (part as f64 + 0.5) / PARTS as f64;
        let is_inside =
            || room > (share - 0.5).abs() + 0.05 || zone.depth(side.eval(share)) > ruling.gap;
        !is_lifted(share) && is_clear(zone, side.eval(share)) && is_inside()
    };
    // With a bare part before and after, the pen comes down and lifts by turns.
    let inked: [bool; PARTS + 2] =
        std::array::from_fn(|i| (1..=PARTS).contains(&i) && is_inked(i - 1));
    let mut changes = indices_of(inked.windows(2).map(|pair| pair[0] != pair[1]));
    while let (Some(down), Some(up)) = (changes.next(), changes.next()) {
        strokes.add(side.subsegment(down as f64 / PARTS as f64..up as f64 / PARTS as f64));
    }
}
