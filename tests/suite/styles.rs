//! Users' style files.

use crate::support::{cave, render};
use cavegen::{Format, Result, Sheet, Style};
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
fn a_few_lines_change_one_thing() {
    let ink = drawn(Style::named("ink").unwrap());
    let files = [
        ("s/red.toml", "extends = \"base.toml\"\n[palette]\nink = \"#aa0000\""),
        ("s/base.toml", "extends = \"ink\""),
    ];
    assert!(drawn(load(&files).unwrap()) == ink.replace("#000000", "#aa0000"));
    let sparse =
        drawn(load(&[("s.toml", "extends = \"ink\"\n[layers.hatching]\nspacing = 0.3")]).unwrap());
    assert!(sparse.len() + 30_000 < ink.len());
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
