//! Strategy terrain, from the top down: lakes, then placement, then heights that meet the rules,
//! then tiles and what stands on them.

mod buildings;
mod chart;
mod cuts;
pub mod descriptor;
mod dispersion;
mod given;
mod heights;
mod homes;
mod lakes;
mod legend;
mod plan;
mod relief;
mod report;
mod roads;
mod rules;
mod scenery;
mod sites;
mod sketch;
mod solver;
mod steer;
pub mod summary;
mod tiles;
pub mod warzone;
mod wells;
mod works;
mod yard;

pub use rules::Rules;

use crate::geom::{Point, min_by_cost, square};
use crate::map::{Feature, role};
use crate::seed::Seed;
use crate::{Cells, Error, ErrorKind, Kind, Map, Result, Theme};
use heights::Heights;
use plan::{BASES, Plan};
use rayon::prelude::*;
use std::collections::BTreeSet;
use works::{Works, walks_from_base};

/// The spread of the walks to free oil that ends the search, with room for other ways to measure it.
const FAIR_ENOUGH: f64 = 0.09;
/// How much wider the spread to the oil itself may be.
const OIL_LEEWAY: f64 = 0.05;
/// A plan with a wider spread, by air or by land, seldom comes out fair.
const PROMISING: f64 = 0.25;
/// How many terrains are sketched for each placement, and how many of the fairest are solved.
const SKETCHES: [usize; 2] = [8, 2];
/// How many placements may fail before their error is given.
const MAX_FAILURES: usize = 24;
/// How many placements may be tried in search of a fair map of the usual size. A larger gets fewer.
const PATIENCE: usize = 1000;

pub const MAX_WELLS: usize = 26;

pub struct Settings {
    pub size: [usize; 2],
    pub cell_scale: usize,
    /// Of the bases and the wells that are placed as far apart as can be.
    pub counts: [usize; 2],
    /// How many wells each player is dealt instead, once the walks to them can be measured.
    pub wells_each: usize,
    pub base_oil: usize,
    pub budget: u32,
    pub theme: Theme,
    pub rules: Rules,
    pub cells: Option<Cells>,
}

pub fn generate(settings: &Settings, seed: Seed) -> Result<Map> {
    let mut map = match &settings.cells {
        Some(cells) => {
            refine(&given::plan(cells, settings, &mut seed.split("place").dice())?, settings, seed)?
                .0
        }
        None => search(settings, seed)?,
    };
    map.title = super::title(Kind::Skirmish, &mut seed.split("title").dice());
    Ok(map)
}

/// The first map that meets the rules. With the usual wells, the first that is fair as well.
fn search(settings: &Settings, seed: Seed) -> Result<Map> {
    let bulk = (settings.size[0] * settings.size[1]).max(144);
    let mut rounds = match settings.counts {
        _ if settings.wells_each > 0 => MAX_FAILURES,
        [4, 4] => PATIENCE * 144 / bulk * 144 / bulk,
        _ => 0,
    };
    let (mut best, mut failures): (Option<(Map, f64)>, Vec<Error>) = (None, Vec::new());
    for round in 0.. {
        let (seed, is_choosy) = (seed.split("round").nth(round), round < rounds);
        let crowding = if best.is_none() { failures.len() / 4 } else { 0 };
        let made = plan(settings, seed, is_choosy, crowding)
            .and_then(|plan| plan.map(|plan| refine(&plan, settings, seed)).transpose());
        match made {
            Ok(made) => best = min_by_cost(best.into_iter().chain(made), |(_, spread)| *spread),
            // Running out of budget is slow, and seldom a matter of luck.
            Err(error) if error.to_string().starts_with(heights::UNDECIDED) => {
                failures.extend(vec![error; MAX_FAILURES / 3])
            }
            Err(error) => failures.push(error),
        }
        match best {
            Some((map, spread)) if spread <= FAIR_ENOUGH || !is_choosy => return Ok(map),
            None if failures.len() >= MAX_FAILURES && !is_choosy => break,
            // Where fair plans keep failing, any will do.
            None if failures.len() >= MAX_FAILURES => (rounds, failures) = (0, Vec::new()),
            _ => {}
        }
    }
    Err(truest(&failures).clone())
}

/// One lake can cause a conflict of its own. So this is the commonest error, of those whose rules
/// were never seen to hold until another joined them.
fn truest(failures: &[Error]) -> &Error {
    let rules = |error: &Error| -> BTreeSet<String> {
        let text = error.to_string();
        text.split_once(": ")
            .map_or(&*text, |(_, rules)| rules)
            .split("; ")
            .map(String::from)
            .collect()
    };
    let sets: Vec<_> = failures.iter().map(rules).collect();
    let rank = |own: &BTreeSet<String>| match sets
        .iter()
        .any(|other| other != own && other.is_superset(own))
    {
        true => 0.0,
        false => -(sets.iter().filter(|&other| other == own).count() as f64),
    };
    min_by_cost(failures.iter().zip(&sets), |(_, own)| rank(own)).expect("it has failed").0
}

