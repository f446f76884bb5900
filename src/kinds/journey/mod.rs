//! Branching routes, from the top down: an area for each rank, a segment for each branch, and a node
//! for each stop.

mod draft;
mod patterns;
mod report;
mod skeleton;
mod survey;
mod words;

pub use patterns::{MOST_RANKS, Patterns};
pub use report::{report, table, warnings};

use crate::seed::{Dice, Seed};
use crate::{Error, ErrorKind, Kind, Map, Result};
use draft::{Draft, Fault};
use skeleton::Skeleton;
use std::collections::BTreeMap;

const MOST_SKELETONS: usize = 24;
/// For each branch of a skeleton, since the last that helped.
const PATIENCE: usize = 40;
/// How many stops may be checked against a rule, in all.
const MOST_WORK: usize = 150_000_000;

pub struct Settings {
    pub ranks: usize,
    pub patterns: Patterns,
}

pub fn generate(settings: &Settings, seed: Seed) -> Result<Map> {
    let (book, mut work) = (&*settings.patterns.book, MOST_WORK);
    let (mut broken, mut shapeless): (BTreeMap<String, usize>, _) = (BTreeMap::new(), None);
    for round in 0..MOST_SKELETONS {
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
        let (draft, faults) = mend(Draft::new(book, &skeleton, dice), dice, || {
            work = work.saturating_sub(effort);
            work > 0
        });
        if faults.is_empty() {
            let mut map = survey::lay_out(&skeleton, seed.split("survey"))?.into_map(words::nodes(
                book,
                &draft,
                seed.split("words"),
            ));
            map.title = super::title(Kind::Journey, &mut seed.split("title").dice());
            return Ok(map);
        }
        let rules: std::collections::BTreeSet<&str> =
            faults.iter().map(|fault| fault.rule).collect();
        rules.into_iter().for_each(|rule| *broken.entry(rule.into()).or_default() += 1);
        if work == 0 {
            break;
        }
    }
    Err(shapeless.filter(|_| broken.is_empty()).unwrap_or_else(|| blame(broken)))
}

/// Rolls again a branch or a stop that is at fault, and keeps what is no worse, while it `may_go_on`.
fn mend<'a>(
    mut draft: Draft<'a>,
    dice: &mut Dice,
    mut may_go_on: impl FnMut() -> bool,
) -> (Draft<'a>, Vec<Fault<'a>>) {
    let cost = |faults: &[Fault]| faults.iter().map(|fault| fault.amount).sum::<f64>();
    let (mut faults, mut idle) = (draft.faults(), 0);
    while !faults.is_empty() && idle < PATIENCE * draft.segments.len() && may_go_on() {
        let (mut next, stops) = (draft.clone(), &dice.pick(&faults).stops);
        let stop = dice.count([stops.start, stops.end - 1]);
        match dice.count([0, 5]) {
            0..3 => next.roll_stop(stop, dice),
            3..5 => next.roll_branch(draft.skeleton.owners[stop], dice),
            // Siblings can hold each other in place.
            _ => draft
                .skeleton
                .stretches
                .iter()
                .filter(|stretch| stretch.contains(&draft.skeleton.owners[stop]))
                .flat_map(Clone::clone)
                .for_each(|branch| next.roll_branch(branch, dice)),
        }
        let own = next.faults();
        idle = if cost(&own) < cost(&faults) - 1e-6 { 0 } else { idle + 1 };
        if cost(&own) <= cost(&faults) + 1e-9 {
            (draft, faults) = (next, own);
        }
    }
    (draft, faults)
}

/// Names the rules that were most often left broken.
fn blame(broken: BTreeMap<String, usize>) -> Error {
    let most = broken.values().copied().max().unwrap_or(0);
    let mut rules: Vec<(String, usize)> =
        broken.into_iter().filter(|(_, count)| count * 2 > most).collect();
    rules.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let rules: Vec<String> = rules.into_iter().take(4).map(|(rule, _)| rule).collect();
    unsatisfiable(format!(
        "no journey was found in which this holds with the other patterns: {}",
        rules.join("; ")
    ))
    .with_hint("relax it, or give the stretches more segments and nodes to choose from")
}

fn unsatisfiable(cause: String) -> Error {
    Error::new(ErrorKind::Unsatisfiable, cause)
}
