//! Worlds at the scale of a hex crawl, and parts of worlds.

use crate::shell::Folder;
use crate::support::{Saved, render, sweep, text, words_in};
use cavegen::{Audience, Format, Grid, Land, Map, Recipe, Sheet};
use geo::{Densify, Euclidean};
use std::collections::BTreeSet;

fn region(size: &str, scale: &str) -> Recipe {
    Recipe::overworld().set("size", size).unwrap().set("scale", scale).unwrap()
}

fn people(saved: &Saved) -> usize {
    let count =
        |note: &str| note.split(' ').next().unwrap().replace(',', "").parse::<usize>().unwrap();
    saved.with_role("town").iter().map(|town| count(town.text("note"))).sum()
}

#[test]
fn a_region_is_one_thinly_peopled_country_with_one_climate() {
    for recipe in [region("48x36", "1mi"), region("120x144", "0.5km")] {
        sweep(&recipe, 6, |saved| {
            let rows = saved.json["grids"]["biome"].as_array().unwrap();
            let biomes: BTreeSet<char> =
                rows.iter().flat_map(|row| row.as_str().unwrap().chars()).collect();
            assert!(biomes.is_disjoint(&"dijtuv".chars().collect()), "{}: {biomes:?}", saved.name);
            assert_eq!(saved.with_role("nation").len(), 1, "{}", saved.name);
            assert!((1_000..8_000).contains(&people(saved)), "{}: {}", saved.name, people(saved));
            assert!(saved.with_role("town").iter().any(|own| own.text("rank") == "hamlet"));
            assert!(!saved.with_role("place").is_empty(), "{}", saved.name);
        });
    }
}

#[test]
fn people_and_nations_grow_with_the_extent() {
    let [small, middle, large] = ["0.4km", "3km", "10km"]
        .map(|scale| Saved::of(&region("180x120", scale).generate().unwrap()));
    assert!(5 * people(&small) < people(&middle) && 2 * people(&middle) < people(&large));
    assert!(small.with_role("nation").len() < large.with_role("nation").len());
}

#[test]
fn most_hexes_hold_something_and_the_gazetteer_has_times_and_encounters() {
    sweep(&region("120x144", "0.5km"), 4, |saved| {
        let gazetteer = text(&saved.map, Format::Markdown);
        let hexes: Vec<&str> = gazetteer
            .lines()
            .filter(|row| row.starts_with("| ") && row.as_bytes()[2].is_ascii_digit())
            .collect();
        let empty = hexes.iter().filter(|row| row.ends_with("|  |")).count();
        assert!(
            hexes.len() > 80 && 3 * empty < hexes.len(),
            "{}: {empty} of {}",
            saved.name,
            hexes.len()
        );
        let finds: Vec<&str> = saved.with_role("find").iter().map(|own| own.text("note")).collect();
        assert_eq!(finds.iter().collect::<BTreeSet<_>>().len(), finds.len());
        for part in
            ["On foot: ", "32 km a day", "## Encounters: Road (d6)", "## Encounters: Forest (d6)"]
        {
            assert!(gazetteer.contains(part), "{}: {part}", saved.name);
        }
        let theirs = render(&Sheet::new().view(Audience::Player), &saved.map, Format::Markdown);
        let theirs = String::from_utf8(theirs).unwrap();
        let sites = saved.with_role("site").into_iter().map(|own| own.text("name"));
        assert!(
            finds.into_iter().chain(sites).chain(["Encounters"]).all(|own| !theirs.contains(own))
        );
        assert!(Map::read(saved.map.to_json().as_bytes()).unwrap() == saved.map);
    });
}

