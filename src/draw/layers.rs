//! Applies a style's layers to a canvas.

use super::canvas::Canvas;
use super::names;
use super::paint::{crags, glaze, heights, light, paving};
use super::{
    blocks, crop, graticule, hachures, label, outlines, scatter, shadow, shapes, symbols, ticks,
};
use crate::Kind;
use crate::ink::Placement;
use crate::ink::{grid, hatch, stipple, wash, water};
use crate::map::role;
use crate::scene::{Item, Layer};
use crate::style::{self, Mark, StyleData};
use crate::view::View;
use kurbo::{Point, Shape, Size};
use rayon::prelude::*;

/// The paper's marks take the page's longer side for so many cells, whatever the map's scale.
const PAPER_CELLS: f64 = 60.0;

pub fn draw(canvas: &Canvas, is_drawn: impl Fn(&style::Layer) -> bool + Sync) -> Vec<Layer> {
    let has_subject = |one: &style::Layer| match one.is_of_ground()
        || one.selects(role::WAY)
        || one.selects(role::APPROACH)
    {
        true => !canvas.view.open.is_empty(),
        false => {
            canvas.features(&one.roles).next().is_some()
                || canvas.shapes(&one.roles).next().is_some()
        }
    };
    let layers =
        canvas.look.layers.iter().filter(|one| !one.is_for_play || canvas.surface.is_for_play());
    let layers: Vec<&style::Layer> =
        layers.filter(|one| is_drawn(one) && has_subject(one)).collect();
    // A few layers are most of the work, so any one must be free to go to an idle core.
    layers.into_par_iter().with_max_len(1).map(|one| layer(canvas, one)).collect()
}

/// The bare page, with any stains and grain that the style gives it.
pub fn paper(kind: Kind, look: &StyleData, size: Size) -> Vec<Layer> {
    let sheet =
        Item::Path { path: size.to_rect().to_path(0.1), fill: Some(look.paper), stroke: None };
    let mut layers = vec![Layer::new("Paper", vec![sheet])];
    let is_of_paper = |layer: &style::Layer| layer.selects(role::PAPER);
    if look.layers.iter().any(is_of_paper) {
        let cell = (size.max_side() / PAPER_CELLS).max(4.0);
        // A little larger than the page, so that no wash stops short of its edge.
        let frame = (size / cell).to_rect().inflate(0.3, 0.3);
        let view = View::of_paper(kind, frame);
        let canvas = Canvas::new(&view, look, Placement { cell, origin: Point::ZERO });
        layers.extend(crop::to_area(draw(&canvas, is_of_paper), size.to_rect()));
    }
    layers
}

fn layer(canvas: &Canvas, layer: &style::Layer) -> Layer {
    let name = crate::phrase::capitalised(&layer.name.replace(['-', '_'], " "));
    let color = layer.color;
    let zones = || canvas.zones(&layer.roles);
    let items = match &layer.mark {
        Mark::Fill => outlines::fill(canvas, layer),
        Mark::Wash(wash) => wash::draw(&canvas.surface, &zones(), layer, wash),
        Mark::Stroke(pen) => outlines::stroke(canvas, layer, pen),
        Mark::Hatch(hatch) => hatch::draw(&canvas.surface, &zones(), hatch, color),
        Mark::Shadow(length) => shadow::draw(canvas, layer, *length),
        Mark::Stipple(stipple) => stipple::draw(&canvas.surface, &zones(), layer, stipple),
        Mark::Scatter(scatter) => scatter::draw(canvas, &zones(), layer, scatter),
        Mark::Grid(ruling) => grid::draw(&canvas.surface, &zones(), ruling, canvas.grid, color),
        Mark::Ticks(ticks) => ticks::ticks(canvas, layer, ticks),
        Mark::Hachures(strokes) => hachures::draw(canvas, layer, strokes),
        Mark::Treads(treads) => ticks::treads(canvas, layer, treads),
        Mark::Blocks(stones) => blocks::draw(canvas, layer, stones),
        Mark::Ripples(ripples) => water::ripples(&canvas.surface, &zones(), layer, ripples),
        Mark::Lines(lines) => water::lines(&canvas.surface, &zones(), layer, lines),
        Mark::Symbol(symbols) => symbols::draw(canvas, layer, symbols),
        Mark::Label(label) => label::draw(canvas, layer, label),
        Mark::Regions(colors, reach) => shapes::regions(canvas, layer, colors, *reach),
        Mark::Glaze(own) => glaze::draw(canvas, layer, own),
        Mark::Crags(own) => crags::draw(canvas, layer, own),
        Mark::Paving(own) => paving::draw(canvas, layer, own),
        Mark::Heights(lit) => heights::draw(canvas, layer, *lit),
        Mark::Light(_) if !canvas.is_lit => Vec::new(),
        Mark::Light(own) => light::draw(canvas, layer, own),
        Mark::River(widths) => shapes::rivers(canvas, layer, *widths),
        Mark::Names(_) => names::placed(canvas).items.get(&layer.name).cloned().unwrap_or_default(),
        Mark::Graticule(lines) => graticule::draw(canvas, layer, lines),
    };
    Layer { name, items }
}
