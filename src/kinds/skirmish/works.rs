//! The tiles while things are built on them.

use crate::geom::{Field, Point, Raster, Rect, depth_within, square};
use crate::layout::{BLOCKED, CostField};
use crate::map::{Battlefield, Feature, role};
use crate::seed::Seed;

pub struct Works {
    pub field: Battlefield,
    pub features: Vec<Feature>,
    /// The tiles that can still be crossed.
    pub is_open: Raster<bool>,
    /// The tiles that are to stay so.
    pub is_kept: Raster<bool>,
    /// The distance to a cliff, to water or to the map's edge.
    pub clearance: Field,
}

impl Works {
    pub fn new(field: Battlefield) -> Self {
        let is_open = field.passable();
        let clearance = Field::distance_from(&is_open.map(|_, is_open| !is_open));
        Self { field, features: Vec::new(), is_kept: is_open.map(|_, _| false), is_open, clearance }
    }

    /// The nodes of the tiles that make up `area`.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        self.is_open.nodes_in(area.inset(-0.5)).map(|(node, _)| node)
    }

    /// Whether a thing could stand on `area` with open tiles all round it. Then it cuts nothing off.
    pub fn has_room(&self, area: Rect) -> bool {
        let frame = self.field.tiles.cell_area();
        let is_free = |node: usize| {
            !self.is_kept[node]
                && self.field.tiles[node].ground.is_firm()
                && depth_within(frame, self.is_open.place(node)) > Battlefield::MARGIN as f64 - 1.0
        };
        self.tiles_in(area).all(is_free)
            && self.tiles_in(area.inflate(1.0, 1.0)).all(|node| self.is_open[node])
    }

    pub fn add(&mut self, feature: Feature) {
        for place in Battlefield::footprint(&feature) {
            let node = self.is_open.node(place);
            self.is_open[node] = false;
        }
        self.features.push(feature);
    }

    pub fn keep(&mut self, area: Rect) {
        self.tiles_in(area).for_each(|node| self.is_kept[node] = true);
    }

    /// Adds so much oil in a ring round `centre`, on its level. `None` if there is no room within `reach`.
    pub fn strike_oil(
        &mut self,
        centre: Point,
        count: usize,
        reach: f64,
        team: Option<u8>,
        seed: Seed,
    ) -> Option<()> {
        let (tiles, walks) = (&self.field.tiles, walks_from(&self.is_open, &[centre]).costs);
        let near = tiles
            .nodes_in(square(centre, reach))
            .filter(|&(node, _)| f64::from(walks[node]) < 2.0 * reach);
        let rank = |(node, place): (usize, Point)| {
            let is_level = tiles[node].level == tiles[tiles.node(centre)].level;
            (
                (f64::from(walks[node]) - 2.2).abs()
                    + seed.near(place).unit() * 0.4
                    + if is_level { 0.0 } else { 3.0 },
                place,
            )
        };
        let mut spots: Vec<(f64, Point)> = near.map(rank).collect();
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut struck: Vec<Point> = Vec::new();
        for _ in 0..count {
            let fitting =
                || spots.iter().map(|spot| spot.1).filter(|&spot| self.has_room(square(spot, 0.5)));
            let is_apart = |spot: &Point| struck.iter().all(|other| other.distance(*spot) > 3.1);
            let spot = fitting().take(14).find(is_apart).or_else(|| fitting().next())?;
            struck.push(spot);
            self.add(Feature { team, ..Feature::new(role::OIL, spot) });
        }
        Some(())
    }
}

pub fn walks_from(is_open: &Raster<bool>, starts: &[Point]) -> CostField {
    CostField::round_corners(
        &is_open.map(|_, &is_open| if is_open { 1.0 } else { BLOCKED }),
        starts,
    )
}

/// The walks from a base, whose point is the middle of its headquarters.
pub fn walks_from_base(is_open: &Raster<bool>, base: Point) -> CostField {
    walks_from(
        is_open,
        &is_open.nodes_in(square(base, 0.25)).map(|(_, place)| place).collect::<Vec<_>>(),
    )
}
