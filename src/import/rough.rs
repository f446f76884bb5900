//! Wears a layout of cells into natural cave. Only the walls move, and never so far as to close a
//! way or open one, so every space keeps its neighbours.

use crate::geom::{Edges, Noise, Point, Polygon, line, quantise, union};
use crate::layout::Outline;
use crate::map::{Feature, Geometry, role};
use crate::seed::Seed;
use crate::{Error, ErrorKind, Result};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

const ATTEMPTS: u32 = 8;

static BENDS: LazyLock<Noise> = LazyLock::new(|| Noise::new(Seed::new("bends"), 13.0));

/// Where a place lies once the whole grid has been bent, too gently to fold.
pub fn warped(point: Point) -> Point {
    point + BENDS.vector(point) * 0.65
}

/// Corners lie on quarters of a cell.
fn key(point: Point) -> (i64, i64) {
    ((point.x * 4.0).round() as i64, (point.y * 4.0).round() as i64)
}

/// A ring with a point at every quarter of a cell.
fn quartered(ring: &[Point]) -> Vec<Point> {
    let mut points = line::subdivided(&line::closed(ring), 0.25 + 1e-5);
    points.pop();
    // A chamfer is one step.
    points.retain(|point| (point.x * 4.0 - key(*point).0 as f64).abs() < 0.01);
    points
}

pub fn wear(features: &mut Vec<Feature>) -> Result<()> {
    let floor = union(features.iter().filter_map(Feature::polygon));
    let corners = features.iter().filter_map(Feature::polygon).flat_map(Polygon::rings).flatten();
    let corners: BTreeSet<(i64, i64)> = corners.copied().map(key).collect();
    let seed = Seed::new("rough");
    // Halves carry the doors. Some quarters are left out, lest the jitter look like a saw.
    let is_kept = |&point: &Point| {
        let (x, y) = key(point);
        (x % 2 == 0 && y % 2 == 0) || corners.contains(&(x, y)) || seed.at(x, y).unit() < 0.4
    };
    let rings = floor.iter().flat_map(Polygon::rings);
    let rings: Vec<Vec<Point>> =
        rings.map(|ring| quartered(ring).into_iter().filter(is_kept).collect()).collect();
    let mut ruled =
        Outline::of_rings(rings.iter().map(|ring| ring.iter().copied().map(warped).collect()));
    let walls = ruled.edges();
    // A doorway keeps its width.
    let is_doorway =
        |own: &&Feature| [role::DOOR, role::ENTRANCE, role::OPENING].contains(&&*own.role);
    for &jamb in features.iter().filter(is_doorway).filter_map(Feature::line).flatten() {
        ruled.pin(&walls, warped(jamb));
    }
    for attempt in 0..ATTEMPTS {
        let mut outline = ruled.clone();
        outline.round_off(seed.split("swell"));
        outline.roughen(0.55, seed);
        let keys = rings.iter().flatten().copied().map(key);
        let moved = keys.zip(outline.points().iter().copied()).collect();
        let worn: Vec<Feature> =
            features.par_iter().map(|feature| follow(feature, &moved, &corners)).collect();
        let faults: Vec<Point> =
            worn.iter().filter_map(Feature::polygon).flat_map(faults).collect();
        if faults.is_empty() {
            *features = worn;
            return Ok(());
        }
        // Only the walls round a fault are held, since a large map has a fault somewhere in any roll.
        faults.iter().for_each(|&fault| ruled.hold(&walls, fault, f64::from(1 << attempt)));
    }
    Err(Error::new(
        ErrorKind::Unsatisfiable,
        "the walls could not be roughened without changing a connection",
    )
    .with_hint("leave out ‘walls’ rough"))
}

/// The places where a space crosses itself, or has shrunk to nothing.
fn faults(space: &Polygon) -> Vec<Point> {
    match space.area() > 0.05 {
        true => Edges::new(space.edges()).crossed().flat_map(|edge| [edge.p0, edge.p1]).collect(),
        false => space.outer().to_vec(),
    }
}

/// A feature with its points on the `moved` walls.
fn follow(
    feature: &Feature,
    moved: &BTreeMap<(i64, i64), Point>,
    corners: &BTreeSet<(i64, i64)>,
) -> Feature {
    let on_wall = |point: Point| {
        moved
            .get(&key(point))
            .copied()
            .filter(|_| (point.to_vec2() * 4.0).round() == point.to_vec2() * 4.0)
    };
    let geometry: Geometry = match &feature.geometry {
        Geometry::Point(point) => warped(*point).into(),
        Geometry::Line(points) if feature.is(role::ENTRANCE) || feature.is(role::OPENING) => {
            line::subdivided(points, 0.25)
                .into_iter()
                .filter_map(on_wall)
                .collect::<Vec<_>>()
                .into()
        }
        Geometry::Line(points) if feature.is(role::DOOR) => points
            .iter()
            .map(|&point| on_wall(point).unwrap_or(warped(point)))
            .collect::<Vec<_>>()
            .into(),
        Geometry::Line(points) => {
            line::subdivided(points, 1.5).into_iter().map(warped).collect::<Vec<_>>().into()
        }
        Geometry::Polygon(space) => {
            let corner = |point: Point| {
                moved
                    .get(&key(point))
                    .copied()
                    .or(corners.contains(&key(point)).then(|| warped(point)))
            };
            let rings = space
                .rings()
                .iter()
                .map(|ring| quartered(ring).into_iter().filter_map(corner).collect());
            Polygon::new(rings.collect()).into()
        }
    };
    let at = feature.at.map(|[x, y]| quantise(warped(Point::new(x, y)))).map(|at| [at.x, at.y]);
    Feature { geometry: geometry.quantised(), at, ..feature.clone() }
}
