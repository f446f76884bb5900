//! The monthly gallery, as files on disk. tests/browser goes through its pages.

use crate::shell::{Folder, said};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub const BUILD: &str = "gallery --month 2026-12 --config gallery.toml -o site";
pub const SMALL: &str = "count = 2\nstyles = [\"ink\"]\n[mix]\njourney = 1\n";
const HOSTILE: &str = "<script>alert(1)</script> & \"x\" [a](javascript:b) {{ site }}";

pub fn with_config(config: &str) -> Folder {
    let folder = Folder::new();
    folder.write("gallery.toml", config);
    folder
}

/// Each file under `root`, with when it was written.
pub fn files(root: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let entries = std::fs::read_dir(root).into_iter().flatten().flatten();
    let own = |entry: std::fs::DirEntry| match entry.metadata() {
        Ok(file) if file.is_file() => BTreeMap::from([(entry.path(), file.modified().unwrap())]),
        _ => files(&entry.path()),
    };
    entries.flat_map(own).collect()
}

pub fn named(root: &Path, end: &str) -> Vec<PathBuf> {
    files(root).into_keys().filter(|path| path.to_string_lossy().ends_with(end)).collect()
}

/// Gives how many links there are.
pub fn check_links(site: &Path) -> usize {
    let mut count = 0;
    for page in named(site, ".html") {
        let html = std::fs::read_to_string(&page).unwrap();
        for rest in ["href=\"", "src=\""].iter().flat_map(|start| html.split(start).skip(1)) {
            let link = rest.split(['"', '?']).next().unwrap();
            assert!(
                link == "data:,"
                    || link.starts_with("https://")
                    || (!link.starts_with('/') && page.with_file_name(link).is_file()),
                "{}: {link}",
                page.display()
            );
            count += 1;
        }
    }
    count
}

#[test]
fn a_site_has_every_download_and_its_commands_make_the_same_maps() {
    let folder = with_config("count = 2\nseed = \"it's ours\"\n[mix]\ncave = 1\nskirmish = 1");
    folder.run(&format!("{BUILD} --base-url https://example.org/maps"));
    let site = folder.path("site");
    assert!(check_links(&site) > 40);
    for (end, count) in
        [(".svg", 2), (".pdf", 5), (".dd2vtt.js", 1), (".wz", 1), (".jpg", 2), (".md", 2)]
    {
        assert_eq!(named(&site, end).len(), count, "{end}");
    }
    for (page, svg) in ["01", "02"].iter().zip(named(&site, ".svg")) {
        let html = folder
            .text(&format!("site/2026-12/{page}.html"))
            .replace("<span>", "")
            .replace("</span>", "");
        let command = html.split_once("<code>cavegen ").unwrap().1.split_once("</code>").unwrap().0;

        folder.run(&command.replace("&quot;", "\"").replace("&#39;", "'"));
        assert!(
            folder.read(svg.file_name().unwrap().to_str().unwrap()) == std::fs::read(&svg).unwrap(),
            "{command}"
        );
    }

    let feed = folder.text("site/feed.xml");
    let feed = roxmltree::Document::parse(&feed).unwrap();
    assert_eq!(
        feed.descendants()
            .filter(|node| node.has_tag_name(("http://www.w3.org/2005/Atom", "entry")))
            .count(),
        2
    );
    for link in
        feed.descendants().filter_map(|node| node.attribute("href").or(node.attribute("src")))
    {
        assert!(
            site.join(link.strip_prefix("https://example.org/maps/").unwrap()).is_file(),
            "{link}"
        );
    }

    let book = lopdf::Document::load(site.join("2026-12/maps-2026-12.pdf")).unwrap();
    let text = |page: u32| book.extract_text(&[page]).unwrap();
    assert!(text(1).contains("A Map a Day") && text(1).contains("December 2026"));
    let second = cavegen::Map::read(&std::fs::read(&named(&site, ".svg")[1]).unwrap()).unwrap();
    let row = text(2).split_once(second.title()).unwrap().1.to_owned();
    let page: u32 = row.split_whitespace().find_map(|word| word.parse().ok()).unwrap();
    assert!(text(page).contains(second.title()) && !text(page - 1).contains(second.title()));
}

#[test]
fn a_handout_and_its_name_are_the_same_whatever_the_secrets() {
    let folder = with_config("count = 0\nmaps = [{ file = \"lair.json\" }]");
    folder.run("--rooms 8 --seed 5 -o lair.json");
    folder.run(BUILD);
    let handouts = named(&folder.path("site/2026-12/players"), "");
    let bytes = std::fs::read(&handouts[0]).unwrap();
    assert!(!handouts[0].to_string_lossy().contains("lair"));

    let mut map: serde_json::Value = serde_json::from_slice(&folder.read("lair.json")).unwrap();
    map["recipe"]["seed"] = "other".into();
    map["features"].as_array_mut().unwrap().retain(|feature| feature["secret"] != true);
    folder.write("lair.json", &map.to_string());
    assert!(said(&folder.run(BUILD)).contains("Made 1 of the 1"));
    assert_eq!(named(&folder.path("site/2026-12/players"), ""), handouts);
    assert!(std::fs::read(&handouts[0]).unwrap() == bytes);
}

