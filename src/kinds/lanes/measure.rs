//! How fair and how interesting an arena is, from its open ground on a grid.

use super::arena::Arena;
use super::walks::Walks;
use crate::Map;
use crate::geom::{Edges, Field, Point, Polygon, Raster, line, min_by_cost, unit};
use crate::map::{Feature, role};

pub const NO_JUNGLE: u8 = 4;
/// The grid that a finished map is measured on has so many steps to its side.
const FINE_STEPS: f64 = 250.0;
/// A jungle road may use a lane or the river within this distance of each of its ends.
const STOP_RADII: [f64; 3] = [7.0, 7.0, 9.5];
/// A way into a jungle is a choke point if it is narrower than this.
const CHOKE: f64 = 4.5;
/// The most open ground between a camp and the nearest trees.
const LOOSEST_CAMP: f64 = 1.2;

pub struct Survey {
    pub arena: Arena,
    pub fords: [Point; 3],
    stops: [[Point; 3]; 4],
    /// The distance to the edge of a lane, the river or a base.
    pub to_ways: Field,
    pub jungles: Raster<u8>,
    pub is_open: Raster<bool>,
    /// The distance to the trees, where the ground is final.
    clearance: Option<Field>,
    /// Their edge, for what must be measured exactly.
    trees: Edges,
}

pub struct Team {
    /// Those that a hero can reach, and that fit a clearing against the forest.
    pub camps: usize,
    /// The mean walk from the base to its camps, the walk to the river, and the mean walk from the
    /// middle lane's outer tower to those of the side lanes.
    pub walks: [f64; 3],
    /// Three for each jungle.
    pub roads: Vec<Option<Vec<Point>>>,
    pub choke_points: usize,
    /// Stands of trees that can be passed on either side.
    pub loops: usize,
    /// The share of each jungle that is walkable.
    pub openness: [f64; 2],
    pub shortest_danger: f64,
}

pub struct Balance {
    pub teams: [Team; 2],
    /// Of the ground with its images in the bases' diagonal and the other, and with its half-turn.
    pub overlaps: [f64; 3],
    /// The share of the quickest walks between neighbouring fords that lies in the river.
    pub by_river: f64,
    /// The area that a hero could stand on and cannot reach.
    pub pockets: f64,
}

impl Balance {
    /// Of each walk, as a share of the shorter.
    pub fn differences(&self) -> [f64; 3] {
        let [first, second] = [0, 1].map(|team| self.teams[team].walks);
        [0, 1, 2]
            .map(|walk| (first[walk] - second[walk]).abs() / first[walk].min(second[walk]).max(1.0))
    }
}

impl Team {
    pub fn road_count(&self) -> usize {
        self.roads.iter().flatten().count()
    }

    /// The mean of its roads' lengths over the distances that they span.
    pub fn detour(&self) -> f64 {
        let detours = self
            .roads
            .iter()
            .flatten()
            .map(|road| line::length(road) / road[0].distance(road[road.len() - 1]).max(1.0));
        detours.sum::<f64>() / self.road_count().max(1) as f64
    }
}

impl Survey {
    /// With nothing open yet.
    pub fn new(arena: Arena, step: f64) -> Self {
        let ways =
            arena.lanes.iter().chain([&arena.river]).flat_map(|points| line::segments(points));
        let mut to_ways = Field::distance_to(ways, arena.frame, step);
        arena
            .bases
            .iter()
            .for_each(|&base| to_ways.lower_to_disc(base, Arena::BASE_RADIUS - Arena::HALF_WAY));
        to_ways.values_mut().iter_mut().for_each(|distance| *distance -= Arena::HALF_WAY as f32);
        let (mut jungles, outlines) = (to_ways.map(|_, _| NO_JUNGLE), arena.jungles());
        outlines
            .iter()
            .zip(0..)
            .for_each(|(jungle, number)| jungles.fill(jungle.outline.edges(), number));
        let (fords, stops) =
            ([0, 1, 2].map(|lane| arena.ford(lane)), outlines.map(|jungle| jungle.stops));
        Self {
            arena,
            fords,
            stops,
            is_open: to_ways.map(|_, _| false),
            to_ways,
            jungles,
            clearance: None,
            trees: Edges::new([]),
        }
    }

