//! A site's rooms and passages.

use crate::geom::{Line, Point, Polygon, line, min_by_cost, unit};
use crate::kinds::underground::brief::{Holding, RoomBrief, Way};
use crate::layout::FloorSpace;
use crate::map::{Feature, role};
use crate::seed::Seed;

/// The floor kept bare round a room's number.
pub const LABEL_RADIUS: f64 = 0.7;
/// In square cells.
const LARGE_FLOOR: f64 = 20.0;

pub struct Room {
    pub ground: FloorSpace,
    /// The room's own feature.
    pub feature: Feature,
    pub brief: RoomBrief,
    /// What its brief asks for, and it has had no room for.
    pub missing: Vec<Holding>,
    /// The middle of an island and the radius that is kept there for its chief thing.
    pub stage: Option<(Point, f64)>,
    /// Its index before the rooms were numbered.
    pub planned: usize,
    /// One for each of the ground's doors.
    pub exits: Vec<Exit>,
    /// The exit that leads towards the entrance.
    pub way_out: usize,
    pub hops: usize,
    pub things: Vec<Feature>,
    pub stairs: Vec<Stair>,
    /// Whether a rift runs through it.
    pub has_rift: bool,
    /// How many rooms a stream has run through before this one.
    pub downstream: Option<usize>,
    /// Whether water spills into it from a passage.
    pub is_awash: bool,
}

/// A way to another level: its index among its room's things, and those of that level and the room there.
pub struct Stair {
    pub thing: usize,
    pub level: usize,
    pub room: usize,
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub passage: usize,
    /// `None` leads outside, or to another level.
    pub to: Option<usize>,
    pub is_entrance: bool,
    pub is_secret: bool,
}

pub struct Passage {
    /// Its id and its words. The fields below overrule the rest of it.
    pub feature: Feature,
    pub polygon: Polygon,
    pub from: usize,
    pub to: Option<usize>,
    /// Lines from the left wall to the right, in order; the first and last are its ends.
    pub cross_sections: Vec<Line>,
    pub way: Way,
    /// The index of the hillside that it opens on.
    pub hillside: Option<usize>,
    /// Whether it is hidden from players, with a door or without.
    pub is_secret: bool,
    pub is_built: bool,
    /// Whether it has no floor of its own, as for a stair that stands in its room.
    pub is_in_room: bool,
    /// Whether water, rails or a chasm runs along it.
    pub has_channel: bool,
    /// In metres.
    pub headroom: Option<f64>,
    pub things: Vec<Feature>,
}

impl Passage {
    /// A bare public passage that leads outside.
    pub fn new(polygon: Polygon, from: usize, cross_sections: Vec<Line>) -> Self {
        Self {
            feature: Feature { role: role::PASSAGE.into(), ..Feature::default() },
            polygon,
            from,
            to: None,
            cross_sections,
            is_secret: false,
            is_built: false,
            is_in_room: false,
            has_channel: false,
            way: Way::default(),
            hillside: None,
            headroom: None,
            things: Vec::new(),
        }
    }

    /// The cross-sections in the order that one meets them on leaving `room`, still from left to right.
    pub fn cross_sections_from(&self, room: usize) -> Vec<Line> {
        if room == self.from {
            self.cross_sections.clone()
        } else {
            self.cross_sections.iter().rev().map(Line::reversed).collect()
        }
    }

    /// The middle line, from `room` to the other end.
    pub fn spine_from(&self, room: usize) -> Vec<Point> {
        line::relaxed(self.cross_sections_from(room).iter().map(Line::midpoint).collect(), 1)
    }

    /// Whether it is public and holds nothing.
    pub fn is_bare(&self) -> bool {
        self.things.is_empty() && !self.has_channel && !self.is_secret
    }

    /// Whether it is a corridor one cell wide, of which its brief says nothing.
    pub fn takes_door(&self) -> bool {
        self.is_built
            && self.cross_sections[0].length() < 1.5
            && self.way.door.is_none()
            && !self.way.is_channel()
            && !self.is_secret
    }

    /// The same passage from its other end, if that is a room.
    pub fn reverse(&mut self) {
        if let Some(to) = self.to {
            (self.cross_sections, self.way) = (self.cross_sections_from(to), self.way.reversed());
            (self.from, self.to) = (to, Some(self.from));
        }
    }

