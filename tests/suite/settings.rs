//! Settings: the built-in ones, users' own, and what they can replace.

use crate::support::{Saved, json, sweep};
use cavegen::{Inhabitants, Recipe, Setting};
use std::path::Path;

/// It extends nothing, so all that a key says must come from here.
pub const GERMAN: &str = r#"[words]
cave-title = ["Die Höhle von {town}"]
dungeon-title = ["Die Gruft von {town}"]
treasure = ["ein Ring", "eine Kette"]

[grammar]
wheres = ["im Norden", "im Nordosten", "im Osten", "im Südosten", "im Süden", "im Südwesten", "im Westen", "im Nordwesten", "mittig"]
numbers = ["ein", "zwei", "drei"]

[features.cave]
names = ["Höhle"]
sights = ["Nackter Fels"]

[features.hearth]
sights = ["Ein Feuer brennt {where}"]

[wild]
notes = ["Es zieht."]

[inhabitants.Wichtel]
situations = ["Wichtel stehlen Milch."]

[inhabitants.Wichtel.roster.wichtel]
name = "Wichtel"
count = [2, 3]
stats = """
ST 3   GE 14
  Biss 1W4"""

[inhabitants.Wichtel.rooms.halle]
place = "hall"
names = ["Halle"]
props = ["hearth"]
notes = ["{wichtel} streiten um {treasure}."]
"#;

fn setting(toml: &str) -> Setting {
    Setting::read("own.toml", toml.as_bytes()).unwrap()
}

#[test]
fn every_plot_of_every_built_in_is_told_whole() {
    for name in Setting::names() {
        let own = Setting::named(name).unwrap();
        assert!(own.picks().len() >= if name == "bronze" { 8 } else { 6 });
        for folk in own.picks() {
            let plots = own.inhabitants_source(folk).unwrap().matches("[[plots]]").count() as u32;
            for plot in 1..=plots {
                let recipe =
                    Recipe::cave().setting(own.clone()).inhabitants(own.inhabitants(folk).unwrap());
                let map = json(&recipe.rooms(1 + plot % 3).plot(plot).generate().unwrap());
                let sentences =
                    |key: &str| map[key].as_str().unwrap_or_default().split(". ").count();
                assert!(
                    map["hook"].is_string() && sentences("situation") >= 4,
                    "{name} {folk} {plot}"
                );
                assert_eq!(map["rumours"].as_array().unwrap().len(), 6, "{name} {folk} {plot}");
            }
        }
    }
}

#[test]
fn a_released_name_means_the_inhabitants_of_whichever_setting() {
    for name in ["trolls", "bandits", "beast", "cult", "mine", "barrow", "none"] {
        let folk = Setting::named("folk").unwrap();
        let with = |own: Inhabitants| {
            json(
                &Recipe::cave().rooms(3).setting(folk.clone()).inhabitants(own).generate().unwrap(),
            )
        };
        assert_eq!(with(Inhabitants::named(name).unwrap()), with(folk.inhabitants(name).unwrap()));
    }
    let recipe =
        Recipe::cave().set("setting", "folk").unwrap().set("inhabitants", "chaos").unwrap();
    assert!(recipe.generate().unwrap_err().to_string().contains("`chaos` in the setting folk"));
}

#[test]
fn a_printed_setting_is_the_same_as_the_built_in() {
    for name in Setting::names() {
        let features = |own: Setting| {
            json(&Recipe::dungeon().setting(own).generate().unwrap())["features"].clone()
        };
        assert_eq!(
            features(setting(Setting::source(name).unwrap())),
            features(Setting::named(name).unwrap())
        );
    }
}

