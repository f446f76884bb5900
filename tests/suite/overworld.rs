//! Generated worlds, checked from their saved form.

use crate::support::{Feature, Saved, median, render, sweep, text, words_in};
use cavegen::{Audience, Format, Grid, Land, Map, Recipe, Sheet, Show, Size, Style};
use geo::{ConvexHull, Densify, Euclidean, Intersects, MultiPoint, Point, Polygon, Rect};
use resvg::usvg;
use std::collections::{BTreeMap, BTreeSet};

type Cell = (i64, i64);

struct Cells(Vec<Vec<char>>);

impl Cells {
    fn of(saved: &Saved, name: &str) -> Self {
        Self(
            saved.json["grids"][name]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row.as_str().unwrap().chars().collect())
                .collect(),
        )
    }

    fn at(&self, (x, y): Cell) -> char {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(' ')
    }

    fn step(&self, cell: Cell) -> u32 {
        self.at(cell).to_digit(36).unwrap_or(0)
    }

    fn all(&self) -> impl Iterator<Item = Cell> {
        (0..self.0.len() as i64).flat_map(|y| (0..self.0[0].len() as i64).map(move |x| (x, y)))
    }
}

fn cell(point: Point) -> Cell {
    (point.x().floor() as i64, point.y().floor() as i64)
}

/// The cells whose middles a line passes through, in order.
fn course(way: &Feature) -> Vec<Cell> {
    let is_middle =
        |point: &Point| (point.x().fract() - 0.5).abs().max((point.y().fract() - 0.5).abs()) < 0.3;
    let mut cells: Vec<Cell> =
        Euclidean.densify(way.line(), 0.2).points().filter(is_middle).map(cell).collect();
    cells.dedup();
    cells
}

fn worlds() -> Vec<Recipe> {
    let mut recipes: Vec<Recipe> =
        Land::ALL.iter().map(|&land| Recipe::overworld().land(land)).collect();
    recipes.extend(
        [(8, 8), (30, 90), (400, 20)].map(|(x, y)| Recipe::overworld().size(Size::new(x, y))),
    );
    recipes.extend([0.0, 0.95].map(|sea| Recipe::overworld().size(Size::new(90, 60)).sea(sea)));
    recipes
}

/// Gives the number of rivers.
pub fn check_rivers(saved: &Saved) -> usize {
    let (land, height) = (Cells::of(saved, "land"), Cells::of(saved, "height"));
    let mut drained: BTreeSet<Cell> = BTreeSet::new();
    for feature in saved.with_role("river") {
        let (river, last) = (course(feature), feature.line().points().next_back().unwrap());
        let leaves_map = [0.0, land.0[0].len() as f64].contains(&last.x())
            || [0.0, land.0.len() as f64].contains(&last.y());
        let (&end, upstream) = river.split_last().unwrap();
        assert!(
            land.at(end) == '.' || drained.contains(&end) || leaves_map,
            "{}: a river ends at {end:?}",
            saved.name
        );
        assert!(upstream[1..].iter().all(|&cell| land.at(cell) == '#'), "{}", saved.name);
        let steps: Vec<u32> = river
            .iter()
            .filter(|&&cell| land.at(cell) == '#')
            .map(|&cell| height.step(cell))
            .collect();
        assert!(steps.is_sorted_by(|a, b| a >= b), "{}: {steps:?}", saved.name);
        drained.extend(river);
    }
    saved.with_role("river").len()
}

#[test]
fn rivers_run_downhill_and_end_in_water_or_leave_the_map() {
    let counts: Vec<Vec<usize>> =
        worlds().iter().map(|recipe| sweep(recipe, 6, check_rivers)).collect();
    assert!(counts[0].iter().all(|&rivers| rivers >= 10), "{counts:?}");
}

