//! Each target beside its baseline. The two take turns, so that a busy machine slows both.

use crate::run::{Cost, cavegen, empty_folder, measure, quantile};
use std::process::Command;

const DUNGEONGEN: &str = "
import sys
from dungeongen.layout import DungeonGenerator, GenerationParams
from dungeongen.webview.adapter import convert_dungeon
params = GenerationParams()
params.room_count = (12, 12)
convert_dungeon(DungeonGenerator(params).generate(seed=int(sys.argv[1]))).render_to_svg('rival.svg')
";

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
    let sheets = |seed: u32| {
        let rival = program("python3", &["-c", DUNGEONGEN, &seed.to_string()]);
        [cavegen("-o cave.svg", seed), cavegen("dungeon -o dungeon.svg", seed), rival]
    };
    match in_turn(21, sheets) {
        Some([cave, dungeon, rival]) => {
            faster("A cave to SVG, against dungeongen", &cave, &rival, 100.0);
            faster("A dungeon to SVG, against dungeongen", &dungeon, &rival, 100.0);
        }
        None => eprintln!("dungeongen did not run; install it with: pip install dungeongen"),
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
        ("1,200 chambers against 120", ["--rooms 1200", "--rooms 120"]),
        ("120 built rooms against 12", ["dungeon --rooms 120", "dungeon --rooms 12"]),
        ("1,200 built rooms against 120", ["dungeon --rooms 1200", "dungeon --rooms 120"]),
        ("A world of ten times the cells", ["overworld --size 570x380", "overworld"]),
    ] {
        let pair =
            |seed| [0, 1].map(|n| cavegen(&format!("{} --page fit -o {n}.svg", lines[n]), seed));
        let [large, small] = in_turn(7, pair).expect(work);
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
