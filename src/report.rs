//! A map's measures.

use crate::geom::line;
use crate::kinds::skirmish::Balance;
use crate::kinds::{journey, lanes, rounded};
use crate::map::{Grids, Kind, Map, role};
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

    /// What its maker should know before playing on it, such as that it is unfair.
    pub fn warnings(&self) -> Vec<String> {
        match &self.field {
            Some(field) => Balance::of(self, field).warnings(),
            None => self.journey().as_ref().map_or(Vec::new(), journey::warnings),
        }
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

    fn of_rooms(&self) -> Value {
        let rooms = self.select(role::CHAMBER).count();
        let links =
            self.select(role::PASSAGE).filter(|p| p.from.is_some() && p.to.is_some()).count();
        let floor = self.features.iter().filter(|feature| feature.is_floor());
        json!({
            "rooms": rooms,
            "loops": (links + 1).saturating_sub(rooms),
            "secrets": self.select(role::CHAMBER).filter(|chamber| chamber.secret).count(),
            "doors": self.select(role::DOOR).count(),
            "props": self.select(role::PROP).count(),
            "entrances": self.select(role::ENTRANCE).count(),
            "floor_cells": self.recipe.get("floor-cells").and_then(|cells| cells.parse::<u64>().ok()),
            "floor_area": rounded(floor.filter_map(|f| Some(f.polygon()?.area())).sum()),
        })
    }
}
