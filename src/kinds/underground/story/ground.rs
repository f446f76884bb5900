//! Shares the rooms of every level among the parties, and decides from the plan what each is used for.

use super::Party;
use crate::geom::min_by_cost;
use crate::inhabitants::{Obstacle, Place, Use};
use crate::kinds::underground::site::{Passage, Room, Site, rooms_apart};
use crate::map::{DoorForm, role};
use crate::seed::Dice;

/// The share of a party's public rooms that it puts to use: with a plot, whose rooms say more, and without.
const SETTLED_SHARE: [f64; 2] = [0.57, 0.86];
/// The share of a level that neighbours take.
const WING_SHARE: f64 = 0.3;
const ROOMS_PER_DORMITORY: usize = 14;
/// With less bare floor than this, a room would hold too few props to show its use.
const ROOMY: f64 = 6.0;
const SMALLEST_HALL: f64 = 3.0 * ROOMY;

/// What one room is to those who live in the site.
#[derive(Clone, Default)]
pub struct Claim<'a> {
    /// Whose ground it is, by their index. Nobody's, if it is out of their reach.
    pub party: Option<usize>,
    pub used_for: Option<&'a Use>,
    /// The rooms of the plot that are here. A small site has several in one.
    pub scenes: Vec<&'a Use>,
}

/// A claim for each room of each level.
pub fn share<'a>(sites: &[Site], parties: &'a [Party], dice: &mut Dice) -> Vec<Vec<Claim<'a>>> {
    let mut waiting: Vec<usize> = (1..parties.len()).collect();
    let mut claims: Vec<Vec<Claim>> = Vec::new();
    for site in sites {
        let claim = |is_reached: bool| Claim { party: is_reached.then_some(0), ..Claim::default() };
        let mut own: Vec<Claim> = reach(site, &parties[0]).into_iter().map(claim).collect();
        let found = waiting
            .iter()
            .enumerate()
            .find_map(|(rank, &party)| Some((rank, wing(site, &parties[party])?)));
        if let Some((rank, rooms)) = found {
            let party = waiting.remove(rank);
            rooms.into_iter().for_each(|room| own[room].party = Some(party));
        }
        // Whatever is hidden behind the neighbours' rooms is beyond the holders.
        for &room in &site.inward {
            if site.rooms[room].is_secret()
                && site.rooms[room].parent().is_some_and(|before| own[before].party != Some(0))
            {
                own[room].party = None;
            }
        }
        claims.push(own);
    }
    for (index, party) in parties.iter().enumerate() {
        let levels = sites.iter().zip(&mut claims);
        let mut grounds: Vec<Ground> =
            levels.filter_map(|(site, claims)| Ground::of(site, claims, index)).collect();
        settle(&mut grounds, party, index == 0, dice);
    }
    claims
}

/// Whether anyone lives in each room, or passes through it to where they do.
pub fn busy_rooms(site: &Site, claims: &[Claim]) -> Vec<bool> {
    let mut is_busy = site.main_route();
    for &room in site.inward.iter().rev() {
        is_busy[room] |= claims[room].used_for.is_some() || claims[room].party > Some(0);
        if let Some(before) = site.rooms[room].parent() {
            is_busy[before] |= is_busy[room];
        }
    }
    is_busy
}

fn stops(passage: &Passage, obstacle: Obstacle) -> bool {
    passage.things.iter().any(|thing| match obstacle {
        Obstacle::Squeeze => thing.is("terrain.squeeze"),
        Obstacle::Swim => thing.is(role::POOL),
        Obstacle::Lock => thing.form == Some(DoorForm::Locked),
    })
}

/// Whether `party` can get to each room from the first. Only a secret room is reached by a secret way.
fn reach(site: &Site, party: &Party) -> Vec<bool> {
    let (mut is_reached, mut waiting) = (vec![false; site.rooms.len()], vec![0]);
    while let Some(room) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[room], true) {
            waiting.extend(site.rooms[room].exits.iter().filter_map(|exit| {
                let is_shut = party
                    .folk()
                    .stopped_by
                    .iter()
                    .any(|&own| stops(&site.passages[exit.passage], own));
                exit.to.filter(|&to| !is_shut && (!exit.is_secret || site.rooms[to].is_secret()))
            }));
        }
    }
    is_reached
}

