//! A skirmish map's measures. They come from its final tiles, so they follow a user's edits.

use super::dispersion::squared_distance;
use super::plan::spread;
use super::summary;
use super::works::walks_from_base;
use crate::geom::{Field, min_by_cost, round_to, square};
use crate::kinds::rounded;
use crate::layout::BLOCKED;
use crate::map::{Battlefield, Feature, Ground, Map, role};
use rayon::prelude::*;

/// The widest spread of the walks to free oil that counts as fair.
const FAIR: f64 = 0.15;

pub struct Balance<'a> {
    map: &'a Map,
    field: &'a Battlefield,
    players: Vec<Player<'a>>,
}

struct Player<'a> {
    base: &'a Feature,
    /// Each well and each other base, with the walk to it in tiles if there is one.
    wells: Vec<(&'a Feature, Option<f64>)>,
    rivals: Vec<(&'a Feature, Option<f64>)>,
}

fn nearest<'a>(walks: &[(&'a Feature, Option<f64>)]) -> Option<(&'a Feature, f64)> {
    min_by_cost(walks.iter().filter_map(|&(goal, walk)| Some((goal, walk?))), |(_, walk)| *walk)
}

impl<'a> Balance<'a> {
    pub fn of(map: &'a Map, field: &'a Battlefield) -> Self {
        let (is_open, bases) = (
            map.open_tiles(field),
            map.select(role::BASE).take(Battlefield::MAX_PLAYERS).collect::<Vec<_>>(),
        );
        let player = |&base: &&'a Feature| {
            let walks: Field = walks_from_base(&is_open, base.geometry.middle()).costs;
            // A base's own tiles are built on, so a walk ends beside them.
            let to = |goal: &'a Feature| {
                let reach = if goal.is(role::BASE) { 1.5 } else { 0.0 };
                let beside = walks
                    .nodes_in(square(goal.geometry.middle(), reach))
                    .map(|(node, _)| walks[node]);
                (goal, beside.filter(|&walk| walk < BLOCKED).reduce(f32::min).map(f64::from))
            };
            let rivals = bases.iter().copied().filter(|other| other.id != base.id);
            Player {
                base,
                wells: map.select(role::WELL).map(to).collect(),
                rivals: rivals.map(to).collect(),
            }
        };
        Self { map, field, players: bases.par_iter().map(player).collect() }
    }

    /// By what share the longest walk to a player's nearest well passes the shortest.
    pub fn spread(&self) -> f64 {
        spread(self.players.iter().filter_map(|player| Some(nearest(&player.wells)?.1)))
    }

    /// The first base or well that the first player cannot reach.
    pub fn cut_off(&self) -> Option<&'a Feature> {
        let first = self.players.first()?;
        first
            .rivals
            .iter()
            .chain(&first.wells)
            .find(|(_, walk)| walk.is_none())
            .map(|(goal, _)| *goal)
    }

    pub fn warnings(&self) -> Vec<String> {
        let cells = &self.field.cells;
        let start = self
            .players
            .first()
            .and_then(|player| player.base.cell)
            .map(|cell| cells.node_of(cell));
        let mainland = super::given::mainland(cells, start);
        let passed_over: Vec<usize> =
            cells.inner().filter(|&node| cells[node].ground.is_firm() && !mainland[node]).collect();
        let is_given = self.map.recipe.contains_key("cells");
        let warnings = [
            self.cut_off().map(|lost| format!("`{}` cannot be reached from the first base", lost.id)),
            (self.spread() > FAIR).then(|| format!(
                "one player's walk to free oil is {:.0}% longer than another's, and {:.0}% is fair; ‘report’ has each",
                100.0 * self.spread(), 100.0 * FAIR
            )),
            (!self.field.is_proved).then(|| "the placement is the best found, and not proved; a larger ‘budget’ may prove or better it".into()),
            passed_over.first().filter(|_| is_given).map(|&node| {
                let [x, y] = cells.cell_of(node);
                format!("{} of the cells are cut off, first in row {}, column {}, so nothing is placed there", passed_over.len(), y + 1, x + 1)
            }),
            (is_given && self.map.recipe.contains_key("rules")).then(|| "‘rules’ shape the terrain, so they do not apply to ‘cells’".into()),
        ];
        warnings.into_iter().flatten().collect()
    }

    pub fn report(&self) -> summary::Skirmish {
        let cells = |name| self.map.select(name).filter_map(|site| site.cell).collect::<Vec<_>>();
        let (sites, bases) =
            ([cells(role::BASE), cells(role::WELL)].concat(), cells(role::BASE).len());
        let gap = |later: std::ops::Range<usize>| {
            later
                .flat_map(|a| (0..a).map(move |b| (a, b)))
                .map(|(a, b)| squared_distance(sites[a], sites[b]))
                .min()
        };
        let walks = |walks: &[(&Feature, Option<f64>)]| {
            walks.iter().map(|(goal, walk)| (goal.id.clone(), walk.map(rounded))).collect()
        };
        let player = |player: &Player| summary::Player {
            id: player.base.id.clone(),
            team: player.base.team,
            cell: player.base.cell,
            oil: self.map.select(role::OIL).filter(|oil| oil.team == player.base.team).count(),
            nearest_well: nearest(&player.wells).map(|(_, walk)| rounded(walk)),
            nearest_rival: nearest(&player.rivals).map(|(_, walk)| rounded(walk)),
            wells: walks(&player.wells),
            rivals: walks(&player.rivals),
        };
        let plots = &self.field.cells;
        let dry = || {
            plots
                .sides()
                .filter(|side| side.iter().all(|&node| plots[node].ground != Ground::Water))
        };
        let cliffs = dry().filter(|&[a, b]| !plots[a].leads_to(plots[b])).count();
        let lakes = plots.inner().filter(|&node| plots[node].ground == Ground::Water).count();
        summary::Skirmish {
            theme: self.field.theme.name(),
            proved: self.field.is_proved,
            base_d2: gap(0..bases),
            well_d2: gap(bases..sites.len()),
            players: self.players.iter().map(player).collect::<Vec<_>>(),
            wells: cells(role::WELL),
            well_spread: round_to(self.spread(), 4),
            cliffs: rounded(cliffs as f64 / dry().count().max(1) as f64),
            water: rounded(lakes as f64 / plots.inner().count() as f64),
            cells: plots.written(|node| plots[node].code()),
        }
    }

    /// Each player's walks, with the heading first.
    pub fn table(&self) -> Vec<Vec<String>> {
        let name = |site: &Feature| {
            site.label.clone().unwrap_or_default().chars().take(3).collect::<String>()
        };
        let told = |walks: &[(&Feature, Option<f64>)]| match nearest(walks) {
            Some((goal, walk)) => [name(goal), walk.round().to_string()],
            None => Default::default(),
        };
        let rows = self.players.iter().map(|player| {
            [
                &[format!("Player {}", name(player.base))][..],
                &told(&player.wells),
                &told(&player.rivals),
            ]
            .concat()
        });
        [["Nearest on foot", "Well", "Tiles", "Rival", "Tiles"].map(String::from).to_vec()]
            .into_iter()
            .chain(rows)
            .collect()
    }
}
