//! Every reader, given sound files with random damage. It must refuse them with a message, or give
//! something that draws and saves.

use crate::release::editor;
use crate::support::{Dice, json, reopen, try_cases};
use cavegen::{
    Audience, BaseMap, Brief, Cells, Change, Format, Import, Inhabitants, Language, Map, Patterns,
    Recipe, Result, Rules, Setting, Sheet, Style, Walls,
};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::ops::Range;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "3",
    "7",
    "0.001",
    "0.5",
    "20",
    "100",
    "255",
    "499",
    "4999",
    "4294967295",
    "1e308",
    "nan",
];
const TEXTS: [&str; 10] = ["", " ", "{", "{name}", "é", "<&\\\"", "none", "\\u0000", "\\n", "Я"];
const CHARACTERS: &str = "#.+S~@<>^i0123 \t\n\"[]{},=-é\u{feff}";

/// The runs of characters that `belongs` accepts.
fn runs(text: &str, belongs: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let start = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    let found = text.split(|c| !belongs(c)).filter(|run| !run.is_empty());
    found.map(|run| start(run)..start(run) + run.len()).collect()
}

/// Most changes keep the syntax whole, so that they reach the checks behind it.
fn mutate(text: &mut String, dice: &mut Dice) {
    let is_word = |c: char| c.is_alphabetic() || "-._".contains(c);
    let numbers = || {
        let mut found = runs(text, |c| c.is_ascii_digit() || c == '.');
        found.retain(|run| text[run.clone()].starts_with(|c: char| c.is_ascii_digit()));
        found
    };
    let quoted = || runs(text, |c| c != '"').into_iter().skip(1).step_by(2).collect();
    let characters = || text.char_indices().map(|(at, c)| at..at + c.len_utf8()).collect();
    let way = dice.random_range(0..10);
    let places: Vec<Range<usize>> = match way {
        0..=2 => numbers(),
        3 => runs(text, is_word),
        4 | 5 => quoted(),
        6 | 7 => runs(text, |c| c != '\n'),
        _ => characters(),
    };
    let Some(place) = places.choose(dice).cloned() else { return };
    let (own, other) = (&text[place.clone()], &text[places.choose(dice).unwrap().clone()]);
    let replacement = match way {
        0 => NUMBERS.choose(dice).unwrap().to_string(),
        1 => (own.parse().unwrap_or(0.0) + f64::from(dice.random_range(-3..=3))).to_string(),
        4 => TEXTS.choose(dice).unwrap().to_string(),
        6 => String::new(),
        7 => format!("{own}\n{other}"),
        8 => CHARACTERS
            .chars()
            .nth(dice.random_range(0..CHARACTERS.chars().count()))
            .into_iter()
            .collect(),
        _ => other.to_owned(),
    };
    text.replace_range(place, &replacement);
}

/// Gives damaged copies of `samples` to `open`. Some must get past its checks.
fn fuzz(
    count: u32,
    samples: &[impl AsRef<str> + Sync],
    open: impl Fn(&[u8], &mut Dice) -> Result<()> + Sync,
) {
    let accepted = try_cases(count, |_, dice| {
        let mut text = samples.choose(dice).unwrap().as_ref().to_owned();
        let changes = *[1, 1, 2, 3, 6].choose(dice).unwrap();
        (0..changes).for_each(|_| mutate(&mut text, dice));
        if std::env::var_os("CAVEGEN_CASE").is_some() {
            println!("{text}");
        }
        open(text.as_bytes(), dice)
            .inspect_err(|error| assert!(error.to_string().len() > 10))
            .is_ok()
    });
    let count = accepted.iter().filter(|&&is_accepted| is_accepted).count();
    println!("{count} of {} files were accepted", accepted.len());
    assert!(count > 0 || accepted.len() == 1);
}

fn use_map(map: &Map, dice: &mut Dice) -> Result<()> {
    assert!(reopen(&json(map)) == *map);
    assert!(map.report().parse::<serde_json::Value>().unwrap().is_object());
    let style = Style::named(Style::names().choose(dice).unwrap())?;
    let sheet = Sheet::new().style(style).view(*Audience::ALL.choose(dice).unwrap());
    let sheet = sheet.section(map.kind().takes("section")).analysis(map.kind().takes("analysis"));
    sheet.render(map, Format::Svg)?;
    let other = [Format::Markdown, Format::Json, Format::Dd2vtt, Format::Warzone].choose(dice);
    // Not every kind has every format.
    drop(sheet.no_picture(map.kind().takes("no-picture")).render(map, *other.unwrap()));
    Ok(())
}

fn saved_maps() -> Vec<String> {
    crate::release::FORMAT_1.iter().map(|(_, text)| text.to_string()).collect()
}

#[test]
fn other_tools_layouts() {
    fuzz(200, &crate::import::all(), |bytes, dice| {
        let import = Import::new().walls(*Walls::ALL.choose(dice).unwrap());
        use_map(import.read(bytes)?.map(), dice)
    });
}

#[test]
fn dungeon_scrawl_drawings() {
    fuzz(300, &crate::scrawl::all(), |bytes, dice| {
        let mut file = bytes.to_vec();
        if dice.random() {
            file = crate::scrawl::zipped(bytes);
        }
        if dice.random_bool(0.1) && !file.is_empty() {
            let place = dice.random_range(0..file.len());
            file[place] = dice.random();
        }
        use_map(Import::new().read(&file)?.map(), dice)
    });
}

#[test]
fn saved_maps_of_every_kind() {
    fuzz(100, &saved_maps(), |bytes, dice| use_map(&Map::read(bytes)?, dice));
}

