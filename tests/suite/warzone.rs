//! Reads a `.wz` as the game would, and has the game itself play one.

use crate::support::{json, render, reopen};
use cavegen::{Format, Map, Recipe, Sheet, Theme};
use serde_json::{Value, json};
use std::collections::{BTreeSet, BinaryHeap};
use std::io::{Cursor, Read};
use std::process::Command;

pub const WATER: u16 = 7;
pub const CLIFF: u16 = 8;

pub struct Game {
    pub level: String,
    pub width: usize,
    pub textures: Vec<u16>,
    pub heights: Vec<u8>,
    pub terrain: Vec<u16>,
    pub objects: Vec<Value>,
    is_open: Vec<bool>,
}

/// In tiles, from the game's own statistics.
fn size_of(name: &str) -> [i64; 2] {
    match name {
        "A0LightFactory" | "building1" | "building2" | "building3" | "building7" | "building11" => {
            [3, 3]
        }
        "A0CommandCentre" | "A0PowerGenerator" | "A0ResearchFacility" | "Tree1" | "Tree2"
        | "TreeSnow1" | "TreeSnow2" => [2, 2],
        "A0BaBaFactory" | "building10" | "building12" => [2, 1],
        _ => [1, 1],
    }
}

impl Game {
    pub fn of(map: &Map) -> Self {
        Self::read(&render(&Sheet::new(), map, Format::Warzone))
    }

    pub fn read(bytes: &[u8]) -> Self {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut file = |ending: &str| {
            let index = (0..zip.len())
                .find(|&index| zip.by_index(index).unwrap().name_raw().ends_with(ending.as_bytes()))
                .unwrap();
            let mut bytes = Vec::new();
            zip.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
            bytes
        };
        let (tiles, types) = (file("/game.map"), file("/ttypes.ttp"));
        let [width, height] =
            [8, 12].map(|at| u32::from_le_bytes(tiles[at..at + 4].try_into().unwrap()) as usize);
        assert_eq!(tiles.len(), 16 + 3 * width * height + 8);
        let records = || tiles[16..].chunks(3).take(width * height);
        let textures: Vec<u16> =
            records().map(|tile| u16::from_le_bytes([tile[0], tile[1]])).collect();
        let terrain: Vec<u16> = textures
            .iter()
            .map(|texture| types[12 + 2 * usize::from(texture & 0x1ff)].into())
            .collect();
        let lists = ["/struct.json", "/feature.json", "/droid.json"]
            .map(|name| serde_json::from_slice::<serde_json::Map<_, _>>(&file(name)).unwrap());
        let is_inside = |tile: usize| {
            (1..width - 1).contains(&(tile % width)) && (1..height - 1).contains(&(tile / width))
        };
        let mut game = Self {
            level: String::from_utf8(file(".addon.lev")).unwrap(),
            width,
            is_open: (0..width * height)
                .map(|tile| is_inside(tile) && ![WATER, CLIFF].contains(&terrain[tile]))
                .collect(),
            heights: records().map(|tile| tile[2]).collect(),
            objects: lists
                .into_iter()
                .flat_map(|list| list.into_iter().map(|(_, object)| object))
                .collect(),
            textures,
            terrain,
        };
        let ids: BTreeSet<u64> =
            game.objects.iter().map(|object| object["id"].as_u64().unwrap()).collect();
        assert_eq!(ids.len(), game.objects.len());
        for object in game.objects.clone() {
            for tile in game.tiles_of(&object) {
                assert!(
                    game.is_open[tile],
                    "{object} stands on a cliff, on water or on something else"
                );
                game.is_open[tile] = object["template"].is_string();
            }
        }
        game
    }

    pub fn named(&self, name: &str) -> Vec<&Value> {
        self.objects.iter().filter(|object| object["name"] == name).collect()
    }

