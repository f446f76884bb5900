//! A village as shapes to draw. It is worked out in cells, and then scaled to chart units.

mod fields;
mod trees;

use super::lie::SCARP;
use crate::geom::{
    Line, Noise, Point, Polygon, Rect, depth_within, difference, intersection, line, min_by_cost,
    offset, swath, union, unit,
};
use crate::map::{Feature, Geometry, Map, role};
use crate::seed::Seed;
use crate::view::charting::neatline;
use crate::view::{Shape, View};

/// A door further than this from any lane has no path.
const LONGEST_PATH: f64 = 9.0;
/// The stretch at the end of a road that its name may take.
const SIGNED: f64 = 34.0;

/// Gathers shapes, which it is given in cells.
pub struct Sketch {
    frame: Rect,
    zoom: f64,
    shapes: Vec<Shape>,
}

impl Sketch {
    fn scaled(&self, at: Point) -> Point {
        (at.to_vec2() * self.zoom).to_point()
    }

    fn lines(
        &mut self,
        role: &str,
        lines: impl IntoIterator<Item = Vec<Point>>,
    ) -> Option<&mut Shape> {
        let lines =
            lines.into_iter().map(|points| points.into_iter().map(|at| self.scaled(at)).collect());
        let shape = Shape { role: role.into(), lines: lines.collect(), ..Shape::default() };
        shape.lines.first()?;
        self.shapes.push(shape);
        self.shapes.last_mut()
    }

    fn areas<'a>(&mut self, role: &str, tone: usize, areas: impl IntoIterator<Item = &'a Polygon>) {
        let rings = areas.into_iter().flat_map(Polygon::rings).map(|ring| line::closed(ring));
        if let Some(shape) = self.lines(role, rings) {
            (shape.is_area, shape.tone) = (true, tone);
        }
    }

    /// The outlines of `areas`, but for where the frame cuts them.
    fn edges(&self, areas: &[Polygon]) -> Vec<Vec<Point>> {
        let is_cut = |edge: &Line| depth_within(self.frame, edge.midpoint()) < 0.05;
        areas
            .iter()
            .flat_map(Polygon::rings)
            .flat_map(|ring| line::ring_runs(ring, is_cut))
            .collect()
    }
}

fn polygons<'a>(map: &'a Map, role: &'a str) -> impl Iterator<Item = &'a Polygon> {
    map.select(role).filter_map(Feature::polygon)
}

pub fn chart(map: &Map, zoom: f64) -> View {
    let (frame, whole) = (map.frame.scale_from_origin(zoom), [Polygon::rectangle(map.frame)]);
    let mut sketch = Sketch { frame: map.frame, zoom, shapes: vec![neatline(frame)] };
    // Water that meets is one body, with no shore between.
    let water = intersection(&offset(polygons(map, role::WATER), 0.03, true), &whole);
    let lanes = lanes(map);
    sketch.areas(role::COMMON, 0, &whole);
    sketch.areas(role::BEACH, 0, polygons(map, role::SAND));
    sketch.areas(role::LAKE, 0, &water);
    // It runs a little way up the stream, so that no surf crosses the mouth.
    sketch.areas(
        role::OFFING,
        0,
        &intersection(&water, &offset(polygons(map, role::POOL), 14.0, false)),
    );
    sketch.lines(role::COAST, sketch.edges(&water));
    hills(&mut sketch, map, &lanes, &water);
    fields::sketch(&mut sketch, map);
    let dry = intersection(&difference(&lanes, &water), &whole);
    sketch.areas(role::DOORYARD, 0, &difference(&dooryards(map), &water));
    sketch.areas(role::TRODDEN, 0, &dry);
    sketch.lines(role::VERGE, sketch.edges(&dry));
    sketch.lines(role::RUT, ruts(map));
    crossings(&mut sketch, map, &water);
    names(&mut sketch, map);
    sketch.areas(role::UNDERGROWTH, 0, polygons(map, role::WOOD));

    let is_drawn = |own: &&Feature| {
        [role::BUILDING, role::RURAL, role::PALISADE].iter().any(|role| own.is(role))
    };
    let things = map
        .features
        .iter()
        .filter(is_drawn)
        .cloned()
        .chain(trees::all(map))
        .chain(stepping_stones(map));
    let numbers = map.features.iter().filter_map(|own| {
        Some(Feature {
            label: Some(own.label.clone()?),
            ..Feature::new(role::PLACE_NUMBER, own.anchor())
        })
    });
    let things = things.map(|own| Feature { label: None, name: None, at: None, ..own });
    let features = things.chain(numbers).map(|own| scaled(own, &sketch)).collect();
    View::of_shapes(Map::new(map.kind, frame, features), sketch.shapes, zoom)
}

fn scaled(feature: Feature, sketch: &Sketch) -> Feature {
    let all = |points: &[Point]| points.iter().map(|&at| sketch.scaled(at)).collect::<Vec<_>>();
    let geometry = match &feature.geometry {
        Geometry::Point(at) => Geometry::Point(sketch.scaled(*at)),
        Geometry::Line(points) => Geometry::Line(all(points)),
        Geometry::Polygon(area) => Geometry::Polygon(Polygon::new(vec![all(area.outer())])),
    };
    let role =
        if feature.is(role::PALISADE) { role::STOCKADE.into() } else { feature.role.clone() };
    let size = feature.point().map(|_| feature.radius() * sketch.zoom);
    Feature { role, geometry, size, ..feature }
}

fn half_width(lane: &Feature) -> f64 {
    lane.size.unwrap_or(0.7)
}

/// The lanes and the green as one surface, worn round at its corners and uneven at its edges.
fn lanes(map: &Map) -> Vec<Polygon> {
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
fn dooryards(map: &Map) -> Vec<Polygon> {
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

fn ruts(map: &Map) -> Vec<Vec<Point>> {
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

/// The top of each hill, and strokes down its side wherever no lane or water is.
fn hills(sketch: &mut Sketch, map: &Map, lanes: &[Polygon], water: &[Polygon]) {
    let steepness = Noise::new(Seed::new("scarp"), 16.0);
    for top in polygons(map, role::HILL) {
        sketch.areas(role::HILLSIDE, 0, &difference(&offset([top], SCARP, false), [top]));
        sketch.areas(role::HILLTOP, 0, [top]);
        let brow = line::resampled(&line::closed(top.outer()), 0.5);
        let fall = |index: usize| {
            let down = -line::tangent(&brow, index).turn_90();
            Line::new(
                brow[index],
                brow[index] + down * SCARP * (0.95 + 0.3 * steepness.at(brow[index])),
            )
        };
        let is_clear = |fall: &Line| {
            let places = [fall.p0, fall.midpoint(), fall.p1];
            !lanes.iter().chain(water).any(|area| places.iter().any(|&at| area.contains(at)))
        };
        let falls: Vec<(Line, bool)> =
            (0..brow.len()).map(fall).map(|own| (own, is_clear(&own))).collect();
        for run in falls.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 && run.len() > 2) {
            let falls = run
                .iter()
                .map(|(own, _)| Line::new(sketch.scaled(own.p0), sketch.scaled(own.p1)))
                .collect();
            if let Some(shape) =
                sketch.lines(role::SCARP, [run.iter().map(|own| own.0.p0).collect()])
            {
                shape.falls = falls;
            }
        }
    }
}

fn crossings(sketch: &mut Sketch, map: &Map, water: &[Polygon]) {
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
fn stepping_stones(map: &Map) -> Vec<Feature> {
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
fn names(sketch: &mut Sketch, map: &Map) {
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
