//! Shares the page out among a journey's ranks, and stands its stops in straight rows. In cells.

use super::patterns::Place;
use super::skeleton::Skeleton;
use crate::geom::{Noise, Point, Rect, Vec2, lerp};
use crate::seed::Dice;

/// Between stops along a branch: across the page, and up or down it.
const PACES: [f64; 2] = [6.9, 5.8];
/// The least and the most between branches.
const LANE: [f64; 2] = [5.4, 7.6];
/// What a region keeps free of stops: at its top, for its name, and at its other edges.
const VERGES: [f64; 2] = [7.4, 3.8];
/// From the side of the page to a gate.
const INSET: f64 = 6.0;
const MIN_WIDTH: f64 = 66.0;
/// The shape of what upright paper has left after the legend.
const TALLEST: f64 = 1.26;
/// How far the branches furthest from a gate lean towards it, which evens out their paths.
const LEAN: f64 = 0.27;
/// A journey of more ranks has two to a row.
const MAX_SINGLE_ROWS: usize = 4;

pub struct Region {
    pub area: Rect,
    /// Where routes enter and leave, and how far the branches lean there.
    pub ends: [(Point, f64); 2],
    /// The way that they run.
    pub way: Vec2,
}

/// Ranks that lie side by side. Upright ones are crossed up or down, so they can only come first or last.
struct Row {
    ranks: std::ops::Range<usize>,
    is_upright: bool,
}

fn rows(ranks: usize, dice: &mut Dice) -> Vec<Row> {
    let row = |ranks, is_upright| Row { ranks, is_upright };
    let each = if ranks > MAX_SINGLE_ROWS { 2 } else { 1 };
    match (ranks, dice.count([0, 2])) {
        (2, 0) => vec![row(0..2, true)],
        (3, 0) => vec![row(0..2, true), row(2..3, false)],
        (3, 1) => vec![row(0..1, false), row(1..3, true)],
        _ => (0..ranks)
            .step_by(each)
            .map(|first| row(first..ranks.min(first + each), false))
            .collect(),
    }
}

/// The frame and the regions, from the foot of the page up. `room` enlarges them.
pub fn regions(skeleton: &Skeleton, room: f64, dice: &mut Dice) -> (Rect, Vec<Region>) {
    let (count, rows) = (skeleton.areas.len(), rows(skeleton.areas.len(), dice));
    let paces = |rank: usize| {
        1.0 + skeleton.areas[rank]
            .stretches
            .iter()
            .map(|stretch| stretch.stops() as f64)
            .sum::<f64>()
    };
    let breadth = |rank: usize| {
        let own = skeleton
            .stretches
            .iter()
            .filter(|stretch| skeleton.branches[stretch.start].rank == rank + 1);
        let lanes = own.map(|stretch| stretch.len()).max().unwrap_or(1);
        ((lanes - 1) as f64 * LANE[0] + VERGES[0] + VERGES[1])
            .max([42.0, 33.0, 28.0][count.min(3) - 1])
    };
    let size = |row: &Row, rank: usize| match row.is_upright {
        true => Vec2::new(
            breadth(rank),
            (paces(rank) * PACES[1]
                + VERGES[0]
                + 1.25 * INSET
                + if rank + 1 == count { 4.0 } else { 0.0 })
            .max(40.0),
        ),
        false => Vec2::new(
            paces(rank) * PACES[0] + (2.0 * INSET + 3.0) / row.ranks.len() as f64,
            breadth(rank),
        ),
    };
    let length = |row: &Row| row.ranks.clone().map(|rank| size(row, rank).x).sum::<f64>();
    let height = |row: &Row| {
        (row.ranks.clone().map(|rank| size(row, rank).y).fold(0.0, f64::max) * room).ceil()
    };
    let depth: f64 = rows.iter().map(height).sum();
    let width =
        (rows.iter().map(length).fold(MIN_WIDTH, f64::max) * room).max(depth / TALLEST).ceil();
    let frame = Rect::new(0.0, 0.0, width, depth);

    let (mut regions, mut hand, mut foot): (Vec<Region>, _, _) =
        (Vec::new(), dice.sign(), frame.y1);
    for (index, row) in rows.iter().enumerate() {
        let (top, mut done) = (foot - height(row), 0.0);
        let at = |along: f64, y: f64| Point::new(if hand > 0.0 { along } else { width - along }, y);
        for rank in row.ranks.clone() {
            let [from, to] =
                [done, done + size(row, rank).x].map(|done| (done / length(row) * width).round());
            let (is_first, is_last) = (rank == row.ranks.start, rank + 1 == row.ranks.end);
            let is_rising = is_first != (index == 0);
            let (high, low, middle) =
                (top + VERGES[0] + 2.5, foot - INSET, top.midpoint(foot) + 2.0);
            let inset = if rows.get(index + 1).is_some_and(|next| next.is_upright) {
                11.0
            } else {
                INSET - f64::from(row.is_upright)
            };
            let start = at(INSET, if row.is_upright { high + 1.0 } else { low });
            let exit = match (rank + 1 == count, is_last, row.is_upright) {
                (true, _, true) => at(to - 11.0, if is_rising { high + 4.0 } else { low + 1.0 }),
                (true, _, false) => at(to - INSET - 1.5, high + 1.2),
                (_, true, _) => at(to - inset, top),
                (_, _, true) => at(to, if is_rising { high } else { low }),
                _ => at(to, middle),
            };
            let (area, entry) = (
                Rect::from_points(at(from, top), at(to, foot)),
                regions.last().map_or(start, |last| last.ends[1].0),
            );
            let way = if row.is_upright {
                Vec2::new(0.0, if is_rising { -1.0 } else { 1.0 })
            } else {
                Vec2::new(hand, 0.0)
            };
            // An end that lies beside the branches, and not before them, makes them lean.
            let lean = |end: Point| {
                LEAN * ((end - area.center()).cross(way) / area.size().to_vec2().cross(way)).abs()
                    * 2.0
            };
            let is_ahead = |end: Point| {
                if row.is_upright {
                    end.y == top || end.y == foot
                } else {
                    end.x == area.x0 || end.x == area.x1
                }
            };
            regions.push(Region {
                area,
                ends: [entry, exit].map(|end| (end, if is_ahead(end) { 0.0 } else { lean(end) })),
                way,
            });
            done += size(row, rank).x;
        }
        (hand, foot) = (-hand, top);
    }
    (frame, regions)
}

