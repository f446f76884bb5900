//! Holds journeys to their pattern files, which are read here with a TOML parser alone.

use crate::journey::{Route, assert_untangled, routes, stop, total};
use crate::support::{Feature, Saved, json, sweep, text};
use cavegen::{Error, ErrorKind, Format, Patterns, Recipe};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn merge(base: &mut Value, own: &Value) {
    match (base.as_object_mut(), own.as_object()) {
        (Some(base), Some(own)) => {
            own.iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value))
        }
        _ => *base = own.clone(),
    }
}

struct Book(Value);

fn range(value: &Value, usual: [f64; 2]) -> std::ops::RangeInclusive<f64> {
    let end = |index: usize| value.get(index).unwrap_or(value).as_f64().unwrap_or(usual[index]);
    end(0)..=end(1)
}

fn number(node: &Feature, key: &str) -> f64 {
    stop(node, key).as_f64().unwrap_or(0.0)
}

impl Book {
    fn of(source: &str) -> Self {
        let own: Value = toml::from_str(source).unwrap();
        let mut book = own["extends"]
            .as_str()
            .map_or(json!({}), |name| Self::of(Patterns::source(name).unwrap()).0);
        if own["areas"].is_object() {
            book["areas"] = json!({});
        }
        merge(&mut book, &own);
        Self(book)
    }

    fn node(&self, node: &Feature) -> &Value {
        &self.0["nodes"][stop(node, "type").as_str().unwrap()]
    }

    fn is(&self, node: &Feature, words: &Value) -> bool {
        let own = self.node(node);
        let has = |word: &str| {
            stop(node, "type") == word
                || own["category"] == word
                || own["tags"] == word
                || (word == "negative" && own["category"] != "positive")
        };
        words.as_str().is_none_or(|words| words.split(' ').all(has))
    }

    fn check(&self, saved: &Saved) {
        let (routes, nodes) = (routes(saved), saved.with_role("node"));
        let on_routes: BTreeSet<&str> =
            routes.iter().flat_map(|(nodes, _)| nodes).map(|node| node.text("id")).collect();
        let ends: BTreeSet<&str> =
            routes.iter().map(|(nodes, _)| nodes[nodes.len() - 1].text("id")).collect();
        assert_eq!((on_routes.len(), ends.len()), (nodes.len(), 1), "{}", saved.name);
        assert_eq!(self.node(saved.with_id(ends.first().unwrap()))["place"], "boss");
        self.check_nodes(saved, &routes);
        self.check_areas(saved);
        for (name, rule) in
            self.0["rules"].as_object().into_iter().flatten().filter(|(_, rule)| rule.is_object())
        {
            assert!(self.holds(rule, &routes), "{}: {name}", saved.name);
        }
        assert_untangled(saved);
    }

    fn check_nodes(&self, saved: &Saved, routes: &[Route]) {
        let nodes = saved.with_role("node");
        for node in &nodes {
            let (own, growth) = (
                self.node(node),
                1.0 + self.0["growth"].as_f64().unwrap_or(0.1) * (number(node, "difficulty") - 1.0),
            );
            assert!(range(&own["ranks"], [1.0, 12.0]).contains(&number(node, "rank")));
            assert!(
                own["most"]
                    .as_f64()
                    .is_none_or(|most| total(&nodes, stop(node, "type").as_str().unwrap()) <= most)
            );
            assert!(["risk", "reward"].iter().all(|key| {
                own[key].as_f64().is_none_or(|value| (value * growth).round() == number(node, key))
            }));
            assert_eq!(own["key"] == true, node.json["grants"].is_string());
            if own["after"].is_string() {
                let befores = routes.iter().filter_map(|(route, _)| {
                    Some(&route[..route.iter().position(|other| std::ptr::eq(*other, *node))?])
                });
                assert!(
                    befores
                        .into_iter()
                        .all(|before| before.iter().any(|other| self.is(other, &own["after"]))),
                    "{}",
                    saved.name
                );
            }
        }
        for [from, to] in saved
            .with_role("path")
            .iter()
            .map(|path| ["from", "to"].map(|end| saved.with_id(path.text(end))))
        {
            assert!(
                self.node(to)["repeats"] != false || stop(from, "type") != stop(to, "type"),
                "{}",
                saved.name
            );
        }
    }

