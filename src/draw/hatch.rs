//! Rock hatching: clusters of parallel strokes, each cut to its own Voronoi cell.

use super::canvas::Canvas;
use super::lattice::{Key, Lattice, ROW_HEIGHT};
use super::shears::Shears;
use super::strokes::Strokes;
use super::zone::Zone;
use crate::geom::{Field, Line, Noise, Point, Vec2, heading, indices_of, lerp, smoothstep, square};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Hatch;
use rayon::prelude::*;
use std::array::from_fn;

const ROWS_IN_STRIP: usize = 6;

/// The band thins out over this distance to the loose end of a wall.
const FADE: f64 = 2.0;
/// With `fade`, strokes are heavier and closer by the wall, and lighter deep in the rock.
const WEIGHTS: [f64; 3] = [0.4, -0.1, -0.45];
const SPREADS: [f64; 3] = [-0.15, 0.2, 1.1];

pub fn draw(canvas: &Canvas, zones: &[Zone], hatch: &Hatch, color: Color) -> Vec<Item> {
    let seed = Seed::new("hatch");
    let band = Band {
        widths: hatch.band,
        noise: Noise::new(seed, 3.4),
        to_open_rock: canvas.to_open_rock(),
    };
    let (pitch, spacing) =
        (hatch.cluster * canvas.coarseness(), hatch.spacing * canvas.coarseness());
    let width = hatch.width * canvas.fineness();
    let strip = |zone: &Zone, rows: &[i64]| {
        let mut strokes =
            WEIGHTS.map(|weight| canvas.strokes(color, width * (1.0 + hatch.fade * weight)));
        let column = |x: f64, r: i64| (x / pitch - r as f64 / 2.0).round() as i64;
        let (top, bottom) = (rows[0], rows[rows.len() - 1]);
        let columns = column(zone.bounds.x0, bottom)..=column(zone.bounds.x1, top);
        let mut lattice = Lattice::new(seed, pitch, columns, top..=bottom);
        let mut shears = Shears::new(zone);
        for &r in rows {
            for q in column(zone.bounds.x0, r)..=column(zone.bounds.x1, r) {
                let site = lattice.site((q, r));
                let depth = zone.depth(site);
                if depth > -0.6 * pitch {
                    let luck = lattice.seed((q, r)).nth(3).unit();
                    let (slack, outward) = band.slack(zone, site, depth, luck);
                    if slack > 0.0 {
                        let outward = (slack < 0.7 * pitch && depth > 0.0).then_some(outward);
                        let remoteness = depth / canvas.coarseness() + 0.4 * luck;
                        let tier = usize::from(remoteness > 0.75) + usize::from(remoteness > 1.55);
                        let spacing = spacing * (1.0 + hatch.fade * SPREADS[tier]);
                        Cluster { key: (q, r), site, depth, outward }.ink(
                            &mut lattice,
                            &mut shears,
                            spacing,
                            &mut strokes[tier],
                        );
                    }
                }
            }
        }
        strokes.into_iter().flat_map(Strokes::finish)
    };
    let hatched = |zone: &Zone| -> Vec<Item> {
        let row = |y: f64| (y / pitch / ROW_HEIGHT).round() as i64;
        let rows: Vec<i64> = (row(zone.bounds.y0)..=row(zone.bounds.y1)).collect();
        rows.par_chunks(ROWS_IN_STRIP)
            .with_max_len(1)
            .flat_map_iter(|rows| strip(zone, rows))
            .collect()
    };
    zones.iter().flat_map(hatched).collect()
}

struct Band<'a> {
    widths: [f64; 2],
    noise: Noise,
    to_open_rock: &'a Field,
}

