//! Overlays rings whose edges plainly cross or plainly miss each other, as a cave's do. Without
//! the care that touching edges need, that is several times quicker than geo.

use super::{Edges, Line, Point, Rect, ring_edges};
use std::ops::Range;

/// An end is too near another edge's line to call if their cross product is within this.
const DOUBT: f64 = 1e-7;
/// Edges are compared if their bounds are this near.
const REACH: f64 = 1e-3;
/// Each ring looks at every edge to its left. Past so many looks to an edge, geo is the quicker.
const MOST_LOOKS: usize = 100;

/// Rings, as edges that are numbered through all of them.
pub struct Rings {
    lines: Vec<Line>,
    /// The edge after each, round its ring.
    next: Vec<usize>,
    rings: Vec<Range<usize>>,
}

/// Where an edge passes over another.
struct Crossing {
    edge: usize,
    /// How far along the edge.
    share: f64,
    point: Point,
    /// Whether the edge enters the other's ring.
    enters: bool,
    /// The other edge's crossing has this number, with its lowest bit changed.
    number: usize,
}

impl Rings {
    pub fn new<'a>(rings: impl Iterator<Item = &'a Vec<Point>> + Clone) -> Self {
        let mut all = Self::with_capacity(rings.clone().map(Vec::len).sum());
        rings.for_each(|ring| all.push(ring_edges(ring)));
        all
    }

    fn with_capacity(edges: usize) -> Self {
        Self {
            lines: Vec::with_capacity(edges),
            next: Vec::with_capacity(edges),
            rings: Vec::new(),
        }
    }

    fn push(&mut self, ring: impl Iterator<Item = Line>) {
        let start = self.lines.len();
        self.lines.extend(ring);
        if self.lines.len() > start {
            self.next.extend((start + 1..self.lines.len()).chain([start]));
            self.rings.push(start..self.lines.len());
        }
    }

    /// Joins rings where they run along the same edge from opposite ends.
    pub fn welded(self) -> Self {
        let Self { lines, next, .. } = self;
        let key = |Line { p0, p1 }: Line| {
            ((p0.x + p1.x).to_bits() ^ (p0.y + p1.y).to_bits().rotate_left(19)) & !0 << 32
        };
        let mut keys: Vec<u64> = (0..).zip(&lines).map(|(edge, &line)| key(line) | edge).collect();
        keys.sort_unstable();
        let mut twins = vec![None; lines.len()];
        for pair in keys.windows(2).filter(|pair| pair[0] >> 32 == pair[1] >> 32) {
            let [a, b] = [pair[0], pair[1]].map(|key| key as u32 as usize);
            if lines[a] == lines[b].reversed() && twins[a].is_none() {
                (twins[a], twins[b]) = (Some(b), Some(a));
            }
        }
        let onward = |&edge: &usize| {
            std::iter::successors(Some(next[edge]), |&on| twins[on].map(|twin| next[twin])).last()
        };
        let mut is_done: Vec<bool> = twins.iter().map(Option::is_some).collect();
        let mut welded = Self::with_capacity(lines.len());
        for start in 0..lines.len() {
            if !is_done[start] {
                let ring = std::iter::successors(Some(start), onward)
                    .take_while(|&edge| !std::mem::replace(&mut is_done[edge], true));
                welded.push(ring.map(|edge| lines[edge]));
            }
        }
        welded
    }

    /// The outlines of what the rings go round at least so many `times`. `None` if edges touch,
    /// or a great many rings stand in a row.
    pub fn covered(self, times: i32) -> Option<Vec<Vec<Point>>> {
        let (edges, next) = (Edges::new(self.lines), self.next);
        let crossings = crossings(&edges, &next)?;
        // For each crossing that begins a stretch of outline, the one that ends it.
        let (mut ends, mut outlines) = (vec![None; crossings.len()], Vec::new());
        let mut looks_left = MOST_LOOKS * next.len();
        for ring in self.rings {
            let (start, mut winding) = winding_beside(&edges, ring.clone(), &mut looks_left)?;
            let [first, middle, end] = [ring.start, start, ring.end]
                .map(|edge| crossings.partition_point(|crossing| crossing.edge < edge));
            if first == end && winding == times - 1 {
                outlines.push(ring.map(|edge| edges.line(edge).p0).collect());
            }
            for index in (middle..end).chain(first..middle) {
                winding += if crossings[index].enters { 1 } else { -1 };
                let following = if index + 1 < end { index + 1 } else { first };
                ends[index] = (winding == times - 1).then_some(following);
            }
        }

        let mut by_number = vec![0; crossings.len()];
        crossings.iter().enumerate().for_each(|(index, own)| by_number[own.number] = index);
        for start in 0..crossings.len() {
            let (mut outline, mut from) = (Vec::new(), start);
            while let Some(to) = ends[from].take() {
                outline.push(crossings[from].point);
                let (mut edge, mut must_go_round) = (crossings[from].edge, to <= from);
                while std::mem::take(&mut must_go_round) || edge != crossings[to].edge {
                    edge = next[edge];
                    outline.push(edges.line(edge).p0);
                }
                from = by_number[crossings[to].number ^ 1];
            }
            if from != start {
                return None;
            }
            outlines.extend((!outline.is_empty()).then_some(outline));
        }
        Some(outlines)
    }
}

