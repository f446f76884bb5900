//! SVG in real millimetres: only paths and reused glyphs, which every editor draws alike.

use super::glyphs::{Glyphs, UNITS_PER_EM};
use super::path_data::{arc_path_data, path_data, strokes_data};
use crate::document::{SVG_ELEMENT, SVG_NAMESPACE, sealed};
use crate::geom::{Point, round_to};
use crate::scene::{Color, Item, Layer, Scene, Stroke, coats};
use crate::text::Shaped;
use kurbo::BezPath;
use rayon::prelude::*;
use svg::node::element::{Element, Group, Path, Title};
use svg::node::{Blob, Text};
use svg::{Document, Node};

/// A fiftieth of a millimetre is finer than print, and keeps most numbers to two digits.
const UNITS_PER_MM: f64 = 50.0;
/// Hatching and stipple are meant to be uneven, so they take units this much larger.
const STROKE_UNIT: f64 = 3.0;
/// To each unit of a path of arcs, which keeps half cells exact.
const ARC_PATH_UNITS: f64 = 100.0;
/// The alpha below which nobody can see whether an edge is smoothed.
const FAINT: u8 = 27;
const ITEMS_IN_RUN: usize = 32;
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// With a `saved_map` in its metadata, it can be opened again.
pub fn svg(scene: &Scene, saved_map: Option<String>) -> String {
    let has_map = saved_map.is_some();
    let mut document = blank(scene).add(Title::new(&scene.title));
    if let Some(saved_map) = saved_map {
        document.append(metadata(saved_map));
    }
    let glyphs = Glyphs::of(scene);
    let layers = scene.layers.par_iter().filter(|layer| !layer.items.is_empty());
    let layers: Vec<Group> = layers.map(|one| layer(one, &glyphs)).collect();
    let document = layers.into_iter().fold(document.add(glyphs.definitions()), Document::add);
    let text = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{document}\n");
    if has_map { sealed(text) } else { text }
}

/// A document for each run of items, so that cores can share the reading. Each item is a group at its top, so that a
/// band can skip those outside it. They are for drawing in pixels `pixel` millimetres wide: the ends of strokes too
/// thin to show them are square, and faint fills are not smoothed, which is far quicker.
pub fn svgs_for_pixels(scene: &Scene, pixel: f64) -> impl ParallelIterator<Item = String> {
    let (glyphs, size) = (Glyphs::of(scene), scene.size * UNITS_PER_MM);
    let definitions = Blob::new(glyphs.definitions().to_string());
    let items: Vec<&Item> = scene.items().collect();
    items.into_par_iter().chunks(ITEMS_IN_RUN).with_max_len(1).map(move |run| {
        let mut document =
            with_pen(Document::new().set("width", size.width).set("height", size.height));
        if run.iter().any(|item| matches!(item, Item::Text { .. } | Item::Lettering { .. })) {
            document.append(definitions.clone());
        }
        let group =
            |item| elements(item, &glyphs, 2.6 * pixel).into_iter().fold(Group::new(), Group::add);
        run.into_iter()
            .map(group)
            .fold(document.set("xmlns:xlink", XLINK), Document::add)
            .to_string()
    })
}

fn blank(scene: &Scene) -> Document {
    let [width, height] = [scene.size.width, scene.size.height].map(|side| round_to(side, 3));
    Document::new()
        .set("xmlns:xlink", XLINK)
        .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
        .set("width", format!("{width}mm"))
        .set("height", format!("{height}mm"))
        .set("viewBox", (0, 0, width, height))
}

fn metadata(saved_map: String) -> Element {
    let mut map = Element::new(format!("cavegen:{SVG_ELEMENT}"));
    map.assign("xmlns:cavegen", SVG_NAMESPACE);
    map.append(Text::new(saved_map));
    let mut metadata = Element::new("metadata");
    metadata.append(map);
    metadata
}

fn layer(layer: &Layer, glyphs: &Glyphs) -> Group {
    let group = Group::new()
        .set("inkscape:groupmode", "layer")
        .set("inkscape:label", layer.name.as_str())
        .set("transform", format!("scale({})", 1.0 / UNITS_PER_MM));
    let items = layer.items.par_iter().flat_map_iter(|item| elements(item, glyphs, 0.0));
    items.collect::<Vec<_>>().into_iter().fold(with_pen(group), Group::add)
}

/// Gives `node` what all the paths in it inherit.
fn with_pen<T: Node>(mut node: T) -> T {
    node.assign("fill", "none");
    node.assign("stroke-linecap", "round");
    node.assign("stroke-linejoin", "round");
    node
}

