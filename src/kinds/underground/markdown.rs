//! The rooms of the key as Markdown, each with its size, exits and contents.

use crate::export::markdown_text::{escaped, heading, lists, paragraphs};
use crate::view::{self, Entry, Exit};
use crate::{Map, Scale};

pub fn rooms(map: &Map) -> Vec<String> {
    let (entries, exits) = (view::entries(map), view::exits(map));
    let scale = entries.first().map(|_| {
        let square = map.scale.length(1.0);
        format!("One square is {square}. Floors are measured from the first entrance.")
    });
    let rooms = entries.iter().flat_map(|one| entry(one, &exits[&one.index], map.scale));
    scale.into_iter().chain(rooms).collect()
}

fn entry(entry: &Entry, exits: &[Exit], scale: Scale) -> Vec<String> {
    let mut blocks = vec![format!("## {}", heading(entry.chamber))];
    blocks.extend(paragraphs(entry.chamber));
    blocks.extend(entry.asides().map(|(is_secret, note)| {
        format!("{}{}", if is_secret { "**Secret:** " } else { "" }, escaped(note))
    }));

    blocks.push(lists(view::details(entry, exits, scale)));
    blocks
}
