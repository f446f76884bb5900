//! Foundry VTT modules. tests/foundry opens them with Foundry's own tool and types.

use crate::support::{Saved, cave, is_near, json, render, reopen, style, sweep};
use crate::views::without;
use cavegen::{Audience, Format, Import, Key, Layout, Map, Recipe, Sheet};
use geo::{Contains, Distance, Euclidean, Intersects, Line, Point};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

pub struct Module {
    files: BTreeMap<String, Vec<u8>>,
    adventure: Value,
}

pub fn each(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().unwrap().iter()
}

impl Module {
    pub fn open(bytes: Vec<u8>) -> Self {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let count = zip.len();
        let file = |index| {
            let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            (file.name().unwrap().to_string(), bytes)
        };
        let files: BTreeMap<_, _> = (0..count).map(file).collect();
        let blocks = files["packs/adventure/000003.log"].chunks(32_768);
        let record: Vec<u8> = blocks.flat_map(|block| block[7..].to_vec()).collect();
        let start = record.windows(2).position(|pair| pair == b"{\"").unwrap();
        Self { adventure: serde_json::from_slice(&record[start..]).unwrap(), files }
    }

    pub fn of(sheet: &Sheet, map: &Map) -> Self {
        Self::open(render(sheet, map, Format::Foundry))
    }

    fn scene(&self) -> &Value {
        &self.adventure["scenes"][0]
    }

    pub fn picture(&self) -> &[u8] {
        let source = self.scene()["background"]["src"].as_str().unwrap();
        &self.files[source.splitn(3, '/').nth(2).unwrap()]
    }

    /// In pixels.
    pub fn walls(&self, is_wanted: impl Fn(&Value) -> bool) -> Vec<Line> {
        let line = |wall: &Value| {
            let ends: Vec<f64> = each(&wall["c"]).map(|own| own.as_i64().unwrap() as f64).collect();
            Line::new((ends[0], ends[1]), (ends[2], ends[3]))
        };
        each(&self.scene()["walls"]).filter(|wall| is_wanted(wall)).map(line).collect()
    }
}

const PER_CELL: f64 = 20.0;

fn quick() -> Sheet {
    Sheet::new().style(style("[layers.walls]\nrole = \"wall\"\nmark = \"stroke\"")).px_per_cell(20)
}

fn in_pixels(saved: &Saved, at: Point) -> Point {
    let corner = crate::support::point(&saved.json["frame"]);
    (at - Point::new(corner.x().floor(), corner.y().floor())) * PER_CELL
}

#[test]
fn each_door_is_of_its_own_sort_and_hangs_on_the_walls() {
    let grid = "#############\n#.+.L.P.S.A.#\n#############";
    let import = Import::new().set("legend", "A=arch,P=portcullis,L=locked").unwrap();
    let module = Module::of(&quick(), &import.read(grid.as_bytes()).unwrap().into_map());
    let mut doors: Vec<&Value> =
        each(&module.scene()["walls"]).filter(|own| own["door"] != 0).collect();
    doors.sort_by_key(|door| door["c"][0].as_i64());
    let sorts: Vec<_> = doors
        .iter()
        .map(|own| ["door", "ds", "sight", "move"].map(|key| own[key].as_i64().unwrap()))
        .collect();
    assert_eq!(sorts, [[1, 0, 20, 20], [1, 2, 20, 20], [1, 0, 0, 20], [2, 0, 20, 20]]);

    for recipe in [Recipe::cave().secrets(2), Recipe::dungeon().secrets(2)] {
        sweep(&recipe, 6, |saved| {
            let module = Module::of(&quick(), &saved.map);
            let walls = module.walls(|own| own["door"] == 0);
            assert_eq!(module.walls(|own| own["door"] == 2).len(), 2, "{}", saved.name);
            for end in
                module.walls(|own| own["door"] != 0).iter().flat_map(|own| [own.start, own.end])
            {
                assert!(
                    walls.iter().any(|own| own.start == end || own.end == end),
                    "{}",
                    saved.name
                );
            }
        });
    }
}

