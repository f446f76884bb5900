//! Values at the nodes of a square lattice.

use super::{Line, Point, Rect, Vec2};
use rayon::prelude::*;
use std::ops::{Index, IndexMut};

/// So many values fit one vector instruction, and no new raster is narrower.
pub(super) const LANES: usize = 4;

/// Nodes lie on whole multiples of the step, so rasters of different places agree where they meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster<T> {
    origin: Point,
    step: f64,
    per_step: f64,
    /// The last column and row.
    last: [f64; 2],
    columns: usize,
    rows: usize,
    values: Vec<T>,
}

impl<T: Clone> Raster<T> {
    /// Covers `area` and one node more on every side.
    pub fn new(area: Rect, step: f64, value: T) -> Self {
        let first = |low: f64| (low / step).floor() - 1.0;
        let count = |low: f64, high: f64| ((high / step).ceil() + 2.0 - first(low)) as usize;
        let (columns, rows) = (count(area.x0, area.x1).max(LANES), count(area.y0, area.y1));
        let origin = Point::new(first(area.x0) * step, first(area.y0) * step);
        Self::of_values(origin, step, columns, vec![value; columns * rows])
    }

    /// A node in the middle of each cell of a grid that starts at the origin, and a rim round them.
    pub fn cells([width, height]: [usize; 2], value: T) -> Self {
        let (columns, rows, origin) = (width + 2, height + 2, Point::new(-0.5, -0.5));
        Self::of_values(origin, 1.0, columns, vec![value; columns * rows])
    }

    /// A copy of the nodes of `area`.
    pub fn part(&self, area: Rect) -> Self {
        let [(left, top), (right, bottom)] = self.corners(area);
        let rows = (top..=bottom).map(|row| &self.values[row * self.columns..][left..=right]);
        let origin = self.place(top * self.columns + left);
        Self::of_values(origin, self.step, right + 1 - left, rows.collect::<Vec<_>>().concat())
    }

    /// Sets every node inside the closed rings that `edges` form.
    pub fn fill(&mut self, edges: impl Iterator<Item = Line>, value: T) {
        self.change_inside(edges, |old| *old = value.clone());
    }

    pub fn change_inside(&mut self, edges: impl Iterator<Item = Line>, change: impl Fn(&mut T)) {
        // A row and a column in one number, which is quicker to sort.
        let mut crossings: Vec<u64> = Vec::with_capacity(4 * self.rows);
        // Casts round down, and are quicker than `ceil`.
        let ceiling = |value: f64, most: usize| {
            let below = value as u32;
            (below as usize + usize::from(f64::from(below) < value)).min(most)
        };
        edges.for_each(|edge| {
            let (a, b) = (self.local(edge.p0), self.local(edge.p1));
            for row in ceiling(a.y.min(b.y), self.rows)..ceiling(a.y.max(b.y), self.rows) {
                let x = a.x + (b.x - a.x) * (f64::from(row as u32) - a.y) / (b.y - a.y);
                crossings.push((row as u64) << 32 | ceiling(x, self.columns) as u64);
            }
        });
        crossings.sort_unstable();
        for span in crossings.chunks_exact(2) {
            let row = (span[0] >> 32) as usize * self.columns;
            let [from, to] = [span[0], span[1]].map(|crossing| row + crossing as u32 as usize);
            self.values[from..to].iter_mut().for_each(&change);
        }
    }

    /// Sets every node within about `radius` of a polyline.
    pub fn fill_along(&mut self, points: &[Point], radius: f64, value: T) {
        for point in super::line::subdivided(points, radius.max(self.step)) {
            self.fill_disc(point, radius, value.clone());
        }
    }

    pub fn fill_disc(&mut self, centre: Point, radius: f64, value: T) {
        let (centre, radius) = (self.local(centre), radius * self.per_step);
        // The nodes from `low` to `high`. Casts round down, and are quicker than `ceil`.
        let between = |low: f64, high: f64, count: usize| {
            let end = ((high + 1.0) as u32 as usize).min(count);
            (count - ((count as f64 - low) as u32 as usize).min(count)).min(end)..end
        };
        for row in between(centre.y - radius, centre.y + radius, self.rows) {
            let down = f64::from(row as u32) - centre.y;
            let half = (radius * radius - down * down).max(0.0).sqrt();
            let columns = between(centre.x - half, centre.x + half, self.columns);
            self.values[row * self.columns..][columns].fill(value.clone());
        }
    }
}

impl<T> Raster<T> {
    fn of_values(origin: Point, step: f64, columns: usize, values: Vec<T>) -> Self {
        let rows = values.len() / columns;
        let last = [columns, rows].map(|count| count as f64 - 1.0);
        Self { origin, step, per_step: step.recip(), last, columns, rows, values }
    }

    /// A raster on the same nodes.
    pub fn map<U>(&self, mut value: impl FnMut(usize, &T) -> U) -> Raster<U> {
        let values = self.values.iter().enumerate().map(|(node, old)| value(node, old)).collect();
        Raster::of_values(self.origin, self.step, self.columns, values)
    }

