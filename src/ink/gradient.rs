//! A smooth gradient of any shape, as the contours of its strength.

use super::path::add_ring;
use super::surface::Surface;
use crate::geom::{Field, Point, Rect, clamped, line, signed_area};
use crate::scene::{Color, Item};
use kurbo::BezPath;
use rayon::prelude::*;

/// The share of its colour that each contour may add and not be seen, where the strength is even and
/// where it is ragged.
pub const EVEN: f64 = 0.036;
pub const RAGGED: f64 = 0.1;

/// `color` within `area`, at the `strength` from 0 to 1 that each place has. Each contour adds a `share`.
pub fn gradient(
    surface: &Surface,
    strength: &Field,
    (color, share): (Color, f64),
    area: Rect,
) -> Option<Item> {
    let (count, step) = ((f64::from(color.alpha) / 255.0 / share).ceil() as usize, strength.step());
    let contour = |index: usize| {
        let mut path = BezPath::new();
        for ring in strength.contours((index as f64 + 0.5) / count as f64) {
            if signed_area(&ring).abs() > step * step {
                let ring: Vec<Point> =
                    ring.into_iter().map(|at| surface.to_page(clamped(at, area))).collect();
                add_ring(&mut path, line::simplified(&ring, 0.2 * step * surface.placement.cell));
            }
        }
        path
    };
    let contours: Vec<BezPath> = (0..count).into_par_iter().map(contour).collect();
    (!contours.first()?.is_empty()).then_some(Item::Gradient { contours, color })
}
