//! Journeys, checked on the saved map by listing every route.

use crate::support::{Feature, Saved, json, render, reopen, sweep, text, words_in};
use cavegen::{Audience, Format, Map, Patterns, Recipe, Sheet, Style};
use geo::line_intersection::{LineIntersection, line_intersection};
use geo::{BoundingRect, Distance, Euclidean, Intersects};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Its nodes, and its chance if each open path is as likely as another.
pub type Route<'a> = (Vec<&'a Feature>, f64);

pub fn routes(saved: &Saved) -> Vec<Route<'_>> {
    let (mut exits, paths) = (BTreeMap::<_, Vec<_>>::new(), saved.with_role("path"));
    for path in &paths {
        exits
            .entry(path.text("from"))
            .or_default()
            .push((path.json["requires"].as_str(), saved.with_id(path.text("to"))));
    }
    let starts = saved
        .with_role("node")
        .into_iter()
        .filter(|node| paths.iter().all(|path| path.text("to") != node.text("id")));
    let (mut unfinished, mut routes): (Vec<Route>, _) =
        (starts.map(|start| (vec![start], 1.0)).collect(), Vec::new());
    assert_eq!(unfinished.len(), 1, "{}", saved.name);
    while let Some((nodes, chance)) = unfinished.pop() {
        let Some(exits) = exits.get(nodes[nodes.len() - 1].text("id")) else {
            routes.push((nodes, chance));
            continue;
        };
        let open: Vec<_> = exits
            .iter()
            .filter(|(key, _)| {
                key.is_none_or(|key| nodes.iter().any(|node| node.json["grants"] == key))
            })
            .collect();
        assert!(
            open.iter().any(|(_, to)| !to.is_secret() || nodes[nodes.len() - 1].is_secret()),
            "{}: stranded",
            saved.name
        );
        unfinished.extend(
            open.iter().map(|(_, to)| ([&nodes[..], &[*to]].concat(), chance / open.len() as f64)),
        );
    }
    routes
}

pub fn stop<'a>(node: &'a Feature, key: &str) -> &'a Value {
    &node.json["stop"][key]
}

/// The sum of `risk` or `reward`, or the count of a type.
pub fn total(nodes: &[&Feature], name: &str) -> f64 {
    let value = |node: &&Feature| match name {
        "risk" | "reward" => stop(node, name).as_f64().unwrap_or(0.0),
        _ => (stop(node, "type") == name).into(),
    };
    nodes.iter().map(value).sum()
}

pub fn assert_untangled(saved: &Saved) {
    let (nodes, paths) = (saved.with_role("node"), saved.with_role("path"));
    let radius = |node: &Feature| node.json["size"].as_f64().unwrap_or(1.6);
    for (index, path) in paths.iter().enumerate() {
        let (line, ends) =
            (path.line(), ["from", "to"].map(|end| saved.with_id(path.text(end)).point().0));
        assert_eq!([line[0], line[line.0.len() - 1]], ends);
        for other in paths[..index].iter().map(|other| other.line()).filter(|other| {
            other.bounding_rect().unwrap().intersects(&line.bounding_rect().unwrap())
        }) {
            for meeting in line
                .lines()
                .flat_map(|a| other.lines().filter_map(move |b| line_intersection(a, b)))
            {
                assert!(
                    matches!(meeting, LineIntersection::SinglePoint { intersection, .. } if ends.contains(&intersection)),
                    "{}: {meeting:?}",
                    saved.name
                );
            }
        }
        let mut passed = nodes.iter().filter(|node| !ends.contains(&node.point().0));
        assert!(
            passed.all(|node| Euclidean.distance(&node.point(), line) > radius(node)),
            "{}",
            saved.name
        );
    }
    for (index, node) in nodes.iter().enumerate() {
        assert!(
            nodes[..index].iter().all(|other| Euclidean.distance(node.point(), other.point())
                > radius(node) + radius(other)),
            "{}",
            saved.name
        );
    }
}

fn assert_measure(reported: &Value, routes: &[&Route], name: &str) {
    let totals: Vec<f64> = routes.iter().map(|(nodes, _)| total(nodes, name)).collect();
    let chance: f64 = routes.iter().map(|route| route.1).sum();
    let expected =
        routes.iter().zip(&totals).map(|(route, total)| route.1 * total).sum::<f64>() / chance;
    let reported = reported.get(name).unwrap_or(&reported["types"][name]);
    assert_eq!(reported["least"].as_f64(), totals.iter().copied().reduce(f64::min));
    assert_eq!(reported["greatest"].as_f64(), totals.iter().copied().reduce(f64::max));
    assert!((reported["expected"].as_f64().unwrap() - expected).abs() < 1e-6);
}

