//! Distance fields, for the many thousand questions of "how far is the wall?".

use super::raster::LANES;
use super::{Line, Point, Polygon, Raster, Rect, Vec2, unit};
use wide::f32x4;

/// A number for every place, interpolated between nodes.
pub type Field = Raster<f32>;

/// Stands for the distance until a line is found.
pub const FAR: f32 = 1e6;

/// Unlike `min` and `max`, these two compile to one instruction, which lets the loops here be vectorised.
fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Field {
    /// The distance to the nearest of `lines`: exact beside them, within a few percent further off.
    pub fn distance_to(lines: impl Iterator<Item = Line>, area: Rect, step: f64) -> Self {
        let (mut field, mut is_blank) = (Raster::new(area, step, FAR), true);
        lines.for_each(|line| {
            is_blank = false;
            let parts = (line.p0.distance(line.p1) / (4.0 * step)) as u32 + 1;
            let stride = (line.p1 - line.p0) / f64::from(parts);
            for part in 0..parts {
                let from = line.p0 + stride * f64::from(part);
                field.lower_beside(from, stride);
            }
        });
        if is_blank { field } else { field.spread_out() }
    }

    /// Lowers the nodes round a short segment to their distance from it.
    fn lower_beside(&mut self, from: Point, along: Vec2) {
        let (step, columns) = (self.step(), self.columns());
        let around = Rect::from_points(from, from + along).inflate(0.8 * step, 0.8 * step);
        let [(left, top), (right, bottom)] = self.corners(around);
        let (start, step) = (self.local(from), step as f32);
        let (x, y) = (along.x as f32, along.y as f32);
        let per_length = 1.0 / (x * x + y * y).max(1e-12);
        for first in (left..right + 1).step_by(LANES).map(|first| first.min(columns - LANES)) {
            let across = (f64::from(first as u32) - start.x) as f32;
            for row in top..bottom + 1 {
                let down = (f64::from(row as u32) - start.y) as f32 * step;
                let values = &mut self.values_mut()[row * columns + first..][..LANES];
                for (value, lane) in values.iter_mut().zip([0.0, 1.0, 2.0, 3.0]) {
                    let across = (across + lane) * step;
                    let share = lower((across * x + down * y) * per_length, 1.0);
                    let share = higher(share, 0.0);
                    let (across, down) = (across - share * x, down - share * y);
                    *value = lower(*value, (across * across + down * down).sqrt());
                }
            }
        }
    }

    /// The distance to the nearest node that is set.
    pub fn distance_from(nodes: &Raster<bool>) -> Self {
        nodes.map(|_, &is_set| if is_set { 0.0 } else { FAR }).spread_out()
    }

    /// Lowers each value to any other's plus the distance from it. Distances are handed on from
    /// node to node by king's and knight's moves, down and then back up.
    pub fn spread_out(mut self) -> Self {
        let (columns, rows, step) = (self.columns(), self.rows(), self.step() as f32);
        // The last two rows done, with two nodes more at each end.
        let padded = columns.max(LANES) + 4;
        let mut done = vec![FAR; 2 * padded];
        for is_down in [true, false] {
            done.fill(FAR);
            let (mut near, mut far) = done.split_at_mut(padded);
            for count in 0..rows {
                let index = if is_down { count } else { rows - 1 - count };
                let row = &mut self.values_mut()[index * columns..][..columns];
                pass_across(row, near, far, step);
                pass_along(row, step, is_down);
                std::mem::swap(&mut near, &mut far);
                near[2..][..columns].copy_from_slice(row);
            }
        }
        self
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
        let ([a, b, c, d], [across, down]) = self.around(point);
        // Where the sign flips far from any line, as across a doorway, a blend would invent one.
        if (a - d).abs() + (b - c).abs() > 3.0 * self.step() as f32 {
            return self[self.node(point)].into();
        }
        blend(blend(a, b, across), blend(c, d, across), down).into()
    }

    /// The values at the corners of the square round `point`, and how far across and down it lies.
    #[inline]
    fn around(&self, point: Point) -> ([f32; 4], [f32; 2]) {
        let ((node, shares), below) = (self.square(point), self.columns());
        let square = &self.values()[node..][..below + 2];
        ([square[0], square[1], square[below], square[below + 1]], shares)
    }

    /// The unit direction in which the field rises.
    pub fn uphill(&self, point: Point) -> Vec2 {
        let ([a, b, c, d], [across, down]) = self.around(point);
        unit(Vec2::new(blend(b - a, d - c, down).into(), blend(c - a, d - b, across).into()))
    }

    /// The place with the greatest value.
    pub fn summit(&self) -> Point {
        let greatest = self.values().iter().fold(f32::MIN, |most, &value| most.max(value));
        self.place(self.values().iter().rposition(|&value| value == greatest).unwrap_or(0))
    }
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Hands distances on to a row from the two before it.
#[inline]
fn pass_across(row: &mut [f32], near: &[f32], far: &[f32], step: f32) {
    if row.len() < LANES {
        let mut widened: [f32; LANES] =
            std::array::from_fn(|column| *row.get(column).unwrap_or(&FAR));
        pass_across(&mut widened, near, far, step);
        return row.copy_from_slice(&widened[..row.len()]);
    }
    let (diagonal, leap, columns) = (step * 2f32.sqrt(), step * 5f32.sqrt(), row.len());
    let (near, far) = (&near[..columns + 4], &far[..columns + 4]);
    let four = |values: &[f32]| f32x4::from_array(values.as_chunks().0[0]);
    let passed = |own: f32x4, near: &[f32], far: &[f32]| {
        let pair =
            |values: &[f32], by: usize| four(&values[2 - by..]).fast_min(four(&values[2 + by..]));
        own.fast_min(pair(near, 2).fast_min(pair(far, 1)) + leap)
            .fast_min((four(&near[2..]) + step).fast_min(pair(near, 1) + diagonal))
            .to_array()
    };
    // These overlap the four before them, which does no harm.
    let last = columns - LANES;
    let end = passed(four(&row[last..]), &near[last..], &far[last..]);
    let around = near.windows(LANES + 4).zip(far.windows(LANES + 4)).step_by(LANES);
    for (own, (near, far)) in row.as_chunks_mut().0.iter_mut().zip(around) {
        *own = passed(f32x4::from_array(*own), near, far);
    }
    row[last..].copy_from_slice(&end);
}

/// Hands distances on along a row. Taking nodes in fours leaves one step in four to wait for the last.
#[inline]
fn pass_along(row: &mut [f32], step: f32, is_rightward: bool) {
    let ramp = f32x4::from_array([1.0, 2.0, 3.0, 4.0]) * step;
    let pass_four = |before: f32, own @ [a, b, c, _]: [f32; 4]| {
        let own = f32x4::from_array(own).fast_min(f32x4::from_array([a, a, b, c]) + step);
        let [a, b, ..] = own.to_array();
        own.fast_min(f32x4::from_array([a, b, a, b]) + 2.0 * step)
            .fast_min(ramp + before)
            .to_array()
    };
    let reversed = |[a, b, c, d]: [f32; 4]| [d, c, b, a];
    let pass_one = |before: f32, own: &mut f32| {
        *own = lower(*own, before + step);
        *own
    };
    if is_rightward {
        let (fours, rest) = row.as_chunks_mut::<4>();
        let last = fours.iter_mut().fold(FAR, |before, four| {
            *four = pass_four(before, *four);
            four[3]
        });
        rest.iter_mut().fold(last, pass_one);
    } else {
        let (rest, fours) = row.as_rchunks_mut::<4>();
        let last = fours.iter_mut().rev().fold(FAR, |before, four| {
            *four = reversed(pass_four(before, reversed(*four)));
            four[0]
        });
        rest.iter_mut().rev().fold(last, pass_one);
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::line::distance_to;
    use crate::geom::{Ellipse, Field, Line, Point, Polygon, Raster, Rect};
    use crate::seed::Seed;

    #[test]
    fn a_field_with_no_width_has_the_nodes_of_any_raster() {
        let (top, foot) = (Point::new(2.0, 0.0), Point::new(2.0, 9.0));
        let area = Rect::from_points(top, foot);
        let field = Field::distance_to([Line::new(top, foot)].into_iter(), area, 1.0);
        assert_eq!(field.nodes(), Raster::new(area, 1.0, ()).nodes());
        assert_eq!([2.0, 3.0].map(|x| field.at(Point::new(x, 4.0))), [0.0, 1.0]);
    }

    #[test]
    fn distances_spread_over_a_grid_of_any_width() {
        for width in 1..12 {
            let (mut nodes, source) = (Raster::cells([width, 9], false), Point::new(0.5, 3.5));
            let node = nodes.node(source);
            nodes[node] = true;
            let field = Field::distance_from(&nodes);
            for node in field.nodes() {
                let exact = field.place(node).distance(source);
                let error = f64::from(field[node]) - exact;
                assert!((-1e-5..0.03 * exact + 1e-5).contains(&error), "{width} wide, at {node}");
            }
        }
    }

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
