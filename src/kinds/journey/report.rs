//! A journey's measures. They come from its saved nodes and paths, so they follow a user's edits.

use super::graph::Journey;
use super::routes::Measure;
use super::summary::{self, Branch, Extent, Sums};
use crate::geom::round_to;
use crate::map::{Feature, Stop};
use std::collections::{BTreeMap, BTreeSet};

/// Something that adds up along a route.
#[derive(Clone, Copy)]
enum Sum<'a> {
    Risk,
    Reward,
    Count(&'a str),
}

impl Sum<'_> {
    fn of(self, node: &Feature) -> f64 {
        match self {
            Self::Risk => node.stop().risk.into(),
            Self::Reward => node.stop().reward.into(),
            Self::Count(sort) => (node.stop().sort == sort).into(),
        }
    }
}

fn sorts<'a>(journey: &Journey<'a>) -> BTreeSet<&'a str> {
    journey.nodes.iter().map(|node| node.stop().sort.as_str()).collect()
}

fn extent(Measure { least, greatest, expected }: Measure) -> Extent {
    Extent { least: least as u64, greatest: greatest as u64, expected: round_to(expected, 9) }
}

pub fn report(journey: &Journey) -> summary::Journey {
    let Journey { nodes, paths, routes, keys } = journey;
    let mut members: BTreeMap<(usize, &str), Vec<usize>> = BTreeMap::new();
    for (index, node) in nodes.iter().enumerate() {
        let name = node.stop().branch.as_deref();
        name.inspect(|&name| members.entry((name.len(), name)).or_default().push(index));
    }
    let through = Sums::of(journey, |sum| routes.through(|node| sum.of(nodes[node])));
    let branch = |(&(_, name), own): (&(usize, &str), &Vec<usize>)| {
        let (first, entries) = (nodes[own[0]], paths.iter().filter(|(_, link)| link.to == own[0]));
        let chance = through.risk.get(&own[0]).map(|&(chance, _)| round_to(chance, 9));
        Branch {
            id: name.into(),
            rank: first.stop().rank,
            segment: first.stop().segment.clone(),
            secret: first.secret,
            from: entries.clone().filter_map(|(path, _)| path.from.clone()).collect(),
            requires: entries.clone().find_map(|(path, _)| path.requires.clone()),
            grants: own.iter().find_map(|&node| nodes[node].grants.clone()),
            nodes: own.iter().map(|&node| nodes[node].id.clone()).collect(),
            chance: chance.unwrap_or(0.0),
            totals: Sums::of(journey, |sum| {
                own.iter().map(|&node| sum.of(nodes[node]) as u64).sum()
            }),
            routes: chance.map(|_| through.map(|by_first_stop| extent(by_first_stop[&own[0]].1))),
        }
    };
    summary::Journey {
        ranks: nodes.iter().map(|node| node.stop().rank).max(),
        nodes: nodes.len(),
        paths: paths.len(),
        keys: keys.iter().map(|&key| key.into()).collect(),
        routes: routes.count(),
        totals: Sums::of(journey, |sum| extent(routes.measure(|node| sum.of(nodes[node])))),
        branches: members.iter().map(branch).collect(),
    }
}

impl<T> Sums<T> {
    fn of(journey: &Journey, figure: impl Fn(Sum) -> T) -> Self {
        let types = sorts(journey).into_iter().map(|sort| (sort.into(), figure(Sum::Count(sort))));
        Self { risk: figure(Sum::Risk), reward: figure(Sum::Reward), types: types.collect() }
    }

    fn map<U>(&self, change: impl Fn(&T) -> U) -> Sums<U> {
        let types = self.types.iter().map(|(sort, own)| (sort.clone(), change(own)));
        Sums { risk: change(&self.risk), reward: change(&self.reward), types: types.collect() }
    }
}

/// Risk and reward over all routes with the heading first, and if it `is_whole`, each type of stop.
pub fn table(journey: &Journey, is_whole: bool) -> Vec<Vec<String>> {
    let row = |sum: Sum| {
        let Measure { least, greatest, expected } =
            journey.routes.measure(|node| sum.of(journey.nodes[node]));
        let name = match sum {
            Sum::Risk => "Risk".into(),
            Sum::Reward => "Reward".into(),
            Sum::Count(sort) => Stop { sort: sort.into(), ..Stop::default() }.title(),
        };
        vec![name, least.to_string(), format!("{expected:.1}"), greatest.to_string()]
    };
    let counts = sorts(journey).into_iter().filter(|_| is_whole).map(Sum::Count);
    let rows = [Sum::Risk, Sum::Reward].into_iter().chain(counts).map(row);
    [["On a route", "Least", "Expected", "Greatest"].map(String::from).to_vec()]
        .into_iter()
        .chain(rows)
        .collect()
}

/// What an edit may have broken.
pub fn warnings(journey: &Journey) -> Vec<String> {
    let reached: Vec<(usize, bool)> = journey.routes.reached().collect();
    let end = reached.last().map(|(node, _)| *node);
    let lost = (0..journey.nodes.len()).find(|node| reached.iter().all(|(other, _)| other != node));
    let trap = reached.iter().find(|&&(node, is_last)| is_last && Some(node) != end);
    let id = |node: usize| &journey.nodes[node].id;
    let warnings = [
        lost.map(|node| format!("no route reaches `{}`", id(node))),
        trap.map(|(node, _)| format!("a player can be stranded at `{}`", id(*node))),
    ];
    warnings.into_iter().flatten().collect()
}
