//! An area that marks are spread over.

use super::surface::{Cover, OPEN_ROCK, Surface};
use crate::geom::{Edges, Field, Line, Point, Polygon, Raster, Rect, Vec2, line, smoothstep};
use std::ops::Range;

pub struct Zone<'a> {
    surface: &'a Surface,
    pub bounds: Rect,
    area: Area,
}

enum Area {
    Floor,
    Rock,
    /// Its far side is not an edge, so depth is measured from the cliff.
    Outside(Raster<bool>, Edges),
    Feature(Field, Edges),
}

impl<'a> Zone<'a> {
    pub fn floor(surface: &'a Surface) -> Self {
        Self { surface, bounds: surface.frame, area: Area::Floor }
    }

    pub fn rock(surface: &'a Surface) -> Self {
        Self { area: Area::Rock, ..Self::floor(surface) }
    }

    /// The open ground before a mouth.
    pub fn outside(surface: &'a Surface, polygon: &Polygon) -> Self {
        let bounds = polygon.bounds().intersect(surface.frame);
        let mut inside = Raster::new(bounds, surface.walls.step(), false);
        inside.fill(polygon.edges(), true);
        Self { surface, bounds, area: Area::Outside(inside, Edges::new(polygon.edges())) }
    }

    /// An area on the floor. One that `runs_out`, as water does, has no edge across an opening.
    pub fn patch(surface: &'a Surface, polygon: &Polygon, runs_out: bool) -> Self {
        let bounds = polygon.bounds().intersect(surface.frame);
        let shores = polygon.edges().filter(|edge| !(runs_out && surface.openings.hold(edge)));
        let depth = Field::distance_to(shores, bounds, surface.walls.step());
        let area = Area::Feature(depth.signed_by(polygon.edges()), Edges::new(polygon.edges()));
        Self { surface, bounds, area }
    }

    /// A chart's frame is no edge of its areas, which go on beyond it.
    pub fn of_rings(surface: &'a Surface, rings: &[Vec<Point>]) -> Self {
        let (frame, edges) = (surface.frame, || rings.iter().flat_map(|ring| line::segments(ring)));
        let inside = frame.inset(-1e-6);
        let beyond = |point: Point| {
            let out = |value: f64, low: f64, high: f64| {
                value + 3.0 * (f64::from(value >= high) - f64::from(value <= low))
            };
            Point::new(out(point.x, inside.x0, inside.x1), out(point.y, inside.y0, inside.y1))
        };
        let (bounds, shores) = (crate::geom::bounds(edges().map(|edge| edge.p0)), || {
            edges().filter(|edge| inside.contains(edge.midpoint()))
        });
        let depth = Field::distance_to(shores(), bounds, surface.walls.step());
        let depth =
            depth.signed_by(edges().map(|edge| Line::new(beyond(edge.p0), beyond(edge.p1))));
        Self { surface, bounds, area: Area::Feature(depth, Edges::new(shores())) }
    }

    pub fn is_rock(&self) -> bool {
        matches!(self.area, Area::Rock)
    }

    /// Whether it is one feature's area, whose edge is no wall.
    pub fn is_patch(&self) -> bool {
        matches!(self.area, Area::Feature(..))
    }

    /// Whether it is one feature's area, nowhere more than `depth` from its edge.
    pub fn is_shallower_than(&self, depth: f64) -> bool {
        matches!(&self.area, Area::Feature(field, _) if field.at(field.summit()) < depth)
    }

    /// Whether a mark at `point` would get in the way of a feature that stands on this zone.
    pub fn is_taken(&self, point: Point) -> bool {
        !self.is_rock()
            && self.cover(point) > if self.is_patch() { Cover::Patch } else { Cover::Nothing }
    }

    pub fn cover(&self, point: Point) -> Cover {
        self.surface.cover[self.surface.cover.node(point)]
    }

    /// The distance from the zone's edge, negative outside it.
    #[inline]
    pub fn depth(&self, point: Point) -> f64 {
        self.depth_by(point, Field::at)
    }

    /// The depth at the nearest node, which is quicker, and exact on quarter cells.
    #[inline]
    pub fn rough_depth(&self, point: Point) -> f64 {
        self.depth_by(point, |field, point| field[field.node(point)].into())
    }

    #[inline]
    fn depth_by(&self, point: Point, at: impl Fn(&Field, Point) -> f64) -> f64 {
        let walls = &self.surface.walls;
        let only_if = |inside: bool, depth: f64| if inside { depth } else { -depth.abs() };
        match &self.area {
            Area::Floor => {
                let depth = at(walls, point);
                only_if(!self.surface.is_outside[walls.node(point)], depth)
            }
            Area::Rock => -at(walls, point),
            Area::Outside(inside, _) => {
                let depth = at(walls, point);
                only_if(inside[inside.node(point)], depth)
            }
            Area::Feature(depth, _) => at(depth, point),
        }
    }

    /// The depth that a band along the edge goes by. In rock, it counts from where a disc rolled
    /// along the walls would touch.
    pub fn rolled_depth(&self, point: Point) -> f64 {
        if self.is_rock() {
            OPEN_ROCK - self.surface.to_open_rock().at(point)
        } else {
            self.depth(point)
        }
    }

    /// How much further off the nearest loose end of a wall is than the nearest wall, up to 2.
    pub fn to_loose_end(&self, point: Point, depth: f64) -> f64 {
        self.surface.loose_ends.distance(point, depth.abs() + 2.0) - depth.abs()
    }

    /// How much deeper a point in rock counts as lying, so that marks give out where a wall does.
    pub fn fading(&self, point: Point, depth: f64) -> f64 {
        if !self.is_rock() || depth > 6.0 {
            return 0.0;
        }
        2.2 * smoothstep(1.0, 0.0, self.to_loose_end(point, depth))
    }

    /// The depth that decides whether a point is within a band's reach.
    pub fn band_depth(&self, point: Point) -> f64 {
        let depth = self.depth(point);
        depth.min(self.rolled_depth(point)) + self.fading(point, depth)
    }

    /// The unit direction away from the nearest edge, into the zone.
    pub fn inward(&self, point: Point) -> Vec2 {
        match &self.area {
            Area::Floor | Area::Outside(..) => self.surface.walls.uphill(point),
            Area::Rock => -self.surface.walls.uphill(point),
            Area::Feature(depth, _) => depth.uphill(point),
        }
    }

    /// Visits the zone's edges that may pass through `area`, each with the zone on its left.
    pub fn each_edge_near(&self, area: Rect, mut visit: impl FnMut(Line)) {
        let edges = match &self.area {
            Area::Floor | Area::Rock => &self.surface.outline,
            Area::Outside(_, edges) | Area::Feature(_, edges) => edges,
        };
        edges.each_near(area, |_, edge| visit(if self.is_rock() { edge.reversed() } else { edge }));
    }

    /// The columns and the rows of the squares of side `pitch` that meet the zone's bounds.
    pub fn squares(&self, pitch: f64) -> [Range<i64>; 2] {
        let Rect { x0, y0, x1, y1 } = self.bounds;
        [[x0, x1], [y0, y1]]
            .map(|[low, high]| (low / pitch).floor() as i64..(high / pitch).ceil() as i64)
    }
}

/// Each column and row, row by row.
pub fn row_by_row([columns, rows]: [Range<i64>; 2]) -> impl Iterator<Item = (i64, i64)> {
    rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
}
