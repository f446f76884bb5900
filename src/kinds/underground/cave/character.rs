//! The rock of one cave: its sort's proportions, rolled. Lengths are in cells.

use crate::geom::{Vec2, angle_of};
use crate::kinds::underground::sort::Sort;
use crate::layout::{Course, Joints, Lobes};
use crate::seed::Dice;
use std::f64::consts::FRAC_PI_2;

pub struct Character {
    pub joints: Joints,
    pub lobes: Lobes,
    pub course: Course,
    pub fissures_per_room: f64,
    /// The same number is tried again for each long tunnel.
    pub blind_ways_per_room: f64,
    pub floor_per_pillar: f64,
}

impl Character {
    /// The first joint follows `axis`, which is about the way in.
    pub fn roll(sort: &Sort, axis: Vec2, dice: &mut Dice) -> Self {
        let mut joints = Joints::roll(sort.stray, dice);
        let apart = if sort.is_square { FRAC_PI_2 } else { joints.angles[1] - joints.angles[0] };
        joints.angles = [angle_of(axis), angle_of(axis) + apart];
        let course = &sort.course;
        Self {
            joints,
            lobes: Lobes {
                count: sort.lobes.count,
                size: sort.lobes.size,
                stretch: [1.1, 1.6],
                core_stretch: None,
            },
            course: Course {
                width: course.width,
                swing: course.swing,
                flare: 0.0,
                joints: (course.jointed || course.hewn).then_some(joints),
                is_hewn: course.hewn,
            },
            fissures_per_room: dice.within(sort.fissures),
            blind_ways_per_room: dice.within(sort.blind_ways),
            floor_per_pillar: dice.within(sort.pillars),
        }
    }
}
