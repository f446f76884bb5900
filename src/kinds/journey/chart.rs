//! A journey as shapes to draw: its regions, paths and stops, and the scenery between them.

use super::graph::Journey;
use super::routes::Link;
use crate::geom::{
    Line, Noise, Point, Polygon, Raster, Rect, Vec2, bounds, clamped, depth_within, intersection,
    lerp, line, min_by_cost,
};
use crate::map::{Category, Country, Feature, Geometry, Map, Sowing, Stop, role};
use crate::seed::Seed;
use crate::view::charting::neatline;
use crate::view::cliffs::cliffs;
use crate::view::symbol_placer::SymbolPlacer;
use crate::view::{Shape, View};
use rayon::prelude::*;

/// The share of a plaque that its icon takes.
const ICON: f64 = 0.66;
/// In cells: half the width of a river, and of the line that a region's name lies along.
const RIVER: f64 = 0.8;
const BANNER: f64 = 11.5;

pub fn chart(map: &Map, journey: &Journey, zoom: f64) -> View {
    let frame = map.frame.scale_from_origin(zoom);
    let scaled = |points: &[Point]| -> Vec<Point> {
        points.iter().map(|point| (point.to_vec2() * zoom).to_point()).collect()
    };
    let area = |role: &str, polygon: &Polygon| Shape {
        role: role.into(),
        lines: polygon.rings().iter().map(|ring| scaled(&line::closed(ring))).collect(),
        is_area: true,
        ..Shape::default()
    };
    let along = |role: &str, points: &[Point]| Shape {
        role: role.into(),
        lines: vec![scaled(points)],
        ..Shape::default()
    };
    let (whole, mut shapes, mut features) =
        ([Polygon::rectangle(map.frame)], vec![neatline(frame)], Vec::new());
    for feature in &map.features {
        // What an edit has put off the map would cost time, and show nothing.
        let within = |points: &[Point]| {
            points.iter().map(|&point| clamped(point, map.frame)).collect::<Vec<_>>()
        };
        match (&feature.geometry, feature.role.as_str()) {
            (Geometry::Polygon(lake), role::POOL) => {
                for lake in intersection([lake], &whole) {
                    shapes.extend([
                        area(role::LAKE, &lake),
                        along(role::COAST, &line::closed(lake.outer())),
                    ]);
                }
            }
            (Geometry::Polygon(region), _) => {
                shapes.extend(
                    intersection([region], &whole).iter().map(|part| area(&feature.role, part)),
                );
                let ends = [-BANNER, BANNER].map(|x| feature.anchor() + Vec2::new(x, 0.0));
                features.extend(
                    feature
                        .name
                        .iter()
                        .map(|name| Feature::new(role::BANNER, scaled(&ends)).named(name)),
                );
            }
            (Geometry::Line(points), role::RIVER) => {
                for water in intersection([&river(&within(points))], &whole) {
                    let is_edge = |side: &Line| depth_within(map.frame, side.midpoint()) < 1e-3;
                    shapes.extend(
                        line::ring_runs(water.outer(), is_edge)
                            .iter()
                            .map(|bank| along(role::COAST, bank)),
                    );
                    shapes.push(area(role::SHALLOWS, &water));
                }
            }
            (Geometry::Line(points), role::LEDGE) => {
                let lines =
                    Some(scaled(&within(points))).filter(|points| line::length(points) > zoom);
                // Nothing else here casts a shadow.
                let parts = cliffs(lines.into_iter().collect(), frame, 0.8 * zoom);
                shapes.extend(parts.into_iter().filter(|part| part.role != role::SHADE));
            }
            (Geometry::Point(at), role::MARKER) => features.push(Feature {
                geometry: scaled(&[*at])[0].into(),
                at: None,
                ..feature.clone()
            }),
            _ => {}
        }
    }
    let tag = |at: Point, text: char| Feature {
        label: Some(text.into()),
        ..Feature::new(role::TAG, at).sized(0.5)
    };
    let letter = |key: &Option<String>| journey.letter(key.as_deref()?);
    for (path, link) in &journey.paths {
        let (points, is_secret) = (
            path.line().unwrap_or_default(),
            path.secret || [link.from, link.to].iter().any(|&node| journey.nodes[node].secret),
        );
        shapes.push(along(if is_secret { role::SECRET_PATH } else { role::PATH }, points));
        let is_fork = is_landmark(journey.nodes[link.from])
            || is_landmark(journey.nodes[link.to])
            || journey.paths.iter().filter(|(_, other)| other.from == link.from).count() > 1;
        let [from, to] = [link.from, link.to].map(|node| radius(journey.nodes[node]));
        // A lock stands by its own stop, well clear of the other paths from the fork.
        let middle = (line::length(points) + from - to) / 2.0;
        let door = if path.requires.is_some() { line::length(points) - to - 2.0 } else { 0.0 };
        line::walk(&scaled(points), middle.max(door) * zoom, |step| {
            match letter(&path.requires) {
                Some(letter) => features.extend([
                    upright("waymark.padlock", step.at, 1.05 * zoom),
                    tag(
                        step.at + aside(journey, (step.at.to_vec2() / zoom).to_point()) * zoom,
                        letter,
                    ),
                ]),
                // On a short path it would jam against a stop.
                None if !is_fork || line::length(points) < from + to + 3.2 => {}
                None => features.push(
                    Feature::new("waymark.arrow", step.at).sized(0.8 * zoom).turned(step.tangent),
                ),
            }
            f64::MAX
        });
    }
    for (index, node) in journey.nodes.iter().enumerate() {
        let (at, radius) = (scaled(&[node.geometry.middle()])[0], radius(node) * zoom);
        // Paths end at a landmark's door, but pass through a gate.
        let count = |end: fn(&Link) -> usize| {
            journey.paths.iter().filter(|(_, link)| end(link) == index).count()
        };
        let is_end = is_landmark(node) && count(|link| link.from).min(count(|link| link.to)) == 0;
        let mut parts =
            emblem(node, at - Vec2::new(0.0, if is_end { 0.55 * radius } else { 0.0 }), radius);
        let words = [node.label.as_deref(), node.name.as_deref().filter(|_| is_end)];
        parts[0].label = Some(words.into_iter().flatten().collect::<Vec<_>>().join(" "));
        features.extend(parts);
        features.extend(
            letter(&node.grants).map(|letter| tag(at + Vec2::new(1.0, 0.75) * radius, letter)),
        );
        features.extend(node.stop().unknown.then(|| tag(at + Vec2::new(1.0, -0.75) * radius, '?')));
    }
    features.extend(scenery(&shapes, &features, frame, zoom));
    View::of_shapes(Map::new(map.kind, frame, features), shapes, zoom)
}

