//! Universal VTT, and pictures of whole cells.

use crate::support::{Picture, Saved, cave, is_near, render, sweep, united};
use base64::Engine;
use cavegen::{Audience, Format, Import, Layout, Recipe, Sheet, Style};
use geo::{Distance, Euclidean, InterpolatePoint, Length, Line, MultiLineString, Point};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

struct Tabletop {
    json: Value,
    walls: Vec<Line>,
    doors: Vec<Line>,
}

fn point(json: &Value) -> Point {
    Point::new(json["x"].as_f64().unwrap(), json["y"].as_f64().unwrap())
}

fn each(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().unwrap().iter()
}

fn along(line: Line) -> impl Iterator<Item = Point> {
    Euclidean.points_along_line(line.start_point(), line.end_point(), 0.1, true)
}

impl Tabletop {
    fn of(sheet: &Sheet, saved: &Saved) -> Self {
        let json: Value =
            serde_json::from_slice(&render(sheet, &saved.map, Format::Dd2vtt)).unwrap();
        let lines = |points: &Value| {
            each(points)
                .zip(each(points).skip(1))
                .map(|(a, b)| Line::new(point(a), point(b)))
                .collect::<Vec<_>>()
        };
        let walls = each(&json["line_of_sight"]).flat_map(lines).collect();
        let doors = each(&json["portals"]).flat_map(|door| lines(&door["bounds"])).collect();
        Self { json, walls, doors }
    }
}

/// In this view, a secret door is a door like any other.
fn of_gm() -> Sheet {
    Sheet::new().view(Audience::Gm).no_picture(true)
}

/// Where the picture's top left lies on the map.
fn origin(saved: &Saved) -> Point {
    let corner = crate::support::point(&saved.json["frame"]);
    Point::new(corner.x().floor(), corner.y().floor())
}

pub fn assert_walls_are_sound(saved: &Saved) -> usize {
    let (name, tabletop) = (&saved.name, Tabletop::of(&of_gm(), saved));
    let (size, origin) = (point(&tabletop.json["resolution"]["map_size"]), origin(saved));
    let key = |point: Point| ((point.x() * 1e3).round() as i64, (point.y() * 1e3).round() as i64);
    let (mut seen, mut meetings) = (BTreeSet::new(), BTreeMap::new());
    for wall in &tabletop.walls {
        let ends = [wall.start_point(), wall.end_point()];
        assert!(Euclidean.length(wall) > 0.3, "a short wall in {name}");
        assert!(seen.insert(BTreeSet::from(ends.map(key))), "a wall twice in {name}");
        for end in ends {
            assert!(
                (0.0..=size.x()).contains(&end.x()) && (0.0..=size.y()).contains(&end.y()),
                "{name}"
            );
            *meetings.entry(key(end)).or_insert(0) += 1;
        }
    }

    let ground = united([saved.spaces(), saved.with_role("outside")].concat());
    let outline: MultiLineString = ground
        .iter()
        .flat_map(|piece| piece.interiors().iter().chain([piece.exterior()]))
        .cloned()
        .collect();
    let gaps = [saved.with_role("opening"), saved.with_role("entrance")].concat();
    let is_at_gap =
        |point: Point| gaps.iter().any(|gap| Euclidean.distance(&point, &gap.geometry) < 0.02);
    for (&(x, y), _) in meetings.iter().filter(|(_, count)| **count % 2 == 1) {
        assert!(is_at_gap(Point::new(x as f64, y as f64) / 1e3 + origin), "light leaks in {name}");
    }
    let edges: Vec<Line> = outline.iter().flat_map(|ring| ring.lines()).collect();
    for point in tabletop.walls.iter().flat_map(|wall| along(*wall)) {
        assert!(is_near(&edges, point + origin, 0.15), "a wall strays in {name}");
    }
    for corner in outline.iter().flat_map(|ring| ring.points()) {
        assert!(
            is_near(&tabletop.walls, corner - origin, 0.15) || is_at_gap(corner),
            "a wall is missed at {corner:?} in {name}"
        );
    }
    for end in tabletop.doors.iter().flat_map(|door| [door.start_point(), door.end_point()]) {
        assert!(meetings.contains_key(&key(end)), "light leaks round a door in {name}");
    }
    tabletop.walls.len()
}

#[test]
fn walls_are_few_long_closed_and_true() {
    let counts = sweep(&Recipe::cave(), 24, assert_walls_are_sound);
    assert!(counts.iter().all(|&count| count < 600), "{counts:?}");
    for ruin in [0.0, 0.5] {
        sweep(&Recipe::dungeon().ruin(ruin).secrets(2), 5, assert_walls_are_sound);
    }
    for &layout in Layout::ALL {
        sweep(
            &Recipe::cave().layout(layout).roughness(1.0).secrets(3).entrances(2),
            2,
            assert_walls_are_sound,
        );
    }
}

#[test]
fn the_file_has_what_importers_need() {
    let saved = Saved::of(
        &Recipe::cave().set("inhabitants", "bandits").unwrap().secrets(2).generate().unwrap(),
    );
    let Tabletop { json, doors, .. } = Tabletop::of(&of_gm(), &saved);
    assert_eq!(
        (&json["format"], &json["resolution"]["pixels_per_grid"]),
        (&0.3.into(), &100.into())
    );
    assert_eq!((point(&json["resolution"]["map_origin"]), doors.len()), (Point::new(0.0, 0.0), 2));
    for (portal, door) in each(&json["portals"]).zip(doors) {
        assert!(
            (portal["rotation"].as_f64().unwrap() - door.dy().atan2(door.dx())).abs() < 0.01
                && portal["closed"] == true
        );
    }
    let lamps = ["prop.hearth", "prop.brazier", "prop.candles", "terrain.crystal-cluster"];
    let fires = lamps.map(|role| saved.with_role(role)).concat();
    assert!(!fires.is_empty() && each(&json["lights"]).count() == fires.len());
    for fire in fires {
        assert!(each(&json["lights"]).any(|light| {
            Euclidean.distance(point(&light["position"]) + origin(&saved), fire.point()) < 0.01
        }));
    }
}

