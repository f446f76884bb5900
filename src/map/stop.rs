//! What a node of a journey stores.

use super::role;
use crate::art::Symbol;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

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
