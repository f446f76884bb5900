//! A tunnel: a chain of overlapping convex polygons on a winding line.

use super::{Cluster, Joints};
use crate::geom::{Convex, Point, Polygon, Vec2, heading, lerp, line, smoothstep, unit};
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
    /// Whether it was cut by hand, and so keeps one width and is hardly roughened.
    pub is_hewn: bool,
}

impl Course {
    /// The same course made narrower and straighter, by a `share` from 0 to 1, to fit a tight spot.
    pub fn tightened(self, share: f64) -> Self {
        Self {
            width: self.width.map(|width| lerp(width, NARROWEST, share)),
            swing: self.swing * (1.0 - share),
            flare: self.flare * (1.0 - share),
            joints: self.joints.filter(|_| share < 0.8),
            ..self
        }
    }
}

/// Leaves room for a way of 0.6 after the walls are roughened.
const NARROWEST: f64 = 1.05;
const STATION_STEP: f64 = 0.8;
const ROOT_LENGTH: f64 = 0.6;

#[derive(Clone, Debug)]
pub struct Tunnel {
    /// The centre line.
    pub spine: Vec<Point>,
    /// Half the width at each point of the spine.
    pub radii: Vec<f64>,
    pub is_hewn: bool,
    /// Points well inside what it starts and ends in, which its floor runs on to.
    roots: [Option<Point>; 2],
}

impl Tunnel {
    /// Straight between the points of `spine`.
    pub fn along(spine: Vec<Point>, radius: f64) -> Self {
        Self { radii: vec![radius; spine.len()], spine, is_hewn: false, roots: [None; 2] }
    }

    pub fn wind(from: Point, to: Point, course: Course, dice: &mut Dice) -> Self {
        let guide = match course.joints {
            Some(joints) => {
                line::smoothed(&line::subdivided(&dogleg(from, to, joints, dice), 2.2), 2)
            }
            None => vec![from, to],
        };
        Self::follow(&guide, course, dice)
    }

    /// Winds from side to side of `guide`.
    pub fn follow(guide: &[Point], course: Course, dice: &mut Dice) -> Self {
        let length = line::length(guide);
        let guide = line::resampled(guide, STATION_STEP);
        // A wide way needs wide bends, or its inner wall would fold.
        let (wavelength, phase) = (dice.between(5.0, 8.0) + 2.5 * course.width[1], dice.angle());
        let unevenness = if course.is_hewn { 0.0 } else { 0.28f64.min(0.5 / course.width[1]) };
        let swing = course.swing * dice.between(0.55, 1.0);
        let (width, swell, swell_phase) =
            (dice.within(course.width), dice.between(3.0, 5.5), dice.angle());
        let station = |(index, &point): (usize, &Point)| {
            let distance = length * index as f64 / (guide.len() - 1).max(1) as f64;
            let freedom = smoothstep(0.0, 2.5, distance.min(length - distance));
            let aside = swing * freedom * libm::sin(phase + TAU * distance / wavelength);
            let width =
                width * (1.0 + unevenness * libm::sin(swell_phase + TAU * distance / swell));
            (point + line::tangent(&guide, index).turn_90() * aside, width.max(NARROWEST) / 2.0)
        };
        let (spine, radii) = guide.iter().enumerate().map(station).unzip();
        Self { spine, radii, is_hewn: course.is_hewn, roots: [None; 2] }
    }

    /// Starts the spine where it last leaves `chamber`. `None` if it never does.
    pub fn out_of(mut self, chamber: &Cluster) -> Option<Self> {
        let inside = self.spine.iter().rposition(|&point| chamber.holds(point, 0.0))?;
        let (mut rim, mut outside) = (self.spine[inside], *self.spine.get(inside + 1)?);
        for _ in 0..4 {
            let middle = rim.midpoint(outside);
            if chamber.holds(middle, 0.0) { rim = middle } else { outside = middle }
        }
        // A very short first piece would point anywhere.
        let first = inside + usize::from(rim.distance(self.spine[inside + 1]) < 0.3);
        let root = self.spine[..=inside].iter().rfind(|&&point| point.distance(rim) > ROOT_LENGTH);
        self.roots[0] = Some(rim + unit(*root.unwrap_or(&self.spine[0]) - rim) * ROOT_LENGTH);
        self.spine.drain(..first);
        self.radii.drain(..first);
        self.spine[0] = rim;
        (self.spine.len() > 1).then_some(self)
    }

