//! What every mark needs: the view, where it lies on the page, and how far the walls are.

use super::Request;
use super::names::{self, Placed};
use super::plan::{LEAST_CELL, Placement};
use super::strokes::Strokes;
use super::zone::Zone;
use crate::geom::{Edges, FAR, Field, Line, Point, Polygon, Raster, Rect, line};
use crate::map::{Feature, Map, role};
use crate::scene::{Color, Item, Stroke};
use crate::style::{Grid, Layer, Look, Mark};
use crate::view::{Openings, Shape, View};
use kurbo::BezPath;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// Thinner lines drop out in print. In millimetres.
pub const THINNEST_LINE: f64 = 0.1;
/// With smaller cells, in millimetres, stones and stipple would only blot the floor.
const LEAST_CELL_FOR_DETAIL: f64 = 1.3;
pub const LEAST_CELL_FOR_PLAY: f64 = 12.0;
const FIELD_STEP: f64 = 0.25;
/// Room round the frame for marks that spill over it.
const SPILL: f64 = 1.0;
/// Rock that a disc of this radius cannot roll into is marked all over, lest it be taken for a room.
pub const OPEN_ROCK: f64 = 2.0;
/// How much further back open rock begins from a cave's wall, and from masonry, which hides some.
const SETBACKS: [f64; 2] = [0.06, 0.25];
/// Enclosed rock deeper than this is left bare in the middle, to save toner.
const WIDEST_FILLED: f64 = 5.0;

pub struct Canvas<'a> {
    pub view: &'a View,
    pub look: &'a Look,
    pub placement: Placement,
    /// The distance to the nearest wall, positive on open ground and negative in rock.
    pub walls: Field,
    /// The outline of the open ground.
    pub outline: Edges,
    pub is_outside: Raster<bool>,
    pub is_built: Raster<bool>,
    pub cover: Raster<Cover>,
    /// What solid rock fills.
    pub panel: Rect,
    /// Replaces the shape of the style's grid.
    pub grid: Option<Grid>,
    /// The side of a world's grid, in its cells.
    pub grid_pitch: f64,
    pub is_transparent: bool,
    /// Where walls break off, as points.
    pub loose_ends: Edges,
    pub openings: Openings,
    /// Of the features, once each.
    roles: Vec<&'a str>,
    to_open_rock: OnceLock<Field>,
    names: OnceLock<Placed>,
}

/// What lies on the ground, which other marks must keep off.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Nothing,
    /// An area with marks of its own, such as sand.
    Patch,
    /// A symbol, a label or a line.
    Thing,
}

impl<'a> Canvas<'a> {
    pub fn new(view: &'a View, look: &'a Look, placement: Placement) -> Self {
        let outline = || view.open.iter().flat_map(Polygon::edges);
        let area = view.map.frame.inflate(SPILL, SPILL);
        let step = FIELD_STEP * (LEAST_CELL_FOR_DETAIL / placement.cell).max(1.0);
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
        let (grid, is_transparent, to_open_rock) = Default::default();
        Self {
            view,
            look,
            placement,
            walls,
            outline,
            is_outside,
            is_built,
            cover,
            panel: view.map.frame,
            grid,
            is_transparent,
            loose_ends,
            openings: Openings::of(&view.map),
            roles: roles.into_iter().collect(),
            to_open_rock,
            grid_pitch: 1.0,
            names: OnceLock::new(),
        }
    }

    /// For the view of `map` itself, and not for an inset.
    pub fn requested(
        view: &'a View,
        request: &'a Request,
        placement: Placement,
        map: &Map,
    ) -> Self {
        let (grid, grid_pitch) = (Some(request.grid(map)), request.grid_pitch(map));
        Self {
            grid,
            grid_pitch,
            is_transparent: request.is_transparent,
            ..Self::new(view, request.look(), placement)
        }
    }

    pub fn names(&self) -> &Placed {
        self.names.get_or_init(|| names::place(self))
    }

