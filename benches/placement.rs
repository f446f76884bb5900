//! Times whole skirmish maps on the placement problems of the tests, from the cells to the saved map.
//!
//! `CAVEGEN_BASELINE` may hold a shell command that solves the same problems, and prints a JSON line
//! with the `name` and the `wall_s` of each.

use serde_json::Value;
use std::error::Error;
use std::process::Command;
use std::time::Instant;

const SEEDS: usize = 9;

fn main() -> Result<(), Box<dyn Error>> {
    let problems: Vec<Value> =
        serde_json::from_str(include_str!("../tests/suite/placements.json"))?;
    let baseline = Command::new("sh")
        .args(["-c", &std::env::var("CAVEGEN_BASELINE").unwrap_or_default()])
        .output()?
        .stdout;
    let baseline: Vec<Value> =
        serde_json::Deserializer::from_slice(&baseline).into_iter().collect::<Result<_, _>>()?;
    let (folder, mut gain) = (tempfile::tempdir()?, 1.0);
    println!("| Problem | Whole map | Baseline |\n|---|---|---|");
    for problem in &problems {
        let rows: Vec<String> = serde_json::from_value(problem["rows"].clone())?;
        std::fs::write(folder.path().join("cells.txt"), rows.join("\n"))?;
        let mut times = Vec::new();
        for seed in 0..SEEDS {
            let arguments = format!(
                "skirmish --cells cells.txt --players {} --wells {} --seed {seed} -o - --format json",
                problem["bases"], problem["wells"]
            );
            let start = Instant::now();
            let run = Command::new(env!("CARGO_BIN_EXE_cavegen"))
                .current_dir(&folder)
                .args(arguments.split(' '))
                .output()?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
            assert_eq!(serde_json::from_slice::<Value>(&run.stdout)?["proved"], true);
        }
        times.sort_by(f64::total_cmp);
        let theirs = baseline
            .iter()
            .find(|line| line["name"] == problem["name"])
            .and_then(|line| line["wall_s"].as_f64());
        let (ours, theirs) = (times[SEEDS / 2], theirs.unwrap_or(f64::NAN) * 1e3);
        gain *= theirs / ours;
        println!(
            "| {} | {ours:.0} ms | {theirs:.0} ms |",
            problem["name"].as_str().unwrap_or_default()
        );
    }
    println!(
        "\nThe baseline takes {:.1} times as long, in the geometric mean.",
        gain.powf(1.0 / problems.len() as f64)
    );
    Ok(())
}
