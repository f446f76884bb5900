//! Places every name on a chart, so that none meets another, a symbol or the frame. In millimetres.

use super::canvas::Canvas;
use super::lettering::{self, SAMPLES};
use super::placed::{DEFAULT_UNIT, Placed, Taken};
use crate::geom::{Convex, Ellipse, Field, Hexes, Point, ShapeIndex, Vec2, line};
use crate::map::{Feature, Grids, role};
use crate::style::{Grid, Layer, Mark, Names};
use std::collections::BTreeMap;

/// A minor name that would cost more than this is better left off.
const WORST: f64 = 3.4;
/// A name along a line leaves this much round a place, if it can, for that place's own name.
const ELBOW_ROOM: f64 = 2.6;
/// How much it costs to write over each kind of line.
const LINES: [(&str, f32); 8] = [
    (role::CLIFF, 2.5),
    (role::PATH, 5.0),
    (role::SECRET_PATH, 5.0),
    (role::BORDER, 2.0),
    (role::SEAWAY, 1.0),
    (role::ROAD, 1.4),
    (role::RIVER, 1.8),
    (role::COAST, 4.0),
];

pub fn placed<'a>(canvas: &'a Canvas) -> &'a Placed {
    canvas.names.get_or_init(|| place(canvas))
}

/// About where the numbers of hexes will be, for names to keep off.
fn number_spots(canvas: &Canvas) -> impl Iterator<Item = Point> {
    let hexes = canvas.hexes;
    hexes
        .all()
        .take_while(|_| canvas.grid == Some(Grid::Hex))
        .map(move |hex| number_spot(hexes, hex, 2.0))
}

pub fn number_spot(hexes: Hexes, hex: [i32; 2], size: f64) -> Point {
    hexes.centre(hex) - Vec2::new(0.0, hexes.pitch / 2.0 - 0.62 * size / DEFAULT_UNIT)
}

/// Upper layers choose first.
fn place(canvas: &Canvas) -> Placed {
    let frame = canvas.surface.placement.affine().transform_rect_bbox(canvas.view.map.frame);
    let mut placed =
        Placed { space: ShapeIndex::new(), items: BTreeMap::new(), left_out: Vec::new(), frame };
    let mut clutter = canvas.surface.walls.map(|_, _| 0.0);
    for (name, cost) in LINES {
        canvas
            .shapes(&[name.into()])
            .flat_map(|shape| &shape.lines)
            .for_each(|points| clutter.fill_along(points, 0.3, cost));
    }
    for number in number_spots(canvas) {
        clutter.fill_along(&[-0.6, 0.6].map(|x| number + Vec2::new(x, 0.0)), 0.42, 2.0);
    }
    let mut elbows = clutter.clone();
    for feature in canvas.view.map.features.iter().filter(|feature| !feature.is_scenery()) {
        if let Some(at) = feature.point() {
            let radius = radius(canvas, feature);
            placed.space.insert(
                Convex::Ellipse(Ellipse::new(canvas.surface.to_page(at), radius, radius, 0.0)),
                Taken::Symbol,
            );
            elbows.fill_disc(at, (radius + ELBOW_ROOM) / canvas.surface.placement.cell, 3.0);
        }
    }
    for layer in canvas.look.layers.iter().rev() {
        let Mark::Names(names) = &layer.mark else { continue };
        let ways = canvas.shapes(&layer.roles).filter_map(|shape| {
            Some(
                Feature::new(&shape.role, shape.lines.first()?.clone()).named(shape.name.as_ref()?),
            )
        });
        for feature in canvas.features(&layer.roles).cloned().chain(ways) {
            placed.add(
                canvas,
                if feature.point().is_some() { &clutter } else { &elbows },
                (layer, names),
                &feature,
            );
        }
    }
    placed
}

/// Of the largest symbol or label that is drawn for a point.
fn radius(canvas: &Canvas, feature: &Feature) -> f64 {
    let layers = canvas.look.layers.iter().filter(|layer| {
        matches!(layer.mark, Mark::Symbol(_) | Mark::Label(_))
            && layer.roles.iter().any(|role| feature.is(role))
    });
    let radii = layers.map(|layer| match (&layer.mark, &feature.label) {
        (Mark::Symbol(symbols), _) if symbols.shape.or(feature.symbol()).is_some() => {
            feature.radius() * symbols.scale * canvas.surface.placement.cell * 0.92
        }
        (Mark::Label(label), Some(text)) => {
            (canvas.look.fonts.heading.shape(text).width / 2.0 + 0.3) * label.size
        }
        _ => 0.0,
    });
    radii.fold(0.3, f64::max)
}