    /// Each rank has the stretches of an area, each branch is a segment of its stretch, and none is plainly worse.
    fn check_areas(&self, saved: &Saved) {
        let mut nodes = saved.with_role("node");
        nodes.retain(|node| self.node(node)["place"].is_null());
        let mut branches: Vec<&[&Feature]> = nodes
            .chunk_by(|a, b| {
                stop(a, "branch") == stop(b, "branch")
                    && (stop(a, "branch").is_string()
                        || number(a, "difficulty") == number(b, "difficulty"))
            })
            .collect();
        branches.sort_by_key(|branch| number(branch[0], "difficulty") as u32);
        branches.iter().for_each(|branch| {
            assert!(self.is_segment(branch), "{}: {}", saved.name, branch[0].json)
        });
        let is_locked = |branch: &[&Feature]| {
            saved.with_role("path").iter().any(|path| {
                path.text("to") == branch[0].text("id") && path.json["requires"].is_string()
            })
        };
        let list = |branch: &[&Feature]| {
            if branch[0].is_secret() {
                "secret"
            } else if is_locked(branch) {
                "locked"
            } else {
                "segments"
            }
        };
        for rank in branches.chunk_by(|a, b| stop(a[0], "rank") == stop(b[0], "rank")) {
            let stretches: Vec<_> = rank
                .chunk_by(|a, b| stop(a[0], "difficulty") == stop(b[0], "difficulty"))
                .collect();
            let fits = |(own, stretch): (&&[&[&Feature]], &Value)| {
                range(&stretch["branches"], [1.0; 2]).contains(
                    &(own.iter().filter(|branch| list(branch) == "segments").count() as f64),
                ) && own.iter().all(|branch| {
                    stretch[list(branch)]
                        .as_array()
                        .is_some_and(|names| names.contains(stop(branch[0], "segment")))
                })
            };
            let is_area = |area: &Value| {
                let wanted = area["stretches"].as_array().unwrap();
                range(&area["ranks"], [1.0, 12.0]).contains(&number(rank[0][0], "rank"))
                    && wanted.len() == stretches.len()
                    && stretches.iter().zip(wanted).all(fits)
            };
            assert!(self.0["areas"].as_object().unwrap().values().any(is_area), "{}", saved.name);
            for (open, other) in stretches.iter().flat_map(|all| {
                all.iter()
                    .filter(|branch| list(branch) == "segments")
                    .flat_map(|open| all.iter().map(move |other| (open, other)))
            }) {
                let [risk, reward] =
                    ["risk", "reward"].map(|name| total(open, name) - total(other, name));
                assert!(
                    risk > 0.0 || reward < 0.0 || (risk == 0.0 && reward == 0.0),
                    "{}",
                    saved.name
                );
            }
        }
    }

    fn is_segment(&self, branch: &[&Feature]) -> bool {
        let segment = &self.0["segments"][stop(branch[0], "segment").as_str().unwrap()];
        let (stops, order) = (segment["stops"].as_array().unwrap(), segment["order"].as_str());
        let step = segment["step-after"].as_u64().map_or(branch.len(), |step| step as usize);
        let is_good = |node: &&Feature| self.node(node)["category"] == "positive";
        let is_half = |nodes: &[&Feature], stops: &[Value]| match order {
            None => nodes.iter().zip(stops).all(|(node, words)| self.is(node, words)),
            Some(order) => {
                self.match_up(nodes, stops)
                    && (order != "bad-first" || nodes.iter().map(is_good).is_sorted())
            }
        };
        stops.len() == branch.len()
            && is_half(&branch[..step], &stops[..step])
            && is_half(&branch[step..], &stops[step..])
            && branch.iter().all(|node| {
                self.is(node, &segment[if is_good(node) { "rewards" } else { "dangers" }])
            })
            && branch.iter().enumerate().all(|(index, node)| {
                number(node, "difficulty")
                    == number(branch[0], "difficulty") + f64::from(index >= step)
            })
    }

    fn match_up(&self, nodes: &[&Feature], stops: &[Value]) -> bool {
        nodes.is_empty()
            || (0..stops.len()).any(|index| {
                self.is(nodes[0], &stops[index])
                    && self.match_up(&nodes[1..], &[&stops[..index], &stops[index + 1..]].concat())
            })
    }

    fn holds(&self, rule: &Value, routes: &[Route]) -> bool {
        let ranks = number(routes[0].0[routes[0].0.len() - 1], "rank") as u32;
        let scopes: Vec<Option<u32>> =
            if rule["in"] == "rank" { (1..=ranks).map(Some).collect() } else { vec![None] };
        scopes.into_iter().all(|rank| {
            // Every route is as long as any other, so a scope is the same stretch of each.
            let within: Vec<usize> = (0..routes[0].0.len())
                .filter(|&index| rank.is_none_or(|rank| stop(routes[0].0[index], "rank") == rank))
                .collect();
            let end = within[within.len() - 1];
            let span =
                rule["last"].as_u64().map_or(within[0]..end + 1, |last| end - last as usize..end);
            let sum = |(nodes, _): &Route| match rule["count"].as_str().unwrap() {
                name @ ("risk" | "reward") => total(&nodes[span.clone()], name),
                _ => {
                    nodes[span.clone()].iter().filter(|node| self.is(node, &rule["count"])).count()
                        as f64
                }
            };
            let (sums, limit): (Vec<f64>, _) =
                (routes.iter().map(sum).collect(), |key: &str, usual| {
                    rule[key].as_f64().unwrap_or(usual)
                });
            let expected: f64 = routes.iter().zip(&sums).map(|(route, sum)| route.1 * sum).sum();
            sums.iter().all(|sum| (limit("least", 0.0)..=limit("most", f64::MAX)).contains(sum))
                && sums.iter().any(|&sum| sum >= limit("possible", 0.0))
                && range(&rule["expected"], [0.0, f64::MAX])
                    .contains(&((expected * 1e6).round() / 1e6))
        })
    }
}

