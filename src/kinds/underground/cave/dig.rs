//! Lays a cave out as ellipses and convex polygons.

use super::character::Character;
use super::crannies;
use super::mouth::{self, Mouth};
use crate::geom::Rect;
use crate::kinds::underground::attempt::{Attempt, Unmet};
use crate::layout::{Cluster, Lobes, Packer, Plan, Request};
use crate::seed::Dice;

/// So many chambers are placed after the mouths, to fill the page round them.
const PLACED_AFTER_MOUTHS: usize = 3;

pub const NO_ROOM: Unmet =
    Unmet("room for every chamber", "ask for fewer ‘entrances’ or ‘secrets’");
/// Thinner rock before a secret room would show as a bulge in the hatching.
const SECRET_GAP: f64 = 2.0;

pub struct Dug {
    pub plan: Plan,
    pub mouths: Vec<Mouth>,
    pub character: Character,
    /// The chambers from this index on are secret.
    pub public: usize,
    packer: Packer,
    /// The rock between chambers, without slack.
    usual_clearance: f64,
    /// Long tunnels are dealt out evenly, so that no cave is left without.
    long_due: f64,
}

pub fn dig(attempt: Attempt) -> Result<Dug, Unmet> {
    let (settings, dice) = (attempt.settings, &mut attempt.seed.split("dig").dice());
    let mut dug = Dug::new(Plan::new(attempt.under.unwrap_or_default()), attempt, dice);
    let (character, public) = (&dug.character, dug.public);
    // The hall needs wall enough for the mouths that no other chamber can take.
    let radius =
        dug.radius(0, dice).max(0.8 * (attempt.entrances() + 1).saturating_sub(public) as f64);
    let hall = Lobes { core_stretch: Some(character.hall_stretch), ..character.lobes };
    dug.plan.add_chamber(Cluster::grow(radius, hall, character.joints, dice));
    dug.spread(attempt, attempt.entrances(), dice)?;

    let usual = (public as f64 * dice.within(dug.character.loops_per_room)).round() as usize;
    attempt.check_loops(dug.add_loops(settings.loops.unwrap_or(usual), dice), usual)?;
    let limit = dug.plan.bounds;
    (0..settings.secrets).try_for_each(|_| dug.add_secret(limit, dice))?;
    crannies::add(&mut dug.plan, limit.inflate(0.8, 0.8), &dug.character, dice);
    Ok(dug)
}

impl Dug {
    /// Ready to dig on from whatever `plan` holds.
    pub fn new(plan: Plan, attempt: Attempt, dice: &mut Dice) -> Self {
        let settings = attempt.settings;
        let mut character = Character::roll(settings.layout, dice);
        let (public, usual_clearance) = (settings.rooms - settings.secrets, character.clearance);
        // When layouts keep failing, give the tunnels more room.
        let slack = (attempt.number.saturating_sub(4) as f64 * 0.1).min(2.0) + attempt.spacing();
        character.clearance += slack;
        character.loop_reach += 3.0 * slack;
        let mut packer =
            Packer::new(attempt.aspect(), character.clearance, character.course.joints)
                .shunning_hubs(character.hub_cost);
        packer.reopen(0..plan.chambers.len().max(1));
        let long_due = dice.unit();
        Self { plan, mouths: Vec::new(), character, public, packer, usual_clearance, long_due }
    }

    /// Adds the rest of the public chambers, and so many `mouths`.
    pub fn spread(
        &mut self,
        attempt: Attempt,
        mouths: usize,
        dice: &mut Dice,
    ) -> Result<(), Unmet> {
        let late = ((self.public - self.plan.chambers.len()) / 3).min(PLACED_AFTER_MOUTHS);
        self.add_chambers(self.public - late, dice)?;
        self.mouths = mouth::open(&mut self.plan, mouths, attempt.aspect(), &self.character, dice)?;
        self.add_chambers(self.public, dice)
    }

    fn add_chambers(&mut self, total: usize, dice: &mut Dice) -> Result<(), Unmet> {
        let built = self.plan.built.iter().flatten().count();
        for index in self.plan.chambers.len()..total {
            self.long_due = self.long_due.fract() + self.character.long_tunnel.0;
            // Beside masonry, the large chambers come early and the great hall is the masonry's.
            let radius = self.radius(index - built.saturating_sub(1), dice);
            let request = self.request(radius, self.long_due >= 1.0, dice);
            self.packer.place(&mut self.plan, &request, dice).ok_or(NO_ROOM)?;
        }
        Ok(())
    }

    /// Digs up to `wanted` tunnels that close loops, and says how many fitted.
    pub fn add_loops(&mut self, wanted: usize, dice: &mut Dice) -> usize {
        let Character { loop_reach, course, .. } = self.character;
        [loop_reach, loop_reach * 1.5].into_iter().fold(0, |loops, reach| {
            loops + self.plan.add_loops(wanted - loops, reach, course, dice)
        })
    }

    /// Hides a chamber behind a natural one, as nearly within `limit` as it can.
    pub fn add_secret(&mut self, limit: Rect, dice: &mut Dice) -> Result<(), Unmet> {
        self.packer.keep(|chamber| self.plan.built[chamber].is_none());
        // A secret by the front door would be found before the adventure starts.
        self.mouths.first().inspect(|mouth| self.packer.retire(mouth.chamber));
        let request = self.request(self.character.radii[2][0] * 0.82, false, dice);
        let request = Request { gap: SECRET_GAP, leads_on: false, limit: Some(limit), ..request };
        self.packer.narrow_to(self.usual_clearance);
        let is_placed = self.packer.place(&mut self.plan, &request, dice).is_some() || {
            // A chamber with no room beside it for a large one may have some for a secret.
            self.packer.reopen((0..self.public).filter(|&room| self.plan.built[room].is_none()));
            let request = Request { limit: None, ..request };
            self.packer.place(&mut self.plan, &request, dice).is_some()
        };
        is_placed.then_some(()).ok_or(NO_ROOM)
    }

    /// One great hall, then two large chambers in every twelve, and small ones last to fill the gaps.
    fn radius(&self, index: usize, dice: &mut Dice) -> f64 {
        let class = match index {
            _ if index.is_multiple_of(30) && (index == 0 || index + 12 < self.public) => 0,
            _ if matches!(index % 12, 2 | 4) => 1,
            _ => 2,
        };
        dice.within(self.character.radii[class])
    }

    fn request(&self, radius: f64, is_far: bool, dice: &mut Dice) -> Request {
        let character = &self.character;
        Request {
            cluster: Cluster::grow(radius, character.lobes, character.joints, dice),
            gap: if is_far { dice.within(character.long_tunnel.1) } else { 0.0 },
            course: character.course,
            leads_on: true,
            limit: None,
        }
    }
}
