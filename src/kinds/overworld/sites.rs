//! Where the caves and ruins lie. The sort of each follows its ground.

use super::World;
use super::ground::Ground;
use crate::geom::{Point, min_by_cost};
use crate::map::{Feature, Grids};
use crate::seed::Dice;
use crate::{Architecture, Layout};

/// The spots that are tried for each site.
const TRIES: usize = 120;

#[derive(Clone, Copy)]
pub enum Sort {
    Cave(Layout),
    Ruin(Architecture),
}

#[derive(Clone, Copy)]
enum Needs {
    Sea,
    River,
    Hills,
    Mountains,
    Lowland,
    Wood,
    Nothing,
}

/// They take turns, caves with ruins. Each has the inhabitants that suit it best, if any do.
const CAVES: [(Layout, Needs, &str); 7] = [
    (Layout::River, Needs::River, ""),
    (Layout::Mine, Needs::Hills, "mine"),
    (Layout::Sea, Needs::Sea, ""),
    (Layout::Rift, Needs::Mountains, ""),
    (Layout::Sinkhole, Needs::Lowland, ""),
    (Layout::Warren, Needs::Wood, ""),
    (Layout::Cavern, Needs::Nothing, ""),
];
const RUINS: [(Architecture, Needs, &str); 5] = [
    (Architecture::Tomb, Needs::Lowland, "barrow"),
    (Architecture::Temple, Needs::Wood, "cult"),
    (Architecture::Stronghold, Needs::Hills, "bandits"),
    (Architecture::Catacomb, Needs::Nothing, ""),
    (Architecture::Prison, Needs::Nothing, ""),
];

pub struct Site {
    pub place: Point,
    pub sort: Sort,
    /// The name of the inhabitants that suit it, or nothing.
    pub suits: &'static str,
}

/// Up to `count` sites, in the order of a journey that starts at `home`.
pub(super) fn hide(
    world: &World,
    towns: &[Feature],
    home: Point,
    count: usize,
    dice: &mut Dice,
) -> Vec<Site> {
    let grids = &world.grids;
    let (inside, (islands, _)) = (
        grids.land.cell_area().inset(-4.0 * world.zoom),
        grids.land.patches(|node| grids.land[node].then_some(())),
    );
    let is_free = |&node: &usize| {
        // A region has no ships for hire.
        let is_in_reach = !world.extent.is_region() || islands[node] == islands[grids.node(home)];
        grids.land[node]
            && is_in_reach
            && world.rivers[node] == 0.0
            && inside.contains(grids.land.place(node))
    };
    let wilds: Vec<usize> = grids.land.inner().filter(is_free).collect();
    let (mut caves, mut ruins) = (CAVES, RUINS);
    dice.shuffle(&mut caves[..4]);
    dice.shuffle(&mut ruins[..3]);
    let mut turns = [
        caves
            .map(|(layout, needs, suits)| (Sort::Cave(layout), needs, suits))
            .to_vec()
            .into_iter()
            .cycle(),
        ruins
            .map(|(built, needs, suits)| (Sort::Ruin(built), needs, suits))
            .to_vec()
            .into_iter()
            .cycle(),
    ];
    let mut sites: Vec<Site> = Vec::new();
    for index in 0..count {
        let taken: Vec<Point> = sites.iter().map(|own| own.place).collect();
        let room = |place: Point| {
            let apart = |others: &mut dyn Iterator<Item = Point>, most: f64| {
                others.map(|other| other.distance(place)).fold(most * world.zoom, f64::min)
                    / (most * world.zoom)
            };
            (
                apart(&mut towns.iter().map(Feature::anchor), 9.0),
                apart(&mut taken.iter().copied(), 30.0),
            )
        };
        let worth = |place: Point| {
            let ((from_towns, from_sites), far) =
                (room(place), place.distance(home) / grids.land.cell_area().size().max_side());
            3.0 * from_towns + 2.0 * from_sites - 2.5 * far * f64::from(world.extent.is_region())
        };
        let found = turns[index % 2].by_ref().take(CAVES.len()).find_map(|(sort, needs, suits)| {
            let spots: Vec<usize> =
                wilds.iter().copied().filter(|&node| needs.is_met(world, node)).collect();
            let tries =
                (0..TRIES.min(TRIES * spots.len())).map(|_| grids.land.place(*dice.pick(&spots)));
            let place = min_by_cost(tries, |&place| -worth(place))?;
            (room(place).0 > 0.3 && room(place).1 > 0.15).then_some(Site { place, sort, suits })
        });
        sites.extend(found);
    }
    // Each leads on to the nearest that is left.
    for index in 0..sites.len() {
        let from = index.checked_sub(1).map_or(home, |before| sites[before].place);
        let next = min_by_cost(index..sites.len(), |&own| sites[own].place.distance(from));
        sites.swap(index, next.unwrap_or(index));
    }
    sites
}

impl Needs {
    fn is_met(self, world: &World, node: usize) -> bool {
        let (grids, around) = (&world.grids, world.grids.land.neighbours(node));
        let (ground, is_inland) = (Ground::at(grids, node), world.to_shore[node] > 1.5);
        match self {
            Self::Sea => around[..4].iter().any(|&next| world.is_sea[next]),
            Self::River => is_inland && around.iter().any(|&next| world.rivers[next] > 0.0),
            Self::Hills => {
                is_inland && (Grids::HILLS..Grids::MOUNTAINS).contains(&grids.height[node])
            }
            Self::Mountains => is_inland && grids.height[node] >= Grids::MOUNTAINS,
            Self::Lowland => {
                is_inland && ground != Ground::Marsh && grids.height[node] < Grids::HILLS
            }
            Self::Wood => is_inland && ground == Ground::Wood,
            Self::Nothing => ground != Ground::Marsh,
        }
    }
}
