//! Built dungeons, and the caves that break into them.

mod design;
mod doors;
mod fixtures;
mod locks;
mod loops;
mod mason;
mod ruin;

pub use design::Design;

use super::attempt::{Attempt, Settings, Unmet};
use super::cave::dig::{Dug, NO_ROOM};
use super::cave::{carve, crannies};
use super::site::{Shell, Site};
use super::terrain;
use crate::Water;
use crate::geom::min_by_cost;
use crate::layout::{Plan, page_width};
use crate::seed::Seed;
use mason::Mason;
use rayon::prelude::*;

/// A small plan is drafted this often, and the draft that best fills the page is built.
const DRAFTS: usize = 4;
const MAX_DRAFTED: usize = 30;
/// The share of the rooms that are still masonry in an utter ruin.
const LAST_STANDING: f64 = 0.25;
/// From this much ruin on, the way in and the secrets belong to the cave.
const MOSTLY_CAVE: f64 = 0.6;

/// A level's rooms, and the design of each that is built.
pub fn build(attempt: Attempt) -> Result<(Shell, Vec<Design>), Unmet> {
    let (settings, dice) = (attempt.settings, &mut attempt.seed.split("build").dice());
    let public = settings.rooms - settings.secrets;
    let natural = ((public as f64 * (1.0 - LAST_STANDING)).floor() * settings.ruin).ceil() as usize;
    let is_cave = settings.ruin >= MOSTLY_CAVE && natural > 0;
    let (stairs, mouths) =
        if is_cave { (0, attempt.entrances()) } else { (attempt.entrances(), 0) };

    let draft = |index: usize| {
        let dice = &mut attempt.seed.split("draft").nth(index).dice();
        let (mut plan, mut mason) = (
            Plan::new(attempt.under.unwrap_or_default()),
            Mason::new(attempt.aspect(), attempt.spacing(), dice),
        );
        mason.build(&mut plan, public - natural, stairs, dice).map(|()| (plan, mason))
    };
    let drafts: Vec<_> = (0..if public <= MAX_DRAFTED { DRAFTS } else { 1 })
        .into_par_iter()
        .filter_map(draft)
        .collect();
    let waste = |(plan, mason): &(Plan, Mason)| {
        page_width(plan.bounds, attempt.aspect()).powi(2)
            / mason.designs.iter().map(|design| design.bounds().area()).sum::<f64>()
    };
    let (mut plan, mut mason) = min_by_cost(drafts, waste).ok_or(NO_ROOM)?;
    let usual = (public as f64 * dice.between(0.2, 0.36)).round() as usize;
    let wanted = settings.loops.unwrap_or(usual);
    let mut loops = loops::add(
        &mut plan,
        &mason,
        wanted * (public - natural) / public,
        settings.loops.is_some(),
        dice,
    );

    let mut dug = Dug::new(plan, attempt, dice);
    dug.spread(attempt, mouths, dice)?;
    loops += dug.add_loops(if natural > 0 { wanted - loops } else { 0 }, dice);
    loops += loops::add(&mut dug.plan, &mason, wanted - loops, settings.loops.is_some(), dice);
    attempt.check_loops(loops, usual)?;
    let limit = dug.plan.bounds;
    for _ in 0..settings.secrets {
        if is_cave || mason.add_secret(&mut dug.plan, limit, dice).is_none() {
            dug.add_secret(limit, dice)?;
        }
    }
    let mut designs = mason.designs;
    ruin::collapse(&mut dug.plan, &mut designs, settings.ruin, dice);
    crannies::add(&mut dug.plan, limit.inflate(0.8, 0.8), &dug.character, dice);

    let mut shell = carve(&dug, attempt)?;
    designs
        .iter()
        .for_each(|design| fixtures::raise_columns(&mut shell.floors[design.room].polygon, design));
    doors::add_entrance_stairs(&mut shell);
    Ok((shell, designs))
}

/// Adds all that is there before anyone moves in.
pub fn fit_out(site: &mut Site, designs: &[Design], settings: &Settings, seed: Seed) {
    ruin::strew(site, designs, seed.split("debris"));
    fixtures::place(site, designs, seed.split("fixtures"));
    let usual = if settings.ruin > 0.0 { Water::Stream } else { Water::None };
    terrain::shape(site, settings.water.or(Some(usual)), seed.split("terrain"));
    locks::add(site, &mut seed.split("locks").dice());
    doors::hang(site, seed.split("doors"));
}
