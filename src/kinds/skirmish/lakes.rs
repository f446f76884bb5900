//! Lakes and rough ground, which the seed lays before anything is placed.

use super::rules::RuleSet;
use crate::geom::{Noise, Point, Raster, clamped, heading};
use crate::map::{Ground, Plot};
use crate::seed::Dice;

/// A patch has up to about so many cells, on a map of the usual size.
const LARGEST_PATCH: f64 = 7.0;

/// `None` if the lakes could not get their share without cutting the land in two.
pub fn lay(size: [usize; 2], rules: &RuleSet, dice: &mut Dice) -> Option<Raster<Plot>> {
    let (mut cells, total) = (Raster::cells(size, Plot::default()), size[0] * size[1]);
    let largest = (LARGEST_PATCH * libm::pow(total as f64 / 144.0, 0.6)) as usize + 2;
    for (ground, rule, largest) in
        [(Ground::Water, &rules.water, largest), (Ground::Rough, &rules.rough, largest * 2 / 3)]
    {
        let mut left = dice.count(rule.of(total));
        while left > 0 {
            let patch = dice.count([largest / 2 + 1, largest + 2]);
            let grown = grow(&mut cells, ground, if left < patch + 3 { left } else { patch }, dice);
            left -= Some(grown).filter(|&grown| grown > 0)?;
        }
    }
    Some(cells)
}

/// Gives how many of the `wanted` cells it got.
fn grow(cells: &mut Raster<Plot>, ground: Ground, wanted: usize, dice: &mut Dice) -> usize {
    let area = cells.cell_area();
    // Many start on the edge, where they move the bases.
    let heart =
        Point::new(area.x1 * dice.between(-0.15, 1.15), area.y1 * dice.between(-0.15, 1.15));
    let heart = cells.place(cells.node(clamped(heart, area.inset(-0.5))));
    let (long, shore) = (heading(dice.angle()), Noise::new(dice.seed(), 5.0));
    let is_inland = area.inset(-2.0).contains(heart);
    let causeway = (ground == Ground::Water && wanted >= 6 && is_inland && dice.chance(0.7))
        .then_some(long.x.abs() > long.y.abs());
    let remoteness = |node: usize| {
        let out = cells.place(node) - heart;
        (out - long * out.dot(long) * 0.4).length() * (1.0 + 0.25 * shore.at(cells.place(node)))
    };
    let mut waiting: Vec<usize> =
        cells.inner().filter(|&node| cells[node].ground.is_firm()).collect();
    waiting.retain(|&node| {
        causeway.is_none_or(|runs_down| {
            if runs_down { cells.place(node).x != heart.x } else { cells.place(node).y != heart.y }
        })
    });
    waiting.sort_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
    for grown in 0..wanted {
        let Some(next) =
            waiting.iter().position(|&node| ground != Ground::Water || can_flood(cells, node))
        else {
            return grown;
        };
        cells[waiting.remove(next)].ground = ground;
    }
    wanted
}

fn can_flood(cells: &Raster<Plot>, flooded: usize) -> bool {
    cells
        .patches(|node| (node != flooded && cells[node].ground != Ground::Water).then_some(()))
        .1
        .len()
        == 1
}
