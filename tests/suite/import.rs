//! Other tools' layouts, in small files of our own.

use crate::support::{Saved, formats_for_rooms, render, render_small, reopen, try_cases, walkable};
use cavegen::{Audience, Format, Import, Map, Sheet, Walls};
use geo::{Area, BoundingRect, Contains, Point, Validation};
use rand::RngExt;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const BLOCK: &str = "\
###########
#...#.....#  #####
#.@.+..~~.#  #...#
#...#..~~.#  #...#
##S####.###  #####
#...# #.#
#...# #>#
##### ###";

const TSV: &str = "\
\t\t\t\t\t\t
F\tF\tF\t\tF\tF\t
F\tF\tF\tDL\tF\tF\t
\tDPT\t\t\tDST\t\t
\tSU\t\t\tF\tF\t
\tSUU\t\t\tF\tF\t
";

fn read(text: &str) -> Map {
    Import::new().read(text.as_bytes()).unwrap().into_map()
}

/// Floor area, rooms, secret rooms and doors.
fn counts(map: &Map) -> (f64, usize, usize, usize) {
    let saved = Saved::of(map);
    let rooms = saved.with_role("chamber");
    let secret = rooms.iter().filter(|room| room.is_secret()).count();
    (
        (saved.floor().unsigned_area() * 100.0).round() / 100.0,
        rooms.len(),
        secret,
        saved.with_role("door").len(),
    )
}

pub fn watabou(has_rotunda: bool) -> String {
    let rect = |x: i32, y: i32, w: i32, h: i32| json!({"x": x, "y": y, "w": w, "h": h});
    let door = |x: i32, y: i32, dx: i32, dy: i32, code: i32| json!({"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": code});
    json!({
        "version": "1.2.5", "title": "Den of <Tests>", "story": "It is small.",
        "rects": [
            rect(-1, -4, 3, 4), {"x": 3, "y": -5, "w": 5, "h": 5, "rotunda": has_rotunda}, rect(-5, -4, 3, 3),
            rect(0, 0, 1, 1), rect(2, -3, 1, 1), rect(-2, -3, 1, 1), rect(5, 0, 1, 1), rect(5, 0, 1, 1),
        ],
        "doors": [door(0, 0, 0, -1, 3), door(2, -3, 1, 0, 5), door(-2, -3, -1, 0, 6), door(5, 0, 0, 1, 8), door(5, 0, 0, 1, 4)],
        "notes": [{"text": "A hoard.", "ref": "2", "pos": {"x": -3.5, "y": -2.5}}, {"text": "A guard.", "ref": "1", "pos": {"x": 0.5, "y": -2}}],
        "columns": if has_rotunda { json!([{"x": 5.5, "y": -3.7}]) } else { json!([]) },
        "water": [{"x": 1, "y": -1}, {"x": 1, "y": -2}, {"x": 20, "y": 20}],
    })
    .to_string()
}

pub fn donjon(shape: &str) -> String {
    let (a, b, way, bleed) = (0x2 | 1 << 6, 0x2 | 2 << 6 | 0x3200_0000, 0x4, 1);
    let rows = [
        vec![0; 9],
        vec![0, a, a, a, 0, b, b, b, 0],
        vec![0, a, a, a, way | 0x8_0000, b, b, b, 0],
        vec![0, a, a, a, 0, b, b, b, 0],
        vec![0, 0, way],
        vec![0, 0, way | 0x80_0000],
    ];
    json!({
        "cells": rows, "settings": {"name": "Two Rooms", "bleed": bleed},
        "rooms": [null, {"id": "1", "shape": "square", "polygon": 5, "contents": {"summary": "Orcs", "detail": {"monster": ["3 x Orc", "--", "Treasure: 5 gp"]}}},
                  {"id": 2, "shape": shape, "polygon": 6}],
        "stairs": [{"row": 4, "col": 1, "key": "up", "dir": "north"}],
        "corridor_features": {"a": {"key": "a", "detail": "A cold\n  draught", "marks": [{"row": 4, "col": 2}]}},
        "wandering_monsters": {"1": "Rats", "2": "Bats"},
    })
    .to_string()
}

