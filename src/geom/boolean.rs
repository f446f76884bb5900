//! Set operations on polygons. Plain cases are overlaid here, and the rest go through geo.

use super::overlay::{Rings, leftmost};
use super::{Point, Polygon, Rect, bounds, signed_area};
use geo::buffer::{BufferStyle, LineJoin};
use geo::{BooleanOps, Buffer};

/// Rings smaller than this are rounding debris, and one placed first can flip geo's fill rule.
const SLIVER_AREA: f64 = 1e-3;

pub fn union<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> Vec<Polygon> {
    union_by(polygons, |rings| rings)
}

/// The same, but quicker for pieces that share whole edges.
pub fn joined<'a>(pieces: impl IntoIterator<Item = &'a Polygon>) -> Vec<Polygon> {
    union_by(pieces, Rings::welded)
}

fn union_by<'a>(
    polygons: impl IntoIterator<Item = &'a Polygon>,
    prepare: fn(Rings) -> Rings,
) -> Vec<Polygon> {
    let polygons: Vec<&Polygon> = polygons.into_iter().collect();
    overlaid(prepare(rings_of(&polygons)), 1)
        .unwrap_or_else(|| from_geo(&geo::unary_union(&to_geo(polygons, whole))))
}

fn rings_of(polygons: &[&Polygon]) -> Rings {
    Rings::new(polygons.iter().flat_map(|polygon| polygon.rings()))
}

/// What `rings` cover so many `times`, if they cross cleanly and any holes are in one polygon.
fn overlaid(rings: Rings, times: i32) -> Option<Vec<Polygon>> {
    let mut outlines = rings.covered(times)?;
    outlines.retain(|ring| signed_area(ring).abs() > SLIVER_AREA);
    // Then the order that the shapes came in leaves no trace.
    for ring in &mut outlines {
        let start = leftmost(ring.iter().copied());
        ring.rotate_left(start);
        drop_straight_corners(ring);
    }
    outlines.sort_by(|a, b| a[0].x.total_cmp(&b[0].x).then(a[0].y.total_cmp(&b[0].y)));
    match outlines.iter().filter(|ring| signed_area(ring) > 0.0).count() {
        1 => Some(vec![Polygon::new(outlines)]),
        outers if outers < outlines.len() => None,
        _ => Some(outlines.into_iter().map(|ring| Polygon::new(vec![ring])).collect()),
    }
}

/// Keeps the first, which must be a true corner.
fn drop_straight_corners(ring: &mut Vec<Point>) {
    let mut kept = 1;
    for index in 1..ring.len() {
        let (before, corner, after) =
            (ring[kept - 1], ring[index], *ring.get(index + 1).unwrap_or(&ring[0]));
        ring[kept] = corner;
        kept += usize::from((corner - before).cross(after - corner) != 0.0);
    }
    ring.truncate(kept);
}

/// What lies both in one of `a` and in one of `b`.
pub fn intersection<'a>(
    a: impl IntoIterator<Item = &'a Polygon>,
    b: impl IntoIterator<Item = &'a Polygon>,
) -> Vec<Polygon> {
    let (a, b): (Vec<&Polygon>, Vec<&Polygon>) = (a.into_iter().collect(), b.into_iter().collect());
    if let (&[a], &[b]) = (&a[..], &b[..])
        && let Some(shared) = overlaid(rings_of(&[a, b]), 2)
    {
        return shared;
    }
    let area = bounds(a.iter().flat_map(|polygon| polygon.outer()).copied()).inflate(0.1, 0.1);
    let b = to_geo(b, |ring| near(ring, area));
    combine(to_geo(a, whole), b, geo::OpType::Intersection)
}

/// What lies in one of `a` and in none of `b`.
pub fn difference<'a>(
    a: impl IntoIterator<Item = &'a Polygon>,
    b: impl IntoIterator<Item = &'a Polygon>,
) -> Vec<Polygon> {
    combine(to_geo(a, whole), to_geo(b, whole), geo::OpType::Difference)
}

/// `polygon` as a map can store it, in as many pieces as that takes. Rounding its corners can make
/// two that were very close touch or cross, and drawing it in by a hair parts them again.
pub fn storable(polygon: &Polygon) -> Vec<Polygon> {
    const HAIR: f64 = 0.015;
    if let Some(whole) = polygon.rounded().or_else(|| polygon.tidied()) {
        return vec![whole];
    }
    let style = BufferStyle::new(-HAIR).line_join(LineJoin::Bevel);
    from_geo(&to_geo([polygon], whole).buffer_with_style(style)).iter().flat_map(storable).collect()
}

fn combine(a: geo::MultiPolygon, b: geo::MultiPolygon, operation: geo::OpType) -> Vec<Polygon> {
    from_geo(&a.boolean_op_with_fill_rule(&b, operation, geo::bool_ops::FillRule::NonZero))
}

fn to_geo<'a>(
    polygons: impl IntoIterator<Item = &'a Polygon>,
    ring: impl Fn(&[Point]) -> geo::LineString,
) -> geo::MultiPolygon {
    let polygon = |polygon: &Polygon| {
        let holes = polygon.rings()[1..].iter().map(|hole| ring(hole)).collect();
        geo::Polygon::new(ring(polygon.outer()), holes)
    };
    polygons.into_iter().filter(|polygon| polygon.area() > SLIVER_AREA).map(polygon).collect()
}

