//! A skirmish map as shapes to draw, finished or at an earlier stage.

use super::relief::{arrows, relief, spot_heights, taken};
use crate::art::Symbol;
use crate::geom::{OUTSIDE, Point, Raster, Rect, clamped, line};
use crate::map::{Battlefield, Feature, Geometry, Ground, Map, Plot, role};
use crate::seed::Seed;
use crate::view::charting::{Charting, neatline};
use crate::view::outlines::Outliner;
use crate::view::outlines::{FIRST, ways};
use crate::view::{Shape, View};

pub const STAGES: [&str; 6] = [
    "The abstract map",
    "Cliffs and ramps between its cells",
    "The same on jittered points",
    "Roads",
    "Patches of ground",
    "Bases and scenery",
];
const DIGITS: usize = 0;
const SQUARES: usize = 1;
const ROADS: usize = 3;
const PATCHES: usize = 4;
const FINISHED: usize = 5;

/// The tone of a level's tint. Each theme has a run of tones.
pub fn tone(field: &Battlefield, level: u8) -> usize {
    field.theme as usize * usize::from(Plot::HIGHEST + 1) + usize::from(level)
}

pub fn chart(map: &Map, field: &Battlefield, charting: Charting) -> View {
    let (zoom, stage) = (charting.zoom, charting.stage.unwrap_or(FINISHED));
    let (frame, outliner) =
        (map.frame.scale_from_origin(zoom), Outliner::steady(map.frame, zoom, 0.3));
    let squares = (stage <= SQUARES).then(|| squares(field));
    let tiles = squares.as_ref().unwrap_or(&field.tiles);
    // Patches may wander further than cliffs and shores, which block the way.
    let loose = Outliner::steady(map.frame, zoom, 0.9);
    let traced = |outliner: &Outliner, color: &(dyn Fn(Plot) -> u8 + Sync)| {
        outliner.trace(&tiles.map(|node, &plot| {
            if tiles.is_rim(node) { OUTSIDE } else { FIRST + u32::from(color(plot)) }
        }))
    };
    let is_shown = |ground: Ground| stage >= PATCHES || !ground.is_firm();
    let (levels, (grounds, waters)) = rayon::join(
        || traced(&outliner, &|plot| plot.level),
        || {
            (
                traced(&loose, &|plot| if is_shown(plot.ground) { plot.ground as u8 } else { 0 }),
                traced(&outliner, &|plot| u8::from(plot.ground != Ground::Water)),
            )
        },
    );
    let mut shapes = vec![neatline(frame)];
    if stage > DIGITS {
        shapes.extend((0..=Plot::HIGHEST).filter_map(|level| {
            levels.area(FIRST + u32::from(level), role::TIER, tone(field, level))
        }));
        let patches = Ground::ALL
            .iter()
            .filter(|(ground, ..)| ![Ground::Bare, Ground::Water].contains(ground));
        shapes.extend(patches.filter_map(|&(ground, _, role)| {
            grounds.area(FIRST + ground as u32, role, field.theme as usize)
        }));
        shapes.extend(
            [waters.area(FIRST, role::LAKE, 0), waters.lines(FIRST.., role::COAST)]
                .into_iter()
                .flatten(),
        );
        shapes.extend(
            relief(&levels, frame, zoom)
                .into_iter()
                .map(|face| Shape { tone: field.theme as usize, ..face }),
        );
    }
    let (mut features, is_taken) = (Vec::new(), taken(map, field));
    if stage <= SQUARES {
        shapes.push(lattice(field, zoom));
        features.extend(digits(map, field, stage == DIGITS));
    } else {
        let is_built = |feature: &&Feature| match feature.role.as_str() {
            role::ROAD => false,
            role::BASE | role::WELL => true,
            role::STREET => stage >= ROADS,
            _ => stage == FINISHED,
        };
        features.extend(map.features.iter().filter(is_built).map(loosened));
        features.extend(
            (stage == FINISHED)
                .then(|| spot_heights(field, is_taken.clone()))
                .into_iter()
                .flatten(),
        );
    }
    if stage >= ROADS {
        shapes.extend(
            ways(map, role::ROAD, &Outliner::steady(map.frame, zoom, 0.0))
                .into_iter()
                .map(|road| Shape { role: role::DIRT_ROAD.into(), ..road }),
        );
    }
    let is_clear = |at: Point| !is_taken[is_taken.node((at.to_vec2() / zoom).to_point())];
    let features: Vec<Feature> = features
        .into_iter()
        .map(|feature| charted(feature, zoom))
        .chain(arrows(&shapes, is_clear))
        .collect();
    shapes.extend(features.iter().filter(|wall| wall.is(role::RAMPART)).filter_map(|wall| {
        let (tone, lines) = (wall.team?.into(), vec![line::closed(wall.line()?)]);
        Some(Shape { role: role::YARD.into(), tone, lines, is_area: true, ..Shape::default() })
    }));
    View::of_shapes(Map::new(map.kind, frame, features), shapes, zoom)
}

