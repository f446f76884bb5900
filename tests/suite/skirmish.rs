//! Skirmish maps: their rules on the saved cells, and the rest on the tiles that the game gets.

use crate::placement::sites;
use crate::support::{Saved, json, render, reopen, sweep, text, words_in};
use crate::warzone::{CLIFF, Game, WATER};
use cavegen::{Audience, ErrorKind, Format, Map, Recipe, Rules, Sheet, Style, Theme};
use geo::{Densify, Euclidean};
use serde_json::Value;
use std::collections::BTreeSet;

type Cell = [i64; 2];

struct Rows(Vec<Vec<char>>);

impl Rows {
    fn of(saved: &Saved, name: &str) -> Self {
        let rows = saved.json["terrain"][name].as_array().unwrap();
        Self(rows.iter().map(|row| row.as_str().unwrap().chars().collect()).collect())
    }

    fn cells(&self) -> Vec<Cell> {
        (0..self.0.len() as i64)
            .flat_map(|y| (0..self.0[0].len() as i64).map(move |x| [x, y]))
            .collect()
    }

    fn code(&self, [x, y]: Cell) -> Option<char> {
        self.0.get(y as usize)?.get(x as usize).copied()
    }

    /// `None` for water, and off the map.
    fn level(&self, cell: Cell) -> Option<u32> {
        self.code(cell).filter(|&code| code != '~').map(|code| code.to_digit(10).unwrap_or(0))
    }

