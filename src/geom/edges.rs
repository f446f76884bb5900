//! Many segments, indexed by place.

use super::line::{crossing, distance_to};
use super::{Boxes, Line, Point, Rect, bounds, square};

pub struct Edges {
    lines: Vec<Line>,
    boxes: Boxes,
}

fn bounds_of(Line { p0, p1 }: Line) -> Rect {
    bounds([p0, p1])
}

impl Edges {
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Self {
        let lines: Vec<Line> = lines.into_iter().collect();
        Self { boxes: Boxes::of(lines.iter().copied().map(bounds_of)), lines }
    }

    pub fn line(&self, index: usize) -> Line {
        self.lines[index]
    }

    /// Visits, with its index, each segment whose bounds meet `area`.
    pub fn each_near(&self, area: Rect, mut visit: impl FnMut(usize, Line)) {
        self.boxes.each_in(area, |index| visit(index, self.lines[index]));
    }

    /// Visits each two segments whose bounds are within `reach`, by their indices, the lower first.
    /// One that `leads_to_next` is not paired with the next.
    pub fn each_pair(
        &self,
        reach: f64,
        leads_to_next: impl Fn(usize) -> bool,
        visit: impl FnMut(usize, usize),
    ) {
        self.boxes.each_pair(reach, |index| index + 1 + usize::from(leads_to_next(index)), visit);
    }

    /// The distance to the nearest segment, or `reach` if none is nearer.
    pub fn distance(&self, point: Point, reach: f64) -> f64 {
        let mut least = reach;
        self.each_near(square(point, reach), |_, line| least = least.min(distance_to(line, point)));
        least
    }

    /// Whether a segment crosses `line`, leaving aside those that share an end with it.
    pub fn cross(&self, line: Line) -> bool {
        self.boxes.find(bounds_of(line), |other| crosses(line, self.lines[other])).is_some()
    }

    /// The first segment that another crosses.
    pub fn first_crossed(&self) -> Option<Line> {
        let mut first = usize::MAX;
        let leads_to_next = |index: usize| {
            self.lines.get(index + 1).is_some_and(|next| next.p0 == self.lines[index].p1)
        };
        self.each_pair(0.0, leads_to_next, |a, b| {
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
