//! The manual, followed as a newcomer would.

use crate::shell::Folder;
use std::path::Path;

#[test]
fn the_walk_through_makes_each_file_that_it_names() {
    let (page, folder) =
        (include_str!("../../docs/walkthrough.md").replace('\r', ""), Folder::new());
    let brief = page.split_once("```markdown\n").unwrap().1.split_once("```").unwrap().0;
    folder.write("shrine.md", brief);
    for line in page.lines().filter_map(|line| line.strip_prefix("cavegen ")) {
        folder.run(line);
    }
    let made = ["dd2vtt", "jpg", "json", "md", "pdf", "zip"].map(|end| format!("shrine.{end}"));
    assert_eq!(folder.names(), [&["handout.pdf".into(), "pick.png".into()], &made[..]].concat());
    let words = |name| {
        let pdf = lopdf::Document::load_mem(&folder.read(name)).unwrap();
        assert_eq!(pdf.get_pages().len(), 1);
        pdf.extract_text(&[1]).unwrap()
    };
    assert!(words("shrine.pdf").contains("Hoard") && !words("handout.pdf").contains("Hoard"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name))) {
        let text = read(&page);
        for (link, _) in text.split("](").skip(1).filter_map(|rest| rest.split_once(')')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || read(&file).lines().any(|own| own.starts_with('#') && anchor(own) == heading);
            // The package leaves the showcase out.
            let is_elsewhere = link.starts_with("https://")
                || (link.contains("gallery/") && !root.join("gallery").exists());
            assert!(
                is_elsewhere || (file.exists() && (heading.is_empty() || has_heading())),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn the_manual_names_every_thing_that_can_be_placed() {
    let pages =
        [include_str!("../../docs/props.md"), include_str!("../../docs/briefs.md")].concat();
    let palette = cavegen::Change::palette();
    let names = palette.iter().map(|(role, _)| role.split_once('.').unwrap().1);
    let missing: Vec<&str> = names.filter(|name| !pages.contains(&format!("`{name}`"))).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_example_of_slots_gives_the_key_that_the_manual_shows() {
    let (page, folder) =
        (include_str!("../../docs/inhabitants.md").replace('\r', ""), Folder::new());
    let example = page.split_once("### An example").unwrap().1.split_once("\n## ").unwrap().0;
    let (file, rest) = example.split_once("```toml\n").unwrap().1.split_once("```").unwrap();
    folder.write("smugglers.toml", file);
    folder.run("--seed 1 --rooms 5 --inhabitants smugglers.toml -o key.md");
    let key = String::from_utf8(folder.read("key.md")).unwrap();
    let shown: Vec<&str> = rest.lines().filter_map(|row| row.split(" | ").nth(1)).skip(1).collect();
    assert_eq!(shown.len(), 3);
    assert!(shown.iter().all(|text| key.contains(text)), "{key}");
}
