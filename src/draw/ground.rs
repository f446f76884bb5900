//! The open ground of a picture that is painted to its edges.

use crate::geom::{Field, Point, Polygon, Rect, intersection, line, offset, union, unit};
use crate::ink::Surface;
use crate::map::{Feature, role};
use crate::view::View;

/// The most nodes of a raster, which bounds the memory of the largest maps.
const MAX_NODES: f64 = 3e6;

pub struct Ground {
    /// The outside, carried on to the edges of the picture.
    pub daylight: Vec<Polygon>,
    /// The part of that which lies off the map.
    beyond: Vec<Polygon>,
    /// The daylight with the floor.
    pub open: Vec<Polygon>,
    /// The distance to the nearest wall or cliff, negative in rock.
    pub depth: Field,
    area: Rect,
    finest: f64,
}

impl Ground {
    /// Nothing smaller than a `speck` will be seen.
    pub fn new(view: &View, panel: Rect, speck: f64) -> Self {
        let beyond = view.daylight(panel.width() + panel.height());
        let outside = view.map.select(role::OUTSIDE).filter_map(Feature::polygon);
        let area = panel.inflate(1.0, 1.0);
        let finest = (2.0 * speck).max((area.area() / MAX_NODES).sqrt());
        let open = union(view.open.iter().chain(&beyond));
        let depth = depth_in(&open, area, step(0.125, finest));
        let daylight = union(outside.chain(&beyond));
        Self { daylight, beyond: offset(&beyond, 0.05, true), open, depth, area, finest }
    }

    /// A blank raster over `area`, with nodes at least `least` apart.
    pub fn raster(&self, area: Rect, least: f64) -> Field {
        Field::new(area.intersect(self.area), step(least, self.finest), 0.0)
    }

    /// The distance to the edge of `polygons`, which do not overlap, out to `margin` beyond them.
    pub fn depth_in(&self, polygons: &[Polygon], margin: f64) -> Option<Field> {
        let bounds = polygons.iter().map(Polygon::bounds).reduce(|a, b| a.union(b))?;
        Some(depth_in(
            polygons,
            bounds.inflate(margin, margin).intersect(self.area),
            self.depth.step(),
        ))
    }

    /// `water`, flowing on to the edge of the picture wherever it leaves the map.
    pub fn flooded(&self, surface: &Surface, water: &Polygon) -> Vec<Polygon> {
        let runs = surface.openings.along(water);
        let beyond = |run: Vec<Point>| {
            let (first, last) = (run[0], run[run.len() - 1]);
            let out = unit(first - last).turn_90();
            let corners = [first, last].map(|end| end - out * 0.05);
            // A sea, which runs from cliff to cliff, spreads as they do.
            let far = |end: Point, aside: f64| {
                let is_at_cliff = surface.loose_ends.distance(end, 0.5) < 0.5;
                let aside = unit(last - first) * aside * f64::from(is_at_cliff);
                end + (out + aside) * self.area.size().max_side()
            };
            Polygon::new(vec![vec![corners[0], corners[1], far(last, 4.0), far(first, -4.0)]])
        };
        let beyond = union(&runs.map(beyond).collect::<Vec<_>>());
        union(intersection(&beyond, &self.beyond).iter().chain([water]))
    }
}

/// Steps double, so that all rasters share their nodes and a small edit does not change the step.
fn step(least: f64, finest: f64) -> f64 {
    let mut steps = std::iter::successors(Some(1.0 / 16.0), |step| Some(2.0 * step));
    steps.find(|&step| step >= least.max(finest)).unwrap_or(least)
}

fn depth_in(polygons: &[Polygon], area: Rect, step: f64) -> Field {
    let edges = || polygons.iter().flat_map(Polygon::edges);
    let near = edges().filter_map(|edge| line::part_within(edge, area));
    Field::distance_to(near, area, step).signed_by(edges())
}
