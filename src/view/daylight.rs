//! The open country beyond a mouth, for styles that fill the page with rock.

use super::View;
use crate::geom::{Edges, Line, Noise, Openings, Point, Polygon, Vec2, line, smoothstep, unit};
use crate::map::{Feature, role};
use crate::seed::Seed;

/// How far a cliff may run aside for each cell that it runs out, from the widest.
const FLARES: [f64; 5] = [2.5, 1.4, 0.7, 0.3, 0.0];
/// The rock left between a cliff and any floor.
const CLEARANCE: f64 = 1.6;

impl View {
    /// Where the ground before each mouth runs on beyond the map.
    pub fn rims(&self) -> Vec<Vec<Point>> {
        let openings = self.map.select(role::OPENING).filter(|own| !own.is(role::UNEXPLORED));
        let openings = Openings::new(openings.filter_map(Feature::line).flat_map(line::segments));
        let grounds = self.map.select(role::OUTSIDE).filter_map(Feature::polygon);
        grounds.flat_map(|ground| openings.along(ground)).collect()
    }

    /// The open ground before each mouth, carried on outward for so many cells.
    pub fn daylight(&self, reach: f64) -> Vec<Polygon> {
        let floors = || {
            self.map.features.iter().filter(|space| space.is_floor()).filter_map(Feature::polygon)
        };
        let walls = Edges::new(floors().flat_map(Polygon::edges));
        let beyond = |rim: Vec<Point>| {
            let (first, last) = (rim[0], rim[rim.len() - 1]);
            // Every outline winds the same way, so its direction tells which side is out.
            let along = unit(last - first);
            let out = -along.turn_90();
            let far_end = |from: Point, aside: Vec2| {
                let end = |flare: f64| from + (out + aside * flare) * reach;
                let is_clear = |&flare: &f64| {
                    let swept = Polygon::new(vec![vec![from, end(flare), end(0.0)]]);
                    let cliff = line::subdivided(&[from, end(flare)], 1.0);
                    !floors().any(|floor| swept.contains(floor.outer()[0]))
                        && !walls.cross(Line::new(from, end(flare)))
                        && cliff
                            .iter()
                            .skip(2)
                            .all(|&point| walls.distance(point, CLEARANCE) >= CLEARANCE)
                };
                end(FLARES.into_iter().find(is_clear).unwrap_or(0.0))
            };
            let crags =
                [Noise::new(Seed::new("daylight"), 1.7), Noise::new(Seed::new("spurs"), 6.0)];
            let rough = |&point: &Point| {
                let freedom = smoothstep(0.0, 2.0, point.distance(first).min(point.distance(last)));
                point + (crags[0].vector(point) * 0.2 + crags[1].vector(point) * 0.5) * freedom
            };
            let sides =
                line::subdivided(&[last, far_end(last, along), far_end(first, -along), first], 0.5);
            Polygon::new(vec![rim.into_iter().chain(sides.iter().map(rough)).collect()])
        };
        self.rims().into_iter().map(beyond).collect()
    }
}
