//! What the legend of a journey explains.

use super::chart;
use super::graph::Journey;
use crate::geom::Point;
use crate::map::{Feature, role};
use crate::phrase::capitalised;
use crate::view::Swatch;
use std::collections::BTreeSet;

pub fn swatches(own: &Journey) -> Vec<Swatch> {
    let mut nodes = own.nodes.clone();
    nodes.sort_by_key(|node| {
        (node.size.is_some(), node.stop().category.map_or(usize::MAX, |category| category as usize))
    });
    let (mut swatches, mut seen) = (Vec::new(), BTreeSet::new());
    let swatch = |text: String, features| Swatch { text, features, ..Swatch::default() };
    for node in nodes {
        if seen.insert((&node.stop().sort, &node.stop().icon)) {
            let title = node.stop().title();
            let is_repeat = swatches.iter().any(|other: &Swatch| other.text == title);
            swatches.push(swatch(
                if is_repeat { format!("{title} ({})", node.stop().symbol().name) } else { title },
                chart::emblem(node, Point::ZERO, if node.size.is_some() { 0.95 } else { 0.8 }),
            ));
        }
    }
    let tag = |text: char| {
        vec![Feature { label: Some(text.into()), ..Feature::new(role::TAG, Point::ZERO) }]
    };
    let lock = vec![chart::upright("waymark.padlock", Point::ZERO, 0.85)];
    swatches.extend(own.keys.first().map(|_| swatch("Needs its key".into(), lock)));
    swatches.extend(
        own.keys.iter().zip('A'..).map(|(key, letter)| swatch(capitalised(key), tag(letter))),
    );
    swatches.extend(
        own.nodes
            .iter()
            .any(|node| node.stop().unknown)
            .then(|| swatch("Players see “?”".into(), tag('?'))),
    );
    swatches.extend(own.paths.iter().any(|(path, _)| path.secret).then(|| Swatch {
        line: Some(role::SECRET_PATH),
        ..swatch("Secret way".into(), Vec::new())
    }));
    swatches
}
