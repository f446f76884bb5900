//! Writes the key from what is really in each room.

use super::{Room, Site};
use crate::Map;
use crate::art::name_of;
use crate::geom::compass;
use crate::inhabitants::{Folk, Use, title_slot};
use crate::map::role;
use crate::phrase::{self, Grammar};
use crate::seed::Dice;
use std::collections::BTreeSet;
use std::sync::LazyLock;

static PHRASES: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::built_in(include_str!("../../../../data/key.toml")));

/// The kinds of fact, from what the key must say to what it may.
const IMPORTANCE: [&str; 28] = [
    "only-climb",
    "only-swim",
    "centrepiece",
    "chasm",
    "sump",
    "drop",
    "rise",
    "lake",
    "river",
    "tide",
    "skylight",
    "terrace",
    "pool",
    "sink",
    "spring",
    "stream",
    "ledge",
    "pit",
    "squeeze",
    "breach",
    "statue",
    "tomb",
    "well",
    "dais",
    "columns",
    "rubble",
    "stalagmite",
    "fungus",
];
/// Facts from this rank on are told only of wild rooms.
const SCENERY: usize = 20;
/// How often a phrase that has been used is rolled again for new words.
const REROLLS: usize = 12;

/// Something about a room that data/key.toml has names and sentences for.
pub struct Fact {
    pub kind: &'static str,
    slots: Vec<(&'static str, String)>,
}

impl Fact {
    pub fn new<const N: usize>(kind: &'static str, slots: [(&'static str, String); N]) -> Self {
        Self { kind, slots: slots.into() }
    }

    fn rank(&self) -> usize {
        IMPORTANCE.iter().position(|&kind| kind == self.kind).unwrap_or(IMPORTANCE.len())
    }
}

/// What the levels of one place share.
pub struct Story<'a> {
    pub(super) folk: &'a Folk,
    /// With the cast chosen.
    grammar: Grammar,
    /// The phrases that have been used, as they are written. Others are preferred.
    told: BTreeSet<String>,
}

impl<'a> Story<'a> {
    pub fn new(folk: &'a Folk, dice: &mut Dice) -> Self {
        Self { folk, grammar: folk.grammar(dice), told: BTreeSet::new() }
    }
}

/// One of a list in data/key.toml, for a thing whose `slots` make it unlike any other.
pub fn sentence(list: &str, slots: &[(&str, String)], dice: &mut Dice) -> String {
    PHRASES.expand(&format!("{{{list}}}"), slots, dice)
}

pub fn write(
    site: &mut Site,
    story: &mut Story,
    uses: &[Option<&Use>],
    dice: &mut Dice,
    map: &mut Map,
) {
    let Story { folk, grammar, told } = story;
    let is_first = told.is_empty();
    let mut writer = Writer {
        dice,
        told,
        used: BTreeSet::new(),
        strangers: folk.titles.lists.keys().cloned().collect(),
    };
    let hook = if is_first {
        let hook =
            [&folk.situations, &folk.stakes].map(|list| writer.fresh(grammar, list.iter(), &[]));
        hook.into_iter().flatten().collect::<Vec<_>>().join(" ")
    } else {
        writer.stock("below", &[]).unwrap_or_default()
    };
    map.hook = Some(hook).filter(|hook| !hook.is_empty());
    map.encounters =
        folk.encounters.iter().map(|text| grammar.expand(text, &[], writer.dice)).collect();

    let titles = site.titles();
    for (index, (room, offer)) in site.rooms.iter_mut().zip(uses).enumerate() {
        if room.is_junction() || room.brief.is_written() {
            continue;
        }
        room.facts.sort_by_key(Fact::rank);
        let (name, sentences) = writer.entry(room, offer.map(|offer| (offer, &*grammar)));
        let note = Some(sentences.join(" ")).filter(|note| !note.is_empty()).unwrap_or_else(|| {
            // The room's own number makes this one new, however large the map.
            let exit = room.exits[room.way_out];
            let spine = site.passages[exit.passage].spine_from(index);
            let to = exit.to.map_or("the outside".into(), |to| titles[to].clone());
            format!(
                "The way from {} to {to} runs {}.",
                titles[index],
                compass(spine[spine.len() - 1] - spine[0])
            )
        });
        let is_rich = room.is_secret() || index == site.deepest;
        if let Some(chest) =
            room.things.iter_mut().find(|thing| thing.is("prop.chest") && !note.contains("chest"))
        {
            chest.note = writer.stock(if is_rich { "treasure" } else { "chest" }, &[]);
        }
        (room.feature.name, room.feature.note) =
            (room.brief.name.clone().or(Some(name)), Some(note));
        for thing in 0..room.things.len() {
            let Some(symbol) = room.things[thing].symbol() else { continue };
            // A trap or a cache has a note of its own, which goes wherever it goes.
            if !symbol.is_hidden || room.things[thing].note.is_some() {
                continue;
            }
            let slots =
                [("where", room.whereabouts(room.things[thing].geometry.bounds().center()))];
            room.things[thing].note = writer.stock(symbol.name, &slots);
        }
    }
    for passage in site
        .passages
        .iter_mut()
        .filter(|passage| passage.is_secret && site.rooms[passage.from].brief.label.is_none())
    {
        let side = site.rooms[passage.from].side(passage.cross_sections[0].midpoint());
        let to = passage.to.map_or(String::new(), |to| titles[to].clone());
        let slots = [("side", side.to_owned()), ("to", to)];
        let list = if passage.is_built { "built-door" } else { "door" };
        passage
            .things
            .iter_mut()
            .filter(|thing| thing.is(role::DOOR))
            .for_each(|door| door.note = writer.stock(list, &slots));
    }
}

