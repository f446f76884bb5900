//! Where bases and wells go, against brute force and known optima.

use crate::support::{Saved, sweep_factor};
use cavegen::{Cells, Recipe};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeSet;

type Cell = [i64; 2];

pub fn given(rows: &str) -> Recipe {
    Recipe::skirmish().cells(Cells::read("cells.txt", rows.as_bytes()).unwrap())
}

pub fn sites(saved: &Saved, role: &str) -> Vec<Cell> {
    saved
        .with_role(role)
        .iter()
        .map(|site| serde_json::from_value(site.json["cell"].clone()).unwrap())
        .collect()
}

fn cells_with(rows: &[String], code: char) -> Vec<Cell> {
    let cells = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(own, x)| (own, [x, y])));
    cells.filter(|(own, _)| *own == code).map(|(_, cell)| cell).collect()
}

/// The least squared distance between bases, and from a well, among pairs that are not both `fixed`.
fn gaps(bases: &[Cell], wells: &[Cell], fixed: &[Cell]) -> [i64; 2] {
    let least = |own: &[Cell], others: &[Cell]| {
        let pairs = own.iter().flat_map(|a| others.iter().map(move |b| (a, b)));
        let counted = pairs.filter(|(a, b)| a != b && !(fixed.contains(a) && fixed.contains(b)));
        counted.map(|(a, b)| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)).min().unwrap_or(i64::MAX)
    };
    [least(bases, bases), least(wells, &[bases, wells].concat())]
}

fn choices(cells: &[Cell], count: usize) -> Vec<Vec<Cell>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let with_first = |first: usize| {
        choices(&cells[first + 1..], count - 1)
            .into_iter()
            .map(move |rest| [&[cells[first]], &rest[..]].concat())
    };
    (0..cells.len()).flat_map(with_first).collect()
}

#[test]
fn small_grids_agree_with_brute_force() {
    (0..40 * u64::from(sweep_factor())).into_par_iter().for_each(|case| {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(case);
        let (width, height) = (dice.random_range(3..=5), dice.random_range(3..=4));
        let mut codes: Vec<char> =
            (0..width * height).map(|_| if dice.random_bool(0.15) { '#' } else { '.' }).collect();
        for mark in ['@', 'i'] {
            let cell = dice.random_range(0..codes.len());
            codes[cell] = if dice.random_bool(0.3) { mark } else { '.' };
        }
        let rows: Vec<String> = codes.chunks(width).map(String::from_iter).collect();
        let [free, own_bases, own_wells] = ['.', '@', 'i'].map(|code| cells_with(&rows, code));
        let players = dice.random_range(2..=4);
        let wells =
            dice.random_range(0..=3).min(free.len().saturating_sub(players)).max(own_wells.len());
        let fixed = [&own_bases[..], &own_wells].concat();
        let best = choices(&free, players - own_bases.len()).into_iter().flat_map(|bases| {
            let rest: Vec<Cell> =
                free.iter().copied().filter(|cell| !bases.contains(cell)).collect();
            let all = choices(&rest, wells - own_wells.len()).into_iter();
            all.map(|wells| {
                gaps(&[&own_bases[..], &bases].concat(), &[&own_wells[..], &wells].concat(), &fixed)
            })
            .max()
        });
        let recipe = given(&rows.join("\n"))
            .players(players as u32)
            .wells(wells as u32)
            .seed(case.to_string());
        let saved =
            Saved::of(&recipe.generate().unwrap_or_else(|error| panic!("{rows:?}: {error}")));
        let placed = [sites(&saved, "base"), sites(&saved, "well")];
        assert_eq!(
            placed.concat().iter().collect::<BTreeSet<_>>().len(),
            players + wells,
            "{rows:?}"
        );
        assert!(placed.concat().iter().all(|cell| free.contains(cell) || fixed.contains(cell)));
        assert!(
            own_bases.iter().all(|cell| placed[0].contains(cell))
                && own_wells.iter().all(|cell| placed[1].contains(cell))
        );
        assert_eq!(
            Some(gaps(&placed[0], &placed[1], &fixed)),
            best.max(),
            "{players}+{wells} on {rows:?}"
        );
    });
}

