//! Caves and dungeons: levels of rooms, each dug, joined to the one above, and then settled.

use super::attempt::{ATTEMPTS, Attempt, Settings, Unmet};
use super::site::{Shell, Site, Story, stairs};
use super::{cave, dungeon, terrain};
use crate::kinds::title;
use crate::seed::Seed;
use crate::{Error, ErrorKind, Inhabitants, Kind, Map, Result};

struct Level {
    site: Site,
    /// Empty for a cave.
    designs: Vec<dungeon::Design>,
}

/// The levels, from the top down.
pub fn generate(settings: &Settings, seed: Seed) -> Result<Vec<Map>> {
    let chosen = || Inhabitants::pick(settings.kind, &mut seed.split("inhabitants").dice());
    let levels = find_levels(settings, seed.split("layout"))?;
    let inhabitants = settings.inhabitants.clone().map_or_else(chosen, Ok)?;
    let frame = levels.iter().map(|level| level.site.frame()).reduce(|a, b| a.union(b));
    let title = title(settings.kind, &mut seed.split("title").dice());
    let mut story = Story::new(&inhabitants.0, &mut seed.split("cast").dice());
    let finish = |(depth, Level { mut site, designs }): (usize, Level)| {
        let seed = if depth == 0 { seed } else { seed.nth(depth) };
        let mut map = Map::new(settings.kind, frame.unwrap_or_default(), Vec::new());
        (map.title, map.scale) = (title.clone(), settings.scale);
        if settings.kind == Kind::Dungeon {
            dungeon::fit_out(&mut site, &designs, settings, seed);
        } else {
            terrain::shape(&mut site, settings.water, seed.split("terrain"));
        }
        site.settle(&mut story, depth + 1 == settings.levels, seed.split("settle"), &mut map);
        map
    };
    Ok(levels.into_iter().enumerate().map(finish).collect())
}

fn find_levels(settings: &Settings, seed: Seed) -> Result<Vec<Level>> {
    let mut levels: Vec<Level> = Vec::new();
    let mut number = 0;
    while levels.len() < settings.levels {
        let (depth, under) = (levels.len(), levels.first().map(|top| top.site.footprint()));
        let attempt =
            Attempt { settings, seed: seed.nth(depth * ATTEMPTS + number), number, under };
        match find_level(attempt, depth, levels.last_mut().map(|above| &mut above.site)) {
            Ok(level) => {
                levels.push(level);
                number = 0;
            }
            Err(Unmet(constraint, mend)) if number + 1 == ATTEMPTS => {
                let cause = format!("in {ATTEMPTS} layouts, none had {constraint}");
                return Err(Error::new(ErrorKind::Unsatisfiable, cause).with_hint(mend));
            }
            Err(_) => number += 1,
        }
    }
    Ok(levels)
}

fn find_level(attempt: Attempt, depth: usize, above: Option<&mut Site>) -> Result<Level, Unmet> {
    let (shell, designs): (Shell, _) = match attempt.settings.kind {
        Kind::Dungeon => dungeon::build(attempt)?,
        _ => (cave::carve(&cave::dig::dig(attempt)?, attempt)?, Vec::new()),
    };
    let site = match above {
        Some(above) => stairs::descend(above, shell, depth, attempt.number < ATTEMPTS / 4)
            .ok_or(Unmet("a place for a stair to the level above", "ask for more ‘rooms’"))?,
        None => Site::new(shell, attempt.settings.scale)
            .ok_or(Unmet("a way across every chamber", "try another ‘seed’"))?,
    };
    Ok(Level { site, designs })
}
