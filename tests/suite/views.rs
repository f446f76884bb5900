//! What each audience sees, and that secrets stay secret.

use crate::support::{
    Picture, Saved, cave, formats_for_rooms, json, render, reopen, sweep, walkable, words_in,
};
use cavegen::{Audience, Format, Map, Recipe, Sheet};
use geo::{Area, Intersects};
use serde_json::Value;

fn seen_by(audience: Audience) -> Sheet {
    Sheet::new().view(audience).dpi(30).px_per_cell(8)
}

fn seen(sheet: &Sheet, map: &Map) -> Saved {
    Saved::of(&Map::read(&render(sheet, map, Format::Json)).unwrap())
}

fn without(saved: &Value, is_deleted: impl Fn(&Value) -> bool) -> Map {
    let mut saved = saved.clone();
    saved["features"].as_array_mut().unwrap().retain(|feature| !is_deleted(feature));
    reopen(&saved)
}

#[test]
fn deleting_the_secrets_changes_no_byte_of_any_player_output() {
    for (recipe, seeds) in [
        (Recipe::cave(), 3),
        (Recipe::cave().rooms(10).secrets(4), 1),
        (Recipe::dungeon().secrets(3), 2),
        (Recipe::dungeon().ruin(0.5), 1),
    ] {
        sweep(&recipe, seeds, |saved| {
            let public = without(&saved.json, |feature| feature["secret"] == true);
            assert_ne!(public, saved.map);
            let whole = seen_by(Audience::Player);
            let tiled = Sheet::new()
                .view(Audience::Player)
                .dpi(10)
                .no_picture(true)
                .set("cell", "1in")
                .unwrap();
            for sheet in [whole.clone().section(true), whole.set("reveal", "1-5").unwrap(), tiled] {
                for format in formats_for_rooms() {
                    assert!(
                        render(&sheet, &saved.map, format) == render(&sheet, &public, format),
                        "{format} of {}",
                        saved.name
                    );
                }
            }
        });
    }
}

#[test]
fn the_handout_carries_no_words_but_the_title() {
    let map = cave("hush-hush");
    let (sheet, gm) = (seen_by(Audience::Player), Saved::of(&map));
    let [svg, json, markdown] = [Format::Svg, Format::Json, Format::Markdown]
        .map(|format| String::from_utf8(render(&sheet, &map, format)).unwrap());
    assert_eq!(markdown, format!("# {}\n", map.title()));
    for word in [
        "hush-hush",
        "recipe",
        "secret",
        "metadata",
        "\"note\"",
        "\"name\"",
        "\"label\"",
        "purpose",
        "hook",
        "prop.cache",
    ] {
        assert!(!svg.contains(word) && !json.contains(word), "{word}");
    }
    assert!(
        ["Numbers", "Key", "Legend", "Letters"]
            .iter()
            .all(|layer| words_in(svg.as_bytes(), layer).is_empty())
    );
    assert_eq!(seen(&sheet, &map).with_role("chamber").len() + 1, gm.with_role("chamber").len());
}

#[test]
fn secrets_are_counted_in_the_rooms_and_hide_nothing_public() {
    for (rooms, asked, hidden) in [(7, None, 0), (8, None, 1), (12, Some(0), 0), (12, Some(6), 6)] {
        let recipe = Recipe::cave().rooms(rooms);
        sweep(&asked.map_or(recipe.clone(), |count| recipe.secrets(count)), 3, |saved| {
            let chambers = saved.with_role("chamber");
            assert_eq!(
                (chambers.len(), chambers.iter().filter(|c| c.is_secret()).count()),
                (rooms as usize, hidden)
            );
            assert_eq!(
                saved.with_role("door").iter().filter(|door| door.is_secret()).count(),
                hidden
            );
            let public = seen(&seen_by(Audience::Player), &saved.map);
            let ways = walkable(&public.floor(), 0.6);
            assert!(
                ways.iter()
                    .any(|way| public.spaces().iter().all(|space| way.intersects(space.polygon()))),
                "{}",
                saved.name
            );
        });
    }
}

#[test]
fn the_table_has_secret_rooms_but_no_traps_or_labels() {
    let map = cave("4");
    let (gm, table) = (Saved::of(&map), seen(&seen_by(Audience::Table), &map));
    let hidden = |saved: &Saved| {
        ["prop.cache", "prop.pit-trap", "prop.snare", "prop.deadfall"]
            .map(|role| saved.with_role(role).len())
            .iter()
            .sum::<usize>()
    };
    assert_eq!((table.with_role("chamber").len(), hidden(&gm), hidden(&table)), (12, 2, 0));
    let svg = render(&seen_by(Audience::Table), &map, Format::Svg);
    assert!(
        ["Numbers", "Letters", "Measures", "Key"]
            .iter()
            .all(|layer| words_in(&svg, layer).is_empty())
    );
    assert!(!String::from_utf8(svg).unwrap().contains("Secret"));
}

#[test]
fn only_explored_chambers_are_revealed() {
    sweep(&Recipe::cave(), 6, |saved| {
        let sheet = Sheet::new().set("reveal", " 1-3, 7").unwrap();
        let shown = seen(&sheet, &saved.map);
        let labels: Vec<&str> =
            shown.with_role("chamber").iter().map(|c| c.text("label")).collect();
        assert_eq!(labels, ["1", "2", "3", "7"]);
        assert!(
            shown.with_role("opening").len() > saved.with_role("opening").len(),
            "nothing trails off in {}",
            saved.name
        );
        assert!(shown.floor().unsigned_area() < 0.7 * saved.floor().unsigned_area());
        let ink = |sheet: Sheet| {
            let picture = Picture::decode(&render(
                &sheet.view(Audience::Player).dpi(30),
                &saved.map,
                Format::Png,
            ));
            picture.grey.iter().map(|&grey| f64::from(255 - grey)).sum::<f64>()
        };
        assert!(ink(sheet) < 0.7 * ink(Sheet::new()));
    });
    let error =
        Sheet::new().set("reveal", "11-13").unwrap().render(&cave("1"), Format::Svg).unwrap_err();
    assert_eq!(error.hint(), Some("its chambers are 1 to 12"));
}

#[test]
fn the_section_agrees_with_the_plan() {
    sweep(&Recipe::cave(), 10, |saved| {
        let words =
            words_in(&render(&Sheet::new().section(true), &saved.map, Format::Svg), "Section");
        let (heights, numbers): (Vec<&String>, Vec<&String>) =
            words.iter().filter(|word| word.len() < 12).partition(|word| word.ends_with('m'));
        let chambers: Vec<_> =
            numbers.iter().map(|number| saved.with_id(&format!("c{number}"))).collect();
        assert!(
            chambers.len() > 1 && numbers[0] == "1" && heights.len() == numbers.len(),
            "{words:?}"
        );
        for (chamber, height) in chambers.iter().zip(heights) {
            assert_eq!(
                height.replace('−', "-"),
                format!("{}\u{a0}m", chamber.number("height")),
                "{}",
                saved.name
            );
        }
        for pair in chambers.windows(2) {
            assert!(
                saved.neighbours(pair[0]).iter().any(|next| next.json == pair[1].json),
                "{}",
                saved.name
            );
        }
    });
    let routeless = without(&json(&cave("1")), |feature| feature["role"] == "route");
    assert_eq!(
        Sheet::new().section(true).render(&routeless, Format::Svg).unwrap().warnings().len(),
        1
    );
}
