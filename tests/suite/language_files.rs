//! The built-in languages' files, and users' own.

use crate::shell::{Folder, said};
use crate::support::render;
use cavegen::{Format, Language, Map, Sheet};
use std::collections::{BTreeMap, BTreeSet};
use toml::{Table, Value};

/// By their table and their English.
pub fn phrases(language: &str) -> BTreeMap<(String, String), Value> {
    let file: Table = Language::source(language).unwrap().parse().unwrap();
    let tables = file.iter().filter_map(|(name, table)| Some((name, table.as_table()?)));
    let phrases = tables.flat_map(|(name, table)| {
        table.iter().map(move |(english, own)| ((name.clone(), english.clone()), own.clone()))
    });
    phrases.collect()
}

pub fn spellings(phrase: &Value) -> Vec<String> {
    let all = phrase.as_array().map_or(std::slice::from_ref(phrase), Vec::as_slice);
    all.iter().map(|own| own.as_str().unwrap().to_owned()).collect()
}

fn key_in(file: &str) -> String {
    let sheet = Sheet::new().language(Language::read("own.toml", file.as_bytes()).unwrap());
    let map = Map::read(include_bytes!("sample.json")).unwrap().to_json();
    let named = map.replacen("\"label\"", "\"name\": \"{depth}\", \"label\"", 1);
    String::from_utf8(render(&sheet, &Map::read(named.as_bytes()).unwrap(), Format::Markdown))
        .unwrap()
}

#[test]
fn every_built_in_language_has_every_phrase_and_no_word_with_two_meanings() {
    let english = phrases("en");
    for language in Language::names() {
        let (own, mut seen) = (phrases(language), BTreeSet::new());
        assert!(own.keys().eq(english.keys()), "{language}");
        for ((table, _), phrase) in &own {
            let is_read_back = ["sides", "ways", "things", "brief"].contains(&table.as_str());
            for word in spellings(phrase).iter().filter(|_| is_read_back) {
                assert!(seen.insert((table, word.to_lowercase())), "{word} in {language}");
            }
        }
        assert!(
            Language::read("copy.toml", Language::source(language).unwrap().as_bytes()).is_ok()
        );
    }
}

#[test]
fn everything_that_a_room_can_hold_has_a_phrase() {
    let known = phrases("en");
    let files = [
        "props",
        "remains",
        "annotations",
        "fixtures",
        "centrepieces/built",
        "centrepieces/natural",
    ];
    for file in files {
        let path = format!("{}/data/{file}.toml", env!("CARGO_MANIFEST_DIR"));
        let symbols: Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
        for (name, symbol) in &symbols {
            let is_door = symbol.get("family").and_then(Value::as_str) == Some("door");
            let names = [symbol["legend"].as_str().unwrap().to_lowercase(), name.replace('-', " ")];
            let table = if is_door { "ways" } else { "things" };
            assert!(
                names.into_iter().any(|own| known.contains_key(&(table.into(), own))),
                "{name}"
            );
        }
    }
}

#[test]
fn a_language_goes_by_its_code_or_either_name() {
    for (typed, code) in [("DE", "de"), ("German", "de"), ("FRANÇAIS", "fr"), (" suomi ", "fi")] {
        assert_eq!(Language::named(typed).unwrap().to_string(), code);
    }
    assert_eq!(Language::named("Deutch").unwrap_err().hint(), Some("did you mean `deutsch`?"));
}

#[test]
fn a_file_falls_back_on_what_it_extends_and_then_on_english() {
    let own =
        "Holds = \"*Drin*\"\n[sheet]\n\"{width} by {depth}\" = \"{depth} tief, {width} breit\"\n";
    let (alone, extended) = (key_in(own), key_in(&format!("extends = \"de\"\n{own}")));
    assert!(alone.contains("**Size:** 16 m tief, 30 breit") && alone.contains("hearth"), "{alone}");
    assert!(extended.contains("**\\*Drin\\*:** Schlafrolle, Feuerstelle"), "{extended}");
}

#[test]
fn a_file_reads_alike_from_windows_and_in_capitals() {
    let own = "extends = \"fr\"\n[sheet]\n\"{width} by {depth}\" = \"{width} x {depth}\"\n";
    let typed =
        format!("\u{feff}{}", own.to_uppercase().replace(" X ", " x ").replace('\n', "\r\n"));
    assert!(key_in(own).contains("30 x 16 m") && key_in(&typed) == key_in(own));
}

#[test]
fn a_mistake_in_a_file_gets_its_line_and_a_suggestion() {
    for (file, line, hint) in [
        ("[legend]\n\"Secret wya\" = \"x\"", 2, "did you mean `Secret way`?"),
        ("[legend]\nExits = \"x\"", 2, "move it under [sheet]"),
        ("\n[legnd]\nDoor = \"x\"", 2, "did you mean `legend`?"),
        ("zzz = \"x\"", 1, "prints every phrase"),
        ("[sheet]\n\n\"to {rooms}\" = \"zu {room}\"", 3, "did you mean `{rooms}`?"),
        ("[sheet]\n\"to {rooms}\" = \"zu\"", 2, "put {rooms}"),
        ("[sheet]\nSize = \"{x}\"", 2, "delete it"),
        ("[sheet]\nSize = []", 2, "give one"),
        ("[sheet]\nSize = 3", 2, "quotes"),
        ("[sheet]\nSize = \"a\"\nSIZE = \"b\"", 3, "delete one"),
        ("[sheet]\nextends = \"de\"", 2, "above the first table"),
        ("extends = \"germen\"", 1, "did you mean `german`?"),
        ("decimal = \"comma\"", 1, "decimal = \",\""),
    ] {
        let error = Language::read("own.toml", file.as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.hint().unwrap().contains(hint), "{error:?}");
    }
}

#[test]
fn the_command_lists_prints_and_takes_languages() {
    let folder = Folder::new();
    let printed = |line: &str| String::from_utf8(folder.run(line).stdout).unwrap();
    assert!(
        printed("languages").lines().any(|line| line.starts_with("fi") && line.ends_with("Suomi"))
    );
    folder.write("own.toml", &printed("languages Spanish").replace("Salidas", "Puertas"));
    let made = folder.run("--rooms 3 --seed 1 --language Deutsch -o a.json");
    assert!(said(&made).contains("--language de "), "{}", said(&made));
    let drawn = folder.run("render a.json --language own.toml -o a.md");
    assert!(
        said(&drawn).contains("--language own.toml") && folder.text("a.md").contains("Puertas:")
    );
    assert!(folder.refusal("--language gone.toml").contains("cannot read gone.toml"));
}

#[test]
fn an_empty_or_pasted_file_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "is empty"),
        ("```toml\nextends = \"de\"\n```", "Markdown"),
        ("decimal = \",\"\nextends =\u{a0}\"de\"", "no-break space"),
    ] {
        let error = cavegen::Language::read("own.toml", text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
