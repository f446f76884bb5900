//! Dungeon Scrawl's drawings, in small files of our own.

mod sketch;

use crate::shell::Folder;
use crate::support::{Saved, formats_for_rooms, render_small, reopen, try_cases, walkable};
use cavegen::{Format, Import, Kind, Recipe, Sheet, Walls};
use geo::{Area, BooleanOps, BoundingRect, Contains, Point, Translate, Validation};
use rand::RngExt;
use serde_json::{Value, json};
pub use sketch::zipped;
use sketch::{Sketch, circle, first_version, rectangle};

/// Two rooms of 4 by 4, and a corridor between them.
fn pair() -> Sketch {
    let floors = [[0., 0., 4., 4.], [4., 1., 8., 2.], [8., 0., 12., 4.]];
    Sketch::new().floor(floors.map(rectangle))
}

pub fn keep() -> Sketch {
    pair()
        .layer("Pond", 0x66aaff, [circle(10.0, 3.0, 0.8)])
        .door([6., 1.], [6., 2.])
        .door([0., 2.], [0., 3.])
        .wall(&[[2., 0.], [2., 1.]])
        .stairs([11., 0.], [11., 2.])
        .text("7. Crypt\nThe lid is loose.", [2., 2.])
        .picture("Chest, long", [1., 3.5])
}

/// The first version cuts a door out of the floor, as a leaf between two posts.
fn old_pair() -> String {
    let floors = [
        [0., 0., 4., 4.],
        [4., 1., 5.849, 2.],
        [5.85, 1., 6.15, 1.199],
        [5.85, 1.2, 6.15, 1.8],
        [5.85, 1.801, 6.15, 2.],
        [6.151, 1., 8., 2.],
        [8., 0., 12., 4.],
    ];
    first_version(floors.map(rectangle))
}

pub fn all() -> [String; 2] {
    [keep().json(), old_pair()].map(|text| format!("{:#}", text.parse::<Value>().unwrap()))
}

fn open(file: &[u8]) -> (Saved, String) {
    let imported = Import::new().read(file).unwrap();
    (Saved::of(imported.map()), imported.warnings().join("\n"))
}

fn refusal(file: &[u8]) -> String {
    Import::new().read(file).unwrap_err().to_string()
}

fn count<const N: usize>(saved: &Saved, roles: [&str; N]) -> [usize; N] {
    roles.map(|role| saved.with_role(role).len())
}

fn is_connected(saved: &Saved) -> bool {
    walkable(&saved.floor(), 0.6).0.len() == 1
}

#[test]
fn a_drawing_keeps_its_doors_stairs_words_and_furniture() {
    let (saved, warnings) = open(&keep().file());
    assert_eq!(warnings, "");
    let roles = ["chamber", "door", "stairs", "entrance", "water", "prop.chest"];
    assert_eq!(count(&saved, roles), [2, 2, 1, 1, 1, 1]);
    let rooms = saved.with_role("chamber");
    let told = |index: usize| ["label", "name", "note"].map(|key| rooms[index].text(key));
    assert_eq!([told(0), told(1)], [["1", "", ""], ["7", "Crypt", "The lid is loose."]]);
    let flight = saved.with_role("stairs")[0].line();
    assert!(flight[0].y < 0.2 && flight[1].y > 1.8);
    assert!(!saved.floor().contains(&Point::new(2.0, 0.5)) && is_connected(&saved));
    assert!(reopen(&saved.json) == saved.map);
    for format in formats_for_rooms() {
        assert!(!render_small(&Sheet::new().px_per_cell(4), &saved.map, format).is_empty());
    }
}

#[test]
fn the_first_version_gives_the_same_rooms_and_door() {
    for file in [old_pair().into_bytes(), pair().door([6., 1.], [6., 2.]).file()] {
        let (saved, warnings) = open(&file);
        assert_eq!((count(&saved, ["chamber", "door"]), &*warnings), ([2, 1], ""));
        assert!(
            saved.with_role("chamber").iter().all(|room| room.polygon().unsigned_area() == 16.)
        );
        assert!(saved.with_role("door")[0].line().coords().all(|end| end.x == 6.0));
        assert!(is_connected(&saved));
    }
}

#[test]
fn round_rooms_diagonals_and_holes_keep_their_shape() {
    let hall = [rectangle([12., 12., 20., 20.]), rectangle([15., 15., 16., 16.])].concat();
    let diagonal = vec![vec![[4., 4.8], [4.8, 4.], [13.8, 13.], [13., 13.8]]];
    let (saved, _) = open(&Sketch::new().floor([circle(4.0, 4.0, 4.0), diagonal, hall]).file());
    assert_eq!(count(&saved, ["chamber", "passage"]), [2, 1]);
    let [round, hall] = saved.with_role("chamber")[..] else { unreachable!() };
    assert!((round.polygon().unsigned_area() - 16.0 * std::f64::consts::PI).abs() < 0.5);
    assert!(round.json["built"] == true && hall.polygon().interiors().len() == 1);
}

