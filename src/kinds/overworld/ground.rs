//! The few sorts of ground that a traveller tells apart.

use crate::map::Grids;

choice! {
    /// Each has its own lists of finds and of encounters.
    Ground as "ground" {
        /// Grass, scrub and farmland.
        Open = "open",
        /// Any forest.
        Wood = "wood",
        /// Open hills.
        Hill = "hill",
        /// Above the hills.
        Mountain = "mountain",
        /// Wet lowland.
        Marsh = "marsh",
        /// Sand and stone.
        Desert = "desert",
        /// Tundra and glacier.
        Ice = "ice",
    }
}

impl Ground {
    pub fn at(grids: &Grids, node: usize) -> Self {
        match grids.biome_of(node).name.as_str() {
            "mountain" => Self::Mountain,
            "marsh" => Self::Marsh,
            "desert" => Self::Desert,
            "tundra" | "glacier" => Self::Ice,
            "taiga" | "rainforest" | "forest" | "jungle" => Self::Wood,
            _ if grids.height[node] >= Grids::HILLS => Self::Hill,
            _ => Self::Open,
        }
    }

    /// What a gazetteer calls it.
    pub fn heading(self) -> &'static str {
        ["Open country", "Forest", "Hills", "Mountain", "Marsh", "Desert", "Tundra"][self as usize]
    }

    /// How many times as long it takes to cross as a road does.
    pub fn slowness(self) -> f32 {
        [4.0 / 3.0, 2.0, 2.0, 4.0, 4.0, 2.0, 2.0][self as usize]
    }
}
