//! The plan for a user's own cells.

use super::Settings;
use super::heights::Heights;
use super::plan::{BASES, Plan, walks};
use crate::geom::Raster;
use crate::map::{Ground, Plot};
use crate::seed::Dice;
use crate::{Cells, Error, ErrorKind, Result};

/// Ground that cliffs cut off is passed over if the rest is at least this share of what can be built on.
const MAINLAND: f64 = 0.75;

pub fn plan(given: &Cells, settings: &Settings, dice: &mut Dice) -> Result<Plan> {
    let marked: Vec<usize> =
        given.marked.iter().flatten().map(|&cell| given.plots.node_of(cell)).collect();
    let guessed = guess_heights(given.plots.clone(), &marked);
    let mut heights = Heights::new(guessed.clone(), |node| marked.contains(&node));
    heights.join(&marked);
    let cells = heights.solve(dice).unwrap_or(guessed);
    let mainland = mainland(&cells, marked.first().copied());
    let firm = || cells.inner().filter(|&node| cells[node].ground.is_firm());
    let is_most =
        firm().filter(|&node| mainland[node]).count() as f64 >= MAINLAND * firm().count() as f64;
    let plan =
        Plan::place(cells, given.marked.clone(), |node| mainland[node] || !is_most, settings, dice)
            .map_err(|error| error.in_file(&given.name))?;
    check_joined(&plan, given).map(|()| plan)
}

/// Gives each marked cell the height from which most can be reached, and by preference a neighbour's.
fn guess_heights(mut cells: Raster<Plot>, marked: &[usize]) -> Raster<Plot> {
    for &node in marked.iter().chain(marked) {
        let merit = |level: u8| {
            let mut tried = cells.clone();
            tried[node].level = level;
            let reached =
                walks(&tried, &[node]).values().iter().filter(|&&walk| walk < f32::MAX).count();
            let equals = cells
                .beside(node)
                .filter(|next| !marked.contains(next) && cells[*next].level == level);
            (reached, equals.count(), std::cmp::Reverse(level))
        };
        cells[node].level = (0..=Plot::HIGHEST).max_by_key(|&level| merit(level)).unwrap_or(0);
    }
    cells
}

/// The cells that can be reached from `start`, or else the largest piece of the map.
pub fn mainland(cells: &Raster<Plot>, start: Option<usize>) -> Raster<bool> {
    let (mut is_seen, mut pieces) = (cells.map(|_, plot| plot.ground == Ground::Water), Vec::new());
    for node in cells.inner().filter(|&node| start.is_none_or(|start| start == node)) {
        if !is_seen[node] {
            let piece = walks(cells, &[node]).map(|_, &walk| walk < f32::MAX);
            is_seen = is_seen.map(|node, &was_seen| was_seen || piece[node]);
            pieces.push(piece);
        }
    }
    pieces
        .into_iter()
        .max_by_key(|piece| piece.values().iter().filter(|&&is_in| is_in).count())
        .unwrap_or(is_seen)
}

/// Names a site that is cut off from where most of them are.
fn check_joined(plan: &Plan, given: &Cells) -> Result<()> {
    let company = |site: usize| {
        let walks = walks(&plan.cells, &[site]);
        (
            plan.all_sites().filter(|&other| walks[other] < f32::MAX).count(),
            walks.values().iter().filter(|&&walk| walk < f32::MAX).count(),
        )
    };
    let main = plan.all_sites().max_by_key(|&site| company(site)).expect("a map has bases");
    let reached = walks(&plan.cells, &[main]);
    let Some(lost) = plan.all_sites().find(|&site| reached[site] == f32::MAX) else {
        return Ok(());
    };
    let told = |site: usize| {
        let ([x, y], noun) = (
            plan.cells.cell_of(site),
            if plan.sites[BASES].contains(&site) { "base" } else { "well" },
        );
        format!("the {noun} in row {}, column {} (cell [{x}, {y}])", y + 1, x + 1)
    };
    let barrier = if plan.cells.values().iter().any(|plot| plot.ground == Ground::Water) {
        "cliffs or lakes"
    } else {
        "cliffs"
    };
    Err(Error::new(
        ErrorKind::Unsatisfiable,
        format!("{barrier} cut off {} from {}", told(lost), told(main)),
    )
    .in_file(&given.name)
    .at_line(given.lines[plan.cells.cell_of(lost)[1]])
    .with_hint("add a ramp between them: a way on which neighbours differ by 1 at most"))
}
