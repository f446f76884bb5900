//! What has been placed so far, and whether something new keeps clear of it.

use crate::geom::{Convex, Rect, envelope};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Convex shapes, each belonging to an owner.
pub struct Space<Owner> {
    shapes: Vec<(Convex, Owner, Rect)>,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
    /// The shape that was last in the way, as it often is again.
    blocker: AtomicUsize,
}

impl<Owner: Copy + Ord> Space<Owner> {
    pub fn new() -> Self {
        Self { shapes: Vec::new(), tree: RTree::new(), blocker: AtomicUsize::new(0) }
    }

    pub fn insert(&mut self, shape: Convex, owner: Owner) {
        let bounds = shape.bounds();
        let rectangle = Rectangle::from_aabb(envelope(bounds));
        self.tree.insert(GeomWithData::new(rectangle, self.shapes.len()));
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
        let search = self.tree.locate_in_envelope_intersecting_int(envelope(around), |found| {
            if blocks(&self.shapes[found.data]) {
                self.blocker.store(found.data, Relaxed);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        search.is_continue()
    }

    /// The owners, in order, of the shapes whose bounds meet `area` and that pass `test`.
    pub fn owners_in(&self, area: Rect, test: impl Fn(&Convex) -> bool) -> Vec<Owner> {
        let candidates = self.tree.locate_in_envelope_intersecting(envelope(area));
        let passing = candidates.map(|found| &self.shapes[found.data]).filter(|s| test(&s.0));
        let mut owners: Vec<Owner> = passing.map(|&(_, owner, _)| owner).collect();
        owners.sort_unstable();
        owners.dedup();
        owners
    }
}