#[test]
fn cell_grids() {
    let samples = ["@001\n0#11\n0i1@\n", "@ 0 1 2 3\n0 0 1 2 2\n. . i 1 1\n0 # 0 0 @"];
    fuzz(30, &samples, |bytes, dice| {
        let recipe = Recipe::skirmish().cells(Cells::read("own.txt", bytes)?).wells(1);
        use_map(&recipe.generate()?, dice)
    });
}

#[test]
fn region_grids() {
    let samples = ["..........\n.AAAB..C..\n.AABBB....\n..ABB..DD.\n.......D..\n"];
    fuzz(30, &samples, |bytes, dice| {
        use_map(&Recipe::overworld().from(BaseMap::read("own.txt", bytes)?).generate()?, dice)
    });
}

#[test]
fn styles() {
    let maps: Vec<Map> =
        saved_maps().iter().map(|text| Map::read(text.as_bytes()).unwrap()).collect();
    let samples: Vec<&str> =
        Style::names().iter().map(|name| Style::source(name).unwrap()).collect();
    fuzz(60, &samples, |bytes, dice| {
        let sheet = Sheet::new().style(Style::read("own.toml", bytes)?);
        sheet.render(maps.choose(dice).unwrap(), Format::Svg).map(drop)
    });
}

#[test]
fn patterns() {
    let samples: Vec<&str> =
        Patterns::names().iter().map(|name| Patterns::source(name).unwrap()).collect();
    fuzz(60, &samples, |bytes, dice| {
        let recipe = Recipe::journey().patterns(Patterns::read("own.toml", bytes)?);
        use_map(&recipe.ranks(dice.random_range(1..=3)).generate()?, dice)
    });
}

#[test]
fn briefs() {
    fuzz(60, &crate::briefs::SAMPLES, |bytes, dice| {
        let recipe = [Recipe::cave(), Recipe::dungeon()].choose(dice).unwrap().clone();
        use_map(&recipe.from(Brief::read("own.md", bytes)?).generate()?, dice)
    });
}

#[test]
fn inhabitants() {
    let samples: Vec<&str> =
        Inhabitants::names().iter().filter_map(|name| Inhabitants::source(name).ok()).collect();
    fuzz(60, &samples, |bytes, dice| {
        let recipe = Recipe::dungeon().inhabitants(Inhabitants::read("own.toml", bytes)?);
        use_map(&recipe.seed(dice.random::<u8>().to_string()).generate()?, dice)
    });
}

#[test]
fn settings() {
    fuzz(30, &[crate::settings::GERMAN, Setting::source("folk").unwrap()], |bytes, dice| {
        let recipe = Recipe::dungeon().setting(Setting::read("own.toml", bytes)?);
        use_map(&recipe.seed(dice.random::<u8>().to_string()).generate()?, dice)
    });
}

#[test]
fn rules() {
    fuzz(20, &[Rules::source()], |bytes, dice| {
        let recipe = Recipe::skirmish().rules(Rules::read("own.toml", bytes)?).players(2);
        use_map(&recipe.size("9x9".parse()?).wells(2).generate()?, dice)
    });
}

#[test]
fn props() {
    fuzz(100, &[include_str!("../format-1/props.toml")], |bytes, dice| {
        let recipe = Recipe::cave().rooms(4).inhabitants(Inhabitants::read("own.toml", bytes)?);
        use_map(&recipe.seed(dice.random::<u8>().to_string()).generate()?, dice)
    });
}

#[test]
fn languages() {
    let map = Map::read(EDITED.as_bytes()).unwrap();
    let samples = [include_str!("../format-1/language.toml"), Language::source("fi").unwrap()];
    fuzz(40, &samples, |bytes, _| {
        let sheet = Sheet::new().language(Language::read("own.toml", bytes)?);
        sheet.render(&map, Format::Markdown).and(sheet.render(&map, Format::Svg)).map(drop)
    });
}

const EDITED: &str = include_str!("../format-1/edited.json");
const CHANGES: &str = include_str!("../format-1/changes.jsonl");

#[test]
fn changes_as_the_studio_sends_them() {
    let (map, editor) = (Map::read(EDITED.as_bytes()).unwrap(), editor());
    fuzz(300, &Vec::from_iter(CHANGES.lines()), |bytes, dice| {
        // What is no change at all is serde's to refuse.
        let Ok(change) = serde_json::from_slice(bytes) else {
            return Change::read("", "").map(drop);
        };
        use_map(editor.apply(&map, &change)?.map(), dice)
    });
}

#[test]
fn changes_as_they_are_typed() {
    let (map, editor) = (Map::read(EDITED.as_bytes()).unwrap(), editor());
    let samples = [
        "remove 4",
        "add 2:secret,north,small",
        "link 1-3:locked",
        "link 3-outside",
        "unlink 1-2",
        "resize 2:1.5",
        "reroll 3",
        "hold 2:lake,island,altar",
        "number 3:2",
        "inhabitants cult",
        "rotate 90",
    ];
    fuzz(100, &samples, |bytes, dice| {
        let text = str::from_utf8(bytes).unwrap();
        let (option, value) = text.split_once(' ').unwrap_or((text, ""));
        use_map(editor.apply(&map, &Change::read(option, value)?)?.map(), dice)
    });
}

#[test]
fn changes_to_damaged_maps() {
    let changes: Vec<Change> =
        CHANGES.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let editor = editor();
    fuzz(150, &[EDITED], |bytes, dice| {
        use_map(editor.apply(&Map::read(bytes)?, changes.choose(dice).unwrap())?.map(), dice)
    });
}
