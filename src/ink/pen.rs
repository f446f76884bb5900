//! Lines as a pen draws them.

use super::path::{add_line, add_ring};
use super::surface::Surface;
use crate::geom::LIGHT;
use crate::geom::{Noise, Point, Vec2, line, smoothstep, unit};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Pen;
use kurbo::BezPath;

/// Long straight edges are cut this short, so that they can swell and wobble too.
const LONGEST_STEP: f64 = 0.6;

/// Draws any number of lines with one pen.
pub struct Nib<'a> {
    surface: &'a Surface,
    pen: Pen,
    seed: Seed,
    pressure: Noise,
    tremor: Noise,
    filled: BezPath,
    stroked: BezPath,
}

impl<'a> Nib<'a> {
    pub fn new(surface: &'a Surface, pen: Pen, seed: Seed) -> Self {
        let (pressure, tremor) = (Noise::new(seed, 2.3), Noise::new(seed.nth(1), 2.8));
        Self {
            surface,
            pen,
            seed,
            pressure,
            tremor,
            filled: BezPath::new(),
            stroked: BezPath::new(),
        }
    }

    pub fn draw(&mut self, points: &[Point]) {
        if self.pen.loose > 0.0 {
            return loose_strokes(points, self.pen, self.seed)
                .iter()
                .for_each(|stroke| self.draw_one(stroke));
        }
        if self.pen.gauge == 0.0 {
            return self.draw_one(points);
        }
        for aside in [-self.pen.gauge / 2.0, self.pen.gauge / 2.0] {
            let beside =
                |index: usize| points[index] + line::tangent(points, index).turn_90() * aside;
            self.draw_one(&(0..points.len()).map(beside).collect::<Vec<_>>());
        }
    }

    fn draw_one(&mut self, points: &[Point]) {
        let pen = self.pen;
        let is_ribbon = pen.swell > 0.0 || pen.taper > 0.0 || pen.shadow > 0.0;
        let points = &line::rounded(points, pen.round)[..];
        let mut points = if is_ribbon || pen.wobble > 0.0 {
            line::subdivided(points, LONGEST_STEP)
        } else {
            points.to_vec()
        };
        if pen.wobble > 0.0 {
            points.iter_mut().for_each(|point| *point += self.tremor.vector(*point) * pen.wobble);
        }
        if pen.head > 0.0 {
            self.arrowhead(&points);
        }
        let dashes =
            if pen.dash[1] > 0.0 { dashes(&points, pen.dash, self.seed) } else { vec![points] };
        for dash in dashes {
            if is_ribbon { self.ribbon(&dash) } else { add_line(&mut self.stroked, dash) }
        }
    }

    pub fn finish(self, color: Color) -> Vec<Item> {
        let rim = self.rim();
        let filled =
            self.surface.item(self.filled, Some(color), (rim > 0.0).then_some((color, rim)));
        filled
            .into_iter()
            .chain(self.surface.item(self.stroked, None, Some((color, self.pen.width))))
            .collect()
    }

    /// A broad ribbon is drawn narrower and then outlined, which rounds its corners as ink does.
    fn rim(&self) -> f64 {
        let rim = self.pen.width * 0.45;
        if self.surface.printable(rim) > rim { 0.0 } else { rim }
    }

    fn arrowhead(&mut self, points: &[Point]) {
        let tip = points[points.len() - 1];
        let back = points
            .iter()
            .rev()
            .find(|point| point.distance(tip) >= self.pen.head)
            .unwrap_or(&points[0]);
        let ahead = unit(tip - *back) * self.pen.head;
        let aside = ahead.turn_90() * 0.55;
        add_ring(
            &mut self.filled,
            [
                tip + ahead * 0.7,
                tip - ahead * 0.7 + aside,
                tip - ahead * 0.35,
                tip - ahead * 0.7 - aside,
            ],
        );
    }

