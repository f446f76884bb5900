//! Small reference images, one subject each. After a deliberate change, run the tests with
//! `CAVEGEN_BLESS=1` and look at each new picture before committing it.

use crate::support::{Picture, render, reopen};
use cavegen::{Format, Key, Map, Sheet};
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

fn chamber() -> Value {
    let mut chamber = feature(
        "chamber",
        "Polygon",
        json!([
            [
                [0, 3],
                [1.5, 0.6],
                [4, 1],
                [5, 0],
                [9, 0.4],
                [11.6, 2.5],
                [12, 6],
                [9, 8],
                [6.5, 6.8],
                [3, 8],
                [0.6, 6.4],
                [0, 3]
            ],
            [[8, 3], [9.4, 3.3], [9.2, 4.5], [8.1, 4.2], [8, 3]]
        ]),
    );
    chamber["label"] = "17".into();
    chamber
}

fn compare(name: &str, sheet: Sheet, map: &Map) {
    let bytes =
        render(&sheet.key(Key::None).page("110x100mm".parse().unwrap()).dpi(130), map, Format::Png);
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/suite/references/{name}.png"));
    if std::env::var_os("CAVEGEN_BLESS").is_some() {
        std::fs::write(&path, &bytes).unwrap();
    }
    let (new, old) = (Picture::decode(&bytes), Picture::decode(&std::fs::read(&path).unwrap()));
    assert_eq!((new.width, new.height), (old.width, old.height));
    let difference: Vec<u8> =
        new.grey.iter().zip(&old.grey).map(|(a, b)| 255 - a.abs_diff(*b)).collect();
    let different = difference.iter().filter(|&&likeness| likeness < 230).count();
    if different > MOST_DIFFERENT_PIXELS {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-difference.png"));
        let encoder =
            png::Encoder::new(std::fs::File::create(&path).unwrap(), new.width, new.height);
        encoder.write_header().unwrap().write_image_data(&difference).unwrap();
        panic!("{different} pixels differ from the reference; see {}", path.display());
    }
}

#[test]
fn a_chamber_with_a_pillar() {
    compare("chamber", Sheet::new(), &map("Chamber", &[chamber()]));
}

#[test]
fn terrain_and_props() {
    let mut ledge =
        feature("ledge", "LineString", json!([[0.3, 4.4], [2.2, 4.0], [3.6, 2.6], [4, 1]]));
    ledge["label"] = "+2 m".into();
    ledge["at"] = json!([2, 2.4]);
    let features = [
        chamber(),
        ledge,
        feature(
            "water.pool",
            "Polygon",
            json!([[[8, 7.5], [8.2, 5.8], [9.5, 5.1], [11.8, 4.6], [12, 6], [9, 8], [8, 7.5]]]),
        ),
        feature("prop.hearth", "Point", json!([6.4, 1.6])),
        feature("prop.bedroll", "Point", json!([3, 6.6])),
    ];
    compare("terrain", Sheet::new(), &map("Terrain", &features));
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
    compare("mouth", Sheet::new(), &map("Устье & <Été>", &features));
}