    pub fn tiles_of(&self, object: &Value) -> Vec<usize> {
        let size = size_of(object["name"].as_str().unwrap_or_default());
        let [left, top] = [0, 1].map(|axis| {
            let edge = object["position"][axis].as_i64().unwrap() - 64 * size[axis];
            assert_eq!(edge % 128, 0, "{object} is off the grid");
            edge / 128
        });
        (top..top + size[1])
            .flat_map(|y| (left..left + size[0]).map(move |x| y as usize * self.width + x as usize))
            .collect()
    }

    /// The length in tiles of the walk from an object on to each tile, cutting no corner.
    pub fn walks(&self, from: &Value) -> Vec<Option<f64>> {
        let (mut walks, down) = (vec![None; self.is_open.len()], self.width as isize);
        let starts = self.tiles_of(from);
        let mut waiting: BinaryHeap<(i64, usize)> = starts.iter().map(|&tile| (0, tile)).collect();
        while let Some((cost, tile)) = waiting.pop() {
            if walks[tile].is_some() {
                continue;
            }
            walks[tile] = Some(-cost as f64 / 100.0);
            for (x, y) in (-1..=1)
                .flat_map(|x| (-1..=1).map(move |y| (x, y)))
                .filter(|_| self.is_open[tile] || starts.contains(&tile))
            {
                let is_clear =
                    [x, y * down].iter().all(|&side| self.is_open[tile.wrapping_add_signed(side)]);
                if x * y == 0 || is_clear {
                    waiting.push((
                        cost - if x * y == 0 { 100 } else { 141 },
                        tile.wrapping_add_signed(x + y * down),
                    ));
                }
            }
        }
        walks
    }

    /// Every truck, every building of a base and all oil can be walked to from the first headquarters.
    pub fn assert_reachable(&self) {
        let walks = self.walks(self.named("A0CommandCentre")[0]);
        let goals = self
            .objects
            .iter()
            .filter(|object| object["name"] == "OilResource" || object["startpos"].is_number());
        for goal in goals.filter(|goal| goal["name"] != "A0HardcreteMk1Wall") {
            assert!(
                self.tiles_of(goal).iter().any(|&tile| walks[tile].is_some()),
                "{goal} is cut off"
            );
        }
    }
}

fn duel(theme: Theme) -> Map {
    Recipe::skirmish().players(2).theme(theme).seed("duel").generate().unwrap()
}

#[test]
fn the_map_is_called_after_its_file() {
    let folder = tempfile::tempdir().unwrap();
    for (file, name, is_warned) in [
        ("Duel.wz", "Duel", false),
        ("2c-Duel.WZ", "Duel", false),
        ("my \"map\".wz", "my_map", true),
        ("7.wz", "Map_7", true),
    ] {
        let arguments = [
            "skirmish",
            "--players",
            "2",
            "--wells",
            "0",
            "--size",
            "6",
            "--seed",
            "1",
            "-o",
            file,
        ];
        let run = assert_cmd::cargo::cargo_bin_cmd!()
            .current_dir(&folder)
            .args(arguments)
            .assert()
            .success();
        assert_eq!(
            String::from_utf8_lossy(&run.get_output().stderr).contains("warning"),
            is_warned
        );
        let level = Game::read(&std::fs::read(folder.path().join(file)).unwrap()).level;
        assert_eq!(
            level,
            format!(
                "// Author: cavegen\n// License: CC0\n\nlevel {name}\nplayers 2\ntype 14\ndataset MULTI_CAM_1\ngame \"multiplay/maps/2c-{name}.gam\"\n"
            )
        );
    }
}

#[test]
fn what_the_game_cannot_play_is_refused() {
    let refusal = |map: &Map| Sheet::new().render(map, Format::Warzone).unwrap_err().to_string();
    assert!(refusal(&Recipe::cave().rooms(2).generate().unwrap()).contains("plays skirmish maps"));
    let wide = Recipe::skirmish().players(2).wells(0).size("16x4".parse().unwrap()).cell_scale(16);
    assert!(refusal(&wide.generate().unwrap()).contains("limit of 256"));
    let mut saved = json(&duel(Theme::Desert));
    saved["features"][0]["team"] = 5.into();
    assert!(refusal(&reopen(&saved)).contains("one base each"));
}

