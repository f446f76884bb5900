//! Finds the walls that are still masonry: those of built spaces that run straight or curve evenly.

use super::Wall;
use crate::Map;
use crate::geom::{Edges, Line, Point, Polygon, Vec2, angle_of, line};
use crate::map::{Feature, role};

/// Rock has no edges this long.
const LONG: f64 = 0.85;
/// In radians: how much two bends of an even curve may differ, once they are rounded.
const EVEN: f64 = 0.11;

const SHORTEST_RUN: f64 = 0.95;

pub fn runs(walls: &[Wall], map: &Map) -> Vec<Vec<Point>> {
    let area = |name| map.select(name).filter_map(Feature::polygon).map(Polygon::area).sum::<f64>();
    // In a maze, the stones along the corridors would pass for more corridors.
    let is_maze =
        area(role::PASSAGE) > (0.6 * area(role::CHAMBER) + 20.0).max(0.22 * map.frame.area());
    let is_lined = |space: &&Feature| space.built && (space.is(role::CHAMBER) || !is_maze);
    let mut built = map.features.iter().filter(is_lined).filter_map(Feature::polygon).peekable();
    if built.peek().is_none() {
        return Vec::new();
    }
    let built = Edges::new(built.flat_map(Polygon::edges));
    let of_wall = |wall: &Wall| {
        let edges: Vec<Line> = line::segments(&wall.points).collect();
        let count = edges.len();
        let bend = |index: usize| {
            let [a, b] = [index + count - 1, index]
                .map(|index| edges[index % count].p1 - edges[index % count].p0);
            angle_of(Vec2::new(a.dot(b), a.cross(b)))
        };
        let is_even = |index: usize| {
            edges[index % count].length() > LONG || (bend(index) - bend(index + 1)).abs() < EVEN
        };
        // An edge between two that are ruled is where a curve meets a straight wall.
        let is_ruled = |index: usize| {
            let neighbours =
                [index + count - 1, index + 1].into_iter().filter(|&other| is_even(other)).count();
            let edge = edges[index];
            (edge.length() > LONG || neighbours + usize::from(is_even(index)) >= 2)
                && built.distance(edge.midpoint(), 0.02) < 0.02
        };
        let mut marked: Vec<(Line, bool)> =
            (0..count).map(|index| (edges[index], is_ruled(index))).collect();
        if wall.is_closed() {
            let first_rough = marked.iter().position(|edge| !edge.1).unwrap_or(0);
            marked.rotate_left(first_rough);
        }
        let points = |run: &[(Line, bool)]| {
            Some([run.first()?.0.p0].into_iter().chain(run.iter().map(|edge| edge.0.p1)).collect())
        };
        marked.split(|edge| !edge.1).filter_map(points).collect::<Vec<Vec<Point>>>()
    };
    let walls = walls.iter().filter(|wall| !wall.is_column);
    walls.flat_map(of_wall).filter(|run| line::length(run) > SHORTEST_RUN).collect()
}
