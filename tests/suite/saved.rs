//! The saved map: what it keeps, and what it says of mistakes.

use crate::support::{cave, formats_for_rooms, json, render, render_small, reopen, text};
use cavegen::{ErrorKind, Format, Map, Recipe, Sheet};

#[test]
fn json_and_svg_draw_the_same_bytes_again() {
    let recipe = Recipe::cave()
        .seed("again")
        .title("A <b> & \"c\" ]]> Пещера")
        .scale("5ft".parse().unwrap());
    let (map, sheet) = (
        recipe.generate().unwrap(),
        Sheet::new().dpi(40).no_picture(true).page("a5".parse().unwrap()),
    );
    for saved in [Format::Json, Format::Svg] {
        let reopened = Map::read(&render(&sheet, &map, saved)).unwrap();
        assert_eq!(reopened, map);
        for format in formats_for_rooms() {
            assert!(
                render_small(&sheet, &reopened, format) == render_small(&sheet, &map, format),
                "{saved} to {format}"
            );
        }
    }
}

#[test]
fn the_title_and_scale_leave_the_cave_alone() {
    let other = Recipe::cave().seed("1").title("Other").generate().unwrap();
    assert_eq!(json(&other)["features"], json(&cave("1"))["features"]);
}

#[test]
fn a_file_saved_by_another_editor_reads_the_same() {
    let map = cave("1");
    let clean = text(&map, Format::Json);
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pretty = serde_json::to_vec_pretty(&json(&map)).unwrap();
    for variant in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        utf16,
        pretty,
    ] {
        assert_eq!(Map::read(&variant).unwrap(), map);
    }
}

#[test]
fn a_map_written_by_hand_needs_only_a_chamber() {
    let map = reopen(
        &serde_json::json!({"format": "cavegen", "version": 1, "kind": "cave", "features": [
        {"id": "c", "role": "chamber", "label": "A",
         "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [0, 3], [4, 3], [4, 0], [0, 0]]]}}]}),
    );
    assert!(text(&map, Format::Svg).contains("aria-label=\"A\""));
}

#[test]
fn each_mistake_gets_its_line_and_a_mend() {
    let clean = text(&cave("1"), Format::Json);
    let line_of = |needle: &str| clean.lines().position(|line| line.contains(needle)).unwrap() + 1;
    let cases = [
        ("\"label\":\"3\"", "\"lable\":\"3\"", "unknown key `lable`", "`label`"),
        (
            "\"id\":\"c4\",\"role\":\"chamber\"",
            "\"id\":\"c4\",\"role\":\"chambre\"",
            "unknown role",
            "`chamber`",
        ),
        ("\"id\":\"c5\"", "\"id\":\"c4\"", "used twice", "of its own"),
        ("\"label\":\"3\",", "\"label\":\"3\"", "damaged", "comma"),
        ("\"scale\": \"2m\"", "\"scale\": \"2 cubits\"", "not a scale", "5ft"),
        ("\"title\"", "\"titel\"", "unknown key `titel`", "`title`"),
    ];
    for (old, new, cause, hint) in cases {
        let error = Map::read(clean.replacen(old, new, 1).as_bytes()).unwrap_err();
        assert_eq!(
            (error.kind(), error.line()),
            (ErrorKind::InvalidFile, Some(line_of(old))),
            "{error}"
        );
        assert!(
            error.to_string().contains(cause) && error.hint().unwrap().contains(hint),
            "{error} {:?}",
            error.hint()
        );
    }
}

#[test]
fn damaged_newer_and_foreign_files_are_named_as_such() {
    let clean = text(&cave("1"), Format::Json);
    let with_ring = |ring: serde_json::Value| {
        let mut saved = json(&cave("1"));
        saved["features"][0]["geometry"]["coordinates"] = serde_json::json!([ring]);
        saved.to_string()
    };
    let cases = [
        (clean.replace("\"version\": 1", "\"version\": 2, \"new\": 1"), "newer cavegen"),
        (clean[..clean.find("\"c7\"").unwrap()].to_owned(), "damaged"),
        ("{\"rects\": []}".to_owned(), "not a saved cavegen map"),
        ("<svg xmlns=\"http://www.w3.org/2000/svg\"/>".to_owned(), "carries no saved map"),
        (with_ring(serde_json::json!([[0, 0], [4, 4], [4, 0], [0, 3], [0, 0]])), "crosses itself"),
        (with_ring(serde_json::json!([[0, 0], [1e12, 4], [4, 0], [0, 0]])), "beyond the limit"),
        (with_ring(serde_json::json!([[0, 0], [1, 1], [0, 0]])), "three different points"),
    ];
    for (file, cause) in cases {
        let error = Map::read(file.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
