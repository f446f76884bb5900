//! What users depend on: stored files, the flags, and the library. Add to these lists; a change to
//! anything already in them breaks a promise.

use crate::shell::Folder;
use crate::support::{json, render};
use cavegen::{Editor, Format, Inhabitants, Kind, Map, Recipe, Setting, Sheet, Style};
use rayon::prelude::*;
use serde_json::Value;

pub const FORMAT_1: [(Kind, &str); 10] = [
    (Kind::Cave, include_str!("../format-1/cave.json")),
    (Kind::Dungeon, include_str!("../format-1/dungeon.json")),
    (Kind::Overworld, include_str!("../format-1/overworld.json")),
    (Kind::Lanes, include_str!("../format-1/lanes.json")),
    (Kind::Skirmish, include_str!("../format-1/skirmish.json")),
    (Kind::Journey, include_str!("../format-1/journey.json")),
    (Kind::Village, include_str!("../format-1/village.json")),
    (Kind::Overworld, include_str!("../format-1/region.json")),
    (Kind::Cave, include_str!("../format-1/edited.json")),
    (Kind::Dungeon, include_str!("../format-1/level.json")),
];

#[test]
fn a_stored_map_of_each_kind_opens_whole() {
    for (kind, text) in FORMAT_1 {
        let map = Map::read(text.as_bytes()).unwrap();
        assert!(map.kind() == kind && json(&map) == text.parse::<Value>().unwrap(), "{kind}");
    }
}

fn with_stored_files() -> Folder {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1");
    let folder = Folder::new();
    for entry in std::fs::read_dir(stored).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[test]
fn stored_files_of_every_other_sort_still_work() {
    let folder = with_stored_files();
    let report = |line: &str| -> Value {
        serde_json::from_slice(&folder.run(&format!("{line} --report -o out.svg")).stdout).unwrap()
    };
    assert_eq!(report("render carrier.svg --style style.toml")["rooms"], 1);
    assert_eq!(report("--inhabitants inhabitants.toml")["rooms"], 12);
    assert_eq!(report("journey --seed 1 --patterns patterns.toml")["kind"], "journey");
    assert_eq!(report("skirmish --seed 1 --rules rules.toml")["kind"], "skirmish");
    assert_eq!(report("--from brief.md")["rooms"], 7);
    assert_eq!(report("render edited.json --style paint.toml")["kind"], "cave");
    let own = "--setting setting.toml --inhabitants props.toml --language language.toml";
    folder.run(&format!("--seed 1 {own} -o out.md -o out.json"));
    for words in ["Otter Ford", "oath ring", "Spear 55%", "Ausgänge"] {
        assert!(folder.text("out.md").contains(words), "{words}");
    }
    assert!(folder.text("out.json").contains("prop.own"));
}

/// It has the files that `edited.json` was keyed from.
pub fn editor() -> Editor {
    let setting = Setting::read("setting.toml", include_bytes!("../format-1/setting.toml"));
    let inhabitants = Inhabitants::read("props.toml", include_bytes!("../format-1/props.toml"));
    Editor::new().with_setting(setting.unwrap()).with_inhabitants(inhabitants.unwrap())
}

#[test]
fn each_stored_change_can_still_be_made() {
    let map = Map::read(include_bytes!("../format-1/edited.json")).unwrap();
    for line in include_str!("../format-1/changes.jsonl").lines() {
        let edited = editor().apply(&map, &serde_json::from_str(line).unwrap());
        assert!(*edited.unwrap_or_else(|error| panic!("{line}: {error}")).map() != map, "{line}");
    }
}

#[test]
fn a_stored_gallery_remembers_its_settings() {
    let folder = with_stored_files();
    std::fs::rename(folder.path("gallery-with-settings.json"), folder.path("cavegen-gallery.json"))
        .unwrap();
    let ledger = || folder.text("cavegen-gallery.json").parse::<Value>().unwrap();
    let stored = ledger();
    folder.run("gallery --month 2027-02 -o .");
    assert_eq!(ledger()["months"]["2027-01"], stored["months"]["2027-01"]);
    assert_eq!(ledger()["months"]["2027-02"]["settings"], stored["settings"]);
}

#[test]
fn stored_files_read_alike_from_windows_and_with_their_keys_in_capitals() {
    let line = "--seed 1 --from brief.md --setting setting.toml --inhabitants props.toml \
                --language language.toml --style paint.toml -o out.svg";
    let clean = with_stored_files();
    clean.run(line);
    let shout = |line: &str| match line.split_once(" = ").or(line.split_once(": ")) {
        Some((key, _)) if !key.contains([' ', '{']) => line.replacen(key, &key.to_uppercase(), 1),
        _ => line.to_owned(),
    };
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| text.into(), |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        let folder = with_stored_files();
        for name in ["brief.md", "setting.toml", "props.toml", "language.toml", "paint.toml"] {
            let typed: String =
                folder.text(name).lines().map(|line| shout(line) + "\r\n").collect();
            std::fs::write(folder.path(name), encode(&format!("\u{feff}{typed}"))).unwrap();
        }
        folder.run(line);
        assert!(folder.read("out.svg") == clean.read("out.svg"));
    }
}

