//! A roof seen from above, worked out from the outline of its building. Lengths are in chart units.

use super::{Material, Paint};
use crate::geom::{LIGHT, Point, Polygon, line, unit};
use crate::seed::Dice;
use kurbo::BezPath;

choice! {
    /// What a building is roofed with.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    Roof as "roof" {
        /// Straw or reed.
        Thatch = "thatch",
        /// Split wood.
        Shingle = "shingle",
        /// Baked clay.
        Tile = "tile",
        /// Living grass.
        Turf = "turf",
    }
}

/// Between two strokes of thatch, and between two courses of shingle or tile.
const STRAW_PITCH: f64 = 0.13;
const COURSE: f64 = 0.2;

/// One slope: the two ends of its eave, and the places on the ridge that each rises to.
#[derive(Clone, Copy)]
struct Face {
    eave: [Point; 2],
    ridge: [Point; 2],
}

/// A part with a ridge of its own, which is one point if it is a cone.
struct Wing {
    outline: Vec<Point>,
    faces: Vec<Face>,
    ridge: [Point; 2],
}

impl Roof {
    /// Gives `ink` its parts, from the bottom up.
    pub fn draw(self, building: &Polygon, dice: &mut Dice, mut ink: impl FnMut(Paint, BezPath)) {
        let material = match self {
            Self::Thatch => {
                *dice.pick(&[Material::Straw, Material::Straw, Material::Gold, Material::Hide])
            }
            Self::Shingle => *dice.pick(&[Material::Wood, Material::Slate]),
            Self::Tile => Material::Clay,
            Self::Turf => Material::Plant,
        };
        let is_soft = matches!(self, Self::Thatch | Self::Turf);
        let hip =
            if is_soft { dice.between(0.55, 0.9) } else { 0.6 * f64::from(dice.chance(0.25)) };
        for (index, wing) in wings(building, hip).iter().enumerate() {
            let outline = line::closed(&wing.outline);
            let round = if is_soft && index == 0 {
                0.12 * wing.outline[0].distance(wing.outline[1]).min(1.6)
            } else {
                0.0
            };
            ink(Paint::Body(Some(material)), path([line::rounded(&outline, round)], true));
            for darkness in [-0.05, 0.55] {
                let shaded = wing.faces.iter().filter(|face| face.turn_from_light() > darkness);
                ink(
                    Paint::Shade,
                    path(
                        shaded
                            .map(|own| vec![own.eave[0], own.eave[1], own.ridge[1], own.ridge[0]]),
                        true,
                    ),
                );
            }
            let is_cone = wing.ridge[0] == wing.ridge[1];
            if !is_cone {
                let hips = wing.faces.iter().map(|face| vec![face.at(0.0, 0.06), face.ridge[0]]);
                ink(Paint::Line, path(hips.chain([wing.ridge.to_vec()]), false));
            }
            let strokes: Vec<_> =
                wing.faces.iter().flat_map(|&face| self.texture(face, dice)).collect();
            ink(Paint::Fine, path(strokes, false));
            if index == 0 {
                self.vent(wing, is_cone, dice, &mut ink);
            }
        }
    }

    fn texture(self, face: Face, dice: &mut Dice) -> Vec<Vec<Point>> {
        let (length, rise) =
            (face.eave[0].distance(face.eave[1]), face.at(0.5, 0.0).distance(face.at(0.5, 1.0)));
        let mut strokes = Vec::new();
        match self {
            Self::Thatch | Self::Turf => {
                let count = (length / STRAW_PITCH).round().max(1.0);
                for index in 0..count as u32 {
                    let along = (f64::from(index) + dice.between(0.25, 0.75)) / count;
                    let spans = match self {
                        Self::Thatch => [
                            (0.0, dice.between(0.14, 0.42), 0.9),
                            (dice.between(0.45, 0.62), dice.between(0.72, 0.9), 0.45),
                        ],
                        _ => [dice.between(0.1, 0.4), dice.between(0.45, 0.75)]
                            .map(|from| (from, from + 0.1, 0.45)),
                    };
                    let drawn = spans.into_iter().filter(|span| dice.chance(span.2));
                    strokes.extend(
                        drawn.map(|(from, to, _)| vec![face.at(along, from), face.at(along, to)]),
                    );
                }
            }
            Self::Shingle | Self::Tile => {
                let (courses, joints) =
                    ((rise / COURSE).round().max(2.0), (length / COURSE).round().max(1.0));
                for course in 0..courses as u32 {
                    let [low, high] = [course, course + 1].map(|own| f64::from(own) / courses);
                    strokes
                        .extend((course > 0).then(|| vec![face.at(0.0, low), face.at(1.0, low)]));
                    for joint in (0..joints as u32).filter(|_| dice.chance(0.55)) {
                        let along =
                            (f64::from(joint) + 0.25 + 0.5 * f64::from(course % 2)) / joints;
                        strokes.push(vec![face.at(along, low), face.at(along, high)]);
                    }
                }
            }
        }
        strokes
    }

