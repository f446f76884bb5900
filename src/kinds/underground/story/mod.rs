//! One situation for a whole site, over all its levels, and the key that is written from it.

mod clues;
mod deck;
mod entries;
mod ground;
mod overview;
mod party;
mod retell;
pub mod survey;
mod teller;
mod things;

pub use clues::SPEAKER;
pub use party::Party;
pub use retell::{Retelling, retell};

use super::attempt::Settings;
use super::site::{Room, Site, centrepieces, furnish};
use crate::Map;
use crate::inhabitants::Place;
use crate::lexicon::Phrase;
use crate::map::statements::{self, Bond};
use crate::map::{Feature, Generated};
use crate::seed::Seed;
use ground::Claim;
use std::collections::BTreeMap;
use survey::Sight;
use teller::{Address, At, Context, Teller};

struct Story<'a, 's> {
    sites: &'s mut [Site],
    /// These two are by level and by room.
    claims: Vec<Vec<Claim<'a>>>,
    sights: Vec<Vec<Vec<Sight>>>,
    teller: Teller<'a>,
    /// The notes of the plots' rooms.
    scenes: BTreeMap<At, Vec<&'a Phrase>>,
    /// The rooms that are best left with no note.
    quiet: Vec<At>,
    /// The rooms whose notes leave nobody free to talk.
    no_talk: Vec<At>,
    alarms: BTreeMap<usize, &'a Phrase>,
}

/// Moves the `parties` in, furnishes their rooms and writes the key, with its statements marked. Each level's words for the
/// whole site go on its map. `sort` is the name of the sort of place, where that is known.
pub fn tell(
    sites: &mut [Site],
    maps: &mut [Map],
    parties: &[Party],
    sort: Option<&str>,
    settings: &Settings,
    seed: Seed,
) {
    let claims = ground::share(sites, parties, &mut seed.split("ground").dice());
    for (level, (site, claims)) in sites.iter_mut().zip(&claims).enumerate() {
        let (uses, seed): (Vec<_>, _) =
            (claims.iter().map(|claim| claim.used_for).collect(), seed.split("furnish").nth(level));
        centrepieces::suit(site, parties[0].folk(), &mut seed.split("centrepiece").dice());
        furnish::all(site, &uses, seed);
        furnish::hide_things(site, parties[0].folk(), &uses, seed);
        for (room, claim) in
            site.rooms.iter_mut().zip(claims).filter(|(room, _)| !room.is_junction())
        {
            let party = claim.party.filter(|&party| party > 0 || claim.used_for.is_some());
            if claim
                .scenes
                .first()
                .is_some_and(|own| ![Place::Deepest, Place::Hall].contains(&own.place))
            {
                room.feature.purpose = Some("plot".into());
            }
            room.feature.party = party.map(|party| parties[party].folk().name.clone());
        }
    }
    let lore = &*settings.setting().0;
    for map in maps.iter_mut() {
        map.generated.get_or_insert_with(Generated::default).words = lore.bearings();
    }
    // What a GM has left empty stays so, if nobody is to stock it.
    if sites[0].is_written() && parties[0].folk().is_nobody() {
        return;
    }
    let own = sort.map(|name| format!("places.{name}"));
    let own = own.filter(|own| !lore.list(&format!("{own}.called")).is_empty());
    let place = own.unwrap_or_else(|| format!("places.{}", settings.kind));

    let mut teller = Teller::new(lore, parties, settings.deck(), seed.split("key").dice());
    teller.ties = settings.ties.clone();
    let mut story = Story::new(sites, claims, teller);
    story.set_scene(&place);
    story.write_entries();
    // Only now has everyone been put somewhere, so that the hook can name them.
    maps[0].hook = parties[0].has_story().then(|| story.hook()).flatten();
    story.write_things();
    if parties[0].has_story() || !story.sites[0].is_written() {
        story.write_clues();
    }
    for (level, map) in maps.iter_mut().enumerate() {
        story.write_overview(level, &place, map);
    }
    story.write_thread(&mut maps[0]);
}

