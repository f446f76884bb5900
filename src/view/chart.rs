//! A map of the open air as shapes to draw, in chart units.

use super::{Charting, View, arena, battlefield, journey, world};
use crate::map::Map;

pub fn chart(map: &Map, charting: Charting) -> View {
    match (&map.grids, &map.field) {
        (Some(grids), _) => world::chart(map, grids, charting),
        (_, Some(field)) => battlefield::chart(map, field, charting),
        _ if let Some(own) = map.journey() => journey::chart(map, &own, charting.zoom),
        _ => arena::chart(map, charting.zoom),
    }
}