#[test]
fn a_door_opens_a_thin_wall_squarely() {
    let whole = Sketch::new().floor([rectangle([0., 0., 8., 4.])]).wall(&[[4., 0.], [4., 4.]]);
    let cracked = Sketch::new().floor([[0., 0., 3.999, 4.], [4.001, 0., 8., 4.]].map(rectangle));
    let bare = Sketch::new().wall(&[[0., 0.], [8., 0.], [8., 4.], [0., 4.], [0., 0.]]);
    for sketch in [whole, cracked, bare.wall(&[[4., 0.], [4., 4.]])] {
        let (shut, _) = open(&sketch.file());
        assert!(count(&shut, ["chamber"]) == [2] && !is_connected(&shut));
        let (saved, _) = open(&sketch.door([4., 1.], [4., 2.]).file());
        assert!(count(&saved, ["chamber", "passage"]) == [2, 0] && is_connected(&saved));
        assert!(saved.with_role("door")[0].line().coords().all(|end| end.x == 4.0));
    }
}

#[test]
fn text_that_names_no_room_is_a_marker_and_stays_text() {
    let sketch = pair().text("<b>&", [6., 1.5]).text("3 goblins", [2., 2.]).text("T", [9., 1.]);
    let (saved, _) = open(&sketch.file());
    let labels = |role| saved.with_role(role).iter().map(|own| own.text("label")).collect();
    let labels: [Vec<&str>; 2] = ["chamber", "marker"].map(labels);
    assert_eq!(labels, [["1", "2"], ["<b>&", "T"]]);
    assert_eq!(saved.with_role("chamber")[0].text("note"), "3 goblins");
    let svg = crate::support::text(&saved.map, Format::Svg);
    assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("<b>"));
}

#[test]
fn pictures_are_known_by_their_names() {
    let sketch = pair()
        .picture("number_05", [2., 2.])
        .picture("Small Pillar", [10., 2.])
        .picture("Chair - Throne - Stone", [2., 0.5])
        .picture("Door, wooden", [8., 1.5])
        .picture("Secret door", [12., 2.]);
    let (saved, warnings) = open(&sketch.file());
    assert_eq!((count(&saved, ["prop.throne", "door", "marker"]), &*warnings), ([1, 1, 1], ""));
    let rooms = saved.with_role("chamber");
    assert_eq!((rooms[0].polygon().interiors().len(), rooms[1].text("label")), (1, "5"));
}

#[test]
fn the_way_in_is_signed_guessed_or_given() {
    let sketch = pair().floor([rectangle([9., 4., 10., 8.])]);
    let first = |saved: &Saved| saved.with_role("chamber")[0].polygon().bounding_rect().unwrap();
    let (guessed, warnings) = open(&sketch.file());
    assert!(warnings.contains("no way in is marked") && first(&guessed).min().x == 8.0);
    let given = Import::new().way_in("0,2").read(&sketch.file()).unwrap();
    assert!(given.warnings().is_empty() && first(&Saved::of(given.map())).min().x == 0.0);
    let (signed, warnings) = open(&sketch.text("Entrance", [9.5, 9.]).file());
    assert!(warnings.is_empty() && signed.with_role("entrance")[0].line()[0].y == 8.0);
}

#[test]
fn all_that_is_left_out_is_counted() {
    let sketch = pair()
        .picture("Cat", [1., 1.])
        .picture("Cat", [2., 1.])
        .door([5., 8.], [6., 8.])
        .stairs([3., 7.], [3., 9.])
        .wall(&[[5., 3.], [7., 3.]])
        .node(json!({"type": "TEMPLATE", "name": "Traps", "visible": false}))
        .node(json!({"type": "LIGHT"}))
        .node(json!({"type": "HOLOGRAM"}));
    assert_eq!(
        open(&sketch.file()).1,
        "left out of the drawing: door off the floor, light, picture ×2, stairs off the floor, \
         the hidden layer `Traps`, unknown object, wall off the floor"
    );
}

#[test]
fn block_picks_a_page() {
    let file = pair().page("Cellar").floor([rectangle([0., 0., 3., 3.])]).file();
    let (saved, warnings) = open(&file);
    assert!(count(&saved, ["chamber"]) == [2] && warnings.contains("2 pages"));
    let page = |number| Import::new().block(number).read(&file);
    assert_eq!(page(2).unwrap().map().title(), "Cellar");
    assert!(page(3).unwrap_err().to_string().contains("no page"));
}