/// Rooms near each other that the holders need not pass through, for a second `party`.
fn wing(site: &Site, party: &Party) -> Option<Vec<usize>> {
    let (is_main, is_reached) = (site.main_route(), reach(site, party));
    let is_spare = |&room: &usize| {
        let own = &site.rooms[room];
        is_reached[room] && !is_main[room] && !own.is_secret() && !own.is_junction()
    };
    let spare: Vec<usize> = site.inward.iter().copied().filter(is_spare).collect();
    let wanted = ((site.numbered().count() as f64 * WING_SHARE).round() as usize).clamp(2, 12);
    let near = |&heart: &usize| {
        let (apart, mut rooms) = (rooms_apart(&site.rooms, heart), spare.clone());
        rooms.sort_by_key(|&room| apart[room]);
        rooms.truncate(wanted);
        (rooms.iter().map(|&room| apart[room]).sum::<usize>(), rooms)
    };
    let (_, mut rooms) = spare.iter().rev().take(12).map(near).min_by_key(|own| own.0)?;
    // What lies behind their rooms is theirs too.
    for &room in &site.inward {
        if !rooms.contains(&room)
            && !site.rooms[room].is_secret()
            && is_reached[room]
            && site.rooms[room].parent().is_some_and(|before| rooms.contains(&before))
        {
            rooms.push(room);
        }
    }
    Some(rooms)
}

/// One party's part of one level.
struct Ground<'s, 'a> {
    site: &'s Site,
    claims: &'s mut [Claim<'a>],
    open: Vec<usize>,
    hall: usize,
    from_hall: Vec<usize>,
    spare: Vec<f64>,
}

