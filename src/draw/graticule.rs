//! The grid over a whole chart: numbered hexes, squares or dots.

use super::atlas::USUAL_UNIT;
use super::canvas::Canvas;
use super::lettering::Setting;
use super::strokes::Strokes;
use crate::geom::{Hexes, Line, Point, Raster, Vec2, heading, line};
use crate::scene::Item;
use crate::style::{Graticule, Grid, Layer};
use std::f64::consts::FRAC_PI_3;

/// A hex has its number if it is this many times as tall.
const ROOM_FOR_NUMBER: f64 = 3.2;

/// About where the numbers of hexes will be, for names to keep off.
pub fn number_spots(canvas: &Canvas) -> impl Iterator<Item = Point> {
    let hexes = Hexes { area: canvas.view.map.frame, pitch: canvas.grid_pitch * canvas.view.zoom };
    hexes
        .all()
        .take_while(|_| canvas.grid == Some(Grid::Hex))
        .map(move |hex| number_spot(hexes, hex, 2.0))
}

fn number_spot(hexes: Hexes, hex: [i32; 2], size: f64) -> Point {
    hexes.centre(hex) - Vec2::new(0.0, hexes.pitch / 2.0 - 0.62 * size / USUAL_UNIT)
}

pub fn draw(canvas: &Canvas, layer: &Layer, graticule: &Graticule) -> Vec<Item> {
    let (frame, shape) = (canvas.view.map.frame, canvas.grid.unwrap_or(Grid::None));
    if shape == Grid::None || canvas.shapes(&layer.roles).next().is_none() {
        return Vec::new();
    }
    let pitch = canvas.grid_pitch * canvas.view.zoom;
    let afloat = graticule.afloat.unwrap_or(layer.color);
    let width = graticule.width * if shape == Grid::Dots { 4.0 } else { 1.0 };
    let mut strokes = [layer.color, afloat].map(|color| canvas.strokes(color, width));
    let mut rule = |from: Point, to: Point| {
        let points = line::subdivided(&[from, to], pitch / 40.0);
        let steps: Vec<Line> =
            line::segments(&points).filter(|step| frame.contains(step.midpoint())).collect();
        let is_wet = |step: &Line| afloat != layer.color && canvas.view.is_water(step.midpoint());
        for run in steps.chunk_by(|a, b| is_wet(a) == is_wet(b)) {
            strokes[usize::from(is_wet(&run[0]))].add(Line::new(run[0].p0, run[run.len() - 1].p1));
        }
    };
    if shape != Grid::Hex {
        let (corners, reach) =
            (Raster::new(frame, pitch, ()), if shape == Grid::Dots { 0.0 } else { pitch });
        for corner in corners.nodes().map(|node| corners.place(node)) {
            rule(corner, corner + Vec2::new(reach, 0.0));
            rule(corner, corner + Vec2::new(0.0, reach));
        }
        return strokes.into_iter().flat_map(Strokes::finish).collect();
    }
    let (hexes, size) =
        (Hexes { area: frame, pitch }, graticule.size * canvas.placement.cell / USUAL_UNIT);
    // Each hex rules its upper sides. A ring of them beyond the numbered ones closes the edge.
    let [columns, rows] = hexes.counts();
    for hex in (0..=columns + 1).flat_map(|column| (0..=rows + 1).map(move |row| [column, row])) {
        let corner =
            |index: i32| hexes.centre(hex) + heading(f64::from(index) * FRAC_PI_3) * hexes.side();
        (3..6).for_each(|index| rule(corner(index), corner(index + 1)));
    }
    let across = pitch * canvas.placement.cell;
    let number = |hex: [i32; 2]| {
        let top = number_spot(hexes, hex, graticule.size);
        let (text, setting) = (
            canvas.look.fonts.body.shape(&hexes.number(hex)),
            Setting::level(canvas.to_page(top), size),
        );
        canvas.names().room_for(&setting, &text, 0.0)?;
        let afloat = graticule.afloat.filter(|_| canvas.view.is_water(top));
        Some(setting.item(
            text,
            afloat.unwrap_or(layer.color),
            graticule.halo.filter(|_| afloat.is_none()),
        ))
    };
    let numbers = hexes.all().take_while(|_| across >= ROOM_FOR_NUMBER * size).filter_map(number);
    strokes.into_iter().flat_map(Strokes::finish).chain(numbers).collect()
}
