//! A map's measures.

use crate::geom::{Groups, line};
use crate::kinds::skirmish::Balance;
use crate::kinds::{journey, lanes, rounded};
use crate::map::{Grids, Kind, Map, Spaces, role};
use serde_json::{Value, json};
use std::collections::BTreeMap;

impl Map {
    /// The map's measures as one JSON object. Lengths and areas are in cells.
    pub fn report(&self) -> String {
        let mut report = match &self.grids {
            Some(grids) => self.of_world(grids),
            None if let Some(field) = &self.field => Balance::of(self, field).report(),
            None if let Some(own) = self.journey() => journey::report(&own),
            None if self.kind == Kind::Lanes => lanes::report(self),
            None => self.of_rooms(),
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

    fn of_world(&self, grids: &Grids) -> Value {
        let mut biomes: BTreeMap<&str, usize> = BTreeMap::new();
        for node in grids.land.inner().filter(|&node| grids.land[node]) {
            *biomes.entry(&grids.biome_of(node).name).or_default() += 1;
        }
        let land: usize = biomes.values().sum();
        let length = |role| {
            rounded(self.select(role).filter_map(|way| Some(line::length(way.line()?))).sum())
        };
        json!({
            "land_cells": land,
            "sea": rounded(1.0 - land as f64 / grids.land.cell_area().area()),
            "biomes": biomes,
            "nations": self.select(role::NATION).count(),
            "towns": self.select(role::TOWN).count(),
            "rivers": self.select(role::RIVER).count(),
            "sites": self.select(role::SITE).count(),
            "river_length": length(role::RIVER),
            "road_length": length(role::ROAD),
        })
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

    fn of_rooms(&self) -> Value {
        let rooms = self.select(role::CHAMBER).count();
        let floor = self.features.iter().filter(|feature| feature.is_floor());
        json!({
            "rooms": rooms,
            "loops": self.loops(),
            "secrets": self.select(role::CHAMBER).filter(|chamber| chamber.secret).count(),
            "doors": self.select(role::DOOR).count(),
            "props": self.select(role::PROP).count(),
            "entrances": self.select(role::ENTRANCE).count(),
            "floor_cells": self.recipe.get("floor-cells").and_then(|cells| cells.parse::<u64>().ok()),
            "floor_area": rounded(floor.filter_map(|f| Some(f.polygon()?.area())).sum()),
        })
    }
}
