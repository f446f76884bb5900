//! Campaigns: the ties between their maps, the book, and the folder.

use crate::shell::{Folder, said};
use crate::support::{Feature, Saved, json, reopen, text, try_cases};
use cavegen::{Audience, Campaign, Format, Kind, Map, Recipe, Setting, Sheet, Ties};
use geo::{Distance, Euclidean};
use lopdf::{Document, Object};
use std::collections::{BTreeMap, BTreeSet};

const SMALL: &str = "--seed 1 --size 48x48 --scale 1km --sites 2 --houses 8";

fn small() -> Campaign {
    let recipe =
        Recipe::overworld().seed("1").set("size", "48x48").unwrap().set("scale", "1km").unwrap();
    Campaign::generate(&recipe.sites(2).houses(8)).unwrap()
}

fn listed<'a>(feature: &'a Feature, key: &str) -> impl Iterator<Item = &'a str> {
    feature.json[key].as_array().into_iter().flatten().filter_map(|own| own.as_str())
}

/// Without a leading "The", whose case depends on the sentence.
fn bare(title: &str) -> &str {
    title.strip_prefix("The ").or(title.strip_prefix("the ")).unwrap_or(title)
}

fn assert_follows_its_ground(region: &Saved, place: &Feature, site: &Saved) {
    let cell = |grid: &str, x: f64, y: f64| {
        let row = region.json["grids"][grid][(place.point().y() + y) as usize].as_str().unwrap();
        row.chars().nth((place.point().x() + x) as usize).unwrap()
    };
    let is_suited = match site.json["recipe"]["layout"].as_str() {
        Some("sea") => [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]
            .iter()
            .any(|&(x, y)| cell("land", x, y) == '.'),
        Some("river") => region
            .with_role("river")
            .iter()
            .any(|own| Euclidean.distance(&place.point(), own.line()) < 1.5),
        Some("mine") => ('g'..'o').contains(&cell("height", 0.0, 0.0)),
        _ => cell("land", 0.0, 0.0) == '#',
    };
    assert!(is_suited, "{}: {}", region.name, site.json["recipe"]);
}

#[test]
fn sites_belong_to_their_region_their_village_and_each_other() {
    let layouts = try_cases(6, |case, _| {
        let setting = Setting::named(Setting::names()[usize::from(case % 3 == 2)]).unwrap();
        let campaign =
            Campaign::generate(&Recipe::overworld().seed(case.to_string()).setting(setting))
                .unwrap();
        let maps: Vec<Saved> = campaign.maps().iter().map(Saved::of).collect();
        let [region, village, sites @ ..] = &maps[..] else { panic!("too few maps") };
        assert_eq!((village.map.kind(), sites.len()), (Kind::Village, 5));
        crate::village::assert_sound(village, 30);
        let towns = region.with_role("town");
        assert!(towns.iter().any(|own| own.text("name") == village.map.title()
            && own.text("note").starts_with("150 people")));
        for (index, (place, site)) in region.with_role("site").into_iter().zip(sites).enumerate() {
            assert_eq!(place.text("name"), site.map.title());
            assert_follows_its_ground(region, place, site);
            let hook = site.json["hook"].as_str().unwrap();
            let is_named = |town: &&&Feature| {
                hook.contains(town.text("name"))
                    && listed(town, "has").any(|own| hook.contains(bare(own)))
            };
            let town =
                towns.iter().find(is_named).unwrap_or_else(|| panic!("{}: {hook}", region.name));
            assert!(town.text("note").contains(bare(site.map.title())));
            assert!(
                village.json["rumours"].to_string().contains(bare(site.map.title())),
                "{}",
                site.map.title()
            );
            if let Some(next) = sites.get(index + 1) {
                let notes = site
                    .with_role("chamber")
                    .into_iter()
                    .filter_map(|own| own.json["note"].as_str());
                assert_eq!(
                    notes.filter(|note| note.contains(bare(next.map.title()))).count(),
                    1,
                    "{}",
                    site.map.title()
                );
            }
        }
        sites
            .iter()
            .filter_map(|site| Some(site.json["recipe"]["layout"].as_str()?.to_owned()))
            .collect::<Vec<_>>()
    });
    let layouts: BTreeSet<String> = layouts.into_iter().flatten().collect();
    assert!(["mine", "river", "sea"].iter().all(|own| layouts.contains(*own)), "{layouts:?}");
}

