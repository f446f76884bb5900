//! The full key, on pages of its own.

use super::columns;
use super::key::{Key, KeyText};
use super::plan::{HEADER_HEIGHT, content};
use super::{Page, Request, decorations};
use crate::Map;
use crate::geom::Rect;
use crate::map::Adventure;
use crate::scene::{Layer, Scene};

/// In millimetres.
const TYPICAL_COLUMN: f64 = 88.0;

pub fn pages(map: &Map, request: &Request) -> Vec<Scene> {
    let (look, page) = (request.look(), request.page.filter(|page| !page.is_fitted()));
    let (size, text) = (
        page.unwrap_or_else(Page::default).turns()[0],
        KeyText::new(map, request, Key::Full, true),
    );
    if text.entries.is_empty() && map.adventure == Adventure::default() {
        return Vec::new();
    }
    let header = Rect { y1: content(size).y0 + HEADER_HEIGHT, ..content(size) };
    let body = Rect { y0: header.y1, ..content(size) };
    let count = (body.width() / TYPICAL_COLUMN).round().max(1.0) as usize;
    let width = columns::column_width(count, body.width());
    let mut columns = columns::split(text.whole(width, request.numbered_hexes(map)), body.height())
        .into_iter()
        .peekable();
    let (paper, mut pages) = (request.paper(map.kind, size), Vec::new());
    while columns.peek().is_some() {
        let mut own: Vec<_> = columns.by_ref().take(count).collect();
        if columns.peek().is_none() {
            own = columns::balanced(own.into_iter().flatten().collect(), count).0;
        }
        let heading = if pages.is_empty() { "{title}: key" } else { "{title}: key continued" };
        let heading = request.language.fill(heading, &[&map.title]);
        let mut layers = paper.clone();
        layers.extend([
            decorations::border(look, size),
            decorations::title(look, &heading, header),
            Layer::new("Key", columns::items(own, body, width, look.ink)),
        ]);
        let part = request.language.say("Full key").into();
        pages.push(Scene { part, ..Scene::new(&map.title, size, layers) });
    }
    pages
}
