//! A world's grids as shapes to draw.
//!
//! Regions run one cell out to sea, and the sea is drawn over them. That makes the coast a layer of
//! its own, which no border can move.

use super::scenery;
use crate::Map;
use crate::geom::{Field, Noise, OUTSIDE, Point, Raster, Rect, VOID, line};
use crate::map::{Biome, Feature, Geometry, Grids, Rank, Show, role};
use crate::seed::Seed;
use crate::view::View;
use crate::view::charting::{Charting, neatline};
use crate::view::outlines::{FIRST, Outliner, Shape, Traced, ways};
use std::collections::{BTreeMap, BTreeSet};

/// In chart units from the shore.
const DEEPS: [f64; 2] = [1.0, 2.9];
pub const STEPS_IN_BAND: u8 = 4;
/// How many colours nations take turns with.
const TONES: usize = 8;

pub fn chart(map: &Map, grids: &Grids, charting: Charting) -> View {
    let outliner = Outliner::new(map.frame, charting.zoom, charting.is_blob);
    let show = charting.show.unwrap_or(grids.show);
    let to_land = Field::distance_from(&grids.land);
    let (mut shapes, waters) = rayon::join(
        || regions(grids, &outliner, show),
        || waters(grids, &to_land, &outliner, charting.zoom),
    );
    shapes.extend(waters);
    end_borders_at_the_coast(&mut shapes, map.frame.scale_from_origin(charting.zoom));
    for name in [role::RIVER, role::ROAD, role::SEAWAY] {
        shapes.extend(ways(map, name, &outliner));
    }
    let frame = map.frame.scale_from_origin(charting.zoom);
    shapes.push(neatline(frame));

    let is_way = |feature: &Feature| {
        [role::RIVER, role::ROAD, role::SEAWAY].iter().any(|name| feature.is(name))
    };
    // A region that is one country has its name as its title.
    let is_one_country = grids.hex.is_some() && map.select(role::NATION).count() == 1;
    shapes.retain(|shape| !(is_one_country && shape.role == role::TERRITORY));
    let is_unseen = |own: &Feature| own.is(role::FIND) || (is_one_country && own.is(role::NATION));
    let features = map.features.iter().filter(|feature| !is_way(feature) && !is_unseen(feature));
    let features = features.map(|feature| charted(feature, &outliner)).collect();
    let map = Map { grids: map.grids.clone(), ..Map::new(map.kind, frame, features) };
    let mut view = View::of_shapes(map, shapes, charting.zoom);
    view.map.features.extend(scenery::compass(&view, &to_land));
    // Symbols would hide the bands of height.
    if charting.has_scenery && show != Show::Height {
        view.map.features.extend(scenery::sow(&view, grids));
    }
    view
}

/// Lets a pen draw borders over the scenery, which is over the sea.
fn end_borders_at_the_coast(shapes: &mut [Shape], frame: Rect) {
    let mut is_land = Raster::new(frame, 0.12, false);
    let land = shapes.iter().filter(|shape| shape.role == role::LAND).flat_map(|land| &land.lines);
    is_land.fill(land.flat_map(|ring| line::segments(ring)), true);
    for border in shapes.iter_mut().filter(|shape| shape.role == role::BORDER) {
        let runs = border.lines.iter().flat_map(|points| {
            line::runs(&line::subdivided(points, 0.1), |point| is_land[is_land.node(point)])
        });
        border.lines = runs.map(|run| line::simplified(&run, 1e-3)).collect();
    }
}

fn charted(feature: &Feature, outliner: &Outliner) -> Feature {
    let mut charted = Feature { angle: feature.angle.or(Some(0.0)), ..feature.clone() };
    match &mut charted.geometry {
        Geometry::Point(point) => *point = outliner.place(*point),
        Geometry::Line(points) => {
            points.iter_mut().for_each(|point| *point = outliner.scaled(*point))
        }
        Geometry::Polygon(_) => {}
    }
    charted.at = feature.at.map(|[x, y]| outliner.scaled(Point::new(x, y))).map(|at| [at.x, at.y]);
    if feature.is(role::TOWN) {
        charted.role = feature.rank.unwrap_or(Rank::Town).symbol().role.unwrap_or_default().into();
    }
    charted
}

