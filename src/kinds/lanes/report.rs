//! A lane map's measures, for `--report` and `--analysis`. They come from its geometry, so they
//! follow a user's edits.

use super::arena::{Arena, TEAMS};
use super::measure::{Balance, Survey, Team};
use super::rules::WALKS;
use super::summary;
use crate::geom::{Ellipse, Polygon, line, round_to};
use crate::kinds::rounded;
use crate::map::{Feature, role};
use crate::{Error, Map, Result};

/// `None` if an edit has taken a base, a lane or the river.
pub fn report(map: &Map) -> Option<summary::Arena> {
    let survey = Survey::of(map)?;
    let balance = survey.balance();
    let share = |value: f64| round_to(value, 4);
    let walks = |[base_to_camps, base_to_river, lane_to_lane]: [f64; 3]| summary::Walks {
        base_to_camps,
        base_to_river,
        lane_to_lane,
    };
    let length = |road: &Option<Vec<_>>| road.as_ref().map(|road| rounded(line::length(road)));
    let team = |(index, team): (usize, &Team)| summary::Team {
        team: index,
        towers: survey.arena.towers[index].len(),
        camps: team.camps,
        walks: walks(team.walks.map(rounded)),
        jungle_roads: team.road_count(),
        road_lengths: team.roads.iter().map(length).collect(),
        choke_points: team.choke_points,
        alternative_routes: team.loops,
        jungle_openness: team.openness.map(share),
        shortest_danger: rounded(team.shortest_danger),
    };
    let [base_diagonal, river_diagonal, half_turn] = balance.overlaps.map(share);
    Some(summary::Arena {
        teams: balance.teams.iter().enumerate().map(team).collect(),
        walk_differences: walks(balance.differences().map(share)),
        overlaps: summary::Overlaps { base_diagonal, river_diagonal, half_turn },
        by_river: share(balance.by_river),
        pocket_area: rounded(balance.pockets),
        hero_width: Arena::HERO_WIDTH,
        tower_range: Arena::TOWER_RANGE,
    })
}

/// The overlay's features, and the balance table with its heading first.
pub fn analysis(map: &Map) -> Result<(Vec<Feature>, Vec<Vec<String>>)> {
    let survey = Survey::of(map).ok_or_else(|| {
        Error::option("a balance needs a lane map with two bases, three lanes and a river")
    })?;
    let (arena, balance, mut overlay) = (&survey.arena, survey.balance(), Vec::new());
    for (index, team) in balance.teams.iter().enumerate() {
        let range = |&tower| {
            Polygon::new(vec![
                Ellipse::new(tower, Arena::TOWER_RANGE, Arena::TOWER_RANGE, 0.0).ring(40),
            ])
        };
        let ranges =
            arena.towers[index].iter().map(|tower| Feature::new(role::RANGE, range(tower)));
        let danger = (0..3)
            .flat_map(|lane| arena.danger(index, lane))
            .map(|run| Feature::new(role::DANGER, line::simplified(&run, 0.02)));
        let roads =
            team.roads.iter().flatten().map(|road| {
                Feature::new(role::TRACK, line::rounded(&line::rounded(road, 1.2), 0.5))
            });
        overlay.extend(
            ranges
                .chain(danger)
                .chain(roads)
                .map(|feature| Feature { team: Some(index as u8), ..feature }),
        );
    }
    overlay.extend(
        arena
            .jungles()
            .iter()
            .flat_map(|jungle| &jungle.stops[1..])
            .map(|&stop| Feature::new(role::STOP, stop)),
    );
    Ok((overlay, table(&balance, map)))
}

fn table(balance: &Balance, map: &Map) -> Vec<Vec<String>> {
    let row = |name: &str, value: &dyn Fn(&Team) -> String, apart: String| {
        vec![name.into(), value(&balance.teams[0]), value(&balance.teams[1]), apart]
    };
    let counted = |name, count: fn(&Team) -> usize| {
        row(
            name,
            &|team| count(team).to_string(),
            count(&balance.teams[0]).abs_diff(count(&balance.teams[1])).to_string(),
        )
    };
    let length = |cells: f64| format!("{:.1} {}", cells * map.scale.amount(), map.scale.unit());
    let mut rows = vec![["Balance", TEAMS[0], TEAMS[1], "Apart"].map(String::from).to_vec()];
    rows.extend(WALKS.iter().zip(balance.differences()).enumerate().map(
        |(walk, (name, difference))| {
            row(
                &crate::phrase::capitalised(name),
                &|team| length(team.walks[walk]),
                format!("{:.1}%", 100.0 * difference),
            )
        },
    ));
    rows.extend([
        counted("Camps", |team| team.camps),
        row("Jungle roads", &|team| format!("{} of 6", team.road_count()), String::new()),
        counted("Choke points", |team| team.choke_points),
        counted("Alternative routes", |team| team.loops),
        row("Shortest danger", &|team| length(team.shortest_danger), String::new()),
    ]);
    rows
}
