//! Props, arrangements and centrepieces, by the footprints that the data gives them.

use crate::support::{Feature, Saved, json, median, point, render, reopen, sweep, text};
use crate::terrain::sweep_all;
use cavegen::{Architecture, Audience, Brief, Format, Inhabitants, Layout, Recipe, Sheet, Water};
use geo::{
    Buffer, Contains, Distance, Euclidean, Intersects, MultiPolygon, Rect, Rotate, Translate,
};
use std::collections::BTreeSet;
use std::sync::LazyLock;

static DATA: LazyLock<toml::Table> = LazyLock::new(|| {
    let files = [
        "props",
        "remains",
        "annotations",
        "fixtures",
        "centrepieces/natural",
        "centrepieces/built",
    ];
    let read =
        |name| std::fs::read_to_string(format!("{}/data/{name}.toml", env!("CARGO_MANIFEST_DIR")));
    files.map(|name| read(name).unwrap()).concat().parse().unwrap()
});

const DAIRY: &str = r#"
[props."Butter Churn"]
radius = 0.3
draw = ["wood O 0 0 9; line O 0 0 7", "rotate(0~360) lift(1.5) wood R 0 -3 1.6 12"]
[arrangements.dairy]
lead = "table"
round = ["butter churn x3"]
[rooms.dairy]
place = "hall"
names = ["Dairy"]
props = ["dairy"]
notes = ["A [butter churn] is still warm."]
"#;

fn key<'a>(thing: &Feature, key: &str) -> Option<&'a toml::Value> {
    DATA.get(thing.text("role").split_once('.')?.1)?.get(key)
}

pub fn is_flat(thing: &Feature) -> bool {
    key(thing, "flat").is_some()
}

fn centrepieces(saved: &Saved) -> Vec<&Feature> {
    saved.features.iter().filter(|own| key(own, "suits").is_some()).collect()
}

pub fn standing(saved: &Saved) -> Vec<&Feature> {
    let roles = ["prop", "terrain.stalagmite", "terrain.fungus"];
    roles.iter().flat_map(|role| saved.with_role(role)).chain(centrepieces(saved)).collect()
}

pub fn footprint(thing: &Feature) -> MultiPolygon {
    let (at, size) = (thing.point(), thing.number("size"));
    let Some(sides) = key(thing, "footprint") else { return at.buffer(size) };
    let [x, y] = sides.clone().try_into::<[f64; 2]>().unwrap().map(|side| side * size / 20.0);
    let turned =
        Rect::new((-x, -y), (x, y)).to_polygon().rotate_around_center(thing.number("angle"));
    turned.translate(at.x(), at.y()).into()
}

pub fn assert_clear(saved: &Saved) {
    let (floor, things) = (saved.floor(), standing(saved));
    let shapes: Vec<MultiPolygon> = things.iter().map(|thing| footprint(thing)).collect();
    let areas =
        ["water", "chasm", "ledge", "palisade", "rails"].map(|role| saved.with_role(role)).concat();
    for (index, (thing, shape)) in things.iter().zip(&shapes).enumerate() {
        let name = format!("{} in {}", thing.text("id"), saved.name);
        assert!(floor.contains(shape), "the wall meets {name}");
        for area in areas.iter().filter(|own| !(own.is("rails") && thing.is("prop.mine-cart"))) {
            assert!(!shape.intersects(&area.geometry), "{} meets {name}", area.text("id"));
        }
        for label in saved.features.iter().filter(|feature| feature.json["at"].is_array()) {
            let gap = Euclidean.distance(shape, &point(&label.json["at"]));
            assert!(gap > 0.5, "the label of {} meets {name}", label.text("id"));
        }
        for (other, own) in things[..index].iter().zip(&shapes) {
            assert!(!shape.intersects(own), "{} meets {name}", other.text("id"));
        }
    }
}

#[test]
fn props_keep_clear_of_walls_water_numbers_and_each_other() {
    sweep_all(assert_clear);
    sweep(&Recipe::dungeon(), 8, assert_clear);
}

#[test]
fn most_furniture_stands_by_a_wall_and_some_rooms_have_none() {
    let shares = sweep(&Recipe::dungeon().architecture(Architecture::Stronghold), 8, |saved| {
        let (walls, props) = (saved.floor().buffer(-0.3), saved.with_role("prop"));
        let by_wall = props.iter().filter(|own| !walls.contains(&footprint(own))).count();
        let is_bare = |room: &&&Feature| saved.at(room, "prop").is_empty();
        [
            by_wall as f64 / props.len() as f64,
            saved.with_role("chamber").iter().filter(is_bare).count() as f64,
        ]
    });
    let [by_wall, bare] = [0, 1].map(|at| median(shares.iter().map(|own| own[at]).collect()));
    assert!(by_wall > 0.5 && bare >= 1.0, "{shares:?}");
}

#[test]
fn nearly_every_map_has_a_centrepiece_and_they_vary() {
    let roles = |saved: &Saved| {
        centrepieces(saved).iter().map(|own| own.text("role").to_owned()).collect::<Vec<_>>()
    };
    let found =
        [Recipe::cave(), Recipe::dungeon()].map(|recipe| sweep(&recipe, 12, roles)).concat();
    assert!(found.iter().filter(|own| own.is_empty()).count() * 8 <= found.len(), "{found:?}");
    assert!(BTreeSet::from_iter(found.concat()).len() >= 14, "{found:?}");
}

