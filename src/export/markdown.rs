//! The whole key as Markdown, with exits, sizes and the wandering encounters.

use crate::map::{Feature, role};
use crate::view::{self, Entry, Exit};
use crate::{Map, Scale};
use std::collections::BTreeMap;

pub fn markdown(map: &Map) -> String {
    let mut blocks = vec![format!("# {}", escaped(&map.title))];
    blocks.extend(map.hook.as_deref().map(escaped));
    let entries = view::entries(map);
    if !entries.is_empty() {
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

fn entry(entry: &Entry, exits: &[Exit], scale: Scale) -> Vec<String> {
    let chamber = entry.chamber;
    let label = chamber.label.as_deref().map(|label| format!("{}.", inline(label)));
    let secret = chamber.secret.then(|| "(secret)".into());
    let heading: Vec<String> =
        [label, chamber.name.as_deref().map(inline), secret].into_iter().flatten().collect();
    let mut blocks = vec![format!("## {}", heading.join(" "))];
    blocks.extend(
        chamber
            .note
            .iter()
            .flat_map(|note| note.lines())
            .filter(|line| !line.trim().is_empty())
            .map(escaped),
    );
    blocks.extend(entry.asides().map(|(is_secret, note)| {
        format!("{}{}", if is_secret { "**Secret:** " } else { "" }, escaped(note))
    }));

    let size = chamber.geometry.bounds().size();
    let mut measures = vec![format!(
        "{} by {}",
        scale.count(size.width.round()),
        scale.length(size.height.round())
    )];
    measures.extend(chamber.headroom.map(|headroom| format!("{} high", scale.height(headroom))));
    measures.extend(chamber.height.map(|height| format!("floor at {}", scale.height(height))));
    let exits: Vec<String> = exits.iter().map(|one| exit(one, chamber, scale)).collect();
    let lists =
        [("Size", measures.join(", ")), ("Exits", exits.join("; ")), ("Holds", contents(entry))];
    let lists = lists
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(name, list)| format!("- **{name}:** {list}"));
    blocks.push(lists.collect::<Vec<_>>().join("\n"));
    blocks
}

fn exit(exit: &Exit, from: &Feature, scale: Scale) -> String {
    let end = |end: &&Feature| match &end.label {
        Some(label) => inline(label),
        None => if end.is(role::OUTSIDE) { "the outside" } else { "a passage" }.into(),
    };
    let ends: Vec<String> = exit.leads_to.iter().map(end).collect();
    let is_down = exit.leads_to.first().is_some_and(|to| to.height < from.height);
    let slope = |thing: &Feature| {
        format!(
            "{} {}",
            if is_down { "down" } else { "up" },
            scale.height(thing.drop.unwrap_or(0.0))
        )
    };
    let remark = |thing: &&Feature| match thing.role.as_str() {
        role::STEPS => Some(format!("steps {}", slope(thing))),
        role::LEDGE => Some(format!("climb {}", slope(thing))),
        role::POOL => Some("swim".into()),
        _ => thing.symbol().map(|symbol| symbol.legend.to_lowercase()),
    };
    let remarks: Vec<String> = exit
        .is_secret
        .then(|| "secret".into())
        .into_iter()
        .chain(exit.things.iter().filter_map(remark))
        .collect();
    let to = if ends.is_empty() { String::new() } else { format!(" to {}", ends.join(" and ")) };
    let remarks =
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("{}{to}{remarks}", exit.side)
}

fn contents(entry: &Entry) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for symbol in entry.things.iter().filter_map(|thing| thing.symbol()) {
        *counts.entry(symbol.legend.to_lowercase()).or_default() += 1;
    }
    let counted = counts
        .into_iter()
        .map(|(name, count)| if count > 1 { format!("{name} ×{count}") } else { name });
    counted.collect::<Vec<_>>().join(", ")
}

/// `text` on one line, with nothing in it that Markdown would act on in the middle of a line.
fn inline(text: &str) -> String {
    let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let mut safe = String::new();
    for (index, c) in text.char_indices() {
        // Bare addresses are made into links by some readers.
        let is_link = (c == ':' && text[index..].starts_with("://"))
            || (c == '.' && text[..index].to_lowercase().ends_with("www"));
        if is_link || "\\`*_[]<>|&~#$@{}".contains(c) {
            safe.push('\\');
        }
        safe.push(c);
    }
    safe
}

/// The same for the start of a line, where it could open a list or a rule.
fn escaped(text: &str) -> String {
    let mut safe = inline(text);
    let marker = safe.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    if safe[marker..].starts_with(if marker == 0 {
        &['-', '+', '=', ':'][..]
    } else {
        &['.', ')'][..]
    }) {
        safe.insert(marker, '\\');
    }
    safe
}
