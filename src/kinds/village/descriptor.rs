//! Villages as a kind of map.

use super::{Settings, Terrain, chart, summary};
use crate::export::markdown_text::{heading, paragraphs, rumours, situation};
use crate::geom::Hexes;
use crate::kinds::descriptor::{Chart, Descriptor};
use crate::map::{Feature, role};
use crate::report::Measures;
use crate::seed::{Run, Seed};
use crate::view::{self, Charting, Seen, Swatch, View, public_features};
use crate::{Error, Map, Recipe, Result, Show};

/// It leaves room for the names of the places under the map, on upright paper.
const DEFAULT_ASPECT: f64 = 1.28;
/// In cells.
const WIDEST: f64 = 1_000.0;

pub struct Villages;

impl Descriptor for Villages {
    fn style(&self) -> &'static str {
        "watercolor"
    }

    fn roles(&self) -> Option<&'static [&'static str]> {
        Some(&role::OF_VILLAGES)
    }

    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>> {
        use Terrain::*;
        let options = &recipe.options;
        let lot = Run::of(options.seed.as_deref().unwrap_or("0")).lot();
        let settings = Settings {
            houses: options.houses() as usize,
            terrain: options
                .terrain
                .unwrap_or([Stream, Stream, Shore, Hill][(lot * 4.0) as usize % 4]),
            aspect: options.aspect.unwrap_or(DEFAULT_ASPECT).clamp(0.4, 2.5),
            setting: options.setting.clone().unwrap_or_default(),
            ties: options.ties.clone().unwrap_or_default(),
        };
        Ok(vec![super::generate(&settings, options.title.as_deref(), seed)?])
    }

    fn check(&self, map: &Map) -> Result<()> {
        let area: f64 =
            map.features.iter().filter_map(Feature::polygon).map(|own| own.bounds().area()).sum();
        if map.frame.size().max_side() > WIDEST || area > 4.0 * WIDEST * WIDEST {
            return Err(Error::file(format!(
                "a village's frame and its areas must lie within the limit of {WIDEST} cells across"
            )));
        }
        Ok(())
    }

    fn measures(&self, map: &Map) -> Measures {
        Measures::Village(summary::of(map))
    }

    fn keys_anything(&self) -> bool {
        true
    }

    fn markdown(&self, map: &Seen, _: Option<Hexes>) -> Vec<String> {
        let places = view::entries(map).into_iter().flat_map(|entry| {
            [format!("## {}", heading(entry.chamber, map.language()))]
                .into_iter()
                .chain(paragraphs(entry.chamber))
        });
        situation(map).into_iter().chain(places).chain(rumours(map)).collect()
    }

    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }
}

impl Chart for Villages {
    fn view(&self, map: &Map, charting: Charting) -> View {
        chart::chart(map, charting.zoom)
    }

    /// The drawing explains itself.
    fn legend(&self, _: &Map, _: Option<Show>) -> Vec<Swatch> {
        Vec::new()
    }

    fn drawn_roles(&self) -> &'static [&'static str] {
        &[role::BUILDING]
    }

    /// Anyone can be shown the way to the inn.
    fn for_players(&self, map: &Map) -> Vec<Feature> {
        public_features(map, true)
    }

    fn spills(&self) -> bool {
        true
    }
}