struct Writer<'a> {
    dice: &'a mut Dice,
    told: &'a mut BTreeSet<String>,
    /// What is on this sheet, as filled in.
    used: BTreeSet<String>,
    /// Those of the cast who have a title, and have yet to be told of.
    strangers: Vec<String>,
}

impl Writer<'_> {
    /// A room's name and up to two sentences.
    fn entry(&mut self, room: &Room, settled: Option<(&Use, &Grammar)>) -> (String, Vec<String>) {
        let is_drawn = |name: &str| {
            room.things.iter().any(|thing| {
                thing.name.as_deref().or(thing.role.rsplit('.').next()) == Some(&name_of(name))
            })
        };
        let mut own = |list: fn(&Use) -> &Vec<String>| {
            let (offer, grammar) = settled?;
            self.fresh(
                grammar,
                list(offer).iter().filter(|text| phrase::holds(text, is_drawn)),
                &[],
            )
        };
        let note = own(|offer| &offer.notes);
        let name = note.as_ref().and_then(|_| own(|offer| &offer.names));

        let mut sentences: Vec<String> = note.iter().cloned().collect();
        for fact in &room.facts {
            if sentences.len() < if fact.rank() < SCENERY { 2 } else { 1 } {
                sentences.extend(self.stock(fact.kind, &fact.slots));
            }
        }
        let bare = if room.is_built() { "built" } else { "wild" };
        if note.is_none() && sentences.len() < 2 {
            sentences.extend(self.stock(if room.is_secret() { "hoard" } else { bare }, &[]));
        }
        let kinds =
            || room.facts.iter().map(|fact| (fact.kind, &fact.slots[..])).chain([(bare, &[][..])]);
        let name = name.or_else(|| {
            kinds().find_map(|(kind, slots)| self.stock(&format!("{kind}-name"), slots))
        });
        let name = name.unwrap_or_else(|| sentence(&format!("{bare}-name"), &[], self.dice));
        (name, sentences)
    }

    fn stock(&mut self, list: &str, slots: &[(&str, String)]) -> Option<String> {
        self.fresh(&PHRASES, PHRASES.list(list).iter(), slots)
    }

    /// One of `phrases`, filled in so that it is on the sheet for the first time.
    fn fresh<'p>(
        &mut self,
        grammar: &Grammar,
        phrases: impl Iterator<Item = &'p String>,
        slots: &[(&str, String)],
    ) -> Option<String> {
        let mut phrases: Vec<&String> = phrases.collect();
        self.dice.shuffle(&mut phrases);
        phrases.sort_by_cached_key(|phrase| self.told.contains(*phrase));
        let (phrase, text) = phrases.iter().cycle().take(REROLLS).find_map(|phrase| {
            Some((*phrase, grammar.expand(&self.introducing(phrase), slots, self.dice)))
                .filter(|(_, text)| !self.used.contains(text))
        })?;
        self.strangers.retain(|slot| !names(phrase, slot));
        self.told.insert(phrase.clone());
        self.used.insert(text.clone());
        Some(text)
    }

    /// `phrase` with a title before each of the cast who is new to the sheet.
    fn introducing(&self, phrase: &str) -> String {
        self.strangers.iter().filter(|slot| names(phrase, slot)).fold(
            phrase.to_owned(),
            |phrase, slot| {
                phrase.replacen(
                    &format!("{{{slot}}}"),
                    &format!("{{{}}} {{{slot}}}", title_slot(slot)),
                    1,
                )
            },
        )
    }
}

fn names(phrase: &str, slot: &str) -> bool {
    phrase
        .split('{')
        .skip(1)
        .any(|rest| rest.strip_prefix(slot).is_some_and(|end| end.starts_with('}')))
}
