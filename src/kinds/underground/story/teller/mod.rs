//! Fills in phrases, and keeps track of what has been said, so that one is used only where it is true.

mod people;

use super::Party;
use super::deck::{Deck, Hand};
use crate::Ties;
use crate::art::name_of;
use crate::lexicon::{Creature, Lexicon, Phrase};
use crate::map::statements::Bond;
use crate::phrase::{self, Piece, capitalised, ends_sentence};
use crate::seed::{Dice, Run};
use crate::setting::{Lore, NAME_LISTS};
use crate::ties::Share;
use people::{Posting, row};
use std::collections::{BTreeMap, BTreeSet};

const DAYS_IN_MONTH: usize = 31;
/// The slots that mean the same to everyone in a site.
const COMMON: [&str; 6] = ["prize", "village", "patron", "clan", "god", "password"];

/// A room, by the indices of its level and of itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    pub level: usize,
    pub room: usize,
}

/// Where a phrase is to stand.
#[derive(Clone, Default)]
pub struct Context<'c> {
    /// Whose words it has. `None` for the setting's alone.
    pub party: Option<usize>,
    /// The sheet that it is on. `None` for what is said in the village, which knows no room numbers.
    pub level: Option<usize>,
    /// The room that it tells of, on that level.
    pub room: Option<usize>,
    /// The names of the things in that room.
    pub drawn: &'c [String],
    pub slots: Vec<(&'static str, String)>,
}

impl Context<'_> {
    pub fn on(level: usize, party: Option<usize>) -> Self {
        Self { party, level: Some(level), ..Self::default() }
    }

    pub fn with(&self, slots: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Self {
        let more = slots.into_iter().filter_map(|(slot, words)| Some((slot, words?)));
        Self { slots: more.chain(self.slots.iter().cloned()).collect(), ..self.clone() }
    }

    pub fn slot(&self, name: &str) -> Option<&String> {
        self.slots.iter().find(|own| own.0 == name).map(|own| &own.1)
    }

    fn at(&self) -> Option<At> {
        Some(At { level: self.level?, room: self.room? })
    }
}

/// A room's number, and what a clue calls it.
#[derive(Default)]
pub struct Address {
    pub id: String,
    pub number: String,
    /// With the kind of thing that it is called after.
    pub called: Option<(String, &'static str)>,
}

/// A lexicon, and whose it is.
type Scope<'a> = (&'a Lexicon, Option<usize>);

