//! The natural ground of a site. Its rooms get heights, and all else follows from those.

mod chasm;
mod clutter;
mod ledge;
mod levels;
mod passages;
mod patch;
mod pool;
mod stream;

use super::site::{Room, Site};
use crate::Scale;
use crate::seed::{Dice, Seed};
use rayon::prelude::*;
use std::collections::BTreeMap;
use stream::Watercourse;

choice! {
    /// How wet a cave is.
    Water as "kind of water" {
        /// Dry.
        None = "none",
        /// Small pools in the low places.
        Damp = "damp",
        /// A stream, and a pool or two.
        Stream = "stream",
        /// Lakes in all the low chambers, and drowned passages between them.
        Flooded = "flooded",
    }
}

const STREAM_TRIES: usize = 6;
const BY_CHANCE: [Water; 10] = {
    use Water::*;
    [None, Damp, Damp, Stream, Stream, Stream, Stream, Stream, Flooded, Flooded]
};

/// What a room is to hold, dealt out over the whole site so that no sheet has too much of one thing.
#[derive(Clone, Copy, Default)]
struct Lot {
    /// The bare floor to leave for whoever moves in.
    spare: f64,
    has_chasm: bool,
    /// The share of the floor that a pool may cover.
    pool: Option<f64>,
    has_ledge: bool,
    clutter: Option<clutter::Clutter>,
}

pub(super) fn shape(site: &mut Site, water: Option<Water>, seed: Seed) {
    let water = water.unwrap_or_else(|| *seed.split("water").dice().pick(&BY_CHANCE));
    let dice = &mut seed.split("levels").dice();
    let flats = levels::flats(site);
    let mut courses = if matches!(water, Water::Stream | Water::Flooded) {
        stream::courses(site, &flats, dice)
    } else {
        Vec::new()
    };
    levels::set(site, &flats, &courses, dice);
    let table = (water == Water::Flooded).then(|| levels::flood(site, &mut courses));

    let mut lots = deal(site, water, table, &courses, &mut seed.split("lots").dice());
    let end_of = |course: &Vec<usize>| {
        let end = &mut lots[course[course.len() - 1]];
        (end.pool.take(), end.spare)
    };
    let ends: Vec<_> = courses.iter().map(end_of).collect();
    let cliffs = passages::shape(site, table, &mut seed.split("passages").dice());

    let scale = site.scale;
    let mut rooms: BTreeMap<usize, &mut Room> = site.rooms.iter_mut().enumerate().collect();
    let course = |indices: &Vec<usize>| {
        let rooms = indices.iter().filter_map(|index| rooms.remove_entry(index)).collect();
        Watercourse { rooms, passages: &site.passages, scale }
    };
    let courses: Vec<Watercourse> = courses.iter().map(course).collect();
    let run = |(index, mut course): (usize, Watercourse)| {
        let seed = seed.split("stream").nth(index);
        let mut seeds = (0..STREAM_TRIES).map(|attempt| seed.nth(attempt));
        seeds.find_map(|seed| stream::run(&mut course, ends[index], seed)).unwrap_or_default()
    };
    let wet: Vec<usize> = courses.into_par_iter().enumerate().flat_map_iter(run).collect();
    wet.into_iter().for_each(|index| site.passages[index].has_stream = true);

    cliffs.iter().for_each(|cliff| passages::drop_off(site, cliff));
    passages::squeezes(site);
    site.rooms.par_iter_mut().zip(lots).enumerate().for_each(|(index, (room, lot))| {
        lot.fill(room, scale, &mut seed.split("room").nth(index).dice());
    });
}

impl Lot {
    fn fill(self, room: &mut Room, scale: Scale, dice: &mut Dice) {
        let is_split = self.has_chasm && chasm::open(room, self.spare, scale, dice).is_some();
        if let Some(share) = self.pool {
            pool::fill_somewhere(room, share, self.spare, scale, dice);
        }
        if self.has_ledge && !is_split {
            ledge::raise(room, self.spare, scale, dice);
        }
        room.place_number();
        self.clutter.inspect(|clutter| clutter.strew(room, self.spare, dice));
    }
}

