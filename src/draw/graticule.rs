//! The grid over a whole chart: numbered hexes, squares or dots.

use super::canvas::Canvas;
use super::lettering::Setting;
use super::names;
use super::names::number_spot;
use super::placed::DEFAULT_UNIT;
use crate::geom::{Line, Point, Raster, Vec2, heading, line};
use crate::ink::Strokes;
use crate::scene::Item;
use crate::style::{Graticule, Grid, Layer};
use std::f64::consts::FRAC_PI_3;

/// A hex has its number if it is this many times as tall.
const ROOM_FOR_NUMBER: f64 = 3.2;

pub fn draw(canvas: &Canvas, layer: &Layer, graticule: &Graticule) -> Vec<Item> {
    let (frame, shape) = (canvas.view.map.frame, canvas.grid.unwrap_or(Grid::None));
    if shape == Grid::None || canvas.shapes(&layer.roles).next().is_none() {
        return Vec::new();
    }
    let pitch = canvas.hexes.pitch;
    let afloat = graticule.afloat.unwrap_or(layer.color);
    let width = graticule.width * if shape == Grid::Dots { 4.0 } else { 1.0 };
    let mut strokes = [layer.color, afloat].map(|color| canvas.surface.strokes(color, width));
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
        (canvas.hexes, graticule.size * canvas.surface.placement.cell / DEFAULT_UNIT);
    // Each hex rules its upper sides. A ring of them beyond the numbered ones closes the edge.
    let [columns, rows] = hexes.counts();
    for hex in (0..=columns + 1).flat_map(|column| (0..=rows + 1).map(move |row| [column, row])) {
        let corner =
            |index: i32| hexes.centre(hex) + heading(f64::from(index) * FRAC_PI_3) * hexes.side();
        (3..6).for_each(|index| rule(corner(index), corner(index + 1)));
    }
    let across = pitch * canvas.surface.placement.cell;
    let number = |hex: [i32; 2]| {
        let top = number_spot(hexes, hex, graticule.size);
        frame.contains(top).then_some(())?;
        let (text, setting) = (
            canvas.look.fonts.body.shape(&hexes.number(hex)),
            Setting::level(canvas.surface.to_page(top), size),
        );
        names::placed(canvas).room_for(&setting, &text, 0.0)?;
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
