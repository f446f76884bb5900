//! Worlds as a kind of map.

use super::{Settings, chart, gazetteer, legend, summary, tables};
use crate::geom::Hexes;
use crate::import::Given;
use crate::kinds::descriptor::{Chart, Descriptor, Details, Section};
use crate::map::{Feature, Grids, role};
use crate::report::Measures;
use crate::seed::Seed;
use crate::view::{Charting, Seen, Swatch, View};
use crate::{BaseMap, Error, Map, Recipe, Result, Scale, Show, Source};
use std::collections::BTreeMap;

pub struct Overworld;

impl Descriptor for Overworld {
    fn style(&self) -> &'static str {
        "flat"
    }

    fn roles(&self) -> Option<&'static [&'static str]> {
        Some(&role::OF_WORLDS)
    }

    fn scale(&self) -> Scale {
        Scale::of(10.0, "km")
    }

    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>> {
        Ok(vec![with_recipes(recipe, seed)?.0])
    }

    fn check(&self, map: &Map) -> Result<()> {
        map.grids.as_ref().map(drop).ok_or_else(|| Error::file("an overworld must have \"grids\""))
    }

    fn measures(&self, map: &Map) -> Measures {
        Measures::World(summary::of(map, grids(map)))
    }

    fn markdown(&self, map: &Seen, hexes: Option<Hexes>) -> Vec<String> {
        gazetteer::gazetteer(map, grids(map), hexes)
    }

    fn details<'a>(&self, map: &'a Map, hexes: Option<Hexes>) -> BTreeMap<&'a str, Details> {
        tables::details(map, grids(map), hexes)
    }

    fn sections(&self, map: &Map, hexes: Option<Hexes>) -> Vec<Section> {
        [tables::finds(map, hexes)]
            .into_iter()
            .chain(tables::sections(map, grids(map), hexes))
            .collect()
    }

    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }
}

impl Chart for Overworld {
    fn view(&self, map: &Map, charting: Charting) -> View {
        chart::chart(map, grids(map), charting)
    }

    fn legend(&self, map: &Map, show: Option<Show>) -> Vec<Swatch> {
        legend::swatches(map, grids(map), show.unwrap_or(grids(map).show))
    }

    fn drawn_roles(&self) -> &'static [&'static str] {
        &[role::LAND, role::SEA, role::COAST, role::BIOME]
    }

    /// The line that carries a name is drawn only as far as the edge.
    fn runs_off(&self, feature: &Feature) -> bool {
        feature.is("name") || feature.is(role::NATION)
    }
}

/// The world, and the recipes of its home village and its sites.
pub fn with_recipes(recipe: &Recipe, seed: Seed) -> Result<(Map, Vec<Recipe>)> {
    super::generate(&settings(recipe)?, seed)
}

pub(super) fn grids(map: &Map) -> &Grids {
    map.grids.as_ref().expect("a map is checked when it is made")
}

fn settings(recipe: &Recipe) -> Result<Settings> {
    let options = &recipe.options;
    let from = options.from.as_ref().map(Source::base_map).transpose()?;
    let decided: &[&str] = match from.map(BaseMap::given) {
        None | Some(Given::Heights(_)) if options.legend.is_some() => {
            return Err(Error::option("‘legend’ is for a grid of characters")
                .with_hint("name one with ‘from’, or leave it out"));
        }
        None => &[],
        Some(Given::Heights(_)) => &["land"],
        Some(Given::Characters(_)) => &["land", "sea", "size", "nations"],
    };
    if let Some((name, _)) =
        recipe.arguments().iter().find(|(name, _)| decided.contains(&name.as_str()))
    {
        return Err(Error::option(format!("the ‘from’ file decides what ‘{name}’ would"))
            .with_hint("leave one of them out"));
    }
    Ok(Settings {
        size: options.size.map(|size| size.within(8..=Grids::LONGEST_SIDE)).transpose()?,
        land: options.land,
        sea: options.sea,
        nations: options.nations.map(|count| count as usize),
        sites: options.sites.map(|count| count as usize),
        houses: options.houses(),
        from: from.cloned(),
        legend: options.legend.clone(),
        setting: options.setting.clone().unwrap_or_default(),
        scale: options.scale.unwrap_or(recipe.kind.usual_scale()),
    })
}
