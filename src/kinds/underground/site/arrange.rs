//! Stands an arrangement in a room: its lead where that belongs, and the rest gathered to it.

use super::Room;
use super::spaces::LABEL_RADIUS;
use super::stances::{Floor, GAP, Stance};
use crate::art::{Arrangement, Prop, Relation, Stands};
use crate::geom::{Convex, Point, Polygon, Vec2, angle_of, heading, min_by_cost, unit};
use crate::layout::FloorSpace;
use crate::map::role;
use crate::seed::{Dice, Seed};
use std::f64::consts::TAU;

/// Props are drawn larger than life where there is room, so that they read at four millimetres to a cell.
const SIZES: [f64; 3] = [1.25, 1.05, 0.85];
/// So many places for a lead are compared, at least so far apart.
const TRIED: usize = 4;
const APART: f64 = 1.0;
/// The most stances of a lead that are tested.
const TESTED: usize = 150;
/// Between rows of pews, and down the middle of them.
const LEGROOM: f64 = 0.3;
const AISLE: f64 = 0.95;

/// Gives how many of its props have found room. `None` if its lead has not, and then nothing has changed.
pub fn arrange(room: &mut Room, arrangement: &Arrangement, dice: &mut Dice) -> Option<usize> {
    let (luck, lead) = (dice.seed(), &arrangement.lead);
    let is_chief = !room.has(role::PROP) || lead.radius > 1.0;
    let is_open =
        |(relation, _): &(Relation, _)| [Relation::Round, Relation::Facing].contains(relation);
    let is_middle = matches!(lead.stands, Stands::Middle | Stands::Track);
    // What takes the heart of a room makes the ways go round it, and the rest only if it must.
    let takes_heart = (is_middle && is_chief) || arrangement.followers.iter().any(is_open);
    let tries = SIZES.into_iter().flat_map(|size| [(size, !takes_heart), (size, takes_heart)]);
    for (size, keeps_ways) in tries {
        let floor = Floor::new(room, keeps_ways);
        let size = size * (1.0 + 0.04 * luck.offset().y);
        let groups = leads(&floor, arrangement, size, is_chief, luck).into_iter().enumerate();
        let groups =
            groups.map(|(rank, lead)| (rank, gather(&floor, arrangement, lead, size, luck)));
        let Some((_, group)) =
            min_by_cost(groups, |(rank, group)| 0.4 * *rank as f64 - group.len() as f64)
        else {
            continue;
        };
        let things: Vec<_> =
            group.iter().map(|own| (own.feature(), own.shape(), !own.prop.is_flat)).collect();
        if !leaves_room_for_number(room, things.iter().map(|own| &own.1)) {
            continue;
        }
        let take_all = |ground: &mut FloorSpace| {
            things.iter().for_each(|(_, shape, blocks)| take(ground, shape, *blocks));
        };
        if keeps_ways {
            take_all(&mut room.ground);
        } else if room.ground.obstruct(0.0, take_all).is_none() {
            continue;
        }
        room.things.extend(things.iter().map(|own| own.0.clone()));
        return Some(things.len());
    }
    None
}

/// A centrepiece is placed before the room's number, and could leave no floor for that.
fn leaves_room_for_number<'a>(
    room: &Room,
    shapes: impl Iterator<Item = &'a Convex> + Clone,
) -> bool {
    let is_clear = |node: usize| {
        let spot = Convex::Hull(vec![room.ground.depth.place(node)]);
        shapes.clone().all(|shape| shape.is_clear_of(&spot, LABEL_RADIUS))
    };
    room.feature.at.is_some()
        || room.is_junction()
        || room.ground.roomy_nodes(LABEL_RADIUS).any(is_clear)
}

pub fn take(ground: &mut FloorSpace, shape: &Convex, blocks: bool) {
    match shape {
        Convex::Ellipse(disc) => ground.take_disc(disc.centre, disc.long, blocks),
        Convex::Hull(corners) => ground.take_area(&Polygon::new(vec![corners.clone()]), blocks),
    }
}

/// The best few stances for a lead.
fn leads<'a>(
    floor: &Floor<'a>,
    Arrangement { lead, followers, .. }: &'a Arrangement,
    size: f64,
    is_chief: bool,
    luck: Seed,
) -> Vec<Stance<'a>> {
    let is_by_wall = matches!(lead.stands, Stands::Wall | Stands::Door);
    let all = if is_by_wall {
        floor.along_walls(lead, size)
    } else {
        floor.in_the_open(lead, size, luck)
    };
    let is_chief = is_chief || !followers.is_empty();
    let mut priced: Vec<_> =
        all.into_iter().map(|own| (floor.cost(&own, is_chief, luck), own)).collect();
    priced.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (wanted, mut found) = (if followers.is_empty() { 1 } else { TRIED }, Vec::<Stance>::new());
    for (_, stance) in priced.into_iter().take(TESTED * if is_by_wall { 2 } else { 1 }) {
        if found.len() < wanted && found.iter().all(|other| other.at.distance(stance.at) > APART) {
            found.extend(match is_by_wall {
                true => floor.eased(stance, &[]),
                false => floor.fits(&stance, &[]).then_some(stance),
            });
        }
    }
    found
}

