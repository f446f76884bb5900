//! The nodes and paths of a draft as features, with their numbers, names, notes and keys.

use super::draft::Draft;
use super::patterns::Book;
use super::routes::Keys;
use crate::map::{Feature, Stop, role};
use crate::seed::Seed;

/// A node for each stop and a path for each link. They have no geometry yet.
pub fn nodes(book: &Book, draft: &Draft, seed: Seed) -> [Vec<Feature>; 2] {
    let (skeleton, dice) = (draft.skeleton, &mut seed.dice());
    let mut names: Vec<String> = book.keys.clone();
    names.sort();
    names.dedup();
    dice.shuffle(&mut names);
    let key = |keys: Keys| {
        let index = (keys != 0).then(|| keys.trailing_zeros() as usize)?;
        let spare = ('A'..='Z')
            .cycle()
            .zip(0..)
            .map(|(letter, count)| format!("key {letter}{}", "+".repeat(count / 26)))
            .filter(|name| !names.contains(name));
        names.get(index).cloned().or_else(|| spare.clone().nth(index))
    };
    // Secret stops take the last numbers, so that the others leave no gap.
    let mut order: Vec<usize> = (0..draft.stops.len()).collect();
    order.sort_by_key(|&stop| skeleton.branch_of(stop).is_secret());
    let mut numbers = vec![0; order.len()];
    order.iter().zip(1..).for_each(|(&stop, number)| numbers[stop] = number);

    let (mut unused, mut nodes, mut fork) = (vec![Vec::new(); book.nodes.len()], Vec::new(), 0);
    for stretch in &skeleton.stretches {
        fork += usize::from(stretch.len() > 1);
        for (index, letter) in stretch.clone().zip('a'..) {
            let branch = &skeleton.branches[index];
            for (stop, pick) in branch.stops.clone().map(|stop| (stop, draft.stops[stop])) {
                let (node, texts) = (&book.nodes[pick.node], &mut unused[pick.node]);
                if texts.is_empty() {
                    *texts = node.texts.clone();
                    dice.shuffle(texts);
                }
                let own = Stop {
                    sort: node.name.clone(),
                    icon: Some(node.icon.clone()),
                    category: Some(node.category),
                    unknown: dice.chance(node.unknown) && !branch.is_secret(),
                    rank: branch.rank as u32,
                    difficulty: pick.difficulty as u32,
                    branch: (stretch.len() > 1).then(|| format!("{fork}{letter}")),
                    segment: branch
                        .place
                        .is_none()
                        .then(|| book.segments[draft.segments[index]].name.clone()),
                    risk: pick.risk as u32,
                    reward: pick.reward as u32,
                };
                let (name, note) = texts.pop().unwrap_or_else(|| (own.title(), String::new()));
                nodes.push(Feature {
                    id: format!("n{}", numbers[stop]),
                    role: role::NODE.into(),
                    secret: branch.is_secret(),
                    label: Some(numbers[stop].to_string()),
                    name: Some(name),
                    note: Some(note).filter(|note| !note.is_empty()),
                    grants: key(branch.grants).filter(|_| node.is_key),
                    stop: Some(own.into()),
                    ..Feature::default()
                });
            }
        }
    }
    let paths = skeleton.links.iter().map(|link| Feature {
        id: format!("p{}-{}", numbers[link.from], numbers[link.to]),
        role: role::PATH.into(),
        secret: nodes[link.from].secret || nodes[link.to].secret,
        from: Some(nodes[link.from].id.clone()),
        to: Some(nodes[link.to].id.clone()),
        requires: key(link.needs),
        ..Feature::default()
    });
    let paths = paths.collect();
    [nodes, paths]
}
