//! Makes the levels of a place: each dug, joined to the one above, and then settled.

use super::attempt::{ATTEMPTS, Attempt, Settings, Unmet};
use super::brief::Holding;
use super::brief::read::WrittenKey;
use super::site::{self, Shell, Site, stairs};
use super::sort::{Architecture, Layout, Sort};
use super::story::{self, Party};
use super::{cave, dungeon, terrain};
use crate::geom::{Point, Rect, Vec2, min_by_cost};
use crate::inhabitants::{Folk, Obstacle};
use crate::map::{Feature, check_note};
use crate::seed::{Dice, Seed};
use crate::{Error, ErrorKind, Kind, Map, Result, Water};
use std::collections::BTreeMap;

const SIDES: [Vec2; 4] =
    [Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0)];
const BY_CHANCE: [Water; 8] = {
    use Water::*;
    [Stream, Stream, Flooded, None, Damp, Damp, Stream, Stream]
};

struct Level {
    site: Site,
    sort: &'static Sort,
    water: Water,
    /// Empty for a cave.
    designs: Vec<dungeon::Design>,
}

/// The levels, from the top down.
pub fn generate(settings: &Settings, seed: Seed) -> Result<Vec<Map>> {
    if let Some(brief) = &settings.brief {
        return realise(&brief.key, settings, seed)
            .map(|map| vec![map])
            .map_err(|error| error.in_file(brief.to_string()));
    }
    let layout = seed.split("layout");
    // The setting and the inhabitants take a while to read, and the digging does not need them.
    let (levels, parties) = rayon::join(
        || find_levels(settings, layout),
        || {
            // First, or this would wait for the digging to read the sorts.
            settings.setting();
            let (sort, ..) = pick_level(settings, &[], &mut level_dice(layout, 0));
            Party::all(settings, Some(sort), true, seed.split("inhabitants"))
        },
    );
    let (levels, parties) = (levels?, parties?);
    let sort = levels[0].sort;
    let frame =
        levels.iter().map(|level| level.site.frame()).reduce(|a, b| a.union(b)).unwrap_or_default();
    let fit_out = |(depth, mut level): (usize, Level)| {
        let own = if depth == 0 { seed } else { seed.nth(depth) };
        // A sort's wishes are no promises, so what has not fitted is left out.
        level.fit_out(settings, parties[0].folk(), frame, own);
        let route = level.site.route();
        site::hold(&mut level.site, parties[0].folk().is_settled(), own.split("hold"));
        (level.site, route)
    };
    let levels = levels.into_iter().enumerate().map(fit_out).collect();
    let maps = settle(levels, &parties, Some(&sort.name), settings, frame, seed);
    maps.into_iter().map(finished).collect()
}

/// Moves the `parties` in to the `levels`, each with its route, and gives their maps.
fn settle(
    levels: Vec<(Site, Feature)>,
    parties: &[Party],
    sort: Option<&str>,
    settings: &Settings,
    frame: Rect,
    seed: Seed,
) -> Vec<Map> {
    let (mut sites, routes): (Vec<Site>, Vec<Feature>) = levels.into_iter().unzip();
    let title = settings.setting().0.title(settings.kind, &mut seed.split("title").dice());
    let mut maps =
        vec![
            Map { title, scale: settings.scale, ..Map::new(settings.kind, frame, Vec::new()) };
            sites.len()
        ];
    story::tell(&mut sites, &mut maps, parties, sort, settings, seed.split("story"));
    for ((site, route), map) in sites.into_iter().zip(routes).zip(&mut maps) {
        site.finish(route, map);
    }
    maps
}

/// Fails if a user's texts add up to an entry that is too long to save.
fn finished(mut map: Map) -> Result<Map> {
    map.record_statements();
    map.reserve_key();
    map.adventure.check()?;
    let mut texts = map.features.iter().flat_map(|own| own.note.iter().chain(&own.aloud));
    texts.try_for_each(|text| check_note("entry of a room", text))?;
    Ok(map)
}

