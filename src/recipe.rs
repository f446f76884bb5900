//! What to generate.

use crate::import::Given;
use crate::kinds::underground::{self, Settings};
use crate::kinds::{lanes, overworld};
use crate::map::{Grids, check_line};
use crate::options::within;
use crate::seed::Seed;
use crate::{BaseMap, Error, Inhabitants, Kind, Land, Layout, Map, Result, Scale, Size, Water};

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
        /// How far cave has broken in, from 0 (default) to 1.
        ruin(f64): f64 = "0..1",
        /// How many levels, each with --rooms rooms, 1 to 20 (default 1).
        levels(u32): u32 = "N",
        /// How many of the rooms are hidden, up to half (default 1 from 8 rooms up).
        secrets(u32): u32 = "N",
        /// The map's height over its width, 0.2 to 5 (default: to suit the page).
        aspect(f64): f64 = "RATIO",
        /// The grid's columns and rows, 8 to 2000 each (default 180x120).
        size(Size): Size = "WxH",
        /// continent (default), islands, archipelago or coast.
        land(Land): Land = "NAME",
        /// The share of water, from 0 to 0.95 (default: to suit the land).
        sea(f64): f64 = "0..1",
        /// How many nations, 0 to 60 (default: to suit the land).
        nations(u32): u32 = "N",
        /// Your own world: a greyscale PNG heightmap, or a text grid with a character for each region.
        from(BaseMap): BaseMap = "FILE",
        /// How many camps each team has, 0 to 10 (default 7).
        camps(u32): u32 = "N",
        /// How many maps the search keeps, 4 to 2000 (default 16, and more for --pareto).
        population(u32): u32 = "N",
        /// How many times it breeds them, up to 2000 (default: from 10, until a map is sound).
        generations(u32): u32 = "N",
        /// Writes so many different maps from the search's front, 1 to 12 (default 1).
        pareto(u32): u32 = "N",
        /// Replaces the generated title.
        title(impl Into<String>): String = "TEXT",
        /// What one cell stands for, such as 5ft (default 2m, and 10km for an overworld).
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

    /// A recipe for a world.
    pub fn overworld() -> Self {
        Self::new(Kind::Overworld)
    }

    /// A recipe for an arena of three lanes.
    pub fn lanes() -> Self {
        Self::new(Kind::Lanes)
    }

    /// Makes the map.
    ///
    /// # Errors
    /// If an option is out of range, no map is found that meets them all, or there are several
    /// [`levels`](Self::levels) or [`pareto`](Self::pareto) maps, which are for [`generate_all`](Self::generate_all).
    pub fn generate(&self) -> Result<Map> {
        if self.options.levels.max(self.options.pareto) > Some(1) {
            return Err(
                Error::option("this recipe makes several maps").with_hint("call generate_all")
            );
        }
        Ok(self.generate_all()?.swap_remove(0))
    }

    /// Makes a map of each level from the top down, or each map of a front from the best.
    ///
    /// # Errors
    /// If an option is out of range, or no map is found that meets them all.
    pub fn generate_all(&self) -> Result<Vec<Map>> {
        let seed = self.options.seed.as_deref().unwrap_or("0");
        for (name, text) in [("seed", Some(seed)), ("title", self.options.title.as_deref())] {
            check_line(name, text.unwrap_or_default()).map_err(Error::option)?;
        }
        self.check_kind()?;
        let levels = rayon::scope(|_| match self.kind {
            Kind::Lanes => lanes::generate(&self.for_arena()?, Seed::new(seed)),
            Kind::Overworld => Ok(vec![overworld::generate(&self.for_world()?, Seed::new(seed))?]),
            Kind::Cave | Kind::Dungeon => {
                underground::generate(&self.for_rooms()?, Seed::new(seed))
            }
        })?;
        let count = levels.len();
        let finish = |(index, mut map): (usize, Map)| {
            map.recipe = self.clone().seed(seed).arguments().into_iter().collect();
            // These two are fields of the map itself.
            map.recipe.retain(|name, _| name != "title" && name != "scale");
            let title = self.options.title.as_ref().unwrap_or(&map.title);
            let title = if count > 1 {
                format!(
                    "{title}, {} {}",
                    if self.kind == Kind::Lanes { "variant" } else { "level" },
                    index + 1
                )
            } else {
                title.clone()
            };
            map.with_title(title)
        };
        levels.into_iter().enumerate().map(finish).collect()
    }

    /// Refuses an option that would otherwise be ignored.
    fn check_kind(&self) -> Result<()> {
        let Some((name, _)) = self.arguments().into_iter().find(|(name, _)| !self.kind.takes(name))
        else {
            return Ok(());
        };
        let kinds: Vec<&str> =
            Kind::ALL.iter().filter(|kind| kind.takes(&name)).map(|kind| kind.name()).collect();
        Err(Error::option(format!("--{name} is only for {}", kinds.join(" and ")))
            .with_hint(format!("leave it out, or write cavegen {} --{name} …", kinds[0])))
    }

    fn for_arena(&self) -> Result<lanes::Settings> {
        const MOST_CANDIDATES: u32 = 200_000;
        let options = &self.options;
        let pareto = within("pareto", options.pareto.unwrap_or(1), 1..=12)?;
        let population =
            within("population", options.population.unwrap_or(8 + 8 * pareto), 4..=2000)?;
        let generations = within("generations", options.generations.unwrap_or(40), 0..=2000)?;
        if population * generations > MOST_CANDIDATES {
            return Err(Error::option(format!(
                "the search would pass the limit of {MOST_CANDIDATES} candidates"
            ))
            .with_hint("lower --population or --generations"));
        }
        Ok(lanes::Settings {
            camps: within("camps", options.camps.unwrap_or(7), 0..=10)? as usize,
            population: population as usize,
            generations: [options.generations.unwrap_or(10), generations]
                .map(|count| count as usize),
            starts: if options.generations.is_some() { 1 } else { 8 },
            pareto: pareto as usize,
            scale: options.scale.unwrap_or_default(),
        })
    }

    fn for_world(&self) -> Result<overworld::Settings> {
        let options = &self.options;
        let decided: &[&str] = match options.from.as_ref().map(BaseMap::given) {
            None => &[],
            Some(Given::Heights(_)) => &["land"],
            Some(Given::Regions(_)) => &["land", "sea", "size", "nations"],
        };
        if let Some((name, _)) =
            self.arguments().iter().find(|(name, _)| decided.contains(&name.as_str()))
        {
            return Err(Error::option(format!("the --from file decides what --{name} would"))
                .with_hint("leave one of them out"));
        }
        Ok(overworld::Settings {
            size: options.size.map(|size| size.within(8..=Grids::LONGEST_SIDE)).transpose()?,
            land: options.land,
            sea: options.sea.map(|sea| within("sea", sea, 0.0..=0.95)).transpose()?,
            nations: options
                .nations
                .map(|count| within("nations", count as usize, 0..=60))
                .transpose()?,
            from: options.from.clone(),
            scale: options.scale.unwrap_or(Scale::OF_WORLDS),
        })
    }

    fn for_rooms(&self) -> Result<Settings> {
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

impl Kind {
    /// Whether a [`Recipe`] of this kind takes the option of this name.
    pub fn takes(self, option: &str) -> bool {
        match option {
            "seed" | "title" | "scale" => true,
            "size" | "land" | "sea" | "nations" | "from" => self == Self::Overworld,
            "camps" | "population" | "generations" | "pareto" => self == Self::Lanes,
            "ruin" => self == Self::Dungeon,
            _ => !self.is_open_air(),
        }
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
