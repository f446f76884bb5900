//! What the legend of a skirmish map explains.

use super::chart;
use crate::art::Symbol;
use crate::map::{Battlefield, Ground, Map, Plot, role};
use crate::view::Swatch;
use std::collections::BTreeSet;

pub fn swatches(map: &Map, field: &Battlefield) -> Vec<Swatch> {
    let tiles = &field.tiles;
    let area = |text: &str, role, tone| Swatch {
        text: text.into(),
        area: Some((role, tone)),
        tier: Some(chart::tone(field, 1)).filter(|_| role != role::TIER),
        ..Swatch::default()
    };
    let levels: BTreeSet<u8> = tiles.inner().map(|node| tiles[node].level).collect();
    let mut swatches: Vec<Swatch> = levels
        .iter()
        .rev()
        .map(|&level| area(&format!("Height +{level}"), role::TIER, chart::tone(field, level)))
        .collect();
    let drops: BTreeSet<u8> =
        tiles.sides().map(|[a, b]| tiles[a].level.abs_diff(tiles[b].level)).collect();
    swatches.extend(
        drops.range(Plot::CLIFF..).next().map(|_| area("Cliff", role::CLIFF, field.theme as usize)),
    );
    swatches.extend(drops.contains(&1).then(|| Swatch {
        symbols: Symbol::named("chevron").into_iter().collect(),
        ..area("Ramp, arrow up", role::SLOPE, 0)
    }));
    let grounds: BTreeSet<Ground> = tiles.values().iter().map(|plot| plot.ground).collect();
    let named = [
        (Ground::Water, "Lake"),
        (Ground::Rough, "No building"),
        (Ground::Snow, "Snow"),
        (Ground::Sand, "Sand"),
        (Ground::Grass, "Grass"),
        (Ground::Scree, "Scree"),
    ];
    let used = named.iter().filter(|(ground, _)| grounds.contains(ground));
    swatches.extend(
        used.map(|&(ground, text)| {
            area(text, Ground::ALL[ground as usize].2, field.theme as usize)
        }),
    );
    for (stored, drawn, text) in [
        (role::ROAD, role::DIRT_ROAD, "Road"),
        (role::STREET, role::STREET, "Street"),
        (role::RAMPART, role::RAMPART, "Wall"),
    ] {
        swatches.extend(map.select(stored).next().map(|_| Swatch {
            text: text.into(),
            line: Some(drawn),
            ..Swatch::default()
        }));
    }
    let symbols: BTreeSet<&str> =
        map.features.iter().filter_map(chart::symbol_of).map(|symbol| symbol.name).collect();
    let symbols = Symbol::all().iter().filter(|symbol| symbols.contains(symbol.name));
    swatches.extend(symbols.map(|symbol| Swatch {
        text: symbol.legend.to_owned(),
        symbols: vec![symbol],
        ..Swatch::default()
    }));
    swatches
}
