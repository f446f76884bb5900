//! The places where a prop could stand in a room, and whether its footprint fits there.

use super::Room;
use crate::art::{Look, Prop, Stands};
use crate::geom::{
    Convex, Edges, Line, Point, Rect, Vec2, angle_of, heading, line, quantise, ring_edges,
    round_to, square, unit,
};
use crate::layout::WAY_RADIUS;
use crate::map::{Feature, role};
use crate::seed::Seed;

/// The bare floor between a prop and the middle of a wall's line, which is broad.
const WALL_GAP: f64 = 0.11;
/// The same between two props.
pub const GAP: f64 = 0.07;
/// Further out than this, a prop no longer seems to stand by its wall.
const MAX_EASING: f64 = 0.35;
/// The bare floor before a doorway.
const DOORSTEP: f64 = 0.8;
/// Between the places that are tried along a wall, and the points of a footprint that are tested.
const STEP: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Stance<'a> {
    pub prop: &'a Prop,
    pub at: Point,
    /// The direction of its right. Its front is a quarter turn on.
    pub facing: Vec2,
    pub radius: f64,
}

impl<'a> Stance<'a> {
    /// Rounded as the saved map has it, so that what is tested is what is drawn.
    pub fn new(prop: &'a Prop, at: Point, facing: Vec2, size: f64) -> Self {
        let facing = heading(angle_of(facing).to_degrees().round().to_radians());
        Self { prop, at: quantise(at), facing, radius: round_to(prop.radius * size, 2) }
    }

    pub fn half(&self) -> Vec2 {
        self.prop.footprint.half(self.radius)
    }

    pub fn shape(&self) -> Convex {
        self.prop.footprint.at(self.at, self.facing, self.radius)
    }

    /// Points all over its footprint, which has them at its corners too.
    fn points(&self) -> impl Iterator<Item = Point> {
        let (half, is_round) = (self.half(), self.prop.footprint.0.is_none());
        let shares = |half: f64| {
            let count = (half / STEP).ceil() as i32;
            (-count..=count).map(move |index| f64::from(index) / f64::from(count))
        };
        shares(half.x).flat_map(move |x| shares(half.y).map(move |y| Vec2::new(x, y))).map(
            move |own| {
                let own = if is_round && own.hypot2() > 1.0 { unit(own) } else { own };
                self.at + self.facing * (own.x * half.x) + self.facing.turn_90() * (own.y * half.y)
            },
        )
    }

    /// How far it must move forward to be a `gap` clear of `line`. Zero or less if it is so already.
    fn overlap_with(&self, line: Line, gap: f64) -> f64 {
        let half = self.half() + Vec2::new(gap, gap);
        let own = |at: Point| {
            Point::new((at - self.at).dot(self.facing), self.facing.cross(at - self.at))
        };
        let line = Line::new(own(line.p0), own(line.p1));
        match self.prop.footprint.0 {
            None => half.x - line::distance_to(line, Point::ZERO),
            Some(_) => line::part_within(line, Rect::new(-half.x, -half.y, half.x, half.y))
                .map_or(0.0, |part| part.p0.y.max(part.p1.y) + half.y),
        }
    }

    pub fn feature(&self) -> Feature {
        let feature = match &self.prop.look {
            Look::Own(figure) => Feature {
                draw: Some(figure.clone()),
                ..Feature::new(role::OWN_PROP, self.at).named(&self.prop.name)
            },
            Look::Symbol(symbol) => Feature {
                secret: symbol.is_hidden,
                ..Feature::new(symbol.role.unwrap_or_default(), self.at)
            },
        };
        let is_upright = self.prop.symbol().is_some_and(|symbol| symbol.is_upright);
        if is_upright { feature } else { feature.turned(self.facing) }.sized(self.radius)
    }
}

/// A room as it is now, to try stances in.
pub struct Floor<'a> {
    pub room: &'a Room,
    walls: Edges,
    middle: Point,
    things: Vec<Convex>,
    /// Whether props must leave the ways as they are. If not, those are to be laid again.
    pub keeps_ways: bool,
}

impl<'a> Floor<'a> {
    pub fn new(room: &'a Room, keeps_ways: bool) -> Self {
        let things = room.things.iter().filter_map(Feature::footprint).collect();
        Self {
            room,
            middle: room.ground.polygon.bounds().center(),
            walls: Edges::new(room.ground.polygon.edges()),
            things,
            keeps_ways,
        }
    }

    /// How far a stance must move forward to be clear of the walls behind it. Zero if it is clear of all.
    fn overlap_with_walls(&self, stance: &Stance) -> f64 {
        let mut most = 0.0f64;
        let area = square(stance.at, (stance.half() + Vec2::new(WALL_GAP, WALL_GAP)).length());
        self.walls.each_near(area, |_, wall| most = most.max(stance.overlap_with(wall, WALL_GAP)));
        most
    }

    /// Whether it is clear of the walls, the things that stand and the `others` that are to.
    pub fn has_room_for(&self, stance: &Stance, others: &[Stance]) -> bool {
        let (shape, area) = (stance.shape(), square(stance.at, stance.half().length() + GAP));
        let is_clear =
            |other: &Convex| !area.overlaps(other.bounds()) || shape.is_clear_of(other, GAP);
        others.iter().all(|other| is_clear(&other.shape()))
            && self.things.iter().all(is_clear)
            && self.room.ground.depth.at(stance.at) > 0.0
            && self.overlap_with_walls(stance) == 0.0
    }

