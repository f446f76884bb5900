//! The numbered hexagons of a hex crawl, in columns with flat tops.

use super::{Point, Rect, Vec2, min_by_cost};

const ROOT_3: f64 = 1.732_050_807_568_877_2;

#[derive(Clone, Copy)]
pub struct Hexes {
    pub area: Rect,
    /// The distance across the flats.
    pub pitch: f64,
}

impl Hexes {
    pub fn side(self) -> f64 {
        self.pitch / ROOT_3
    }

    pub fn counts(self) -> [i32; 2] {
        let columns =
            ((self.area.width() - self.side() * 0.01) / (1.5 * self.side()) + 1.0 / 3.0).ceil();
        [columns as i32, (self.area.height() / self.pitch + 0.5).ceil() as i32]
    }

    /// Each column and row, counted from 1.
    pub fn all(self) -> impl Iterator<Item = [i32; 2]> {
        let [columns, rows] = self.counts();
        (1..=columns).flat_map(move |column| (1..=rows).map(move |row| [column, row]))
    }

    /// Even columns lie half a hexagon lower.
    pub fn centre(self, [column, row]: [i32; 2]) -> Point {
        let down = f64::from(row) - f64::from(column & 1) / 2.0;
        self.area.origin()
            + Vec2::new((1.5 * f64::from(column) - 1.0) * self.side(), down * self.pitch)
    }

    pub fn at(self, point: Point) -> [i32; 2] {
        let offset = point - self.area.origin();
        let (column, row) =
            ((offset.x / (1.5 * self.side())) as i32, (offset.y / self.pitch) as i32);
        let near = (0..9).map(|index| [column + index % 3, row + index / 3]);
        min_by_cost(near, |&hex| self.centre(hex).distance_squared(point)).unwrap_or_default()
    }

    /// The column and then the row, as in `0412`.
    pub fn number(self, [column, row]: [i32; 2]) -> String {
        let digits = self.counts().iter().map(|count| count.to_string().len()).fold(2, usize::max);
        format!("{column:0digits$}{row:0digits$}")
    }
}
