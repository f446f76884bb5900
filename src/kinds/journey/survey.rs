//! Lays a journey on the land: a region for each rank, in rows that wind up the page.

use super::patterns::Place;
use super::skeleton::Skeleton;
use super::unsatisfiable;
use crate::geom::{
    Field, Noise, Point, Polygon, Raster, Rect, Vec2, depth_within, least, lerp, line, smoothstep,
};
use crate::layout::{Knot, Web};
use crate::map::{Country, Feature, Geometry, Stop, role};
use crate::seed::{Dice, Seed};
use crate::{Kind, Map, Result};

/// In cells: between stops along a branch, and the least and the most between branches.
const PACE: f64 = 6.9;
const LANE: [f64; 2] = [5.4, 7.6];
/// What a region keeps free of stops: at its top, for its name, and at its foot.
const VERGES: [f64; 2] = [7.4, 3.6];
/// From the side of the page to a gate.
const INSET: f64 = 6.0;
/// How far the branches furthest from a gate lean towards it, which evens out their paths.
const LEAN: f64 = 0.27;
/// A journey of more ranks has two to a row.
const MOST_SINGLE_ROWS: usize = 4;

pub struct Survey {
    frame: Rect,
    web: Web,
    land: Vec<Feature>,
}

struct Region {
    area: Rect,
    /// Where routes enter and leave, and how far the branches lean there.
    ends: [(Point, f64); 2],
    /// 1 if they run to the right, or -1.
    way: f64,
}

/// Where paths come too near, it tries again with more room and less winding.
pub fn lay_out(skeleton: &Skeleton, seed: Seed) -> Result<Survey> {
    (0..12).find_map(|attempt| survey(skeleton, seed, attempt)).ok_or_else(|| {
        unsatisfiable("the paths cannot be kept apart".into())
            .with_hint("try another --seed, or fewer branches")
    })
}

fn survey(skeleton: &Skeleton, seed: Seed, attempt: usize) -> Option<Survey> {
    let (dice, room) =
        (&mut seed.nth(attempt).dice(), 1.0 + 0.12 * attempt.saturating_sub(1) as f64);
    let (frame, regions) = regions(skeleton, room, dice);
    let noise = Noise::fractal(dice.seed(), 46.0 * room, 2, 0.4);
    let warp = |at: Point| {
        let fade = |near: f64, far: f64| smoothstep(0.0, 12.0, near.min(far));
        let by = noise.vector(at) * 4.2;
        at + Vec2::new(0.6 * by.x * fade(at.x, frame.x1 - at.x), by.y * fade(at.y, frame.y1 - at.y))
    };
    let along = |points: &[Point]| {
        line::segments(points)
            .flat_map(|side| line::resampled(&[side.p0, side.p1], 1.0))
            .map(warp)
            .collect::<Vec<_>>()
    };
    let places = places(skeleton, &regions, room, dice);
    let knot = |(stop, &at): (usize, &Point)| {
        let (radius, freedom) = match skeleton.branch_of(stop).place {
            None => (Stop::RADIUS, 1.5),
            Some(Place::Start) => (3.0, 0.0),
            Some(Place::Gate) => (2.9, 0.0),
            Some(Place::Boss) => (5.2, 0.0),
        };
        Knot {
            at: warp(at),
            wish: warp(at) + dice.seed().offset() * freedom,
            radius,
            is_fixed: freedom == 0.0,
        }
    };
    let mut web = Web::new(places.iter().enumerate().map(knot).collect());
    for link in &skeleton.links {
        web.string(
            [link.from, link.to],
            &along(&[places[link.from], places[link.to]]),
            1.5 / (1.0 + 0.3 * attempt as f64),
            seed,
        );
    }

    let (countries, mut land, mut borders) =
        (countries(skeleton, &mut seed.split("countries").dice()), Vec::new(), Vec::new());
    for (rank, (Region { area, ends, way }, country)) in regions.iter().zip(&countries).enumerate()
    {
        let at = warp(Point::new(
            area.center().x - way * (area.width() / 2.0 - 15.0).max(0.0),
            area.y0 + 3.7,
        ));
        (-10..=10).for_each(|step| web.post(at + Vec2::new(step.into(), 0.0), 1.0));
        let outline = Polygon::new(vec![along(&line::closed(Polygon::rectangle(*area).outer()))]);
        let names = &mut seed.split("names").nth(rank).dice();
        let mut tries =
            (0..).map(|_| super::super::phrase(names.pick(&country.names).as_str(), names));
        let name = tries
            .by_ref()
            .take(20)
            .find(|name| land.iter().all(|other: &Feature| other.name.as_ref() != Some(name)));
        let region = Feature::new(&country.role, outline).labelled("", at);
        land.push(Feature { label: None, name, ..region });
        // The low side of a cliff is the earlier region's.
        let (entry, is_new_row) = (ends[0].0, ends[0].0.y == area.y1);
        let border = match is_new_row {
            true => [Point::new(frame.x0, entry.y), Point::new(frame.x1, entry.y)],
            false if *way > 0.0 => [Point::new(entry.x, area.y0), Point::new(entry.x, area.y1)],
            false => [Point::new(entry.x, area.y1), Point::new(entry.x, area.y0)],
        };
        if rank > 0 {
            let points = along(&border);
            points
                .iter()
                .filter(|point| point.distance(warp(entry)) > 4.0)
                .for_each(|&point| web.post(point, 1.1));
            borders.push(Feature::new(
                if country.is_high || !is_new_row { role::LEDGE } else { role::RIVER },
                points,
            ));
        }
    }
    web.relax(frame.inset(-1.2));
    web.is_clear().then(|| {
        let lakes = lakes(&web, frame, land.iter().zip(&countries), dice);
        Survey { frame, web, land: [land, borders, lakes].concat() }
    })
}

