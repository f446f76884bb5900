//! Dead ends that break up the walls: fissures, alcoves and blind ways.

use super::character::Character;
use crate::geom::{Convex, Ellipse, Point, Rect, Vec2, heading, line};
use crate::layout::{Course, Owner, Plan, Tunnel};
use crate::seed::Dice;

const CLEARANCE: f64 = 0.95;
const TRIES: usize = 14;
const ALCOVES_PER_ROOM: f64 = 1.0;
/// A branch leaves this many points of a tunnel's spine free at each end.
const DOORWAY_STATIONS: usize = 3;

pub fn add(plan: &mut Plan, limit: Rect, character: &Character, dice: &mut Dice) {
    let blind_way = DeadEnd {
        course: Course { width: [1.05, 1.2], ..character.course },
        length: [3.5, 8.0],
        tip: if character.course.is_hewn { 0.55 } else { 0.45 },
    };
    let fissure = DeadEnd {
        course: Course {
            width: [1.05, 1.3],
            swing: 0.45,
            flare: 0.0,
            joints: None,
            is_hewn: false,
        },
        length: [2.2, 4.2],
        tip: 0.24,
    };
    let mut digger = Digger { plan, character, dice, limit };
    for link in 0..digger.plan.links.len() {
        digger.repeat(character.blind_ways_per_room, |digger| digger.branch(link, &blind_way));
    }
    for chamber in 0..digger.plan.chambers.len() {
        if digger.plan.built[chamber].is_some() || digger.plan.forks.contains(&chamber) {
            continue;
        }
        digger.repeat(character.blind_ways_per_room, |digger| digger.crack(chamber, &blind_way));
        digger.repeat(character.fissures_per_room, |digger| digger.crack(chamber, &fissure));
        digger.repeat(ALCOVES_PER_ROOM, |digger| digger.alcove(chamber));
    }
}

/// A wide tunnel that narrows to nothing, on from `chamber` at about `angle`, for a river to come out of.
pub fn add_inlet(plan: &mut Plan, chamber: usize, angle: f64, dice: &mut Dice) {
    let course = Course { width: [3.0, 3.5], swing: 0.8, flare: 0.0, joints: None, is_hewn: false };
    let (cluster, owner) = (&plan.chambers[chamber], Owner::Chamber(chamber));
    let inlet = (0..TRIES).find_map(|_| {
        let along = heading(angle + dice.spread(0.6));
        let end = cluster.centre() + along * (cluster.reach(along) + dice.between(5.0, 9.0));
        let mut tunnel = Tunnel::wind(cluster.centre(), end, course, dice).out_of(cluster)?;
        tunnel.taper(0.8);
        plan.has_room_for(&tunnel, chamber, owner).then_some(tunnel)
    });
    inlet.inspect(|inlet| plan.dig_tunnel(inlet, owner));
}

/// Grows lobes on each chamber, wherever the rock has room for them.
pub fn add_lobes(plan: &mut Plan, character: &Character, dice: &mut Dice) {
    for chamber in
        (0..plan.chambers.len()).filter(|chamber| !plan.forks.contains(chamber)).collect::<Vec<_>>()
    {
        let (core, owner) = (plan.chambers[chamber].ellipses[0], Owner::Chamber(chamber));
        for attempt in 0..3 * TRIES {
            let shrinkage = 1.0 - 0.5 * attempt as f64 / (3 * TRIES) as f64;
            let radius =
                (core.short * 1.25 * dice.within(character.lobes.size) * shrinkage).max(0.8);
            let lobe = Ellipse::new(
                plan.chambers[chamber].point_on_rim(dice),
                radius * 1.15,
                radius * 0.88,
                character.joints.follow(dice),
            );
            let is_wanted = plan.chambers[chamber].ellipses.len() <= character.lobes.count[1];
            if is_wanted && plan.space.is_clear(&Convex::Ellipse(lobe), 1.2, |other| other != owner)
            {
                plan.dig(Convex::Ellipse(lobe), owner);
                plan.chambers[chamber].ellipses.push(lobe);
            }
        }
    }
}

