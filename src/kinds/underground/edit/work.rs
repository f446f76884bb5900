//! A map in the middle of a change, and the steps that most changes share.

use super::Editor;
use crate::geom::{Point, Polygon, Rect, has_hairline, largest, solder, storable, union, weld};
use crate::map::{Feature, Spaces, role, statements};
use crate::seed::Seed;
use crate::{Error, ErrorKind, Map, Result};
use std::collections::{BTreeMap, BTreeSet};

/// In square cells. A smaller piece that a cut leaves over is rock.
pub const SCRAP: f64 = 0.3;

/// A feature's index holds until one is deleted.
#[derive(Clone)]
pub struct Work<'a> {
    pub editor: &'a Editor,
    pub map: Map,
    pub seed: Seed,
    /// Where the GM has pointed for a way out to end.
    pub aim: Option<Point>,
    pub warnings: Vec<String>,
    /// The ground as it was when things were last [tidied](Self::tidy).
    pub tidied: Vec<Feature>,
    /// Every id that the map has had. A new feature takes none, lest a note about an old one seem true of it.
    ids: BTreeSet<String>,
    /// For each stem of an id, the count that was given last.
    counts: BTreeMap<String, usize>,
}

pub fn refusal(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsatisfiable, cause)
}

/// A point on a feature, found more quickly than its middle.
pub fn spot(feature: &Feature) -> Point {
    let inside = |area: &Polygon| Some(area.centroid()).filter(|&centre| area.contains(centre));
    feature.polygon().and_then(inside).unwrap_or_else(|| feature.geometry.middle())
}

pub fn by_id(features: &[Feature]) -> BTreeMap<&str, &Feature> {
    features.iter().map(|own| (own.id.as_str(), own)).collect()
}

/// Whether the GM has written anything on it.
pub fn has_own_words(feature: &Feature) -> bool {
    let mut texts = feature.note.iter().chain(&feature.aloud);
    texts.any(|text| !statements::own_words(text).trim().is_empty())
}

/// What a message calls it.
pub fn title(feature: &Feature) -> String {
    match (&feature.label, feature.symbol()) {
        (Some(label), _) if feature.is(role::CHAMBER) => format!("room {label}"),
        _ if feature.is(role::OUTSIDE) => "the outside".into(),
        (_, Some(symbol)) => format!("the {}", symbol.name.replace('-', " ")),
        _ => format!("the {}", feature.role.rsplit('.').next().unwrap_or_default()),
    }
}

impl<'a> Work<'a> {
    pub fn new(editor: &'a Editor, map: Map, seed: Seed) -> Self {
        let ids = map.features.iter().map(|own| own.id.clone()).collect();
        let tidied = map.features.iter().filter(|own| own.is_ground()).cloned().collect();
        Self {
            editor,
            map,
            seed,
            aim: None,
            warnings: Vec::new(),
            tidied,
            ids,
            counts: BTreeMap::new(),
        }
    }

