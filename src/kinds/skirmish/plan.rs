//! The abstract map: cells with their heights, and where bases and wells stand.

use super::Settings;
use super::dispersion::{Cell, Dispersion};
use crate::geom::{Raster, angle_of, min_by_cost};
use crate::map::Plot;
use crate::seed::Dice;
use crate::{Error, ErrorKind, Result};
use std::collections::{BTreeSet, VecDeque};

pub const BASES: usize = 0;
pub const WELLS: usize = 1;

#[derive(Clone)]
pub struct Plan {
    pub cells: Raster<Plot>,
    /// The nodes of the bases and of the wells.
    pub sites: [Vec<usize>; 2],
    pub is_proved: bool,
}

impl Plan {
    /// Adds the bases and wells that are not `given` on the firm cells that are `open`.
    pub fn place(
        cells: Raster<Plot>,
        given: [Vec<Cell>; 2],
        open: impl Fn(usize) -> bool,
        settings: &Settings,
        dice: &mut Dice,
    ) -> Result<Self> {
        let firm = cells.inner().filter(|&node| cells[node].ground.is_firm() && open(node));
        let free: Vec<Cell> = firm
            .map(|node| cells.cell_of(node))
            .filter(|cell| !given.iter().flatten().any(|other| other == cell))
            .collect();
        let wanted = [BASES, WELLS].map(|rank| settings.counts[rank] - given[rank].len());
        if free.len() < wanted[BASES] + wanted[WELLS] {
            let cause = format!(
                "{} bases and {} wells need a cell each, and only {} can be built on",
                wanted[BASES],
                wanted[WELLS],
                free.len()
            );
            return Err(Error::new(ErrorKind::Unsatisfiable, cause)
                .with_hint("ask for fewer ‘players’ or ‘wells’, or give a larger map"));
        }
        let placed = Dispersion {
            size: cells.cell_counts(),
            free,
            given,
            wanted,
            conflicts: settings.budget,
        }
        .solve(dice);
        let sites = placed.cells.map(|own| {
            let mut nodes: Vec<usize> = own.into_iter().map(|cell| cells.node_of(cell)).collect();
            // Clockwise from the west.
            let bearing = |node: usize| angle_of(cells.place(node) - cells.cell_area().center());
            nodes.sort_by(|&a, &b| bearing(a).total_cmp(&bearing(b)).then(a.cmp(&b)));
            nodes
        });
        Ok(Self { cells, sites, is_proved: placed.is_proved })
    }

    pub fn all_sites(&self) -> impl Iterator<Item = usize> + Clone {
        self.sites.iter().flatten().copied()
    }

    /// The spread of the bases' straight distances to their nearest wells, and 1 more if two share one.
    pub fn unfairness_by_air(&self) -> f64 {
        self.unfairness(|base| {
            self.cells.map(|node, _| self.cells.place(node).distance(self.cells.place(base)) as f32)
        })
    }

    /// The same on foot.
    pub fn unfairness_by_land(&self) -> f64 {
        self.unfairness(|base| walks(&self.cells, &[base]))
    }

    fn unfairness(&self, distances: impl Fn(usize) -> Raster<f32>) -> f64 {
        let nearest = |&base: &usize| {
            let distances = distances(base);
            min_by_cost(
                self.sites[WELLS].iter().map(|&well| (well, f64::from(distances[well]))),
                |(_, distance)| *distance,
            )
        };
        let (wells, lengths): (BTreeSet<usize>, Vec<f64>) =
            self.sites[BASES].iter().filter_map(nearest).unzip();
        let is_shared = wells.len() < lengths.len().min(self.sites[WELLS].len());
        spread(lengths.into_iter()) + f64::from(is_shared)
    }
}

/// By what share the longest walk passes the shortest.
pub fn spread(walks: impl Iterator<Item = f64>) -> f64 {
    let (least, most) =
        walks.fold((f64::MAX, 0.0f64), |(least, most), walk| (least.min(walk), most.max(walk)));
    (most / least - 1.0).max(0.0)
}

/// The length of the walk to each cell from the nearest of `starts`, or `f32::MAX`.
pub fn walks(cells: &Raster<Plot>, starts: &[usize]) -> Raster<f32> {
    let mut lengths = cells.map(|_, _| f32::MAX);
    let (mut waiting, down) =
        (starts.iter().copied().collect::<VecDeque<_>>(), cells.columns() as isize);
    starts.iter().for_each(|&start| lengths[start] = 0.0);
    let mut is_inner = cells.map(|_, _| false);
    cells.inner().for_each(|node| is_inner[node] = true);
    let step = |node: usize, way: isize| {
        Some(node.wrapping_add_signed(way))
            .filter(|&next| is_inner[next] && cells[node].leads_to(cells[next]))
    };
    while let Some(node) = waiting.pop_front() {
        for [way, turned] in [[1, down], [down, -1], [-1, -down], [-down, 1]] {
            let Some(next) = step(node, way) else { continue };
            // A corner can be cut where it can be turned both ways.
            let corner =
                step(next, turned).and(step(node, turned)).and_then(|other| step(other, way));
            for (end, length) in [(next, 1.0)].into_iter().chain(corner.map(|far| (far, 1.41))) {
                if lengths[node] + length < lengths[end] {
                    lengths[end] = lengths[node] + length;
                    waiting.push_back(end);
                }
            }
        }
    }
    lengths
}
