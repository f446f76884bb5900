//! Each target beside its baseline. The two take turns, so that a busy machine slows both.

use crate::run::{Cost, cavegen, empty_folder, measure, quantile};
use std::process::Command;

/// The median cost of each of the `commands` that a seed gives. `None` if any cannot be run.
fn in_turn<const N: usize>(
    seeds: u32,
    commands: impl Fn(u32) -> [Command; N],
) -> Option<[Cost; N]> {
    let round = |seed| {
        let folder = empty_folder();
        commands(seed).into_iter().map(|command| measure(command, folder.path())).collect()
    };
    let rounds: Vec<Vec<Cost>> = (1..=seeds).map(round).collect::<Option<_>>()?;
    Some(std::array::from_fn(|index| Cost {
        milliseconds: quantile(rounds.iter().map(|round| round[index].milliseconds), 0.5),
        megabytes: quantile(rounds.iter().map(|round| round[index].megabytes), 0.5),
    }))
}

fn row(work: &str, ours: f64, baseline: f64, unit: &str, ratio: f64, target: &str) {
    println!("| {work} | {ours:.0} {unit} | {baseline:.0} {unit} | {ratio:.1} | {target} |");
}

fn faster(work: &str, ours: &Cost, baseline: &Cost, target: f64) {
    let (ours, baseline) = (ours.milliseconds, baseline.milliseconds);
    row(work, ours, baseline, "ms", baseline / ours, &format!("{target} or more"));
}

fn program(name: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(name);
    command.args(arguments);
    command
}

pub fn print() {
    println!("| Work | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|");
    match std::env::var("CAVEGEN_OTHER_BUILD") {
        Ok(other) => {
            for kind in ["cave", "dungeon"] {
                let pair = |seed| {
                    let mut theirs = program(&other, &[]);
                    theirs.args(cavegen(&format!("{kind} -o theirs.svg"), seed).get_args());
                    [cavegen(&format!("{kind} -o ours.svg"), seed), theirs]
                };
                let [ours, theirs] = in_turn(101, pair).expect(kind).map(|cost| cost.milliseconds);
                let work = format!("A {kind} to SVG, against the other build");
                row(&work, ours, theirs, "ms", ours / theirs, "3 or less");
            }
        }
        Err(_) => eprintln!("CAVEGEN_OTHER_BUILD can name another cavegen to compare with"),
    }

    let pictures = |seed| {
        let rival =
            program("rsvg-convert", &["-d", "300", "-p", "300", "-o", "rival.png", "cave.svg"]);
        [cavegen("-o cave.svg", seed), cavegen("-o cave.png", seed), rival]
    };
    match in_turn(15, pictures) {
        Some([_, ours, rival]) => faster("A cave to PNG, against rsvg-convert", &ours, &rival, 4.0),
        None => eprintln!("rsvg-convert did not run; it comes with librsvg"),
    }

    for (work, lines) in [
        ("120 chambers against 12", ["--rooms 120", "--rooms 12"]),
        ("5,000 chambers against 500", ["--rooms 5000", "--rooms 500"]),
        ("120 built rooms against 12", ["dungeon --rooms 120", "dungeon --rooms 12"]),
        ("5,000 built rooms against 500", ["dungeon --rooms 5000", "dungeon --rooms 500"]),
        ("A world of ten times the cells", ["overworld --size 570x380", "overworld"]),
    ] {
        let pair =
            |seed| [0, 1].map(|n| cavegen(&format!("{} --page fit -o {n}.svg", lines[n]), seed));
        let [large, small] = in_turn(5, pair).expect(work);
        for (unit, large, small) in [
            ("ms", large.milliseconds, small.milliseconds),
            ("MB", large.megabytes, small.megabytes),
        ] {
            row(work, large, small, unit, large / small, "12 or less");
        }
    }

    let batch = |seed: u32, threads: &str| {
        let mut command = cavegen(&format!("--count 100 -o {threads}.svg"), 100 * seed);
        command.env("RAYON_NUM_THREADS", threads);
        command
    };
    let [two, one] = in_turn(7, |seed| [batch(seed, "2"), batch(seed, "1")]).expect("a batch");
    faster("100 caves on two cores, against one", &two, &one, 1.8);

    for (work, line, target) in [
        ("Memory for a cave to SVG", "-o cave.svg", 30),
        ("Memory for an A0 poster at 300 dpi", "--rooms 120 --page a0 -o poster.png", 200),
    ] {
        let [cost] = in_turn(3, |seed| [cavegen(line, seed)]).expect(work);
        println!("| {work} | {:.0} MB | | | {target} MB or less |", cost.megabytes);
    }
}
