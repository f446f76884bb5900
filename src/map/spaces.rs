//! Which chamber, passage or open ground lies where, and which adjoin. Found from geometry alone, so that it
//! holds for a map that has been edited by hand.

use super::{Feature, Map, role};
use crate::geom::{Line, Point, Polygon, Rect, RectIndex, TOUCH, line, min_by_cost, square, unit};

pub struct Spaces<'a> {
    map: &'a Map,
    /// The index of each among the map's features.
    indices: Vec<usize>,
    bounds: RectIndex,
}

impl<'a> Spaces<'a> {
    pub fn of(map: &'a Map) -> Self {
        let indices: Vec<usize> =
            (0..map.features.len()).filter(|&index| map.features[index].is_ground()).collect();
        let bounds =
            RectIndex::of(indices.iter().map(|&index| map.features[index].geometry.bounds()));
        Self { map, indices, bounds }
    }

    /// The index among the map's features, and the outline, of each space whose bounds meet `area`.
    fn near(&self, area: Rect) -> impl Iterator<Item = (usize, &'a Polygon)> {
        let near = self.bounds.meeting(area.inflate(TOUCH, TOUCH));
        let mut found: Vec<usize> = near.map(|space| self.indices[space]).collect();
        found.sort_unstable();
        found.into_iter().filter_map(|index| Some((index, self.map.features[index].polygon()?)))
    }

    /// The spaces that hold or touch `point`.
    pub fn at(&self, point: Point) -> impl Iterator<Item = usize> {
        self.near(square(point, 0.0))
            .filter(move |(_, space)| meets(space, point))
            .map(|(index, _)| index)
    }

    /// The spaces that a thing lies in. A line across a doorway is in the passage, however it bends.
    pub fn under(&self, thing: &Feature) -> Vec<usize> {
        let mut spaces: Vec<usize> = self.at(thing.geometry.middle()).collect();
        if let Some([first, .., last]) = thing.line() {
            let spanned: Vec<usize> = self
                .at(*first)
                .filter(|space| {
                    !spaces.contains(space) && self.at(*last).any(|other| other == *space)
                })
                .collect();
            spaces.extend(spanned);
        }
        spaces
    }

    /// The passages that `water` fills. It may spill so far into a room that its middle lies there.
    pub fn flooded_by(&self, water: &'a Polygon) -> impl Iterator<Item = usize> {
        let area = water.bounds().inflate(0.1, 0.1);
        let is_flooded = move |&(index, floor): &(usize, &Polygon)| {
            let own = &self.map.features[index];
            own.is(role::PASSAGE)
                && area.contains_rect(floor.bounds())
                && water.contains(own.geometry.middle())
        };
        self.near(area).filter(is_flooded).map(|(index, _)| index)
    }

    /// Whether it is a ledge from one chamber to another. That runs beside the way, and is no climb.
    pub fn is_terrace(&self, thing: &Feature) -> bool {
        let Some([first, .., last]) = thing.line() else { return false };
        let chamber =
            |end: &Point| self.at(*end).find(|&index| self.map.features[index].is(role::CHAMBER));
        thing.is(role::LEDGE) && chamber(first).zip(chamber(last)).is_some_and(|(a, b)| a != b)
    }

    /// The chamber that a feature is in or at, a public one if there is a choice.
    pub fn host(&self, feature: &Feature) -> Option<usize> {
        let features = &self.map.features;
        let chambers =
            self.at(feature.geometry.middle()).filter(|&index| features[index].is(role::CHAMBER));
        chambers.min_by_key(|&index| features[index].secret)
    }

    /// The spaces that adjoin one, each with the middle of where they meet.
    pub fn beside(&self, space: usize) -> Vec<(usize, Point)> {
        self.doorways(space).into_iter().map(|(other, door)| (other, door.midpoint())).collect()
    }

    /// The same with the line where they meet, which has `space` on its left.
    pub fn doorways(&self, space: usize) -> Vec<(usize, Line)> {
        let Some(own) = self.map.features[space].polygon() else { return Vec::new() };
        let doorway = |(index, other): (usize, &'a Polygon)| {
            let on = |corners: &'a Polygon, space: &'a Polygon| {
                let near = space.bounds().inflate(TOUCH, TOUCH);
                corners
                    .outer()
                    .iter()
                    .copied()
                    .filter(move |&p| near.contains(p) && meets(space, p))
            };
            let shared: Vec<Point> = on(own, other).chain(on(other, own)).collect();
            let furthest = |from: Point| min_by_cost(&shared, |to| -to.distance(from)).copied();
            let end = furthest(*shared.first()?)?;
            let door = Line::new(furthest(end)?, end);
            let left = door.midpoint() + unit(door.p1 - door.p0).turn_90() * 0.15;
            // Spaces that meet only at a corner have no way between them.
            (door.length() > 0.2)
                .then(|| (index, if own.contains(left) { door } else { door.reversed() }))
        };
        self.near(own.bounds()).filter(|&(index, _)| index != space).filter_map(doorway).collect()
    }
}

fn meets(space: &Polygon, point: Point) -> bool {
    space.contains(point) || space.edges().any(|edge| line::distance_to(edge, point) < TOUCH)
}
