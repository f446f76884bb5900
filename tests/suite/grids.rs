//! Grids of characters as people really draw them: each is read rightly, or refused with what settles it.

use crate::support::{Saved, render, reopen};
use cavegen::{Audience, Format, Import, Result, Sheet};
use geo::{Area, BoundingRect, Contains, Distance, Euclidean, Point};

const RIVER: &str = include_str!("../faults/rough-river.txt");
const LAKE: &str = include_str!("../faults/rough-lake.txt");
const CELLAR: &str = "###########\n#....#....#\n#....+....#\n#....#....#\n###########";

fn read(text: &str, options: &[(&str, &str)]) -> Result<Saved> {
    let import =
        options.iter().try_fold(Import::new(), |own, (name, value)| own.set(name, value))?;
    Ok(Saved::of(import.read(text.as_bytes())?.map()))
}

/// The cause and the hint.
fn refusal(text: &str) -> String {
    let error = read(text, &[]).err().unwrap();
    format!("{error}; {}", error.hint().unwrap())
}

/// Each room's width and height, from the smallest, and the number of doors.
fn plan(saved: &Saved) -> (Vec<[i32; 2]>, usize) {
    let boxes =
        saved.with_role("chamber").into_iter().filter_map(|room| room.polygon().bounding_rect());
    let mut sizes: Vec<[i32; 2]> =
        boxes.map(|own| [own.width() as i32, own.height() as i32]).collect();
    sizes.sort_unstable();
    (sizes, saved.with_role("door").len())
}

/// The middle of each cell that holds `wanted`.
fn cells(text: &str, wanted: char) -> Vec<Point> {
    let rows = (0..).zip(text.lines());
    let all = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (x, y, c)));
    let own = all.filter(|&(_, _, c)| c == wanted);
    own.map(|(x, y, _)| Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)).collect()
}

fn area(saved: &Saved, role: &str) -> f64 {
    saved.with_role(role).iter().map(|part| part.polygon().unsigned_area()).sum()
}

#[test]
fn rough_walls_keep_a_lake_with_its_island() {
    let [ruled, rough] = ["ruled", "rough"].map(|walls| {
        read(LAKE, &[("walls", walls), ("legend", "A=altar,V=water,==rope-bridge")]).unwrap()
    });
    let wet = (cells(LAKE, '~').len() + cells(LAKE, 'V').len()) as f64;
    for saved in [ruled, rough] {
        assert!((0.9..1.2).contains(&(area(&saved, "water") / wet)));
        let altar = saved.with_role("prop.altar")[0].point();
        assert!(saved.with_role("water").iter().all(|pool| !pool.polygon().contains(&altar)));
    }
}

#[test]
fn a_river_has_open_mouths_a_bridge_across_it_and_a_room_for_each_number() {
    for walls in ["ruled", "rough"] {
        let saved = read(RIVER, &[("walls", walls), ("legend", "A=altar,==rope-bridge")]).unwrap();
        let rooms = saved.with_role("chamber");
        for number in '1'..='7' {
            let room = rooms.iter().find(|room| room.text("label") == number.to_string()).unwrap();
            assert!(Euclidean.distance(room.polygon(), &cells(RIVER, number)[0]) < 0.5, "{number}");
            let label = crate::support::point(&room.json["at"]);
            assert!(saved.with_role("water").iter().all(|pool| !pool.polygon().contains(&label)));
        }
        let vtt = render(&Sheet::new().px_per_cell(8), &saved.map, Format::Dd2vtt);
        let vtt: serde_json::Value = serde_json::from_slice(&vtt).unwrap();
        let is_open = |wall: &&serde_json::Value| wall.as_array().unwrap().last() != Some(&wall[0]);
        // Two mouths and the way out in the north-east cut the outer wall in three.
        assert!(vtt["line_of_sight"].as_array().unwrap().iter().filter(is_open).count() >= 3);
        for mouth in [Point::new(0.0, 26.0), Point::new(50.0, 22.0)] {
            let openings = saved.with_role("opening");
            assert!(openings.iter().any(|gap| Euclidean.distance(gap.line(), &mouth) < 1.0));
        }
        let [bridge] = saved.with_role("terrain.rope-bridge")[..] else { panic!("not one bridge") };
        assert!(bridge.number("angle").to_radians().sin().abs() > 0.95);
    }
}

