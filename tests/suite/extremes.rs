//! Every kind, with options picked at random from their whole ranges, ends included.

use crate::support::{Dice, Saved, reopen, sweep, try_cases};
use crate::{dungeon, lanes, layout, overworld, patterns, skirmish, tabletop, terrain};
use cavegen::{
    Architecture, Audience, ErrorKind, Format, Inhabitants, Kind, Land, Layout, Map, Patterns,
    Recipe, Sheet, Size, Style, Theme, Water,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    *choices.choose(dice).unwrap()
}

/// Each end turns up one time in five.
fn whole(dice: &mut Dice, least: u32, most: u32) -> u32 {
    let between = dice.random_range(least..=most);
    pick(dice, &[least, most, between, between, between])
}

fn share(dice: &mut Dice) -> f64 {
    f64::from(whole(dice, 0, 100)) / 100.0
}

struct Case<Check> {
    recipe: Recipe,
    /// Whether it asks for so much in so little room that no map may meet it.
    is_crowded: bool,
    check: Check,
}

impl<Check: Fn(&Saved)> Case<Check> {
    /// Makes, checks and draws the maps. False if the recipe is rightly refused.
    fn run(self, seed: u32, dice: &mut Dice) -> bool {
        let recipe = self.recipe.seed(seed.to_string());
        let maps = match recipe.generate_all() {
            Ok(maps) => maps,
            Err(error) => {
                let is_explained =
                    error.kind() == ErrorKind::Unsatisfiable && error.hint().is_some();
                assert!(self.is_crowded && is_explained, "{:?}: {error}", recipe.arguments());
                return false;
            }
        };
        for saved in maps.iter().map(Saved::of) {
            (self.check)(&saved);
            assert!(reopen(&saved.json) == saved.map, "{}", saved.name);
            let is_loose_end = |warning: &String| warning.contains("these ");
            assert!(
                !saved.map.warnings().iter().any(is_loose_end),
                "{}: {:?}",
                saved.name,
                saved.map.warnings()
            );
        }
        draw(pick(dice, &maps.iter().collect::<Vec<_>>()), dice);
        true
    }
}

fn sweep_options<Check: Fn(&Saved)>(count: u32, case: impl Fn(&mut Dice) -> Case<Check> + Sync) {
    let made = try_cases(count, |number, dice| case(dice).run(number, dice));
    let failures = made.iter().filter(|&&is_made| !is_made).count();
    // A sweep that is mostly refused checks next to nothing.
    assert!(failures <= 1 + made.len() / 5, "{failures} of {} recipes were refused", made.len());
}

fn draw(map: &Map, dice: &mut Dice) {
    let style = Style::named(pick(dice, &Style::names())).unwrap();
    let page = pick(dice, &["a4", "a4", "a5", "fit", "80x80mm", "400x90mm"]).parse().unwrap();
    let sheet = Sheet::new().style(style).view(pick(dice, Audience::ALL)).page(page);
    let sheet = sheet.section(map.kind().takes("section") && dice.random_bool(0.3));
    let svg = sheet.render(map, Format::Svg).unwrap();
    assert!(svg.bytes().ends_with(b"</svg>\n"));
}

fn underground(dice: &mut Dice) -> Case<impl Fn(&Saved) + use<>> {
    let most_rooms = if dice.random_bool(0.02) { 80 } else { pick(dice, &[4, 8, 16]) };
    let (kind, rooms) = (pick(dice, &[Kind::Cave, Kind::Dungeon]), whole(dice, 1, most_rooms));
    let secrets = whole(dice, 0, rooms / 2);
    let most_loops = (rooms / 2).min((rooms - secrets).saturating_sub(2));
    let (loops, entrances) = (whole(dice, 0, most_loops), whole(dice, 1, 6));
    let levels = if dice.random_bool(0.1) { whole(dice, 2, (40 / rooms).clamp(2, 20)) } else { 1 };
    let folk = pick(dice, &Inhabitants::names());
    let mut recipe = Recipe::new(kind)
        .rooms(rooms)
        .secrets(secrets)
        .loops(loops)
        .entrances(entrances)
        .levels(levels)
        .layout(pick(dice, Layout::ALL))
        .water(pick(dice, Water::ALL))
        .inhabitants(Inhabitants::named(folk).unwrap())
        .roughness(share(dice))
        .aspect(pick(dice, &[0.2, 0.5, 0.9, 1.15, 2.0, 5.0]));
    if kind == Kind::Dungeon {
        recipe = recipe.ruin(share(dice)).architecture(pick(dice, Architecture::ALL));
    }
    let check = move |saved: &Saved| {
        layout::assert_sound(saved, rooms as usize);
        let hidden = saved.with_role("chamber").iter().filter(|room| room.is_secret()).count();
        let ways_in = saved.with_role("entrance").len();
        let is_top = levels == 1 || saved.map.title().ends_with("level 1");
        assert_eq!(
            [layout::loops(saved), hidden, ways_in],
            [loops, secrets, if is_top { entrances } else { 1 }].map(|count| count as usize),
            "{}",
            saved.name
        );
        assert!(saved.map.report().contains(&format!("\"loops\":{loops},")), "{}", saved.name);
        tabletop::assert_walls_are_sound(saved);
        match kind {
            Kind::Cave => terrain::assert_ways_are_open(saved),
            _ => drop(dungeon::assert_keys_are_in_reach(saved)),
        }
    };
    Case { recipe, is_crowded: entrances + loops + secrets > rooms - secrets, check }
}

