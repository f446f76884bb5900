//! Furnishes the rooms: with what their briefs hold, what their uses need, and traps and caches.

use super::arrange::{arrange, take};
use super::stances::{Floor, Stance};
use super::{Room, Site, each_room, palisade, track};
use crate::art::{Arrangement, Prop, Stands, Symbol};
use crate::geom::{Point, Vec2, line};
use crate::inhabitants::{Folk, Furnishing, Place, Use};
use crate::kinds::underground::brief::Holding;
use crate::map::role;
use crate::seed::{Dice, Seed};

/// A room with less bare floor than this round its centrepiece has no space for a second heart.
const GRAND_FLOOR: f64 = 85.0;
const ROOMS_PER_TRAP: usize = 12;
/// A cave with more bare floor than this gets its lesser props again.
const FLOOR_PER_SET: f64 = 60.0;

/// Stands what each room's brief says that it holds, apart from its terrain and centrepieces. Props come only if it
/// `has_props`.
pub fn hold(site: &mut Site, has_props: bool, seed: Seed) {
    let railed = (0..site.rooms.len()).filter(|&room| site.rooms[room].brief.has(Holding::Rails));
    for room in railed.collect::<Vec<_>>() {
        if track::lay(site, room).is_none() {
            site.rooms[room].missing.push(Holding::Rails);
        }
    }
    let tracks = track::all(site);
    each_room(&mut site.rooms, |_, room| {
        let dice = &mut room.seed(seed).dice();
        let mut holds = room.brief.holds.clone();
        holds.sort_by_key(|own| !matches!(own, Holding::Palisade | Holding::Arrangement(_)));
        for holding in holds {
            let mut doors: Vec<usize> = (0..room.exits.len()).collect();
            doors.sort_by_key(|&door| door != room.way_out);
            let is_held = match (holding, holding.symbol()) {
                (Holding::Symbol(own), _) if !has_props && role::falls_under(own, role::PROP) => {
                    true
                }
                (_, Some(symbol)) if symbol.is_centrepiece() => true,
                (_, Some(symbol)) => track::park(room, &symbol.into(), &tracks)
                    .or_else(|| stand(room, symbol, dice))
                    .is_some(),
                (Holding::Arrangement(index), _) if has_props => {
                    let own = &Arrangement::built_in()[index];
                    arrange(room, own, dice).is_some_and(|count| 2 * count > own.props().count())
                }
                (Holding::Palisade, _) => {
                    doors.into_iter().any(|door| palisade::raise(room, door).is_some())
                }
                _ => true,
            };
            room.missing.extend((!is_held).then_some(holding));
        }
    });
}

pub fn all(site: &mut Site, uses: &[Option<&Use>], seed: Seed) {
    for (room, offer) in uses.iter().enumerate() {
        if offer.iter().flat_map(|offer| &offer.props).any(|own| matches!(own, Furnishing::Rails)) {
            track::lay(site, room);
        }
    }
    let tracks = track::all(site);
    each_room(&mut site.rooms, |index, room| {
        let Some(offer) = uses[index] else { return };
        let dice = &mut room.seed(seed).dice();
        let again = usize::from(room.ground.spare_area() > FLOOR_PER_SET && !room.is_built());
        let lesser = offer.props.iter().skip(offer.props.len().div_ceil(2));
        let lesser = lesser.clone().cycle().take(lesser.count() * again);
        // A centrepiece is not to be lost in a crowd, so it has only a few things by the walls.
        let is_grand = room.has_centrepiece() && room.ground.spare_area() < GRAND_FLOOR;
        let is_by_wall = |own: &&Furnishing| !matches!(own, Furnishing::Arrangement(own) if own.lead.stands == Stands::Middle);
        let all = offer.props.iter().chain(lesser).filter(|own| !is_grand || is_by_wall(own));
        let from_outside = room.exits.iter().position(|exit| exit.is_entrance);
        let door = from_outside.filter(|_| offer.place == Place::Guard).unwrap_or(room.way_out);
        for furnishing in all.take(if is_grand { 2 } else { usize::MAX }) {
            match furnishing {
                Furnishing::Arrangement(own) => {
                    if !own.followers.is_empty() || track::park(room, &own.lead, &tracks).is_none()
                    {
                        arrange(room, own, dice);
                    }
                }
                Furnishing::Palisade => drop(palisade::raise(room, door)),
                Furnishing::Rails => {}
            }
        }
        room.feature.purpose = Some(offer.place.to_string());
    });
}

/// Traps go where nobody has to live with them, and caches anywhere.
pub fn hide_things(site: &mut Site, folk: &Folk, uses: &[Option<&Use>], seed: Seed) {
    if !folk.is_settled() {
        return;
    }
    let dice = &mut seed.split("hidden").dice();
    let mut rooms: Vec<usize> =
        site.numbered().filter(|&index| !site.rooms[index].brief.is_written()).collect();
    let count = (rooms.len() + ROOMS_PER_TRAP / 2) / ROOMS_PER_TRAP;
    let is_lived_in = |index: usize| uses[index].is_some_and(|offer| offer.place != Place::Store);
    rooms.retain(|&index| !site.rooms[index].is_secret());
    dice.shuffle(&mut rooms);
    rooms.sort_by_key(|&index| {
        (is_lived_in(index), site.rooms[index].exits.iter().any(|exit| exit.is_secret))
    });
    for _ in 0..count {
        let trap = (!folk.traps.is_empty()).then(|| *dice.pick(&folk.traps));
        for symbol in trap.into_iter().chain(Symbol::named("cache")) {
            let taken = rooms
                .iter()
                .position(|&index| stand(&mut site.rooms[index], symbol, dice).is_some());
            taken.map(|rank| rooms.remove(rank));
        }
    }
}

/// Puts one symbol where it belongs: on the room's island if that is free, and a trap in the way in if that can go round it.
pub fn stand(room: &mut Room, symbol: &'static Symbol, dice: &mut Dice) -> Option<()> {
    let prop = Prop::from(symbol);
    let reach = prop.footprint.0.map_or(prop.radius, |_| prop.footprint.half(prop.radius).length());
    // A great thing is not shrunk to a toy to fit an island.
    let fits = |&mut (_, radius): &mut (Point, f64)| !symbol.is_hidden && radius > 0.45 * reach;
    if let Some((at, radius)) = room.stage.take_if(fits) {
        let to_door = room.ground.doors[room.way_out].midpoint() - at;
        let size = (radius / reach).min(1.15);
        room.things.push(Stance::new(&prop, at, -to_door.turn_90(), size).feature());
        return Some(());
    }
    let is_trap = symbol.is_hidden && symbol.stands == Stands::Door;
    let set = is_trap.then(|| set_trap(room, &prop)).flatten();
    set.or_else(|| arrange(room, &prop.into(), dice).map(drop))
}

/// Just inside the way in, with a way round it.
fn set_trap(room: &mut Room, trap: &Prop) -> Option<()> {
    let (floor, way) = (Floor::new(room, false), &room.ground.ways[room.way_out]);
    let stance = |at: &Point| Stance::new(trap, *at, Vec2::new(1.0, 0.0), 1.0);
    let stance = line::resampled(way, 0.3).iter().map(stance).find(|own| floor.fits(own, &[]))?;
    let (shape, trap) = (stance.shape(), stance.feature());
    room.ground.obstruct(0.0, |ground| take(ground, &shape, true))?;
    room.things.push(trap);
    Some(())
}
