//! A plan, with what its brief says of each room and way.

use super::brief::{RoomBrief, Way};
use crate::geom::Rect;
use crate::layout::Plan;
use std::collections::BTreeMap;

pub struct Draft {
    pub plan: Plan,
    /// One for each of the plan's chambers.
    pub rooms: Vec<RoomBrief>,
    /// By the index of their links. Any other link is a plain way.
    pub ways: BTreeMap<usize, Way>,
    /// The link of the main entrance, if that is not the first to lead out.
    pub entrance: Option<usize>,
}

impl Draft {
    pub fn new(bounds: Rect) -> Self {
        Self { plan: Plan::new(bounds), rooms: Vec::new(), ways: BTreeMap::new(), entrance: None }
    }

    /// Says what the latest link is like.
    pub fn describe(&mut self, way: Way) {
        self.ways.insert(self.plan.links.len() - 1, way);
    }
}