#[test]
fn a_chasm_stops_feet_and_not_eyes_and_a_bridge_crosses_it() {
    let bridges = sweep(&Recipe::cave().layout(Layout::Rift), 8, |saved| {
        let module = Module::of(&quick(), &saved.map);
        let (all, brinks) =
            (module.walls(|_| true), module.walls(|own| own["sight"] == 0 && own["move"] == 20));
        let bridges =
            [saved.with_role("terrain.rope-bridge"), saved.with_role("terrain.stone-bridge")]
                .concat();
        for bridge in &bridges {
            let (sin, cos) = libm::sincos(bridge.number("angle").to_radians());
            let ends = [-1.0, 1.0].map(|way| {
                in_pixels(
                    saved,
                    bridge.point() + Point::new(cos, sin) * way * bridge.number("size"),
                )
            });
            assert!(
                !brinks.iter().any(|own| own.intersects(&Line::new(ends[0], ends[1]))),
                "{}",
                saved.name
            );
        }
        let chasms = crate::support::united(saved.with_role("chasm"));
        for corner in chasms.iter().flat_map(|chasm| chasm.exterior().points()) {
            let is_bridged = bridges
                .iter()
                .any(|own| Euclidean.distance(own.point(), corner) < own.number("size") + 0.8);
            assert!(
                is_bridged || is_near(&all, in_pixels(saved, corner), 0.35 * PER_CELL),
                "{corner:?} in {}",
                saved.name
            );
        }
        assert!(!brinks.is_empty());
        bridges.len()
    });
    assert!(bridges.iter().sum::<usize>() > 0);
}

#[test]
fn each_room_has_a_pin_to_its_page_which_players_cannot_open() {
    sweep(&Recipe::dungeon(), 4, |saved| {
        let module = Module::of(&quick(), &saved.map);
        let journal = &module.adventure["journal"][0];
        assert!(journal["ownership"] == json!({"default": 0}));
        assert!(each(&journal["pages"]).all(|page| page["ownership"] == json!({"default": -1})));
        let page = |pin: &Value| {
            each(&journal["pages"]).find(|page| page["_id"] == pin["pageId"]).unwrap()
        };
        // A pin that leads nowhere is shown to everyone.
        assert!(
            each(&module.scene()["notes"])
                .all(|pin| pin["entryId"] == journal["_id"] && page(pin).is_object())
        );
        let origin = in_pixels(saved, Point::new(0.0, 0.0));
        for room in saved.with_role("chamber") {
            let start = format!("{}. {}", room.text("label"), room.text("name"));
            let pin = each(&module.scene()["notes"])
                .find(|pin| pin["text"].as_str().unwrap().starts_with(&start))
                .unwrap();
            let at = (Point::new(pin["x"].as_f64().unwrap(), pin["y"].as_f64().unwrap()) - origin)
                / PER_CELL;
            assert!(
                room.polygon().contains(&at) && page(pin)["name"] == pin["text"],
                "{start} in {}",
                saved.name
            );
            let word =
                room.text("aloud").split(|c: char| !c.is_alphabetic()).max_by_key(|own| own.len());
            assert!(page(pin)["text"]["content"].as_str().unwrap().contains(word.unwrap()));
        }
    });
}

#[test]
fn a_gms_text_stays_text() {
    let mut saved = json(&cave("1"));
    saved["features"][0]["note"] = "<script>x</script> [[/r 1d6]] @UUID[Actor.a] **b**".into();
    let module = Module::of(&quick(), &reopen(&saved));
    let pages = module.adventure["journal"][0]["pages"].to_string();
    assert!(
        pages.contains(
            "&lt;script&gt;x&lt;/script&gt; <wbr>[<wbr>[/r 1d6]] @UUID<wbr>[Actor.a] **b**"
        ),
        "{pages}"
    );
}

