//! One try at one level of a cave or a dungeon, and the settings that it must meet.

use super::sort::{Architecture, Layout, Sort};
use crate::geom::{Point, Rect, Vec2, lerp, smoothstep};
use crate::seed::{Run, Seed};
use crate::{Brief, Inhabitants, Kind, Scale, Setting, Water};
use std::collections::BTreeMap;

/// A layout that cannot meet a constraint is dropped, and the next is dug from a fresh stream.
pub const ATTEMPTS: usize = 60;
/// The rim of a level of N rooms holds up to this many secrets times the root of N.
const RIM_SECRETS: f64 = 3.5;
/// In whole cells, so that masonry stays on the grid.
const SECRET_SPACING: f64 = 6.0;

/// The cells that print well on office paper, with the key of a dozen rooms round them.
const ROOM_ON_A4: [[f64; 2]; 2] = [[62.0, 50.0], [74.0, 42.0]];

/// A recipe's options, checked and with their defaults filled in. Counts are for each level.
pub struct Settings {
    pub kind: Kind,
    pub ties: crate::Ties,
    /// It picks the sort and the story, so that seeds that count up repeat neither soon.
    pub run: Run,
    pub levels: usize,
    pub rooms: usize,
    /// How many of the rooms are hidden.
    pub secrets: usize,
    pub water: Option<Water>,
    pub inhabitants: Option<Inhabitants>,
    pub plot: Option<u32>,
    pub setting: Option<Setting>,
    pub layout: Option<Layout>,
    pub architecture: Option<Architecture>,
    pub brief: Option<Brief>,
    /// Exactly this many, or else as many as fit of the layout's usual number.
    pub loops: Option<usize>,
    /// On the top level.
    pub entrances: Option<usize>,
    pub roughness: f64,
    pub ruin: f64,
    /// Whether a stream has come in with the cave, unless `water` says otherwise.
    pub is_ruin_wet: bool,
    pub aspect: Option<f64>,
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
    /// What the level is, and what its natural rock is like. For a cave they are the same.
    pub sort: &'static Sort,
    pub rock: &'static Sort,
    /// From 0 to 1: which of its sort's spines it has.
    pub variant: f64,
    pub is_top: bool,
    /// For each room of a GM's key, by its line, how often it has proved too small.
    pub cramped: &'a BTreeMap<usize, i32>,
    /// Where its first room lies, and the side of the page that it leads toward.
    pub start: Point,
    pub inward: Vec2,
}

impl Settings {
    pub fn setting(&self) -> Setting {
        self.setting.clone().unwrap_or_default()
    }

    /// The run that the story is dealt from. A cave and a dungeon of one seed have different stories, but a
    /// gallery, which picks the plots itself, deals both kinds from one deck.
    pub fn deck(&self) -> Run {
        let stem =
            if self.plot.is_some() { self.run.stem } else { self.run.stem.split(self.kind.name()) };
        Run { stem, ..self.run }
    }
}

impl Attempt<'_> {
    pub fn entrances(&self) -> usize {
        if self.is_top {
            self.settings
                .entrances
                .unwrap_or(self.sort.entrances.min(self.settings.rooms - self.settings.secrets))
        } else {
            0
        }
    }

    /// The shape to grow into. A long strip has no room for loops, so late attempts make it squarer.
    pub fn aspect(&self) -> f64 {
        let lateness = self.number.saturating_sub(ATTEMPTS / 3) as f64 / (ATTEMPTS / 3) as f64;
        // The largest maps are squarer, to stay within the limits of a page.
        let squareness = smoothstep(20.0, 200.0, self.settings.rooms as f64);
        let shape = lerp(self.seed.split("shape").dice().within(self.sort.shape), 1.0, squareness);
        let aspect =
            self.settings.aspect.unwrap_or(if self.inward.x == 0.0 { shape } else { 1.0 / shape });
        if lateness > 0.0 { libm::pow(aspect, (1.0 - lateness).max(0.0)) } else { aspect }
    }

    /// How much luck counts beside a tight fit to that shape, in cells.
    pub fn looseness(&self) -> f64 {
        if self.settings.aspect.is_some() { 0.0 } else { 4.0 }
    }

    /// Extra rock between the rooms, to hide the secrets that would not fit round the rim.
    pub fn spacing(&self) -> f64 {
        let Settings { rooms, secrets, .. } = *self.settings;
        // Mouths and stairs take up some of the rim, so odd attempts count on less once a few fail.
        let share = if self.number > 8 && self.number % 2 == 1 { 0.5 } else { 1.0 };
        let is_crowded = secrets as f64 > share * RIM_SECRETS * ((rooms - secrets) as f64).sqrt();
        if is_crowded { SECRET_SPACING } else { 0.0 }
    }

    /// The first few attempts fail unless their `frame` has the shape that was asked for, or else would print well.
    pub fn check_frame(&self, frame: Rect) -> Result<(), Unmet> {
        let (size, Settings { rooms, aspect, .. }) = (frame.size(), self.settings);
        let slack = 1.0 + 0.04 * self.number as f64;
        let is_good = match aspect {
            Some(aspect) => {
                !(8..=60).contains(rooms)
                    || (0.89..1.12).contains(&(size.height / size.width / aspect))
            }
            None => {
                *rooms > 12
                    || ROOM_ON_A4.iter().any(|&[long, short]| {
                        size.max_side() <= long * slack && size.min_side() <= short * slack
                    })
            }
        };
        let is_choosy = self.is_top
            && self.settings.brief.is_none()
            && self.number < if aspect.is_some() { 16 } else { 8 };
        (is_good || !is_choosy)
            .then_some(())
            .ok_or(Unmet("the shape of the page", "leave ‘aspect’ out"))
    }

    /// Fails if there are too few `loops`. Without `--loops`, only the first few attempts do.
    pub fn check_loops(&self, loops: usize, usual: usize) -> Result<(), Unmet> {
        let settings = self.settings;
        let is_choosy = (6..=40).contains(&(settings.rooms - settings.secrets)) && self.number < 4;
        let least = settings.loops.unwrap_or(if is_choosy { (usual * 2).div_ceil(3) } else { 0 });
        (loops >= least)
            .then_some(())
            .ok_or(Unmet("room for so many loops", "ask for fewer ‘loops’ or more ‘rooms’"))
    }
}