pub fn all() -> [String; 4] {
    [BLOCK.into(), TSV.into(), watabou(true), donjon("circle")]
}

#[test]
fn watabou_keeps_its_cells_doors_words_and_secrets() {
    assert_eq!(counts(&read(&watabou(false))), (50.0, 3, 1, 3));
    let saved = Saved::of(&read(&watabou(true)));
    assert_eq!(
        (saved.map.title(), &saved.json["hook"]),
        ("Den of <Tests>", &json!("It is small."))
    );
    let rooms = saved.with_role("chamber");
    let told: Vec<_> = rooms
        .iter()
        .map(|room| (room.text("label"), room.text("note"), room.is_secret()))
        .collect();
    assert_eq!(told, [("1", "A guard.", false), ("2", "A hoard.", true), ("3", "", false)]);
    assert!(
        (19.0..21.0).contains(&rooms[2].polygon().unsigned_area())
            && rooms[2].polygon().interiors().len() == 1
    );
    assert_eq!(walkable(&saved.floor(), 0.9).0.len(), 1);
    assert_eq!(["stairs", "entrance", "water"].map(|role| saved.with_role(role).len()), [2, 1, 1]);
}

#[test]
fn donjon_keeps_its_cells_doors_and_words() {
    assert_eq!(counts(&read(&donjon("square"))), (21.0, 2, 0, 1));
    assert_eq!(counts(&read(TSV)), (19.0, 3, 1, 3));
    for shape in ["circle", "polygon"] {
        let saved = Saved::of(&read(&donjon(shape)));
        assert!(saved.floor().unsigned_area() < 20.5 && walkable(&saved.floor(), 0.9).0.len() == 1);
    }
    let map = read(&donjon("square"));
    let key = String::from_utf8(render(&Sheet::new(), &map, Format::Markdown)).unwrap();
    for words in [
        "# Two Rooms",
        "## 1. Orcs",
        "Monster: 3 x Orc; Treasure: 5 gp.",
        "east to 2 (trapped)",
        "A cold draught",
        "| 2 | Bats |",
    ] {
        assert!(key.contains(words), "{words} in {key}");
    }
    assert_eq!(Saved::of(&map).with_role("marker")[0].point(), (2.5, 4.5).into());
}

#[test]
fn each_dialect_of_grid_is_recognised() {
    assert_eq!(counts(&read(BLOCK)), (41.0, 4, 1, 2));
    let plain = read("####\n#..####\n#..+..#\n####..#\n   ####");
    for other in [
        "----\n|..----\n|..+..|\n---|..|\n   ----",
        "┌──┐\n│..├──┐\n│..+..│\n└──┤..│\n   └──┘",
        "####\n#  ####\n#  +  #\n####  #\n   ####",
        "* * * *\n*     * * * *\n*     +     *\n* * * *     *\n      * * * *",
        "########\n##....########\n##....++....##\n########....##\n      ########",
    ] {
        assert!(read(other) == plain, "{other}");
    }
    assert_eq!(counts(&read("----  ----\n|..+##+..|\n|..|  |..|\n----  ----")), (12.0, 2, 0, 2));
    let own = Import::new().set("legend", "1=rock, 0=floor,==door").unwrap();
    assert!(*own.read(b"1111111\n1001111\n100=001\n1111001\n1111111").unwrap().map() == plain);
}

