//! Caves and dungeons as a kind of map.

use super::attempt::Settings;
use super::{MAX_ROOMS, levels, markdown, summary};
use crate::geom::Hexes;
use crate::kinds::descriptor::{Chart, Descriptor};
use crate::map::{Feature, role};
use crate::report::Measures;
use crate::seed::{Run, Seed};
use crate::typed::within;
use crate::view::Seen;
use crate::{Error, Map, Recipe, Result, Source};

pub struct Underground;

impl Descriptor for Underground {
    fn style(&self) -> &'static str {
        "ink"
    }

    fn roles(&self) -> Option<&'static [&'static str]> {
        None
    }

    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>> {
        levels::generate(&settings(recipe, seed)?, seed)
    }

    fn check(&self, map: &Map) -> Result<()> {
        let is_label = |own: &Feature| own.is(role::MARKER) || own.is(role::CAPTION);
        // A sheet that is yet to be dug has labels at most.
        let has_floor =
            map.features.iter().any(Feature::is_floor) || map.features.iter().all(is_label);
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

/// What a dungeon may have come to, if nobody has said what it is to be.
const RUINS: [f64; 6] = [0.0, 0.0, 0.2, 0.25, 0.3, 0.35];

pub(super) fn settings(recipe: &Recipe, seed: Seed) -> Result<Settings> {
    let options = &recipe.options;
    let brief = options.from.as_ref().map(Source::brief).transpose()?;
    let decided = ["rooms", "loops", "entrances", "secrets", "levels", "architecture"];
    if let Some((name, _)) = recipe
        .arguments()
        .iter()
        .find(|(name, _)| brief.is_some() && decided.contains(&name.as_str()))
    {
        return Err(Error::option(format!("the ‘from’ file decides what ‘{name}’ would"))
            .with_hint("leave one of them out"));
    }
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
    let is_free =
        recipe.kind == crate::Kind::Dungeon && options.architecture.is_none() && brief.is_none();
    let ruin = if is_free { *seed.split("ruin").dice().pick(&RUINS) } else { 0.0 };
    Ok(Settings {
        kind: recipe.kind,
        ties: options.ties.clone().unwrap_or_default(),
        run: Run::of(options.seed.as_deref().unwrap_or("0")),
        levels: levels as usize,
        ruin: options.ruin.unwrap_or(ruin),
        is_ruin_wet: options.ruin > Some(0.0),
        rooms: rooms as usize,
        secrets: secrets as usize,
        water: options.water,
        inhabitants: options.inhabitants.clone(),
        plot: options.plot,
        setting: options.setting.clone(),
        layout: options.layout,
        architecture: options.architecture,
        brief: brief.cloned(),
        loops: loops.transpose()?.map(|loops| loops as usize),
        entrances: options.entrances.map(|count| count as usize),
        roughness: options.roughness(),
        aspect: options.aspect,
        scale: options.scale.unwrap_or_default(),
    })
}