impl<'s, 'a> Ground<'s, 'a> {
    fn of(site: &'s Site, claims: &'s mut [Claim<'a>], party: usize) -> Option<Self> {
        let is_open = |&room: &usize| {
            claims[room].party == Some(party) && !site.rooms[room].brief.is_written()
        };
        let open: Vec<usize> = site.numbered().filter(is_open).collect();
        let spare: Vec<f64> = site.rooms.iter().map(|room| room.ground.spare_area()).collect();
        // The largest room may have turned out to be mostly river.
        let could_be_hall = |&room: &usize| {
            let own = &site.rooms[room];
            !(own.is_secret() || own.has_centrepiece() || room == site.deepest)
        };
        let others = site.numbered().skip(1).filter(could_be_hall);
        let roomiest = min_by_cost(others, |&room| -spare[room]);
        let hall = roomiest.filter(|_| spare[site.hall] < SMALLEST_HALL).unwrap_or(site.hall);
        let from_hall = rooms_apart(&site.rooms, hall);
        (!open.is_empty()).then_some(Self { site, claims, open, hall, from_hall, spare })
    }

    /// Gives `offer` the vacant room that is best for `place`.
    fn give(&mut self, offer: &'a Use, place: Place, is_choosy: bool) -> Option<usize> {
        let vacant = self.open.iter().copied().filter(|&room| self.claims[room].used_for.is_none());
        let costs = vacant.filter_map(|room| Some((self.unfitness(place, room, is_choosy)?, room)));
        let (_, room) = min_by_cost(costs, |own| own.0)?;
        self.claims[room].used_for = Some(offer);
        Some(room)
    }

    /// How badly a room suits a place, or `None` if it will not do.
    fn unfitness(&self, place: Place, index: usize, is_choosy: bool) -> Option<f64> {
        let (site, from_hall) = (self.site, self.from_hall[index] as f64);
        let (room, cramped): (&Room, _) =
            (&site.rooms[index], (ROOMY - self.spare[index]).max(0.0) / ROOMY);
        let is_porch = room.exits.iter().any(|exit| exit.is_entrance);
        let (suits, cost) = match place {
            Place::Secret => return room.is_secret().then_some(0.0),
            Place::Deepest => (index == site.deepest, 4.0 * cramped - room.hops as f64),
            Place::Guard => (is_porch, index as f64),
            Place::Hall => (index == self.hall, -self.spare[index].sqrt()),
            Place::Midden => {
                // Filth must not be washed into the hall.
                let hall = &site.rooms[self.hall];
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
            Place::Other => {
                (cramped < 0.5, from_hall + 4.0 * cramped + 2.0 * f64::from(room.is_wet()))
            }
        };
        let is_needed = match place {
            Place::Guard | Place::Deepest => false,
            Place::Hall => is_porch,
            _ => is_porch || index == self.hall,
        };
        let cost = cost + 1e4 * f64::from(!suits) + 2e4 * f64::from(is_needed);
        ((suits || !is_choosy) && !room.is_secret()).then_some(cost)
    }

    fn count(&self, is_counted: impl Fn(&Room, Option<&Use>) -> bool) -> usize {
        self.open
            .iter()
            .filter(|&&room| is_counted(&self.site.rooms[room], self.claims[room].used_for))
            .count()
    }
}

/// Deals one party's uses over its `grounds`, from the top level down.
fn settle<'a>(grounds: &mut [Ground<'_, 'a>], party: &'a Party, is_holding: bool, dice: &mut Dice) {
    let Some(last) = grounds.len().checked_sub(1) else { return };
    let scenes = party.plot().map_or(&[][..], |plot| &plot.uses);
    let mut lair = None;
    for (rank, scene) in scenes.iter().enumerate() {
        // The leader is on the lowest level, and the other steps of the plot on the way there.
        let level = last - rank * grounds.len() / scenes.len();
        let own = grounds[level].give(scene, scene.place, false).map(|room| (level, room));
        lair = lair.or(own);
        if let Some((level, room)) = own.or(lair) {
            grounds[level].claims[room].scenes.push(scene);
        }
    }

    let mut offers: Vec<(&Use, usize)> = party.folk().uses.iter().map(|offer| (offer, 0)).collect();
    dice.shuffle(&mut offers);
    let mut lesser = vec![Place::Sleep, Place::Store, Place::Midden];
    if !scenes.is_empty() {
        lesser.extend([Place::Other; 2]);
        dice.shuffle(&mut lesser);
    }
    for (level, ground) in grounds.iter_mut().enumerate() {
        let mut deal = |ground: &mut Ground<'_, 'a>, place: Place, is_choosy: bool| {
            let own = offers
                .iter_mut()
                .filter(|(offer, times)| offer.place == place && *times < tellings(offer));
            let (offer, times) = own.min_by_key(|own| own.1)?;
            ground.give(offer, place, is_choosy).map(|_| *times += 1)
        };
        if is_holding && level == last && scenes.is_empty() {
            deal(ground, Place::Deepest, false);
        }
        if is_holding && level == 0 {
            while deal(ground, Place::Guard, true).is_some() {}
        }
        if is_holding && level == last / 2 {
            deal(ground, Place::Hall, true);
        }
        while deal(ground, Place::Secret, true).is_some() {}

        let public = ground.count(|room, _| !room.is_secret());
        let share = SETTLED_SHARE[usize::from(scenes.is_empty() || !is_holding)];
        let wanted = (public as f64 * share / if last > 0 { 1.2 } else { 1.0 }).round() as usize;
        let mut room_for =
            wanted.saturating_sub(ground.count(|room, used| !room.is_secret() && used.is_some()));
        // Each level has its share of the lesser uses, so that none repeats the one above.
        let own = lesser.iter().copied().skip(level).step_by(last + 1);
        let more = std::iter::repeat_n(Place::Sleep, public / ROOMS_PER_DORMITORY);
        let others = std::iter::repeat_n(Place::Other, if last > 0 { public / 8 } else { public });
        let mut places: Vec<Place> = own.chain(more).chain(others).collect();
        // Of those that there is room for, the choosiest go first.
        let first = room_for.min(places.len());
        places[..first].sort_by_key(|&place| (place != Place::Sleep, place));
        for place in places {
            room_for -= usize::from(room_for > 0 && deal(ground, place, true).is_some());
        }
    }
}

/// How many rooms a use has something new to say of. A person is in only one.
fn tellings(offer: &Use) -> usize {
    offer.notes.iter().filter(|note| !note.puts_person()).count().max(1)
}