#[test]
fn damaged_and_oversized_files_are_refused_with_the_cause() {
    let whole = keep().file();
    let mut swollen = whole.clone();
    let directory = whole.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    swollen[directory + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    let mut dice = <crate::support::Dice as rand::SeedableRng>::seed_from_u64(1);
    let scribble: Vec<[f64; 2]> =
        (0..1500).map(|_| [0; 2].map(|_| dice.random_range(0.0..100.0))).collect();
    for (file, cause) in [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (swollen, "limit of 128 MB"),
        (zipped(b"{}"), "holds no drawing"),
        (zipped(b"\xff"), "not text"),
        (keep().json().as_bytes()[..900].to_vec(), "damaged"),
        (old_pair().as_bytes()[..200].to_vec(), "damaged"),
        (Sketch::new().file(), "no floor"),
        (Sketch::new().floor([rectangle([0., 0., 501., 3.])]).file(), "limit of 500"),
        (pair().wall(&[[0., 0.], [1e200, 0.]]).file(), "beyond the limit"),
        (pair().wall(&scribble).file(), "crossings"),
    ] {
        assert!(refusal(&file).contains(cause), "{cause}: {}", refusal(&file));
    }
    let rough = Import::new().walls(Walls::Rough).read(&whole);
    assert!(rough.unwrap_err().to_string().contains("layouts of cells"));
}

/// A zip of 4 MB whose drawing is 4 GB of spaces, and that gives its size as `stated`.
fn zip_of_gigabytes(stated: u32) -> Vec<u8> {
    use std::io::Write;
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&[b' '; 1_000_000]).and_then(|()| packer.flush()).unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
    zip.start_file("map", stored).unwrap();
    zip.write_all(&[packer.get_ref().repeat(4000), vec![3, 0]].concat()).unwrap();
    let mut zip = zip.finish().unwrap().into_inner();
    // In the entry's header and in the directory, the method becomes deflate, and the size follows 14 bytes on.
    for method in [8, 10 + zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap()] {
        zip[method] = 8;
        zip[method + 14..][..4].copy_from_slice(&stated.to_le_bytes());
    }
    zip
}

#[test]
fn a_zip_of_gigabytes_is_refused_whatever_size_it_states() {
    assert!(refusal(&zip_of_gigabytes(4_000_000_000)).contains("limit of 128 MB"));
    let message = refusal(&zip_of_gigabytes(5000));
    assert!(message.contains("damaged"), "{message}");
}

#[test]
fn the_command_draws_one_and_never_replaces_it() {
    let folder = Folder::new();
    std::fs::write(folder.path("keep.ds"), keep().file()).unwrap();
    folder.run("render keep.ds -o keep.md");
    assert!(folder.text("keep.md").contains("The lid is loose."));
    let onto_itself = folder.process("render keep.ds --format json -o keep.ds").output().unwrap();
    assert!(!onto_itself.status.success() && folder.read("keep.ds") == keep().file());
}

#[test]
fn random_sketches_are_divided_with_no_gap_or_overlap() {
    try_cases(60, |_, dice| {
        let (mut sketch, mut last) = (Sketch::new(), [0.0, 0.0]);
        for _ in 0..dice.random_range(2..8) {
            let [x, y] = [0; 2].map(|_| f64::from(dice.random_range(0..25)));
            let reach = f64::from(dice.random_range(3..8)) / 2.0;
            let room = match dice.random() {
                true => circle(x, y, reach),
                false => rectangle([x - reach, y - 2.0, x + reach, y + 2.0]),
            };
            let across = rectangle([x.min(last[0]), y, x.max(last[0]) + 1.0, y + 1.0]);
            let down = rectangle([last[0], y.min(last[1]), last[0] + 1.0, y.max(last[1]) + 1.0]);
            let middle = x.midpoint(last[0]).round();
            sketch = sketch.floor([room, across, down]).door([middle, y], [middle, y + 1.0]);
            last = [x, y];
        }
        let (saved, _) = open(&sketch.file());
        assert!(saved.spaces().iter().all(|space| space.polygon().is_valid()));
        let parts: f64 = saved.spaces().iter().map(|own| own.polygon().unsigned_area()).sum();
        assert!((parts - saved.floor().unsigned_area()).abs() < 0.1);
        assert!((parts / sketch.area() - 1.0).abs() < 0.02 && is_connected(&saved));
    });
}

#[test]
fn most_rooms_of_a_generated_map_are_found_again_from_its_bare_floor() {
    for (recipe, kind, least) in
        [(Recipe::dungeon(), Kind::Dungeon, 0.85), (Recipe::cave(), Kind::Cave, 0.7)]
    {
        let cases = try_cases(10, |seed, _| {
            let made = Saved::of(&recipe.clone().seed(seed.to_string()).generate().unwrap());
            let (found, _) = open(&Sketch::traced(&made).file());
            let corner = |saved: &Saved| saved.floor().bounding_rect().unwrap().min();
            let (shift, rooms) = (corner(&found) - corner(&made), made.with_role("chamber"));
            let is_found = |room: &geo::Polygon| {
                found.with_role("chamber").iter().map(|other| other.polygon()).any(|other| {
                    room.intersection(other).unsigned_area()
                        > 0.7 * room.union(other).unsigned_area()
                })
            };
            let moved = rooms.iter().map(|room| room.polygon().translate(shift.x, shift.y));
            (moved.filter(is_found).count() as f64 / rooms.len() as f64, found.map.kind() == kind)
        });
        let share = cases.iter().map(|case| case.0).sum::<f64>() / cases.len() as f64;
        let same = cases.iter().filter(|case| case.1).count();
        println!("{kind}: {share:.2} of the rooms, and the kind of {same} in {}", cases.len());
        assert!(share > least && 10 * same >= 7 * cases.len());
    }
}
