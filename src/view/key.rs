//! The key's entries: each chamber with the things that are in it.

use crate::map::{Feature, Spaces, role};
use crate::{Language, Map};
use std::collections::BTreeMap;

/// What a full key says of its own figures and of its wandering table. Each is a phrase of a language.
pub const SCALE_LINE: &str = "One square is {length}. Floors are measured from the first entrance.";
pub const FIGURES_LINE: &str = "A height written on the map is that of one ledge or drop. Rooms whose exits name the same lettered passage are joined by it.";
pub const WANDERING_LINE: &str = "Roll every twenty minutes, and after any loud noise. These are additional to those in the rooms.";

pub struct Entry<'a> {
    /// The chamber's index among the map's features.
    pub index: usize,
    pub chamber: &'a Feature,
    /// The things in it that have a note or a symbol, and its terrain.
    pub things: Vec<&'a Feature>,
}

impl<'a> Entry<'a> {
    /// Its label and its name, as in "3. Great Hall".
    pub fn heading(&self, language: &Language) -> String {
        let label = self.chamber.label.as_ref().map(|label| format!("{label}."));
        let secret = self.chamber.secret.then(|| language.say("(secret)").to_owned());
        [label, self.chamber.name.clone(), secret]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The notes of the things in it, each with whether it is more secret than the chamber.
    pub fn asides(&self) -> impl Iterator<Item = (bool, &'a str)> {
        self.things.iter().filter_map(|thing| {
            Some((thing.secret && !self.chamber.secret, thing.note.as_deref()?))
        })
    }
}

fn has_entry(feature: &Feature) -> bool {
    let is_of_world =
        role::OF_WORLDS.iter().any(|name| feature.is(name)) && !feature.is(role::FIND);
    let is_told_of = feature.note.is_some() && is_of_world;
    [role::CHAMBER, role::MARKER, role::NODE].iter().any(|name| feature.is(name)) || is_told_of
}

/// An entry for each chamber, marker, stop or place in a world that has a name or any words, in the map's order.
pub fn entries(map: &Map) -> Vec<Entry<'_>> {
    let mut entries = all_entries(map);
    entries.retain(|entry| {
        entry.chamber.name.is_some()
            || entry.chamber.aloud.is_some()
            || entry.chamber.note.is_some()
            || entry.asides().next().is_some()
    });
    entries
}

/// The same, with those that have no words yet.
pub fn all_entries(map: &Map) -> Vec<Entry<'_>> {
    let spaces = Spaces::of(map);
    let mut things: BTreeMap<usize, Vec<&Feature>> = BTreeMap::new();
    for thing in map.features.iter().filter(|f| {
        !has_entry(f)
            && (f.note.is_some() || f.point().is_some() || role::TERRAIN.contains(&f.role.as_str()))
    }) {
        // What is in a passage is told of in the first chamber that it adjoins.
        let adjoined = || {
            let beside = spaces.at(thing.geometry.middle()).flat_map(|space| spaces.beside(space));
            beside
                .map(|(space, _)| space)
                .filter(|&space| map.features[space].is(role::CHAMBER))
                .min()
        };
        if let Some(host) =
            spaces.host(thing).or_else(|| thing.note.as_ref().and_then(|_| adjoined()))
        {
            things.entry(host).or_default().push(thing);
        }
    }
    let is_named = |own: &Feature| own.note.is_some() || own.label.is_some();
    let is_keyed =
        |own: &Feature| has_entry(own) || (map.kind.descriptor().keys_anything() && is_named(own));
    let chambers = map.features.iter().enumerate().filter(|(_, feature)| is_keyed(feature));
    let entries = chambers.map(|(index, chamber)| Entry {
        index,
        chamber,
        things: things.remove(&index).unwrap_or_default(),
    });
    entries.collect()
}
