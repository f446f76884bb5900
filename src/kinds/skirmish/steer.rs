//! Moves a terrain towards a number of cliffs. The solver is slow at counting, and quick at mending
//! what this breaks.

use super::plan::walks;
use crate::geom::Raster;
use crate::map::{Ground, Plot};
use crate::seed::Dice;

/// How many changes are tried for each side of a cell.
const TRIES: usize = 12;

/// Changes pairs of the cells that are `free`, until there are so many `more` cliffs (or fewer).
pub fn steer(
    cells: &mut Raster<Plot>,
    is_free: impl Fn(usize) -> bool,
    mut more: isize,
    dice: &mut Dice,
) {
    let pairs: Vec<[usize; 2]> =
        cells.sides().filter(|pair| pair.iter().all(|&node| is_free(node))).collect();
    let way = more.signum();
    for _ in 0..TRIES * pairs.len() {
        if more * way <= 0 {
            return;
        }
        let (pair, level) = (*dice.pick(&pairs), dice.count([0, Plot::HIGHEST.into()]) as u8);
        let (old, before) = (pair.map(|node| cells[node]), cliffs_round(cells, pair));
        pair.iter().for_each(|&node| cells[node].level = level);
        let gain = cliffs_round(cells, pair) - before;
        let is_joined = || {
            let walks = walks(cells, &pair[..1]);
            pair.iter()
                .flat_map(|&node| cells.beside(node))
                .all(|next| cells[next].ground == Ground::Water || walks[next] < f32::MAX)
        };
        if gain * way > 0 && is_joined() {
            more -= gain;
        } else {
            (cells[pair[0]], cells[pair[1]]) = (old[0], old[1]);
        }
    }
}

fn cliffs_round(cells: &Raster<Plot>, pair: [usize; 2]) -> isize {
    let is_cliff =
        |a: usize, b: usize| cells[b].ground != Ground::Water && !cells[a].leads_to(cells[b]);
    let sides =
        pair.iter().flat_map(|&node| cells.beside(node).filter(move |&next| is_cliff(node, next)));
    sides.count() as isize - isize::from(is_cliff(pair[0], pair[1]))
}
