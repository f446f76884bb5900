//! A lane map as shapes to draw: its halves, lanes, river and forest.

use super::arena::Arena;
use crate::art::Symbol;
use crate::geom::{
    Ellipse, Field, Line, Noise, Point, Polygon, Raster, Rect, Vec2, depth_within, difference,
    intersection, lerp, line, union,
};
use crate::map::{Feature, Geometry, Map, role};
use crate::seed::Seed;
use crate::view::charting::neatline;
use crate::view::{Shape, View};

/// The shares of a way's width that are paved and that are water. The rest is verge.
const PAVED: f64 = 0.74;
const WATER: f64 = 0.88;
/// In chart units.
const CROWNS: [f64; 2] = [0.52, 0.86];
pub const TREES: [&str; 2] = ["crown", "spire"];

pub fn chart(map: &Map, zoom: f64) -> View {
    let scaled = |point: &Point| (point.to_vec2() * zoom).to_point();
    let (frame, whole) = (map.frame.scale_from_origin(zoom), [Polygon::rectangle(map.frame)]);
    let mut shapes = vec![neatline(frame)];
    let mut add = |role: &str, tone: usize, polygons: &[Polygon]| {
        let lines = polygons
            .iter()
            .flat_map(Polygon::rings)
            .map(|ring| line::closed(ring).iter().map(scaled).collect())
            .collect();
        shapes.push(Shape { role: role.into(), tone, lines, is_area: true, ..Shape::default() });
    };
    let walkable = union(map.select(role::WALKABLE).filter_map(Feature::polygon));
    let ways = |name: &str, share: f64| {
        let edge = Noise::new(Seed::new(name), 16.0);
        let ribbon = |points: &[Point]| {
            let points = line::relaxed(line::resampled(points, 0.8), 4);
            Polygon::ribbon(&points, |index| {
                Arena::HALF_WAY * share * (1.0 + 0.14 * edge.at(points[index]))
            })
        };
        intersection(
            &map.select(name).filter_map(Feature::line).map(ribbon).collect::<Vec<_>>(),
            &whole,
        )
    };
    let (lanes, river, halves) = (ways(role::LANE, PAVED), ways(role::RIVER, WATER), halves(map));
    let forest = difference(&whole, walkable.iter().chain(&river));
    add(role::LAND, 0, &whole);
    for (team, half) in halves.iter().enumerate() {
        add(role::HALF, team, half);
        add(role::FOREST, team, &intersection(&forest, half));
    }
    let court = |base: &Feature| {
        let radius = Arena::BASE_RADIUS - 1.0;
        intersection(
            [&Polygon::new(vec![Ellipse::new(base.anchor(), radius, radius, 0.0).ring(160)])],
            &whole,
        )
    };
    let courts: Vec<Vec<Polygon>> = map.select(role::BASE).map(court).collect();
    add(role::PAVING, 0, &lanes);
    map.select(role::BASE)
        .zip(&courts)
        .for_each(|(base, court)| add(role::COURT, base.team.unwrap_or(0).into(), court));
    add(role::SHALLOWS, 0, &river);
    add(role::FORD, 0, &intersection(&lanes, &river));
    let edges = |role: &str, polygons: &[Polygon], margin: f64, is_gap: &dyn Fn(Point) -> bool| {
        let is_gap = |edge: &Line| {
            depth_within(map.frame, edge.midpoint()) < margin || is_gap(edge.midpoint())
        };
        let runs =
            polygons.iter().flat_map(Polygon::rings).flat_map(|ring| line::ring_runs(ring, is_gap));
        Shape {
            role: role.into(),
            lines: runs.map(|run| run.iter().map(scaled).collect()).collect(),
            ..Shape::default()
        }
    };
    shapes.push(edges(role::COAST, &river, 1e-3, &|_| false));
    shapes.push(edges(role::KERB, &courts.concat(), 0.8, &|point| {
        lanes.iter().any(|lane| lane.contains(point))
    }));

    let mut features = canopy(&shapes, frame);
    for feature in map
        .features
        .iter()
        .filter(|feature| !feature.is(role::WALKABLE) && !feature.is(role::RIVER))
    {
        let geometry = match &feature.geometry {
            Geometry::Point(point) => scaled(point).into(),
            Geometry::Line(points) => Geometry::Line(points.iter().map(scaled).collect()),
            Geometry::Polygon(polygon) => {
                Polygon::new(vec![polygon.outer().iter().map(scaled).collect()]).into()
            }
        };
        let symbol = symbol_of(feature);
        features.push(Feature {
            role: symbol.and_then(|symbol| symbol.role).unwrap_or(&feature.role).into(),
            size: symbol.map(|symbol| feature.size.unwrap_or(symbol.radius) * zoom),
            at: feature.at.map(|at| at.map(|value| value * zoom)),
            angle: feature.angle.or(Some(0.0)),
            geometry,
            ..feature.clone()
        });
    }
    View::of_shapes(Map::new(map.kind, frame, features), shapes, zoom)
}

