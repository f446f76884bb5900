//! A site's key as Markdown, in the form that a brief is read in.

use crate::export::markdown_text::{
    escaped, fenced, heading, inline, lists, paragraphs, rumours, situation,
};
use crate::map::{Member, role};
use crate::view::{self, Entry, Exit, Seen};

/// The situation, each room with its size, exits and contents, and what is said of the inhabitants.
pub fn rooms(map: &Seen) -> Vec<String> {
    let (mut entries, exits) = (view::all_entries(map), view::exits(map));
    // A numbered room with no words is listed too, since other rooms' exits lead to it.
    let worded: Vec<usize> = view::entries(map).iter().map(|own| own.index).collect();
    entries.retain(|own| {
        worded.contains(&own.index)
            || (own.chamber.is(role::CHAMBER) && own.chamber.label.is_some())
    });
    let (language, adventure) = (map.language(), &map.adventure);
    let scale = entries.first().map(|_| {
        let square = language.figure(&map.scale.length(1.0));
        [
            escaped(&language.fill(view::SCALE_LINE, &[&square])),
            escaped(language.say(view::FIGURES_LINE)),
        ]
    });
    let section = |name: &str, blocks: Vec<String>| {
        let heading = blocks.first().map(|_| format!("## {}", inline(language.say(name))));
        heading.into_iter().chain(blocks).collect()
    };
    let alarm = adventure.alarm.iter().map(|text| format!("- {}", escaped(text)));
    [
        Vec::from_iter(scale.into_iter().flatten()),
        situation(map),
        entries.iter().flat_map(|one| entry(one, &exits[&one.index], map)).collect(),
        section("Roster", adventure.roster.iter().flat_map(|own| member(own, map)).collect()),
        section("Alarm", Vec::from_iter(alarm.reduce(|list, item| list + "\n" + &item))),
        rumours(map),
    ]
    .concat()
}

fn entry(entry: &Entry, exits: &[Exit], map: &Seen) -> Vec<String> {
    let language = map.language();
    let secret = format!("**{}** ", inline(&language.label(language.say("Secret"))));
    let mut blocks = vec![format!("## {}", heading(entry.chamber, language))];
    blocks.extend(paragraphs(entry.chamber));
    blocks.extend(entry.asides().map(|(is_secret, note)| {
        format!("{}{}", if is_secret { secret.as_str() } else { "" }, escaped(note))
    }));
    blocks.push(lists(view::details(entry, exits, map.scale, language), language));
    blocks
}

fn member(member: &Member, map: &Seen) -> Vec<String> {
    let language = map.language();
    let name = if member.name.trim().is_empty() { language.say("Unnamed") } else { &member.name };
    let facts = lists(view::member_details(member, map, language), language);
    let mut blocks = vec![format!("### {}", inline(name))];
    blocks.extend(Some(facts).filter(|facts| !facts.is_empty()));
    blocks.extend((!member.stats.trim().is_empty()).then(|| fenced(&member.stats)));
    blocks
}
