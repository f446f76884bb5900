//! Paints the parts of a thing so that they look round, and show what they are made of.

use super::path::add_ring;
use super::relief::{inset, thickness, toned};
use crate::art::Material;
use crate::geom::{Point, Polygon, Vec2, heading, line, min_by_cost, ring_edges, unit};
use crate::scene::Color;
use crate::seed::Seed;
use kurbo::{BezPath, PathEl};

/// A coat's tone, its opacity, and how far in it starts on the lit side and on the other.
type Coat = (f64, f64, [f64; 2]);

/// Lighter toward the light.
const ROUND: [Coat; 5] = [
    (-0.7, 1.0, [0.0, 0.0]),
    (-0.48, 1.0, [0.0, 0.12]),
    (-0.25, 1.0, [0.03, 0.27]),
    (-0.04, 1.0, [0.08, 0.45]),
    (0.14, 1.0, [0.22, 0.75]),
];
/// From a faint red fringe to a pale heart.
const FLAME: [Coat; 5] = [
    (-0.4, 0.2, [-0.3; 2]),
    (-0.3, 0.3, [-0.12; 2]),
    (-0.07, 0.6, [0.05; 2]),
    (0.3, 0.6, [0.22; 2]),
    (0.8, 0.6, [0.45; 2]),
];
/// Shaded by the rim on the side of the light, and darker with depth.
const POOL: [Coat; 5] = [
    (-0.6, 1.0, [0.0; 2]),
    (0.2, 0.5, [0.2, 0.0]),
    (0.2, 0.5, [0.4, 0.05]),
    (-0.35, 0.4, [0.6, 0.45]),
    (-0.55, 0.4, [0.9, 0.85]),
];
/// The most marks of grain on one part.
const MAX_GRAIN: f64 = 400.0;

/// The closed outlines of `path`.
pub fn rings(path: &BezPath) -> Vec<Vec<Point>> {
    let mut rings: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path, 0.004, |element| match (element, rings.last_mut()) {
        (PathEl::MoveTo(start), _) => rings.push(vec![start]),
        (PathEl::LineTo(next), Some(ring)) if next.distance(ring[0]) > 1e-6 => ring.push(next),
        _ => {}
    });
    rings.iter_mut().for_each(Vec::dedup);
    rings.retain(|ring| ring.len() > 2);
    rings
}

/// The coats that give a part its form, if it is not flat. One with an outline `is_body`.
pub fn coats(
    rings: &[Vec<Point>],
    (material, is_body): (Option<Material>, bool),
    color: Color,
    relief: f64,
) -> Option<[(BezPath, Color); 5]> {
    use Material::*;
    let (coats, relief) = match material {
        Some(Fire) => (FLAME, relief),
        Some(Water) => (POOL, relief),
        _ if is_body => (ROUND, relief),
        // Without an outline these are thin things, and the rest are stains and patterns.
        Some(Wood | Bone | Metal | Straw) => (ROUND, 0.5 * relief),
        _ => return None,
    };
    let parts: Vec<Polygon> = rings.iter().map(|ring| Polygon::new(vec![ring.clone()])).collect();
    Some(coats.map(|(tone, opacity, [lit, shaded])| {
        let mut path = BezPath::new();
        for (ring, part) in rings.iter().zip(&parts) {
            let room = thickness(ring).min(0.22);
            let coat = inset(ring, |facing| room * (lit + (shaded - lit) * (0.5 - 0.5 * facing)));
            // At a narrow tip it would come out on the other side.
            let kept = |(at, &corner): (Point, &Point)| {
                if lit < 0.0 || part.contains(at) { at } else { corner }
            };
            add_ring(&mut path, coat.into_iter().zip(ring).map(kept));
        }
        (path, toned(color, tone * relief).with_opacity(opacity))
    }))
}

/// How a material is marked: how thickly, half the length and width of a mark, and how far it
/// strays from the lie of the part, in radians.
fn grain_of(material: Option<Material>) -> Option<(f64, [f64; 2], f64)> {
    use Material::*;
    match material {
        Some(Fire | Gold) => None,
        Some(Water) => Some((70.0, [0.09, 0.01], 0.6)),
        Some(Wood) => Some((260.0, [0.16, 0.008], 0.03)),
        Some(Straw) => Some((700.0, [0.05, 0.007], 0.7)),
        Some(Hide) => Some((900.0, [0.04, 0.008], 0.35)),
        Some(Cloth) => Some((120.0, [0.13, 0.016], 0.4)),
        Some(Crystal) => Some((60.0, [0.14, 0.02], 0.1)),
        Some(Plant) => Some((500.0, [0.045, 0.022], 3.0)),
        _ => Some((320.0, [0.028, 0.016], 3.0)),
    }
}

/// Dark marks and light ones: the figure of wood, the lie of fur, the pits of stone.
pub fn grain(
    rings: &[Vec<Point>],
    material: Option<Material>,
    color: Color,
    relief: f64,
) -> [(BezPath, Color); 2] {
    let mut marks = [BezPath::new(), BezPath::new()];
    for (ring, (density, [length, width], stray)) in
        rings.iter().filter_map(|ring| Some((ring, grain_of(material)?)))
    {
        let (part, dice) =
            (Polygon::new(vec![ring.clone()]), &mut Seed::new("grain").near(ring[0]).dice());
        let sides = line::simplified(&line::closed(ring), 0.02);
        let longest = min_by_cost(ring_edges(&sides), |edge| -edge.length());
        let (lie, area) = (longest.map_or(Vec2::ZERO, |edge| edge.p1 - edge.p0), part.bounds());
        for index in 0..(area.area() * density).min(MAX_GRAIN) as usize {
            let at = Point::new(dice.between(area.x0, area.x1), dice.between(area.y0, area.y1));
            let turn = heading(dice.spread(stray));
            let along =
                (unit(lie) * turn.x + unit(lie).turn_90() * turn.y) * dice.between(0.3, 1.1);
            let corners = [
                along * length,
                along.turn_90() * width,
                along * -length,
                along.turn_90() * -width,
            ]
            .map(|out| at + out);
            if corners.iter().all(|&corner| part.contains(corner)) {
                add_ring(&mut marks[usize::from(index % 3 == 0)], corners);
            }
        }
    }
    let [dark, light] = marks;
    [
        (dark, toned(color, -0.6).with_opacity(0.5 * relief)),
        (light, toned(color, 0.45).with_opacity(0.55 * relief)),
    ]
}
