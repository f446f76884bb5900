//! The stretches of the page's columns that a map's shape leaves free. Lengths are in millimetres.

use super::columns::GUTTER;
use super::paragraph::{Block, ENTRY_GAP};
use crate::geom::{Point, Rect, line};
use crate::ink::Placement;

/// A shorter stretch would hold too few lines to be worth reading.
const SHORTEST: f64 = 14.0;
/// The most upright strips that a silhouette has.
const STRIPS: f64 = 200.0;
/// Between the map's ink and the words.
const CLEARANCE: f64 = 1.5;

/// How far up and down a map's ink goes, in each upright strip of its frame.
#[derive(Clone)]
pub struct Silhouette {
    pub frame: Rect,
    strips: Vec<Option<[f64; 2]>>,
}

impl Silhouette {
    /// One that fills its frame.
    pub fn whole(frame: Rect) -> Self {
        Self { frame, strips: vec![Some([frame.y0, frame.y1])] }
    }

    /// That of `lines`, with ink up to `reach` from them.
    pub fn of(frame: Rect, lines: impl Iterator<Item = Vec<Point>>, reach: f64) -> Self {
        let count = frame.width().clamp(1.0, STRIPS) as usize;
        let (mut own, pitch) =
            (Self { frame, strips: vec![None; count] }, frame.width() / count as f64);
        for point in lines.flat_map(|points| line::subdivided(&points, pitch)) {
            for strip in own.strips_between(point.x - reach, point.x + reach) {
                let [top, foot] = own.strips[strip].unwrap_or([frame.y1, frame.y0]);
                let [above, below] =
                    [point.y - reach, point.y + reach].map(|y| y.clamp(frame.y0, frame.y1));
                own.strips[strip] = Some([top.min(above), foot.max(below)]);
            }
        }
        own
    }

    fn strips_between(&self, left: f64, right: f64) -> std::ops::Range<usize> {
        let count = self.strips.len() as f64;
        let at = |x: f64| ((x - self.frame.x0) / self.frame.width() * count).clamp(0.0, count);
        at(left) as usize..at(right).ceil() as usize
    }

    /// What is free of so many columns of `width` in `body`, as runs of slots that stand side by side: those along the
    /// foot, and then those along the top. A column that the map leaves whole is in both.
    pub fn runs(&self, map: Placement, body: Rect, (count, width): (usize, f64)) -> Vec<Vec<Rect>> {
        let free = |index: usize| {
            let x0 = body.x0 + index as f64 * (width + GUTTER);
            let column = Rect { x0, x1: x0 + width, ..body };
            let [left, right] =
                [x0 - CLEARANCE, column.x1 + CLEARANCE].map(|x| (x - map.origin.x) / map.cell);
            let inked = self.strips[self.strips_between(left, right)].iter().flatten().copied();
            inked.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).map_or((column, column), |ends| {
                let [top, foot] = ends.map(|y| map.origin.y + y * map.cell);
                (Rect { y0: foot + CLEARANCE, ..column }, Rect { y1: top - CLEARANCE, ..column })
            })
        };
        let (below, above): (Vec<Rect>, Vec<Rect>) = (0..count).map(free).unzip();
        let runs = [&below, &above].map(|row| row.split(|slot| slot.height() < SHORTEST));
        runs.into_iter().flatten().filter(|run| !run.is_empty()).map(<[Rect]>::to_vec).collect()
    }
}

