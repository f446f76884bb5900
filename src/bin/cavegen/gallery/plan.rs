//! Sets a month's picks beside what it has published. A published map stays unless its removal is asked for.

use super::folder::Folder;
use super::ledger::Card;
use super::links::EditedPages;
use super::month::Month;
use super::picks::{Pick, Source};
use cavegen::Map;
use serde_json::Value;

/// One map of the month.
pub enum Entry {
    New(Pick),
    /// With the pick that gives the same map, if any does.
    Published(Box<Card>, Option<Pick>),
}

#[derive(Default)]
pub struct Plan {
    /// In the order of the month's pages.
    pub entries: Vec<Entry>,
    pub removed: Vec<Card>,
    /// Those with no saved map left, that the settings do not give again.
    pub lost: Vec<Card>,
    /// Those that the settings no longer give, each with the edited page that keeps it, if one does.
    pub surplus: Vec<(Card, Option<String>)>,
}

impl Entry {
    pub fn parts(&self) -> (Option<&Card>, Option<&Pick>) {
        match self {
            Self::New(pick) => (None, Some(pick)),
            Self::Published(card, pick) => (Some(card), pick.as_ref()),
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::New(pick) => &pick.id,
            Self::Published(card, _) => &card.id,
        }
    }

    pub fn label(&self) -> &str {
        match self {
            Self::New(pick) => &pick.label,
            Self::Published(card, _) => &card.label,
        }
    }
}

impl Plan {
    pub fn new(
        folder: &Folder,
        edited: &EditedPages,
        month: Month,
        mut picks: Vec<Pick>,
        prunes: bool,
    ) -> Self {
        let own_order: Vec<String> = picks.iter().map(|pick| pick.id.clone()).collect();
        let mut plan = Self::default();
        for card in folder.ledger.months.get(&month.to_string()).iter().flat_map(|one| &one.cards) {
            let published = |pick| Entry::Published(card.clone().into(), pick);
            let rival = picks.iter().position(|pick| pick.id == card.id);
            let stored = || stored_map(folder, month, card);
            if let Some(same) = rival.filter(|&index| gives(&picks[index], card, stored)) {
                plan.entries.push(published(Some(picks.remove(same))));
                continue;
            }
            let page = card.page();
            let keeper =
                card.files().chain([&page]).find_map(|file| edited.linking(&month.path(file)));
            if stored().is_none() {
                plan.lost.push(card.clone());
            } else if prunes && keeper.is_none() {
                plan.removed.push(card.clone());
            } else {
                picks.retain(|pick| pick.id != card.id);
                plan.entries.push(published(None));
                plan.surplus.push((card.clone(), keeper.map(str::to_owned)));
            }
        }
        plan.entries.extend(picks.into_iter().map(Entry::New));
        plan.entries.sort_by_key(|entry| {
            let listed = own_order.iter().position(|id| id == entry.id());
            (entry.id().parse().unwrap_or(usize::MAX), listed.unwrap_or(usize::MAX))
        });
        plan
    }
}

/// The map that a card was drawn from, which its SVG holds too.
pub fn stored_map(folder: &Folder, month: Month, card: &Card) -> Option<Map> {
    let read = |file: &String| Map::read(&folder.read(&month.path(file))?).ok();
    read(&card.saved).or_else(|| read(&card.picture))
}

/// Whether a pick is for the map of a card, in whatever style.
fn gives(pick: &Pick, card: &Card, stored: impl Fn() -> Option<Map>) -> bool {
    match (&card.source, &pick.source) {
        (Some(_), Source::Own { digest, .. }) if card.revision.as_ref() == Some(digest) => true,
        (Some(source), _) => *source == pick.identity,
        // The first release's digest has the style in it, so there the saved map's recipe must tell.
        (None, _) if card.inputs == pick.inputs => true,
        (None, Source::Own { .. }) => true,
        (None, Source::Made { kind, recipe, .. }) => {
            let saved = stored().and_then(|map| map.to_json().parse::<Value>().ok());
            card.kind == kind.name()
                && saved
                    .is_some_and(|saved| saved["recipe"] == Value::from_iter(recipe.arguments()))
        }
    }
}
