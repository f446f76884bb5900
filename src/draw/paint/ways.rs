//! Where feet wear the floor: between the doorways of each space, round whatever stands in it.

use crate::draw::canvas::Canvas;
use crate::geom::{Field, Noise, Point, line, min_by_cost, unit};
use crate::ink::Cover;
use crate::layout::{BLOCKED, CostField};
use crate::map::{Feature, Spaces, role};
use crate::seed::Seed;

/// In cells. A doorway with less room is walled up, as a secret one is.
const NARROWEST: f64 = 0.15;

pub fn worn(canvas: &Canvas) -> Vec<Vec<Point>> {
    let (map, surface) = (&canvas.view.map, &canvas.surface);
    let (spaces, mut ways) = (Spaces::of(map), Vec::new());
    for (index, space) in map.features.iter().enumerate().filter(|(_, own)| own.is_floor()) {
        let Some(floor) = space.polygon() else { continue };
        let doorways = spaces.beside(index).into_iter().map(|(_, middle)| middle);
        let doorways: Vec<Point> =
            doorways.filter(|&at| surface.walls.at(at) > NARROWEST).collect();
        let nodes = Field::new(floor.bounds().inflate(0.5, 0.5), surface.walls.step(), 0.0);
        let tolls = nodes.map(|node, _| {
            let (at, room) = (nodes.place(node), surface.walls.at(nodes.place(node)));
            let is_clear = surface.cover[surface.cover.node(at)] == Cover::Nothing;
            if room > 0.0 {
                (1.0 + 2.0 / (room + 0.2)) as f32 + f32::from(!is_clear) * 4.0
            } else {
                BLOCKED
            }
        });
        let inside = Field::depth_in(floor, 2.0 * surface.walls.step());
        let roomy =
            inside.nodes().filter(|&node| inside[node] > 0.0).map(|node| inside.place(node));
        let Some(hub) = min_by_cost(roomy, |&at| {
            f64::from(tolls[tolls.node(at)]) + 0.2 * at.distance(floor.centroid())
        }) else {
            continue;
        };
        let routes = CostField::from(&tolls, &[hub]);
        let found = doorways.iter().filter_map(|&doorway| routes.back_from(doorway));
        ways.extend(
            found
                .filter(|way| way.len() > 1)
                .map(|way| line::simplified(&line::relaxed(way, 8), 0.03)),
        );
    }
    ways
}

/// A track that winds away from each mouth.
pub fn approaches(canvas: &Canvas) -> Vec<Vec<Point>> {
    let (map, sway) = (&canvas.view.map, Noise::new(Seed::new("track"), 6.0));
    let track = |mouth: &Feature| {
        let start = mouth.geometry.middle();
        let rims = map
            .select(role::OPENING)
            .filter(|rim| !rim.is(role::UNEXPLORED))
            .filter_map(Feature::line);
        let end =
            min_by_cost(rims.map(|rim| line::nearest_of(rim, start)), |end| end.distance(start))?;
        let is_in_sight =
            canvas.ground().daylight.iter().any(|own| own.contains(start.lerp(end, 0.3)));
        let straight = line::subdivided(&[start, end + unit(end - start) * 6.0], 0.4);
        let winding =
            straight.iter().map(|&at| at + sway.vector(at) * (0.25 * at.distance(start)).min(0.8));
        is_in_sight.then(|| winding.collect())
    };
    map.select(role::ENTRANCE).filter_map(track).collect()
}
