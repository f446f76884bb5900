//! Segments and polylines.

use super::{Line, Point, Rect, Vec2, unit};
use lyon::algorithms::walk::{Pattern, WalkerEvent, walk_along_path};

pub fn segments(points: &[Point]) -> impl Iterator<Item = Line> + Clone {
    points.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}

pub fn length(points: &[Point]) -> f64 {
    segments(points).map(|segment| segment.p0.distance(segment.p1)).sum()
}

/// The runs of two or more `points` that all pass `test`.
pub fn runs(points: &[Point], test: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    points.split(|&point| !test(point)).filter(|run| run.len() > 1).map(<[Point]>::to_vec).collect()
}

/// The runs of a ring between the edges that are gaps. With no gap, one that ends at its first point.
pub fn ring_runs(ring: &[Point], is_gap: impl Fn(&Line) -> bool) -> Vec<Vec<Point>> {
    let mut edges: Vec<Line> = super::ring_edges(ring).collect();
    let first_gap = edges.iter().position(&is_gap).unwrap_or(0);
    edges.rotate_left(first_gap);
    let points = |run: &[Line]| {
        Some(std::iter::once(run.first()?.p0).chain(run.iter().map(|edge| edge.p1)).collect())
    };
    edges.split(is_gap).filter_map(points).collect()
}

/// The part of a ring on the side of a line where `depth` is not negative (Sutherland and Hodgman). It keeps its winding.
pub fn ring_where(ring: &[Point], depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let kept = |Line { p0, p1 }: Line| {
        let (from, to) = (depth(p0), depth(p1));
        let crossing = ((from < 0.0) != (to < 0.0)).then(|| p0.lerp(p1, from / (from - to)));
        crossing.into_iter().chain((to >= 0.0).then_some(p1))
    };
    super::ring_edges(ring).flat_map(kept).collect()
}

/// A ring as a line that ends at its first point.
pub fn closed(ring: &[Point]) -> Vec<Point> {
    ring.iter().chain(ring.first()).copied().collect()
}

/// The same polyline without the points that move it by less than `tolerance`, by Ramer, Douglas and Peucker's method.
/// geo's measures with the platform's `hypot`, and so breaks ties differently from one system to another.
pub fn simplified(points: &[Point], tolerance: f64) -> Vec<Point> {
    let mut kept: Vec<Point> = points.first().copied().into_iter().collect();
    let mut spans = if points.len() > 1 { vec![(0, points.len() - 1)] } else { Vec::new() };
    while let Some((first, last)) = spans.pop() {
        let chord = Line::new(points[first], points[last]);
        let off = |at: usize| (nearest_on(chord, points[at]).distance_squared(points[at]), at);
        match (first + 1..last).map(off).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((square, at)) if square > tolerance * tolerance => {
                spans.extend([(at, last), (first, at)])
            }
            _ => kept.push(points[last]),
        }
    }
    kept
}

/// Draws each point towards its neighbours `rounds` times, keeping both ends.
pub fn relaxed(mut points: Vec<Point>, rounds: usize) -> Vec<Point> {
    for _ in 0..rounds {
        let Some(mut before) = points.first().copied() else { break };
        for index in 1..points.len() - 1 {
            let drawn = points[index].midpoint(before.midpoint(points[index + 1]));
            before = std::mem::replace(&mut points[index], drawn);
        }
    }
    points
}

pub fn nearest_on(segment: Line, point: Point) -> Point {
    let along = segment.p1 - segment.p0;
    let share = (point - segment.p0).dot(along) / along.hypot2().max(f64::MIN_POSITIVE);
    segment.p0 + along * share.clamp(0.0, 1.0)
}

/// The point of a polyline that is nearest to `point`.
pub fn nearest_of(points: &[Point], point: Point) -> Point {
    let nearest = segments(points).map(|segment| nearest_on(segment, point));
    super::min_by_cost(nearest, |on| on.distance_squared(point)).unwrap_or(point)
}

pub fn distance_to(segment: Line, point: Point) -> f64 {
    nearest_on(segment, point).distance(point)
}

pub fn distance_to_nearest(segments: impl Iterator<Item = Line>, point: Point) -> f64 {
    let squares = segments.map(|segment| nearest_on(segment, point).distance_squared(point));
    squares.reduce(f64::min).map_or(f64::MAX, f64::sqrt)
}

/// How far along `a`, from 0 to 1, it crosses `b`. A line through the joint of two segments crosses
/// exactly one of them.
pub fn crossing(a: Line, b: Line) -> Option<f64> {
    let (along_a, along_b) = (a.p1 - a.p0, b.p1 - b.p0);
    if (along_a.cross(b.p0 - a.p0) > 0.0) == (along_a.cross(b.p1 - a.p0) > 0.0) {
        return None;
    }
    let share = (b.p0 - a.p0).cross(along_b) / along_a.cross(along_b);
    (0.0..=1.0).contains(&share).then_some(share)
}

pub fn gap(a: Line, b: Line) -> f64 {
    if crossing(a, b).is_some() {
        return 0.0;
    }
    let ends = [(a, b.p0), (a, b.p1), (b, a.p0), (b, a.p1)];
    let squares = ends.map(|(segment, end)| nearest_on(segment, end).distance_squared(end));
    squares.into_iter().fold(f64::MAX, f64::min).sqrt()
}

