//! Many segments, indexed by place.

use super::line::{crossing, distance_to};
use super::{Line, Point, Rect, bounds, envelope, square};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use std::ops::Range;

/// Segments that follow on from each other share a leaf of the tree, up to so many.
const RUN: usize = 8;

pub struct Edges {
    lines: Vec<Line>,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, Range<usize>>>,
}

impl Edges {
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Self {
        let (lines, mut end): (Vec<Line>, _) = (lines.into_iter().collect(), 0);
        let runs = lines.chunk_by(|a, b| a.p1 == b.p0).flat_map(|joined| joined.chunks(RUN));
        let leaves = runs.map(|run| {
            let area = bounds(run.iter().map(|line| line.p1)).union_pt(run[0].p0);
            end += run.len();
            GeomWithData::new(Rectangle::from_aabb(envelope(area)), end - run.len()..end)
        });
        Self { tree: RTree::bulk_load(leaves.collect()), lines }
    }

    pub fn line(&self, index: usize) -> Line {
        self.lines[index]
    }

    /// Visits, with its index, each segment whose bounds meet `area`.
    pub fn each_near(&self, area: Rect, mut visit: impl FnMut(usize, Line)) {
        let _ = self.tree.locate_in_envelope_intersecting_int(envelope(area), |found| {
            for (index, &line) in found.data.clone().zip(&self.lines[found.data.clone()]) {
                let is_beside =
                    |a: f64, b: f64, low, high| (a < low && b < low) || (a > high && b > high);
                if !is_beside(line.p0.x, line.p1.x, area.x0, area.x1)
                    && !is_beside(line.p0.y, line.p1.y, area.y0, area.y1)
                {
                    visit(index, line);
                }
            }
            std::ops::ControlFlow::<()>::Continue(())
        });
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
        self.each_near(Rect::from_points(line.p0, line.p1), |_, other| {
            let shares_end = [other.p0, other.p1].iter().any(|&p| p == line.p0 || p == line.p1);
            crossed |= !shares_end && crossing(line, other).is_some();
        });
        crossed
    }
}
