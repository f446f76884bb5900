//! Rebuilds a site from the geometry of any cave or dungeon, however it was made.

use super::{Passage, Site};
use crate::geom::{Line, Point, Polygon, line, min_by_cost, square, unit};
use crate::layout::FloorSpace;
use crate::map::{Feature, Map, Spaces, role};
use std::collections::BTreeMap;

/// Between the cross-sections of a rebuilt passage.
const STEP: f64 = 0.3;

impl Site {
    /// A passage that does not simply lead from one chamber to the next, or to an end, becomes a room
    /// with no number. Every feature keeps its id.
    #[cfg_attr(not(test), expect(dead_code, reason = "nothing edits a map yet"))]
    pub fn of(map: &Map) -> Self {
        let (spaces, features) = (Spaces::of(map), &map.features);
        let floors = (0..features.len()).filter(|&index| features[index].is_floor());
        let doorways = |floor: usize| {
            let mut doorways = spaces.doorways(floor);
            doorways.retain(|&(other, _)| features[other].is_floor());
            (floor, doorways)
        };
        let doorways: BTreeMap<usize, Vec<(usize, Line)>> = floors.map(doorways).collect();
        let is_chamber = |index: usize| features[index].is(role::CHAMBER);
        let is_simple = |&index: &usize| {
            let ends = &doorways[&index];
            !is_chamber(index)
                && (1..=2).contains(&ends.len())
                && ends.iter().all(|end| is_chamber(end.0))
        };
        let (simple, mut rooms): (Vec<usize>, Vec<usize>) =
            doorways.keys().copied().partition(is_simple);
        rooms.sort_by_key(|&index| !is_chamber(index));
        let room_of: BTreeMap<usize, usize> = rooms.iter().copied().zip(0..).collect();

        let passage = |&index: &usize| {
            let ends: Vec<(usize, Line)> =
                doorways[&index].iter().map(|&(other, door)| (room_of[&other], door)).collect();
            rebuilt(&features[index], &ends)
        };
        let mut passages: Vec<Passage> = simple.iter().filter_map(passage).collect();
        for (&index, &from) in &room_of {
            for (other, door) in doorways[&index].iter().filter(|(other, _)| *other > index) {
                let Some(&to) = room_of.get(other) else { continue };
                let threshold = Polygon::rectangle(square(door.midpoint(), 0.1));
                passages.push(Passage {
                    to: Some(to),
                    is_in_room: true,
                    ..Passage::new(threshold, from, vec![*door; 2])
                });
            }
        }

        let floors = rooms.iter().map(|&index| features[index].clone()).collect();
        let mut site = Self::joined(floors, passages, Vec::new(), map.scale);
        for thing in features.iter().filter(|feature| !feature.is_floor()) {
            let is_here = |&space: &usize| {
                features[space].is_floor() && (thing.secret || !features[space].secret)
            };
            let home = spaces.at(thing.geometry.middle()).filter(is_here).last();
            let things = match home.map(|home| (room_of.get(&home), simple.binary_search(&home))) {
                Some((Some(&room), _)) => &mut site.rooms[room].things,
                Some((_, Ok(passage))) => &mut site.passages[passage].things,
                _ => &mut site.outside,
            };
            things.push(thing.clone());
        }
        site
    }
}

/// A passage from the first of its `ends`, each a room and the doorway to it.
fn rebuilt(feature: &Feature, ends: &[(usize, Line)]) -> Option<Passage> {
    let (floor, (from, first)) = (feature.polygon()?, ends[0]);
    let furthest = min_by_cost(floor.outer(), |corner| -corner.distance(first.midpoint()))?;
    let goal = ends.get(1).map_or(*furthest, |(_, door)| door.midpoint());
    let mut ground = FloorSpace::new(floor.clone(), vec![first], feature.built);
    let hub = ground.best_spot(STEP, |_, place| Some(place.distance(goal))).unwrap_or(ground.hub);
    ground.lay_ways(hub, 2.0);
    let spine = ground.ways.pop().unwrap_or_else(|| vec![first.midpoint(), hub]);
    let spine = line::resampled(&spine, STEP);
    let across = |(index, &at): (usize, &Point)| {
        let left = line::tangent(&spine, index).turn_90() * ground.depth.at(at);
        Line::new(at + left, at - left)
    };
    // A doorway runs with the passage's own outline, which has its inside on the left.
    let mut cross_sections = vec![first];
    cross_sections.extend(spine.iter().enumerate().skip(1).map(across));
    cross_sections.extend(ends.get(1).map(|(_, door)| door.reversed()));
    if cross_sections.len() < 2 {
        cross_sections.push(first + unit(first.p1 - first.p0).turn_90() * STEP);
    }
    Some(Passage {
        feature: feature.clone(),
        to: ends.get(1).map(|end| end.0),
        is_secret: feature.secret,
        is_built: feature.built,
        headroom: feature.headroom,
        ..Passage::new(floor.clone(), from, cross_sections)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Import, Recipe};

    fn assert_rebuilds(map: &Map) {
        let site = Site::of(map);
        assert_eq!(site.inward.len(), site.rooms.len(), "a room is cut off in {}", map.title);
        for passage in &site.passages {
            for room in [Some(passage.from), passage.to].into_iter().flatten() {
                let door = passage.cross_sections_from(room)[0];
                let behind = door.midpoint() - unit(door.p1 - door.p0).turn_90() * 0.15;
                assert!(
                    passage.is_in_room || site.rooms[room].ground.polygon.contains(behind),
                    "{}",
                    passage.feature.id
                );
            }
        }
        let [before, after] = [map.features.clone(), site.into_features()].map(|mut features| {
            features.sort_by(|a, b| a.id.cmp(&b.id));
            features
        });
        assert!(before == after, "{} has changed", map.title);
    }

    #[test]
    fn generated_imported_and_stored_maps_come_back_whole() {
        for recipe in [Recipe::cave(), Recipe::dungeon(), Recipe::dungeon().ruin(0.6)] {
            assert_rebuilds(&recipe.generate().unwrap());
        }
        let grid = "#############\n#...#####...#\n#...........#\n#...##.##...#\n######.######\n#####...#####\n#####...#####\n#####...#####\n#############\n";
        assert_rebuilds(Import::new().read(grid.as_bytes()).unwrap().map());
        for stored in [
            &include_bytes!("../../../../tests/format-1/cave.json")[..],
            include_bytes!("../../../../tests/format-1/dungeon.json"),
        ] {
            assert_rebuilds(&Map::read(stored).unwrap());
        }
    }
}
