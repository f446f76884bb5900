//! Reads a GM's key: its title and hook, and each room's heading, note and labelled lines.

use super::blocks::{self, Start, TextLine, items};
use super::exits::{self, WayBrief};
use super::words::{Holding, RoomBrief, RoomSize};
use crate::map::{check_line, check_note};
use crate::{Error, Result};

const MAX_ROOMS: usize = 100;
const MAX_ENCOUNTERS: usize = 100;
const MAX_HOLDINGS: usize = 60;

#[derive(Default)]
pub struct WrittenKey {
    pub title: Option<String>,
    pub hook: Option<String>,
    pub encounters: Vec<String>,
    /// The numbered ones as they were written, and then the junctions.
    pub rooms: Vec<RoomBrief>,
    /// The first is the main entrance.
    pub ways: Vec<WayBrief>,
}

/// What the lines under a heading belong to.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Hook,
    /// With its heading's level.
    Room(usize),
    Encounters,
    Other,
}

pub fn key(markdown: &str) -> Result<WrittenKey> {
    let (mut key, mut section, mut exits) = (WrittenKey::default(), Section::Hook, Vec::new());
    for line in unwrapped(blocks::lines(markdown)) {
        let last = key.rooms.len().saturating_sub(1);
        let read = match (line.start, section, labelled(&line.text)) {
            (Start::Heading(level), ..) => {
                key.heading(level, &line, section).map(|next| section = next)
            }
            (_, Section::Room(_), Some(("exits", list))) => {
                exits.push((last, list.to_owned(), line.number));
                Ok(())
            }
            (_, Section::Room(_), Some(("size", size))) => {
                RoomSize::read(size).map(|size| key.rooms[last].size = Some(size))
            }
            (_, Section::Room(_), Some((_, list))) => hold(&mut key.rooms[last], list),
            (_, Section::Room(_), None) => append(&mut key.rooms[last].note, "note", &line),
            (_, _, Some(("exits", _))) => Err(Error::file("these exits belong to no room")
                .with_hint("put them under a heading with a number, such as `## 1. Porch`")),
            (_, Section::Hook, _) if !is_scale_line(&line.text) => {
                append(&mut key.hook, "hook", &line)
            }
            (Start::Row, Section::Encounters, _) => key.encounter(&line.text),
            _ => Ok(()),
        };
        read.map_err(|error| error.at_line(line.number))?;
    }
    if key.rooms.is_empty() {
        return Err(Error::file("this key has no rooms")
            .with_hint("start each with a heading such as `## 1. Porch`"));
    }
    key.rooms.iter().try_for_each(check_size)?;
    key.ways = exits::ways(&mut key.rooms, &exits)?;
    Ok(key)
}

/// Joins each wrapped line to the one before, unless it starts with a label or plainly ends one.
fn unwrapped(lines: Vec<TextLine>) -> Vec<TextLine> {
    let mut joined: Vec<TextLine> = Vec::new();
    for line in lines {
        let runs_on = |before: &TextLine| {
            let is_open = before.text.trim_end().ends_with([',', ';', ':'])
                || before.text.matches('(').count() > before.text.matches(')').count();
            labelled(&before.text).is_none() || is_open || matches!(before.start, Start::Item(_))
        };
        let is_sub_item = |before: &TextLine| {
            matches!(line.start, Start::Item(_))
                && labelled(&before.text)
                    .is_some_and(|(_, list)| list.is_empty() || list.ends_with(';'))
        };
        match joined.last_mut().filter(|_| labelled(&line.text).is_none()) {
            Some(before) if line.start == Start::Wrapped && runs_on(before) => {
                before.text += &format!(" {}", line.text)
            }
            Some(before) if is_sub_item(before) => before.text += &format!(" {};", line.text),
            _ => joined.push(line),
        }
    }
    joined
}

/// The label that a line starts with, and the rest of it.
fn labelled(text: &str) -> Option<(&'static str, &str)> {
    let (word, rest) = text.split_once(':')?;
    let label = match word.trim_matches(['*', '_', '•', ' ', '\u{a0}']).to_lowercase().as_str() {
        "size" => "size",
        "exits" | "exit" => "exits",
        "holds" => "holds",
        _ => return None,
    };
    Some((label, rest.trim_start_matches(['*', '_']).trim()))
}

/// Whether it is the line that a generated key has under its hook.
fn is_scale_line(text: &str) -> bool {
    text.starts_with("One square is ") && text.ends_with("from the first entrance.")
}