    /// Ends the spine where it first enters `chamber`.
    pub fn in_to(self, chamber: &Cluster) -> Option<Self> {
        self.reversed().out_of(chamber).map(Self::reversed)
    }

    fn reversed(mut self) -> Self {
        self.spine.reverse();
        self.radii.reverse();
        self.roots.reverse();
        self
    }

    pub fn flare(&mut self, share: f64) {
        let last = self.radii.len() - 1;
        for (index, radius) in self.radii.iter_mut().enumerate() {
            *radius *= 1.0 + share * smoothstep(1.5, 0.0, index.min(last - index) as f64);
        }
    }

    /// Narrows the tunnel evenly to a radius of `tip`, making it a dead end.
    pub fn taper(&mut self, tip: f64) {
        let last = (self.radii.len() - 1).max(1) as f64;
        for (index, radius) in self.radii.iter_mut().enumerate() {
            *radius = lerp(*radius, tip, index as f64 / last);
        }
    }

    /// One polygon between each two points of the spine, reaching past both except into a chamber.
    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = Convex> {
        let last = self.spine.len() - 1;
        (0..last).map(move |index| {
            let along = unit(self.spine[index + 1] - self.spine[index]);
            let end = |index: usize, outward: Vec2, is_rooted: bool| {
                let [right, a, b, left] = cap(self.spine[index], outward * self.radii[index]);
                if is_rooted { [right, right, left, left] } else { [right, a, b, left] }
            };
            let back = end(index, -along, index == 0 && self.roots[0].is_some());
            Convex::Hull(
                [back, end(index + 1, along, index + 1 == last && self.roots[1].is_some())]
                    .concat(),
            )
        })
    }

    /// The outside of the chain of pieces. Merging this is several times faster than merging each.
    pub fn outline(&self) -> Polygon {
        let mut stations: Vec<(Point, f64)> =
            self.spine.iter().copied().zip(self.radii.iter().copied()).collect();
        stations.splice(..0, self.roots[0].map(|root| (root, self.radii[0] * 0.85)));
        stations.extend(self.roots[1].map(|root| (root, self.radii[self.radii.len() - 1] * 0.85)));
        let (spine, radii): (Vec<Point>, Vec<f64>) = stations.into_iter().unzip();
        let (last, ahead) =
            (spine.len() - 1, |index: usize| line::tangent(&spine, index) * radii[index]);
        let side =
            |sign: f64| (1..last).map(|i| spine[i] + ahead(i).turn_90() * sign).collect::<Vec<_>>();
        let ring = cap(spine[0], -ahead(0))
            .into_iter()
            .chain(side(-1.0))
            .chain(cap(spine[last], ahead(last)));
        Polygon::new(vec![ring.chain(side(1.0).into_iter().rev()).collect()])
    }
}

/// A blunt end round `centre`, from its right to its left, with the length of `ahead` as its radius.
fn cap(centre: Point, ahead: Vec2) -> [Point; 4] {
    let aside = ahead.turn_90();
    [-aside, ahead * 0.85 - aside * 0.5, ahead * 0.85 + aside * 0.5, aside]
        .map(|corner| centre + corner)
}

fn dogleg(from: Point, to: Point, joints: Joints, dice: &mut Dice) -> [Point; 3] {
    let first = dice.count([0, 1]);
    let (a, b) = (heading(joints.angles[first]), heading(joints.angles[1 - first]));
    [from, from + a * ((to - from).cross(b) / a.cross(b)), to]
}
