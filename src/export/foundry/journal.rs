//! The key as a journal that only the GM can open, and the pins that lead to its pages.

use super::ids::{Ids, stats};
use crate::export::markdown::blocks;
use crate::export::markdown_text::heading;
use crate::geom::Point;
use crate::view::{self, Seen};
use pulldown_cmark::{Event, Options, Parser, html};
use serde_json::{Value, json};

pub struct Journal {
    pub document: Value,
    pub pins: Vec<Pin>,
}

pub struct Pin {
    pub at: Point,
    pub text: String,
    pub page: String,
    /// Whether it marks a trap or a cache, and not a room.
    pub is_hidden_thing: bool,
}

pub fn journal(map: &Seen, ids: Ids) -> Journal {
    let blocks = blocks(map, None, &[]);
    // The title starts the first page, and each section another. No user's text can start so.
    let sections: Vec<&[String]> = blocks.chunk_by(|_, next| !next.starts_with("## ")).collect();
    let page = |(index, section): (usize, &&[String])| {
        json!({
            "_id": ids.of("page", index),
            "name": Some(plain(&section[0])).filter(|name| !name.trim().is_empty()).unwrap_or("-".into()),
            "type": "text",
            "sort": 100_000 * (index + 1),
            "title": {"show": true, "level": 1},
            "text": {"format": 1, "content": as_html(&section[1..].join("\n\n"))},
            "ownership": {"default": -1},
            "flags": {},
        })
    };
    let pages: Vec<Value> = sections.iter().enumerate().map(page).collect();
    let document = json!({
        "_id": ids.of("journal", 0),
        "name": super::name(map),
        "pages": pages,
        "folder": null,
        "ownership": {"default": 0},
        "flags": {},
        "_stats": stats(),
    });
    Journal { document, pins: pins(map, &sections, ids) }
}

fn pins(map: &Seen, sections: &[&[String]], ids: Ids) -> Vec<Pin> {
    let (language, mut pins, mut passed) = (map.language(), Vec::new(), 0);
    for entry in view::all_entries(map) {
        // Rooms may share a heading, and have their pages in order.
        let own = format!("## {}", heading(entry.chamber, language));
        let Some(index) = (passed..sections.len()).find(|&index| sections[index][0] == own) else {
            continue;
        };
        passed = index + 1;
        let pin = |at, text, is_hidden_thing| Pin {
            at,
            text,
            page: ids.of("page", index),
            is_hidden_thing,
        };
        pins.push(pin(entry.chamber.anchor(), entry.heading(language), false));
        for thing in &entry.things {
            if let Some(symbol) = thing.symbol().filter(|symbol| symbol.is_hidden) {
                let text = language.word(crate::language::Topic::Legend, symbol.legend);
                pins.push(pin(thing.anchor(), text.into(), true));
            }
        }
    }
    pins
}

fn plain(markdown: &str) -> String {
    let words = |event| if let Event::Text(text) = event { Some(text.into_string()) } else { None };
    Parser::new(markdown).filter_map(words).collect()
}

fn as_html(markdown: &str) -> String {
    let mut written = String::new();
    html::push_html(&mut written, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    // Foundry makes links and rolls of `@UUID[…]` and `[[…]]`, unless an element parts them.
    written.replace('[', "<wbr>[")
}