fn regions(skeleton: &Skeleton, room: f64, dice: &mut Dice) -> (Rect, Vec<Region>) {
    let ranks: Vec<usize> = (0..skeleton.areas.len()).collect();
    let rows: Vec<&[usize]> =
        ranks.chunks(if ranks.len() > MOST_SINGLE_ROWS { 2 } else { 1 }).collect();
    let paces = |rank: &usize| {
        1.0 + skeleton.areas[*rank]
            .stretches
            .iter()
            .map(|stretch| stretch.stops() as f64)
            .sum::<f64>()
    };
    let length = |row: &[usize]| row.iter().map(paces).sum::<f64>();
    let height = |row: &&[usize]| {
        let lanes = skeleton
            .stretches
            .iter()
            .filter(|stretch| row.contains(&(skeleton.branches[stretch.start].rank - 1)))
            .map(|stretch| stretch.len())
            .max()
            .unwrap_or(1);
        let least = [42.0, 33.0, 28.0][ranks.len().min(3) - 1];
        (((lanes - 1) as f64 * LANE[0] + VERGES[0] + VERGES[1]).max(least) * room).ceil()
    };
    let width =
        (rows.iter().map(|row| length(row) * PACE + 2.0 * INSET + 3.0).fold(66.0, f64::max) * room)
            .ceil();
    let frame = Rect::new(0.0, 0.0, width, rows.iter().map(height).sum());
    let (mut regions, mut way, mut foot) = (Vec::new(), dice.sign(), frame.y1);
    for row in &rows {
        let (top, mut done) = (foot - height(row), 0.0);
        let across = |distance: f64| if way > 0.0 { distance } else { width - distance };
        for &rank in *row {
            let [from, to] = [done, done + paces(&rank)]
                .map(|paces| across((paces / length(row) * width).round()));
            let (area, middle) = (Rect::new(from, top, to, foot).abs(), top.midpoint(foot) + 2.0);
            let entry = match rank {
                0 => (Point::new(across(INSET - 1.0), foot - 7.0), LEAN / 2.0),
                _ if rank == row[0] => (Point::new(across(INSET), foot), LEAN),
                _ => (Point::new(from, middle), 0.0),
            };
            let exit = match rank + 1 == ranks.len() {
                true => (Point::new(across(width - INSET - 1.0), top + 7.5), LEAN / 2.0),
                _ if rank == row[row.len() - 1] => (Point::new(across(width - INSET), top), LEAN),
                _ => (Point::new(to, middle), 0.0),
            };
            regions.push(Region { area, ends: [entry, exit], way });
            done += paces(&rank);
        }
        (way, foot) = (-way, top);
    }
    (frame, regions)
}

