//! Compares the lane search with random sampling, given the same number of candidates.

use cavegen::Recipe;
use serde_json::Value;

const SEEDS: u32 = 30;
const POPULATION: u32 = 16;

fn main() {
    println!(
        "| Candidates | Method | Seeds with a sound map | Median gap in walks | Median overlap |"
    );
    println!("|---|---|---|---|---|");
    for candidates in [320, 960] {
        let bred = Recipe::lanes().population(POPULATION).generations(candidates / POPULATION - 1);
        // With no generations, every candidate is drawn at random.
        let drawn = Recipe::lanes().population(candidates).generations(0);
        for (method, recipe) in [("NSGA-II", bred), ("Random", drawn)] {
            let maps =
                (0..SEEDS).filter_map(|seed| recipe.clone().seed(seed.to_string()).generate().ok());
            let reports: Vec<Value> = maps.filter_map(|map| map.report().parse().ok()).collect();
            let (gap, overlap) =
                (median_worst(&reports, "walk_differences"), median_worst(&reports, "overlaps"));
            println!(
                "| {candidates} | {method} | {} of {SEEDS} | {:.1}% | {overlap:.2} |",
                reports.len(),
                100.0 * gap
            );
        }
    }
}

/// The median over the reports of the greatest number under `key`.
fn median_worst(reports: &[Value], key: &str) -> f64 {
    let worst = |report: &Value| {
        report[key]
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(_, value)| value.as_f64())
            .fold(0.0, f64::max)
    };
    let mut values: Vec<f64> = reports.iter().map(worst).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
