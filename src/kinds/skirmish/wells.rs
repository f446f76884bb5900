//! Where on the finished tiles each well goes, so that the players' walks to them are even.

use super::plan::{BASES, Plan, WELLS};
use super::rules::RuleSet;
use super::works::{Works, walks_from_base};
use crate::geom::{Field, Point, min_by_cost, square};
use crate::layout::BLOCKED;
use rayon::prelude::*;

/// How far from the middle of its cell a well may lie, as a share of the cell.
const LEEWAY: f64 = 0.32;
/// Each player's walk to their wells, as shares of the longest that all can have without trespassing.
const WALKS: [&[f64]; 2] = [&[0.85], &[0.6, 0.9]];

pub struct Finder<'a> {
    works: &'a Works,
    cell_scale: f64,
    /// From each base.
    walks: Vec<Field>,
}

impl<'a> Finder<'a> {
    pub fn new(works: &'a Works, bases: &[Point], cell_scale: f64) -> Self {
        let walks = bases.par_iter().map(|&base| walks_from_base(&works.is_open, base).costs);
        Self { works, cell_scale, walks: walks.collect() }
    }

    /// The free tiles round the `middle` of a cell that are like it.
    fn tiles_of(&self, middle: Point) -> impl Iterator<Item = (usize, Point)> {
        let (works, tiles) = (self.works, &self.works.field.tiles);
        tiles.nodes_in(square(middle, LEEWAY * self.cell_scale)).filter(move |&(node, _)| {
            works.is_open[node] && !works.is_kept[node] && tiles[node] == tiles[tiles.node(middle)]
        })
    }

    fn room_at(&self, tile: usize) -> f64 {
        self.works.clearance[tile].min(4.0).into()
    }

    /// Moves each well within its cell, to even out the walks of the players that it is nearest to.
    pub fn nudged(&self, wells: &[Point]) -> Vec<Point> {
        let length = |walks: &Field, to: Point| f64::from(walks[walks.node(to)]);
        let nearest = |walks| min_by_cost(wells.iter().copied(), |&well| length(walks, well));
        let nearest: Vec<Option<Point>> = self.walks.iter().map(nearest).collect();
        let players = || self.walks.iter().zip(&nearest);
        let lengths = || players().filter_map(|(walks, well)| Some(length(walks, (*well)?)));
        let even = lengths().fold(f64::MAX, f64::min).midpoint(lengths().fold(0.0, f64::max));
        let spot = |&well: &Point| {
            let fault = |&(node, place): &(usize, Point)| {
                let unfair = players().map(|(walks, nearest)| {
                    let over = length(walks, place) - even;
                    if *nearest == Some(well) { over.abs() } else { -over }
                });
                unfair.fold(0.0, f64::max) + 0.15 * place.distance(well) - 2.0 * self.room_at(node)
            };
            min_by_cost(self.tiles_of(well), fault).map_or(well, |(_, place)| place)
        };
        wells.iter().map(spot).collect()
    }

    /// So many wells for `each` player, with their cells. All are the same walk from their own base,
    /// and no nearer to another. `cells` are those that may hold one, with their middles.
    pub fn dealt(&self, cells: &[(usize, Point)], each: usize) -> Option<Vec<(usize, Point)>> {
        let spots = cells.iter().flat_map(|&(cell, middle)| {
            self.tiles_of(middle).map(move |(tile, place)| (cell, tile, place))
        });
        let spots: Vec<_> = spots.filter(|&(_, tile, _)| self.walks[0][tile] < BLOCKED).collect();
        let nearest = |tile: usize| self.walks.iter().map(|own| own[tile]).fold(BLOCKED, f32::min);
        let furthest_own = |walks: &Field| {
            let own = spots.iter().filter(|&&(_, tile, _)| walks[tile] == nearest(tile));
            own.map(|&(_, tile, _)| walks[tile]).fold(0.0, f32::max)
        };
        let longest = f64::from(self.walks.iter().map(furthest_own).fold(BLOCKED, f32::min));

        let mut wells: Vec<(usize, Point)> = Vec::new();
        for (share, walks) in
            WALKS[each - 1].iter().flat_map(|share| self.walks.iter().map(move |own| (share, own)))
        {
            let fault = |&&(_, tile, place): &&(usize, usize, Point)| {
                let off = |walk: f32| (f64::from(walk) - share * longest).abs();
                let apart = wells.iter().map(|(_, well)| well.distance(place));
                let apart = apart.fold(3.0 * self.cell_scale, f64::min) / self.cell_scale;
                off(walks[tile]).max(off(nearest(tile))) - 1.5 * apart - self.room_at(tile)
            };
            let free =
                spots.iter().filter(|(cell, ..)| wells.iter().all(|(taken, _)| taken != cell));
            let &(cell, _, place) = min_by_cost(free, fault)?;
            wells.push((cell, place));
        }
        Some(wells)
    }
}

/// The cells of a solved plan that meet the rules for a well, which must ask for no more than one cell.
pub fn fit_cells(plan: &Plan, rules: &RuleSet) -> Vec<usize> {
    let (cells, rules) = (&plan.cells, &rules.sites[WELLS]);
    let within = |[least, most]: [usize; 2], value: usize| (least..=most).contains(&value);
    let fits = |&node: &usize| {
        let entrances = cells.beside(node).filter(|&next| cells[node].leads_to(cells[next]));
        cells[node].ground.is_firm()
            && within(rules.level.value, cells[node].level.into())
            && within(rules.entrances.value, entrances.count())
            && !plan.sites[BASES]
                .iter()
                .any(|&base| base == node || cells.neighbours(base).contains(&node))
    };
    cells.inner().filter(fits).collect()
}
