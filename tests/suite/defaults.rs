//! Every kind with no option but its seed. None may be refused, break an invariant or fail to draw.
//!
//! Seeds that count up take the sorts in turn. `CAVEGEN_SWEEP=500` is the sweep for a release.

use crate::support::{Saved, render, reopen, try_cases};
use crate::{dungeon, furnishing, lanes, layout, overworld, patterns, skirmish};
use crate::{tabletop, terrain, village};
use cavegen::{Format, Recipe, Sheet};

fn sweep_default(recipe: Recipe, count: u32, check: impl Fn(&Saved) + Sync) {
    try_cases(count, |seed, _| {
        let saved = Saved::of(&recipe.clone().seed(seed.to_string()).generate().unwrap());
        check(&saved);
        assert!(reopen(&saved.json) == saved.map, "{}", saved.name);
        assert_eq!(saved.map.warnings(), [""; 0], "{}", saved.name);
        assert!(render(&Sheet::new(), &saved.map, Format::Svg).ends_with(b"</svg>\n"));
    });
}

fn assert_site_is_sound(saved: &Saved) {
    layout::assert_sound(saved, 12);
    tabletop::assert_walls_are_sound(saved);
    furnishing::assert_clear(saved);
}

#[test]
fn caves() {
    sweep_default(Recipe::cave(), 20, |saved| {
        assert_site_is_sound(saved);
        terrain::assert_ways_are_open(saved);
    });
}

#[test]
fn dungeons() {
    sweep_default(Recipe::dungeon(), 20, |saved| {
        assert_site_is_sound(saved);
        dungeon::assert_keys_are_in_reach(saved);
    });
}

#[test]
fn rare_places() {
    let (sump_in_a_doorway, gate_by_a_corner, sliver_of_water) = (196, 732, 1660);
    for seed in [sump_in_a_doorway, gate_by_a_corner, sliver_of_water] {
        let saved = Saved::of(&crate::support::cave(&seed.to_string()));
        assert_site_is_sound(&saved);
        terrain::assert_ways_are_open(&saved);
    }
    let centrepiece_in_a_small_rotunda = Recipe::dungeon().seed("40");
    assert_site_is_sound(&Saved::of(&centrepiece_in_a_small_rotunda.generate().unwrap()));
}

#[test]
fn worlds() {
    sweep_default(Recipe::overworld(), 1, |saved| {
        overworld::check_rivers(saved);
        overworld::check_towns(saved);
    });
}

#[test]
fn villages() {
    sweep_default(Recipe::village(), 1, |saved| village::assert_sound(saved, 30));
}

#[test]
fn arenas() {
    sweep_default(Recipe::lanes(), 1, |saved| lanes::assert_fair(saved, 7));
}

#[test]
fn skirmishes() {
    sweep_default(Recipe::skirmish(), 1, |saved| drop(skirmish::check_tiles(saved, 4)));
}

#[test]
fn journeys() {
    sweep_default(Recipe::journey(), 1, |saved| patterns::assert_follows(saved, "trail"));
}
