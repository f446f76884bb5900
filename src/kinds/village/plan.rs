//! A village as it grows: what stands where, and what ground is still free. Lengths are in cells.

use super::lie::{Lie, SCARP};
use crate::geom::{
    Convex, Ellipse, Field, Noise, Point, Polygon, ShapeIndex, Vec2, line, ring_edges, unit,
};
use crate::layout::BLOCKED;
use crate::map::{Feature, role};
use crate::seed::Seed;

/// The toll of a step along a lane, and across open ground.
pub const LANE_TOLL: f32 = 1.0;
const GROUND_TOLL: f64 = 2.4;
/// How far the middle of a new lane keeps from walls and water.
const BERTH: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Lane,
    Building,
    /// The side of a hill, which only a lane may take.
    Slope,
    /// A yard, a palisade or a thing.
    Other,
}

pub struct Lane {
    pub points: Vec<Point>,
    pub half_width: f64,
}

/// A place on the edge of a lane where a house might stand.
#[derive(Clone, Copy)]
pub struct Frontage {
    pub at: Point,
    /// Away from the lane.
    pub back: Vec2,
    /// How many houses have not fitted here.
    pub failures: u8,
}

pub struct House {
    pub feature: Feature,
    pub centre: Point,
    /// Away from its lane.
    pub back: Vec2,
    /// From its centre to its side, and to its back.
    pub reach: [f64; 2],
    /// Convex rings that cover it.
    pub parts: Vec<Vec<Point>>,
}

pub struct Plan {
    pub lie: Lie,
    pub taken: ShapeIndex<Use>,
    /// For wearing a new lane.
    pub tolls: Field,
    pub lanes: Vec<Lane>,
    pub frontages: Vec<Frontage>,
    pub houses: Vec<House>,
    /// Ground that no field may take, besides lanes and water.
    pub settled: Vec<Polygon>,
    pub features: Vec<Feature>,
}

impl Plan {
    pub fn new(lie: Lie, seed: Seed) -> Self {
        let (nodes, going) =
            (Field::new(lie.frame, 1.0, 0.0), Noise::new(seed.split("going"), 17.0));
        let tolls = nodes.map(|node, _| match nodes.place(node) {
            at if lie.to_water.at(at) < BERTH || !lie.frame.inset(-4.0).contains(at) => BLOCKED,
            at => (GROUND_TOLL + 0.8 * going.at(at)) as f32,
        });
        let (lanes, frontages, houses, settled, features) = Default::default();
        let taken = ShapeIndex::new();
        let mut plan = Self { lie, taken, tolls, lanes, frontages, houses, settled, features };
        if let Some(brow) = plan.lie.brow.clone() {
            let slope = |&at: &Point| at + unit(at - plan.lie.heart) * SCARP / 2.0;
            let middle: Vec<Point> = line::closed(brow.outer()).iter().map(slope).collect();
            plan.take_along(&middle, SCARP / 2.0, Use::Slope);
            plan.tolls.fill_along(&middle, SCARP / 2.0, 4.0 * GROUND_TOLL as f32);
            plan.settled.extend(crate::geom::swath(&middle, SCARP / 2.0));
        }
        plan
    }

    /// Whether the convex ring `corners` lies on dry land in the frame, `gap` from all else.
    pub fn is_free(&self, corners: &[Point], gap: f64) -> bool {
        let shape = Convex::Hull(corners.into());
        self.is_dry(corners, gap.min(1.2))
            && self.taken.is_clear(&shape, gap.min(0.4), |own| own != Use::Building)
            && self.taken.is_clear(&shape, gap, |own| own == Use::Building)
    }

    pub fn is_dry(&self, corners: &[Point], bank: f64) -> bool {
        let mut rim =
            ring_edges(corners).flat_map(|edge| line::subdivided(&[edge.p0, edge.p1], 0.8));
        rim.all(|at| self.lie.frame.inset(-2.5).contains(at) && self.lie.to_water.at(at) > bank)
    }

    pub fn take(&mut self, corners: &[Point], used_for: Use) {
        self.taken.insert(Convex::Hull(corners.into()), used_for);
        self.tolls.fill(ring_edges(corners), BLOCKED);
        self.block(&line::closed(corners));
    }

