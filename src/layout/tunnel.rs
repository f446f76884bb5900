//! A tunnel: a chain of overlapping convex polygons on a winding line.

use super::Joints;
use crate::geom::{Convex, Point, heading, lerp, line, smoothstep, unit};
use crate::seed::Dice;
use std::f64::consts::TAU;

/// How a tunnel runs.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub width: [f64; 2],
    /// How far it winds to each side.
    pub swing: f64,
    /// How much wider it is at its ends, as a share of its width.
    pub flare: f64,
    /// When set, it runs along one joint and then the other, rather than straight for its goal.
    pub joints: Option<Joints>,
}

impl Course {
    /// The same course made narrower and straighter, by a `share` from 0 to 1, to fit a tight spot.
    pub fn tightened(self, share: f64) -> Self {
        Self {
            width: self.width.map(|width| lerp(width, NARROWEST, share)),
            swing: self.swing * (1.0 - share),
            flare: self.flare * (1.0 - share),
            joints: self.joints.filter(|_| share < 0.8),
        }
    }
}

/// Leaves room for a way of 0.6 after the walls are roughened.
const NARROWEST: f64 = 1.05;
const STATION_STEP: f64 = 0.8;

#[derive(Clone, Debug)]
pub struct Tunnel {
    /// The centre line.
    pub spine: Vec<Point>,
    /// Half the width at each point of the spine.
    pub radii: Vec<f64>,
}

impl Tunnel {
    pub fn wind(from: Point, to: Point, course: Course, dice: &mut Dice) -> Self {
        let guide = match course.joints {
            Some(joints) => {
                line::smoothed(&line::subdivided(&dogleg(from, to, joints, dice), 1.6), 1)
            }
            None => vec![from, to],
        };
        let length = line::length(&guide);
        let guide = line::resampled(&guide, STATION_STEP);
        let (wavelength, phase) = (dice.between(5.0, 8.0), dice.angle());
        let swing = course.swing * dice.between(0.55, 1.0);
        let (width, swell, swell_phase) =
            (dice.within(course.width), dice.between(3.0, 5.5), dice.angle());
        let station = |(index, &point): (usize, &Point)| {
            let distance = length * index as f64 / (guide.len() - 1).max(1) as f64;
            let freedom = smoothstep(0.0, 2.5, distance.min(length - distance));
            let aside = swing * freedom * libm::sin(phase + TAU * distance / wavelength);
            let width = width * (1.0 + 0.28 * libm::sin(swell_phase + TAU * distance / swell));
            (point + line::tangent(&guide, index).turn_90() * aside, width.max(NARROWEST) / 2.0)
        };
        let (spine, radii) = guide.iter().enumerate().map(station).unzip();
        Self { spine, radii }
    }

    /// Drops the lengths that lie deep inside what the tunnel starts and ends in.
    pub fn trim(&mut self, in_start: impl Fn(Point) -> bool, in_end: impl Fn(Point) -> bool) {
        let last = self.spine.iter().position(|&p| in_end(p)).unwrap_or(self.spine.len() - 1);
        let first = self.spine[..last].iter().rposition(|&p| in_start(p)).unwrap_or(0);
        self.spine = self.spine[first..=last].to_vec();
        self.radii = self.radii[first..=last].to_vec();
    }

    pub fn flare(&mut self, share: f64) {
        let last = self.radii.len() - 1;
        for (index, radius) in self.radii.iter_mut().enumerate() {
            *radius *= 1.0 + share * smoothstep(2.0, 0.0, index.min(last - index) as f64);
        }
    }

    /// Narrows the tunnel evenly to a radius of `tip`, making it a dead end.
    pub fn taper(&mut self, tip: f64) {
        let last = (self.radii.len() - 1).max(1) as f64;
        for (index, radius) in self.radii.iter_mut().enumerate() {
            *radius = lerp(*radius, tip, index as f64 / last);
        }
    }

    /// One polygon between each two points of the spine, reaching past both.
    pub fn pieces(&self) -> impl Iterator<Item = Convex> {
        self.spine.windows(2).zip(self.radii.windows(2)).map(|(ends, radii)| {
            let along = unit(ends[1] - ends[0]);
            let cap = |end: usize, outward: f64| {
                let (ahead, aside) = (along * radii[end] * outward, along.turn_90() * radii[end]);
                let corners =
                    [aside, ahead * 0.85 + aside * 0.5, ahead * 0.85 - aside * 0.5, -aside];
                corners.map(|corner| ends[end] + corner)
            };
            Convex::Hull([cap(0, -1.0), cap(1, 1.0)].concat())
        })
    }
}

fn dogleg(from: Point, to: Point, joints: Joints, dice: &mut Dice) -> [Point; 3] {
    let first = dice.count([0, 1]);
    let (a, b) = (heading(joints.angles[first]), heading(joints.angles[1 - first]));
    [from, from + a * ((to - from).cross(b) / a.cross(b)), to]
}
