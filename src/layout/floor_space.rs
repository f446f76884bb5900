//! The floor of one room: what is taken, and the ways between its doors that must stay open.

use super::cost_field::{BLOCKED, CostField};
use crate::geom::{FAR, Field, Line, Point, Polygon, line, min_by_cost, square};
use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::OnceLock;

/// Anything that blocks keeps this far from the middle of a way, which leaves well over the
/// promised 0.6 to walk in.
pub const WAY_RADIUS: f64 = 0.45;
const HALF_WAY: f64 = 0.3;
/// A way keeps this far from a wall, where it can.
const ELBOW_ROOM: f64 = 0.5;
/// This near to something that blocks, there may be no way round the tip of a spur.
const CROWDED: f64 = 1.5;
/// Between nodes, in cells. Masonry needs the first, on which its walls and doors fall.
const FINE: f64 = 0.25;
const COARSE: f64 = 1.0 / 3.0;
/// A natural floor with more area than this takes the coarse step.
const WIDE_FLOOR: f64 = 30.0;
/// The longest swim from a drowned door to dry floor.
const LONGEST_SWIM: f64 = 2.2;

#[derive(Clone)]
pub struct FloorSpace {
    pub polygon: Polygon,
    /// The distance from the outline, positive inside.
    pub depth: Field,
    /// The distance from anything drawn.
    pub free: Field,
    /// The sides of the areas that are drawn. A sliver of one can lie between the nodes of `free`.
    pub sides: Vec<Line>,
    /// Worked out when it is asked for, as ways are often laid again first.
    off_way: OnceLock<Field>,
    /// The distance from anything that cannot be walked over.
    open: Field,
    pub doors: Vec<Line>,
    /// Where the ways meet.
    pub hub: Point,
    /// From each door to the hub.
    pub ways: Vec<Vec<Point>>,
    bridges: Vec<Line>,
    /// The doors that lie under water.
    drowned: Vec<Line>,
    /// The cost of the walk from the hub.
    walk: Field,
}

impl FloorSpace {
    /// A bare floor, whose ways are yet to be laid.
    pub fn new(polygon: Polygon, doors: Vec<Line>, is_built: bool) -> Self {
        let step = if is_built || polygon.area() < WIDE_FLOOR { FINE } else { COARSE };
        let depth = Field::depth_in(&polygon, step);
        let far = depth.map(|_, _| FAR);
        Self {
            hub: depth.summit(),
            free: far.clone(),
            sides: Vec::new(),
            off_way: OnceLock::new(),
            open: far.clone(),
            walk: far,
            ways: Vec::new(),
            bridges: Vec::new(),
            drowned: Vec::new(),
            polygon,
            depth,
            doors,
        }
    }

    /// The distance from `lines`, on this ground's nodes.
    pub fn distance_to(&self, lines: impl Iterator<Item = Line>) -> Field {
        Field::distance_to(lines, self.polygon.bounds(), self.depth.step())
    }

    /// The tolls that `toll` sets, from a node and its place, wherever someone can walk.
    pub fn tolls(&self, toll: impl Fn(usize, Point) -> f64) -> Field {
        // A diagonal step between nodes any nearer the wall could cross a spur of rock.
        let half_diagonal = FRAC_1_SQRT_2 * self.depth.step();
        let mut tolls = self.depth.map(|node, &depth| {
            let (depth, open) = (f64::from(depth), f64::from(self.open[node]));
            let least_depth = if open < CROWDED { half_diagonal } else { 0.1 };
            if depth > least_depth && open >= WAY_RADIUS && depth + open >= 2.0 * WAY_RADIUS {
                (toll(node, self.depth.place(node)) + 60.0 * (ELBOW_ROOM - depth).max(0.0)) as f32
            } else {
                BLOCKED
            }
        });
        // The outline runs across a doorway, though no wall does.
        for door in self.doors.iter().filter(|door| self.open.at(door.midpoint()) >= WAY_RADIUS) {
            tolls.fill_disc(door.midpoint(), 0.37, 4.0);
        }
        for bridge in &self.bridges {
            tolls.fill_along(&[bridge.p0, bridge.p1], 0.76 * self.depth.step(), 1.0);
        }
        tolls
    }

