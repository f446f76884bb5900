//! The lines of a world, in one of two hands: blob tiles, or the same roughened into nature.

use crate::geom::borders::{self, Border};
use crate::geom::{
    ArcPath, Line, Noise, OUTSIDE, Point, Raster, Rect, Vec2, depth_within, line, octilinear,
    smoothstep,
};
use crate::map::{Feature, Map, role};
use crate::seed::Seed;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::ops::RangeBounds;

/// The lowest colour that stands for something.
pub const FIRST: u32 = crate::geom::VOID + 1;

/// In chart units: the longest step of a natural line, and how far it may be simplified.
const STEP: f64 = 0.2;
const TOLERANCE: f64 = 0.014;
/// In cells: how far a ruled way may leave its cells, and how early it starts to turn.
const STRAY: f64 = 1.01;
const ROUNDING: f64 = 1.5;

/// An area or a line that a view derives.
#[derive(Default)]
pub struct Shape {
    pub role: String,
    /// Which of its role's colours it takes.
    pub tone: usize,
    /// In chart units. An area's end at their first points, and have it on their left.
    pub lines: Vec<Vec<Point>>,
    /// The same exactly, and in cells, where outlines are blobs.
    pub arc_path: Option<ArcPath>,
    pub is_area: bool,
    /// The lines along which an area meets those that come after it.
    pub seams: Option<Box<Shape>>,
    /// Of a river, from 0 to 1.
    pub size: f64,
    pub name: Option<String>,
    /// Of a slope: lines straight down it from top to foot, in their order along it.
    pub falls: Vec<Line>,
}

pub struct Outliner {
    /// Chart units to a cell.
    zoom: f64,
    frame: Rect,
    /// One warp moves everything, so that towns stay on their shores and rivers reach the sea.
    warp: Option<Noise>,
    /// How far it moves things, in cells.
    sway: f64,
    /// How many times more than usual a line is smoothed.
    calm: usize,
}

pub struct Traced {
    borders: Vec<Border>,
    lines: Vec<Vec<Point>>,
    is_exact: bool,
}

impl Outliner {
    pub fn new(frame: Rect, zoom: f64, is_blob: bool) -> Self {
        let octaves = libm::log2(6.5 * zoom / STEP).clamp(1.0, 7.0).round() as usize;
        Self {
            zoom,
            frame,
            warp: (!is_blob).then(|| Noise::fractal(Seed::new("warp"), 6.5, octaves, 0.55)),
            sway: 0.78,
            calm: 1,
        }
    }

    /// For a fine grid whose shapes are natural already, and only need to lose their steps.
    pub fn steady(frame: Rect, zoom: f64, sway: f64) -> Self {
        Self { sway, calm: 6, ..Self::new(frame, zoom, false) }
    }

    /// Where a point in cells lies on the chart.
    pub fn place(&self, point: Point) -> Point {
        let shift = self.warp.as_ref().map_or(Vec2::ZERO, |warp| {
            // What is on the frame stays where it is.
            warp.vector(point) * self.sway * smoothstep(0.0, 2.0, depth_within(self.frame, point))
        });
        self.scaled(point + shift)
    }

    /// The same without the warp, for what only carries words.
    pub fn scaled(&self, point: Point) -> Point {
        (point.to_vec2() * self.zoom).to_point()
    }

    /// The line on the chart, smoothed so many `rounds` if it is to look natural. Its ends stay put.
    fn drawn(&self, points: &[Point], rounds: usize) -> Vec<Point> {
        if self.warp.is_none() || rounds == 0 {
            return points.iter().map(|&point| self.place(point)).collect();
        }
        let mut points = line::relaxed(line::subdivided(points, 0.6), rounds * self.calm);
        if self.zoom * 0.6 > 1.5 * STEP {
            points = line::subdivided(&line::smoothed(&points, 1), STEP / self.zoom);
        }
        line::simplified(
            &points.into_iter().map(|point| self.place(point)).collect::<Vec<_>>(),
            TOLERANCE,
        )
    }

    pub fn trace(&self, colors: &Raster<u32>) -> Traced {
        let borders = Border::trace(colors);
        let line = |border: &Border| {
            self.drawn(
                &border.arc_path().lines()[0],
                if border.colors[0] == OUTSIDE { 0 } else { 2 },
            )
        };
        Traced {
            lines: borders.par_iter().map(line).collect(),
            borders,
            is_exact: self.warp.is_none(),
        }
    }

