//! Arenas as a kind of map.

use super::{Settings, chart, legend, report};
use crate::export::markdown_text::notes;
use crate::geom::Hexes;
use crate::kinds::descriptor::{Chart, Descriptor, Table};
use crate::map::{Feature, role};
use crate::report::Measures;
use crate::seed::Seed;
use crate::view::{Charting, Seen, Swatch, View};
use crate::{Audience, Error, Map, Recipe, Result, Show};

pub struct Lanes;

impl Descriptor for Lanes {
    fn style(&self) -> &'static str {
        "flat"
    }

    fn roles(&self) -> Option<&'static [&'static str]> {
        Some(&[
            role::WALKABLE,
            role::LANE,
            role::RIVER,
            role::BASE,
            role::TOWER,
            role::CAMP,
            role::MARKER,
        ])
    }

    fn part_name(&self) -> &'static str {
        "variant"
    }

    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>> {
        super::generate(&settings(recipe)?, seed)
    }

    fn check(&self, map: &Map) -> Result<()> {
        const WIDEST: f64 = 500.0;
        if map.select(role::WALKABLE).next().is_none() || map.frame.size().max_side() > WIDEST {
            return Err(Error::file(format!(
                "a lane map needs walkable ground, in a frame within the limit of {WIDEST} cells"
            )));
        }
        Ok(())
    }

    fn measures(&self, map: &Map) -> Measures {
        Measures::Arena(report::report(map))
    }

    fn markdown(&self, map: &Seen, _: Option<Hexes>) -> Vec<String> {
        notes(map)
    }

    fn table(&self, map: &Map, _: Audience, is_whole: bool) -> Table {
        if is_whole { report::analysis(map).unwrap_or_default().1 } else { Vec::new() }
    }

    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }
}

impl Chart for Lanes {
    fn view(&self, map: &Map, charting: Charting) -> View {
        chart::chart(map, charting.zoom)
    }

    fn legend(&self, map: &Map, _: Option<Show>) -> Vec<Swatch> {
        legend::swatches(map)
    }

    fn drawn_roles(&self) -> &'static [&'static str] {
        &[role::FOREST, role::CANOPY]
    }

    fn runs_off(&self, feature: &Feature) -> bool {
        feature.is(role::RIVER)
    }
}

fn settings(recipe: &Recipe) -> Result<Settings> {
    const MAX_CANDIDATES: u32 = 200_000;
    let options = &recipe.options;
    let pareto = options.pareto();
    let population = options.population.unwrap_or(8 + 8 * pareto);
    let generations = options.generations.unwrap_or(40);
    if population * generations > MAX_CANDIDATES {
        return Err(Error::option(format!(
            "the search would pass the limit of {MAX_CANDIDATES} candidates"
        ))
        .with_hint("lower ‘population’ or ‘generations’"));
    }
    Ok(Settings {
        camps: options.camps() as usize,
        population: population as usize,
        generations: [options.generations.unwrap_or(10), generations].map(|count| count as usize),
        starts: if options.generations.is_some() { 1 } else { 8 },
        pareto: pareto as usize,
    })
}
