//! Many segments, indexed by place.

use super::line::{crossing, distance_to};
use super::{Line, Point, Rect, envelope, indices_of, square};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use std::ops::ControlFlow;

/// Segments that follow on from each other share a leaf of the tree, up to so many.
const RUN: usize = 8;
/// So few runs are quicker to look through than to index.
const FEW_RUNS: usize = 24;

pub struct Edges {
    lines: Vec<Line>,
    runs: Vec<Run>,
    tree: Option<RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>>,
}

struct Run {
    first: usize,
    bounds: Rect,
    /// The left, top, right and bottom of each segment, set out so as to be tested together.
    sides: [[f64; RUN]; 4],
}

impl Run {
    fn new(first: usize, lines: &[Line]) -> Self {
        let (mut bounds, mut sides) = (bounds_of(lines[0]), [[f64::NAN; RUN]; 4]);
        for (index, own) in lines.iter().copied().map(bounds_of).enumerate() {
            [sides[0][index], sides[1][index]] = [own.x0, own.y0];
            [sides[2][index], sides[3][index]] = [own.x1, own.y1];
            bounds = bounds.union(own);
        }
        Self { first, bounds, sides }
    }

    /// The indices of the segments whose bounds meet `area`.
    #[inline]
    fn meeting(&self, area: Rect) -> impl Iterator<Item = usize> {
        let [left, top, right, bottom] = &self.sides;
        let meets = |i: usize| meet(Rect::new(left[i], top[i], right[i], bottom[i]), area);
        indices_of((0..RUN).map(meets)).map(|i| self.first + i)
    }
}

fn bounds_of(line: Line) -> Rect {
    Rect::from_points(line.p0, line.p1)
}

/// With no branch, as none could be foreseen.
#[inline]
fn meet(a: Rect, b: Rect) -> bool {
    (a.x0 <= b.x1) & (a.y0 <= b.y1) & (a.x1 >= b.x0) & (a.y1 >= b.y0)
}

impl Edges {
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Self {
        let (lines, mut end): (Vec<Line>, _) = (lines.into_iter().collect(), 0);
        let mut runs = Vec::with_capacity(lines.len() / RUN + 8);
        for run in lines.chunk_by(|a, b| a.p1 == b.p0).flat_map(|joined| joined.chunks(RUN)) {
            runs.push(Run::new(end, run));
            end += run.len();
        }
        let leaf = |(index, run): (usize, &Run)| {
            GeomWithData::new(Rectangle::from_aabb(envelope(run.bounds)), index)
        };
        let tree = (runs.len() > FEW_RUNS)
            .then(|| RTree::bulk_load(runs.iter().enumerate().map(leaf).collect()));
        Self { lines, runs, tree }
    }

    pub fn line(&self, index: usize) -> Line {
        self.lines[index]
    }

    fn each_run(&self, area: Rect, mut visit: impl FnMut(&Run)) {
        let Some(tree) = &self.tree else {
            return self.runs.iter().filter(|run| meet(run.bounds, area)).for_each(visit);
        };
        let _ = tree.locate_in_envelope_intersecting_int(envelope(area), |found| {
            visit(&self.runs[found.data]);
            ControlFlow::<()>::Continue(())
        });
    }

    /// Visits, with its index, each segment whose bounds meet `area`.
    pub fn each_near(&self, area: Rect, mut visit: impl FnMut(usize, Line)) {
        self.each_run(area, |run| {
            run.meeting(area).for_each(|index| visit(index, self.lines[index]))
        });
    }

    /// Visits each two segments whose bounds are within `reach`, by their indices, the lower first.
    pub fn each_pair(&self, reach: f64, mut visit: impl FnMut(usize, usize)) {
        for run in &self.runs {
            self.each_run(run.bounds.inflate(reach, reach), |other| {
                if other.first >= run.first {
                    for a in run.meeting(other.bounds.inflate(reach, reach)) {
                        let near = other.meeting(bounds_of(self.lines[a]).inflate(reach, reach));
                        near.filter(|&b| b > a).for_each(|b| visit(a, b));
                    }
                }
            });
        }
    }

    /// The distance to the nearest segment, or `reach` if none is nearer.
    pub fn distance(&self, point: Point, reach: f64) -> f64 {
        let mut least = reach;
        self.each_near(square(point, reach), |_, line| least = least.min(distance_to(line, point)));
        least
    }

    /// Whether a segment crosses `line`, leaving aside those that share an end with it.
    pub fn cross(&self, line: Line) -> bool {
        let mut crossed = false;
        self.each_near(bounds_of(line), |_, other| crossed |= crosses(line, other));
        crossed
    }

    /// The first segment that another crosses.
    pub fn first_crossed(&self) -> Option<Line> {
        let mut first = usize::MAX;
        self.each_pair(0.0, |a, b| {
            for (own, other) in [(a, b), (b, a)] {
                if crosses(self.lines[own], self.lines[other]) {
                    first = first.min(own);
                }
            }
        });
        self.lines.get(first).copied()
    }
}

fn crosses(line: Line, other: Line) -> bool {
    let shares_end = [other.p0, other.p1].iter().any(|&p| p == line.p0 || p == line.p1);
    !shares_end && crossing(line, other).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::line::segments;
    use crate::seed::Seed;

    #[test]
    fn the_pairs_are_those_that_a_search_of_all_finds() {
        let mut dice = Seed::new("pairs").dice();
        // With a tree and without one.
        for count in [30, 600] {
            let step = |point: &Point| Some(*point + dice.seed().offset());
            let walk: Vec<Point> =
                std::iter::successors(Some(Point::ZERO), step).take(count).collect();
            let lines: Vec<Line> = segments(&walk).collect();
            let mut found = Vec::new();
            Edges::new(lines.clone()).each_pair(0.7, |a, b| found.push((a, b)));
            found.sort_unstable();
            let area = |index: usize| Rect::from_points(lines[index].p0, lines[index].p1);
            let all = (0..lines.len()).flat_map(|a| (a + 1..lines.len()).map(move |b| (a, b)));
            let near = all.filter(|&(a, b)| area(a).inflate(0.7, 0.7).overlaps(area(b)));
            assert_eq!(found, near.collect::<Vec<_>>());
        }
    }
}