    /// A river or a road, from its parts between junctions.
    pub fn way(&self, role: &str, parts: &[Vec<Point>]) -> Shape {
        let mut shape = Shape { role: role.into(), lines: vec![Vec::new()], ..Shape::default() };
        for (index, part) in parts.iter().enumerate() {
            let ruled = self.warp.is_none().then(|| octilinear(part, STRAY));
            let (arc_path, skipped) = (
                ArcPath::rounded(ruled.as_ref().unwrap_or(part), ROUNDING),
                usize::from(index > 0),
            );
            shape.lines[0].extend(&self.drawn(&arc_path.lines()[0], 3)[skipped..]);
            if self.warp.is_none() {
                shape.arc_path.get_or_insert_default().0.extend(&arc_path.0[skipped..]);
            }
        }
        shape
    }
}

impl Traced {
    /// The pairs of colours that meet.
    pub fn neighbours(&self) -> impl Iterator<Item = [u32; 2]> {
        self.borders.iter().map(|border| border.colors)
    }

    /// Each border's line, with the colours on its left and on its right.
    pub fn each(&self) -> impl Iterator<Item = ([u32; 2], &[Point])> {
        self.neighbours().zip(self.lines.iter().map(Vec::as_slice))
    }

    pub fn area(&self, color: u32, role: &str, tone: usize) -> Option<Shape> {
        let rings = borders::rings(&self.borders, color);
        let line = |ring: &borders::Ring| {
            let mut points: Vec<Point> = Vec::new();
            for &(index, is_backwards) in ring {
                points.pop();
                let start = points.len();
                points.extend(&self.lines[index]);
                if is_backwards {
                    points[start..].reverse();
                }
            }
            points
        };
        (!rings.is_empty()).then(|| Shape {
            role: role.into(),
            tone,
            lines: rings.iter().map(line).collect(),
            arc_path: self.is_exact.then(|| borders::outline(&self.borders, &rings)),
            is_area: true,
            seams: self.lines(color..=color, role).map(Box::new),
            ..Shape::default()
        })
    }

    /// The borders whose lower colour is one of `lower`.
    pub fn lines(&self, lower: impl RangeBounds<u32>, role: &str) -> Option<Shape> {
        let chosen = || {
            self.borders
                .iter()
                .zip(&self.lines)
                .filter(|(border, _)| lower.contains(&border.colors[0]))
        };
        chosen().next().map(|_| Shape {
            role: role.into(),
            lines: chosen().map(|(_, line)| line.clone()).collect(),
            arc_path: self
                .is_exact
                .then(|| ArcPath(chosen().flat_map(|(border, _)| border.arc_path().0).collect())),
            ..Shape::default()
        })
    }
}

/// Smoothing leaves each junction where it is, so that branches still meet.
pub fn ways(map: &Map, name: &str, outliner: &Outliner) -> Vec<Shape> {
    let key = |point: &Point| ((point.x * 100.0).round() as i64, (point.y * 100.0).round() as i64);
    let towns = map.select(role::TOWN).filter_map(Feature::point).filter(|_| name == role::ROAD);
    let ends = map
        .select(name)
        .filter_map(Feature::line)
        .flat_map(|points| [points[0], points[points.len() - 1]]);
    let junctions: BTreeSet<_> = ends.chain(towns).map(|point| key(&point)).collect();
    let way = |feature: &Feature| {
        let points = feature.line()?;
        let mut parts = vec![vec![points[0]]];
        for segment in line::segments(points) {
            let (along, last) = (segment.p1 - segment.p0, parts.len() - 1);
            let steps = along.x.abs().max(along.y.abs()).round();
            let passed = (1..steps as usize).map(|step| segment.p0 + along * (step as f64 / steps));
            let mut part = last;
            for point in passed.filter(|point| junctions.contains(&key(point))).chain([segment.p1])
            {
                parts[part].push(point);
                if junctions.contains(&key(&point)) {
                    parts.push(vec![point]);
                    part += 1;
                }
            }
        }
        parts.retain(|part| part.len() > 1);
        Some(Shape {
            size: feature.size.unwrap_or(0.5).min(1.0),
            name: feature.name.clone(),
            ..outliner.way(name, &parts)
        })
    };
    map.select(name).filter_map(way).collect()
}