pub fn check_towns(saved: &Saved) {
    let (land, towns) = (Cells::of(saved, "land"), saved.with_role("town"));
    let places = towns.iter().copied().chain(saved.with_role("site"));
    assert!(places.clone().all(|place| land.at(cell(place.point())) == '#'), "{}", saved.name);
    let names: BTreeSet<&str> = places.clone().map(|place| place.text("name")).collect();
    assert_eq!(names.len(), places.count(), "{}", saved.name);

    let mut steps: BTreeMap<Cell, BTreeSet<Cell>> = BTreeMap::new();
    for way in saved.features.iter().filter(|way| way.is("road") || way.is("seaway")) {
        let cells = course(way);
        assert!(
            way.is("seaway") || cells.iter().all(|&cell| land.at(cell) == '#'),
            "{}",
            saved.name
        );
        for step in cells.windows(2) {
            assert!(
                steps.entry(step[0]).or_default().insert(step[1]),
                "{}: two ways share {step:?}",
                saved.name
            );
            steps.entry(step[1]).or_default().insert(step[0]);
        }
    }
    let mut waiting = vec![cell(towns[0].point())];
    let mut reached = BTreeSet::from([waiting[0]]);
    while let Some(cell) = waiting.pop() {
        waiting
            .extend(steps.get(&cell).into_iter().flatten().filter(|&&next| reached.insert(next)));
    }
    assert!(towns.iter().all(|town| reached.contains(&cell(town.point()))), "{}", saved.name);
}

#[test]
fn towns_stand_on_land_and_ways_join_them_all() {
    worlds().iter().for_each(|recipe| drop(sweep(recipe, 6, check_towns)));
}

#[test]
fn the_sea_and_the_nations_are_as_many_as_asked() {
    for (sea, count) in [(0.3, 0), (0.55, 1), (0.8, 13), (0.5, 60)] {
        sweep(&Recipe::overworld().sea(sea).nations(count), 3, |saved| {
            let (land, nations) = (Cells::of(saved, "land"), Cells::of(saved, "nation"));
            let water =
                land.all().filter(|&cell| land.at(cell) == '.').count() as f64 / (180.0 * 120.0);
            assert!((water - sea).abs() < 0.02, "{}: {water}", saved.name);
            let capitals = saved.features.iter().filter(|town| town.text("rank") == "capital");
            let mut seats: Vec<String> =
                capitals.map(|town| nations.at(cell(town.point())).into()).collect();
            let mut codes: Vec<&str> =
                saved.with_role("nation").iter().map(|nation| nation.text("code")).collect();
            seats.sort();
            codes.sort();
            assert!(seats == codes && codes.len() == count as usize, "{}", saved.name);
        });
    }
}

#[test]
fn each_kind_of_land_is_as_broken_as_its_name_says() {
    let mainland = |land: Land| {
        median(sweep(&Recipe::overworld().land(land), 9, |saved| {
            let land = Cells::of(saved, "land");
            let mut left: BTreeSet<Cell> =
                land.all().filter(|&cell| land.at(cell) == '#').collect();
            let (total, mut largest) = (left.len(), 0);
            while let Some(first) = left.pop_first() {
                let (before, mut waiting) = (left.len() + 1, vec![first]);
                while let Some((x, y)) = waiting.pop() {
                    waiting.extend(
                        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                            .into_iter()
                            .filter(|next| left.remove(next)),
                    );
                }
                largest = largest.max(before - left.len());
            }
            largest as f64 / total as f64
        }))
    };
    let shares = [Land::Continent, Land::Coast, Land::Islands, Land::Archipelago].map(mainland);
    assert!(
        shares[0] > 0.85 && shares[1] > 0.85 && shares[2] < 0.7 && shares[3] < 0.35,
        "{shares:?}"
    );
}

#[test]
fn borders_keep_to_ranges_and_rivers() {
    let ratios = sweep(&Recipe::overworld(), 12, |saved| {
        let (nations, height) = (Cells::of(saved, "nation"), Cells::of(saved, "height"));
        let rivers: BTreeSet<Cell> =
            saved.with_role("river").into_iter().flat_map(course).collect();
        let is_barrier = |&(x, y): &Cell| {
            [(x, y), (x + 1, y), (x, y + 1)]
                .iter()
                .any(|cell| height.step(*cell) >= 24 || rivers.contains(cell))
        };
        let land: Vec<Cell> = nations.all().filter(|&cell| nations.at(cell) != '.').collect();
        let is_border = |&(x, y): &Cell| {
            [(x + 1, y), (x, y + 1)]
                .iter()
                .any(|&next| ![nations.at((x, y)), '.', ' '].contains(&nations.at(next)))
        };
        let share = |cells: &[Cell]| {
            cells.iter().filter(|cell| is_barrier(cell)).count() as f64 / cells.len() as f64
        };
        share(&land.iter().copied().filter(is_border).collect::<Vec<_>>()) / share(&land)
    });
    assert!(median(ratios.clone()) > 2.0, "{ratios:?}");
}

