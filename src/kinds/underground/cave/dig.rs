//! Grows a cave of one sort, room by room, as ellipses and convex polygons.

use super::character::Character;
use super::crannies;
use super::mouth::{self, Mouth};
use crate::geom::{Point, Rect, angle_of, heading, square};
use crate::kinds::underground::attempt::{ATTEMPTS, Attempt, Unmet};
use crate::kinds::underground::brief::{RoomBrief, Way};
use crate::kinds::underground::draft::Draft;
use crate::kinds::underground::sort::{Bearing, Dealt, Lies, Part, way_of};
use crate::layout::{Cluster, Course, Lobes, Packer, Plan, Request};
use crate::seed::Dice;
use std::f64::consts::{FRAC_PI_2, PI};

pub const NO_ROOM: Unmet =
    Unmet("room for every chamber", "ask for fewer ‘entrances’ or ‘secrets’");
/// Thinner rock before a secret room would show as a bulge in the hatching.
const SECRET_GAP: f64 = 2.0;
/// Enough for three tunnels to leave with rock between them.
pub const FORK_RADIUS: f64 = 1.6;
/// How far the rest of the cave may jut out past its first room, toward the cliff.
const JUT: f64 = 3.0;

/// A cave that is ready to be carved.
pub struct Dug {
    pub draft: Draft,
    pub mouths: Vec<Mouth>,
    pub character: Character,
}

pub struct Digger<'a> {
    pub draft: Draft,
    attempt: Attempt<'a>,
    character: Character,
    packer: Packer,
    mouths: Vec<Mouth>,
    /// For each chamber: the part that it is, unless it is built or a fork, and the angle that it is entered at.
    chambers: Vec<(Option<Dealt>, f64)>,
    /// The angle of the spine, and 1 or -1 for the side that it turns to.
    axis: f64,
    hand: f64,
    /// What keeps the cave behind its cliff.
    behind: Option<Rect>,
    /// Extra rock that late attempts leave between chambers.
    slack: f64,
    /// The chambers before this index are built.
    built: usize,
}

pub fn dig(attempt: Attempt) -> Result<Dug, Unmet> {
    let (settings, dice) = (attempt.settings, &mut attempt.seed.split("dig").dice());
    let public = settings.rooms - settings.secrets;
    let mut digger = Digger::new(Draft::new(square(attempt.start, 0.0)), attempt, dice);
    digger.lay_spine(public, dice)?;
    digger.spread(
        public,
        attempt.entrances() - usize::from(attempt.is_top && attempt.sort.by_shaft),
        dice,
    )?;
    let usual = (public as f64 * dice.within(attempt.sort.loops)).round() as usize;
    attempt.check_loops(digger.add_loops(settings.loops.unwrap_or(usual), dice), usual)?;
    let limit = digger.draft.plan.bounds;
    (0..settings.secrets).try_for_each(|_| digger.add_secret(limit, dice))?;
    Ok(digger.finish(limit, dice))
}

impl<'a> Digger<'a> {
    /// Ready to dig on from whatever `draft` holds.
    pub fn new(draft: Draft, attempt: Attempt<'a>, dice: &mut Dice) -> Self {
        let (rock, count) = (attempt.rock, draft.rooms.len());
        let lean = if rock.is_shore || attempt.settings.aspect.is_some() { 0.05 } else { 0.3 };
        let axis = angle_of(attempt.inward) + dice.spread(lean);
        // When layouts keep failing, give the tunnels more room.
        let slack = (attempt.number.saturating_sub(4) as f64 * 0.1).min(2.0) + attempt.spacing();
        let mut packer = Packer::new(attempt.aspect(), rock.clearance + slack, attempt.looseness());
        packer.reopen(0..count.max(1));
        let (character, hand) = (Character::roll(rock, heading(axis), dice), dice.sign());
        Self {
            draft,
            attempt,
            character,
            packer,
            mouths: Vec::new(),
            chambers: vec![(None, axis); count],
            axis,
            hand,
            behind: None,
            slack,
            built: count,
        }
    }

    fn lay_spine(&mut self, rooms: usize, dice: &mut Dice) -> Result<(), Unmet> {
        let attempt = self.attempt;
        let spine = attempt.sort.spine(rooms, attempt.variant, dice);
        // The first room needs wall enough for the mouths that no other can take.
        let least = 1.3
            * (attempt.entrances() + 1).saturating_sub(if attempt.number > 12 { 1 } else { rooms })
                as f64
            * f64::from(attempt.entrances() > 1);
        let cluster = self.cluster(spine[0].part, least, dice).moved(attempt.start.to_vec2());
        if attempt.is_top && !attempt.sort.by_shaft {
            let front = attempt.start - attempt.inward * (cluster.reach(-attempt.inward) + JUT);
            self.behind = Some(square(front + attempt.inward * 1e4, 1e4));
        }
        self.draft.plan.add_chamber(cluster);
        self.draft.rooms.push(spine[0].part.room(dice));
        self.chambers.push((Some(spine[0]), self.axis));
        spine[1..].iter().try_for_each(|&dealt| self.add(dealt, dice))?;
        if attempt.sort.inlet {
            let last = self.chambers.len() - 1;
            crannies::add_inlet(&mut self.draft.plan, last, self.chambers[last].1, dice);
        }
        Ok(())
    }

