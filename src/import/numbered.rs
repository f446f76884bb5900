//! Gives each number in a grid a room of its own. Floor with several is parted at its necks and waters.

use super::cell_grid::{Cell, CellGrid, Room};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub fn label_rooms(cell_grid: &mut CellGrid, numbers: Vec<(Cell, String)>) {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    numbers.iter().for_each(|(_, number)| *counts.entry(number).or_default() += 1);
    // The cell of each number, its room, and the room that it was found in.
    let mut seeds = Vec::new();
    for (cell, number) in &numbers {
        match cell_grid.floor.get(cell).copied() {
            Some(Some(room)) if cell_grid.rooms[room].label.is_none() => {
                cell_grid.rooms[room].label = Some(number.clone());
                seeds.push((*cell, room, room));
            }
            // One that comes again is a thing, such as a monster's level.
            Some(Some(room)) if counts[number] == 1 => {
                seeds.push((*cell, cell_grid.rooms.len(), room));
                cell_grid.rooms.push(Room { label: Some(number.clone()), ..Room::default() });
            }
            Some(_) => cell_grid.add_marker(cell.centre(), number, None),
            None => {}
        }
    }
    seeds.iter().for_each(|&(cell, room, _)| cell_grid.rooms[room].label_at = Some(cell));
    let shared: Vec<usize> =
        seeds.iter().filter(|seed| seed.1 != seed.2).map(|seed| seed.2).collect();
    seeds.retain(|seed| shared.contains(&seed.2));
    let mut owners = BTreeMap::new();
    let mut waiting: BinaryHeap<_> = seeds.into_iter().map(|seed| Reverse((0, seed))).collect();
    while let Some(Reverse((cost, (cell, room, whole)))) = waiting.pop() {
        if owners.contains_key(&cell) || cell_grid.floor.get(&cell) != Some(&Some(whole)) {
            continue;
        }
        owners.insert(cell, Some(room));
        let onward =
            cell.beside().map(|next| Reverse((cost + toll(cell_grid, next), (next, room, whole))));
        waiting.extend(onward);
    }
    cell_grid.floor.extend(owners);
}

/// Two rooms grow until they meet, which is likeliest where growing is slow.
fn toll(cell_grid: &CellGrid, cell: Cell) -> usize {
    let width = |way: Cell| {
        let reach = |way| {
            cell.onward(way).skip(1).take(4).take_while(|&next| cell_grid.is_floor(next)).count()
        };
        1 + reach(way) + reach(way.back())
    };
    let narrowest = width(Cell::new(1, 0)).min(width(Cell::new(0, 1)));
    10 + 900 / narrowest.pow(3) + if cell_grid.is_barred(cell) { 15 } else { 0 }
}
