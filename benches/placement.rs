//! Times the placement problems of the tests: the search alone, and whole maps from cells to JSON.
//!
//! `CAVEGEN_BASELINE` may hold a shell command that solves the same problems, and prints a JSON line
//! with the `name` and the `wall_s` of each.

// The search is private to the library, so its source is compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../src/kinds/skirmish/dispersion/mod.rs"]
mod dispersion;
#[allow(dead_code, unused_imports)]
#[path = "../src/seed.rs"]
mod seed;

use serde::Deserialize;
use serde_json::Value;
use std::error::Error;
use std::process::Command;
use std::time::Instant;

const SEEDS: usize = 9;

#[derive(Deserialize)]
struct Problem {
    name: String,
    rows: Vec<String>,
    bases: usize,
    wells: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let problems: Vec<Problem> =
        serde_json::from_str(include_str!("../tests/suite/placements.json"))?;
    let baseline = Command::new("sh")
        .args(["-c", &std::env::var("CAVEGEN_BASELINE").unwrap_or_default()])
        .output()?
        .stdout;
    let baseline: Vec<Value> =
        serde_json::Deserializer::from_slice(&baseline).into_iter().collect::<Result<_, _>>()?;
    let (folder, mut gain) = (tempfile::tempdir()?, Some(1f64));
    println!("| Problem | Placement | Baseline | Whole map |\n|---|---|---|---|");
    for problem in &problems {
        let Problem { name, rows, bases, wells } = problem;
        std::fs::write(folder.path().join("cells.txt"), rows.join("\n"))?;
        let alone = median(|seed| place(problem, seed));
        let whole = median(|seed| {
            let arguments = format!(
                "skirmish --cells cells.txt --players {bases} --wells {wells} --seed {seed} -o - --format json"
            );
            let run = Command::new(env!("CARGO_BIN_EXE_cavegen"))
                .current_dir(&folder)
                .args(arguments.split(' '))
                .output();
            run.is_ok_and(|run| {
                serde_json::from_slice::<Value>(&run.stdout).is_ok_and(|map| map["proved"] == true)
            })
        });
        let theirs = baseline
            .iter()
            .find(|line| line["name"] == **name)
            .and_then(|line| line["wall_s"].as_f64());
        gain = gain.zip(theirs).map(|(gain, seconds)| gain * seconds * 1e3 / alone);
        let theirs = theirs.map_or("not run".into(), |seconds| format!("{:.0} ms", seconds * 1e3));
        println!("| {name} | {alone:.1} ms | {theirs} | {whole:.0} ms |");
    }
    if let Some(gain) = gain {
        println!(
            "\nThe baseline takes {:.1} times as long as placement, in the geometric mean.",
            libm::pow(gain, 1.0 / problems.len() as f64)
        );
    }
    Ok(())
}

fn place(Problem { rows, bases, wells, .. }: &Problem, seed: usize) -> bool {
    let free = rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.match_indices('.').map(move |(x, _)| [x, y]));
    let spread = dispersion::Dispersion {
        size: [rows[0].len(), rows.len()],
        free: free.collect(),
        given: Default::default(),
        wanted: [*bases, *wells],
        conflicts: 1_000_000,
    };
    spread.solve(&mut seed::Seed::new(&seed.to_string()).dice()).is_proved
}

/// In milliseconds.
fn median(proves: impl Fn(usize) -> bool) -> f64 {
    let mut times: [f64; SEEDS] = std::array::from_fn(|seed| {
        let start = Instant::now();
        assert!(proves(seed));
        start.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    times[SEEDS / 2]
}
