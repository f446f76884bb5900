//! Blob outlines, read back from the SVG of random many-coloured grids.

use crate::support::{Picture, render, reopen, style};
use cavegen::{Format, Key, Map, Sheet};
use kurbo::{BezPath, Point, Shape};
use proptest::prelude::*;
use serde_json::json;
use std::collections::BTreeMap;
use svgtypes::{PathParser, PathSegment};

const WIDTH: usize = 18;
const HEIGHT: usize = 14;
/// The units of a figure in a cell.
const CELL: f64 = 100.0;

/// Rows in which `.` is water and a letter a nation, from pure noise to broad patches.
fn grids(has_water: bool) -> impl Strategy<Value = Vec<Vec<char>>> {
    let cells = prop::collection::vec((0..100u32, 0..210usize), WIDTH * HEIGHT);
    (2..=7usize, 0..95u32, cells).prop_map(move |(colors, calm, cells)| {
        let codes = if has_water { b".ABCDEF" } else { b"ABCDEFG" };
        let mut grid: Vec<char> = Vec::new();
        for (index, (roll, pick)) in cells.into_iter().enumerate() {
            let copied = index.checked_sub([1, WIDTH, WIDTH][pick % 3]).filter(|_| roll < calm);
            grid.push(copied.map_or(codes[pick % colors].into(), |from| grid[from]));
        }
        grid.chunks(WIDTH).map(<[char]>::to_vec).collect()
    })
}

fn world(grid: &[Vec<char>]) -> Map {
    let rows = |code: fn(&char) -> char| {
        grid.iter().map(|row| row.iter().map(code).collect()).collect::<Vec<String>>()
    };
    let grids = json!({"land": rows(|&code| if code == '.' { '.' } else { '#' }), "nation": rows(|&code| code)});
    reopen(
        &json!({"format": "cavegen", "version": 1, "kind": "overworld", "show": "nations", "grids": grids, "features": []}),
    )
}

/// The path data of each layer of the default style.
fn paths(map: &Map) -> BTreeMap<String, Vec<String>> {
    let svg = String::from_utf8(render(&Sheet::new().key(Key::None), map, Format::Svg)).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let layer = |node: roxmltree::Node| {
        let name =
            node.attributes().find(|attribute| attribute.name() == "label")?.value().to_owned();
        // The lines under a layer's seams are no part of its regions.
        let has_fills = node.children().any(|path| path.has_attribute("fill"));
        let paths = node.children().filter(|path| path.has_attribute("fill") == has_fills);
        Some((name, paths.filter_map(|path| Some(path.attribute("d")?.to_owned())).collect()))
    };
    svg.root_element().children().filter_map(layer).collect()
}

fn curves(data: &[String]) -> Vec<BezPath> {
    data.iter().map(|data| BezPath::from_svg(data).unwrap()).collect()
}

/// Off every line that a tile could have.
fn samples() -> impl Iterator<Item = Point> {
    let place = |index: usize, shift: f64| (index as f64 / 3.0 + shift) * CELL;
    (0..WIDTH * 3).flat_map(move |x| {
        (0..HEIGHT * 3).map(move |y| Point::new(place(x, 0.071), place(y, 0.193)))
    })
}

