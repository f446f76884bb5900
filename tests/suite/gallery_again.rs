//! A gallery that is made again, after its settings or its files have changed.

use crate::gallery::{BUILD, SMALL, check_links, files, named, with_config};
use crate::shell::{Folder, said};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

const PLAIN: &str = "gallery --month 2026-12 -o site";

fn pruning() -> String {
    format!("{BUILD} --prune")
}

/// Checks every link, and that each month's PDF has just the maps of its pages. Gives December's titles.
fn check(folder: &Folder) -> Vec<String> {
    check_links(&folder.path("site"));
    let titles = |month: &str| -> Vec<String> {
        let pages = named(&folder.path(&format!("site/{month}")), ".html").into_iter();
        let pages = pages.filter(|page| !page.ends_with("index.html"));
        let title =
            |html: String| html.split_once("<h1>").unwrap().1.split('<').next().unwrap().to_owned();
        pages.map(|page| title(fs::read_to_string(page).unwrap())).collect()
    };
    for month in ["2026-12", "2027-01"].into_iter().filter(|month| !titles(month).is_empty()) {
        let book = lopdf::Document::load(folder.path(&format!("site/{month}/maps-{month}.pdf")));
        let contents = book.unwrap().extract_text(&[2]).unwrap();
        let rows = ["December", "January", "Our own"].map(|label| contents.matches(label).count());
        assert_eq!(rows.iter().sum::<usize>(), titles(month).len(), "{contents}");
        assert!(titles(month).iter().all(|title| contents.contains(title)), "{contents}");
    }
    titles("2026-12")
}

/// A site with a day's cave in the user's style and with their inhabitants, and a map of their own.
fn with_own_files() -> Folder {
    let folder = with_config(
        "title = 'Ours'\nseed = 'it’s $5'\ncount = 1\nstyles = ['looks/own.toml']\n\
         inhabitants = ['folk/own.toml']\nmaps = [{ file = 'lair.json' }]",
    );
    for name in ["looks", "folk", "shared"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    folder.write("looks/own.toml", "extends = '../shared/own.toml'\npalette.ink = '#402010'");
    folder.write("shared/own.toml", "extends = 'ink'\nfonts.title = 'type/hand.ttf'");
    fs::create_dir(folder.path("shared/type")).unwrap();
    let font = concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/PatrickHand_400Regular.ttf");
    fs::copy(font, folder.path("shared/type/hand.ttf")).unwrap();
    folder.write("folk/own.toml", include_str!("../format-1/inhabitants.toml"));
    folder.run("--rooms 2 --seed 5 --title 'Lair 龍' -o lair.json");
    folder
}

#[test]
fn the_settings_are_remembered_even_when_their_files_are_gone() {
    let folder = with_own_files();
    assert!(said(&folder.run(BUILD)).contains("U+9F8D"));
    let first = files(&folder.path("site"));
    fs::remove_file(folder.path("gallery.toml")).unwrap();
    ["looks", "folk", "shared"]
        .iter()
        .for_each(|name| fs::remove_dir_all(folder.path(name)).unwrap());
    let message = said(&folder.run(PLAIN));
    assert!(message.starts_with("Made 0 of the 2"), "{message}");
    assert_eq!(files(&folder.path("site")), first);

    folder.run("gallery --month 2027-01 -o site");
    let page = folder.text("site/2027-01/01.html");
    assert!(page.contains("· Ours") && page.contains("own.toml") && page.contains("$5-2027-01-01"));
    assert_eq!(named(&folder.path("site/2027-01"), ".json").len(), 2);

    fs::remove_file(folder.path("lair.json")).unwrap();
    assert!(said(&folder.run(PLAIN)).contains("is kept"));
    folder.refusal(&format!("{PLAIN} --prune"));
    assert_eq!(named(&folder.path("site/2026-12"), ".json").len(), 2);
    check_links(&folder.path("site"));
}

#[test]
fn a_page_offers_every_file_that_its_command_needs() {
    let folder = with_own_files();
    folder.run(BUILD);
    for (page, svg) in ["01", "own-lair"].iter().zip(named(&folder.path("site"), ".svg")) {
        let (html, reader) = (folder.text(&format!("site/2026-12/{page}.html")), Folder::new());
        let offered = html.split_once("downloads needs").unwrap().1.split_once("</ul>").unwrap().0;
        for link in offered.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            let name = link.rsplit('/').next().unwrap();
            fs::copy(folder.path("site/2026-12").join(link), reader.path(name)).unwrap();
        }
        let html = html.replace("<span>", "").replace("</span>", "").replace("&#39;", "'");
        reader.run(html.split_once("<code>cavegen ").unwrap().1.split_once("</code>").unwrap().0);
        assert!(reader.read(svg.file_name().unwrap().to_str().unwrap()) == fs::read(&svg).unwrap());
    }
    assert!(folder.text("site/2026-12/01.html").contains("In PowerShell"));
}

