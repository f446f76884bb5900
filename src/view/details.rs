//! What a full key adds to an entry: its size, its exits and what it holds.

use super::{Entry, Exit};
use crate::Scale;
use crate::map::{Feature, role};
use std::collections::BTreeMap;

/// Each list that is not empty, with its name.
pub fn details(entry: &Entry, exits: &[Exit], scale: Scale) -> Vec<(&'static str, String)> {
    let chamber = entry.chamber;
    if chamber.polygon().is_none() {
        return Vec::new();
    }
    let size = chamber.geometry.bounds().size();
    let mut measures = vec![format!(
        "{} by {}",
        scale.count(size.width.round()),
        scale.length(size.height.round())
    )];
    measures.extend(chamber.headroom.map(|headroom| format!("{} high", scale.height(headroom))));
    measures.extend(chamber.height.map(|height| format!("floor at {}", scale.height(height))));
    let exits: Vec<String> = exits.iter().map(|one| exit(one, chamber, scale)).collect();
    let lists =
        [("Size", measures.join(", ")), ("Exits", exits.join("; ")), ("Holds", contents(entry))];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).collect()
}

fn exit(exit: &Exit, from: &Feature, scale: Scale) -> String {
    let end = |end: &&Feature| match &end.label {
        Some(label) => label.clone(),
        None => if end.is(role::OUTSIDE) { "the outside" } else { "a passage" }.into(),
    };
    let ends: Vec<String> = exit.leads_to.iter().map(end).collect();
    let is_down = exit.leads_to.first().is_some_and(|to| to.height < from.height);
    let slope = |thing: &Feature| {
        format!(
            "{} {}",
            if is_down { "down" } else { "up" },
            scale.height(thing.drop.unwrap_or(0.0))
        )
    };
    let remark = |thing: &&Feature| match thing.role.as_str() {
        role::STEPS => Some(format!("steps {}", slope(thing))),
        role::STAIRS if thing.drop.is_some() => Some(format!("stairs {}", slope(thing))),
        role::STAIRS => Some("stairs".into()),
        role::DOOR => thing.form.map(|form| form.symbol().legend.to_lowercase()),
        role::LEDGE => Some(format!("climb {}", slope(thing))),
        role::POOL => Some("swim".into()),
        _ => thing.symbol().map(|symbol| symbol.legend.to_lowercase()),
    };
    let mut remarks: Vec<String> = exit
        .is_secret
        .then(|| "secret".into())
        .into_iter()
        .chain(exit.things.iter().filter_map(remark))
        .collect();
    remarks.dedup();
    // A maze of corridors leads everywhere, past much that is not in this doorway.
    if ends.len() > 3 {
        return format!("{} to the corridors", exit.side);
    }
    let to = if ends.is_empty() { String::new() } else { format!(" to {}", ends.join(" and ")) };
    let remarks =
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("{}{to}{remarks}", exit.side)
}

fn contents(entry: &Entry) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for symbol in entry.things.iter().filter_map(|thing| thing.symbol()) {
        *counts.entry(symbol.legend.to_lowercase()).or_default() += 1;
    }
    let counted = counts
        .into_iter()
        .map(|(name, count)| if count > 1 { format!("{name} ×{count}") } else { name });
    counted.collect::<Vec<_>>().join(", ")
}