#[test]
fn a_second_run_redoes_only_what_is_missing_or_changed() {
    let folder = with_config(SMALL);
    let site = folder.path("site");
    folder.run(BUILD);
    let first = files(&site);
    assert!(said(&folder.run(BUILD)).contains("Made 0 of the 2"));
    assert_eq!(files(&site), first);

    let lost = named(&site, ".svg").remove(1);
    let bytes = std::fs::read(&lost).unwrap();
    std::fs::remove_file(&lost).unwrap();
    folder.run(BUILD);
    let changed = files(&site)
        .into_iter()
        .filter(|(path, time)| first[path] != *time && !path.ends_with("cavegen-gallery.json"));
    assert_eq!(changed.map(|(path, _)| path).collect::<Vec<_>>(), std::slice::from_ref(&lost));
    assert!(std::fs::read(&lost).unwrap() == bytes);

    folder.write("gallery.toml", &SMALL.replace("count = 2", "count = 1"));
    assert!(said(&folder.run(&format!("{BUILD} --prune"))).contains("Made 0 of the 1"));
    assert!(!lost.exists() && !site.join("2026-12/02.html").exists());
    folder.write("gallery.toml", &SMALL.replace("ink", "flat"));
    assert!(said(&folder.run(BUILD)).contains("Made 2 of the 2"));
    assert_eq!(named(&site.join("2026-12/players"), "").len(), 2);
    check_links(&site);
}

#[test]
fn past_months_and_other_peoples_files_are_left_alone() {
    let folder = with_config(SMALL);
    let site = folder.path("site");
    std::fs::create_dir(&site).unwrap();
    folder.write("site/index.html", "mine");
    assert!(folder.refusal(BUILD).contains("index.html is in the way"));
    assert_eq!(named(&site, ""), [site.join("index.html")]);
    std::fs::rename(site.join("index.html"), site.join("CNAME")).unwrap();

    folder.run(BUILD);
    let edited = named(&site, ".svg").remove(1);
    std::fs::write(&edited, "my touch-ups").unwrap();
    folder.write("site/2026-12/notes.txt", "mine");
    folder.write("gallery.toml", &SMALL.replace("ink", "flat"));
    assert!(said(&folder.run(BUILD)).contains("has been edited"));
    folder.write("gallery.toml", &SMALL.replace("count = 2", "count = 1"));
    folder.run(&format!("{BUILD} --prune"));
    folder.write("gallery.toml", SMALL);
    folder.run(BUILD);
    assert_eq!(std::fs::read_to_string(&edited).unwrap(), "my touch-ups");
    assert_eq!([folder.text("site/CNAME"), folder.text("site/2026-12/notes.txt")], ["mine"; 2]);

    let december = files(&site.join("2026-12"));
    folder.write("gallery.toml", &format!("title = \"Renamed\"\n{SMALL}"));
    folder.run(&BUILD.replace("2026-12", "2027-01"));
    assert_eq!(files(&site.join("2026-12")), december);
    assert!(folder.text("site/index.html").contains("January 2027"));
    assert!(
        ["2026-12/index.html", "2027-01/index.html"]
            .iter()
            .all(|link| folder.text("site/archive.html").contains(link))
    );
    check_links(&site);
}

#[test]
fn an_interrupted_run_leaves_a_whole_site_that_the_next_finishes() {
    let folder = with_config(&SMALL.replace("count = 2", "count = 8"));
    let site = folder.path("site");
    let mut run = folder.process(BUILD).spawn().unwrap();
    while !site.join("2026-12/02.html").exists() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(check_links(&site) > 10);
    folder.run(BUILD);
    folder.run(&BUILD.replace("site", "unbroken"));
    for path in named(&folder.path("unbroken"), "") {
        let own = site.join(path.strip_prefix(folder.path("unbroken")).unwrap());
        assert!(std::fs::read(&own).unwrap() == std::fs::read(&path).unwrap(), "{}", own.display());
    }
}