    /// Routes each door to `hub`, keeping about `from_wall` from the walls or as far as there is
    /// room. `None` if a door is cut off, and then nothing has changed.
    pub fn lay_ways(&mut self, hub: Point, from_wall: f64) -> Option<()> {
        let toll = |node: usize, _| {
            let crowding = (1.0 - f64::from(self.free[node])).clamp(0.0, 1.0);
            1.0 + (f64::from(self.depth[node]) - from_wall).abs().min(3.0) * 0.8 + crowding
        };
        let routes = CostField::from(&self.tolls(toll), &[hub]);
        let way = |door: &Line| {
            let start = door.midpoint();
            if !self.drowned.contains(door) {
                return Some(line::relaxed(routes.back_from(start)?, 2));
            }
            let near = routes.costs.nodes_in(square(start, LONGEST_SWIM));
            let dry = near.filter(|&(node, _)| routes.costs[node] < BLOCKED);
            let (_, shore) = min_by_cost(dry, |(_, place)| place.distance_squared(start))?;
            let swim = line::subdivided(&[start, shore], self.depth.step());
            Some(line::relaxed([&swim[..swim.len() - 1], &routes.back_from(shore)?].concat(), 2))
        };
        self.ways = self.doors.iter().map(way).collect::<Option<_>>()?;
        (self.hub, self.walk, self.off_way) = (hub, routes.costs, OnceLock::new());
        Some(())
    }

    /// The distance from the ways and doors.
    #[inline]
    pub fn off_way(&self) -> &Field {
        self.off_way.get_or_init(|| {
            // A way that hugs a wall needs all of its width on the other side.
            let off_wall = |&point: &Point| match HALF_WAY - self.depth.at(point) {
                lacking if lacking > 0.0 => point + self.depth.uphill(point) * lacking,
                _ => point,
            };
            let middles: Vec<Vec<Point>> =
                self.ways.iter().map(|way| way.iter().map(off_wall).collect()).collect();
            let lines = middles.iter().flat_map(|way| line::segments(way));
            self.distance_to(lines.chain(self.doors.iter().copied()))
        })
    }

    /// Marks an area as drawn on and, if it `blocks`, as not to be walked over.
    pub fn take_area(&mut self, area: &Polygon, blocks: bool) {
        self.take(&self.distance_to_area(area), blocks);
        self.sides.extend(area.edges());
    }

    /// Negative inside it.
    pub fn distance_to_area(&self, area: &Polygon) -> Field {
        let mut distance = self.distance_to(area.edges());
        distance.change_inside(area.edges(), |distance| *distance = -*distance);
        distance
    }

    pub fn take_line(&mut self, points: &[Point], radius: f64, blocks: bool) {
        let distance = self.distance_to(line::segments(points));
        self.take(&distance.map(|_, distance| distance - radius as f32), blocks);
    }

    pub fn take_disc(&mut self, centre: Point, radius: f64, blocks: bool) {
        self.free.lower_to_disc(centre, radius);
        if blocks {
            self.open.lower_to_disc(centre, radius);
        }
    }

    /// The same for whatever a field gives the distance from.
    pub fn take(&mut self, distance: &Field, blocks: bool) {
        self.free.lower_to(distance);
        if blocks {
            self.open.lower_to(distance);
        }
    }

    /// Lets ways follow `span` over whatever blocks it.
    pub fn add_bridge(&mut self, span: Line) {
        self.bridges.push(span);
        self.take_line(&[span.p0, span.p1], 0.5, false);
    }

