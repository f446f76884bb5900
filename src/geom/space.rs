//! What has been placed so far, and whether something new keeps clear of it.

use crate::geom::{Convex, Rect, envelope};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use std::ops::ControlFlow;

/// Convex shapes, each belonging to an owner.
pub struct Space<Owner> {
    shapes: Vec<(Convex, Owner)>,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl<Owner: Copy + Ord> Space<Owner> {
    pub fn new() -> Self {
        Self { shapes: Vec::new(), tree: RTree::new() }
    }

    pub fn insert(&mut self, shape: Convex, owner: Owner) {
        let rectangle = Rectangle::from_aabb(envelope(shape.bounds()));
        self.tree.insert(GeomWithData::new(rectangle, self.shapes.len()));
        self.shapes.push((shape, owner));
    }

    /// Whether `shape` is more than `clearance` from everything whose owner `matters`.
    pub fn is_clear(
        &self,
        shape: &Convex,
        clearance: f64,
        matters: impl Fn(Owner) -> bool,
    ) -> bool {
        let around = envelope(shape.bounds().inflate(clearance, clearance));
        let search = self.tree.locate_in_envelope_intersecting_int(around, |candidate| {
            let (other, owner) = &self.shapes[candidate.data];
            if matters(*owner) && !shape.is_clear_of(other, clearance) {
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
        let mut owners: Vec<Owner> = passing.map(|&(_, owner)| owner).collect();
        owners.sort_unstable();
        owners.dedup();
        owners
    }
}
