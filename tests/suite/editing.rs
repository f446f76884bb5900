//! A GM edits the saved map and renders it again.

use crate::support::{Picture, Saved, cave, json, render, reopen, text, try_cases, words_in};
use cavegen::{Format, Key, Kind, Map, Recipe, Sheet, Size, Style};
use serde_json::Value;

/// Each layer's name and markup.
fn layers(map: &Map) -> Vec<(String, String)> {
    let svg = text(map, Format::Svg);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let named = document.root_element().children().filter_map(|node| {
        Some((node.attributes().find(|a| a.name() == "label")?.value(), node.range()))
    });
    // Glyphs are numbered in the order of their first use, which new words may change.
    let unnumbered = |markup: &str| {
        markup.split("href=\"#").map(|rest| rest.trim_start_matches(char::is_alphabetic)).collect()
    };
    named.map(|(name, range)| (name.to_owned(), unnumbered(&svg[range]))).collect()
}

#[test]
fn a_new_name_and_note_change_only_the_key() {
    let ruin = |seed: &str| cavegen::Recipe::dungeon().ruin(0.5).seed(seed).generate().unwrap();
    for map in (1..9).map(|seed| cave(&seed.to_string())).chain(["12", "13", "15"].map(ruin)) {
        let mut saved = json(&map);
        saved["features"][2]["name"] = "Grandmother’s Kitchen".into();
        saved["features"][2]["note"] = "She is out.".into();
        let (before, after) = (layers(&map), layers(&reopen(&saved)));
        let changed: Vec<&str> =
            before.iter().zip(&after).filter(|(a, b)| a != b).map(|(a, _)| a.0.as_str()).collect();
        assert_eq!(changed, ["Key"]);
    }
}

#[test]
fn deleting_a_prop_changes_only_the_ink_where_it_stood() {
    let (map, mut saved) = (cave("2"), json(&cave("2")));
    let features = saved["features"].as_array_mut().unwrap();
    features.remove(
        features.iter().position(|f| f["role"].as_str().unwrap().starts_with("prop.")).unwrap(),
    );
    let sheet = Sheet::new().key(Key::None).dpi(100);
    let [before, after] =
        [map, reopen(&saved)].map(|map| Picture::decode(&render(&sheet, &map, Format::Png)));
    let width = before.width as usize;
    let changed: Vec<usize> =
        (0..before.grey.len()).filter(|&i| before.grey[i].abs_diff(after.grey[i]) > 40).collect();
    let span = |of: fn(usize, usize) -> usize| {
        let places = || changed.iter().map(|&index| of(index, width));
        places().max().unwrap() - places().min().unwrap()
    };
    // 60 pixels are 15 mm.
    assert!(span(|index, width| index % width) < 60 && span(|index, width| index / width) < 60);
}

#[test]
fn a_gms_text_stays_text() {
    let mut saved = json(&cave("2"));
    saved["title"] = "# <img src=x> *a*".into();
    saved["features"][0]["name"] = "</g><script>".into();
    saved["features"][0]["note"] = "- [x](http://y) `z`\n1. &lt; ![i](j)".into();
    saved["encounters"] = Value::from(["a | b\nc"]);
    let map = reopen(&saved);

    let svg = render(&Sheet::new(), &map, Format::Svg);
    assert!(words_in(&svg, "Key").iter().any(|line| line.contains("</g><script>")));
    assert_eq!(Map::read(&svg).unwrap(), map);

    let markdown = text(&map, Format::Markdown);
    for line in [
        r"# \# \<img src=x\> \*a\*",
        r"## 1. \</g\>\<script\>",
        r"\- \[x\](http\://y) \`z\`",
        r"1\. \&lt; !\[i\](j)",
        r"| 1 | a \| b c |",
    ] {
        assert!(markdown.lines().any(|own| own == line), "{line}");
    }
}

fn feature(saved: &mut Value, test: impl Fn(&Value) -> bool) -> &mut Value {
    saved["features"].as_array_mut().unwrap().iter_mut().find(|one| test(one)).unwrap()
}