fn assert_report(saved: &Saved) {
    let (report, routes): (Value, _) = (saved.map.report().parse().unwrap(), routes(saved));
    assert_eq!(report["routes"], routes.len());
    let nodes = saved.with_role("node");
    let names: BTreeSet<&str> = nodes
        .iter()
        .filter_map(|node| stop(node, "type").as_str())
        .chain(["risk", "reward"])
        .collect();
    let branches: BTreeSet<&str> =
        nodes.iter().filter_map(|node| stop(node, "branch").as_str()).collect();
    assert_eq!(report["branches"].as_array().unwrap().len(), branches.len());
    names.iter().for_each(|name| assert_measure(&report, &routes.iter().collect::<Vec<_>>(), name));
    for branch in report["branches"].as_array().unwrap() {
        let own: Vec<&Feature> =
            nodes.iter().copied().filter(|node| *stop(node, "branch") == branch["id"]).collect();
        let through: Vec<&Route> = routes
            .iter()
            .filter(|(nodes, _)| nodes.iter().any(|node| std::ptr::eq(*node, own[0])))
            .collect();
        assert!(
            (branch["chance"].as_f64().unwrap() - through.iter().map(|route| route.1).sum::<f64>())
                .abs()
                < 1e-8
        );
        for name in &names {
            assert_eq!(
                branch.get(name).unwrap_or(&branch["types"][name]).as_f64(),
                Some(total(&own, name))
            );
            assert_measure(&branch["routes"], &through, name);
        }
    }
}

#[test]
fn the_report_agrees_with_a_list_of_every_route() {
    for name in Patterns::names() {
        sweep(
            &Recipe::journey().ranks(2).patterns(Patterns::named(name).unwrap()),
            4,
            assert_report,
        );
    }
}

fn by_hand(nodes: &[Value], paths: &[(usize, usize, Option<&str>)]) -> Value {
    let place = |index: usize| json!([8 * index, 6 * (index % 2)]);
    let nodes = nodes.iter().enumerate().map(|(index, node)| {
        let mut node = node.clone();
        (node["id"], node["role"], node["geometry"]) = (
            format!("n{index}").into(),
            "node".into(),
            json!({"type": "Point", "coordinates": place(index)}),
        );
        node
    });
    let paths = paths.iter().map(|&(from, to, key)| {
        json!({"id": format!("p{from}-{to}"), "role": "path", "from": format!("n{from}"), "to": format!("n{to}"), "requires": key,
            "geometry": {"type": "LineString", "coordinates": [place(from), place(to)]}})
    });
    json!({"format": "cavegen", "version": 1, "kind": "journey", "features": nodes.chain(paths).collect::<Vec<_>>()})
}

