//! Users' words as Markdown that shows them as they were typed.

use crate::Language;
use crate::map::{Feature, role};
use crate::view::Seen;

pub fn heading(feature: &Feature, language: &Language) -> String {
    let label = feature.label.as_deref().map(|label| format!("{}.", inline(label)));
    let secret = feature.secret.then(|| inline(language.say("(secret)")));
    let words: Vec<String> =
        [label, feature.name.as_deref().map(inline), secret].into_iter().flatten().collect();
    if words.is_empty() { inline(language.say("Unnamed")) } else { words.join(" ") }
}

/// Its line to read aloud as a block quote, and then its note.
pub fn paragraphs(feature: &Feature) -> impl Iterator<Item = String> {
    let aloud =
        feature.aloud.iter().flat_map(|own| paragraphs_of(own)).map(|own| format!("> {own}"));
    let quote = aloud.reduce(|quote, next| format!("{quote}\n>\n{next}"));
    quote.into_iter().chain(feature.note.iter().flat_map(|note| paragraphs_of(note)))
}

/// One for each line.
pub fn paragraphs_of(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter(|line| !line.trim().is_empty()).map(escaped)
}

/// `text` exactly, inside a fence that is longer than any it could hold.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}

pub fn table(head: &[String], rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |cells: &[String]| {
        format!("| {} |", cells.iter().map(|cell| inline(cell)).collect::<Vec<_>>().join(" | "))
    };
    let lines = [row(head), "|---".repeat(head.len()) + "|"];
    lines.into_iter().chain(rows.map(|cells| row(&cells))).collect::<Vec<_>>().join("\n")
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
pub fn lists(lists: Vec<(&str, String)>, language: &Language) -> String {
    let lines: Vec<String> = lists
        .into_iter()
        .map(|(name, list)| format!("- **{}** {}", inline(&language.label(name)), inline(&list)))
        .collect();
    lines.join("\n")
}

/// A heading and its paragraphs for each marker, and for whatever else has a note.
pub fn notes(map: &Seen) -> Vec<String> {
    let told =
        map.features.iter().filter(|feature| feature.note.is_some() || feature.is(role::MARKER));
    let blocks = |feature| {
        [format!("## {}", heading(feature, map.language()))].into_iter().chain(paragraphs(feature))
    };
    told.flat_map(blocks).collect()
}

/// The situation under its heading, if there is one.
pub fn situation(map: &Seen) -> Vec<String> {
    let mut blocks: Vec<String> =
        map.adventure.situation.iter().flat_map(|own| paragraphs_of(own)).collect();
    if !blocks.is_empty() {
        blocks.insert(0, format!("## {}", inline(map.language().say("Situation"))));
    }
    blocks
}

/// The table of rumours under its heading, if there are any.
pub fn rumours(map: &Seen) -> Vec<String> {
    let (language, rumours) = (map.language(), &map.adventure.rumours);
    let say = |english: &str| language.say(english).to_owned();
    let head = [language.die(rumours.len()), say("Rumour"), say("True or false")];
    let rows = rumours.iter().zip(1..).map(|(rumour, roll)| {
        vec![format!("{roll}"), rumour.text.clone(), say(&rumour.is_true.to_string())]
    });
    let blocks = [format!("## {}", inline(&say("Rumours"))), table(&head, rows)];
    blocks.into_iter().filter(|_| !rumours.is_empty()).collect()
}