fn deal(
    site: &Site,
    water: Water,
    table: Option<f64>,
    courses: &[Vec<usize>],
    dice: &mut Dice,
) -> Vec<Lot> {
    let area = |index: usize| site.rooms[index].ground.polygon.area();
    let is_needed = |index: usize| [0, site.hall, site.deepest].contains(&index);
    let lot = |index| Lot {
        spare: area(index) * if is_needed(index) { 0.45 } else { 0.27 },
        ..Lot::default()
    };
    let mut lots: Vec<Lot> = (0..site.rooms.len()).map(lot).collect();
    let mut rooms: Vec<usize> =
        (0..lots.len()).filter(|&index| !site.rooms[index].is_secret()).collect();
    dice.shuffle(&mut rooms);
    let per_dozen = |count: f64, dice: &mut Dice| {
        (count * site.rooms.len() as f64 / 12.0 + dice.unit()) as usize
    };

    let is_stream_end = |index: &usize| courses.iter().any(|course| course.last() == Some(index));
    let mut hollows: Vec<usize> =
        rooms.iter().copied().filter(|&index| is_hollow(site, &site.rooms[index])).collect();
    hollows.retain(|index| site.rooms[*index].downstream.is_none() || is_stream_end(index));
    hollows.sort_by(|a, b| {
        is_stream_end(b)
            .cmp(&is_stream_end(a))
            .then(site.rooms[*a].height().total_cmp(&site.rooms[*b].height()))
    });
    let wanted = match water {
        Water::None => 0,
        Water::Damp => per_dozen(2.8, dice).max(1),
        Water::Stream => per_dozen(1.5, dice),
        Water::Flooded => usize::MAX,
    };
    for index in hollows.into_iter().take(wanted) {
        let is_lake = table == Some(site.rooms[index].height());
        lots[index].pool = Some(if is_lake { 0.62 } else { dice.between(0.24, 0.4) });
    }

    rooms.retain(|&index| !site.rooms[index].is_built());
    let natural = site.rooms.iter().filter(|room| !room.is_built()).count();
    let per_dozen = |count: f64, dice: &mut Dice| {
        per_dozen(count * natural as f64 / site.rooms.len() as f64, dice)
    };
    rooms.sort_by_key(|&index| (area(index) / -12.0) as i64);
    let mut dry: Vec<usize> =
        rooms.iter().copied().filter(|&index| lots[index].pool.is_none()).collect();
    let can_split = |&index: &usize| {
        index > 0 && area(index) > chasm::MIN_ROOM && site.rooms[index].downstream.is_none()
    };
    let split: Vec<usize> =
        dry.iter().copied().filter(can_split).take(per_dozen(0.6, dice)).collect();
    split.into_iter().for_each(|index| lots[index].has_chasm = true);
    dry.retain(|&index| !lots[index].has_chasm && (index > 0 || lots.len() == 1));
    dry.iter().take(per_dozen(2.4, dice)).for_each(|&index| lots[index].has_ledge = true);

    // Bare rooms come first, and then the large ones.
    rooms.sort_by_key(|&index| {
        let Lot { has_chasm, pool, has_ledge, .. } = lots[index];
        (has_chasm || pool.is_some() || has_ledge) && index != site.hall
    });
    let kinds = clutter::deck(water != Water::None, dice);
    for (&index, clutter) in rooms.iter().take(per_dozen(7.0, dice)).zip(kinds.into_iter().cycle())
    {
        lots[index].clutter = Some(clutter);
    }
    lots
}

/// Whether water would stay in a room, having no lower one to run to.
fn is_hollow(site: &Site, room: &Room) -> bool {
    room.exits.iter().filter_map(|exit| exit.to).all(|to| site.rooms[to].height() >= room.height())
}

/// Heights go in steps of half a metre.
fn halves(metres: f64) -> f64 {
    (metres * 2.0).round() / 2.0 + 0.0
}
