//! Stands a few long chords in for a rough line.

use super::{Line, Point, line};

/// The line is tried at points this close, so that a chord can end between two corners.
const STEP: f64 = 0.15;
/// A chord may pass over this many of them. Straight runs are joined up afterwards.
const LONGEST: usize = 48;

/// The fewest chords of `points`, none shorter than `shortest`, that keep within `tolerance` of it.
/// Both ends are kept. Where no such chords exist, those that stray least are taken.
pub fn chords(points: &[Point], shortest: f64, tolerance: f64) -> Vec<Point> {
    let points = line::subdivided(points, STEP);
    // For each point: the cost of the best way there, and the point before it.
    let mut best = vec![(f64::MAX, 0); points.len()];
    best[0].0 = 0.0;
    for from in 0..points.len() {
        for to in from + 1..points.len().min(from + LONGEST) {
            if best[from].0 + 1.0 >= best[to].0 {
                continue;
            }
            let chord = Line::new(points[from], points[to]);
            let stray = points[from..to]
                .iter()
                .map(|&point| line::distance_to(chord, point))
                .fold(0.0, f64::max);
            if stray > 3.0 * tolerance {
                break;
            }
            let too_short = f64::from(chord.length() < shortest);
            let cost =
                best[from].0 + 1.0 + stray + 1e4 * (stray - tolerance).max(0.0) + 1e6 * too_short;
            if cost < best[to].0 {
                best[to] = (cost, from);
            }
        }
    }
    let before = |&index: &usize| (index > 0).then(|| best[index].1);
    let mut kept: Vec<Point> =
        std::iter::successors(Some(points.len() - 1), before).map(|index| points[index]).collect();
    kept.reverse();
    line::simplified(&kept, 1e-6)
}
