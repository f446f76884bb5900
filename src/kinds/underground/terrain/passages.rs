//! What lies in the passages: steps, drops, sumps and squeezes.

use super::levels::{MIN_STEPS, SHORTEST_FLIGHT, walkable_rise};
use super::{halves, ledge, pool};
use crate::geom::{Line, Noise, Point, Polygon, intersection, largest, line, min_by_cost, unit};
use crate::kinds::underground::site::{Passage, Site};
use crate::map::{Feature, role};
use crate::seed::{Dice, Seed};

const LONGEST_FLIGHT: f64 = 2.4;
const LONGEST_STAIR: f64 = 3.0;
/// In metres. Anything lower is a scramble, and drawn as steps.
pub const MIN_CLIMB: f64 = 2.0;
/// How far a lip stands out from its doorway.
const JUT: f64 = 0.3;
/// From its doorway. A drop's figure that has no room so near stands at the top, in the passage.
const FURTHEST_LABEL: f64 = 3.0;
const WIDEST_SQUEEZE: f64 = 1.0;
const ROOMS_PER_SQUEEZE: usize = 9;
/// More would leave the inhabitants too little.
const MAX_DROWNED_DOORS: usize = 2;
const SUMP_DEPTH: f64 = 2.0;
/// How far a sump spreads from each doorway into its room.
const SPILL: f64 = 1.1;

/// A passage that ends too high above a room to walk down.
pub struct Cliff {
    passage: usize,
    top: usize,
    pub foot: usize,
    fall: f64,
}

/// `table` is the height of the flooded rooms, if any are. Gives the cliffs that are yet to be
/// [dropped off](drop_off), as their labels must keep clear of a stream.
pub fn shape(site: &mut Site, table: Option<f64>, dice: &mut Dice) -> Vec<Cliff> {
    let (mut drowned_doors, mut waiting) = (0, Vec::new());
    for index in 0..site.passages.len() {
        let passage = &mut site.passages[index];
        passage.headroom = Some(halves(dice.between(2.0, 2.8)));
        if passage.way.has_chasm {
            gap(passage);
        }
        let (way, is_bare) = (passage.way, passage.is_bare());
        let Some(to) = passage.to else {
            mark_way_out(site, index);
            continue;
        };
        let mut ends = [passage.from, to];
        ends.sort_by(|&a, &b| site.rooms[b].height().total_cmp(&site.rooms[a].height()));
        let fall = site.rooms[ends[0]].height() - site.rooms[ends[1]].height();
        // The room that has no other way in as short, if there is one.
        let served = ends
            .into_iter()
            .find(|&end| site.rooms[end].exits[site.rooms[end].way_out].passage == index);
        if fall > walkable_rise(passage).max(MIN_CLIMB - 0.5) {
            let cliff = Cliff { passage: index, top: ends[0], foot: ends[1], fall };
            match site.rooms[cliff.foot].downstream {
                Some(_) => waiting.push(cliff),
                None => drop_off(site, &cliff),
            }
        } else if fall >= MIN_STEPS {
            steps(&mut site.passages[index], ends[0], fall);
        }
        if way.is_swim && sump(site, index, ends).is_none() {
            flood(&mut site.passages[index], site.rooms[ends[1]].height());
        } else if !way.is_swim
            && is_bare
            && !way.is_channel()
            && fall == 0.0
            && table == Some(site.rooms[ends[0]].height())
            && ends
                .iter()
                .all(|&end| site.rooms[end].downstream.is_none() && !site.rooms[end].is_junction())
        {
            let may_drown = served.is_none_or(|room| {
                site.rooms[room].exits.len() == 1 && drowned_doors < MAX_DROWNED_DOORS
            });
            if may_drown && sump(site, index, ends).is_some() {
                drowned_doors += usize::from(served.is_some());
            }
        }
    }
    waiting
}