#[test]
fn warmth_goes_by_latitude_and_a_range_has_a_dry_side() {
    let worlds = sweep(&Recipe::overworld(), 12, |saved| {
        let biomes = Cells::of(saved, "biome");
        let rows = |codes: &str| {
            biomes
                .all()
                .filter(|&cell| codes.contains(biomes.at(cell)))
                .map(|cell| cell.1 as f64)
                .collect()
        };
        let (cold, hot): (Vec<f64>, Vec<f64>) = (rows("iuts"), rows("dvjc"));
        // A world may lie all in the cold, or all in the heat.
        assert!(
            cold.is_empty() || hot.is_empty() || (median(cold) - median(hot)).abs() > 12.0,
            "{}",
            saved.name
        );
        let dryness = |side: i64| {
            let beside = biomes
                .all()
                .filter(|&cell| biomes.at(cell) == 'm')
                .map(|(x, y)| biomes.at((x + 9 * side, y)));
            let beside: Vec<char> = beside.filter(|code| !"m. ".contains(*code)).collect();
            beside.iter().filter(|code| "dsc".contains(**code)).count() as f64 / beside.len() as f64
        };
        let codes: BTreeSet<char> = biomes.0.concat().into_iter().collect();
        (codes.len() as f64 - 1.0, (dryness(1) - dryness(-1)).abs())
    });
    let (counts, shadows): (Vec<f64>, Vec<f64>) = worlds.into_iter().unzip();
    assert!(
        median(counts.clone()) >= 10.0 && median(shadows.clone()) > 0.25,
        "{counts:?} {shadows:?}"
    );
}

/// The convex hull of each glyph, in millimetres, for each label on the map.
fn labels(svg: &[u8]) -> Vec<Vec<Polygon>> {
    fn glyphs(group: &usvg::Group) -> Vec<Polygon> {
        let of_node = |node: &usvg::Node| match node {
            usvg::Node::Group(inner) => glyphs(inner),
            usvg::Node::Path(path) => {
                let ink = path.data().clone().transform(path.abs_transform()).unwrap();
                let points = ink
                    .points()
                    .iter()
                    .map(|px| Point::new(f64::from(px.x), px.y.into()) * 25.4 / 96.0);
                vec![points.collect::<MultiPoint>().convex_hull()]
            }
            _ => Vec::new(),
        };
        group.children().iter().flat_map(of_node).collect()
    }
    let text = str::from_utf8(svg).unwrap();
    let svg = roxmltree::Document::parse(text).unwrap();
    let is_on_map = |node: &roxmltree::Node| {
        let layer =
            node.parent().unwrap().attributes().find(|a| a.name() == "label").unwrap().value();
        layer.ends_with(" names") || ["Site numbers", "Hexes"].contains(&layer)
    };
    let starts: Vec<usize> = svg
        .descendants()
        .filter(|node| node.has_attribute("aria-label"))
        .filter(is_on_map)
        .map(|node| node.range().start + 2)
        .collect();
    let mut marked = text.to_owned();
    starts.iter().rev().for_each(|start| marked.insert_str(*start, &format!(" id=\"at{start}\"")));
    let tree = usvg::Tree::from_str(&marked, &Default::default(), &Default::default()).unwrap();
    let label = |start: &usize| match tree.node_by_id(&format!("at{start}")) {
        Some(usvg::Node::Group(group)) => glyphs(group),
        _ => panic!("a label is lost"),
    };
    starts.iter().map(label).collect()
}

#[test]
fn no_label_meets_another_or_leaves_the_page() {
    let cases = [
        (Recipe::overworld(), "flat", "297x210mm", Grid::None),
        (Recipe::overworld().land(Land::Coast), "parchment", "297x210mm", Grid::Hex),
        (Recipe::overworld().land(Land::Archipelago).nations(30), "flat", "210x148mm", Grid::None),
    ];
    for (recipe, style, page, grid) in cases {
        let sheet =
            Sheet::new().style(Style::named(style).unwrap()).page(page.parse().unwrap()).grid(grid);
        let (width, height) = page.trim_end_matches("mm").split_once('x').unwrap();
        let margins = Rect::new(
            (13.5, 27.5),
            (width.parse::<f64>().unwrap() - 13.5, height.parse::<f64>().unwrap() - 13.5),
        );
        sweep(&recipe, 4, |saved| {
            let labels = labels(&render(&sheet, &saved.map, Format::Svg));
            assert!(labels.len() > 25, "{}", saved.name);
            for (index, label) in labels.iter().enumerate() {
                assert!(
                    label.iter().all(|glyph| geo::Contains::contains(&margins, glyph)),
                    "{}",
                    saved.name
                );
                let others = labels[..index].iter().flatten();
                let clash = others
                    .flat_map(|other| label.iter().find(|glyph| glyph.intersects(other)))
                    .next();
                assert_eq!(clash, None, "{}", saved.name);
            }
        });
    }
}

