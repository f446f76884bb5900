//! Stands props, traps and caches in the rooms, clear of everything else and of the ways.

use super::lines::{self, RAIL_RADIUS};
use super::{Room, Site, each_room};
use crate::art::{Stands, Symbol};
use crate::geom::{Point, Vec2, line, min_by_cost, ring_edges, unit};
use crate::inhabitants::{Folk, Place, Prop, Use};
use crate::kinds::underground::brief::Holding;
use crate::map::{Feature, role};
use crate::seed::{Dice, Seed};

/// The bare floor between a prop and a wall or another thing.
const CLEARANCE: f64 = 0.17;
/// Symbols are drawn larger than life, so that they read at four millimetres to a cell.
const SIZES: [f64; 3] = [1.15, 1.0, 0.85];
const ROOMS_PER_TRAP: usize = 12;
/// A room with more bare floor than this gets its lesser props again.
const FLOOR_PER_SET: f64 = 42.0;

/// Stands what each room's brief says that it holds, apart from its terrain. Props come only if it `has_props`.
pub fn hold(site: &mut Site, has_props: bool, seed: Seed) {
    let passages = &site.passages;
    each_room(&mut site.rooms, |index, room| {
        let dice = &mut room.seed(seed).dice();
        for holding in room.brief.holds.clone() {
            let mut doors: Vec<usize> = (0..room.exits.len()).collect();
            doors.sort_by_key(|&door| door != room.way_out);
            let is_held = match holding {
                Holding::Symbol(own) if !has_props && role::falls_under(own, role::PROP) => true,
                Holding::Symbol(role) => Symbol::of_role(role).is_some_and(|symbol| {
                    let on_stage = room.stage.take().map(|at| Feature {
                        secret: symbol.is_hidden,
                        ..Feature::new(role, at).sized(symbol.radius.min(0.75))
                    });
                    on_stage
                        .map(|thing| room.things.push(thing))
                        .or_else(|| stand(room, symbol, dice))
                        .is_some()
                }),
                Holding::Palisade => doors.into_iter().any(|door| {
                    lines::palisade(room, door);
                    room.has(role::PALISADE)
                }),
                Holding::Rails => doors.into_iter().any(|door| {
                    lines::rails(room, door, &passages[room.exits[door].passage], index);
                    room.has(role::RAILS)
                }),
                _ => true,
            };
            room.missing.extend((!is_held).then_some(holding));
        }
    });
}

pub fn all(site: &mut Site, uses: &[Option<&Use>], seed: Seed) {
    let passages = &site.passages;
    each_room(&mut site.rooms, |index, room| {
        let Some(offer) = uses[index] else { return };
        let dice = &mut room.seed(seed).dice();
        let again = (room.ground.spare_area() / FLOOR_PER_SET) as usize;
        let lesser = offer.props.iter().skip(offer.props.len().div_ceil(2));
        let mut from_outside = room.exits.iter().position(|exit| exit.is_entrance);
        for &prop in
            offer.props.iter().chain(lesser.clone().cycle().take(lesser.count() * again.min(2)))
        {
            let door =
                from_outside.take().filter(|_| offer.place == Place::Guard).unwrap_or(room.way_out);
            let passage = &passages[room.exits[door].passage];
            match prop {
                Prop::Symbol(symbol) => drop(stand(room, symbol, dice)),
                Prop::Palisade => lines::palisade(room, door),
                Prop::Rails
                    if room.exits.iter().any(|exit| passages[exit.passage].way.has_rails) => {}
                Prop::Rails => lines::rails(room, door, passage, index),
            }
        }
        room.feature.purpose = Some(offer.place.to_string());
    });
}