fn whole(ring: &[Point]) -> geo::LineString {
    ring.iter().chain(ring.first()).map(|point| (point.x, point.y)).collect()
}

/// A ring that is the same within `area`, but cuts straight across wherever it stays to one side.
fn near(ring: &[Point], area: Rect) -> geo::LineString {
    let sides = |Point { x, y }: Point| {
        let beyond = [x < area.x0, x > area.x1, y < area.y0, y > area.y1];
        beyond.into_iter().fold(0, |sides, is_beyond| sides << 1 | u8::from(is_beyond))
    };
    let mut kept: Vec<Point> = Vec::with_capacity(ring.len());
    for &point in ring {
        if let [.., before, last] = kept[..]
            && sides(before) & sides(last) & sides(point) != 0
        {
            kept.pop();
        }
        kept.push(point);
    }
    whole(&kept)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Ellipse, Noise, square};
    use crate::seed::Seed;

    #[test]
    fn an_intersection_is_what_a_difference_takes_away() {
        let mut dice = Seed::new("boolean").dice();
        let area = |polygons: Vec<Polygon>| polygons.iter().map(Polygon::area).sum::<f64>();
        for _ in 0..200 {
            let [small, large] = [2.0, 9.0].map(|radius| {
                let (centre, dents) = (dice.seed().offset() * 4.0, Noise::new(dice.seed(), 3.0));
                Polygon::dented_disc(centre.to_point(), radius, 80, |at| 0.4 + 0.4 * dents.at(at))
            });
            let parts =
                area(intersection([&small], [&large])) + area(difference([&small], [&large]));
            assert!((parts - small.area()).abs() < 0.01, "{parts} of {}", small.area());
        }
    }

    /// The area that lies in one of the two and not in the other.
    fn mismatch(a: &[Polygon], b: &[Polygon]) -> f64 {
        difference(a, b).iter().chain(&difference(b, a)).map(Polygon::area).sum()
    }

    #[test]
    fn an_overlay_is_what_geo_makes() {
        let (mut dice, mut overlays) = (Seed::new("overlay").dice(), [0; 2]);
        for case in 0..1200 {
            // On a coarse grid, corners and edges often coincide.
            let grid = [1e9, 100.0, 2.0][case % 3];
            let mut shape = || {
                let (centre, radius) =
                    ((dice.seed().offset() * 4.0).to_point(), dice.between(2.0, 4.0));
                let mut ring = |radius, corners| -> Vec<Point> {
                    let rim =
                        Ellipse::new(centre, radius, radius * 0.8, dice.angle()).ring(corners);
                    rim.iter()
                        .map(|&at| ((at.to_vec2() * grid).round() / grid).to_point())
                        .collect()
                };
                let rings = [ring(radius + 1.0, 7), ring(radius * 0.3, 4)];
                Polygon::new(rings[..1 + case % 2].to_vec())
            };
            let shapes: Vec<Polygon> = (0..2 + case % 5).map(|_| shape()).collect();
            let all: Vec<&Polygon> = shapes.iter().collect();
            let merged = geo::unary_union(&to_geo(&shapes, whole));
            let [a, b] = [0, 1].map(|index| to_geo([all[index]], whole));
            let expected = [from_geo(&merged), combine(a, b, geo::OpType::Intersection)];
            let made = [overlaid(rings_of(&all), 1), overlaid(rings_of(&all[..2]), 2)];
            for ((made, expected), count) in made.into_iter().zip(expected).zip(&mut overlays) {
                let Some(made) = made else { continue };
                assert_eq!(made.len(), expected.len(), "case {case}");
                assert!(mismatch(&made, &expected) < 0.01, "case {case}");
                *count += 1;
            }
        }
        assert!(overlays.iter().all(|count| (700..1200).contains(count)), "{overlays:?}");
    }

    #[test]
    fn a_long_row_of_rings_is_left_to_geo() {
        let cell = |x| Polygon::rectangle(square(Point::new(3.0 * f64::from(x), 0.0), 1.0));
        let row: Vec<Polygon> = (0..1000).map(cell).collect();
        assert!(rings_of(&row.iter().collect::<Vec<_>>()).covered(1).is_none());
        assert_eq!(union(&row).len(), 1000);
    }

    #[test]
    fn pieces_that_share_edges_are_joined_round_their_holes() {
        let cells = (0..9).filter(|&cell| cell != 4).map(|cell| (cell % 3, cell / 3));
        let cell = |(x, y)| Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0));
        let pieces: Vec<Polygon> = cells.map(cell).map(Polygon::rectangle).collect();
        let rings = rings_of(&pieces.iter().collect::<Vec<_>>());
        let [floor] = &overlaid(rings.welded(), 1).unwrap()[..] else { panic!("several floors") };
        assert_eq!(floor.rings().iter().map(Vec::len).collect::<Vec<_>>(), [4, 4]);
        assert_eq!(floor.area(), 8.0);
    }
}
