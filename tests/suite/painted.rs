//! The painted style, and the pictures that tabletops get.

use crate::foundry::Module;
use crate::support::{Picture, Saved, cave, is_near, render, reopen, style, sweep, united};
use cavegen::{Audience, Format, Grid, Map, Recipe, Sheet, Style};
use geo::{BooleanOps, Buffer, Euclidean, InterpolatePoint, Intersects, Point, Rect};
use serde_json::{Value, json};

const PER_CELL: usize = 20;

fn area(role: &str, [x0, y0, x1, y1]: [f64; 4]) -> Value {
    let ring = [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]];
    json!({"id": format!("{role}{x0}"), "role": role, "geometry": {"type": "Polygon", "coordinates": [ring]}})
}

fn map(features: &[Value]) -> Map {
    reopen(
        &json!({"format": "cavegen", "version": 1, "kind": "cave", "frame": [0, 0, 14, 10], "features": features}),
    )
}

fn picture(sheet: Sheet, map: &Map) -> Picture {
    Picture::decode(&render(&sheet.px_per_cell(PER_CELL as u32), map, Format::Png))
}

/// The mean red, green and blue of one cell.
fn mean(picture: &Picture, [x, y]: [usize; 2]) -> [f64; 3] {
    let rows = picture.rgba.chunks(picture.width as usize).skip(y * PER_CELL).take(PER_CELL);
    let pixels: Vec<&[u8; 4]> = rows.flat_map(|row| &row[x * PER_CELL..][..PER_CELL]).collect();
    [0, 1, 2].map(|channel| {
        pixels.iter().map(|own| f64::from(own[channel])).sum::<f64>() / pixels.len() as f64
    })
}

fn painted_with(lines: &str) -> Sheet {
    Sheet::new().style(style(&format!("extends = \"painted\"\n{lines}")))
}

#[test]
fn the_walls_of_a_module_lie_on_the_edge_of_the_painted_rock() {
    // The built-in rock, over ground of one colour.
    let source = Style::source("painted").unwrap().replace('\r', "");
    let is_kept = |table: &&str| {
        ["[palette]", "[layers.rock]", "[layers.crags]", "[layers.wall-stones]"]
            .iter()
            .any(|own| table.starts_with(own))
    };
    let rock = source
        .split("\n\n")
        .filter(is_kept)
        .collect::<Vec<_>>()
        .join("\n")
        .replace("under = \"walls\"", "");
    let rock = rock.replace("[palette]", "[palette]\npaper = \"#ff00ff\"");
    let sheet = Sheet::new().style(style(&rock)).px_per_cell(PER_CELL as u32).view(Audience::Gm);
    for recipe in [Recipe::cave(), Recipe::dungeon()] {
        sweep(&recipe, 10, |saved| {
            let picture = Picture::decode(&render(&sheet, &saved.map, Format::Png));
            let walls =
                Module::of(&sheet, &saved.map).walls(|own| own["door"] == 0 && own["sight"] == 20);
            let (width, height) = (picture.width as i32, picture.height as i32);
            let is_ground = |x: i32, y: i32| {
                let [red, green, _, _] =
                    picture.rgba[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize];
                red.saturating_sub(green) > 100
            };
            for wall in &walls {
                for at in
                    Euclidean.points_along_line(wall.start_point(), wall.end_point(), 3.0, true)
                {
                    let mut near = (-4..=4).flat_map(|y| {
                        (-4..=4).map(move |x| (x + at.x() as i32, y + at.y() as i32))
                    });
                    assert!(
                        near.any(|(x, y)| !is_ground(x, y)),
                        "no rock at {at:?} in {}",
                        saved.name
                    );
                }
            }
            let ways_in = saved.with_role("entrance");
            let corner = crate::support::point(&saved.json["frame"]);
            let corner = Point::new(corner.x().floor(), corner.y().floor());
            // At the very edge, rock may overhang from a wall that is beyond the picture.
            for (x, y) in (4..height - 4).flat_map(|y| (4..width - 4).map(move |x| (x, y))) {
                let at = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                if is_ground(x, y)
                    && [(1, 0), (0, 1), (-1, 0), (0, -1)]
                        .iter()
                        .any(|(a, b)| !is_ground(x + a, y + b))
                {
                    let is_way_in = || {
                        ways_in.iter().any(|own| {
                            is_near(
                                &own.line().lines().collect::<Vec<_>>(),
                                corner + at / PER_CELL as f64,
                                0.3,
                            )
                        })
                    };
                    assert!(
                        is_near(&walls, at, 0.3 * PER_CELL as f64) || is_way_in(),
                        "no wall at {at:?} in {}",
                        saved.name
                    );
                }
            }
        });
    }
}

