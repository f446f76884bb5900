//! What a journey's key and its players are told of each stop.

use super::graph::Journey;
use crate::export::markdown_text::{heading, lists, paragraphs};
use crate::language::Topic;
use crate::map::{Feature, Map, role};
use crate::view::Seen;

/// Each list that is not empty, with its name.
pub fn stop_details(journey: &Journey, node: &Feature) -> Vec<(&'static str, String)> {
    let (stop, key) = (node.stop(), |name: &String| {
        journey.letter(name).map_or(name.clone(), |letter| format!("{name} ({letter})"))
    });
    let figures = [("difficulty", stop.difficulty), ("risk", stop.risk), ("reward", stop.reward)];
    let figures = figures
        .iter()
        .filter(|(_, value)| *value > 0)
        .map(|(name, value)| format!("{name} {value}"));
    let facts: Vec<String> = [stop.title().to_lowercase()]
        .into_iter()
        .chain(figures)
        .chain(stop.unknown.then(|| "unknown to players".into()))
        .collect();
    let exits = journey.paths.iter().filter(|(path, _)| path.from.as_ref() == Some(&node.id)).map(
        |(path, link)| {
            let to = journey.nodes[link.to];
            let words = [
                to.label.clone().or(to.name.clone()).or(Some(to.id.clone())),
                path.requires.as_ref().map(|name| format!("with the {}", key(name))),
                (path.secret && !node.secret).then(|| "by a secret way".into()),
                path.note.as_ref().map(|note| format!("({note})")),
            ];
            words.into_iter().flatten().collect::<Vec<_>>().join(" ")
        },
    );
    let lists = [
        ("Stop", facts.join(", ")),
        ("Gives", node.grants.as_ref().map(key).unwrap_or_default()),
        ("Leads to", exits.collect::<Vec<_>>().join("; ")),
    ];
    lists.into_iter().filter(|(_, list)| node.is(role::NODE) && !list.is_empty()).collect()
}

/// The journey as players know it: no secret stops, no words but numbers and the regions' names, and
/// nothing of what is unknown.
pub fn as_rumoured(map: &Map, journey: &Journey) -> Vec<Feature> {
    let mut numbers = 1..;
    let ids: Vec<Option<String>> = journey
        .nodes
        .iter()
        .map(|node| Some(format!("n{}", (!node.secret).then(|| numbers.next())??)))
        .collect();
    let bare = |feature: &Feature| Feature {
        size: feature.size,
        ..Feature::new(&feature.role, feature.geometry.clone())
    };
    let nodes = journey.nodes.iter().zip(&ids).filter_map(|(node, id)| {
        let grants = node.grants.clone().filter(|_| !node.stop().unknown);
        Some(Feature {
            id: id.clone()?,
            label: id.as_ref().map(|id| id[1..].to_owned()),
            grants,
            stop: Some(node.stop().rumoured().into()),
            ..bare(node)
        })
    });
    let paths = journey.paths.iter().filter(|(path, _)| !path.secret).filter_map(|(path, link)| {
        Some(Feature {
            from: Some(ids[link.from].clone()?),
            to: Some(ids[link.to].clone()?),
            requires: path.requires.clone(),
            ..bare(path)
        })
    });
    let land = map.features.iter().filter(|feature| {
        !feature.secret
            && ![role::NODE, role::PATH, role::MARKER].iter().any(|name| feature.is(name))
    });
    nodes
        .chain(paths)
        .chain(land.map(|feature| Feature {
            name: feature.name.clone(),
            at: feature.at,
            ..bare(feature)
        }))
        .collect()
}

/// Each region, and under it the stops that lie there, as Markdown.
pub fn markdown(map: &Seen, journey: &Journey) -> Vec<String> {
    let language = map.language();
    let details = |stop: &Feature| {
        let all = stop_details(journey, stop).into_iter();
        lists(
            all.map(|(name, list)| (language.word(Topic::Charts, name), list)).collect(),
            language,
        )
    };
    let regions: Vec<&Feature> = map.select(role::REGION).collect();
    let home = |stop: &Feature| match stop.stop().rank as usize {
        rank if (1..=regions.len()).contains(&rank) => Some(rank - 1),
        _ => regions
            .iter()
            .position(|region| region.polygon().is_some_and(|area| area.contains(stop.anchor()))),
    };
    // A gate stands on the border, in no region, and so is listed with the stop before it.
    let stops = journey.nodes.iter().scan(None, |last, &stop| {
        *last = home(stop).or(*last);
        Some((stop, *last))
    });
    let markers = map.select(role::MARKER).map(|marker| (marker, home(marker)));
    let homes: Vec<(&Feature, Option<usize>)> = stops.chain(markers).collect();
    let mut blocks = Vec::new();
    for region in [None].into_iter().chain((0..regions.len()).map(Some)) {
        blocks.extend(region.into_iter().flat_map(|index| {
            [format!("## {}", heading(regions[index], language))]
                .into_iter()
                .chain(paragraphs(regions[index]))
        }));
        for &(stop, _) in homes.iter().filter(|own| own.1 == region) {
            blocks.push(format!("### {}", heading(stop, language)));
            blocks.extend(
                paragraphs(stop).chain(Some(details(stop)).filter(|lists| !lists.is_empty())),
            );
        }
    }
    blocks
}
