//! Lays a cave out as ellipses and convex polygons.

use super::character::Character;
use super::mouth::{self, Mouth};
use super::{Settings, Unmet, crannies};
use crate::layout::{Cluster, Lobes, Packer, Plan, Request};
use crate::seed::{Dice, Seed};

/// So many chambers are placed after the mouths, to fill the page round them.
const PLACED_AFTER_MOUTHS: usize = 3;

const NO_ROOM: Unmet = Unmet("room for every chamber", "ask for fewer --entrances or --secrets");
/// Thinner rock before a secret room would show as a bulge in the hatching.
const SECRET_GAP: f64 = 2.0;

pub struct Dug {
    pub plan: Plan,
    pub mouths: Vec<Mouth>,
    pub character: Character,
    /// The chambers from this index on are secret.
    pub public: usize,
}

pub fn dig(settings: &Settings, seed: Seed, attempt: usize) -> Result<Dug, Unmet> {
    let dice = &mut seed.split("dig").dice();
    let mut character = Character::roll(settings.layout, dice);
    // When layouts keep failing, give the tunnels more room.
    let slack = (attempt.saturating_sub(4) as f64 * 0.1).min(2.0);
    character.clearance += slack;
    character.loop_reach += 3.0 * slack;

    let public = settings.rooms - settings.secrets;
    let mut radii = radii(public, &character, dice);
    // The hall needs wall enough for the mouths that no other chamber can take.
    radii[0] = radii[0].max(0.8 * (settings.entrances + 1).saturating_sub(public) as f64);
    let hall = Lobes { core_stretch: Some(character.hall_stretch), ..character.lobes };
    let mut plan = Plan::new(Cluster::grow(radii[0], hall, character.joints, dice));
    // Long tunnels are dealt out evenly, so that no cave is left without.
    let mut long_due = dice.unit();
    let mut packer = Packer::new(settings.aspect, character.clearance, character.course.joints)
        .shunning_hubs(character.hub_cost);
    let mut place = |plan: &mut Plan, radii: &[f64], dice: &mut Dice| {
        radii.iter().try_for_each(|&radius| {
            long_due = long_due.fract() + character.long_tunnel.0;
            let placed =
                packer.place(plan, &request(radius, long_due >= 1.0, &character, dice), dice);
            placed.map(drop).ok_or(NO_ROOM)
        })
    };
    let (early, late) = radii[1..].split_at(public - 1 - (public / 3).min(PLACED_AFTER_MOUTHS));
    place(&mut plan, early, dice)?;
    let mouths = mouth::open(&mut plan, settings, &character, dice)?;
    place(&mut plan, late, dice)?;

    let usual = (public as f64 * dice.within(character.loops_per_room)).round() as usize;
    let wanted = settings.loops.unwrap_or(usual);
    let mut loops = 0;
    for reach in [character.loop_reach, character.loop_reach * 1.5] {
        loops += plan.add_loops(wanted - loops, reach, |_| true, character.course, dice);
    }
    // Without --loops, a cave short of them is dug again, but only a few times.
    let is_choosy = (6..=40).contains(&public) && attempt < 4;
    if loops < settings.loops.unwrap_or(if is_choosy { usual * 2 / 3 } else { 0 }) {
        return Err(Unmet("room for so many loops", "ask for fewer --loops or more --rooms"));
    }
    let limit = plan.bounds;
    // A secret by the front door would be found before the adventure starts.
    packer.retire(mouths[0].chamber);
    for _ in 0..settings.secrets {
        let request = request(character.radii[2][0] * 0.82, false, &character, dice);
        let request = Request { gap: SECRET_GAP, leads_on: false, limit: Some(limit), ..request };
        packer.place(&mut plan, &request, dice).ok_or(NO_ROOM)?;
    }
    crannies::add(&mut plan, limit.inflate(0.8, 0.8), &character, dice);
    Ok(Dug { plan, mouths, character, public })
}

/// One great hall, then two large chambers in every twelve, and small ones last to fill the gaps.
fn radii(rooms: usize, character: &Character, dice: &mut Dice) -> Vec<f64> {
    let class = |index: usize| match index {
        _ if index.is_multiple_of(30) && (index == 0 || index + 12 < rooms) => 0,
        _ if matches!(index % 12, 2 | 4) => 1,
        _ => 2,
    };
    (0..rooms).map(|index| dice.within(character.radii[class(index)])).collect()
}

fn request(radius: f64, is_far: bool, character: &Character, dice: &mut Dice) -> Request {
    Request {
        cluster: Cluster::grow(radius, character.lobes, character.joints, dice),
        gap: if is_far { dice.within(character.long_tunnel.1) } else { 0.0 },
        course: character.course,
        leads_on: true,
        limit: None,
    }
}
