//! What a grid draws as a row of cells: bridges, flights of steps, ledges, palisades and rails.

use super::cell_grid::{Cell, CellGrid, EAST, SOUTH, parts};
use crate::map::{Feature, role};
use std::collections::BTreeSet;

/// In cells. A bridge is drawn wider as it grows longer, so a long one is made of several.
const LONGEST_SPAN: usize = 3;

pub fn add(cell_grid: &mut CellGrid, name: &'static str, cells: BTreeSet<Cell>) {
    for part in parts(cells) {
        let way = way_through(cell_grid, &part);
        let across = Cell::new(way.y, way.x);
        match name {
            role::STEPS | role::STAIRS => add_flight(cell_grid, name, &part, way),
            role::LEDGE | role::PALISADE | role::RAILS => {
                let mut all: Vec<_> =
                    [EAST, SOUTH].into_iter().flat_map(|along| rows(&part, along)).collect();
                let along = if name == role::RAILS { way } else { across };
                all.retain(|(row, own)| row.len() > 1 || (part.len() == 1 && *own == along));
                for (row, along) in all {
                    let over = along.vector() * 0.45;
                    let line = vec![row[0].centre() - over, row[row.len() - 1].centre() + over];
                    cell_grid.things.push(Feature::new(name, line));
                }
            }
            _ => add_bridge(cell_grid, name, &part, way),
        }
    }
}

/// The rows of `part` that run `along`, each with that direction.
fn rows(part: &BTreeSet<Cell>, along: Cell) -> Vec<(Vec<Cell>, Cell)> {
    let firsts = part.iter().filter(|cell| !part.contains(&cell.step(along.back())));
    firsts
        .map(|first| (first.onward(along).take_while(|cell| part.contains(cell)).collect(), along))
        .collect()
}

/// East or south: the way that one walks over `part`, from dry floor to dry floor.
fn way_through(cell_grid: &CellGrid, part: &BTreeSet<Cell>) -> Cell {
    let merit = |&along: &Cell| {
        let rows = rows(part, along);
        let ends = rows
            .iter()
            .flat_map(|(row, _)| [row[0].step(along.back()), row[row.len() - 1].step(along)]);
        let dry = ends.filter(|&end| cell_grid.is_floor(end) && !cell_grid.is_barred(end)).count();
        (100 * dry / rows.len(), part.len() / rows.len())
    };
    [EAST, SOUTH].into_iter().max_by_key(merit).unwrap_or(SOUTH)
}

fn add_flight(cell_grid: &mut CellGrid, name: &str, part: &BTreeSet<Cell>, down: Cell) {
    let Some(area) = part.iter().map(|cell| cell.area()).reduce(|a, b| a.union(b)) else { return };
    let (size, down) = (area.size().to_vec2(), down.vector());
    let half = down * (size.dot(down) / 2.0 - 0.08);
    let flight = Feature::new(name, vec![area.center() - half, area.center() + half]);
    cell_grid.things.push(flight.sized((size.cross(down).abs() / 2.0).min(20.0)));
}

fn add_bridge(cell_grid: &mut CellGrid, name: &str, part: &BTreeSet<Cell>, way: Cell) {
    // What it spans runs on under it.
    let beside: Vec<Cell> = part.iter().flat_map(|cell| cell.beside()).collect();
    let spanned = [role::CHASM, role::STREAM, role::POOL].into_iter().find(|below| {
        cell_grid
            .areas
            .get(below)
            .is_some_and(|cells| beside.iter().any(|cell| cells.contains(cell)))
    });
    if let Some(cells) = spanned.and_then(|below| cell_grid.areas.get_mut(below)) {
        cells.extend(part);
    }
    for (row, _) in rows(part, way) {
        for span in row.chunks(row.len().div_ceil(row.len().div_ceil(LONGEST_SPAN))) {
            let middle = span[0].centre().midpoint(span[span.len() - 1].centre());
            let bridge = Feature::new(name, middle).turned(way.vector());
            cell_grid.things.push(bridge.sized(span.len() as f64 / 2.0 + 0.4));
        }
    }
}
