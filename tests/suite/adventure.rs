//! The situation, the lines to read aloud, the roster, the alarm and the rumours.

use crate::support::{cave, formats_for_rooms, json, render, render_small, reopen, text, words_in};
use cavegen::{Audience, Brief, Format, Key, Map, Recipe, Sheet};
use lopdf::Document;
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

const STATS: &str = "\nSTR 17   CON\u{a0}12\n\n```\n# Bite\t  1d6 <b>\n  ````  ";

fn room(number: u32, left: u32) -> Value {
    let right = left + 6;
    json!({"id": format!("c{number}"), "role": "chamber", "label": number.to_string(),
        "geometry": {"type": "Polygon",
            "coordinates": [[[left, 0], [right, 0], [right, 6], [left, 6], [left, 0]]]}})
}

fn den() -> Value {
    let (mut porch, mut lair) = (room(1, 0), room(2, 6));
    (porch["name"], porch["aloud"]) = ("Porch".into(), "Wind *howls*.\n> 1. It stops.".into());
    (porch["note"], lair["aloud"]) = ("Gorp waits.".into(), "Marrow litters it.".into());
    let mouth = json!({"id": "in", "role": "entrance",
        "geometry": {"type": "LineString", "coordinates": [[0, 2], [0, 4]]}});
    json!({"format": "cavegen", "version": 1, "kind": "cave", "title": "Den",
        "situation": "Trolls squat here.\nExits: none is safe.",
        "roster": [
            {"name": "2 Heads", "danger": "deadly", "morale": "never flees", "tactics": "Hurls [rocks].",
             "posts": [{"room": "c1", "count": 1}, {"room": "c9", "count": 7}, {"room": "c2", "count": 4}],
             "stats": STATS},
            {"name": "Imp", "posts": []}],
        "alarm": ["Gongs ring.", "- Size: all flee."],
        "rumours": [{"text": "Gold | glitters (false)", "true": true}, {"text": "Nobody is in.", "true": false}],
        "encounters": ["Bats"],
        "features": [porch, lair, mouth]})
}

/// The text of each page, without its spaces.
pub fn pages(sheet: &Sheet, map: &Map) -> Vec<String> {
    let pdf = Document::load_mem(&render(sheet, map, Format::Pdf)).unwrap();
    let text = |&page: &u32| pdf.extract_text(&[page]).unwrap().split_whitespace().collect();
    pdf.get_pages().keys().map(text).collect()
}

fn from_brief(key: &str) -> Value {
    let brief = Brief::read("key.md", key.as_bytes()).unwrap_or_else(|e| panic!("{e} in {key}"));
    json(&Recipe::cave().from(brief).generate().unwrap())
}

#[test]
fn the_sheet_starts_with_the_situation_and_runs_each_entry_in() {
    let map = reopen(&den());
    let key = words_in(&render(&Sheet::new(), &map, Format::Svg), "Key").join(" ");
    assert!(key.starts_with("Situation. Trolls squat here."), "{key}");
    assert!(
        key.ends_with("1. Porch. Wind *howls*. > 1. It stops. Gorp waits. 2. Marrow litters it.")
    );
    let names = render(&Sheet::new().key(Key::Names), &map, Format::Svg);
    assert_eq!(words_in(&names, "Key"), ["1. Porch"]);
    assert!(map.situation().unwrap().starts_with("Trolls"));
    assert_eq!(map.rooms()[1].aloud(), Some("Marrow litters it."));
}

/// A cave of twelve rooms, with so many characters to read aloud and of note in each.
fn wordy(seed: &str, aloud: usize, note: usize) -> Map {
    let words = |text: &str, count| text.chars().cycle().take(count).collect::<String>();
    let prose = "Three guards sit by the fire, and one of them has the key to the cellar. ";
    let mut saved = json(&cave(seed));
    (saved["hook"], saved["situation"]) = (words(prose, 200).into(), words(prose, 400).into());
    saved["key_room"] = (430 + 12 * (aloud + note + 42)).into();
    for feature in saved["features"].as_array_mut().unwrap() {
        feature.as_object_mut().unwrap().retain(|key, _| key != "note" && key != "aloud");
        if feature["role"] == "chamber" {
            feature["aloud"] = words("Water drips from the roof. ", aloud).into();
            feature["note"] = words(prose, note).into();
        }
    }
    reopen(&saved)
}

