//! SVG in real millimetres: only paths and reused glyphs, which every editor draws alike.

use super::path_data::{figure_data, path_data, strokes_data};
use crate::document::{SVG_ELEMENT, SVG_NAMESPACE};
use crate::font::{Font, Shaped};
use crate::geom::{Point, Vec2, angle_of, nearest_whole};
use crate::scene::{Color, Item, Layer, Scene, Stroke};
use rayon::prelude::*;
use std::fmt::Write;
use svg::Node;
use svg::node::element::{Definitions, Element, Group, Title};
use svg::node::{Blob, Text};

/// A fiftieth of a millimetre is finer than print, and keeps most numbers to two digits.
const UNITS_PER_MM: f64 = 50.0;
/// Hatching and stipple are meant to be uneven, so they take units this much larger.
const STROKE_UNIT: f64 = 3.0;
/// To each unit of a figure, which keeps half cells exact.
const FIGURE_UNITS: f64 = 100.0;
const UNITS_PER_EM: f64 = 320.0;
/// Room that is never written to costs nothing, and growing would copy all the rest.
const USUAL_SIZE: usize = 1 << 19;

pub fn svg(scene: Scene, carrier: Option<Carrier>) -> String {
    let document = document(&scene, carrier, 0.0);
    rayon::join(|| text(document), || drop(scene)).0
}

/// For drawing in pixels `pixel` millimetres wide. The ends of strokes too thin to show them are
/// square, which is far quicker to draw.
pub fn svg_for_pixels(scene: &Scene, pixel: f64) -> String {
    text(document(scene, None, 2.6 * pixel))
}

fn document(scene: &Scene, carrier: Option<Carrier>, square_below: f64) -> svg::Document {
    let (width, height) = (short(scene.size.width), short(scene.size.height));
    let mut document = svg::Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
        .set("width", format!("{width}mm"))
        .set("height", format!("{height}mm"))
        .set("viewBox", format!("0 0 {width} {height}"))
        .add(Title::new(&scene.title));
    let glyphs = Glyphs::of(scene);
    let layers = scene.layers.par_iter().with_max_len(1).filter(|layer| !layer.items.is_empty());
    let (definitions, layers): (_, Vec<Group>) = rayon::join(
        || glyphs.definitions(),
        || layers.map(|one| layer(one, &glyphs, square_below)).collect(),
    );
    carrier.into_iter().for_each(|Carrier(saved_map)| document.append(saved_map));
    document.append(definitions);
    layers.into_iter().for_each(|layer| document.append(layer));
    document
}