/// From a lock to its letter, on the side that is furthest from any path or stop.
fn aside(journey: &Journey, lock: Point) -> Vec2 {
    let room = |at: Point| {
        let paths =
            journey.paths.iter().filter_map(|(path, _)| path.line()).flat_map(line::segments);
        let stops =
            journey.nodes.iter().map(|node| node.geometry.middle().distance(at) - radius(node));
        stops.fold(line::distance_to_nearest(paths, at), f64::min)
    };
    let sides = [(1.2, 0.6), (-1.2, 0.6), (1.1, -0.8), (-1.1, -0.8), (0.0, 1.45)].map(Vec2::from);
    min_by_cost(sides, |&side| -room(lock + side)).unwrap_or_default()
}

fn radius(node: &Feature) -> f64 {
    node.size.unwrap_or(Stop::RADIUS)
}

fn is_landmark(node: &Feature) -> bool {
    radius(node) > 1.25 * Stop::RADIUS
}

pub fn upright(role: &str, at: Point, radius: f64) -> Feature {
    Feature { angle: Some(0.0), ..Feature::new(role, at).sized(radius) }
}

/// A node's icon on a plaque whose shape tells its category or, if the node is large, standing free.
pub fn emblem(node: &Feature, at: Point, size: f64) -> Vec<Feature> {
    let icon = &node.stop().symbol().name;
    if is_landmark(node) {
        return vec![upright(&format!("{}.{icon}", role::LANDMARK), at, size)];
    }
    let (plaque, scale) = match node.stop().category {
        Some(Category::Positive) => ("plaque.roundel", 1.0),
        Some(Category::Minor) => ("plaque.shield", 1.15),
        Some(Category::Major) => ("plaque.burst", 1.22),
        None => ("plaque.lozenge", 1.12),
    };
    vec![
        upright(plaque, at, size * scale),
        upright(&format!("{}.{icon}", role::ICON), at, size * ICON),
    ]
}