#[test]
fn a_file_saved_again_gives_the_same_map() {
    for clean in all() {
        let utf16: Vec<u8> =
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let ragged: Vec<&str> = clean.lines().map(str::trim_end).collect();
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n"),
            format!("\u{feff}\n\n{clean}\n\n"),
            ragged.join("\n"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert!(
                *Import::new().read(&bytes).unwrap().map() == read(&clean),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
    for resaved in [
        TSV.replace('\t', ","),
        TSV.replace('\t', ";"),
        TSV.replace('F', "\"F\""),
        TSV.replace('\n', "\t\t\n\t").to_lowercase(),
    ] {
        assert!(read(&resaved) == read(TSV), "{resaved}");
    }
}

#[test]
fn what_is_not_understood_is_named() {
    let imported = Import::new().read(BLOCK.replace("~~", "k$").as_bytes()).unwrap();
    assert!(imported.warnings()[0].contains("`$` (line 3), `k` (line 3)"));
    assert_eq!(
        (counts(imported.map()).0, Saved::of(imported.map()).with_role("marker").len()),
        (41.0, 5)
    );
    let huge = json!({"rects": [{"x": 0, "y": 0, "w": 1e9, "h": 3}]}).to_string();
    for (text, cause) in [
        ("", "empty"),
        ("Dear players,\nbring dice.", "no map that cavegen knows"),
        ("1111\n1001\n1111", "cannot tell wall from floor"),
        ("####\n#\t.#\n####", "line 2: a tab"),
        ("#########", "no floor"),
        ("{\"tiles\": []}", "no map that cavegen knows"),
        ("// My cave\r\n{\r\n \"format\": \"cavegen\"}", "text before the `{`"),
        ("```json\n{\"rects\": []}\n```", "text before the `{`"),
        ("{\"rects\": [{\"x\": 0}]}", "missing field `y`"),
        (&huge, "over the limit of 500"),
    ] {
        let error = Import::new().read(text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_noisy_grid_is_roughened_and_keeps_its_pieces() {
    crate::support::try_cases(2, |_, dice| {
        let mut row = || {
            (0..70)
                .map(|_| if rand::RngExt::random_bool(dice, 0.6) { '.' } else { '#' })
                .collect::<String>()
        };
        let grid: String = (0..70).map(|_| row() + "\n").collect();
        let [ruled, rough] = [Walls::Ruled, Walls::Rough].map(|walls| {
            Saved::of(Import::new().walls(walls).read(grid.as_bytes()).unwrap().map())
        });
        assert!(rough.spaces().iter().all(|space| space.polygon().is_valid()));
        assert_eq!(rough.floor().0.len(), ruled.floor().0.len());
    });
}

#[test]
fn rough_walls_keep_every_connection() {
    let pinched = "######\n#..###\n#..###\n###..#\n###..#\n######".to_owned();
    for text in all().into_iter().chain([pinched]) {
        let [ruled, rough] = [Walls::Ruled, Walls::Rough].map(|walls| {
            Saved::of(Import::new().walls(walls).read(text.as_bytes()).unwrap().map())
        });
        let links = |saved: &Saved| {
            let rooms = saved.with_role("chamber").into_iter();
            let pairs = rooms.flat_map(|room| {
                saved
                    .neighbours(room)
                    .into_iter()
                    .map(move |next| [room, next].map(|end| end.text("label").to_owned()))
            });
            (
                pairs.collect::<BTreeSet<_>>(),
                walkable(&saved.floor(), 0.6)
                    .iter()
                    .filter(|way| way.unsigned_area() > 0.3)
                    .count(),
                counts(&saved.map).3,
            )
        };
        assert_eq!(links(&ruled), links(&rough), "{text}");
        let corners: Vec<_> =
            rough.spaces().iter().flat_map(|space| space.polygon().exterior().coords()).collect();
        assert!(
            corners.iter().filter(|corner| corner.x.fract() == 0.0).count() * 10 < corners.len()
        );
        assert!(rough.spaces().iter().all(|space| space.polygon().is_valid()));
    }
}

#[test]
fn imports_keep_their_secrets_in_every_format() {
    for text in all() {
        let mut saved = Saved::of(&read(&text));
        saved.json["features"]
            .as_array_mut()
            .unwrap()
            .retain(|feature: &Value| feature["secret"] != true);
        let sheet = Sheet::new().view(Audience::Player).px_per_cell(8);
        for format in formats_for_rooms() {
            assert!(
                render_small(&sheet, &saved.map, format)
                    == render_small(&sheet, &reopen(&saved.json), format)
            );
            assert!(!render_small(&Sheet::new().px_per_cell(8), &saved.map, format).is_empty());
        }
    }
}

#[test]
fn donjons_marks_lie_in_their_corridors_and_its_details_are_kept() {
    let mut file: Value =
        serde_json::from_str(include_str!("../faults/donjon-marks.json")).unwrap();
    file["details"] = json!({
        "history": "Dug by kobolds", "floor": "Flagstone", "walls": "Hewn stone",
        "temperature": "Cool", "illumination": "Dark", "special": null,
    });
    let saved = Saved::of(&read(&file.to_string()));
    assert_eq!(saved.with_role("marker")[0].point(), (11.5, 5.5).into());
    assert_eq!(
        saved.json["hook"],
        "Dug by kobolds. Floor: Flagstone. Walls: Hewn stone. Temperature: Cool. Illumination: Dark."
    );
}

#[test]
fn water_of_any_shape_lies_on_all_its_cells() {
    try_cases(60, |_, dice| {
        let cells = || (0..12).flat_map(|y| (0..12).map(move |x| (x, y)));
        let wet: Vec<(i32, i32)> = cells().filter(|_| dice.random_bool(0.7)).collect();
        // Cells of rock among the water give it islands, some of which touch.
        let floor = cells().filter(|cell| wet.contains(cell) || dice.random_bool(0.5));
        let file = json!({
            "rects": floor.map(|(x, y)| json!({"x": x, "y": y, "w": 1, "h": 1})).collect::<Vec<_>>(),
            "water": wet.iter().map(|(x, y)| json!({"x": x, "y": y})).collect::<Vec<_>>(),
        });
        let saved = Saved::of(&read(&file.to_string()));
        let (pools, corner) =
            (saved.with_role("water"), saved.floor().bounding_rect().unwrap().min());
        for (x, y) in wet {
            let middle = Point::new(corner.x + f64::from(x) + 0.5, corner.y + f64::from(y) + 0.5);
            assert!(pools.iter().any(|pool| pool.polygon().contains(&middle)), "{x}, {y} is dry");
        }
    });
}

#[test]
fn a_file_of_another_sort_is_named_for_what_it_is() {
    let map = read(BLOCK);
    let drawn = |format| render(&Sheet::new().px_per_cell(8), &map, format);
    for (bytes, sort) in [
        (drawn(Format::Png), "a PNG picture"),
        (drawn(Format::Pdf), "a PDF"),
        (drawn(Format::Dd2vtt), "Universal VTT"),
        (include_bytes!("../faults/picture-kind.jpg").to_vec(), "a JPG picture"),
        (b"PK\x03\x04\x14\0\0\0\0\0\xff\xfe".to_vec(), "a ZIP"),
    ] {
        let error = Import::new().read(&bytes).unwrap_err().to_string();
        assert!(error.contains(&format!("this is {sort}")), "{error}");
    }
}

#[test]
fn an_svg_opens_after_an_xml_library_has_renamed_its_namespaces() {
    let map = read(BLOCK);
    let svg = String::from_utf8(render(&Sheet::new(), &map, Format::Svg)).unwrap();
    let tags: Vec<String> = svg
        .split('<')
        .skip(1)
        .map(|tag| {
            let (slash, rest) = tag.split_at(usize::from(tag.starts_with('/')));
            let name = rest.split([' ', '>', '/']).next().unwrap();
            let prefix = if name.contains([':', '?', '!']) { "" } else { "ns0:" };
            format!("<{slash}{prefix}{rest}")
        })
        .collect();
    let renamed = tags
        .concat()
        .replace("xmlns=", "xmlns:ns0=")
        .replace("<cavegen:", "<ns1:")
        .replace("</cavegen:", "</ns1:")
        .replace("xmlns:cavegen", "xmlns:ns1");
    assert!(renamed.contains("<ns0:svg") && renamed.contains("<ns1:map"));
    assert!(read(&renamed) == map);
}