#[test]
fn a_published_map_is_removed_only_when_asked() {
    let folder = with_config(SMALL);
    folder.run(BUILD);
    let (titles, first) = (check(&folder), files(&folder.path("site/2026-12")));
    for config in [SMALL.replace("count = 2", "count = 1"), format!("seed = 'other'\n{SMALL}")] {
        folder.write("gallery.toml", &config);
        let message = said(&folder.run(BUILD));
        assert!(message.contains("--prune") && message.contains(&titles[1]), "{message}");
        assert_eq!(files(&folder.path("site/2026-12")), first);
    }
    assert!(said(&folder.run(&pruning())).contains(&format!("Removed {}", titles[0])));
    assert!(check(&folder).iter().all(|title| !titles.contains(title)));
    assert_eq!(files(&folder.path("site/2026-12")).len(), first.len());
}

#[test]
fn a_site_of_the_first_release_is_kept_without_its_config() {
    let folder = with_config(&format!("title = 'Ours'\n{SMALL}"));
    folder.run(BUILD);
    let mut ledger: Value = folder.text("site/cavegen-gallery.json").parse().unwrap();
    let forget = |value: &mut Value| {
        let is_new = |key: &str| ["settings", "source", "drawn_in"].contains(&key);
        value.as_object_mut().unwrap().retain(|key, _| !is_new(key));
    };
    forget(&mut ledger);
    forget(&mut ledger["months"]["2026-12"]);
    ledger["months"]["2026-12"]["cards"].as_array_mut().unwrap().iter_mut().for_each(forget);
    folder.write("site/cavegen-gallery.json", &ledger.to_string());
    let (first, titles) = (files(&folder.path("site/2026-12")), check(&folder));
    assert!(said(&folder.run(PLAIN)).contains("--config"));
    folder.refusal(&format!("{PLAIN} --prune"));
    assert_eq!(files(&folder.path("site/2026-12")), first);
    assert!(folder.text("site/index.html").contains("Ours"));

    folder.write("gallery.toml", &SMALL.replace("ink", "flat"));
    assert!(said(&folder.run(BUILD)).starts_with("Made 2 of the 2"));
    assert_eq!(check(&folder), titles);
}

#[test]
fn what_the_config_names_or_an_edited_page_links_to_stays() {
    let folder = with_config(&SMALL.replace("count = 2", "count = 3"));
    folder.run(BUILD);
    let saved = named(&folder.path("site/2026-12"), ".json");
    folder.write("site/favourites.html", "<a href=\"2026-12/02.html\">Ours</a>");
    let own = format!("[[maps]]\nfile = '{}'", saved[2].display());
    folder.write("gallery.toml", &format!("{}{own}", SMALL.replace("count = 2", "count = 1")));
    assert!(said(&folder.run(&pruning())).contains("favourites.html links to it"));
    assert!(check(&folder).len() == 3 && !folder.path("site/2026-12/03.html").exists());
    folder.write("gallery.toml", &SMALL.replace("count = 2", "count = 1"));
    folder.write("site/2026-12/index.html", &(folder.text("site/2026-12/index.html") + "Welcome"));
    folder.run(&pruning());
    assert_eq!(check(&folder).len(), 3);
    assert!(saved.iter().all(|file| file.exists()));
}