fn elements(item: &Item, glyphs: &Glyphs, square_below: f64) -> Vec<Element> {
    let path = match item {
        Item::Path { path, fill, stroke } => {
            let mut element = painted(Path::new(), *fill, *stroke, UNITS_PER_MM);
            if square_below > 0.0 && stroke.is_none() && fill.is_some_and(|own| own.alpha < FAINT) {
                element.assign("shape-rendering", "crispEdges");
            }
            element.set("d", path_data(path.iter(), UNITS_PER_MM))
        }
        Item::Gradient { contours, color } if square_below > 0.0 => return bands(contours, *color),
        Item::Gradient { contours, color } => {
            let coat = |(path, color): (&BezPath, Color)| {
                let data = path_data(path.iter(), UNITS_PER_MM);
                painted(Path::new(), Some(color), None, UNITS_PER_MM).set("d", data).into()
            };
            return coats(contours, *color).map(coat).collect();
        }
        Item::ArcPath { arc_path, origin, unit, fill, stroke } => {
            let unit = unit * UNITS_PER_MM / ARC_PATH_UNITS;
            let [x, y] = [origin.x, origin.y].map(|value| round_to(value * UNITS_PER_MM, 3));
            painted(Path::new(), *fill, *stroke, UNITS_PER_MM / unit)
                .set("transform", format!("translate({x} {y})scale({})", round_to(unit, 7)))
                .set("d", arc_path_data(arc_path, ARC_PATH_UNITS))
        }
        Item::Strokes { lines, stroke } => {
            let (mut path, mut stroke) = (Path::new(), *stroke);
            if stroke.width < square_below {
                path.assign("stroke-linecap", "square");
                // A square dot of the same area as the round one.
                if lines[0][..2] == lines[0][2..] {
                    stroke.width *= std::f64::consts::FRAC_PI_4.sqrt();
                }
            }
            painted(path, None, Some(stroke), UNITS_PER_MM / STROKE_UNIT)
                .set("transform", format!("scale({STROKE_UNIT})"))
                .set("d", strokes_data(lines, UNITS_PER_MM / STROKE_UNIT))
        }
        Item::Text { text, origin, size, color, halo } => {
            return lettered(glyphs.line(text), text, (*origin, *size), *color, *halo);
        }
        Item::Lettering { text, places, size, color, halo } => {
            let origin = places.first().map_or(Point::ZERO, |place| place.0);
            let uses = glyphs.curve(text, places, origin, *size);
            return lettered(uses, text, (origin, *size), *color, *halo);
        }
    };
    vec![path.into()]
}

/// A gradient as the bands between its contours, so that each pixel is painted once. They meet with no
/// seam only where edges are not smoothed, which no file that is kept can count on.
fn bands(contours: &[BezPath], color: Color) -> Vec<Element> {
    let data: Vec<String> =
        contours.iter().map(|own| path_data(own.iter(), UNITS_PER_MM)).collect();
    let band = |index: usize| {
        let color = color.with_opacity((index + 1) as f64 / contours.len() as f64);
        // Each contour's data starts from the origin.
        let inner = data.get(index + 1).map(|own| format!("M0 0{own}"));
        painted(Path::new(), Some(color), None, UNITS_PER_MM)
            .set("shape-rendering", "crispEdges")
            .set("fill-rule", "evenodd")
            .set("d", data[index].clone() + &inner.unwrap_or_default())
            .into()
    };
    (0..contours.len()).filter(|&index| !data[index].is_empty()).map(band).collect()
}

/// The `uses` of a text's glyphs, in their place and colour, over their halo.
fn lettered(
    uses: Blob,
    text: &Shaped,
    (origin, size): (Point, f64),
    color: Color,
    halo: Option<Stroke>,
) -> Vec<Element> {
    let [x, y] = [origin.x, origin.y].map(|value| round_to(value * UNITS_PER_MM, 0));
    let scale = round_to(size * UNITS_PER_MM / UNITS_PER_EM, 5);
    let group = |fill, stroke| {
        painted(Group::new(), Some(fill), stroke, UNITS_PER_EM / size)
            .set("transform", format!("translate({x} {y})scale({scale})"))
            .add(uses.clone())
    };
    let letters = group(color, None).set("aria-label", text.text.as_str());
    let halo = halo.map(|halo| group(halo.color, Some(halo)));
    halo.into_iter().chain([letters]).map(Element::from).collect()
}

/// Gives `node` a fill and a stroke, where a millimetre is so many `units`.
fn painted<T: Node>(mut node: T, fill: Option<Color>, stroke: Option<Stroke>, units: f64) -> T {
    for (name, color) in [("fill", fill), ("stroke", stroke.map(|stroke| stroke.color))] {
        let Some(Color { rgb: [red, green, blue], alpha }) = color else { continue };
        node.assign(name, format!("#{red:02x}{green:02x}{blue:02x}"));
        if alpha < u8::MAX {
            node.assign(format!("{name}-opacity"), round_to(f64::from(alpha) / 255.0, 3));
        }
    }
    if let Some(stroke) = stroke {
        node.assign("stroke-width", round_to(stroke.width * units, 3));
    }
    node
}