#[test]
fn a_file_replaces_the_lists_that_it_gives() {
    let base = "extends = 'bronze'\n[words]\ncoin = ['ten cowries']\ntown = ['Applegarth', 'Stagholt']\nnation = ['Osmark']\n";
    let own = "extends = 'base.toml'\n[words]\ntreasure = ['a zebra hide']\nman = ['Orm']\nwoman = ['Ysa']\ncave-title = ['Adder Hole']\n\
               [things]\ncache = ['A hole {where} hides {coin} and {treasure}.']\n";
    let load = |path: &Path| Ok(if path.ends_with("base.toml") { base } else { own }.into());
    let own = Setting::load("sub/own.toml", load).unwrap();
    let recipe =
        Recipe::cave().setting(own.clone()).inhabitants(Inhabitants::named("bandits").unwrap());
    sweep(&recipe, 3, |saved| {
        let all = saved.json.to_string();
        assert_eq!(saved.map.title(), "Adder Hole");
        assert!(
            saved.with_role("prop.cache")[0]
                .text("note")
                .ends_with("hides ten cowries and a zebra hide.")
        );
        assert!(
            (all.contains("Orm") || all.contains("Ysa"))
                && (all.contains("Applegarth") || all.contains("Stagholt"))
        );
    });
    let world = Saved::of(&Recipe::overworld().setting(own).generate().unwrap());
    let mut towns: Vec<&str> =
        world.with_role("town").iter().map(|town| town.text("name")).collect();
    assert!(towns.iter().all(|name| name.ends_with("Applegarth") || name.ends_with("Stagholt")));
    assert!(world.with_role("nation").iter().all(|own| own.text("name").ends_with("Osmark")));
    assert!(
        world
            .with_role("site")
            .iter()
            .all(|own| own.text("command").contains(" --setting sub/own.toml "))
    );
    towns.sort_unstable();
    assert!(towns.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_setting_that_extends_nothing_leaves_no_english() {
    let known = GERMAN.to_lowercase();
    for recipe in [Recipe::cave(), Recipe::dungeon()] {
        sweep(&recipe.setting(setting(GERMAN)), 4, |saved| {
            let texts = saved
                .features
                .iter()
                .flat_map(|own| ["name", "aloud", "note"].map(|key| own.text(key)));
            for word in texts.flat_map(|text| text.split(|c: char| !c.is_alphabetic())) {
                assert!(known.contains(&word.to_lowercase()), "{word} in {}", saved.name);
            }
            assert_eq!(saved.json["hook"], "Wichtel stehlen Milch.");
            assert_eq!(saved.json["roster"][0]["stats"], "ST 3   GE 14\n  Biss 1W4");
        });
    }
}

#[test]
fn a_setting_is_the_same_however_it_was_saved() {
    let with = |text: &str| json(&Recipe::cave().setting(setting(text)).generate().unwrap());
    assert_eq!(with(&format!("\u{feff}{}", GERMAN.replace('\n', "\r\n"))), with(GERMAN));
    assert_eq!(
        with(
            &GERMAN
                .replace("[wild]", "[Wild]")
                .replace("sights", "Sights")
                .replace(".hearth", ".Hearth")
        ),
        with(GERMAN)
    );
}

#[test]
fn each_mistake_gets_its_line_and_a_suggestion() {
    let cases = [
        ("features.hearth", "features.harth", 14, "`hearth`"),
        ("brennt {where}", "brennt {were}", 15, "`where`"),
        ("[wild]", "[wyld]", 17, "`wild`"),
        ("\"ein Ring\"", "\"ein {treasure}\"", 4, "take a {slot} out"),
        (", \"mittig\"", "", 7, "clockwise"),
        ("um {treasure}", "um {tresure}", 34, "`treasure`"),
        ("[words]", "extends = 'bronz'\n[words]", 1, "`bronze`"),
        ("[words]", "picks = ['wichtl']\n[words]", 1, "`wichtel`"),
    ];
    for (old, new, line, hint) in cases {
        let error = Setting::read("own.toml", GERMAN.replacen(old, new, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("own.toml:{line}: ")), "{error}");
        assert!(error.hint().unwrap().contains(hint), "{error}: {:?}", error.hint());
    }
}
