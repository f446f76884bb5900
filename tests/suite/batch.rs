//! `--count` and `--sheet`.

use crate::shell::{Folder, said};

#[test]
fn each_map_of_a_batch_is_that_of_its_own_seed() {
    let folder = Folder::new();
    for (first, third) in [("7", "9"), ("goblins", "goblins-3")] {
        let message =
            said(&folder.run(&format!("dungeon --rooms 4 --seed {first} --count 3 -o d.svg")));
        assert!(message.contains("--count 3 -o d.svg"), "{message}");
        folder.run(&format!("dungeon --rooms 4 --seed {third} -o alone.svg"));
        assert_eq!(folder.names(), ["alone.svg", "d-1.svg", "d-2.svg", "d-3.svg"]);
        assert!(folder.read("d-3.svg") == folder.read("alone.svg"));
        assert!(folder.read("d-1.svg") != folder.read("d-2.svg"));
    }
}

#[test]
fn a_batch_of_levels_numbers_both() {
    let folder = Folder::new();
    let run = folder.run("--rooms 3 --levels 2 --seed 1 --count 2 --report -o c.json -o c.pdf");
    assert_eq!(
        folder.names(),
        ["c-1-1.json", "c-1-2.json", "c-1.pdf", "c-2-1.json", "c-2-2.json", "c-2.pdf"]
    );
    let report: serde_json::Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(report["maps"][1]["levels"][1]["seed"], "2");
}

#[test]
fn a_contact_sheet_of_any_kind_prints_each_seed() {
    let folder = Folder::new();
    for kind in [
        "cave",
        "dungeon",
        "overworld --size 40x30",
        "lanes",
        "skirmish",
        "journey",
        "village --houses 5",
    ] {
        folder.run(&format!("{kind} --seed 41 --count 2 --sheet -o pick.svg"));
        assert_eq!(folder.names(), ["pick.svg"]);
        let svg = folder.text("pick.svg");
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let texts = svg.descendants().filter_map(|node| node.attribute("aria-label"));
        assert_eq!(
            texts.filter(|text| text.starts_with("Seed")).collect::<Vec<_>>(),
            ["Seed 41", "Seed 42"],
            "{kind}"
        );
    }
    folder.run("--rooms 2 --seed 1 --count 13 --sheet -o pick.pdf");
    let pdf = lopdf::Document::load_mem(&folder.read("pick.pdf")).unwrap();
    assert_eq!(pdf.get_pages().len(), 2);
    assert!(pdf.extract_text(&[2]).unwrap().contains("Seed 13"));
}

#[test]
fn a_batch_that_fails_writes_nothing() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("c-3.svg")).unwrap();
    folder.write("c-1.svg", "mine");
    for (line, cause) in [
        ("--rooms 2 --count 3 -o c.svg", "c-3.svg is a folder"),
        ("--count 0 -o c.svg", "1..=10000"),
        ("--count 2 -o - --format svg", "standard output"),
        ("--sheet -o c.json", "is a picture"),
        ("--sheet --count 193 -o c.svg", "limit of 192"),
    ] {
        let message = folder.refusal(line);
        assert!(message.contains(cause), "{line}: {message}");
        assert_eq!(folder.names(), ["c-1.svg", "c-3.svg"]);
        assert_eq!(folder.text("c-1.svg"), "mine");
    }
}

#[test]
fn a_refused_seed_loses_only_its_own_map() {
    let crowded = cavegen::Recipe::cave().rooms(2).entrances(5);
    let is_refused = |seed: &u32| crowded.clone().seed(seed.to_string()).generate().is_err();
    let refused = (1..200)
        .find(|seed| is_refused(seed) && !is_refused(&(seed - 1)) && !is_refused(&(seed + 1)))
        .unwrap();
    for (first, written) in [(refused - 1, "c-1.json"), (refused, "c-2.json")] {
        let folder = Folder::new();
        let line = format!("--rooms 2 --entrances 5 --seed {first} --count 2 -q -o c.json");
        let output = folder.command(&line).output().unwrap();
        let message = said(&output);
        assert_eq!((output.status.code(), folder.names()), (Some(1), vec![written.into()]));
        assert!(
            message.contains(&format!("seed {refused}: ")) && message.contains("1 of the 2"),
            "{message}"
        );
    }
}

#[test]
fn a_batch_whose_first_seeds_are_all_refused_stops_there() {
    let folder = Folder::new();
    let message = folder.refusal("skirmish --size 3 --players 10 --count 10000 -o s.json");
    assert!(message.lines().count() == 2 && folder.names().is_empty(), "{message}");
}