/// Traps go where nobody has to live with them, and caches anywhere.
pub fn hide_things(site: &mut Site, folk: &Folk, uses: &[Option<&Use>], seed: Seed) {
    if folk.uses.is_empty() {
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

/// Puts one symbol where it belongs, a little smaller if that is what fits.
pub fn stand(room: &mut Room, symbol: &Symbol, dice: &mut Dice) -> Option<()> {
    let role = symbol.role?;
    let (at, radius) = SIZES.iter().find_map(|size| {
        let radius = symbol.radius * size;
        Some((find_place(room, symbol, radius, dice)?, radius))
    })?;
    let mut feature = Feature { secret: symbol.is_hidden, ..Feature::new(role, at).sized(radius) };
    if !symbol.is_upright {
        let mut along = -room.ground.depth.uphill(at).turn_90();
        if room.is_built() {
            // Exactly square to the nearest wall.
            let wall = min_by_cost(ring_edges(room.ground.polygon.outer()), |wall| {
                line::distance_to(*wall, at)
            });
            along = wall.map_or(along, |wall| wall.p1 - wall.p0);
        }
        if feature.is(role::FIXTURE) && room.is_built() {
            along = if along.x.abs() > along.y.abs() {
                Vec2::new(along.x, 0.0)
            } else {
                Vec2::new(0.0, along.y)
            };
        }
        feature = feature.turned(along);
    }
    room.things.push(feature);
    Some(())
}

fn find_place(room: &mut Room, symbol: &Symbol, radius: f64, dice: &mut Dice) -> Option<Point> {
    let (luck, door) = (dice.seed(), room.ground.doors[room.way_out].midpoint());
    let twin = room.things.iter().rev().find(|thing| thing.role == symbol.role.unwrap_or_default());
    let twin = twin.and_then(Feature::point);
    let is_first = !room.has(role::PROP);
    // Builders put it in the middle of a wall.
    let middle = room.is_built().then(|| room.ground.polygon.bounds().center());
    let off_axis = |place: Point| {
        middle
            .map_or(0.0, |middle| 1.5 * (place.x - middle.x).abs().min((place.y - middle.y).abs()))
    };
    let rails = room.things.iter().filter(|thing| thing.is(role::RAILS)).find_map(Feature::line);
    let buffers = rails.filter(|_| symbol.stands == Stands::Track).and_then(|rails| {
        let &[.., before, end] = rails else { return None };
        Some(end + unit(end - before) * (radius + RAIL_RADIUS + CLEARANCE))
    });
    let ground = &mut room.ground;

    // A trap lies in the way in, a cart where its rails end, and the first thing of a hall at its
    // heart, if the ways can go round.
    let is_trap = symbol.is_hidden && symbol.stands == Stands::Door;
    if is_trap || buffers.is_some() || (symbol.stands == Stands::Middle && is_first) {
        let way_in = line::simplified(&ground.ways[room.way_out], 0.05);
        let cost = |node: usize, place: Point| {
            let to_way_in = || line::distance_to_nearest(line::segments(&way_in), place).min(9.0);
            let is_clear = ground.is_reachable(node)
                && ground.doors.iter().all(|door| line::distance_to(*door, place) > radius + 0.8);
            is_clear.then(|| {
                if is_trap {
                    place.distance(door) + 2.0 * to_way_in()
                } else {
                    buffers.map_or(-ground.room_at(node), |end| place.distance(end))
                }
            })
        };
        let spot = ground.best_spot(radius + CLEARANCE, cost);
        if let Some(at) = spot.filter(|&at| {
            ground.obstruct(0.0, |ground| ground.take_disc(at, radius, true)).is_some()
        }) {
            return Some(at);
        }
    }
    if is_trap && room.brief.label.is_none() {
        return None;
    }
    let cost = |node: usize, place: Point| {
        let from_wall = f64::from(ground.depth[node]) - radius;
        let by_twin = twin.map_or(0.0, |twin| 0.5 * place.distance(twin));
        ground.is_beside_ways(node, radius).then(|| {
            0.5 * luck.nth(node).unit()
                + by_twin
                + match symbol.stands {
                    Stands::Door => place.distance(door) + from_wall,
                    Stands::Middle | Stands::Track => {
                        0.3 * place.distance(ground.hub) - from_wall.min(1.2)
                    }
                    // The chief thing faces whoever comes in, from the far side.
                    Stands::Wall if is_first => {
                        2.0 * from_wall - 0.3 * place.distance(door) + off_axis(place)
                    }
                    Stands::Wall => 2.0 * from_wall + 0.15 * place.distance(ground.hub),
                }
        })
    };
    let at = ground.best_spot(radius + CLEARANCE, cost)?;
    ground.take_disc(at, radius, true);
    Some(at)
}