#[test]
fn a_users_text_stays_text_in_pages_and_the_feed() {
    let folder = with_config(&format!(
        "\u{feff}Title = '{HOSTILE}'\r\ncount = 0\r\n[[Maps]]\r\nFile = \"a <b>.json\"\r\n"
    ));
    let mut map: serde_json::Value = serde_json::from_str(include_str!("sample.json")).unwrap();
    map["title"] = HOSTILE.into();
    for chamber in
        map["features"].as_array_mut().unwrap().iter_mut().filter(|one| one["role"] == "chamber")
    {
        (chamber["name"], chamber["note"]) = (HOSTILE.into(), HOSTILE.into());
    }
    folder.write("a <b>.json", &map.to_string());
    folder.run(&format!("{BUILD} --base-url 'https://example.org/a&b/'"));
    for page in named(&folder.path("site"), ".html") {
        let html = std::fs::read_to_string(page).unwrap();
        assert!(
            !html.contains("<script>")
                && html.contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp; ")
        );
    }
    check_links(&folder.path("site"));
    let feed = folder.text("site/feed.xml");
    let feed = roxmltree::Document::parse(&feed).unwrap();
    let titles = feed.descendants().filter(|node| node.tag_name().name() == "title");
    assert_eq!(titles.map(|title| title.text().unwrap()).collect::<Vec<_>>(), [HOSTILE; 2]);
}

#[test]
fn a_mistake_is_named_with_its_line_before_anything_is_written() {
    for (config, cause) in [
        ("\ntitel = \"x\"", "gallery.toml:2: unknown field `titel`"),
        ("count = 201", "gallery.toml:1: 201 is out of range"),
        ("[mix]\ncave = 1\ndungen = 1", "gallery.toml:3: unknown kind of map `dungen`"),
        ("[mix]\ncave = 0", "no kind of map"),
        ("styles = [\"inc\"]", "did you mean `ink`"),
        ("\n\nmaps = [{ file = \"lost.json\" }]", "gallery.toml:3: cannot read lost.json"),
        ("count = 0", "no maps"),
    ] {
        let folder = with_config(config);
        let message = folder.refusal(BUILD);
        assert!(message.contains(cause), "{message}");
        assert_eq!(folder.names(), ["gallery.toml"]);
    }
    assert!(Folder::new().refusal("gallery --month 2026-13").contains("not a month"));
    assert!(Folder::new().refusal("gallery --base-url example.org").contains("https://"));
}

#[test]
fn a_month_has_no_plot_twice_and_keeps_a_setting_of_its_own() {
    let folder = with_config(
        "count = 4\nsetting = 'sub/vale.toml'\ninhabitants = ['cult']\n[mix]\ncave = 1\ndungeon = 1\n",
    );
    std::fs::create_dir(folder.path("sub")).unwrap();
    folder.write("sub/vale.toml", "extends = 'base.toml'\n[cast]\nvillage = 'Otter Ford'\n");
    folder.write("sub/base.toml", "extends = 'bronze'\n");
    folder.run(BUILD);
    let mut lairs = std::collections::BTreeSet::new();
    for file in named(&folder.path("site/2026-12"), ".json") {
        let map: serde_json::Value = std::fs::read_to_string(file).unwrap().parse().unwrap();
        assert!(map["situation"].as_str().unwrap().contains("Otter Ford"));
        let lair =
            map["features"].as_array().unwrap().iter().find(|own| own["purpose"] == "deepest");
        lairs.insert(lair.unwrap()["name"].to_string());
    }
    assert_eq!(lairs.len(), 4, "{lairs:?}");

    // The site has its own copies.
    std::fs::remove_dir_all(folder.path("sub")).unwrap();
    let before = files(&folder.path("site/2026-12"));
    folder.run("gallery --month 2026-12 -o site");
    assert_eq!(files(&folder.path("site/2026-12")), before);
    assert_eq!(named(&folder.path("site/files"), "-setting.toml").len(), 2);
}

#[test]
fn a_studio_is_copied_in_linked_to_and_replaced() {
    let folder = with_config(SMALL);
    assert!(folder.refusal(&format!("{BUILD} --studio .")).contains("web/build.sh"));
    std::fs::create_dir(folder.path("web")).unwrap();
    let build = |list: &str| {
        folder.write("web/files.txt", list);
        for name in ["index.html", "old.js", "new.js", "offline.js"] {
            folder.write(&format!("web/{name}"), name);
        }
        format!("{BUILD} --studio web")
    };
    assert!(folder.refusal(&build("index.html\n../gallery.toml\n")).contains("not the studio"));
    assert!(!folder.path("site").exists());
    folder.run(&build("index.html\nold.js\n"));
    folder.run(&build("index.html\r\nnew.js\r\n"));
    folder.run("gallery --month 2027-01 -o site");
    let copied = files(&folder.path("site/studio")).into_keys();
    let copied: Vec<_> = copied.map(|path| path.file_name().unwrap().to_owned()).collect();
    assert_eq!(copied, ["files.txt", "index.html", "new.js", "offline.js"]);
    let pages = named(&folder.path("site"), ".html").into_iter();
    let has_link = |page: &PathBuf| std::fs::read_to_string(page).unwrap().contains("?open=../20");
    assert_eq!(pages.filter(has_link).count(), 4);
    check_links(&folder.path("site"));
}
