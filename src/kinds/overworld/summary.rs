//! The measures of a world.

use crate::geom::line;
use crate::kinds::rounded;
use crate::map::{Grids, Map, role};
use serde::Serialize;
use std::collections::BTreeMap;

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

pub fn of(map: &Map, grids: &Grids) -> World {
    let mut biomes: BTreeMap<&str, usize> = BTreeMap::new();
    for node in grids.land.inner().filter(|&node| grids.land[node]) {
        *biomes.entry(&grids.biome_of(node).name).or_default() += 1;
    }
    let land: usize = biomes.values().sum();
    let length =
        |role| rounded(map.select(role).filter_map(|way| Some(line::length(way.line()?))).sum());
    World {
        land_cells: land,
        sea: rounded(1.0 - land as f64 / grids.land.cell_area().area()),
        biomes,
        nations: map.select(role::NATION).count(),
        towns: map.select(role::TOWN).count(),
        rivers: map.select(role::RIVER).count(),
        sites: map.select(role::SITE).count(),
        river_length: length(role::RIVER),
        road_length: length(role::ROAD),
    }
}
