//! Times the inputs that cost the most for their size.

use crate::run::{empty_folder, measure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;
use std::f64::consts::TAU;
use std::process::Command;
use std::time::Instant;

pub fn print() -> std::io::Result<()> {
    let dice = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    println!("\n| Input | Outcome | Time |\n|---|---|---|");
    for (name, text, options) in [
        ("5,000 rooms that each overlap a few others", discs(350.0, dice), &[][..]),
        ("5,000 rooms in one pile", discs(4.0, dice), &[]),
        ("500x500 cells of noise, with `--walls rough`", noise(dice), &["--walls", "rough"]),
    ] {
        let folder = empty_folder();
        std::fs::write(folder.path().join("input"), text)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_cavegen"));
        command.args(["render", "input", "-o", "map.svg"]).args(options);
        let start = Instant::now();
        let outcome = measure(command, folder.path()).map_or("Refused", |_| "Drawn");
        println!("| {name} | {outcome} | {:.2} s |", start.elapsed().as_secs_f64());
    }
    Ok(())
}

/// A saved map whose rooms are strewn over a square of this `side`.
fn discs(side: f64, dice: &mut Xoshiro256PlusPlus) -> String {
    let disc = |index: u32| {
        let [x, y] = [(); 2].map(|()| dice.random_range(0.0..side));
        let turns = (0..16).map(|corner| TAU * f64::from(corner) / 16.0);
        let ring: Vec<_> =
            turns.map(|turn| [x + 4.0 * libm::cos(turn), y + 4.0 * libm::sin(turn)]).collect();
        json!({"id": index.to_string(), "role": "chamber", "geometry": {"type": "Polygon", "coordinates": [ring]}})
    };
    let features: Vec<_> = (0..5000).map(disc).collect();
    json!({"format": "cavegen", "version": 1, "kind": "cave", "features": features}).to_string()
}

fn noise(dice: &mut Xoshiro256PlusPlus) -> String {
    let mut cell = |_| if dice.random_bool(0.6) { '.' } else { '#' };
    (0..500).map(|_| (0..500).map(&mut cell).collect::<String>() + "\n").collect()
}
