//! Limits on what a route may add up to.

use super::nodes::{Node, matching};
use super::{cited, folded, ranks};
use crate::Result;
use crate::toml_reader::Entry;
use std::ops::RangeInclusive;

choice! {
    /// What a rule sums over.
    Scope as "scope" {
        /// A route from start to end.
        Journey = "journey",
        /// Its part within each rank.
        Rank = "rank",
        /// Each branch.
        Branch = "branch",
    }
}

pub enum Sum {
    Risk,
    Reward,
    /// Whether each node counts.
    Stops(Vec<bool>),
}

pub struct Rule {
    pub citation: String,
    pub sum: Sum,
    pub scope: Scope,
    pub ranks: RangeInclusive<usize>,
    /// Only so many stops count, from the end of the scope. A gate or a boss is not one of them.
    pub last: Option<usize>,
    /// For every route.
    pub least: f64,
    pub most: f64,
    /// The least for the route that has most.
    pub possible: f64,
    pub expected: [f64; 2],
}

impl Rule {
    pub fn read(entry: &Entry, nodes: &[Node]) -> Result<Self> {
        let (mut table, any) = (entry.table()?, || 0.0..=1e9);
        let count = table.require("count")?;
        let rule = Self {
            citation: cited(&format!("rules.{}", entry.key), entry),
            sum: match folded(count.text()?).as_str() {
                "risk" => Sum::Risk,
                "reward" => Sum::Reward,
                _ => Sum::Stops(matching(&count, nodes)?),
            },
            scope: table.take("in").map_or(Ok(Scope::Journey), |entry| entry.named())?,
            ranks: ranks(&mut table)?,
            last: table.take("last").map(|entry| entry.whole(&(1.0..=1000.0))).transpose()?,
            least: table.number("least", 0.0, any())?,
            most: table.number("most", f64::MAX, any())?,
            possible: table.number("possible", 0.0, any())?,
            expected: table.span("expected", [0.0, f64::MAX], any())?,
        };
        let limits_nothing =
            rule.least.max(rule.possible) == 0.0 && rule.most.min(rule.expected[1]) == f64::MAX;
        table.finish()?;
        match limits_nothing {
            true => Err(entry
                .origin
                .error(format!("the rule `{}` limits nothing", entry.key))
                .with_hint("give it least, most, possible or expected")),
            false => Ok(rule),
        }
    }
}
