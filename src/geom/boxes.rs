//! Many rectangles, indexed by place.
//!
//! They mostly come in order along a wall or a tunnel, so eight in a row are tested at once, and
//! only large sets need a tree.

use super::{Indices, Rect, higher, lower};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use std::ops::ControlFlow::{self, Continue};
use wide::f32x8;

const RUN: usize = 8;
/// So few runs are quicker to look through than to put in a tree.
const FEW_RUNS: usize = 512;

/// Rounding to single precision can make two rectangles meet, but never parts them.
#[derive(Default)]
pub struct Boxes {
    runs: Vec<Run>,
    count: usize,
    /// Holds the first runs.
    tree: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
    /// The bounds of the other runs, and the bounds of each eight of those.
    loose: [Vec<Eight>; 2],
}

/// Left, top, right and bottom.
type Sides = [f32; 4];

/// Rectangles that follow on from each other.
struct Run {
    first: usize,
    bounds: Sides,
    boxes: Eight,
}

/// Eight rectangles, set out for vector instructions.
struct Eight([[f32; RUN]; 4]);

impl Eight {
    const EMPTY: Self = Self([[f32::MAX; RUN], [f32::MAX; RUN], [f32::MIN; RUN], [f32::MIN; RUN]]);

    #[inline(always)]
    fn get(&self, index: usize) -> Sides {
        [self.0[0][index], self.0[1][index], self.0[2][index], self.0[3][index]]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, sides: Sides) {
        [self.0[0][index], self.0[1][index], self.0[2][index], self.0[3][index]] = sides;
    }

    #[inline(always)]
    fn meeting(&self, [x0, y0, x1, y1]: Sides) -> Indices {
        let (own, all) = (|side: usize| f32x8::from_array(self.0[side]), f32x8::splat);
        let across = own(0).simd_le(all(x1)) & own(2).simd_ge(all(x0));
        Indices((across & own(1).simd_le(all(y1)) & own(3).simd_ge(all(y0))).to_bitmask())
    }
}

fn sides(Rect { x0, y0, x1, y1 }: Rect) -> Sides {
    [x0 as f32, y0 as f32, x1 as f32, y1 as f32]
}

#[inline(always)]
fn meet(a: Sides, b: Sides) -> bool {
    (a[0] <= b[2]) & (a[1] <= b[3]) & (a[2] >= b[0]) & (a[3] >= b[1])
}

#[inline(always)]
fn round_both(a: Sides, b: Sides) -> Sides {
    [lower(a[0], b[0]), lower(a[1], b[1]), higher(a[2], b[2]), higher(a[3], b[3])]
}

fn inflated([left, top, right, bottom]: Sides, by: f32) -> Sides {
    [left - by, top - by, right + by, bottom + by]
}

fn envelope([left, top, right, bottom]: Sides) -> AABB<[f32; 2]> {
    AABB::from_corners([left, top], [right, bottom])
}

impl Boxes {
    pub fn of(rects: impl ExactSizeIterator<Item = Rect>) -> Self {
        let mut boxes = Self { runs: Vec::with_capacity(rects.len() / 6), ..Self::default() };
        rects.for_each(|rect| boxes.append(sides(rect)));
        if boxes.runs.len() > FEW_RUNS {
            boxes.file(boxes.runs.len());
        } else {
            (0..boxes.runs.len()).for_each(|run| boxes.note(run));
        }
        boxes
    }

    pub fn push(&mut self, rect: Rect) {
        self.append(sides(rect));
        let last = self.runs.len() - 1;
        if last >= FEW_RUNS.max(self.tree.size() + 1) {
            self.file(last);
        }
        self.note(last);
    }

    #[inline(always)]
    fn append(&mut self, sides: Sides) {
        let first = self.count;
        let run = match self.runs.last_mut() {
            Some(run) if first - run.first < RUN && meet(run.bounds, sides) => run,
            _ => self.runs.push_mut(Run { first, bounds: sides, boxes: Eight::EMPTY }),
        };
        run.boxes.set(first - run.first, sides);
        run.bounds = round_both(run.bounds, sides);
        self.count += 1;
    }

    /// Puts the runs before `end` in the tree.
    fn file(&mut self, end: usize) {
        let leaf = |run: usize| {
            GeomWithData::new(Rectangle::from_aabb(envelope(self.runs[run].bounds)), run)
        };
        match self.tree.size() {
            0 => self.tree = RTree::bulk_load((0..end).map(leaf).collect()),
            filed => (filed..end).for_each(|run| self.tree.insert(leaf(run))),
        }
        self.loose.iter_mut().for_each(Vec::clear);
    }

