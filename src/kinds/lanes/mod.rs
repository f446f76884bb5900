//! Three-lane arenas. Whole maps evolve on a coarse grid until the teams are even, and the best are
//! then traced and measured again on their final outlines.

mod arena;
mod chart;
pub mod descriptor;
mod forest;
mod genome;
mod legend;
mod measure;
mod nsga2;
mod report;
mod rules;
pub mod summary;
mod walks;

pub use report::analysis;

use crate::geom::{Point, Polygon, line, min_by_cost};
use crate::map::{Feature, role};
use crate::seed::Seed;
use crate::{Error, ErrorKind, Kind, Map, Result};
use arena::{Arena, TEAMS};
use forest::{Forest, Undergrowth};
use measure::Survey;
use nsga2::{Candidate, Search, survivors};
use rules::Rules;

/// How many of the search's candidates are tried for each map that is wanted.
const TRIES: usize = 12;
/// Maps are chosen whenever the search has found so many more sound candidates for each.
const SPARES: usize = 2;
/// The least share of the ground in which two maps of one run differ.
const DIFFERENT: f64 = 0.04;

pub struct Settings {
    /// For each team.
    pub camps: usize,
    pub population: usize,
    /// At least so many, and up to so many until there are maps enough.
    pub generations: [usize; 2],
    /// How many times it may start from a fresh population.
    pub starts: usize,
    pub pareto: usize,
}

pub fn generate(settings: &Settings, seed: Seed) -> Result<Vec<Map>> {
    let undergrowth = Undergrowth::new(seed.split("undergrowth"));
    let groups = [genome::GROUPS, &forest::groups(settings.camps)].concat();
    let grow = |genes: &[f64]| {
        let (own, rest) = genes.split_at(genome::GROUPS.iter().sum());
        Forest::grow(genome::arena(own), rest, &undergrowth)
    };
    let rules = Rules::for_search(settings.camps);
    let search = Search {
        groups: &groups,
        population: settings.population,
        generations: settings.generations[1],
        mutations: 1.5,
        stride: 0.3,
    };
    let (mut sound, mut maps, mut enough) = (Vec::new(), None, SPARES * settings.pareto);
    let mut last = Vec::new();
    for start in 0..settings.starts {
        last = search.run(
            seed.split("search").nth(start),
            |genes| rules.score(&grow(genes).balance()),
            |generation, children| {
                sound.extend(children.iter().filter(|child| child.score.violation == 0.0).cloned());
                if generation >= settings.generations[0] && sound.len() >= enough {
                    maps = choose(&mut sound, settings, grow).ok();
                    enough = sound.len() + SPARES * settings.pareto;
                }
                if sound.len() > 8 * settings.population {
                    sound = survivors(&sound, 4 * settings.population);
                    enough = enough.min(sound.len() + SPARES * settings.pareto);
                }
                maps.is_some()
            },
        );
        if maps.is_some() {
            break;
        }
    }
    // The search's rules are the stricter, so one that narrowly breaks them may yet do.
    sound.extend(last);
    let maps = maps.map_or_else(|| choose(&mut sound, settings, grow), Ok)?;
    let finish = |mut map: Map| {
        map.title = super::title(Kind::Lanes, &mut seed.split("title").dice());
        map
    };
    Ok(maps.into_iter().map(finish).collect())
}

/// The best all-rounder of the front, and then those of it that differ most from the ones before.
/// Candidates whose final geometry breaks a rule are dropped from `sound`.
fn choose(
    sound: &mut Vec<Candidate>,
    settings: &Settings,
    grow: impl Fn(&[f64]) -> Forest,
) -> Result<Vec<Map>> {
    let (mut chosen, mut fault): (Vec<(Forest, Map)>, _) = (Vec::new(), None);
    let (mut candidates, mut tries) = (sound.clone(), 0);
    while chosen.len() < settings.pareto && tries < TRIES * settings.pareto {
        let is_on_front =
            |own: &Candidate| !candidates.iter().any(|other| other.score.dominates(&own.score));
        let front = (0..candidates.len()).filter(|&index| is_on_front(&candidates[index]));
        let novelty = |forest: &Forest| {
            chosen.iter().map(|(other, _)| other.difference(forest)).fold(1.0, f64::min)
        };
        let Some(index) = min_by_cost(front, |&index| match chosen.is_empty() {
            true => rules::compromise(&candidates[index].score),
            false => -novelty(&grow(&candidates[index].genes)),
        }) else {
            break;
        };
        let genes = candidates.swap_remove(index).genes;
        let forest = grow(&genes);
        if novelty(&forest) < DIFFERENT {
            break;
        }
        tries += 1;
        match finished(&forest, settings.camps) {
            Ok(map) => chosen.push((forest, map)),
            Err(broken) => {
                sound.retain(|other| other.genes != genes);
                candidates.retain(|other| other.genes != genes);
                fault = fault.or(Some(broken));
            }
        }
    }
    let cause = match (chosen.len(), fault) {
        (count, _) if count == settings.pareto => {
            return Ok(chosen.into_iter().map(|(_, map)| map).collect());
        }
        (0, Some(broken)) => format!("no candidate met the hard rules: in the best, {broken}"),
        (count, _) => format!(
            "the front has only {count} of the {} different maps asked for",
            settings.pareto
        ),
    };
    Err(Error::new(ErrorKind::Unsatisfiable, cause)
        .with_hint("raise ‘generations’ or ‘population’, or ask for fewer ‘camps’ or ‘pareto’"))
}

/// The map, or the hard rule that its final geometry breaks.
fn finished(forest: &Forest, camps: usize) -> Result<Map, String> {
    let map = map_of(&forest.arena, forest.outline().ok_or("the forest's edge crosses itself")?);
    let balance = Survey::of(&map).ok_or("a lane is missing")?.balance();
    match Rules::for_result(camps).broken(&balance).into_iter().next() {
        Some((_, rule)) => Err(rule),
        None => Ok(map),
    }
}

fn map_of(arena: &Arena, walkable: Polygon) -> Map {
    let way = |role, points: &[Point]| Feature::new(role, line::simplified(points, 0.02));
    let mut features = vec![Feature::new(role::WALKABLE, walkable), way(role::RIVER, &arena.river)];
    let lanes = arena.lanes.iter().zip(["Top lane", "Middle lane", "Bottom lane"]);
    features.extend(lanes.map(|(points, name)| way(role::LANE, points).named(name)));
    for (team, name) in TEAMS.into_iter().enumerate() {
        let own = [Feature::new(role::BASE, arena.bases[team]).named(name)]
            .into_iter()
            .chain(arena.towers[team].iter().map(|&tower| Feature::new(role::TOWER, tower)))
            .chain(
                arena.camps[team]
                    .iter()
                    .map(|&(camp, radius)| Feature::new(role::CAMP, camp).sized(radius)),
            );
        features.extend(own.map(|feature| Feature { team: Some(team as u8), ..feature }));
    }
    let mut map = Map::new(Kind::Lanes, arena.frame, features);
    map.assign_ids();
    map
}
