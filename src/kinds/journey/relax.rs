//! Knots joined by strings of beads, which wind and spread out without ever passing through each other.

use crate::geom::{
    Line, Noise, Point, Rect, Vec2, bounds, clamped, lerp, line, smoothstep, square, unit,
};
use crate::seed::Seed;
use std::f64::consts::PI;
use std::ops::Range;

/// The room that is wanted between two strings, and between a knot and a string or another knot.
const GAPS: [f64; 3] = [2.3, 1.4, 2.6];
/// Beads are closer than the gaps and move less than this at a time, so they cannot slip past.
const LONGEST_MOVE: f64 = 0.22;
/// Neighbours are found so many times, and each time beads move so many times.
const ROUNDS: [usize; 2] = [8, 6];

#[derive(Clone, Copy)]
pub struct Knot {
    pub at: Point,
    pub wish: Point,
    pub radius: f64,
    pub is_fixed: bool,
}

#[derive(Clone, Copy)]
enum Part {
    Knot,
    Post,
    /// Its string, its share of the way along it, and how far it wishes to be to one side.
    Bead {
        string: usize,
        share: f64,
        sway: f64,
    },
}

pub struct Web {
    /// The knots first, and then beads and posts.
    points: Vec<(Knot, Part)>,
    /// The two knots of each, and its beads.
    strings: Vec<([usize; 2], Range<usize>)>,
}

impl Web {
    pub fn new(knots: Vec<Knot>) -> Self {
        Self {
            points: knots.into_iter().map(|knot| (knot, Part::Knot)).collect(),
            strings: Vec::new(),
        }
    }

    /// Joins two knots by a string that starts out along `course`, and wishes to wind by `swing`.
    pub fn string(&mut self, ends: [usize; 2], course: &[Point], swing: f64, seed: Seed) {
        let (course, length, first) =
            (line::resampled(course, 1.0), line::length(course), self.points.len());
        // A long string runs beside others from the same knot, so it takes its bends from the ground.
        let (ground, across) =
            (Noise::new(seed, 11.0), unit(course[course.len() - 1] - course[0]).turn_90());
        let (own, hand) = (1.0 - smoothstep(8.0, 13.0, length), seed.nth(first).offset());
        for (index, &at) in course.iter().enumerate().take(course.len() - 1).skip(1) {
            let share = index as f64 / (course.len() - 1) as f64;
            let bends = hand.x.signum() * libm::sin(2.0 * PI * share) + 0.8 * hand.y;
            let sway = swing
                * libm::sin(PI * share).sqrt()
                * lerp(2.0 * ground.vector(at).dot(across), bends, own);
            self.points.push((
                Knot { at, wish: at, radius: 0.0, is_fixed: false },
                Part::Bead { string: self.strings.len(), share, sway },
            ));
        }
        self.strings.push((ends, first..self.points.len()));
    }

    /// Adds a fixed disc that all else keeps off.
    pub fn post(&mut self, at: Point, radius: f64) {
        self.points.push((Knot { at, wish: at, radius, is_fixed: true }, Part::Post));
    }

    pub fn knots(&self) -> impl Iterator<Item = Knot> {
        self.points.iter().take_while(|(_, part)| matches!(part, Part::Knot)).map(|(knot, _)| *knot)
    }

    /// Every knot and bead.
    pub fn discs(&self) -> impl Iterator<Item = (Point, f64)> {
        let own = self.points.iter().filter(|(_, part)| !matches!(part, Part::Post));
        own.map(|(point, _)| (point.at, point.radius))
    }

    pub fn lines(&self) -> Vec<Vec<Point>> {
        (0..self.strings.len())
            .map(|string| {
                // Strings run straight under their knots, where they are closest.
                let ends = self.strings[string].0.map(|knot| self.points[knot].0);
                let mut points = line::smoothed(&self.course(string), 2);
                points.retain(|&point| {
                    ends.iter()
                        .all(|knot| point == knot.at || point.distance(knot.at) > 0.8 * knot.radius)
                });
                line::simplified(&points, 0.015)
            })
            .collect()
    }

    fn at(&self, index: usize) -> Point {
        self.points[index].0.at
    }

    fn course(&self, string: usize) -> Vec<Point> {
        let ([from, to], beads) = &self.strings[string];
        [*from].into_iter().chain(beads.clone()).chain([*to]).map(|index| self.at(index)).collect()
    }

    pub fn relax(&mut self, frame: Rect) {
        for round in 0..ROUNDS[0] {
            // Shorter moves at the end let crowded beads come to rest.
            let longest = LONGEST_MOVE * (0.3 * (ROUNDS[0] - round) as f64 - 0.1).min(1.0);
            let pairs = self.neighbours();
            for _ in 0..ROUNDS[1] {
                let mut moves = self.pulls();
                for &(a, b, wanted) in &pairs {
                    let apart = self.at(a) - self.at(b);
                    if apart.hypot2() < wanted * wanted {
                        let push = unit(apart) * (wanted - apart.length()) * 0.3;
                        moves[a] += push;
                        moves[b] -= push;
                    }
                }
                for ((point, _), by) in
                    self.points.iter_mut().zip(moves).filter(|((point, _), _)| !point.is_fixed)
                {
                    point.at = clamped(
                        point.at + by * (longest / by.length()).min(1.0),
                        frame.inset(-point.radius),
                    );
                }
            }
        }
    }