impl<'a, 's> Story<'a, 's> {
    fn new(sites: &'s mut [Site], claims: Vec<Vec<Claim<'a>>>, teller: Teller<'a>) -> Self {
        let is_known =
            |kind: &str| !teller.lore.list(&format!("features.{kind}.sights")).is_empty();
        let sights = sites.iter().map(|site| survey::survey(site, is_known)).collect();
        let (scenes, quiet, no_talk, alarms) = Default::default();
        Self { sites, claims, sights, teller, scenes, quiet, no_talk, alarms }
    }

    /// Settles what each room is called, and where the plots put their people and the prize.
    fn set_scene(&mut self, place: &str) {
        let (lore, nowhere) = (self.teller.lore, Context::default());
        self.teller.site = self.teller.clause(lore.list(&format!("{place}.called")), &nowhere);
        for (site, sights) in self.sites.iter().zip(&self.sights) {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            site.numbered()
                .flat_map(|room| &sights[room])
                .for_each(|own| *counts.entry(own.kind).or_default() += 1);
            // A room is called after a thing only if no other has one.
            let address = |(room, sights): (&Room, &Vec<Sight>)| {
                let landmark = sights.iter().find(|own| own.is_landmark).into_iter().chain(sights);
                let mut kinds =
                    landmark.map(|own| own.kind).filter(|kind| counts.get(kind) == Some(&1));
                let called = kinds.find_map(|kind| {
                    let list = lore.list(&format!("features.{kind}.called"));
                    Some((self.teller.clause(list, &nowhere)?, kind))
                });
                let Feature { id, label, .. } = &room.feature;
                Address { id: id.clone(), number: label.clone().unwrap_or_default(), called }
            };
            let addresses = site.rooms.iter().zip(sights).map(address).collect();
            self.teller.addresses.push(addresses);
        }
        for at in self.rooms() {
            let Claim { party: Some(party), used_for: Some(offer), scenes } =
                self.claim(at).clone()
            else {
                continue;
            };
            self.teller.rooms.entry((party, format!("{}-room", offer.place))).or_insert(at);
            for scene in scenes.into_iter().filter(|scene| !scene.notes.is_empty()) {
                let note = self.teller.dice.pick(&scene.notes);
                self.teller.put(&note.text, party, at);
                self.scenes.entry(at).or_default().push(note);
            }
        }
    }

    /// Those that have a number, and that no GM has written, in order.
    fn rooms(&self) -> Vec<At> {
        let of_level = |(level, site): (usize, &Site)| {
            let open = site.numbered().filter(|&room| !site.rooms[room].brief.is_written());
            open.map(|room| At { level, room }).collect::<Vec<_>>()
        };
        self.sites.iter().enumerate().flat_map(of_level).collect()
    }

    fn room(&self, at: At) -> &Room {
        &self.sites[at.level].rooms[at.room]
    }

    fn claim(&self, at: At) -> &Claim<'a> {
        &self.claims[at.level][at.room]
    }

    fn sights(&self, at: At) -> &[Sight] {
        &self.sights[at.level][at.room]
    }

    fn context(&self, at: At) -> Context<'static> {
        Context { room: Some(at.room), ..Context::on(at.level, self.claim(at).party) }
    }

    /// Whether it may have people and treasure.
    fn is_stocked(&self) -> bool {
        !self.teller.parties[0].folk().is_nobody()
    }
}

/// Adds `text` to a feature's note, and moves over the record of what it `has` put there.
fn append(feature: &mut Feature, text: Option<String>, has: &mut Vec<String>) {
    feature.has.append(has);
    text.inspect(|text| statements::append(&mut feature.note, text));
}

/// `text`, which is true only while the map has what `subject` names.
fn needing(text: String, subject: &str) -> String {
    text + &Bond::Needs.tie("", subject)
}
