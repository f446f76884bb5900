//! The game's structures, features and trucks.

use crate::Result;
use crate::geom::{Point, Raster, Vec2, square};
use crate::map::{Battlefield, Feature, Map, role};
use crate::seed::Seed;
use crate::toml_reader::Table;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const UNITS_IN_TILE: f64 = 128.0;
const QUARTER_TURN: u32 = 16_384;
const TRUCKS: usize = 3;
const STRUCTS: usize = 0;
const FEATURES: usize = 1;
const DROIDS: usize = 2;

/// What stands for one of our symbols.
struct Stock {
    names: Vec<String>,
    /// In tiles. It is no larger than the symbol's own footprint.
    size: [f64; 2],
    is_scavengers: bool,
}

struct Lists<'a> {
    heights: &'a Raster<u8>,
    lists: [serde_json::Map<String, Value>; 3],
}

/// The name and the JSON of each list.
pub fn lists(
    map: &Map,
    field: &Battlefield,
    heights: &Raster<u8>,
    stock: Table,
) -> Result<[(&'static str, String); 3]> {
    let stock: BTreeMap<String, Stock> = stock
        .entries
        .iter()
        .map(|entry| {
            let mut table = entry.table()?;
            let (names, size) =
                (table.require("names")?.texts()?, table.pair("size", [1.0; 2], 1.0..=3.0)?);
            Ok((
                entry.key.clone(),
                Stock { names, size, is_scavengers: table.switch("scavengers", false)? },
            ))
        })
        .collect::<Result<_>>()?;
    let mut lists = Lists { heights, lists: Default::default() };
    let mut is_free = field.passable();
    // Buildings come first, so that a wall leaves out the tiles of its towers.
    let (walls, rest): (Vec<&Feature>, Vec<&Feature>) =
        map.features.iter().partition(|feature| feature.is(role::RAMPART));
    for feature in rest.into_iter().chain(walls) {
        let Some(stock) = feature.role.rsplit('.').next().and_then(|name| stock.get(name)) else {
            continue;
        };
        let footprint = Battlefield::footprint(feature);
        for (index, &tile) in footprint.iter().enumerate() {
            let node = is_free.node(tile);
            let is_wall = feature.is(role::RAMPART) && is_free[node];
            if is_wall || (index == 0 && feature.point().is_some()) {
                let run = if is_wall && footprint.len() > 1 {
                    crate::geom::line::tangent(&footprint, index)
                } else {
                    Vec2::new(1.0, 0.0)
                };
                lists.add_stock(feature, stock, tile, run.y.abs() > 0.9);
            }
            is_free[node] = false;
        }
    }
    for base in map.select(role::BASE) {
        let centre = base.geometry.middle();
        let mut spots: Vec<Point> = is_free
            .nodes_in(square(centre, 8.0))
            .filter(|&(node, _)| is_free[node])
            .map(|(_, place)| place)
            .collect();
        spots.sort_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
        for spot in spots.into_iter().step_by(2).take(TRUCKS) {
            lists.add(
                DROIDS,
                spot,
                false,
                json!({"template": "ConstructionDroid", "startpos": base.team}),
            );
        }
    }
    let [structs, features, droids] =
        lists.lists.map(|list| format!("{:#}\n", Value::Object(list)));
    Ok([("struct", structs), ("feature", features), ("droid", droids)])
}

impl Lists<'_> {
    fn add_stock(&mut self, feature: &Feature, stock: &Stock, first_tile: Point, is_turned: bool) {
        let name = Seed::new("stock").near(first_tile).dice().pick(&stock.names);
        let (list, object) = match feature
            .team
            .filter(|_| !feature.is(role::OIL) && !feature.is(role::COVER))
        {
            Some(team) => (STRUCTS, json!({"name": name, "startpos": team})),
            None if stock.is_scavengers => (STRUCTS, json!({"name": name, "player": "scavenger"})),
            None => (FEATURES, json!({"name": name})),
        };
        self.add(
            list,
            first_tile + Vec2::new(stock.size[0] - 1.0, stock.size[1] - 1.0) / 2.0,
            is_turned,
            object,
        );
    }

    fn add(&mut self, list: usize, at: Point, is_turned: bool, mut object: Value) {
        let id = 1 + self.lists.iter().map(serde_json::Map::len).sum::<usize>();
        let height = 2 * u32::from(self.heights[self.heights.node(at)]);
        object["id"] = id.into();
        object["position"] =
            json!([(at.x * UNITS_IN_TILE) as u32, (at.y * UNITS_IN_TILE) as u32, height]);
        object["rotation"] = json!([u32::from(is_turned) * QUARTER_TURN, 0, 0]);
        self.lists[list].insert(format!("object_{id:05}"), object);
    }
}