struct DeadEnd {
    course: Course,
    length: [f64; 2],
    /// The radius at its end.
    tip: f64,
}

struct Digger<'a> {
    plan: &'a mut Plan,
    character: &'a Character,
    dice: &'a mut Dice,
    /// No cranny reaches beyond this, since that would shrink the whole map on the page.
    limit: Rect,
}

impl Digger<'_> {
    /// Digs `rate` crannies on average, trying a few times for each.
    fn repeat(&mut self, rate: f64, dig: impl Fn(&mut Self) -> Option<()>) {
        for _ in 0..(rate + self.dice.unit()) as usize {
            (0..TRIES).find_map(|_| dig(self));
        }
    }

    fn along_joint(&mut self) -> Vec2 {
        heading(self.character.joints.follow(self.dice))
    }

    fn is_free(&self, shape: &Convex, host: Owner) -> bool {
        self.limit.contains_rect(shape.bounds())
            && self.plan.space.is_clear(shape, CLEARANCE, |owner| owner != host)
    }

    fn alcove(&mut self, chamber: usize) -> Option<()> {
        let centre = self.plan.chambers[chamber].point_on_rim(self.dice);
        let (long, short) = (self.dice.between(1.1, 1.6), self.dice.between(0.62, 0.8));
        let shape = Convex::Ellipse(Ellipse::new(
            centre,
            long,
            short,
            self.character.joints.follow(self.dice),
        ));
        self.is_free(&shape, Owner::Chamber(chamber))
            .then(|| self.plan.dig(shape, Owner::Chamber(chamber)))
    }

    fn crack(&mut self, chamber: usize, kind: &DeadEnd) -> Option<()> {
        let (start, along) =
            (self.plan.chambers[chamber].point_on_rim(self.dice), self.along_joint());
        let cluster = &self.plan.chambers[chamber];
        if !cluster.holds(start - along * 0.5, 0.15) || cluster.holds(start + along * 0.8, 0.0) {
            return None;
        }
        let tunnel =
            self.dead_end(start - along * 0.5, along, kind).out_of(&self.plan.chambers[chamber])?;
        self.dig_if_free(&tunnel, Owner::Chamber(chamber))
    }

    fn branch(&mut self, link: usize, kind: &DeadEnd) -> Option<()> {
        let along = self.along_joint();
        let link_of = &self.plan.links[link];
        let (spine, is_inner) = (&link_of.tunnel.spine, matches!(link_of.to, Owner::Chamber(_)));
        let last = spine.len().checked_sub(DOORWAY_STATIONS + 1).filter(|&last| {
            is_inner
                && !link_of.is_built
                && link_of.tunnel.radii[0] < 1.1
                && last >= DOORWAY_STATIONS
        })?;
        let index = self.dice.count([DOORWAY_STATIONS, last]);
        let start =
            (line::tangent(spine, index).cross(along).abs() > 0.8).then_some(spine[index])?;
        let tunnel = self.dead_end(start, along, kind);
        self.dig_if_free(&tunnel, Owner::Tunnel(link))
    }

    fn dead_end(&mut self, start: Point, along: Vec2, kind: &DeadEnd) -> Tunnel {
        let mut end = start + along * (0.5 + self.dice.within(kind.length));
        if kind.course.joints.is_some() {
            let turn = self.along_joint();
            end += turn * turn.cross(along).abs() * self.dice.between(0.0, 4.5);
        }
        let mut tunnel = Tunnel::wind(start, end, kind.course, self.dice);
        tunnel.taper(kind.tip);
        tunnel
    }

    fn dig_if_free(&mut self, tunnel: &Tunnel, host: Owner) -> Option<()> {
        // Past its doorway it must keep off its host too, or it would make a loop.
        let is_in_rock =
            |point: &Point| self.plan.space.is_clear(&Convex::Hull(vec![*point]), 1.3, |_| true);
        let is_free = tunnel.spine.iter().skip(3).rev().all(is_in_rock)
            && tunnel.pieces().all(|piece| self.is_free(&piece, host));
        is_free.then(|| self.plan.dig_tunnel(tunnel, host))
    }
}
