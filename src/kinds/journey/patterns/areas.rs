//! The top level of pattern: the shape of one whole rank.

use super::{Segment, cited, folded, ranks, unknown, weight};
use crate::Result;
use crate::map::Country;
use crate::toml_reader::Entry;
use std::ops::RangeInclusive;

const MAX_STRETCHES: usize = 8;

pub struct Area {
    pub ranks: RangeInclusive<usize>,
    pub weight: f64,
    pub countries: Vec<&'static Country>,
    pub stretches: Vec<Stretch>,
}

/// Branches that run side by side, for one step of difficulty or two.
pub struct Stretch {
    pub citation: String,
    pub branches: [usize; 2],
    /// In stops, for each step.
    pub length: usize,
    pub steps: usize,
    pub segments: Vec<usize>,
    pub side: Option<Side>,
}

/// One more branch, which is locked or else secret.
pub struct Side {
    pub citation: String,
    pub is_locked: bool,
    pub chance: f64,
    pub segments: Vec<usize>,
}

impl Area {
    pub fn read(entry: &Entry, segments: &[Segment]) -> Result<Self> {
        let mut table = entry.table()?;
        let (stretches, path) = (table.require("stretches")?, format!("areas.{}", entry.key));
        if !(1..=MAX_STRETCHES).contains(&stretches.items().len()) {
            return Err(stretches
                .origin
                .error(format!("an area needs from 1 to {MAX_STRETCHES} stretches")));
        }
        let country = |entry: &Entry| {
            Country::named(entry.text()?).map_err(|error| entry.origin.blame(error))
        };
        let area = Self {
            ranks: ranks(&mut table)?,
            weight: weight(&mut table)?,
            countries: table
                .take("country")
                .map_or(Ok(Vec::new()), |entry| entry.items().iter().map(country).collect())?,
            stretches: stretches
                .items()
                .iter()
                .map(|entry| Stretch::read(entry, &path, segments))
                .collect::<Result<_>>()?,
        };
        table.finish().map(|()| area)
    }
}

impl Stretch {
    pub fn of_one(segment: usize, citation: String) -> Self {
        Self {
            citation,
            branches: [1; 2],
            length: 1,
            steps: 1,
            segments: vec![segment],
            side: None,
        }
    }

    pub fn stops(&self) -> usize {
        self.length * self.steps
    }

    fn read(entry: &Entry, path: &str, segments: &[Segment]) -> Result<Self> {
        let mut table = entry.table()?;
        let mut stretch = Self {
            citation: cited(&format!("a stretch of {path}"), entry),
            branches: table
                .take("branches")
                .map_or(Ok([1; 2]), |entry| entry.limits(|item| item.whole(&(1.0..=6.0))))?,
            length: table.require("length")?.whole(&(1.0..=8.0))?,
            steps: table.take("steps").map_or(Ok(1), |entry| entry.whole(&(1.0..=2.0)))?,
            segments: Vec::new(),
            side: None,
        };
        stretch.segments = stretch.choices(&table.require("segments")?, segments)?;
        let chance = table.number("chance", 1.0, 0.0..=1.0)?;
        for (key, is_locked) in [("locked", true), ("secret", false)] {
            let Some(entry) = table.take(key) else { continue };
            let side = Side {
                citation: cited(&format!("the {key} branch of {path}"), &entry),
                is_locked,
                chance,
                segments: stretch.choices(&entry, segments)?,
            };
            if stretch.side.replace(side).is_some() {
                return Err(entry
                    .origin
                    .error("a stretch can have a locked branch or a secret one, not both")
                    .with_hint("move one to another stretch"));
            }
        }
        table.finish().map(|()| stretch)
    }

    /// The segments that `list` names, which must each last just as long as the stretch's steps.
    fn choices(&self, list: &Entry, segments: &[Segment]) -> Result<Vec<usize>> {
        let choice = |entry: &Entry| {
            let name = entry.text()?;
            let index = segments.iter().position(|segment| folded(&segment.name) == folded(name));
            let index = index.ok_or_else(|| {
                unknown(
                    entry,
                    "segment is called",
                    name,
                    segments.iter().map(|segment| segment.name.as_str()).collect(),
                )
            })?;
            let Segment { slots, step_after, citation, .. } = &segments[index];
            let (cause, hint) = match (self.steps, step_after) {
                _ if slots.len() != self.stops() => (
                    format!("has {} stops, and this stretch takes {}", slots.len(), self.stops()),
                    "a segment lasts one step of difficulty, or with steps = 2 two of them",
                ),
                (2, None) => (
                    "spans two steps of difficulty, and does not say where the second begins"
                        .into(),
                    "give it step-after, with the number of stops before that",
                ),
                (1, Some(_)) => (
                    "has a step of difficulty in it, and this stretch has none".into(),
                    "delete its step-after, or halve the stretch's length and give it steps = 2",
                ),
                _ => return Ok(index),
            };
            Err(entry.origin.error(format!("{citation} {cause}")).with_hint(hint))
        };
        if list.items().is_empty() {
            return Err(list.origin.error(format!("`{}` must name a segment", list.key)));
        }
        list.items().iter().map(choice).collect()
    }
}