fn text(document: svg::Document) -> String {
    let mut text = String::with_capacity(USUAL_SIZE);
    let _ = writeln!(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{document}");
    text.shrink_to_fit();
    text
}

/// A saved map as an SVG holds it, which can be made while the map is drawn.
pub struct Carrier(Blob);

impl Carrier {
    pub fn new(saved_map: String) -> Self {
        let mut carrier = Element::new(format!("cavegen:{SVG_ELEMENT}"));
        carrier.assign("xmlns:cavegen", SVG_NAMESPACE);
        carrier.append(Text::new(saved_map));
        let mut metadata = Element::new("metadata");
        metadata.append(carrier);
        Self(Blob::new(metadata.to_string()))
    }
}

// Items are written as blobs. Apart from a text's label they hold only our own numbers, and
// escaping those again would take longer than writing them.

fn layer(layer: &Layer, glyphs: &Glyphs, square_below: f64) -> Group {
    let group = Group::new()
        .set("inkscape:groupmode", "layer")
        .set("inkscape:label", layer.name.as_str())
        .set("transform", format!("scale({})", 1.0 / UNITS_PER_MM))
        .set("fill", "none")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    let items = layer.items.par_iter().with_max_len(8);
    let blobs: Vec<Blob> = items.map(|one| Blob::new(item(one, glyphs, square_below))).collect();
    blobs.into_iter().fold(group, Group::add)
}

fn item(item: &Item, glyphs: &Glyphs, square_below: f64) -> String {
    let path = |data: String, fill, stroke, unit: f64, extra: &str| {
        ["<path", &paints(fill, stroke, UNITS_PER_MM / unit), extra, " d=\"", &data, "\"/>"]
            .concat()
    };
    match item {
        Item::Path { path: outline, fill, stroke } => {
            path(path_data(outline.iter(), UNITS_PER_MM), *fill, *stroke, 1.0, "")
        }
        Item::Figure { figure, origin, unit, fill, stroke } => {
            let (origin, unit) =
                (origin.to_vec2() * UNITS_PER_MM, unit * UNITS_PER_MM / FIGURE_UNITS);
            let [x, y] = [origin.x, origin.y].map(short);
            let place = format!(" transform=\"translate({x} {y})scale({unit:.7})\"");
            path(figure_data(figure, FIGURE_UNITS), *fill, *stroke, unit, &place)
        }
        Item::Strokes { lines, stroke } => {
            let data = strokes_data(lines, UNITS_PER_MM / STROKE_UNIT);
            let (mut stroke, mut extra) = (*stroke, format!(" transform=\"scale({STROKE_UNIT})\""));
            if stroke.width < square_below {
                extra.push_str(" stroke-linecap=\"square\"");
                // A square dot of the same area as the round one.
                if lines[0][..2] == lines[0][2..] {
                    stroke.width *= std::f64::consts::FRAC_PI_4.sqrt();
                }
            }
            path(data, None, Some(stroke), STROKE_UNIT, &extra)
        }
        Item::Text { text, origin, size, color, halo } => {
            inked(&glyphs.line(text), text, (*origin, *size), *color, *halo)
        }
        Item::Lettering { text, places, size, color, halo } => {
            let origin = places.first().map_or(Point::ZERO, |place| place.0);
            inked(&glyphs.curve(text, places, origin, *size), text, (origin, *size), *color, *halo)
        }
    }
}

/// The `uses` of a text's glyphs, in their place and colour, over their halo.
fn inked(
    uses: &str,
    text: &Shaped,
    (origin, size): (Point, f64),
    color: Color,
    halo: Option<Stroke>,
) -> String {
    let [x, y] = [origin.x, origin.y].map(|value| nearest_whole(value * UNITS_PER_MM));
    let scale = (size * UNITS_PER_MM / UNITS_PER_EM * 1e5).round() / 1e5;
    let place = format!(" transform=\"translate({x} {y})scale({scale})\">\n");
    let group = |label: &str, fill, stroke| {
        let paints = paints(Some(fill), stroke, UNITS_PER_EM / size);
        ["<g", label, &paints, &place, uses, "\n</g>"].concat()
    };
    let label = Text::new(text.text.as_str()).to_string().replace('"', "&quot;");
    let letters = group(&[" aria-label=\"", &label, "\""].concat(), color, None);
    match halo {
        Some(halo) => group("", halo.color, Some(halo)) + "\n" + &letters,
        None => letters,
    }
}

/// The attributes for a fill and a stroke, where a millimetre is so many `units`.
fn paints(fill: Option<Color>, stroke: Option<Stroke>, units: f64) -> String {
    let mut attributes = String::with_capacity(64);
    for (name, color) in [("fill", fill), ("stroke", stroke.map(|stroke| stroke.color))] {
        let Some(Color { rgb: [r, g, b], alpha }) = color else { continue };
        let _ = write!(attributes, " {name}=\"#{:06x}\"", u32::from_be_bytes([0, r, g, b]));
        if alpha < u8::MAX {
            let _ = write!(attributes, " {name}-opacity=\"{}\"", short(f64::from(alpha) / 255.0));
        }
    }
    if let Some(stroke) = stroke {
        let _ = write!(attributes, " stroke-width=\"{}\"", short(stroke.width * units));
    }
    attributes
}

fn short(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// A number in letters, as an id is written thousands of times and cannot start with a digit.
struct Id(u32);

impl Id {
    fn write(self, out: &mut String) {
        if self.0 >= 26 {
            Id(self.0 / 26 - 1).write(out);
        }
        out.push(char::from(b'a' + (self.0 % 26) as u8));
    }
}

/// The fonts of a scene, each with the number in the id of every glyph, or 0 for one that is unused.
struct Glyphs(Vec<(Font, Vec<u32>)>);

impl Glyphs {
    fn of(scene: &Scene) -> Self {
        let (Self(mut fonts), mut count) = (Self(Vec::new()), 0);
        for text in scene.texts() {
            let index =
                fonts.iter().position(|(font, _)| *font == text.font).unwrap_or_else(|| {
                    fonts.push((text.font.clone(), Vec::new()));
                    fonts.len() - 1
                });
            let ids = &mut fonts[index].1;
            for glyph in text.inked().map(|glyph| glyph.id as usize) {
                if glyph >= ids.len() {
                    ids.resize(glyph + 1, 0);
                }
                if ids[glyph] == 0 {
                    count += 1;
                    ids[glyph] = count;
                }
            }
        }
        Self(fonts)
    }

    fn definitions(&self) -> Definitions {
        let of_font = |(font, ids): &(Font, Vec<u32>)| {
            let mut paths = String::new();
            let used = || (0..).zip(ids).filter(|&(_, &id)| id > 0);
            for (outline, (_, &id)) in font.outlines(used().map(|(glyph, _)| glyph)).zip(used()) {
                paths.push_str("<path id=\"");
                Id(id).write(&mut paths);
                paths.extend(["\" d=\"", &path_data(outline.iter(), UNITS_PER_EM), "\"/>"]);
            }
            Blob::new(paths)
        };
        let fonts: Vec<Blob> = self.0.par_iter().map(of_font).collect();
        fonts.into_iter().fold(Definitions::new(), Definitions::add)
    }

    fn line(&self, text: &Shaped) -> String {
        let mut uses = String::with_capacity(32 * text.glyphs.len());
        for (_, ids) in self.0.iter().filter(|(font, _)| *font == text.font) {
            for glyph in text.inked() {
                let [x, y] = [glyph.offset.x, glyph.offset.y]
                    .map(|ems| (ems * UNITS_PER_EM + 0.5f64.copysign(ems)) as i32);
                uses.push_str("<use xlink:href=\"#");
                Id(ids[glyph.id as usize]).write(&mut uses);
                uses.extend(["\" x=\"", itoa::Buffer::new().format(x)]);
                if y != 0 {
                    uses.extend(["\" y=\"", itoa::Buffer::new().format(y)]);
                }
                uses.push_str("\"/>");
            }
        }
        uses
    }

    fn curve(&self, text: &Shaped, places: &[(Point, Vec2)], origin: Point, size: f64) -> String {
        let mut uses = String::new();
        for (_, ids) in self.0.iter().filter(|(font, _)| *font == text.font) {
            for (id, &(at, facing)) in
                text.glyphs.iter().zip(places).filter_map(|(glyph, place)| {
                    Some((*ids.get(glyph.id as usize).filter(|&&id| id > 0)?, place))
                })
            {
                let (at, angle) =
                    (((at - origin) * UNITS_PER_EM / size).round(), angle_of(facing).to_degrees());
                uses.push_str("<use xlink:href=\"#");
                Id(id).write(&mut uses);
                let _ = write!(
                    uses,
                    "\" transform=\"translate({} {})rotate({angle:.1})\"/>",
                    at.x + 0.0,
                    at.y + 0.0
                );
            }
        }
        uses
    }
}
