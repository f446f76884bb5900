//! The measures of a village.

use crate::geom::line;
use crate::kinds::rounded;
use crate::map::{Feature, Map, role};
use serde::Serialize;

/// What a village holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Village {
    /// How many buildings, sheds aside.
    pub houses: usize,
    /// How many numbered places.
    pub places: usize,
    /// How many fields and orchards.
    pub fields: usize,
    /// Of all the roads and lanes.
    pub lane_length: f64,
}

pub fn of(map: &Map) -> Village {
    Village {
        houses: map.features.iter().filter(|own| own.role == role::BUILDING).count(),
        places: map.features.iter().filter(|own| own.label.is_some()).count(),
        fields: map.select(role::FIELD).count(),
        lane_length: rounded(
            map.select(role::LANE).filter_map(Feature::line).map(line::length).sum(),
        ),
    }
}
