//! Patches of ground, and the trees, rocks and houses that suit them.

use super::works::Works;
use crate::art::Symbol;
use crate::geom::{Field, Noise, Point, Raster, Vec2, heading, square};
use crate::map::{Feature, Ground, Theme, role};
use crate::seed::Seed;
use std::f64::consts::TAU;

/// How far each tile lies from what decides its ground and its cover.
struct Context {
    to_water: Field,
    to_cliff: Field,
    to_street: Field,
    /// To where one level slopes into the next.
    to_slope: Field,
    broad: Noise,
    fine: Noise,
    seed: Seed,
}

pub fn dress(works: &mut Works, hamlets: &[Point], seed: Seed) {
    let (tiles, cliffs) = (&works.field.tiles, works.field.cliffs());
    let mut streets = cliffs.map(|_, _| false);
    for street in works.features.iter().filter(|way| way.is(role::STREET)).filter_map(Feature::line)
    {
        streets.fill_along(street, 0.4, true);
    }
    let mut slopes = cliffs.map(|_, _| false);
    for side in tiles.sides().filter(|&[a, b]| tiles[a].level.abs_diff(tiles[b].level) == 1) {
        side.into_iter().for_each(|node| slopes[node] = true);
    }
    let context = Context {
        to_water: Field::distance_from(&tiles.map(|_, plot| plot.ground == Ground::Water)),
        to_cliff: Field::distance_from(&cliffs),
        to_street: Field::distance_from(&streets),
        to_slope: Field::distance_from(&slopes),
        broad: Noise::fractal(seed.split("broad"), 52.0, 3, 0.4),
        fine: Noise::fractal(seed.split("fine"), 30.0, 2, 0.4),
        seed,
    };
    works.field.tiles = tiles.par_map(|node, place| match tiles[node] {
        plot if plot.ground != Ground::Bare || tiles.is_rim(node) => plot,
        plot => crate::map::Plot {
            ground: context.ground(works.field.theme, plot.level, node, place),
            ..plot
        },
    });
    works.is_kept = works.is_kept.map(|node, &is_kept| is_kept || context.to_slope[node] < 2.0);
    for well in works.features.iter().filter(|well| well.is(role::WELL)) {
        works.is_kept.fill_disc(well.anchor(), 5.0, true);
    }
    hamlets.iter().for_each(|&centre| settle(works, centre, seed.near(centre)));
    for node in works.field.tiles.inner() {
        let names = context.cover(works, node, &streets);
        let place = works.field.tiles.place(node);
        names.iter().any(|name| stand(works, name, place));
    }
}

impl Context {
    fn ground(&self, theme: Theme, level: u8, node: usize, place: Point) -> Ground {
        let (broad, fine, level) = (self.broad.at(place), self.fine.at(place), f64::from(level));
        let is_near = |to: &Field, reach: f64| f64::from(to[node]) < reach * (1.0 + 1.2 * fine);
        match theme {
            Theme::Desert if is_near(&self.to_water, 4.0) => Ground::Grass,
            Theme::Desert if broad - 0.2 * level > 0.08 => Ground::Sand,
            Theme::Desert if broad + 0.3 * fine < -0.36 => Ground::Scree,
            Theme::Alpine if level + 1.4 * broad > 2.4 => Ground::Snow,
            Theme::Alpine if level + 1.4 * broad > 2.05 => Ground::Scree,
            Theme::Alpine if fine + 0.4 * broad > -0.3 => Ground::Grass,
            Theme::Urban if self.is_built_up(place) && self.to_street[node] < 6.5 => Ground::Paving,
            Theme::Urban if is_near(&self.to_water, 3.0) || fine > 0.15 => Ground::Grass,
            Theme::Urban if fine < -0.35 => Ground::Scree,
            _ => Ground::Bare,
        }
    }

    fn is_built_up(&self, place: Point) -> bool {
        self.broad.at(place) > -0.3
    }

    /// What may stand with its top left on a tile, from the most wanted.
    fn cover(&self, works: &Works, node: usize, streets: &Raster<bool>) -> &'static [&'static str] {
        let (plot, place) = (works.field.tiles[node], works.field.tiles.place(node));
        let (luck, grove) =
            (self.seed.nth(node).unit(), self.fine.at(place + Vec2::new(400.0, 0.0)));
        let is_under_cliff = self.to_cliff[node] < 4.0 && grove > 0.1;
        // A block's front is across the pavement from a street.
        let fronts = |side: f64| {
            works
                .tiles_in(square(place + Vec2::splat(side / 2.0 - 0.5), side / 2.0 + 2.0))
                .any(|near| streets[near])
        };
        match (works.field.theme, plot.ground) {
            (Theme::Urban, Ground::Paving) if luck < 0.75 + grove && fronts(3.0) => {
                &["tower-block"]
            }
            (Theme::Urban, Ground::Paving) if fronts(2.0) => &["tenement"],
            (Theme::Urban, Ground::Grass) if luck < 0.12 && grove > 0.0 => &["tree"],
            (Theme::Urban, Ground::Scree | Ground::Bare)
                if luck < 0.03 && self.to_street[node] < 4.0 =>
            {
                &["wreck"]
            }
            (Theme::Desert, Ground::Grass) if luck < 0.1 => &["tree"],
            (Theme::Desert, Ground::Sand) if luck < 0.022 && grove > 0.0 => &["cactus"],
            (Theme::Desert, ground)
                if luck < 0.13 && (is_under_cliff || (ground == Ground::Scree && grove > -0.1)) =>
            {
                &["boulder"]
            }
            (Theme::Alpine, Ground::Snow) if luck < 1.2 * (grove - 0.08) => &["snowy-pine"],
            (Theme::Alpine, Ground::Grass | Ground::Bare)
                if luck < 0.003f64.max(2.4 * (grove - 0.06)) =>
            {
                &["pine"]
            }
            (Theme::Alpine, Ground::Scree) if luck < 0.04 => &["boulder"],
            _ => &[],
        }
    }
}

/// A ring of dwellings round the end or the bend of a road.
fn settle(works: &mut Works, centre: Point, seed: Seed) {
    const RADIUS: f64 = 4.6;
    let (dice, mut built) = (&mut seed.dice(), 0);
    works.is_kept.fill_disc(centre, RADIUS - 1.8, true);
    let turn = dice.angle();
    for step in 0..40 {
        let at = centre + heading(turn + TAU * f64::from(step) / 40.0) * RADIUS - Vec2::splat(0.5);
        let names: &[&str] = match (works.field.theme, built) {
            (Theme::Desert, 0) => &["workshop"],
            (Theme::Desert, _) => &["shack"],
            _ => &["hut", "snowy-hut"],
        };
        let corner = works.field.tiles.place(works.field.tiles.node(at));
        built += usize::from(names.iter().any(|name| stand(works, name, corner)));
    }
    works.is_kept.fill_disc(centre, RADIUS + 3.0, true);
}

/// Stands a thing with its top left on the tile at `corner`, if it has room. What is snowy stands
/// wholly on snow, and its plain twin on none.
fn stand(works: &mut Works, name: &str, corner: Point) -> bool {
    let symbol = Symbol::named(name).expect("built-in data has all cover");
    let area = square(corner + Vec2::splat(symbol.radius - 0.5), symbol.radius);
    let suits =
        |node: usize| (works.field.tiles[node].ground == Ground::Snow) == name.starts_with("snowy");
    let fits = works.has_room(area) && works.tiles_in(area).all(suits);
    if fits {
        works.add(Feature::new(symbol.role.unwrap_or_default(), area.center()));
    }
    fits
}