#[test]
fn generated_measures_follow_the_scale() {
    for kind in [Kind::Cave, Kind::Dungeon, Kind::Overworld] {
        // A world of another extent would be another world.
        let feet = if kind == Kind::Overworld { "10000m" } else { "5ft" }.parse().unwrap();
        let recipe = if kind == Kind::Overworld {
            Recipe::new(kind).size(Size::new(60, 40))
        } else {
            Recipe::new(kind)
        };
        try_cases(if kind == Kind::Cave { 30 } else { 6 }, |seed, _| {
            let recipe = recipe.clone().seed(seed.to_string());
            let (map, direct) =
                (recipe.generate().unwrap(), recipe.scale(feet).generate().unwrap());
            let rescaled = map.clone().with_scale(feet);
            assert_eq!(text(&rescaled, Format::Markdown), text(&direct, Format::Markdown));
            assert!(!text(&rescaled, Format::Json).contains("\u{a0}m"));
            assert!(rescaled.with_scale(map.scale()) == map);
        });
    }
}

#[test]
fn measures_follow_in_a_first_release_map_and_a_gms_words_stay() {
    const OWN: &str = "A 3 m pole lies by the 2 m ledge, with 77\u{a0}m of rope.";
    let mut saved: Value = include_str!("../format-1/cave.json").parse().unwrap();
    assert!(saved.to_string().matches("\u{a0}m").count() > 1);
    let room = feature(&mut saved, |one| one["role"] == "chamber");
    room["note"] = format!("{} {OWN}", room["note"].as_str().unwrap()).into();
    let rescaled = reopen(&saved).with_scale("5ft".parse().unwrap());
    let all = text(&rescaled, Format::Json);
    assert!(all.contains(OWN) && all.matches("\u{a0}m").count() == 1 && all.contains("\u{a0}ft"));
    saved["scale"] = "5ft".into();
    assert!(reopen(&saved) == rescaled);
}

#[test]
fn what_dangles_is_named_and_what_is_there_is_measured() {
    let map = Recipe::cave().seed("2").loops(2).generate().unwrap();
    let loops = |map: &Map| map.report().parse::<Value>().unwrap()["loops"].clone();
    let mut saved = json(&map);
    feature(&mut saved, |one| one["to"].is_string())["to"] = "nowhere".into();
    let astray = reopen(&saved);
    assert!(astray.warnings().concat().contains("leads to `nowhere`"));
    assert_eq!(loops(&astray), 2);

    for room in 1..=12 {
        let (id, mut saved) = (format!("c{room}"), json(&map));
        saved["features"].as_array_mut().unwrap().retain(|one| one["id"] != id);
        let left = Saved::of(&reopen(&saved));
        // A way to a junction names neither of its ends.
        let dangles = saved.to_string().contains(&format!("\"{id}\""));
        assert_eq!(left.map.warnings().concat().contains(&format!("`{id}`")), dangles, "{id}");
        // Each loop runs round rock that is not a pillar within one floor.
        let pillars: usize = left.spaces().iter().map(|one| one.polygon().interiors().len()).sum();
        let islands: usize = left.floor().iter().map(|part| part.interiors().len()).sum();
        assert_eq!(loops(&left.map), islands - pillars, "{id}");
    }
}

#[test]
fn nothing_is_drawn_beyond_the_frame() {
    let lanes = include_str!("../format-1/lanes.json").parse().unwrap();
    for mut saved in [json(&cave("2")), lanes] {
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| saved["frame"][side].as_f64().unwrap());
        let frame = [left + 9.0, top + 9.0, right - 9.0, bottom - 9.0];
        saved["frame"] = frame.to_vec().into();
        let map = reopen(&saved);
        assert!(map.warnings().concat().contains("cuts these off"));
        let sheet = Sheet::new().style(Style::named("ink").unwrap()).key(Key::None).dpi(50);
        let output = sheet.render(&map, Format::Png).unwrap();
        let picture = Picture::decode(output.bytes());
        let [[left, top], [right, bottom]] = [[frame[0], frame[1]], [frame[2], frame[3]]]
            .map(|corner| output.position(corner).unwrap().map(|mm| (mm * 50.0 / 25.4) as usize));
        let at = |x: usize, y: usize| picture.grey[y * picture.width as usize + x];
        let beside = (top..bottom).flat_map(|y| [at(left - 3, y), at(right + 3, y), at(2, y)]);
        let below = (left..right).map(|x| at(x, bottom + 3));
        assert!(beside.chain(below).all(|grey| grey > 250), "{}", map.kind());
        assert!((top..bottom).any(|y| at(left + 2, y) < 100));
    }
}
