//! What the legend of a lane map explains.

use super::arena::TEAMS;
use super::chart;
use crate::art::Symbol;
use crate::map::{Feature, Map, role};
use crate::view::Swatch;

pub fn swatches(map: &Map) -> Vec<Swatch> {
    let mut swatches: Vec<Swatch> = Vec::new();
    let mut features: Vec<&Feature> = map.features.iter().collect();
    features.sort_by_key(|feature| {
        (feature.is(role::CAMP), feature.is(role::TOWER), feature.size.map(f64::to_bits))
    });
    for (feature, symbol) in
        features.into_iter().filter_map(|feature| Some((feature, chart::symbol_of(feature)?)))
    {
        let team = feature.team.filter(|_| !feature.is(role::CAMP));
        let text = team.map_or(symbol.legend.to_owned(), |team| {
            format!("{} {}", TEAMS[usize::from(team)], symbol.legend.to_lowercase())
        });
        if swatches.iter().all(|swatch| swatch.text != text) {
            swatches.push(Swatch { text, symbols: vec![symbol], team, ..Swatch::default() });
        }
    }
    let area =
        |text: &str, role| Swatch { text: text.into(), area: Some((role, 0)), ..Swatch::default() };
    let trees = chart::TREES.iter().filter_map(|name| Symbol::named(name)).collect();
    swatches.extend([
        area("Lane", role::PAVING),
        area("Shallow river", role::SHALLOWS),
        area("Ford", role::FORD),
        Swatch { symbols: trees, ..area("Forest", role::FOREST) },
    ]);
    for overlay in role::drawn().filter(|overlay| {
        role::falls_under(overlay.name, "analysis")
            && !overlay.legend.is_empty()
            && map.select(overlay.name).next().is_some()
    }) {
        let line =
            Swatch { text: overlay.legend.into(), line: Some(overlay.name), ..Swatch::default() };
        swatches.push(if overlay.geometry == role::LINE {
            line
        } else {
            area(overlay.legend, overlay.name)
        });
    }
    swatches
}
