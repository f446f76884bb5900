//! A course of separate stones behind a line, flush in front and ragged at the back.

use super::canvas::Canvas;
use super::outlines;
use crate::geom::{Line, Noise, Point, Vec2, line, unit};
use crate::ink::add_ring;
use crate::ink::relief::{Part, Solids, inset, toned};
use crate::scene::Item;
use crate::seed::{Dice, Seed};
use crate::style::{Blocks, Layer};
use kurbo::BezPath;

/// The cosine of the gentlest bend that no stone goes round.
const CORNER: f64 = 0.85;

pub fn draw(canvas: &Canvas, layer: &Layer, blocks: &Blocks) -> Vec<Item> {
    let mut stones = Vec::new();
    let depth = (blocks.depth[0] + blocks.depth[1]) / 2.0;
    for points in outlines::lines(canvas, layer).iter().filter(|_| canvas.surface.shows_detail()) {
        let (last, is_closed) = (points.len() - 1, points.first() == points.last());
        let arriving = |index: usize| match index {
            0 if is_closed => unit(points[last] - points[last - 1]),
            _ => unit(points[index.max(1)] - points[index.max(1) - 1]),
        };
        let leaving = |index: usize| match index {
            _ if index < last => arriving(index + 1),
            _ => arriving(if is_closed { 1 } else { last }),
        };
        // Positive in the corner of a room, and negative round a pier.
        let turn = |index: usize| arriving(index).cross(leaving(index));
        let is_corner =
            |&index: &usize| index % last == 0 || arriving(index).dot(leaving(index)) < CORNER;
        let corners: Vec<usize> = (0..=last).filter(is_corner).collect();
        for ends in corners.windows(2) {
            // At a corner one course runs through and the other butts against it, as masons bond them.
            let (start, end) = (ends[0], ends[1]);
            let overrun = arriving(end) * depth * turn(end).max(0.0).powi(2);
            let mut run = points[start..=end].to_vec();
            run[end - start] += overrun;
            course(canvas, &run, depth * (-turn(start)).max(0.0), blocks, &mut stones);
        }
    }
    let pen = (layer.color, blocks.width);
    let fill = blocks.fill.map(|fill| fill.mixed(layer.color, blocks.tone));
    if let Some(fill) = fill.filter(|_| blocks.relief > 0.0) {
        let mut solids = Solids::new(canvas.panel, blocks.relief);
        for stone in &stones {
            solids.shadow(stone, 0.14);
            solids.add(Part::Outline, layer.color, inset(stone, |_| -blocks.width / 2.0));
            let tone = 0.35 * blocks.relief * Seed::new("blocks").near(stone[0]).offset().x;
            solids.slab(&inset(stone, |_| blocks.width / 2.0), 0.05, toned(fill, tone));
        }
        return solids.items(&canvas.surface);
    }
    let mut path = BezPath::new();
    stones.into_iter().for_each(|stone| add_ring(&mut path, stone));
    canvas.surface.item(path, fill, Some(pen)).into_iter().collect()
}

/// Lays stones along `points`, from `start` along them to their end.
fn course(
    canvas: &Canvas,
    points: &[Point],
    start: f64,
    blocks: &Blocks,
    stones: &mut Vec<[Point; 6]>,
) {
    let dice = &mut Seed::new("blocks").near(points[0]).dice();
    let mut left = line::length(points) - start;
    if left < 0.1 {
        return;
    }
    let mut joints: Vec<(Point, Vec2)> = Vec::new();
    line::walk(points, start, |step| {
        joints.push((step.at, -step.tangent.turn_90()));
        let length = dice.within(blocks.length);
        // No sliver is left at the end.
        let length = match left - length {
            rest if rest >= blocks.length[0] => length,
            _ if left >= 2.0 * blocks.length[0] => left / 2.0,
            _ => left + 1.0,
        };
        left -= length;
        length
    });
    let last = points.len() - 1;
    joints.push((points[last], -line::tangent(points, last).turn_90()));
    let patches = Noise::new(Seed::new("stonework"), 7.0);
    for pair in joints
        .windows(2)
        .filter(|pair| blocks.cover >= 1.0 || patches.at(pair[0].0) < 1.6 * (blocks.cover - 0.5))
    {
        // In a thin wall it would lie on the floor beyond. A gap would give a secret door away.
        let room = |share: f64| {
            let (at, inward) = (pair[0].0.lerp(pair[1].0, share), unit(pair[0].1 + pair[1].1));
            let ray = Line::new(at + inward * 0.12, at + inward * 2.12);
            0.12 + 2.0 * canvas.surface.outline.clear_share(ray)
        };
        let room = room(0.25).min(room(0.75));
        let stone = stone([pair[0], pair[1]], dice.within(blocks.depth).min(room), dice);
        let is_paved =
            || canvas.surface.is_built[canvas.surface.is_built.node(stone[2].midpoint(stone[5]))];
        if room > 0.2 && (!blocks.is_kerb || is_paved()) {
            stones.push(stone);
        }
    }
}

/// A stone between two joints, each with the way into the rock. Its back corners are worn off.
fn stone([first, second]: [(Point, Vec2); 2], depth: f64, dice: &mut Dice) -> [Point; 6] {
    let along = second.0 - first.0;
    let mut corner = |(at, inward): (Point, Vec2), along: Vec2| {
        let (back, wear) = (at + inward * depth * dice.between(0.88, 1.1), dice.between(0.1, 0.3));
        [back - inward * depth * wear + along * 0.03, back + along * wear * 0.7]
    };
    let ([a, b], [d, c]) = (corner(second, -along), corner(first, along));
    [first.0, second.0, a, b, c, d]
}
