//! `render` with more than one file.

use crate::shell::Folder;
use std::fs;

fn levels() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("maps")).unwrap();
    folder.run("dungeon --seed 2 --rooms 4 --levels 2 -o maps/deep.json -o whole.pdf");
    folder
}

#[test]
fn saved_levels_make_one_pdf_again() {
    let folder = levels();
    folder.run("render maps/deep-1.json maps/deep-2.json -o named.pdf");
    folder.run("render maps -o found.pdf");
    assert!(
        ["named.pdf", "found.pdf"].iter().all(|name| folder.read(name) == folder.read("whole.pdf"))
    );
}

#[test]
fn a_folder_is_restyled_under_its_own_names() {
    let folder = levels();
    fs::create_dir(folder.path("flat")).unwrap();
    folder.run("render maps --style flat -o flat --format svg");
    folder.run("render maps/deep-2.json --style flat -o alone.svg");
    assert!(folder.read("flat/deep-2.svg") == folder.read("alone.svg"));
    assert_eq!(fs::read_dir(folder.path("flat")).unwrap().count(), 2);
}

#[test]
fn no_input_is_replaced_by_another_or_by_less() {
    let folder = levels();
    let before = folder.read("maps/deep-1.json");
    folder.refusal("render maps/deep-2.json maps/deep-1.json -o maps/deep.json");
    folder.refusal("render maps --view player -o maps --format json");
    assert!(folder.read("maps/deep-1.json") == before);
}

#[test]
fn a_bad_file_among_them_is_named_and_nothing_is_written() {
    let folder = levels();
    folder.write("maps/notes.json", "{\"dice\": 3}");
    assert!(folder.refusal("render maps -o all.pdf").contains("notes.json"));
    assert!(!folder.path("all.pdf").exists());
}
