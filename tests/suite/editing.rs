//! A GM edits the saved map and renders it again.

use crate::support::{Picture, cave, json, render, reopen, text, words_in};
use cavegen::{Format, Key, Map, Sheet};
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
