//! A village as shapes to draw. It is worked out in cells, and then scaled to chart units.

mod fields;
mod trees;
mod ways;

use super::lie::SCARP;
use crate::geom::{
    Line, Noise, Point, Polygon, Rect, depth_within, difference, intersection, line, offset,
};
use crate::map::{Feature, Geometry, Map, role};
use crate::seed::Seed;
use crate::view::charting::neatline;
use crate::view::{Shape, View};
use ways::{crossings, dooryards, lanes, names, ruts, stepping_stones};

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

/// What a GM has left far beyond a smaller frame would take time to draw, only to be cut off.
fn near_frame(map: &Map) -> Map {
    let area = map.frame.inflate(2.0 * SCARP, 2.0 * SCARP);
    let parts = |own: &Feature| -> Vec<Geometry> {
        match &own.geometry {
            whole if area.contains_rect(whole.bounds()) => vec![whole.clone()],
            Geometry::Point(_) => Vec::new(),
            Geometry::Line(points) => {
                line::runs_within(points, area).into_iter().map(Geometry::Line).collect()
            }
            Geometry::Polygon(whole) => intersection([whole], [&Polygon::rectangle(area)])
                .into_iter()
                .map(Geometry::Polygon)
                .collect(),
        }
    };
    let cut = map
        .features
        .iter()
        .flat_map(|own| parts(own).into_iter().map(|geometry| Feature { geometry, ..own.clone() }));
    Map::new(map.kind, map.frame, cut.collect())
}

pub fn chart(map: &Map, zoom: f64) -> View {
    let map = &near_frame(map);
    let (frame, whole) = (map.frame.scale_from_origin(zoom), [Polygon::rectangle(map.frame)]);
    let mut sketch = Sketch { frame: map.frame, zoom, shapes: vec![neatline(frame)] };
    // Water that meets is one body, with no shore between.
    let water = intersection(&offset(polygons(map, role::WATER), 0.03, true), &whole);
    let lanes = lanes(map);
    sketch.areas(role::COMMON, 0, &whole);
    sketch.areas(role::BEACH, 0, polygons(map, role::SAND));
    sketch.areas(role::LAKE, 0, &water);
    sketch.areas(role::OFFING, 0, polygons(map, role::POOL));
    sketch.lines(role::SURF, surf(&sketch, map, &water));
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

/// Lines off the shore, which bend into the mouth of a stream and end there.
fn surf(sketch: &Sketch, map: &Map, water: &[Polygon]) -> Vec<Vec<Point>> {
    let sea: Vec<Polygon> = polygons(map, role::POOL).cloned().collect();
    let off = |distance: f64| {
        let is_by_frame =
            |edge: &Line| depth_within(sketch.frame, edge.midpoint()) < distance + 0.05;
        let within = offset(water, -distance, false);
        within
            .iter()
            .flat_map(Polygon::rings)
            .flat_map(|ring| line::ring_runs(ring, is_by_frame))
            .collect::<Vec<_>>()
    };
    if sea.is_empty() { Vec::new() } else { crate::geom::clip(&[0.7, 2.1].map(off).concat(), &sea) }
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
