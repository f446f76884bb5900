//! A place that a party explores room by room: who uses each room, what is in it, and its key.

mod furnish;
mod key;
mod lines;
mod purposes;
mod secrets;

pub use key::Fact;

use crate::geom::{Line, Point, Polygon, Rect, compass, least, line, quantise};
use crate::layout::{Ground, Network};
use crate::map::{Feature, role};
use crate::seed::Seed;
use crate::{Inhabitants, Map, Scale};
use rayon::prelude::*;
use std::collections::VecDeque;

/// The floor kept bare round a room's number.
const LABEL_RADIUS: f64 = 0.7;

/// Room round the floor for the hatching.
const MARGIN: f64 = 1.5;

/// Rooms are in the order of their numbers, so the first is just inside the first entrance.
pub struct Site {
    pub rooms: Vec<Room>,
    pub passages: Vec<Passage>,
    pub network: Network,
    /// The rooms, each after the one that the shortest route reaches it from.
    pub inward: Vec<usize>,
    /// The largest room, other than the first.
    pub hall: usize,
    /// The public room furthest from the entrance.
    pub deepest: usize,
    pub scale: Scale,
}

pub struct Room {
    pub ground: Ground,
    /// The room's own feature.
    pub feature: Feature,
    /// One for each of the ground's doors.
    pub exits: Vec<Exit>,
    /// The exit that leads towards the entrance.
    pub way_out: usize,
    pub hops: usize,
    pub things: Vec<Feature>,
    /// What the key may say of it.
    pub facts: Vec<Fact>,
    /// How many rooms a stream has run through before this one.
    pub downstream: Option<usize>,
    /// Whether water spills into it from a passage.
    pub is_awash: bool,
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub passage: usize,
    /// `None` leads outside.
    pub to: Option<usize>,
    pub is_secret: bool,
}

pub struct Passage {
    pub polygon: Polygon,
    pub from: usize,
    pub to: Option<usize>,
    /// Lines from the left wall to the right, in order; the first and last are its ends.
    pub rungs: Vec<Line>,
    pub is_secret: bool,
    pub has_stream: bool,
    /// In metres.
    pub headroom: Option<f64>,
    pub things: Vec<Feature>,
}

impl Passage {
    /// A bare public passage that leads outside.
    pub fn new(polygon: Polygon, from: usize, rungs: Vec<Line>) -> Self {
        Self {
            polygon,
            from,
            to: None,
            rungs,
            is_secret: false,
            has_stream: false,
            headroom: None,
            things: Vec::new(),
        }
    }

    /// The rungs in the order that one meets them on leaving `room`, still from left to right.
    pub fn rungs_from(&self, room: usize) -> Vec<Line> {
        if room == self.from {
            self.rungs.clone()
        } else {
            self.rungs.iter().rev().map(Line::reversed).collect()
        }
    }

    /// The middle line, from `room` to the other end.
    pub fn spine_from(&self, room: usize) -> Vec<Point> {
        line::relaxed(self.rungs_from(room).iter().map(Line::midpoint).collect(), 1)
    }

    /// Whether it is public and holds nothing.
    pub fn is_bare(&self) -> bool {
        self.things.is_empty() && !self.has_stream && !self.is_secret
    }

    pub fn length(&self) -> f64 {
        line::length(&self.spine_from(self.from))
    }
}

impl Room {
    pub fn height(&self) -> f64 {
        self.feature.height.unwrap_or(0.0)
    }

    pub fn is_secret(&self) -> bool {
        self.feature.secret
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

    /// The point of the compass that `point` lies at, from the room's middle.
    pub fn side(&self, point: Point) -> &'static str {
        compass(point - self.ground.polygon.centroid())
    }

    /// Where `point` lies, as in "to the north".
    pub fn whereabouts(&self, point: Point) -> String {
        if point.distance(self.ground.polygon.centroid()) < 1.0 {
            return "in the middle".into();
        }
        format!("to the {}", self.side(point))
    }

    /// The distance from `point` to the nearest doorway.
    pub fn to_door(&self, point: Point) -> f64 {
        self.ground
            .doors
            .iter()
            .map(|door| line::distance_to(*door, point))
            .fold(f64::MAX, f64::min)
    }

    /// Stands the number on the clearest floor by the ways, and keeps that floor bare.
    pub fn place_number(&mut self) {
        let ground = &mut self.ground;
        let cost = |node, place: Point| {
            Some(0.25 * place.distance(ground.hub) - ground.room_at(node).min(1.2))
        };
        let at = ground.best_spot(LABEL_RADIUS, cost).unwrap_or_else(|| ground.clearest_spot());
        ground.take_disc(at, LABEL_RADIUS, false);
        self.feature.at = Some([at.x, at.y]);
    }
}