    /// The same, and also clear of water, labels and the like, and of doors and ways.
    pub fn fits(&self, stance: &Stance, others: &[Stance]) -> bool {
        let ground = &self.room.ground;
        let is_free = |point: Point| {
            ground.free.at(point) > GAP
                && match self.keeps_ways && !stance.prop.is_flat {
                    true => ground.off_way().at(point) >= WAY_RADIUS,
                    false => self.room.to_door(point) > DOORSTEP,
                }
        };
        ground.depth.at(stance.at) > 0.1
            && is_free(stance.at)
            && ground.is_reachable(ground.depth.node(stance.at))
            && stance.points().all(is_free)
            && self.has_room_for(stance, others)
            && ground.sides.iter().all(|&side| stance.overlap_with(side, GAP / 2.0) <= 0.0)
    }

    /// With its back to each stretch of wall.
    pub fn along_walls(&self, prop: &'a Prop, size: f64) -> Vec<Stance<'a>> {
        let (half, outer) =
            (prop.footprint.half(prop.radius * size), self.room.ground.polygon.outer());
        let backed = |back: Point, along: Vec2| {
            Stance::new(prop, back + along.turn_90() * (half.y + WALL_GAP + 0.015), along, size)
        };
        if self.room.is_built() {
            let on_wall = |wall: Line| {
                let (play, along) =
                    (wall.length() / 2.0 - half.x - WALL_GAP - 0.015, unit(wall.p1 - wall.p0));
                let count = (play / STEP).ceil().max(0.0) as i32;
                let shift = move |index: i32| play * f64::from(index) / f64::from(count.max(1));
                (-count..=count)
                    .map(move |index| backed(wall.midpoint() + along * shift(index), along))
            };
            return ring_edges(outer).flat_map(on_wall).collect();
        }
        let (ring, reach) =
            (line::resampled(&line::closed(outer), STEP), (half.x / STEP).ceil() as usize);
        let on_chord = |index: usize| {
            let [from, to] = [0, 2 * reach].map(|on| ring[(index + on) % ring.len()]);
            backed(from.midpoint(to), unit(to - from))
        };
        (0..ring.len()).map(on_chord).collect()
    }

    /// A stance by a wall, moved out just clear of its bumps.
    pub fn eased(&self, stance: Stance<'a>, others: &[Stance]) -> Option<Stance<'a>> {
        let ground = &self.room.ground;
        let is_hopeless = ground.free.at(stance.at) < 0.0
            || (self.keeps_ways && ground.off_way().at(stance.at) < WAY_RADIUS);
        let overlap =
            Some(stance).filter(|_| !is_hopeless).map(|own| self.overlap_with_walls(&own))?;
        let out = if overlap > 0.0 { 1.15 * overlap + 0.02 } else { 0.0 };
        let moved = Stance { at: quantise(stance.at + stance.facing.turn_90() * out), ..stance };
        (overlap < MAX_EASING && self.fits(&moved, others)).then_some(moved)
    }

    /// Out on the floor, in a few directions.
    pub fn in_the_open(&self, prop: &'a Prop, size: f64, luck: Seed) -> Vec<Stance<'a>> {
        let (ground, half) = (&self.room.ground, prop.footprint.half(prop.radius * size));
        let (door, area) = (ground.doors[self.room.way_out], ground.polygon.bounds());
        let to_door = door.midpoint() - area.center();
        let front = match (self.room.is_built(), to_door.x.abs() > to_door.y.abs()) {
            (false, _) => heading(angle_of(to_door) + luck.offset().x * 0.6),
            (true, true) => Vec2::new(to_door.x.signum(), 0.0),
            (true, false) => Vec2::new(0.0, to_door.y.signum()),
        };
        let turns: &[f64] = match (prop.footprint.0, self.room.is_built()) {
            (None, _) => &[-90.0],
            (_, true) => &[-90.0, 0.0],
            (_, false) => &[-90.0, -45.0, 0.0, -135.0],
        };
        let places = ground.roomy_nodes(half.x.min(half.y)).map(|node| ground.depth.place(node));
        let turned = |turn: &f64| {
            Stance::new(prop, Point::ZERO, heading(angle_of(front) + turn.to_radians()), size)
        };
        let turned: Vec<Stance> = turns.iter().map(turned).collect();
        places
            .flat_map(|at| turned.iter().map(move |&own| Stance { at: quantise(at), ..own }))
            .collect()
    }

    /// How ill a stance suits a prop that leads, or stands alone. The `chief` one has the place of honour.
    pub fn cost(&self, stance: &Stance, is_chief: bool, luck: Seed) -> f64 {
        let (room, at) = (self.room, stance.at);
        let (ground, middle) = (&room.ground, self.middle);
        let to_door = at.distance(ground.doors[room.way_out].midpoint());
        // Builders put things in the middle of a wall or a floor.
        let order = f64::from(room.is_built());
        let off_centre_line = 2.0 * (at.x - middle.x).abs().min((at.y - middle.y).abs());
        let askew = (stance.facing.x * stance.facing.y).abs();
        let off_axis = order * ((at - middle).dot(stance.facing).abs() + 8.0 * askew);
        0.4 * luck.near(at).unit() * (1.0 - 0.8 * order)
            + match stance.prop.stands {
                Stands::Door => to_door,
                Stands::Wall if is_chief => {
                    1.5 * off_axis - 0.3 * to_door - ground.free.at(at).min(2.0)
                }
                // The rest gather by what is there, and leave the other walls bare.
                Stands::Wall => {
                    4.0 * order * askew + 0.6 * ground.free.at(at).min(3.0)
                        - 0.2 * room.to_door(at).min(4.0)
                }
                _ if is_chief => order * at.distance(middle) - ground.room_round(at),
                _ => {
                    order * off_centre_line + 0.3 * at.distance(ground.hub)
                        - ground.room_round(at).min(stance.radius + 0.9)
                }
            }
    }
}
