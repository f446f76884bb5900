//! Lays a base's buildings out with gaps, leaving as many rows and columns free as the solver can.

use super::solver::{Lit, Solver, Verdict};
use super::yard::Yard;
use crate::geom::{Point, Rect};

/// The best layout comes early, and proving it would take far longer.
const CONFLICTS: u32 = 400;

/// Where each square of these `sides` goes. The first is tried at `heart`, and the rest round it.
pub fn arrange(yard: &Yard, sides: &[usize], heart: Point) -> Option<Vec<Rect>> {
    let (area, mut solver) = (yard.bounds().inset(-2.0), Solver::new(CONFLICTS));
    let spans = [area.width() as usize, area.height() as usize];
    let placed = |[x, y]: [usize; 2], side: usize| {
        Rect::from_origin_size(area.origin() + (x as f64, y as f64), (side as f64, side as f64))
    };
    let is_used = spans.map(|span| (0..span).map(|_| solver.unknown()).collect::<Vec<_>>());
    let mut corners: Vec<[Vec<Lit>; 2]> = Vec::new();
    for &side in sides {
        let last = [spans[0].checked_sub(side)?, spans[1].checked_sub(side)?];
        let likely =
            [heart.x - area.x0, heart.y - area.y0].map(|at| (at - side as f64 / 2.0) as usize);
        let corner = [0, 1].map(|axis| solver.number(last[axis], likely[axis]));
        let is_not = |axis: usize, value: usize| [!corner[axis][value], corner[axis][value + 1]];
        for cell in (0..=last[1]).flat_map(|y| (0..=last[0]).map(move |x| [x, y])) {
            if !yard.holds(placed(cell, side)) {
                solver.require(&[is_not(0, cell[0]), is_not(1, cell[1])].concat());
            }
        }
        for (axis, value) in
            [0, 1].into_iter().flat_map(|axis| (0..=last[axis]).map(move |value| (axis, value)))
        {
            for &line in &is_used[axis][value..value + side] {
                solver.require(&[&is_not(axis, value)[..], &[line]].concat());
            }
        }
        for (other, &other_side) in corners.iter().zip(sides) {
            let apart = [0, 1].map(|axis| {
                [
                    solver.exceeds(&corner[axis], &other[axis], other_side + 1),
                    solver.exceeds(&other[axis], &corner[axis], side + 1),
                ]
            });
            solver.require(apart.as_flattened());
        }
        corners.push(corner);
    }
    let (used, mut best) = (solver.count(&is_used.concat()), None);
    while let Verdict::Satisfied = solver.solve(&[]) {
        let cells: Vec<[usize; 2]> = corners
            .iter()
            .map(|corner| corner.each_ref().map(|number| solver.value(number)))
            .collect();
        let is_taken = |axis: usize, line: usize| {
            cells
                .iter()
                .zip(sides)
                .any(|(cell, side)| (cell[axis]..cell[axis] + side).contains(&line))
        };
        let taken: usize = [0, 1]
            .map(|axis| (0..spans[axis]).filter(|&line| is_taken(axis, line)).count())
            .iter()
            .sum();
        solver.require(&[!used[taken]]);
        best = Some(cells.into_iter().zip(sides).map(|(cell, &side)| placed(cell, side)).collect());
    }
    best
}
