//! Finds the places where tunnels can leave a cave for the open air.

use crate::geom::{Convex, Point, Vec2};
use crate::kinds::underground::attempt::{Attempt, Unmet};
use crate::kinds::underground::brief::Way;
use crate::kinds::underground::draft::Draft;
use crate::kinds::underground::sort::way_of;
use crate::layout::{Course, Owner, Plan, SKY, Tunnel};
use crate::seed::Dice;

/// The chambers that are tried on each side, from the foremost.
const CHAMBERS_TRIED: usize = 30;
/// How far a mouth's tunnel winds to each side.
const SWING: f64 = 0.35;

pub struct Mouth {
    pub chamber: usize,
    /// From inside the chamber to where the tunnel turns straight for the cliff.
    pub guide: Vec<Point>,
    /// Toward one side of the page.
    pub outward: Vec2,
    pub course: Course,
    pub way: Way,
}

impl Mouth {
    pub fn porch(&self) -> Point {
        self.guide[self.guide.len() - 1]
    }

    /// Half its greatest width, with its winding.
    pub fn radius(&self) -> f64 {
        0.62 * self.course.width[1] + self.course.swing
    }

    /// The line of its tunnel, from the chamber's wall as far as the `length` past its porch.
    fn lane(&self, plan: &Plan, length: f64) -> Option<Tunnel> {
        let guide = [&self.guide[..], &[self.porch() + self.outward * length]].concat();
        Tunnel::along(crate::geom::line::resampled(&guide, 0.8), self.radius())
            .out_of(&plan.chambers[self.chamber])
    }

    fn sky(&self) -> Convex {
        let (porch, aside) =
            (self.porch() + self.outward, self.outward.turn_90() * (self.radius() + 0.6));
        Convex::Hull(
            [porch, porch + self.outward * SKY]
                .into_iter()
                .flat_map(|end| [end + aside, end - aside])
                .collect(),
        )
    }

    /// Keeps everything else out of its way.
    pub fn reserve(&self, plan: &mut Plan) {
        for piece in self
            .lane(plan, 1.0)
            .iter()
            .flat_map(Tunnel::pieces)
            .chain([self.sky()])
            .collect::<Vec<_>>()
        {
            plan.space.insert(piece, Owner::Reserved);
        }
    }
}

/// Mouths face the way in or the far side, so that their cliffs never meet.
pub fn choose(
    draft: &mut Draft,
    attempt: Attempt,
    count: usize,
    is_first_choice: impl Fn(usize) -> bool,
    dice: &mut Dice,
) -> Result<Vec<Mouth>, Unmet> {
    let (sort, mut mouths) = (attempt.rock, Vec::<Mouth>::new());
    for index in 0..count {
        let is_own = |room: usize| {
            draft.plan.built[0].is_none()
                && if sort.is_shore { is_first_choice(room) } else { index == 0 && room == 0 }
        };
        let mut offers = Vec::new();
        for outward in [-attempt.inward, attempt.inward] {
            let front = |room: usize| draft.plan.chambers[room].foremost(outward).reach(outward);
            let mut rooms: Vec<usize> = (0..draft.rooms.len()).collect();
            rooms
                .retain(|&room| draft.plan.built[room].is_none() && !draft.rooms[room].is_junction);
            rooms.sort_by_cached_key(|&room| (front(room) * -100.0) as i64);
            for &room in rooms.iter().take(CHAMBERS_TRIED) {
                let is_own = is_own(room) && outward != attempt.inward;
                let is_taken = mouths.iter().any(|other| other.chamber == room)
                    || (sort.by_shaft && room == 0);
                let is_same_side = mouths.first().is_some_and(|first| first.outward == outward);
                let cost = front(rooms[0]) - front(room) + 12.0 * f64::from(is_taken)
                    - 50.0 * f64::from(is_own)
                    + if sort.is_shore {
                        10.0 * f64::from(!is_same_side)
                    } else {
                        4.0 * f64::from(is_same_side)
                    };
                for aside in [0.0, 0.4, -0.4, 0.75, -0.75] {
                    offers.push((cost + 2.0 * f64::abs(aside), room, outward, aside, is_own));
                }
            }
        }
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (plan, way) = (&draft.plan, way_of(&sort.mouth.way, dice));
        let mouth = offers.into_iter().find_map(|(_, chamber, outward, aside, is_own)| {
            let cluster = &plan.chambers[chamber];
            let (core, left) = (cluster.ellipses[0], outward.turn_90());
            let start = core.centre.lerp(core.support(left * aside.signum()), aside.abs());
            let porch = start
                + outward
                    * (cluster.foremost(outward).reach(outward) - start.to_vec2().dot(outward));
            // A crowded cave has room only for narrow mouths.
            let is_grand = is_own && (attempt.number < 8 || count == 1);
            let width = if is_grand { sort.mouth.width } else { [1.2, 1.4] }
                .map(|width| width.min(1.3 * core.short).max(1.2));
            let is_hewn = sort.course.hewn && is_own;
            let course = Course {
                width,
                swing: if is_hewn { 0.0 } else { SWING },
                flare: 0.0,
                joints: None,
                is_hewn,
            };
            let mouth = Mouth {
                chamber,
                guide: vec![start, porch],
                outward,
                course,
                way: if is_own { way } else { Way::default() },
            };
            let own = Owner::Chamber(chamber);
            let is_free = plan.space.is_clear(&mouth.sky(), 0.5, |other| other != own)
                && plan.has_room_for(&mouth.lane(plan, 3.0)?, chamber, own);
            is_free.then_some(mouth)
        });
        let mouth = mouth
            .ok_or(Unmet("room for every mouth", "ask for fewer ‘entrances’ or more ‘rooms’"))?;
        mouth.reserve(&mut draft.plan);
        mouths.push(mouth);
    }
    Ok(mouths)
}
