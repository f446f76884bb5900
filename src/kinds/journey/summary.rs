//! What a journey's report holds.

use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// A journey's shape and balance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Journey {
    /// Its highest rank.
    pub ranks: Option<u32>,
    /// How many stops it has.
    pub nodes: usize,
    /// How many paths join them.
    pub paths: usize,
    /// The keys that its paths require.
    pub keys: Vec<String>,
    /// How many routes lead from start to end.
    #[serde(serialize_with = "whole_if_exact")]
    pub routes: f64,
    /// What those routes add up to.
    #[serde(flatten)]
    pub totals: Sums<Extent>,
    /// Each run of stops between two forks.
    pub branches: Vec<Branch>,
}

/// One run of stops.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// Its name.
    pub id: String,
    /// The rank of its stops.
    pub rank: u32,
    /// The segment that it was made from.
    pub segment: Option<String>,
    /// Whether it is hidden from players.
    pub secret: bool,
    /// The ids of the stops that lead to it.
    pub from: Vec<String>,
    /// The key that it takes to enter.
    pub requires: Option<String>,
    /// The key that it gives.
    pub grants: Option<String>,
    /// The ids of its stops.
    pub nodes: Vec<String>,
    /// The chance that a player who chooses at random takes it.
    #[serde(serialize_with = "whole_if_exact")]
    pub chance: f64,
    /// What its own stops add up to.
    #[serde(flatten)]
    pub totals: Sums<u64>,
    /// What the routes through it add up to, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub routes: Option<Sums<Extent>>,
}

/// A figure for each thing that adds up along a route.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sums<T> {
    /// Of the stops' risks.
    pub risk: T,
    /// Of their rewards.
    pub reward: T,
    /// Of the number of stops of each type.
    pub types: BTreeMap<String, T>,
}

/// What some routes add up to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extent {
    /// On the route with least.
    pub least: u64,
    /// On the route with most.
    pub greatest: u64,
    /// On average, for a player who chooses at random.
    #[serde(serialize_with = "whole_if_exact")]
    pub expected: f64,
}

fn whole_if_exact<S: Serializer>(&value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match value.fract() == 0.0 && value < 9e15 {
        true => serializer.serialize_u64(value as u64),
        false => serializer.serialize_f64(value),
    }
}
