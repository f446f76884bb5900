//! The middle level of pattern: one whole branch, in broad categories.

use super::nodes::{Node, Place, matching};
use super::{cited, weight};
use crate::Result;
use crate::map::Category;
use crate::toml_reader::Entry;

choice! {
    /// How a segment's stops are ordered, within each step of difficulty.
    Order as "order" {
        /// As they are listed.
        Written = "written",
        /// At random.
        Any = "any",
        /// At random, but every negative stop before every positive one.
        BadFirst = "bad-first",
        /// The reverse.
        GoodFirst = "good-first",
    }
}

pub struct Segment {
    pub name: String,
    pub citation: String,
    pub slots: Vec<Slot>,
    pub order: Order,
    /// How many of its stops come before its own step of difficulty, if it has one.
    pub step_after: Option<usize>,
    pub weight: f64,
}

pub struct Slot {
    pub is_bad: bool,
    /// Those that may fill it.
    pub nodes: Vec<usize>,
}

impl Segment {
    pub fn read(entry: &Entry, nodes: &[Node]) -> Result<Self> {
        let mut table = entry.table()?;
        let mut limit = |key| {
            table.take(key).map_or(Ok(vec![true; nodes.len()]), |entry| matching(&entry, nodes))
        };
        let allowed = [limit("rewards")?, limit("dangers")?];
        let is_bad = |&node: &usize| nodes[node].category != Category::Positive;
        let slot = |entry: &Entry| {
            let (text, matches) = (entry.text()?, matching(entry, nodes)?);
            let own: Vec<usize> = (0..nodes.len())
                .filter(|node| {
                    matches[*node]
                        && nodes[*node].place.is_none()
                        && allowed[usize::from(is_bad(node))][*node]
                })
                .collect();
            match own.first().map(is_bad) {
                None => Err(entry.origin.error(format!("no node can be `{text}` in this segment")).with_hint("a node needs all of those tags, any that `rewards` or `dangers` name, and no `place`")),
                Some(first) if own.iter().any(|node| is_bad(node) != first) => Err(entry.origin.error(format!("`{text}` could be positive or negative")).with_hint(format!("give its category too, as in \"positive {text}\""))),
                Some(is_bad) => Ok(Slot { is_bad, nodes: own }),
            }
        };
        let slots: Vec<Slot> =
            table.require("stops")?.items().iter().map(slot).collect::<Result<_>>()?;
        let segment = Self {
            name: entry.key.clone(),
            citation: cited(&format!("segments.{}", entry.key), entry),
            order: table.take("order").map_or(Ok(Order::Written), |entry| entry.named())?,
            step_after: table
                .take("step-after")
                .map(|entry| entry.whole(&(1.0..=slots.len() as f64 - 1.0)))
                .transpose()?,
            weight: weight(&mut table)?,
            slots,
        };
        table.finish().map(|()| segment)
    }

    pub fn of_place(place: Place, nodes: &[Node]) -> Self {
        let nodes = (0..nodes.len()).filter(|&node| nodes[node].place == Some(place)).collect();
        Self {
            name: place.to_string(),
            citation: format!("place = \"{place}\""),
            slots: vec![Slot { is_bad: false, nodes }],
            order: Order::Written,
            step_after: None,
            weight: 1.0,
        }
    }
}
