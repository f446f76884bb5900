//! The cliff across one side of a cave, and the tunnels from its mouths out to that.

use super::dig::Dug;
use super::mouth::Mouth;
use crate::geom::{Noise, Point, Polygon, Vec2, line};
use crate::kinds::underground::attempt::Attempt;
use crate::layout::{Owner, Plan, Tunnel};
use crate::seed::Dice;

const STEP: f64 = 0.8;
/// The least rock between the cliff and the cave.
const ROCK: f64 = 2.8;
/// How steeply the cliff falls back beside what juts out, and how far.
const SLOPE: f64 = 0.55;
const DEEPEST_BAY: f64 = 7.0;
/// How far into the rock a mouth flares.
const FUNNEL: f64 = 0.9;

pub struct Cliff {
    pub outward: Vec2,
    /// How far out it reaches at most, beside the cave.
    pub front: f64,
    /// Where it starts, to the left of `outward`, and how far out it lies at each step from there.
    start: f64,
    heights: Vec<f64>,
}

/// Gives each side that has a mouth its cliff and its ground, and digs the mouths.
pub fn open(dug: &mut Dug, attempt: Attempt, dice: &mut Dice) -> Option<Vec<Cliff>> {
    let mut cliffs: Vec<Cliff> = Vec::new();
    // The frame is not known yet, and lower levels may widen it.
    let reach = dug.draft.plan.bounds.size().max_side();
    let overhang = if attempt.settings.levels > 1 { reach + 30.0 } else { 6.0 };
    for mouth in &dug.mouths {
        if cliffs.iter().all(|cliff| cliff.outward != mouth.outward) {
            cliffs.push(Cliff::round(&dug.draft.plan, &dug.mouths, mouth.outward, overhang, dice));
        }
    }
    for mouth in &dug.mouths {
        let side = cliffs.iter().position(|cliff| cliff.outward == mouth.outward)?;
        let (porch, draft) = (mouth.porch(), &mut dug.draft);
        let foot = porch - mouth.outward * cliffs[side].beyond(porch);
        let guide = [&mouth.guide[..], &[foot + mouth.outward * 0.8]].concat();
        let tunnel = Tunnel::follow(&guide, mouth.course, dice)
            .out_of(&draft.plan.chambers[mouth.chamber])?;
        draft.plan.add_link(mouth.chamber, Owner::Outside(side), tunnel);
        draft.describe(mouth.way);
        draft.entrance.get_or_insert(draft.plan.links.len() - 1);
        let half = mouth.course.width[0] / 2.0;
        let corners = [(-half, -FUNNEL), (half, -FUNNEL), (half + 1.6, 1.2), (-half - 1.6, 1.2)];
        let funnel =
            corners.map(|(left, out)| foot + mouth.outward.turn_90() * left + mouth.outward * out);
        draft.plan.add_ground(Polygon::new(vec![funnel.into()]));
    }
    cliffs.iter().for_each(|cliff| dug.draft.plan.add_ground(cliff.ground()));
    Some(cliffs)
}

impl Cliff {
    fn round(plan: &Plan, mouths: &[Mouth], outward: Vec2, overhang: f64, dice: &mut Dice) -> Self {
        let local =
            |point: Point| Point::new(outward.cross(point.to_vec2()), outward.dot(point.to_vec2()));
        let walls = plan
            .floors()
            .iter()
            .flat_map(|floor| line::subdivided(&line::closed(floor.outer()), STEP));
        let lanes = mouths.iter().flat_map(|mouth| line::subdivided(&mouth.guide, STEP));
        let points: Vec<Point> = walls.chain(lanes).map(local).collect();
        let area = crate::geom::bounds(points.iter().copied());
        let start = area.x0 - overhang;
        let step_of = |across: f64| ((across - start) / STEP).round() as usize;
        let lowest = (area.y1 + ROCK - DEEPEST_BAY).max(area.center().y + 2.0);
        let mut heights = vec![lowest; step_of(area.x1 + overhang) + 1];
        for point in points {
            let near = &mut heights[step_of(point.x - ROCK)..=step_of(point.x + ROCK)];
            near.iter_mut().for_each(|height| *height = height.max(point.y + ROCK));
        }
        let crags = Noise::fractal(dice.seed(), 11.0, 3, 0.6);
        slope(&mut heights);
        for (step, height) in heights.iter_mut().enumerate() {
            *height += 0.9 + 1.3 * crags.at(Point::new(step as f64 * STEP, 0.0)).max(-0.7);
        }
        // A mouth needs both its sides in the rock.
        for mouth in mouths.iter().filter(|mouth| mouth.outward == outward) {
            let (across, half) = (local(mouth.porch()).x, mouth.radius() + 0.8);
            let face = &mut heights[step_of(across - half)..=step_of(across + half)];
            face.fill(face.iter().copied().fold(f64::MIN, f64::max));
        }
        let front =
            heights[step_of(area.x0)..=step_of(area.x1)].iter().copied().fold(f64::MIN, f64::max);
        Self { outward, front, start, heights }
    }

    /// How far outside the cliff a point lies.
    fn beyond(&self, point: Point) -> f64 {
        let step = ((self.outward.cross(point.to_vec2()) - self.start) / STEP).round() as usize;
        self.outward.dot(point.to_vec2()) - self.heights[step.min(self.heights.len() - 1)]
    }

    /// Whether a tunnel has left the rock at `point`.
    pub fn is_outside(&self, point: Point) -> bool {
        self.beyond(point) > -FUNNEL - 0.1
    }

    fn ground(&self) -> Polygon {
        const FAR: f64 = 400.0;
        let place = |step: usize, height: f64| {
            (self.outward.turn_90() * (self.start + step as f64 * STEP) + self.outward * height)
                .to_point()
        };
        let face = self.heights.iter().enumerate().map(|(step, &height)| place(step, height));
        Polygon::new(vec![
            face.chain([self.heights.len() - 1, 0].map(|step| place(step, self.front + FAR)))
                .collect(),
        ])
    }
}

/// Raises heights until none falls more steeply than [`SLOPE`].
fn slope(heights: &mut [f64]) {
    for _ in 0..2 {
        (1..heights.len())
            .for_each(|step| heights[step] = heights[step].max(heights[step - 1] - SLOPE * STEP));
        heights.reverse();
    }
}