#[test]
fn a_legend_can_name_any_terrain() {
    let hall = "#######\n#.....#\n#.VVV.#\n#.VVV.#\n#.....#\n#######";
    for word in [
        "chasm", "sand", "rubble", "dais", "stream", "pool", "ledge", "steps", "stairs",
        "palisade", "rails",
    ] {
        let saved = read(hall, &[("legend", &format!("V={word}"))]).unwrap();
        assert!(saved.features.iter().any(|own| own.text("role").ends_with(word)), "{word}");
    }
    let saved =
        read(LAKE, &[("walls", "rough"), ("legend", "A=altar,V=chasm,==rope-bridge")]).unwrap();
    assert!((14.0..24.0).contains(&area(&saved, "chasm")));
}

#[test]
fn line_walls_may_have_two_characters_to_a_cell() {
    let saved = read(include_str!("../faults/wide-lines.txt"), &[]).unwrap();
    assert_eq!(plan(&saved), (vec![[5, 3]; 2], 1));
    assert!(saved.with_role("water").len() == 1 && area(&saved, "water") > 14.0);
}

#[test]
fn filler_is_neither_door_nor_floor_and_a_full_room_is_no_rock() {
    let field = read(include_str!("../faults/door-field.txt"), &[]).unwrap();
    assert_eq!((field.floor().unsigned_area(), plan(&field).1), (44.0, 0));
    let full = read(include_str!("../faults/filled-room.txt"), &[]).unwrap();
    assert_eq!(plan(&full), (vec![[3, 2], [6, 4]], 1));
    let filler = include_str!("../faults/filler-floor.txt");
    assert!(refusal(filler).contains("‘legend’ \"o=rock\""));
    assert_eq!(read(filler, &[("legend", "o=rock")]).unwrap().floor().unsigned_area(), 103.0);
}

#[test]
fn the_way_in_is_asked_for_where_a_secret_door_needs_it() {
    let text = include_str!("../faults/secret-half.txt");
    assert!(refusal(text).contains("‘way-in’"));
    let rooms_shown = |way_in| {
        let map = read(text, &[("way-in", way_in)]).unwrap().map;
        let handout = render(&Sheet::new().view(Audience::Player), &map, Format::Json);
        plan(&Saved::of(&reopen(&serde_json::from_slice(&handout).unwrap()))).0.len()
    };
    assert_eq!((rooms_shown("3,3"), rooms_shown("1,1")), (2, 0));
}

#[test]
fn a_grid_is_found_among_words_and_in_walls_of_any_letter() {
    let plain = read(CELLAR, &[]).unwrap().map;
    for text in [
        include_str!("../faults/wrapped.md").to_owned(),
        include_str!("../faults/letter-walls.txt").to_owned(),
        format!("NAME: cellar\nMONS: rat\nMAP\n{}\nENDMAP\n", CELLAR.replace('#', "c")),
        format!("The miller's cellar\n\n{CELLAR}\n\nThere are rats in the western store."),
        format!("Run it:\n```sh\nmake play\n```\n\n```text\n{CELLAR}\n```"),
    ] {
        assert!(read(&text, &[]).unwrap().map == plain, "{text}");
    }
}

#[test]
fn of_several_maps_in_a_file_none_is_taken_unasked() {
    let text = format!("MAP\n1221\n3443\n5665\nENDMAP\n\nMAP\n{CELLAR}\nENDMAP");
    assert!(refusal(&text).contains("2 maps, at lines 2, 8"));
    assert!(read(&text, &[("block", "2")]).unwrap().map == read(CELLAR, &[]).unwrap().map);
}