    /// A smoke hole, or on a hard roof a chimney. A shed has neither.
    fn vent(
        self,
        wing: &Wing,
        is_cone: bool,
        dice: &mut Dice,
        ink: &mut impl FnMut(Paint, BezPath),
    ) {
        let width = wing.faces[0].at(0.5, 0.0).distance(wing.faces[0].at(0.5, 1.0));
        let at = wing.ridge[0].lerp(wing.ridge[1], dice.between(0.15, 0.85));
        let ring = |radius: f64, corners| {
            let angle =
                crate::geom::angle_of(wing.ridge[1] - wing.ridge[0]) + std::f64::consts::FRAC_PI_4;
            path(
                [crate::geom::Ellipse::new(at, radius * width, radius * width, angle)
                    .ring(corners)],
                true,
            )
        };
        match self {
            _ if is_cone => ink(Paint::Body(Some(Material::Soot)), ring(0.13, 8)),
            _ if dice.chance(0.35) => {}
            Self::Thatch | Self::Turf => ink(Paint::Solid, ring(0.14, 6)),
            Self::Shingle | Self::Tile => {
                ink(Paint::Body(Some(Material::Stone)), ring(0.32, 4));
                ink(Paint::Solid, ring(0.14, 4));
            }
        }
    }
}

impl Face {
    /// Each share runs from 0 to 1.
    fn at(self, along: f64, up: f64) -> Point {
        self.eave[0].lerp(self.eave[1], along).lerp(self.ridge[0].lerp(self.ridge[1], along), up)
    }

    /// From -1 where it faces the light, to 1.
    fn turn_from_light(self) -> f64 {
        -unit(self.eave[1] - self.eave[0]).turn_90().dot(LIGHT)
    }
}

/// The main body, and then each wing that sticks out from it. Any other shape rises to a point.
/// `hip` is how far a ridge stops short of a free end, as a share of half the width.
fn wings(building: &Polygon, hip: f64) -> Vec<Wing> {
    let (mut ring, mut wings) = (building.outer().to_vec(), Vec::new());
    while (6..=16).contains(&ring.len()) {
        let count = ring.len();
        let is_inner = |index: usize| {
            let [before, at, after] =
                [index + count - 1, index, index + 1].map(|own| ring[own % count]);
            (at - before).cross(after - at) < 0.0
        };
        let is_root = |&index: &usize| {
            is_inner(index)
                && !is_inner(index + 1)
                && !is_inner(index + 2)
                && (count == 6 || is_inner(index + 3))
        };
        let Some(root) = (0..count).find(is_root) else { break };
        ring.rotate_left(root);
        let mut corners: Vec<Point> = ring.drain(..if count == 6 { 3 } else { 4 }).collect();
        // The wing of an L has only one inner corner.
        if count == 6 {
            corners.push(corners[2] + (corners[0] - corners[1]));
            ring.push(corners[3]);
        }
        wings.push(gabled([corners[0], corners[1], corners[2], corners[3]], hip, true));
    }
    let [a, b, c, d] = ring[..] else {
        let (apex, outline) = (building.centroid(), building.outer().to_vec());
        let faces = crate::geom::ring_edges(&outline)
            .map(|edge| Face { eave: [edge.p0, edge.p1], ridge: [apex; 2] })
            .collect();
        return vec![Wing { outline, faces, ridge: [apex; 2] }];
    };
    wings.insert(
        0,
        gabled(if a.distance(b) > b.distance(c) { [a, b, c, d] } else { [b, c, d, a] }, hip, false),
    );
    wings
}

/// Its ridge runs the way from `a` to `b`. If it `is_joined`, the ridge runs on at `a` into the roof beyond.
fn gabled([a, b, c, d]: [Point; 4], hip: f64, is_joined: bool) -> Wing {
    let (start, end, half) = (a.midpoint(d), b.midpoint(c), b.distance(c) / 2.0);
    let (along, inset) = (unit(end - start), (hip * half).min(0.45 * start.distance(end)));
    let ridge = [start + along * if is_joined { -half } else { inset }, end - along * inset];
    let mut faces =
        vec![Face { eave: [a, b], ridge }, Face { eave: [c, d], ridge: [ridge[1], ridge[0]] }];
    faces.extend((hip > 0.0).then_some(Face { eave: [b, c], ridge: [ridge[1]; 2] }));
    faces.extend((hip > 0.0 && !is_joined).then_some(Face { eave: [d, a], ridge: [ridge[0]; 2] }));
    Wing {
        outline: [a, b, c, d].into_iter().chain(is_joined.then_some(ridge[0])).collect(),
        faces,
        ridge,
    }
}

fn path(lines: impl IntoIterator<Item = Vec<Point>>, is_closed: bool) -> BezPath {
    let mut path = BezPath::new();
    for points in lines {
        path.move_to(points[0]);
        points[1..].iter().for_each(|&at| path.line_to(at));
        if is_closed {
            path.close_path();
        }
    }
    path
}