#[test]
fn a_usual_key_fits_and_a_longer_one_drops_its_lines_to_read_aloud_first() {
    let drawn = |map: &Map, page: &str| {
        let output = Sheet::new().set("page", page).unwrap().render(map, Format::Svg).unwrap();
        (words_in(output.bytes(), "Key").join(" "), output.warnings().join(" "))
    };
    for (seed, page) in [("1", "a4"), ("2", "letter"), ("3", "letter")] {
        let (key, warnings) = drawn(&wordy(seed, 110, 190), page);
        assert!(key.contains("drips") && !warnings.contains("not fit"), "{seed}: {warnings}");
    }
    let long = wordy("1", 400, 190);
    let (key, warnings) = drawn(&long, "a4");
    assert!(!key.contains("drips") && key.contains("Situation.") && key.contains("cellar"));
    assert!(key.ends_with("The lines to read aloud do not fit this page."), "{key}");
    assert!(warnings.contains("its lines to read aloud are not on the sheet"), "{warnings}");
    assert!(pages(&Sheet::new(), &long)[1].contains("Waterdrips"));
    assert!(drawn(&wordy("1", 110, 600), "a4").0.contains("Names only"));
}

#[test]
fn the_booklet_has_the_roster_the_alarm_and_the_rumours() {
    let key = &pages(&Sheet::new().booklet(true), &reopen(&den()))[1];
    let mut rest = key.as_str();
    for words in [
        "Situation.Trolls",
        "Gorpwaits.Size:",
        "Roster2Heads.Where:1inroom1;4inroom2.Danger:deadly.Morale:neverflees.Tactics:Hurls[rocks].",
        "STR17CON12```#Bite1d6<b>````Imp.",
        "AlarmGongsring.",
        "Rumours(d2)1Gold|glitters(false)(true)2Nobodyisin.(false)",
        "Wanderingencounters(d1)1Bats",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no {words} in {key}")).1;
    }
}

#[test]
fn players_get_none_of_it() {
    let mut bare = den();
    let of_gm = ["situation", "roster", "alarm", "rumours"];
    bare.as_object_mut().unwrap().retain(|key, _| !of_gm.contains(&key.as_str()));
    for feature in bare["features"].as_array_mut().unwrap() {
        feature.as_object_mut().unwrap().remove("aloud");
    }
    for view in [Audience::Player, Audience::Table] {
        let sheet = Sheet::new().view(view).px_per_cell(4);
        // A tabletop's module holds the key, in a journal that only the GM can open.
        for format in
            formats_for_rooms().filter(|&own| (own, view) != (Format::Foundry, Audience::Table))
        {
            let [whole, bare] =
                [&den(), &bare].map(|own| render_small(&sheet, &reopen(own), format));
            assert!(whole == bare, "{format} for {view}");
        }
    }
}

#[test]
fn markdown_keeps_users_text_as_text() {
    let key = text(&reopen(&den()), Format::Markdown);
    let count = |is: fn(&Event) -> bool| Parser::new(&key).filter(is).count();
    assert_eq!(count(|event| matches!(event, Event::Start(Tag::Heading { .. }))), 10, "{key}");
    assert_eq!(count(|event| matches!(event, Event::Start(Tag::BlockQuote(_)))), 2, "{key}");
    assert_eq!(count(|event| matches!(event, Event::Start(Tag::CodeBlock(_)))), 1, "{key}");
    assert_eq!(
        count(|event| matches!(event, Event::InlineHtml(_) | Event::Start(Tag::Emphasis))),
        0
    );
}

#[test]
fn markdown_in_any_language_is_a_brief_that_loses_nothing() {
    let mut wanted = den();
    wanted["roster"][0]["posts"].as_array_mut().unwrap().remove(1);
    for language in cavegen::Language::names() {
        let sheet = Sheet::new().set("language", language).unwrap();
        let again =
            from_brief(str::from_utf8(&render(&sheet, &reopen(&den()), Format::Markdown)).unwrap());
        for field in ["hook", "situation", "roster", "alarm", "rumours", "encounters"] {
            assert_eq!(again[field], wanted[field], "{field} in {language}");
        }
        for before in &wanted["features"].as_array().unwrap()[..2] {
            let mut features = again["features"].as_array().unwrap().iter();
            let after = features.find(|own| own["id"] == before["id"]).unwrap();
            assert_eq!([&after["aloud"], &after["note"]], [&before["aloud"], &before["note"]]);
        }
    }
}

#[test]
fn a_roster_can_be_typed_by_hand() {
    let rooms = "## 1. Porch\nA bear.\n\n> Not first.\n\nExits: the outside\n\n";
    let map = from_brief(&format!(
        "{rooms}## RUMORS\n1. It sleeps (False).\n2. It is old\n\n## roster\n### Bear\nWhere: Porch\ndanger: high\n"
    ));
    assert_eq!(
        map["roster"],
        json!([{"name": "Bear", "posts": [{"room": "c1", "count": 1}], "danger": "high"}])
    );
    assert_eq!(
        map["rumours"],
        json!([{"text": "It sleeps", "true": false}, {"text": "It is old", "true": true}])
    );
    assert_eq!(reopen(&map).rooms()[0].chamber.note(), Some("A bear.\nNot first."));

    let lost = format!("{rooms}## Roster\n### Bear\n- Where: 2 in room 7\n");
    let error = Brief::read("key.md", lost.as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "key.md:10: the roster names `7`, and there is no such room");
}
