//! SVG in real millimetres: only paths and reused glyphs, which every editor draws alike.

use super::glyphs::{Glyphs, UNITS_PER_EM};
use super::markup::Markup;
use super::path_data::{figure_data, path_data, strokes_data};
use crate::document::{SVG_ELEMENT, SVG_NAMESPACE, seal};
use crate::geom::{Point, nearest_whole};
use crate::scene::{Color, Item, Layer, Scene, Stroke};
use crate::text::Shaped;
use rayon::prelude::*;

/// A fiftieth of a millimetre is finer than print, and keeps most numbers to two digits.
const UNITS_PER_MM: f64 = 50.0;
/// Hatching and stipple are meant to be uneven, so they take units this much larger.
const STROKE_UNIT: f64 = 3.0;
/// To each unit of a figure, which keeps half cells exact.
const FIGURE_UNITS: f64 = 100.0;
/// So many items are written as one piece of work.
const BATCH: usize = 8;

pub fn svg(scene: Scene, carrier: Option<Carrier>) -> Vec<u8> {
    let carries_map = carrier.is_some();
    let mut pieces = pieces(&scene, carrier, 0.0);
    if carries_map {
        let seal = seal(pieces.iter().map(Vec::as_slice));
        pieces.insert(pieces.len() - 1, seal.into_bytes());
    }
    rayon::join(move || pieces.concat(), || drop(scene)).0
}

/// For drawing in pixels `pixel` millimetres wide. The ends of strokes too thin to show them are
/// square, which is far quicker to draw.
pub fn svg_for_pixels(scene: &Scene, pixel: f64) -> Vec<u8> {
    pieces(scene, None, 2.6 * pixel).concat()
}

fn pieces(scene: &Scene, carrier: Option<Carrier>, square_below: f64) -> Vec<Vec<u8>> {
    let (glyphs, mut pieces) = (Glyphs::of(scene), vec![head(scene)]);
    let layers = scene.layers.par_iter().with_max_len(1).filter(|layer| !layer.items.is_empty());
    let (definitions, layers): (_, Vec<_>) = rayon::join(
        || glyphs.definitions(),
        || layers.map(|one| layer(one, &glyphs, square_below)).collect(),
    );
    pieces.extend(carrier.map(|Carrier(saved_map)| saved_map));
    pieces.push("<defs>\n".into());
    pieces.extend(definitions);
    pieces.push("</defs>\n".into());
    pieces.extend(layers.into_iter().flatten());
    pieces.push("</svg>\n".into());
    pieces
}

fn head(scene: &Scene) -> Vec<u8> {
    let (mut out, width, height) =
        (Markup::with_capacity(512), scene.size.width, scene.size.height);
    out.raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg height=\"").decimal(height, 3);
    out.raw("mm\" viewBox=\"0 0 ").decimal(width, 3).raw(" ").decimal(height, 3);
    out.raw("\" width=\"").decimal(width, 3).raw("mm\" xmlns=\"http://www.w3.org/2000/svg\"");
    out.raw(" xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"");
    out.raw(" xmlns:xlink=\"http://www.w3.org/1999/xlink\">\n");
    out.raw("<title>").text(&scene.title).raw("</title>\n");
    out.0
}

/// A saved map as an SVG holds it, which can be made while the map is drawn.
pub struct Carrier(Vec<u8>);

impl Carrier {
    pub fn new(saved_map: &str) -> Self {
        let mut out = Markup::with_capacity(saved_map.len() + 256);
        out.raw("<metadata>\n<cavegen:").raw(SVG_ELEMENT).raw(" xmlns:cavegen=");
        out.quoted(SVG_NAMESPACE).raw(">").text(saved_map);
        out.raw("</cavegen:").raw(SVG_ELEMENT).raw(">\n</metadata>\n");
        Self(out.0)
    }
}

fn layer(layer: &Layer, glyphs: &Glyphs, square_below: f64) -> Vec<Vec<u8>> {
    let mut head = Markup::with_capacity(256);
    head.raw("<g fill=\"none\" inkscape:groupmode=\"layer\" inkscape:label=").quoted(&layer.name);
    head.raw(" stroke-linecap=\"round\" stroke-linejoin=\"round\" transform=\"scale(");
    head.decimal(1.0 / UNITS_PER_MM, 3).raw(")\">\n");
    let batch = |items: &[Item]| {
        let mut out = Markup::with_capacity(items.iter().map(usual_bytes).sum());
        items.iter().for_each(|one| item(&mut out, one, glyphs, square_below));
        out.0
    };
    let mut pieces = vec![head.0];
    pieces.par_extend(layer.items.par_chunks(BATCH).with_max_len(1).map(batch));
    pieces.push("</g>\n".into());
    pieces
}