pub fn symbol_of(feature: &Feature) -> Option<&'static Symbol> {
    if feature.is(role::OIL) { Symbol::named("derrick") } else { feature.symbol() }
}

/// What grows or lies about is drawn off the middle of its tile and in many sizes, so that no rows show.
fn loosened(feature: &Feature) -> Feature {
    let is_natural =
        ["pine", "tree", "cactus", "boulder"].iter().any(|name| feature.role.ends_with(name));
    let Some(at) = feature.point().filter(|_| is_natural) else { return feature.clone() };
    let seed = Seed::new("loose").near(at);
    Feature { geometry: (at + seed.offset() * 0.55).into(), ..feature.clone() }
        .sized(feature.radius() * (0.55 + 1.1 * seed.nth(0).unit()))
}

fn charted(feature: Feature, zoom: f64) -> Feature {
    let scaled = |point: &Point| (point.to_vec2() * zoom).to_point();
    // Small things are drawn larger than they are, into the gap that is always round them.
    let radius = match feature.role.as_str() {
        role::WELL => 4.4,
        role::OIL => 1.02,
        _ => 1.25 * feature.radius() + 0.58,
    };
    let (role, geometry) = match (&feature.geometry, feature.is(role::BASE)) {
        (_, true) => (role::START, scaled(&feature.anchor()).into()),
        (Geometry::Line(points), _) => {
            (feature.role.as_str(), Geometry::Line(points.iter().map(scaled).collect()))
        }
        _ => (
            symbol_of(&feature).and_then(|symbol| symbol.role).unwrap_or(&feature.role),
            scaled(&feature.geometry.middle()).into(),
        ),
    };
    let size = feature.point().map(|_| if role == role::START { 0.95 } else { radius * zoom });
    Feature {
        role: role.into(),
        geometry,
        size,
        at: None,
        angle: feature.angle.or(Some(0.0)),
        ..feature.clone()
    }
}

/// The tiles as they would be if every cell were square.
fn squares(field: &Battlefield) -> Raster<Plot> {
    let area = field.cells.cell_area();
    let laid = Rect::from_points(
        field.place_of(Point::ZERO),
        field.place_of(Point::new(area.x1, area.y1)),
    );
    field.tiles.par_map(|_, place| {
        let cell = Point::new(
            (place.x - laid.x0) / laid.width() * area.x1,
            (place.y - laid.y0) / laid.height() * area.y1,
        );
        field.cells[field.cells.node(clamped(cell, area.inset(-0.5)))]
    })
}

fn lattice(field: &Battlefield, zoom: f64) -> Shape {
    let [columns, rows] = field.cells.cell_counts();
    let at = |x: usize, y: usize| {
        (field.place_of(Point::new(x as f64, y as f64)).to_vec2() * zoom).to_point()
    };
    let lines = (0..=columns)
        .map(|x| vec![at(x, 0), at(x, rows)])
        .chain((0..=rows).map(|y| vec![at(0, y), at(columns, y)]));
    Shape { role: role::LATTICE.into(), lines: lines.collect(), ..Shape::default() }
}

/// Each cell as `--cells` takes it, or only those of the bases and wells.
fn digits(map: &Map, field: &Battlefield, are_all_shown: bool) -> Vec<Feature> {
    let digit = |node: usize| {
        let has = |name| map.select(name).any(|site| site.cell == Some(field.cells.cell_of(node)));
        let mark = [(role::BASE, '@'), (role::WELL, 'i')]
            .into_iter()
            .find(|(name, _)| has(name))
            .map(|(_, mark)| mark);
        let code = mark.or(are_all_shown.then(|| field.cells[node].code()))?;
        let role = if mark.is_some() { role::MARK } else { role::DIGIT };
        Some(Feature {
            label: Some(code.into()),
            ..Feature::new(role, field.place_of(field.cells.place(node)))
        })
    };
    field.cells.inner().filter_map(digit).collect()
}
