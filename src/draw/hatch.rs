//! Rock hatching: clusters of parallel strokes, each cut to its own Voronoi cell.

use super::canvas::Canvas;
use super::lattice::{JITTER, Key, Lattice, ROW_HEIGHT};
use super::shears::Shears;
use super::strokes::{Strokes, in_strips};
use super::zone::Zone;
use crate::geom::{Field, Indices, Line, Noise, Point, Vec2, lerp, lower, smoothstep, square};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::style::Hatch;
use std::array::from_fn;
use std::ops::Range;
use wide::{f32x8, i32x8};

const ROWS_IN_STRIP: usize = 6;
const TEETH: usize = 8;
/// Where strokes end at the edge of the band, as a share of the way to the next site.
const LOOSE_END: (f32, f32) = (0.35, 0.75);
const SHORTEST_PART: f64 = 0.09;

/// The band thins out over this distance to the loose end of a wall.
const FADE: f64 = 2.0;
/// With `fade`, strokes are heavier and closer by the wall, and lighter deep in the rock.
const WEIGHTS: [f64; 3] = [0.4, -0.1, -0.45];
const SPREADS: [f64; 3] = [-0.15, 0.2, 1.1];

pub fn draw(canvas: &Canvas, zones: &[Zone], hatch: &Hatch, color: Color) -> Vec<Item> {
    let seed = Seed::new("hatch");
    let (pitch, spacing) =
        (hatch.cluster * canvas.coarseness(), hatch.spacing * canvas.coarseness());
    let band = Band {
        pitch,
        widths: hatch.band,
        noise: Noise::new(seed, 3.4),
        to_open_rock: canvas.to_open_rock(),
    };
    let width = hatch.width * canvas.fineness();
    let strip = |zone: &Zone, rows: Range<i64>| {
        let mut strokes =
            WEIGHTS.map(|weight| canvas.strokes(color, width * (1.0 + hatch.fade * weight)));
        let column = |x: f64, r: i64| (x / pitch - r as f64 / 2.0).round() as i64;
        let (top, bottom) = (rows.start, rows.end - 1);
        let columns = column(zone.bounds.x0, bottom)..=column(zone.bounds.x1, top);
        let mut lattice = Lattice::new(seed, pitch, columns, top..=bottom);
        let mut shears = Shears::new(zone);
        for r in rows {
            let mut columns = column(zone.bounds.x0, r)..column(zone.bounds.x1, r) + 1;
            while let Some(q) = columns.next() {
                let (key, site) = ((q, r), lattice.site((q, r)));
                let depth = zone.depth(site);
                if depth <= -0.6 * pitch {
                    continue;
                }
                let rolled = zone.rolled_depth(site);
                let beyond = lower(depth, rolled) - hatch.band[1];
                if beyond > 0.0 {
                    // The sites within that distance are beyond the band too.
                    columns.start += (0.9 * beyond / pitch - 2.0 * JITTER) as i64;
                    continue;
                }
                let luck = lattice.seed(key).nth(3).unit();
                let slack = band.slack(zone, site, [depth, rolled], luck);
                if slack > 0.0 {
                    let outward = (slack < 0.7 * pitch && depth > 0.0)
                        .then(|| band.outward(zone, site, rolled < depth));
                    let remoteness = depth / canvas.coarseness() + 0.4 * luck;
                    let tier = usize::from(remoteness > 0.75) + usize::from(remoteness > 1.55);
                    let spacing = spacing * (1.0 + hatch.fade * SPREADS[tier]);
                    let cluster = Cluster { key, site, depth, outward };
                    cluster.ink(&mut lattice, &mut shears, spacing, &mut strokes[tier]);
                }
            }
        }
        strokes.into_iter().flat_map(Strokes::finish).collect()
    };
    let hatched = |zone: &Zone| -> Vec<Item> {
        let row = |y: f64| (y / pitch / ROW_HEIGHT).round() as i64;
        in_strips(row(zone.bounds.y0)..row(zone.bounds.y1) + 1, ROWS_IN_STRIP, |rows| {
            strip(zone, rows)
        })
    };
    zones.iter().flat_map(hatched).collect()
}

struct Band<'a> {
    pitch: f64,
    widths: [f64; 2],
    noise: Noise,
    to_open_rock: &'a Field,
}