    /// Of a map's final geometry, at a hero's width. `None` if it lacks a base, a lane or the river.
    pub fn of(map: &Map) -> Option<Self> {
        let step = map.frame.size().max_side() / FINE_STEPS;
        let mut survey = Self::new(Arena::of(map)?, step);
        let ground = crate::geom::union(map.select(role::WALKABLE).filter_map(Feature::polygon));
        let edges = || ground.iter().flat_map(Polygon::edges);
        let clearance = Field::distance_to(edges(), map.frame, step).signed_by(edges());
        survey.is_open = clearance.map(|_, &depth| f64::from(depth) >= Arena::HERO_WIDTH / 2.0);
        (survey.clearance, survey.trees) = (Some(clearance), Edges::new(edges()));
        Some(survey)
    }

    pub fn balance(&self) -> Balance {
        let [stands, gates] = self.stands_and_gates();
        let team = |team: usize| Team {
            loops: stands[team],
            choke_points: gates[team],
            ..self.team(team)
        };
        let overlaps = self.overlaps();
        // The search's own grid has an open river and no pockets, by the way that it is made.
        let Some(clearance) = &self.clearance else {
            return Balance { teams: [0, 1].map(team), overlaps, by_river: 1.0, pockets: 0.0 };
        };
        let open = &self.is_open;
        let (teams, from_middle) =
            rayon::join(|| rayon::join(|| team(0), || team(1)), || self.walks(open, self.fords[1]));
        let in_river = |ford: Point| {
            let points = line::subdivided(&from_middle.to(ford)?, 2.0);
            let is_wet = |point: &&Point| {
                line::distance_to_nearest(line::segments(&self.arena.river), **point)
                    <= Arena::HALF_WAY + 0.5
            };
            Some(points.iter().filter(is_wet).count() as f64 / points.len() as f64)
        };
        let is_cut_off = |&node: &usize| {
            !from_middle.reaches(node) && f64::from(clearance[node]) > 0.75 * Arena::HERO_WIDTH
        };
        Balance {
            teams: teams.into(),
            overlaps,
            by_river: [0, 2]
                .into_iter()
                .map(|lane| in_river(self.fords[lane]).unwrap_or(0.0))
                .fold(1.0, f64::min),
            pockets: open.nodes().filter(is_cut_off).count() as f64 * open.step().powi(2),
        }
    }

    fn walks(&self, is_open: &Raster<bool>, start: Point) -> Walks {
        Walks::from(is_open, start, self.clearance.is_some())
    }

    fn team(&self, team: usize) -> Team {
        let arena = &self.arena;
        // To save time, the search does not look for short cuts far beyond the river.
        let (middle, ahead) =
            (arena.frame.center(), unit(arena.bases[1 - team] - arena.bases[team]));
        let is_near = |node: usize| {
            self.clearance.is_some() || (self.is_open.place(node) - middle).dot(ahead) < 10.0
        };
        let open = &self.is_open.map(|node, &is_open| is_open && is_near(node));
        let (from_base, from_middle) =
            (self.walks(open, arena.bases[team]), self.walks(open, arena.outer_tower(team, 1)));
        let fits = |&&(camp, radius): &&(Point, f64)| match &self.clearance {
            Some(clearance) => {
                let slack = self.trees.distance(camp, radius + LOOSEST_CAMP + 1.0) - radius;
                clearance.at(camp) > 0.0 && (0.0..LOOSEST_CAMP).contains(&slack)
            }
            None => self.is_open[self.is_open.node(camp)],
        };
        let to_camps: Vec<_> = arena.camps[team]
            .iter()
            .filter(fits)
            .filter_map(|&(camp, _)| from_base.to(camp))
            .collect();
        let to_river = Vec::from_iter(from_base.to_line(&arena.river));
        let to_sides: Vec<_> = [0, 1]
            .into_iter()
            .filter_map(|side| from_middle.to(self.stops[2 * team + side][0]))
            .collect();
        let mean = |walks: &Vec<Vec<Point>>| {
            walks.iter().map(|walk| line::length(walk)).sum::<f64>() / walks.len().max(1) as f64
        };
        let gaps = (0..3).flat_map(|lane| {
            let towers = arena.towers_on(team, lane);
            line::segments(&towers)
                .map(|gap| gap.length() - 2.0 * Arena::TOWER_RANGE)
                .collect::<Vec<_>>()
        });
        let [(top, top_openness), (bottom, bottom_openness)] =
            [0, 1].map(|side| self.jungle(2 * team + side, open));
        Team {
            camps: to_camps.len(),
            walks: [&to_camps, &to_river, &to_sides].map(mean),
            roads: [top, bottom].concat(),
            choke_points: 0,
            loops: 0,
            openness: [top_openness, bottom_openness],
            shortest_danger: min_by_cost(gaps, |&gap| gap).unwrap_or(0.0).max(0.0),
        }
    }

