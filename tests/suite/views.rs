//! What each audience sees, and that secrets stay secret.

use crate::support::{
    Picture, Saved, cave, formats_for_rooms, json, render, render_small, reopen, sweep, walkable,
    words_in,
};
use cavegen::{Audience, Format, Import, Kind, Map, Recipe, Sheet, Walls};
use geo::{Area, BoundingRect, Intersects, Point};
use rayon::prelude::*;
use serde_json::Value;

fn seen_by(audience: Audience) -> Sheet {
    Sheet::new().view(audience).dpi(30).px_per_cell(8)
}

fn seen(sheet: &Sheet, map: &Map) -> Saved {
    Saved::of(&Map::read(&render(sheet, map, Format::Json)).unwrap())
}

pub fn without(saved: &Value, is_deleted: impl Fn(&Value) -> bool) -> Map {
    let mut saved = saved.clone();
    saved["features"].as_array_mut().unwrap().retain(|feature| !is_deleted(feature));
    reopen(&saved)
}

#[test]
fn deleting_the_secrets_changes_no_byte_of_any_player_output() {
    for (recipe, seeds) in [
        (Recipe::cave(), 3),
        (Recipe::cave().rooms(10).secrets(4), 1),
        (Recipe::dungeon().secrets(3), 2),
        (Recipe::dungeon().ruin(0.5), 1),
    ] {
        sweep(&recipe, seeds, |saved| {
            let public = without(&saved.json, |feature| feature["secret"] == true);
            assert_ne!(public, saved.map);
            let whole = seen_by(Audience::Player);
            let tiled = Sheet::new()
                .view(Audience::Player)
                .dpi(10)
                .no_picture(true)
                .set("cell", "1in")
                .unwrap();
            for sheet in [whole.clone().section(true), whole.set("reveal", "1-5").unwrap(), tiled] {
                for format in formats_for_rooms() {
                    assert!(
                        render_small(&sheet, &saved.map, format)
                            == render_small(&sheet, &public, format),
                        "{format} of {}",
                        saved.name
                    );
                }
            }
        });
    }
}

#[test]
fn the_handout_carries_no_words_but_the_title() {
    let map = cave("hush-hush");
    let (sheet, gm) = (seen_by(Audience::Player), Saved::of(&map));
    let [svg, json, markdown] = [Format::Svg, Format::Json, Format::Markdown]
        .map(|format| String::from_utf8(render(&sheet, &map, format)).unwrap());
    assert_eq!(markdown, format!("# {}\n", map.title()));
    for word in [
        "hush-hush",
        "recipe",
        "secret",
        "metadata",
        "\"note\"",
        "\"name\"",
        "\"label\"",
        "purpose",
        "hook",
        "prop.cache",
    ] {
        assert!(!svg.contains(word) && !json.contains(word), "{word}");
    }
    assert!(
        ["Numbers", "Key", "Legend", "Letters"]
            .iter()
            .all(|layer| words_in(svg.as_bytes(), layer).is_empty())
    );
    assert_eq!(seen(&sheet, &map).with_role("chamber").len() + 1, gm.with_role("chamber").len());
}

#[test]
fn secrets_are_counted_in_the_rooms_and_hide_nothing_public() {
    for (rooms, asked, hidden) in [(7, None, 0), (8, None, 1), (12, Some(0), 0), (12, Some(6), 6)] {
        let recipe = Recipe::cave().rooms(rooms);
        sweep(&asked.map_or(recipe.clone(), |count| recipe.secrets(count)), 3, |saved| {
            let chambers = saved.with_role("chamber");
            assert_eq!(
                (chambers.len(), chambers.iter().filter(|c| c.is_secret()).count()),
                (rooms as usize, hidden)
            );
            assert_eq!(
                saved.with_role("door").iter().filter(|door| door.is_secret()).count(),
                hidden
            );
            let public = seen(&seen_by(Audience::Player), &saved.map);
            let ways = walkable(&public.floor(), 0.6);
            assert!(
                ways.iter()
                    .any(|way| public.spaces().iter().all(|space| way.intersects(space.polygon()))),
                "{}",
                saved.name
            );
        });
    }
}

#[test]
fn the_table_has_secret_rooms_but_no_traps_or_labels() {
    let map = cave("4");
    let (gm, table) = (Saved::of(&map), seen(&seen_by(Audience::Table), &map));
    let hidden = |saved: &Saved| {
        ["prop.cache", "prop.pit-trap", "prop.snare", "prop.deadfall"]
            .map(|role| saved.with_role(role).len())
            .iter()
            .sum::<usize>()
    };
    assert_eq!((table.with_role("chamber").len(), hidden(&gm), hidden(&table)), (12, 2, 0));
    let svg = render(&seen_by(Audience::Table), &map, Format::Svg);
    assert!(
        ["Numbers", "Letters", "Measures", "Key"]
            .iter()
            .all(|layer| words_in(&svg, layer).is_empty())
    );
    assert!(!String::from_utf8(svg).unwrap().contains("Secret"));
}

