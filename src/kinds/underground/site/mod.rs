//! A place that a party explores room by room: who uses each room, what is in it, and its key.

mod furnish;
mod key;
mod lines;
mod purposes;
mod restore;
mod secrets;
mod shell;
mod spaces;
pub mod stairs;

pub use furnish::stand;
pub use key::{Fact, Story, sentence};
pub use shell::{Floor, Shell};
pub use spaces::{Exit, Passage, Room};

use crate::geom::{Point, Rect, line, min_by_cost, quantise};
use crate::layout::Network;
use crate::map::{Feature, role};
use crate::parallel::largest_first;
use crate::seed::Seed;
use crate::{Map, Scale};
use std::collections::VecDeque;

/// Room round the floor for the hatching.
const MARGIN: f64 = 1.7;

/// Rooms are in the order of their numbers, so the first is just inside the first entrance.
pub struct Site {
    pub rooms: Vec<Room>,
    pub passages: Vec<Passage>,
    /// What lies before the entrances.
    pub outside: Vec<Feature>,
    pub network: Network,
    /// The rooms, each after the one that the shortest route reaches it from.
    pub inward: Vec<usize>,
    /// The largest room, other than the first.
    pub hall: usize,
    /// The public room furthest from the entrance.
    pub deepest: usize,
    pub scale: Scale,
}

impl Site {
    /// Numbers the rooms from the first entrance. `None` if one cannot be walked across.
    pub fn new(mut shell: Shell, scale: Scale) -> Option<Self> {
        let planned = shell.renumber()?;
        let Shell { mut floors, mut passages, outside } = shell;
        for passage in passages.iter_mut().filter(|passage| passage.is_secret) {
            secrets::conceal(&mut floors[passage.from].polygon, passage);
        }
        let feature = |(index, floor): (usize, Floor)| Feature {
            id: format!("c{}", index + 1),
            label: Some((index + 1).to_string()),
            secret: floor.is_secret,
            built: floor.is_built,
            ..Feature::new(role::CHAMBER, floor.polygon)
        };
        let rooms: Vec<Feature> = floors.into_iter().enumerate().map(feature).collect();
        for passage in &mut passages {
            let id = |room: usize| rooms[room].id.clone();
            (passage.feature.from, passage.feature.to) =
                (Some(id(passage.from)), passage.to.map(id));
        }
        let mut site = Self::joined(rooms, passages, outside, scale);
        site.rooms.iter_mut().zip(planned).for_each(|(room, planned)| room.planned = planned);
        site.rooms.iter().all(|room| room.ground.ways.len() == room.exits.len()).then_some(site)
    }

    /// Gives each of `floors` its exits and, if it can be walked across, the ways between them.
    fn joined(
        floors: Vec<Feature>,
        passages: Vec<Passage>,
        outside: Vec<Feature>,
        scale: Scale,
    ) -> Self {
        let (mut network, mut doors) = (Network::default(), vec![Vec::new(); floors.len()]);
        floors.iter().for_each(|_| network.add_place());
        for (index, passage) in passages.iter().enumerate() {
            let exit = |to| Exit {
                passage: index,
                to,
                is_entrance: passage.to.is_none(),
                is_secret: passage.is_secret,
            };
            doors[passage.from].push((passage.cross_sections[0], exit(passage.to)));
            if let Some(to) = passage.to {
                let last = passage.cross_sections[passage.cross_sections.len() - 1];
                doors[to].push((last, exit(Some(passage.from))));
                network.join(passage.from, to);
            }
        }
        let area = |(floor, _): &(Feature, _)| floor.geometry.bounds().area();
        let mut rooms = largest_first(floors.into_iter().zip(doors), area, |_, (floor, doors)| {
            Room::new(floor, doors)
        });
        let inward = measure_hops(&mut rooms);
        let inner = || (1..rooms.len()).filter(|&room| !rooms[room].is_secret());
        let area = |room: usize| rooms[room].ground.polygon.area();
        let hall = min_by_cost(inner(), |&room| -area(room)).unwrap_or(0);
        let remoteness = |room: usize| rooms[room].hops as f64 + area(room) / area(hall) / 2.0;
        let deepest = min_by_cost(inner().filter(|&room| room != hall), |&room| -remoteness(room))
            .unwrap_or(hall);
        Self { rooms, passages, outside, network, inward, hall, deepest, scale }
    }

    /// The middle of the ground that it covers, which a level below should lie under.
    pub fn footprint(&self) -> Rect {
        let frame = self.frame();
        Rect::from_center_size(frame.center(), frame.size() * 0.7)
    }

    /// The area to draw. It is centred on what is public, so that its bare side points to no secret.
    pub fn frame(&self) -> Rect {
        let grounds =
            self.outside.iter().map(|feature| feature.geometry.bounds().inflate(0.6, 0.6));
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
    /// Their chief lives on the level that `is_lowest`.
    pub fn settle(mut self, story: &mut Story, is_lowest: bool, seed: Seed, map: &mut Map) {
        let (folk, route) = (story.folk, self.route());
        let uses = purposes::assign(&self, folk, is_lowest, &mut seed.split("purposes").dice());
        furnish::all(&mut self, &uses, seed.split("furnish"));
        furnish::hide_things(&mut self, folk, &uses, seed.split("furnish"));
        key::write(&mut self, story, &uses, &mut seed.split("key").dice(), map);

        map.features = self.into_features();
        map.features.push(route);
        map.assign_ids();
        map.reserve_key();
    }

    /// Its rooms, its passages, the outside, and then what is in them.
    fn into_features(self) -> Vec<Feature> {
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
            features.extend((!passage.is_in_room).then(|| Feature {
                built: passage.is_built,
                secret: passage.is_secret,
                headroom: passage.headroom,
                geometry: passage.polygon.quantised().into(),
                ..passage.feature
            }));
        }
        features.extend(self.outside.into_iter().chain(things));
        features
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

/// Changes every room, given its index, on all cores.
pub fn each_room(rooms: &mut [Room], change: impl Fn(usize, &mut Room) + Sync) {
    largest_first(rooms, |room| room.ground.polygon.area(), change);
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