impl Placed {
    fn add(
        &mut self,
        canvas: &Canvas,
        clutter: &Field,
        (layer, names): (&Layer, &Names),
        feature: &Feature,
    ) {
        let Some(words) = feature
            .label
            .as_ref()
            .or(feature.name.as_ref())
            .filter(|words| !words.trim().is_empty())
        else {
            return;
        };
        let (font, cased) = (
            canvas.look.fonts.of(names.face),
            if names.is_in_capitals { words.to_uppercase() } else { words.clone() },
        );
        let text = if names.spread > 0.0 { font.shape_apart(&cased) } else { font.shape(&cased) };
        let sizes = names.size.map(|size| size * canvas.surface.placement.cell / DEFAULT_UNIT);
        let mut settings = match feature.line() {
            Some(points) => {
                let points: Vec<Point> =
                    points.iter().map(|&point| canvas.surface.to_page(point)).collect();
                let is_drawn = LINES.iter().any(|(name, _)| feature.is(name));
                let mut settings = lettering::along(&text, &points, names, sizes, is_drawn);
                // Better level and near than not at all.
                let level = line::resampled(&points, line::length(&points) / 4.0)
                    .into_iter()
                    .flat_map(|at| lettering::beside(&text, at, 0.0, sizes[0]));
                settings.extend(level.map(|setting| setting.dearer(2.0)));
                settings
            }
            None => lettering::beside(
                &text,
                canvas.surface.to_page(feature.anchor()),
                radius(canvas, feature),
                sizes[1],
            ),
        };
        let (to_chart, misfit) =
            (canvas.surface.placement.affine().inverse(), misfit(canvas, feature));
        let is_minor = feature.is(role::PLACE)
            || (feature.line().is_some() && !feature.is(role::NATION) && !feature.is(role::BANNER));
        let (mut best, mut least) = (None, if is_minor { WORST } else { f64::MAX });
        settings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        for setting in &settings {
            // What lies under a name only adds to its cost.
            if setting.cost >= least {
                break;
            }
            let costs = setting
                .samples(&text)
                .map(|point| to_chart * point)
                .map(|point| misfit(point) + f64::from(clutter[clutter.node(point)]));
            let cost = setting.cost + costs.sum::<f64>() / SAMPLES as f64;
            if cost < least
                && let Some(boxes) = self.room_for(setting, &text, 1.0)
            {
                (best, least) = (Some((setting, boxes)), cost);
            }
        }
        match best {
            Some((setting, boxes)) => {
                boxes.into_iter().for_each(|part| self.space.insert(part, Taken::Name));
                let is_wet = |point: &Point| canvas.view.is_water(to_chart * *point);
                let is_afloat = setting.samples(&text).all(|point| is_wet(&point));
                let (color, halo) = names
                    .afloat
                    .filter(|_| is_afloat)
                    .map_or((layer.color, names.halo), |color| (color, None));
                self.items
                    .entry(layer.name.clone())
                    .or_default()
                    .push(setting.item(text, color, halo));
            }
            None if is_minor => {}
            None => self.left_out.push(feature.name.as_ref().unwrap_or(words).clone()),
        }
    }
}

/// How ill the ground at a point of the chart suits a feature's name.
fn misfit<'a>(canvas: &'a Canvas, feature: &'a Feature) -> impl Fn(Point) -> f64 {
    let (view, grids) = (canvas.view, canvas.view.map.grids.as_deref());
    let home = grids.map(|grids| grids.biome[view.cell_at(grids, feature.anchor())]);
    // Scenery gives way to names, and mountains are missed the most.
    let on_mountains = if canvas.look.draws(role::SCENERY) { 4.5 } else { 0.15 };
    move |point| {
        let Some((grids, node)) = grids.map(|grids| (grids, view.cell_at(grids, point))) else {
            return 0.0;
        };
        let (is_land, is_high) =
            (grids.land[node], grids.land[node] && grids.height[node] >= Grids::MOUNTAINS);
        let astray = match feature.role.as_str() {
            role::NATION if is_land => {
                6.0 * f64::from(feature.code.is_some_and(|code| code != grids.nation[node]))
            }
            role::REGION_NAME if is_land => 2.0 * f64::from(home != Some(grids.biome[node])),
            role::RANGE_NAME if is_land => 0.5 * f64::from(!is_high),
            role::RANGE_NAME => 2.0,
            role::NATION | role::REGION_NAME | role::RIVER => 4.0 * f64::from(!is_land),
            role::SEA_NAME => 9.0 * f64::from(is_land),
            // On other water, it would seem to name that.
            role::LAKE_NAME => {
                (if is_land { 0.25 } else { 1.5 })
                    * line::distance_to_nearest(
                        line::segments(feature.line().unwrap_or_default()),
                        point,
                    )
            }
            _ => 0.0,
        };
        astray + on_mountains * f64::from(is_high)
    }
}
