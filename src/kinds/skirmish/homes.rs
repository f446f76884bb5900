//! The level ground that each base and well has to itself.

use super::plan::{BASES, Plan, WELLS};
use super::rules::{RuleSet, conflict};
use crate::Result;
use crate::geom::min_by_cost;
use crate::seed::Dice;

/// The nodes of each base's home and of each well's, with its own cell first.
pub type Homes = [Vec<Vec<usize>>; 2];

/// `crowding` takes so many cells off what the rules allow at most.
pub fn settle(plan: &Plan, rules: &RuleSet, crowding: usize, dice: &mut Dice) -> Result<Homes> {
    let cells = &plan.cells;
    let mut homes: Homes =
        plan.sites.clone().map(|sites| sites.into_iter().map(|site| vec![site]).collect());
    let mut owners = cells.map(|node, _| plan.all_sites().find(|&site| site == node));
    for rank in [BASES, WELLS] {
        let rule = &rules.sites[rank].cells;
        let [fewest, most] = rule.value;
        let share = cells.inner().count() / (5 * homes[rank].len().max(1));
        // They take turns, so that none is squeezed by an earlier one.
        for _ in 1..most.min(share).saturating_sub(crowding).max(fewest) {
            for home in &mut homes[rank] {
                let is_free = |&node: &usize| {
                    let is_apart = cells
                        .neighbours(node)
                        .iter()
                        .all(|&next| owners[next].is_none_or(|owner| owner == home[0]));
                    cells[node].ground.is_firm() && owners[node].is_none() && is_apart
                };
                let edge = home.iter().flat_map(|&node| cells.beside(node)).filter(is_free);
                let next = min_by_cost(edge, |&node| {
                    let touching = cells.beside(node).filter(|next| home.contains(next)).count();
                    cells.place(node).distance(cells.place(home[0])) - touching as f64
                        + dice.spread(0.2)
                });
                if let Some(next) = next {
                    owners[next] = Some(home[0]);
                    home.push(next);
                }
            }
        }
        if homes[rank].iter().any(|home| home.len() < fewest) {
            return Err(conflict(&[&rule.name]));
        }
    }
    Ok(homes)
}