    /// A jungle's three roads, and the share of it that is open.
    fn jungle(&self, number: usize, open: &Raster<bool>) -> (Vec<Option<Vec<Point>>>, f64) {
        let (stops, mut counts) = (self.stops[number], [0.0; 2]);
        // A road that only just exists on a coarse grid may not on the final ground.
        let caution = if self.clearance.is_some() { 0.0 } else { 0.6 };
        let mut inside = open.map(|_, _| false);
        for node in open.nodes().filter(|&node| usize::from(self.jungles[node]) == number) {
            let is_deep = f64::from(self.to_ways[node]) > 0.9 + caution;
            let is_at_stop = || {
                stops.iter().zip(STOP_RADII).any(|(stop, radius)| {
                    stop.distance_squared(open.place(node)) < (radius - caution).powi(2)
                })
            };
            counts[usize::from(self.is_open[node])] += f64::from(is_deep);
            if self.is_open[node] && (is_deep || is_at_stop()) {
                inside[node] = true;
            }
        }
        // The middle of the middle lane may lie just over the river.
        for (node, _) in open.nodes_in(crate::geom::square(stops[2], Arena::HALF_WAY + 1.0)) {
            inside[node] = open[node];
        }
        let (from_tower, from_river) =
            (self.walks(&inside, stops[0]), self.walks(&inside, stops[1]));
        (
            vec![from_tower.to(stops[1]), from_river.to(stops[2]), from_tower.to(stops[2])],
            counts[1] / (counts[0] + counts[1]).max(1.0),
        )
    }

    /// For each team, how many stands of trees its jungles have, and how many narrow ways in.
    fn stands_and_gates(&self) -> [[usize; 2]; 2] {
        let class = |node: usize| match self.is_open[node] {
            _ if self.jungles[node] == NO_JUNGLE => None,
            true => (1.0..3.0).contains(&self.to_ways[node]).then_some(true),
            false => Some(false),
        };
        let mut counts = [[0; 2]; 2];
        for patch in self.is_open.patches(class).1 {
            let (first, area) =
                (patch[0] as usize, patch.len() as f64 * self.is_open.step().powi(2));
            let is_counted = area >= 2.0 && (!self.is_open[first] || area < 2.0 * CHOKE);
            counts[usize::from(self.is_open[first])][usize::from(self.jungles[first] / 2)] +=
                usize::from(is_counted);
        }
        // A jungle that is one stand has no way through it.
        [counts[0].map(|stands| stands.saturating_sub(2)), counts[1]]
    }

    fn overlaps(&self) -> [f64; 3] {
        let (open, side) = (&self.is_open, self.is_open.columns().min(self.is_open.rows()));
        let at = |x: usize, y: usize| {
            let node = y * open.columns() + x;
            self.clearance.as_ref().map_or(open[node], |depth| depth[node] > 0.0)
        };
        let (mut area, mut shared) = (0.0, [0.0; 3]);
        for (x, y) in
            (0..side).flat_map(|y| (0..side).map(move |x| (x, y))).filter(|&(x, y)| at(x, y))
        {
            let (left, up) = (side - 1 - x, side - 1 - y);
            area += 1.0;
            [at(up, left), at(y, x), at(left, up)]
                .into_iter()
                .zip(&mut shared)
                .for_each(|(is_open, count)| *count += f64::from(is_open));
        }
        shared.map(|shared: f64| shared / (2.0 * area - shared).max(1.0))
    }
}
