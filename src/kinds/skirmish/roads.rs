//! Roads that merge and wind, and a town's streets.

use super::works::{Works, walks_from};
use crate::geom::{Field, Noise, Point, Raster, line, min_by_cost, square};
use crate::layout::{BLOCKED, Roads};
use crate::map::{Feature, Ground, Theme, role};
use crate::seed::{Dice, Seed};
use rayon::prelude::*;

const WAYPOINTS: usize = 3;
/// In tiles.
const BLOCK: [usize; 2] = [11, 13];
const SHORTEST_STUB: usize = 7;
const SMALLEST_NETWORK: usize = 45;

/// Joins `places`, and gives the random ones that it added for hamlets.
pub fn build(works: &mut Works, mut places: Vec<Point>, seed: Seed) -> Vec<Point> {
    let (dice, given) = (&mut seed.dice(), places.len());
    let mut roads = Roads::new(tolls(works, seed), f64::from(u16::MAX));
    let reached = walks_from(&works.is_open, &places[..1]).costs;
    let is_free = reached.map(|node, &walk| {
        walk < BLOCKED && !works.is_kept[node] && works.field.tiles[node].ground.is_firm()
    });
    let mut features = Vec::new();
    if works.field.theme == Theme::Urban {
        let (streets, networks) = streets(works, &is_free, dice);
        places.extend(networks);
        streets.iter().for_each(|street| roads.lay(street));
        features.extend(streets.into_iter().map(|street| Feature::new(role::STREET, street)));
    } else {
        let level_ground = works.field.tiles.map(|node, plot| (plot.level, is_free[node])).depths();
        let clearings: Vec<usize> =
            is_free.nodes().filter(|&node| is_free[node] && level_ground[node] > 6.0).collect();
        for _ in 0..WAYPOINTS.min(clearings.len() / 20) {
            let room = |at: &Point| {
                places.iter().map(|place| place.distance(*at)).fold(f64::MAX, f64::min)
            };
            places.extend(min_by_cost(
                [0; 12].map(|_| is_free.place(*dice.pick(&clearings))),
                |at| -room(at),
            ));
        }
    }
    let walks: Vec<Field> =
        places.par_iter().map(|&place| walks_from(&works.is_open, &[place]).costs).collect();
    roads.connect(&places, 0, |a, b| walks[a][reached.node(places[b])].into());
    features.extend(
        roads
            .stretches
            .iter()
            .map(|stretch| Feature::new(role::ROAD, line::simplified(stretch, 1e-6))),
    );
    for feature in features {
        works.is_kept.fill_along(feature.line().unwrap_or_default(), 1.3, true);
        works.add(feature);
    }
    places.split_off(if works.field.theme == Theme::Urban { places.len() } else { given })
}

/// High and uneven, so that a road takes any earlier one and wanders between them.
fn tolls(works: &Works, seed: Seed) -> Field {
    let (going, tiles) = (Noise::new(seed, 13.0), &works.field.tiles);
    let room = Field::distance_from(&works.is_open.map(|_, is_open| !is_open));
    room.par_map(|node, place| match tiles[node].ground {
        _ if !works.is_open[node] => BLOCKED,
        ground => {
            let uneven = 5.0 * (1.0 + 0.62 * going.at(place)) + seed.nth(node).unit();
            let squeeze = (3.4 - room[node]).max(0.0).powi(2) * 5.0;
            uneven as f32 + squeeze + if ground == Ground::Bare { 0.0 } else { 12.0 }
        }
    })
}

/// A grid with some lines doubled and some stretches missing, wherever the ground allows, and a place
/// on each of its separate networks.
fn streets(
    works: &Works,
    is_free: &Raster<bool>,
    dice: &mut Dice,
) -> (Vec<Vec<Point>>, Vec<Point>) {
    let (size, seed) = (is_free.cell_counts(), dice.seed());
    let lines = size.map(|span| grid_lines(span, dice));
    let node = |axis: usize, across: usize, along: usize| {
        is_free.node_of(if axis == 0 { [across, along] } else { [along, across] })
    };
    let is_clear = |node: usize| {
        is_free[node]
            && works.tiles_in(square(is_free.place(node), 1.5)).all(|near| works.is_open[near])
    };
    let mut paved = [0, 1].map(|_| is_free.map(|_, _| false));
    for axis in 0..2 {
        let stops: Vec<usize> = [0]
            .into_iter()
            .chain(lines[1 - axis].iter().map(|line| line.0))
            .chain([size[1 - axis] - 1])
            .collect();
        for (&(across, avenue), stretch) in
            lines[axis].iter().flat_map(|line| stops.windows(2).map(move |stretch| (line, stretch)))
        {
            let tiles: Vec<usize> =
                (stretch[0]..=stretch[1]).map(|along| node(axis, across, along)).collect();
            let is_gap =
                tiles.len() > 3 && seed.nth(axis).nth(avenue).nth(stretch[0]).unit() < 0.14;
            let runs = tiles.split(|&tile| !is_clear(tile)).filter(|run| {
                run.len() == tiles.len()
                    || (run.len() >= SHORTEST_STUB
                        && (run[0] == tiles[0] || run.last() == tiles.last()))
            });
            runs.flatten().filter(|_| !is_gap).for_each(|&tile| paved[axis][tile] = true);
        }
    }
    let (networks, members) =
        is_free.patches(|tile| (paved[0][tile] || paved[1][tile]).then_some(()));
    let mut streets = Vec::new();
    for (axis, &(across, _)) in
        (0..2).flat_map(|axis| lines[axis].iter().map(move |line| (axis, line)))
    {
        let tiles: Vec<usize> =
            (0..size[1 - axis]).map(|along| node(axis, across, along)).collect();
        let runs = tiles.split(|&tile| !paved[axis][tile]);
        let kept = runs.filter(|run| {
            run.len() > 3 && members[networks[run[0]] as usize].len() >= SMALLEST_NETWORK
        });
        streets
            .extend(kept.map(|run| vec![is_free.place(run[0]), is_free.place(run[run.len() - 1])]));
    }
    let mut places: Vec<Point> = streets
        .iter()
        .map(|street| is_free.place(is_free.node(street[0].midpoint(street[1]))))
        .collect();
    places.sort_by_key(|&place| networks[is_free.node(place)]);
    places.dedup_by_key(|place| networks[is_free.node(*place)]);
    (streets, places)
}

/// Where each line of streets lies, with the number of its avenue. A dual carriageway is two lines.
fn grid_lines(span: usize, dice: &mut Dice) -> Vec<(usize, usize)> {
    let (mut lines, mut at, first_dual) = (Vec::new(), dice.count([6, 10]), dice.count([1, 3]));
    for avenue in 0.. {
        if at + 8 > span {
            break;
        }
        lines.push((at, avenue));
        if avenue % 4 == first_dual {
            at += 2;
            lines.push((at, avenue));
        }
        at += dice.count(BLOCK);
    }
    lines
}