#[test]
fn a_default_sheet_is_small_and_names_every_nation() {
    sweep(&Recipe::overworld(), 8, |saved| {
        let svg = render(&Sheet::new(), &saved.map, Format::Svg);
        let names: Vec<String> = saved
            .with_role("nation")
            .iter()
            .map(|nation| nation.text("name").to_uppercase())
            .collect();
        assert_eq!(words_in(&svg, "Nation names"), names);
        assert!(svg.len() < 1_500_000 && str::from_utf8(&svg).unwrap().contains("rotate("));
    });
}

#[test]
fn a_saved_world_draws_the_same_in_every_style_and_colouring() {
    let map = Recipe::overworld().seed("5").size(Size::new(70, 50)).generate().unwrap();
    let reopened = Map::read(text(&map, Format::Svg).as_bytes()).unwrap();
    let mut pictures = BTreeSet::new();
    for (style, &show) in
        Style::names().into_iter().flat_map(|style| Show::ALL.iter().map(move |show| (style, show)))
    {
        let sheet =
            Sheet::new().style(Style::named(style).unwrap()).show(show).page("a5".parse().unwrap());
        let svg = render(&sheet, &map, Format::Svg);
        assert!(
            svg == render(&sheet, &reopened, Format::Svg) && pictures.insert(svg),
            "{style} {show}"
        );
    }
    let own = crate::support::style(
        "palette.ink = \"#aa0000\"\n[layers.walls]\nrole = \"wall\"\nmark = \"stroke\"",
    );
    let svg = String::from_utf8(render(&Sheet::new().style(own), &map, Format::Svg)).unwrap();
    assert!(svg.contains("\"Coast\"") && svg.contains("#aa0000") && !svg.contains("#000000"));
}

#[test]
fn players_get_the_names_and_no_site_or_note() {
    let saved = Saved::of(&Recipe::overworld().seed("2").generate().unwrap());
    let mut public = saved.json.clone();
    public["features"].as_array_mut().unwrap().retain(|feature| feature["secret"] != true);
    assert!(
        saved.with_role("site").len() >= 4
            && saved.with_role("site").iter().all(|site| site.is_secret())
    );
    let sheet = Sheet::new().view(Audience::Player);
    for format in [Format::Svg, Format::Pdf, Format::Json, Format::Markdown] {
        assert!(
            render(&sheet, &saved.map, format)
                == render(&sheet, &crate::support::reopen(&public), format)
        );
    }
    let gazetteer = String::from_utf8(render(&sheet, &saved.map, Format::Markdown)).unwrap();
    assert!(
        gazetteer.contains(saved.with_role("town")[0].text("name"))
            && !gazetteer.contains("people")
    );
}

#[test]
fn the_gazetteer_puts_each_town_in_the_hex_that_the_sheet_numbers() {
    let map = Recipe::overworld().seed("4").generate().unwrap();
    let sheet = Sheet::new().grid(Grid::Hex);
    let gazetteer = String::from_utf8(render(&sheet, &map, Format::Markdown)).unwrap();
    for town in Saved::of(&map).with_role("town") {
        let line = gazetteer
            .lines()
            .find(|line| line.starts_with(&format!("- **{}**", town.text("name"))))
            .unwrap();
        let number: i32 = line.split("in hex ").nth(1).unwrap()[..4].parse().unwrap();
        // Hexes are 8 cells across, and even columns lie lower.
        let (column, row, side) =
            (f64::from(number / 100), f64::from(number % 100), 8.0 / 3f64.sqrt());
        let centre = Point::new((1.5 * column - 1.0) * side, (row - column % 2.0 / 2.0) * 8.0);
        assert!(geo::Distance::distance(&Euclidean, centre, town.point()) <= side, "{line}");
    }
    let numbers = words_in(&render(&sheet, &map, Format::Svg), "Hexes");
    assert!(numbers.len() > 300 && numbers[..2] == ["0101", "0102"], "{numbers:?}");
}
