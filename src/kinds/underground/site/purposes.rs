//! Decides what each room is used for, from its place in the plan.

use super::{Room, Site, rooms_apart};
use crate::geom::min_by_cost;
use crate::inhabitants::{Folk, Place, Use};
use crate::seed::Dice;

/// The share of the rooms left over that are put to some use. The rest stay wild.
const SETTLED_SHARE: f64 = 0.62;
const ROOMS_PER_DORMITORY: usize = 14;
/// With less bare floor than this, a room would hold too few props to show its use.
const ROOMY: f64 = 6.0;

pub fn assign<'a>(
    site: &Site,
    folk: &'a Folk,
    has_chief: bool,
    dice: &mut Dice,
) -> Vec<Option<&'a Use>> {
    let mut uses: Vec<Option<&Use>> = vec![None; site.rooms.len()];
    let from_hall = rooms_apart(&site.rooms, site.hall);
    let spare: Vec<f64> = site.rooms.iter().map(|room| room.ground.spare_area()).collect();
    let open: Vec<usize> =
        site.numbered().filter(|&index| !site.rooms[index].brief.is_written()).collect();
    for &place in Place::ALL {
        let mut offered: Vec<&Use> =
            folk.uses.iter().filter(|offer| offer.place == place).collect();
        dice.shuffle(&mut offered);
        let vacant = open.iter().filter(|&&index| uses[index].is_none()).count();
        let wanted = match place {
            Place::Deepest => usize::from(has_chief),
            Place::Guard | Place::Secret => vacant,
            Place::Sleep => 1 + open.len() / ROOMS_PER_DORMITORY,
            Place::Other => (vacant as f64 * SETTLED_SHARE).round() as usize,
            _ => 1,
        };
        // A use comes round again only while it has something new to say.
        let most = offered.iter().map(|offer| offer.notes.len()).max().unwrap_or(0);
        let deck = (0..most)
            .flat_map(|round| offered.iter().filter(move |offer| offer.notes.len() > round));
        for &offer in deck.take(wanted) {
            let cost = |index: usize| {
                let cramped = (ROOMY - spare[index]).max(0.0) / ROOMY;
                unfitness(site, place, index, from_hall[index] as f64, cramped)
                    .map(|cost| (cost, index))
            };
            let free = open.iter().copied().filter(|&index| uses[index].is_none());
            let Some((_, index)) = min_by_cost(free.filter_map(cost), |(cost, _)| *cost) else {
                break;
            };
            uses[index] = Some(offer);
        }
    }
    uses
}

/// How badly a room suits a place, or `None` if it will not do. `cramped` is from 0 to 1.
fn unfitness(site: &Site, place: Place, index: usize, from_hall: f64, cramped: f64) -> Option<f64> {
    let room: &Room = &site.rooms[index];
    let (suits, cost) = match place {
        Place::Secret => return room.is_secret().then_some(0.0),
        Place::Deepest => (index == site.deepest, 0.0),
        Place::Guard => (room.exits.iter().any(|exit| exit.is_entrance), index as f64),
        Place::Hall => (index == site.hall, 0.0),
        Place::Midden => {
            // Filth must not be washed into the hall.
            let hall = &site.rooms[site.hall];
            let is_upstream = room.downstream.is_some()
                && room.height() > hall.height()
                && hall.downstream.is_some();
            let along = room.downstream.map_or(0.0, |rooms| 1000.0 * (rooms + 1) as f64);
            (!is_upstream, room.height() - along + cramped / 4.0)
        }
        Place::Store => {
            (room.is_dead_end(), from_hall + 4.0 * cramped + 4.0 * f64::from(room.is_wet()))
        }
        Place::Sleep => (!room.is_wet(), from_hall + cramped * 0.9),
        Place::Other => (cramped < 0.5, from_hall + 4.0 * cramped + 2.0 * f64::from(room.is_wet())),
    };
    (suits && !room.is_secret()).then_some(cost)
}
