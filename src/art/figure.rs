//! A drawing with parameters, which a seed rolls into paths.

use super::notation::{Part, Step, Value, Verb};
use super::{Footprint, Paint};
use crate::geom::{LIGHT, Point, Vec2, heading, lerp};
use crate::seed::{Dice, Seed};
use crate::{Error, Result};
use kurbo::{Affine, BezPath, ParamCurve, PathEl};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use std::fmt;
use std::sync::Arc;

/// A figure is written within this distance of its centre.
const UNIT: f64 = 10.0;
/// The path segments and steps of one variant, with all its repeats.
const MAX_SIZE: f64 = 10_000.0;
const MAX_STEPS: usize = 16;
const GOLDEN_ANGLE: f64 = 2.399_963;

/// Its variants, as they were written. Cloning this is cheap.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<String>>", into = "Vec<Vec<String>>")]
pub struct Figure(Arc<Variants>);

struct Variants {
    written: Vec<Vec<String>>,
    parts: Vec<Vec<Part>>,
}

/// What the steps so far have done to one copy of a part.
#[derive(Clone, Copy)]
struct State {
    place: Affine,
    /// From 0 for the first copy of the latest repeat, to 1 for its last.
    progress: f64,
    roughness: f64,
    /// How far its shadow falls, on the map.
    lift: f64,
}

impl Figure {
    /// Reads the lines of each variant. `blame` says where the line of such indices stands.
    pub fn read(
        variants: Vec<Vec<String>>,
        blame: impl Fn([usize; 2], Error) -> Error,
    ) -> Result<Self> {
        let variant = |(index, lines): (usize, &Vec<String>)| {
            let mut size = 0.0;
            let part = |(rank, line): (usize, &String)| {
                let part = Part::read(line).and_then(|part| {
                    size += part.size();
                    let cause = match () {
                        _ if part.steps.len() > MAX_STEPS => format!("{MAX_STEPS} steps in a line"),
                        _ if size > MAX_SIZE => format!("{MAX_SIZE} segments, with its repeats"),
                        _ => return Ok(part),
                    };
                    Err(Error::file(format!("the drawing has more than the limit of {cause}")))
                });
                part.map_err(|error| blame([index, rank], error))
            };
            lines.iter().enumerate().map(part).collect()
        };
        let parts: Vec<Vec<Part>> =
            variants.iter().enumerate().map(variant).collect::<Result<_>>()?;
        if parts.is_empty() || parts.iter().any(Vec::is_empty) {
            return Err(blame([0, 0], Error::file("the drawing is empty")));
        }
        Ok(Self(Arc::new(Variants { written: variants, parts })))
    }

    /// The most work that one roll can be.
    pub fn size(&self) -> usize {
        let size = |parts: &Vec<Part>| parts.iter().map(Part::size).sum::<f64>() as usize;
        self.0.parts.iter().map(size).max().unwrap_or(0)
    }

    /// One instance, from back to front. `place` takes its unit circle to the map.
    pub fn roll(&self, place: Affine, dice: &mut Dice, mut ink: impl FnMut(Paint, BezPath)) {
        let (radius, place) = (place.determinant().abs().sqrt(), place.pre_scale(1.0 / UNIT));
        for part in dice.pick(&self.0.parts) {
            let first = State { place, progress: 0.0, roughness: 0.0, lift: 0.0 };
            let mut copies = vec![first];
            for step in &part.steps {
                copies = copies.into_iter().flat_map(|copy| step.apply(copy, dice)).collect();
            }
            for copy in copies {
                let dents = if copy.roughness > 0.0 { dice.seed() } else { Seed::new("") };
                for (paint, path) in &part.shapes {
                    let dent = |at: Point| at + dents.near(at).offset() * copy.roughness;
                    let path = moved(path, |at| copy.place * dent(at));
                    if copy.lift > 0.0 && matches!(paint, Paint::Body(_)) {
                        ink(
                            Paint::Cast,
                            moved(&path, |at| at + LIGHT * (copy.lift * radius / UNIT)),
                        );
                    }
                    ink(*paint, path);
                }
            }
        }
    }

