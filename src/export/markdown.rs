//! The whole key as Markdown, with exits, sizes and the wandering encounters.

use super::markdown_text::{escaped, inline};
use crate::geom::Hexes;
use crate::view::Seen;

pub fn markdown(map: &Seen, hexes: Option<Hexes>, table: &[Vec<String>]) -> String {
    let mut blocks = vec![format!("# {}", escaped(&map.title))];
    blocks.extend(map.hook.as_deref().map(escaped));
    if let Some((head, rows)) = table.split_first() {
        let row = |cells: &Vec<String>| {
            format!("| {} |", cells.iter().map(|cell| inline(cell)).collect::<Vec<_>>().join(" | "))
        };
        let lines =
            [row(head), "|---".repeat(head.len()) + "|"].into_iter().chain(rows.iter().map(row));
        blocks.push(lines.collect::<Vec<_>>().join("\n"));
    }
    blocks.extend(map.kind.descriptor().markdown(map, hexes));
    if !map.encounters.is_empty() {
        let rows = map
            .encounters
            .iter()
            .zip(1..)
            .map(|(text, roll)| format!("\n| {roll} | {} |", escaped(text)));
        blocks.push("## Wandering encounters".into());
        blocks.push(format!(
            "| d{} | Encounter |\n|---|---|{}",
            map.encounters.len(),
            rows.collect::<String>()
        ));
    }
    blocks.join("\n\n") + "\n"
}