/// A flight down from the room at its `top`.
pub fn steps(passage: &mut Passage, top: usize, fall: f64) {
    let mut spine = passage.spine_from(top);
    if passage.is_built {
        let leg = if top == passage.from {
            passage.longest_leg()
        } else {
            passage.longest_leg().reversed()
        };
        let flight = vec![leg.p0, leg.p0.lerp(leg.p1, (LONGEST_STAIR / leg.length()).min(1.0))];
        let stairs =
            Feature::new(role::STAIRS, flight).sized(passage.cross_sections[0].length() / 2.0);
        return passage.things.push(Feature { drop: Some(fall), ..stairs });
    }
    // In a mere doorway, the flight runs on a little into each room.
    let (last, lacking) =
        (spine.len() - 1, (SHORTEST_FLIGHT - line::length(&spine)).max(0.0) / 2.0);
    let ahead = unit(spine[last] - spine[0]) * lacking;
    (spine[0], spine[last]) = (spine[0] - ahead, spine[last] + ahead);
    let radius =
        (0.62 * passage.cross_sections[passage.cross_sections.len() / 2].length()).max(0.75);
    let spine = line::resampled(&spine, 0.1);
    let spare = spine.len().saturating_sub((LONGEST_FLIGHT / 0.1) as usize) / 2;
    let flight =
        line::simplified(&line::relaxed(spine[spare..spine.len() - spare].to_vec(), 12), 0.02);
    passage
        .things
        .push(Feature { drop: Some(fall), ..Feature::new(role::STEPS, flight).sized(radius) });
}

/// A chasm from wall to wall in the middle of a passage, with a bridge if its brief has one.
pub fn gap(passage: &mut Passage) {
    let spine = line::resampled(&passage.spine_from(passage.from), 0.1);
    let (middle, along) = match passage.is_built {
        true => (
            passage.longest_leg().midpoint(),
            unit(passage.longest_leg().p1 - passage.longest_leg().p0),
        ),
        false => {
            (spine[spine.len() / 2], unit(spine[spine.len() * 2 / 3] - spine[spine.len() / 3]))
        }
    };
    let (lips, span) =
        (Noise::new(Seed::new("gap"), 1.2), Line::new(middle - along * 0.8, middle + along * 0.8));
    let across =
        line::resampled(&[middle - along.turn_90() * 2.0, middle + along.turn_90() * 2.0], 0.25);
    let chasm = Polygon::ribbon(&across, |index| 0.75 + 0.15 * lips.at(across[index]));
    let chasm =
        largest(intersection([&chasm], [&passage.polygon])).and_then(|chasm| chasm.tidied());
    passage.things.extend(
        chasm.map(|chasm| Feature { depth: Some(15.0), ..Feature::new(role::CHASM, chasm) }),
    );
    passage.things.extend(passage.way.bridge.map(|role| super::crossing::bridge(role, span)));
}

/// Fills a passage with deep water, where the floor at its ends is at `height`.
pub fn flood(passage: &mut Passage, height: f64) {
    let water = Feature::new(role::POOL, passage.polygon.clone());
    passage.things.push(Feature {
        height: Some(height - pool::BANK),
        depth: Some(SUMP_DEPTH),
        ..water
    });
}

/// Draws what a brief says of a way out. The ground outside has no height of its own.
fn mark_way_out(site: &mut Site, index: usize) {
    let passage = &mut site.passages[index];
    let (way, from, middle) =
        (passage.way, passage.from, passage.cross_sections[passage.cross_sections.len() / 2]);
    if let Some(slope) = way.climb {
        let lip = if slope < 0.0 { vec![middle.p0, middle.p1] } else { vec![middle.p1, middle.p0] };
        passage
            .things
            .push(Feature { drop: Some(MIN_CLIMB + 1.0), ..Feature::new(role::LEDGE, lip) });
    }
    if way.is_swim {
        flood(passage, site.rooms[from].height());
    }
    if let Some(slope) = way.steps.filter(|_| !passage.is_built) {
        // Any index but its own room's starts the flight outside.
        steps(passage, if slope < 0.0 { from } else { usize::MAX }, MIN_STEPS + 0.5);
    }
}