    /// Each point's: towards where it wishes to be, and for a bead towards the middle of its neighbours.
    fn pulls(&self) -> Vec<Vec2> {
        let mut pulls: Vec<Vec2> =
            self.points.iter().map(|(point, _)| (point.wish - point.at) * 0.12).collect();
        for (ends, beads) in &self.strings {
            let [from, to] = ends.map(|knot| self.at(knot));
            let (across, mut before) = (unit(to - from).turn_90(), from);
            for index in beads.clone() {
                let (Knot { at, .. }, Part::Bead { share, sway, .. }) = self.points[index] else {
                    continue;
                };
                let after = if index + 1 == beads.end { to } else { self.at(index + 1) };
                let wish = from.lerp(to, share) + across * sway;
                (pulls[index], before) =
                    ((wish - at) * 0.12 + (before.midpoint(after) - at) * 0.33, at);
            }
        }
        pulls
    }

    /// Each pair that may soon be too near, with the distance that it wants.
    fn neighbours(&self) -> Vec<(usize, usize, f64)> {
        const SLACK: f64 = 1.0;
        let reach = |index: usize| self.points[index].0.radius + (GAPS[2] + SLACK) / 2.0;
        let mut order: Vec<(Rect, usize)> = (0..self.points.len())
            .map(|index| (square(self.at(index), reach(index)), index))
            .collect();
        order.sort_unstable_by(|a, b| a.0.y0.total_cmp(&b.0.y0).then(a.1.cmp(&b.1)));
        let mut pairs = Vec::new();
        for (done, &(own, a)) in order.iter().enumerate() {
            for &(other, b) in order[done + 1..].iter().take_while(|(other, _)| other.y0 < own.y1) {
                if (other.x0 < own.x1) & (own.x0 < other.x1)
                    && let Some(wanted) = self.wanted(a.min(b), a.max(b))
                    && self.at(a).distance_squared(self.at(b)) < (wanted + SLACK).powi(2)
                {
                    pairs.push((a, b, wanted));
                }
            }
        }
        pairs
    }

    fn wanted(&self, a: usize, b: usize) -> Option<f64> {
        let ((first, one), (second, other)) = (self.points[a], self.points[b]);
        let gap = match (one, other) {
            _ if first.is_fixed && second.is_fixed => return None,
            (Part::Knot, Part::Knot) => GAPS[2],
            (Part::Knot, Part::Bead { string, .. }) => {
                (!self.strings[string].0.contains(&a)).then_some(GAPS[1])?
            }
            (Part::Bead { string, .. }, Part::Bead { string: rival, .. }) if string == rival => {
                return None;
            }
            // Strings that leave one knot want an angle between them.
            (Part::Bead { string, .. }, Part::Bead { string: rival, .. }) => {
                self.shared(string, rival).map_or(GAPS[0], |knot| {
                    (0.75 * first.at.distance(self.at(knot)).min(second.at.distance(self.at(knot))))
                        .min(GAPS[0])
                })
            }
            (Part::Knot, _) => 0.7,
            _ => 1.0,
        };
        Some(first.radius + second.radius + gap)
    }

    fn shared(&self, a: usize, b: usize) -> Option<usize> {
        self.strings[a].0.into_iter().find(|knot| self.strings[b].0.contains(knot))
    }

    /// Whether there is clear ground between all knots and the strings' `courses`, but where a string ends.
    pub fn is_clear(&self, courses: &[Vec<Point>]) -> bool {
        let (boxes, knots): (Vec<Rect>, Vec<Knot>) = (
            courses.iter().map(|course| bounds(course.iter().copied()).inflate(0.5, 0.5)).collect(),
            self.knots().collect(),
        );
        let are_apart = |a: usize, b: usize| {
            let hub = self.shared(a, b).map(|knot| self.points[knot].0);
            let is_spoke =
                |step: Line| hub.is_some_and(|hub| hub.at == step.p0 || hub.at == step.p1);
            let least = |step: Line| {
                hub.map_or(1.0, |hub| {
                    (0.2 * (line::distance_to(step, hub.at) - hub.radius)).clamp(0.04, 1.0)
                })
            };
            let area = |step: Line| Rect::from_points(step.p0, step.p1).inflate(0.5, 0.5);
            line::segments(&courses[a]).filter(|&step| boxes[b].overlaps(area(step))).all(|one| {
                let mut near =
                    line::segments(&courses[b]).filter(|&other| area(one).overlaps(area(other)));
                near.all(|other| {
                    (is_spoke(one) && is_spoke(other))
                        || line::gap(one, other) > least(one).min(least(other))
                })
            })
        };
        let is_passed = |index: usize, knot: &Knot, string: usize| {
            self.strings[string].0.contains(&index)
                || !boxes[string].inflate(knot.radius, knot.radius).contains(knot.at)
                || line::distance_to_nearest(line::segments(&courses[string]), knot.at)
                    > knot.radius + 0.5
        };
        (0..courses.len()).all(|a| (0..a).all(|b| !boxes[a].overlaps(boxes[b]) || are_apart(a, b)))
            && knots.iter().enumerate().all(|(index, knot)| {
                (0..courses.len()).all(|string| is_passed(index, knot, string))
                    && knots[..index]
                        .iter()
                        .all(|other| other.at.distance(knot.at) > other.radius + knot.radius + 1.0)
            })
    }
}