#[test]
fn only_explored_chambers_are_revealed() {
    sweep(&Recipe::cave(), 6, |saved| {
        let sheet = Sheet::new().set("reveal", " 1-3, 7").unwrap();
        let labels = words_in(&render(&sheet, &saved.map, Format::Svg), "Numbers");
        assert_eq!(labels, ["1", "2", "3", "7"]);
        let shown = seen(&sheet.clone().view(Audience::Table), &saved.map);
        assert_eq!(shown.with_role("chamber").len(), 4);
        assert!(
            shown.with_role("opening").len() > saved.with_role("opening").len(),
            "nothing trails off in {}",
            saved.name
        );
        assert!(shown.floor().unsigned_area() < 0.7 * saved.floor().unsigned_area());
        let ink = |sheet: Sheet| {
            let picture = Picture::decode(&render(
                &sheet.view(Audience::Player).dpi(30),
                &saved.map,
                Format::Png,
            ));
            picture.grey.iter().map(|&grey| f64::from(255 - grey)).sum::<f64>()
        };
        assert!(ink(sheet) < 0.7 * ink(Sheet::new()));
    });
    let error =
        Sheet::new().set("reveal", "11-13").unwrap().render(&cave("1"), Format::Svg).unwrap_err();
    assert_eq!(error.hint(), Some("its chambers are 1 to 12"));
}

#[test]
fn the_section_agrees_with_the_plan() {
    sweep(&Recipe::cave(), 10, |saved| {
        let words =
            words_in(&render(&Sheet::new().section(true), &saved.map, Format::Svg), "Section");
        let (heights, numbers): (Vec<&String>, Vec<&String>) =
            words.iter().filter(|word| word.len() < 12).partition(|word| word.ends_with('m'));
        let chambers: Vec<_> =
            numbers.iter().map(|number| saved.with_id(&format!("c{number}"))).collect();
        assert!(
            chambers.len() > 1 && numbers[0] == "1" && heights.len() == numbers.len(),
            "{words:?}"
        );
        for (chamber, height) in chambers.iter().zip(heights) {
            assert_eq!(
                height.replace('−', "-"),
                format!("{}\u{a0}m", chamber.number("height")),
                "{}",
                saved.name
            );
        }
        for pair in chambers.windows(2) {
            assert!(
                saved.neighbours(pair[0]).iter().any(|next| next.json == pair[1].json),
                "{}",
                saved.name
            );
        }
    });
    let routeless = without(&json(&cave("1")), |feature| feature["role"] == "route");
    assert_eq!(
        Sheet::new().section(true).render(&routeless, Format::Svg).unwrap().warnings().len(),
        1
    );
}

/// Each option that changes what a kind draws, and how it draws with none.
fn options_of(kind: Kind) -> Vec<Vec<(&'static str, &'static str)>> {
    let all: [&[(&str, &str)]; 12] = [
        &[],
        &[("analysis", "true")],
        &[("stages", "true")],
        &[("section", "true")],
        &[("reveal", "entrance,1")],
        &[("grid", "hex")],
        &[("key", "full")],
        &[("show", "nations")],
        &[("page", "fit")],
        &[("cell", "3mm")],
        &[("px-per-cell", "2")],
        &[("transparent", "true")],
    ];
    all.map(Vec::from)
        .into_iter()
        .filter(|own| own.iter().all(|(name, _)| kind.takes(name)))
        .collect()
}

#[test]
fn no_kind_option_or_format_shows_players_a_secret() {
    crate::release::FORMAT_1.par_iter().for_each(|&(kind, text)| {
        let mut saved: Value = text.parse().unwrap();
        let features = saved["features"].as_array_mut().unwrap();
        for role in ["tower", "camp", "well", "oil", "town", "road", "water.pool", "building"] {
            if let Some(feature) = features.iter_mut().find(|feature| feature["role"] == role) {
                feature["secret"] = true.into();
            }
        }
        let (map, public) = (reopen(&saved), without(&saved, |feature| feature["secret"] == true));
        assert_ne!(map, public, "{kind}");
        for options in options_of(kind) {
            let plain =
                Sheet::new().view(Audience::Player).dpi(10).no_picture(kind.takes("no-picture"));
            let sheet =
                options.iter().fold(plain, |sheet, (name, value)| sheet.set(name, value).unwrap());
            for &format in Format::ALL {
                let [whole, bare] = [&map, &public].map(|map| {
                    let sheet = match format {
                        Format::Foundry => sheet
                            .clone()
                            .px_per_cell(20)
                            .style(cavegen::Style::named("classic").unwrap()),
                        _ => sheet.clone(),
                    };
                    let output = sheet.render(map, format).map_err(|error| error.to_string())?;
                    Ok::<_, String>((output.warnings().to_vec(), output.into_bytes()))
                });
                assert!(whole == bare, "{kind} as {format} with {options:?}");
                assert!(whole.is_ok() || format != Format::Svg, "{kind} with {options:?}");
            }
        }
    });
}

#[test]
fn a_players_contact_sheet_has_no_seeds() {
    let maps =
        ["hush-1", "hush-2"].map(|seed| Recipe::cave().rooms(3).seed(seed).generate().unwrap());
    let svg = Sheet::new().view(Audience::Player).render_contacts(&maps, Format::Svg).unwrap();
    assert!(!str::from_utf8(svg.bytes()).unwrap().contains("hush"));
}