/// A lip that juts from the doorway of the lower room, where the drop is written.
pub fn drop_off(site: &mut Site, cliff: &Cliff) {
    let &Cliff { passage: index, top, foot, fall } = cliff;
    let cross_sections = site.passages[index].cross_sections_from(top);
    let span = cross_sections[cross_sections.len() - 1];
    let (door, out) = (span.midpoint(), unit(span.p1 - span.p0).turn_90() * JUT);
    let lip = [span.p0, span.p0.lerp(door, 0.3) + out, span.p1.lerp(door, 0.3) + out, span.p1];
    let lip = line::smoothed(&lip, 1);
    let (room, drop) = (&mut site.rooms[foot], site.scale.height(fall));
    room.ground.take_line(&lip, ledge::FACE, false);
    let label = room
        .ground
        .best_spot(ledge::LABEL_RADIUS, |node, place| {
            Some(place.distance(door) - room.ground.room_at(node).min(1.0))
        })
        .filter(|spot| spot.distance(door) < FURTHEST_LABEL)
        .unwrap_or(door - unit(out) * 0.7);
    room.ground.take_disc(label, ledge::LABEL_RADIUS + 0.2, false);
    room.feature.headroom = room.feature.headroom.map(|headroom| headroom.max(fall + 2.0));
    let ledge = Feature::new(role::LEDGE, lip).labelled(format!("−{drop}"), label);
    site.passages[index].things.push(Feature {
        height: Some(site.rooms[top].height()),
        drop: Some(fall),
        ..ledge
    });
}

/// Fills the passage, and the doorway at each end, with water too deep to wade, if that leaves a
/// dry way between the other doors.
fn sump(site: &mut Site, index: usize, ends: [usize; 2]) -> Option<()> {
    let passage = &site.passages[index];
    let spills = ends.into_iter().filter_map(|end| {
        let (door, room) = (passage.cross_sections_from(end)[0], &site.rooms[end].ground);
        let shore = Noise::new(Seed::new("spill"), 1.4);
        let disc = Polygon::dented_disc(door.midpoint(), SPILL, 22, |corner| {
            0.14 + 0.14 * shore.at(corner)
        });
        (room.free.at(door.midpoint()) > SPILL).then_some((disc, &room.polygon))
    });
    // Cut in one go, since pieces cut apart would not quite meet again.
    let (discs, rooms): (Vec<Polygon>, Vec<&Polygon>) = spills.unzip();
    let [wet, floors] = [discs.iter().collect(), rooms]
        .map(|pieces: Vec<&Polygon>| pieces.into_iter().chain([&passage.polygon]));
    let water = largest(intersection(wet, floors))?.tidied()?;
    let [first, second] = ends.map(|end| {
        let door = site.rooms[end].exits.iter().position(|exit| exit.passage == index)?;
        let mut ground = site.rooms[end].ground.clone();
        ground.obstruct(0.0, |ground| ground.drown(door, &water)).map(|()| ground)
    });
    for (end, ground) in ends.into_iter().zip([first?, second?]) {
        (site.rooms[end].ground, site.rooms[end].is_awash) = (ground, true);
    }
    let height = Some(site.rooms[ends[0]].height() - pool::BANK);
    site.passages[index].things.push(Feature {
        height,
        depth: Some(SUMP_DEPTH),
        ..Feature::new(role::POOL, water)
    });
    Some(())
}

/// Lowers the roof at the narrowest places, but leaves the main route fit for any inhabitants.
pub fn squeezes(site: &mut Site) {
    let wanted = if site.is_written() {
        site.passages.len()
    } else {
        site.numbered().count() / ROOMS_PER_SQUEEZE
    };
    let (is_written, is_main) = (site.is_written(), site.main_route());
    let narrowest = |(index, passage): (usize, &Passage)| {
        let inner = passage
            .cross_sections
            .get(usize::from(!is_written)..passage.cross_sections.len() - 1)
            .filter(|_| {
                passage.way.is_squeeze
                    || (!is_written
                        && passage.is_bare()
                        && !passage.is_built
                        && passage.to.is_some_and(|to| !is_main[to] || !is_main[passage.from]))
            })?;
        let cross_section = *min_by_cost(inner, |cross_section| cross_section.length())?;
        (is_written || cross_section.length() < WIDEST_SQUEEZE).then_some((index, cross_section))
    };
    let mut narrow: Vec<(usize, Line)> =
        site.passages.iter().enumerate().filter_map(narrowest).collect();
    narrow.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
    for (index, cross_section) in narrow.into_iter().take(wanted) {
        squeeze(&mut site.passages[index], cross_section);
    }
}

pub fn squeeze(passage: &mut Passage, cross_section: Line) {
    let at: Point = cross_section.midpoint();
    passage.headroom = Some(0.5);
    let sign =
        Feature::new("terrain.squeeze", at).turned((cross_section.p1 - cross_section.p0).turn_90());
    // Its two arrowheads fill the outer half of its radius, so they stand in the rock and leave the way open.
    passage.things.push(sign.sized(cross_section.length().min(WIDEST_SQUEEZE) + 0.55));
}
