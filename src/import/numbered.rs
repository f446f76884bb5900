//! Gives each number in a grid a room of its own. Floor with several is parted at its necks and waters.

use super::survey::{Cell, Room, Survey};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub fn label_rooms(survey: &mut Survey, numbers: Vec<(Cell, String)>) {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    numbers.iter().for_each(|(_, number)| *counts.entry(number).or_default() += 1);
    // The cell of each number, its room, and the room that it was found in.
    let mut seeds = Vec::new();
    for (cell, number) in &numbers {
        match survey.floor.get(cell).copied() {
            Some(Some(room)) if survey.rooms[room].label.is_none() => {
                survey.rooms[room].label = Some(number.clone());
                seeds.push((*cell, room, room));
            }
            // One that comes again is a thing, such as a monster's level.
            Some(Some(room)) if counts[number] == 1 => {
                seeds.push((*cell, survey.rooms.len(), room));
                survey.rooms.push(Room { label: Some(number.clone()), ..Room::default() });
            }
            Some(_) => survey.add_marker(cell.centre(), number, None),
            None => {}
        }
    }
    seeds.iter().for_each(|&(cell, room, _)| survey.rooms[room].label_at = Some(cell));
    let shared: Vec<usize> =
        seeds.iter().filter(|seed| seed.1 != seed.2).map(|seed| seed.2).collect();
    seeds.retain(|seed| shared.contains(&seed.2));
    let mut owners = BTreeMap::new();
    let mut waiting: BinaryHeap<_> = seeds.into_iter().map(|seed| Reverse((0, seed))).collect();
    while let Some(Reverse((cost, (cell, room, whole)))) = waiting.pop() {
        if owners.contains_key(&cell) || survey.floor.get(&cell) != Some(&Some(whole)) {
            continue;
        }
        owners.insert(cell, Some(room));
        let onward =
            cell.beside().map(|next| Reverse((cost + toll(survey, next), (next, room, whole))));
        waiting.extend(onward);
    }
    survey.floor.extend(owners);
}

/// Two rooms grow until they meet, which is likeliest where growing is slow.
fn toll(survey: &Survey, cell: Cell) -> usize {
    let width = |way: Cell| {
        let reach = |way| {
            cell.onward(way).skip(1).take(4).take_while(|&next| survey.is_floor(next)).count()
        };
        1 + reach(way) + reach(way.back())
    };
    let narrowest = width(Cell::new(1, 0)).min(width(Cell::new(0, 1)));
    10 + 900 / narrowest.pow(3) + if survey.is_barred(cell) { 15 } else { 0 }
}
