//! A chamber's first shape: overlapping ellipses.

use crate::geom::{Convex, Ellipse, Point, Rect, Vec2, heading, min_by_cost};
use crate::seed::Dice;
use std::f64::consts::PI;

/// The two directions in which the rock has cracked. Shapes that follow them look related.
#[derive(Clone, Copy, Debug)]
pub struct Joints {
    pub angles: [f64; 2],
    /// How far, in radians, a shape may stray from its joint.
    pub stray: f64,
}

impl Joints {
    pub fn roll(stray: f64, dice: &mut Dice) -> Self {
        let first = dice.angle();
        Self { angles: [first, first + dice.between(60.0, 85.0).to_radians()], stray }
    }

    /// An angle along either joint, either way.
    pub fn follow(&self, dice: &mut Dice) -> f64 {
        *dice.pick(&self.angles) + *dice.pick(&[0.0, PI]) + dice.spread(self.stray)
    }
}

/// The proportions of a cluster.
#[derive(Clone, Copy, Debug)]
pub struct Lobes {
    pub count: [usize; 2],
    /// A lobe's mean radius, as a share of the cluster's.
    pub size: [f64; 2],
    /// Long axis over short.
    pub stretch: [f64; 2],
    /// The same for the core, where that differs.
    pub core_stretch: Option<f64>,
}

/// Ellipses that each overlap an earlier one. The first is the core.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub ellipses: Vec<Ellipse>,
}

/// No lobe is thinner than this, so that someone can walk into each.
const MIN_HALF_AXIS: f64 = 0.7;

impl Cluster {
    /// A cluster at the origin with about the area of a circle of `radius`.
    pub fn grow(radius: f64, lobes: Lobes, joints: Joints, dice: &mut Dice) -> Self {
        let ellipse = |centre, radius: f64, stretch: Option<f64>, dice: &mut Dice| {
            let stretch = stretch.unwrap_or_else(|| dice.within(lobes.stretch)).sqrt();
            let short = (radius / stretch).max(MIN_HALF_AXIS);
            Ellipse::new(centre, (radius * stretch).max(short), short, joints.follow(dice))
        };
        let mut cluster =
            Self { ellipses: vec![ellipse(Point::ZERO, radius * 0.86, lobes.core_stretch, dice)] };
        for _ in 0..dice.count(lobes.count) {
            let centre = cluster.point_on_rim(dice);
            cluster.ellipses.push(ellipse(centre, radius * dice.within(lobes.size), None, dice));
        }
        cluster
    }

    /// A point just inside the outer rim, more often the core's so that lobes seldom form chains.
    pub fn point_on_rim(&self, dice: &mut Dice) -> Point {
        let mut point = self.centre();
        for _ in 0..12 {
            let host = if dice.chance(0.6) { &self.ellipses[0] } else { dice.pick(&self.ellipses) };
            point = host.rim(dice.angle()).lerp(host.centre, 0.12);
            if !self
                .ellipses
                .iter()
                .any(|other| !std::ptr::eq(other, host) && other.holds(point, 0.0))
            {
                break;
            }
        }
        point
    }

    pub fn centre(&self) -> Point {
        self.ellipses[0].centre
    }

    pub fn moved(&self, by: Vec2) -> Self {
        Self { ellipses: self.ellipses.iter().map(|ellipse| ellipse.moved(by)).collect() }
    }

    /// Turned about its centre until its core lies along `angle`.
    pub fn aligned(&self, angle: f64) -> Self {
        let (centre, from, to) = (self.centre(), self.ellipses[0].axis, heading(angle));
        let turned = |own: Vec2| to * own.dot(from) + to.turn_90() * from.cross(own);
        let ellipse = |own: &Ellipse| Ellipse {
            centre: centre + turned(own.centre - centre),
            axis: turned(own.axis),
            ..*own
        };
        Self { ellipses: self.ellipses.iter().map(ellipse).collect() }
    }

    pub fn disc(centre: Point, radius: f64) -> Self {
        Self { ellipses: vec![Ellipse::new(centre, radius, radius, 0.0)] }
    }

    pub fn shapes(&self) -> impl Iterator<Item = Convex> {
        self.ellipses.iter().copied().map(Convex::Ellipse)
    }

    pub fn bounds(&self) -> Rect {
        self.ellipses.iter().fold(self.ellipses[0].bounds(), |all, one| all.union(one.bounds()))
    }

    /// Whether `point` is about `inset` or more inside one of the ellipses.
    pub fn holds(&self, point: Point, inset: f64) -> bool {
        self.ellipses.iter().any(|ellipse| ellipse.holds(point, inset))
    }

    /// The ellipse that reaches furthest in `direction`.
    pub fn foremost(&self, direction: Vec2) -> &Ellipse {
        min_by_cost(&self.ellipses, |ellipse| -ellipse.reach(direction))
            .unwrap_or(&self.ellipses[0])
    }

    /// How far the cluster reaches from its centre along the unit vector `direction`.
    pub fn reach(&self, direction: Vec2) -> f64 {
        let reaches = self.ellipses.iter().map(|ellipse| ellipse.reach(direction));
        reaches.fold(f64::MIN, f64::max) - self.centre().to_vec2().dot(direction)
    }
}