/// The map of a GM's key, with all that it promises.
fn realise(key: &WrittenKey, settings: &Settings, seed: Seed) -> Result<Map> {
    let rock = settings.layout.unwrap_or(Layout::Chambers).sort();
    // Strangers who have only moved into a spare room have no claim on the whole adventure.
    let is_bare = !key.rooms.iter().any(|room| room.is_written()) && key.hook.is_none();
    let parties = Party::all(settings, Some(rock), is_bare, seed.split("inhabitants"))?;
    let mut cramped = BTreeMap::new();
    let mut fault = Error::new(ErrorKind::Unsatisfiable, String::new());
    for number in 0..ATTEMPTS {
        let own = seed.split("layout").nth(number);
        let attempt = Attempt {
            settings,
            seed: own,
            number,
            sort: rock,
            rock,
            variant: own.unit(),
            is_top: true,
            cramped: &cramped,
            start: Point::ZERO,
            inward: *own.dice().pick(sides(settings, rock, own.unit())),
        };
        let mut level = match find_level(attempt, settings.water.unwrap_or(Water::None), 0, None) {
            Ok(level) => level,
            Err(unmet) if fault.line().is_none() => {
                fault = refusal(unmet);
                continue;
            }
            Err(_) => continue,
        };
        let frame = level.site.frame();
        let is_whole = level.fit_out(settings, parties[0].folk(), frame, own).is_some();
        let route = level.site.route();
        site::hold(&mut level.site, true, own.split("hold"));
        for room in level.site.rooms.iter().filter(|room| !room.missing.is_empty()) {
            *cramped.entry(room.brief.line).or_default() += 1;
        }
        if let Some(room) = level.site.rooms.iter().find(|room| !room.missing.is_empty()) {
            let cause =
                format!("{} has no place for its {}", room.brief.title(), room.missing[0].name());
            let hint = if matches!(room.missing[0], Holding::SteppingStones | Holding::Ford) {
                "give it a river, a stream or an island"
            } else {
                "make it larger, or give it less to hold"
            };
            fault = Error::new(ErrorKind::Unsatisfiable, cause)
                .at_line(room.brief.line)
                .with_hint(hint);
            continue;
        }
        if !is_whole {
            fault = refusal(Unmet(
                "heights that suit every flight, climb and river",
                "drop a word from a way that is on a loop",
            ));
            continue;
        }
        let mut map =
            settle(vec![(level.site, route)], &parties, None, settings, frame, seed).swap_remove(0);
        map.hook = key.hook.clone().or(map.hook);
        map.adventure = key.adventure_or(map.adventure);
        map.title = key.title.clone().unwrap_or(map.title);
        map.encounters =
            Some(key.encounters.clone()).filter(|own| !own.is_empty()).unwrap_or(map.encounters);
        return finished(map);
    }
    Err(fault)
}

fn refusal(Unmet(constraint, mend): Unmet) -> Error {
    Error::new(ErrorKind::Unsatisfiable, format!("in {ATTEMPTS} layouts, none had {constraint}"))
        .with_hint(mend)
}

impl Level {
    /// Adds all that is there before anyone moves in. `None` if a way has not come out as its brief has it.
    fn fit_out(&mut self, settings: &Settings, folk: &Folk, frame: Rect, seed: Seed) -> Option<()> {
        let site = &mut self.site;
        site.centrepieces.clone_from(&settings.setting().0.centrepieces);
        if !site.is_written() {
            dry_up(site, settings.water);
        }
        dungeon::fit_out(site, &self.designs, seed);
        let shaped = terrain::shape(site, self.water, self.sort, frame, seed.split("terrain"));
        if settings.kind == Kind::Dungeon
            && !site.is_written()
            && !folk.stopped_by.contains(&Obstacle::Lock)
        {
            dungeon::lock_doors(site, &mut seed.split("locks").dice());
        }
        dungeon::hang(site, seed.split("doors"));
        shaped
    }
}

/// Takes out the water that a sort has and the recipe does not want. The tide is no stream, so a damp cave keeps it.
fn dry_up(site: &mut Site, water: Option<Water>) {
    let has_tide = site.hillsides.iter().any(|side| side.is_shore);
    if water == Some(Water::None) || (water == Some(Water::Damp) && !has_tide) {
        site.passages.iter_mut().for_each(|passage| passage.way.is_river = false);
    }
    for room in site.rooms.iter_mut().filter(|_| water == Some(Water::None)) {
        room.brief.holds.retain(|own| ![Holding::Lake, Holding::Island].contains(own));
    }
}

/// The sides of the page that the way in may lead toward: along an odd page, or else by the `variant`, so that
/// two places of one sort in a batch lie different ways.
fn sides(settings: &Settings, sort: &Sort, variant: f64) -> &'static [Vec2] {
    let is_upright =
        settings.aspect.map_or(variant < 0.5, |aspect| (aspect >= 1.0) == (sort.shape[1] >= 1.0));
    if is_upright { &[SIDES[0], SIDES[0], SIDES[2]] } else { &[SIDES[1], SIDES[3]] }
}

/// A level's sort, and what is left of the lot that picked it, from 0 to 1. The seed picks none that is just `above`.
fn pick_sort(settings: &Settings, above: &[Level], dice: &mut Dice) -> (&'static Sort, f64) {
    let lot = if above.is_empty() { settings.run.lot() } else { dice.unit() };
    let all: Vec<&Sort> =
        match (settings.kind == Kind::Cave, settings.layout, settings.architecture) {
            (true, Some(layout), _) => return (layout.sort(), lot),
            (false, _, Some(architecture)) => return (architecture.sort(), lot),
            (true, ..) => Layout::ALL.iter().map(|own| own.sort()).collect(),
            (false, ..) => Architecture::ALL.iter().map(|own| own.sort()).collect(),
        };
    let suits = |sort: &&Sort| {
        let is_too_wet = sort.is_wet() && matches!(settings.water, Some(Water::None | Water::Damp));
        // A ring cannot be drawn out to fit a strip.
        let is_too_round = sort.shape == [1.0; 2]
            && settings.aspect.is_some_and(|aspect| !(0.7..1.4).contains(&aspect));
        let is_repeat = above.iter().rev().take(3).any(|level| {
            let mut forms = [*sort].into_iter().chain(sort.with_stream.as_deref());
            forms.any(|own| std::ptr::eq(level.sort, own))
        });
        !(is_too_wet || is_too_round || is_repeat || (sort.only_on_top && !above.is_empty()))
    };
    let mut left = lot * all.iter().copied().filter(suits).map(|sort| sort.odds).sum::<f64>();
    for sort in all.iter().copied().filter(suits) {
        if left < sort.odds {
            return (sort, left / sort.odds);
        }
        left -= sort.odds;
    }
    (all[0], lot)
}

