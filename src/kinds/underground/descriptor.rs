//! Caves and dungeons as a kind of map.

use super::attempt::Settings;
use super::{MAX_ROOMS, levels, markdown, summary};
use crate::geom::Hexes;
use crate::kinds::descriptor::{Chart, Descriptor};
use crate::map::Feature;
use crate::report::Measures;
use crate::seed::Seed;
use crate::typed::within;
use crate::view::Seen;
use crate::{Error, Map, Recipe, Result};

pub struct Underground;

impl Descriptor for Underground {
    fn style(&self) -> &'static str {
        "ink"
    }

    fn roles(&self) -> Option<&'static [&'static str]> {
        None
    }

    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>> {
        levels::generate(&settings(recipe)?, seed)
    }

    fn check(&self, map: &Map) -> Result<()> {
        let has_floor = map.features.iter().any(Feature::is_floor);
        has_floor.then_some(()).ok_or_else(|| Error::file("the map has no chamber or passage"))
    }

    fn measures(&self, map: &Map) -> Measures {
        Measures::Site(summary::of(map))
    }

    fn markdown(&self, map: &Seen, _: Option<Hexes>) -> Vec<String> {
        markdown::rooms(map)
    }

    fn chart(&self) -> Option<&dyn Chart> {
        None
    }
}

fn settings(recipe: &Recipe) -> Result<Settings> {
    let options = &recipe.options;
    let rooms = options.rooms();
    let secrets = options.secrets.unwrap_or(u32::from(rooms >= 8));
    let secrets = within("secrets", secrets, 0..=rooms / 2).map_err(|error| {
        error.with_hint(format!("{rooms} rooms can hide {}; add rooms for more", rooms / 2))
    })?;
    // Secret rooms are on no loop.
    let most_loops = if rooms - secrets < 3 { 0 } else { (rooms / 2).min(rooms - secrets - 2) };
    let loops = options.loops.map(|loops| {
        within("loops", loops, 0..=most_loops).map_err(|error| {
            error.with_hint(format!("{rooms} rooms can hold {most_loops}; add rooms for more"))
        })
    });

    let levels = options.levels();
    if rooms * levels > MAX_ROOMS {
        let cause =
            format!("{levels} levels of {rooms} rooms pass the limit of {MAX_ROOMS} rooms in all");
        return Err(Error::option(cause).with_hint("ask for fewer ‘levels’ or ‘rooms’"));
    }
    Ok(Settings {
        kind: recipe.kind,
        levels: levels as usize,
        ruin: options.ruin(),
        rooms: rooms as usize,
        secrets: secrets as usize,
        water: options.water,
        inhabitants: options.inhabitants.clone(),
        layout: options.layout(),
        loops: loops.transpose()?.map(|loops| loops as usize),
        entrances: options.entrances() as usize,
        roughness: options.roughness(),
        aspect: options.aspect.unwrap_or(usual_aspect(rooms)),
        scale: options.scale.unwrap_or_default(),
    })
}

/// The shape of what upright office paper has left after the key, which for many rooms is only names.
fn usual_aspect(rooms: u32) -> f64 {
    match rooms {
        ..=7 => 1.05,
        8..=16 => 0.9,
        _ => 1.15,
    }
}
