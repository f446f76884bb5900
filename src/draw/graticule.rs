//! The grid over a whole chart: numbered hexes, squares or dots.

use super::atlas::USUAL_UNIT;
use super::canvas::Canvas;
use super::lettering::Setting;
use crate::geom::{Hexes, Line, Point, Raster, Vec2, heading, line};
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
    let pitch = canvas.grid_pitch * canvas.view.zoom;
    let mut strokes =
        canvas.strokes(layer.color, graticule.width * if shape == Grid::Dots { 4.0 } else { 1.0 });
    let mut rule = |from: Point, to: Point| {
        for run in
            line::runs(&line::subdivided(&[from, to], pitch / 60.0), |point| frame.contains(point))
        {
            strokes.add(Line::new(run[0], run[run.len() - 1]));
        }
    };
    if shape != Grid::Hex {
        let (corners, reach) =
            (Raster::new(frame, pitch, ()), if shape == Grid::Dots { 0.0 } else { pitch });
        for corner in corners.nodes().map(|node| corners.place(node)) {
            rule(corner, corner + Vec2::new(reach, 0.0));
            rule(corner, corner + Vec2::new(0.0, reach));
        }
        return strokes.finish();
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
        let (text, middle) =
            (canvas.look.fonts.body.shape(&hexes.number(hex)), canvas.to_page(hexes.centre(hex)));
        let mut settings = [-1.0, 1.0, 0.0].into_iter().map(|end| {
            Setting::level(middle + Vec2::new(0.0, end * (across / 2.0 - 0.62 * size)), size)
        });
        let setting = settings.find(|setting| canvas.names().room_for(setting, &text).is_some())?;
        Some(setting.item(text, layer.color, graticule.halo))
    };
    let numbers = hexes.all().take_while(|_| across >= ROOM_FOR_NUMBER * size).filter_map(number);
    strokes.finish().into_iter().chain(numbers).collect()
}
