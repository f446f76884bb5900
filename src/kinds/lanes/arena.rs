//! The bases, lanes and towers of a lane map, and what follows from them. Lengths are in cells.

use crate::geom::{Point, Polygon, Rect, line, min_by_cost};
use crate::map::{Feature, Map, role};

pub const TEAMS: [&str; 2] = ["Dawn", "Dusk"];

#[derive(Clone)]
pub struct Arena {
    pub frame: Rect,
    pub bases: [Point; 2],
    /// Top, middle and bottom, each from the first base to the second.
    pub lanes: [Vec<Point>; 3],
    /// From beyond the top lane to beyond the bottom.
    pub river: Vec<Point>,
    pub towers: [Vec<Point>; 2],
    /// Each with its radius.
    pub camps: [Vec<(Point, f64)>; 2],
}

/// The ground between a side lane, the river and the middle lane, up to their middles.
pub struct Jungle {
    pub outline: Polygon,
    /// What its three roads join: the side lane's outer tower, the river, and the middle lane.
    pub stops: [Point; 3],
}

impl Arena {
    /// Half the width of a lane and of the river, and the radius of a base's open ground.
    pub const HALF_WAY: f64 = 2.9;
    pub const BASE_RADIUS: f64 = 14.0;
    pub const TOWER_RANGE: f64 = 4.0;
    pub const HERO_WIDTH: f64 = 0.8;

    /// `None` if the map lacks a base, a lane or the river.
    pub fn of(map: &Map) -> Option<Self> {
        let of_team = |name: &'static str, team: usize| {
            map.select(name).filter(move |feature| feature.team == Some(team as u8))
        };
        let bases =
            [of_team(role::BASE, 0).next()?.point()?, of_team(role::BASE, 1).next()?.point()?];
        let from = |start: Point, points: &[Point]| {
            let mut points = line::subdivided(points, 2.0);
            if points[0].distance(start) > points[points.len() - 1].distance(start) {
                points.reverse();
            }
            points
        };
        let lanes: Vec<_> = map
            .select(role::LANE)
            .filter_map(Feature::line)
            .map(|points| from(bases[0], points))
            .collect();
        let lanes: [Vec<Point>; 3] = lanes.try_into().ok()?;
        Some(Self {
            frame: map.frame,
            bases,
            river: from(lanes[0][lanes[0].len() / 2], map.select(role::RIVER).next()?.line()?),
            lanes,
            towers: [0, 1]
                .map(|team| of_team(role::TOWER, team).filter_map(Feature::point).collect()),
            camps: [0, 1].map(|team| {
                of_team(role::CAMP, team).map(|camp| (camp.anchor(), camp.radius())).collect()
            }),
        })
    }

    /// Where a lane meets the river, as an index into each.
    pub fn crossing(&self, lane: usize) -> [usize; 2] {
        let (points, river) = (&self.lanes[lane], &self.river);
        let nearest = |points: &[Point], to: Point| {
            min_by_cost(0..points.len(), |&index| points[index].distance_squared(to)).unwrap_or(0)
        };
        // They cross steeply, so a few turns of each looking for the other settle it.
        (0..4).fold([points.len() / 2, 0], |[own, _], _| {
            let other = nearest(river, points[own]);
            [nearest(points, river[other]), other]
        })
    }

    pub fn ford(&self, lane: usize) -> Point {
        line::nearest_of(&self.lanes[lane], self.river[self.crossing(lane)[1]])
    }

    /// A team's part of a lane, from its base to the ford.
    pub fn half_lane(&self, team: usize, lane: usize) -> Vec<Point> {
        let (points, ford) = (&self.lanes[lane], self.crossing(lane)[0]);
        if team == 0 {
            points[..=ford].to_vec()
        } else {
            points[ford..].iter().rev().copied().collect()
        }
    }

    /// A team's towers on a lane, from the inner to the outer.
    pub fn towers_on(&self, team: usize, lane: usize) -> Vec<Point> {
        let is_on = |tower: &Point| {
            tower.distance(self.bases[team]) > 0.6 * Self::BASE_RADIUS
                && line::distance_to_nearest(line::segments(&self.lanes[lane]), *tower)
                    < Self::HALF_WAY
        };
        let mut towers: Vec<Point> = self.towers[team].iter().copied().filter(is_on).collect();
        towers
            .sort_by(|a, b| a.distance(self.bases[team]).total_cmp(&b.distance(self.bases[team])));
        towers
    }

    /// The tower nearest the river, or else the base.
    pub fn outer_tower(&self, team: usize, lane: usize) -> Point {
        self.towers_on(team, lane).pop().unwrap_or(self.bases[team])
    }

    /// The stretches between a team's towers on a lane that none of its towers covers.
    pub fn danger(&self, team: usize, lane: usize) -> Vec<Vec<Point>> {
        let (towers, from_base) =
            (self.towers_on(team, lane), |point: Point| point.distance(self.bases[team]));
        let [inner, .., outer] = towers[..] else { return Vec::new() };
        line::runs(&line::subdivided(&self.half_lane(team, lane), 0.1), |point| {
            (from_base(inner)..from_base(outer)).contains(&from_base(point))
                && self.towers[team].iter().all(|tower| tower.distance(point) > Self::TOWER_RANGE)
        })
    }

    /// The first team's top and bottom jungles, then the second's.
    pub fn jungles(&self) -> [Jungle; 4] {
        let (middle, thirds) =
            (self.crossing(1)[1], line::resampled(&self.river, line::length(&self.river) / 3.0));
        let centre = line::resampled(&self.lanes[1], line::length(&self.lanes[1]) / 2.0)[1];
        [(0, 0), (0, 2), (1, 0), (1, 2)].map(|(team, lane)| {
            let (end, mut ring) = (self.crossing(lane)[1], self.half_lane(team, lane));
            let bank = &self.river[end.min(middle)..=end.max(middle)];
            if end < middle {
                ring.extend(bank)
            } else {
                ring.extend(bank.iter().rev())
            }
            ring.extend(self.half_lane(team, 1).iter().rev());
            Jungle {
                outline: Polygon::new(vec![ring]),
                stops: [self.outer_tower(team, lane), thirds[1 + lane / 2], centre],
            }
        })
    }
}