    fn drops(&self, [x, y]: Cell) -> Vec<(Cell, u32)> {
        let drop = |next| Some((next, self.level([x, y])?.abs_diff(self.level(next)?)));
        [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter_map(drop).collect()
    }

    fn reach(&self, from: Cell, without: Option<Cell>) -> BTreeSet<Cell> {
        let (mut reached, mut waiting) = (BTreeSet::from([from]), vec![from]);
        while let Some(cell) = waiting.pop() {
            let onward = self
                .drops(cell)
                .into_iter()
                .filter(|&(next, drop)| drop < 2 && Some(next) != without);
            waiting.extend(onward.map(|(next, _)| next).filter(|&next| reached.insert(next)));
        }
        reached
    }

    /// The cells, other than `spared`, whose loss would part one of `bases` from the first.
    fn bottlenecks(&self, bases: &[Cell], spared: impl Fn(Cell) -> bool) -> usize {
        let parts = |cell: &Cell| {
            !bases.iter().all(|base| self.reach(bases[0], Some(*cell)).contains(base))
        };
        self.cells()
            .into_iter()
            .filter(|cell| !bases.contains(cell) && !spared(*cell))
            .filter(parts)
            .count()
    }

    fn cliff_share(&self) -> f64 {
        let drops: Vec<_> = self.cells().into_iter().flat_map(|cell| self.drops(cell)).collect();
        drops.iter().filter(|(_, drop)| *drop >= 2).count() as f64 / drops.len() as f64
    }

    fn share(&self, code: char) -> f64 {
        self.cells().into_iter().filter(|&cell| self.code(cell) == Some(code)).count() as f64
            / self.cells().len() as f64
    }
}

fn ruled(toml: &str) -> Recipe {
    Recipe::skirmish().rules(Rules::read("own.toml", toml.as_bytes()).unwrap())
}

pub fn check_tiles(saved: &Saved, base_oil: usize) -> Game {
    let (game, ground) = (Game::of(&saved.map), Rows::of(saved, "ground"));
    game.assert_reachable();
    for road in ["road", "street"].iter().flat_map(|role| saved.with_role(role)) {
        for point in Euclidean.densify(road.line(), 0.093).points() {
            // A diagonal step passes through a corner, which is on no tile.
            let is_on_corner =
                [point.x(), point.y()].iter().all(|value| (value - value.round()).abs() < 1e-6);
            let terrain = game.terrain[point.y() as usize * game.width + point.x() as usize];
            assert!(
                is_on_corner || ![CLIFF, WATER].contains(&terrain),
                "{}: {point:?}",
                saved.name
            );
        }
    }
    let outfit = |team: usize| {
        let own = saved.features.iter().filter(|feature| feature.json["team"] == team);
        let mut roles: Vec<&str> = own.map(|feature| feature.text("role")).collect();
        roles.sort_unstable();
        roles
    };
    let players = saved.with_role("base").len();
    assert!((1..players).all(|team| outfit(team) == outfit(0)), "{}", saved.name);
    assert_eq!(outfit(0).iter().filter(|role| **role == "oil").count(), base_oil);
    assert_eq!(
        game.named("OilResource").len(),
        players * base_oil + 3 * saved.with_role("well").len()
    );
    for object in game.objects.iter().filter(|object| object["name"].is_string()) {
        let name = object["name"].as_str().unwrap();
        for code in game
            .tiles_of(object)
            .into_iter()
            .map(|tile| ground.0[tile / game.width][tile % game.width])
        {
            assert!(
                code != '#'
                    && (!name.starts_with("Tree") || name.contains("Snow") == (code == '*')),
                "{}: {object}",
                saved.name
            );
        }
    }
    game
}

/// Gives each player's walk to free oil, on the tiles that the game gets.
fn assert_fair(saved: &Saved, game: &Game) -> Vec<f64> {
    let free = saved.with_role("oil").into_iter().filter(|oil| oil.json["team"].is_null());
    let free: Vec<usize> =
        free.map(|oil| oil.point().y() as usize * game.width + oil.point().x() as usize).collect();
    let nearest = |base: &&Value| {
        let walks = game.walks(base);
        free.iter().filter_map(|&tile| walks[tile]).fold(f64::MAX, f64::min)
    };
    let walks: Vec<f64> = game.named("A0CommandCentre").iter().map(nearest).collect();
    assert!(walks.iter().all(|a| walks.iter().all(|b| a / b <= 1.15)), "{}: {walks:?}", saved.name);
    walks
}

#[test]
fn every_count_of_players_is_fair_by_default() {
    for players in 2..=10 {
        sweep(&Recipe::skirmish().players(players), 3, |saved| {
            assert_fair(saved, &check_tiles(saved, 4));
            assert_eq!(saved.with_role("well").len() % players as usize, 0);
            assert_eq!(saved.map.warnings(), [""; 0], "{}", saved.name);
        });
    }
}

#[test]
fn default_maps_meet_their_rules_and_are_fair_on_the_final_tiles() {
    for &theme in Theme::ALL {
        let made =
            sweep(&Recipe::skirmish().theme(theme), 4, |saved| {
                let (cells, bases, wells) =
                    (Rows::of(saved, "cells"), sites(saved, "base"), sites(saved, "well"));
                assert_eq!((bases.len(), wells.len(), cells.cells().len()), (4, 4, 144));
                assert!(bases.iter().all(|&base| cells.level(base) >= Some(2)
                    && cells.level(base) == cells.level(bases[0])));
                assert_eq!(
                    cells.reach(bases[0], None).len(),
                    cells.cells().into_iter().filter_map(|cell| cells.level(cell)).count()
                );
                assert!(
                    (0.1..=0.35).contains(&cells.cliff_share())
                        && (0.05..=0.12).contains(&cells.share('~')),
                    "{}",
                    saved.name
                );
                let is_home = |cell: Cell| {
                    cells.level(cell) == cells.level(bases[0])
                        && bases
                            .iter()
                            .any(|base| (base[0] - cell[0]).abs() + (base[1] - cell[1]).abs() < 6)
                };
                assert_eq!(cells.bottlenecks(&bases, is_home), 0, "{}", saved.name);

                let game = check_tiles(saved, 4);
                let walks = assert_fair(saved, &game);
                assert_eq!(saved.map.warnings(), [""; 0]);
                let report: Value = saved.map.report().parse().unwrap();
                assert!(walks.iter().zip(0..).all(|(walk, player)| {
                    (report["players"][player]["nearest_well"].as_f64().unwrap() - walk).abs() < 6.0
                }));
                ((bases, wells), cells.0)
            });
        // There are only so many optimal placements, so over many seeds they recur. Terrains never do.
        let (placements, terrains): (Vec<_>, BTreeSet<_>) = made.into_iter().unzip();
        assert!(placements[..4].iter().collect::<BTreeSet<_>>().len() >= 3);
        assert_eq!(terrains.len(), placements.len());
    }
}

#[test]
fn other_counts_and_sizes_are_whole() {
    let cases = [
        ("12x12", 10, 6, 4, 10),
        ("20x6", 2, 3, 12, 10),
        ("5x5", 2, 0, 0, 16),
        ("9x14", 5, 9, 2, 6),
        ("26x26", 3, 2, 6, 9),
    ];
    for ((size, players, wells, oil, scale), &theme) in
        cases.into_iter().zip(Theme::ALL.iter().cycle())
    {
        let recipe = Recipe::skirmish()
            .size(size.parse().unwrap())
            .players(players)
            .wells(wells)
            .base_oil(oil)
            .cell_scale(scale);
        sweep(&recipe.theme(theme), 2, |saved| {
            assert_eq!(
                [saved.with_role("base").len(), saved.with_role("well").len()],
                [players as usize, wells as usize]
            );
            check_tiles(saved, oil as usize);
            let spread =
                saved.map.report().parse::<Value>().unwrap()["well_spread"].as_f64().unwrap();
            assert_eq!(
                saved.map.warnings().iter().any(|warning| warning.contains("longer")),
                spread > 0.15
            );
        });
    }
}

#[test]
fn a_base_is_walled_but_for_its_gate_and_its_buildings_line_up() {
    sweep(&Recipe::skirmish().players(3), 3, |saved| {
        for wall in saved.with_role("rampart") {
            let ends = [wall.line().0[0], *wall.line().0.last().unwrap()];
            assert_eq!((ends[0].x - ends[1].x).abs() + (ends[0].y - ends[1].y).abs(), 4.0);
            let (yard, game) =
                (geo::Polygon::new(wall.line().clone(), Vec::new()), Game::of(&saved.map));
            let is_within = |object: &&Value| {
                let [x, y] = [0, 1].map(|axis| object["position"][axis].as_f64().unwrap() / 128.0);
                object["name"].is_string() && geo::Contains::contains(&yard, &geo::Point::new(x, y))
            };
            let within: Vec<Vec<usize>> =
                game.objects.iter().filter(is_within).map(|object| game.tiles_of(object)).collect();
            let apart = |a: usize, b: usize| {
                (a % game.width)
                    .abs_diff(b % game.width)
                    .max((a / game.width).abs_diff(b / game.width))
            };
            for (index, own) in within.iter().enumerate() {
                assert!(
                    within[..index]
                        .concat()
                        .iter()
                        .all(|&other| own.iter().all(|&tile| apart(tile, other) > 1))
                );
            }
            let lines: BTreeSet<_> = within
                .concat()
                .iter()
                .flat_map(|tile| [(0, tile % game.width), (1, tile / game.width)])
                .collect();
            // Scattered, five buildings and four oil wells would take 32 rows and columns.
            assert!(!within.is_empty() && lines.len() <= 17, "{}: {}", saved.name, lines.len());
        }
    });
}

#[test]
fn each_theme_has_its_own_scenery_and_ways() {
    let expected = [
        (Theme::Desert, ["cover.shack", "cover.boulder", "road"]),
        (Theme::Alpine, ["cover.pine", "cover.snowy-pine", "road"]),
        (Theme::Urban, ["cover.tower-block", "cover.tenement", "street"]),
    ];
    for (theme, roles) in expected {
        let saved =
            Saved::of(&Recipe::skirmish().players(2).theme(theme).seed("3").generate().unwrap());
        assert!(roles.iter().all(|role| saved.with_role(role).len() > 3), "{theme}");
        for block in saved.with_role("cover.tower-block") {
            assert!(saved.with_role("street").iter().any(|street| geo::Distance::distance(
                &Euclidean,
                &block.geometry,
                &street.geometry
            ) < 4.5));
        }
    }
}

#[test]
fn changed_rules_change_the_terrain() {
    let own = "[base]\nlevel = 0\ncells = 1\nentrances = 1\n[well]\nlevel = 3\n[terrain]\nroutes = 1\ncliffs = [0.36, 0.4]\nwater = 0";
    sweep(&ruled(own).players(3), 3, |saved| {
        let (cells, bases) = (Rows::of(saved, "cells"), sites(saved, "base"));
        assert!(bases.iter().all(|&base| cells.level(base) == Some(0)
            && cells.drops(base).iter().filter(|(_, drop)| *drop < 2).count() == 1));
        assert!(sites(saved, "well").iter().all(|&well| cells.level(well) == Some(3)));
        assert!((0.36..=0.4).contains(&cells.cliff_share()) && cells.share('~') == 0.0);
        check_tiles(saved, 4);
    });
}

#[test]
fn rules_that_conflict_are_named_and_no_others() {
    let conflict = |toml: &str| {
        let error = ruled(toml).generate().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsatisfiable);
        error.to_string().split_once("on this map: ").unwrap().1.to_owned()
    };
    assert_eq!(
        conflict("[base]\nentrances = 1"),
        "base.entrances = [1, 1] (own.toml:2); terrain.routes = 2 (built in)"
    );
    assert_eq!(
        conflict("[terrain]\nroutes = 1\ncliffs = 0\n[base]\ncells = 4"),
        "base.entrances = [1, 2] (built in); terrain.cliffs = [0.0, 0.0] (own.toml:3)"
    );
    assert!(
        conflict("terrain.water = 0.99").starts_with("terrain.water = [0.99, 0.99] (own.toml:1)")
    );
    let mistake = Rules::read("own.toml", b"[base]\n\nentrance = 2").unwrap_err();
    assert_eq!((mistake.line(), mistake.hint()), (Some(3), Some("did you mean `entrances`?")));
}

