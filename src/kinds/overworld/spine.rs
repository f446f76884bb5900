//! The arc along which an area's name is written.

use crate::geom::{Field, Point, Vec2, heading, min_by_cost};
use crate::seed::Dice;

const CENTRES: usize = 14;
/// In degrees from level.
const SLANTS: [f64; 12] =
    [0.0, -12.0, 12.0, -25.0, 25.0, -40.0, 40.0, -55.0, 55.0, -70.0, 70.0, -85.0];
/// The turn over the longest spine, in radians.
const BENDS: [f64; 5] = [0.25, -0.25, 0.7, -0.7, 0.0];
const STEPS_EACH_WAY: usize = 16;

/// The arc of up to the `longest` length that keeps deepest within an area, and by preference level.
/// `nodes` are the area's, and `depths` gives how far each lies from its edge.
pub fn spine(
    nodes: &[u32],
    depths: &Field,
    longest: f64,
    is_inside: impl Fn(usize) -> bool,
    dice: &mut Dice,
) -> Vec<Point> {
    let depth = |node: u32| f64::from(depths[node as usize]) + 0.5;
    let deepest =
        min_by_cost(nodes.iter().copied(), |&node| -depth(node)).expect("an area has a cell");
    let mut deep_one = || min_by_cost([0; 6].map(|_| *dice.pick(nodes)), |&node| -depth(node));
    let centres: Vec<u32> = (0..CENTRES).filter_map(|_| deep_one()).chain([deepest]).collect();
    let (step, enough) = (longest / (2 * STEPS_EACH_WAY) as f64, depth(deepest).min(longest / 7.0));
    let arc = |centre: Point, slant: f64, bend: f64| {
        let arm = |sign: f64| {
            let places = (0..STEPS_EACH_WAY).scan(centre, move |place, index| {
                *place += heading(slant + sign * bend * (index as f64 + 0.5) * step / longest)
                    * step
                    * sign;
                Some(*place)
            });
            places.take_while(|&place| {
                let node = depths.node(place);
                is_inside(node) && depth(node as u32) >= 0.3 * enough
            })
        };
        let mut points: Vec<Point> = arm(-1.0).collect();
        points.reverse();
        points.extend([centre].into_iter().chain(arm(1.0)));
        let room: f64 =
            points.iter().map(|&place| depth(depths.node(place) as u32).min(enough)).sum();
        (room * (1.0 - 0.42 * slant.abs()) * (1.0 - 0.1 * bend.abs()), points)
    };
    let shapes = SLANTS.iter().flat_map(|slant| BENDS.map(|bend| (slant.to_radians(), bend)));
    let arcs = shapes.flat_map(|(slant, bend)| {
        centres.iter().map(move |&node| arc(depths.place(node as usize), slant, bend))
    });
    match min_by_cost(arcs, |(room, _)| -room).map(|(_, points)| points).unwrap_or_default()[..] {
        [only] => vec![only - Vec2::new(0.4, 0.0), only + Vec2::new(0.4, 0.0)],
        ref points => crate::geom::line::resampled(points, crate::geom::line::length(points) / 6.0),
    }
}
