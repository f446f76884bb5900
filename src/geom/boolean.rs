//! Set operations on polygons, through geo.

use super::{Point, Polygon, signed_area};
use geo::BooleanOps;

/// Rings smaller than this are rounding debris, and one placed first can flip geo's fill rule.
const SLIVER_AREA: f64 = 1e-3;

pub fn union<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> Vec<Polygon> {
    from_geo(&geo::unary_union(&to_geo(polygons)))
}

/// What lies both in one of `a` and in one of `b`.
pub fn intersection<'a>(
    a: impl IntoIterator<Item = &'a Polygon>,
    b: impl IntoIterator<Item = &'a Polygon>,
) -> Vec<Polygon> {
    combine(to_geo(a), to_geo(b), geo::OpType::Intersection)
}

/// What lies in one of `a` and in none of `b`.
pub fn difference<'a>(
    a: impl IntoIterator<Item = &'a Polygon>,
    b: impl IntoIterator<Item = &'a Polygon>,
) -> Vec<Polygon> {
    combine(to_geo(a), to_geo(b), geo::OpType::Difference)
}

fn combine(a: geo::MultiPolygon, b: geo::MultiPolygon, operation: geo::OpType) -> Vec<Polygon> {
    from_geo(&a.boolean_op_with_fill_rule(&b, operation, geo::bool_ops::FillRule::NonZero))
}

fn to_geo<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> geo::MultiPolygon {
    let ring = |ring: &Vec<Point>| ring.iter().map(|p| (p.x, p.y)).collect::<geo::LineString>();
    let whole = polygons.into_iter().filter(|polygon| polygon.area() > SLIVER_AREA);
    whole
        .map(|p| geo::Polygon::new(ring(&p.rings()[0]), p.rings()[1..].iter().map(ring).collect()))
        .collect()
}

fn from_geo(polygons: &geo::MultiPolygon) -> Vec<Polygon> {
    let ring = |ring: &geo::LineString| {
        let points: Vec<Point> = ring.coords().map(|c| Point::new(c.x, c.y)).collect();
        (signed_area(&points).abs() > SLIVER_AREA).then_some(points)
    };
    let polygon = |polygon: &geo::Polygon| {
        let holes = polygon.interiors().iter().filter_map(ring);
        Some(Polygon::new(std::iter::once(ring(polygon.exterior())?).chain(holes).collect()))
    };
    polygons.iter().filter_map(polygon).collect()
}
