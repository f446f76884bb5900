//! Towns, where people would settle: on good land, by fresh water, at a harbour or a ford.

use super::World;
use super::extent::Extent;
use super::names::Namer;
use crate::geom::{Point, lerp, square};
use crate::map::{Feature, Grids, Rank, role};
use crate::seed::{Dice, Seed};

/// In the usual world.
const CELLS_TO_TOWN: f64 = 310.0;
/// In square kilometres of a region.
const LAND_TO_HAMLET: f64 = 190.0;
const LAND_TO_TOWN: f64 = 1_600.0;
const MOST: usize = 200;

#[derive(Clone, Copy)]
pub struct Town {
    pub node: usize,
    pub place: Point,
    pub rank: Rank,
}

/// The towns, from the best placed down: at `least` so many, if the land has room.
pub(super) fn found(world: &World, least: usize, seed: Seed) -> Vec<Town> {
    let land = &world.grids.land;
    let mut sites: Vec<(f32, u32)> = land
        .inner()
        .filter(|&node| land[node])
        .map(|node| ((appeal(world, node) + 0.45 * seed.nth(node).unit()) as f32, node as u32))
        .collect();
    sites.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let area = sites.len() as f64;
    let usual =
        area / CELLS_TO_TOWN / libm::pow(world.zoom, if world.zoom > 1.0 { 1.45 } else { 1.0 });
    let settled = world.extent.area_of(area);
    let usual = if world.extent.is_region() {
        (settled / LAND_TO_HAMLET).clamp(2.0, 22.0).min(area / 12.0)
    } else {
        usual
    };
    let count = (usual.ceil() as usize).min(MOST).max(least);
    let rank = |order: usize| match world.extent.is_region() {
        true if order < (settled / LAND_TO_TOWN) as usize && order < count / 4 => Rank::Town,
        true if 5 * order < 2 * count + 3 => Rank::Village,
        true => Rank::Hamlet,
        false if order < count / 2 => Rank::Town,
        false => Rank::Village,
    };
    let spacing = (0.74 * (area / count as f64).sqrt()).max(1.0);
    let (mut is_taken, mut towns) = (land.map(|_, _| false), Vec::new());
    for (_, node) in sites {
        let (node, place) = (node as usize, land.place(node as usize));
        if !is_taken[node] && towns.len() < count {
            is_taken.fill_disc(place, spacing, true);
            towns.push(Town { node, place, rank: rank(towns.len()) });
        }
    }
    towns
}

fn is_port(grids: &Grids, node: usize) -> bool {
    grids.land.neighbours(node)[..4].iter().any(|&next| grids.is_water(next))
}

pub(super) fn appeal(world: &World, node: usize) -> f64 {
    let (grids, around) = (&world.grids, world.grids.land.neighbours(node));
    let river = around.iter().map(|&next| world.rivers[next]).fold(0.0, f32::max);
    let water = if world.rivers[node] > 0.0 { 0.35 + 0.5 * f64::from(river) } else { 0.0 };
    // A bay is a harbour; a headland or a rock is not.
    let harbour = match around.iter().filter(|&&next| grids.is_water(next)).count() {
        1..=3 if is_port(grids, node) => 0.4,
        5.. => -0.8,
        _ => 0.0,
    };
    let inside = grids.land.cell_area().inset(-3.0 * world.zoom);
    let edge = if inside.contains(grids.land.place(node)) { 0.0 } else { -2.0 };
    let waste = if grids.biome_of(node).fertility == 0.0 { -1.0 } else { 0.0 };
    grids.biome_of(node).fertility + waste + water + harbour + edge
        - 0.022 * f64::from(grids.height[node])
}

/// `home` is the index of the party's village, and how many live there.
pub(super) fn features(
    world: &World,
    towns: &[Town],
    home: Option<(usize, usize)>,
    namer: &mut Namer,
    seed: Seed,
) -> Vec<Feature> {
    let (grids, mut dice) = (&world.grids, seed.dice());
    let words = &namer.lore.world;
    let mut rumours = words.list("rumour").to_vec();
    dice.shuffle(&mut rumours);
    let feature = |(index, (town, rumour)): (usize, (&Town, &String))| {
        let is_by_hills = grids
            .land
            .nodes_in(square(town.place, 4.0))
            .any(|(node, _)| grids.height[node] >= Grids::MOUNTAINS);
        let is_by_sea =
            grids.land.neighbours(town.node)[..4].iter().any(|&next| world.is_sea[next]);
        let setting = match (is_by_sea, world.rivers[town.node] > 0.0) {
            (true, true) => "estuary",
            (true, false) => "harbour",
            _ if is_by_hills => "foothills",
            (false, true) => "crossing",
            _ => "inland",
        };
        let home = home.filter(|own| own.0 == index);
        let people = match home
            .map_or_else(|| population(town.rank, world.extent, &mut dice), |own| own.1)
        {
            few @ ..1000 => few.to_string(),
            many => format!("{},{:03}", many / 1000, many % 1000),
        };
        let (trade, is_small) = (&grids.biome_of(town.node).name, town.rank >= Rank::Village);
        // Quays, walls and guilds are for towns. The home village has a key of its own.
        let note = match namer.region.as_mut().filter(|_| is_small) {
            _ if home.is_some() => {
                words.expand(&format!("{people} people, living by {{{trade}}}."), &[], &mut dice)
            }
            Some(region) => {
                let start = words.expand(
                    &format!("{people} people, living by {{{trade}}}."),
                    &[],
                    &mut dice,
                );
                format!("{start} {}", region.deal("hamlet", &[]).unwrap_or_default())
            }
            None => words.expand(
                &format!("{people} people {{{setting}}}, living by {{{trade}}}. {rumour}"),
                &[],
                &mut dice,
            ),
        };
        let name =
            if town.rank == Rank::Hamlet { namer.hamlet(town.node) } else { namer.town(town.node) };
        Feature {
            rank: Some(town.rank),
            note: Some(note),
            ..Feature::new(role::TOWN, town.place).named(name)
        }
    };
    towns.iter().zip(rumours.iter().cycle()).enumerate().map(feature).collect()
}

/// A great town needs a great country to feed it.
fn population(rank: Rank, extent: Extent, dice: &mut Dice) -> usize {
    let ([least, most], [smallest, largest], round) = match rank {
        Rank::Capital => ([12e3, 48e3], [300.0, 500.0], 100.0),
        Rank::Town => ([1500.0, 8000.0], [300.0, 450.0], 50.0),
        Rank::Village => ([150.0, 900.0], [90.0, 220.0], 10.0),
        Rank::Hamlet => ([20.0, 65.0], [20.0, 65.0], 5.0),
    };
    let people =
        dice.between(lerp(smallest, least, extent.share()), lerp(largest, most, extent.share()));
    let round = if people > 10e3 { 1000.0 } else { round };
    ((people / round).round() * round) as usize
}
