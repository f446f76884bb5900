//! What a site's key says of the whole place, apart from its hook and its rooms.

use super::{check_line, check_note};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Of each list.
const MAX_ITEMS: usize = 200;

/// The fields are those of the saved map, which docs/saved-map.md describes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adventure {
    /// What the place was, who holds it, what they want, and what comes of that.
    pub situation: Option<String>,
    pub roster: Vec<Member>,
    /// What each party does when the alarm is raised.
    pub alarm: Vec<String>,
    pub rumours: Vec<Rumour>,
    pub wilds: Vec<Wilds>,
}

/// A world's table of encounters on one sort of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wilds {
    pub terrain: String,
    pub encounters: Vec<String>,
}

/// A row of the roster: one person, or all of a sort.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub name: String,
    #[serde(default)]
    pub posts: Vec<Post>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub danger: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub morale: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tactics: String,
    /// For the GM's own rules, with its line breaks.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stats: String,
}

/// How many are in the chamber with this id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    pub room: String,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rumour {
    pub text: String,
    #[serde(rename = "true")]
    pub is_true: bool,
}

impl Adventure {
    pub(crate) fn check_counts(&self) -> Result<()> {
        let lists = [
            ("roster", self.roster.len()),
            ("alarm", self.alarm.len()),
            ("rumours", self.rumours.len()),
            ("wilds", self.wilds.iter().map(|own| own.encounters.len().max(1)).sum()),
        ];
        if let Some((name, _)) = lists.iter().find(|(_, count)| *count > MAX_ITEMS) {
            return Err(Error::file(format!(
                "\"{name}\" has more than the limit of {MAX_ITEMS} rows"
            )));
        }
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_counts()?;
        self.situation.iter().try_for_each(|text| check_note("situation", text))?;
        self.alarm.iter().try_for_each(|text| check_note("alarm", text))?;
        self.rumours.iter().try_for_each(|rumour| check_note("rumour", &rumour.text))?;
        for Wilds { terrain, encounters } in &self.wilds {
            check_line("terrain", terrain).map_err(Error::file)?;
            encounters.iter().try_for_each(|text| check_note("encounter", text))?;
        }
        self.roster.iter().try_for_each(|member| {
            let rooms = member.posts.iter().map(|post| &post.room);
            for text in rooms.chain([&member.name]) {
                check_line("roster", text).map_err(Error::file)?;
            }
            let Member { danger, morale, tactics, stats, .. } = member;
            [danger, morale, tactics, stats].iter().try_for_each(|text| check_note("roster", text))
        })
    }
}