fn own(source: &str) -> Result<Recipe, Error> {
    Patterns::read("own.toml", source.as_bytes())
        .map(|patterns| Recipe::journey().patterns(patterns))
}

pub fn assert_follows(saved: &Saved, built_in: &str) {
    Book::of(Patterns::source(built_in).unwrap()).check(saved);
}

fn check(source: &str, ranks: u32, seeds: u32) {
    let book = Book::of(source);
    sweep(&own(source).unwrap().ranks(ranks), seeds, |saved| book.check(saved));
}

#[test]
fn built_in_patterns_hold_on_every_route() {
    for (name, ranks) in [("trail", 3), ("gauntlet", 2), ("pilgrimage", 3)] {
        check(Patterns::source(name).unwrap(), ranks, 10);
    }
}

/// The one in the manual.
fn small() -> String {
    include_str!("../../docs/journeys.md")
        .replace('\r', "")
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap()
        .into()
}

#[test]
fn a_designers_own_patterns_hold_too() {
    check(&small(), 2, 5);
    check(
        "extends = 'trail'
        rules.a-shop-on-every-route = false
        rules.calm = { count = 'risk', most = 215, expected = [180, 200] }
        rules.rich = { count = 'reward', in = 'rank', least = 105 }
        rules.no-gold = { count = 'treasure', possible = 2 }
        nodes.shrine = { after = 'fight', most = 1, weight = 20 }",
        2,
        5,
    );
}

#[test]
fn what_cannot_hold_is_named() {
    let cause = |lines: &str| {
        let error =
            own(&format!("extends = 'trail'\n{lines}")).unwrap().ranks(2).generate().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsatisfiable);
        error.to_string()
    };
    assert!(
        cause("rules.shops = { count = 'shop', least = 30 }").contains("rules.shops (own.toml:2)")
    );
    assert!(
        cause("rules.safe = { count = 'risk', most = 10 }").contains("rules.safe (own.toml:2)")
    );
    assert!(cause("nodes.rest.most = 0").contains("nodes.rest.most (own.toml:2)"));
    assert!(cause("nodes.key.ranks = 3").contains("the locked branch of areas."));
    assert!(cause("nodes.gate.ranks = 2").contains("in rank 1, the gate"));
    let area = "[areas.a]\nstretches = [{ branches = 2, length = 1, segments = ['haven'] }]";
    assert!(cause(&format!("{area}\nranks = 1")).contains("no area is for rank 2"));
}

#[test]
fn mistakes_name_their_line() {
    for (from, to, cause) in [
        ("order = \"bad-first\"", "order = \"bad-frist\"", "unknown order"),
        ("rewards = \"gold\"", "rewards = \"gould\"", "or tag `gould`"),
        ("segments = [\"camp\"]", "segments = [\"toil\"]", "has 2 stops, and this stretch takes 1"),
        ("segments = [\"camp\"]", "segments = [\"cmap\"]", "no segment is called"),
        (
            "{ branches = 2, length = 2,",
            "{ branches = 2, length = 1, steps = 2,",
            "does not say where the second begins",
        ),
        ("icon = \"coins\"", "icon = \"coin\"", "unknown icon"),
        ("least = 1", "lest = 1", "unknown key `lest`"),
    ] {
        let (source, error) = (small(), own(&small().replacen(from, to, 1)).unwrap_err());
        let line = 1 + source[..source.find(from).unwrap()].matches('\n').count();
        assert!(
            error.to_string().starts_with(&format!("own.toml:{line}: "))
                && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_file_reads_alike_however_it_is_saved_and_its_text_stays_text() {
    let map = |source: &str| own(source).unwrap().generate().unwrap();
    let loud = small()
        .replace("\"minor\"", "\"Minor Negative\"")
        .replace("[\"camp\"]", "\"Camp\"")
        .replace('\n', "\r\n");
    assert_eq!(json(&map(&format!("\u{feff}{loud}"))), json(&map(&small())));
    let marked = map(&format!(
        "{}\n[nodes.'<b>&']\nplace = 'boss'\ncategory = 'major'\nweight = 1000\ntexts.'# [x](y)' = '<script>'",
        small()
    ));
    assert!(text(&marked, Format::Markdown).contains("\\# \\[x\\](y)\n\n\\<script\\>"));
    assert!(!text(&marked, Format::Svg).contains("<b>"));
}
