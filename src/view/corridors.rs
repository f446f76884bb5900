//! Finds the stretches of a network of corridors that a party has seen: the shortest ways between the
//! rooms that it has been in, and a little beyond each door and junction.
//!
//! It works on a raster, so that it suits any outline, ruled or rough.

use crate::geom::{
    Field, Groups, Point, Polygon, Raster, Rect, intersection, square, storable, union,
};
use crate::layout::{BLOCKED, CostField};
use crate::map::{Feature, Map};
use std::collections::{BTreeMap, BTreeSet};

/// In cells. A larger map gets a coarser raster.
const STEP: f64 = 0.25;
const MAX_NODES: f64 = 4.2e6;
/// Nodes nearer to a wall than this are left out, so that no route slips through a corner.
const CLEARANCE: f32 = 0.1;
/// How far one sees from a room's doorway, and into a side turning.
const FROM_DOOR: f64 = 2.3;
const INTO_TURNING: f64 = 0.8;

pub struct Corridors<'a> {
    map: &'a Map,
    /// Their indices among the map's features.
    ways: BTreeSet<usize>,
    /// The index of the corridor at each node that can be walked on.
    owners: Raster<Option<u32>>,
    /// The distance to the nearest wall.
    depth: Field,
    /// The nodes where a revealed room opens on a corridor, each with that room. The way in counts as
    /// a room, with an index past the features'.
    doors: BTreeMap<usize, usize>,
}

/// The shortest walk between two rooms.
struct Link {
    rooms: [usize; 2],
    walk: Vec<Point>,
}

impl<'a> Corridors<'a> {
    /// `None` if there are no `ways`.
    pub fn new(
        map: &'a Map,
        ways: BTreeSet<usize>,
        rooms: &BTreeSet<usize>,
        way_in: Option<Point>,
    ) -> Option<Self> {
        let floor = |&index: &usize| map.features[index].polygon();
        let area = ways.iter().filter_map(floor).map(Polygon::bounds).reduce(|a, b| a.union(b))?;
        let (area, step) = (area.inflate(1.0, 1.0), STEP.max((area.area() / MAX_NODES).sqrt()));
        let ground = union(ways.iter().chain(rooms).filter_map(floor));
        let walls = || ground.iter().flat_map(Polygon::edges);
        let depth = Field::distance_to(walls(), area, step).signed_by(walls());
        let mut spaces = depth.map(|_, _| None);
        for index in ways.iter().chain(rooms) {
            spaces.fill(floor(index)?.edges(), Some(*index as u32));
        }
        let space = |node: usize| spaces[node].filter(|_| depth[node] > CLEARANCE);
        let owners =
            spaces.map(|node, _| space(node).filter(|&own| ways.contains(&(own as usize))));

        let mut doors = BTreeMap::new();
        for node in owners.nodes().filter(|&node| owners[node].is_some()) {
            let beside = [node - 1, node + 1, node - owners.columns(), node + owners.columns()];
            let mut spaces = beside.into_iter().filter_map(space).map(|own| own as usize);
            doors.extend(spaces.find(|own| rooms.contains(own)).map(|room| (node, room)));
        }
        let round_way_in = way_in.iter().flat_map(|&at| {
            owners
                .nodes_in(square(at, 1.5 * step))
                .filter(move |(_, place)| place.distance(at) < 2.0 * step)
        });
        let round_way_in = round_way_in.filter(|&(node, _)| owners[node].is_some());
        doors.extend(round_way_in.map(|(node, _)| (node, map.features.len())));
        Some(Self { map, ways, owners, depth, doors })
    }