    pub fn shapes(&self, roles: &[String]) -> impl Iterator<Item = &'a Shape> {
        self.view
            .shapes
            .iter()
            .filter(|shape| roles.iter().any(|role| role::falls_under(&shape.role, role)))
    }

    /// The distance to rock that is well away from the walls, and part of a wide expanse.
    /// Negative within it.
    pub fn to_open_rock(&self) -> &Field {
        self.to_open_rock.get_or_init(|| {
            // Its outline is smooth, so every other node will do.
            let nodes =
                Raster::new(self.view.map.frame.inflate(SPILL, SPILL), 2.0 * self.walls.step(), ());
            let depth = nodes.map(|node, ()| -self.walls[self.walls.node(nodes.place(node))]);
            let deep = depth.nodes().filter(|&node| f64::from(depth[node]) > WIDEST_FILLED);
            let is_open =
                depth.flood(deep.chain(depth.rim()), |node| f64::from(depth[node]) > OPEN_ROCK);
            let is_any_built = self.view.map.features.iter().any(|feature| feature.built);
            let start = |node: usize, depth: f64| {
                let is_by_cave = depth < OPEN_ROCK + 1.0
                    && !(is_any_built && self.is_by_masonry(nodes.place(node), depth));
                ((OPEN_ROCK - depth).min(0.0) + SETBACKS[usize::from(!is_by_cave)]) as f32
            };
            depth
                .map(|node, &depth| if is_open[node] { start(node, depth.into()) } else { FAR })
                .spread_out()
        })
    }

    /// Whether the nearest wall to a point so deep in the rock is built.
    fn is_by_masonry(&self, point: Point, depth: f64) -> bool {
        self.is_built[self.is_built.node(point + self.walls.uphill(point) * (depth + FIELD_STEP))]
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
            role::FLOOR => Some(Zone::floor(self)),
            role::ROCK => Some(Zone::rock(self)),
            _ => None,
        });
        let features = self.features(roles).filter_map(|feature| Zone::of(self, feature));
        let shapes = self
            .shapes(roles)
            .filter(|shape| shape.is_area)
            .map(|shape| Zone::of_shape(self, shape));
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

    /// How much wider apart marks must lie for their lines not to run together in print.
    pub fn coarseness(&self) -> f64 {
        (LEAST_CELL / self.placement.cell).max(1.0)
    }

    /// Whether cells are large enough to stand figures on.
    pub fn is_for_play(&self) -> bool {
        self.placement.cell >= LEAST_CELL_FOR_PLAY
    }

    /// The share of its width that a detail's line has. At battle scale, a pen that grew with the
    /// cells would clog symbols and drink toner.
    pub fn fineness(&self) -> f64 {
        if self.is_for_play() { 0.62 } else { 1.0 }
    }

    pub fn shows_detail(&self) -> bool {
        self.placement.cell >= LEAST_CELL_FOR_DETAIL
    }

    pub fn to_page(&self, point: Point) -> Point {
        self.placement.affine() * point
    }

    /// A line's width in cells, raised to what will print.
    pub fn printable(&self, width: f64) -> f64 {
        width.max(THINNEST_LINE / self.placement.cell)
    }

    /// Puts a path in cells on the page, unless it is empty.
    pub fn item(
        &self,
        mut path: BezPath,
        fill: Option<Color>,
        stroke: Option<(Color, f64)>,
    ) -> Option<Item> {
        path.apply_affine(self.placement.affine());
        let stroke = stroke.map(|(color, width)| Stroke {
            color,
            width: self.printable(width) * self.placement.cell,
        });
        (!path.elements().is_empty()).then_some(Item::Path { path, fill, stroke })
    }

    pub fn strokes(&self, color: Color, width: f64) -> Strokes {
        Strokes::new(
            self.placement,
            Stroke { color, width: self.printable(width) * self.placement.cell },
        )
    }
}

fn cover(view: &View, mut cover: Raster<Cover>) -> Raster<Cover> {
    let is_unmarked = |feature: &Feature| {
        [
            role::OPENING,
            role::ENTRANCE,
            role::ROUTE,
            role::CURRENT,
            role::MASONRY,
            role::SCENERY,
            role::CANOPY,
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
        thing.point().inspect(|&at| cover.fill_disc(at, thing.radius() + 0.15, Cover::Thing));
        thing
            .line()
            .inspect(|points| cover.fill_along(points, thing.size.unwrap_or(0.4), Cover::Thing));
    }
    for labelled in view.map.features.iter().filter(|feature| feature.label.is_some()) {
        cover.fill_disc(labelled.anchor(), 0.65, Cover::Thing);
    }
    cover
}