#[test]
fn rock_fills_what_is_not_ground_and_the_open_country_runs_off_the_picture() {
    let rock = "[palette]\npaper = '#ffffff'\n[layers.rock]\nrole = 'rock'\nmark = 'fill'\ncolor = '#000000'";
    let sheet = Sheet::new().style(style(rock)).view(Audience::Gm);
    let check = |saved: &Saved| {
        let picture = picture(sheet.clone(), &saved.map);
        let [x0, y0, x1, y1] = [0, 1, 2, 3].map(|side| saved.json["frame"][side].as_f64().unwrap());
        let ground = united([saved.spaces(), saved.with_role("outside")].concat());
        let rock = Rect::new((x0, y0), (x1, y1)).to_polygon().difference(&ground);
        let [by_ground, by_rock] = [ground.buffer(1.0), rock.buffer(1.5)];
        let steps = |length: u32| (0..length).step_by(PER_CELL).chain([length - 1]);
        for (x, y) in steps(picture.height).flat_map(|y| steps(picture.width).map(move |x| (x, y)))
        {
            let at = Point::new(x0.floor(), y0.floor())
                + Point::new(f64::from(x), f64::from(y)) / PER_CELL as f64;
            let at = Point::new(at.x().clamp(x0, x1), at.y().clamp(y0, y1));
            let is_rock = picture.grey[(y * picture.width + x) as usize] < 128;
            let near = if is_rock { &by_rock } else { &by_ground };
            assert!(near.intersects(&at), "rock is {is_rock} at {at:?} in {}", saved.name);
        }
    };
    // The cliff of these bulges out further than the middle of the ground before it.
    ["88", "179"].into_iter().for_each(|seed| check(&Saved::of(&cave(seed))));
    for recipe in [Recipe::cave(), Recipe::cave().entrances(4), Recipe::dungeon().entrances(2)] {
        sweep(&recipe, 10, check);
    }
}

#[test]
fn firelight_is_warm_stops_at_a_wall_and_can_be_left_out() {
    let fire = json!({"id": "f", "role": "prop.hearth", "geometry": {"type": "Point", "coordinates": [5.5, 5.5]}});
    let rooms = [area("chamber", [1.0, 1.0, 6.5, 9.0]), area("chamber", [7.0, 1.0, 13.0, 9.0])];
    let (cold, warm) = (map(&rooms), map(&[&rooms[..], &[fire]].concat()));
    let gain = |sheet: Sheet, cell| {
        let [cold, warm] = [&cold, &warm].map(|map| mean(&picture(sheet.clone(), map), cell));
        [warm[0] - cold[0], warm[2] - cold[2]]
    };
    let [red, blue] = gain(Sheet::new(), [3, 5]);
    assert!(red > 15.0 && red > blue + 10.0, "{red} {blue}");
    for [red, _] in [gain(Sheet::new(), [7, 5]), gain(Sheet::new().no_light(true), [3, 3])] {
        assert!(red.abs() < 1.5, "{red}");
    }
    for is_lit in [true, false] {
        let file = render(&Sheet::new().no_picture(true).no_light(!is_lit), &warm, Format::Dd2vtt);
        assert_eq!(
            serde_json::from_slice::<Value>(&file).unwrap()["environment"]["baked_lighting"],
            is_lit
        );
    }
}

