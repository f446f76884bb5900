//! Cliffs on a chart: a face of fall lines, a brink and a shadow.

use super::Shape;
use crate::geom::{Line, Noise, Point, Rect, Vec2, clamped, depth_within, line, smoothstep};
use crate::map::role;
use crate::seed::Seed;

/// In tiles: how far a cliff reaches above its border, and how far below it.
const CLIFF: [f64; 2] = [0.85, 1.25];
/// Where the shadow of a cliff falls, in tiles.
const SHADOW: Vec2 = Vec2::new(1.5, 1.7);

/// The face, the brink and the shadow of a cliff along each line. It is about twice `zoom` wide.
pub fn cliffs(lines: Vec<Vec<Point>>, frame: Rect, zoom: f64) -> Vec<Shape> {
    let (crags, mut shapes) = (Noise::fractal(Seed::new("crags"), 3.4 * zoom, 2, 0.7), Vec::new());
    for points in lines {
        let reach = |at: Point| {
            [CLIFF[0] + 0.42 * crags.at(at), CLIFF[1] + 0.3 * crags.at(at + Vec2::new(50.0, 0.0))]
        };
        let falls = falls(&points, frame, zoom, reach, 10);
        let shadows = falls
            .chunk_by(|a, b| is_shaded(a) == is_shaded(b))
            .filter(|run| run.len() > 1 && is_shaded(&run[0]));
        shapes.extend(shadows.map(|run| {
            let cast = |fall: &Line| {
                Line::new(
                    fall.p0,
                    clamped(
                        fall.p1
                            + SHADOW
                                * zoom
                                * ((fall.p1 - fall.p0).length() / (2.1 * zoom)).min(1.0),
                        frame,
                    ),
                )
            };
            Shape { falls: Vec::new(), ..face(role::SHADE, run.iter().map(cast).collect()) }
        }));
        let brink = line::simplified(&falls.iter().map(|fall| fall.p0).collect::<Vec<_>>(), 0.015);
        shapes.push(Shape { role: role::BRINK.into(), lines: vec![brink], ..Shape::default() });
        shapes.push(face(role::CLIFF, falls));
    }
    shapes
}

fn is_shaded(fall: &Line) -> bool {
    (fall.p1 - fall.p0).dot(SHADOW) > 0.0
}

/// Lines across a border, whose low side is on its left. They shorten towards a loose end.
pub fn falls(
    points: &[Point],
    frame: Rect,
    zoom: f64,
    reach: impl Fn(Point) -> [f64; 2],
    calm: usize,
) -> Vec<Line> {
    const STEP: f64 = 0.4;
    let points = line::resampled(points, STEP * zoom);
    let (last, is_closed) = (points.len() - 1, points[0].distance(points[points.len() - 1]) < 1e-4);
    // A ring is smoothed with a copy on either side, so that it has no kink where it closes.
    let (course, offset) = if is_closed {
        ([&points[..last], &points[..last], &points[..]].concat(), last)
    } else {
        (points.clone(), 0)
    };
    let course = line::relaxed(course, calm);
    let fall = |index: usize| {
        let loose = [0, last]
            .into_iter()
            .filter(|&end| !is_closed && depth_within(frame, points[end]) > 0.1);
        let share = loose
            .map(|end| smoothstep(-1.2, 2.2, end.abs_diff(index) as f64 * STEP))
            .fold(1.0, f64::min);
        let (at, down) = (
            course[offset + index],
            line::tangent(&course, offset + index).turn_90() * zoom * share,
        );
        let [above, below] = reach(at);
        Line::new(clamped(at - down * above, frame), clamped(at + down * below, frame))
    };
    (0..=last).map(fall).collect()
}

pub fn face(role: &str, falls: Vec<Line>) -> Shape {
    let ring: Vec<Point> =
        falls.iter().map(|fall| fall.p0).chain(falls.iter().rev().map(|fall| fall.p1)).collect();
    Shape {
        role: role.into(),
        lines: vec![line::simplified(&line::closed(&ring), 0.015)],
        is_area: true,
        falls,
        ..Shape::default()
    }
}