/// Each piece as its run and its radius, which is 0 for a line.
fn pieces(data: &str) -> Vec<([f64; 2], f64)> {
    let piece = |segment| match segment {
        PathSegment::LineTo { abs: false, x, y } => Some(([x, y], 0.0)),
        PathSegment::EllipticalArc { abs: false, rx, ry, x, y, large_arc: false, .. }
            if rx == ry =>
        {
            Some(([x, y], rx))
        }
        PathSegment::MoveTo { .. } | PathSegment::ClosePath { .. } => None,
        other => panic!("{other:?} is neither a line nor a circular arc"),
    };
    PathParser::from(data).map(Result::unwrap).filter_map(piece).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40 * crate::support::sweep_factor(),
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn regions_cover_the_grid_exactly(grid in grids(false)) {
        let regions = curves(&paths(&world(&grid))["Realms"]);
        let codes: std::collections::BTreeSet<_> = grid.concat().into_iter().collect();
        prop_assert_eq!(regions.len(), codes.len(), "one merged path for each");
        let area: f64 = regions.iter().map(Shape::area).sum();
        prop_assert!((area / (CELL * CELL) - (WIDTH * HEIGHT) as f64).abs() < 1e-3, "{area}");
        for point in samples() {
            let windings: Vec<i32> = regions.iter().map(|region| region.winding(point)).filter(|&turns| turns != 0).collect();
            prop_assert_eq!(windings, [1], "at {}", point);
        }
    }

    #[test]
    fn the_sea_and_one_region_share_out_any_coast(grid in grids(true)) {
        let paths = paths(&world(&grid));
        let [land, sea, regions] = ["Land", "Sea", "Realms"].map(|name| curves(paths.get(name).map_or(&[], Vec::as_slice)));
        for point in samples() {
            let count = |paths: &[BezPath]| paths.iter().map(|path| path.winding(point)).sum::<i32>();
            prop_assert_eq!(count(&land) + count(&sea), 1, "at {}", point);
            prop_assert!(count(&regions) >= count(&land) && count(&regions) <= 1, "at {}", point);
        }
    }

    #[test]
    fn outlines_have_only_the_allowed_segments(grid in grids(true)) {
        let paths = paths(&world(&grid));
        let layers = ["Land", "Sea", "Deep water", "Realms", "Border band", "Coast"];
        for ([x, y], radius) in layers.iter().filter_map(|name| paths.get(*name)).flatten().flat_map(|data| pieces(data)) {
            let is_line = radius == 0.0 && (x == 0.0 || y == 0.0 || x.abs() == y.abs());
            let is_quarter = [0.5, 1.0, 2.0].contains(&(radius / CELL)) && x.abs() == radius && y.abs() == radius;
            prop_assert!(is_line || is_quarter, "{x} {y} with radius {radius}");
        }
    }

    #[test]
    fn a_changed_cell_moves_no_coast_and_no_distant_border(grid in grids(true), x in 0..WIDTH, y in 0..HEIGHT, code in 0..6u8) {
        // Every nation keeps a cell, so that the paths are in the same order.
        let mut grid = grid;
        grid.push("ABCDEF".chars().cycle().take(WIDTH).collect());
        let mut changed = grid.clone();
        changed[y][x] = if grid[y][x] == '.' { '.' } else { char::from(b'A' + code) };
        let (before, after) = (paths(&world(&grid)), paths(&world(&changed)));
        for layer in ["Land", "Sea", "Coast", "Deep water"] {
            prop_assert_eq!(before.get(layer), after.get(layer));
        }
        let is_far = |point: &Point| ((point.x / CELL) as usize).abs_diff(x).max(((point.y / CELL) as usize).abs_diff(y)) > 3;
        for (old, new) in curves(&before["Realms"]).iter().zip(curves(&after["Realms"])) {
            prop_assert!(samples().filter(is_far).all(|point| old.winding(point) == new.winding(point)));
        }
    }

    #[test]
    fn no_paper_shows_between_regions(grid in grids(false)) {
        let style = style("page.outline = \"blob\"\n[layers.a]\nrole = [\"realm\", \"biome\"]\nmark = \"regions\"\ncolors = [\"#000\", \"#101010\"]");
        let picture = Picture::decode(&render(&Sheet::new().style(style).px_per_cell(47), &world(&grid), Format::Png));
        let lightest = picture.grey.iter().max().unwrap();
        prop_assert!(*lightest <= 0x18, "{lightest}");
    }
}

#[test]
fn each_tile_is_used_where_it_belongs() {
    let outline = |rows: &[&str]| {
        let grid: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
        pieces(&paths(&world(&grid))["Coast"][0])
    };
    let radii =
        |rows: &[&str]| outline(rows).iter().map(|piece| piece.1 / CELL).collect::<Vec<_>>();
    assert_eq!(radii(&["...", ".A.", "..."]), [0.5; 4], "a lone disc");
    assert_eq!(radii(&["....", "AAA.", "...."]), [0.0, 0.5, 0.5, 0.0], "a rounded end");
    assert_eq!(radii(&["AAA.", "AAA.", "AAA.", "...."]), [0.0, 2.0, 0.0], "a large quarter circle");
    let run = outline(&[
        "AA......", "AA......", "AAA.....", "AAAA....", "AAAAA...", "AAAAAA..", "AAAAAAA.",
        "AAAAAAA.",
    ]);
    assert!(
        run.iter().any(|&([x, y], _)| x.abs() >= 5.0 * CELL && x.abs() == y.abs()),
        "one slope: {run:?}"
    );
}

#[test]
fn rivers_and_roads_speak_the_same_language() {
    let paths = paths(&cavegen::Recipe::overworld().seed("1").generate().unwrap());
    for layer in ["Streams", "Roads"] {
        let pieces: Vec<_> = paths[layer].iter().flat_map(|data| pieces(data)).collect();
        assert!(pieces.iter().any(|piece| piece.1 > 0.0));
        for ([x, y], _) in pieces.into_iter().filter(|piece| piece.1 == 0.0) {
            assert!(x.abs() < 0.5 || y.abs() < 0.5 || x.abs() == y.abs(), "{layer}: {x} {y}");
        }
    }
}
