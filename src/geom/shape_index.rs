//! What has been placed so far, and whether something new keeps clear of it. The R-tree finds the
//! candidates, and a separating-axis test decides.

use super::{Convex, Rect, RectIndex};

/// Convex shapes, each belonging to an owner.
pub struct ShapeIndex<Owner> {
    shapes: Vec<(Convex, Owner)>,
    index: RectIndex,
}

impl<Owner: Copy + Ord> ShapeIndex<Owner> {
    pub fn new() -> Self {
        Self { shapes: Vec::new(), index: RectIndex::default() }
    }

    pub fn insert(&mut self, shape: Convex, owner: Owner) {
        self.index.push(shape.bounds());
        self.shapes.push((shape, owner));
    }

    /// Whether `shape` is more than `clearance` from everything whose owner `matters`.
    pub fn is_clear(
        &self,
        shape: &Convex,
        clearance: f64,
        matters: impl Fn(Owner) -> bool,
    ) -> bool {
        !self.index.any_meeting(shape.bounds().inflate(clearance, clearance), |index| {
            let (other, owner) = &self.shapes[index];
            matters(*owner) && !shape.is_clear_of(other, clearance)
        })
    }

    /// The owners, in order, of the shapes whose bounds meet `area` and that pass `test`.
    pub fn owners_in(&self, area: Rect, test: impl Fn(&Convex) -> bool) -> Vec<Owner> {
        let near = self.index.meeting(area).map(|index| &self.shapes[index]);
        let mut owners: Vec<Owner> =
            near.filter(|(shape, _)| test(shape)).map(|&(_, owner)| owner).collect();
        owners.sort_unstable();
        owners.dedup();
        owners
    }
}
