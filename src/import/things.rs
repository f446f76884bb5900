//! Turns what lies on a cell grid's floor into features.

use super::cell_grid::{Cell, CellGrid, Door, EAST, SOUTH};
use crate::geom::{Noise, Point, Polygon, intersection, line, storable, union};
use crate::map::{Feature, role};
use crate::seed::Seed;
use std::collections::BTreeSet;

pub fn doors_and_things(cell_grid: &CellGrid, hidden: &BTreeSet<Cell>) -> Vec<Feature> {
    let things = cell_grid.things.iter().map(|thing| {
        let is_hidden =
            !thing.is(role::ENTRANCE) && hidden.contains(&Cell::holding(thing.geometry.middle()));
        Feature { secret: thing.secret || is_hidden, ..thing.clone() }
    });
    cell_grid.doors.iter().map(|one| door(cell_grid, one, hidden)).chain(things).collect()
}

fn door(cell_grid: &CellGrid, door: &Door, hidden: &BTreeSet<Cell>) -> Feature {
    let cell = door.cell;
    let sides = |step: Cell| {
        [step, step.back()].into_iter().filter(|&side| cell_grid.is_floor(cell.step(side))).count()
    };
    let mut through = door.through.unwrap_or(if sides(EAST) > sides(SOUTH) { EAST } else { SOUTH });
    let is_public =
        |side: Cell| cell_grid.is_floor(cell.step(side)) && !hidden.contains(&cell.step(side));
    if is_public(through) && !is_public(through.back()) {
        through = through.back();
    }
    let (ahead, is_secret) = (through.vector(), door.form.is_none());
    let middle = cell.centre() - ahead * if is_secret { 0.5 } else { 0.0 };
    let feature = Feature {
        form: door.form,
        note: door.note.clone(),
        secret: hidden.contains(&cell),
        ..Feature::new(
            role::DOOR,
            vec![middle + ahead.turn_90() * 0.5, middle - ahead.turn_90() * 0.5],
        )
    };
    if is_secret { feature.labelled("S", cell.centre() + ahead * 0.05) } else { feature }
}

/// Lays water, chasms and the like on the floor.
pub fn add_areas(cell_grid: &CellGrid, features: &mut Vec<Feature>, is_rough: bool) {
    for (&name, cells) in &cell_grid.areas {
        let covered = match name {
            role::DAIS if !is_rough => union(&squares(cells)),
            _ => rounded(cell_grid, cells, is_rough),
        };
        for secret in [false, true].into_iter().filter(|_| !covered.is_empty()) {
            let floors = features.iter().filter(|space| space.is_floor() && space.secret == secret);
            let pieces = intersection(&covered, floors.filter_map(Feature::polygon));
            // Smaller ones are slivers, where an area laps through a thin wall.
            let pieces = pieces.iter().filter(|piece| piece.area() > 0.1).flat_map(storable);
            features.extend(pieces.map(|piece| Feature { secret, ..Feature::new(name, piece) }));
        }
    }
}

fn squares(cells: &BTreeSet<Cell>) -> Vec<Polygon> {
    cells.iter().map(|cell| Polygon::rectangle(cell.area())).collect()
}

/// The outline of `cells`, with a rounded shore that runs on to the walls.
fn rounded(cell_grid: &CellGrid, cells: &BTreeSet<Cell>, is_rough: bool) -> Vec<Polygon> {
    let wet = cells.iter().filter(|&&cell| cell_grid.is_floor(cell));
    let around = |cell: &Cell| {
        cell.blocks()
            .into_iter()
            .flatten()
            .filter(|&next| !cell_grid.is_floor(next))
            .chain([*cell])
            .collect::<Vec<_>>()
    };
    let cells: BTreeSet<Cell> = wet.flat_map(around).collect();
    let ripple = Noise::new(Seed::new("shore"), 2.2);
    let shore = |ring: &Vec<Point>| {
        let steps = line::subdivided(&line::closed(ring), 1.0);
        let middles: Vec<Point> = line::segments(&steps).map(|side| side.midpoint()).collect();
        let rounded = line::smoothed(&[&middles[..], &middles[..2]].concat(), 2);
        let uneven =
            rounded[3..rounded.len() - 5].iter().map(|&point| point + ripple.vector(point) * 0.12);
        uneven.map(|point| if is_rough { super::rough::warped(point) } else { point }).collect()
    };
    let lakes = union(&squares(&cells));
    lakes.iter().map(|lake| Polygon::new(lake.rings().iter().map(shore).collect())).collect()
}
