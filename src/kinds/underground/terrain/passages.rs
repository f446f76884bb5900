//! What lies in the passages: steps, drops, sumps and squeezes.

use super::levels::{MIN_STEPS, SHORTEST_FLIGHT, walkable_rise};
use super::{halves, ledge, pool};
use crate::geom::{Line, Noise, Point, Polygon, intersection, largest, line, min_by_cost, unit};
use crate::kinds::underground::site::{Fact, Site};
use crate::map::{Feature, role};
use crate::seed::{Dice, Seed};

const LONGEST_FLIGHT: f64 = 1.7;
/// In metres. Anything lower is a scramble, and drawn as steps.
const MIN_CLIMB: f64 = 2.0;
/// How far a lip stands out from its doorway.
const JUT: f64 = 0.3;
const WIDEST_SQUEEZE: f64 = 1.0;
const ROOMS_PER_SQUEEZE: usize = 9;
/// Each needs a sentence of its own in the key, so there are never many.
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
    served: Option<usize>,
}

/// `table` is the height of the flooded rooms, if any are. Gives the cliffs that are yet to be
/// [dropped off](drop_off), as their labels must keep clear of a stream.
pub fn shape(site: &mut Site, table: Option<f64>, dice: &mut Dice) -> Vec<Cliff> {
    let (mut drowned_doors, mut waiting) = (0, Vec::new());
    for index in 0..site.passages.len() {
        let passage = &mut site.passages[index];
        passage.headroom = Some(halves(dice.between(2.0, 2.8)));
        let Some(to) = passage.to.filter(|_| passage.is_bare()) else { continue };
        let mut ends = [passage.from, to];
        ends.sort_by(|&a, &b| site.rooms[b].height().total_cmp(&site.rooms[a].height()));
        let fall = site.rooms[ends[0]].height() - site.rooms[ends[1]].height();
        // The room that has no other way in as short, if there is one.
        let served = ends
            .into_iter()
            .find(|&end| site.rooms[end].exits[site.rooms[end].way_out].passage == index);
        if fall > walkable_rise(passage).max(MIN_CLIMB - 0.5) {
            let cliff = Cliff { passage: index, top: ends[0], foot: ends[1], fall, served };
            match site.rooms[cliff.foot].downstream {
                Some(_) => waiting.push(cliff),
                None => drop_off(site, &cliff),
            }
        } else if fall >= MIN_STEPS {
            steps(site, index, ends[0], fall);
        } else if table == Some(site.rooms[ends[0]].height())
            && ends.iter().all(|&end| site.rooms[end].downstream.is_none())
        {
            let may_drown = served.is_none_or(|room| {
                site.rooms[room].exits.len() == 1 && drowned_doors < MAX_DROWNED_DOORS
            });
            if may_drown && sump(site, index, ends, served).is_some() {
                drowned_doors += usize::from(served.is_some());
            }
        }
    }
    waiting
}

fn steps(site: &mut Site, index: usize, top: usize, fall: f64) {
    let passage = &mut site.passages[index];
    let mut spine = passage.spine_from(top);
    if passage.is_built {
        let flight = vec![spine[0], spine[spine.len() - 1]];
        return passage
            .things
            .push(Feature { drop: Some(fall), ..Feature::new(role::STAIRS, flight) });
    }
    // In a mere doorway, the flight runs on a little into each room.
    let (last, lacking) =
        (spine.len() - 1, (SHORTEST_FLIGHT - line::length(&spine)).max(0.0) / 2.0);
    let ahead = unit(spine[last] - spine[0]) * lacking;
    (spine[0], spine[last]) = (spine[0] - ahead, spine[last] + ahead);
    let spine = line::resampled(&spine, 0.1);
    let spare = spine.len().saturating_sub((LONGEST_FLIGHT / 0.1) as usize) / 2;
    let flight =
        line::simplified(&line::relaxed(spine[spare..spine.len() - spare].to_vec(), 12), 0.02);
    passage
        .things
        .push(Feature { drop: Some(fall), ..Feature::new(role::STEPS, flight).sized(0.75) });
}

/// A lip that juts from the doorway of the lower room, where the drop is written.
pub fn drop_off(site: &mut Site, cliff: &Cliff) {
    let &Cliff { passage: index, top, foot, fall, served } = cliff;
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
        .unwrap_or_else(|| room.ground.clearest_spot());
    room.ground.take_disc(label, ledge::LABEL_RADIUS + 0.2, false);
    room.feature.headroom = room.feature.headroom.map(|headroom| headroom.max(fall + 2.0));
    let slots = |to: usize| {
        [("to", (to + 1).to_string()), ("drop", drop.clone()), ("side", room.side(door).to_owned())]
    };
    let [down, up] = [slots(foot), slots(top)];
    site.rooms[top]
        .facts
        .push(Fact::new(if served == Some(top) { "only-climb" } else { "drop" }, down));
    site.rooms[foot].facts.push(Fact::new("rise", up));
    let ledge = Feature::new(role::LEDGE, lip).labelled(format!("−{drop}"), label);
    site.passages[index].things.push(Feature {
        height: Some(site.rooms[top].height()),
        drop: Some(fall),
        ..ledge
    });
}

/// Fills the passage, and the doorway at each end, with water too deep to wade, if that leaves a
/// dry way between the other doors.
fn sump(site: &mut Site, index: usize, ends: [usize; 2], served: Option<usize>) -> Option<()> {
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
    for (end, other, ground) in [(ends[0], ends[1], first?), (ends[1], ends[0], second?)] {
        let room = &mut site.rooms[end];
        room.ground = ground;
        room.is_awash = true;
        let slots = [("to", (other + 1).to_string()), ("depth", site.scale.height(SUMP_DEPTH))];
        room.facts.push(Fact::new(if served == Some(end) { "only-swim" } else { "sump" }, slots));
    }
    let height = Some(site.rooms[ends[0]].height() - pool::BANK);
    site.passages[index].things.push(Feature {
        height,
        depth: Some(SUMP_DEPTH),
        ..Feature::new(role::POOL, water)
    });
    Some(())
}

/// Lowers the roof at the narrowest places.
pub fn squeezes(site: &mut Site) {
    let narrowest = |(index, passage): (usize, &crate::kinds::underground::site::Passage)| {
        let inner = passage
            .cross_sections
            .get(1..passage.cross_sections.len() - 1)
            .filter(|_| passage.is_bare() && !passage.is_built && passage.to.is_some())?;
        let cross_section = *min_by_cost(inner, |cross_section| cross_section.length())?;
        (cross_section.length() < WIDEST_SQUEEZE).then_some((index, cross_section))
    };
    let mut narrow: Vec<(usize, Line)> =
        site.passages.iter().enumerate().filter_map(narrowest).collect();
    narrow.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
    for (index, cross_section) in narrow.into_iter().take(site.rooms.len() / ROOMS_PER_SQUEEZE) {
        let passage = &mut site.passages[index];
        let at: Point = cross_section.midpoint();
        passage.headroom = Some(0.5);
        let sign = Feature::new("terrain.squeeze", at)
            .turned((cross_section.p1 - cross_section.p0).turn_90());
        let radius = sign.radius();
        passage.things.push(sign.sized(radius));
        let to = passage.to.map_or(0, |to| to + 1);
        site.rooms[passage.from].facts.push(Fact::new("squeeze", [("to", to.to_string())]));
    }
}
