//! Lanes, the paths to doors, and bridges, fords and jetties. Lengths are in cells.

use super::{Sketch, polygons};
use crate::geom::{
    Line, Noise, Point, Polygon, intersection, line, min_by_cost, offset, swath, union, unit,
};
use crate::map::{Feature, Map, role};
use crate::seed::Seed;

/// A door further than this from any lane has no path.
const LONGEST_PATH: f64 = 9.0;
/// The stretch at the end of a road that its name may take.
const SIGNED: f64 = 34.0;

fn half_width(lane: &Feature) -> f64 {
    lane.size.unwrap_or(0.7)
}

/// The lanes and the green as one surface, worn round at its corners and uneven at its edges.
pub fn lanes(map: &Map) -> Vec<Polygon> {
    let strips = map
        .select(role::LANE)
        .flat_map(|own| swath(own.line().unwrap_or_default(), half_width(own)));
    let all: Vec<Polygon> = strips.chain(polygons(map, role::GREEN).cloned()).collect();
    let wear = Noise::fractal(Seed::new("verges"), 7.0, 2, 0.5);
    let worn = |area: &Polygon| {
        let ring = |ring: &Vec<Point>| {
            let points = line::subdivided(&line::closed(ring), 0.9);
            points.into_iter().map(|at| at + wear.vector(at) * 0.22).collect()
        };
        Polygon::new(area.rings().iter().map(ring).collect())
    };
    offset(&offset(&all, 1.1, false), -1.1, false).iter().map(worn).collect()
}

/// The bare earth round each building, and from there to its lane.
pub fn dooryards(map: &Map) -> Vec<Polygon> {
    let lanes: Vec<&[Point]> = map.select(role::LANE).filter_map(Feature::line).collect();
    let path = |house: &Polygon| {
        let middle = house.centroid();
        let gate = min_by_cost(lanes.iter().map(|lane| line::nearest_of(lane, middle)), |at| {
            at.distance(middle)
        });
        gate.filter(|gate| gate.distance(middle) < LONGEST_PATH)
            .map(|gate| swath(&[middle, gate], 0.05))
    };
    let homes =
        map.features.iter().filter(|own| own.role == role::BUILDING).filter_map(Feature::polygon);
    let all: Vec<Polygon> =
        homes.filter_map(path).flatten().chain(polygons(map, role::BUILDING).cloned()).collect();
    offset(&offset(&all, 2.3, false), -1.1, false)
}

pub fn ruts(map: &Map) -> Vec<Vec<Point>> {
    let is_open = |at: Point| !polygons(map, role::GREEN).any(|area| area.contains(at));
    let roads =
        map.select(role::LANE).filter(|own| half_width(own) > 1.0).filter_map(Feature::line);
    let pair = |road: &[Point]| {
        let road = line::resampled(road, 1.0);
        [-0.42, 0.42].map(|aside| {
            (0..road.len())
                .map(|index| road[index] + line::tangent(&road, index).turn_90() * aside)
                .collect::<Vec<_>>()
        })
    };
    roads.flat_map(pair).flat_map(|rut| line::runs(&rut, is_open)).collect()
}

pub fn crossings(sketch: &mut Sketch, map: &Map, water: &[Polygon]) {
    let (mut decks, mut planks, mut rails, mut fords) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for own in map.select(role::CROSSING) {
        let (points, half) = (own.line().unwrap_or_default(), half_width(own) + 0.2);
        if own.is(role::WADE) {
            fords.extend(intersection(&swath(points, half), water));
            continue;
        }
        decks.push(Polygon::ribbon(points, |_| half));
        line::walk(points, 0.3, |step| {
            planks
                .push([-half, half].map(|aside| step.at + step.tangent.turn_90() * aside).to_vec());
            0.2 / sketch.zoom
        });
        let beam = |edge: Line, aside: f64| {
            let along = unit(edge.p1 - edge.p0);
            [edge.p0 - along * 0.4, edge.p1 + along * 0.4]
                .map(|end| end + along.turn_90() * aside)
                .to_vec()
        };
        rails.extend(
            line::segments(points)
                .filter(|_| own.is(role::BRIDGE))
                .flat_map(|edge| [beam(edge, half), beam(edge, -half)]),
        );
    }
    sketch.areas(role::SHOAL, 0, &union(&fords));
    sketch.areas(role::DECKING, 0, &decks);
    sketch.lines(role::PLANK, planks);
    sketch.lines(role::HANDRAIL, rails);
}

/// A row beside each ford.
pub fn stepping_stones(map: &Map) -> Vec<Feature> {
    let mut stones = Vec::new();
    for ford in map.select(role::WADE) {
        line::walk(ford.line().unwrap_or_default(), 1.0, |step| {
            let at = step.at + step.tangent.turn_90() * (half_width(ford) + 0.4);
            let stone = Feature::new(&format!("{}.standing-stone", role::RURAL), at);
            stones.push(stone.sized(0.6).turned(step.tangent.turn_90()));
            1.0
        });
    }
    stones
}

/// The current, and the lines that the names of the stream and the roads follow.
pub fn names(sketch: &mut Sketch, map: &Map) {
    for own in map.select(role::CURRENT) {
        if let Some(shape) = sketch.lines(role::RACE, own.line().map(<[Point]>::to_vec)) {
            shape.name.clone_from(&own.name);
        }
    }
    for (name, points) in map.select(role::LANE).filter_map(|own| own.name.as_ref().zip(own.line()))
    {
        let end = line::resampled(points, 1.0).into_iter().rev().take(SIGNED as usize);
        if let Some(shape) = sketch.lines(role::SIGNED_ROAD, [end.collect()]) {
            shape.name = Some(name.clone());
        }
    }
}
