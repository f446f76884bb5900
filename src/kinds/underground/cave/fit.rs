//! Digs the cave of a GM's key.

use super::character::Character;
use super::crannies;
use super::dig::{Dug, FORK_RADIUS};
use super::mouth::Mouth;
use crate::geom::{Ellipse, Point, Rect, line, unit};
use crate::kinds::underground::attempt::{Attempt, Unmet};
use crate::kinds::underground::brief::Way;
use crate::kinds::underground::brief::read::WrittenKey;
use crate::kinds::underground::draft::Draft;
use crate::kinds::underground::written::{self, TANGLED};
use crate::layout::{Cluster, Course, Owner, Tunnel};

const ROCK: f64 = 1.9;
/// A chamber's core over the rectangle that its brief gives, each way. Lobes make up the rest.
const CORE: f64 = 0.98;

pub fn dig(key: &WrittenKey, attempt: Attempt) -> Result<Dug, Unmet> {
    let dice = &mut attempt.seed.split("fit").dice();
    let (rooms, ways) = written::forked(key, dice).ok_or(TANGLED)?;
    let character = Character::roll(attempt.rock, attempt.inward, dice);
    let is_crowded = ways.len() as f64 > 1.5 * rooms.len() as f64 + 2.0 || attempt.number >= 6;
    let course = |way: Way, is_mouth: bool, at_fork: bool| {
        let width = match () {
            _ if way.is_rift || (way.is_river && !at_fork) => [2.8, 3.2],
            _ if way.is_squeeze || way.is_secret || way.door.is_some() => [1.05, 1.15],
            _ if is_mouth || way.has_chasm => [1.7, 2.1],
            _ if is_crowded || at_fork => [1.1, 1.25],
            _ => [1.2, 1.7],
        };
        let swing = if is_crowded || at_fork {
            0.15
        } else if way.is_long {
            1.0
        } else {
            0.45
        };
        Course { width, swing, flare: 0.0, joints: None, is_hewn: character.course.is_hewn }
    };
    let at_fork = |way: &crate::kinds::underground::brief::exits::WayBrief| {
        rooms[way.from].is_junction || way.to.is_some_and(|to| rooms[to].is_junction)
    };
    let courses: Vec<Course> =
        ways.iter().map(|own| course(own.way, own.to.is_none(), at_fork(own))).collect();
    let radius = |way: usize| 0.6 * courses[way].width[1] + courses[way].swing + 0.55;

    let core = |room: usize| {
        let own: Vec<usize> = (0..ways.len())
            .filter(|&way| ways[way].from == room || ways[way].to == Some(room))
            .collect();
        // Its wall must be long enough for its doors.
        let least = own.iter().map(|&way| radius(way)).sum::<f64>() / 2.3;
        if rooms[room].is_junction {
            return Ellipse::new(Point::ZERO, least.max(FORK_RADIUS), least.max(FORK_RADIUS), 0.0);
        }
        let half = written::extent(&rooms[room], attempt, dice) * (CORE / 2.0);
        let most = if own.len() > 3 || attempt.number >= 3 { 1.1 } else { 2.0 };
        let (mean, stretch) =
            ((half.x * half.y).sqrt(), (half.x / half.y).clamp(1.0 / most, most).sqrt());
        let [across, down] = [mean * stretch, mean / stretch].map(|own| own.max(least).max(1.3));
        let angle = if across > down { 0.0 } else { std::f64::consts::FRAC_PI_2 };
        Ellipse::new(Point::ZERO, across.max(down), across.min(down), angle + dice.spread(0.4))
    };
    let cores: Vec<Ellipse> = (0..rooms.len()).map(core).collect();
    let measures =
        |way: usize| [radius(way), written::length(&ways[way], dice.between(2.2, 4.5), dice)];
    let graph = written::graph(
        &ways,
        cores.iter().map(|core| core.long).collect(),
        -attempt.inward,
        measures,
    );
    let drawing = written::draw(&graph, ROCK, attempt, dice)?;

    let mut draft = Draft::new(Rect::from_points(drawing.centres[0], drawing.centres[0]));
    for ((core, centre), room) in cores.iter().zip(&drawing.centres).zip(&rooms) {
        let cluster = Cluster { ellipses: vec![core.moved(centre.to_vec2())] };
        if room.is_junction {
            draft.plan.add_fork(cluster)
        } else {
            draft.plan.add_chamber(cluster)
        };
    }
    let mut mouths = Vec::new();
    for ((own, points), course) in ways.iter().zip(&drawing.lines).zip(courses) {
        let (plan, last) = (&mut draft.plan, points.len() - 1);
        let outward = unit(points[last] - points[last - 1]);
        let outward = crate::geom::Vec2::new(outward.x.round(), outward.y.round());
        let guide = line::relaxed(
            line::resampled(&points[..=last - usize::from(own.to.is_none())], 0.6),
            3,
        );
        if own.to.is_none() && !own.way.is_secret {
            mouths.push(Mouth { chamber: own.from, guide, outward, course, way: own.way });
            continue;
        }
        let tunnel = [0.0, 0.0, 0.5, 1.0].into_iter().find_map(|tightness: f64| {
            let course = Course {
                swing: course.swing * (1.0 - tightness),
                width: [
                    course.width[0],
                    crate::geom::lerp(course.width[1], course.width[0], tightness),
                ],
                ..course
            };
            let tunnel = Tunnel::follow(&guide, course, dice).out_of(&plan.chambers[own.from])?;
            match own.to.map(|to| (to, &plan.chambers[to])) {
                Some(to) => tunnel.in_to(to.1).filter(|tunnel| plan.can_join(tunnel, own.from, to)),
                None => Some(tunnel)
                    .filter(|tunnel| plan.has_room_for(tunnel, own.from, Owner::Chamber(own.from))),
            }
        });
        plan.add_link(
            own.from,
            own.to.map_or(Owner::Reserved, Owner::Chamber),
            tunnel.ok_or(TANGLED)?,
        );
        draft.describe(own.way);
    }
    draft.rooms = rooms;
    mouths.iter().for_each(|mouth| mouth.reserve(&mut draft.plan));
    crannies::add_lobes(&mut draft.plan, &character, dice);
    // A blind way could be taken for one that the key lacks.
    let character = Character { blind_ways_per_room: 0.0, ..character };
    let limit = draft.plan.bounds.inflate(0.8, 0.8);
    crannies::add(&mut draft.plan, limit, &character, dice);
    Ok(Dug { draft, mouths, character })
}
