//! Generated villages, checked from their saved form.

use crate::support::{Feature, Saved, render, reopen, sweep, text, try_cases, united, words_in};
use cavegen::{Audience, Format, Map, Recipe, Setting, Sheet, Style, Terrain};
use geo::{Area, BooleanOps, Buffer, Contains, Densify, Distance, Euclidean, Intersects, Rect};
use rand::RngExt;
use serde_json::json;
use std::collections::BTreeSet;

pub fn assert_sound(saved: &Saved, houses: usize) {
    let (name, buildings, lanes) =
        (&saved.name, saved.with_role("building"), saved.with_role("lane"));
    assert_eq!(
        buildings.iter().filter(|own| own.text("role") == "building").count(),
        houses,
        "{name}"
    );
    let [x0, y0, x1, y1] = [0, 1, 2, 3].map(|at| saved.json["frame"][at].as_f64().unwrap());
    let water = united(saved.with_role("water"));
    let enclosed = united(["field", "plot", "wood"].iter().flat_map(|role| saved.with_role(role)));
    for (index, building) in buildings.iter().enumerate() {
        let (id, outline) = (building.text("id"), building.polygon());
        let room = |lane: &&Feature| Euclidean.distance(outline, lane.line()) - lane.number("size");
        let to_lane = lanes.iter().map(room).fold(f64::MAX, f64::min);
        assert!(to_lane > 0.0, "{name}: {id} is on a lane");
        let to_green = Euclidean.distance(outline, saved.with_role("green")[0].polygon());
        assert!(to_green > 0.0, "{name}: {id} is on the green");
        assert!(
            to_lane.min(to_green) < 4.0 || building.is("building.shed"),
            "{name}: no lane reaches {id}"
        );
        assert!(Rect::new((x0, y0), (x1, y1)).to_polygon().contains(outline), "{name}: {id}");
        assert!(!water.intersects(outline), "{name}: {id} is in the water");
        assert!(!enclosed.intersects(outline), "{name}: {id} is in a field");
        assert!(
            buildings[..index].iter().all(|other| !other.polygon().intersects(outline)),
            "{name}: {id}"
        );
        assert!(
            saved.with_role("palisade").iter().all(|own| !own.line().intersects(outline)),
            "{name}: {id}"
        );
    }
    let paved = geo::unary_union(
        &lanes.iter().map(|own| own.line().buffer(own.number("size"))).collect::<Vec<_>>(),
    );
    assert_eq!(paved.0.len(), 1, "{name}: the lanes are not all joined");
    assert!(
        paved.intersection(&enclosed).unsigned_area() < 0.5,
        "{name}: a lane runs through a field"
    );
    for lane in &lanes {
        let line = Euclidean.densify(lane.line(), 0.5);
        for wet in line.points().filter(|at| water.contains(at)) {
            let crossings = saved.with_role("crossing");
            assert!(
                crossings.iter().any(|own| Euclidean.distance(&wet, own.line()) < 1.2),
                "{name}: {wet:?}"
            );
        }
        assert!(
            saved.with_role("palisade").iter().all(|own| !own.line().intersects(lane.line())),
            "{name}"
        );
    }
}

#[test]
fn houses_keep_off_each_other_the_lanes_and_the_water_on_every_terrain() {
    for &terrain in Terrain::ALL {
        sweep(&Recipe::village().terrain(terrain), 8, |saved| {
            assert_sound(saved, 30);
            let needs = match terrain {
                Terrain::Shore => "crossing.jetty",
                Terrain::Hill => "hill",
                _ => "crossing",
            };
            for role in [needs, "green", "field", "plot", "wood"] {
                assert!(!saved.with_role(role).is_empty(), "{} has no {role}", saved.name);
            }
        });
    }
}

#[test]
fn a_village_of_any_size_and_shape_is_sound() {
    try_cases(12, |case, dice| {
        let houses =
            [5, 300].get(case as usize).copied().unwrap_or_else(|| dice.random_range(5..=70));
        let recipe = Recipe::village().seed(case.to_string()).houses(houses);
        let recipe =
            if case % 3 == 2 { recipe.aspect(dice.random_range(0.2..5.0)) } else { recipe };
        let recipe = recipe.setting(Setting::named(Setting::names()[case as usize % 2]).unwrap());
        assert_sound(&Saved::of(&recipe.generate().unwrap()), houses as usize);
    });
    for houses in [4, 301] {
        assert!(Recipe::village().houses(houses).generate().is_err());
    }
}

