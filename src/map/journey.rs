//! A journey's stops, and the paths between them.

use super::{Feature, Keys, Link, Map, Routes, role};
use crate::symbol::Symbol;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

choice! {
    /// How a stop bodes, broadly.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    Category as "category" {
        /// It helps.
        Positive = "positive",
        /// It does a little harm.
        Minor = "minor",
        /// It does much harm.
        Major = "major",
    }
}

/// What waits at a node. docs/journeys.md describes the fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stop {
    #[serde(rename = "type")]
    pub sort: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "super::names::choice")]
    pub category: Option<Category>,
    #[serde(skip_serializing_if = "is_default")]
    pub unknown: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub rank: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub difficulty: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub segment: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub risk: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub reward: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Stop {
    /// The radius of a plaque, in cells. A larger stop stands free, as a landmark.
    pub const RADIUS: f64 = 1.6;

    pub fn icon_named(name: &str) -> Result<&'static Symbol> {
        let icons = || {
            Symbol::all().iter().filter(|symbol| {
                symbol.role.as_ref().is_some_and(|own| role::falls_under(own, role::ICON))
            })
        };
        Symbol::of_role(&format!("{}.{}", role::ICON, name.trim().to_ascii_lowercase())).ok_or_else(
            || {
                Error::file(format!("unknown icon `{name}`"))
                    .suggesting(name, icons().map(|icon| icon.name))
            },
        )
    }

    pub fn symbol(&self) -> &'static Symbol {
        Self::icon_named(self.icon.as_deref().unwrap_or("flag"))
            .expect("icons are checked when they are read")
    }

    /// Its type, as a legend writes it.
    pub fn title(&self) -> String {
        crate::phrase::capitalised(if self.sort.is_empty() { "stop" } else { &self.sort })
            .replace(['-', '_'], " ")
    }

    /// What players know of it before they come there.
    pub fn rumoured(&self) -> Self {
        let Self { sort, icon, category, .. } = self.clone();
        match self.unknown {
            true => {
                Self { sort: "unknown".into(), icon: Some("question".into()), ..Self::default() }
            }
            false => Self { sort, icon, category, ..Self::default() },
        }
    }
}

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

    /// The letter that a key and its locks share on the map.
    pub fn letter(&self, key: &str) -> Option<char> {
        ('A'..).nth(index_of(&self.keys, key)?)
    }
}

fn index_of(keys: &[&str], key: &str) -> Option<usize> {
    let key = key.to_lowercase();
    keys.iter().position(|known| known.to_lowercase() == key)
}

impl Map {
    /// `None` for any other kind of map.
    pub(crate) fn journey(&self) -> Option<Journey<'_>> {
        (self.kind == super::Kind::Journey)
            .then(|| Journey::of(self).expect("a map is checked when it is made"))
    }
}
