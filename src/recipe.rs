//! What to generate.

use crate::import::Given;
use crate::kinds::journey;
use crate::kinds::skirmish::MAX_WELLS;
use crate::kinds::underground::MAX_ROOMS;
use crate::map::{Battlefield, check_line};
use crate::options::check_ranges;
use crate::seed::Seed;
use crate::{
    Architecture, BaseMap, Cells, Error, Inhabitants, Kind, Land, Layout, Legend, Map, Patterns,
    Result, Rules, Scale, Setting, Size, Source, Terrain, Theme, Ties, Water,
};

/// A kind of map, a seed, and the options that shape it. It says nothing about drawing.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) kind: Kind,
    pub(crate) options: RecipeOptions,
}

options! {
    Recipe has RecipeOptions {
        /// Any text or number; the same seed and options give the same map.
        seed(impl Into<String>): String = "TEXT",
        /// How many numbered chambers, 1 to 5000 (default 12).
        rooms(u32): u32 = "N" { kinds: Kind::UNDERGROUND, range: 1..=MAX_ROOMS, default: 12, },
        /// What formed the cave: river, rift, sinkhole, sea, mine, chambers, warren, cavern or maze (default: chosen by the seed).
        layout(Layout): Layout = "NAME" { kinds: Kind::UNDERGROUND, },
        /// What it was built for: temple, tomb, stronghold, catacomb, prison or sewer (default: chosen by the seed).
        architecture(Architecture): Architecture = "NAME" { kinds: &[Kind::Dungeon], },
        /// How many loops, up to one for every two rooms (default: to suit the layout).
        loops(u32): u32 = "N" { kinds: Kind::UNDERGROUND, },
        /// How many ways lead in from the outside, 1 to 6 (default 1; 2 for a stronghold, 3 for a sea cave).
        entrances(u32): u32 = "N" { kinds: Kind::UNDERGROUND, range: 1..=6, },
        /// The walls, from 0 (water-worn) to 1 (shattered) (default 0.5).
        roughness(f64): f64 = "0..1" { kinds: Kind::UNDERGROUND, range: 0..=1, default: 0.5, },
        /// none, damp, stream or flooded (default: chosen by the seed).
        water(Water): Water = "NAME" { kinds: Kind::UNDERGROUND, },
        /// Who lives there: a built-in, a TOML file, or none (default: chosen by the seed).
        inhabitants(Inhabitants): Inhabitants = "NAME|FILE" { kinds: Kind::UNDERGROUND, },
        /// Which of the inhabitants' plots, from 1 and round again (default: chosen by the seed).
        plot(u32): u32 = "N" { kinds: Kind::UNDERGROUND, range: 1..=1_000_000, },
        /// The words of the key: bronze (default), folk or a TOML file.
        setting(Setting): Setting = "NAME|FILE" { kinds: Kind::TOLD, },
        /// What it knows of the world round it, such as "village=Otter Ford|god=the Grey God".
        ties(Ties): Ties = "FACTS" { kinds: &[Kind::Cave, Kind::Dungeon, Kind::Village], },
        /// How far cave has broken in, from 0 to 1 (default: a little, as the seed says; 0 with --architecture or --from).
        ruin(f64): f64 = "0..1" { kinds: &[Kind::Dungeon], range: 0..=1, },
        /// How many levels, each with --rooms rooms, 1 to 20 (default 1).
        levels(u32): u32 = "N" { kinds: Kind::UNDERGROUND, range: 1..=20, default: 1, },
        /// How many of the rooms are hidden, up to half (default 1 from 8 rooms up).
        secrets(u32): u32 = "N" { kinds: Kind::UNDERGROUND, },
        /// The map's height over its width, 0.2 to 5 (default: whatever the place needs).
        aspect(f64): f64 = "RATIO" { kinds: &[Kind::Cave, Kind::Dungeon, Kind::Village], range: 0.2..=5, },
        /// The grid's columns and rows (default 180x120 for an overworld, and from 12x12 for a skirmish, to suit the players).
        size(Size): Size = "WxH" { kinds: &[Kind::Overworld, Kind::Skirmish], },
        /// continent, islands, archipelago or coast (default continent, or coast for a region).
        land(Land): Land = "NAME" { kinds: &[Kind::Overworld], },
        /// The share of water, from 0 to 0.95 (default: to suit the land).
        sea(f64): f64 = "0..1" { kinds: &[Kind::Overworld], range: 0..=0.95, },
        /// How many nations, 0 to 60 (default: to suit the land).
        nations(u32): u32 = "N" { kinds: &[Kind::Overworld], range: 0..=60, },
        /// How many caves and ruins, 0 to 12 (default: to suit the land, or 5 for a region).
        sites(u32): u32 = "N" { kinds: &[Kind::Overworld], range: 0..=12, },
        /// How many houses the village has, 5 to 300 (default 30).
        houses(u32): u32 = "N" { kinds: &[Kind::Village, Kind::Overworld], range: 5..=300, default: 30, },
        /// What it has grown up by: stream, shore or hill (default: chosen by the seed).
        terrain(Terrain): Terrain = "NAME" { kinds: &[Kind::Village], },
        /// Your own: a key in Markdown or, for a world, a greyscale PNG or JPEG heightmap or a text grid with a character for each region.
        from(impl Into<Source>): Source = "FILE" { kinds: &[Kind::Cave, Kind::Dungeon, Kind::Overworld], },
        /// Which characters of that grid are water or land, such as "*=water,space=land".
        legend(Legend): Legend = "LIST" { kinds: &[Kind::Overworld], },
        /// How many camps each team has, 0 to 10 (default 7).
        camps(u32): u32 = "N" { kinds: &[Kind::Lanes], range: 0..=10, default: 7, },
        /// How many maps the search keeps, 4 to 2000 (default 16, and more for --pareto).
        population(u32): u32 = "N" { kinds: &[Kind::Lanes], range: 4..=2000, },
        /// How many times it breeds them, up to 2000 (default: from 10, until a map is sound).
        generations(u32): u32 = "N" { kinds: &[Kind::Lanes], range: 0..=2000, },
        /// Writes so many different maps from the search's front, 1 to 12 (default 1).
        pareto(u32): u32 = "N" { kinds: &[Kind::Lanes], range: 1..=12, default: 1, },
        /// How many bases, 2 to 10 (default 4).
        players(u32): u32 = "N" { kinds: &[Kind::Skirmish], range: 2..=Battlefield::MAX_PLAYERS, },
        /// How many clusters of free oil, 0 to 26 (default: a fair share for each player).
        wells(u32): u32 = "N" { kinds: &[Kind::Skirmish], range: 0..=MAX_WELLS, },
        /// How much oil each base starts with, 0 to 12 (default 4).
        base_oil(u32): u32 = "N" { kinds: &[Kind::Skirmish], range: 0..=12, default: 4, },
        /// desert (default), alpine or urban.
        theme(Theme): Theme = "NAME" { kinds: &[Kind::Skirmish], default: Theme::Desert, },
        /// A TOML file that overrides the rules that the terrain must meet.
        rules(Rules): Rules = "FILE" { kinds: &[Kind::Skirmish], },
        /// Your own abstract map: rows of heights, with @ for a base and i for a well.
        cells(Cells): Cells = "FILE" { kinds: &[Kind::Skirmish], },
        /// How many tiles a cell is across, 4 to 16 (default 10, or as many as the game allows).
        cell_scale(u32): u32 = "N" { kinds: &[Kind::Skirmish], range: 4..=16, },
        /// How many conflicts placement may spend on its proof (default 1000000).
        budget(u32): u32 = "N" { kinds: &[Kind::Skirmish], range: 0..=100_000_000, default: 1_000_000, },
        /// How many ranks of difficulty, each a region, 1 to 12 (default 3).
        ranks(u32): u32 = "N" { kinds: &[Kind::Journey], range: 1..=journey::MAX_RANKS, default: 3, },
        /// The areas, segments and nodes: trail (default), gauntlet, pilgrimage or a TOML file.
        patterns(Patterns): Patterns = "NAME|FILE" { kinds: &[Kind::Journey], },
        /// Replaces the generated title.
        title(impl Into<String>): String = "TEXT",
        /// What one cell stands for, such as 5ft (default 2m; 10km for an overworld; 10m for a skirmish; 1km for a journey).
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

    /// A recipe for strategy terrain.
    pub fn skirmish() -> Self {
        Self::new(Kind::Skirmish)
    }

    /// A recipe for branching routes.
    pub fn journey() -> Self {
        Self::new(Kind::Journey)
    }

    /// A recipe for a village.
    pub fn village() -> Self {
        Self::new(Kind::Village)
    }

    /// What has been chosen for the user from their files, such as the level of a heightmap's sea.
    pub fn notes(&self) -> Vec<String> {
        match self.options.from.as_ref().and_then(|own| own.base_map().ok()).map(BaseMap::given) {
            Some(Given::Heights(heights)) if self.options.sea.is_none() => vec![heights.note()],
            _ => Vec::new(),
        }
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
        let seed = self.checked_seed()?;
        self.finished(rayon::scope(|_| self.kind.descriptor().generate(self, seed))?)
    }

    fn typed_seed(&self) -> &str {
        self.options.seed.as_deref().unwrap_or("0")
    }

    /// Its seed, if all its options are sound.
    pub(crate) fn checked_seed(&self) -> Result<Seed> {
        let seed = self.typed_seed();
        for (name, text) in [("seed", Some(seed)), ("title", self.options.title.as_deref())] {
            check_line(name, text.unwrap_or_default()).map_err(Error::option)?;
        }
        self.kind.check_takes(self.arguments().into_iter().map(|(name, _)| name))?;
        check_ranges(Self::OPTIONS, &self.arguments())?;
        Ok(Seed::new(seed))
    }

    /// What its kind has generated, with the recipe, the scale and the title.
    pub(crate) fn finished(&self, levels: Vec<Map>) -> Result<Vec<Map>> {
        let (descriptor, seed, count) = (self.kind.descriptor(), self.typed_seed(), levels.len());
        let finish = |(index, mut map): (usize, Map)| {
            map.recipe = self.clone().seed(seed).arguments().into_iter().collect();
            map.scale = self.options.scale.unwrap_or(self.kind.usual_scale());
            // These two are fields of the map itself.
            map.recipe.retain(|name, _| name != "title" && name != "scale");
            let title = self.options.title.as_ref().unwrap_or(&map.title);
            let title = if count > 1 {
                format!("{title}, {} {}", descriptor.part_name(), index + 1)
            } else {
                title.clone()
            };
            map.with_title(title)
        };
        levels.into_iter().enumerate().map(finish).collect()
    }
}
