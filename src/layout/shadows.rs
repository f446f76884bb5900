//! Tells quickly that two walls are apart, from their shadows on the line through their middles.

use super::Outline;
use crate::geom::{Indices, Line};
use std::ops::{Add, Mul, Sub};
use wide::f32x4;

/// So many walls in a row are compared with another in vector instructions.
pub const AT_ONCE: usize = 4;
/// More than single precision loses on the largest map.
const ROUNDING: f64 = 0.002;

/// For each wall, the x and y of its middle and of the way from there to its end.
pub struct Shadows([Vec<f32>; 4]);

impl Shadows {
    pub fn of(outline: &Outline) -> Self {
        // Those past the last wall lie far from all others.
        let count = outline.points.len();
        let mut shadows = Self([1e6, 1e6, 0.0, 0.0].map(|far| vec![far; count + 2 * AT_ONCE]));
        (0..count).for_each(|wall| shadows.set(wall, outline.edge(wall)));
        shadows
    }

    #[inline]
    pub fn set(&mut self, wall: usize, line: Line) {
        let (middle, half) = (line.midpoint(), (line.p1 - line.p0) / 2.0);
        for (all, own) in self.0.iter_mut().zip([middle.x, middle.y, half.x, half.y]) {
            all[wall] = own as f32;
        }
    }

    #[inline(always)]
    fn get(&self, wall: usize) -> [f32; 4] {
        self.0.each_ref().map(|all| all[wall])
    }

    /// Whether the two are plainly more than `gap` apart.
    #[inline]
    pub fn are_apart(&self, [a, b]: [usize; 2], gap: f64) -> bool {
        let (has, needs) = room(self.get(a), self.get(b), (gap + ROUNDING) as f32, f32::abs);
        has > needs
    }

    /// Those of the walls in a row from `first` that may be within `gap` of `wall`.
    #[inline]
    pub fn near(&self, wall: usize, first: usize, gap: f64) -> impl Iterator<Item = usize> + use<> {
        let row = self.0.each_ref().map(|all| f32x4::from_array(all[first..].as_chunks().0[0]));
        let gap = f32x4::splat((gap + ROUNDING) as f32);
        let (has, needs) = room(self.get(wall).map(f32x4::splat), row, gap, f32x4::abs);
        Indices(has.simd_le(needs).to_bitmask()).map(move |index| first + index)
    }
}

/// The room between two shadows and the room that `gap` needs, in a measure that takes no root.
#[inline(always)]
fn room<T>(a: [T; 4], b: [T; 4], gap: T, abs: fn(T) -> T) -> (T, T)
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    let square = x * x + y * y;
    let between = square - abs(a[2] * x + a[3] * y) - abs(b[2] * x + b[3] * y);
    (between * abs(between), gap * gap * square)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Point, line};
    use crate::seed::Seed;

    #[test]
    fn no_near_wall_is_taken_to_be_apart() {
        let mut dice = Seed::new("shadows").dice();
        let step = |point: &Point| Some(*point + dice.seed().offset() * 0.5);
        let walk = std::iter::successors(Some(Point::new(2000.0, -2000.0)), step).take(3000);
        let outline = Outline::of_rings([walk.collect()].into_iter());
        let (shadows, mut apart) = (Shadows::of(&outline), 0);
        for (a, b) in (0..2990).flat_map(|a| (a + 2..a + 2 + AT_ONCE).map(move |b| (a, b))) {
            let is_apart = shadows.are_apart([a, b], 0.16);
            assert_eq!(shadows.near(a, a + 2, 0.16).any(|near| near == b), !is_apart);
            assert!(!is_apart || line::gap(outline.edge(a), outline.edge(b)) > 0.16);
            apart += usize::from(is_apart);
        }
        assert!(apart > 3000, "{apart}");
    }
}