#[test]
fn a_secret_door_is_a_wall_of_its_own_and_the_gm_is_told_where() {
    let check = |saved: &Saved| {
        let sheet = Sheet::new().no_picture(true);
        let (gm, table) = (Tabletop::of(&of_gm(), saved), Tabletop::of(&sheet, saved));
        let secret: Vec<&Line> =
            gm.doors.iter().filter(|door| !table.doors.contains(door)).collect();
        let lines: Vec<Vec<Point>> = each(&table.json["line_of_sight"])
            .map(|wall| each(wall).map(point).collect())
            .collect();
        assert_eq!([secret.len(), table.walls.len() - gm.walls.len()], [2, 2], "{}", saved.name);
        let told = sheet.render(&saved.map, Format::Dd2vtt).unwrap().warnings().concat();
        for door in secret {
            let closes = |wall: &&Vec<Point>| {
                wall.len() == 2
                    && along(*door).all(|at| is_near(&[Line::new(wall[0], wall[1])], at, 0.003))
            };
            let wall = lines.iter().find(closes).unwrap();
            assert!(
                lines.iter().all(|other| other[0] != wall[1] && other[other.len() - 1] != wall[0])
            );
            let middle = (door.start + door.end) / 2.0;
            let places = told.rsplit(": ").next().unwrap().split("; ").map(|place| {
                let words: Vec<&str> = place.split(' ').collect();
                Point::new(words[0].parse().unwrap(), words[3].parse().unwrap())
            });
            assert_eq!(
                places.filter(|&at| Euclidean.distance(at, Point::from(middle)) < 0.1).count(),
                1
            );
        }
    };
    sweep(&Recipe::cave().secrets(2), 4, check);
    sweep(&Recipe::dungeon().secrets(2), 4, check);
}

#[test]
fn a_portcullis_does_not_block_sight() {
    let grid = b"##########\n#..#..#..#\n#..P..+..#\n##########";
    let map = Import::new().set("legend", "P=portcullis").unwrap().read(grid).unwrap().into_map();
    let tabletop = Tabletop::of(&Sheet::new().no_picture(true), &Saved::of(&map));
    let closed: Vec<&Value> = each(&tabletop.json["portals"]).map(|door| &door["closed"]).collect();
    assert_eq!(closed, [false, true]);
}

#[test]
fn the_walls_lie_on_the_ink_of_the_picture() {
    // Only walls are drawn, so that hatching cannot pass for them.
    let walls =
        crate::support::style("[layers.walls]\nrole = \"wall\"\nmark = \"stroke\"\nwidth = 0.06");
    sweep(&Recipe::cave(), 4, |saved| {
        let tabletop = Tabletop::of(&Sheet::new().style(walls.clone()).px_per_cell(20), saved);
        let picture = Picture::decode(
            &base64::prelude::BASE64_STANDARD
                .decode(tabletop.json["image"].as_str().unwrap())
                .unwrap(),
        );
        assert_eq!(
            Point::new(picture.width.into(), picture.height.into()),
            point(&tabletop.json["resolution"]["map_size"]) * 20.0
        );
        for at in tabletop.walls.iter().chain(&tabletop.doors).flat_map(|wall| along(*wall)) {
            let near = (-3..=3).flat_map(|y| {
                (-3..=3).map(move |x| (x + (at.x() * 20.0) as i32, y + (at.y() * 20.0) as i32))
            });
            // A cliff runs to the very edge.
            let near = near.map(|(x, y)| {
                (x.clamp(0, picture.width as i32 - 1), y.clamp(0, picture.height as i32 - 1))
            });
            let darkest =
                near.map(|(x, y)| picture.grey[(y * picture.width as i32 + x) as usize]).min();
            assert!(darkest < Some(140), "no ink at {at:?} in {}", saved.name);
        }
    });
}

#[test]
fn a_picture_too_large_for_tabletops_gets_a_size_that_fits() {
    let (map, plain) =
        (cave("1"), crate::support::style("[layers.walls]\nrole = \"wall\"\nmark = \"stroke\""));
    let warnings = |pixels| {
        Sheet::new()
            .style(plain.clone())
            .px_per_cell(pixels)
            .render(&map, Format::Png)
            .unwrap()
            .warnings()
            .to_vec()
    };
    let advice = warnings(200)[0]
        .split("‘px-per-cell’ ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(advice > 120 && warnings(advice).is_empty());
}

#[test]
fn a_transparent_picture_keeps_its_floor() {
    let saved = Saved::of(&Recipe::cave().layout(Layout::Cavern).rooms(1).generate().unwrap());
    for name in ["ink", "parchment"] {
        let bytes = render(
            &Sheet::new().style(Style::named(name).unwrap()).transparent(true).px_per_cell(10),
            &saved.map,
            Format::Png,
        );
        let picture = Picture::decode(&bytes);
        let floor = (crate::support::point(&saved.with_role("chamber")[0].json["at"])
            - origin(&saved))
            * 10.0;
        assert_eq!(
            [
                picture.alpha[0],
                picture.alpha[floor.y() as usize * picture.width as usize + floor.x() as usize + 6]
            ],
            [0, 255]
        );
    }
}