#[test]
fn the_largest_map_that_the_game_takes_is_written_with_its_credits() {
    let wide = Recipe::skirmish().players(2).wells(0).size("25x4".parse().unwrap());
    let sheet = Sheet::new().author("Our club").license("GPL-2.0-or-later");
    let wide = wide.generate().unwrap();
    let game = Game::read(sheet.render(&wide, Format::Warzone).unwrap().bytes());
    assert_eq!(game.width, 256);
    assert!(game.level.starts_with("// Author: Our club\n// License: GPL-2.0-or-later\n"));
    assert!(sheet.author("a\nplayers 9").render(&wide, Format::Warzone).is_err());
}

#[test]
fn cliffs_are_steep_and_all_else_is_gentle() {
    for &theme in Theme::ALL {
        let game = Game::of(&duel(theme));
        let rise = |tile: usize| {
            let corners =
                [0, 1, game.width, game.width + 1].map(|corner| game.heights[tile + corner]);
            f64::from(corners.iter().max().unwrap() - corners.iter().min().unwrap())
        };
        let of = |wanted: &dyn Fn(u16) -> bool| -> Vec<f64> {
            let tiles =
                (0..game.terrain.len() - game.width).filter(|tile| (tile + 1) % game.width > 0);
            tiles.filter(|&tile| wanted(game.terrain[tile])).map(rise).collect()
        };
        assert!(crate::support::median(of(&|terrain| terrain == CLIFF)) > 70.0);
        let gentle = of(&|terrain| terrain != CLIFF);
        assert!(gentle.iter().filter(|&&rise| rise > 64.0).count() * 200 < gentle.len());
        assert!(of(&|terrain| terrain == WATER).iter().all(|&rise| rise == 0.0));
        let used: BTreeSet<u16> = game.textures.iter().map(|texture| texture & 0x1ff).collect();
        assert!(used.len() >= 20, "{theme} has only {used:?}");
    }
}

/// The idle first player loses once the second has crossed the map.
#[test]
#[ignore = "needs Debian's warzone2100 and unshare; .ci/run installs the game and runs it"]
fn the_game_plays_each_theme_until_the_attacker_wins() {
    // The game may use the network unless it has none. Only root can take it away without a user namespace.
    let is_root = Command::new("unshare").args(["-n", "true"]).output().unwrap().status.success();
    for &theme in Theme::ALL {
        let folder = tempfile::tempdir().unwrap();
        let ai = "multiplay/skirmish/semperfi.js";
        let test = json!({
            "challenge": {"bases": 3, "difficulty": "Medium", "map": "Duel", "maxPlayers": 2, "powerLevel": 2, "scavengers": "false", "version": 2},
            "player_0": {"team": 0, "ai": ai},
            "player_1": {"team": 1, "difficulty": "Medium", "ai": ai},
        });
        let map = render(&Sheet::new().game_name("Duel"), &duel(theme), Format::Warzone);
        for (part, file, bytes) in
            [("maps", "Duel.wz", map), ("tests", "Duel.json", test.to_string().into_bytes())]
        {
            std::fs::create_dir(folder.path().join(part)).unwrap();
            std::fs::write(folder.path().join(part).join(file), bytes).unwrap();
        }
        let run = assert_cmd::Command::new("unshare")
            .args([if is_root { "-n" } else { "-rn" }, "/usr/games/warzone2100"])
            .arg(format!("--configdir={}", folder.path().display()))
            .args(["--headless", "--autogame", "--nosound", "--skirmish=Duel.json"])
            .timeout(std::time::Duration::from_secs(600))
            .assert()
            .success();
        let scores = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        let has_lost = |player: &str| {
            scores.lines().rfind(|line| line.starts_with(player)).unwrap().trim_end().ends_with('x')
        };
        assert!(has_lost(" 0 |") && !has_lost(" 1 |"), "{theme}: {scores}");
    }
}