#[test]
fn a_new_style_or_an_edit_redraws_the_saved_map_at_the_same_addresses() {
    let folder = with_config(SMALL);
    folder.run(BUILD);
    let addresses = || files(&folder.path("site")).into_keys().collect::<Vec<_>>();
    let (first, handout) = (addresses(), named(&folder.path("site/2026-12/players"), "").remove(0));
    let (before, title) = (fs::read(&handout).unwrap(), check(&folder).remove(0));
    let saved = named(&folder.path("site/2026-12"), ".json").remove(0);
    fs::write(&saved, fs::read_to_string(&saved).unwrap().replacen(&title, "Our Road", 1)).unwrap();
    folder.write("gallery.toml", &SMALL.replace("ink", "flat"));
    assert!(said(&folder.run(BUILD)).starts_with("Made 2 of the 2"));
    assert!(addresses() == first && fs::read(&handout).unwrap() != before);
    assert_eq!(check(&folder)[0], "Our Road");
    assert!(folder.text("site/2026-12/01.html").contains("<span>render</span>"));
    assert!(said(&folder.run(BUILD)).starts_with("Made 0 of the 2"));
}

#[test]
fn deleted_files_and_months_leave_no_broken_link() {
    let folder = with_config(SMALL);
    let january = BUILD.replace("2026-12", "2027-01");
    folder.run(BUILD);
    let titles = check(&folder);
    fs::remove_file(named(&folder.path("site/2026-12"), ".json").remove(0)).unwrap();
    fs::remove_file(folder.path("site/2026-12/maps-2026-12.pdf")).unwrap();
    folder.run(&january);
    assert_eq!(check(&folder), titles);
    fs::remove_dir_all(folder.path("site/2026-12")).unwrap();
    folder.run(&january);
    assert!(check(&folder).is_empty());
    fs::remove_dir_all(folder.path("site/2027-01")).unwrap();
    folder.run(PLAIN);
    assert_eq!(check(&folder), titles);
}

#[test]
fn a_run_that_is_stopped_leaves_no_book_that_differs_from_the_pages() {
    let folder = with_config(SMALL);
    folder.run(BUILD);
    folder.write("gallery.toml", &SMALL.replace("count = 2", "count = 30"));
    let mut run = folder.process(BUILD).spawn().unwrap();
    while !folder.path("site/2026-12/04.html").exists()
        || !folder.path("site/2026-12/03.html").exists()
    {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    check_links(&folder.path("site"));
    assert!(!folder.path("site/2026-12/maps-2026-12.pdf").exists());
}

#[test]
fn handouts_can_be_published_apart() {
    let folder = with_config(SMALL);
    let apart = format!("{BUILD} --base-url https://example.org/gm/ --handouts");
    assert!(folder.refusal(&format!("{apart} site/players")).contains("together"));
    let inside = format!("{apart} table --handouts-url https://example.org/gm/table");
    assert!(folder.refusal(&inside).contains("cut"));
    folder.run(&format!("{apart} table --handouts-url https://example.org/table"));
    let contents = |name: &str| -> BTreeSet<_> {
        let own = named(&folder.path(name), "").into_iter();
        own.map(|path| (path.file_name().unwrap().to_owned(), fs::read(path).unwrap())).collect()
    };
    assert!(contents("table").len() == 2 && contents("table") == contents("site/2026-12/players"));
    assert!(folder.text("site/2026-12/01.html").contains("https://example.org/table/handout-"));
    folder.write("gallery.toml", &SMALL.replace("ink", "flat").replace("count = 2", "count = 1"));
    folder.run(&pruning());
    assert!(contents("table").len() == 1 && contents("table") == contents("site/2026-12/players"));
}

#[test]
fn the_feed_is_dated_by_its_last_change() {
    let folder = with_config(SMALL);
    let dates = |line: &str| -> Vec<String> {
        folder.run(line);
        let feed = folder.text("site/feed.xml");
        feed.split("<updated>").skip(1).map(|rest| rest.split('<').next().unwrap().into()).collect()
    };
    let first = dates(&format!("{BUILD} --base-url https://example.org/"));
    assert_eq!(dates(BUILD), first);
    folder.write("gallery.toml", &SMALL.replace("count = 2", "count = 3"));
    let later = dates(BUILD);
    assert!(later[0] > first[0] && later[1..3] == first[1..] && later[3] > first[0], "{later:?}");
}

#[test]
fn the_workflow_uses_actions_that_still_run() {
    let workflow = include_str!("../../docs/publish-gallery.yml");
    for action in ["configure-pages@v6", "upload-pages-artifact@v5", "deploy-pages@v5"] {
        assert!(workflow.contains(action), "{action}");
    }
}