#[test]
fn nobody_is_in_two_places() {
    try_cases(4, |case, _| {
        let setting = Setting::named(Setting::names()[case as usize % 2]).unwrap();
        let recipe = Recipe::overworld().seed(case.to_string()).setting(setting);
        let campaign =
            Campaign::generate(&recipe.sites(if case % 4 < 2 { 5 } else { 12 })).unwrap();
        let mut homes = BTreeMap::new();
        for saved in campaign.maps().iter().map(Saved::of) {
            for place in &saved.features {
                // The village is one place, on its own map and on the region's.
                let home = if place.is("town") { place.text("name") } else { saved.map.title() };
                let names = listed(place, "has").filter_map(|own| {
                    own.rsplit(' ').next().filter(|_| place.is("town") || !own.contains(' '))
                });
                for name in names.filter(|own| own.starts_with(char::is_uppercase)) {
                    assert_eq!(
                        homes.entry(name.to_owned()).or_insert(home.to_owned()),
                        home,
                        "{name}"
                    );
                }
            }
        }
        assert!(homes.len() > 12, "{homes:?}");
    });
}

#[test]
fn the_commands_of_a_gazetteer_make_the_maps_of_the_campaign() {
    let (folder, campaign) = (Folder::new(), small());
    let gazetteer = text(&campaign.maps()[0], Format::Markdown);
    let made =
        gazetteer.lines().filter_map(|line| line.strip_prefix("    cavegen ")).map(|command| {
            folder.run(&format!("{command} -o own.json"));
            folder.text("own.json")
        });
    assert!(
        made.collect::<BTreeSet<_>>() == campaign.maps()[1..].iter().map(Map::to_json).collect()
    );
}

fn page_texts(pdf: &Document) -> Vec<String> {
    pdf.get_pages()
        .keys()
        .map(|&page| pdf.extract_text(&[page]).unwrap().split_whitespace().collect())
        .collect()
}

/// The pages that the links on `page` lead to. All are counted from 0.
fn links(pdf: &Document, page: usize) -> BTreeSet<usize> {
    let pages: Vec<_> = pdf.get_pages().into_values().collect();
    let target = |link: &lopdf::Dictionary| {
        let to = link.get_deref(b"Dest", pdf).and_then(Object::as_array).unwrap()[0]
            .as_reference()
            .unwrap();
        pages.iter().position(|&own| own == to).unwrap()
    };
    pdf.get_page_annotations(pages[page]).unwrap().into_iter().map(target).collect()
}

fn bookmarks(pdf: &Document) -> Vec<(String, usize)> {
    pdf.get_toc().unwrap().toc.into_iter().map(|own| (own.title, own.page - 1)).collect()
}

#[test]
fn the_book_has_one_page_size_with_bookmarks_links_and_the_handouts_last() {
    let campaign = small();
    let book = campaign.render(&Sheet::new().set("page", "letter").unwrap()).unwrap();
    let pdf = Document::load_mem(book.bytes()).unwrap();
    let size = |id| format!("{:?}", pdf.get_dictionary(id).unwrap().get(b"MediaBox").unwrap());
    assert_eq!(pdf.get_pages().into_values().map(size).collect::<BTreeSet<_>>().len(), 1);
    let (marks, texts) = (bookmarks(&pdf), page_texts(&pdf));
    let start =
        |title: &str| marks.iter().find(|own| own.0.ends_with(title) && own.1 > 0).unwrap().1;
    let starts: Vec<usize> = campaign.maps().iter().map(|map| start(map.title())).collect();
    for (map, &page) in campaign.maps().iter().zip(&starts) {
        assert!(texts[page].contains(&map.title().replace(' ', "")));
    }
    assert_eq!(start("Handouts"), texts.len() - starts.len());
    assert_eq!(links(&pdf, 1), starts.iter().copied().chain([start("Handouts")]).collect());
    assert_eq!(links(&pdf, starts[0]), starts[1..].iter().copied().collect());
    assert!(texts[start("Handouts")..].iter().all(|page| !page.contains("Situation")));
}

