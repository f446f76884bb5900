//! Traces the contours of a field (marching squares).

use super::{Field, Point, Polygon, signed_area};

impl Field {
    /// The rings round everything above `level`, which is on their left. The raster's rim counts as
    /// below it, so every ring closes.
    pub fn contours(&self, level: f64) -> Vec<Vec<Point>> {
        let (columns, rows) = (self.columns(), self.rows());
        let mut is_high = self.map(|_, &value| f64::from(value) > level);
        self.rim().for_each(|node| is_high[node] = false);

        // A crossing is named by its high node and its low one.
        let crossing = |high: usize, low: usize| (high as u64) << 32 | low as u64;
        let mut links: Vec<(u64, Option<u64>)> = Vec::with_capacity(columns + rows);
        let (upper, lower) = (is_high.values().windows(2), is_high.values()[columns..].windows(2));
        let is_mixed = |(_, (a, b)): &(usize, (&[bool], &[bool]))| {
            (a[0] != a[1]) | (a[0] != b[0]) | (a[0] != b[1])
        };
        for (node, _) in upper.zip(lower).enumerate().filter(is_mixed) {
            let corners = [node, node + 1, node + columns + 1, node + columns];
            let highs = corners.map(|corner| is_high[corner]);
            for side in (0..4).filter(|&side| highs[side] && !highs[(side + 1) % 4]) {
                let low =
                    (1..4).map(|back| (side + 4 - back) % 4).find(|&i| !highs[i]).unwrap_or(side);
                links.push((
                    crossing(corners[side], corners[(side + 1) % 4]),
                    Some(crossing(corners[(low + 1) % 4], corners[low])),
                ));
            }
        }
        links.sort_unstable_by_key(|link| link.0);
        let place = |crossing: u64| {
            let (high, low) = ((crossing >> 32) as usize, crossing as u32 as usize);
            let (top, bottom) = (f64::from(self[high]), f64::from(self[low]).min(level));
            self.place(high)
                .lerp(self.place(low), ((top - level) / (top - bottom)).clamp(0.02, 0.98))
        };
        let mut rings = Vec::new();
        for first in 0..links.len() {
            let (mut ring, mut link) = (Vec::new(), Ok(first));
            while let Some((at, next)) =
                link.ok().and_then(|i| Some((links[i].0, links[i].1.take()?)))
            {
                ring.push(place(at));
                link = links.binary_search_by_key(&next, |link| link.0);
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        rings
    }

    /// The outline of the area above zero that holds `point`, with any holes filled.
    pub fn island_at(&self, point: Point) -> Option<Polygon> {
        let outers = self.contours(0.0).into_iter().filter(|ring| signed_area(ring) > 0.0);
        outers.map(|ring| Polygon::new(vec![ring])).find(|island| island.contains(point))
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::{Ellipse, Field, Point, Polygon, signed_area};

    #[test]
    fn the_contours_of_a_ring_are_its_two_edges() {
        let circle = |radius| Ellipse::new(Point::new(1.3, -2.0), radius, radius, 0.0).ring(64);
        let field = Field::depth_in(&Polygon::new(vec![circle(6.0), circle(2.0)]), 0.25);
        let areas: Vec<f64> = field.contours(0.5).iter().map(|ring| signed_area(ring)).collect();
        let expected = [5.5 * 5.5, -2.5 * 2.5].map(|square| square * std::f64::consts::PI);
        assert_eq!(areas.len(), 2);
        assert!(
            areas.iter().zip(expected).all(|(area, exact)| (area / exact - 1.0).abs() < 0.03),
            "{areas:?}"
        );
    }
}
