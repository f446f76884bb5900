//! Times maps of written keys, whose rooms stand in a lattice and each lead to their neighbours.

use crate::run::{cavegen, empty_folder, measure, quantile};

const SEEDS: u32 = 15;
/// Columns, rows, and whether a way also runs across each square.
const LATTICES: [(usize, usize, bool); 3] = [(4, 3, false), (10, 6, false), (10, 6, true)];

pub fn print() -> std::io::Result<()> {
    println!("\n| Key | Cave | Slowest | Dungeon | Slowest |\n|---|---|---|---|---|");
    for (columns, rows, is_braced) in LATTICES {
        let most_ways = if is_braced { 6 } else { 4 };
        print!("| {} rooms, with up to {most_ways} ways each |", columns * rows);
        for kind in ["cave", "dungeon"] {
            let mut times = Vec::new();
            for seed in 0..SEEDS {
                let folder = empty_folder();
                std::fs::write(folder.path().join("key.md"), key(columns, rows, is_braced))?;
                let command = cavegen(&format!("{kind} --from key.md -o map.json"), seed);
                times.push(measure(command, folder.path()).expect(kind).milliseconds);
            }
            let [median, slowest] = [0.5, 1.0].map(|share| quantile(times.clone(), share));
            print!(" {median:.0} ms | {slowest:.0} ms |");
        }
        println!();
    }
    Ok(())
}

fn key(columns: usize, rows: usize, is_braced: bool) -> String {
    let room = |number: usize| {
        let (has_right, has_below) =
            (!number.is_multiple_of(columns), number <= columns * (rows - 1));
        let exits = [
            (number == 1).then(|| "outside".to_owned()),
            has_right.then(|| (number + 1).to_string()),
            has_below.then(|| (number + columns).to_string()),
            (is_braced && has_right && has_below).then(|| (number + columns + 1).to_string()),
        ];
        let exits: Vec<String> = exits.into_iter().flatten().collect();
        format!("## {number}. Room\n\nExits: {}\n\n", exits.join("; "))
    };
    (1..=columns * rows).map(room).collect()
}