#[test]
fn nothing_that_players_are_sent_tells_of_a_trap_a_lock_or_the_key() {
    sweep(&Recipe::dungeon().rooms(8).secrets(1), 2, |saved| {
        let mut bare = saved.json.clone();
        for feature in
            bare["features"].as_array_mut().unwrap().iter_mut().flat_map(Value::as_object_mut)
        {
            feature.retain(|key, _| !["note", "name", "aloud", "label"].contains(&&**key));
            if feature.get("form").is_some_and(|form| form == "locked" || form == "trapped") {
                feature["form"] = "plain".into();
            }
        }
        let hidden = ["prop.cache", "prop.pit-trap", "prop.snare", "prop.deadfall", "fixture.key"];
        let bare = without(&bare, |feature| hidden.iter().any(|role| feature["role"] == *role));
        let sheet = Sheet::new().px_per_cell(20);
        assert!(Module::of(&sheet, &saved.map).picture() == Module::of(&sheet, &bare).picture());

        let players = sheet.view(Audience::Player);
        let module = Module::of(&players, &saved.map);
        assert!(
            module.files
                == Module::of(&players, &without(&json(&bare), |own| own["secret"] == true)).files
        );
        assert!(module.walls(|own| own["door"] == 2 || own["ds"] == 2).is_empty());
        for module in [module, Module::of(&quick().key(Key::None), &saved.map)] {
            assert!(
                module.adventure["journal"] == json!([]) && module.scene()["notes"] == json!([])
            );
        }
    });
}

#[test]
fn levels_are_scenes_and_no_import_replaces_another() {
    let levels = |seed: &str| Recipe::dungeon().seed(seed).levels(3).generate_all().unwrap();
    let modules = ["1", "2"].map(|seed| {
        Module::open(quick().game_name("keep").render_module(&levels(seed)).unwrap().into_bytes())
    });
    let mut ids = BTreeSet::new();
    for module in &modules {
        let manifest: Value = serde_json::from_slice(&module.files["module.json"]).unwrap();
        assert_eq!(manifest["id"], "keep");
        let documents = each(&module.adventure["scenes"]).chain(each(&module.adventure["journal"]));
        ids.extend(documents.chain([&module.adventure]).map(|own| own["_id"].as_str().unwrap()));
    }
    assert!(ids.len() == 14 && ids.iter().all(|id| id.len() == 16));
    let respelt = quick().game_name("My cave (2)").render(&cave("1"), Format::Foundry).unwrap();
    assert!(respelt.warnings()[0].ends_with("Data/modules/My-cave-2"));
}

#[test]
fn lights_are_in_the_scenes_units_and_a_cell_has_twenty_pixels_or_more() {
    let saved = Saved::of(
        &Recipe::cave()
            .set("inhabitants", "bandits")
            .unwrap()
            .set("scale", "5ft")
            .unwrap()
            .generate()
            .unwrap(),
    );
    let (module, hearth) = (
        Module::of(&quick(), &saved.map),
        in_pixels(&saved, saved.with_role("prop.hearth")[0].point()),
    );
    let is_there = |light: &&Value| {
        Euclidean.distance(
            hearth,
            Point::new(light["x"].as_f64().unwrap(), light["y"].as_f64().unwrap()),
        ) < 1.0
    };
    assert_eq!(each(&module.scene()["lights"]).find(is_there).unwrap()["config"]["dim"], 30.0);
    assert!(module.scene()["grid"]["distance"] == 5.0 && module.scene()["grid"]["units"] == "ft");

    let coarse = quick().px_per_cell(19);
    assert!(
        coarse.render(&saved.map, Format::Foundry).unwrap_err().hint().unwrap().ends_with("100")
    );
    assert!(coarse.render(&saved.map, Format::Dd2vtt).unwrap().warnings()[0].contains("too few"));
}