impl Site {
    /// Takes each room's floor, and whether it is secret. `None` if one cannot be walked across.
    pub fn new(
        mut floors: Vec<(Polygon, bool)>,
        mut passages: Vec<Passage>,
        scale: Scale,
    ) -> Option<Self> {
        for passage in passages.iter_mut().filter(|passage| passage.is_secret) {
            secrets::conceal(&mut floors[passage.from].0, passage);
        }
        let (mut network, mut doors) = (Network::default(), vec![Vec::new(); floors.len()]);
        floors.iter().for_each(|_| network.add_place());
        for (index, passage) in passages.iter().enumerate() {
            let exit = |to| Exit { passage: index, to, is_secret: passage.is_secret };
            doors[passage.from].push((passage.rungs[0], exit(passage.to)));
            if let Some(to) = passage.to {
                doors[to].push((passage.rungs[passage.rungs.len() - 1], exit(Some(passage.from))));
                network.join(passage.from, to);
            }
        }
        let room =
            |(index, ((polygon, secret), doors)): (usize, ((Polygon, bool), Vec<(Line, Exit)>))| {
                let (doors, exits): (_, Vec<Exit>) = doors.into_iter().unzip();
                let feature = Feature {
                    id: room_id(index),
                    label: Some((index + 1).to_string()),
                    secret,
                    ..Feature::new(role::CHAMBER, polygon.clone())
                };
                let mut ground = Ground::new(polygon, doors);
                ground.lay_ways(ground.hub, 2.0)?;
                let way_out = exits.iter().position(|exit| exit.to.is_none()).unwrap_or(0);
                let (things, facts) = Default::default();
                Some(Room {
                    ground,
                    feature,
                    exits,
                    way_out,
                    hops: 0,
                    things,
                    facts,
                    downstream: None,
                    is_awash: false,
                })
            };
        let mut rooms: Vec<Room> =
            floors.into_par_iter().zip(doors).enumerate().map(room).collect::<Option<_>>()?;
        let inward = measure_hops(&mut rooms);
        let inner = || (1..rooms.len()).filter(|&room| !rooms[room].is_secret());
        let area = |room: usize| rooms[room].ground.polygon.area();
        let hall = least(inner(), |&room| -area(room)).unwrap_or(0);
        let remoteness = |room: usize| rooms[room].hops as f64 + area(room) / area(hall) / 2.0;
        let deepest =
            least(inner().filter(|&room| room != hall), |&room| -remoteness(room)).unwrap_or(hall);
        Some(Self { rooms, passages, network, inward, hall, deepest, scale })
    }

    /// The area to draw. It is centred on what is public, so that its bare side points to no secret.
    pub fn frame(&self, grounds: impl Iterator<Item = Rect>) -> Rect {
        let rooms = self.rooms.iter().map(|room| (&room.ground.polygon, room.is_secret()));
        let floors = rooms.chain(self.passages.iter().map(|p| (&p.polygon, p.is_secret)));
        let floors =
            floors.map(|(floor, is_secret)| (floor.bounds().inflate(MARGIN, MARGIN), is_secret));
        let public = floors.clone().filter(|floor| !floor.1).map(|floor| floor.0).chain(grounds);
        let public = public.reduce(|a, b| a.union(b)).unwrap_or_default();
        let all = floors.fold(public, |all, floor| all.union(floor.0));
        let frame = public.inflate(
            (public.x0 - all.x0).max(all.x1 - public.x1),
            (public.y0 - all.y0).max(all.y1 - public.y1),
        );
        Rect::from_points(quantise(frame.origin()), quantise(Point::new(frame.x1, frame.y1)))
    }

    /// Moves the inhabitants in, writes the key, and adds all of it to `map`.
    pub fn settle(mut self, inhabitants: &Inhabitants, seed: Seed, map: &mut Map) {
        let (folk, route) = (&*inhabitants.0, self.route());
        let uses = purposes::assign(&self, folk, &mut seed.split("purposes").dice());
        furnish::all(&mut self, folk, &uses, seed.split("furnish"));
        key::write(&mut self, folk, &uses, &mut seed.split("key").dice(), map);

        let mut things = Vec::new();
        let mut features: Vec<Feature> = Vec::new();
        let hidden = |secret: bool| {
            move |thing: Feature| Feature { secret: thing.secret || secret, ..thing }
        };
        for room in self.rooms {
            things.extend(room.things.into_iter().map(hidden(room.feature.secret)));
            features.push(room.feature);
        }
        for passage in self.passages {
            things.extend(passage.things.into_iter().map(hidden(passage.is_secret)));
            features.push(Feature {
                from: Some(room_id(passage.from)),
                to: passage.to.map(room_id),
                secret: passage.is_secret,
                headroom: passage.headroom,
                ..Feature::new(role::PASSAGE, passage.polygon)
            });
        }
        map.features = [features, std::mem::take(&mut map.features), things, vec![route]].concat();
        map.assign_ids();
    }

    /// The walk from the first entrance to the deepest room.
    fn route(&self) -> Feature {
        let (mut points, mut next) = (Vec::new(), Some(self.deepest));
        while let Some(index) = next {
            let room = &self.rooms[index];
            let exit = room.exits[room.way_out];
            points.extend(room.ground.ways[room.way_out].iter().rev());
            points.extend(self.passages[exit.passage].spine_from(index));
            next = exit.to;
            if let Some(before) = next.map(|before| &self.rooms[before]) {
                let door = before.exits.iter().position(|back| back.passage == exit.passage);
                points.extend(door.iter().flat_map(|&door| &before.ground.ways[door]));
            }
        }
        points.reverse();
        Feature::new(role::ROUTE, line::simplified(&points, 0.12))
    }
}

fn room_id(index: usize) -> String {
    format!("c{}", index + 1)
}

/// Sets each room's hops and way out, and gives the rooms from the nearest to the furthest.
fn measure_hops(rooms: &mut [Room]) -> Vec<usize> {
    let (mut order, mut waiting) = (Vec::new(), VecDeque::from([0]));
    while let Some(index) = waiting.pop_front() {
        order.push(index);
        for exit in rooms[index].exits.clone() {
            let Some(to) = exit.to.filter(|&to| to > 0 && rooms[to].hops == 0) else { continue };
            rooms[to].hops = rooms[index].hops + 1;
            rooms[to].way_out =
                rooms[to].exits.iter().position(|back| back.passage == exit.passage).unwrap_or(0);
            waiting.push_back(to);
        }
    }
    order
}