    /// The chamber with this number.
    pub fn room(&self, number: &str) -> Result<usize> {
        let number = number.trim();
        let is_it = |own: &Feature| {
            own.is(role::CHAMBER)
                && own.label.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(number))
        };
        let found = self.indices(is_it);
        let numbers = || {
            Vec::from_iter(self.map.select(role::CHAMBER).filter_map(|own| own.label.as_deref()))
        };
        match (&found[..], &numbers()[..]) {
            (&[room], _) => Ok(room),
            ([_, _, ..], _) => {
                Err(Error::option(format!("several rooms have the number {number}"))
                    .with_hint("‘renumber’ the map first"))
            }
            (_, all @ [first, .., last]) => {
                let hint = match all.len() {
                    ..=30 => format!("its rooms are {}", all.join(", ")),
                    _ => format!("its rooms run from {first} to {last}"),
                };
                Err(Error::option(format!("the map has no room {number}")).with_hint(hint))
            }
            _ => Err(Error::option(format!("the map has no room {number}"))),
        }
    }

    pub fn find(&self, id: &str) -> Result<usize> {
        let found = self.map.features.iter().position(|own| own.id == id);
        found.ok_or_else(|| Error::option(format!("the map has nothing with the id `{id}`")))
    }

    pub fn indices(&self, test: impl Fn(&Feature) -> bool) -> Vec<usize> {
        (0..self.map.features.len()).filter(|&index| test(&self.map.features[index])).collect()
    }

    pub fn feature(&self, index: usize) -> &Feature {
        &self.map.features[index]
    }

    /// The outline of a piece of ground.
    pub fn floor(&self, index: usize) -> &Polygon {
        self.map.features[index].polygon().expect("ground is a polygon")
    }

    /// The pieces of ground whose bounds meet `area`.
    pub fn ground_in(&self, area: Rect) -> Vec<usize> {
        self.indices(|own| own.is_ground() && own.geometry.bounds().overlaps(area))
    }

    /// The ground at `point`: a chamber before anything else.
    pub fn space_at(&self, point: Point) -> Option<usize> {
        Spaces::of(&self.map).at(point).min_by_key(|&space| !self.feature(space).is(role::CHAMBER))
    }

    /// All that lies on a piece of ground, and mostly on no other.
    pub fn things_in(&self, space: usize) -> Vec<usize> {
        let (floor, area) = (self.floor(space), self.floor(space).bounds().inflate(1.0, 1.0));
        self.indices(|own| {
            let is_thing = !own.is_ground() && !own.is(role::ROUTE);
            is_thing && area.contains_rect(own.geometry.bounds()) && floor.contains(spot(own))
        })
    }

    pub fn add(&mut self, mut feature: Feature) -> usize {
        let stem = feature.role.rsplit('.').next().unwrap_or_default();
        let count = self.counts.entry(stem.into()).or_default();
        while feature.id.is_empty() || !self.ids.insert(feature.id.clone()) {
            *count += 1;
            feature.id = format!("{stem}{count}");
        }
        self.map.features.push(feature);
        self.map.features.len() - 1
    }

    pub fn add_all(&mut self, features: impl IntoIterator<Item = Feature>) {
        for feature in features {
            self.add(feature);
        }
    }

    pub fn delete(&mut self, indices: impl IntoIterator<Item = usize>) {
        let (gone, mut index): (BTreeSet<usize>, _) = (indices.into_iter().collect(), 0..);
        self.map.features.retain(|_| !index.next().is_some_and(|own| gone.contains(&own)));
    }

    /// Adds a piece of ground that has been cut to fit its neighbours.
    pub fn add_ground(&mut self, feature: Feature) -> usize {
        let index = self.add(feature);
        self.weld(index);
        index
    }

    /// Gives a piece of ground the largest of `pieces`, and makes passages of the rest. With none, it is left as it
    /// was, for the caller to delete.
    pub fn reshape(&mut self, space: usize, pieces: Vec<Polygon>) -> Option<()> {
        let mut pieces: Vec<Polygon> = pieces.iter().flat_map(storable).collect();
        pieces.retain(|piece| piece.area() > SCRAP);
        pieces.sort_by(|a, b| a.area().total_cmp(&b.area()));
        self.map.features[space].geometry = pieces.pop()?.into();
        self.weld(space);
        for piece in pieces {
            self.add_ground(self.feature(space).part(piece));
        }
        Some(())
    }

    fn weld(&mut self, space: usize) {
        let near = self.ground_in(self.floor(space).bounds().inflate(0.05, 0.05));
        for other in near.into_iter().filter(|&other| other != space) {
            let (mut new, mut old) = (self.floor(space).clone(), self.floor(other).clone());
            weld(&mut new, &mut old);
            if [&new, &old].iter().all(|own| own.rounded().as_ref() == Some(own)) {
                self.map.features[space].geometry = new.into();
                self.map.features[other].geometry = old.into();
            }
            // Where their corners cannot be shared, the new one laps over the old.
            let (new, old) = (self.floor(space), self.floor(other));
            if has_hairline(new, old)
                && let Some(lapped) = largest(union(solder(new, old).iter().chain([new])))
                    .and_then(|own| own.rounded().or_else(|| own.tidied()))
            {
                self.map.features[space].geometry = lapped.into();
            }
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}
