//! Rock in relief: crags that stand flush with a wall and rise behind it, and the face below a lip.

use crate::draw::canvas::Canvas;
use crate::draw::outlines;
use crate::geom::{
    Edges, LIGHT, Line, Noise, Point, Vec2, bounds, heading, lerp, line, smoothstep, unit,
};
use crate::ink::relief::{Part, Solids, boulder, inset, toned};
use crate::ink::row_by_row;
use crate::scene::{Color, Item};
use crate::seed::{Dice, Seed};
use crate::style::{Crags, Layer};

/// In cells: how near a crag of the back rows may come to a wall.
const SETBACK: f64 = 0.3;
/// In cells: how far a crag of the front row may stand out on the floor.
const BULGE: f64 = 0.05;

struct Crag {
    ring: Vec<Point>,
    /// How many of its sides are the wall.
    foot: usize,
    peak: Point,
    /// The higher lies over the lower.
    height: f64,
    dice: Dice,
}

pub fn draw(canvas: &Canvas, layer: &Layer, crags: &Crags) -> Vec<Item> {
    let mut solids = Solids::new(canvas.panel, crags.relief);
    if layer.is_of_ground() && canvas.shows_stones() {
        walls(canvas, layer, crags, &mut solids);
    } else if !layer.is_of_ground() {
        outlines::lines(canvas, layer)
            .iter()
            .for_each(|lip| face(canvas, lip, layer.color, crags, &mut solids));
    }
    solids.items(&canvas.surface)
}