    /// Keeps new lanes away from a line, and leaves the old ones open.
    pub fn block(&mut self, points: &[Point]) {
        let near = crate::geom::bounds(points.iter().copied()).inflate(BERTH + 1.0, BERTH + 1.0);
        for (node, at) in self.tolls.nodes_in(near) {
            if self.tolls[node] != LANE_TOLL
                && line::distance_to_nearest(line::segments(points), at) < BERTH
            {
                self.tolls[node] = BLOCKED;
            }
        }
    }

    pub fn take_along(&mut self, points: &[Point], half_width: f64, used_for: Use) {
        strips(points, half_width).for_each(|strip| self.taken.insert(strip, used_for));
    }

    pub fn add_lane(&mut self, points: Vec<Point>, half_width: f64) {
        self.take_along(&points, half_width, Use::Lane);
        self.tolls.fill_along(&points, 0.8, LANE_TOLL);
        line::walk(&points, 0.5, |step| {
            for back in [step.tangent.turn_90(), -step.tangent.turn_90()] {
                self.frontages.push(Frontage {
                    at: step.at + back * half_width,
                    back,
                    failures: 0,
                });
            }
            1.0
        });
        self.lanes.push(Lane { points, half_width });
    }

    /// The nearest place on the middle of any lane.
    pub fn nearest_lane(&self, to: Point) -> Point {
        let places = self.lanes.iter().map(|lane| line::nearest_of(&lane.points, to));
        crate::geom::min_by_cost(places, |at| at.distance(to)).unwrap_or(self.lie.heart)
    }

    /// Puts one of data/rural.toml `at` a place, whatever is there.
    pub fn put(&mut self, name: &str, at: Point, facing: Vec2) {
        let thing = Feature::new(&format!("{}.{name}", role::RURAL), at).turned(facing);
        self.taken.insert(disc(at, 0.8 * thing.radius()), Use::Other);
        self.features.push(thing);
    }

    /// Whether a disc lies on dry land in the frame, clear of all else.
    pub fn has_room(&self, at: Point, radius: f64) -> bool {
        self.lie.frame.inset(-radius).contains(at)
            && self.lie.to_water.at(at) > radius
            && self.taken.is_clear(&disc(at, radius), 0.0, |_| true)
    }

    pub fn into_features(self) -> Vec<Feature> {
        let lanes = self.lanes.iter().map(|lane| {
            Feature::new(role::LANE, line::simplified(&lane.points, 0.02)).sized(lane.half_width)
        });
        let houses = self.houses.into_iter().map(|house| house.feature);
        self.lie.features.into_iter().chain(lanes).chain(houses).chain(self.features).collect()
    }
}

impl House {
    pub fn fits(&self, plan: &Plan, gap: f64) -> bool {
        self.parts.iter().all(|part| plan.is_free(part, gap))
    }

    pub fn build(self, plan: &mut Plan) {
        self.parts.iter().for_each(|part| plan.take(part, Use::Building));
        plan.settled.extend(self.feature.polygon().cloned());
        plan.houses.push(self);
    }
}

pub fn disc(centre: Point, radius: f64) -> Convex {
    Convex::Ellipse(Ellipse::new(centre, radius, radius, 0.0))
}

/// A line with its width, in pieces. Each runs on a little, to cover the outside of a bend and a round end.
pub fn strips(points: &[Point], half_width: f64) -> impl Iterator<Item = Convex> {
    line::segments(points).map(move |edge| {
        let along = unit(edge.p1 - edge.p0);
        let length = edge.p0.distance(edge.p1) / 2.0 + half_width.min(1.2);
        Convex::Hull(rectangle(edge.midpoint(), along * length, half_width))
    })
}

/// `along` reaches from its centre to the middle of one end.
pub fn rectangle(centre: Point, along: Vec2, half_width: f64) -> Vec<Point> {
    let across = unit(along).turn_90() * half_width;
    [-along - across, along - across, along + across, across - along].map(|to| centre + to).into()
}