#[test]
fn known_problems_get_their_proved_optima() {
    let problems: Vec<Value> = serde_json::from_str(include_str!("placements.json")).unwrap();
    problems.par_iter().for_each(|problem| {
        let rows: Vec<String> = serde_json::from_value(problem["rows"].clone()).unwrap();
        let number = |key: &str| problem[key].as_i64().unwrap();
        let map = given(&rows.join("\n"))
            .players(number("bases") as u32)
            .wells(number("wells") as u32)
            .generate()
            .unwrap();
        let (saved, report) = (Saved::of(&map), map.report().parse::<Value>().unwrap());
        let (bases, wells) = (sites(&saved, "base"), sites(&saved, "well"));
        assert_eq!([bases.len() as i64, wells.len() as i64], [number("bases"), number("wells")]);
        assert!(bases.iter().chain(&wells).all(|cell| cells_with(&rows, '.').contains(cell)));
        assert_eq!(
            gaps(&bases, &wells, &[]),
            [number("base_d2"), number("well_d2")],
            "{}",
            problem["name"]
        );
        assert!(
            ["base_d2", "well_d2"].iter().all(|key| report[key] == problem[key])
                && report["proved"] == true
        );
    });
}

#[test]
fn a_spent_budget_still_places_everything_and_says_so() {
    let map = given(&"............\n".repeat(12)).players(8).budget(5).generate().unwrap();
    let saved = Saved::of(&map);
    let (bases, wells) = (sites(&saved, "base"), sites(&saved, "well"));
    assert_eq!((bases.len(), wells.len()), (8, 4));
    assert!(gaps(&bases, &wells, &[])[0] >= 25);
    assert_eq!(map.report().parse::<Value>().unwrap()["proved"], false);
    assert!(map.warnings().iter().any(|warning| warning.contains("not proved")));
}

#[test]
fn the_seed_breaks_ties() {
    let recipe = given(&"......\n".repeat(6)).players(2).wells(0);
    let bases = |seed: u32| {
        sites(&Saved::of(&recipe.clone().seed(seed.to_string()).generate().unwrap()), "base")
    };
    assert_eq!((0..12).map(bases).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn marked_cells_take_the_heights_that_join_them() {
    // Only a base at 2 above a well at 1 leads down from the plateau.
    let map = given("33333\n3@333\n333@3\n~~~i~\n..#..\n.....\ni....").generate().unwrap();
    let saved = Saved::of(&map);
    assert_eq!((sites(&saved, "base").len(), sites(&saved, "well").len()), (2, 2));
    assert_eq!(
        saved.json["terrain"]["cells"].to_string(),
        r#"["33333","33333","33323","~~~1~","00#00","00000","00000"]"#
    );
    crate::warzone::Game::of(&map).assert_reachable();
}

#[test]
fn what_cliffs_cut_off_is_named() {
    let error = given("\n@..3...\n...3...\n.i.3..@").generate().unwrap_err().to_string();
    assert!(
        error.starts_with(
            "cells.txt:4: cliffs cut off the base in row 3, column 7 (cell [6, 2]) from"
        ),
        "{error}"
    );
    // A mesa is only passed over.
    let map = given("3.....\n......\n......\n.....3").players(2).wells(1).generate().unwrap();
    assert_eq!(
        sites(&Saved::of(&map), "base").into_iter().collect::<BTreeSet<_>>(),
        [[0, 3], [5, 0]].into()
    );
    assert!(map.warnings().iter().any(|warning| warning.contains("2 of the cells are cut off, first in row 1, column 1")));
}

#[test]
fn cells_read_alike_however_they_are_saved_and_mistakes_name_their_line() {
    let features =
        |text: &str| Saved::of(&given(text).generate().unwrap()).json["features"].clone();
    assert_eq!(
        features("@.1\n#i1\n..@\n"),
        features("\u{feff}\r\n @ 0 1 \r\n # I 1\r\n 0\t0 @\r\n\r\n")
    );
    for (text, line, cause) in
        [("...\n.4.", 2, "`4` in column 2"), ("...\n...\n..", 3, "this row has 2 cells")]
    {
        let error = Cells::read("cells.txt", text.as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
    assert!(
        Cells::read("cells.txt", ".".repeat(33).as_bytes())
            .unwrap_err()
            .to_string()
            .contains("limit of 32")
    );
    let refusal = |recipe: Recipe| recipe.generate().unwrap_err().to_string();
    assert!(refusal(given("@@\n@.").players(2)).contains("marks 3"));
    assert!(refusal(given("..\n.#")).contains("only 3 can be built on"));
}
