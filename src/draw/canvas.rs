//! A view and a style, with the surface that they are inked on.

use super::ground::Ground;
use super::placed::Placed;
use crate::geom::{Convex, Edges, Field, Hexes, Line, Polygon, Raster, Rect, line, ring_edges};
use crate::ink::{Cover, Placement, Surface, Zone};
use crate::map::{Feature, role};
use crate::scene::Color;
use crate::style::{Grid, Layer, Mark, StyleData};
use crate::view::{Shape, View};
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// In cells. Where a speck is this large, single stones are not painted.
pub const STONE: f64 = 0.1;

/// The least speck of a picture of `area`. It grows with the map, which bounds the memory of the largest.
pub fn least_speck(area: Rect) -> f64 {
    area.area().sqrt() / 4000.0
}

pub struct Canvas<'a> {
    pub view: &'a View,
    pub look: &'a StyleData,
    pub surface: Surface,
    /// What solid rock fills.
    pub panel: Rect,
    /// Replaces the shape of the style's grid.
    pub grid: Option<Grid>,
    /// A chart's hexes, whose pitch its squares have too.
    pub hexes: Hexes,
    pub is_transparent: bool,
    pub is_lit: bool,
    /// The side of a pixel in cells, where that is known, or else 0.
    pub pixel: f64,
    /// Of the features, once each.
    roles: Vec<&'a str>,
    /// Filled when they are first asked for.
    pub(super) names: OnceLock<Placed>,
    ground: OnceLock<Ground>,
}

impl<'a> Canvas<'a> {
    pub fn new(view: &'a View, look: &'a StyleData, placement: Placement) -> Self {
        let outline = || view.open.iter().flat_map(Polygon::edges);
        let (area, step) = Surface::lattice(view.map.frame, placement);
        let ((walls, is_outside), (outline, cover)) = rayon::join(
            || {
                let walls = view.walls.iter().flat_map(|wall| line::segments(&wall.points));
                let mut is_outside = Raster::new(area, step, false);
                for outside in view.map.select(role::OUTSIDE).filter_map(Feature::polygon) {
                    is_outside.fill(outside.edges(), true);
                    for edge in outside.edges() {
                        is_outside.fill_along(&[edge.p0, edge.p1], step, true);
                    }
                }
                (Field::distance_to(walls, area, step).signed_by(outline()), is_outside)
            },
            || (Edges::new(outline()), cover(view, Raster::new(area, step, Cover::Nothing))),
        );
        let mut is_built = Raster::new(area, step, false);
        for space in
            view.map.features.iter().filter(|space| space.built).filter_map(Feature::polygon)
        {
            is_built.fill(space.edges(), true);
        }
        let loose = view.walls.iter().filter(|wall| !wall.is_closed());
        let ends = loose.flat_map(|wall| [wall.points[0], wall.points[wall.points.len() - 1]]);
        let loose_ends = Edges::new(ends.map(|end| Line::new(end, end)));
        let roles: BTreeSet<&str> = view.map.features.iter().map(|one| one.role.as_str()).collect();
        let surface = Surface {
            placement,
            frame: view.map.frame,
            is_full_bleed: !view.shapes.is_empty(),
            walls,
            outline,
            loose_ends,
            openings: view.map.openings(),
            is_outside,
            is_built,
            has_masonry: view.map.features.iter().any(|feature| feature.built),
            cover,
            to_open_rock: OnceLock::new(),
        };
        Self {
            view,
            look,
            surface,
            panel: view.map.frame,
            grid: None,
            hexes: Hexes { area: view.map.frame, pitch: 1.0 },
            is_transparent: false,
            is_lit: true,
            pixel: 0.0,
            roles: roles.into_iter().collect(),
            names: OnceLock::new(),
            ground: OnceLock::new(),
        }
    }

