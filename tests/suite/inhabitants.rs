//! Who lives in a cave, where, and the files that say so.

use crate::support::{Feature, Saved, json, sweep};
use cavegen::{Inhabitants, Recipe, Water};
use geo::Area;
use std::collections::{BTreeMap, BTreeSet};

const OWN: &str = r#"situations = ["{chief} broods here."]
[cast]
chief = ["Gorm <b>"]
[rooms.hall]
place = "hall"
names = ["Mead Hall"]
props = ["hearth", "barrels x2"]
notes = ["{chief} sits by the [hearth]."]
"#;

fn settled(name: &str) -> Recipe {
    Recipe::cave().inhabitants(Inhabitants::named(name).unwrap())
}

/// The fewest passages from `start` to each chamber, by id.
fn hops<'a>(saved: &'a Saved, start: &'a Feature) -> BTreeMap<&'a str, usize> {
    let (mut hops, mut ring) = (BTreeMap::from([(start.text("id"), 0)]), vec![start]);
    for count in 1..saved.with_role("chamber").len() {
        ring = ring.iter().flat_map(|chamber| saved.neighbours(chamber)).collect();
        ring.retain(|next| {
            !hops.contains_key(next.text("id")) && hops.insert(next.text("id"), count).is_none()
        });
    }
    hops
}

#[test]
fn use_follows_the_plan() {
    let palisades = sweep(
        &settled("trolls").layout(cavegen::Layout::Chambers).water(Water::Stream),
        16,
        |saved| {
            let (name, chambers) = (&saved.name, saved.with_role("chamber"));
            let public: Vec<&Feature> =
                chambers.iter().copied().filter(|c| !c.is_secret()).collect();
            let used = |purpose: &'static str| {
                public.iter().copied().filter(move |c| c.text("purpose") == purpose)
            };
            let (hall, deepest) =
                (used("hall").next().expect(name), used("deepest").next().expect(name));
            let (from_mouth, from_hall) = (hops(saved, chambers[0]), hops(saved, hall));

            assert_eq!(chambers[0].text("purpose"), "guard", "{name}");
            assert!(!saved.at(hall, "prop.hearth").is_empty(), "no hearth in {name}");
            for other in public[1..].iter().filter(|other| other.text("purpose") != "hall") {
                assert!(
                    other.polygon().unsigned_area() <= hall.polygon().unsigned_area(),
                    "{name}"
                );
                assert!(from_mouth[other.text("id")] <= from_mouth[deepest.text("id")], "{name}");
            }
            for store in used("store") {
                assert_eq!(
                    saved.at(store, "passage").iter().filter(|way| !way.is_secret()).count(),
                    1,
                    "{name}"
                );
            }
            for sleep in used("sleep") {
                assert!(saved.at(sleep, "water").is_empty(), "wet beds in {name}");
                for spare in used("other")
                    .chain(used(""))
                    .filter(|spare| saved.at(spare, "water").is_empty())
                {
                    assert!(
                        from_hall[sleep.text("id")] <= from_hall[spare.text("id")],
                        "far beds in {name}"
                    );
                }
            }
            for midden in used("midden").filter(|midden| {
                [midden, &hall].iter().all(|room| !saved.at(room, "current").is_empty())
            }) {
                assert!(
                    midden.number("height") <= hall.number("height"),
                    "the midden is upstream in {name}"
                );
            }
            f64::from(!saved.at(chambers[0], "palisade").is_empty())
        },
    );
    assert!(palisades.iter().sum::<f64>() >= 0.8 * palisades.len() as f64, "{palisades:?}");
}

#[test]
fn other_inhabitants_leave_the_cave_as_it_was() {
    let ground = |name: &str, seed: &str| {
        let saved = Saved::of(&settled(name).seed(seed).generate().unwrap());
        let natural = saved.features.iter().filter(|f| {
            !["prop", "palisade", "terrain.gate", "rails"].iter().any(|role| f.is(role))
        });
        let shapes: Vec<_> = natural
            // A centrepiece may be changed for one that suits them, in the same place.
            .map(|f| {
                let is_centrepiece =
                    f.json["size"].as_f64() > Some(0.9) && f.json["angle"].is_number();
                (
                    (!is_centrepiece).then(|| f.json["role"].clone()),
                    ["geometry", "height", "at"].map(|key| f.json[key].clone()),
                )
            })
            .collect();
        (saved.json["frame"].clone(), shapes)
    };
    for seed in ["1", "2", "3"] {
        for name in Inhabitants::names() {
            assert!(ground(name, seed) == ground("none", seed), "{name}, seed {seed}");
        }
    }
}

