//! Villages, which grow: the lie of the land and its roads, then one settler after another, then their fields.

mod chart;
pub mod descriptor;
mod farmland;
mod greenery;
mod growth;
mod house;
mod key;
mod lie;
mod palisade;
mod plan;
mod roads;
pub mod summary;
mod tracks;
mod yards;

pub use lie::Terrain;

use crate::seed::Seed;
use crate::{Error, ErrorKind, Kind, Map, Result, Setting, Ties};
use lie::Lie;
use plan::Plan;

/// The layouts that are tried. Each has more land than the last.
const ATTEMPTS: usize = 12;

pub struct Settings {
    pub houses: usize,
    pub terrain: Terrain,
    /// The frame's height over its width.
    pub aspect: f64,
    pub setting: Setting,
    pub ties: Ties,
}

pub fn generate(settings: &Settings, title: Option<&str>, seed: Seed) -> Result<Map> {
    let attempt = |number: usize| {
        let seed = seed.split("layout").nth(number);
        let mut plan =
            Plan::new(Lie::new(settings, 1.0 + 0.04 * number as f64, seed.split("lie")), seed);
        roads::lay(&mut plan, settings, seed.split("roads"))?;
        palisade::raise(&mut plan, settings, seed.split("palisade"));
        growth::settle(&mut plan, settings, seed.split("growth"))?;
        yards::enclose(&mut plan, seed.split("yards"));
        farmland::clear(&mut plan, seed.split("farmland"));
        greenery::plant(&mut plan, seed.split("trees"));
        Some(plan)
    };
    let plan = (0..ATTEMPTS).find_map(attempt).ok_or_else(|| {
        Error::new(ErrorKind::Unsatisfiable, "the land has no room for so many houses")
            .with_hint("try another ‘seed’, or an ‘aspect’ nearer to 1")
    })?;
    let mut map = Map::new(Kind::Village, plan.lie.frame, plan.into_features());
    key::write(&mut map, settings, title, seed.split("key"));
    map.assign_ids();
    map.validate().map_err(|fault| fault.error)?;
    Ok(map)
}
