//! The whole key as Markdown, with exits, sizes and the wandering encounters.

use super::markdown_text::{escaped, inline, table};
use crate::geom::Hexes;
use crate::view::{Seen, WANDERING_LINE};

/// `measures` are the rows of its kind's table, with their heading first.
pub fn markdown(map: &Seen, hexes: Option<Hexes>, measures: &[Vec<String>]) -> String {
    blocks(map, hexes, measures).join("\n\n") + "\n"
}

/// Its headings, paragraphs, lists and tables.
pub fn blocks(map: &Seen, hexes: Option<Hexes>, measures: &[Vec<String>]) -> Vec<String> {
    let (language, mut blocks) = (map.language(), vec![format!("# {}", escaped(&map.title))]);
    blocks.extend(map.hook.as_deref().map(escaped));
    blocks.extend(measures.split_first().map(|(head, rows)| table(head, rows.iter().cloned())));
    blocks.extend(map.kind.descriptor().markdown(map, hexes));
    if !map.encounters.is_empty() {
        let head = [language.die(map.encounters.len()), language.say("Encounter").into()];
        let rows = map
            .encounters
            .iter()
            .zip(1..)
            .map(|(text, roll)| vec![format!("{roll}"), text.clone()]);
        blocks.push(format!("## {}", inline(language.say("Wandering encounters"))));
        blocks.push(escaped(language.say(WANDERING_LINE)));
        blocks.push(table(&head, rows));
    }
    blocks
}
