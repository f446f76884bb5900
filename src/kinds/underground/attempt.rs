//! One try at one level of a cave or a dungeon, and the settings that it must meet.

use crate::geom::Rect;
use crate::seed::Seed;
use crate::{Inhabitants, Kind, Layout, Scale, Water};

/// A layout that cannot meet a constraint is dropped, and the next is dug from a fresh stream.
pub const ATTEMPTS: usize = 60;
/// The rim of a level of N rooms holds up to this many secrets times the root of N.
const RIM_SECRETS: f64 = 3.5;
/// In whole cells, so that masonry stays on the grid.
const SECRET_SPACING: f64 = 6.0;

/// A recipe's options, checked and with their defaults filled in. Counts are for each level.
pub struct Settings {
    pub kind: Kind,
    pub levels: usize,
    pub rooms: usize,
    /// How many of the rooms are hidden.
    pub secrets: usize,
    pub water: Option<Water>,
    pub inhabitants: Option<Inhabitants>,
    pub layout: Layout,
    /// Exactly this many, or else as many as fit of the layout's usual number.
    pub loops: Option<usize>,
    /// On the top level.
    pub entrances: usize,
    pub roughness: f64,
    pub ruin: f64,
    pub aspect: f64,
    pub scale: Scale,
}

/// The constraint that an attempt could not meet, and what a user can do about it.
pub struct Unmet(pub &'static str, pub &'static str);

/// One try at one level.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub settings: &'a Settings,
    pub seed: Seed,
    pub number: usize,
    /// The ground that the level above covers.
    pub under: Option<Rect>,
}

impl Attempt<'_> {
    pub fn entrances(&self) -> usize {
        if self.under.is_some() { 0 } else { self.settings.entrances }
    }

    /// The shape to fill. A long strip has no room for loops, so late attempts make it squarer.
    pub fn aspect(&self) -> f64 {
        let lateness = self.number.saturating_sub(ATTEMPTS / 3) as f64 / (ATTEMPTS / 3) as f64;
        let aspect = self.settings.aspect;
        if lateness > 0.0 { libm::pow(aspect, (1.0 - lateness).max(0.0)) } else { aspect }
    }

    /// Extra rock between the rooms, to hide the secrets that would not fit round the rim.
    pub fn spacing(&self) -> f64 {
        let Settings { rooms, secrets, .. } = *self.settings;
        // Mouths and stairs take up some of the rim, so odd attempts count on less once a few fail.
        let share = if self.number > 8 && self.number % 2 == 1 { 0.5 } else { 1.0 };
        let is_crowded = secrets as f64 > share * RIM_SECRETS * ((rooms - secrets) as f64).sqrt();
        if is_crowded { SECRET_SPACING } else { 0.0 }
    }

    /// Fails if there are too few `loops`. Without `--loops`, only the first few attempts do.
    pub fn check_loops(&self, loops: usize, usual: usize) -> Result<(), Unmet> {
        let settings = self.settings;
        let is_choosy = (6..=40).contains(&(settings.rooms - settings.secrets)) && self.number < 4;
        let least = settings.loops.unwrap_or(if is_choosy { usual * 2 / 3 } else { 0 });
        (loops >= least)
            .then_some(())
            .ok_or(Unmet("room for so many loops", "ask for fewer ‘loops’ or more ‘rooms’"))
    }
}
