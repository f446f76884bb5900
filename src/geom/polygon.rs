//! A polygon with holes.

use super::{Edges, Line, Point, Rect, Vec2, bounds, line, offset, quantise};
use std::borrow::Cow;
use std::f64::consts::FRAC_PI_2;

/// The outer ring, then the holes. Rings do not repeat their first point, and have the inside on
/// their left.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    rings: Vec<Vec<Point>>,
}

impl Polygon {
    /// Takes at least one ring, closed or not, wound either way.
    pub fn new(mut rings: Vec<Vec<Point>>) -> Self {
        for (index, ring) in rings.iter_mut().enumerate() {
            ring.dedup();
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
            }
            if (signed_area(ring) > 0.0) != (index == 0) {
                ring.reverse();
            }
        }
        Self { rings }
    }

    pub fn rectangle(Rect { x0, y0, x1, y1 }: Rect) -> Self {
        Self::new(vec![[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).to_vec()])
    }

    /// A disc with each corner drawn towards its centre by the share that `dent` gives there.
    pub fn dented_disc(
        centre: Point,
        radius: f64,
        corners: usize,
        dent: impl Fn(Point) -> f64,
    ) -> Self {
        let rim = super::Ellipse::new(centre, radius, radius, 0.0).ring(corners);
        Self::new(vec![rim.into_iter().map(|corner| corner.lerp(centre, dent(corner))).collect()])
    }

    pub fn rings(&self) -> &[Vec<Point>] {
        &self.rings
    }

    pub fn outer(&self) -> &[Point] {
        &self.rings[0]
    }

    pub fn edges(&self) -> impl Iterator<Item = Line> + Clone {
        self.rings.iter().flat_map(|ring| ring_edges(ring))
    }

    pub fn area(&self) -> f64 {
        self.rings.iter().map(|ring| signed_area(ring)).sum()
    }

    /// The centre of the area within the outer ring.
    pub fn centroid(&self) -> Point {
        let origin = self.outer()[0];
        let moment = |edge: Line| {
            ((edge.p0 - origin) + (edge.p1 - origin)) * (edge.p0 - origin).cross(edge.p1 - origin)
        };
        origin
            + ring_edges(self.outer()).map(moment).sum::<Vec2>() / (6.0 * signed_area(self.outer()))
    }

    /// A room's floor without any long blind tunnel, which would mislead about its size and its middle.
    pub fn body(&self) -> Cow<'_, Self> {
        /// In cells: half the width of such a tunnel, and its least length.
        const TUNNEL: [f64; 2] = [0.8, 3.0];
        let whole = self.bounds();
        // Most rooms fill their bounds too well to have one, and offsets are slow.
        let core = (self.area() < 0.5 * whole.area()).then(|| {
            let solid = Self::new(vec![self.outer().to_vec()]);
            largest(offset(&offset([&solid], -TUNNEL[0], false), TUNNEL[0] + 0.2, false))
        });
        let is_body = |core: &Self| {
            let lost = whole.size() - core.bounds().size();
            lost.max_side() > TUNNEL[1] && core.area() > 0.25 * self.area()
        };
        core.flatten().filter(is_body).map_or(Cow::Borrowed(self), Cow::Owned)
    }

    pub fn bounds(&self) -> Rect {
        bounds(self.outer().iter().copied())
    }

    pub fn contains(&self, point: Point) -> bool {
        let is_crossed = |edge: &Line| {
            (edge.p0.y > point.y) != (edge.p1.y > point.y)
                && ((edge.p1 - edge.p0).cross(point - edge.p0) > 0.0) == (edge.p1.y > edge.p0.y)
        };
        self.edges().filter(is_crossed).count() % 2 == 1
    }

    /// The polygon between the sides of a polyline, with the half-width at each of its points.
    pub fn ribbon(spine: &[Point], radius: impl Fn(usize) -> f64) -> Self {
        let side = |index: usize, sign: f64| {
            spine[index] + line::tangent(spine, index).turn_90() * radius(index) * sign
        };
        let left = (0..spine.len()).rev().map(|index| side(index, 1.0));
        Self::new(vec![(0..spine.len()).map(|index| side(index, -1.0)).chain(left).collect()])
    }

    /// A corner next to where the outline crosses itself, if it does.
    pub fn self_crossing(&self) -> Option<Point> {
        Edges::new(self.edges()).crossed().next().map(|edge| edge.p0)
    }

    /// [`rounded`](Self::rounded), and without the needless corners that clipping leaves.
    pub fn tidied(&self) -> Option<Self> {
        let ring = |ring: &Vec<Point>| line::simplified(&line::closed(ring), 0.015);
        Self::new(self.rings.iter().map(ring).collect()).rounded()
    }

    /// The polygon as a map stores it, without specks of holes. `None` if it is itself a speck, or
    /// if rounding has made it cross itself, which [`storable`](super::storable) mends.
    pub fn rounded(&self) -> Option<Self> {
        let is_speck = |ring: &[Point]| signed_area(ring).abs() <= 0.01;
        let mut rounded = Some(self.quantised()).filter(|own| !is_speck(own.outer()))?;
        rounded.rings.retain(|ring| !is_speck(ring));
        rounded.self_crossing().is_none().then_some(rounded)
    }

    pub fn quantised(&self) -> Self {
        Self::new(
            self.rings.iter().map(|ring| ring.iter().copied().map(quantise).collect()).collect(),
        )
    }
}

pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = Line> + Clone {
    let closing = ring.last().map(|&last| Line::new(last, ring[0]));
    line::segments(ring).chain(closing)
}

/// The piece with the most area.
pub fn largest(pieces: Vec<Polygon>) -> Option<Polygon> {
    super::min_by_cost(pieces, |piece| -piece.area())
}

pub const COLUMN_RADIUS: f64 = 0.24;

/// The hole that a built column makes in a floor.
pub fn column(centre: Point) -> Vec<Point> {
    super::Ellipse::new(centre, COLUMN_RADIUS, COLUMN_RADIUS, 0.0).ring(8)
}

/// A round room in a box of an odd number of cells, with a flat one cell long in the middle of each
/// side, where a door can be.
pub fn rotunda(area: Rect) -> Vec<Point> {
    let half = area.width().min(area.height()) / 2.0;
    let (radius, start) = (Vec2::new(half, 0.5).length(), super::angle_of(Vec2::new(half, 0.5)));
    let sweep = FRAC_PI_2 - 2.0 * start;
    let steps = (sweep * radius / 0.42).round().max(1.0);
    let corner = |quarter: usize, step: usize| {
        let out = super::heading(FRAC_PI_2 * quarter as f64 + start + sweep * step as f64 / steps)
            * radius
            / half
            / 2.0;
        quantise(area.center() + Vec2::new(out.x * area.width(), out.y * area.height()))
    };
    (0..4).flat_map(|quarter| (0..=steps as usize).map(move |step| corner(quarter, step))).collect()
}

/// Positive when the ring's inside is on its left.
pub fn signed_area(ring: &[Point]) -> f64 {
    ring_edges(ring).map(|edge| (edge.p0 - ring[0]).cross(edge.p1 - ring[0])).sum::<f64>() / 2.0
}
