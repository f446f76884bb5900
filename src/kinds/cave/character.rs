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
    /// The least rock between chambers.
    pub clearance: f64,
    /// The chance that a chamber lies at the end of a long tunnel, and that tunnel's length.
    pub long_tunnel: (f64, [f64; 2]),
    pub course: Course,
    /// The most rock that a loop's tunnel crosses.
    pub loop_reach: f64,
    pub loops_per_room: [f64; 2],
    pub fissures_per_room: f64,
    pub blind_ways_per_room: f64,
    /// A chamber has a pillar for each so many cells of floor, beyond a small chamber's worth.
    pub floor_per_pillar: f64,
}

impl Character {
    pub fn roll(layout: Layout, dice: &mut Dice) -> Self {
        let joints = Joints::roll(0.35, dice);
        let chambers = Self {
            joints,
            radii: [[4.5, 5.2], [3.2, 3.8], [2.2, 2.9]],
            lobes: Lobes { count: [4, 7], size: [0.26, 0.5], stretch: [1.3, 2.1] },
            clearance: 1.4,
            long_tunnel: (0.3, [2.6, 5.5]),
            course: Course { width: [1.2, 1.75], swing: 1.1, flare: 0.3, joints: None },
            loop_reach: 7.5,
            loops_per_room: [0.21, 0.3],
            fissures_per_room: 0.75,
            blind_ways_per_room: 0.1,
            floor_per_pillar: 22.0,
        };
        match layout {
            Layout::Chambers => chambers,
            Layout::Warren => Self {
                joints: Joints { stray: 1.5, ..joints },
                radii: [[2.9, 3.3], [2.2, 2.5], [1.7, 2.1]],
                lobes: Lobes { count: [3, 5], size: [0.35, 0.55], stretch: [1.05, 1.4] },
                clearance: 2.8,
                long_tunnel: (0.5, [3.5, 6.0]),
                course: Course { width: [1.0, 1.15], swing: 1.3, flare: 0.15, joints: None },
                loop_reach: 9.0,
                loops_per_room: [0.33, 0.42],
                fissures_per_room: 0.2,
                blind_ways_per_room: 0.6,
                ..chambers
            },
            Layout::Cavern => Self {
                radii: [[8.5, 9.5], [4.0, 5.0], [2.6, 3.4]],
                lobes: Lobes { count: [5, 8], size: [0.22, 0.45], stretch: [1.3, 1.9] },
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
                    radii: [[3.0, 3.4], [2.2, 2.5], [1.8, 2.1]],
                    lobes: Lobes { count: [3, 4], size: [0.3, 0.45], stretch: [1.6, 2.3] },
                    clearance: 4.6,
                    long_tunnel: (0.35, [5.0, 7.5]),
                    course: Course {
                        width: [1.1, 1.35],
                        swing: 0.15,
                        flare: 0.1,
                        joints: Some(joints),
                    },
                    loop_reach: 13.0,
                    loops_per_room: [0.36, 0.46],
                    fissures_per_room: 0.5,
                    blind_ways_per_room: 2.5,
                    ..chambers
                }
            }
        }
    }
}