/// The unit direction of a polyline at its `index`th point.
pub fn tangent(points: &[Point], index: usize) -> Vec2 {
    unit(points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)])
}

/// The same polyline with no segment longer than `step`.
pub fn subdivided(points: &[Point], step: f64) -> Vec<Point> {
    let mut result = Vec::with_capacity(points.len() + 16);
    result.extend(points.first());
    for segment in segments(points) {
        if segment.p0.distance_squared(segment.p1) > step * step {
            let parts = (segment.p0.distance(segment.p1) / step).ceil();
            result.extend(
                (1..parts as u32).map(|i| segment.p0.lerp(segment.p1, f64::from(i) / parts)),
            );
        }
        result.push(segment.p1);
    }
    result
}

/// Cuts every corner `rounds` times (Chaikin), keeping both ends.
pub fn smoothed(points: &[Point], rounds: usize) -> Vec<Point> {
    (0..rounds).fold(points.to_vec(), |points, _| {
        let cuts = segments(&points).flat_map(|s| [s.p0.lerp(s.p1, 0.25), s.p0.lerp(s.p1, 0.75)]);
        points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
    })
}

/// Cuts each marked corner back by up to `radius`. A line that ends at its first point stays closed.
pub fn rounded(points: &[Point], radius: f64) -> Vec<Point> {
    let mut result = Vec::with_capacity(points.len() * 2);
    result.extend(points.first());
    for corner in points.windows(3) {
        let (back, on) = (corner[0] - corner[1], corner[2] - corner[1]);
        let lengths = [back.length().max(1e-12), on.length().max(1e-12)];
        let bend = back.dot(on) / (lengths[0] * lengths[1]);
        if radius <= 0.0 || bend < -0.88 {
            result.push(corner[1]);
            continue;
        }
        let [from, to] = [(back, lengths[0]), (on, lengths[1])]
            .map(|(arm, length)| corner[1] + arm * (radius / length).min(0.36));
        result.push(from);
        result.extend((bend > -0.3).then(|| from.midpoint(to).midpoint(corner[1])));
        result.push(to);
    }
    result.extend(points.iter().skip(1).last());
    result
}

/// A place on a walked line.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub at: Point,
    pub tangent: Vec2,
}

/// Walks a polyline from `start` along it. `visit` gives the distance to the next step.
pub fn walk(points: &[Point], start: f64, visit: impl FnMut(Step) -> f64) {
    struct Visitor<F>(Point, F);
    impl<F: FnMut(Step) -> f64> Pattern for Visitor<F> {
        fn next(&mut self, event: WalkerEvent) -> Option<f32> {
            let at = self.0 + Vec2::new(event.position.x.into(), event.position.y.into());
            let tangent = unit(Vec2::new(event.tangent.x.into(), event.tangent.y.into()));
            Some(self.1(Step { at, tangent }) as f32)
        }
    }
    // Relative to the first point, since lyon works in f32.
    let Some(&origin) = points.first() else { return };
    let local: Vec<_> = points
        .iter()
        .map(|&p| lyon::math::point((p.x - origin.x) as f32, (p.y - origin.y) as f32))
        .collect();
    let path = lyon::path::Polygon { points: &local, closed: false };
    walk_along_path(path.path_events(), start as f32, 0.01, &mut Visitor(origin, visit));
}

/// Points at even steps of about `step` along a polyline, both ends included.
pub fn resampled(points: &[Point], step: f64) -> Vec<Point> {
    let total = length(points);
    let parts = (total / step).round().max(1.0);
    let mut result = Vec::with_capacity(parts as usize + 1);
    walk(points, 0.0, |step| {
        result.push(step.at);
        (total / parts).max(1e-3)
    });
    result.truncate(parts as usize);
    result.extend(points.last());
    result
}

/// How far a point lies inside each side of `area`.
pub fn depths_within(area: Rect, Point { x, y }: Point) -> [f64; 4] {
    [x - area.x0, y - area.y0, area.x1 - x, area.y1 - y]
}

/// The part of a segment that lies in `area` (Liang and Barsky).
pub fn part_within(segment: Line, area: Rect) -> Option<Line> {
    let Line { p0, p1 } = segment;
    let (mut start, mut end) = (0.0, 1.0);
    for (from, to) in depths_within(area, p0).into_iter().zip(depths_within(area, p1)) {
        match (from < 0.0, to < 0.0) {
            (true, true) => return None,
            (true, false) => start = f64::max(start, from / (from - to)),
            (false, true) => end = f64::min(end, from / (from - to)),
            (false, false) => {}
        }
    }
    (start <= end)
        .then(|| Line::new(p0.lerp(p1, start), if end < 1.0 { p0.lerp(p1, end) } else { p1 }))
}

/// The parts of a polyline that lie in `area`.
pub fn runs_within(points: &[Point], area: Rect) -> Vec<Vec<Point>> {
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for Line { p0, p1 } in segments(points).filter_map(|segment| part_within(segment, area)) {
        match runs.last_mut().filter(|run| run.last() == Some(&p0)) {
            Some(run) => run.push(p1),
            None => runs.push(vec![p0, p1]),
        }
    }
    runs
}
