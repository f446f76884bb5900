//! What a site or a village is told of the world that it lies in.

use crate::geom::{Vec2, compass, heading};
use crate::map::check_note;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// docs/campaigns.md says what each means.
const NAMES: [&str; 15] = [
    "village", "clan", "god", "patron", "names", "lies", "thread", "site", "way", "holders",
    "town", "rumour", "road", "river", "sea",
];
/// Each of these starts a group, which the facts after it belong to.
const GROUPS: [&str; 2] = ["site", "road"];
const MAX_SHARES: usize = 64;
/// In characters, of anything but a whole sentence.
const LONGEST_NAME: usize = 200;

/// Facts that tie a map to others, read from text such as `village=Otter Ford|god=the Grey God`.
///
/// ```
/// use cavegen::Recipe;
///
/// let map = Recipe::cave().ties("village=Otter Ford".parse()?).generate()?;
/// assert!(map.to_json().contains("Otter Ford"));
/// # Ok::<(), cavegen::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ties(Vec<(&'static str, String)>);

/// One of so many equal parts of a list of names, so that maps with different parts have nobody in common.
#[derive(Clone, Copy)]
pub struct Share {
    /// From 0.
    pub index: usize,
    pub of: usize,
}

impl Share {
    pub const ALL: Self = Self { index: 0, of: 1 };

    /// Whether the `item`th of so many is in it. The shares of a short list overlap, so that none is empty.
    pub fn holds(self, item: usize, count: usize) -> bool {
        let parts = self.of.min(count).max(1);
        item % parts == self.index % parts
    }

    fn read(text: &str) -> Option<Self> {
        let (number, of) = text.split_once('/')?;
        let (number, of): (usize, usize) = (number.trim().parse().ok()?, of.trim().parse().ok()?);
        ((1..=of).contains(&number) && of <= MAX_SHARES).then(|| Self { index: number - 1, of })
    }
}

impl Ties {
    /// With one more fact, unless it is empty.
    pub(crate) fn and(mut self, name: &'static str, value: impl ToString) -> Self {
        let value = value.to_string().replace('|', "/");
        self.0.extend((!value.is_empty()).then_some((name, value)));
        self
    }

    /// A fact from before the first group, or from a group that this is.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let first = self.0.chunk_by(|_, next| !GROUPS.contains(&next.0)).next()?;
        first.iter().find(|own| own.0 == name).map(|own| own.1.as_str())
    }

    pub(crate) fn groups(&self, name: &str) -> impl Iterator<Item = Self> {
        let all = self.0.chunk_by(|_, next| !GROUPS.contains(&next.0));
        all.filter(move |group| group[0].0 == name).map(|group| Self(group.into()))
    }

    pub(crate) fn share(&self) -> Share {
        self.get("names").and_then(Share::read).unwrap_or(Share::ALL)
    }

    /// The point of the compass that a fact is.
    pub(crate) fn direction(&self, name: &str) -> Option<Vec2> {
        direction(self.get(name)?)
    }

    pub(crate) fn seaward(&self) -> Option<Vec2> {
        self.direction("sea")
    }
}

fn direction(word: &str) -> Option<Vec2> {
    let mut all = (0..8).map(|turn| heading(f64::from(turn) * std::f64::consts::FRAC_PI_4));
    all.find(|&way| compass(way).eq_ignore_ascii_case(word))
}

impl FromStr for Ties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        check_note("text of the ties", text).map_err(|error| Error::option(error.to_string()))?;
        let fact = |typed: &str| {
            let fault = |cause: &str, hint: &str| {
                Error::option(format!("`{}` {cause}", typed.trim())).with_hint(hint)
            };
            let (name, value) = typed
                .split_once('=')
                .ok_or_else(|| fault("is not a tie", "write name=value, and part them with |"))?;
            let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
            let known = NAMES.into_iter().find(|own| own.eq_ignore_ascii_case(name.trim()));
            let name = known.ok_or_else(|| {
                Error::option(format!("unknown tie `{}`", name.trim()))
                    .suggesting(name.trim(), NAMES)
            })?;
            match name {
                _ if value.is_empty() => Err(fault("has no value", "give one, or leave it out")),
                "names" if Share::read(&value).is_none() => {
                    Err(fault("is not a share", "write it like names=2/7, of up to 64"))
                }
                "sea" if direction(&value).is_none() => {
                    Err(fault("is not a direction", "write it like sea=north-east"))
                }
                "lies" | "thread" | "rumour" => Ok((name, value)),
                _ if value.chars().count() > LONGEST_NAME => Err(Error::option(format!(
                    "the tie `{name}` is longer than the limit of {LONGEST_NAME} characters"
                ))),
                _ => Ok((name, value)),
            }
        };
        text.split('|')
            .filter(|own| !own.trim().is_empty())
            .map(fact)
            .collect::<Result<_>>()
            .map(Self)
    }
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts: Vec<String> =
            self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&facts.join("|"))
    }
}

typed_by_parsing!(Ties);
