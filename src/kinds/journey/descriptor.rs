//! Branching routes as a kind of map.

use super::graph::Journey;
use super::{Settings, chart, key, legend, report};
use crate::geom::Hexes;
use crate::kinds::descriptor::{Chart, Descriptor, Details, Table};
use crate::map::{Feature, role};
use crate::report::Measures;
use crate::seed::Seed;
use crate::view::{Charting, Seen, Swatch, View};
use crate::{Audience, Error, Map, Patterns, Recipe, Result, Scale, Show};
use std::collections::BTreeMap;

pub struct Journeys;

impl Descriptor for Journeys {
    fn style(&self) -> &'static str {
        "ink"
    }

    fn roles(&self) -> Option<&'static [&'static str]> {
        Some(&[
            role::NODE,
            role::PATH,
            role::REGION,
            role::RIVER,
            role::LEDGE,
            role::POOL,
            role::MARKER,
        ])
    }

    fn scale(&self) -> Scale {
        Scale::of(1.0, "km")
    }

    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>> {
        Ok(vec![super::generate(&settings(recipe)?, seed)?])
    }

    fn check(&self, map: &Map) -> Result<()> {
        const WIDEST: f64 = 2_000.0;
        if Journey::of(map)?.nodes.is_empty() || map.frame.size().max_side() > WIDEST {
            return Err(Error::file(format!(
                "a journey needs a node, in a frame within the limit of {WIDEST} cells"
            )));
        }
        Ok(())
    }

    fn measures(&self, map: &Map) -> Measures {
        Measures::Journey(report::report(&Journey::of_valid(map)))
    }

    fn markdown(&self, map: &Seen, _: Option<Hexes>) -> Vec<String> {
        key::markdown(map, &Journey::of_valid(map))
    }

    fn warnings(&self, map: &Map) -> Vec<String> {
        report::warnings(&Journey::of_valid(map))
    }

    fn table(&self, map: &Map, audience: Audience, is_whole: bool) -> Table {
        match audience {
            Audience::Gm => report::table(&Journey::of_valid(map), is_whole),
            _ => Vec::new(),
        }
    }

    fn details<'a>(&self, map: &'a Map, _: Option<Hexes>) -> BTreeMap<&'a str, Details> {
        let journey = Journey::of_valid(map);
        journey
            .nodes
            .iter()
            .map(|node| (node.id.as_str(), key::stop_details(&journey, node)))
            .collect()
    }

    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }
}

impl Chart for Journeys {
    fn view(&self, map: &Map, charting: Charting) -> View {
        chart::chart(map, &Journey::of_valid(map), charting.zoom)
    }

    fn legend(&self, map: &Map, _: Option<Show>) -> Vec<Swatch> {
        legend::swatches(&Journey::of_valid(map))
    }

    fn drawn_roles(&self) -> &'static [&'static str] {
        &[role::PATH, role::ICON]
    }

    fn for_players(&self, map: &Map) -> Vec<Feature> {
        key::as_rumoured(map, &Journey::of_valid(map))
    }

    fn min_cell(&self) -> Option<f64> {
        Some(2.25)
    }
}

fn settings(recipe: &Recipe) -> Result<Settings> {
    Ok(Settings {
        ranks: recipe.options.ranks() as usize,
        patterns: recipe
            .options
            .patterns
            .clone()
            .map_or_else(|| Patterns::named(Patterns::names()[0]), Ok)?,
    })
}