/// `None` if it `is_choosy` and the plan is plainly unfair.
fn plan(settings: &Settings, seed: Seed, is_choosy: bool, crowding: usize) -> Result<Option<Plan>> {
    let (rules, dice) = (&*settings.rules.set, &mut seed.dice());
    let too_little_land = || {
        rules::conflict(&[&rules.water.name, &rules.rough.name, "a cell for each base and well"])
    };
    let cells = lakes::lay(settings.size, rules, dice).ok_or_else(too_little_land)?;
    let is_too_small = cells.inner().count() < settings.counts.iter().sum();
    let placed = Plan::place(cells, Default::default(), |_| true, settings, dice)
        .map_err(|error| if is_too_small { error } else { too_little_land() })?;
    if is_choosy && placed.unfairness_by_air() > PROMISING {
        return Ok(None);
    }
    let homes = homes::settle(&placed, rules, crowding, dice)?;
    let sketched = |index: usize| {
        let plan = Plan {
            cells: sketch::sketch(
                &placed,
                &homes,
                rules,
                &mut seed.split("sketch").nth(index).dice(),
            ),
            ..placed.clone()
        };
        (plan.unfairness_by_land(), plan)
    };
    let mut sketches: Vec<(f64, Plan)> = (0..SKETCHES[0]).into_par_iter().map(sketched).collect();
    sketches.sort_by(|a, b| a.0.total_cmp(&b.0));
    if is_choosy && sketches[0].0 > PROMISING {
        return Ok(None);
    }
    let solved = |(_, sketch): (f64, Plan)| {
        let mut heights = Heights::new(sketch.cells, |node| placed.cells[node].ground.is_firm());
        heights.impose(rules, &homes);
        Ok(Plan { cells: heights.solve(&mut seed.split("solve").dice())?, ..sketch })
    };
    let plans: Vec<Result<Plan>> = sketches.into_par_iter().take(SKETCHES[1]).map(solved).collect();
    let fairest =
        min_by_cost(plans, |plan| plan.as_ref().map_or(f64::MAX, Plan::unfairness_by_land))
            .expect("there are sketches")?;
    Ok((!is_choosy || fairest.unfairness_by_land() <= PROMISING).then_some(fairest))
}

/// The map and its spread. Where jitter leaves a site no room or no way in, there is less of it.
fn refine(plan: &Plan, settings: &Settings, seed: Seed) -> Result<(Map, f64)> {
    let (most, mut crowded) =
        (((settings.cell_scale as f64 - 3.0) / 6.0).min(1.0), plan.sites[BASES][0]);
    for (attempt, freedom) in [1.0, 1.0, 0.6, 0.3, 0.0].into_iter().enumerate() {
        match build(plan, settings, freedom * most, seed.split("tiles").nth(attempt)) {
            Ok(made) => return Ok(made),
            Err(site) => crowded = site,
        }
    }
    let ([x, y], noun) = (
        plan.cells.cell_of(crowded),
        if plan.sites[BASES].contains(&crowded) { "base" } else { "well" },
    );
    Err(Error::new(
        ErrorKind::Unsatisfiable,
        format!("the {noun} in row {}, column {} has too little level ground", y + 1, x + 1),
    )
    .with_hint("raise ‘cell-scale’, or lower ‘base-oil’"))
}

/// Fails with the node of a site that has no room or is cut off.
fn build(plan: &Plan, settings: &Settings, freedom: f64, seed: Seed) -> Result<(Map, f64), usize> {
    let mut works =
        Works::new(tiles::refine(plan, settings.theme, settings.cell_scale, freedom, seed));
    let (nodes, places): (Vec<usize>, Vec<_>) =
        sites::build(&mut works, plan, settings, seed.split("sites"))?.into_iter().unzip();
    let reached = works
        .is_open
        .flood([works.is_open.node(places[0])].into_iter(), |node| works.is_open[node]);
    if let Some((lost, _)) =
        nodes.into_iter().zip(&places).find(|(_, place)| !reached[reached.node(**place)])
    {
        return Err(lost);
    }
    let spread = keep_walks_clear(&mut works);
    let hamlets = roads::build(&mut works, places, seed.split("roads"));
    scenery::dress(&mut works, &hamlets, seed.split("scenery"));
    let mut map = Map::new(Kind::Skirmish, works.field.tiles.cell_area(), works.features);
    map.field = Some(works.field.into());
    map.assign_ids();
    Ok((map, spread))
}

/// Keeps scenery off each player's shortest walk to a well, and gives the spread of those walks.
fn keep_walks_clear(works: &mut Works) -> f64 {
    let points = |name| {
        let sites = works.features.iter().filter(move |site| site.is(name));
        sites.filter(|site| !site.is(role::OIL) || site.team.is_none()).filter_map(Feature::point)
    };
    let walk = |base| {
        let walks = walks_from_base(&works.is_open, base);
        let cost = |at: Point| f64::from(walks.costs[walks.costs.node(at)]);
        let beside_oil = points(role::OIL).flat_map(|oil| walks.costs.nodes_in(square(oil, 1.0)));
        let to_oil = beside_oil.map(|(_, place)| cost(place)).fold(f64::MAX, f64::min);
        Some((walks.back_from(min_by_cost(points(role::WELL), |&well| cost(well))?)?, to_oil))
    };
    let (walks, to_oil): (Vec<_>, Vec<f64>) =
        points(role::BASE).collect::<Vec<_>>().into_par_iter().filter_map(walk).unzip();
    walks.iter().for_each(|walk| works.is_kept.fill_along(walk, 1.0, true));
    let of_wells = plan::spread(walks.iter().map(|walk| crate::geom::line::length(walk)));
    // A well's oil lies round it, and can be nearer to one base than its middle suggests.
    of_wells.max(plan::spread(to_oil.into_iter()) - OIL_LEEWAY)
}