#[test]
fn a_handout_leaves_no_blank_where_a_secret_wing_lies() {
    let wing = Import::new().read(include_bytes!("../faults/secret-wing.txt")).unwrap().into_map();
    // A GM may also hide the eastern rooms of a generated cave.
    let mut halved = json(&cave("3"));
    let middle =
        (halved["frame"][0].as_f64().unwrap() + halved["frame"][2].as_f64().unwrap()) / 2.0;
    let areas = Saved::of(&cave("3")).features.into_iter().map(|one| one.geometry.bounding_rect());
    for (feature, area) in halved["features"].as_array_mut().unwrap().iter_mut().zip(areas) {
        feature["secret"] = (area.unwrap().max().x > middle).into();
    }
    for map in [wing, reopen(&halved)] {
        let public = seen(&seen_by(Audience::Player), &map);
        let ground =
            crate::support::united([public.spaces(), public.with_role("outside")].concat());
        let (area, frame) = (ground.bounding_rect().unwrap(), &public.json["frame"]);
        let sides = [area.min().x, area.min().y, area.max().x, area.max().y].into_iter().zip(0..);
        assert!(
            sides
                .into_iter()
                .all(|(side, index)| (frame[index].as_f64().unwrap() - side).abs() <= 3.0),
            "{frame}"
        );
    }
}

const MAZE: &str = "\
#########################
#<1..+.............+..2.#
#....#.#.#.#######.#....#
######.#.#.#.....#.######
#......#.#.#.###.#......#
#.######.#...#...######.#
#.#......#####.###....#.#
#.######.#.....#.#.4..S.#
#........#.#####S#....#+#
##########.....#.#######.#
##############+#.....#...#
############.3.###S###.6.#
############...#...5.#...#
##########################";

#[test]
fn in_a_maze_only_the_corridors_between_and_beside_revealed_rooms_show() {
    for walls in [Walls::Ruled, Walls::Rough] {
        let map = Import::new().walls(walls).read(MAZE.as_bytes()).unwrap().into_map();
        let shown =
            |rooms: &str| seen(&seen_by(Audience::Player).set("reveal", rooms).unwrap(), &map);
        // A rough map is bent a little, so these are only near the middles of their cells.
        let has = |shown: &Saved, x: f64, y: f64| {
            let near = geo::Buffer::buffer(&Point::new(x + 0.5, y + 0.5), 0.45);
            shown.floor().intersects(&near)
        };
        let (one, two) = (shown("1"), shown("1,2"));
        assert!(has(&one, 6.0, 1.0) && !has(&one, 12.0, 1.0), "{walls}");
        assert_eq!(walkable(&two.floor(), 0.4).0.len(), 1, "{walls}");
        for (x, y) in [(6.0, 4.0), (1.0, 8.0), (8.0, 6.0), (12.0, 4.0), (23.0, 5.0), (12.0, 9.0)] {
            assert!(!has(&two, x, y), "{x}, {y} with {walls} walls");
        }
        assert!(has(&shown("2,3"), 12.0, 9.0) && !has(&shown("2,3"), 1.0, 8.0), "{walls}");
        // The way to a secret room shows with it, and the other secret doors stay shut.
        let found = shown("2,4");
        assert!(walkable(&found.floor(), 0.4).0.len() == 1 && !has(&found, 17.0, 10.0), "{walls}");
    }
}

#[test]
fn a_secret_door_between_two_revealed_rooms_stays_shut() {
    let grid = "#########\n#<1.S.2.#\n#...#...#\n#...+...#\n#########";
    let map = Import::new().read(grid.as_bytes()).unwrap().into_map();
    let shown = seen(&seen_by(Audience::Player).set("reveal", "1,2").unwrap(), &map);
    assert!(!shown.floor().intersects(&Point::new(4.5, 1.5)));
    assert!(shown.floor().intersects(&Point::new(4.5, 3.5)));
}

#[test]
fn the_entrance_alone_shows_no_room() {
    for kind in [Kind::Cave, Kind::Dungeon] {
        for map in Recipe::new(kind).rooms(6).levels(2).entrances(2).generate_all().unwrap() {
            let shown = seen(&seen_by(Audience::Player).set("reveal", "Entrance").unwrap(), &map);
            let (mouths, floor) = (shown.with_role("entrance").len(), shown.floor());
            assert!(shown.with_role("chamber").is_empty() && mouths == floor.0.len());
            assert!(mouths == 1 || shown.with_role("outside").len() == 1);
            let is_stub = |part: &geo::Polygon| (0.5..10.0).contains(&part.unsigned_area());
            assert!(floor.iter().all(is_stub), "{}", map.title());
        }
    }
}

#[test]
fn the_gms_saved_map_is_whole_whatever_is_revealed() {
    let (map, sheet) = (cave("1"), Sheet::new().set("reveal", "1-3").unwrap());
    for format in [Format::Json, Format::Svg] {
        assert!(Map::read(&render(&sheet, &map, format)).unwrap() == map, "{format}");
    }
}