#[test]
fn the_key_has_places_people_a_trouble_and_rumours() {
    sweep(&Recipe::village(), 10, |saved| {
        let places: Vec<_> =
            saved.features.iter().filter(|own| own.json["label"].is_string()).collect();
        let numbers: Vec<usize> =
            places.iter().map(|own| own.text("label").parse().unwrap()).collect();
        assert!(numbers.iter().copied().eq(1..=places.len()) && places.len() >= 9, "{numbers:?}");
        let people: Vec<&str> =
            places.iter().filter_map(|own| own.json["has"][0].as_str()).collect();
        assert_eq!(people.iter().collect::<BTreeSet<_>>().len(), people.len(), "{people:?}");
        let situation = saved.json["situation"].as_str().unwrap();
        assert!(people.iter().filter(|own| situation.contains(**own)).count() >= 3, "{situation}");
        let trades: Vec<_> = places.iter().filter_map(|own| own.json["purpose"].as_str()).collect();
        assert!(
            trades.contains(&"shrine") && trades.iter().any(|own| own.ends_with("mill")),
            "{trades:?}"
        );
        let key = text(&saved.map, Format::Markdown);
        assert!(places.iter().all(|own| key.contains(&format!("## {}. ", own.text("label")))));
        assert!(
            key.contains("| true |") && key.contains("| false |") && !key.contains('{'),
            "{key}"
        );
    });
}

#[test]
fn players_see_the_places_and_none_of_the_notes() {
    let saved = Saved::of(&Recipe::village().houses(9).generate().unwrap());
    let sheet = Sheet::new().view(Audience::Player);
    let legend = words_in(&render(&sheet, &saved.map, Format::Svg), "Legend").concat();
    let theirs =
        [Format::Json, Format::Markdown].map(|format| render(&sheet, &saved.map, format)).concat();
    let theirs = String::from_utf8(theirs).unwrap();
    for place in saved.features.iter().filter(|own| own.json["note"].is_string()) {
        assert!(legend.contains(place.text("name").split(' ').next().unwrap()), "{legend}");
        assert!(!theirs.contains(place.text("note")));
    }
    assert!(
        !theirs.contains(saved.json["situation"].as_str().unwrap()) && !theirs.contains("rumours")
    );
}

#[test]
fn a_saved_village_draws_alike_and_differently_in_each_style() {
    let map = Recipe::village().houses(6).title("{Odd} [End]").generate().unwrap();
    assert!(Map::read(map.to_json().as_bytes()).unwrap() == map);
    assert!(map.to_json().matches("{Odd} [End]").count() > 1);
    let picture =
        |name| render(&Sheet::new().style(Style::named(name).unwrap()).dpi(20), &map, Format::Png);
    let pictures: BTreeSet<_> = Style::names().into_iter().map(picture).collect();
    assert_eq!(pictures.len(), Style::names().len());
}

#[test]
fn a_building_of_any_outline_gets_a_roof() {
    let drawn = |corners: &[[f64; 2]]| {
        let map = json!({"format": "cavegen", "version": 1, "kind": "village", "frame": [0, 0, 20, 20], "features": [
            {"id": "a", "role": "building", "roof": "Tile", "geometry": {"type": "Polygon", "coordinates": [corners]}}]});
        String::from_utf8(render(&Sheet::new().view(Audience::Player), &reopen(&map), Format::Svg))
            .unwrap()
    };
    let triangle = drawn(&[[2.0, 2.0], [9.0, 2.0], [5.0, 8.0]]);
    let ell = drawn(&[[2.0, 2.0], [12.0, 2.0], [12.0, 6.0], [6.0, 6.0], [6.0, 11.0], [2.0, 11.0]]);
    assert!(
        triangle != ell
            && [triangle, ell].iter().all(|own| own.contains("Roofs") && !own.contains("NaN"))
    );
}
