//! Paths of straight lines and true circular arcs.

use super::{Line, Point, Vec2, line, min_by_cost, unit};
use kurbo::{BezPath, PathEl, SvgArc};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Move(Point),
    Line(Point),
    /// Less than a half circle. Its centre is on the left if `radius` is positive.
    Arc {
        to: Point,
        radius: f64,
    },
    Close,
}

#[derive(Clone, Debug, Default)]
pub struct ArcPath(pub Vec<Piece>);

/// The same way in as few level, upright and 45° lines as keep within `tolerance` of it.
pub fn octilinear(points: &[Point], tolerance: f64) -> Vec<Point> {
    let (from, to) = (points[0], points[points.len() - 1]);
    let run = to - from;
    let diagonal = Vec2::new(run.x.signum(), run.y.signum()) * run.x.abs().min(run.y.abs());
    let stray = |elbow: &Point| {
        let distances = points
            .iter()
            .map(|&point| line::distance_to_nearest(line::segments(&[from, *elbow, to]), point));
        distances.fold(0.0, f64::max)
    };
    match min_by_cost([from + diagonal, to - diagonal], stray) {
        Some(elbow) if points.len() == 2 || stray(&elbow) <= tolerance => vec![from, elbow, to],
        _ => {
            let chord = Line::new(from, to);
            let split =
                min_by_cost(1..points.len() - 1, |&index| -line::distance_to(chord, points[index]))
                    .unwrap_or(1);
            [
                &octilinear(&points[..=split], tolerance)[..],
                &octilinear(&points[split..], tolerance)[1..],
            ]
            .concat()
        }
    }
}

impl ArcPath {
    /// A polyline with each corner rounded by an arc that starts up to `reach` before it.
    pub fn rounded(points: &[Point], reach: f64) -> Self {
        let points = line::simplified(points, 1e-6);
        let mut pieces = vec![Piece::Move(points[0])];
        for corner in points.windows(3) {
            let (arriving, leaving) = (corner[1] - corner[0], corner[2] - corner[1]);
            let cut = reach.min(arriving.length().min(leaving.length()) / 2.0);
            let (arriving, leaving) = (unit(arriving), unit(leaving));
            let radius = cut * (1.0 + arriving.dot(leaving)) / arriving.cross(leaving);
            if radius.abs() > 1e-3 && radius.is_finite() {
                let start = corner[1] - arriving * cut;
                let is_there = matches!(pieces.last(), Some(Piece::Arc { to, .. }) if to.distance(start) < 1e-6);
                pieces.extend((!is_there).then_some(Piece::Line(start)));
                pieces.push(Piece::Arc { to: corner[1] + leaving * cut, radius });
            } else {
                pieces.push(Piece::Line(corner[1]));
            }
        }
        pieces.push(Piece::Line(points[points.len() - 1]));
        Self(pieces)
    }

    /// The same with cubic curves for arcs, for formats that have none.
    pub fn curves(&self) -> BezPath {
        let (mut path, mut from) = (BezPath::new(), Point::ZERO);
        for &piece in &self.0 {
            match piece {
                Piece::Move(to) => path.move_to(to),
                Piece::Line(to) => path.line_to(to),
                Piece::Arc { to, radius } => {
                    let radii = Vec2::new(radius.abs(), radius.abs());
                    let arc = SvgArc {
                        from,
                        to,
                        radii,
                        x_rotation: 0.0,
                        large_arc: false,
                        sweep: radius > 0.0,
                    };
                    match kurbo::Arc::from_svg_arc(&arc) {
                        Some(arc) => path.extend(arc.append_iter(0.002)),
                        None => path.line_to(to),
                    }
                }
                Piece::Close => path.close_path(),
            }
            from = path.elements().last().and_then(PathEl::end_point).unwrap_or(from);
        }
        path
    }

    /// Each part as a polyline, with an arc in three chords.
    pub fn lines(&self) -> Vec<Vec<Point>> {
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for &piece in &self.0 {
            match (piece, lines.last_mut()) {
                (Piece::Line(to), Some(line)) => line.push(to),
                (Piece::Arc { to, radius }, Some(line)) => {
                    let from = line[line.len() - 1];
                    let rise = (radius * radius - from.distance_squared(to) / 4.0).max(0.0).sqrt();
                    let centre =
                        from.midpoint(to) + unit(to - from).turn_90() * rise.copysign(radius);
                    let on_arc =
                        |share| centre + unit(from.lerp(to, share) - centre) * radius.abs();
                    line.extend([on_arc(0.35), on_arc(0.65), to]);
                }
                (Piece::Move(to), _) => lines.push(vec![to]),
                _ => {}
            }
        }
        lines
    }
}
