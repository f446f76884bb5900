//! The one or two great things that a map is remembered by.

use super::furnish::stand;
use super::{Fact, Room, Site};
use crate::art::Symbol;
use crate::kinds::underground::brief::Holding;
use crate::map::Feature;
use crate::phrase::capitalised;
use crate::seed::{Dice, Seed};

/// Of natural rooms and of built ones, which have their architecture too.
const ROOMS_PER_CENTREPIECE: [usize; 2] = [6, 12];
/// In square cells of bare floor.
const SMALLEST_ROOM: f64 = 13.0;
/// So many are tried in each room.
const TRIES: usize = 5;

pub fn is_centrepiece(symbol: &Symbol) -> bool {
    !symbol.suits.is_empty()
}

/// Stands them in the focus and the largest of the rooms that are `built` or not, and `free` by their index.
pub fn deal(site: &mut Site, is_built: bool, is_free: impl Fn(usize) -> bool, seed: Seed) {
    let (dice, setting) =
        (&mut seed.split("centrepieces").dice(), if is_built { "built" } else { "natural" });
    let has_one = |room: &Room| {
        let asked = room.brief.holds.iter().filter_map(|own| own.symbol());
        asked.chain(room.things.iter().filter_map(Feature::symbol)).any(is_centrepiece)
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
    let mut deck: Vec<&Symbol> =
        Symbol::all().iter().filter(|own| own.suits.iter().any(|own| own == setting)).collect();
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
        deck.by_ref().take(TRIES).find_map(|symbol| place(&mut site.rooms[room], symbol, dice))
    });
    placed.take(wanted).count();
}

/// Stands those that a room's brief asks for, before lesser things take their floor.
pub fn hold(room: &mut Room, dice: &mut Dice) {
    let asked = room.brief.holds.iter().filter_map(|own| own.symbol());
    for symbol in asked.filter(|own| is_centrepiece(own)).collect::<Vec<_>>() {
        if place(room, symbol, dice).is_none() {
            room.missing.extend(symbol.role.map(Holding::Symbol));
        }
    }
}

fn place(room: &mut Room, symbol: &'static Symbol, dice: &mut Dice) -> Option<()> {
    stand(room, symbol, dice)?;
    let title: Vec<String> = symbol.legend.split(' ').map(capitalised).collect();
    let slots = [
        ("thing", symbol.legend.to_lowercase()),
        ("title", title.join(" ")),
        ("where", room.whereabouts(room.things.last()?.point()?)),
    ];
    room.facts.push(Fact::new("centrepiece", slots));
    Some(())
}
