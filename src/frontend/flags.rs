//! Options as the command spells them. The library's messages name one as ‘rooms’.

use crate::{Import, Recipe, Sheet};

pub const RENDER: &str = "render";
pub const CAMPAIGN: &str = "campaign";
pub const EDIT: &str = "edit";

/// The name, the value and the help of each change that `edit` makes.
pub const CHANGES: [(&str, &str, &str); 12] = [
    ("remove", "ROOM", "The room goes, with its contents and its ways"),
    (
        "add",
        "ROOM[:WORDS]",
        "A new room off that one; the words are a way's, a side and a size, as in 4:secret,north,small",
    ),
    (
        "link",
        "ROOM-ROOM[:WORDS]",
        "A way to a room or to outside, with any words that a brief's exits take, as in 3-7:secret",
    ),
    ("unlink", "ROOM-ROOM", "The way to a room or to outside is walled up"),
    ("resize", "ROOM:FACTOR", "The room grows or shrinks, by a factor from 0.25 to 4"),
    ("reroll", "ROOM", "New contents and a new entry for the room"),
    ("hold", "ROOM:THINGS", "The room holds these and nothing else, as in 5:lake,island,altar"),
    ("number", "ROOM:NUMBER", "The room takes that number, in exchange if another has it"),
    (
        "inhabitants",
        "NAME|FILE",
        "Furnish and key the whole map anew; your own and imported notes stay",
    ),
    ("rotate", "DEGREES", "Turn the map clockwise by 90, 180 or 270"),
    ("flip", "", "Swap east and west"),
    ("renumber", "", "Number the rooms as a party would come to them, with the secret ones last"),
];

/// Whether the option of this name takes no value.
pub fn is_switch(name: &str) -> bool {
    let mut options = Recipe::OPTIONS.iter().chain(Sheet::OPTIONS);
    name == "sheet"
        || CHANGES.iter().any(|own| own.0 == name && own.1.is_empty())
        || options.any(|option| option.name() == name && option.value_name().is_empty())
}

pub fn is_option(name: &str) -> bool {
    let mut all = Recipe::OPTIONS.iter().chain(Sheet::OPTIONS).chain(Import::OPTIONS);
    all.any(|option| option.name() == name)
}

/// `message` with each option that it names written as a flag.
pub fn as_flags(message: &str) -> String {
    let mut parts = message.split('‘');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |before, part| match part.split_once('’') {
        Some((name, rest))
            if is_option(name)
                || ["count", "report"].contains(&name)
                || CHANGES.iter().any(|own| own.0 == name) =>
        {
            format!("{before}--{name}{rest}")
        }
        _ => format!("{before}‘{part}"),
    })
}