fn usual_bytes(item: &Item) -> usize {
    200 + match item {
        Item::Path { path, .. } => 8 * path.elements().len(),
        Item::Figure { figure, .. } => 8 * figure.0.len(),
        Item::Strokes { lines, .. } => 14 * lines.len(),
        Item::Text { text, .. } | Item::Lettering { text, .. } => 32 * text.glyphs.len(),
    }
}

fn item(out: &mut Markup, item: &Item, glyphs: &Glyphs, square_below: f64) {
    match item {
        Item::Path { path, fill, stroke } => {
            paints(out.raw("<path"), *fill, *stroke, UNITS_PER_MM);
            path_data(out.raw(" d=\""), path.iter(), UNITS_PER_MM);
        }
        Item::Figure { figure, origin, unit, fill, stroke } => {
            let (origin, unit) =
                (origin.to_vec2() * UNITS_PER_MM, unit * UNITS_PER_MM / FIGURE_UNITS);
            paints(out.raw("<path"), *fill, *stroke, UNITS_PER_MM / unit);
            out.raw(" transform=\"translate(").decimal(origin.x, 3).raw(" ").decimal(origin.y, 3);
            out.raw(")scale(").decimal(unit, 7).raw(")\"");
            figure_data(out.raw(" d=\""), figure, FIGURE_UNITS);
        }
        Item::Strokes { lines, stroke } => {
            let (mut stroke, is_square) = (*stroke, stroke.width < square_below);
            // A square dot of the same area as the round one.
            if is_square && lines[0][..2] == lines[0][2..] {
                stroke.width *= std::f64::consts::FRAC_PI_4.sqrt();
            }
            paints(out.raw("<path"), None, Some(stroke), UNITS_PER_MM / STROKE_UNIT);
            out.raw(" transform=\"scale(").decimal(STROKE_UNIT, 3).raw(")\"");
            out.raw(if is_square { " stroke-linecap=\"square\"" } else { "" });
            strokes_data(out.raw(" d=\""), lines, UNITS_PER_MM / STROKE_UNIT);
        }
        Item::Text { text, origin, size, color, halo } => {
            let uses = |out: &mut Markup| glyphs.line(out, text);
            return inked(out, uses, text, (*origin, *size), *color, *halo);
        }
        Item::Lettering { text, places, size, color, halo } => {
            let origin = places.first().map_or(Point::ZERO, |place| place.0);
            let uses = |out: &mut Markup| glyphs.curve(out, text, places, origin, *size);
            return inked(out, uses, text, (origin, *size), *color, *halo);
        }
    }
    out.raw("\"/>\n");
}

/// The `uses` of a text's glyphs, in their place and colour, over their halo.
fn inked(
    out: &mut Markup,
    uses: impl Fn(&mut Markup),
    text: &Shaped,
    (origin, size): (Point, f64),
    color: Color,
    halo: Option<Stroke>,
) {
    let [x, y] = [origin.x, origin.y].map(|value| nearest_whole(value * UNITS_PER_MM));
    let group = |out: &mut Markup, fill, stroke| {
        paints(out, Some(fill), stroke, UNITS_PER_EM / size);
        out.raw(" transform=\"translate(").whole(x).raw(" ").whole(y).raw(")scale(");
        uses(out.decimal(size * UNITS_PER_MM / UNITS_PER_EM, 5).raw(")\">\n"));
        out.raw("\n</g>\n");
    };
    if let Some(halo) = halo {
        group(out.raw("<g"), halo.color, Some(halo));
    }
    group(out.raw("<g aria-label=").quoted(&text.text), color, None);
}

/// The attributes for a fill and a stroke, where a millimetre is so many `units`.
fn paints(out: &mut Markup, fill: Option<Color>, stroke: Option<Stroke>, units: f64) {
    for (name, color) in [(" fill", fill), (" stroke", stroke.map(|stroke| stroke.color))] {
        let Some(Color { rgb, alpha }) = color else { continue };
        out.raw(name).raw("=\"#").hex(rgb).raw("\"");
        if alpha < u8::MAX {
            out.raw(name).raw("-opacity=\"").decimal(f64::from(alpha) / 255.0, 3).raw("\"");
        }
    }
    if let Some(stroke) = stroke {
        out.raw(" stroke-width=\"").decimal(stroke.width * units, 3).raw("\"");
    }
}