pub fn symbol_of(feature: &Feature) -> Option<&'static Symbol> {
    Symbol::named(match feature.role.as_str() {
        role::BASE => "citadel",
        role::TOWER => "turret",
        role::CAMP => ["small-camp", "medium-camp", "large-camp"]
            [[1.8, 2.2].partition_point(|&least| least < feature.radius())],
        _ => return None,
    })
}

/// Each team's side of the river. Without a river, all is the first's.
fn halves(map: &Map) -> [Vec<Polygon>; 2] {
    let whole = vec![Polygon::rectangle(map.frame)];
    let Some(arena) = Arena::of(map) else { return [whole, Vec::new()] };
    let (first, last) = (arena.river[0], arena.river[arena.river.len() - 1]);
    let (beyond, behind) = ((last - first) * 2.0, (arena.bases[0] - first.midpoint(last)) * 6.0);
    let round = [last + beyond, last + beyond + behind, first - beyond + behind, first - beyond];
    let side = [Polygon::new(vec![[&arena.river[..], &round].concat()])];
    [intersection(&whole, &side), difference(&whole, &side)]
}

/// Crowns all along the forest's edge, and then larger ones within.
fn canopy(shapes: &[Shape], frame: Rect) -> Vec<Feature> {
    let (seed, mut trees) = (Seed::new("canopy"), Vec::new());
    let mut is_taken = Raster::new(frame, 0.1, false);
    for forest in shapes.iter().filter(|shape| shape.role == role::FOREST) {
        let edges = || forest.lines.iter().flat_map(|ring| line::segments(ring));
        let depth = Field::distance_to(edges(), frame, 0.15).signed_by(edges());
        let role =
            Symbol::named(TREES[forest.tone]).and_then(|symbol| symbol.role).unwrap_or_default();
        let rims = [0.4, 0.2].into_iter().flat_map(|inset| depth.contours(inset)).flatten();
        let spots = Raster::new(frame, 0.35, ());
        let within = spots
            .nodes()
            .map(|node| spots.place(node) + seed.nth(node).offset() * 0.17)
            .filter(|&spot| depth.at(spot) > 0.35);
        for spot in rims.chain(within) {
            if !is_taken[is_taken.node(spot)] && depth_within(frame, spot) > 0.35 {
                let luck = seed.near(spot).unit();
                let to_frame = depth_within(frame, spot);
                let radius = lerp(CROWNS[0], CROWNS[1], luck)
                    .min(depth.at(spot) + 0.14 + 0.14 * luck)
                    .min(to_frame);
                is_taken.fill_disc(spot, 0.27 + 0.78 * radius, true);
                trees.push(
                    Feature::new(role, spot)
                        .sized(radius)
                        .turned(Vec2::new(1.0, seed.near(spot).offset().x * 0.3)),
                );
            }
        }
    }
    trees
}
