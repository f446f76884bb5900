//! The room that a chart's names and symbols have taken. In millimetres.

use super::lettering::Setting;
use crate::geom::{Convex, Rect, ShapeIndex};
use crate::scene::Item;
use crate::text::Shaped;
use std::collections::BTreeMap;

/// The printed size of a chart's unit, on A4 and anything smaller.
pub const DEFAULT_UNIT: f64 = 3.0;
/// Round a symbol and round a name.
const CLEARANCE: [f64; 2] = [0.25, 0.55];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Taken {
    Symbol,
    Name,
}

pub struct Placed {
    pub space: ShapeIndex<Taken>,
    /// By the name of their layer.
    pub items: BTreeMap<String, Vec<Item>>,
    pub left_out: Vec<String>,
    /// Where names may lie.
    pub frame: Rect,
}

impl Placed {
    /// The boxes that a setting would take, if they are free by the share `care` of the usual clearance.
    pub fn room_for(&self, setting: &Setting, text: &Shaped, care: f64) -> Option<Vec<Convex>> {
        setting.boxes(text, self.frame.inset(-0.8 * care)).filter(|boxes| {
            boxes.iter().all(|part| {
                [Taken::Symbol, Taken::Name].iter().zip(CLEARANCE).all(|(&kind, gap)| {
                    self.space.is_clear(part, gap * care, |taken| taken == kind)
                })
            })
        })
    }
}
