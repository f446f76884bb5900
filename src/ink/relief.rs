//! Gives flat shapes height, with sides that are lighter or darker as they face the light.

use super::path::add_ring;
use super::surface::Surface;
use crate::geom::{
    LIGHT, Line, Point, Rect, Vec2, clamped, heading, ring_edges, signed_area, unit,
};
use crate::scene::{Color, Item};
use crate::seed::Dice;
use kurbo::BezPath;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// Tones are whole numbers of this, so that many faces share a path.
const TONE: f64 = 0.05;
/// In square cells. A smaller stone has no facets.
const PEBBLE: f64 = 0.03;
/// In cells: the dark line round a rock.
const OUTLINE: f64 = 0.02;

/// `color` in more light or, below 0, in less. Light is warm and shade is cool.
pub fn toned(color: Color, tone: f64) -> Color {
    let tone = (tone / TONE).round() * TONE;
    let lit = |(own, gain): (u8, f64)| (f64::from(own) * (1.0 + tone * gain)).round() as u8;
    let [red, green, blue] = color.rgb;
    Color { rgb: [(red, 1.0), (green, 0.97), (blue, 0.86)].map(lit), ..color }
}

/// From 1 for a side that looks `out` toward the light, to -1.
fn facing(out: Vec2) -> f64 {
    -unit(out).dot(LIGHT)
}

/// A ring with each side moved in by the `width` for how it faces the light.
pub fn inset(ring: &[Point], width: impl Fn(f64) -> f64) -> Vec<Point> {
    let (count, hand) = (ring.len(), signed_area(ring).signum());
    let corner = |index: usize| {
        let [before, at, after] = [count - 1, 0, 1].map(|by| ring[(index + by) % count]);
        let [a, b] = [at - before, after - at].map(|along| unit(along).turn_90() * hand);
        at + (a * width(facing(-a)) + b * width(facing(-b))) / (1.0 + a.dot(b)).max(0.7)
    };
    (0..count).map(corner).collect()
}

/// The outline of a stone whose longest radius is `long`.
pub fn boulder(centre: Point, long: Vec2, dice: &mut Dice) -> Vec<Point> {
    let corners = dice.count(if long.length() < 0.12 { [5, 6] } else { [6, 9] });
    let (turn, short) = (dice.angle(), long.turn_90() * dice.between(0.58, 0.92));
    let corner = |index: usize| {
        let out = heading(turn + TAU * (index as f64 + dice.spread(0.34)) / corners as f64);
        centre + (long * out.x + short * out.y) * dice.between(0.86, 1.12)
    };
    (0..corners).map(corner).collect()
}

/// With one more corner in each side, which but for the first `fixed` is a little off its line.
fn kinked(ring: &[Point], fixed: usize, dice: &mut Dice) -> Vec<Point> {
    let side = |(index, edge): (usize, Line)| {
        let aside = (edge.p1 - edge.p0).turn_90() * dice.spread(0.13) * f64::from(index >= fixed);
        [edge.p0, edge.p0.lerp(edge.p1, dice.between(0.25, 0.75)) + aside]
    };
    ring_edges(ring).enumerate().flat_map(side).collect()
}

/// The parts of a solid, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Shadow(u8),
    Outline,
    Body,
    Side,
    Top,
    Rim,
    Cap,
    Detail,
    Crack,
}

/// Gathers many solids into a few paths. Those of one stage must not overlap.
pub struct Solids {
    paths: BTreeMap<(usize, Part, Color), BezPath>,
    /// Nothing is drawn beyond it.
    area: Rect,
    /// How much sides differ in tone.
    relief: f64,
    pub stage: usize,
}

impl Solids {
    pub fn new(area: Rect, relief: f64) -> Self {
        Self { paths: BTreeMap::new(), area, relief, stage: 0 }
    }

    pub fn add(&mut self, part: Part, color: Color, ring: impl IntoIterator<Item = Point>) {
        let mut ring: Vec<Point> = ring.into_iter().map(|at| clamped(at, self.area)).collect();
        // Wound alike, so that none cancels another.
        if signed_area(&ring) < 0.0 {
            ring.reverse();
        }
        add_ring(self.paths.entry((self.stage, part, color)).or_default(), ring);
    }

    /// A soft shadow, `length` away from the light.
    pub fn shadow(&mut self, ring: &[Point], length: f64) {
        let coats = if length > 0.05 { 2 } else { 1 };
        for coat in 0..coats {
            let reach = length * f64::from(coat + 1) / f64::from(coats);
            let cast = inset(ring, |facing| -reach * (0.3 + 0.7 * (-facing).max(0.0)));
            self.add(
                Part::Shadow(coat),
                Color::SHADOW.with_opacity(0.25 - 0.035 * f64::from(coats)),
                cast,
            );
        }
    }

