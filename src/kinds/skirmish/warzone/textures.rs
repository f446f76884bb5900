//! Picks each tile's texture, turned to suit its neighbours.

use crate::Result;
use crate::geom::{Raster, Vec2, line};
use crate::map::{Battlefield, Feature, Ground, Map, role, tiles_along};
use crate::seed::Seed;
use crate::toml_reader::Table;
use std::collections::BTreeMap;

/// A texture's quarter turns clockwise are counted from this bit.
const TURN: u16 = 12;
const TEXTURES: usize = 96;
// The game's types of terrain.
const EARTH: u16 = 2;
const PAVED: u16 = 6;
const WATER: u16 = 7;
const CLIFF: u16 = 8;
/// The ground between snow and anything else.
const FROST: char = 'f';

pub struct Tileset {
    pub dataset: String,
    /// The game tells a tileset by the types of its first three textures.
    signature: Vec<u16>,
    /// The code that stands in for each that the tileset lacks.
    likes: BTreeMap<String, Vec<String>>,
    /// By their corners or their sides, clockwise from the top left or the top.
    textures: BTreeMap<String, Vec<u16>>,
}

impl Tileset {
    pub fn read(mut table: Table) -> Result<Self> {
        let numbers = |entry: &crate::toml_reader::Entry| {
            entry
                .items()
                .iter()
                .map(|item| Ok(item.whole(&(0.0..=95.0))? as u16))
                .collect::<Result<Vec<_>>>()
        };
        Ok(Self {
            dataset: table.require("dataset")?.text()?.into(),
            signature: numbers(&table.require("signature")?)?,
            likes: table
                .section("like")?
                .entries
                .iter()
                .map(|entry| Ok((entry.key.clone(), entry.texts()?)))
                .collect::<Result<_>>()?,
            textures: table
                .section("textures")?
                .entries
                .iter()
                .map(|entry| Ok((entry.key.clone(), numbers(entry)?)))
                .collect::<Result<_>>()?,
        })
    }

    /// The type of terrain of each texture.
    pub fn types(&self) -> Vec<u16> {
        let mut types = vec![EARTH; TEXTURES];
        for (key, numbers) in &self.textures {
            let kind = match key.as_str() {
                "cliff" | "snowy-cliff" => CLIFF,
                "water" => WATER,
                key if key.contains('+') => PAVED,
                _ => EARTH,
            };
            numbers.iter().for_each(|&number| types[usize::from(number)] = kind);
        }
        types[..self.signature.len()].copy_from_slice(&self.signature);
        types
    }

    /// Row by row.
    pub fn lay(&self, map: &Map, field: &Battlefield, heights: &Raster<u8>) -> Vec<u16> {
        let (tiles, cliffs, down) = (&field.tiles, field.cliffs(), field.tiles.columns());
        let (corners, roads, seed) =
            (self.corners(field), roads(map, field), Seed::new("textures"));
        let texture = |node: usize| {
            let (luck, ground) = (seed.nth(node), tiles[node].ground);
            let pick = |key: &str| {
                self.textures
                    .get(key)
                    .map(|numbers| numbers[(luck.bits() % numbers.len() as u64) as usize])
            };
            let turned = |mut around: [char; 4]| {
                (0..4).find_map(|turns| {
                    let found = pick(&String::from_iter(around));
                    around.rotate_left(1);
                    Some(found? | turns << TURN)
                })
            };
            let quad = [node, node + 1, node + down + 1, node + down];
            if cliffs[node] {
                let [a, b, c, d] = quad.map(|corner| i32::from(heights[corner]));
                let is_upright = (a + d - b - c).abs() > (a + b - c - d).abs();
                return Some(
                    pick("snowy-cliff").filter(|_| ground == Ground::Snow).or(pick("cliff"))?
                        | u16::from(is_upright) << TURN,
                );
            }
            let sides = [node - down, node + 1, node + down, node - 1]
                .map(|next| if roads[next] { '+' } else { '-' });
            match () {
                _ if ground == Ground::Water => pick("water"),
                _ if roads[node] => turned(sides).or_else(|| pick("++++")),
                // The game blends what has no texture of its own.
                _ => turned(quad.map(|corner| corners[corner]))
                    .or_else(|| turned([self.code(ground.code()); 4])),
            }
        };
        tiles
            .inner()
            .map(|node| texture(node).expect("built-in data has a texture for everything"))
            .collect()
    }

    fn code(&self, own: char) -> char {
        self.likes.get(&own.to_string()).and_then(|like| like[0].chars().next()).unwrap_or(own)
    }

    /// The ground at each tile's top left corner.
    fn corners(&self, field: &Battlefield) -> Raster<char> {
        let tiles = &field.tiles;
        let grounds = tiles.par_map(|_, place| {
            let around = [(-1.0, -1.0), (0.0, -1.0), (0.0, 0.0), (-1.0, 0.0)]
                .map(|back| tiles[tiles.node(place + back)].ground);
            let dry = around.into_iter().filter(|&ground| ground != Ground::Water);
            dry.max_by_key(|ground| {
                (around.iter().filter(|other| *other == ground).count(), *ground)
            })
            .unwrap_or_default()
        });
        grounds.map(|node, &ground| {
            let is_fringe = || {
                !tiles.is_rim(node)
                    && tiles.neighbours(node).iter().any(|&next| grounds[next] != ground)
            };
            self.code(if ground == Ground::Snow && is_fringe() { FROST } else { ground.code() })
        })
    }
}

/// The tiles of roads and streets. Each joins the next by a side.
fn roads(map: &Map, field: &Battlefield) -> Raster<bool> {
    let is_open = map.open_tiles(field);
    let mut roads = is_open.map(|_, _| false);
    for points in map.select(role::ROAD).chain(map.select(role::STREET)).filter_map(Feature::line) {
        for step in line::segments(&tiles_along(points)) {
            let run = step.p1 - step.p0;
            let elbows = [Vec2::new(run.x, 0.0), Vec2::new(0.0, run.y)]
                .map(|part| is_open.node(step.p0 + part));
            let elbow =
                elbows.into_iter().filter(|&node| is_open[node]).max_by_key(|&node| roads[node]);
            for node in [step.p0, step.p1].map(|end| is_open.node(end)).into_iter().chain(elbow) {
                roads[node] = is_open[node];
            }
        }
    }
    roads
}
