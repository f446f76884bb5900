//! The one or two great things that a map is remembered by.

use super::furnish::stand;
use super::{Room, Site};
use crate::art::Symbol;
use crate::inhabitants::Folk;
use crate::kinds::underground::brief::Holding;
use crate::map::Feature;
use crate::seed::{Dice, Seed};

/// Of natural rooms and of built ones, which have their architecture too.
const ROOMS_PER_CENTREPIECE: [usize; 2] = [6, 12];
/// In square cells of bare floor.
const SMALLEST_ROOM: f64 = 13.0;
/// So many are tried in each room.
const TRIES: usize = 5;
/// As a share of its usual size.
const SMALLEST_SWAP: f64 = 0.75;
/// For a natural room and a built one.
const PLAIN: [&str; 2] = ["stone-circle", "labyrinth"];

/// Changes the first of a level's that was dealt for one that suits `folk`, within the same floor, so that the ground is
/// the same whoever lives there. A place that is to have no treasure has no hoard.
pub fn suit(site: &mut Site, folk: &Folk, dice: &mut Dice) {
    let standing = site.rooms.iter().flat_map(|room| &room.things).filter_map(Feature::symbol);
    let standing: Vec<&str> =
        standing.filter(|own| own.is_centrepiece()).map(|own| own.name).collect();
    let mut names = if folk.is_nobody() { PLAIN.to_vec() } else { folk.centrepieces.clone() };
    if !folk.is_nobody() && names.iter().any(|name| standing.contains(name)) {
        return;
    }
    dice.shuffle(&mut names);
    for room in &mut site.rooms {
        let setting = if room.is_built() { "built" } else { "natural" };
        let is_dealt = |own: &&Symbol| {
            own.is_centrepiece()
                && !own.role.is_some_and(|role| room.brief.has(Holding::Symbol(role)))
        };
        for thing in &mut room.things {
            let Some(old) = thing.symbol().filter(is_dealt) else { continue };
            let fitted = |new: &'static Symbol| {
                fitted(thing, new).filter(|_| new.suits.iter().any(|own| own == setting))
            };
            let is_wanted = !folk.is_nobody() || old.name == "treasure-hoard";
            let Some((role, radius)) =
                names.iter().filter(|_| is_wanted).find_map(|name| fitted(Symbol::named(name)?))
            else {
                continue;
            };
            *thing = Feature { role: role.into(), ..thing.clone().sized(radius - 0.005) };
            if !folk.is_nobody() {
                return;
            }
        }
    }
}

/// The role and the radius of a `new` one within the floor of one that is `standing`, unless it would be too small.
fn fitted(standing: &Feature, new: &Symbol) -> Option<(&'static str, f64)> {
    let old = standing.symbol()?.footprint;
    let (space, needed) = (old.half(standing.radius()), new.footprint.half(1.0));
    let radius = match old.0 {
        None if new.footprint.0.is_some() => space.x / needed.length(),
        _ => (space.x / needed.x).min(space.y / needed.y),
    };
    let is_large = radius > SMALLEST_SWAP * standing.radius().min(new.radius);
    is_large.then_some((new.role?, radius.min(1.15 * new.radius)))
}

/// Stands them in the focus and the largest of the rooms that are `built` or not, and `free` by their index.
pub fn deal(site: &mut Site, is_built: bool, is_free: impl Fn(usize) -> bool, seed: Seed) {
    let (dice, setting) =
        (&mut seed.split("centrepieces").dice(), if is_built { "built" } else { "natural" });
    let has_one = |room: &Room| {
        let asked = room.brief.holds.iter().filter_map(|own| own.symbol());
        asked.chain(room.things.iter().filter_map(Feature::symbol)).any(Symbol::is_centrepiece)
    };
    let mut rooms: Vec<usize> =
        site.numbered().filter(|&room| site.rooms[room].is_built() == is_built).collect();
    let held = rooms.iter().filter(|&&room| has_one(&site.rooms[room])).count();
    let wanted =
        rooms.len().div_ceil(ROOMS_PER_CENTREPIECE[usize::from(is_built)]).saturating_sub(held);
    let area = |room: usize| site.rooms[room].ground.spare_area();
    rooms.retain(|&index| {
        let room = &site.rooms[index];
        is_free(index) && !site.is_written() && !has_one(room) && area(index) > SMALLEST_ROOM
    });
    // The hall is for its inhabitants, unless it is vast.
    let is_taken = |room: usize| room == site.hall && area(room) < 115.0;
    rooms.retain(|&room| is_built || !is_taken(room));
    rooms.sort_by_cached_key(|&room| {
        (is_taken(room), !site.rooms[room].brief.is_focus, -area(room) as i64)
    });
    let mut deck = deck(site, setting);
    let is_asked = |own: &Symbol| {
        own.role
            .is_some_and(|role| site.rooms.iter().any(|room| room.brief.has(Holding::Symbol(role))))
    };
    deck.retain(|own| !is_asked(own));
    let first = (site.variant * deck.len() as f64) as usize + dice.count([0, 1]);
    let first = first % deck.len().max(1);
    deck.rotate_left(first);
    let mut deck = deck.into_iter().cycle();
    let placed = rooms.into_iter().filter_map(|room| {
        deck.by_ref().take(TRIES).find_map(|symbol| stand(&mut site.rooms[room], symbol, dice))
    });
    placed.take(wanted).count();
}

/// Stands those that a room's brief asks for, before lesser things take their floor.
pub fn hold(room: &mut Room, dice: &mut Dice) {
    let asked = room.brief.holds.iter().filter_map(|own| own.symbol());
    for symbol in asked.filter(|own| own.is_centrepiece()).collect::<Vec<_>>() {
        if stand(room, symbol, dice).is_none() {
            room.missing.extend(symbol.role.map(Holding::Symbol));
        }
    }
}

/// Stands one in a room of a finished map, that the map does not have yet.
pub fn replace(site: &mut Site, room: usize, seed: Seed) {
    let setting = if site.rooms[room].is_built() { "built" } else { "natural" };
    let standing: Vec<&str> = site
        .rooms
        .iter()
        .flat_map(|own| &own.things)
        .filter_map(|own| Some(own.symbol()?.name))
        .collect();
    let (mut deck, dice) = (deck(site, setting), &mut seed.split("centrepieces").dice());
    deck.retain(|own| !standing.contains(&own.name));
    dice.shuffle(&mut deck);
    deck.into_iter().take(TRIES).find_map(|symbol| stand(&mut site.rooms[room], symbol, dice));
}

/// Those that suit a `setting`, which is `built` or `natural`, and that the site may have.
fn deck(site: &Site, setting: &str) -> Vec<&'static Symbol> {
    let is_allowed =
        |own: &&Symbol| site.centrepieces.is_empty() || site.centrepieces.contains(&own.name);
    Symbol::all()
        .iter()
        .filter(|own| own.suits.iter().any(|own| own == setting))
        .filter(is_allowed)
        .collect()
}