    /// The parts of the corridors that have been seen.
    pub fn seen(&self) -> Vec<Feature> {
        let mut walked = self.owners.map(|_, _| false);
        for &at in self.links().iter().flat_map(|link| &link.walk) {
            walked.fill_disc(at, self.depth[self.depth.node(at)].into(), true);
        }
        let open = || self.owners.nodes().filter(|&node| self.owners[node].is_some());
        let tolls = self.tolls(|_| 1.0);
        let from_doors = self.routes(&tolls, self.doors.keys().copied()).costs;
        let from_walks = self.routes(&tolls, open().filter(|&node| walked[node])).costs;
        let is_within = |steps: f32, reach: f64| f64::from(steps) * tolls.step() <= reach;
        // The rock goes with the nearest corridor, so that a cut runs from wall to wall.
        let nearest = self.routes(&tolls.map(|_, _| 1.0), open()).starts();
        let is_seen = nearest.map(|_, &node| {
            is_within(from_doors[node as usize], FROM_DOOR)
                || is_within(from_walks[node as usize], INTO_TURNING)
        });
        let mask = union(&runs(&is_seen));
        let parts = |&index: &usize| {
            let way = &self.map.features[index];
            let pieces: Vec<Polygon> =
                intersection(way.polygon(), &mask).iter().flat_map(storable).collect();
            pieces.into_iter().map(|piece| way.part(piece))
        };
        self.ways.iter().flat_map(parts).collect()
    }

    /// The corridors along the fewest and shortest links that join each secret room to the rest.
    pub fn ways_to_secret_rooms(&self) -> Vec<usize> {
        let (features, mut groups) = (&self.map.features, Groups::default());
        let public = features.len();
        let group = |room: usize| match features.get(room) {
            Some(own) if own.secret => room,
            _ => public,
        };
        let mut links = self.links();
        links.sort_by_key(|link| link.walk.len());
        links.retain(|link| groups.join(group(link.rooms[0]), group(link.rooms[1])));
        let walks = links.iter().flat_map(|link| &link.walk);
        walks.filter_map(|&at| Some(self.owners[self.owners.node(at)]? as usize)).collect()
    }

    /// Each node goes with its nearest room, and two rooms are linked where their nodes meet. That takes
    /// one search, however many rooms there are.
    fn links(&self) -> Vec<Link> {
        let keeping_to_middle = self.tolls(|depth| 1.0 + 0.3 / depth);
        let routes = self.routes(&keeping_to_middle, self.doors.keys().copied());
        let (costs, starts) = (&routes.costs, routes.starts());
        let room = |node: usize| {
            self.doors.get(&(starts[node] as usize)).copied().filter(|_| costs[node] < BLOCKED)
        };
        let mut meetings: BTreeMap<[usize; 2], (f32, [usize; 2])> = BTreeMap::new();
        for node in costs.nodes().filter(|&node| costs[node] < BLOCKED) {
            for next in [node + 1, node + costs.columns()] {
                let Some((a, b)) = room(node).zip(room(next)).filter(|(a, b)| a != b) else {
                    continue;
                };
                let meeting = (costs[node] + costs[next], [node, next]);
                let best = meetings.entry([a.min(b), a.max(b)]).or_insert(meeting);
                *best = if meeting.0 < best.0 { meeting } else { *best };
            }
        }
        let link = |(rooms, (_, nodes)): ([usize; 2], (f32, [usize; 2]))| {
            let halves = nodes.map(|node| routes.back_from(costs.place(node)).unwrap_or_default());
            Link { rooms, walk: halves.concat() }
        };
        meetings.into_iter().map(link).collect()
    }

    fn tolls(&self, of_depth: impl Fn(f32) -> f32) -> Field {
        self.owners.map(|node, owner| owner.map_or(BLOCKED, |_| of_depth(self.depth[node])))
    }

    fn routes(&self, tolls: &Field, starts: impl Iterator<Item = usize>) -> CostField {
        CostField::from(tolls, &starts.map(|node| tolls.place(node)).collect::<Vec<_>>())
    }
}

/// A rectangle over each run of set nodes in a row.
fn runs(nodes: &Raster<bool>) -> Vec<Polygon> {
    let (mut first, mut rectangles, half) = (0, Vec::new(), nodes.step() / 2.0);
    for run in nodes.values().chunks(nodes.columns()).flat_map(|row| row.chunk_by(|a, b| a == b)) {
        let ends = Rect::from_points(nodes.place(first), nodes.place(first + run.len() - 1));
        rectangles.extend(run[0].then(|| Polygon::rectangle(ends.inflate(half, half))));
        first += run.len();
    }
    rectangles
}
