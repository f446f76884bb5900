//! Many segments, indexed by place.

use super::line::{crossing, distance_to};
use super::{Line, Point, Rect, RectIndex, bounds, square};
use std::collections::BTreeSet;

pub struct Edges {
    lines: Vec<Line>,
    index: RectIndex,
}

fn bounds_of(Line { p0, p1 }: Line) -> Rect {
    bounds([p0, p1])
}

impl Edges {
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Self {
        let lines: Vec<Line> = lines.into_iter().collect();
        Self { index: RectIndex::of(lines.iter().copied().map(bounds_of)), lines }
    }

    /// Visits, with its index, each segment whose bounds meet `area`.
    pub fn each_near(&self, area: Rect, mut visit: impl FnMut(usize, Line)) {
        self.index.each_meeting(area, |index| visit(index, self.lines[index]));
    }

    /// The distance to the nearest segment, or `reach` if none is nearer.
    pub fn distance(&self, point: Point, reach: f64) -> f64 {
        let mut least = reach;
        self.each_near(square(point, reach), |_, line| least = least.min(distance_to(line, point)));
        least
    }

    /// Whether a segment crosses `line`, leaving aside those that share an end with it.
    pub fn cross(&self, line: Line) -> bool {
        self.index.any_meeting(bounds_of(line), |other| crosses(line, self.lines[other]))
    }

    /// How much of `ray` lies before the first edge that it crosses.
    pub fn clear_share(&self, ray: Line) -> f64 {
        let mut share = 1.0f64;
        self.each_near(Rect::from_points(ray.p0, ray.p1), |_, edge| {
            share = share.min(crossing(ray, edge).unwrap_or(1.0))
        });
        share
    }

    /// The segments that another crosses, in order.
    pub fn crossed(&self) -> impl Iterator<Item = Line> {
        let pairs = self.index.pairs(0.0).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        let crossed = pairs.filter(|&[own, other]| crosses(self.lines[own], self.lines[other]));
        crossed.map(|[own, _]| own).collect::<BTreeSet<_>>().into_iter().map(|own| self.lines[own])
    }
}

fn crosses(line: Line, other: Line) -> bool {
    let shares_end = [other.p0, other.p1].iter().any(|&p| p == line.p0 || p == line.p1);
    !shares_end && crossing(line, other).is_some()
}
