//! A map's measures. Lengths and areas are in cells, unless a field says otherwise.
//!
//! ```
//! use cavegen::report::Measures;
//!
//! let map = cavegen::Recipe::cave().loops(2).generate()?;
//! let Measures::Site(site) = map.measures() else { unreachable!() };
//! assert_eq!((site.rooms, site.loops), (12, 2));
//! # Ok::<(), cavegen::Error>(())
//! ```

pub use crate::kinds::journey::summary::{Branch, Extent, Journey, Sums};
pub use crate::kinds::lanes::summary::{Arena, Overlaps, Team, Walks};
pub use crate::kinds::skirmish::summary::{Player, Skirmish};

use crate::geom::{Groups, line};
use crate::kinds::skirmish::Balance;
use crate::kinds::{journey, lanes, rounded};
use crate::map::{Grids, Kind, Map, Spaces, role};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;

/// What is measured for each kind of map. It comes from the geometry, and so follows edits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Measures {
    /// Of a cave or a dungeon.
    Site(Site),
    /// Of an overworld.
    World(World),
    /// Of a lane map. `None` if an edit has taken a base, a lane or the river.
    Arena(Option<Arena>),
    /// Of strategy terrain.
    Skirmish(Skirmish),
    /// Of branching routes.
    Journey(Journey),
}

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

/// What a world holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct World {
    /// How many cells are land.
    pub land_cells: usize,
    /// The share of water.
    pub sea: f64,
    /// How many cells each biome covers.
    pub biomes: BTreeMap<&'static str, usize>,
    /// How many nations.
    pub nations: usize,
    /// How many towns.
    pub towns: usize,
    /// How many rivers.
    pub rivers: usize,
    /// How many caves and ruins.
    pub sites: usize,
    /// Of all the rivers.
    pub river_length: f64,
    /// Of all the roads.
    pub road_length: f64,
}

impl Map {
    /// The measures of its kind.
    pub fn measures(&self) -> Measures {
        match &self.grids {
            Some(grids) => Measures::World(self.of_world(grids)),
            None if let Some(field) = &self.field => {
                Measures::Skirmish(Balance::of(self, field).report())
            }
            None if let Some(own) = self.journey() => Measures::Journey(journey::report(&own)),
            None if self.kind == Kind::Lanes => Measures::Arena(lanes::report(self)),
            None => Measures::Site(self.of_rooms()),
        }
    }

    /// The same as one JSON object, with its kind, title, seed, scale and size.
    pub fn report(&self) -> String {
        let mut report = match self.measures() {
            Measures::Arena(None) => json!({"teams": null}),
            measures => json!(measures),
        };
        report["kind"] = self.kind.name().into();
        report["title"] = self.title.as_str().into();
        report["seed"] = json!(self.recipe.get("seed"));
        report["scale"] = self.scale.to_string().into();
        report["width"] = rounded(self.frame.width()).into();
        report["height"] = rounded(self.frame.height()).into();
        report.to_string()
    }

    /// What its maker should know before playing on it, such as that it is unfair, or that an edit has
    /// left a passage leading to no chamber.
    pub fn warnings(&self) -> Vec<String> {
        let of_play = match &self.field {
            Some(field) => Balance::of(self, field).warnings(),
            None => self.journey().as_ref().map_or(Vec::new(), journey::warnings),
        };
        [self.loose_ends(), of_play].concat()
    }

    fn of_world(&self, grids: &Grids) -> World {
        let mut biomes: BTreeMap<&str, usize> = BTreeMap::new();
        for node in grids.land.inner().filter(|&node| grids.land[node]) {
            *biomes.entry(&grids.biome_of(node).name).or_default() += 1;
        }
        let land: usize = biomes.values().sum();
        let length = |role| {
            rounded(self.select(role).filter_map(|way| Some(line::length(way.line()?))).sum())
        };
        World {
            land_cells: land,
            sea: rounded(1.0 - land as f64 / grids.land.cell_area().area()),
            biomes,
            nations: self.select(role::NATION).count(),
            towns: self.select(role::TOWN).count(),
            rivers: self.select(role::RIVER).count(),
            sites: self.select(role::SITE).count(),
            river_length: length(role::RIVER),
            road_length: length(role::ROAD),
        }
    }

    /// How many ways between floors could be walled up with no floor cut off.
    fn loops(&self) -> usize {
        let (spaces, mut groups) = (Spaces::of(self), Groups::default());
        let is_floor = |&index: &usize| self.features[index].is_floor();
        let mut loops = 0;
        for space in (0..self.features.len()).filter(is_floor) {
            let later = spaces.beside(space).into_iter().map(|(other, _)| other);
            for other in later.filter(is_floor).filter(|&other| other > space) {
                loops += usize::from(!groups.join(space, other));
            }
        }
        loops
    }

    fn of_rooms(&self) -> Site {
        let rooms = self.select(role::CHAMBER).count();
        let floor = self.features.iter().filter(|feature| feature.is_floor());
        Site {
            rooms,
            loops: self.loops(),
            secrets: self.select(role::CHAMBER).filter(|chamber| chamber.secret).count(),
            doors: self.select(role::DOOR).count(),
            props: self.select(role::PROP).count(),
            entrances: self.select(role::ENTRANCE).count(),
            floor_cells: self.recipe.get("floor-cells").and_then(|cells| cells.parse::<u64>().ok()),
            floor_area: rounded(floor.filter_map(|f| Some(f.polygon()?.area())).sum()),
        }
    }
}