fn regions(grids: &Grids, outliner: &Outliner, show: Show) -> Vec<Shape> {
    let traced =
        |value: &(dyn Fn(usize) -> u32 + Sync)| outliner.trace(&run_out_to_sea(&grids.land, value));

    let nations = traced(&|node| grids.nation[node].into());
    let of_nations = |role| {
        tones(&nations)
            .into_iter()
            .filter_map(|(color, tone)| nations.area(color, role, tone))
            .collect::<Vec<_>>()
    };
    let mut shapes = match show {
        Show::Biomes => {
            let biomes = traced(&|node| grids.biome[node].into());
            let biomes = Biome::all().iter().zip(0..).filter_map(|(biome, index)| {
                biomes.area(FIRST + index, &biome.role, index as usize)
            });
            biomes.chain(of_nations(role::TERRITORY)).collect()
        }
        Show::Height => {
            let bands = traced(&|node| (grids.height[node] / STEPS_IN_BAND).into());
            (0..=Grids::HIGHEST / STEPS_IN_BAND)
                .filter_map(|band| bands.area(FIRST + u32::from(band), role::HEIGHT, band.into()))
                .collect()
        }
        Show::Nations => of_nations(role::REALM),
    };
    shapes.extend(nations.lines(FIRST.., role::BORDER));
    shapes
}

/// The colour of each land cell, and for the water beside it that of a neighbour.
fn run_out_to_sea(land: &Raster<bool>, value: &(dyn Fn(usize) -> u32 + Sync)) -> Raster<u32> {
    land.par_map(|node, _| match land[node] {
        true => FIRST + value(node),
        false if land.is_rim(node) => OUTSIDE,
        false => land
            .neighbours(node)
            .into_iter()
            .find(|&next| land[next])
            .map_or(VOID, |next| FIRST + value(next)),
    })
}

/// Each nation's turn among the colours, or the next that no neighbour has.
fn tones(nations: &Traced) -> BTreeMap<u32, usize> {
    let pairs: BTreeSet<[u32; 2]> = nations.neighbours().collect();
    let is_nation = |color: &u32| *color >= FIRST && *color != FIRST + u32::from(Grids::UNCLAIMED);
    let colors: BTreeSet<u32> = pairs.iter().flatten().copied().filter(is_nation).collect();
    let mut tones = BTreeMap::new();
    for (turn, color) in colors.into_iter().enumerate() {
        let is_free = |tone: &usize| {
            !tones.iter().any(|(&other, taken)| taken == tone && pairs.contains(&[other, color]))
        };
        let tone = (turn..turn + TONES).map(|tone| tone % TONES).find(is_free);
        tones.insert(color, tone.unwrap_or(turn % TONES));
    }
    tones
}

fn waters(grids: &Grids, to_land: &Field, outliner: &Outliner, zoom: f64) -> Vec<Shape> {
    let land = &grids.land;
    // Land is the higher colour, so that it is land that joins at a corner.
    let coast = outliner.trace(&land.map(|node, &is_land| {
        if land.is_rim(node) { OUTSIDE } else { FIRST + u32::from(is_land) }
    }));
    let shoals = Noise::new(Seed::new("shoals"), 11.0 / zoom);
    let deeps = outliner.trace(&land.par_map(|node, place| {
        let distance = f64::from(to_land[node]);
        let swell =
            if distance * zoom < 2.0 * DEEPS[1] { 1.0 + 0.33 * shoals.at(place) } else { 1.0 };
        let passed = DEEPS
            .iter()
            .zip([1.5, 3.0])
            .filter(|&(deep, cells)| distance > (deep * swell / zoom).max(cells));
        if land.is_rim(node) { OUTSIDE } else { FIRST + passed.count() as u32 }
    }));
    let shapes = [
        coast.area(FIRST + 1, role::LAND, 0),
        coast.area(FIRST, role::SEA, 0),
        deeps.area(FIRST + 1, role::DEEP, 0),
        deeps.area(FIRST + 2, role::DEEP, 1),
        coast.lines(FIRST.., role::COAST),
    ];
    shapes.into_iter().flatten().collect()
}