/// Where each stop would stand if paths were straight. Stops of one depth are in line, so none cross.
fn places(skeleton: &Skeleton, regions: &[Region], room: f64, dice: &mut Dice) -> Vec<Point> {
    let (mut places, wander) = (Vec::new(), Noise::new(dice.seed(), 5.0));
    let gates: Vec<usize> = skeleton
        .branches
        .iter()
        .filter(|branch| branch.place.is_some())
        .map(|branch| branch.depth)
        .collect();
    for stretch in &skeleton.stretches {
        for (lane, branch) in skeleton.branches[stretch.clone()].iter().enumerate() {
            let Region { area, ends, way } = &regions[branch.rank - 1];
            if let Some(place) = branch.place {
                places.push(ends[usize::from(place != Place::Start)].0);
                continue;
            }
            let (span, gaps) = (area.height() - VERGES[0] - VERGES[1], (stretch.len() - 1) as f64);
            let gap =
                (span / gaps.max(1.0)).min(LANE[1] * room * if gaps == 1.0 { 1.3 } else { 1.0 });
            let (first, last) = (gates[branch.rank - 1] as f64, gates[branch.rank] as f64);
            // The boss needs more room than a gate.
            let last = last + if branch.rank == regions.len() { 0.4 } else { 0.0 };
            places.extend(branch.stops.clone().map(|stop| {
                let depth = skeleton.depth(stop) as f64;
                let share = (depth - first) / (last - first);
                let drop =
                    (0.85 - 0.7 * share + 0.6 * wander.at(Point::new(depth, 0.3))).clamp(0.0, 1.0);
                let y = area.y0 + VERGES[0] + (span - gap * gaps) * drop + gap * lane as f64;
                let [from, to] = ends.map(|(end, lean)| end.x + way * lean * (y - end.y));
                Point::new(lerp(from, to, share), y)
            }));
        }
    }
    places
}

/// Each rank takes one of its share of the countries, unless its area names its own.
fn countries(skeleton: &Skeleton, dice: &mut Dice) -> Vec<&'static Country> {
    let (all, ranks) = (Country::all(), skeleton.areas.len());
    let country = |rank: usize| match &skeleton.areas[rank].countries[..] {
        [] => {
            let [first, end] = [rank, rank + 1].map(|rank| rank * all.len() / ranks);
            &all[dice.count([first, end.max(first + 1) - 1])]
        }
        own => *dice.pick(own),
    };
    (0..ranks).map(country).collect()
}

/// Lakes in the emptiest parts of each region.
fn lakes<'a>(
    web: &Web,
    frame: Rect,
    regions: impl Iterator<Item = (&'a Feature, &'a &'static Country)>,
    dice: &mut Dice,
) -> Vec<Feature> {
    let mut is_taken = Raster::new(frame, 0.5, false);
    web.discs().for_each(|(centre, radius)| is_taken.fill_disc(centre, radius + 0.5, true));
    let (mut room, mut lakes, shores) =
        (Field::distance_from(&is_taken), Vec::new(), Noise::fractal(dice.seed(), 6.5, 2, 0.35));
    room.nodes()
        .for_each(|node| room[node] = room[node].min(depth_within(frame, room.place(node)) as f32));
    for (region, country) in regions {
        let mut is_within = is_taken.map(|_, _| false);
        region.polygon().inspect(|outline| is_within.fill(outline.edges(), true));
        for _ in 0..country.lakes {
            let Some(node) =
                least(room.nodes().filter(|&node| is_within[node]), |&node| -f64::from(room[node]))
                    .filter(|&node| room[node] > 2.0)
            else {
                break;
            };
            let (centre, size) = (room.place(node), dice.between(2.8, 6.2));
            // It takes the shape of the gap, and lies flat, as the scenery is seen from the side.
            let basin = room.part(crate::geom::square(centre, 8.0));
            let depth = basin.map(|node, &room| {
                let (at, away) = (basin.place(node), basin.place(node) - centre);
                (f64::from(room) - 1.0)
                    .min((size - away.x.hypot(1.9 * away.y)) / 2.0 + 0.85 * shores.at(at))
                    as f32
            });
            if let Some(lake) = depth.island_at(centre) {
                let shore = Polygon::new(vec![line::simplified(
                    &line::relaxed(line::closed(lake.outer()), 3),
                    0.02,
                )]);
                lakes.extend(shore.tidied().map(|shore| Feature::new(role::POOL, shore)));
            }
            room.lower_to_disc(centre, 6.5);
        }
    }
    lakes
}

impl Survey {
    pub fn into_map(self, [mut nodes, mut paths]: [Vec<Feature>; 2]) -> Map {
        for (node, knot) in nodes.iter_mut().zip(self.web.knots()) {
            node.geometry = Geometry::from(knot.at).quantised();
            node.size = knot.is_fixed.then_some(knot.radius);
        }
        for (path, points) in paths.iter_mut().zip(self.web.lines()) {
            path.geometry = Geometry::from(points).quantised();
        }
        let mut features = [nodes, paths, self.land].concat();
        features.sort_by_key(|feature| feature.secret);
        let mut map = Map::new(Kind::Journey, self.frame, features);
        map.assign_ids();
        map
    }
}
