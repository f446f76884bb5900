//! All that the rest of the library asks of a kind of map.

use crate::geom::Hexes;
use crate::map::Feature;
use crate::report::Measures;
use crate::seed::Seed;
use crate::view::{Charting, Seen, Swatch, View, public_features};
use crate::{Audience, Language, Map, Recipe, Result, Scale, Show};
use std::collections::BTreeMap;

/// Rows of cells, with their heading first.
pub type Table = Vec<Vec<String>>;

/// Lists that a key prints under a feature, each with its name.
pub type Details = Vec<(&'static str, String)>;

/// A table at the end of a key.
#[derive(Default)]
pub struct Section {
    /// These two are captions of a chart, as in "Encounters" of "Forest".
    pub heading: String,
    pub of: Option<String>,
    pub note: Option<String>,
    /// What leads each, and its text.
    pub rows: Vec<[String; 2]>,
    pub has_die: bool,
}

impl Section {
    pub fn title(&self, language: &Language) -> String {
        let heading = language.caption(&self.heading);
        let heading = self.of.as_ref().map_or(heading.clone(), |of| {
            format!("{} {}", language.label(&heading), language.caption(of))
        });
        if self.has_die {
            format!("{heading} ({})", language.die(self.rows.len()))
        } else {
            heading
        }
    }
}

pub trait Descriptor {
    /// The name of the style that it is drawn in unless another is asked for.
    fn style(&self) -> &'static str;

    fn scale(&self) -> Scale {
        Scale::default()
    }

    /// What each is called when one recipe makes several maps.
    fn part_name(&self) -> &'static str {
        "level"
    }

    /// The roles that it may store, or `None` for any.
    fn roles(&self) -> Option<&'static [&'static str]>;

    /// How many teams its features may belong to.
    fn teams(&self) -> usize {
        2
    }

    /// The recipe's options are in range, and are all for this kind.
    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>>;

    /// What a saved map of this kind must have, beyond valid features.
    fn check(&self, map: &Map) -> Result<()>;

    /// `None` if it is drawn as floor within rock.
    fn chart(&self) -> Option<&dyn Chart>;

    fn measures(&self, map: &Map) -> Measures;

    /// What its maker should know before playing on it.
    fn warnings(&self, _map: &Map) -> Vec<String> {
        Vec::new()
    }

    /// The table by its legend or, if it `is_whole`, the longer one in its Markdown.
    fn table(&self, _map: &Map, _audience: Audience, _is_whole: bool) -> Table {
        Vec::new()
    }

    /// What a printed key adds to its entries, by the id of their features.
    fn details<'a>(&self, _map: &'a Map, _: Option<Hexes>) -> BTreeMap<&'a str, Details> {
        BTreeMap::new()
    }

    /// The tables that a printed key has after its entries.
    fn sections(&self, _map: &Map, _: Option<Hexes>) -> Vec<Section> {
        Vec::new()
    }

    /// Whether a feature of any role has an entry in the key, if it has a label or a note.
    fn keys_anything(&self) -> bool {
        false
    }

    /// The blocks of its Markdown key, between the hook and the encounters.
    fn markdown(&self, map: &Seen, hexes: Option<Hexes>) -> Vec<String>;
}

/// How a map of the open air is drawn.
pub trait Chart {
    /// The map as shapes, in chart units.
    fn view(&self, map: &Map, charting: Charting) -> View;

    fn legend(&self, map: &Map, show: Option<Show>) -> Vec<Swatch>;

    /// A style that draws none of these roles is given the layers of `ink`.
    fn drawn_roles(&self) -> &'static [&'static str];

    /// The features that players may see.
    fn for_players(&self, map: &Map) -> Vec<Feature> {
        public_features(map, false)
    }

    /// The least size that its cells print well at, in millimetres, if its symbols are sized in cells.
    fn min_cell(&self) -> Option<f64> {
        None
    }

    /// The captions of the steps that it can be drawn at, from the first to the finished map.
    fn stages(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether its drawing runs over the frame, and must be cut off there.
    fn spills(&self) -> bool {
        false
    }

    /// Whether a feature is meant to run on past the frame.
    fn runs_off(&self, _feature: &Feature) -> bool {
        false
    }
}