fn walls(canvas: &Canvas, layer: &Layer, crags: &Crags, solids: &mut Solids) {
    let (ground, seed) = (canvas.ground(), Seed::new(&layer.name));
    let mut all = [front_row(canvas, crags, seed), back_rows(canvas, crags, seed)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    all.sort_by(|a, b| a.height.total_cmp(&b.height));
    let (strata, mut stages) = (Noise::new(seed, 7.0), ground.raster(canvas.panel, 0.25));
    for Crag { ring, foot, peak, height, mut dice } in all {
        let under = stages.nodes_in(bounds(ring.iter().copied()));
        let under: Vec<usize> = under.map(|(node, _)| node).collect();
        let stage = under.iter().map(|&node| stages[node]).fold(0.0, f32::max);
        under.into_iter().for_each(|node| stages[node] = stage + 1.0);
        solids.stage = stage as usize;
        match height > 0.0 {
            true => solids.add(
                Part::Shadow(0),
                Color::SHADOW.with_opacity(0.3),
                ring.iter().map(|&at| at + LIGHT * 0.13),
            ),
            // The wall has a heavier line than any within the rock.
            false => solids.add(Part::Outline, toned(layer.color, -0.8), inset(&ring, |_| -0.04)),
        }
        let tone = 0.14 * strata.at(peak) + dice.spread(0.1);
        solids.rock(&ring, foot, peak, toned(layer.color, tone), &mut dice);
    }
}

/// Crags whose feet are the wall itself, so that it lies where a tabletop's does.
fn front_row(canvas: &Canvas, crags: &Crags, seed: Seed) -> Vec<Crag> {
    let ground = canvas.ground();
    let outline = Edges::new(ground.open.iter().flat_map(|own| own.edges()));
    let walls = ground.open.iter().flat_map(|own| canvas.surface.openings.cut(own));
    let walls = walls.flat_map(|wall| line::runs_within(&wall, canvas.panel.inflate(1.0, 1.0)));
    let mut row = Vec::new();
    for wall in walls.map(|wall| line::subdivided(&wall, 0.3)) {
        for foot in cut(&wall, crags.length, seed) {
            let (first, last, mut dice) =
                (foot[0], foot[foot.len() - 1], seed.near(foot[0]).dice());
            let (back, depth) = (
                unit(first - last).turn_90(),
                dice.within(crags.depth).min(1.3 * first.distance(last)),
            );
            let mut behind = |share: f64, height: f64| {
                let from = foot[(share * (foot.len() - 1) as f64).round() as usize];
                let ray = Line::new(
                    from + back * 0.03,
                    from + (back + (last - first) * dice.spread(0.2)) * depth * 1.6,
                );
                let room = (outline.clear_share(ray) * 1.6 * 0.62).min(1.0);
                let to = from.lerp(ray.p1, room * height * dice.between(0.85, 1.1) / 1.6);
                if ground.depth.at(to) < 0.0 { to } else { from }
            };
            let rear = [(1.0, 0.6), (0.7, 1.0), (0.3, 1.0), (0.0, 0.6)]
                .map(|(share, height)| behind(share, height));
            let (peak, mut ring) = (behind(0.5, 0.8), line::simplified(foot, 0.02));
            // Each swells a little over the line, and leaves a dark cleft at its ends.
            ring = line::subdivided(&ring, 0.4);
            let last = (ring.len() - 1).max(1);
            for (index, at) in ring.iter_mut().enumerate() {
                *at += back
                    * if index % last == 0 {
                        dice.between(0.0, 0.06)
                    } else {
                        -dice.between(0.0, BULGE)
                    };
            }
            let foot = ring.len() - 1;
            ring.extend(rear);
            ring.dedup();
            row.push(Crag { ring, foot, peak, height: -dice.unit(), dice });
        }
    }
    row
}

/// Runs of about `length`, which end at sharp bends. Where they end depends only on the line nearby.
fn cut(points: &[Point], length: [f64; 2], seed: Seed) -> Vec<&[Point]> {
    let (mut runs, mut start, mut gone) = (Vec::new(), 0, 0.0);
    for index in 1..points.len() {
        let stride = points[index].distance(points[index - 1]);
        gone += stride;
        let ahead = points.get(index + 1).map(|&next| unit(next - points[index]));
        let is_bent =
            ahead.is_none_or(|ahead| ahead.dot(unit(points[index] - points[start])) < 0.35);
        let is_due =
            seed.near(points[index]).unit() < 2.0 * stride / (length[1] - length[0] + 0.01);
        if is_bent || gone >= length[1] || (gone >= length[0] && is_due) {
            runs.push(&points[start..=index]);
            (start, gone) = (index, 0.0);
        }
    }
    runs
}

/// Crags that grow larger away from the wall, and lie along it.
fn back_rows(canvas: &Canvas, crags: &Crags, seed: Seed) -> Vec<Crag> {
    let (depth, pitch) = (&canvas.ground().depth, 0.42 * (crags.length[0] + crags.length[1]) / 1.2);
    let area = canvas.panel.inflate(1.0, 1.0);
    let span = |low: f64, high: f64| (low / pitch).floor() as i64..(high / pitch).ceil() as i64;
    let crag = |(column, row): (i64, i64)| {
        let own = seed.at(column, row);
        let centre =
            ((Vec2::new(column as f64, row as f64) + own.offset() * 0.45) * pitch).to_point();
        let (deep, mut dice) = (-depth.at(centre), own.dice());
        let growth = 1.1 + 0.3 * (deep - 0.6);
        if !(0.52..crags.reach).contains(&deep) || !dice.chance(1.0 / (growth * growth)) {
            return None;
        }
        let along = depth.uphill(centre).turn_90() + heading(dice.angle()) * 0.45;
        let mut ring =
            boulder(centre, unit(along) * pitch * growth * dice.between(0.7, 1.35), &mut dice);
        for corner in &mut ring {
            let mut shares =
                [1.0, 0.85, 0.7, 0.55, 0.4].into_iter().map(|share| centre.lerp(*corner, share));
            let is_clear =
                |at: &Point| [*at, at.midpoint(centre)].iter().all(|&at| depth.at(at) < -SETBACK);
            *corner = shares.find(is_clear).unwrap_or(centre.lerp(*corner, 0.2));
        }
        let peak = centre - depth.uphill(centre) * 0.3 * pitch + own.nth(0).offset() * 0.15;
        Some(Crag { ring, foot: 0, peak, height: deep + dice.spread(0.25), dice })
    };
    row_by_row([span(area.x0, area.x1), span(area.y0, area.y1)]).filter_map(crag).collect()
}

/// Tiers of rock that fall from `lip` to its left, each darker than the one above.
fn face(canvas: &Canvas, lip: &[Point], color: Color, crags: &Crags, solids: &mut Solids) {
    const TIERS: usize = 2;
    const SHADOWS: u8 = 10;
    let lip = line::resampled(lip, 0.08);
    let calm = line::relaxed(lip.clone(), 24);
    let (own, seed) = (Edges::new(line::segments(&lip)), Seed::new("face"));
    let swell = Noise::new(seed, 2.2);
    let fall = |index: usize| {
        let down = line::tangent(&calm, index).turn_90();
        let depth =
            lerp(crags.depth[0], crags.depth[1], smoothstep(-0.6, 0.6, swell.at(lip[index])));
        let across = Line::new(lip[index] + down * 0.1, lip[index] + down * depth * 2.3);
        down * depth * own.clear_share(across).max(0.15)
    };
    let falls: Vec<Vec2> = (0..lip.len()).map(fall).collect();
    for tier in 0..TIERS {
        let mut first = 0;
        for (count, run) in cut(&lip, crags.length, seed.nth(tier)).into_iter().enumerate() {
            let (last, dice) = (first + run.len() - 1, &mut seed.nth(tier).near(run[0]).dice());
            let reach = (1.0 - 0.45 * tier as f64) * dice.between(0.75, 1.15);
            let places = [(1.0, 0.6), (0.72, 1.0), (0.28, 1.0), (0.0, 0.6)].map(|(along, down)| {
                (
                    first + ((last - first) as f64 * along) as usize,
                    reach * (down + dice.spread(0.1)),
                )
            });
            let below = |further: f64| {
                places.map(|(index, down)| lip[index] + falls[index] * (down + further))
            };
            let (top, middle) = (line::simplified(run, 0.02), (first + last) / 2);
            first = last;
            if !canvas.view.open.is_empty() && canvas.ground().depth.at(lip[middle]) < -0.3 {
                continue;
            }
            solids.stage = 0;
            for coat in (0..SHADOWS).filter(|_| tier == 0) {
                let cast = top.iter().copied().chain(below(0.08 * f64::from(coat + 1)));
                solids.add(Part::Shadow(coat), Color::SHADOW.with_opacity(0.045), cast);
            }
            solids.stage = 1 + 2 * tier + count % 2;
            let (ring, tone) = (
                [&top[..], &below(0.0)].concat(),
                dice.spread(0.08) - 0.3 * (TIERS - 1 - tier) as f64,
            );
            solids.rock(&ring, top.len() - 1, lip[middle], toned(color, tone), dice);
        }
    }
}
