//! What a skirmish map's report holds. Walks are in tiles, and `None` where there is no way.

use serde::Serialize;
use std::collections::BTreeMap;

/// How fair a skirmish map is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Skirmish {
    /// The name of its theme.
    pub theme: &'static str,
    /// Whether the placement is known to be the best.
    pub proved: bool,
    /// The least squared distance between two bases, in cells.
    pub base_d2: Option<usize>,
    /// The same from a well to any base or well.
    pub well_d2: Option<usize>,
    /// Each base.
    pub players: Vec<Player>,
    /// The column and row of each well.
    pub wells: Vec<[usize; 2]>,
    /// By what share the longest walk to a nearest well passes the shortest.
    pub well_spread: f64,
    /// The share of the sides between dry cells that are cliffs.
    pub cliffs: f64,
    /// The share of the cells that are water.
    pub water: f64,
    /// The grid, as rows of text.
    pub cells: Vec<String>,
}

/// One base, and its walks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The id of its feature.
    pub id: String,
    /// Its number, from 0.
    pub team: Option<u8>,
    /// Its column and row.
    pub cell: Option<[usize; 2]>,
    /// How much oil it starts with.
    pub oil: usize,
    /// The shortest of `wells`.
    pub nearest_well: Option<f64>,
    /// The shortest of `rivals`.
    pub nearest_rival: Option<f64>,
    /// The walk to each well, by its id.
    pub wells: BTreeMap<String, Option<f64>>,
    /// The walk to each other base.
    pub rivals: BTreeMap<String, Option<f64>>,
}
