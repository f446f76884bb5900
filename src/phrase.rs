//! Texts with `{slots}` that are filled from named lists, and `[things]` that must be on the map.

use crate::seed::{Dice, Seed};
use crate::toml_reader::{Entry, Table};
use crate::{Error, Result};
use std::collections::BTreeMap;

pub enum Piece<'a> {
    Text(&'a str),
    Slot(&'a str),
    /// Written `[name]`, or `[name|other words]`.
    Thing {
        name: &'a str,
        words: &'a str,
    },
}

pub fn pieces(mut text: &str) -> Result<Vec<Piece<'_>>> {
    let mut pieces = Vec::with_capacity(8);
    while let Some(start) = text.bytes().position(|byte| matches!(byte, b'{' | b'[' | b'}' | b']'))
    {
        let (open, rest) = text[start..].split_at(1);
        let close = if open == "{" { '}' } else { ']' };
        let (inside, after) = rest
            .split_once(close)
            .filter(|(inside, _)| "{[".contains(open) && !inside.contains(['{', '[']))
            .ok_or_else(|| {
                Error::file(format!("a `{open}` here has no partner"))
                    .with_hint("write {slot} or [prop]")
            })?;
        let (name, words) = inside.split_once('|').unwrap_or((inside, inside));
        let piece = if open == "{" {
            Piece::Slot(inside.trim())
        } else {
            Piece::Thing { name: name.trim(), words }
        };
        pieces.extend([Piece::Text(&text[..start]), piece]);
        text = after;
    }
    pieces.push(Piece::Text(text));
    Ok(pieces)
}

/// The names of the text's slots, in lower case.
pub fn slots(text: &str) -> impl Iterator<Item = String> {
    pieces(text).into_iter().flatten().filter_map(|piece| match piece {
        Piece::Slot(slot) => Some(slot.to_lowercase()),
        _ => None,
    })
}

/// Whether what follows `text` starts a new sentence.
pub fn ends_sentence(text: &str) -> bool {
    [". ", "! ", "? ", ".” "].iter().any(|end| text.ends_with(end))
}

/// It looks past the marks of a statement's ties.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.trim_start_matches(char::is_control).chars();
    let marks = text[..text.len() - letters.as_str().len()].chars();
    marks.chain(letters.next().into_iter().flat_map(char::to_uppercase)).chain(letters).collect()
}

/// Named lists of phrases. Names are in lower case.
#[derive(Clone, Default)]
pub struct Grammar {
    pub lists: BTreeMap<String, Vec<String>>,
}

impl Grammar {
    /// From a file in `data/`.
    pub fn built_in(source: &str) -> Self {
        let list = |entry: &Entry| Ok((entry.key.clone(), entry.texts()?));
        let lists = Table::parse("phrases", source.as_bytes())
            .and_then(|table| table.entries.iter().map(list).collect());
        Self { lists: lists.expect("built-in data is valid") }
    }

    pub fn list(&self, name: &str) -> &[String] {
        self.lists.get(name).map_or(&[], Vec::as_slice)
    }

    /// Fills each slot from `given` or else from its list. The text must have been checked.
    pub fn expand(&self, text: &str, given: &[(&str, String)], dice: &mut Dice) -> String {
        let mut filled = String::with_capacity(2 * text.len());
        self.write(text, given, dice, &mut filled);
        filled
    }

    fn can_fill(&self, text: &str, given: &[(&str, String)]) -> bool {
        slots(text).all(|slot| {
            let list = self.list(slot.trim_start_matches('@'));
            given.iter().any(|own| own.0 == slot)
                || (!list.is_empty() && list.iter().all(|own| self.can_fill(own, given)))
        })
    }

    fn write(&self, text: &str, given: &[(&str, String)], dice: &mut Dice, out: &mut String) {
        for piece in pieces(text).expect("phrases are checked when they are read") {
            let (words, is_given) = match piece {
                Piece::Text(text) => {
                    out.push_str(text);
                    continue;
                }
                Piece::Thing { words, .. } => (words, false),
                Piece::Slot(slot) => {
                    match given.iter().find(|(name, _)| name.eq_ignore_ascii_case(slot)) {
                        Some((_, words)) => (words.as_str(), true),
                        None => (
                            dice.pick(&self.lists[&slot.trim_start_matches('@').to_lowercase()])
                                .as_str(),
                            false,
                        ),
                    }
                }
            };
            let starts_sentence = out.is_empty() || ends_sentence(out);
            let words = if starts_sentence { &capitalised(words) } else { words };
            // What is given may be a user's title, whose braces are no slots.
            if is_given { out.push_str(words) } else { self.write(words, given, dice, out) }
        }
    }
}

/// A title as it stands within a sentence.
pub fn in_sentence(title: &str) -> String {
    title.strip_prefix("The ").map_or(title.into(), |rest| format!("the {rest}"))
}

/// Deals from the lists of a grammar, so that no phrase comes twice while others remain.
pub struct Dealer<'a> {
    grammar: &'a Grammar,
    dice: Dice,
    /// The slots that are the same in every phrase.
    given: Vec<(&'static str, String)>,
    left: BTreeMap<String, Vec<&'a String>>,
}

impl<'a> Dealer<'a> {
    pub fn new(grammar: &'a Grammar, seed: Seed) -> Self {
        Self { grammar, dice: seed.dice(), given: Vec::new(), left: BTreeMap::new() }
    }

    pub fn give(&mut self, slot: &'static str, words: &str) {
        self.given.push((slot, words.into()));
    }

    /// A phrase that has not been dealt, and whose slots can all be filled.
    pub fn deal_new(&mut self, list: &str, given: &[(&str, &str)]) -> Option<String> {
        let given = given
            .iter()
            .filter(|own| !own.1.is_empty())
            .map(|&(slot, words)| (slot, words.to_owned()));
        let given: Vec<_> = given.chain(self.given.iter().cloned()).collect();
        let left = self.left.entry(list.into()).or_insert_with(|| {
            let mut all: Vec<_> = self.grammar.list(list).iter().collect();
            self.dice.shuffle(&mut all);
            all
        });
        let index = left.iter().rposition(|text| self.grammar.can_fill(text, &given))?;
        Some(self.grammar.expand(left.remove(index), &given, &mut self.dice))
    }

    /// The same, but a list that has run out starts again.
    pub fn deal(&mut self, list: &str, given: &[(&str, &str)]) -> Option<String> {
        self.deal_new(list, given).or_else(|| {
            self.left.remove(list);
            self.deal_new(list, given)
        })
    }

    /// Every phrase of a list, in its order.
    pub fn all(&mut self, list: &str) -> Vec<String> {
        let texts =
            self.grammar.list(list).iter().filter(|text| self.grammar.can_fill(text, &self.given));
        texts.map(|text| self.grammar.expand(text, &self.given, &mut self.dice)).collect()
    }
}
