//! Users' words as Markdown that shows them as they were typed.

use crate::map::{Feature, Map, role};

pub fn heading(feature: &Feature) -> String {
    let label = feature.label.as_deref().map(|label| format!("{}.", inline(label)));
    let secret = feature.secret.then(|| "(secret)".into());
    let words: Vec<String> =
        [label, feature.name.as_deref().map(inline), secret].into_iter().flatten().collect();
    if words.is_empty() { "Unnamed".into() } else { words.join(" ") }
}

pub fn paragraphs(feature: &Feature) -> impl Iterator<Item = String> {
    feature
        .note
        .iter()
        .flat_map(|note| note.lines())
        .filter(|line| !line.trim().is_empty())
        .map(escaped)
}

/// `text` on one line, with nothing in it that Markdown would act on in the middle of a line.
pub fn inline(text: &str) -> String {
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
pub fn escaped(text: &str) -> String {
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

/// A bullet for each list, with its name in bold.
pub fn lists(lists: Vec<(&str, String)>) -> String {
    let lines: Vec<String> =
        lists.into_iter().map(|(name, list)| format!("- **{name}:** {}", inline(&list))).collect();
    lines.join("\n")
}

/// A heading and its paragraphs for each marker, and for whatever else has a note.
pub fn notes(map: &Map) -> Vec<String> {
    let told =
        map.features.iter().filter(|feature| feature.note.is_some() || feature.is(role::MARKER));
    let blocks =
        |feature| [format!("## {}", heading(feature))].into_iter().chain(paragraphs(feature));
    told.flat_map(blocks).collect()
}
