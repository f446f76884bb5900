//! A journey's stops and the paths between them, as a graph.

use super::routes::{Keys, Link, Routes};
use crate::map::{Feature, role};
use crate::{Error, Map, Result};
use std::collections::BTreeMap;

pub struct Journey<'a> {
    pub nodes: Vec<&'a Feature>,
    /// Each with the nodes that it joins.
    pub paths: Vec<(&'a Feature, Link)>,
    /// Those that a path requires, public ones first.
    pub keys: Vec<&'a str>,
    pub routes: Routes,
}

impl<'a> Journey<'a> {
    pub const MAX_STOPS: usize = 800;
    pub const MAX_TYPES: usize = 100;
    /// Each has a letter.
    pub const MAX_KEYS: usize = 26;

    pub fn of(map: &'a Map) -> Result<Self> {
        let (nodes, mut paths): (Vec<_>, Vec<_>) =
            (map.select(role::NODE).collect(), map.select(role::PATH).collect());
        let indices: BTreeMap<&str, usize> =
            nodes.iter().map(|node| node.id.as_str()).zip(0..).collect();
        let mut keys: Vec<&str> = Vec::new();
        paths.sort_by_key(|path| path.secret);
        for key in paths.iter().filter_map(|path| path.requires.as_deref()) {
            if keys.len() <= Self::MAX_KEYS && index_of(&keys, key).is_none() {
                keys.push(key);
            }
        }
        let types: std::collections::BTreeSet<_> =
            nodes.iter().map(|node| &node.stop().sort).collect();
        let limits = [
            ("nodes", nodes.len(), Self::MAX_STOPS),
            ("paths", paths.len(), 4 * Self::MAX_STOPS),
            ("keys", keys.len(), Self::MAX_KEYS),
            ("types of stop", types.len(), Self::MAX_TYPES),
        ];
        if let Some((name, _, most)) = limits.iter().find(|(_, count, most)| count > most) {
            return Err(Error::file(format!(
                "the journey has more than the limit of {most} {name}"
            )));
        }
        let bit = |key: &Option<String>| -> Keys {
            key.as_deref().and_then(|key| index_of(&keys, key)).map_or(0, |index| 1 << index)
        };
        let link = |path: &'a Feature| {
            let end = |id: &Option<String>, name: &str| {
                id.as_deref().and_then(|id| indices.get(id).copied()).ok_or_else(|| {
                    Error::file(format!("the \"{name}\" of `{}` is not the id of a node", path.id))
                        .with_hint("name another node, or delete the path")
                })
            };
            Ok((
                path,
                Link {
                    from: end(&path.from, "from")?,
                    to: end(&path.to, "to")?,
                    needs: bit(&path.requires),
                },
            ))
        };
        let paths: Vec<(&Feature, Link)> = paths.into_iter().map(link).collect::<Result<_>>()?;
        let (grants, links): (Vec<_>, Vec<_>) = (
            nodes.iter().map(|node| bit(&node.grants)).collect(),
            paths.iter().map(|path| path.1).collect(),
        );
        Ok(Self { routes: Routes::new(&grants, &links)?, nodes, paths, keys })
    }

    /// For a map that has passed validation.
    pub fn of_valid(map: &'a Map) -> Self {
        Self::of(map).expect("a map is checked when it is made")
    }

    /// The letter that a key and its locks share on the map.
    pub fn letter(&self, key: &str) -> Option<char> {
        ('A'..).nth(index_of(&self.keys, key)?)
    }
}

fn index_of(keys: &[&str], key: &str) -> Option<usize> {
    let key = key.to_lowercase();
    keys.iter().position(|known| known.to_lowercase() == key)
}
