//! A book's cover, contents and page numbers. In millimetres.

use super::Request;
use super::artwork::map_layers;
use super::decorations::{self, outline, text};
use super::paragraph::SMALL_TEXT;
use super::plan::{HEADER_HEIGHT, MARGIN, content};
use crate::geom::{Line, Point, Rect};
use crate::ink::Placement;
use crate::scene::{Item, Layer, Link, Scene};
use crate::style::StyleData;
use crate::text::Font;
use crate::view::View;
use kurbo::{Shape, Size};

pub const ROWS_ON_PAGE: usize = 35;

/// One line of the contents.
pub struct Row {
    pub label: String,
    pub title: String,
    pub kind: String,
    /// From 1.
    pub page: usize,
}

fn paper(request: &Request) -> Size {
    request.page.filter(|page| !page.is_fitted()).unwrap_or_default().turns()[0]
}

/// One line of text, made smaller if it would be wider than `room`.
fn fitted(
    font: &Font,
    words: &str,
    at: Point,
    [align, size, room]: [f64; 3],
    look: &StyleData,
) -> Item {
    text(font, words, at, align, size.min(room / font.shape(words).width), look.ink)
}

pub fn cover([title, subtitle]: [&str; 2], view: &View, request: &Request) -> Scene {
    let (look, size) = (request.look(), paper(request));
    let (body, unit) = (content(size).inset(-4.0), size.height / 297.0);
    let at = |down: f64| Point::new(body.center().x, body.y0 + down * unit);
    let rule = Line::new(at(35.0) - (22.0 * unit, 0.0), at(35.0) + (22.0 * unit, 0.0));
    let words = vec![
        fitted(&look.fonts.title, title, at(27.0), [0.5, 22.0 * unit, body.width()], look),
        outline(rule.to_path(0.1), look.ink, 0.4),
        fitted(&look.fonts.note, subtitle, at(47.0), [0.5, 10.0 * unit, body.width()], look),
    ];
    let area = Rect { y0: at(57.0).y, ..body };
    let mut layers = request.paper(view.map.kind, size);
    layers.extend(map_layers(view, request, Placement::fitting(view.map.frame, area, 10.0), area));
    layers.extend([decorations::border(look, size), Layer::new("Title", words)]);
    Scene::new(title, size, layers)
}

pub fn contents(rows: &[Row], view: &View, request: &Request) -> Scene {
    let (look, size) = (request.look(), paper(request));
    let (body, heading) = (content(size).inset(-6.0), request.language.say("Contents"));
    let pitch = (body.height() - HEADER_HEIGHT) / (ROWS_ON_PAGE + 1) as f64;
    let (fonts, letter, width) = (&look.fonts, 0.6 * pitch, body.width());
    let row = |(row, index): (&Row, u32)| {
        let at = |share: f64| {
            Point::new(body.x0 + share * width, body.y0 + HEADER_HEIGHT + f64::from(index) * pitch)
        };
        let rule = Line::new(at(0.0) + (0.0, 0.32 * pitch), at(1.0) + (0.0, 0.32 * pitch));
        [
            fitted(&fonts.body, &row.label, at(0.0), [0.0, letter, 0.17 * width], look),
            fitted(&fonts.heading, &row.title, at(0.19), [0.0, letter, 0.56 * width], look),
            fitted(&fonts.note, &row.kind, at(0.77), [0.0, letter, 0.15 * width], look),
            text(&fonts.body, &row.page.to_string(), at(1.0), 1.0, letter, look.ink),
            outline(rule.to_path(0.1), look.ink.with_opacity(0.25), 0.1),
        ]
    };
    let mut layers = request.paper(view.map.kind, size);
    layers.extend([
        decorations::border(look, size),
        decorations::title(look, heading, body.with_size((width, HEADER_HEIGHT))),
        Layer::new("Contents", rows.iter().zip(1..).flat_map(row).collect()),
    ]);
    let link = |(row, index): (&Row, u32)| {
        let top = body.y0 + HEADER_HEIGHT + (f64::from(index) + 0.32) * pitch;
        Link { area: Rect { y0: top, y1: top + pitch, ..body }, page: row.page - 1 }
    };
    Scene { links: rows.iter().zip(0..).map(link).collect(), ..Scene::new(heading, size, layers) }
}

/// Writes its number in a page's lower margin.
pub fn number(page: &mut Scene, number: usize, request: &Request) {
    let (look, at) =
        (request.look(), Point::new(page.size.width / 2.0, page.size.height - 0.6 * MARGIN));
    let item = text(&look.fonts.body, &number.to_string(), at, 0.5, SMALL_TEXT, look.ink);
    page.layers.push(Layer::new("Page number", vec![item]));
}