    /// Takes in the bounds of a run that is not in the tree.
    fn note(&mut self, run: usize) {
        let mut index = run - self.tree.size();
        for level in &mut self.loose {
            level.resize_with(index / RUN + 1, || Eight::EMPTY);
            let eight = &mut level[index / RUN];
            eight.set(index % RUN, round_both(eight.get(index % RUN), self.runs[run].bounds));
            index /= RUN;
        }
    }

    #[inline]
    fn each_run(
        &self,
        area: Sides,
        mut visit: impl FnMut(&Run) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let ([runs, groups], filed) = (&self.loose, self.tree.size());
        for (index, eight) in groups.iter().enumerate() {
            for group in eight.meeting(area).map(|group| RUN * index + group) {
                for run in runs[group].meeting(area) {
                    visit(&self.runs[filed + RUN * group + run])?;
                }
            }
        }
        if filed == 0 {
            return Continue(());
        }
        self.tree.locate_in_envelope_intersecting_int(envelope(area), |leaf| {
            visit(&self.runs[leaf.data])
        })
    }

    /// The index of some rectangle that meets `area` and passes `test`.
    #[inline]
    pub fn find(&self, area: Rect, mut test: impl FnMut(usize) -> bool) -> Option<usize> {
        let (area, mut found) = (sides(area), None);
        let _ = self.each_run(area, |run| {
            found = run.boxes.meeting(area).map(|own| run.first + own).find(|&index| test(index));
            if found.is_some() { ControlFlow::Break(()) } else { Continue(()) }
        });
        found
    }

    /// Visits the index of each rectangle that meets `area`.
    #[inline]
    pub fn each_in(&self, area: Rect, mut visit: impl FnMut(usize)) {
        self.find(area, |index| {
            visit(index);
            false
        });
    }

    /// Visits each two rectangles that are within `reach`, by their indices, the lower first.
    /// `partners_from` gives the least index that one is paired with, which is above its own.
    pub fn each_pair(
        &self,
        reach: f64,
        partners_from: impl Fn(usize) -> usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        let around = |sides| inflated(sides, reach as f32);
        for run in &self.runs {
            let _ = self.each_run(around(run.bounds), |other| {
                if other.first < run.first {
                    return Continue(());
                }
                for own in run.boxes.meeting(around(other.bounds)) {
                    let skipped = partners_from(run.first + own).saturating_sub(other.first);
                    let met = other.boxes.meeting(around(run.boxes.get(own)));
                    for near in Indices(met.0 & !0 << skipped.min(RUN)) {
                        visit(run.first + own, other.first + near);
                    }
                }
                Continue(())
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Point, square};
    use crate::seed::Seed;

    #[test]
    fn searches_find_what_a_look_at_every_rectangle_does() {
        let mut dice = Seed::new("boxes").dice();
        // With a tree and without one.
        for count in [0, 30, 600, 2500] {
            let step = |point: &Point| Some(*point + dice.seed().offset());
            let walk = std::iter::successors(Some(Point::ZERO), step).take(count);
            let rects: Vec<Rect> = walk.map(|point| square(point, 0.3)).collect();
            let mut grown = Boxes::default();
            rects.iter().for_each(|&rect| grown.push(rect));
            assert_eq!(grown.tree.size() > 0, count == 2500);
            let near = |a: usize| {
                let (rects, area) = (&rects, rects[a].inflate(0.7, 0.7));
                (0..count).filter(move |&b| area.overlaps(rects[b])).map(move |b| (a, b))
            };
            let all: Vec<(usize, usize)> = (0..count).flat_map(near).collect();
            for boxes in [grown, Boxes::of(rects.iter().copied())] {
                let (mut pairs, mut found) = (Vec::new(), Vec::new());
                boxes.each_pair(0.7, |a| a + 1 + a % 3, |a, b| pairs.push((a, b)));
                for (a, rect) in rects.iter().enumerate() {
                    boxes.each_in(rect.inflate(0.7, 0.7), |b| found.push((a, b)));
                }
                pairs.sort_unstable();
                found.sort_unstable();
                assert_eq!(found, all);
                assert!(pairs.iter().eq(all.iter().filter(|&&(a, b)| a + a % 3 < b)));
            }
        }
    }
}
