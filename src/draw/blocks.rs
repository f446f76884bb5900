//! A course of dressed stones behind a line.

use super::canvas::Canvas;
use super::outlines;
use crate::geom::{Point, Vec2, line, unit};
use crate::ink::add_ring;
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Blocks, Layer};
use kurbo::BezPath;

/// The cosine of the gentlest bend that no stone goes round.
const CORNER: f64 = 0.85;

pub fn draw(canvas: &Canvas, layer: &Layer, blocks: &Blocks) -> Vec<Item> {
    let mut path = BezPath::new();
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
        let mitre = |index: usize| {
            let (a, b) = (arriving(index), leaving(index));
            -(a + b).turn_90() / (1.0 + a.dot(b)).max(0.8)
        };
        let is_corner =
            |&index: &usize| index % last == 0 || arriving(index).dot(leaving(index)) < CORNER;
        let corners: Vec<usize> = (0..=last).filter(is_corner).collect();
        for ends in corners.windows(2) {
            course(&points[ends[0]..=ends[1]], [mitre(ends[0]), mitre(ends[1])], blocks, &mut path);
        }
    }
    canvas
        .surface
        .item(path, blocks.fill, Some((layer.color, blocks.width * canvas.surface.fineness())))
        .into_iter()
        .collect()
}

/// Lays stones from one corner to the next. `mitres` lead to the back of the course at both.
fn course(points: &[Point], mitres: [Vec2; 2], blocks: &Blocks, path: &mut BezPath) {
    let (dice, mut left) = (&mut Seed::new("blocks").near(points[0]).dice(), line::length(points));
    let mut joints: Vec<(Point, Vec2)> = Vec::new();
    line::walk(points, 0.0, |step| {
        let is_first = joints.is_empty();
        joints.push((step.at, if is_first { mitres[0] } else { -step.tangent.turn_90() }));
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
    joints.push((points[points.len() - 1], mitres[1]));
    let mean = (blocks.depth[0] + blocks.depth[1]) / 2.0;
    for (index, pair) in joints.windows(2).enumerate() {
        let depth =
            if index == 0 || index + 2 == joints.len() { mean } else { dice.within(blocks.depth) };
        add_ring(
            path,
            [pair[0].0, pair[1].0, pair[1].0 + pair[1].1 * depth, pair[0].0 + pair[0].1 * depth],
        );
    }
}
