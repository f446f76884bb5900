//! Ellipses and convex polygons, the shapes that layouts are built from.

use super::{Point, Polygon, Rect, Vec2, bounds, heading};
use geo::ConvexHull;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug)]
pub struct Ellipse {
    pub centre: Point,
    /// Unit vector along the `long` half-axis.
    pub axis: Vec2,
    pub long: f64,
    pub short: f64,
}

impl Ellipse {
    pub fn new(centre: Point, long: f64, short: f64, angle: f64) -> Self {
        Self { centre, axis: heading(angle), long, short }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// The point of the rim at parameter `turn`, in radians from the long axis.
    pub fn rim(&self, turn: f64) -> Point {
        let circle = heading(turn);
        self.at(self.long * circle.x, self.short * circle.y)
    }

    /// Whether `point` is inside once both half-axes are shortened by `inset`.
    pub fn holds(&self, point: Point, inset: f64) -> bool {
        let offset = point - self.centre;
        let (long, short) = ((self.long - inset).max(0.05), (self.short - inset).max(0.05));
        Vec2::new(offset.dot(self.axis) / long, self.axis.cross(offset) / short).hypot2() <= 1.0
    }

    /// The point furthest in `direction`.
    pub fn support(&self, direction: Vec2) -> Point {
        let along = self.long * direction.dot(self.axis);
        let across = self.short * self.axis.cross(direction);
        let scale = Vec2::new(along, across).length().max(f64::MIN_POSITIVE).recip();
        self.at(self.long * along * scale, self.short * across * scale)
    }

    /// How far it reaches from the origin along the unit vector `direction`.
    pub fn reach(&self, direction: Vec2) -> f64 {
        let along = self.long * direction.dot(self.axis);
        let across = self.short * self.axis.cross(direction);
        self.centre.to_vec2().dot(direction) + Vec2::new(along, across).length()
    }

    pub fn bounds(&self) -> Rect {
        let half_width = Vec2::new(self.long * self.axis.x, self.short * self.axis.y).length();
        let half_height = Vec2::new(self.long * self.axis.y, self.short * self.axis.x).length();
        Rect::from_center_size(self.centre, (2.0 * half_width, 2.0 * half_height))
    }

    /// An inscribed ring of `corners` points.
    pub fn ring(&self, corners: usize) -> Vec<Point> {
        (0..corners).map(|corner| self.rim(TAU * corner as f64 / corners as f64)).collect()
    }

    fn at(&self, along: f64, across: f64) -> Point {
        self.centre + self.axis * along + self.axis.turn_90() * across
    }
}

#[derive(Clone, Debug)]
pub enum Convex {
    Ellipse(Ellipse),
    /// The convex polygon round these points, which may come in any order.
    Hull(Vec<Point>),
}

impl Convex {
    /// The point furthest in `direction`.
    pub fn support(&self, direction: Vec2) -> Point {
        match self {
            Self::Ellipse(ellipse) => ellipse.support(direction),
            Self::Hull(points) => points.iter().fold(points[0], |best, &point| {
                if (point - best).dot(direction) > 0.0 { point } else { best }
            }),
        }
    }

    /// Some point of the shape.
    pub fn anchor(&self) -> Point {
        match self {
            Self::Ellipse(ellipse) => ellipse.centre,
            Self::Hull(points) => points[0].midpoint(points[points.len() / 2]),
        }
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Ellipse(ellipse) => ellipse.bounds(),
            Self::Hull(points) => bounds(points.iter().copied()),
        }
    }

    /// An inscribed polygon. An ellipse gets few corners: facets look more like rock than curves do.
    pub fn polygon(&self) -> Polygon {
        let ring = match self {
            Self::Ellipse(ellipse) => ellipse.ring(8 + (ellipse.long * 1.3) as usize),
            Self::Hull(points) => {
                let points: geo::LineString = points.iter().map(|p| (p.x, p.y)).collect();
                let hull = points.convex_hull();
                hull.exterior().coords().map(|c| Point::new(c.x, c.y)).collect()
            }
        };
        Polygon::new(vec![ring])
    }
}