/// What a slot stands for.
enum Meaning<'a> {
    /// With the rank of the scope that has it.
    Cast(usize, &'a [String]),
    Word(usize, &'a [String]),
    Creature(Option<usize>, &'a Creature),
    Room(At),
    Text(String),
    /// Whatever it is to those who hold the site.
    Common,
    Coined,
}

pub struct Teller<'a> {
    pub lore: &'a Lore,
    pub parties: &'a [Party],
    pub dice: Dice,
    pub addresses: Vec<Vec<Address>>,
    /// Such as "the sea caves".
    pub site: Option<String>,
    /// What each party's `{hall-room}` and the like are.
    pub rooms: BTreeMap<(usize, String), At>,
    /// Where each of a party's cast has been put.
    pub places: BTreeMap<(Option<usize>, String), At>,
    pub postings: Vec<Posting<'a>>,
    /// The people and treasures that have been put somewhere, since this was last emptied.
    pub has: Vec<String>,
    /// The key that one room is being added to. Its cast is not known, so nobody is named.
    pub told: Option<&'a str>,
    pub ties: Ties,
    /// Whether one of the cast is being named.
    is_casting: bool,
    deck: Deck,
    turn: u64,
    cast: BTreeMap<(Option<usize>, String), String>,
    /// Those who have been named on the sheet, and in the present text.
    introduced: [BTreeSet<(Option<usize>, String)>; 2],
    /// The levels that a lone creature is on.
    loners: BTreeSet<(usize, String)>,
}

impl<'a> Teller<'a> {
    pub fn new(lore: &'a Lore, parties: &'a [Party], run: Run, dice: Dice) -> Self {
        let (addresses, site, rooms, places, postings, has, cast, introduced, loners) =
            Default::default();
        let (deck, turn) = (Deck::new(run), run.turn);
        Self {
            lore,
            parties,
            dice,
            addresses,
            site,
            rooms,
            places,
            postings,
            has,
            told: None,
            ties: Ties::default(),
            is_casting: false,
            deck,
            turn,
            cast,
            introduced,
            loners,
        }
    }

    /// From the plot's own words out to the setting's.
    fn scopes(&self, party: Option<usize>) -> Vec<Scope<'a>> {
        let parties = self.parties;
        let own = party.into_iter().flat_map(|index| {
            let plot = parties[index].plot().map(|plot| &plot.lexicon);
            plot.into_iter().chain([&parties[index].folk().lexicon])
        });
        own.map(|lexicon| (lexicon, party)).chain([(&self.lore.lexicon, None)]).collect()
    }

    fn hand(&self, party: Option<usize>) -> Hand {
        party.map_or(Hand { earlier: self.turn, of: DAYS_IN_MONTH }, |index| {
            self.parties[index].hand()
        })
    }

    fn meaning(&self, slot: &str, scopes: &[Scope<'a>], context: &Context) -> Option<Meaning<'a>> {
        if let Some(words) = context.slot(slot) {
            return Some(Meaning::Text(words.clone()));
        }
        if let Some(words) = self.ties.get(slot).filter(|_| COMMON.contains(&slot)) {
            return Some(Meaning::Text(words.into()));
        }
        if COMMON.contains(&slot)
            && scopes[0].1 != Some(0)
            && (context.level.is_some() || context.party.is_some())
        {
            return self.meaning(slot, &self.scopes(Some(0)), context).map(|_| Meaning::Common);
        }
        let listed = scopes.iter().enumerate().find_map(|(rank, &(lexicon, party))| {
            let cast = lexicon.cast.lists.get(slot).map(|list| Meaning::Cast(rank, list));
            let word = || lexicon.words.lists.get(slot).map(|list| Meaning::Word(rank, list));
            let row = || lexicon.roster.get(slot).filter(|row| !row.name.is_empty());
            cast.or_else(word).or_else(|| row().map(|row| Meaning::Creature(party, row)))
        });
        listed.or_else(|| match slot {
            "site" => self.site.clone().map(Meaning::Text),
            "holders" => self.parties[0].folk().called.clone().map(Meaning::Text),
            "coined" => Some(Meaning::Coined),
            "prize-room" => self.prize_room().map(Meaning::Room),
            _ => self
                .rooms
                .get(&(context.party.unwrap_or(0), slot.into()))
                .copied()
                .map(Meaning::Room),
        })
    }

    pub fn prize_room(&self) -> Option<At> {
        self.places.get(&(Some(0), "prize".into())).copied()
    }

    /// Whether all that `text` names is so.
    pub fn can_tell(&self, text: &str, context: &Context) -> bool {
        let scopes = self.scopes(context.party);
        let holds = |piece: Piece| match piece {
            Piece::Text(_) => true,
            Piece::Thing { name, .. } => context.drawn.contains(&name_of(name)),
            Piece::Slot(typed) => {
                let slot = typed.trim_start_matches('@').to_lowercase();
                match self.meaning(&slot, &scopes, context) {
                    Some(Meaning::Cast(..) | Meaning::Common) if self.told.is_some() => false,
                    Some(Meaning::Creature(_, row))
                        if row.count.is_none()
                            && self.told.is_some_and(|told| told.contains(&row.name)) =>
                    {
                        false
                    }
                    Some(Meaning::Cast(rank, _)) => {
                        let place = self.places.get(&(scopes[rank].1, slot.clone()));
                        match typed.starts_with('@') {
                            true => context
                                .at()
                                .is_some_and(|here| place.is_none_or(|&place| place == here)),
                            false => place.is_some() || row(&scopes, &slot).is_none(),
                        }
                    }
                    Some(Meaning::Creature(_, row)) => context
                        .at()
                        .is_none_or(|at| !self.loners.contains(&(at.level, row.name.clone()))),
                    Some(Meaning::Room(_)) => context.level.is_some(),
                    other => other.is_some(),
                }
            }
        };
        phrase::pieces(text).is_ok_and(|pieces| pieces.into_iter().all(holds))
    }

    /// The next of `list` that can be told. One that has been told comes again only if it `may_repeat`.
    pub fn deal(
        &mut self,
        list: &'a [Phrase],
        context: &Context,
        may_repeat: bool,
    ) -> Option<&'a Phrase> {
        let (hand, mut deck) = (self.hand(context.party), std::mem::take(&mut self.deck));
        let phrase = deck.deal(list, hand, may_repeat, |own| {
            self.can_tell(&own.text, context) && (may_repeat || !self.was_told(&own.text))
        });
        self.deck = deck;
        phrase
    }

    /// Whether the key that is being added to has the longest fixed part of `text`.
    fn was_told(&self, text: &str) -> bool {
        let Some(told) = self.told else { return false };
        let fixed = phrase::pieces(text).into_iter().flatten().filter_map(|piece| match piece {
            Piece::Text(text) => Some(text),
            _ => None,
        });
        fixed.max_by_key(|own| own.len()).is_some_and(|own| told.contains(own))
    }

    /// A sentence from `list`.
    pub fn say(&mut self, list: &'a [Phrase], context: &Context) -> Option<String> {
        let phrase = self.deal(list, context, true)?;
        Some(self.sentence(&phrase.text, context))
    }

    /// A sentence from the setting's list at `path`.
    pub fn stock(&mut self, path: &str, context: &Context) -> Option<String> {
        self.say(self.lore.list(path), &Context { party: None, ..context.clone() })
    }

    /// A part of a sentence from `list`.
    pub fn clause(&mut self, list: &'a [Phrase], context: &Context) -> Option<String> {
        let phrase = self.deal(list, context, true)?;
        Some(self.words(&phrase.text, context))
    }

    /// The setting's `pattern` under `[grammar]`, as a part of a sentence.
    pub fn joined<const N: usize>(
        &mut self,
        pattern: &str,
        slots: [(&'static str, &str); N],
    ) -> Option<String> {
        let slots = slots.map(|(slot, words)| (slot, words.to_owned())).into();
        self.clause(
            self.lore.list(&format!("grammar.{pattern}")),
            &Context { slots, ..Context::default() },
        )
    }

    /// The item of a list under `[grammar]` that has this `index`.
    pub fn nth(&self, list: &str, index: usize) -> Option<String> {
        self.lore.list(&format!("grammar.{list}")).get(index).map(|own| own.text.clone())
    }

    pub fn sentence(&mut self, text: &str, context: &Context) -> String {
        self.introduced[1].clear();
        self.filled(text, &self.scopes(context.party), context, true)
    }

    pub fn words(&mut self, text: &str, context: &Context) -> String {
        self.filled(text, &self.scopes(context.party), context, false)
    }

    /// A room's number, with its level if that is not the sheet's.
    pub fn number(&mut self, at: At, from: usize) -> String {
        let Address { id, number, .. } = &self.addresses[at.level][at.room];
        if at.level == from {
            return Bond::Room.tie(number, id);
        }
        let (room, level) = (number.clone(), (at.level + 1).to_string());
        self.joined("on-level", [("room", &room), ("level", &level)]).unwrap_or(room)
    }

    /// Such as "the lake chamber (7)", or "room 7".
    pub fn address(&mut self, at: At, from: usize) -> Option<String> {
        let room = self.number(at, from);
        match self.addresses[at.level][at.room].called.clone() {
            Some((name, kind)) => {
                let name = if at.level == from { Bond::Called.tie(&name, kind) } else { name };
                self.joined("at", [("name", &name), ("room", &room)])
            }
            None => self.joined("room", [("room", &room)]),
        }
    }

    fn filled(
        &mut self,
        text: &str,
        scopes: &[Scope<'a>],
        context: &Context,
        is_sentence: bool,
    ) -> String {
        let (pieces, mut out) =
            (phrase::pieces(text).expect("phrases are checked when they are read"), String::new());
        for (index, piece) in pieces.iter().enumerate() {
            let words = match *piece {
                Piece::Text(text) => {
                    out.push_str(text);
                    continue;
                }
                Piece::Thing { words, name } => {
                    words.to_owned() + &Bond::Needs.tie("", &name_of(name))
                }
                Piece::Slot(slot) => {
                    let is_possessive = matches!(pieces[index + 1], Piece::Text(next) if next.starts_with(['’', '\'']));
                    // A text that names a room has no need of a person's number too.
                    self.fill(slot, is_possessive || text.contains("-room}"), scopes, context)
                        .unwrap_or_default()
                }
            };
            let before = out.trim_end_matches('“');
            let starts = if before.is_empty() { is_sentence } else { ends_sentence(before) };
            out.push_str(&if starts { capitalised(&words) } else { words });
        }
        out
    }

    /// A person who `is_bare` gets no room's number.
    fn fill(
        &mut self,
        typed: &str,
        is_bare: bool,
        scopes: &[Scope<'a>],
        context: &Context,
    ) -> Option<String> {
        let slot = typed.trim_start_matches('@').to_lowercase();
        Some(match self.meaning(&slot, scopes, context)? {
            Meaning::Text(words) => words,
            Meaning::Coined => self.lore.coin(&mut self.dice),
            Meaning::Room(at) => self.address(at, context.level?)?,
            Meaning::Common => self.fill(&slot, is_bare, &self.scopes(Some(0)), context)?,
            Meaning::Word(rank, list) => {
                let word = match NAME_LISTS.contains(&slot.as_str()) && self.ties.share().of > 1 {
                    true => self.own_name(list, &scopes[rank..]),
                    false => self.word(list, &scopes[rank..])?,
                };
                self.has
                    .extend((slot == "treasure" && context.room.is_some()).then(|| word.clone()));
                word
            }
            Meaning::Creature(party, row) => self.post(row, party, context)?,
            Meaning::Cast(rank, list) => {
                let key = (scopes[rank].1, slot);
                if !self.cast.contains_key(&key) {
                    let was_casting = std::mem::replace(&mut self.is_casting, true);
                    let name = self.word(list, &scopes[rank..]);
                    self.is_casting = was_casting;
                    self.cast.insert(key.clone(), name?);
                }
                match context.at().filter(|_| typed.starts_with('@')) {
                    Some(here) => self.present(key, here, scopes),
                    None => self.mention(key, is_bare, scopes, context),
                }
            }
        })
    }

    /// A word's own slots are filled from its own file outward, so that two files cannot make a loop.
    fn word(&mut self, list: &'a [String], scopes: &[Scope<'a>]) -> Option<String> {
        let share = if self.is_casting { self.ties.share() } else { Share::ALL };
        let word = self.dealt(list, scopes, share, false);
        word.or_else(|| self.dealt(list, scopes, Share::ALL, true))
    }

    /// A person's name that no other map of the campaign has.
    fn own_name(&mut self, list: &'a [String], scopes: &[Scope<'a>]) -> String {
        let name = self.dealt(list, scopes, self.ties.share(), false);
        name.unwrap_or_else(|| self.lore.coin(&mut self.dice))
    }

    fn dealt(
        &mut self,
        list: &'a [String],
        scopes: &[Scope<'a>],
        share: Share,
        may_repeat: bool,
    ) -> Option<String> {
        let is_in_share = |word: &String| {
            share.of == 1
                || list
                    .iter()
                    .position(|own| own == word)
                    .is_some_and(|index| share.holds(index, list.len()))
        };
        let word = self.deck.deal(list, self.hand(scopes[0].1), may_repeat, is_in_share)?;
        Some(self.filled(word, scopes, &Context::default(), false))
    }
}