/// Each of the `runs`, with the slot whose end is kept for a legend so deep. That is one of the run's own or, failing
/// that, another: the last at the `foot` of the page, if one is.
pub fn with_legend(
    runs: &[Vec<Rect>],
    depth: f64,
    [gap, foot]: [f64; 2],
) -> impl Iterator<Item = (Vec<Rect>, Rect)> {
    let ending = move |run: &Vec<Rect>, slots: Vec<&Rect>| {
        let roomy = slots.into_iter().filter(|slot| slot.height() >= depth);
        let host = *roomy.max_by_key(|slot| slot.y1 >= foot)?;
        let cut = Rect { y1: host.y1 - depth - gap * depth.min(1.0), ..host };
        let run = run.iter().map(|&slot| if slot == host { cut } else { slot });
        Some((run.collect(), host))
    };
    let within = runs.iter().filter_map(move |run| ending(run, run.iter().collect()));
    let apart = runs.iter().filter_map(move |run| {
        ending(run, runs.iter().flatten().filter(|slot| !run.contains(slot)).collect())
    });
    // A map with no words at all needs no run.
    within.chain(apart).chain((depth == 0.0).then_some((Vec::new(), Rect::ZERO)))
}

/// Where in its `host` a legend so deep starts: at the end, unless it is alone above the map, and hangs from the top.
pub fn legend_top(host: Rect, depth: f64, foot: f64, filled: &[(Rect, Vec<Block>)]) -> f64 {
    let is_shared =
        filled.iter().any(|(slot, blocks)| slot.origin() == host.origin() && !blocks.is_empty());
    if host.y1 < foot && !is_shared { host.y0 } else { host.y1 - depth }
}

/// Each of the `slots` with its blocks, filled about as far as the others. `None` if they do not all fit.
pub fn filled(blocks: &[Block], slots: &[Rect]) -> Option<Vec<(Rect, Vec<Block>)>> {
    let mut shares = (10..=20).map(|twentieths| f64::from(twentieths) / 20.0);
    let counts = shares.find_map(|share| pour(blocks, slots, share))?;
    let mut blocks = blocks.iter().cloned();
    let fill = |(&slot, count)| (slot, blocks.by_ref().take(count).collect());
    Some(slots.iter().zip(counts).map(fill).collect())
}

/// How many blocks go in each of the `slots`, if none is filled past the `share` of its height.
fn pour(blocks: &[Block], slots: &[Rect], share: f64) -> Option<Vec<usize>> {
    let mut left = blocks.iter().peekable();
    let fill = |slot: &Rect| {
        let (mut used, mut count) = (-ENTRY_GAP[0], 0);
        while let Some(block) =
            left.next_if(|own| used + own.pitch() <= slot.height() * share + 1e-6)
        {
            (used, count) = (used + block.pitch(), count + 1);
        }
        count
    };
    let counts = slots.iter().map(fill).collect();
    left.peek().is_none().then_some(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_run_leaps_over_the_map() {
        let map = Placement { origin: Point::new(70.0, 100.0), cell: 1.0 };
        let (body, columns) = (Rect::new(0.0, 0.0, 150.0 + 2.0 * GUTTER, 200.0), (3, 50.0));
        let columns_of_runs = |height: f64| -> Vec<Vec<f64>> {
            let runs =
                Silhouette::whole(Rect::new(0.0, 0.0, 20.0, height)).runs(map, body, columns);
            runs.iter()
                .map(|run| run.iter().map(|slot| slot.x0 / (50.0 + GUTTER)).collect())
                .collect()
        };
        assert_eq!(columns_of_runs(50.0), [[0.0, 1.0, 2.0]; 2]);
        assert_eq!(columns_of_runs(95.0), [vec![0.0], vec![2.0], vec![0.0, 1.0, 2.0]]);
    }

    #[test]
    fn a_legend_alone_above_the_map_hangs_from_the_top() {
        let host = Rect::new(0.0, 10.0, 50.0, 100.0);
        let words = vec![Block { lines: Vec::new(), is_continued: false }];
        assert_eq!(legend_top(host, 30.0, 200.0, &[(host, Vec::new())]), 10.0);
        assert_eq!(legend_top(host, 30.0, 200.0, &[(host, words)]), 70.0);
        assert_eq!(legend_top(host, 30.0, 100.0, &[]), 70.0);
    }
}