#[test]
fn a_shelf_is_lighter_than_the_floor_below_it() {
    let mut room = area("chamber", [1.0, 1.0, 13.0, 9.0]);
    room["height"] = 0.into();
    let ledge = json!({"id": "l", "role": "ledge", "height": 3, "drop": 3, "geometry": {"type": "LineString", "coordinates": [[9, 1], [9, 9]]}});
    let map = map(&[room, ledge]);
    let [plain, lit] = [painted_with("layers.heights-underground.show = false"), Sheet::new()]
        .map(|sheet| picture(sheet, &map));
    let gain = |cell| mean(&lit, cell)[1] - mean(&plain, cell)[1];
    assert!(gain([10, 5]) > 5.0 && gain([7, 5]) < -5.0, "{} {}", gain([10, 5]), gain([7, 5]));
}

#[test]
fn water_darkens_with_depth() {
    let lake = picture(
        Sheet::new(),
        &map(&[area("chamber", [1.0, 1.0, 13.0, 9.0]), area("water.pool", [4.0, 2.0, 12.0, 8.0])]),
    );
    let [shallow, deep] = [[4, 5], [8, 5]].map(|cell| mean(&lake, cell));
    assert!(deep[1] + 15.0 < shallow[1] && deep[2] > deep[0] + 30.0, "{shallow:?} {deep:?}");
}

fn sample() -> Map {
    Map::read(include_bytes!("sample.json")).unwrap()
}

#[test]
fn a_tabletop_gets_paint_and_no_grid_unless_it_asks() {
    let (plain, map) = (Sheet::new().px_per_cell(20), sample());
    let told = plain.clone().style(Style::named("painted").unwrap()).grid(Grid::None);
    for format in [Format::Png, Format::Jpg, Format::Dd2vtt, Format::Foundry] {
        assert!(render(&plain, &map, format) == render(&told, &map, format), "{format}");
        assert!(
            render(&plain, &map, format) != render(&plain.clone().grid(Grid::Square), &map, format)
        );
    }
}

/// The mean difference of a channel.
fn difference(a: impl Iterator<Item = u8>, b: &Picture) -> f64 {
    let pairs = a.zip(b.rgba.iter().flat_map(|pixel| &pixel[..3]));
    pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (3 * b.rgba.len()) as f64
}

#[test]
fn the_jpeg_and_the_svg_are_the_same_picture_as_the_png() {
    let sheet = painted_with("")
        .bare(true)
        .page("fit".parse().unwrap())
        .set("cell", "12mm")
        .unwrap()
        .dpi(100);
    let png = Picture::decode(&render(&sheet, &sample(), Format::Png));
    let jpeg =
        zune_jpeg::JpegDecoder::new(std::io::Cursor::new(render(&sheet, &sample(), Format::Jpg)))
            .decode()
            .unwrap();
    assert!(jpeg.len() == 3 * png.rgba.len() && difference(jpeg.into_iter(), &png) < 4.0);

    let svg = String::from_utf8(render(&sheet, &sample(), Format::Svg)).unwrap();
    assert!(
        ["<filter", "<mask", "<image", "<clipPath", "crispEdges", "style="]
            .iter()
            .all(|own| !svg.contains(own))
    );
    let tree =
        resvg::usvg::Tree::from_data(svg.as_bytes(), &Default::default(), &Default::default())
            .unwrap();
    let mut drawn = resvg::tiny_skia::Pixmap::new(png.width, png.height).unwrap();
    let scale = resvg::tiny_skia::Transform::from_scale(
        png.width as f32 / tree.size().width(),
        png.height as f32 / tree.size().height(),
    );
    resvg::render(&tree, scale, &mut drawn.as_mut());
    let off = difference(
        drawn.pixels().iter().flat_map(|own| [own.red(), own.green(), own.blue()]),
        &png,
    );
    assert!(off < 5.0, "{off}");
}