    /// Adds chambers until there are so many `rooms`, and then finds places for so many `mouths`.
    pub fn spread(&mut self, rooms: usize, mouths: usize, dice: &mut Dice) -> Result<(), Unmet> {
        let wanted = rooms - self.draft.rooms.iter().filter(|room| !room.is_junction).count();
        for dealt in self.attempt.rock.branches(dice.seed().dice()).take(wanted) {
            self.add(dealt, dice)?;
        }
        let is_first_choice = |room: usize| self.chambers[room].0.is_some_and(|own| own.part.mouth);
        self.mouths = mouth::choose(&mut self.draft, self.attempt, mouths, is_first_choice, dice)?;
        Ok(())
    }

    fn cluster(&self, part: &Part, least_radius: f64, dice: &mut Dice) -> Cluster {
        let Character { lobes, joints, .. } = self.character;
        let radius = dice.within(part.radius).max(least_radius);
        let lobes = match part.smooth {
            true => Lobes { count: [2, 3], size: [0.1, 0.16], ..lobes },
            false if radius < 2.0 => Lobes { count: [1, 2], ..lobes },
            false => lobes,
        };
        // Long rooms have short ends for their mouths, so late attempts make them rounder.
        let most = if self.attempt.number > 12 { 1.2 } else { f64::MAX };
        let core_stretch = part.stretch.map(|range| dice.within(range).min(most));
        let cluster = Cluster::grow(radius, Lobes { core_stretch, ..lobes }, joints, dice);
        if part.lies == Lies::Axis {
            cluster.aligned(self.axis + dice.spread(joints.stray / 3.0))
        } else {
            cluster
        }
    }

    /// Adds a part, and perhaps a fork on the way to it.
    fn add(&mut self, dealt: Dealt, dice: &mut Dice) -> Result<(), Unmet> {
        let (part, gap) = (dealt.part, dice.within(dealt.part.gap.unwrap_or_default()));
        let latest = dealt.is_spine.then(|| self.chambers.len() - 1);
        if !dice.chance(part.fork) {
            return self.place(dealt, part.junction, gap, latest, dice).map(drop);
        }
        let half = (gap / 2.0 - 0.8).max(1.6);
        let fork = self.place(dealt, true, half, latest, dice)?;
        self.place(dealt, false, half, Some(fork), dice).map(drop)
    }

