//! The proportions that set the four layouts apart. Lengths are in cells.

use crate::layout::{Course, Joints, Lobes};
use crate::seed::Dice;

choice! {
    /// A cave's character.
    Layout as "layout" {
        /// A great hall among smaller chambers, joined by short tunnels.
        Chambers = "chambers",
        /// Small round dens on narrow, twisting crawls.
        Warren = "warren",
        /// One vast pillared space, opening wide into other large ones.
        Cavern = "cavern",
        /// Long angular rifts that follow the rock's joints, with many blind ends.
        Maze = "maze",
    }
}

pub struct Character {
    pub joints: Joints,
    /// Radii of the great hall, of the large chambers and of the rest.
    pub radii: [[f64; 2]; 3],
    pub lobes: Lobes,
    /// How much longer than wide the great hall is.
    pub hall_stretch: f64,
    /// The least rock between chambers.
    pub clearance: f64,
    /// High strings the chambers out in chains; zero gathers them round hubs.
    pub hub_cost: f64,
    /// The share of chambers that lie at the end of a long tunnel, and that tunnel's length.
    pub long_tunnel: (f64, [f64; 2]),
    pub course: Course,
    /// The most rock that a loop's tunnel crosses.
    pub loop_reach: f64,
    pub loops_per_room: [f64; 2],
    pub fissures_per_room: f64,
    /// The same number is tried again for each long tunnel.
    pub blind_ways_per_room: f64,
    /// A chamber has a pillar for each so many cells of floor, beyond a small chamber's worth.
    pub floor_per_pillar: f64,
}

impl Character {
    pub fn roll(layout: Layout, dice: &mut Dice) -> Self {
        let joints = Joints::roll(0.35, dice);
        let chambers = Self {
            joints,
            radii: [[4.6, 6.6], [3.4, 4.1], [2.7, 3.2]],
            lobes: Lobes {
                count: [5, 7],
                size: [0.28, 0.46],
                stretch: [1.1, 1.5],
                core_stretch: None,
            },
            hall_stretch: *dice.pick(&[1.1, 1.5, 2.0, 2.8]),
            clearance: dice.between(1.45, 1.9),
            hub_cost: *dice.pick(&[0.0, 0.2, 1.2]),
            long_tunnel: (dice.between(0.2, 0.38), [3.6, 6.0]),
            course: Course {
                width: [1.05, 1.3],
                swing: dice.between(0.9, 1.4),
                flare: 0.0,
                joints: None,
            },
            loop_reach: 7.5,
            loops_per_room: [0.17, 0.31],
            fissures_per_room: dice.between(0.4, 1.1),
            blind_ways_per_room: dice.between(0.0, 0.3),
            floor_per_pillar: dice.between(15.0, 34.0),
        };
        match layout {
            Layout::Chambers => chambers,
            Layout::Warren => Self {
                joints: Joints { stray: 1.5, ..joints },
                radii: [[3.0, 3.4], [2.5, 2.7], [2.2, 2.4]],
                lobes: Lobes {
                    count: [3, 5],
                    size: [0.3, 0.45],
                    stretch: [1.0, 1.25],
                    core_stretch: None,
                },
                clearance: 3.0,
                long_tunnel: (0.4, [3.5, 5.5]),
                course: Course { width: [1.0, 1.15], swing: 1.3, flare: 0.15, joints: None },
                loop_reach: 9.0,
                loops_per_room: [0.2, 0.3],
                fissures_per_room: 0.2,
                blind_ways_per_room: 0.4,
                ..chambers
            },
            Layout::Cavern => Self {
                radii: [[8.5, 9.5], [4.0, 5.0], [3.0, 3.6]],
                lobes: Lobes {
                    count: [5, 8],
                    size: [0.22, 0.45],
                    stretch: [1.3, 1.9],
                    core_stretch: None,
                },
                clearance: 1.3,
                long_tunnel: (0.0, [0.0; 2]),
                course: Course { width: [2.8, 4.0], swing: 0.3, flare: 0.1, joints: None },
                loop_reach: 5.0,
                loops_per_room: [0.25, 0.35],
                blind_ways_per_room: 0.0,
                floor_per_pillar: 26.0,
                ..chambers
            },
            Layout::Maze => {
                let joints = Joints { stray: 0.1, ..joints };
                Self {
                    joints,
                    radii: [[3.2, 3.6], [2.6, 2.8], [2.3, 2.5]],
                    lobes: Lobes {
                        count: [3, 4],
                        size: [0.3, 0.45],
                        stretch: [1.2, 1.7],
                        core_stretch: None,
                    },
                    clearance: 5.0,
                    long_tunnel: (0.3, [5.0, 7.0]),
                    course: Course {
                        width: [1.1, 1.35],
                        swing: 0.15,
                        flare: 0.1,
                        joints: Some(joints),
                    },
                    loop_reach: 13.0,
                    loops_per_room: [0.36, 0.46],
                    fissures_per_room: 0.5,
                    blind_ways_per_room: 1.5,
                    ..chambers
                }
            }
        }
    }
}
