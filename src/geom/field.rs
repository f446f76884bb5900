//! Distance fields, for the many thousand questions of "how far is the wall?".

use super::line::distance_to;
use super::{Line, Point, Polygon, Raster, Rect, Vec2, lerp, unit};

/// A number for every place, interpolated between nodes.
pub type Field = Raster<f32>;

/// Stands for the distance until a line is found.
pub const FAR: f32 = 1e6;

impl Field {
    /// The distance to the nearest of `lines`: exact beside them, within a few percent further off.
    pub fn distance_to(lines: impl Iterator<Item = Line>, area: Rect, step: f64) -> Self {
        let (mut field, mut lines) = (Raster::new(area, step, FAR), lines.peekable());
        if lines.peek().is_none() {
            return field;
        }
        for line in lines {
            let parts = (line.p0.distance(line.p1) / (4.0 * step)) as usize + 1;
            for part in 0..parts {
                let [from, to] =
                    [part, part + 1].map(|end| line.p0.lerp(line.p1, end as f64 / parts as f64));
                let around = Rect::from_points(from, to).inflate(0.8 * step, 0.8 * step);
                field.nodes_in(around).for_each(|(node, place)| {
                    field[node] = field[node].min(distance_to(line, place) as f32)
                });
            }
        }
        spread(&mut field);
        field
    }

    /// The distance to the nearest node that is set.
    pub fn distance_from(nodes: &Raster<bool>) -> Self {
        let mut field = nodes.map(|_, &is_set| if is_set { 0.0 } else { FAR });
        spread(&mut field);
        field
    }

    /// The distance to the edge of `polygon`, positive inside it.
    pub fn depth_in(polygon: &Polygon, step: f64) -> Self {
        Self::distance_to(polygon.edges(), polygon.bounds(), step).signed_by(polygon.edges())
    }

    /// Lowers each value to that of `other`, which has the same nodes.
    pub fn lower_to(&mut self, other: &Self) {
        self.values_mut()
            .iter_mut()
            .zip(other.values())
            .for_each(|(own, &other)| *own = lower(*own, other));
    }

    /// Lowers each value to the distance from a disc.
    pub fn lower_to_disc(&mut self, centre: Point, radius: f64) {
        let (local, step, radius) = (self.local(centre), self.step() as f32, radius as f32);
        let columns = self.columns();
        // Row by row in single precision, which compiles to vector instructions.
        for (row, values) in self.values_mut().chunks_mut(columns).enumerate() {
            let (left, down) = (-local.x as f32, row as f32 - local.y as f32);
            for (column, value) in values.iter_mut().enumerate() {
                let across = left + column as i32 as f32;
                *value = lower(*value, (across * across + down * down).sqrt() * step - radius);
            }
        }
    }

    /// Makes the field negative outside the rings that `edges` form.
    pub fn signed_by(mut self, edges: impl Iterator<Item = Line>) -> Self {
        self.values_mut().iter_mut().for_each(|distance| *distance = -*distance);
        self.change_inside(edges, |distance| *distance = -*distance);
        self
    }

    #[inline]
    pub fn at(&self, point: Point) -> f64 {
        let ([a, b, c, d], across, down) = self.around(point);
        // Where the sign flips far from any line, as across a doorway, a blend would invent one.
        if (a - d).abs() + (b - c).abs() > 3.0 * self.step() {
            return self[self.node(point)].into();
        }
        lerp(lerp(a, b, across), lerp(c, d, across), down)
    }

    /// The values at the corners of the square round `point`, and how far across and down it lies.
    #[inline]
    fn around(&self, point: Point) -> ([f64; 4], f64, f64) {
        let local = self.local(point);
        let within = |value: f64, count: usize| {
            let last = f64::from(count as i32) - 1.001;
            if value < 0.0 {
                0.0
            } else if value < last {
                value
            } else {
                last
            }
        };
        let (x, y) = (within(local.x, self.columns()), within(local.y, self.rows()));
        let (column, row, below) = (x as u32, y as u32, self.columns());
        let square = &self.values()[row as usize * below + column as usize..][..below + 2];
        let corners =
            [square[0].into(), square[1].into(), square[below].into(), square[below + 1].into()];
        (corners, x - f64::from(column), y - f64::from(row))
    }

    /// The unit direction in which the field rises.
    pub fn uphill(&self, point: Point) -> Vec2 {
        let ([a, b, c, d], across, down) = self.around(point);
        unit(Vec2::new(lerp(b - a, d - c, down), lerp(c - a, d - b, across)))
    }

    /// The place with the greatest value.
    pub fn summit(&self) -> Point {
        self.place(self.nodes().max_by(|&a, &b| self[a].total_cmp(&self[b])).unwrap_or(0))
    }
}

/// Unlike `min`, this compiles to one vector instruction.
fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Hands distances on from node to node by king's and knight's moves, down and then back up.
fn spread(field: &mut Field) {
    let (columns, rows, step) = (field.columns(), field.rows(), field.step() as f32);
    let (diagonal, leap) = (step * 2f32.sqrt(), step * 5f32.sqrt());
    for is_down in [true, false] {
        // The last two rows done, with two nodes more at each end.
        let (mut near, mut far) = (vec![FAR; columns + 4], vec![FAR; columns + 4]);
        for done in 0..rows {
            let index = if is_down { done } else { rows - 1 - done };
            let row = &mut field.values_mut()[index * columns..][..columns];
            let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|shift| &near[shift..][..columns]);
            let (f, g) = (&far[1..][..columns], &far[3..][..columns]);
            for i in 0..columns {
                let leaps = lower(lower(a[i], e[i]), lower(f[i], g[i])) + leap;
                row[i] =
                    lower(lower(row[i], leaps), lower(c[i] + step, lower(b[i], d[i]) + diagonal));
            }
            let pass_on = |before: f32, own: &mut f32| {
                *own = lower(*own, before + step);
                *own
            };
            if is_down {
                row.iter_mut().fold(FAR, pass_on)
            } else {
                row.iter_mut().rev().fold(FAR, pass_on)
            };
            std::mem::swap(&mut near, &mut far);
            near[2..][..columns].copy_from_slice(row);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::line::distance_to;
    use crate::geom::{Ellipse, Field, Point, Polygon};
    use crate::seed::Seed;

    #[test]
    fn depth_agrees_with_the_exact_distance() {
        let ring = |long, short| Ellipse::new(Point::new(3.0, -2.0), long, short, 0.6).ring(9);
        let polygon = Polygon::new(vec![ring(7.0, 5.0), ring(2.0, 1.0)]);
        let (field, area) = (Field::depth_in(&polygon, 0.25), polygon.bounds());
        let mut dice = Seed::new("field").dice();
        for _ in 0..2000 {
            let point = Point::new(dice.between(area.x0, area.x1), dice.between(area.y0, area.y1));
            let distance = polygon.edges().map(|e| distance_to(e, point)).fold(f64::MAX, f64::min);
            let exact = if polygon.contains(point) { distance } else { -distance };
            assert!((field.at(point) - exact).abs() < 0.15, "{point:?}");
        }
    }
}
