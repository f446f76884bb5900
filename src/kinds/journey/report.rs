//! A journey's measures. They come from its saved nodes and paths, so they follow a user's edits.

use crate::map::{Feature, Journey, Measure, Stop};
use serde_json::{Value, json};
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

    fn write(self, value: Value, into: &mut Value) {
        match self {
            Self::Risk => into["risk"] = value,
            Self::Reward => into["reward"] = value,
            Self::Count(sort) => into["types"][sort] = value,
        }
    }
}

fn sums<'a>(journey: &Journey<'a>) -> impl Iterator<Item = Sum<'a>> {
    let sorts: BTreeSet<&str> =
        journey.nodes.iter().map(|node| node.stop().sort.as_str()).collect();
    [Sum::Risk, Sum::Reward].into_iter().chain(sorts.into_iter().map(Sum::Count))
}

/// A whole number is written as one, as far as it is exact.
fn number(value: f64) -> Value {
    let value = (value * 1e9).round() / 1e9;
    if value.fract() == 0.0 && value < 9e15 { json!(value as u64) } else { json!(value) }
}

fn written(Measure { least, greatest, expected }: Measure) -> Value {
    json!({ "least": least as u64, "greatest": greatest as u64, "expected": number(expected) })
}

pub fn report(journey: &Journey) -> Value {
    let Journey { nodes, paths, routes, keys } = journey;
    let mut members: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, node) in nodes.iter().enumerate() {
        node.stop().branch.as_deref().inspect(|&name| members.entry(name).or_default().push(index));
    }
    let branch = |(name, own): (&&str, &Vec<usize>)| {
        let (first, entries) = (nodes[own[0]], paths.iter().filter(|(_, link)| link.to == own[0]));
        json!({
            "id": name,
            "rank": first.stop().rank,
            "segment": first.stop().segment,
            "secret": first.secret,
            "from": entries.clone().map(|(path, _)| &path.from).collect::<Vec<_>>(),
            "requires": entries.clone().find_map(|(path, _)| path.requires.as_ref()),
            "grants": own.iter().find_map(|&node| nodes[node].grants.as_ref()),
            "nodes": own.iter().map(|&node| &nodes[node].id).collect::<Vec<_>>(),
            "chance": 0,
        })
    };
    let mut members: Vec<(&&str, &Vec<usize>)> = members.iter().collect();
    members.sort_by_key(|(name, _)| (name.len(), **name));
    let mut branches: Vec<Value> = members.iter().copied().map(branch).collect();
    let count = routes.count();
    let mut report = json!({
        "ranks": nodes.iter().map(|node| node.stop().rank).max(),
        "nodes": nodes.len(),
        "paths": paths.len(),
        "keys": keys,
        "routes": if count < 9e15 { json!(count as u64) } else { json!(count) },
    });
    for sum in sums(journey) {
        let value = |node: usize| sum.of(nodes[node]);
        sum.write(written(routes.measure(value)), &mut report);
        let through = routes.through(value);
        for (branch, (_, own)) in branches.iter_mut().zip(&members) {
            sum.write(number(own.iter().copied().map(value).sum()), branch);
            if let Some(&(chance, measure)) = through.get(&own[0]) {
                branch["chance"] = number(chance);
                sum.write(written(measure), &mut branch["routes"]);
            }
        }
    }
    report["branches"] = branches.into();
    report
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
    let rows = sums(journey).take(if is_whole { usize::MAX } else { 2 }).map(row);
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
