//! Times whole processes, as a user would meet them. Run with `cargo bench`.

use std::process::{Command, Stdio};
use std::time::Instant;

/// A name, the arguments, the file written, and how many seeds to time.
const CASES: &[(&str, &str, &str, u32)] = &[
    ("12 rooms to SVG", "", "cave.svg", 200),
    ("A dungeon of 12 rooms to SVG", "dungeon", "dungeon.svg", 200),
    ("120 rooms to SVG", "--rooms 120 --page fit", "cave.svg", 30),
    ("1,200 rooms to SVG", "--rooms 1200 --page fit", "cave.svg", 3),
    ("12 rooms to PDF", "", "cave.pdf", 50),
    ("12 rooms to Universal VTT", "", "cave.dd2vtt", 10),
    ("12 rooms to PNG, 300 dpi", "", "cave.png", 30),
    ("A world to SVG", "overworld", "world.svg", 50),
    ("A world to SVG, in parchment", "overworld --style parchment", "world.svg", 50),
    ("Ten times the cells to SVG", "overworld --size 570x380", "world.svg", 10),
    ("An arena to SVG", "lanes", "arena.svg", 100),
    ("A skirmish to SVG", "skirmish", "skirmish.svg", 100),
    ("A journey to SVG", "journey", "journey.svg", 200),
    ("A journey to SVG, in parchment", "journey --style parchment", "journey.svg", 50),
];

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut first = None;
    println!("| Work | Median | Slowest tenth | Times the first | Median size | Largest |");
    println!("|---|---|---|---|---|---|");
    for &(name, arguments, file, seeds) in CASES {
        let (mut times, mut sizes) = (Vec::new(), Vec::new());
        let path = folder.path().join(file);
        for seed in 0..seeds {
            let mut command = Command::new(env!("CARGO_BIN_EXE_cavegen"));
            command
                .args(arguments.split_whitespace())
                .args(["--seed", &seed.to_string(), "-o"])
                .arg(&path);
            let start = Instant::now();
            assert!(command.stderr(Stdio::null()).status()?.success(), "{name}, seed {seed}");
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            sizes.push(path.metadata()?.len() as f64 / 1000.0);
            // Replacing a file makes some file systems flush it, which would time the disk.
            std::fs::remove_file(&path)?;
        }
        let median = quantile(&mut times, 0.5);
        println!(
            "| {name} | {median:.1} ms | {:.1} ms | {:.1} | {:.0} KB | {:.0} KB |",
            quantile(&mut times, 0.9),
            median / *first.get_or_insert(median),
            quantile(&mut sizes, 0.5),
            quantile(&mut sizes, 1.0),
        );
    }
    let start = Instant::now();
    let mut gallery = Command::new(env!("CARGO_BIN_EXE_cavegen"));
    gallery
        .args(["gallery", "--month", "2026-12", "--quiet", "-o"])
        .arg(folder.path().join("site"));
    assert!(gallery.status()?.success());
    println!("| A gallery of 31 maps | {:.1} s | | | | |", start.elapsed().as_secs_f64());
    Ok(())
}

fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