    /// A rock whose chiselled sides rise toward `peak`. Its first `fixed` sides stay exactly where they are.
    pub fn rock(
        &mut self,
        corners: &[Point],
        fixed: usize,
        peak: Point,
        color: Color,
        dice: &mut Dice,
    ) {
        let (count, hand, area) =
            (corners.len(), signed_area(corners).signum(), signed_area(corners).abs());
        let (line, relief) = (OUTLINE.min(0.1 * area.sqrt()), self.relief);
        let ring = if area < PEBBLE { corners.to_vec() } else { kinked(corners, fixed, dice) };
        self.add(
            Part::Outline,
            toned(color, -0.72),
            inset(&ring, |facing| line * (0.45 * facing - 1.0)),
        );
        if area < PEBBLE {
            self.add(Part::Body, toned(color, -0.4 * relief), ring.iter().copied());
            let top = inset(&ring, |facing| area.sqrt() * (0.13 - 0.12 * facing));
            return self.add(Part::Top, toned(color, 0.3 * relief), top);
        }
        let slope = dice.between(0.22, 0.45);
        let top: Vec<Point> =
            corners.iter().map(|at| at.lerp(peak, slope + dice.spread(0.14))).collect();
        let top = kinked(&top, 0, dice);
        for (index, edge) in ring_edges(corners).enumerate() {
            let tone =
                relief * (facing((edge.p0 - edge.p1).turn_90() * hand) - 0.2 + dice.spread(0.15));
            let [start, middle, end] = [0, 1, 2].map(|by| (2 * index + by) % (2 * count));
            self.add(
                Part::Side,
                toned(color, tone),
                [ring[start], ring[middle], ring[end], top[end], top[middle], top[start]],
            );
            if edge.length() > 0.3 && dice.chance(0.6) {
                let cleft = [
                    ring[middle].lerp(ring[start], 0.2 * dice.unit()),
                    ring[middle].lerp(ring[end], 0.25),
                    top[middle],
                ];
                self.add(Part::Top, toned(color, tone - 0.4 * relief), cleft);
            }
        }
        let tone = relief * dice.between(0.05, 0.4);
        let rim = inset(&top, |facing| -line * facing.max(0.0));
        self.add(Part::Rim, toned(color, tone + 0.6 * relief), rim);
        self.add(Part::Cap, toned(color, tone), top.iter().copied());
        if area > 0.15 {
            // The top is split, and one side has settled.
            let first = dice.count([0, 2 * count - 1]);
            let half: Vec<Point> =
                top.iter().cycle().skip(first).take(count + 1).copied().collect();
            let (from, to) = (half[count], half[0]);
            let bends = [0.3, 0.55, 0.75].map(|share| {
                from.lerp(to, share) + heading(dice.angle()) * 0.1 * from.distance(to)
            });
            self.add(
                Part::Detail,
                toned(color, tone - 0.16 * relief),
                half.into_iter().chain(bends),
            );
            let gape = unit(to - from).turn_90() * line * 0.7;
            self.add(
                Part::Crack,
                toned(color, -0.5),
                [
                    from,
                    bends[0],
                    bends[1],
                    bends[2],
                    bends[1] + gape * 0.6,
                    bends[0] + gape,
                    from + gape,
                ],
            );
        }
    }

    /// A flat stone whose edges are worn off by `bevel`.
    pub fn slab(&mut self, ring: &[Point], bevel: f64, color: Color) {
        let bevel = bevel.min(0.3 * thickness(ring));
        self.add(Part::Body, toned(color, -0.6 * self.relief), ring.iter().copied());
        let lit = inset(ring, |facing| 1.2 * bevel * (-facing).max(0.0));
        self.add(Part::Side, toned(color, 0.5 * self.relief), lit.iter().copied());
        self.add(Part::Top, color, inset(&lit, |facing| 0.7 * bevel * facing.max(0.0)));
    }

    pub fn items(self, surface: &Surface) -> Vec<Item> {
        let item = |((_, _, color), path)| surface.item(path, Some(color), None);
        self.paths.into_iter().filter_map(item).collect()
    }
}

/// The radius of a disc, or the width of a strip.
pub fn thickness(ring: &[Point]) -> f64 {
    2.0 * signed_area(ring).abs()
        / ring_edges(ring).map(|edge| edge.length()).sum::<f64>().max(1e-9)
}
