//! Natural caves.

mod carve;
mod character;
mod crannies;
mod dig;
mod features;
mod mouth;
mod title;

pub use character::Layout;

use super::terrain;
use crate::seed::Seed;
use crate::{Error, ErrorKind, Inhabitants, Kind, Map, Result, Scale, Water};

/// A layout that cannot meet a constraint is dropped, and the next is dug from a fresh stream.
const ATTEMPTS: usize = 60;

/// A recipe's options, checked and with their defaults filled in.
pub struct Settings {
    pub rooms: usize,
    /// How many of the rooms are hidden.
    pub secrets: usize,
    pub water: Option<Water>,
    pub inhabitants: Option<Inhabitants>,
    pub layout: Layout,
    /// Exactly this many, or else as many as fit of the layout's usual number.
    pub loops: Option<usize>,
    pub entrances: usize,
    pub roughness: f64,
    pub aspect: f64,
    pub scale: Scale,
}

/// The constraint that an attempt could not meet, and what a user can do about it.
struct Unmet(&'static str, &'static str);

pub fn generate(settings: &Settings, seed: Seed) -> Result<Map> {
    let chosen = || Inhabitants::pick(&mut seed.split("inhabitants").dice());
    let (cave, inhabitants) = rayon::join(
        || find_cave(settings, seed.split("layout")),
        || settings.inhabitants.clone().map_or_else(chosen, Ok),
    );
    let mut cave = cave?;
    let mut map = Map::new(Kind::Cave, features::frame(&cave), features::of_mouths(&cave));
    (map.title, map.scale) = (title::invent(seed.split("title")), settings.scale);
    terrain::shape(&mut cave.site, settings.water, seed.split("terrain"));
    cave.site.settle(&inhabitants?, seed.split("settle"), &mut map);
    Ok(map)
}

fn find_cave(settings: &Settings, seed: Seed) -> Result<carve::Cave> {
    let mut attempt = 0;
    loop {
        let seed = seed.nth(attempt);
        match dig::dig(settings, seed, attempt).and_then(|dug| carve::carve(dug, settings, seed)) {
            Ok(cave) => return Ok(cave),
            Err(Unmet(constraint, mend)) if attempt + 1 == ATTEMPTS => {
                let cause = format!("in {ATTEMPTS} layouts, none had {constraint}");
                return Err(Error::new(ErrorKind::Unsatisfiable, cause).with_hint(mend));
            }
            Err(_) => attempt += 1,
        }
    }
}
