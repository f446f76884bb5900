//! What every mark needs: where the ground lies on the page, and how far its walls are.

use super::placement::Placement;
use super::strokes::Strokes;
use crate::geom::{Edges, FAR, Field, Openings, Point, Raster, Rect};
use crate::scene::{Color, Item, Stroke};
use kurbo::BezPath;
use std::sync::OnceLock;

/// In millimetres. Below this, hatching and numbers no longer print clearly.
pub const MIN_CELL: f64 = 2.5;
/// Thinner lines drop out in print. In millimetres.
pub const THINNEST_LINE: f64 = 0.1;
/// With smaller cells, in millimetres, stones and stipple would only blot the floor.
const MIN_CELL_FOR_DETAIL: f64 = 1.3;
pub const MIN_CELL_FOR_PLAY: f64 = 12.0;
const FIELD_STEP: f64 = 0.25;
/// Room round the frame for marks that spill over it.
const SPILL: f64 = 1.0;
/// Rock that a disc of this radius cannot roll into is marked all over, lest it be taken for a room.
pub const OPEN_ROCK: f64 = 2.0;
/// How much further back open rock begins from a cave's wall, and from masonry, which hides some.
const SETBACKS: [f64; 2] = [0.06, 0.25];
/// Enclosed rock deeper than this is left bare in the middle, to save toner.
const WIDEST_FILLED: f64 = 9.0;

pub struct Surface {
    pub placement: Placement,
    pub frame: Rect,
    /// Whether areas run off the frame, as a chart's do.
    pub is_full_bleed: bool,
    /// The distance to the nearest wall, positive on open ground and negative in rock.
    pub walls: Field,
    /// The outline of the open ground.
    pub outline: Edges,
    /// Where walls break off, as points.
    pub loose_ends: Edges,
    pub openings: Openings,
    pub is_outside: Raster<bool>,
    pub is_built: Raster<bool>,
    pub has_masonry: bool,
    pub cover: Raster<Cover>,
    /// Filled when it is first asked for.
    pub to_open_rock: OnceLock<Field>,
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

impl Surface {
    /// The area and the step of the rasters for a `frame`.
    pub fn lattice(frame: Rect, placement: Placement) -> (Rect, f64) {
        (frame.inflate(SPILL, SPILL), FIELD_STEP * (MIN_CELL_FOR_DETAIL / placement.cell).max(1.0))
    }

    /// The distance to rock that is well away from the walls, and part of a wide expanse.
    /// Negative within it.
    pub fn to_open_rock(&self) -> &Field {
        self.to_open_rock.get_or_init(|| {
            // Its outline is smooth, so every other node will do.
            let nodes = Raster::new(self.frame.inflate(SPILL, SPILL), 2.0 * self.walls.step(), ());
            let depth = nodes.map(|node, ()| -self.walls[self.walls.node(nodes.place(node))]);
            let deep = depth.nodes().filter(|&node| f64::from(depth[node]) > WIDEST_FILLED);
            let is_open =
                depth.flood(deep.chain(depth.rim()), |node| f64::from(depth[node]) > OPEN_ROCK);
            let start = |node: usize, depth: f64| {
                let is_by_cave = depth < OPEN_ROCK + 1.0
                    && !(self.has_masonry && self.is_by_masonry(nodes.place(node), depth));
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

    /// How much of the floor round a point is built, from 0 to 1.
    pub fn share_built(&self, point: Point) -> f64 {
        let is_built = |&(x, y): &(f64, f64)| self.is_built[self.is_built.node(point + (x, y))];
        let round = [(0.0, 0.0), (0.4, 0.4), (-0.4, 0.4), (0.4, -0.4), (-0.4, -0.4)];
        (round.into_iter().filter(is_built).count() as f64 / 2.0).min(1.0)
    }

    /// How much wider apart marks must lie for their lines not to run together in print.
    pub fn coarseness(&self) -> f64 {
        (MIN_CELL / self.placement.cell).max(1.0)
    }

    /// Whether cells are large enough to stand figures on.
    pub fn is_for_play(&self) -> bool {
        self.placement.cell >= MIN_CELL_FOR_PLAY
    }

    pub fn shows_detail(&self) -> bool {
        self.placement.cell >= MIN_CELL_FOR_DETAIL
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
