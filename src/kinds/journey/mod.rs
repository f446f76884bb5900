//! Branching routes, from the top down: an area for each rank, a segment for each branch, and a node
//! for each stop.

mod chart;
pub mod descriptor;
mod draft;
mod gaps;
mod graph;
mod key;
mod legend;
mod patterns;
mod regions;
mod relax;
mod report;
mod routes;
mod skeleton;
pub mod summary;
mod survey;
mod words;

pub use patterns::{MAX_RANKS, Patterns};

use crate::seed::{Dice, Seed};
use crate::{Error, ErrorKind, Kind, Map, Result};
use draft::{Draft, Fault};
use skeleton::Skeleton;
use std::collections::{BTreeMap, BTreeSet};

const MAX_SKELETONS: usize = 24;
/// How many rolls may fail to help before the broken rules are given more weight, and how often that may be.
const PATIENCE: [usize; 2] = [50, 80];
/// How many stops may be checked against a rule, in all.
const MAX_WORK: usize = 150_000_000;

pub struct Settings {
    pub ranks: usize,
    pub patterns: Patterns,
}

pub fn generate(settings: &Settings, seed: Seed) -> Result<Map> {
    let (book, mut work) = (&*settings.patterns.book, MAX_WORK);
    let (mut broken, mut shapeless): (BTreeMap<String, usize>, _) = (BTreeMap::new(), None);
    for round in 0..MAX_SKELETONS {
        let dice = &mut seed.split("routes").nth(round).dice();
        let skeleton = match Skeleton::new(book, settings.ranks, dice) {
            Ok(skeleton) => skeleton,
            Err(error) => {
                shapeless = Some(error);
                continue;
            }
        };
        let effort = skeleton.routes.reached().count()
            * (book.rules.len() * settings.ranks + book.nodes.len());
        let may_go_on = || {
            work = work.saturating_sub(effort);
            work > 0
        };
        let weights = match mend(Draft::new(book, &skeleton, dice), dice, may_go_on) {
            Ok(draft) => {
                let features = words::nodes(book, &draft, seed.split("words"));
                let mut map = survey::lay_out(&skeleton, seed.split("survey"))?.into_map(features);
                map.title = super::title(Kind::Journey, &mut seed.split("title").dice());
                return Ok(map);
            }
            Err(weights) => weights,
        };
        weights
            .into_iter()
            .for_each(|(rule, weight)| *broken.entry(rule.into()).or_default() += weight);
        if work == 0 {
            break;
        }
    }
    Err(shapeless.filter(|_| broken.is_empty()).unwrap_or_else(|| blame(broken)))
}

/// Rolls again a branch or a stop that is at fault, and keeps what is no worse, while it `may_go_on`.
/// A rule that stays broken weighs more and more, until others give way to it. It fails with those weights.
fn mend<'a>(
    mut draft: Draft<'a>,
    dice: &mut Dice,
    mut may_go_on: impl FnMut() -> bool,
) -> Result<Draft<'a>, BTreeMap<&'a str, usize>> {
    let (mut faults, mut weights, mut idle, mut stalls) = (draft.faults(), BTreeMap::new(), 0, 0);
    while !faults.is_empty() {
        let is_spent = stalls == PATIENCE[1] || !may_go_on();
        if idle == PATIENCE[0] || is_spent {
            let rules: BTreeSet<&str> = faults.iter().map(|fault| fault.rule).collect();
            rules.into_iter().for_each(|rule| *weights.entry(rule).or_default() += 1);
            (idle, stalls) = (0, stalls + 1);
        }
        if is_spent {
            return Err(weights);
        }
        let (mut next, stops) = (draft.clone(), &dice.pick(&faults).stops);
        let (stop, sameness) = (
            dice.count([stops.start, stops.end - 1]),
            (0.001 + 0.05 * stalls.saturating_sub(4) as f64).min(1.0),
        );
        let owner = draft.skeleton.owners[stop];
        match dice.count([0, 5]) {
            0..3 => next.roll_stop(stop, dice),
            3..5 => next.roll_branch(owner, sameness, dice),
            // Siblings can hold each other in place.
            _ => draft
                .skeleton
                .stretches
                .iter()
                .filter(|stretch| stretch.contains(&owner))
                .flat_map(Clone::clone)
                .for_each(|branch| next.roll_branch(branch, sameness, dice)),
        }
        let cost = |faults: &[Fault]| {
            faults
                .iter()
                .map(|fault| fault.amount * (1 + weights.get(fault.rule).unwrap_or(&0)) as f64)
                .sum::<f64>()
        };
        let own = next.faults();
        let gain = cost(&faults) - cost(&own);
        idle = if gain > 1e-6 { 0 } else { idle + 1 };
        if gain > -1e-9 {
            (draft, faults) = (next, own);
        }
    }
    Ok(draft)
}

/// Names the rules that were most often left broken.
fn blame(broken: BTreeMap<String, usize>) -> Error {
    let most = broken.values().copied().max().unwrap_or(0);
    let mut rules: Vec<(String, usize)> =
        broken.into_iter().filter(|(_, count)| count * 5 > most * 2).collect();
    rules.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let rules: Vec<String> = rules.into_iter().take(4).map(|(rule, _)| rule).collect();
    unsatisfiable(format!(
        "no journey was found that meets all the rules; what stayed broken: {}",
        rules.join("; ")
    ))
    .with_hint("relax one, or give the stretches more segments and nodes to choose from")
}

fn unsatisfiable(cause: String) -> Error {
    Error::new(ErrorKind::Unsatisfiable, cause)
}
