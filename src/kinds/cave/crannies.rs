//! Dead ends that break up the walls: fissures, alcoves and blind ways.

use super::character::Character;
use crate::geom::{Convex, Ellipse, Point, heading};
use crate::layout::{Course, Owner, Plan, Tunnel};
use crate::seed::Dice;

const CLEARANCE: f64 = 1.0;
const TRIES: usize = 8;
const ALCOVES_PER_ROOM: f64 = 1.1;

pub fn add(plan: &mut Plan, character: &Character, dice: &mut Dice) {
    let fissure = Course { width: [1.05, 1.3], swing: 0.45, flare: 0.0, joints: None };
    let blind_way = Course { width: [1.05, 1.2], ..character.course };
    let times = |rate: f64, dice: &mut Dice| (rate + dice.unit()) as usize;
    // A cranny may not reach out further than the chambers do: that would shrink the whole map.
    let limit = plan.bounds.inflate(0.8, 0.8);
    for chamber in 0..plan.chambers.len() {
        let mut add = |rate: f64,
                       dice: &mut Dice,
                       shape: &dyn Fn(&Plan, &mut Dice) -> Option<Cranny>| {
            for _ in 0..times(rate, dice) {
                let fits = |cranny: &Cranny| {
                    cranny.shapes.iter().all(|shape| {
                        limit.contains_rect(shape.bounds())
                            && plan.space.is_clear(shape, CLEARANCE, |owner| owner != cranny.host)
                    })
                };
                if let Some(cranny) = (0..TRIES).find_map(|_| shape(plan, dice).filter(fits)) {
                    plan.dig(cranny.shapes.into_iter(), cranny.host);
                }
            }
        };
        add(character.blind_ways_per_room, dice, &|plan, dice| {
            let length = dice.between(4.0, 9.0);
            dead_end(plan, chamber, character, (blind_way, length, 0.42), dice)
        });
        add(character.fissures_per_room, dice, &|plan, dice| {
            let length = dice.between(2.4, 4.4);
            dead_end(plan, chamber, character, (fissure, length, 0.06), dice)
        });
        add(ALCOVES_PER_ROOM, dice, &|plan, dice| Some(alcove(plan, chamber, character, dice)));
    }
}

struct Cranny {
    host: Owner,
    shapes: Vec<Convex>,
}

/// A tunnel out of the chamber's wall along a joint, given its course, length and final radius.
fn dead_end(
    plan: &Plan,
    chamber: usize,
    character: &Character,
    (course, length, tip): (Course, f64, f64),
    dice: &mut Dice,
) -> Option<Cranny> {
    let cluster = &plan.chambers[chamber];
    let (start, along) = (cluster.point_on_rim(dice), heading(character.joints.follow(dice)));
    let aside = if course.joints.is_some() {
        heading(character.joints.follow(dice)) * dice.between(0.0, 4.0)
    } else {
        along * 0.0
    };
    let mut tunnel =
        Tunnel::wind(start - along * 0.2, start + along * length + aside, course, dice);
    tunnel.taper(tip);
    let host = Owner::Chamber(chamber);
    let in_rock = |point: &Point| plan.space.is_clear(&Convex::Hull(vec![*point]), 1.15, |_| true);
    let sets_out = cluster.holds(tunnel.spine[0], 0.1) && tunnel.spine.iter().skip(3).all(in_rock);
    sets_out.then(|| Cranny { host, shapes: tunnel.pieces().collect() })
}

fn alcove(plan: &Plan, chamber: usize, character: &Character, dice: &mut Dice) -> Cranny {
    let centre = plan.chambers[chamber].point_on_rim(dice);
    let (long, short) = (dice.between(1.2, 1.7), dice.between(0.62, 0.8));
    let ellipse = Ellipse::new(centre, long, short, character.joints.follow(dice));
    Cranny { host: Owner::Chamber(chamber), shapes: vec![Convex::Ellipse(ellipse)] }
}