    /// A filled outline whose width follows the pressure of the hand.
    fn ribbon(&mut self, points: &[Point]) {
        let last = points.len() - 1;
        let is_closed = last > 2 && points[0] == points[last];
        let (length, mut travelled) = (line::length(points), 0.0);
        let mut sides = [Vec::with_capacity(last + 8), Vec::with_capacity(last + 8)];
        for (index, &point) in points[..if is_closed { last } else { last + 1 }].iter().enumerate()
        {
            let before = if index > 0 {
                Some(points[index - 1])
            } else {
                is_closed.then(|| points[last - 1])
            };
            travelled += before.map_or(0.0, |before| before.distance(point));
            let arriving = before.map(|before| unit(point - before));
            let leaving = points.get(index + 1).map(|&after| unit(after - point));
            let (Some(arriving), Some(leaving)) = (arriving.or(leaving), leaving.or(arriving))
            else {
                return;
            };

            // Masonry is ruled with a steadier hand, and a thin shadow leaves its doors their jambs.
            let floor = self.surface.cover.node(point + (arriving + leaving).turn_90() * 0.1);
            let freedom = if self.surface.is_built[floor] { 0.4 } else { 1.0 };
            let mut width =
                self.pen.width * (1.0 + freedom * self.pen.swell * 1.3 * self.pressure.at(point));
            let mut shadow = freedom
                * self.pen.shadow
                * smoothstep(-0.1, 0.9, (arriving + leaving).turn_90().dot(LIGHT) / 2.0);
            if !is_closed && self.pen.taper > 0.0 {
                let share =
                    smoothstep(-0.35, 1.0, travelled.min(length - travelled) / self.pen.taper);
                (width, shadow) = (width * share, shadow * share);
            }
            let half = (self.surface.printable(width) - self.rim()).max(0.0) / 2.0;
            for (side, (sign, half)) in sides.iter_mut().zip([(1.0, half + shadow), (-1.0, half)]) {
                side.extend(corner(arriving, leaving, sign).map(|offset| point + offset * half));
            }
        }
        let [left, mut right] = sides;
        right.reverse();
        if is_closed {
            add_ring(&mut self.filled, right);
            add_ring(&mut self.filled, left);
        } else {
            add_ring(&mut self.filled, right.into_iter().chain(left));
        }
    }
}

/// The offsets of one side of a unit ribbon at a bend: a mitre, or a blunt tip outside a sharp one.
fn corner(arriving: Vec2, leaving: Vec2, side: f64) -> impl Iterator<Item = Vec2> {
    let (first, second) = (arriving.turn_90() * side, leaving.turn_90() * side);
    let straightness = arriving.dot(leaving);
    let offsets = if straightness < 0.3 && arriving.cross(leaving) * side < 0.0 {
        [Some(first + arriving * 0.55), Some(second - leaving * 0.55)]
    } else {
        [Some((first + second) / (1.0 + straightness).max(0.5)), None]
    };
    offsets.into_iter().flatten()
}

/// A line as someone sketches it: in short strokes that cut corners, overshoot and miss each other.
fn loose_strokes(points: &[Point], pen: Pen, seed: Seed) -> Vec<Vec<Point>> {
    const STEP: f64 = 0.25;
    let (points, mut dice) =
        (line::relaxed(line::resampled(points, STEP), 1), seed.near(points[0]).dice());
    let (mut strokes, mut start) = (Vec::new(), 0);
    while start + 1 < points.len() {
        let end = (start + 2 + (pen.loose / STEP * dice.between(0.5, 1.4)) as usize)
            .min(points.len() - 1);
        let [from, to] = [0; 2].map(|_| dice.seed().offset() * pen.wobble);
        let slip = |index: usize| {
            points[index] + from.lerp(to, (index - start) as f64 / (end - start) as f64)
        };
        let mut stroke: Vec<Point> = (start..=end).map(slip).collect();
        let last = stroke.len() - 1;
        stroke.push(stroke[last] + line::tangent(&stroke, last) * dice.between(0.05, 0.45));
        stroke.insert(0, stroke[0] - line::tangent(&stroke, 0) * dice.between(0.05, 0.3));
        strokes.push(stroke);
        start = end;
    }
    strokes
}

/// The drawn stretches of a dashed line, a little uneven in length.
pub fn dashes(points: &[Point], [drawn, skipped]: [f64; 2], seed: Seed) -> Vec<Vec<Point>> {
    let mut dice = seed.near(points[0]).dice();
    let mut dashes: Vec<Vec<Point>> = Vec::new();
    let mut left_to_draw = 0.0;
    line::walk(points, 0.0, |step| {
        match dashes.last_mut() {
            Some(dash) if left_to_draw > 0.0 || dash.len() == 1 => dash.push(step.at),
            _ => {
                dashes.push(vec![step.at]);
                left_to_draw = drawn * dice.between(0.7, 1.3) + 1e-3;
            }
        }
        if left_to_draw <= 1e-3 {
            left_to_draw = 0.0;
            return skipped * dice.between(0.75, 1.25);
        }
        let stride = (left_to_draw / (left_to_draw / 0.3).ceil()).max(1e-3);
        left_to_draw = (left_to_draw - stride).max(1e-6);
        stride
    });
    dashes.retain(|dash| dash.len() > 1);
    dashes
}
