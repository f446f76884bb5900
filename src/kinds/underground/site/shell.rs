//! Rooms and passages with nothing in them yet.

use super::Passage;
use crate::geom::{Polygon, Vec2};
use crate::kinds::underground::brief::RoomBrief;
use crate::layout::Network;
use crate::map::Feature;

/// Its first passage that leads to no room is the first entrance.
#[derive(Default)]
pub struct Shell {
    pub floors: Vec<Floor>,
    pub passages: Vec<Passage>,
    /// What lies before the entrances.
    pub outside: Vec<Feature>,
    pub hillsides: Vec<Hillside>,
}

/// The open ground across one side of the map.
pub struct Hillside {
    /// It runs on past the frame until that is known.
    pub ground: Polygon,
    pub outward: Vec2,
    /// How far out its cliff reaches.
    pub front: f64,
    pub is_shore: bool,
}

#[derive(Clone)]
pub struct Floor {
    pub polygon: Polygon,
    pub brief: RoomBrief,
    pub is_built: bool,
}

impl Shell {
    /// Puts the rooms in the order that a party would come to them, and gives their old indices.
    /// Secret ones are last, so that no gap in the numbers gives one away.
    pub(super) fn renumber(&mut self) -> Option<Vec<usize>> {
        let mut network = Network::default();
        self.floors.iter().for_each(|_| network.add_place());
        for passage in &self.passages {
            passage.to.inspect(|&to| network.join(passage.from, to));
        }
        let first = self.passages.iter().find(|passage| passage.to.is_none())?.from;
        let mut order = network.tour(first, |room| !self.floors[room].brief.is_secret);
        order.extend((0..self.floors.len()).filter(|&room| self.floors[room].brief.is_secret));
        let mut numbers = vec![0; order.len()];
        order.iter().enumerate().for_each(|(number, &room)| numbers[room] = number);
        self.floors = order.iter().map(|&room| self.floors[room].clone()).collect();
        for passage in &mut self.passages {
            (passage.from, passage.to) = (numbers[passage.from], passage.to.map(|to| numbers[to]));
        }
        Some(order)
    }
}
