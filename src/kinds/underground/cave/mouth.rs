//! Mouths: a tunnel out of the cave, flaring into a cliff with open ground before it.

use super::character::Character;
use crate::geom::{Convex, Point, Vec2, bounds, heading};
use crate::kinds::underground::attempt::Unmet;
use crate::layout::{Course, Owner, Plan, Tunnel, page_width};
use crate::seed::Dice;
use std::f64::consts::TAU;

const DIRECTIONS: usize = 16;
/// Rock between the open ground and the cave, enough for the hatching of both.
const CLIFF_CLEARANCE: f64 = 1.7;
/// How far the open ground reaches out from the mouth.
pub const DEPTH: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Mouth {
    pub chamber: usize,
    pub at: Point,
    pub outward: Vec2,
    /// The ends of the cliff, right then left as one leaves: how far aside, and how far out.
    wings: [Vec2; 2],
}

impl Mouth {
    /// The point so far to the left of the mouth and so far out from it.
    pub fn place(&self, left: f64, out: f64) -> Point {
        self.at + self.outward.turn_90() * left + self.outward * out
    }

    /// Where the drawn cliff ends, right then left.
    pub fn cliff_ends(&self) -> [Point; 2] {
        self.wings.map(|wing| self.place(wing.x * 0.88, wing.y * 0.92))
    }

    pub fn is_outside(&self, point: Point) -> bool {
        (point - self.at).dot(self.outward) > 0.0
    }

    fn ground(&self) -> [Convex; 2] {
        let porch = [(-1.0, 0.0), (1.0, 0.0), (2.2, 1.2), (0.0, 2.0), (-2.2, 1.2)];
        [porch.map(|(left, out)| self.place(left, out)).into(), self.apron().into()]
            .map(Convex::Hull)
    }

    /// The corners of the wide ground under the cliff.
    fn apron(&self) -> [Point; 8] {
        let [right, left] = self.wings;
        let corners = [
            (-1.8, 0.9),
            (1.8, 0.9),
            (left.x, left.y),
            (left.x * 0.9, left.y + 1.3),
            (left.x * 0.45, DEPTH),
            (right.x * 0.45, DEPTH),
            (right.x * 0.9, right.y + 1.3),
            (right.x, right.y),
        ];
        corners.map(|(left, out)| self.place(left, out))
    }

    /// The daylight beyond the ground, which nothing may block.
    fn sky(&self, reach: f64) -> Convex {
        let [right, left] = self.wings;
        let corners = [(right.x, right.y), (left.x, left.y), (left.x, reach), (right.x, reach)];
        Convex::Hull(corners.map(|(left, out)| self.place(left, out)).to_vec())
    }
}

pub fn open(
    plan: &mut Plan,
    count: usize,
    aspect: f64,
    character: &Character,
    dice: &mut Dice,
) -> Result<Vec<Mouth>, Unmet> {
    let mut mouths: Vec<Mouth> = Vec::new();
    let first_side = dice.angle();
    let course = Course { width: [1.5, 2.0], swing: 0.7, flare: 0.25, ..character.course };
    for index in 0..count {
        let side = heading(first_side + TAU * index as f64 / count as f64);
        let sky_reach = plan.bounds.width() + plan.bounds.height() + 30.0;
        let (mouth, tunnel) = candidates(plan, aspect, side, &mouths, dice)
            .into_iter()
            .find_map(|mouth| {
                let is_solid = |owner| !matches!(owner, Owner::Reserved | Owner::Outside(_));
                let is_free = mouth.ground().iter().all(|shape| {
                    plan.space.is_clear(shape, CLIFF_CLEARANCE, is_solid)
                        && plan.space.is_clear(shape, 0.95, |_| true)
                }) && plan.space.is_clear(&mouth.sky(sky_reach), 0.5, is_solid);
                is_free.then(|| Some((mouth, tunnel_to(plan, &mouth, course, dice)?)))?
            })
            .ok_or(Unmet("room for every mouth", "ask for fewer ‘entrances’ or more ‘rooms’"))?;
        plan.add_link(mouth.chamber, Owner::Outside(index), tunnel);
        mouth.ground().into_iter().for_each(|shape| plan.dig(shape, Owner::Outside(index)));
        plan.space.insert(mouth.sky(sky_reach), Owner::Reserved);
        mouths.push(mouth);
    }
    Ok(mouths)
}

/// Possible mouths, best first: facing `side`, from a chamber of their own, wasting least page.
fn candidates(
    plan: &Plan,
    aspect: f64,
    side: Vec2,
    taken: &[Mouth],
    dice: &mut Dice,
) -> Vec<Mouth> {
    let wings =
        [-1.0, 1.0].map(|sign| Vec2::new(sign * dice.between(5.6, 7.2), dice.between(1.0, 2.2)));
    let mut found = Vec::new();
    for step in 0..DIRECTIONS {
        let outward = heading(TAU * step as f64 / DIRECTIONS as f64 + dice.spread(0.08));
        let front = |chamber: usize| plan.chambers[chamber].foremost(outward).support(outward);
        let mut chambers: Vec<usize> =
            (0..plan.chambers.len()).filter(|&chamber| plan.built[chamber].is_none()).collect();
        chambers
            .sort_by_cached_key(|&chamber| (front(chamber).to_vec2().dot(outward) * -100.0) as i64);
        for &chamber in chambers.iter().take(3) {
            let (wall, foremost) = (front(chamber), front(chambers[0]));
            for length in [2.4, 3.4, 5.0, 7.5, 11.0] {
                let mouth = Mouth { chamber, at: wall + outward * length, outward, wings };
                let page = page_width(plan.bounds.union(bounds(mouth.apron())), aspect);
                // The great hall makes a poor porch.
                let is_spoken_for =
                    chamber == 0 || taken.iter().any(|other| other.chamber == chamber);
                // A mouth in a recess is hard to find.
                let recess = (foremost - mouth.at).dot(outward).max(-2.0);
                let cost = 1.5 * page + 0.4 * length + 0.9 * recess - 5.0 * outward.dot(side);
                found.push((cost + if is_spoken_for { 8.0 } else { 0.0 }, mouth));
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, mouth)| mouth).collect()
}

fn tunnel_to(plan: &Plan, mouth: &Mouth, course: Course, dice: &mut Dice) -> Option<Tunnel> {
    let cluster = &plan.chambers[mouth.chamber];
    [0.0, 0.7].into_iter().find_map(|tightness| {
        let course = Course { joints: None, ..course.tightened(tightness) };
        let mut tunnel = Tunnel::wind(
            cluster.foremost(mouth.outward).centre,
            mouth.place(0.0, 0.6),
            course,
            dice,
        )
        .out_of(cluster)?;
        tunnel.flare(course.flare);
        plan.has_room_for(&tunnel, mouth.chamber, Owner::Chamber(mouth.chamber)).then_some(tunnel)
    })
}