#[test]
fn a_walk_takes_its_length_over_the_pace_of_its_ground() {
    let town = |name: &str, x: f64| {
        format!(
            r#"{{"id":"{name}","role":"town","name":"{name}","geometry":{{"type":"Point","coordinates":[{x},1.5]}}}}"#
        )
    };
    let road = r#"{"id":"r","role":"road","geometry":{"type":"LineString","coordinates":[[0.5,1.5],[12.5,1.5]]}}"#;
    let (row, towns) =
        ("#".repeat(25), [town("A", 0.5), town("B", 12.5), town("C", 24.5)].join(","));
    let map = format!(
        r#"{{"format":"cavegen","version":1,"kind":"overworld","scale":"1km","grids":{{"land":["{row}","{row}","{row}"]}},"features":[{towns},{road}]}}"#
    );
    let gazetteer = text(&Map::read(map.as_bytes()).unwrap(), Format::Markdown);
    assert!(gazetteer.contains("On foot: A, 3 hours; C, 4 hours."), "{gazetteer}");
}

#[test]
fn rivers_never_run_along_the_frame() {
    for recipe in [
        region("120x144", "0.5km"),
        Recipe::overworld().land(Land::Coast),
        Recipe::overworld().sea(0.0),
    ] {
        sweep(&recipe, 5, |saved| {
            let rows = saved.json["grids"]["land"].as_array().unwrap();
            let (width, height) = (rows[0].as_str().unwrap().len() as f64, rows.len() as f64);
            for river in saved.with_role("river") {
                let line = Euclidean.densify(river.line(), 1.0);
                let by_frame = line
                    .points()
                    .filter(|at| at.x().min(at.y()).min(width - at.x()).min(height - at.y()) < 3.0);
                assert!(by_frame.count() <= 5, "{}: {}", saved.name, river.text("id"));
            }
        });
    }
}

#[test]
fn a_crop_has_the_places_of_its_part_in_the_hexes_that_they_had() {
    let saved = Saved::of(&Recipe::overworld().generate().unwrap());
    let whole = Sheet::new().grid(Grid::Hex);
    let part = whole.clone().crop("60, 30, 70x60".parse().unwrap());
    let [all, some] = [&whole, &part]
        .map(|sheet| String::from_utf8(render(sheet, &saved.map, Format::Markdown)).unwrap());
    let svg = render(&part, &saved.map, Format::Svg);
    let drawn = [words_in(&svg, "Town names"), words_in(&svg, "Capital names")].concat();
    let mut inside = 0;
    for town in saved.with_role("town") {
        let is_inside =
            (60.0..130.0).contains(&town.point().x()) && (30.0..90.0).contains(&town.point().y());
        let entry = format!("- **{}** (", town.text("name"));
        let place = |key: &str| {
            key.split_once(&entry).map(|own| own.1.split_once(')').unwrap().0.to_owned())
        };
        assert_eq!(place(&some), place(&all).filter(|_| is_inside));
        assert_eq!(drawn.iter().any(|own| own == town.text("name")), is_inside);
        inside += usize::from(is_inside);
    }
    assert!(inside > 2);
    assert!(Map::read(&svg).unwrap() == saved.map, "the SVG still carries the whole world");
}

#[test]
fn a_crop_is_named_by_a_place_or_refused_with_the_reason() {
    let (folder, map) = (Folder::new(), region("60x40", "10km").generate().unwrap());
    folder.write("w.json", &map.to_json());
    let saved = Saved::of(&map);
    let town = saved.with_role("town")[0].text("name").to_uppercase();
    folder.run(&format!("render w.json --crop {town} --view player -o part.json -o part.svg"));
    assert_eq!(
        Saved::of(&Map::read(&folder.read("part.json")).unwrap()).json["grids"]["land"][0]
            .as_str()
            .unwrap()
            .len(),
        20
    );
    assert!(folder.refusal("render w.json --crop 50,0,20x20 -o a.svg").contains("60x40"));
    assert!(folder.refusal("render w.json --crop 1,2,3 -o a.svg").contains("40,20,60x40"));
    assert!(folder.refusal("render w.json --crop Nowhere -o a.svg").contains("Nowhere"));
    assert!(folder.refusal("--crop 0,0,9x9 -o a.svg").contains("overworld"));
}