/// It runs on past both ends, so that it leaves the map at its full width.
fn river(points: &[Point]) -> Polygon {
    let (mut course, banks) = (line::resampled(points, 0.5), Noise::new(Seed::new("banks"), 7.0));
    let last = course.len() - 1;
    let [before, after] =
        [(0, -1.0), (last, 1.0)].map(|(end, way)| course[end] + line::tangent(&course, end) * way);
    course.insert(0, before);
    course.push(after);
    course.iter_mut().for_each(|point| *point += banks.vector(*point) * 0.4);
    let course = line::relaxed(course, 3);
    Polygon::ribbon(&course, |index| RIVER * (1.0 + 0.3 * banks.at(course[index])))
}

fn scenery(shapes: &[Shape], features: &[Feature], frame: Rect, zoom: f64) -> Vec<Feature> {
    let mut is_taken = Raster::new(frame, 1.0 / 3.0, false);
    for shape in shapes.iter().filter(|shape| !role::falls_under(&shape.role, role::REGION)) {
        let width = if [role::PATH, role::SECRET_PATH].contains(&shape.role.as_str()) {
            1.05 * zoom
        } else {
            0.2
        };
        shape.lines.iter().for_each(|points| is_taken.fill_along(points, width.max(0.2), true));
        if shape.is_area {
            is_taken.fill(shape.lines.iter().flat_map(|ring| line::segments(ring)), true);
        }
    }
    for feature in features {
        match (feature.line(), &feature.name) {
            (Some(&[from, to]), Some(name)) => {
                let share = (0.024 * name.chars().count() as f64 / zoom).min(0.5);
                is_taken.fill_along(
                    &[0.5 - share, 0.5 + share].map(|end| from.lerp(to, end)),
                    1.1,
                    true,
                );
            }
            _ => is_taken.fill_disc(feature.anchor(), feature.radius() + 0.8, true),
        }
    }
    let placer = SymbolPlacer::new(frame, &is_taken);
    let regions = shapes.par_iter().filter_map(|shape| {
        Some((shape, Country::all().iter().find(|country| country.role == shape.role)?))
    });
    regions
        .flat_map_iter(|(shape, country)| sow(placer.clone(), shape, country, frame, zoom))
        .collect()
}

fn sow(
    mut placer: SymbolPlacer,
    shape: &Shape,
    country: &Country,
    frame: Rect,
    zoom: f64,
) -> Vec<Feature> {
    // Scenery keeps its size on a larger sheet, and there is more of it.
    let scale = zoom.min(1.0);
    let area = bounds(shape.lines.iter().flatten().copied());
    let mut is_within = Raster::new(area, 0.5, false);
    is_within.fill(shape.lines.iter().flat_map(|ring| line::segments(ring)), true);
    for Sowing { symbols, radius, pitch, cover, chance } in &country.sowings {
        let roles: Vec<String> =
            symbols.iter().map(|symbol| format!("{}.{symbol}", role::WILD)).collect();
        // The outline is the map's own, so no two maps have their woods in the same places.
        let name = format!("{} {:.0}", symbols[0], 10.0 * line::length(&shape.lines[0]) / zoom);
        let (masses, mut stood) = (Noise::new(Seed::new(&name), 17.0), Vec::new());
        for (foot, seed) in placer.spots(&name, Vec2::new(pitch[0], pitch[1]) * scale, area) {
            if seed.nth(1).unit() < *chance
                && is_within[is_within.node(foot)]
                && placer.is_free(foot)
                && (*cover == 1.0 || masses.at(foot) < (cover - 0.5) * 1.3)
            {
                let role = &roles[(seed.nth(2).unit() * symbols.len() as f64) as usize];
                // The tallest reach a little over their radius above their foot.
                let most = lerp(radius[0], radius[1], 0.3 + 0.7 * seed.nth(0).unit()) * scale;
                let most = most
                    .min((foot.y - frame.y0) / 1.25)
                    .min(1.1 * depth_within(frame.inflate(0.0, 9.0), foot))
                    .min(1.7 * (frame.y1 - foot.y));
                if most < radius[0] * scale {
                    continue;
                }
                stood.push(placer.stand(role, foot, [radius[0] * scale, most]));
            }
        }
        // Symbols of one sort may overlap, and later sorts keep off them.
        stood.into_iter().flatten().for_each(|(centre, radius)| {
            placer.is_covered.fill_disc(centre, 0.8 * radius + 0.15, true)
        });
    }
    placer.sown
}
