//! The bases, lanes, river and towers that a run of genes stands for.

use super::arena::Arena;
use crate::geom::{Point, Rect, Vec2, lerp, line, unit};
use kurbo::{CubicBez, ParamCurve};

pub const SIDE: f64 = 100.0;
/// The bases, the river, the three lanes, and the towers of each team on each.
pub const GROUPS: &[usize] = &[2, 2, 4, 1, 3, 2, 3, 2, 2, 2, 2, 2, 2];
/// How far in from the frame the bases and the side lanes lie.
const INSET: f64 = 10.5;
const STEP: f64 = 2.5;

pub fn arena(genes: &[f64]) -> Arena {
    let mut genes = genes.iter();
    let mut gene = |reach: f64| lerp(-reach, reach, genes.next().copied().unwrap_or(0.5));
    let bases = [(INSET, SIDE - INSET), (SIDE - INSET, INSET)]
        .map(|corner| Point::from(corner) + Vec2::new(gene(1.0), gene(1.0)));
    let across = unit(Vec2::new(1.0, -1.0));
    // A river that bows one way would be nearer to one base, so it mostly winds both ways.
    let (wind, bow) = (gene(9.0), gene(4.0));
    let wind = wind + 11.0f64.copysign(wind);
    let shifts = [gene(3.0), bow + wind, bow - wind, gene(3.0)];
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| {
        Point::ZERO.lerp(Point::new(SIDE, SIDE), [-0.05, 0.35, 0.65, 1.05][index])
            + across * shifts[index]
    });
    let mut river = sampled(CubicBez::new(a, b, c, d));
    // It starts midway as the crow flies, which leaves the search only the detours to even out.
    let [near, far] = bases.map(|base| line::distance_to_nearest(line::segments(&river), base));
    let shift = across * ((far - near) / 2.0 + gene(0.5));
    river.iter_mut().for_each(|point| *point += shift);

    let top = side_lane(bases, Point::new(INSET, INSET), [gene(2.0), gene(3.2), gene(3.2)]);
    let [early, late] =
        [0.36, 0.64].map(|share| bases[0].lerp(bases[1], share) + across.turn_90() * gene(7.0));
    let middle = sampled(CubicBez::new(bases[0], early, late, bases[1]));
    let bottom =
        side_lane(bases, Point::new(SIDE - INSET, SIDE - INSET), [gene(2.0), gene(3.2), gene(3.2)]);
    let (towers, camps) = Default::default();
    let mut arena = Arena {
        frame: Rect::new(0.0, 0.0, SIDE, SIDE),
        bases,
        lanes: [top, middle, bottom],
        river,
        towers,
        camps,
    };

    for team in 0..2 {
        let ahead = unit(bases[1 - team] - bases[team]);
        arena.towers[team] = [-1.0, 1.0]
            .map(|side| bases[team] + ahead * 6.3 + ahead.turn_90() * 3.8 * side)
            .to_vec();
        for lane in 0..3 {
            let points = arena.half_lane(team, lane);
            let inner = Arena::BASE_RADIUS;
            let outer =
                line::length(&points) - if lane == 1 { 12.5 + gene(1.5) } else { 18.0 + gene(4.5) };
            // Each gap stays well over two ranges, which leaves a stretch that no tower covers.
            let slack = ((outer - inner) / 2.0 - 2.0 * Arena::TOWER_RANGE - 3.0).clamp(0.0, 4.0);
            let mut gaps = [(outer - inner) / 2.0 + gene(slack), 0.0, SIDE];
            gaps[1] = outer - inner - gaps[0];
            let mut gaps = gaps.into_iter();
            line::walk(&points, inner, |step| {
                arena.towers[team].push(step.at);
                gaps.next().unwrap_or(SIDE)
            });
        }
    }
    arena
}

fn sampled(curve: CubicBez) -> Vec<Point> {
    line::resampled(
        &(0..=40).map(|step| curve.eval(f64::from(step) / 40.0)).collect::<Vec<_>>(),
        STEP,
    )
}

/// Along one edge, round a corner that is cut by more or less, and along the next.
fn side_lane(bases: [Point; 2], corner: Point, [cut, early, late]: [f64; 3]) -> Vec<Point> {
    let inward = unit(Point::new(SIDE / 2.0, SIDE / 2.0) - corner);
    let leg = |base: Point, bow: f64| {
        let aside = unit(corner - base).turn_90();
        let aside = aside * aside.dot(inward).signum();
        [
            base,
            base.lerp(corner, 0.22),
            base.lerp(corner, 0.52) + aside * (bow - 1.0),
            base.lerp(corner, 0.84) + aside * cut / 2.0,
        ]
    };
    let points = leg(bases[0], early)
        .into_iter()
        .chain([corner + inward * (cut + 1.0)])
        .chain(leg(bases[1], late).into_iter().rev());
    line::resampled(&line::smoothed(&points.collect::<Vec<_>>(), 3), STEP)
}
