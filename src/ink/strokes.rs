//! Gathers the straight strokes and dots that make up most of a sheet.

use super::placement::Placement;
use crate::geom::Line;
use crate::scene::{Item, Stroke};
use rayon::prelude::*;
use std::ops::Range;

/// Batches this small are easy on editors, and a renderer can skip those outside its band.
const BATCH: usize = 400;

pub struct Strokes {
    placement: Placement,
    stroke: Stroke,
    batches: Vec<Vec<[f32; 4]>>,
}

impl Strokes {
    pub fn new(placement: Placement, stroke: Stroke) -> Self {
        Self { placement, stroke, batches: Vec::new() }
    }

    /// Takes a line in cells. One of no length is a dot.
    #[inline]
    pub fn add(&mut self, line: Line) {
        let [from, to] = [line.p0, line.p1]
            .map(|end| self.placement.origin + end.to_vec2() * self.placement.cell);
        let ends = [from.x as f32, from.y as f32, to.x as f32, to.y as f32];
        match self.batches.last_mut().filter(|batch| batch.len() < BATCH) {
            Some(batch) => batch.push(ends),
            None => self.batches.push_mut(Vec::with_capacity(BATCH)).push(ends),
        }
    }

    pub fn finish(self) -> Vec<Item> {
        self.batches.into_iter().map(|lines| Item::Strokes { lines, stroke: self.stroke }).collect()
    }
}

/// Draws `rows` so many at a time. The busiest layers do, so that no core is left alone with one.
pub fn in_strips(
    rows: Range<i64>,
    count: usize,
    draw: impl Fn(Range<i64>) -> Vec<Item> + Sync,
) -> Vec<Item> {
    let tops: Vec<i64> = rows.clone().step_by(count).collect();
    let strip = |top: i64| draw(top..rows.end.min(top + count as i64));
    tops.into_par_iter().with_max_len(1).flat_map_iter(strip).collect()
}