#[test]
fn the_players_book_is_the_same_whatever_the_secrets_are() {
    let campaign = small();
    let reworded = |map: &Map| {
        let mut saved = json(map);
        (saved["hook"], saved["situation"], saved["rumours"]) =
            ("x".into(), "y".into(), serde_json::json!([]));
        let features = saved["features"].as_array_mut().unwrap();
        features.retain(|own| own["secret"] != true || map.kind() != Kind::Overworld);
        features
            .iter_mut()
            .filter(|own| own["note"].is_string())
            .for_each(|own| own["note"] = "z".into());
        reopen(&saved)
    };
    let other = Campaign::of(campaign.maps().iter().map(reworded).collect()).unwrap();
    let [book, same] =
        [&campaign, &other].map(|own| own.render(&Sheet::new().view(Audience::Player)).unwrap());
    assert!(book.bytes() == same.bytes());
    assert_eq!(
        Document::load_mem(book.bytes()).unwrap().get_pages().len(),
        2 + campaign.maps().len()
    );
}

#[test]
fn a_booklet_has_bookmarks() {
    let map = Recipe::cave().rooms(3).generate().unwrap();
    let pdf =
        Document::load_mem(Sheet::new().booklet(true).render(&map, Format::Pdf).unwrap().bytes())
            .unwrap();
    assert_eq!(bookmarks(&pdf), [("Map".into(), 0), ("Full key".into(), 1), ("Handout".into(), 2)]);
}

#[test]
fn the_book_is_made_again_from_its_folder_and_no_edit_is_replaced() {
    let folder = Folder::new();
    folder.run(&format!("campaign {SMALL} -o valley -o valley/first.pdf"));
    folder.run("campaign valley -o again.pdf");
    assert!(folder.read("valley/first.pdf") == folder.read("again.pdf"));

    let files = || {
        let paths = folder.path("valley").read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect::<BTreeMap<_, _>>()
    };
    let site = files().into_keys().find(|path| path.to_string_lossy().contains("site-01")).unwrap();
    let mut saved = json(&Map::read(&std::fs::read(&site).unwrap()).unwrap());
    (saved["title"], saved["hook"]) = ("Our Own Hole".into(), "The GM wrote this.".into());
    std::fs::write(&site, format!("\u{feff}{saved:#}").replace('\n', "\r\n")).unwrap();
    let before = files();
    assert!(
        said(&folder.run(&format!("campaign {SMALL} -o valley -o edited.pdf")))
            .contains("kept as they are")
    );
    assert!(folder.refusal("campaign --seed 2 -o valley").contains("not replaced"));
    assert!(folder.refusal("campaign valley --sites 3 -o more.pdf").contains("not replaced"));
    assert!(files() == before);
    let pdf = Document::load_mem(&folder.read("edited.pdf")).unwrap();
    let texts = page_texts(&pdf);
    assert!(texts[2].contains("OurOwnHole") && texts.concat().contains("TheGMwrotethis."));
    assert_eq!(links(&pdf, 2).len(), 3);
}

#[test]
fn what_cannot_be_a_book_is_refused_and_writes_nothing() {
    let folder = Folder::new();
    for (line, word) in [
        ("-o book.png", "PDF"),
        ("--page fit -o book.pdf", "one size"),
        ("--view table -o book.pdf", "player"),
        ("--view player -o maps", "secrets"),
        ("--sites 13 -o book.pdf", "12"),
        ("-o a -o b", "one folder"),
    ] {
        let said = folder.refusal(&format!("campaign {SMALL} {line}"));
        assert!(said.contains(word), "{line}: {said}");
    }
    assert!(folder.refusal("campaign nowhere -o book.pdf").contains("nowhere"));
    assert!(folder.names().is_empty());
}

#[test]
fn ties_are_read_as_typed_and_stay_text() {
    let ties: Ties = " Village = Otter {Ford} | PATRON=the [odd] one |".parse().unwrap();
    assert_eq!(ties.to_string(), "village=Otter {Ford}|patron=the [odd] one");
    let hook = json(&Recipe::cave().ties(ties).generate().unwrap())["hook"].to_string();
    assert!(hook.contains("Otter {Ford}") && hook.contains("he [odd] one"), "{hook}");
    for bad in ["Otter Ford", "vilage=x", "names=3/2", "sea=up", "god="] {
        assert!(bad.parse::<Ties>().unwrap_err().hint().is_some(), "{bad}");
    }
}
