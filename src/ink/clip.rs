//! Cuts strokes off at the edge of a zone.

use super::zone::Zone;
use crate::geom::{Line, Point, Rect, line};

/// Its lists are kept from stroke to stroke, as there are many thousands.
pub struct Clipper<'a> {
    zone: &'a Zone<'a>,
    edges: Vec<Line>,
    /// How far along a stroke each is, and whether the stroke enters the zone there.
    crossings: Vec<(f64, bool)>,
}

impl<'a> Clipper<'a> {
    pub fn new(zone: &'a Zone<'a>) -> Self {
        Self { zone, edges: Vec::new(), crossings: Vec::new() }
    }

    /// Gets ready for strokes within `area`.
    pub fn move_to(&mut self, area: Rect) {
        self.edges.clear();
        self.zone.each_edge_near(area, |edge| self.edges.push(edge));
    }

    /// Gives `keep` each part of `stroke` inside the zone.
    pub fn cut(&mut self, stroke: Line, mut keep: impl FnMut(Line)) {
        let along = stroke.p1 - stroke.p0;
        self.crossings.clear();
        let is_left = |point: Point| along.cross(point - stroke.p0) > 0.0;
        for &edge in self.edges.iter().filter(|edge| is_left(edge.p0) != is_left(edge.p1)) {
            if let Some(share) = line::crossing(stroke, edge) {
                self.crossings.push((share, (edge.p1 - edge.p0).cross(along) > 0.0));
            }
        }
        if self.crossings.is_empty() {
            if self.zone.depth(stroke.p0) + self.zone.depth(stroke.p1) > 0.0 {
                keep(stroke);
            }
            return;
        }
        self.crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut start = Some(stroke.p0);
        for &(share, enters) in &self.crossings {
            let point = stroke.p0 + along * share;
            if let Some(start) = start.filter(|_| !enters) {
                keep(Line::new(start, point));
            }
            start = enters.then_some(point);
        }
        start.into_iter().for_each(|start| keep(Line::new(start, stroke.p1)));
    }
}