/// The lead, and those of its followers that fit.
fn gather<'a>(
    floor: &Floor<'a>,
    arrangement: &'a Arrangement,
    lead: Stance<'a>,
    size: f64,
    luck: Seed,
) -> Vec<Stance<'a>> {
    let mut group = Group { floor, lead, size, stances: vec![lead], dice: luck.dice() };
    for (relation, props) in &arrangement.followers {
        match relation {
            Relation::Round => group.round(props),
            Relation::Flanks => group.flanks(props),
            Relation::Facing => group.facing(props),
            Relation::Row => props.iter().for_each(|prop| group.beside(prop, false)),
            Relation::Heap => props.iter().for_each(|prop| group.beside(prop, true)),
        }
    }
    group.stances
}

struct Group<'a, 'b> {
    floor: &'b Floor<'a>,
    lead: Stance<'a>,
    size: f64,
    stances: Vec<Stance<'a>>,
    dice: Dice,
}

impl<'a> Group<'a, '_> {
    fn half(&self, prop: &Prop) -> Vec2 {
        prop.footprint.half(prop.radius * self.size)
    }

    /// So far to the lead's right, and before it.
    fn place(&self, right: f64, ahead: f64) -> Point {
        self.lead.at + self.lead.facing * right + self.lead.facing.turn_90() * ahead
    }

    fn add_first(&mut self, mut tries: impl Iterator<Item = Stance<'a>>) {
        let found = tries.find(|own| self.floor.fits(own, &self.stances));
        self.stances.extend(found);
    }

    fn round(&mut self, props: &'a [Prop]) {
        let (lead, size, share) = (self.lead, self.size, TAU / props.len() as f64);
        for (index, prop) in props.iter().enumerate() {
            let (half, stray) = (self.half(prop), self.dice.seed().offset());
            self.add_first([0.0, 0.25, -0.25, 0.5].into_iter().map(|shift| {
                let turn = share * (index as f64 + shift + 0.1 * stray.x);
                let out = heading(angle_of(lead.facing) + turn);
                let rim = (lead.shape().support(out) - lead.at).dot(out);
                let at = lead.at + out * (rim + half.y + 0.18 + 0.05 * stray.y);
                Stance::new(prop, at, out.turn_90() + out * (0.15 * stray.y), size)
            }));
        }
    }

    fn flanks(&mut self, props: &'a [Prop]) {
        let mut reach = self.lead.half().x;
        for pair in props.chunks(2) {
            let half = self.half(&pair[0]);
            let back = half.y - self.lead.half().y;
            for (prop, side) in pair.iter().zip([1.0, -1.0]) {
                let right = side * (reach + 2.0 * GAP + half.x);
                let tries = [0.0, 0.2, 0.45, 0.7].map(|out| {
                    Stance::new(prop, self.place(right, back + out), self.lead.facing, self.size)
                });
                self.add_first(tries.into_iter());
            }
            reach += 2.0 * (GAP + half.x);
        }
    }

    fn facing(&mut self, props: &'a [Prop]) {
        let mut ahead = self.lead.half().y + if props.len() > 1 { 0.9 } else { 2.0 * GAP };
        for row in props.chunks(2) {
            let half = self.half(&row[0]);
            let aside = if row.len() > 1 { half.x + AISLE / 2.0 } else { 0.0 };
            let askew = self.dice.seed().offset() * 0.04;
            let stance = |prop, right: f64, turn: f64| {
                let facing = heading(angle_of(-self.lead.facing) + turn);
                Stance::new(prop, self.place(right, ahead + half.y), facing, self.size)
            };
            let pair =
                [stance(&row[0], aside, askew.x), stance(&row[row.len() - 1], -aside, askew.y)];
            let (alone, before) = (stance(&row[0], 0.0, askew.x), self.stances.len());
            pair.into_iter().take(row.len()).for_each(|own| self.add_first([own].into_iter()));
            // A narrow room has one pew to a row.
            if self.stances.len() == before {
                self.add_first([alone].into_iter());
            }
            ahead += 2.0 * half.y + LEGROOM;
        }
    }

    /// As near the lead as it fits: against the wall or, in a heap, against another of the group.
    fn beside(&mut self, prop: &'a Prop, is_heaped: bool) {
        let (lead, half, askew) = (self.lead, self.half(prop), self.dice.spread(0.4));
        let gap = |own: &Stance| {
            let gaps = self.stances.iter().map(|other| other.at.distance(own.at) - other.half().x);
            gaps.fold(f64::MAX, f64::min) - half.x
        };
        let mut by_wall = self.floor.along_walls(prop, self.size);
        by_wall.retain(|own| (-0.1..0.8).contains(&gap(own)));
        let turn = |own: &Stance| if is_heaped { 0.0 } else { -2.0 * own.facing.dot(lead.facing) };
        let mut tries: Vec<_> = by_wall.iter().map(|own| (turn(own), *own, true)).collect();
        for other in self.stances.iter().filter(|_| is_heaped) {
            for step in -2..=2 {
                let out = unit(other.facing.turn_90() + other.facing * (0.5 * f64::from(step)));
                let facing = other.facing + out * askew;
                let own = Stance::new(prop, Point::ZERO, facing, self.size);
                let at = other.shape().support(out).to_vec2().dot(out)
                    - other.at.to_vec2().dot(out)
                    - own.shape().support(-out).to_vec2().dot(out);
                tries.push((
                    0.7,
                    Stance::new(prop, other.at + out * (at + GAP + 0.03), facing, self.size),
                    false,
                ));
            }
        }
        let cost = |(extra, own, _): &(f64, Stance, bool)| extra + own.at.distance(lead.at);
        tries.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let found = tries.into_iter().find_map(|(_, own, is_by_wall)| match is_by_wall {
            true => self.floor.eased(own, &self.stances),
            false => self.floor.fits(&own, &self.stances).then_some(own),
        });
        self.stances.extend(found);
    }
}