#[test]
fn caves_and_dungeons() {
    sweep_options(80, underground);
}

#[test]
fn crowded_caves_and_dungeons() {
    let sumps_beside_other_doors = Recipe::cave().rooms(12).water(Water::Flooded).loops(6);
    let fences_in_tight_rooms = Recipe::cave()
        .rooms(12)
        .layout(Layout::Warren)
        .entrances(4)
        .set("inhabitants", "bandits")
        .unwrap();
    let zigzags = Recipe::cave().rooms(12).layout(Layout::Maze).roughness(1.0);
    for recipe in [sumps_beside_other_doors, fences_in_tight_rooms, zigzags] {
        sweep(&recipe, 4, |saved| {
            layout::assert_sound(saved, 12);
            terrain::assert_ways_are_open(saved);
            tabletop::assert_walls_are_sound(saved);
        });
    }
    for recipe in [Recipe::cave(), Recipe::dungeon()] {
        sweep(&recipe.clone().rooms(16).loops(8).aspect(0.2), 2, |strip| {
            assert_eq!(layout::loops(strip), 8)
        });
        sweep(&recipe.clone().rooms(60).secrets(30), 1, |hidden| layout::assert_sound(hidden, 60));
        for lone_room in recipe.rooms(1).levels(4).generate_all().unwrap() {
            layout::assert_sound(&Saved::of(&lone_room), 1);
        }
    }
}

#[test]
fn worlds() {
    sweep_options(8, |dice| {
        let [columns, rows] = pick(dice, &[[200, 200], [60, 60], [2000, 20], [20, 2000]]);
        let (columns, rows, sea) =
            (whole(dice, 8, columns), whole(dice, 8, rows), whole(dice, 0, 95));
        let mut recipe = Recipe::overworld()
            .size(Size::new(columns, rows))
            .land(pick(dice, Land::ALL))
            .sea(f64::from(sea) / 100.0);
        let nations = dice.random_bool(0.5).then(|| whole(dice, 0, 60));
        if let Some(nations) = nations {
            recipe = recipe.nations(nations);
        }
        let is_crowded =
            nations.is_some_and(|nations| columns * rows * (100 - sea) / 100 < 20 * nations);
        let check = |saved: &Saved| {
            overworld::check_rivers(saved);
            overworld::check_towns(saved);
        };
        Case { recipe, is_crowded, check }
    });
}

fn arena(dice: &mut Dice) -> Case<impl Fn(&Saved) + use<>> {
    let (camps, pareto) = (whole(dice, 0, 10), pick(dice, &[1, 1, 1, 1, 2]));
    let check = move |saved: &Saved| lanes::assert_fair(saved, camps as usize);
    Case { recipe: Recipe::lanes().camps(camps).pareto(pareto), is_crowded: false, check }
}

#[test]
fn arenas() {
    sweep_options(2, arena);
}

#[test]
fn arenas_with_the_fewest_and_most_camps() {
    for camps in [0, 10] {
        sweep(&Recipe::lanes().camps(camps), 1, |saved| lanes::assert_fair(saved, camps as usize));
    }
}

#[test]
fn skirmishes() {
    sweep_options(2, |dice| {
        let longest = pick(dice, &[12, 12, 14, 16, 32]);
        let [columns, rows] =
            [(); 2].map(|()| whole(dice, 2, longest).max(whole(dice, 2, longest)));
        let (players, wells, oil) = (whole(dice, 2, 10), whole(dice, 0, 26), whole(dice, 0, 12));
        let scale = whole(dice, 4, (240 / columns.max(rows)).min(16));
        let recipe = Recipe::skirmish()
            .size(Size::new(columns, rows))
            .players(players)
            .wells(wells)
            .base_oil(oil)
            .cell_scale(scale)
            .budget(pick(dice, &[0, 1000, 20_000]))
            .theme(pick(dice, Theme::ALL));
        let check = move |saved: &Saved| {
            let counts = ["base", "well"].map(|role| saved.with_role(role).len() as u32);
            assert_eq!(counts, [players, wells], "{}", saved.name);
            skirmish::check_tiles(saved, oil as usize);
        };
        let is_crowded =
            scale < 8 || columns.min(rows) < 5 || columns * rows < 16 * players + 4 * wells;
        Case { recipe, is_crowded, check }
    });
}

#[test]
fn journeys() {
    sweep_options(8, |dice| {
        let (name, ranks) = (pick(dice, &Patterns::names()), whole(dice, 1, 12));
        // The full check lists every route, and there are too many beyond this.
        let check = move |saved: &Saved| match ranks {
            ..=3 => patterns::assert_follows(saved, name),
            _ => crate::journey::assert_untangled(saved),
        };
        let recipe = Recipe::journey().patterns(Patterns::named(name).unwrap()).ranks(ranks);
        Case { recipe, is_crowded: false, check }
    });
}
