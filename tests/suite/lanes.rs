//! Lane maps, measured on their final polygons with geo alone.

use crate::support::{Feature, Saved, json, render, reopen, sweep, united, walkable, words_in};
use cavegen::{ErrorKind, Format, Map, Recipe, Sheet, Style};
use geo::{
    Area, BooleanOps, Buffer, Closest, ClosestPoint, Contains, Coord, Densify, Distance, Euclidean,
    InterpolateLine, Intersects, Length, LineLocatePoint, LineString, MapCoords, MultiPolygon,
    Point, Polygon,
};
use rstar::RTree;
use serde_json::Value;

const HERO: f64 = 0.8;

fn of_team<'a>(saved: &'a Saved, role: &str, team: usize) -> Vec<&'a Feature> {
    saved
        .features
        .iter()
        .filter(|feature| feature.is(role) && feature.json["team"] == team)
        .collect()
}

fn apart(a: Point, b: Point) -> f64 {
    Euclidean.distance(a, b)
}

/// A team's towers on a lane, from its base outwards.
fn towers_on(saved: &Saved, team: usize, lane: &Feature) -> Vec<Point> {
    let base = of_team(saved, "base", team)[0].point();
    let mut towers: Vec<Point> =
        of_team(saved, "tower", team).iter().map(|tower| tower.point()).collect();
    towers
        .retain(|tower| Euclidean.distance(tower, lane.line()) < 0.1 && apart(*tower, base) > 8.0);
    towers.sort_by(|a, b| apart(*a, base).total_cmp(&apart(*b, base)));
    towers
}

/// Exact shortest walks, over the lines of sight between the corners of the ground.
struct Walker {
    corners: Vec<Point>,
    walls: RTree<geo::Line>,
}

impl Walker {
    fn new(ground: &MultiPolygon) -> Self {
        let rings = |ground: MultiPolygon| {
            let polygons =
                geo::Simplify::simplify(&ground, 0.1).into_iter().map(Polygon::into_inner);
            polygons.flat_map(|(outer, holes)| holes.into_iter().chain([outer])).collect::<Vec<_>>()
        };
        let corners =
            rings(walkable(ground, HERO)).into_iter().flat_map(LineString::into_points).collect();
        Self {
            corners,
            walls: RTree::bulk_load(
                rings(walkable(ground, HERO - 0.45)).iter().flat_map(LineString::lines).collect(),
            ),
        }
    }

    fn sees(&self, from: Point, to: Point) -> bool {
        let sight = geo::Line::new(from, to);
        !self
            .walls
            .locate_in_envelope_intersecting(rstar::RTreeObject::envelope(&sight))
            .any(|wall| wall.intersects(&sight))
    }

    /// To the nearest of `goals`, by A*.
    fn walk(&self, start: Point, goals: &[Point]) -> f64 {
        let entry = |point: Point| {
            (point, f64::MAX, goals.iter().map(|&goal| apart(point, goal)).fold(f64::MAX, f64::min))
        };
        let mut waiting: Vec<_> = self.corners.iter().chain(goals).copied().map(entry).collect();
        let (mut at, mut cost, mut left) = (start, 0.0, 1.0);
        while left > 0.0 {
            for (next, best, _) in &mut waiting {
                if cost + apart(at, *next) < *best - 1e-6 && self.sees(at, *next) {
                    *best = cost + apart(at, *next);
                }
            }
            let best = (0..waiting.len()).min_by(|&a, &b| {
                (waiting[a].1 + waiting[a].2).total_cmp(&(waiting[b].1 + waiting[b].2))
            });
            (at, cost, left) = waiting.swap_remove(best.unwrap());
        }
        cost
    }
}

fn nearest(line: &LineString, point: Point) -> Point {
    match line.closest_point(&point) {
        Closest::Intersection(on) | Closest::SinglePoint(on) => on,
        Closest::Indeterminate => panic!("an empty line"),
    }
}

fn ford(lane: &Feature, river: &LineString) -> Point {
    (0..20).fold(lane.line().points().nth(lane.line().0.len() / 2).unwrap(), |near, _| {
        nearest(lane.line(), nearest(river, near))
    })
}

