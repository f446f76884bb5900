//! The one renderer. It knows roles and marks, never kinds of map or names of styles.
//!
//! Every mark is keyed on its position, so editing one room leaves distant ink as it was.

mod canvas;
mod furniture;
mod grid;
mod hatch;
mod label;
mod page;
mod pen;
mod scatter;
mod stamp;
mod stipple;
mod strokes;
mod zone;

pub use page::Page;

use crate::font::Shaped;
use crate::scene::{Layer, Scene};
use crate::style::{self, Mark};
use crate::view::View;
use crate::{Result, Style};
use canvas::Canvas;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// Draws a whole sheet, and gives warnings about it.
pub fn sheet(view: &View, style: &Style, page: Page) -> Result<(Scene, Vec<String>)> {
    let (look, map) = (&*style.0, &view.map);
    let plan = page.plan(map.frame);
    let (mut layers, furniture) = rayon::join(
        || {
            let canvas = Canvas::new(view, look, plan.placement);
            look.layers.par_iter().map(|one| layer(&canvas, one)).collect::<Vec<_>>()
        },
        || furniture::layers(map, look, &plan),
    );
    layers.insert(0, furniture::paper(look, plan.size));
    layers.extend(furniture);
    let scene = Scene { title: map.title.clone(), size: plan.size, layers };
    let warnings = plan.warning().into_iter().chain(missing_characters(&scene)).collect();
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
        Mark::Label(label) => label::draw(canvas, layer, label),
    };
    let mut letters = layer.name.chars().map(|c| if matches!(c, '-' | '_') { ' ' } else { c });
    let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Layer { name, items }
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
