//! What the legend of a world explains.

use super::chart::STEPS_IN_BAND;
use crate::art::Symbol;
use crate::map::{Biome, Grids, Map, Rank, Show, role};
use crate::phrase::capitalised;
use crate::view::Swatch;
use std::collections::BTreeSet;

pub fn swatches(map: &Map, grids: &Grids, show: Show) -> Vec<Swatch> {
    let of_symbols = |symbol: Option<&'static Symbol>| Swatch {
        symbols: symbol.into_iter().collect(),
        ..Swatch::default()
    };
    let of_symbol = |symbol: &'static Symbol| Swatch {
        text: symbol.legend.to_owned(),
        ..of_symbols(Some(symbol))
    };
    let ranks: BTreeSet<Rank> =
        map.select(role::TOWN).map(|town| town.rank.unwrap_or(Rank::Town)).collect();
    let mut swatches: Vec<Swatch> =
        ranks.into_iter().map(|rank| of_symbol(rank.symbol())).collect();
    let has = |name: &str| map.select(name).next().is_some();
    let sites = role::all().filter(|own| {
        [role::SITE, role::PLACE].iter().any(|of| role::falls_under(own.name, of)) && has(own.name)
    });
    swatches.extend(sites.filter_map(|site| Symbol::of_role(site.name)).map(of_symbol));

    let land = || grids.land.inner().filter(|&node| grids.land[node]);
    let has_border = land().any(|node| {
        grids.land.neighbours(node)[..4]
            .iter()
            .any(|&next| grids.land[next] && grids.nation[next] != grids.nation[node])
    });
    for line in role::drawn()
        .filter(|line| [role::BORDER, role::RIVER, role::ROAD, role::SEAWAY].contains(&line.name))
    {
        if has(line.name) || (line.name == role::BORDER && has_border) {
            swatches.push(Swatch {
                text: line.legend.into(),
                line: Some(line.name),
                ..Swatch::default()
            });
        }
    }
    let used = |value: &dyn Fn(usize) -> u8| {
        let bits = land().fold(0u32, |bits, node| bits | 1 << value(node));
        (0..32).filter(move |index| bits >> index & 1 == 1)
    };
    let of_biome = |index: usize| {
        let biome = &Biome::all()[index];
        let sown = biome.symbols.iter().cycle().take(2).chain([&biome.name]);
        let symbols = sown.filter_map(|name| Symbol::named(name)).collect();
        Swatch {
            text: capitalised(&biome.name),
            area: Some((&biome.role, index)),
            symbols,
            ..Swatch::default()
        }
    };
    match show {
        Show::Nations => {}
        Show::Biomes => {
            swatches.extend(used(&|node| grids.biome[node]).map(of_biome));
            if land().any(|node| grids.height[node] >= Grids::HILLS) {
                swatches.push(Swatch { text: "Hills".into(), ..of_symbols(Symbol::named("hill")) });
            }
        }
        Show::Height => {
            swatches.extend(used(&|node| grids.height[node] / STEPS_IN_BAND).rev().map(|band| {
                Swatch {
                    text: format!(
                        "Over {}",
                        map.scale
                            .height(band as f64 * f64::from(STEPS_IN_BAND) * Grids::METRES_IN_STEP)
                    ),
                    area: Some((role::HEIGHT, band)),
                    ..Swatch::default()
                }
            }))
        }
    }
    swatches
}