#[test]
fn the_built_ins_use_thirty_symbols_and_none_uses_none() {
    let props = |name: &str| {
        sweep(&settled(name), 2, |saved| {
            saved.with_role("prop").iter().map(|p| p.text("role").to_owned()).collect::<Vec<_>>()
        })
        .concat()
    };
    let all: BTreeSet<String> = Inhabitants::names().into_iter().flat_map(props).collect();
    assert!(Inhabitants::names().len() > 6 && all.len() >= 30, "{all:?}");
    assert_eq!(props("none"), [""; 0]);
}

#[test]
fn a_users_file_is_used_however_it_was_saved() {
    let with = |text: &str| {
        json(
            &Recipe::cave()
                .layout(cavegen::Layout::Chambers)
                .inhabitants(Inhabitants::read("own.toml", text.as_bytes()).unwrap())
                .generate()
                .unwrap(),
        )
    };
    assert!(with(OWN).to_string().contains("Gorm <b> sits by the hearth."));
    assert_eq!(with(&format!("\u{feff}{}", OWN.replace('\n', "\r\n"))), with(OWN));
}

#[test]
fn nobody_in_a_note_marked_no_talk_gives_a_clue() {
    let file = r#"situations = ["Robbers live here."]
tellings = ["{speaker} blabs that {fact}."]
[roster.robbers]
name = "robbers"
count = [2, 3]
talks = true
[rooms.hall]
place = "hall"
names = ["Hall"]
notes = [["someone snores", "{robbers} sleep here."MARK]]
[[plots]]
hook = "{prize} is lost."
cast = { prize = "the horn" }
[plots.rooms.hoard]
place = "deepest"
names = ["Hoard"]
notes = ["{@prize} lies here."]
"#;
    let blabs = |mark| {
        let folk = Inhabitants::read("own.toml", file.replace("MARK", mark).as_bytes()).unwrap();
        (0..4).any(|seed| {
            let recipe = Recipe::cave().seed(seed.to_string()).inhabitants(folk.clone());
            json(&recipe.generate().unwrap()).to_string().contains("blabs")
        })
    };
    assert!(blabs(""));
    assert!(!blabs(r#", "no-talk""#));
}

#[test]
fn each_mistake_gets_its_line_and_a_suggestion() {
    let cases = [
        ("\"hall\"\n", "\"hal\"\n", 5, "`hall`"),
        ("names", "nmes", 6, "`names`"),
        ("\"hearth\",", "\"harth\",", 7, "`hearth`"),
        ("[hearth]", "[barels]", 8, "`barrels`"),
        ("{chief} sits", "{cheif} sits", 8, "`chief`"),
        ("{chief} broods", "{chief broods", 1, "{slot}"),
        ("\"Mead Hall\"", "“Mead Hall”", 6, "straight"),
    ];
    for (old, new, line, hint) in cases {
        let error =
            Inhabitants::read("own.toml", OWN.replacen(old, new, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("own.toml:{line}: ")), "{error}");
        assert!(error.hint().unwrap().contains(hint), "{error}: {:?}", error.hint());
    }
}

#[test]
fn most_sites_have_a_centrepiece_that_suits_their_inhabitants() {
    let file = format!("centrepieces = ['Dead Tree', 'sphinx']\n{OWN}");
    let recipe =
        Recipe::cave().inhabitants(Inhabitants::read("own.toml", file.as_bytes()).unwrap());
    let has_one = sweep(&recipe, 12, |saved| {
        saved.features.iter().any(|own| own.text("role").ends_with(".dead-tree"))
    });
    assert!(2 * has_one.iter().filter(|&&own| own).count() > has_one.len(), "{has_one:?}");
}

#[test]
fn the_hall_is_not_a_room_that_a_river_fills() {
    let own =
        cavegen::Inhabitants::read("own.toml", include_bytes!("../format-1/inhabitants.toml"));
    for layout in [cavegen::Layout::River, cavegen::Layout::Sea] {
        let recipe = cavegen::Recipe::cave().layout(layout).inhabitants(own.clone().unwrap());
        crate::support::sweep(&recipe, 12, |saved| {
            assert!(!saved.with_role("prop.barrels").is_empty(), "{}", saved.name);
        });
    }
}