    /// How far its ink reaches, in a few rolls, over what a `footprint` allows.
    pub fn overreach(&self, footprint: Footprint) -> f64 {
        let mut most = 0.0f64;
        let mut measure = |at: Point| {
            let [width, depth] = footprint.0.unwrap_or([f64::MAX; 2]);
            let shares = [at.to_vec2().length() / UNIT, 2.0 * at.x / width, 2.0 * at.y / depth];
            most = shares.into_iter().fold(most, |most, share| most.max(share.abs()));
        };
        for roll in 0..8 * self.0.parts.len().min(8) {
            self.roll(
                Affine::scale(UNIT),
                &mut Seed::new("reach").nth(roll).dice(),
                |paint, path| {
                    let segments = path.segments().filter(|_| paint != Paint::Cast);
                    let points =
                        segments.flat_map(|own| [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| own.eval(t)));
                    points.for_each(&mut measure);
                },
            );
        }
        most
    }
}

/// `path` with each of its points put where `to` says.
pub fn moved(path: &BezPath, to: impl Fn(Point) -> Point) -> BezPath {
    let element = |element| match element {
        PathEl::MoveTo(end) => PathEl::MoveTo(to(end)),
        PathEl::LineTo(end) => PathEl::LineTo(to(end)),
        PathEl::QuadTo(a, end) => PathEl::QuadTo(to(a), to(end)),
        PathEl::CurveTo(a, b, end) => PathEl::CurveTo(to(a), to(b), to(end)),
        PathEl::ClosePath => PathEl::ClosePath,
    };
    path.iter().map(element).collect()
}

fn turn(angle: f64) -> Affine {
    let Vec2 { x, y } = heading(angle);
    Affine::new([x, y, -y, x, 0.0, 0.0])
}

impl Step {
    fn apply(&self, state: State, dice: &mut Dice) -> Vec<State> {
        let roll = |&Value { ends: [from, to], is_ramp }: &Value| {
            lerp(from, to, if is_ramp || from == to { state.progress } else { dice.unit() })
        };
        let values: Vec<f64> = self.values.iter().map(roll).collect();
        let first = values.first().copied().unwrap_or(2.0);
        let then = |change: Affine| State { place: state.place * change, ..state };
        let count = first.round().max(0.0);
        let mut copies = |change: &mut dyn FnMut(f64, &mut Dice) -> Affine| {
            let copy = |index: u32| State {
                progress: f64::from(index) / (count - 1.0).max(1.0),
                ..then(change(index.into(), dice))
            };
            (0..count as u32).map(copy).collect()
        };
        match self.verb {
            Verb::Translate => vec![then(Affine::translate((first, values[1])))],
            Verb::Rotate => vec![then(turn(first.to_radians()))],
            Verb::Scale => vec![then(Affine::scale_non_uniform(first, values[values.len() - 1]))],
            Verb::Rough => vec![State { roughness: first, ..state }],
            Verb::Lift => vec![State { lift: first, ..state }],
            Verb::Repeat => copies(&mut |_, _| Affine::IDENTITY),
            Verb::Ring => copies(&mut |index, _| turn(TAU * index / count)),
            Verb::Mirror => {
                copies(&mut |index, _| Affine::scale_non_uniform(1.0 - 2.0 * index, 1.0))
            }
            // A sunflower's spiral spreads them evenly. It runs inward, so that a heap is highest in its middle.
            Verb::Strew => copies(&mut |index, dice| {
                let out = heading(GOLDEN_ANGLE * index + dice.spread(0.4))
                    * ((count - index - dice.between(0.2, 0.9)) / count).sqrt();
                Affine::translate((out.x * values[1], out.y * values[2]))
            }),
            Verb::Chance => dice.chance(first).then_some(state).into_iter().collect(),
        }
    }
}

impl TryFrom<Vec<Vec<String>>> for Figure {
    type Error = Error;

    fn try_from(variants: Vec<Vec<String>>) -> Result<Self> {
        Self::read(variants, |_, error| error)
    }
}

impl From<Figure> for Vec<Vec<String>> {
    fn from(figure: Figure) -> Self {
        figure.0.written.clone()
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.0.written == other.0.written
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.written.fmt(f)
    }
}
