//! Furrows, fences and hedges. Lengths are in cells.

use super::{Sketch, polygons};
use crate::geom::{Noise, Point, Polygon, Vec2, clip, heading, line, offset, union};
use crate::map::{Feature, Map, role};
use crate::seed::Seed;

/// Each crop, the role of its rows, and how far apart they are in chart units.
const ROWS: [(&str, &str, f64); 4] = [
    (role::PLOUGHLAND, role::FURROW, 0.3),
    (role::GRAIN, role::STALKS, 0.27),
    (role::GREENS, role::SEEDLINGS, 0.42),
    (role::GARDEN, role::SEEDLINGS, 0.36),
];

pub fn sketch(sketch: &mut Sketch, map: &Map) {
    let enclosed = |own: &&Feature| [role::FIELD, role::PLOT].iter().any(|role| own.is(role));
    let (mut hedges, mut fences) = (Vec::new(), Vec::new());
    for (own, area) in
        map.features.iter().filter(enclosed).filter_map(|own| Some((own, own.polygon()?)))
    {
        let seed = Seed::new("fields").near(area.outer()[0]);
        sketch.areas(&own.role, (seed.unit() * 6.0) as usize, [area]);
        if let Some(&(_, role, pitch)) = ROWS.iter().find(|row| own.is(row.0)) {
            let along = heading(own.angle.unwrap_or(0.0).to_radians());
            sketch.lines(role, rows(area, along, pitch / sketch.zoom, seed));
        }
        let edges = sketch.edges(std::slice::from_ref(area));
        if own.is(role::PLOT) || own.is(role::PASTURE) {
            fences.extend(edges);
        } else {
            // It grows on the baulk, which two fields share.
            hedges.extend(
                sketch.edges(&offset([area], 0.45, true)).iter().flat_map(|edge| hedge(edge)),
            );
        }
    }
    sketch.lines(role::FENCE, fences);
    let woods: Vec<Polygon> = polygons(map, role::WOOD).cloned().collect();
    sketch.areas(role::HEDGE, 0, &crate::geom::difference(&union(&hedges), &woods));
}

/// They bend, as an ox team makes them, and stop short of the edge where it turns.
fn rows(field: &Polygon, along: Vec2, pitch: f64, seed: Seed) -> Vec<Vec<Point>> {
    let (middle, reach) = (field.bounds().center(), field.bounds().size().to_vec2().length() / 2.0);
    let (bow, count) =
        (seed.offset().y * 0.07 * reach * f64::from(reach > 7.0), (reach / pitch) as i32);
    let row = |index: i32| {
        let place = |step: i32| {
            let share = f64::from(step) / 6.0;
            middle
                + along * share * reach
                + along.turn_90()
                    * (f64::from(index) * pitch + bow * libm::sin(2.6 * share + seed.offset().x))
        };
        (-6..=6).map(place).collect()
    };
    clip(&(-count..=count).map(row).collect::<Vec<_>>(), &offset([field], -0.55, true))
}

/// Bushes along some stretches of an edge.
fn hedge(edge: &[Point]) -> Vec<Polygon> {
    let (growth, seed) = (Noise::new(Seed::new("hedges"), 30.0), Seed::new("bushes"));
    let spots = line::resampled(edge, 0.95).into_iter().filter(|&at| growth.at(at) > 0.2);
    let bush = |at: Point| {
        let radius = 0.5 + 0.35 * seed.near(at).unit();
        Polygon::dented_disc(at + seed.near(at).offset() * 0.16, radius, 10, |_| 0.0)
    };
    spots.map(bush).collect()
}
