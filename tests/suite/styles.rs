//! Users' style files.

use crate::support::{cave, render};
use cavegen::{Format, Grid, Layout, Recipe, Result, Sheet, Style};
use std::path::Path;

/// Loads the first of `files`, each a path and its text.
fn load(files: &[(&str, &str)]) -> Result<Style> {
    Style::load(files[0].0, |path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

fn drawn(style: Style) -> String {
    String::from_utf8(render(&Sheet::new().style(style), &cave("1"), Format::Svg)).unwrap()
}

#[test]
fn a_copy_of_a_built_in_draws_the_same_however_it_was_saved() {
    for name in Style::names() {
        let copy = format!("\u{feff}{}", Style::source(name).unwrap().replace('\n', "\r\n"));
        assert!(
            drawn(load(&[("copy.toml", &copy)]).unwrap())
                == drawn(Style::named(&name.to_uppercase()).unwrap())
        );
    }
}

#[test]
fn each_built_in_is_a_hand_of_its_own_and_holds_the_whole_key() {
    let layers = |name: &&str| {
        let output = Sheet::new()
            .style(Style::named(name).unwrap())
            .render(&cave("1"), Format::Svg)
            .unwrap();
        assert_eq!(output.warnings(), [""; 0], "{name}");
        let svg = String::from_utf8(output.into_bytes()).unwrap();
        svg.split("inkscape:label=\"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        Style::names().iter().map(layers).collect::<std::collections::BTreeSet<_>>().len(),
        8
    );
}

#[test]
fn line_is_pure_black_and_tinted_paper_shows_no_white() {
    let tinted = load(&[("s.toml", "extends = \"ink\"\npalette.paper = \"#ffeecc\"")]).unwrap();
    for recipe in [
        Recipe::cave().layout(Layout::River),
        Recipe::cave().layout(Layout::Rift),
        Recipe::dungeon(),
    ] {
        let map = recipe.generate().unwrap();
        let svg = |style: Style| {
            String::from_utf8(render(&Sheet::new().style(style), &map, Format::Svg)).unwrap()
        };
        let line = svg(Style::named("line").unwrap());
        let mut colors = line.split("fill=\"#").skip(1).chain(line.split("stroke=\"#").skip(1));
        assert!(colors.all(|rest| ["000000", "ffffff"].contains(&&rest[..6])));
        assert!(!line.contains("opacity") && !svg(tinted.clone()).contains("\"#ffffff"));
    }
}

#[test]
fn the_grid_is_the_styles_own_unless_another_is_asked_for() {
    let has_grid = |style: &str, grid: Option<Grid>| {
        let sheet = Sheet::new().style(Style::named(style).unwrap());
        let svg =
            render(&grid.map_or(sheet.clone(), |grid| sheet.grid(grid)), &cave("1"), Format::Svg);
        String::from_utf8(svg).unwrap().contains("label=\"Grid\"")
    };
    assert!(has_grid("ink", None) && !has_grid("ink", Some(Grid::None)));
    assert!(!has_grid("sketch", None) && has_grid("sketch", Some(Grid::Hex)));
}

#[test]
fn a_few_lines_change_one_thing() {
    let ink = drawn(Style::named("ink").unwrap());
    let files = [
        ("s/red.toml", "extends = \"base.toml\"\n[palette]\nink = \"#aa0000\""),
        ("s/base.toml", "extends = \"ink\""),
    ];
    let art = |svg: String| svg.split_once("<!-- cavegen crc32").unwrap().0.to_owned();
    let red = art(drawn(load(&files).unwrap()));
    let uncoloured =
        |svg: &str| svg.split("=\"#").map(|rest| rest[6..].to_owned()).collect::<String>();
    assert!(red.contains("#aa0000") && !red.contains("#000000"));
    assert!(uncoloured(&red) == uncoloured(&art(ink.clone())));
    let sparse =
        drawn(load(&[("s.toml", "extends = \"ink\"\n[layers.hatching]\nspacing = 0.3")]).unwrap());
    assert!(sparse.len() + 20_000 < ink.len());
    let bare =
        drawn(load(&[("s.toml", "extends = \"ink\"\n[layers.hatching]\nshow = false")]).unwrap());
    assert!(ink.contains("\"Hatching\"") && !bare.contains("\"Hatching\""));
}

#[test]
fn each_mistake_gets_its_file_its_line_and_a_mend() {
    let cases = [
        ("[layers.hatching]\nspaceing = 0.2", "unknown key `spaceing`", "`spacing`"),
        ("[palette]\nink = \"#12345\"", "not a colour", "#8b5a2b"),
        ("[fonts]\ntitle = \"gone.ttf\"", "cannot read the font", "folder"),
        ("[fonts]\ntitle = \"my.toml\"", "not a font", ".ttf"),
        ("[layers.hatching]\nspacing = 0.00001", "out of range", "0.04"),
        ("[layers.shadow]\ndensity = nan", "out of range", "200"),
        ("[layers.walls]\nrole = \"wal\"", "unknown role", "`wall`"),
        ("[layers.walls]\nunder = \"flor\"", "no earlier layer", "`floor`"),
        ("[layers.walls]\nwidth = 0,2", "not valid TOML", "0.5"),
    ];
    for (lines, cause, hint) in cases {
        let error = load(&[("my.toml", &format!("extends = \"ink\"\n{lines}"))]).unwrap_err();
        let message = error.to_string();
        assert!(message.starts_with("my.toml:3: ") && message.contains(cause), "{message}");
        assert!(error.hint().unwrap().contains(hint), "{message}: {:?}", error.hint());
    }
    let cycle = load(&[("a.toml", "extends = \"b.toml\""), ("b.toml", "\nextends = \"a.toml\"")])
        .unwrap_err();
    assert!(cycle.to_string().starts_with("b.toml:2: `extends` goes round in a cycle"), "{cycle}");
}

/// CIE Lab, as it looks through one of Machado, Oliveira and Fernandes's matrices.
fn seen_as(color: &str, eye: [[f64; 3]; 3]) -> [f64; 3] {
    const XYZ: [[f64; 3]; 3] =
        [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]];
    let through = |matrix: [[f64; 3]; 3], own: [f64; 3]| {
        matrix.map(|row| row.iter().zip(own).map(|(a, b)| a * b).sum::<f64>().clamp(0.0, 1.0))
    };
    let channels =
        [1, 3, 5].map(|at| f64::from(u8::from_str_radix(&color[at..at + 2], 16).unwrap()) / 255.0);
    let linear = channels
        .map(|own| if own > 0.04045 { ((own + 0.055) / 1.055).powf(2.4) } else { own / 12.92 });
    let [x, y, z] = through(XYZ, through(eye, linear)).map(f64::cbrt);
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[test]
fn nations_and_biomes_differ_to_red_green_colour_blind_readers() {
    const EYES: [[[f64; 3]; 3]; 3] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [
            [0.152286, 1.052583, -0.204868],
            [0.114503, 0.786281, 0.099216],
            [-0.003882, -0.048116, 1.051998],
        ],
        [
            [0.367322, 0.860646, -0.227968],
            [0.280085, 0.672501, 0.047413],
            [-0.01182, 0.04294, 0.968881],
        ],
    ];
    for (style, layer, least) in [
        ("flat", "biomes", 7.0),
        ("flat", "realms", 9.0),
        ("watercolor", "realms", 9.0),
        ("parchment", "realms", 9.0),
    ] {
        let source: toml::Table = Style::source(style).unwrap().parse().unwrap();
        let written = format!("{:?}", source["layers"][layer]["colors"]);
        let colors: Vec<&str> =
            written.match_indices('#').map(|(at, _)| &written[at..at + 7]).collect();
        assert!(colors.len() >= 8);
        for (index, a) in colors.iter().enumerate() {
            for (b, eye) in colors[..index].iter().flat_map(|b| EYES.map(|eye| (b, eye))) {
                let squares =
                    seen_as(a, eye).into_iter().zip(seen_as(b, eye)).map(|(a, b)| (a - b).powi(2));
                assert!(squares.sum::<f64>().sqrt() >= least, "{a} and {b} in {style}");
            }
        }
    }
}
