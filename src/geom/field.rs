//! Distance fields, for the many thousand questions of "how far is the wall?".

use super::line::{nearest_on, subdivided};
use super::{Line, Point, Polygon, Raster, Rect, Vec2, lerp, unit};

/// A number for every place, interpolated between nodes.
pub type Field = Raster<f32>;

/// Stands for the nearest point until one is found; its square must fit an `f32`.
const NOWHERE: [f32; 2] = [1e9, 1e9];

impl Field {
    /// The distance to the nearest of `lines`: exact beside them, within a few percent further off.
    pub fn distance_to(lines: impl Iterator<Item = Line>, area: Rect, step: f64) -> Self {
        let mut offsets = Raster::new(area, step, NOWHERE);
        for line in lines {
            for part in subdivided(&[line.p0, line.p1], 4.0 * step).windows(2) {
                let around = Rect::from_points(part[0], part[1]).inflate(step, step);
                for (node, place) in offsets.nodes_in(around) {
                    let offset = (nearest_on(line, place) - place) / step;
                    keep_nearer(&mut offsets[node], [offset.x as f32, offset.y as f32]);
                }
            }
        }
        spread(&mut offsets);
        offsets.map(|_, &offset| square_length(offset).sqrt() * step as f32)
    }

    /// The distance to the edge of `polygon`, positive inside it.
    pub fn depth_in(polygon: &Polygon, step: f64) -> Self {
        Self::distance_to(polygon.edges(), polygon.bounds(), step).signed_by(polygon.edges())
    }

    /// Makes the field negative outside the rings that `edges` form.
    pub fn signed_by(&self, edges: impl Iterator<Item = Line>) -> Self {
        let mut signs = self.map(|_, _| -1.0f32);
        signs.fill(edges, 1.0);
        self.map(|node, distance| distance * signs[node])
    }

    pub fn at(&self, point: Point) -> f64 {
        let local = self.local(point);
        let column = (local.x as usize).min(self.columns() - 2);
        let row = (local.y as usize).min(self.rows() - 2);
        let node = row * self.columns() + column;
        let corners = [node, node + 1, node + self.columns(), node + self.columns() + 1];
        let [a, b, c, d] = corners.map(|corner| f64::from(self[corner]));
        // Where the sign flips far from any line, as across a doorway, a blend would invent one.
        if a.max(b).max(c).max(d) - a.min(b).min(c).min(d) > 2.0 * self.step() {
            return self[self.node(point)].into();
        }
        let across = (local.x - column as f64).clamp(0.0, 1.0);
        lerp(lerp(a, b, across), lerp(c, d, across), (local.y - row as f64).clamp(0.0, 1.0))
    }

    /// The unit direction in which the field rises.
    pub fn uphill(&self, point: Point) -> Vec2 {
        let rise = |step: Vec2| self.at(point + step) - self.at(point - step);
        unit(Vec2::new(rise(Vec2::new(self.step(), 0.0)), rise(Vec2::new(0.0, self.step()))))
    }

    /// The place with the greatest value.
    pub fn summit(&self) -> Point {
        self.place(self.nodes().max_by(|&a, &b| self[a].total_cmp(&self[b])).unwrap_or(0))
    }
}

fn square_length([x, y]: [f32; 2]) -> f32 {
    x * x + y * y
}

fn keep_nearer(best: &mut [f32; 2], other: [f32; 2]) {
    if square_length(other) < square_length(*best) {
        *best = other;
    }
}

/// Hands each node's nearest point on to its neighbours, in one sweep down and one back up.
fn spread(offsets: &mut Raster<[f32; 2]>) {
    let (columns, rows) = (offsets.columns(), offsets.rows());
    let mut learn = |node: usize, dx: isize, dy: isize| {
        let [x, y] = offsets[node.wrapping_add_signed(dy * columns as isize + dx)];
        keep_nearer(&mut offsets[node], [x + dx as f32, y + dy as f32]);
    };
    let down = (1..rows).map(|row| (row, -1));
    for (row, dy) in down.chain((0..rows - 1).rev().map(|row| (row, 1))) {
        let nodes = row * columns..(row + 1) * columns;
        nodes.clone().for_each(|node| learn(node, 0, dy));
        nodes.clone().skip(1).for_each(|node| learn(node, -1, 0));
        nodes.rev().skip(1).for_each(|node| learn(node, 1, 0));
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
