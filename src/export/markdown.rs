//! The whole key as Markdown, with exits, sizes and the wandering encounters.

use super::markdown_text::{escaped, heading, inline, paragraphs};
use crate::geom::Hexes;
use crate::map::{Feature, Journey, role};
use crate::view::{self, Entry, Exit, Seen};
use crate::{Map, Scale};

pub fn markdown(map: &Seen, hexes: Option<Hexes>, table: &[Vec<String>]) -> String {
    let mut blocks = vec![format!("# {}", escaped(&map.title))];
    blocks.extend(map.hook.as_deref().map(escaped));
    let entries = view::entries(map);
    if let Some((head, rows)) = table.split_first() {
        let row = |cells: &Vec<String>| {
            format!("| {} |", cells.iter().map(|cell| inline(cell)).collect::<Vec<_>>().join(" | "))
        };
        let lines =
            [row(head), "|---".repeat(head.len()) + "|"].into_iter().chain(rows.iter().map(row));
        blocks.push(lines.collect::<Vec<_>>().join("\n"));
    }
    if let Some(grids) = &map.grids {
        blocks.extend(super::gazetteer::gazetteer(map, grids, hexes));
    } else if let Some(journey) = map.journey() {
        blocks.extend(stops(map, &journey));
    } else if map.kind.is_open_air() {
        blocks.extend(map.field.iter().map(|field| {
            let rows = field.cells.written(|node| field.cells[node].code());
            format!("The heights of its cells:\n\n    {}", rows.join("\n    "))
        }));
        let told = map
            .features
            .iter()
            .filter(|feature| feature.note.is_some() || feature.is(role::MARKER));
        blocks.extend(told.flat_map(|feature| {
            [format!("## {}", heading(feature))].into_iter().chain(paragraphs(feature))
        }));
    } else if !entries.is_empty() {
        blocks.push(format!(
            "One square is {}. Floors are measured from the first entrance.",
            map.scale.length(1.0)
        ));
        let exits = view::exits(map);
        blocks.extend(entries.iter().flat_map(|one| entry(one, &exits[&one.index], map.scale)));
    }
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

/// Each region, and under it the stops that lie there.
fn stops(map: &Map, journey: &Journey) -> Vec<String> {
    let regions: Vec<&Feature> = map.select(role::REGION).collect();
    let home = |stop: &Feature| match stop.stop().rank as usize {
        rank if (1..=regions.len()).contains(&rank) => Some(rank - 1),
        _ => regions
            .iter()
            .position(|region| region.polygon().is_some_and(|area| area.contains(stop.anchor()))),
    };
    let mut blocks = Vec::new();
    for region in [None].into_iter().chain((0..regions.len()).map(Some)) {
        blocks.extend(region.into_iter().flat_map(|index| {
            [format!("## {}", heading(regions[index]))]
                .into_iter()
                .chain(paragraphs(regions[index]))
        }));
        for stop in journey
            .nodes
            .iter()
            .copied()
            .chain(map.select(role::MARKER))
            .filter(|stop| home(stop) == region)
        {
            blocks.push(format!("### {}", heading(stop)));
            blocks.extend(paragraphs(stop).chain(
                Some(lists(view::stop_details(journey, stop))).filter(|lists| !lists.is_empty()),
            ));
        }
    }
    blocks
}

fn lists(lists: Vec<(&str, String)>) -> String {
    let lines: Vec<String> =
        lists.into_iter().map(|(name, list)| format!("- **{name}:** {}", inline(&list))).collect();
    lines.join("\n")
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