fn check_bones(saved: &Saved, ground: &MultiPolygon, camp_count: usize) {
    let standing = walkable(ground, HERO);
    let main =
        standing.iter().find(|part| part.contains(&saved.with_role("base")[0].point())).unwrap();
    assert!(
        walkable(ground, 1.6 * HERO).iter().all(|part| part.intersects(main)),
        "{}: a pocket",
        saved.name
    );
    for team in 0..2 {
        let (towers, camps) = (of_team(saved, "tower", team), of_team(saved, "camp", team));
        assert_eq!((towers.len(), camps.len()), (11, camp_count), "{}", saved.name);
        for lane in saved.with_role("lane") {
            let on_lane = towers_on(saved, team, lane);
            assert!(on_lane.len() == 3 && ground.contains(lane.line()), "{}", saved.name);
            for pair in on_lane.windows(2) {
                let middle = nearest(lane.line(), (pair[0] + pair[1]) / 2.0);
                assert!(
                    towers.iter().all(|tower| apart(tower.point(), middle) > 4.4),
                    "{}",
                    saved.name
                );
            }
        }
        for camp in camps {
            let rings =
                ground.iter().flat_map(|part| part.interiors().iter().chain([part.exterior()]));
            let to_trees =
                rings.map(|ring| Euclidean.distance(&camp.point(), ring)).fold(f64::MAX, f64::min);
            let slack = to_trees - camp.number("size");
            assert!(
                ground.contains(&camp.point()) && (-0.05..1.3).contains(&slack),
                "{}: {slack}",
                saved.name
            );
        }
    }
}

/// Each jungle is what the middles of the lanes and the river cut out, less their own ground.
fn check_roads(saved: &Saved, ground: &MultiPolygon) {
    let (lanes, river) = (saved.with_role("lane"), saved.with_role("river")[0].line());
    let ways = |reach: f64| {
        lanes.iter().fold(river.buffer(reach), |all, lane| all.union(&lane.line().buffer(reach)))
    };
    let along =
        |line: &LineString, share: f64| Euclidean.point_at_ratio_from_start(line, share).unwrap();
    let (wedges, open_ways, hero) = (ways(0.05), ways(2.9 + 0.5), walkable(ground, HERO - 0.1));
    assert_eq!(
        wedges.0[0].interiors().iter().filter(|ring| Euclidean.length(*ring) > 50.0).count(),
        4
    );
    for (team, lane) in [(0, 0), (0, 2), (1, 0), (1, 2)] {
        let tower = towers_on(saved, team, lanes[lane])[2];
        let third = if river.line_locate_point(&ford(lanes[lane], river)).unwrap() < 0.5 {
            1.0 / 3.0
        } else {
            2.0 / 3.0
        };
        let stops = [(tower, 7.5), (along(river, third), 7.5), (along(lanes[1].line(), 0.5), 10.0)];
        let wedges =
            wedges.0[0].interiors().iter().map(|ring| Polygon::new(ring.clone(), Vec::new()));
        let wedge = wedges
            .filter(|wedge| wedge.unsigned_area() > 100.0)
            .find(|wedge| stops[..2].iter().all(|stop| Euclidean.distance(&stop.0, wedge) < 0.3))
            .unwrap();
        let allowed = stops.iter().fold(wedge.difference(&open_ways), |allowed, (stop, radius)| {
            allowed.union(&stop.buffer(*radius).intersection(&wedge.buffer(3.0)))
        });
        let parts = allowed.intersection(&hero);
        assert!(
            parts
                .iter()
                .any(|part| stops.iter().all(|stop| Euclidean.distance(&stop.0, part) < 0.3)),
            "{}: jungle {team} {lane}",
            saved.name
        );
    }
}

