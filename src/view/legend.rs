//! The legend, as a small map of its own, so that each sample is drawn just as the map draws it.

use super::{Audience, View};
use crate::Map;
use crate::geom::{Point, Polygon, Rect, Vec2, heading, line};
use crate::map::Feature;
use crate::map::role::{self, Role};
use std::collections::BTreeSet;
use std::f64::consts::TAU;

/// The radius of a sample, in cells.
const RADIUS: f64 = 0.58;

/// The roles on `map` that need explaining.
pub fn legend(map: &Map) -> Vec<Role> {
    let used: BTreeSet<&str> = map.features.iter().map(|feature| feature.role.as_str()).collect();
    let mut roles: Vec<Role> =
        role::drawn().filter(|role| !role.legend.is_empty() && used.contains(role.name)).collect();
    roles.sort_by_key(|role| role::falls_under(role.name, role::PROP).then_some(role.legend));
    roles
}

/// A view of one sample of each role, at its place.
pub fn samples(like: &Map, frame: Rect, placed: impl Iterator<Item = (Role, Point)>) -> View {
    let features = placed.flat_map(|(role, centre)| sample(role, centre)).collect();
    View::derived(Map::new(like.kind, frame, features), Audience::Gm)
}

fn sample(role: Role, centre: Point) -> Vec<Feature> {
    let through = |points: &[(f64, f64)]| {
        points.iter().map(|&(x, y)| centre + Vec2::new(x, y) * RADIUS).collect::<Vec<_>>()
    };
    let level = through(&[(-0.95, 0.0), (0.95, 0.0)]);
    vec![match (role.name, role.geometry) {
        (role::STREAM, _) => {
            let spine = line::smoothed(
                &through(&[(-0.9, 0.25), (-0.3, 0.25), (0.3, -0.25), (0.9, -0.25)]),
                2,
            );
            return vec![
                Feature::new(role.name, Polygon::ribbon(&spine, |_| 0.27)),
                Feature::new(role::CURRENT, spine),
            ];
        }
        (role::SECRET_DOOR, _) => Feature::new(role.name, through(&[(-0.7, -0.8), (-0.7, 0.8)]))
            .labelled("S", centre + Vec2::new(0.2, 0.0)),
        (role::LEDGE, _) => Feature::new(
            role.name,
            line::smoothed(&through(&[(-1.0, -0.5), (0.0, -0.1), (1.0, -0.5)]), 2),
        ),
        (role::DAIS, _) => {
            let step = |reach: f64| {
                Feature::new(
                    role.name,
                    Polygon::rectangle(Rect::from_center_size(centre, (2.0 * reach, 1.5 * reach))),
                )
            };
            return vec![step(RADIUS), step(RADIUS * 0.62)];
        }
        (role::STEPS | role::STAIRS, _) => {
            Feature::new(role.name, through(&[(-0.7, 0.0), (0.55, 0.0)])).sized(0.45)
        }
        (role::CHASM, _) => {
            let lens =
                [(-1.1, 0.2), (-0.5, -0.6), (0.5, -0.75), (1.1, -0.2), (0.5, 0.6), (-0.5, 0.75)];
            Feature::new(role.name, Polygon::new(vec![through(&lens)]))
        }
        (_, role::LINE) => Feature::new(role.name, level),
        (_, role::POLYGON) => {
            let corner = |index: i32| {
                let angle = TAU * f64::from(index) / 20.0;
                let out = heading(angle) * RADIUS * (1.02 + 0.07 * libm::sin(3.0 * angle));
                centre + Vec2::new(out.x * 1.05, out.y * 0.92)
            };
            Feature::new(role.name, Polygon::new(vec![(0..20).map(corner).collect()]))
        }
        _ => {
            let symbol = Feature::new(role.name, centre);
            let radius = (symbol.radius() * 1.3).min(RADIUS);
            Feature { angle: Some(0.0), ..symbol.sized(radius) }
        }
    }]
}