    pub(super) fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| Ground::new(self.view, self.panel, self.speck()))
    }

    /// In cells: the radius of the least that is worth painting.
    pub(super) fn speck(&self) -> f64 {
        let printed = 0.16 / self.surface.placement.cell;
        (0.8 * self.pixel).max(printed).max(least_speck(self.panel))
    }

    /// Whether single stones are large enough to paint.
    pub(super) fn shows_stones(&self) -> bool {
        self.speck() < STONE
    }

    pub fn shapes(&self, roles: &[String]) -> impl Iterator<Item = &'a Shape> {
        self.view
            .shapes
            .iter()
            .filter(|shape| roles.iter().any(|role| role::falls_under(&shape.role, role)))
    }

    pub fn features(&self, roles: &[String]) -> impl Iterator<Item = &'a Feature> {
        let is_selected = |own: &str| roles.iter().any(|role| role::falls_under(own, role));
        // Most of a style's layers are for other kinds of map.
        let is_any = self.roles.iter().any(|own| is_selected(own));
        let features = if is_any { &self.view.map.features[..] } else { &[] };
        features.iter().filter(move |feature| is_selected(&feature.role))
    }

    /// The areas that `roles` select.
    pub fn zones(&self, roles: &[String]) -> Vec<Zone<'_>> {
        let derived = roles.iter().filter_map(|name| match name.as_str() {
            role::FLOOR => Some(Zone::floor(&self.surface)),
            role::ROCK => Some(Zone::rock(&self.surface)),
            _ => None,
        });
        let features = self.features(roles).filter_map(|feature| {
            let (surface, polygon) = (&self.surface, feature.polygon()?);
            Some(match feature.is(role::OUTSIDE) {
                true => Zone::outside(surface, polygon),
                false => Zone::patch(surface, polygon, feature.is(role::WATER)),
            })
        });
        let shapes = self
            .shapes(roles)
            .filter(|shape| shape.is_area)
            .map(|shape| Zone::of_rings(&self.surface, &shape.lines));
        derived.chain(features).chain(shapes).collect()
    }

    /// Whether the floor would look the same if it were left as bare paper.
    pub fn is_floor_bare(&self, color: Color) -> bool {
        let is_floor =
            |layer: &&Layer| matches!(layer.mark, Mark::Fill) && layer.selects(role::FLOOR);
        let is_first = self.look.layers.first().is_some_and(|first| is_floor(&first));
        is_first
            && color == self.look.paper
            && !self.is_transparent
            && !self.look.layers.iter().any(|layer| layer.selects(role::PAPER))
    }
}

fn cover(view: &View, mut cover: Raster<Cover>) -> Raster<Cover> {
    let is_unmarked = |feature: &Feature| {
        [
            role::OPENING,
            role::ENTRANCE,
            role::ROUTE,
            role::CURRENT,
            role::FLOW,
            role::MASONRY,
            role::SCENERY,
            role::CANOPY,
            role::FOLIAGE,
            role::WILD,
            role::BANNER,
            role::LANE,
            role::WELL,
            "analysis",
        ]
        .iter()
        .any(|name| feature.is(name))
    };
    let things =
        || view.map.features.iter().filter(|feature| !feature.is_ground() && !is_unmarked(feature));

    for patch in things().filter_map(Feature::polygon) {
        cover.fill(patch.edges(), Cover::Patch);
        cover.fill_along(&line::closed(patch.outer()), 0.15, Cover::Patch);
    }
    for thing in things() {
        match thing.footprint() {
            Some(Convex::Ellipse(disc)) => {
                cover.fill_disc(disc.centre, disc.long + 0.05, Cover::Thing)
            }
            Some(Convex::Hull(corners)) => {
                cover.fill(ring_edges(&corners), Cover::Thing);
                cover.fill_along(&line::closed(&corners), 0.12, Cover::Thing);
            }
            None => {}
        }
        let reach = thing.size.unwrap_or(0.4);
        match thing.line() {
            // Round ends would clear the floor far before and behind a few broad steps.
            Some(points) if thing.is(role::STAIRS) && reach > line::length(points).max(1.5) => {
                cover.fill(Polygon::ribbon(points, |_| reach).edges(), Cover::Thing)
            }
            Some(points) => cover.fill_along(points, reach, Cover::Thing),
            None => {}
        }
    }
    for labelled in view.map.features.iter().filter(|feature| feature.label.is_some()) {
        cover.fill_disc(labelled.anchor(), 0.65, Cover::Thing);
    }
    cover
}
