//! The lowest level of pattern: what may wait at one stop.

use super::{cited, each, folded, line, ranks, unknown, weight};
use crate::Result;
use crate::kinds::journey::graph::Journey;
use crate::map::{Category, Stop, check_line, check_note};
use crate::toml_reader::{Entry, Table};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

choice! {
    /// A stop that every route passes, outside any segment.
    Place as "place" {
        /// The first.
        Start = "start",
        /// The last of each rank but the last.
        Gate = "gate",
        /// The last of all.
        Boss = "boss",
    }
}

pub struct Node {
    pub name: String,
    pub category: Category,
    /// With its name, its category and its place.
    pub tags: Vec<String>,
    pub icon: String,
    pub weight: f64,
    /// At the first difficulty.
    pub risk: f64,
    pub reward: f64,
    pub ranks: RangeInclusive<usize>,
    /// Each of these three has its citation.
    pub no_repeats: Option<String>,
    pub most: Option<(usize, String)>,
    /// With whether each node will do.
    pub after: Option<(Vec<bool>, String)>,
    /// The chance that players see only a question mark.
    pub unknown: f64,
    pub is_key: bool,
    pub place: Option<Place>,
    /// Names, each with its note.
    pub texts: Vec<(String, String)>,
}

impl Node {
    /// Reads every node of a section. One may come `after` another that is written later.
    pub fn read_all(section: &Table) -> Result<Vec<Self>> {
        let (mut nodes, afters): (Vec<Self>, Vec<_>) =
            each(section, Journey::MAX_TYPES, Self::read)?.into_iter().unzip();
        for (index, after) in afters.into_iter().enumerate() {
            let path = format!("nodes.{}.after", nodes[index].name);
            nodes[index].after = after
                .map(|entry| Ok((matching(&entry, &nodes)?, cited(&path, &entry))))
                .transpose()?;
        }
        Ok(nodes)
    }

    fn read(entry: &Entry) -> Result<(Self, Option<Entry>)> {
        let (mut table, name) = (entry.table()?, entry.key.trim());
        let cite = |own: &Entry| cited(&format!("nodes.{name}.{}", own.key), own);
        let (place, category) = (
            table.take("place").map(|entry| entry.named()).transpose()?,
            table.require("category")?,
        );
        let words = folded(category.text()?).replace("negative", "");
        let category: Category = words.trim_matches(['-', '_', ' ']).parse().map_err(|_| {
            unknown(
                &category,
                "category is called",
                category.text().unwrap_or_default(),
                Category::ALL.iter().map(|one| one.name()).collect(),
            )
        })?;
        let (icon, risk, reward) = match category {
            _ if place == Some(Place::Start) => ("signpost", 0.0, 0.0),
            Category::Positive => ("star", 0.0, 10.0),
            Category::Minor => ("swords", 10.0, 5.0),
            Category::Major => ("skull", 30.0, 20.0),
        };
        let icon = match (table.take("icon"), place) {
            (Some(entry), _) => {
                Stop::icon_named(entry.text()?).map_err(|error| entry.origin.blame(error))?.name
            }
            (None, Some(Place::Gate)) => "gatehouse",
            (None, Some(Place::Boss)) => "castle",
            _ => icon,
        };
        let own = [
            Some(name),
            Some(category.name()),
            (category != Category::Positive).then_some("negative"),
            place.map(Place::name),
        ];
        let tags = table
            .take("tags")
            .map_or(Ok(Vec::new()), |entry| entry.items().iter().map(line).collect())?;
        let text = |entry: &Entry| {
            check_line("name", &entry.key).map_err(|cause| entry.origin.error(cause))?;
            check_note("note", entry.text()?).map_err(|error| entry.origin.blame(error))?;
            Ok((entry.key.clone(), entry.text()?.to_owned()))
        };
        let node = Self {
            name: name.to_owned(),
            category,
            tags: own
                .into_iter()
                .flatten()
                .chain(tags.iter().map(String::as_str))
                .map(folded)
                .collect(),
            icon: icon.to_owned(),
            weight: weight(&mut table)?,
            risk: table.number("risk", risk, 0.0..=1e5)?,
            reward: table.number("reward", reward, 0.0..=1e5)?,
            ranks: ranks(&mut table)?,
            no_repeats: table
                .take("repeats")
                .map(|entry| Ok((!entry.switch()?).then(|| cite(&entry))))
                .transpose()?
                .flatten(),
            most: table
                .take("most")
                .map(|entry| Ok((entry.whole(&(0.0..=1000.0))?, cite(&entry))))
                .transpose()?,
            after: None,
            unknown: table.number("unknown", 0.0, 0.0..=1.0)?,
            is_key: table.switch("key", false)?,
            place,
            texts: table.section("texts")?.entries.iter().map(text).collect::<Result<_>>()?,
        };
        let after = table.take("after");
        table.finish().map(|()| (node, after))
    }
}

/// Whether each node has all the tags that the words of `entry` name.
pub fn matching(entry: &Entry, nodes: &[Node]) -> Result<Vec<bool>> {
    let (text, known): (_, BTreeSet<&str>) = (
        folded(entry.text()?),
        nodes.iter().flat_map(|node| &node.tags).map(String::as_str).collect(),
    );
    // A name may have spaces in it.
    let words: Vec<&str> = if known.contains(text.as_str()) || text.is_empty() {
        vec![&text]
    } else {
        text.split_whitespace().collect()
    };
    match words.iter().find(|word| !known.contains(**word)) {
        Some(word) => Err(unknown(
            entry,
            "node has the name, category or tag",
            word,
            known.into_iter().collect(),
        )),
        None => Ok(nodes
            .iter()
            .map(|node| words.iter().all(|word| node.tags.iter().any(|tag| tag == word)))
            .collect()),
    }
}
