//! Text on the map.

use super::canvas::Canvas;
use crate::geom::{Rect, Vec2};
use crate::map::Feature;
use crate::scene::{Item, Stroke};
use crate::style::{Label, Layer};
use kurbo::Shape;

/// The height of a figure, in ems.
const FIGURE_HEIGHT: f64 = 0.64;
/// Up to this cell size, in millimetres, a label keeps its printed size; past it, it grows too.
const DEFAULT_CELL: f64 = 5.5;

pub fn draw(canvas: &Canvas, layer: &Layer, label: &Label) -> Vec<Item> {
    let size = label.size * (canvas.surface.placement.cell / DEFAULT_CELL).max(1.0).sqrt()
        / canvas.surface.coarseness();
    let item = |feature: &Feature| {
        let text = canvas.look.fonts.heading.shape(feature.label.as_deref()?);
        let origin = canvas.surface.to_page(feature.anchor())
            + Vec2::new(-text.width, FIGURE_HEIGHT) * size / 2.0;
        let halo = label.halo.map(|color| Stroke { color, width: size * 0.36 });
        let badge = label.badge.map(|color| {
            let pill = Rect::from_center_size(
                canvas.surface.to_page(feature.anchor()),
                (size * (text.width + 0.4).max(1.4), size * 1.4),
            );
            Item::Path {
                path: pill.to_rounded_rect(size).to_path(0.01),
                fill: Some(color),
                stroke: None,
            }
        });
        Some(badge.into_iter().chain([Item::Text { text, origin, size, color: layer.color, halo }]))
    };
    canvas.features(&layer.roles).filter_map(item).flatten().collect()
}
