//! Rectangles in an R-tree, found by where they lie.

use super::Rect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use std::ops::{ControlFlow, Range};

/// The most rectangles in one leaf.
const MAX_CHAIN: usize = 8;

type Leaf = GeomWithData<Rectangle<[f64; 2]>, Range<usize>>;

#[derive(Default)]
pub struct RectIndex {
    rects: Vec<Rect>,
    tree: RTree<Leaf>,
}

impl RectIndex {
    /// Rectangles that follow on from each other, as those of a wall's edges do, share a leaf. That keeps
    /// the tree small.
    pub fn of(rects: impl IntoIterator<Item = Rect>) -> Self {
        let rects: Vec<Rect> = rects.into_iter().collect();
        let chains = rects.chunk_by(|a, b| a.overlaps(*b)).flat_map(|run| run.chunks(MAX_CHAIN));
        let mut end = 0;
        let leaves = chains.map(|chain| {
            end += chain.len();
            leaf(chain.iter().fold(chain[0], |all, &one| all.union(one)), end - chain.len()..end)
        });
        Self { tree: RTree::bulk_load(leaves.collect()), rects }
    }

    pub fn push(&mut self, rect: Rect) {
        self.tree.insert(leaf(rect, self.rects.len()..self.rects.len() + 1));
        self.rects.push(rect);
    }

    /// The index of each rectangle that meets `area`, in no set order.
    pub fn meeting(&self, area: Rect) -> impl Iterator<Item = usize> {
        let leaves = self.tree.locate_in_envelope_intersecting(envelope(area));
        leaves
            .flat_map(|leaf| leaf.data.clone())
            .filter(move |&index| self.rects[index].overlaps(area))
    }

    /// Whether `test` holds for one of those. It saves the iterator its stack, so hot loops use this.
    pub fn any_meeting(&self, area: Rect, mut test: impl FnMut(usize) -> bool) -> bool {
        let visit = |leaf: &Leaf| {
            let passes = |index: usize| self.rects[index].overlaps(area) && test(index);
            if leaf.data.clone().any(passes) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        self.tree.locate_in_envelope_intersecting_int(envelope(area), visit).is_break()
    }

    /// Visits each of those in the same way.
    pub fn each_meeting(&self, area: Rect, mut visit: impl FnMut(usize)) {
        self.any_meeting(area, |index| {
            visit(index);
            false
        });
    }

    /// Whether more than `limit` pairs of the rectangles meet. It stops counting there.
    pub fn has_more_pairs_than(&self, limit: usize) -> bool {
        let mut pairs = 0;
        self.rects.iter().enumerate().any(|(own, &rect)| {
            self.each_meeting(rect, |other| pairs += usize::from(other > own));
            pairs > limit
        })
    }

    /// Each two rectangles that are within `reach`, by their indices, the lower first.
    pub fn pairs(&self, reach: f64) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for own in &self.tree {
            let ([x0, y0], [x1, y1]) = (own.geom().lower(), own.geom().upper());
            self.each_meeting(Rect::new(x0, y0, x1, y1).inflate(reach, reach), |b| {
                let area = self.rects[b].inflate(reach, reach);
                let earlier = own.data.start..own.data.end.min(b);
                pairs.extend(earlier.filter(|&a| self.rects[a].overlaps(area)).map(|a| [a, b]));
            });
        }
        pairs
    }
}

fn envelope(Rect { x0, y0, x1, y1 }: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners([x0, y0], [x1, y1])
}

fn leaf(bounds: Rect, indices: Range<usize>) -> Leaf {
    GeomWithData::new(Rectangle::from_aabb(envelope(bounds)), indices)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Point, square};
    use crate::seed::Seed;

    #[test]
    fn searches_find_what_a_look_at_every_rectangle_does() {
        let mut dice = Seed::new("rects").dice();
        for count in [0, 30, 600] {
            let step = |point: &Point| Some(*point + dice.seed().offset());
            let walk = std::iter::successors(Some(Point::ZERO), step).take(count);
            let rects: Vec<Rect> = walk.map(|point| square(point, 0.3)).collect();
            let mut grown = RectIndex::default();
            rects.iter().for_each(|&rect| grown.push(rect));
            let around = |a: usize| rects[a].inflate(0.7, 0.7);
            let every = (0..count).flat_map(|a| (0..count).map(move |b| [a, b]));
            let near: Vec<[usize; 2]> =
                every.filter(|&[a, b]| around(a).overlaps(rects[b])).collect();
            for index in [grown, RectIndex::of(rects.clone())] {
                let found = (0..count).flat_map(|a| index.meeting(around(a)).map(move |b| [a, b]));
                let (mut found, mut pairs) = (found.collect::<Vec<_>>(), index.pairs(0.7));
                found.sort_unstable();
                pairs.sort_unstable();
                assert_eq!(found, near);
                assert!(pairs.iter().eq(near.iter().filter(|[a, b]| a < b)));
            }
        }
    }
}