#[test]
fn a_lock_is_a_choice_only_for_those_who_hold_its_key() {
    let nodes = [
        json!({}),
        json!({"grants": "jade"}),
        json!({}),
        json!({}),
        json!({"stop": {"reward": 100}}),
        json!({}),
    ];
    let mut paths = vec![
        (0, 1, None),
        (0, 2, None),
        (1, 3, None),
        (2, 3, None),
        (3, 4, Some("jade")),
        (4, 5, None),
        (3, 5, None),
    ];
    let map = reopen(&by_hand(&nodes, &paths));
    let report: Value = map.report().parse().unwrap();
    assert_eq!(
        (&report["routes"], &report["reward"]),
        (&json!(3), &json!({"least": 0, "greatest": 100, "expected": 25}))
    );
    assert!(
        map.warnings().is_empty()
            && text(&map, Format::Markdown).contains("n4 with the jade (A); n5")
    );
    assert!(text(&map, Format::Svg).contains("label=\"Paths\""));

    paths.pop();
    assert_eq!(reopen(&by_hand(&nodes, &paths)).warnings(), ["a player can be stranded at `n3`"]);
    for (path, cause) in
        [((5, 0, None), "in a loop"), ((5, 9, None), "`p5-9` is not the id of a node")]
    {
        let saved = by_hand(&nodes, &[&paths[..], &[path]].concat()).to_string();
        assert!(Map::read(saved.as_bytes()).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn long_journeys_are_untangled_and_grow_harsher() {
    const COUNTRIES: [&str; 8] =
        ["meadow", "forest", "pinewood", "marsh", "desert", "mountains", "ice", "ash"];
    for ranks in [1, 4, 5, 12] {
        sweep(&Recipe::journey().ranks(ranks), 2, |saved| {
            assert_untangled(saved);
            let regions: Vec<&Feature> = saved
                .features
                .iter()
                .filter(|feature| feature.text("role").starts_with("region."))
                .collect();
            assert!(
                regions
                    .iter()
                    .map(|region| COUNTRIES
                        .iter()
                        .position(|name| region.text("role").ends_with(name))
                        .unwrap())
                    .is_sorted()
            );
            assert_eq!(
                regions.iter().map(|region| region.text("name")).collect::<BTreeSet<_>>().len(),
                ranks as usize
            );
            for node in
                saved.with_role("node").into_iter().filter(|node| stop(node, "type") != "gate")
            {
                assert!(
                    regions[stop(node, "rank").as_u64().unwrap() as usize - 1]
                        .polygon()
                        .intersects(&node.point()),
                    "{}",
                    saved.name
                );
            }
            assert_eq!(saved.map.warnings(), [""; 0]);
        });
    }
}

#[test]
fn players_learn_nothing_of_what_is_secret_or_unknown() {
    let hidden = sweep(&Recipe::journey(), 3, |saved| {
        let (mut changed, sheet) = (saved.json.clone(), Sheet::new().view(Audience::Player));
        let features = changed["features"].as_array_mut().unwrap();
        features.retain(|feature| feature["secret"] != true);
        for node in features.iter_mut().filter(|feature| feature["role"] == "node") {
            (node["name"], node["note"], node["stop"]["risk"]) =
                ("Other".into(), "Other.".into(), 999.into());
            if node["stop"]["unknown"] == true {
                node["stop"] = json!({"type": "other", "icon": "flag", "unknown": true});
            }
        }
        for format in [Format::Svg, Format::Pdf, Format::Json, Format::Markdown] {
            assert!(
                render(&sheet, &saved.map, format) == render(&sheet, &reopen(&changed), format),
                "{format}"
            );
        }
        let handout = Saved::of(&Map::read(&render(&sheet, &saved.map, Format::Json)).unwrap());
        let count = |saved: &Saved, test: &dyn Fn(&Feature) -> bool| {
            saved.with_role("node").into_iter().filter(|node| test(node)).count()
        };
        let (secret, unknown) = (
            count(saved, &Feature::is_secret),
            count(saved, &|node| stop(node, "unknown") == true),
        );
        assert_eq!(count(&handout, &|node| stop(node, "icon") == "question"), unknown);
        assert_eq!(count(&handout, &|_| true) + secret, count(saved, &|_| true));
        secret * unknown
    });
    assert!(hidden.iter().any(|&both| both > 0));
}

#[test]
fn the_players_key_lists_the_stops_in_order() {
    sweep(&Recipe::journey(), 3, |saved| {
        let key = render(&Sheet::new().view(Audience::Player), &saved.map, Format::Markdown);
        let headings =
            str::from_utf8(&key).unwrap().lines().filter_map(|own| own.strip_prefix("### "));
        let numbers: Vec<u32> =
            headings.map(|own| own.trim_end_matches('.').parse().unwrap()).collect();
        assert!(numbers.len() > 20 && numbers.is_sorted(), "{numbers:?}");
    });
}

#[test]
fn every_style_numbers_every_stop_and_the_key_lists_them() {
    let map = Recipe::journey().seed("3").generate().unwrap();
    let (saved, key) = (Saved::of(&map), text(&map, Format::Markdown));
    let nodes = saved.with_role("node");
    assert!(nodes.iter().all(|node| key.contains(&format!(
        "### {}. {}",
        node.text("label"),
        node.text("name")
    ))));
    for name in Style::names() {
        let sheet = Sheet::new().style(Style::named(name).unwrap());
        let svg = render(&sheet, &map, Format::Svg);
        assert_eq!(
            (words_in(&svg, "Stop numbers").len(), words_in(&svg, "Region names").len()),
            (nodes.len(), 3),
            "{name}"
        );
        assert!(render(&sheet, &Map::read(&svg).unwrap(), Format::Svg) == svg);
    }
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(
        json(&alone.install(|| Recipe::journey().seed("3").generate().unwrap())),
        saved.json
    );
}
