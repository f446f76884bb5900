//! A chart's legend, as a small chart of its own.

use super::charting::neatline;
use super::world::STEPS_IN_BAND;
use super::{Shape, View, arena, battlefield, journey};
use crate::Map;
use crate::geom::{Line, Point, Polygon, Rect, Vec2, line};
use crate::map::{
    Battlefield, Biome, Feature, Grids, Ground, Journey, Plot, Rank, Show, TEAMS, role,
};
use crate::phrase::capitalised;
use crate::symbol::Symbol;
use std::collections::BTreeSet;

/// In chart units.
pub const SWATCH: (f64, f64) = (2.0, 1.2);

#[derive(Default)]
pub struct Swatch {
    pub text: String,
    /// Its role and tone.
    area: Option<(&'static str, usize)>,
    /// The tone of the tier that it lies on.
    tier: Option<usize>,
    line: Option<&'static str>,
    team: Option<u8>,
    symbols: Vec<&'static Symbol>,
    /// Drawn as they are, about the swatch's centre.
    features: Vec<Feature>,
}

/// What needs explaining.
pub fn swatches(map: &Map, show: Option<Show>) -> Vec<Swatch> {
    match (&map.grids, &map.field) {
        (Some(grids), _) => of_world(map, grids, show.unwrap_or(grids.show)),
        (_, Some(field)) => of_battlefield(map, field),
        _ => map.journey().as_ref().map_or_else(|| of_arena(map), of_journey),
    }
}

fn of_journey(own: &Journey) -> Vec<Swatch> {
    let mut nodes = own.nodes.clone();
    nodes.sort_by_key(|node| {
        (node.size.is_some(), node.stop().category.map_or(usize::MAX, |category| category as usize))
    });
    let (mut swatches, mut seen) = (Vec::new(), BTreeSet::new());
    let swatch = |text: String, features| Swatch { text, features, ..Swatch::default() };
    for node in nodes {
        if seen.insert((&node.stop().sort, &node.stop().icon)) {
            let title = node.stop().title();
            let is_repeat = swatches.iter().any(|other: &Swatch| other.text == title);
            swatches.push(swatch(
                if is_repeat { format!("{title} ({})", node.stop().symbol().name) } else { title },
                journey::emblem(node, Point::ZERO, if node.size.is_some() { 0.95 } else { 0.8 }),
            ));
        }
    }
    let tag = |text: char| {
        vec![Feature { label: Some(text.into()), ..Feature::new(role::TAG, Point::ZERO) }]
    };
    let lock = vec![journey::upright("waymark.padlock", Point::ZERO, 0.85)];
    swatches.extend(own.keys.first().map(|_| swatch("Needs its key".into(), lock)));
    swatches.extend(
        own.keys.iter().zip('A'..).map(|(key, letter)| swatch(capitalised(key), tag(letter))),
    );
    swatches.extend(
        own.nodes
            .iter()
            .any(|node| node.stop().unknown)
            .then(|| swatch("Players see “?”".into(), tag('?'))),
    );
    swatches.extend(own.paths.iter().any(|(path, _)| path.secret).then(|| Swatch {
        line: Some(role::SECRET_PATH),
        ..swatch("Secret way".into(), Vec::new())
    }));
    swatches
}

impl Swatch {
    /// Whether it needs a taller row than a patch of colour does.
    pub fn is_large(&self) -> bool {
        !self.features.is_empty()
    }
}

fn of_battlefield(map: &Map, field: &Battlefield) -> Vec<Swatch> {
    let tiles = &field.tiles;
    let area = |text: &str, role, tone| Swatch {
        text: text.into(),
        area: Some((role, tone)),
        tier: Some(battlefield::tone(field, 1)).filter(|_| role != role::TIER),
        ..Swatch::default()
    };
    let levels: BTreeSet<u8> = tiles.inner().map(|node| tiles[node].level).collect();
    let mut swatches: Vec<Swatch> = levels
        .iter()
        .rev()
        .map(|&level| {
            area(&format!("Height +{level}"), role::TIER, battlefield::tone(field, level))
        })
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
        map.features.iter().filter_map(battlefield::symbol_of).map(|symbol| symbol.name).collect();
    let symbols = Symbol::all().iter().filter(|symbol| symbols.contains(symbol.name));
    swatches.extend(symbols.map(|symbol| Swatch {
        text: symbol.legend.to_owned(),
        symbols: vec![symbol],
        ..Swatch::default()
    }));
    swatches
}

fn of_arena(map: &Map) -> Vec<Swatch> {
    let mut swatches: Vec<Swatch> = Vec::new();
    let mut features: Vec<&Feature> = map.features.iter().collect();
    features.sort_by_key(|feature| {
        (feature.is(role::CAMP), feature.is(role::TOWER), feature.size.map(f64::to_bits))
    });
    for (feature, symbol) in
        features.into_iter().filter_map(|feature| Some((feature, arena::symbol_of(feature)?)))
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
    let trees = arena::TREES.iter().filter_map(|name| Symbol::named(name)).collect();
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

fn of_world(map: &Map, grids: &Grids, show: Show) -> Vec<Swatch> {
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
    let sites =
        role::all().filter(|site| role::falls_under(site.name, role::SITE) && has(site.name));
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

/// A view of each swatch at its place.
pub fn swatch_view<'a>(
    like: &Map,
    frame: Rect,
    placed: impl Iterator<Item = (&'a Swatch, Point)>,
) -> View {
    let (mut shapes, mut features) = (Vec::new(), Vec::new());
    for (swatch, centre) in placed {
        let lines =
            vec![line::closed(Polygon::rectangle(Rect::from_center_size(centre, SWATCH)).outer())];
        let fall = |step: i32| {
            let top = centre + Vec2::new(f64::from(step) / 21.0 * SWATCH.0, -SWATCH.1 / 2.0);
            Line::new(top, top + Vec2::new(0.0, SWATCH.1))
        };
        let area = |&(role, tone): &(&str, usize)| Shape {
            falls: (-10..=10).map(fall).collect(),
            role: role.into(),
            tone,
            lines: lines.clone(),
            is_area: true,
            ..Shape::default()
        };
        shapes.extend(
            swatch.tier.map(|tone| (role::TIER, tone)).iter().chain(&swatch.area).map(area),
        );
        shapes.extend(swatch.area.map(|_| neatline(Rect::from_center_size(centre, SWATCH))));
        let ends = [-0.45, 0.45].map(|x| centre + Vec2::new(x * SWATCH.0, 0.0));
        shapes.extend(swatch.line.map(|role| Shape {
            role: role.into(),
            lines: vec![ends.to_vec()],
            size: 0.8,
            ..Shape::default()
        }));
        features.extend(
            swatch
                .features
                .iter()
                .map(|feature| Feature { geometry: centre.into(), ..feature.clone() }),
        );
        for (symbol, index) in swatch.symbols.iter().zip(0..) {
            let at = centre
                + Vec2::new(0.45 * (2 * index + 1 - swatch.symbols.len() as i32) as f64, 0.0);
            let radius = symbol.radius.clamp(0.4, 0.66).min(1.0 / swatch.symbols.len() as f64);
            features.extend(symbol.role.iter().map(|role| Feature {
                angle: Some(if role::falls_under(role, role::UPHILL) { -90.0 } else { 0.0 }),
                team: swatch.team,
                ..Feature::new(role, at).sized(radius)
            }));
        }
    }
    View::of_shapes(Map::new(like.kind, frame, features), shapes, 1.0)
}