    /// Puts a door under `water`, which only its own way may cross.
    pub fn drown(&mut self, door: usize, water: &Polygon) {
        self.drowned.push(self.doors[door]);
        self.take_area(water, true);
    }

    /// The bare floor round a node: how far the nearest wall or thing is.
    pub fn room_at(&self, node: usize) -> f64 {
        self.depth[node].min(self.free[node]).into()
    }

    /// The same round any point.
    pub fn room_round(&self, point: Point) -> f64 {
        self.depth.at(point).min(self.free.at(point))
    }

    /// The distance from `point` to anything that cannot be walked over.
    pub fn open_round(&self, point: Point) -> f64 {
        self.open.at(point)
    }

    /// The place with the least `cost` among those with `room` of bare floor round them.
    pub fn best_spot(
        &self,
        room: f64,
        mut cost: impl FnMut(usize, Point) -> Option<f64>,
    ) -> Option<Point> {
        let places = self.roomy_nodes(room).map(|node| (node, self.depth.place(node)));
        let priced = places.filter_map(|(node, place)| Some((cost(node, place)?, place)));
        min_by_cost(priced, |spot| spot.0).map(|(_, place)| place)
    }

    /// The nodes with at least `room` of bare floor round them.
    pub fn roomy_nodes(&self, room: f64) -> impl Iterator<Item = usize> {
        let rooms = self.depth.values().iter().zip(self.free.values()).enumerate();
        rooms
            .filter(move |&(_, (depth, free))| depth.min(*free) >= room as f32)
            .map(|(node, _)| node)
    }

    /// The middle of the widest bare floor.
    pub fn clearest_spot(&self) -> Point {
        self.best_spot(0.0, |node, _| Some(-self.room_at(node))).unwrap_or(self.hub)
    }

    /// Whether something of `radius` at `node` leaves the ways open, and can be walked up to.
    pub fn is_beside_ways(&self, node: usize, radius: f64) -> bool {
        f64::from(self.off_way()[node]) >= radius + WAY_RADIUS && self.is_reachable(node)
    }

    /// Whether one could walk to `node` when the ways were laid.
    pub fn is_reachable(&self, node: usize) -> bool {
        self.walk[node] < BLOCKED
    }

    /// Makes a `change` that may block ways, if they can go round it and `spare` floor is left.
    pub fn obstruct(&mut self, spare: f64, change: impl FnOnce(&mut Self)) -> Option<()> {
        self.obstructed(spare, change).map(|after| *self = after)
    }

    /// The ground as [`obstruct`](Self::obstruct) would leave it.
    pub fn obstructed(&self, spare: f64, change: impl FnOnce(&mut Self)) -> Option<Self> {
        let mut after = self.clone();
        change(&mut after);
        if after.spare_area() < spare {
            return None;
        }
        let open = after.open.values().iter().zip(after.depth.values()).enumerate();
        let open = open.filter(|&(node, (&open, &depth))| {
            open >= 0.6 && depth >= 0.5 && self.is_reachable(node)
        });
        let hub = min_by_cost(open.map(|(node, _)| node), |&node| {
            0.35 * self.depth.place(node).distance(self.hub) - after.room_at(node).min(2.0)
        })?;
        after.lay_ways(self.depth.place(hub), 2.0)?;
        Some(after)
    }

    /// The area of bare floor.
    pub fn spare_area(&self) -> f64 {
        self.spare_area_where(|_| true)
    }

    /// The same among the nodes that pass `test`.
    pub fn spare_area_where(&self, test: impl Fn(usize) -> bool) -> f64 {
        let nodes = self.depth.values().iter().zip(self.free.values()).enumerate();
        let is_bare =
            nodes.map(|(node, (&depth, &free))| (depth >= 0.3) & (free >= 0.3) & test(node));
        let bare: u32 = is_bare.map(u32::from).sum();
        f64::from(bare) * self.depth.step().powi(2)
    }
}