#[test]
fn a_saved_skirmish_draws_and_plays_as_it_did_on_any_number_of_threads() {
    let recipe = Recipe::skirmish().theme(Theme::Urban).seed("5");
    let map = recipe.generate().unwrap();
    let alone = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap()
        .install(|| recipe.generate().unwrap());
    let reopened = Map::read(text(&map, Format::Svg).as_bytes()).unwrap();
    for format in [Format::Svg, Format::Warzone, Format::Markdown] {
        assert!([&alone, &reopened].iter().all(
            |other| render(&Sheet::new(), other, format) == render(&Sheet::new(), &map, format)
        ));
    }
    let handout = render(&Sheet::new().view(Audience::Player), &map, Format::Json);
    assert_eq!(json(&Map::read(&handout).unwrap())["terrain"], json(&map)["terrain"]);

    let mut saved = json(&map);
    saved["terrain"]["level"][60] = "3".repeat(126).into();
    saved["features"].as_array_mut().unwrap().retain(|feature| feature["role"] == "base");
    assert_ne!(Game::of(&reopen(&saved)).heights, Game::of(&map).heights);
    saved["terrain"]["ground"][2] = "?".repeat(126).into();
    assert!(
        Map::read(saved.to_string().as_bytes())
            .unwrap_err()
            .to_string()
            .contains("row 3 of the ground grid has `?`")
    );
}

#[test]
fn every_style_shows_heights_and_the_stages_start_from_the_digits() {
    let map = Recipe::skirmish().players(2).size("7x5".parse().unwrap()).generate().unwrap();
    for name in Style::names() {
        let svg = String::from_utf8(render(
            &Sheet::new().style(Style::named(name).unwrap()),
            &map,
            Format::Svg,
        ))
        .unwrap();
        assert!(
            ["Tiers", "Cliff hachures", "Ramps", "Works"]
                .iter()
                .all(|layer| svg.contains(&format!("label=\"{layer}\""))),
            "{name}"
        );
    }
    let stages = render(&Sheet::new().stages(true), &map, Format::Svg);
    let digits = words_in(&stages, "Stage 1");
    assert_eq!((digits.len(), digits.iter().filter(|digit| *digit == "@").count()), (7 * 5 + 1, 2));
    assert!(words_in(&stages, "Stage 6").contains(&"6. Bases and scenery".to_owned()));
}