impl Band<'_> {
    /// How far inside the band's outer edge a site lies, and the way out. `luck`, from 0 to 1, makes
    /// that edge ragged.
    fn slack(&self, zone: &Zone, site: Point, depth: f64, luck: f64) -> (f64, Vec2) {
        let rolled = zone.rolled_depth(site);
        if depth.min(rolled) < -0.3 && depth > 0.5 {
            return (f64::MAX, Vec2::ZERO);
        }
        if depth.min(rolled) > self.widths[1] {
            return (0.0, Vec2::ZERO);
        }
        let to_end = zone.to_loose_end(site, depth);
        let share = 0.65 * smoothstep(-0.6, 0.6, self.noise.at(site)) + 0.35 * luck;
        // Strokes reach about 0.25 further than the middle of their cluster.
        let width = (lerp(self.widths[0], self.widths[1], share) - 0.25)
            * smoothstep(-FADE / 2.0, FADE, to_end);
        match (to_end < 0.05, rolled < depth) {
            (true, _) => (0.0, Vec2::ZERO),
            (_, true) => (width - rolled, -self.to_open_rock.uphill(site)),
            (_, false) => (width - depth, zone.inward(site)),
        }
    }
}

struct Cluster {
    key: Key,
    site: Point,
    depth: f64,
    /// The way to bare rock, at the edge of the band, where strokes end unevenly.
    outward: Option<Vec2>,
}

impl Cluster {
    fn ink(&self, lattice: &mut Lattice, shears: &mut Shears, spacing: f64, strokes: &mut Strokes) {
        let (site, pitch, is_fringe) = (self.site, lattice.pitch, self.outward.is_some());
        let is_near_edge = self.depth < pitch * if is_fringe { 1.1 } else { 0.9 };
        if is_near_edge && !shears.move_to(square(site, 0.85 * pitch)) && self.depth < 0.0 {
            return;
        }
        let mut dice = lattice.seed(self.key).nth(4).dice();
        let along = heading(lattice.angle(self.key, site));
        // The way to each neighbour, measured along the strokes and across them.
        let borders = lattice.neighbours(self.key).map(|neighbour| neighbour - site);
        let ahead = borders.map(|border| border.dot(along));
        let beside = borders.map(|border| border.cross(along));
        let mut halfway = borders.map(|border| 0.5 * border.hypot2());
        // Towards bare rock there is no neighbour to stop at.
        let outward = self.outward.unwrap_or_default();
        let loose = indices_of(borders.iter().map(|border| border.dot(outward) > 0.5 * pitch));

        let spacing = spacing * dice.between(0.92, 1.08);
        let (reach, phase) = ((0.65 * pitch / spacing + 0.5) as i32, dice.spread(0.5));
        for index in -reach..reach + 1 {
            let luck = dice.seed().offset();
            let (aside, slant) =
                (spacing * (f64::from(index) + phase + 0.07 * luck.x), 0.035 * luck.y);
            for border in loose.clone() {
                halfway[border] = dice.between(0.35, 0.75) * borders[border].hypot2();
            }
            let rates: [f64; 6] = from_fn(|i| ahead[i] - slant * beside[i]);
            let ends =
                ends_within(pitch * 0.85, rates, from_fn(|i| halfway[i] + aside * beside[i]));
            if ends[1] - ends[0] > spacing * if is_fringe { 1.6 } else { 0.7 } {
                // To and fro, as a hand does it, which also keeps the moves in a file short.
                let (from, to) =
                    if index % 2 == 0 { (ends[1], ends[0]) } else { (ends[0], ends[1]) };
                let place = |end: f64| site + along * end + along.turn_90() * (aside + slant * end);
                let stroke = Line::new(place(from), place(to));
                if is_near_edge {
                    shears.cut(stroke, |part| {
                        if part.p0.distance(part.p1) > 0.09 {
                            strokes.add(part)
                        }
                    })
                } else {
                    strokes.add(stroke)
                }
            }
        }
    }
}

/// How far back and ahead a stroke can go, if it closes on each border at a rate and has so much room.
fn ends_within(reach: f64, rates: [f64; 6], room: [f64; 6]) -> [f64; 2] {
    let stops: [f64; 6] = from_fn(|i| room[i] / rates[i].abs());
    // A border that lies the other way is put out of reach, with no branch.
    let nearest = |way: f64| {
        let stops = (0..6).map(|i| {
            let least = f64::MAX.copysign(-way * rates[i]);
            if stops[i] > least { stops[i] } else { least }
        });
        way * stops.fold(reach, |near, stop| if stop < near { stop } else { near })
    };
    [nearest(-1.0), nearest(1.0)]
}
