//! What to generate.

use crate::kinds::underground::{self, Settings};
use crate::map::check_line;
use crate::options::within;
use crate::seed::Seed;
use crate::{Error, Inhabitants, Kind, Layout, Map, Result, Scale, Water};

const MOST_ROOMS: u32 = 5000;

/// A kind of map, a seed, and the options that shape it. It says nothing about drawing.
#[derive(Clone, Debug)]
pub struct Recipe {
    kind: Kind,
    options: RecipeOptions,
}

options! {
    Recipe has RecipeOptions {
        /// Any text or number; the same seed and options give the same map.
        seed(impl Into<String>): String = "TEXT",
        /// How many numbered chambers, 1 to 5000 (default 12).
        rooms(u32): u32 = "N",
        /// The cave's character: chambers (default), warren, cavern or maze.
        layout(Layout): Layout = "NAME",
        /// How many loops, up to one for every two rooms (default: to suit the layout).
        loops(u32): u32 = "N",
        /// How many ways lead in from the outside, 1 to 6 (default 1).
        entrances(u32): u32 = "N",
        /// The walls, from 0 (water-worn) to 1 (shattered) (default 0.5).
        roughness(f64): f64 = "0..1",
        /// none, damp, stream or flooded (default: chosen by the seed).
        water(Water): Water = "NAME",
        /// Who lives there: a built-in, a TOML file, or none (default: chosen by the seed).
        inhabitants(Inhabitants): Inhabitants = "NAME|FILE",
        /// For a dungeon: how far cave has broken in, from 0 (default) to 1.
        ruin(f64): f64 = "0..1",
        /// How many levels, each with --rooms rooms, 1 to 20 (default 1).
        levels(u32): u32 = "N",
        /// How many of the rooms are hidden, up to half (default 1 from 8 rooms up).
        secrets(u32): u32 = "N",
        /// The map's height over its width, 0.2 to 5 (default: to suit the page).
        aspect(f64): f64 = "RATIO",
        /// Replaces the generated title.
        title(impl Into<String>): String = "TEXT",
        /// What one cell stands for, such as 5ft (default 2m).
        scale(Scale): Scale = "LENGTH",
    }
}

impl Recipe {
    /// A recipe for `kind` with every option at its default, and the seed `0`.
    pub fn new(kind: Kind) -> Self {
        Self { kind, options: RecipeOptions::default() }
    }

    /// A recipe for a natural cave.
    pub fn cave() -> Self {
        Self::new(Kind::Cave)
    }

    /// A recipe for a built dungeon.
    pub fn dungeon() -> Self {
        Self::new(Kind::Dungeon)
    }

    /// Makes the map.
    ///
    /// # Errors
    /// If an option is out of range, no map is found that meets them all, or there are several
    /// [`levels`](Self::levels), which are for [`generate_levels`](Self::generate_levels).
    pub fn generate(&self) -> Result<Map> {
        if self.options.levels.is_some_and(|levels| levels > 1) {
            return Err(
                Error::option("several levels are several maps").with_hint("call generate_levels")
            );
        }
        Ok(self.generate_levels()?.swap_remove(0))
    }

    /// Makes a map of each level, from the top down.
    ///
    /// # Errors
    /// If an option is out of range, or no map is found that meets them all.
    pub fn generate_levels(&self) -> Result<Vec<Map>> {
        let seed = self.options.seed.as_deref().unwrap_or("0");
        for (name, text) in [("seed", Some(seed)), ("title", self.options.title.as_deref())] {
            check_line(name, text.unwrap_or_default()).map_err(Error::option)?;
        }
        let settings = self.settings()?;
        let levels = rayon::scope(|_| underground::generate(&settings, Seed::new(seed)))?;
        let finish = |(index, mut map): (usize, Map)| {
            map.recipe = self.clone().seed(seed).arguments().into_iter().collect();
            // These two are fields of the map itself.
            map.recipe.retain(|name, _| name != "title" && name != "scale");
            let title = self.options.title.as_ref().unwrap_or(&map.title);
            let title = if settings.levels > 1 {
                format!("{title}, level {}", index + 1)
            } else {
                title.clone()
            };
            map.with_title(title)
        };
        levels.into_iter().enumerate().map(finish).collect()
    }

    fn settings(&self) -> Result<Settings> {
        let options = &self.options;
        let rooms = within("rooms", options.rooms.unwrap_or(12), 1..=MOST_ROOMS)?;
        let secrets = options.secrets.unwrap_or(u32::from(rooms >= 8));
        let secrets = within("secrets", secrets, 0..=rooms / 2).map_err(|error| {
            error.with_hint(format!("{rooms} rooms can hide {}; add rooms for more", rooms / 2))
        })?;
        // Secret rooms are on no loop.
        let most_loops = if rooms - secrets < 3 { 0 } else { (rooms / 2).min(rooms - secrets - 2) };
        let loops = options.loops.map(|loops| {
            within("loops", loops, 0..=most_loops).map_err(|error| {
                error.with_hint(format!("{rooms} rooms can hold {most_loops}; add rooms for more"))
            })
        });
        if options.ruin.is_some() && self.kind != Kind::Dungeon {
            return Err(Error::option("only a dungeon can be a --ruin")
                .with_hint("write cavegen dungeon --ruin …"));
        }
        let levels = within("levels", options.levels.unwrap_or(1), 1..=20)?;
        if rooms * levels > MOST_ROOMS {
            let cause = format!(
                "{levels} levels of {rooms} rooms pass the limit of {MOST_ROOMS} rooms in all"
            );
            return Err(Error::option(cause).with_hint("ask for fewer --levels or --rooms"));
        }
        Ok(Settings {
            kind: self.kind,
            levels: levels as usize,
            ruin: within("ruin", options.ruin.unwrap_or(0.0), 0.0..=1.0)?,
            rooms: rooms as usize,
            secrets: secrets as usize,
            water: options.water,
            inhabitants: options.inhabitants.clone(),
            layout: options.layout.unwrap_or(Layout::Chambers),
            loops: loops.transpose()?.map(|loops| loops as usize),
            entrances: within("entrances", options.entrances.unwrap_or(1), 1..=6)? as usize,
            roughness: within("roughness", options.roughness.unwrap_or(0.5), 0.0..=1.0)?,
            aspect: within("aspect", options.aspect.unwrap_or(usual_aspect(rooms)), 0.2..=5.0)?,
            scale: options.scale.unwrap_or_default(),
        })
    }
}

/// The shape of what upright office paper has left after the key, which for many rooms is only names.
fn usual_aspect(rooms: u32) -> f64 {
    match rooms {
        ..=7 => 1.05,
        8..=16 => 0.9,
        _ => 1.15,
    }
}
