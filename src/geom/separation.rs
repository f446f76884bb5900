//! The separating-axis test.
//!
//! Two convex shapes are more than `clearance` apart exactly when their shadows on some axis are.
//! Edge normals are not enough to find that axis: an ellipse has none, and two corners can face each
//! other. So each failed axis picks the next, towards the nearest pair of points found so far (the
//! Gilbert–Johnson–Keerthi step). An axis bounds the gap from below and a pair of points bounds it
//! from above, so either answer comes with a proof.

use super::{Convex, Vec2};

/// Gaps this close to the clearance count as touching.
const TOLERANCE: f64 = 1e-9;
/// Polygons end in a few steps; tangent ellipses halve their error with each.
const MAX_AXES: usize = 96;

impl Convex {
    /// Whether more than `clearance` separates the shapes. Shapes that touch are not clear.
    pub fn is_clear_of(&self, other: &Self, clearance: f64) -> bool {
        // Each of these is a point of `self` less a point of `other`.
        let mut nearest = self.anchor() - other.anchor();
        let mut edge = [nearest; 2];
        for _ in 0..MAX_AXES {
            let at_most = nearest.length();
            if at_most <= clearance + TOLERANCE {
                return false;
            }
            let axis = nearest / at_most;
            let closest_on_axis = self.support(-axis) - other.support(axis);
            let at_least = closest_on_axis.dot(axis);
            if at_least > clearance + TOLERANCE {
                return true;
            }
            if at_most - at_least < TOLERANCE || surrounds_origin(edge, closest_on_axis) {
                return false;
            }
            let [first, second] = edge.map(|end| nearest_to_origin(end, closest_on_axis));
            (nearest, edge) = if first.hypot2() <= second.hypot2() {
                (first, [edge[0], closest_on_axis])
            } else {
                (second, [edge[1], closest_on_axis])
            };
        }
        false
    }
}

fn surrounds_origin([a, b]: [Vec2; 2], c: Vec2) -> bool {
    let turns = [a.cross(b), b.cross(c), c.cross(a)];
    turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0)
}

fn nearest_to_origin(a: Vec2, b: Vec2) -> Vec2 {
    let along = b - a;
    if a.dot(along) >= 0.0 {
        a
    } else if b.dot(along) <= 0.0 {
        b
    } else {
        // Built from the normal, so that the direction stays exact however small the gap.
        let normal = along.turn_90();
        normal * (a.dot(normal) / normal.hypot2())
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::{Convex, Ellipse, Point, heading};
    use geo::{ConvexHull, Distance, Euclidean};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// The most by which geo's 720-gon falls inside an ellipse of half-axis 6.
    const FACET_ERROR: f64 = 1e-4;

    fn in_geo(shape: &Convex) -> geo::Polygon {
        let points = match shape {
            Convex::Ellipse(ellipse) => ellipse.ring(720),
            Convex::Hull(points) => points.clone(),
        };
        points.iter().map(|p| (p.x, p.y)).collect::<geo::LineString>().convex_hull()
    }

    /// Ellipses and polygons, from round to a millionth as thick as they are long.
    fn shapes() -> impl Strategy<Value = Convex> {
        let thickness = prop_oneof![0.1..1.0, 1e-6..1e-2];
        let turns = prop::option::of(prop::collection::vec(0.0..2.0f64, 3..9));
        (-6.0..6.0, -6.0..6.0, 0.05..6.0f64, thickness, 0.0..6.3, turns).prop_map(
            |(x, y, long, thickness, angle, turns)| {
                let ellipse = Ellipse::new(Point::new(x, y), long, long * thickness, angle);
                turns.map_or(Convex::Ellipse(ellipse), |turns| {
                    let corners = turns.iter().zip(0..);
                    Convex::Hull(
                        corners.map(|(t, i)| ellipse.rim(t + 2.1 * f64::from(i))).collect(),
                    )
                })
            },
        )
    }

    fn moved(shape: &Convex, by: kurbo::Vec2) -> Convex {
        match shape {
            Convex::Ellipse(ellipse) => Convex::Ellipse(ellipse.moved(by)),
            Convex::Hull(points) => Convex::Hull(points.iter().map(|&p| p + by).collect()),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1500,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_gap_is_the_distance_that_geo_measures(a in shapes(), b in shapes()) {
            let distance = Euclidean.distance(&in_geo(&a), &in_geo(&b));
            for (a, b) in [(&a, &b), (&b, &a)] {
                prop_assert!(!a.is_clear_of(b, distance + 1e-7));
                if distance > 2.0 * FACET_ERROR {
                    prop_assert!(a.is_clear_of(b, distance - 2.0 * FACET_ERROR));
                    prop_assert!(a.is_clear_of(b, 0.0));
                }
            }
        }

        #[test]
        fn tangent_shapes_touch_and_a_hair_parts_them(a in shapes(), b in shapes(), angle in 0.0..6.3) {
            let axis = heading(angle);
            let contact = a.support(axis) - b.support(-axis);
            prop_assert!(!a.is_clear_of(&moved(&b, contact), 0.0));
            prop_assert!(a.is_clear_of(&moved(&b, contact + axis * 1e-6), 0.0));
        }

        #[test]
        fn a_contained_shape_overlaps(inner in shapes(), angle in 0.0..6.3) {
            let outer = Ellipse::new(Point::new(1.0, -2.0), 60.0, 30.0, angle);
            for outer in [Convex::Ellipse(outer), Convex::Hull(outer.ring(5))] {
                prop_assert!(!outer.is_clear_of(&inner, 0.0));
                prop_assert!(!inner.is_clear_of(&outer, 0.0));
            }
        }
    }
}
