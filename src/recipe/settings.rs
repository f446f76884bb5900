//! Checks a recipe's options, and fills in the rest, for each kind of map.

use super::{MAX_ROOMS, MAX_WELLS, Recipe};
use crate::import::Given;
use crate::kinds::attempt::Settings;
use crate::kinds::{journey, lanes, overworld, skirmish};
use crate::map::{Battlefield, Grids};
use crate::typed::within;
use crate::{BaseMap, Error, Patterns, Result};

impl Recipe {
    pub(super) fn for_journey(&self) -> Result<journey::Settings> {
        Ok(journey::Settings {
            ranks: self.options.ranks() as usize,
            patterns: self
                .options
                .patterns
                .clone()
                .map_or_else(|| Patterns::named(Patterns::names()[0]), Ok)?,
        })
    }

    pub(super) fn for_skirmish(&self) -> Result<skirmish::Settings> {
        let options = &self.options;
        let asked = options.size.map(|size| size.within(2..=Battlefield::MAX_CELLS)).transpose()?;
        let marked =
            options.cells.as_ref().map_or([0, 0], |cells| cells.marked.each_ref().map(Vec::len));
        let count = |name, asked: Option<u32>, marked: usize, least: usize, most| {
            let count = asked
                .map_or(if marked >= least.max(1) { marked } else { 4 }, |count| count as usize);
            if marked > count.min(most) {
                return Err(Error::option(format!(
                    "the --cells file marks {marked}, and --{name} can be only {}",
                    count.min(most)
                ))
                .with_hint(format!("leave --{name} out, and mark at most {most}")));
            }
            Ok(count)
        };
        let players = count("players", options.players, marked[0], 2, Battlefield::MAX_PLAYERS)?;
        let size = options.cells.as_ref().map(|cells| cells.plots.cell_counts()).or(asked);
        let size = size.unwrap_or([usual_side(players); 2]);
        if asked.is_some_and(|asked| asked != size) {
            return Err(Error::option("the --cells file has another size than --size")
                .with_hint("leave --size out"));
        }
        let rules = options.rules.clone().unwrap_or_default();
        // Wells that are as far apart as can be come out fair only for four players, in the corners.
        let is_dealt = players != 4
            && options.wells.is_none()
            && options.cells.is_none()
            && rules.lets_wells_be_dealt();
        let (wells, wells_each) = match is_dealt {
            true => (0, 4_usize.div_ceil(players)),
            false => (count("wells", options.wells, marked[1], 0, MAX_WELLS)?, 0),
        };
        let fitting = (Battlefield::WIDEST_GAME - 2 * Battlefield::MARGIN) / size[0].max(size[1]);
        Ok(skirmish::Settings {
            size,
            cell_scale: options.cell_scale.map_or(fitting.min(10), |tiles| tiles as usize),
            counts: [players, wells],
            wells_each,
            base_oil: options.base_oil() as usize,
            budget: options.budget(),
            theme: options.theme(),
            rules,
            cells: options.cells.clone(),
        })
    }

    pub(super) fn for_arena(&self) -> Result<lanes::Settings> {
        const MAX_CANDIDATES: u32 = 200_000;
        let options = &self.options;
        let pareto = options.pareto();
        let population = options.population.unwrap_or(8 + 8 * pareto);
        let generations = options.generations.unwrap_or(40);
        if population * generations > MAX_CANDIDATES {
            return Err(Error::option(format!(
                "the search would pass the limit of {MAX_CANDIDATES} candidates"
            ))
            .with_hint("lower --population or --generations"));
        }
        Ok(lanes::Settings {
            camps: options.camps() as usize,
            population: population as usize,
            generations: [options.generations.unwrap_or(10), generations]
                .map(|count| count as usize),
            starts: if options.generations.is_some() { 1 } else { 8 },
            pareto: pareto as usize,
        })
    }

    pub(super) fn for_world(&self) -> Result<overworld::Settings> {
        let options = &self.options;
        let decided: &[&str] = match options.from.as_ref().map(BaseMap::given) {
            None | Some(Given::Heights(_)) if options.legend.is_some() => {
                return Err(Error::option("--legend is for a grid of characters")
                    .with_hint("name one with --from, or leave it out"));
            }
            None => &[],
            Some(Given::Heights(_)) => &["land"],
            Some(Given::Characters(_)) => &["land", "sea", "size", "nations"],
        };
        if let Some((name, _)) =
            self.arguments().iter().find(|(name, _)| decided.contains(&name.as_str()))
        {
            return Err(Error::option(format!("the --from file decides what --{name} would"))
                .with_hint("leave one of them out"));
        }
        Ok(overworld::Settings {
            size: options.size.map(|size| size.within(8..=Grids::LONGEST_SIDE)).transpose()?,
            land: options.land,
            sea: options.sea,
            nations: options.nations.map(|count| count as usize),
            from: options.from.clone(),
            legend: options.legend.clone(),
            scale: options.scale.unwrap_or(self.kind.usual_scale()),
        })
    }

    pub(super) fn for_rooms(&self) -> Result<Settings> {
        let options = &self.options;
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
            let cause = format!(
                "{levels} levels of {rooms} rooms pass the limit of {MAX_ROOMS} rooms in all"
            );
            return Err(Error::option(cause).with_hint("ask for fewer --levels or --rooms"));
        }
        Ok(Settings {
            kind: self.kind,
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
}

/// In cells. It leaves each base room for wells of its own.
fn usual_side(players: usize) -> usize {
    match players {
        ..=4 => 12,
        5..=6 => 14,
        _ => 16,
    }
}

/// The shape of what upright office paper has left after the key, which for many rooms is only names.
fn usual_aspect(rooms: u32) -> f64 {
    match rooms {
        ..=7 => 1.05,
        8..=16 => 0.9,
        _ => 1.15,
    }
}