    /// Places a part, or a fork where it would be, off `host` if that is given.
    fn place(
        &mut self,
        dealt: Dealt,
        is_fork: bool,
        gap: f64,
        host: Option<usize>,
        dice: &mut Dice,
    ) -> Result<usize, Unmet> {
        let (part, usual) = (dealt.part, self.character.course);
        let follows_fork = host.is_some() && !dealt.is_spine;
        let cluster = if is_fork {
            Cluster::disc(Point::ZERO, FORK_RADIUS)
        } else {
            self.cluster(part, 0.0, dice)
        };
        let course = Course {
            width: part
                .width
                .unwrap_or(usual.width)
                .map(|width| if part.fork > 0.0 { width.min(1.6) } else { width }),
            swing: part.swing.unwrap_or(usual.swing),
            is_hewn: part.hewn.unwrap_or(usual.is_hewn),
            joints: usual.joints.filter(|_| {
                part.bearing == Bearing::Any && part.hewn != Some(false) || !usual.is_hewn
            }),
            ..usual
        };
        let (chambers, joints, axis, hand) =
            (&self.chambers, self.character.joints, self.axis, self.hand);
        // A straight spine of few rooms leaves no way round for a loop.
        let is_last_resort = self.attempt.number > ATTEMPTS / 3;
        let is_host = |room: usize| match (host, chambers[room].0) {
            (Some(host), _) => room == host,
            (_, Some(own)) => part.off.is_empty() || part.off.iter().any(|name| name == own.name),
            _ => part.way.iter().all(|word| word != "river"),
        };
        let aim = |plan: &Plan, room: usize, dice: &mut Dice| {
            let (entered, turn) =
                (chambers[room].1, dice.sign() * dice.within(part.turn).to_radians());
            Some(
                turn + match part.bearing {
                    _ if is_last_resort => return None,
                    Bearing::Joint => joints.follow(dice),
                    _ if follows_fork && course.is_hewn => entered,
                    _ if follows_fork => entered + dice.spread(1.0),
                    Bearing::Any => return None,
                    Bearing::Ahead => angle_of(heading(entered) + heading(axis) * 0.8),
                    Bearing::Aside => entered + dice.sign() * FRAC_PI_2,
                    Bearing::Axis => {
                        axis + if dealt.is_spine || part.focus || dice.chance(0.5) {
                            0.0
                        } else {
                            PI
                        }
                    }
                    Bearing::Across => axis + hand * FRAC_PI_2,
                    Bearing::Round => {
                        angle_of(plan.chambers[room].centre() - plan.chambers[0].centre())
                            + hand * dice.between(1.5, 2.2)
                    }
                },
            )
        };
        let rooms = &self.draft.rooms;
        let request = Request {
            cluster,
            is_fork,
            gap,
            course,
            usual_course: usual,
            leads_on: true,
            limit: self.behind,
            is_host: &is_host,
            is_barred: &|room| room < self.built && rooms[room].is_junction,
            aim: &aim,
            is_turned: part.lies == Lies::Way,
        };
        let placed = self.packer.place(&mut self.draft.plan, &request, dice).ok_or(NO_ROOM)?;
        if dealt.is_spine
            && !placed.is_as_wished
            && self.attempt.number < 20
            && self.draft.rooms.len() < 8
        {
            return Err(NO_ROOM);
        }
        let [from, to] =
            [placed.host, placed.chamber].map(|room| self.draft.plan.chambers[room].centre());
        let is_waypoint = is_fork && !part.junction;
        self.chambers.push(((!is_waypoint).then_some(dealt), angle_of(to - from)));
        self.draft.rooms.push(if is_waypoint {
            RoomBrief { is_junction: true, ..RoomBrief::default() }
        } else {
            part.room(dice)
        });
        if placed.is_as_wished && !is_waypoint {
            self.draft.describe(Way { is_terrace: part.terrace, ..way_of(&part.way, dice) });
        }
        Ok(placed.chamber)
    }

    /// Digs up to `wanted` tunnels that close loops, and says how many fitted.
    pub fn add_loops(&mut self, wanted: usize, dice: &mut Dice) -> usize {
        let (reach, course) =
            (self.attempt.rock.loop_reach + 3.0 * self.slack, self.character.course);
        let course = Course { width: course.width.map(|width| width.min(2.0)), ..course };
        let (Draft { plan, rooms, .. }, built) = (&mut self.draft, self.built);
        let is_open = |room: usize| room >= built || !rooms[room].is_junction;
        [reach, reach * 1.5].into_iter().fold(0, |loops, reach| {
            loops + plan.add_loops(wanted - loops, reach, course, is_open, dice)
        })
    }

    /// Hides a chamber behind a natural one, as nearly within `limit` as it can.
    pub fn add_secret(&mut self, limit: Rect, dice: &mut Dice) -> Result<(), Unmet> {
        let Character { lobes, joints, course, .. } = self.character;
        let course = Course { width: [1.05, 1.3], ..course };
        let (Draft { plan, rooms, .. }, built) = (&mut self.draft, self.built);
        let request = Request {
            cluster: Cluster::grow(dice.between(1.9, 2.3), lobes, joints, dice),
            is_fork: false,
            gap: SECRET_GAP,
            course,
            usual_course: course,
            leads_on: false,
            limit: Some(limit),
            // A secret by the front door would be found before the adventure starts.
            is_host: &|room| room > 0,
            is_barred: &|room| room < built || rooms[room].is_junction || rooms[room].is_secret,
            aim: &|_, _, _| None,
            is_turned: false,
        };
        self.packer.narrow_to(self.attempt.rock.clearance);
        if self.packer.place(plan, &request, dice).is_none() {
            // A chamber with no room beside it for a large one may have some for a secret.
            self.packer.reopen(0..rooms.len());
            self.packer.place(plan, &Request { limit: None, ..request }, dice).ok_or(NO_ROOM)?;
        }
        rooms.push(RoomBrief { is_secret: true, ..RoomBrief::default() });
        self.draft.describe(Way { is_secret: true, ..Way::default() });
        Ok(())
    }

    /// Breaks up the walls, within about `limit`.
    pub fn finish(mut self, limit: Rect, dice: &mut Dice) -> Dug {
        crannies::add(&mut self.draft.plan, limit.inflate(0.8, 0.8), &self.character, dice);
        Dug { draft: self.draft, mouths: self.mouths, character: self.character }
    }
}
