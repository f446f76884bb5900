//! The kinds of map by name. `kinds::list` gives each its descriptor.

choice! {
    /// A kind of map.
    Kind as "kind of map" {
        /// A natural cave.
        Cave = "cave",
        /// Built rooms and corridors.
        Dungeon = "dungeon",
        /// Lands and seas, with their nations.
        Overworld = "overworld",
        /// An arena of three lanes, for two teams.
        Lanes = "lanes",
        /// Terrain for a strategy game, with bases and oil.
        Skirmish = "skirmish",
        /// Branching routes from a start to a boss.
        Journey = "journey",
        /// Houses, lanes and fields.
        Village = "village",
    }
}

impl Kind {
    /// Those that are drawn as floor within rock, and those that are drawn as charts.
    pub(crate) const UNDERGROUND: &[Self] = &[Self::Cave, Self::Dungeon];
    pub(crate) const CHARTS: &[Self] =
        &[Self::Overworld, Self::Lanes, Self::Skirmish, Self::Journey, Self::Village];
    /// Those whose key is written in a setting.
    pub(crate) const TOLD: &[Self] = &[Self::Cave, Self::Dungeon, Self::Overworld, Self::Village];
}
