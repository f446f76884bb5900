//! A map's measures. Lengths and areas are in cells, unless a field says otherwise.
//!
//! ```
//! use cavegen::report::Measures;
//!
//! let map = cavegen::Recipe::cave().loops(2).generate()?;
//! let Measures::Site(site) = map.measures() else { unreachable!() };
//! assert_eq!((site.rooms, site.loops), (12, 2));
//! # Ok::<(), cavegen::Error>(())
//! ```

pub use crate::kinds::journey::summary::{Branch, Extent, Journey, Sums};
pub use crate::kinds::lanes::summary::{Arena, Overlaps, Team, Walks};
pub use crate::kinds::overworld::summary::World;
pub use crate::kinds::skirmish::summary::{Player, Skirmish};
pub use crate::kinds::underground::summary::Site;
pub use crate::kinds::village::summary::Village;

use crate::Map;
use crate::kinds::rounded;
use serde::Serialize;
use serde_json::json;

/// What is measured for each kind of map. It comes from the geometry, and so follows edits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Measures {
    /// Of a cave or a dungeon.
    Site(Site),
    /// Of an overworld.
    World(World),
    /// Of a lane map. `None` if an edit has taken a base, a lane or the river.
    Arena(Option<Arena>),
    /// Of strategy terrain.
    Skirmish(Skirmish),
    /// Of branching routes.
    Journey(Journey),
    /// Of a village.
    Village(Village),
}

impl Map {
    /// The measures of its kind.
    pub fn measures(&self) -> Measures {
        self.kind.descriptor().measures(self)
    }

    /// The same as one JSON object, with its kind, title, seed, scale and size.
    pub fn report(&self) -> String {
        let mut report = match self.measures() {
            Measures::Arena(None) => json!({"teams": null}),
            measures => json!(measures),
        };
        report["kind"] = self.kind.name().into();
        report["title"] = self.title.as_str().into();
        report["seed"] = json!(self.recipe.get("seed"));
        report["scale"] = self.scale.to_string().into();
        report["width"] = rounded(self.frame.width()).into();
        report["height"] = rounded(self.frame.height()).into();
        report.to_string()
    }

    /// What its maker should know before playing on it, such as that it is unfair, or that an edit has
    /// left a passage leading to no chamber.
    pub fn warnings(&self) -> Vec<String> {
        [self.loose_ends(), self.kind.descriptor().warnings(self)].concat()
    }
}