    /// The same as [`map`](Self::map), on all cores and from each node's place.
    pub fn par_map<U: Send>(&self, value: impl Fn(usize, Point) -> U + Sync) -> Raster<U>
    where
        T: Sync,
    {
        let values =
            self.nodes().into_par_iter().map(|node| value(node, self.place(node))).collect();
        Raster::of_values(self.origin, self.step, self.columns, values)
    }

    pub fn step(&self) -> f64 {
        self.step
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn nodes(&self) -> std::ops::Range<usize> {
        0..self.values.len()
    }

    /// The nodes of the first and last rows and columns.
    pub fn rim(&self) -> impl Iterator<Item = usize> + use<T> {
        let (columns, count) = (self.columns, self.values.len());
        let sides = (columns..count - columns)
            .step_by(columns)
            .flat_map(move |left| [left, left + columns - 1]);
        (0..columns).chain(sides).chain(count - columns..count)
    }

    /// Whether a node is in the first or last row or column.
    pub fn is_rim(&self, node: usize) -> bool {
        let (column, row) = self.split(node);
        (column == 0) | (column + 1 == self.columns) | (row == 0) | (row + 1 >= self.rows)
    }

    #[inline]
    pub fn place(&self, node: usize) -> Point {
        let (column, row) = self.split(node);
        self.origin + Vec2::new((column as u32).into(), (row as u32).into()) * self.step
    }

    /// A node's column and row.
    #[inline]
    fn split(&self, node: usize) -> (usize, usize) {
        (node % self.columns, node / self.columns)
    }

    /// The node nearest to `point`.
    #[inline]
    pub fn node(&self, point: Point) -> usize {
        let (column, row) = self.column_and_row(point);
        row * self.columns + column
    }

    /// The columns and rows of the nodes nearest to the first and last corners of `area`.
    #[inline]
    pub(super) fn corners(&self, area: Rect) -> [(usize, usize); 2] {
        [self.column_and_row(area.origin()), self.column_and_row(Point::new(area.x1, area.y1))]
    }

    #[inline]
    fn column_and_row(&self, point: Point) -> (usize, usize) {
        // Halves round up, even where they fall a hair short.
        let [column, row] = self.local_within(point, 0.0).map(|at| (at + 0.5 + 1e-9) as u32);
        (column as usize, row as usize)
    }

    /// The first node of the square round `point`, and how far across and down that it lies.
    #[inline]
    pub(super) fn square(&self, point: Point) -> (usize, [f32; 2]) {
        let local = self.local_within(point, 0.001);
        let [column, row] = local.map(|at| at as u32);
        let shares = [local[0] - f64::from(column), local[1] - f64::from(row)];
        (row as usize * self.columns + column as usize, shares.map(|share| share as f32))
    }

    /// The nearest place to `point`, in columns and rows, that is `short` of the last or more.
    #[inline]
    fn local_within(&self, point: Point, short: f64) -> [f64; 2] {
        let (Vec2 { x, y }, [right, bottom]) = (self.local(point), self.last);
        [x.max(0.0).min(right - short), y.max(0.0).min(bottom - short)]
    }

    /// The nodes of `area`, rounded to the nearest, each with its place.
    pub fn nodes_in(&self, area: Rect) -> impl Iterator<Item = (usize, Point)> + use<T> {
        let (origin, step, columns) = (self.origin, self.step, self.columns);
        let [(left, top), (right, bottom)] = self.corners(area);
        (top..=bottom).flat_map(move |row| {
            (left..=right).map(move |column| {
                (row * columns + column, origin + Vec2::new(column as f64, row as f64) * step)
            })
        })
    }

    /// Whether one of the same nodes has `value`.
    pub fn holds_in(&self, area: Rect, value: &T) -> bool
    where
        T: PartialEq,
    {
        let [(left, top), (right, bottom)] = self.corners(area);
        (top..bottom + 1)
            .any(|row| self.values[row * self.columns..][left..right + 1].contains(value))
    }

    /// `sources`, and every node that they reach by side steps over nodes that are `open`.
    pub fn flood(
        &self,
        sources: impl Iterator<Item = usize>,
        mut open: impl FnMut(usize) -> bool,
    ) -> Raster<bool> {
        let mut reached = self.map(|_, _| false);
        let mut waiting: Vec<usize> = sources.collect();
        waiting.iter().for_each(|&node| reached[node] = true);
        let (marks, columns) = (&mut reached.values[..], self.columns);
        while let Some(node) = waiting.pop() {
            // A step off one side lands on the other. Both are in the margin, where it does no harm.
            for next in [node.wrapping_sub(columns), node + columns, node.wrapping_sub(1), node + 1]
            {
                if let Some(mark @ false) = marks.get_mut(next)
                    && open(next)
                {
                    *mark = true;
                    waiting.push(next);
                }
            }
        }
        reached
    }

    /// `point` in columns and rows.
    #[inline]
    pub fn local(&self, point: Point) -> Vec2 {
        (point - self.origin) * self.per_step
    }
}

impl<T> Index<usize> for Raster<T> {
    type Output = T;

    fn index(&self, node: usize) -> &T {
        &self.values[node]
    }
}

impl<T> IndexMut<usize> for Raster<T> {
    fn index_mut(&mut self, node: usize) -> &mut T {
        &mut self.values[node]
    }
}