fn check_walks(saved: &Saved, ground: &MultiPolygon) {
    let (walker, lanes, river) =
        (Walker::new(ground), saved.with_role("lane"), saved.with_role("river")[0].line());
    let banks: Vec<Point> =
        Euclidean.densify(river, 1.0).points().filter(|point| ground.contains(point)).collect();
    let [first, second] = [0, 1].map(|team| {
        let (base, outer) = (of_team(saved, "base", team)[0].point(), |lane: usize| {
            towers_on(saved, team, lanes[lane])[2]
        });
        let to_camps: f64 = of_team(saved, "camp", team)
            .iter()
            .map(|camp| walker.walk(base, &[camp.point()]))
            .sum();
        [
            to_camps,
            walker.walk(base, &banks),
            walker.walk(outer(1), &[outer(0)]) + walker.walk(outer(1), &[outer(2)]),
        ]
    });
    assert!(
        first.iter().zip(second).all(|(a, b)| (a - b).abs() <= 0.03 * a.min(b)),
        "{}: {first:?} {second:?}",
        saved.name
    );
    let [middle, top] = [1, 0].map(|lane| ford(lanes[lane], river));
    let by_river =
        (river.line_locate_point(&middle).unwrap() - river.line_locate_point(&top).unwrap()).abs()
            * Euclidean.length(river);
    assert!(by_river < 1.04 * walker.walk(middle, &[top]), "{}", saved.name);
}

pub fn assert_fair(saved: &Saved, camps: usize) {
    let ground = united(saved.with_role("walkable"));
    check_bones(saved, &ground, camps);
    check_roads(saved, &ground);
    check_walks(saved, &ground);
    let images: [fn(Coord) -> (f64, f64); 3] =
        [|c| (c.y, c.x), |c| (100.0 - c.y, 100.0 - c.x), |c| (100.0 - c.x, 100.0 - c.y)];
    for image in images.map(|flip| ground.map_coords(|coord| flip(coord).into())) {
        let shared = ground.intersection(&image).unsigned_area();
        assert!(shared / (2.0 * ground.unsigned_area() - shared) < 0.8, "{}", saved.name);
    }
}

#[test]
fn arenas_are_fair_and_no_mirror() {
    sweep(&Recipe::lanes(), 4, |saved| assert_fair(saved, 7));
}

fn small(seed: &str) -> Recipe {
    Recipe::lanes().seed(seed).camps(4)
}

fn report(map: &Map) -> Value {
    serde_json::from_str(&map.report()).unwrap()
}

#[test]
fn threads_do_not_change_the_map() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| small("1").generate().unwrap())
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn the_maps_of_a_front_differ_and_each_is_sound() {
    let maps = small("2").pareto(3).generate_all().unwrap();
    let grounds: Vec<MultiPolygon> =
        maps.iter().map(|map| united(Saved::of(map).with_role("walkable"))).collect();
    for (index, map) in maps.iter().enumerate() {
        assert!(grounds[index].xor(&grounds[(index + 1) % 3]).unsigned_area() > 350.0);
        assert!(
            report(map)["teams"]
                .as_array()
                .unwrap()
                .iter()
                .all(|team| team["jungle_roads"] == 6 && team["camps"] == 4)
        );
    }
}

#[test]
fn a_search_that_fails_names_the_rule() {
    let error = Recipe::lanes().population(4).generations(0).generate().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsatisfiable);
    assert!(
        ["jungle roads", "camps", "walks"].iter().any(|rule| error.to_string().contains(rule)),
        "{error}"
    );
}

#[test]
fn the_report_and_the_analysis_follow_an_edit_in_every_style() {
    let map = small("3").generate().unwrap();
    let mut edited = json(&map);
    edited["features"].as_array_mut().unwrap().retain(|feature| feature["id"] != "camp1");
    let edited = reopen(&edited);
    assert_eq!([&report(&map)["teams"][0]["camps"], &report(&edited)["teams"][0]["camps"]], [4, 3]);
    for style in Style::names() {
        let sheet = Sheet::new().style(Style::named(style).unwrap());
        let (plain, analysed) = (
            render(&sheet, &edited, Format::Svg),
            render(&sheet.analysis(true), &edited, Format::Svg),
        );
        assert!(
            words_in(&analysed, "Legend")
                .join(" ")
                .contains("Camps 3 4 1 Jungle roads 6 of 6 6 of 6")
        );
        let has = |svg: &[u8], layer: &str| {
            str::from_utf8(svg).unwrap().contains(&format!("label=\"{layer}\""))
        };
        assert!(["Tower ranges", "Danger", "Jungle roads"].iter().all(|layer| has(
            &analysed, layer
        ) && !has(
            &plain, layer
        )));
        assert!(
            ["Canopy", "Fords", "Halves", "Forts", "Camps"].iter().all(|layer| has(&plain, layer))
        );
        assert_eq!(Map::read(&analysed).unwrap(), edited);
    }
}