/// It goes by the `variant`, so that two places of one sort in a batch differ in their water too.
fn pick_water(settings: &Settings, sort: &Sort, variant: f64) -> Water {
    let rank = |count: usize| (variant * count as f64) as usize % count;
    match &sort.water[..] {
        [] if settings.kind == Kind::Cave => BY_CHANCE[rank(BY_CHANCE.len())],
        [] if settings.is_ruin_wet => Water::Stream,
        [] => Water::None,
        own => own[rank(own.len())].parse().expect("built-in data is valid"),
    }
}

fn level_dice(seed: Seed, depth: usize) -> Dice {
    seed.split("sort").nth(depth).dice()
}

/// A level's sort as its water leaves it, its variant and that water.
fn pick_level(
    settings: &Settings,
    above: &[Level],
    dice: &mut Dice,
) -> (&'static Sort, f64, Water) {
    let (sort, variant) = pick_sort(settings, above, dice);
    let water = settings.water.unwrap_or_else(|| pick_water(settings, sort, variant));
    let wet =
        sort.with_stream.as_deref().filter(|_| matches!(water, Water::Stream | Water::Flooded));
    (wet.unwrap_or(sort), variant, water)
}

fn find_levels(settings: &Settings, seed: Seed) -> Result<Vec<Level>> {
    let mut levels: Vec<Level> = Vec::new();
    for depth in 0..settings.levels {
        let dice = &mut level_dice(seed, depth);
        let (sort, variant, water) = pick_level(settings, &levels, dice);
        let rock = if settings.kind == Kind::Cave {
            sort
        } else {
            settings.layout.unwrap_or(Layout::Chambers).sort()
        };
        let side = *dice.pick(sides(settings, sort, variant));
        let middle = levels.first().map(|top| top.site.frame().center());
        let mut level = Err(Unmet("", ""));
        for number in 0..ATTEMPTS {
            // A lower level starts under the far end of the one above, and leads back beneath it.
            let start =
                levels.last().map_or(Point::ZERO, |above| stairs::likely_head(&above.site, number));
            let inward = middle
                .and_then(|middle| min_by_cost(SIDES, |side| side.dot(start - middle)))
                .unwrap_or(side);
            let attempt = Attempt {
                settings,
                seed: seed.nth(depth * ATTEMPTS + number),
                number,
                sort,
                rock,
                variant: if number < ATTEMPTS / 5 { variant } else { dice.unit() },
                is_top: depth == 0,
                cramped: &BTreeMap::new(),
                start,
                inward,
            };
            level =
                find_level(attempt, water, depth, levels.last_mut().map(|above| &mut above.site));
            if level.is_ok() {
                break;
            }
        }
        levels.push(level.map_err(refusal)?);
    }
    Ok(levels)
}

fn find_level(
    attempt: Attempt,
    water: Water,
    depth: usize,
    above: Option<&mut Site>,
) -> Result<Level, Unmet> {
    let (settings, key) =
        (attempt.settings, attempt.settings.brief.as_ref().map(|brief| &*brief.key));
    let (mut shell, designs): (Shell, _) = match (settings.kind == Kind::Dungeon, key) {
        (true, Some(key)) => dungeon::build_written(key, attempt)?,
        (true, None) => dungeon::build(attempt)?,
        (false, Some(key)) => (cave::carve(cave::fit::dig(key, attempt)?, attempt)?, Vec::new()),
        (false, None) => (cave::carve(cave::dig::dig(attempt)?, attempt)?, Vec::new()),
    };
    let uncrossable = Unmet("a way across every chamber", "try another ‘seed’");
    let site = match above {
        Some(above) => {
            shell
                .floors
                .iter_mut()
                .for_each(|floor| floor.brief.holds.retain(|&own| own != Holding::Skylight));
            stairs::descend(above, shell, depth, attempt.number < ATTEMPTS / 4)
                .ok_or(Unmet("a place for a stair to the level above", "ask for more ‘rooms’"))?
        }
        None if attempt.sort.by_shaft && key.is_none() => {
            stairs::climb_in(shell, settings.scale).ok_or(uncrossable)?
        }
        None => Site::new(shell, settings.scale).ok_or(uncrossable)?,
    };
    attempt.check_frame(site.frame())?;
    let site = Site { variant: attempt.variant, ..site };
    Ok(Level { site, sort: attempt.sort, water, designs })
}