#[test]
fn a_stored_gallery_keeps_its_months_and_knows_its_maps() {
    let folder = with_stored_files();
    let december = || {
        let ledger: Value = folder.text("cavegen-gallery.json").parse().unwrap();
        ledger["months"]["2026-12"].clone()
    };
    let stored = december();
    folder.run("gallery --month 2027-01 --config gallery.toml -o .");
    assert_eq!(december(), stored);
    assert!(folder.text("archive.html").contains("December 2026"));

    // With other digests, the month's saved maps would be replaced by new ones from their seeds.
    folder.run("gallery --month 2026-12 --config gallery.toml -o .");
    let digests = |month: &Value| [0, 1].map(|card| month["cards"][card]["inputs"].clone());
    assert!(digests(&stored).iter().all(Value::is_string));
    assert_eq!(digests(&december()), digests(&stored));
}

#[test]
fn a_stored_map_reads_alike_from_windows_and_in_capitals() {
    fn shout(value: &mut Value, is_geometry: bool) {
        const NAMES: [&str; 9] =
            ["format", "kind", "role", "form", "rank", "category", "theme", "show", "scale"];
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| shout(item, false)),
            Value::Object(fields) => fields
                .iter_mut()
                .filter(|(key, _)| *key != "recipe")
                .for_each(|(key, field)| match field {
                    Value::String(name) if is_geometry || NAMES.contains(&key.as_str()) => {
                        *name = name.to_uppercase()
                    }
                    _ => shout(field, key == "geometry"),
                }),
            _ => {}
        }
    }
    for (kind, text) in FORMAT_1 {
        let mut loud: Value = text.parse().unwrap();
        shout(&mut loud, false);
        let typed = format!("\u{feff}{loud:#}").replace('\n', "\r\n");
        assert!(
            Map::read(typed.as_bytes()).unwrap() == Map::read(text.as_bytes()).unwrap(),
            "{kind}"
        );
    }
}

#[test]
fn every_kind_draws_in_every_style_and_has_every_format_or_says_why_not() {
    FORMAT_1.par_iter().for_each(|&(kind, text)| {
        let map = Map::read(text.as_bytes()).unwrap();
        let mut pictures = std::collections::BTreeSet::new();
        for name in Style::names() {
            let sheet = Sheet::new().style(Style::named(name).unwrap()).dpi(20);
            assert!(pictures.insert(render(&sheet, &map, Format::Png)), "{kind} in {name}");
        }
        for &format in Format::ALL {
            let is_offered = match format {
                Format::Dd2vtt | Format::Uvtt | Format::Foundry => {
                    matches!(kind, Kind::Cave | Kind::Dungeon)
                }
                Format::Warzone => kind == Kind::Skirmish,
                _ => true,
            };
            let per_cell = if format == Format::Foundry { 20 } else { 2 };
            match Sheet::new().px_per_cell(per_cell).render(&map, format) {
                Ok(output) => {
                    assert!(is_offered && output.bytes().len() > 100, "{kind} as {format}")
                }
                Err(error) => assert!(!is_offered && error.hint().is_some(), "{kind} as {format}"),
            }
        }
    });
}

#[test]
fn every_flag_is_still_taken() {
    let folder = Folder::new();
    for line in include_str!("../format-1/flags.txt").lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let help = String::from_utf8(folder.run(&format!("{command} --help")).stdout).unwrap();
        let words: Vec<&str> = help.split([' ', ',', '\n', '[']).collect();
        for flag in flags.split_whitespace() {
            assert!(words.contains(&flag), "cavegen {command} {flag}");
        }
    }
}

#[test]
fn help_is_short_and_the_manual_and_completions_have_every_option() {
    let folder = Folder::new();
    let printed = |line: &str| String::from_utf8(folder.run(line).stdout).unwrap();
    let help = printed("--help");
    assert!(help.lines().count() < 60 && help.contains("Examples:"), "{help}");
    folder.run("man -o .");
    let pages: String =
        folder.names().iter().map(|name| folder.text(name).replace("\\-", "-")).collect();
    folder.run("man -o share/man1");
    assert_eq!(folder.text("share/man1/cavegen.1"), folder.text("cavegen.1"));
    let completions = printed("completions bash");
    for option in Recipe::OPTIONS.iter().chain(Sheet::OPTIONS) {
        let flag = format!("--{}", option.name());
        assert!(pages.contains(&flag) && completions.contains(&flag), "{flag}");
    }
}
