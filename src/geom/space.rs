//! What has been placed so far, and whether something new keeps clear of it.

use super::{Boxes, Convex, Rect};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Convex shapes, each belonging to an owner.
pub struct Space<Owner> {
    shapes: Vec<(Convex, Owner, Rect)>,
    boxes: Boxes,
    /// The shape that was last in the way, as it often is again.
    blocker: AtomicUsize,
}

impl<Owner: Copy + Ord> Space<Owner> {
    pub fn new() -> Self {
        Self { shapes: Vec::new(), boxes: Boxes::default(), blocker: AtomicUsize::new(0) }
    }

    pub fn insert(&mut self, shape: Convex, owner: Owner) {
        let bounds = shape.bounds();
        self.boxes.push(bounds);
        self.shapes.push((shape, owner, bounds));
    }

    /// Whether `shape` is more than `clearance` from everything whose owner `matters`.
    pub fn is_clear(
        &self,
        shape: &Convex,
        clearance: f64,
        matters: impl Fn(Owner) -> bool,
    ) -> bool {
        let around = shape.bounds().inflate(clearance, clearance);
        let blocks = |(other, owner, bounds): &(Convex, Owner, Rect)| {
            bounds.overlaps(around) && matters(*owner) && !shape.is_clear_of(other, clearance)
        };
        if self.shapes.get(self.blocker.load(Relaxed)).is_some_and(blocks) {
            return false;
        }
        let blocker = self.boxes.find(around, |index| blocks(&self.shapes[index]));
        blocker.inspect(|&blocker| self.blocker.store(blocker, Relaxed)).is_none()
    }

    /// The owners, in order, of the shapes whose bounds meet `area` and that pass `test`.
    pub fn owners_in(&self, area: Rect, test: impl Fn(&Convex) -> bool) -> Vec<Owner> {
        let mut owners = Vec::new();
        self.boxes.each_in(area, |index| {
            let (shape, owner, bounds) = &self.shapes[index];
            owners.extend((bounds.overlaps(area) && test(shape)).then_some(*owner));
        });
        owners.sort_unstable();
        owners.dedup();
        owners
    }
}
