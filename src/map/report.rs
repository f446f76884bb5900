//! A map's measures.

use super::{Map, role};
use serde_json::json;

impl Map {
    /// The map's measures as one JSON object. Lengths and areas are in cells.
    pub fn report(&self) -> String {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        let rooms = self.select(role::CHAMBER).count();
        let links =
            self.select(role::PASSAGE).filter(|p| p.from.is_some() && p.to.is_some()).count();
        let floor = self.features.iter().filter(|feature| feature.is_floor());
        json!({
            "kind": self.kind.name(),
            "title": self.title,
            "seed": self.recipe.get("seed"),
            "scale": self.scale.to_string(),
            "rooms": rooms,
            "loops": (links + 1).saturating_sub(rooms),
            "secrets": self.select(role::CHAMBER).filter(|chamber| chamber.secret).count(),
            "doors": self.select(role::DOOR).count(),
            "props": self.select(role::PROP).count(),
            "entrances": self.select(role::ENTRANCE).count(),
            "width": rounded(self.frame.width()),
            "height": rounded(self.frame.height()),
            "floor_cells": self.recipe.get("floor-cells").and_then(|cells| cells.parse::<u64>().ok()),
            "floor_area": rounded(floor.filter_map(|f| Some(f.polygon()?.area())).sum()),
        })
        .to_string()
    }
}
