//! The one renderer. It knows roles and marks, never kinds of map or names of styles.
//!
//! Every mark is keyed on its position, so editing one room leaves distant ink as it was.

mod canvas;
mod furniture;
mod grid;
mod hatch;
mod insets;
mod key;
mod label;
mod page;
mod pen;
mod plan;
mod scatter;
mod stamp;
mod stipple;
mod strokes;
mod symbols;
mod ticks;
mod water;
mod zone;

pub use key::Key;
pub use page::Page;

use crate::font::Shaped;
use crate::map::role;
use crate::scene::{Layer, Scene};
use crate::style::{self, Mark};
use crate::view::{self, View};
use crate::{Result, Style};
use canvas::Canvas;
use key::KeyText;
use plan::{Contents, Plan};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// What a sheet is to have, beside its style.
#[derive(Clone, Copy)]
pub struct Request {
    pub page: Page,
    pub key: Key,
    pub has_section: bool,
}

/// Draws a whole sheet, and gives warnings about it.
pub fn sheet(mut view: View, style: &Style, request: Request) -> Result<(Scene, Vec<String>)> {
    let section = request.has_section.then(|| view::section(&view.map)).flatten();
    view.map.features.retain(|feature| section.is_some() || !feature.is(role::ROUTE));
    let (look, map) = (&*style.0, &view.map);
    let (text, legend) = (KeyText::new(map, &look.fonts, request.key), view::legend(map));
    let contents = Contents {
        frame: map.frame,
        section: section.as_ref().map(|section| section.map.frame),
        key: request.key,
        text: &text,
        legend: legend.len(),
    };
    let plan = Plan::new(request.page, &contents);
    let mut warnings: Vec<String> = plan.warnings(&contents).collect();
    if request.has_section && section.is_none() {
        warnings.push("there is no section, which needs the route of a whole GM's map".into());
    }

    let (size, placement) = (plan.size, plan.map);
    let (mut layers, around) = rayon::join(
        || {
            let canvas = Canvas::new(&view, look, placement);
            look.layers.par_iter().map(|one| layer(&canvas, one)).collect::<Vec<_>>()
        },
        || {
            let mut layers = furniture::layers(map, look, &plan);
            layers.extend(
                section.iter().zip(plan.section).map(|(view, at)| insets::section(view, look, at)),
            );
            layers.extend(
                (plan.words.legend.height() > 0.0)
                    .then(|| insets::legend(map, &legend, look, plan.words.legend)),
            );
            layers.push(furniture::words(plan.words, look));
            layers
        },
    );
    layers.insert(0, furniture::paper(look, size));
    layers.extend(around);
    let scene = Scene { title: map.title.clone(), size, layers };
    warnings.extend(missing_characters(&scene));
    Ok((scene, warnings))
}

fn layer(canvas: &Canvas, layer: &style::Layer) -> Layer {
    let color = layer.color;
    let zones = || canvas.zones(&layer.roles);
    let items = match &layer.mark {
        Mark::Fill => pen::fill(canvas, &layer.roles, color),
        Mark::Stroke(pen) => pen::stroke(canvas, layer, pen),
        Mark::Hatch(hatch) => hatch::draw(canvas, &zones(), hatch, color),
        Mark::Stipple(stipple) => stipple::draw(canvas, &zones(), layer, stipple),
        Mark::Scatter(scatter) => scatter::draw(canvas, &zones(), layer, scatter),
        Mark::Grid(grid) => grid::draw(canvas, &zones(), grid, color),
        Mark::Ticks(ticks) => ticks::ticks(canvas, layer, ticks),
        Mark::Treads(treads) => ticks::treads(canvas, layer, treads),
        Mark::Ripples(ripples) => water::ripples(canvas, &zones(), layer, ripples),
        Mark::Lines(lines) => water::lines(canvas, &zones(), layer, lines),
        Mark::Symbol(symbols) => symbols::draw(canvas, layer, symbols),
        Mark::Label(label) => label::draw(canvas, layer, label),
    };
    Layer { name: crate::phrase::capitalised(&layer.name.replace(['-', '_'], " ")), items }
}

fn missing_characters(scene: &Scene) -> Option<String> {
    let missing: BTreeSet<char> = scene.texts().flat_map(Shaped::missing).collect();
    let listed: Vec<String> =
        missing.iter().take(8).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    let more = if missing.len() > listed.len() { " and others" } else { "" };
    (!listed.is_empty()).then(|| {
        format!(
            "no font here has {}{more}; an empty box is drawn instead. A style's [fonts] can name a font file that does",
            listed.join(", ")
        )
    })
}