impl Band<'_> {
    /// How far inside the band's outer edge a site lies. `luck`, from 0 to 1, makes that edge ragged.
    fn slack(&self, zone: &Zone, site: Point, [depth, rolled]: [f64; 2], luck: f64) -> f64 {
        if rolled < -0.3 && depth > 0.5 {
            return f64::MAX;
        }
        let to_end = zone.to_loose_end(site, depth);
        let share = 0.65 * smoothstep(-0.6, 0.6, self.noise.at(site)) + 0.35 * luck;
        // Strokes reach about 0.25 further than the middle of their cluster.
        let width = (lerp(self.widths[0], self.widths[1], share) - 0.25)
            * smoothstep(-FADE / 2.0, FADE, to_end);
        // From open ground by the end of a wall, a stroke could miss the wall and not be cut.
        let is_past_end = to_end < 0.05 || (depth < 0.0 && to_end - depth < self.pitch);
        if is_past_end { 0.0 } else { width - lower(depth, rolled) }
    }

    fn outward(&self, zone: &Zone, site: Point, is_rolled: bool) -> Vec2 {
        if is_rolled { -self.to_open_rock.uphill(site) } else { zone.inward(site) }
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
        let seed = lattice.seed(self.key).nth(4);
        let along = lattice.heading(self.key, site);
        let outward = self.outward.unwrap_or_default();
        let borders = lattice.neighbours(self.key).map(|neighbour| {
            let way = neighbour - site;
            let [ahead, beside, square] =
                [way.dot(along), way.cross(along), way.hypot2()].map(|value| value as f32);
            // Towards bare rock there is no neighbour to stop at.
            let (least, most) = if way.dot(outward) > 0.5 * pitch { LOOSE_END } else { (0.5, 0.5) };
            Border { ahead, beside, room: least * square, leeway: (most - least) * square }
        });

        let spacing = spacing * (1.0 + 0.08 * seed.offset().x);
        let combs = (1.24 * pitch / spacing) as usize / TEETH + 1;
        let middle = (combs * TEETH - 1) as f64 / 2.0 + 0.5 * seed.offset().y;
        let shortest = f32x8::splat((spacing * if is_fringe { 1.6 } else { 0.7 }) as f32);
        for first in (0..combs).map(|comb| comb * TEETH) {
            let lucks = from_fn(|tooth| seed.nth(first + tooth).bits());
            let comb = Comb::new(first as f64 - middle, spacing, pitch * 0.85, &borders, lucks);
            let ends = [comb.back, comb.ahead].map(|end| comb.offsets(end, along));
            for tooth in Indices((comb.ahead - comb.back).simd_gt(shortest).to_bitmask()) {
                let place =
                    |[x, y]: &[[f32; TEETH]; 2]| site + Vec2::new(x[tooth].into(), y[tooth].into());
                // To and fro, as a hand does it, which also keeps the moves in a file short.
                let stroke = Line::new(place(&ends[tooth % 2]), place(&ends[1 - tooth % 2]));
                if is_near_edge {
                    shears.cut(stroke, |part| {
                        if part.p0.distance_squared(part.p1) > SHORTEST_PART * SHORTEST_PART {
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

/// The way to a neighbour, measured along the strokes and across them.
struct Border {
    ahead: f32,
    beside: f32,
    /// How far the strokes may go that way, times its length.
    room: f32,
    /// How much further some do.
    leeway: f32,
}

/// Strokes side by side, worked out together in vector instructions.
struct Comb {
    aside: f32x8,
    slant: f32x8,
    back: f32x8,
    ahead: f32x8,
}

impl Comb {
    /// The `first` stroke lies so many spacings from the site, and none goes further than `reach`.
    fn new(
        first: f64,
        spacing: f64,
        reach: f64,
        borders: &[Border; 6],
        lucks: [u64; TEETH],
    ) -> Self {
        let [low, high] =
            [0, 32].map(|shift| i32x8::from_array(lucks.map(|luck| (luck >> shift) as i32)));
        // Five bits, as a number from 0 to 1.
        let unit = |bits: i32x8| f32x8::from_i32x8(bits & i32x8::splat(31)) * (1.0 / 31.0);
        let places = f32x8::from_array(from_fn(|tooth| first as f32 + tooth as f32));
        let aside = (places + (unit(high) - 0.5) * 0.14) * spacing as f32;
        let slant = (unit(high >> 5) - 0.5) * 0.07;
        let (mut back, mut ahead) = (f32x8::splat(-reach as f32), f32x8::splat(reach as f32));
        for (border, shift) in borders.iter().zip([0, 5, 10, 15, 20, 25]) {
            let room = unit(low >> shift) * border.leeway + border.room;
            let rate = border.ahead - slant * border.beside;
            let stop = (room + aside * border.beside) / rate;
            ahead = (rate.simd_gt(f32x8::ZERO) & stop.simd_lt(ahead)).select(stop, ahead);
            back = (rate.simd_lt(f32x8::ZERO) & stop.simd_gt(back)).select(stop, back);
        }
        Self { aside, slant, back, ahead }
    }

    /// The x and y, from the site, of the point so `far` along each stroke.
    fn offsets(&self, far: f32x8, along: Vec2) -> [[f32; TEETH]; 2] {
        let (aside, x, y) = (self.aside + self.slant * far, along.x as f32, along.y as f32);
        [(far * x - aside * y).to_array(), (far * y + aside * x).to_array()]
    }
}
