//! What a program can read from a map and from the lists of options.

use crate::shell::Folder;
use crate::support::{Saved, json, text};
use cavegen::report::Measures;
use cavegen::{DoorForm, Format, Geometry, Import, Kind, OptionType, Recipe, Sheet};
use std::collections::BTreeSet;

#[test]
fn features_are_those_of_the_saved_map() {
    for kind in [Kind::Cave, Kind::Dungeon, Kind::Journey] {
        let map = Recipe::new(kind).seed("5").generate().unwrap();
        let saved = json(&map);
        assert_eq!(map.to_json(), text(&map, Format::Json));
        assert_eq!(saved["frame"], serde_json::json!(map.frame()));
        assert_eq!(map.features().len(), saved["features"].as_array().unwrap().len());
        for (own, stored) in map.features().zip(saved["features"].as_array().unwrap()) {
            let words = [Some(own.id()), Some(own.role()), own.label(), own.name(), own.note()];
            assert_eq!(
                words,
                ["id", "role", "label", "name", "note"].map(|key| stored[key].as_str())
            );
            assert_eq!(
                (own.is_secret(), own.height()),
                (stored["secret"] == true, stored["height"].as_f64())
            );
            let coordinates = match own.geometry() {
                Geometry::Point(at) => serde_json::json!(at),
                Geometry::Line(points) => serde_json::json!(points),
                Geometry::Polygon(rings) => rings
                    .iter()
                    .map(|ring| serde_json::json!([&ring[..], &ring[..1]].concat()))
                    .collect(),
                other => panic!("{other:?}"),
            };
            assert_eq!(coordinates, stored["geometry"]["coordinates"]);
        }
    }
}

#[test]
fn rooms_lead_where_their_passages_do() {
    let saved = Saved::of(&Recipe::cave().seed("5").generate().unwrap());
    let rooms = saved.map.rooms();
    assert_eq!(rooms.len(), 12);
    for room in rooms {
        let onward = room.exits.iter().flat_map(|exit| &exit.leads_to);
        let ids: BTreeSet<&str> =
            onward.filter(|end| end.is("chamber")).map(|end| end.id()).collect();
        let touching = saved.neighbours(saved.with_id(room.chamber.id()));
        assert_eq!(ids, touching.iter().map(|end| end.text("id")).collect());
    }
}

#[test]
fn walls_and_doors_lie_where_they_were_drawn() {
    let map =
        Import::new().read(b"##########\n#..#..#..#\n#@.+..S..#\n##########").unwrap().into_map();
    let [wall] = &map.walls()[..] else { panic!("not one wall") };
    let length: f64 =
        wall.windows(2).map(|side| (side[0][0] - side[1][0]).hypot(side[0][1] - side[1][1])).sum();
    assert_eq!((wall.first(), length), (wall.last(), 24.0));
    let doors: Vec<_> = map.doors().iter().map(|door| (door.span[0][0], door.form)).collect();
    assert_eq!(doors, [(3.5, Some(DoorForm::Plain)), (6.0, None)]);
}

#[test]
fn each_options_range_default_and_choices_are_true() {
    for option in Recipe::OPTIONS {
        let name = option.name();
        let recipe = Recipe::new(*Kind::ALL.iter().find(|kind| kind.takes(&name)).unwrap());
        assert!(option.choices().iter().all(|choice| recipe.clone().set(&name, choice).is_ok()));
        assert!(option.value_type() != OptionType::Choice || option.choices().len() > 1);
        if let Some(range) = option.range() {
            let over = recipe.clone().set(&name, &(range.end().floor() + 1.0).to_string()).unwrap();
            assert!(
                over.generate_all().unwrap_err().to_string().contains("out of range"),
                "{name}"
            );
        }
    }
    for option in Recipe::OPTIONS.iter().chain(Sheet::OPTIONS).chain(Import::OPTIONS) {
        let Some(value) = option.default_value() else { continue };
        let told = [format!("default {value})"), format!("{value} (default)")];
        assert!(told.iter().any(|words| option.help().contains(words)), "{}", option.help());
    }
}

#[test]
fn completions_offer_the_choices() {
    let script = String::from_utf8(Folder::new().run("completions bash").stdout).unwrap();
    for choices in ["chambers warren cavern maze", "ruled rough", "gm player table", "parchment"] {
        assert!(script.contains(choices), "{choices}");
    }
}

#[test]
fn each_kind_has_measures_of_its_own() {
    for &kind in Kind::ALL {
        let saved = Saved::of(&Recipe::new(kind).seed("5").generate().unwrap());
        let (role, count) = match saved.map.measures() {
            Measures::Site(site) => ("chamber", site.rooms),
            Measures::World(world) => ("town", world.towns),
            Measures::Arena(Some(arena)) => {
                ("tower", arena.teams.iter().map(|team| team.towers).sum())
            }
            Measures::Skirmish(skirmish) => ("base", skirmish.players.len()),
            Measures::Journey(journey) => ("node", journey.nodes),
            Measures::Village(village) => ("field", village.fields),
            other => panic!("{other:?}"),
        };
        assert!(count > 0 && count == saved.with_role(role).len(), "{kind}");
    }
}
