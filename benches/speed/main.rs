//! Times whole processes, as a user would meet them. Run with `cargo bench`.

mod keys;
mod run;
mod targets;
mod worst;

use run::{cavegen, empty_folder, measure, quantile};
use std::path::Path;
use std::process::Command;

/// A name, the arguments, the file written, and how many seeds to time.
const CASES: &[(&str, &str, &str, u32)] = &[
    ("A cave to SVG", "", "cave.svg", 200),
    ("A dungeon to SVG", "dungeon", "dungeon.svg", 200),
    ("A cave to PDF", "", "cave.pdf", 50),
    ("A cave to PNG, at 300 dpi", "", "cave.png", 30),
    (
        "A painted cave to JPG, at 100 pixels a cell",
        "--view table --px-per-cell 100",
        "cave.jpg",
        20,
    ),
    ("A painted dungeon, likewise", "dungeon --view table --px-per-cell 100", "dungeon.jpg", 20),
    ("A painted cave to JPG, at 140", "--view table --px-per-cell 140", "cave.jpg", 20),
    ("A cave to Universal VTT", "", "cave.dd2vtt", 10),
    ("A cave to a Foundry module", "", "cave.zip", 10),
    ("A world to SVG", "overworld", "world.svg", 50),
    ("A world in `parchment`", "overworld --style parchment", "world.svg", 50),
    ("A village to SVG", "village", "village.svg", 30),
    ("A campaign's book", "campaign", "book.pdf", 10),
    ("An arena to SVG", "lanes", "arena.svg", 100),
    ("A skirmish to SVG", "skirmish", "skirmish.svg", 100),
    ("A journey to SVG", "journey", "journey.svg", 200),
    ("A journey in `parchment`", "journey --style parchment", "journey.svg", 50),
];

fn main() -> std::io::Result<()> {
    targets::print();
    println!("\n| Work | Median | Slowest tenth | Median size | Largest |\n|---|---|---|---|---|");
    for &(name, arguments, file, seeds) in CASES {
        let (mut times, mut sizes) = (Vec::new(), Vec::new());
        for seed in 0..seeds {
            let (folder, command) =
                (empty_folder(), cavegen(&format!("{arguments} -o {file}"), seed));
            times.push(measure(command, folder.path()).expect(name).milliseconds);
            sizes.push(folder.path().join(file).metadata()?.len() as f64 / 1000.0);
        }
        let [median, slow] = [0.5, 0.9].map(|share| quantile(times.clone(), share));
        let [size, largest] = [0.5, 1.0].map(|share| quantile(sizes.clone(), share));
        println!("| {name} | {median:.0} ms | {slow:.0} ms | {size:.0} KB | {largest:.0} KB |");
    }
    let mut gallery = Command::new(env!("CARGO_BIN_EXE_cavegen"));
    gallery.args(["gallery", "--month", "2026-12", "--quiet", "-o", "site"]);
    let folder = empty_folder();
    let seconds = measure(gallery, folder.path()).expect("a gallery").milliseconds / 1000.0;
    let megabytes = bytes_in(folder.path())? / 1_000_000;
    println!("| A gallery of 31 maps, once | {seconds:.1} s | | {megabytes} MB | |");
    worst::print()?;
    keys::print()
}

fn bytes_in(path: &Path) -> std::io::Result<u64> {
    match path.is_dir() {
        true => path.read_dir()?.map(|entry| bytes_in(&entry?.path())).sum(),
        false => Ok(path.metadata()?.len()),
    }
}
