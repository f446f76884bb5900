//! Small reference images, one subject each. After a deliberate change, run the tests with
//! `CAVEGEN_BLESS=1` and look at each new picture before committing it.

use crate::support::{Picture, render, reopen, style};
use cavegen::{Format, Grid, Key, Map, Sheet, Style};
use serde_json::{Value, json};
use std::path::Path;

/// Allows for anti-aliasing that differs between processors, and for nothing that an eye would see.
const MOST_DIFFERENT_PIXELS: usize = 20;

fn feature(role: &str, kind: &str, coordinates: Value) -> Value {
    json!({"id": role, "role": role, "geometry": {"type": kind, "coordinates": coordinates}})
}

fn map(title: &str, features: &[Value]) -> Map {
    reopen(&json!({"format": "cavegen", "version": 1, "kind": "cave", "title": title,
        "frame": [-1.5, -1.5, 13.5, 9.5], "features": features}))
}

fn sample() -> Map {
    Map::read(include_bytes!("sample.json")).unwrap()
}

fn world() -> Map {
    Map::read(include_bytes!("world.json")).unwrap()
}

fn battlefield() -> Map {
    Map::read(include_bytes!("battlefield.json")).unwrap()
}

fn small() -> Sheet {
    Sheet::new().key(Key::None).page("130x110mm".parse().unwrap()).dpi(80)
}

/// A picture of whole cells, as it is printed.
fn cells(style: &str, per_cell: u32) -> Sheet {
    Sheet::new().style(Style::named(style).unwrap()).px_per_cell(per_cell).grid(Grid::Square)
}

fn compare(name: &str, sheet: &Sheet, map: &Map) {
    let bytes = render(sheet, map, Format::Png);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("{name}.png"));
    if std::env::var_os("CAVEGEN_BLESS").is_some() {
        std::fs::write(&path, &bytes).unwrap();
    }
    let (new, old) = (Picture::decode(&bytes), Picture::decode(&std::fs::read(&path).unwrap()));
    assert_eq!((new.width, new.height), (old.width, old.height));
    let likeness = |(a, b): (&[u8; 4], &[u8; 4])| {
        a.iter().zip(b).map(|(a, b)| 255 - a.abs_diff(*b)).fold(255, u8::min)
    };
    let difference: Vec<u8> = new.rgba.iter().zip(&old.rgba).map(likeness).collect();
    let different = difference.iter().filter(|&&likeness| likeness < 230).count();
    if different > MOST_DIFFERENT_PIXELS {
        let path =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.replace('/', "-") + "-difference.png");
        let encoder =
            png::Encoder::new(std::fs::File::create(&path).unwrap(), new.width, new.height);
        encoder.write_header().unwrap().write_image_data(&difference).unwrap();
        panic!("{different} pixels differ from the reference; see {}", path.display());
    }
}

#[test]
fn each_style() {
    for name in Style::names() {
        compare(&format!("tests/suite/references/{name}"), &cells(name, 22), &sample());
    }
}

#[test]
fn a_world_in_each_outline() {
    for name in ["flat", "ink"] {
        compare(
            &format!("tests/suite/references/world-{name}"),
            &small().style(Style::named(name).unwrap()).dpi(110),
            &world(),
        );
    }
}

#[test]
fn a_battlefield() {
    compare("tests/suite/references/battlefield", &small().dpi(110), &battlefield());
}

#[test]
fn a_journey() {
    let map = Map::read(include_bytes!("journey.json")).unwrap();
    compare(
        "tests/suite/references/journey",
        &cells(map.kind().usual_style(), 9).grid(Grid::None),
        &map,
    );
}

#[test]
fn a_village() {
    let map = Map::read(include_bytes!("../format-1/village.json")).unwrap();
    compare("tests/suite/references/village", &cells(map.kind().usual_style(), 8), &map);
}

#[test]
fn each_grid() {
    for grid in [Grid::Hex, Grid::Dots] {
        compare(&format!("tests/suite/references/{grid}"), &cells("ink", 22).grid(grid), &sample());
    }
}

/// Each picture in the style reference is drawn by the lines above it, over a thin wall or coast.
#[test]
fn each_mark_in_the_manual() {
    let manual = include_str!("../../docs/styles.md").replace('\r', "");
    let marks: Vec<&str> = manual.split("\n### ").skip(1).collect();
    let known = Style::load("own.toml", |_| Ok("[layers.a]\nrole = \"wall\"\nmark = \"?\"".into()))
        .unwrap_err();
    let names: Vec<&str> = marks.iter().map(|mark| mark.lines().next().unwrap()).collect();
    assert_eq!(known.hint().unwrap(), format!("choose from: {}", names.join(", ")));
    for (name, mark) in names.iter().zip(marks) {
        let lines = mark.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
        let is_of_worlds = ["regions", "river", "names", "graticule"].contains(name);
        let edge = if *name == "hachures" {
            "brink"
        } else if is_of_worlds {
            "coast"
        } else {
            "wall"
        };
        let style = style(&format!(
            "page.scale-bar = false\n{lines}\n[layers.thin]\nrole = \"{edge}\"\nmark = \"stroke\""
        ));
        let (sheet, map) = match edge {
            "brink" => (small(), battlefield()),
            "coast" => (small().grid(Grid::Hex).grid_span(8), world()),
            _ => (cells("ink", 20).grid(Grid::Hex), sample()),
        };
        compare(&format!("docs/marks/{name}"), &sheet.style(style), &map);
    }
}

#[test]
fn masonry_and_its_doors() {
    let grid = "#########\n#...#...#\n#.o.+.s.#\n#...#...#\n#A#P#L#S#\n#.......#\n#.t..w.>#\n#.......#\n#########";
    let legend = "o=column,s=statue,t=tomb,w=well,A=arch,P=portcullis,L=locked".parse().unwrap();
    let map = cavegen::Import::new().legend(legend).read(grid.as_bytes()).unwrap().into_map();
    compare("tests/suite/references/masonry", &cells("ink", 30), &map);
}

#[test]
fn a_mouth() {
    let features = [
        feature(
            "passage",
            "Polygon",
            json!([[[5, 3], [4.6, 1], [5.5, 0], [7.4, 0.6], [7, 3], [5, 3]]]),
        ),
        feature("entrance", "LineString", json!([[5, 3], [7, 3]])),
        feature(
            "outside",
            "Polygon",
            json!([[[5, 3], [7, 3], [8, 4.2], [12, 5], [11, 8], [1, 8], [0, 5], [4, 4.2], [5, 3]]]),
        ),
        feature("opening", "LineString", json!([[12, 5], [11, 8], [1, 8], [0, 5]])),
        feature("trail", "LineString", json!([[7.5, 7.8], [6.2, 6], [6, 3.6]])),
    ];
    let sheet = Sheet::new().key(Key::None).page("110x100mm".parse().unwrap()).dpi(130);
    compare("tests/suite/references/mouth", &sheet, &map("Устье & <Été>", &features));
}
