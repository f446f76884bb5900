//! Builds the bases, all with the same buildings and oil, and the wells between them.

use super::Settings;
use super::buildings::arrange;
use super::plan::{BASES, Plan, WELLS};
use super::wells::{Finder, fit_cells};
use super::works::Works;
use super::yard::Yard;
use crate::art::Symbol;
use crate::geom::{Point, Rect, line, min_by_cost, square};
use crate::map::{Feature, Ground, role};
use crate::seed::Seed;
use rayon::prelude::*;

/// The buildings, from the most needed.
const KIT: [&str; 5] = ["headquarters", "factory", "generator", "laboratory", "factory"];
/// How many of them a base gets and whether its oil is within the wall, from the roomiest.
const OUTFITS: [(usize, bool); 7] =
    [(5, true), (4, true), (3, true), (3, false), (2, false), (1, true), (1, false)];
const OIL_IN_WELL: usize = 3;

/// Gives each site's node with the place that roads lead to, or the node of the site that has no room.
pub fn build(
    works: &mut Works,
    plan: &Plan,
    settings: &Settings,
    seed: Seed,
) -> Result<Vec<(usize, Point)>, usize> {
    let [bases, wells] = plan
        .sites
        .each_ref()
        .map(|nodes| nodes.iter().map(|&node| middle(works, plan, node)).collect::<Vec<_>>());
    let scale = settings.cell_scale as f64;
    let yard = |(index, &base): (usize, &Point)| {
        let others: Vec<Point> =
            bases.iter().chain(&wells).copied().filter(|&other| other != base).collect();
        Yard::find(works, base, &others, scale).ok_or(plan.sites[BASES][index])
    };
    let yards: Vec<Yard> = bases
        .par_iter()
        .enumerate()
        .map(yard)
        .collect::<Vec<_>>()
        .into_iter()
        .collect::<Result<_, _>>()?;
    let (layouts, count) = outfit(&yards, settings.base_oil).ok_or(plan.sites[BASES][0])?;
    let mut starts = Vec::new();
    for (((yard, layout), &node), team) in
        yards.iter().zip(&layouts).zip(&plan.sites[BASES]).zip(0..)
    {
        let base = Feature::new(role::BASE, layout[0].center())
            .labelled((team + 1).to_string(), flagpole(yard));
        works.add(Feature { team: Some(team), cell: Some(plan.cells.cell_of(node)), ..base });
        fortify(works, yard, layout, count, team);
        starts.push(layout[0].center());
    }
    let finder = Finder::new(works, &starts, scale);
    let wells = match settings.wells_each {
        0 => plan.sites[WELLS].iter().copied().zip(finder.nudged(&wells)).collect(),
        each => {
            let cells = fit_cells(plan, &settings.rules.set).into_iter();
            let cells: Vec<_> = cells.map(|node| (node, middle(works, plan, node))).collect();
            finder.dealt(&cells, each).ok_or(plan.sites[BASES][0])?
        }
    };
    wells.iter().for_each(|&(_, spot)| works.keep(square(spot, 0.5)));
    for (&(node, spot), letter) in wells.iter().zip('A'..) {
        works.add(Feature {
            cell: Some(plan.cells.cell_of(node)),
            label: Some(letter.into()),
            ..Feature::new(role::WELL, spot)
        });
        works.strike_oil(spot, OIL_IN_WELL, scale, None, seed).ok_or(node)?;
    }
    for (((yard, layout), &node), team) in
        yards.iter().zip(&layouts).zip(&plan.sites[BASES]).zip(0..)
    {
        let outside = settings.base_oil - (layout.len() - count);
        if outside > 0 {
            works.strike_oil(yard.doorstep, outside, 2.0 * scale, Some(team), seed).ok_or(node)?;
        }
    }
    let doorsteps = yards.iter().map(|yard| yard.doorstep);
    Ok(plan.sites[BASES].iter().copied().zip(doorsteps).chain(wells).collect())
}

/// The tile in the middle of a cell.
fn middle(works: &Works, plan: &Plan, node: usize) -> Point {
    works.is_open.place(works.is_open.node(works.field.place_of(plan.cells.place(node))))
}

fn symbol(name: &str) -> &'static Symbol {
    Symbol::named(name).expect("built-in data has every building")
}

/// Where each base's buildings and then its oil go, and how many buildings that is.
fn outfit(yards: &[Yard], oil: usize) -> Option<(Vec<Vec<Rect>>, usize)> {
    OUTFITS.into_iter().find_map(|(count, holds_oil)| {
        let buildings = KIT[..count].iter().map(|name| (2.0 * symbol(name).radius) as usize);
        let sides: Vec<usize> = buildings.chain(vec![1; if holds_oil { oil } else { 0 }]).collect();
        let needed: usize = sides.iter().map(|side| (side + 1).pow(2)).sum();
        let may_fit = |yard: &Yard| yard.bounds().inset(-1.5).area() >= needed as f64;
        let layouts = yards.par_iter().map(|yard| arrange(yard, &sides, yard.parts[0].center()));
        yards.iter().all(may_fit).then(|| Some((layouts.collect::<Option<_>>()?, count)))?
    })
}

fn fortify(works: &mut Works, yard: &Yard, layout: &[Rect], buildings: usize, team: u8) {
    let of = |name, at: Point| Feature::new(symbol(name).role.unwrap_or_default(), at);
    let built = layout.iter().enumerate().map(|(index, area)| match index < buildings {
        true => of(KIT[index], area.center()),
        false => Feature::new(role::OIL, area.center()),
    });
    let towers = [yard.wall[0], yard.wall[yard.wall.len() - 1]].map(|at| of("gun-tower", at));
    for feature in
        built.chain(towers).chain([Feature::new(role::RAMPART, line::simplified(&yard.wall, 1e-6))])
    {
        works.add(Feature { team: Some(team), ..feature });
    }
    for &part in &yard.parts {
        works.keep(part.inflate(1.0, 1.0));
        works.tiles_in(part).for_each(|node| works.field.tiles[node].ground = Ground::Paving);
    }
    works.keep(square(yard.doorstep, 2.5));
}

/// The corner of the wall that lies furthest from the gate.
fn flagpole(yard: &Yard) -> Point {
    min_by_cost(yard.wall.iter().copied(), |at| -at.distance(yard.doorstep))
        .unwrap_or(yard.doorstep)
}
