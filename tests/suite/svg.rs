//! The SVG and PNG as files.

use crate::support::{cave, render, sweep, text};
use cavegen::{Format, Key, Recipe, Sheet};
use std::collections::BTreeSet;

#[test]
fn the_svg_is_plain_layered_grey_art_in_millimetres() {
    let text = text(&cave("1"), Format::Svg);
    let svg = roxmltree::Document::parse(&text).unwrap();
    let root = svg.root_element();
    assert_eq!([root.attribute("width"), root.attribute("height")], [Some("210mm"), Some("297mm")]);
    let tags: BTreeSet<&str> =
        svg.descendants().filter(|n| n.is_element()).map(|n| n.tag_name().name()).collect();
    assert_eq!(
        tags,
        BTreeSet::from(["defs", "g", "map", "metadata", "path", "svg", "title", "use"])
    );
    let attributes = || svg.descendants().flat_map(|node| node.attributes());
    assert!(
        attributes()
            .all(|a| { !["style", "class", "filter", "mask", "clip-path"].contains(&a.name()) })
    );
    let paints: BTreeSet<&str> = attributes()
        .filter(|a| ["fill", "stroke"].contains(&a.name()))
        .map(|a| a.value())
        .collect();
    assert!(
        paints.iter().all(|own| *own == "none" || own[1..] == own[1..3].repeat(3)),
        "{paints:?}"
    );
    let layers: Vec<&str> =
        attributes().filter(|a| a.name() == "label").map(|a| a.value()).collect();
    assert!(
        ["Hatching", "Grid", "Walls", "Numbers", "Title", "Scale bar"]
            .iter()
            .all(|name| layers.contains(name))
    );
}

#[test]
fn the_default_sheet_is_small() {
    sweep(&Recipe::cave(), 12, |saved| {
        let size = |sheet: Sheet| render(&sheet, &saved.map, Format::Svg).len();
        assert!(size(Sheet::new()) < 900_000, "{}", saved.name);
        assert!(size(Sheet::new().key(Key::None)) < 800_000, "{}", saved.name);
    });
}

#[test]
fn a_title_prints_as_typed() {
    for title in ["<script>&amp; \"x\" 'y'", "Grotte de l’Été, Höhle", "Пещера троллей", "e\u{301}"]
    {
        let output =
            Sheet::new().render(&cave("1").with_title(title).unwrap(), Format::Svg).unwrap();
        assert_eq!(output.warnings(), [""; 0]);
        let svg = roxmltree::Document::parse(str::from_utf8(output.bytes()).unwrap()).unwrap();
        assert_eq!(
            svg.descendants().find(|node| node.has_tag_name("title")).unwrap().text(),
            Some(title)
        );
        assert!(
            svg.descendants()
                .any(|node| node.attribute("aria-label") == Some(title) && node.has_children())
        );
    }
}

#[test]
fn a_character_that_no_font_has_gets_a_warning() {
    let output =
        Sheet::new().render(&cave("1").with_title("The 洞 Cave").unwrap(), Format::Svg).unwrap();
    assert!(matches!(output.warnings(), [warning] if warning.contains("U+6D1E")));
}

#[test]
fn small_cells_get_a_warning_whose_advice_works() {
    let map = Recipe::cave().rooms(90).generate().unwrap();
    let warnings = |page: &str| {
        Sheet::new()
            .page(page.parse().unwrap())
            .render(&map, Format::Svg)
            .unwrap()
            .warnings()
            .join("\n")
    };
    let warning = warnings("a4");
    assert!(warning.contains("below the 2.5 mm"), "{warning}");
    for advice in warning.split("‘page’ ").skip(1) {
        assert!(!warnings(advice.split_whitespace().next().unwrap()).contains("2.5 mm"));
    }
    assert!(warning.contains("‘page’ fit"));
}

#[test]
fn the_png_records_its_resolution() {
    let bytes = render(&Sheet::new().dpi(100), &cave("1"), Format::Png);
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let info = reader.info();
    assert_eq!((info.width, info.height, info.pixel_dims.unwrap().xppu), (827, 1169, 3937));
}
