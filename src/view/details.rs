//! What a full key adds to an entry: its size, its exits and what it holds.

use super::{Entry, Exit};
use crate::geom::bounds;
use crate::language::Topic;
use crate::map::{Feature, role};
use crate::{Language, Scale};
use std::collections::{BTreeMap, BTreeSet};

/// In square cells. Less water is a pool.
pub const LAKE: f64 = 25.0;
/// In metres. Shallower running water is a stream.
pub const RIVER_DEPTH: f64 = 0.5;

/// Each list that is not empty, with its name.
pub fn details<'a>(
    entry: &Entry,
    exits: &[Exit],
    scale: Scale,
    language: &'a Language,
) -> Vec<(&'a str, String)> {
    let chamber = entry.chamber;
    let Some(floor) = chamber.polygon().filter(|_| chamber.is_floor()) else { return Vec::new() };
    let size = floor.body().bounds().size();
    let width = language.figure(&scale.count(size.width.round()).to_string());
    let depth = language.figure(&scale.length(size.height.round()));
    let height = |phrase, metres| language.fill(phrase, &[&language.figure(&scale.height(metres))]);
    let mut measures = vec![language.fill("{width} by {depth}", &[&width, &depth])];
    measures.extend(chamber.headroom.map(|metres| height("{height} high", metres)));
    measures.extend(chamber.height.map(|metres| height("floor at {height}", metres)));
    for (phrase, roles) in
        [("water {depth} deep", role::WATER), ("chasm {depth} deep", role::CHASM)]
    {
        let things = entry.things.iter().chain(exits.iter().flat_map(|exit| &exit.channels));
        let depths = things.filter(|thing| thing.is(roles)).filter_map(|thing| thing.depth);
        measures.extend(depths.reduce(f64::max).map(|metres| height(phrase, metres)));
    }
    let listed: Vec<String> = exits.iter().map(|one| exit(one, entry, scale, language)).collect();
    let lists = [
        ("Size", measures.join(", ")),
        ("Exits", listed.join("; ")),
        ("Holds", contents(entry, exits, language)),
    ];
    let given = lists.into_iter().filter(|(_, list)| !list.is_empty());
    given.map(|(name, list)| (language.say(name), list)).collect()
}

/// In the words that a brief takes, so that the key can be made into a map again.
fn exit(exit: &Exit, entry: &Entry, scale: Scale, language: &Language) -> String {
    let side = language.word(Topic::Sides, exit.side);
    let way = language.fill("{side} {way}", &[side, &destination(exit, entry, language)]);
    match &remarks(exit, entry.chamber, scale, language)[..] {
        [] => way,
        remarks => format!("{way} ({})", remarks.join(", ")),
    }
}

fn destination(exit: &Exit, entry: &Entry, language: &Language) -> String {
    let end = |end: &&Feature| match (&end.label, &end.name) {
        (Some(own), _) | (_, Some(own)) => own.clone(),
        _ => language.say(if end.is(role::OUTSIDE) { "the outside" } else { "a chamber" }).into(),
    };
    let has = |role: &str| entry.things.iter().any(|thing| thing.is(role));
    let is_below = (has("fixture.stair-up") || has("fixture.ascent"))
        && !has(role::SKYLIGHT)
        && exit.things.is_empty();
    let way_out =
        exit.is_way_out.then_some(if is_below { "the level above" } else { "the outside" });
    let ends = exit.leads_to.iter().map(end).chain(way_out.map(|own| language.say(own).into()));
    let count = exit.leads_to.len() + usize::from(exit.is_way_out);
    let ends = ends.reduce(|a, b| language.fill("{first} and {second}", &[&a, &b]));
    // These have phrases of their own, since few languages go to each with one preposition.
    let unnumbered = match (&exit.leads_to[..], way_out) {
        ([], own) => Some(own.unwrap_or("a dead end")),
        ([only], None) if only.is(role::OUTSIDE) => Some("the outside"),
        _ => None,
    };
    match (exit.network.map(letters), unnumbered, ends.unwrap_or_default()) {
        (Some(letter), _, ends) if (1..=2).contains(&count) => {
            language.fill("to {rooms} by passage {letter}", &[&ends, &letter])
        }
        (Some(letter), ..) => language.fill("to passage {letter}", &[&letter]),
        (_, Some(place), _) => language.say(&format!("to {place}")).into(),
        (.., ends) => language.fill("to {rooms}", &[&ends]),
    }
}