#[test]
fn bedrolls_lie_round_their_fire_and_a_key_can_ask_for_it() {
    let key =
        "## 1\nExits: outside\nSize: large\nHolds: camp\n## 2\nExits: 1\nHolds: great skeleton";
    sweep(&Recipe::cave().from(Brief::read("key.md", key.as_bytes()).unwrap()), 3, |saved| {
        let (fire, beds) =
            (saved.with_role("prop.hearth")[0].point(), saved.with_role("prop.bedroll"));
        assert!(beds.len() >= 2 && centrepieces(saved).len() == 1, "{}", saved.name);
        for bed in beds {
            let (to_fire, (sin, cos)) =
                (fire - bed.point(), bed.number("angle").to_radians().sin_cos());
            let distance = Euclidean.distance(fire, bed.point());
            assert!(distance < 2.5 && cos * to_fire.y() - sin * to_fire.x() > 0.9 * distance);
        }
    });
}

#[test]
fn a_palisade_runs_from_wall_to_wall_but_for_its_gate() {
    let trolls =
        Recipe::cave().layout(Layout::Chambers).inhabitants(Inhabitants::named("trolls").unwrap());
    let gates = sweep(&trolls, 6, |saved| {
        let (inner, gates) = (saved.floor().buffer(-0.3), saved.with_role("terrain.gate"));
        for end in saved
            .with_role("palisade")
            .iter()
            .flat_map(|own| [own.line().points().next(), own.line().points().next_back()])
        {
            let is_post = |gate: &&Feature| {
                Euclidean.distance(gate.point(), end.unwrap()) < gate.number("size") + 0.05
            };
            assert!(gates.iter().any(is_post) || !inner.contains(&end.unwrap()), "{}", saved.name);
        }
        gates.len()
    });
    assert!(gates.iter().sum::<usize>() >= 4, "{gates:?}");
}

#[test]
fn rails_reach_the_mouth_and_carts_stand_on_them() {
    let mine = Recipe::cave()
        .layout(Layout::Mine)
        .water(Water::None)
        .inhabitants(Inhabitants::named("mine").unwrap());
    let gaps = sweep(&mine, 6, |saved| {
        let rails = saved.with_role("rails");
        let to_rails = |thing: &Feature| {
            rails
                .iter()
                .map(|own| Euclidean.distance(&own.geometry, &thing.geometry))
                .fold(9.0, f64::min)
        };
        assert!(to_rails(saved.with_role("entrance")[0]) < 0.5, "{}", saved.name);
        saved.with_role("prop.mine-cart").into_iter().map(to_rails).collect::<Vec<_>>()
    })
    .concat();
    assert!(gaps.len() >= 6 && median(gaps.clone()) < 0.05, "{gaps:?}");
}

#[test]
fn a_users_prop_is_drawn_from_the_saved_map_alone() {
    let recipe = Recipe::cave().layout(Layout::Chambers).water(Water::None);
    let map = recipe
        .inhabitants(Inhabitants::read("dairy.toml", DAIRY.as_bytes()).unwrap())
        .generate()
        .unwrap();
    assert_eq!(Saved::of(&map).with_role("prop.own").len(), 3);
    assert!(text(&map, Format::Markdown).contains("A butter churn is still warm."));
    let (players, mut saved) = (Sheet::new().view(Audience::Player), json(&map));
    let drawn = render(&players, &map, Format::Svg);
    assert!(render(&players, &reopen(&saved), Format::Svg) == drawn);
    for feature in saved["features"].as_array_mut().unwrap() {
        feature.as_object_mut().unwrap().remove("draw");
    }
    assert!(render(&players, &reopen(&saved), Format::Svg) != drawn);
    assert!(!String::from_utf8(render(&players, &map, Format::Json)).unwrap().contains("churn"));
}

#[test]
fn a_mistake_in_a_drawing_gets_its_line() {
    for (right, wrong, line, cause) in [
        ("wood O", "wod O", 4, "unknown paint `wod`"),
        ("lift(1.5)", "lift(1.5 2)", 4, "`lift` takes 1"),
        ("lift(1.5)", "repeat(999) repeat(999)", 4, "limit of 10000 segments"),
        ("O 0 0 9", "O 0 0 90", 4, "times as large"),
        ("O 0 0 9", "M0 0A1e300 1e300 0 1 1 5 5", 4, "too large"),
        ("churn x3", "chum x3", 7, "unknown prop `butter chum`"),
    ] {
        let error =
            Inhabitants::read("dairy.toml", DAIRY.replace(right, wrong).as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn annotations_are_only_for_the_gm() {
    let map = Recipe::cave().layout(Layout::River).rooms(20).generate().unwrap();
    for audience in [Audience::Gm, Audience::Player, Audience::Table] {
        let read =
            |format| String::from_utf8(render(&Sheet::new().view(audience), &map, format)).unwrap();
        let (saved, svg) = (read(Format::Json), read(Format::Svg));
        let signs = ["prop.cache", "terrain.squeeze", "\"trail\""].map(|role| saved.contains(role));
        let marks = ["Current", "Trail"].map(|layer| svg.contains(&format!("label=\"{layer}\"")));
        assert_eq!(
            (signs.contains(&true), marks),
            (audience == Audience::Gm, [audience == Audience::Gm; 2])
        );
    }
}