/// Where each stop would stand if paths were straight. Stops of one depth are in line, so none cross.
pub fn places(skeleton: &Skeleton, regions: &[Region], room: f64, dice: &mut Dice) -> Vec<Point> {
    let (mut places, wander) = (Vec::new(), Noise::new(dice.seed(), 5.0));
    let gates: Vec<usize> = skeleton
        .branches
        .iter()
        .filter(|branch| branch.place.is_some())
        .map(|branch| branch.depth)
        .collect();
    for stretch in &skeleton.stretches {
        for (lane, branch) in skeleton.branches[stretch.clone()].iter().enumerate() {
            let Region { area, ends, way } = regions[branch.rank - 1];
            if let Some(place) = branch.place {
                places.push(ends[usize::from(place != Place::Start)].0);
                continue;
            }
            let (across, [near, far]) = match way.x == 0.0 {
                true => {
                    (Vec2::new(1.0, 0.0), [area.x0 + VERGES[1] + 0.7, area.x1 - VERGES[1] - 0.7])
                }
                false => (Vec2::new(0.0, 1.0), [area.y0 + VERGES[0], area.y1 - VERGES[1]]),
            };
            let (span, gaps) = (far - near, (stretch.len() - 1) as f64);
            let gap =
                (span / gaps.max(1.0)).min(LANE[1] * room * if gaps == 1.0 { 1.3 } else { 1.0 });
            let ends =
                ends.map(|(end, lean)| (end.to_vec2().dot(way), end.to_vec2().dot(across), lean));
            // The boss needs more room than a gate, and most where paths come round from behind it.
            let beyond = if branch.rank < regions.len() {
                0.0
            } else if way.y > 0.0 {
                1.3
            } else {
                0.4
            };
            let (first, last) = (gates[branch.rank - 1] as f64, gates[branch.rank] as f64 + beyond);
            places.extend(branch.stops.clone().map(|stop| {
                let depth = skeleton.depth(stop) as f64;
                let share = (depth - first) / (last - first);
                let between = (lerp(ends[0].1, ends[1].1, share) - near) / span;
                let drift = (lerp(between, 0.5, 0.5) + 0.6 * wander.at(Point::new(depth, 0.3)))
                    .clamp(0.0, 1.0);
                let aside = near + (span - gap * gaps) * drift + gap * lane as f64;
                let leaning = ends.map(|(_, own, lean)| {
                    lean * (aside - own) * (near.midpoint(far) - own).signum()
                });
                (way * lerp(ends[0].0 - leaning[0], ends[1].0 + leaning[1], share) + across * aside)
                    .to_point()
            }));
        }
    }
    places
}