/// What lies in the way out of the chamber `from`.
fn remarks(exit: &Exit, from: &Feature, scale: Scale, language: &Language) -> Vec<String> {
    let far = match exit.leads_to[..] {
        [to] => to.height,
        _ => None,
    };
    let rise = far.zip(from.height).map(|(far, near)| far - near).filter(|&rise| rise != 0.0);
    let slopes: Vec<_> = exit.things.iter().filter(|own| own.drop.is_some()).collect();
    let total: f64 = slopes.iter().filter_map(|own| own.drop).sum();
    let is_one_way = rise.is_some_and(|rise| rise.abs() > total - 1.0);
    let is_one_flight =
        slopes.len() == 1 || (is_one_way && slopes.iter().all(|own| own.role == slopes[0].role));
    let say = |english: &str| language.word(Topic::Ways, english).to_owned();
    let slope = |name: &str, thing: &Feature| {
        let drop = thing.drop.unwrap_or(0.0);
        // A ledge stands at the height of its top, and a flight is drawn from its top.
        let rise = match (thing.height, thing.line(), rise) {
            (Some(top), ..) if Some(top) == from.height => -drop,
            (Some(top), ..) if Some(top - drop) == from.height || Some(top) == far => drop,
            (Some(top), ..) => {
                if Some(top - drop) == far || Some(top) < from.height {
                    -drop
                } else {
                    drop
                }
            }
            // Flights that all climb or all fall are told as one, from floor to floor.
            (_, _, Some(rise)) if is_one_flight => rise,
            _ if slopes.len() > 1 => return say(name),
            (_, Some([top, .., foot]), _)
                if top.distance(exit.doorway) < foot.distance(exit.doorway) =>
            {
                -drop
            }
            _ => drop,
        };
        let words = say(&format!("{name} {}", if rise < 0.0 { "down" } else { "up" }));
        format!("{words} {}", language.figure(&scale.height(rise.abs())))
    };
    let is_along = |thing: &Feature| exit.channels.iter().any(|own| std::ptr::eq(*own, thing));
    let remark = |thing: &&Feature| match thing.role.as_str() {
        role::STEPS => Some(slope("steps", thing)),
        role::STAIRS if thing.drop.is_some() => Some(slope("stairs", thing)),
        role::STAIRS => Some(say("stairs")),
        role::DOOR => thing.form.map(|form| say(&form.symbol().legend.to_lowercase())),
        role::LEDGE => Some(slope("climb", thing)),
        role::POOL => Some(say("swim")),
        role::STREAM if is_along(thing) && thing.name.as_deref() == Some(role::TIDE) => {
            Some(say(role::TIDE))
        }
        role::STREAM if is_along(thing) => {
            Some(say(if thing.depth < Some(RIVER_DEPTH) { "stream" } else { "river" }))
        }
        role::RAILS if is_along(thing) => Some(say("rails")),
        role::CHASM => Some(say(if is_along(thing) { "rift" } else { "chasm" })),
        role::ROPE_BRIDGE | role::STONE_BRIDGE | "terrain.squeeze" => {
            word(thing).map(|own| say(&own))
        }
        _ => None,
    };
    let mut remarks: Vec<String> = exit
        .is_secret
        .then(|| say("secret"))
        .into_iter()
        .chain(exit.channels.iter().chain(&exit.things).filter_map(remark))
        .collect();
    let mut said = BTreeSet::new();
    remarks.retain(|remark| said.insert(remark.clone()));
    remarks
}

/// A, B and so on to Z, and then AA.
fn letters(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    (number / 26).checked_sub(1).map_or(String::new(), letters) + &last.to_string()
}

/// What a brief calls a thing.
fn word(thing: &Feature) -> Option<String> {
    let is_large = thing.polygon().is_some_and(|area| area.area() > LAKE);
    Some(match thing.role.as_str() {
        role::POOL if is_large => "lake".into(),
        role::LEDGE if thing.label.as_ref()?.starts_with('−') => "pit".into(),
        role::STEPPING_STONE => "stepping stones".into(),
        role::ROPE_BRIDGE | role::STONE_BRIDGE => thing.symbol()?.name.replace('-', " "),
        role::POOL => "pool".into(),
        role::GATE => return None,
        own if role::TERRAIN.contains(&own) => own.into(),
        _ => thing.symbol()?.legend.to_lowercase(),
    })
}

fn contents(entry: &Entry, exits: &[Exit], language: &Language) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let of_exits: Vec<&Feature> =
        exits.iter().flat_map(|exit| exit.things.iter().chain(&exit.channels)).copied().collect();
    for &thing in
        entry.things.iter().filter(|thing| !of_exits.iter().any(|own| std::ptr::eq(*own, **thing)))
    {
        let is_counted = thing.point().is_some() && !thing.is(role::STEPPING_STONE);
        let holes = thing
            .polygon()
            .filter(|_| thing.is(role::POOL))
            .map_or(&[][..], |water| &water.rings()[1..]);
        let has_island = holes.iter().any(|ring| {
            entry
                .chamber
                .polygon()
                .is_some_and(|floor| floor.contains(bounds(ring.iter().copied()).center()))
        });
        for word in word(thing).into_iter().chain(has_island.then(|| "island".into())) {
            let count = counts.entry(word).or_default();
            *count = if is_counted { *count + 1 } else { 1 };
        }
    }
    let counted = counts
        .into_iter()
        .map(|(name, count)| (language.word(Topic::Things, &name).to_owned(), count))
        .map(|(name, count)| if count > 1 { format!("{name} ×{count}") } else { name });
    counted.collect::<Vec<_>>().join(", ")
}