impl WrittenKey {
    /// Gives the section that a heading starts.
    fn heading(&mut self, level: usize, line: &TextLine, section: Section) -> Result<Section> {
        let text = line.text.trim();
        check_line("heading", text).map_err(Error::file)?;
        let is_title = level == 1 && self.title.is_none() && self.rooms.is_empty();
        // A title may start with a number, as in "7 Sisters".
        let is_marked = |room: &RoomBrief| {
            room.label.as_ref().is_some_and(|label| text.contains(&format!("{label}.")))
        };
        if let Some(room) = room_heading(text).filter(|room| !is_title || is_marked(room)) {
            if self.rooms.len() == MAX_ROOMS {
                return Err(Error::file(format!(
                    "the key has more than the limit of {MAX_ROOMS} rooms"
                ))
                .with_hint("split it into levels"));
            }
            if let Some(twin) = self.rooms.iter().find(|other| other.label == room.label) {
                return Err(Error::file(format!("{} is on line {} too", room.title(), twin.line))
                    .with_hint("give each room a number of its own"));
            }
            self.rooms.push(RoomBrief { line: line.number, ..room });
            return Ok(Section::Room(level));
        }
        Ok(match (section, self.rooms.last_mut()) {
            _ if is_title => {
                (self.title, self.hook) = (Some(text.to_owned()), None);
                Section::Hook
            }
            (Section::Room(own), Some(room)) if level > own => {
                append(&mut room.note, "note", line).map(|()| section)?
            }
            _ if text.eq_ignore_ascii_case("wandering encounters") => Section::Encounters,
            _ => Section::Other,
        })
    }

    /// A row that starts with its roll.
    fn encounter(&mut self, row: &str) -> Result<()> {
        let cells =
            row.split_once('\t').filter(|(roll, _)| roll.starts_with(|c: char| c.is_ascii_digit()));
        let Some((_, text)) = cells else { return Ok(()) };
        if self.encounters.len() == MAX_ENCOUNTERS {
            return Err(Error::file(format!(
                "the key has more than the limit of {MAX_ENCOUNTERS} encounters"
            )));
        }
        self.encounters.push(text.trim().replace('\t', "; "));
        check_note("encounter", text)
    }
}

/// A heading such as `3. Name (secret)`, `3a) Name` or `Room 3: Name`.
fn room_heading(text: &str) -> Option<RoomBrief> {
    let lower = text.to_ascii_lowercase();
    let start = ["room ", "area "]
        .iter()
        .find(|word| lower.starts_with(**word))
        .map_or(0, |word| word.len());
    let is_secret = lower.ends_with("(secret)");
    let text = text.get(start..text.len() - if is_secret { "(secret)".len() } else { 0 })?;
    let (label, name) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len()));
    let letters = label.chars().filter(char::is_ascii_alphabetic).count();
    let name = name.trim_start_matches(['.', ')', ':', ' ', '\u{a0}', '-', '–', '—']).trim();
    (letters <= 1 && letters < label.len()).then(|| RoomBrief {
        label: Some(label.to_owned()),
        name: Some(name.to_owned()).filter(|name| !name.is_empty()),
        is_secret,
        ..RoomBrief::default()
    })
}

fn append(words: &mut Option<String>, noun: &str, line: &TextLine) -> Result<()> {
    let text = line.text.trim();
    let text = match line.start {
        Start::Item(Some(number)) => format!("{number}. {text}"),
        Start::Item(None) => format!("• {text}"),
        _ => text.replace('\t', " | "),
    };
    let all = words.take().map_or(text.clone(), |before| format!("{before}\n{text}"));
    check_note(noun, words.insert(all))
}

fn hold(room: &mut RoomBrief, list: &str) -> Result<()> {
    for item in items(list).flat_map(|item| item.trim_start_matches("and ").split(" and ")) {
        room.holds.extend(Holding::read(item)?);
        if room.holds.len() > MAX_HOLDINGS {
            return Err(Error::file(format!(
                "{} holds more than the limit of {MAX_HOLDINGS} things",
                room.title()
            )));
        }
    }
    Ok(())
}

/// A room may be made somewhat larger than its word, but not so much that the word is untrue.
fn check_size(room: &RoomBrief) -> Result<()> {
    match room.size {
        Some(RoomSize::Area(area)) if room.least_area() > 2.5 * area => {
            let error = Error::file(format!("{} is too small for what it holds", room.title()))
                .at_line(room.line);
            Err(error.with_hint("give it a larger size, or leave its size out"))
        }
        _ => Ok(()),
    }
}
