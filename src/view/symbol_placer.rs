//! Stands symbols on the ground wherever they have room. Lengths are in chart units.

use crate::geom::{Field, Point, Raster, Rect, Vec2, lerp};
use crate::map::Feature;
use crate::seed::Seed;
use std::sync::Arc;

#[derive(Clone)]
pub struct SymbolPlacer {
    frame: Rect,
    /// The distance to whatever must be kept clear.
    room: Arc<Field>,
    pub is_covered: Raster<bool>,
    pub sown: Vec<Feature>,
}

impl SymbolPlacer {
    pub fn new(frame: Rect, is_taken: &Raster<bool>) -> Self {
        Self {
            frame,
            room: Field::distance_from(is_taken).into(),
            is_covered: is_taken.map(|_, _| false),
            sown: Vec::new(),
        }
    }

    /// Each spot of a jittered lattice that is in `area`, with its seed.
    pub fn spots(
        &self,
        name: &str,
        pitch: Vec2,
        area: Rect,
    ) -> impl Iterator<Item = (Point, Seed)> + use<> {
        let (seed, area) = (Seed::new(name), area.intersect(self.frame));
        let range =
            |from: f64, to: f64, pitch: f64| (from / pitch).floor() as i64..(to / pitch) as i64 + 1;
        let lattice = range(area.y0, area.y1, pitch.y)
            .flat_map(move |row| range(area.x0, area.x1, pitch.x).map(move |column| (column, row)));
        lattice.filter_map(move |(column, row)| {
            let (seed, stagger) = (seed.at(column, row), (row & 1) as f64 / 2.0);
            let jitter = seed.offset() * 0.27;
            let foot = Point::new(
                (column as f64 + stagger + jitter.x) * pitch.x,
                (row as f64 + jitter.y) * pitch.y,
            );
            area.contains(foot).then_some((foot, seed))
        })
    }

    /// Stands a symbol on its foot, shrunk as far as `least` if that keeps it clear.
    pub fn stand(
        &mut self,
        role: &str,
        foot: Point,
        [least, most]: [f64; 2],
    ) -> Option<(Point, f64)> {
        let centre = |radius: f64| foot - Vec2::new(0.0, 0.2 * radius);
        let is_clear = |&radius: &f64| {
            let parts = [(0.0, -0.25, 0.5), (-0.45, 0.2, 0.28), (0.45, 0.2, 0.28)];
            parts.iter().all(|&(x, y, reach)| {
                self.room.at(centre(radius) + Vec2::new(x, y) * radius) > reach * radius
            })
        };
        let radius = [most, lerp(most, least, 0.5), least].into_iter().find(is_clear)?;
        self.sown
            .push(Feature { angle: Some(0.0), ..Feature::new(role, centre(radius)).sized(radius) });
        Some((centre(radius), radius))
    }

    pub fn cover(&mut self, stood: Option<(Point, f64)>) {
        if let Some((centre, radius)) = stood {
            let ends = [-0.45, 0.45].map(|x| centre + Vec2::new(x, 0.2) * radius);
            self.is_covered.fill_along(&ends, 0.5 * radius, true);
        }
    }

    pub fn is_free(&self, foot: Point) -> bool {
        !self.is_covered[self.is_covered.node(foot)]
    }
}
