//! The measures of a cave or a dungeon.

use crate::geom::Groups;
use crate::kinds::rounded;
use crate::map::{Map, Spaces, role};
use serde::Serialize;

/// What a cave or a dungeon holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// How many chambers.
    pub rooms: usize,
    /// How many ways could be walled up with no floor cut off.
    pub loops: usize,
    /// How many of the chambers are secret.
    pub secrets: usize,
    /// How many doors.
    pub doors: usize,
    /// How many props.
    pub props: usize,
    /// How many ways in.
    pub entrances: usize,
    /// How many cells of floor another tool's layout had.
    pub floor_cells: Option<u64>,
    /// Of the chambers and passages.
    pub floor_area: f64,
}

pub fn of(map: &Map) -> Site {
    let rooms = map.select(role::CHAMBER).count();
    let floor = map.features.iter().filter(|feature| feature.is_floor());
    Site {
        rooms,
        loops: loops(map),
        secrets: map.select(role::CHAMBER).filter(|chamber| chamber.secret).count(),
        doors: map.select(role::DOOR).count(),
        props: map.select(role::PROP).count(),
        entrances: map.select(role::ENTRANCE).count(),
        floor_cells: map.recipe.get("floor-cells").and_then(|cells| cells.parse::<u64>().ok()),
        floor_area: rounded(floor.filter_map(|f| Some(f.polygon()?.area())).sum()),
    }
}

/// How many ways between floors could be walled up with no floor cut off.
fn loops(map: &Map) -> usize {
    let (spaces, mut groups) = (Spaces::of(map), Groups::default());
    let is_floor = |&index: &usize| map.features[index].is_floor();
    let mut loops = 0;
    for space in (0..map.features.len()).filter(is_floor) {
        let later = spaces.beside(space).into_iter().map(|(other, _)| other);
        for other in later.filter(is_floor).filter(|&other| other > space) {
            loops += usize::from(!groups.join(space, other));
        }
    }
    loops
}
