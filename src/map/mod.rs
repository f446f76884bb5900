//! A map: validated features, with no word on how they look.

mod adventure;
mod battlefield;
mod biome;
mod country;
mod feature;
mod generated;
mod geometry;
mod grids;
mod kind;
mod links;
mod loose_ends;
mod measures;
mod names;
pub mod role;
mod scale;
mod size;
mod spaces;
pub mod statements;
mod stop;
mod validate;

pub use adventure::{Adventure, Member, Post, Rumour, Wilds};
pub use battlefield::{Battlefield, Ground, Plot, Theme, tiles_along};
pub use biome::Biome;
pub use country::{Country, Sowing};
pub use feature::{DoorForm, Feature, Rank};
pub use generated::{Bearings, Generated};
pub use geometry::Geometry;
pub use grids::{Grids, Show};
pub use kind::Kind;
pub use links::Links;
pub use scale::Scale;
pub use size::Size;
pub use spaces::Spaces;
pub use stop::{Category, Stop};
pub use validate::{Fault, check_line, check_note, is_unwritable};

use crate::geom::{Hexes, Rect};
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A generated or loaded map. It stores its geometry, and is never regenerated.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) kind: Kind,
    pub(crate) title: String,
    /// What brings the party here.
    pub(crate) hook: Option<String>,
    /// A table of wandering encounters.
    pub(crate) encounters: Vec<String>,
    pub(crate) adventure: Adventure,
    /// `None` if no key has been generated for it, or the first release did that.
    pub(crate) generated: Option<Generated>,
    pub(crate) scale: Scale,
    /// The area drawn, in cells. It is stored so that hiding a feature moves nothing on the page.
    pub(crate) frame: Rect,
    /// The characters of key that a sheet keeps room for, so that editing a note moves nothing.
    pub(crate) key_room: Option<u32>,
    /// Whether the GM has turned it, so that no sheet turns it again to suit the page.
    pub(crate) is_upright: bool,
    /// The options that made the map.
    pub(crate) recipe: BTreeMap<String, String>,
    pub(crate) features: Vec<Feature>,
    /// Only a world has them.
    pub(crate) grids: Option<Arc<Grids>>,
    /// Only a skirmish map has one.
    pub(crate) field: Option<Arc<Battlefield>>,
}

impl Map {
    /// A map with no words.
    pub(crate) fn new(kind: Kind, frame: Rect, features: Vec<Feature>) -> Self {
        let (title, hook, encounters, adventure, scale, recipe, key_room) = Default::default();
        Self {
            kind,
            title,
            hook,
            encounters,
            adventure,
            generated: None,
            scale,
            frame,
            key_room,
            is_upright: false,
            recipe,
            features,
            grids: None,
            field: None,
        }
    }

    /// Gives each feature that has no id the last word of its role and a count, as in `hearth2`.
    pub(crate) fn assign_ids(&mut self) {
        let taken: BTreeSet<String> =
            self.features.iter().map(|feature| feature.id.clone()).collect();
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for feature in self.features.iter_mut().filter(|feature| feature.id.is_empty()) {
            let stem = feature.role.rsplit('.').next().unwrap_or_default();
            let count = counts.entry(stem.to_owned()).or_default();
            while feature.id.is_empty() || taken.contains(&feature.id) {
                *count += 1;
                feature.id = format!("{stem}{count}");
            }
        }
    }

    /// Keeps room for the key as it is now.
    pub(crate) fn reserve_key(&mut self) {
        /// A number, and the unused end of a paragraph's last line.
        const OVERHEAD: usize = 30;
        let length = |feature: &Feature| {
            let words = [&feature.name, &feature.aloud, &feature.note].into_iter().flatten();
            words
                .map(|text| text.chars().count())
                .reduce(|a, b| a + b)
                .map_or(0, |length| length + OVERHEAD)
        };
        let situation = self.adventure.situation.iter().map(|text| text.chars().count() + OVERHEAD);
        self.key_room =
            Some(self.features.iter().map(length).chain(situation).sum::<usize>() as u32);
    }

    /// The kind of map.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What one cell stands for.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The same map under another title.
    ///
    /// # Errors
    /// If the title is longer than 200 characters or holds a control character.
    pub fn with_title(self, title: impl Into<String>) -> Result<Self> {
        let title = title.into();
        check_line("title", &title).map_err(Error::option)?;
        Ok(Self { title, ..self })
    }

    /// The same map with its cells standing for another length. Generated measures in its labels and
    /// notes follow, and a GM's own words stay as they are.
    #[must_use]
    pub fn with_scale(mut self, scale: Scale) -> Self {
        let before = std::mem::replace(&mut self.scale, scale);
        self.restate_measures(before);
        self
    }

    /// A chart's hexes, `cells` across if that is given. They do not depend on the page.
    pub(crate) fn hexes(&self, cells: Option<u32>) -> Hexes {
        const DEFAULT_COUNT: f64 = 22.0;
        const MOST: f64 = 200.0;
        let area = self.grids.as_ref().and_then(|grids| grids.whole).unwrap_or(self.frame);
        let (long, cells) = (area.size().max_side(), cells.or(self.own_hex()));
        let pitch = cells.map_or((long / DEFAULT_COUNT).round(), f64::from);
        Hexes { area, pitch: pitch.max((long / MOST).ceil()) }
    }

    /// How many cells a hex spans, if it is a hex crawl.
    pub(crate) fn own_hex(&self) -> Option<u32> {
        self.grids.as_ref()?.hex
    }

    /// The features whose role is `selector` or falls under it.
    pub(crate) fn select<'a>(&'a self, selector: &'a str) -> impl Iterator<Item = &'a Feature> {
        self.features.iter().filter(move |feature| feature.is(selector))
    }
}
