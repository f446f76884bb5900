//! Stands a few long chords in for a rough line.

use super::{Line, Point, Vec2, line, min_by_cost};

/// The line is tried at points this close, so that a chord can end between two corners. The second
/// is for when the first finds no chords that keep the rules.
const STEPS: [f64; 2] = [0.15, 0.03];
/// Further than this from a corner, a straight edge needs no such points.
const NEAR_CORNER: f64 = 0.5;
/// The most rough line that one chord stands in for.
const LONGEST: f64 = 7.0;
/// A chord ends within this distance of each stop.
const NEAR_STOP: f64 = 0.22;
/// The cost of straying one cell too far, where a chord costs 1.
const STRAYING: f64 = 1e6;
/// The same for ending one cell from a stop.
const OFF_STOP: f64 = 25.0;
const STARTS_TRIED: usize = 3;
/// The moves, across and down, that are tried on a corner whose chords stray.
const NUDGES: [f64; 5] = [0.0, -0.03, 0.03, -0.06, 0.06];
/// A nudge can lengthen a chord that is too short by less than this.
const MENDABLE: f64 = 0.03;

/// The fewest chords of `points`, none shorter than `shortest`, that keep within `tolerance` of it
/// and have a corner by each of the `stops`, which are among the points. An open line keeps its
/// ends. Where no such chords exist, those that stray least are taken.
pub fn chords(points: &[Point], stops: &[Point], shortest: f64, tolerance: f64) -> Vec<Point> {
    let mut tries = Vec::new();
    for step in STEPS {
        let mut points = candidates(points, step);
        let is_ring = points.first() == points.last();
        for _ in 0..if is_ring { STARTS_TRIED } else { 1 } {
            let (cost, kept) =
                cheapest(&points, stops, (LONGEST / step) as usize, [shortest, tolerance]);
            let corners = nudged(&points, &kept, [shortest, tolerance]);
            if cost < 1.5 * kept.len() as f64 {
                return corners;
            }
            tries.push((cost, corners));
            // A ring has a corner where it starts, so it starts again where one was freely chosen.
            points.pop();
            points.rotate_left(kept[(kept.len() - 1) / 2]);
            points.push(points[0]);
        }
    }
    min_by_cost(tries, |(cost, _)| *cost).map_or(Vec::new(), |(_, kept)| kept)
}

/// The `kept` points, moved a little off the line where a tight zigzag leaves no good corner on it.
fn nudged(points: &[Point], kept: &[usize], [shortest, tolerance]: [f64; 2]) -> Vec<Point> {
    let mut corners: Vec<Point> = kept.iter().map(|&index| points[index]).collect();
    for index in 1..corners.len().saturating_sub(1) {
        let faults = |&corner: &Point| {
            let chords = [index - 1, index + 1].map(|other| Line::new(corners[other], corner));
            let stray = points[kept[index - 1]..kept[index + 1]]
                .iter()
                .map(|&point| line::distance_to_nearest(chords.into_iter(), point))
                .fold(tolerance, f64::max);
            stray - tolerance + f64::from(chords.iter().any(|chord| chord.length() < shortest))
        };
        let corner = corners[index];
        if faults(&corner) > 0.0 {
            let moves = NUDGES.into_iter().flat_map(|x| NUDGES.map(|y| corner + Vec2::new(x, y)));
            corners[index] = min_by_cost(moves, faults).unwrap_or(corner);
        }
    }
    corners
}

fn candidates(points: &[Point], step: f64) -> Vec<Point> {
    let along = |edge: Line| {
        let is_near =
            move |point: &Point| point.distance(edge.p0).min(point.distance(edge.p1)) < NEAR_CORNER;
        line::subdivided(&[edge.p0, edge.p1], step).into_iter().skip(1).filter(is_near)
    };
    points.iter().copied().take(1).chain(line::segments(points).flat_map(along)).collect()
}

/// The cost of the best chords, and the indices of their corners.
fn cheapest(
    points: &[Point],
    stops: &[Point],
    most_points: usize,
    [shortest, tolerance]: [f64; 2],
) -> (f64, Vec<usize>) {
    // A chord from before a stop may not end after it.
    let mut furthest: Vec<usize> =
        (0..points.len()).map(|from| (from + most_points).min(points.len() - 1)).collect();
    for stop in (0..points.len()).filter(|&index| stops.contains(&points[index])) {
        let is_near = |index: &usize| points[*index].distance(points[stop]) <= NEAR_STOP;
        let first = (0..=stop).rev().take_while(is_near).last().unwrap_or(stop);
        let last = (stop..points.len()).take_while(is_near).last().unwrap_or(stop);
        furthest[first.saturating_sub(most_points)..first]
            .iter_mut()
            .for_each(|end| *end = last.min(*end));
    }
    let to_stop = |point: Point| {
        let distances = stops.iter().map(|stop| stop.distance(point));
        OFF_STOP * distances.filter(|&distance| distance <= NEAR_STOP).sum::<f64>()
    };
    let off_stop: Vec<f64> = points.iter().copied().map(to_stop).collect();
    // For each point: the cost of the best way there, and the point before it.
    let mut best = vec![(f64::MAX, 0); points.len()];
    best[0].0 = 0.0;
    for from in 0..points.len() {
        for to in from + 1..=furthest[from] {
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
            let lack = (shortest - chord.length()).max(0.0);
            let faults =
                (stray - tolerance).max(0.0) + if lack < MENDABLE { lack / 2.0 } else { 1.0 };
            let cost = best[from].0 + 1.0 + stray + off_stop[to] + STRAYING * faults;
            if cost < best[to].0 {
                best[to] = (cost, from);
            }
        }
    }
    let before = |&index: &usize| (index > 0).then(|| best[index].1);
    let mut kept: Vec<usize> = std::iter::successors(Some(points.len() - 1), before).collect();
    kept.reverse();
    (best[points.len() - 1].0, kept)
}
