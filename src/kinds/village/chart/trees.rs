//! A crown for each lone tree, and for each tree of a wood or an orchard. Lengths are in cells.

use super::polygons;
use crate::geom::{Field, Noise, Point, Polygon, Raster, depth_within, heading, lerp};
use crate::map::{Feature, Map, role};
use crate::seed::Seed;

const CROWNS: [f64; 2] = [1.5, 2.9];
const ORCHARD_PITCH: f64 = 3.0;
/// How many shades of leaf there are. A tree's team picks its fill.
const SHADES: f64 = 4.0;

pub fn all(map: &Map) -> Vec<Feature> {
    let lone = map
        .select(role::LONE_TREE)
        .map(|own| tree("broadleaf", own.anchor(), own.size.unwrap_or(2.0)));
    let orchards = map.select(role::ORCHARD).flat_map(orchard);
    lone.chain(orchards).chain(woods(map)).collect()
}

fn tree(name: &str, at: Point, radius: f64) -> Feature {
    let shade = (Seed::new("leaves").near(at).unit() * SHADES) as u8;
    let crown = Feature::new(&format!("{}.{name}", role::FOLIAGE), at);
    Feature { team: Some(shade), angle: Some(0.0), ..crown.sized(radius) }
}

fn orchard(own: &Feature) -> Vec<Feature> {
    let Some(area) = own.polygon() else { return Vec::new() };
    let (along, middle) =
        (heading(own.angle.unwrap_or(0.0).to_radians()) * ORCHARD_PITCH, area.centroid());
    let (count, depth) =
        ((area.bounds().size().max_side() / ORCHARD_PITCH) as i32, Field::depth_in(area, 0.5));
    let lattice = (-count..=count)
        .flat_map(|row| (-count..=count).map(move |column| (f64::from(column), f64::from(row))));
    let spots =
        lattice.map(|(column, row)| middle + along * column + along.turn_90() * (row + 0.5));
    let planted = |at: Point| {
        let seed = Seed::new("orchard").near(at);
        tree("fruit-tree", at + seed.offset() * 0.15, lerp(1.05, 1.35, seed.unit()))
    };
    spots.filter(|&at| area.bounds().contains(at) && depth.at(at) > 1.0).map(planted).collect()
}

/// Small along the edge, and larger within.
fn woods(map: &Map) -> Vec<Feature> {
    let edges = || polygons(map, role::WOOD).flat_map(Polygon::edges);
    let inner = edges().filter(|edge| depth_within(map.frame, edge.midpoint()) > 0.05);
    let depth = Field::distance_to(inner, map.frame, 0.5).signed_by(edges());
    let (seed, firs) = (Seed::new("woods"), Noise::new(Seed::new("firs"), 45.0));
    let (mut is_taken, spots) =
        (Raster::new(map.frame, 0.25, false), Raster::new(map.frame, 0.8, ()));
    let within = spots.nodes().map(|node| spots.place(node) + seed.nth(node).offset() * 0.4);
    let rim = depth.contours(0.6).into_iter().flatten();
    let mut trees = Vec::new();
    for at in rim.chain(within.filter(|&at| depth.at(at) > 0.6)) {
        if !is_taken[is_taken.node(at)] && map.frame.contains(at) {
            let luck = seed.near(at).unit();
            let radius = lerp(CROWNS[0], CROWNS[1], luck).min(depth.at(at) + 0.8 + 0.7 * luck);
            is_taken.fill_disc(at, 0.7 + 0.88 * radius, true);
            let is_fir = firs.at(at) + 0.3 * seed.near(at).offset().x > 0.5;
            trees.push(tree(if is_fir { "conifer" } else { "broadleaf" }, at, radius));
        }
    }
    trees
}