    /// Whether it can be walked, with no climb or swim.
    pub fn is_easy(&self) -> bool {
        !self.things.iter().any(|thing| thing.is(role::LEDGE) || thing.is(role::POOL))
    }

    /// The longest straight part of a corridor's middle line, from its start, without its corners.
    pub fn longest_leg(&self) -> Line {
        let middles: Vec<Point> = self.cross_sections.iter().map(Line::midpoint).collect();
        let corners = line::simplified(&middles, 0.01);
        let legs = line::segments(&corners).enumerate().map(|(rank, leg)| {
            let trim = |is_corner: bool| unit(leg.p1 - leg.p0) * if is_corner { 0.5 } else { 0.0 };
            Line::new(leg.p0 + trim(rank > 0), leg.p1 - trim(rank + 2 < corners.len()))
        });
        min_by_cost(legs, |leg| -leg.length()).unwrap_or(self.cross_sections[0])
    }

    pub fn length(&self) -> f64 {
        line::length(&self.spine_from(self.from))
    }
}

impl Room {
    /// A bare room on `feature`, which is a floor. It has no ways if a door is cut off.
    pub(super) fn new(feature: Feature, doors: Vec<(Line, Exit)>) -> Self {
        let (doors, exits): (_, Vec<Exit>) = doors.into_iter().unzip();
        let polygon = feature.polygon().expect("a floor is a polygon").clone();
        let mut ground = FloorSpace::new(polygon, doors, feature.built);
        ground.lay_ways(ground.hub, 2.0);
        Self {
            ground,
            feature,
            brief: RoomBrief::default(),
            missing: Vec::new(),
            stage: None,
            planned: 0,
            way_out: exits.iter().position(|exit| exit.is_entrance).unwrap_or(0),
            exits,
            hops: 0,
            things: Vec::new(),
            stairs: Vec::new(),
            has_rift: false,
            downstream: None,
            is_awash: false,
        }
    }

    pub fn height(&self) -> f64 {
        self.feature.height.unwrap_or(0.0)
    }

    pub fn is_junction(&self) -> bool {
        !self.feature.is(role::CHAMBER)
    }

    /// Its own part of `seed`, which no change to other rooms alters.
    pub fn seed(&self, seed: Seed) -> Seed {
        seed.split(&self.feature.id)
    }

    pub fn is_secret(&self) -> bool {
        self.feature.secret
    }

    pub fn is_built(&self) -> bool {
        self.feature.built
    }

    /// The exit that leads to `room`.
    pub fn exit_to(&self, room: usize) -> Option<usize> {
        self.exits.iter().position(|exit| exit.to == Some(room))
    }

    /// The room before this one on the way in.
    pub fn parent(&self) -> Option<usize> {
        self.exits[self.way_out].to
    }

    pub fn has(&self, selector: &str) -> bool {
        self.things.iter().any(|thing| thing.is(selector))
    }

    pub fn is_wet(&self) -> bool {
        self.downstream.is_some() || self.is_awash || self.has(role::WATER)
    }

    pub fn is_dead_end(&self) -> bool {
        self.exits.iter().filter(|exit| !exit.is_secret).count() == 1
    }

    pub fn has_centrepiece(&self) -> bool {
        self.things.iter().filter_map(Feature::symbol).any(|own| own.is_centrepiece())
    }

    /// The distance from `point` to the nearest doorway.
    pub fn to_door(&self, point: Point) -> f64 {
        line::distance_to_nearest(self.ground.doors.iter().copied(), point)
    }

    /// Keeps bare floor for the number. In a large room that is by the way in, which leaves its heart for its things.
    pub fn place_number(&mut self) {
        if self.is_junction() {
            return;
        }
        let (door, ground) = (self.ground.doors[self.way_out].midpoint(), &mut self.ground);
        let is_large = ground.spare_area() > LARGE_FLOOR;
        let cost = |node, place: Point| {
            let astray = if is_large {
                (place.distance(door) - 2.2).abs()
            } else {
                0.5 * place.distance(ground.hub)
            };
            Some(0.5 * astray + ground.off_way().at(place) - ground.room_at(node).min(1.0))
        };
        let at = ground.best_spot(LABEL_RADIUS, cost).unwrap_or_else(|| ground.clearest_spot());
        ground.take_disc(at, LABEL_RADIUS, false);
        self.feature.at = Some([at.x, at.y]);
    }
}
