//! Many segments, indexed by place.

use super::line::{crossing, distance_to};
use super::{Line, Point, Rect, envelope, square};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

pub struct Edges {
    lines: Vec<Line>,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl Edges {
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Self {
        let lines: Vec<Line> = lines.into_iter().collect();
        let boxes = lines.iter().enumerate().map(|(index, line)| {
            let rectangle = Rectangle::from_aabb(envelope(Rect::from_points(line.p0, line.p1)));
            GeomWithData::new(rectangle, index)
        });
        Self { tree: RTree::bulk_load(boxes.collect()), lines }
    }

    pub fn line(&self, index: usize) -> Line {
        self.lines[index]
    }

    /// Visits, with its index, each segment whose bounds meet `area`.
    pub fn each_near(&self, area: Rect, mut visit: impl FnMut(usize, Line)) {
        let _ = self.tree.locate_in_envelope_intersecting_int(envelope(area), |found| {
            visit(found.data, self.lines[found.data]);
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