/// In their order along the edges. `None` if one is in doubt.
fn crossings(edges: &Edges, next: &[usize]) -> Option<Vec<Crossing>> {
    let (mut all, mut is_in_doubt) = (Vec::new(), false);
    let compare = |a: usize, b: usize| {
        if is_in_doubt || next[b] == a {
            return;
        }
        let sides = |own: Line, Line { p0, p1 }: Line| {
            [(p1 - p0).cross(own.p0 - p0), (p1 - p0).cross(own.p1 - p0)]
        };
        let (own, other) = (edges.line(a), edges.line(b));
        let sides = [sides(own, other), sides(other, own)];
        let misses =
            |[from, to]: [f64; 2]| (from > DOUBT) & (to > DOUBT) | (from < -DOUBT) & (to < -DOUBT);
        if misses(sides[0]) | misses(sides[1]) {
            return;
        }
        is_in_doubt = sides.as_flattened().iter().any(|side| side.abs() <= DOUBT);
        let shares = sides.map(|[from, to]| from / (from - to));
        let point = own.p0.lerp(own.p1, shares[0]);
        for (edge, which) in [(a, 0), (b, 1)] {
            let (share, enters) = (shares[which], sides[which][1] > 0.0);
            all.push(Crossing { edge, share, point, enters, number: all.len() });
        }
    };
    edges.each_pair(REACH, |edge| next[edge] == edge + 1, compare);
    all.sort_unstable_by_key(|crossing| (crossing.edge, crossing.share.to_bits()));
    let coincide = |[a, b]: &[Crossing; 2]| a.edge == b.edge && b.share - a.share < DOUBT;
    (!is_in_doubt && !all.array_windows().any(coincide)).then_some(all)
}

/// The edge from a ring's leftmost corner, and how often the rings go round the ground on its right.
fn winding_beside(
    edges: &Edges,
    ring: Range<usize>,
    looks_left: &mut usize,
) -> Option<(usize, i32)> {
    let start = ring.start + leftmost(ring.clone().map(|edge| edges.line(edge).p0));
    let before = edges.line(if start > ring.start { start - 1 } else { ring.end - 1 });
    let Line { p0: corner, p1: after } = edges.line(start);
    let turn = (corner - before.p0).cross(after - corner);
    let mut winding = -i32::from(turn < 0.0);
    edges.each_near(Rect::new(f32::MIN.into(), corner.y, corner.x, corner.y), |edge, line| {
        let rise = i32::from(line.p1.y > corner.y) - i32::from(line.p0.y > corner.y);
        let is_passed = (line.p1 - line.p0).cross(corner - line.p0) * f64::from(rise) < 0.0;
        *looks_left = looks_left.saturating_sub(1);
        winding -= rise * i32::from(is_passed && !ring.contains(&edge));
    });
    (turn.abs() > DOUBT && *looks_left > 0).then_some((start, winding))
}

/// The index of the least of `points`, by x and then by y.
pub fn leftmost(points: impl Iterator<Item = Point>) -> usize {
    let least =
        points.enumerate().reduce(|a, b| if (b.1.x, b.1.y) < (a.1.x, a.1.y) { b } else { a });
    least.map_or(0, |(index, _)| index)
}
