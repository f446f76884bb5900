//! SVG in real millimetres: only paths and reused glyphs, which every editor draws alike.

use super::path_data::path_data;
use crate::document::{SVG_ELEMENT, SVG_NAMESPACE};
use crate::font::{Font, Shaped};
use crate::scene::{Color, Item, Layer, Scene, Stroke};
use kurbo::Point;
use std::collections::BTreeMap;
use svg::Node;
use svg::node::element::{Definitions, Element, Group, Path, Title, Use};
use svg::node::{Blob, Text};

/// A fiftieth of a millimetre is finer than print, and keeps most numbers to two digits.
const UNITS_PER_MM: f64 = 50.0;
const UNITS_PER_EM: f64 = 400.0;

pub fn svg(scene: &Scene, saved_map: Option<&str>) -> String {
    let (width, height) = (short(scene.size.width), short(scene.size.height));
    let mut document = svg::Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
        .set("width", format!("{width}mm"))
        .set("height", format!("{height}mm"))
        .set("viewBox", format!("0 0 {width} {height}"))
        .add(Title::new(&scene.title));
    if let Some(json) = saved_map {
        let mut carrier = Element::new(format!("cavegen:{SVG_ELEMENT}"));
        carrier.assign("xmlns:cavegen", SVG_NAMESPACE);
        carrier.append(Text::new(json));
        let mut metadata = Element::new("metadata");
        metadata.append(carrier);
        document.append(metadata);
    }
    let mut glyphs = Glyphs::default();
    let layers = scene.layers.iter().filter(|layer| !layer.items.is_empty());
    let layers: Vec<Group> = layers.map(|one| layer(one, &mut glyphs)).collect();
    document.append(glyphs.definitions);
    layers.into_iter().for_each(|layer| document.append(layer));
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{document}\n")
}

fn layer(layer: &Layer, glyphs: &mut Glyphs) -> Group {
    let mut group = Group::new()
        .set("inkscape:groupmode", "layer")
        .set("inkscape:label", layer.name.as_str())
        .set("transform", format!("scale({})", 1.0 / UNITS_PER_MM))
        .set("fill", "none")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    for item in &layer.items {
        match item {
            Item::Path { path, fill, stroke } => {
                let element = Path::new().set("d", path_data(path, UNITS_PER_MM));
                group.append(painted(element, *fill, *stroke, UNITS_PER_MM));
            }
            Item::Text { text, origin, size, color, halo } => {
                let line = glyphs.line(text, *origin, *size);
                if let Some(halo) = halo {
                    group.append(painted(
                        line.clone(),
                        Some(halo.color),
                        Some(*halo),
                        UNITS_PER_EM / size,
                    ));
                }
                group.append(painted(
                    line.set("aria-label", text.text.as_str()),
                    Some(*color),
                    None,
                    0.0,
                ));
            }
        }
    }
    group
}

fn painted<N: Node>(mut node: N, fill: Option<Color>, stroke: Option<Stroke>, units: f64) -> N {
    let paints = [("fill", fill), ("stroke", stroke.map(|stroke| stroke.color))];
    for (name, Color { rgb: [r, g, b], alpha }) in
        paints.into_iter().filter_map(|(n, c)| Some((n, c?)))
    {
        node.assign(name, format!("#{r:02x}{g:02x}{b:02x}"));
        if alpha < u8::MAX {
            node.assign(format!("{name}-opacity"), short(f64::from(alpha) / 255.0));
        }
    }
    if let Some(stroke) = stroke {
        node.assign("stroke-width", short(stroke.width * units));
    }
    node
}

fn short(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// Each glyph's outline, defined once.
#[derive(Default)]
struct Glyphs {
    fonts: Vec<Font>,
    /// By font and glyph. A space has no outline and so no id.
    ids: BTreeMap<(usize, u32), Option<String>>,
    definitions: Definitions,
}

impl Glyphs {
    fn line(&mut self, text: &Shaped, origin: Point, size: f64) -> Group {
        let font = self.fonts.iter().position(|font| *font == text.font).unwrap_or_else(|| {
            self.fonts.push(text.font.clone());
            self.fonts.len() - 1
        });
        let mut uses = String::new();
        for glyph in &text.glyphs {
            let count = self.ids.len();
            let id = self.ids.entry((font, glyph.id)).or_insert_with(|| {
                let (id, outline) = (format!("g{count}"), text.font.outline(glyph.id));
                (!outline.elements().is_empty()).then(|| {
                    self.definitions.append(
                        Path::new().set("id", &*id).set("d", path_data(&outline, UNITS_PER_EM)),
                    );
                    id
                })
            });
            let Some(id) = id else { continue };
            let offset = (glyph.offset * UNITS_PER_EM).round();
            let mut element = Use::new().set("xlink:href", format!("#{id}")).set("x", offset.x);
            if offset.y != 0.0 {
                element.assign("y", offset.y);
            }
            uses += &element.to_string();
        }
        let (origin, scale) =
            ((origin.to_vec2() * UNITS_PER_MM).round(), size * UNITS_PER_MM / UNITS_PER_EM);
        let scale = (scale * 1e5).round() / 1e5;
        Group::new()
            .set("transform", format!("translate({} {})scale({scale})", origin.x, origin.y))
            .add(Blob::new(uses))
    }
}
