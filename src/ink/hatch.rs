//! Rock hatching: bundles of strokes that fan and bow, each running until it meets earlier ink.
//!
//! A bundle's place gives it its direction and its rank, and it only minds the ink of lower ranks. So
//! the bundles of one rank can be drawn at once, and a change to a wall reaches few of them.

use super::band::{Band, Footing};
use super::clip::Clipper;
use super::lattice::{Lattice, ROW_HEIGHT};
use super::strokes::Strokes;
use super::surface::Surface;
use super::zone::Zone;
use crate::geom::{
    Edges, Line, Point, Rect, Vec2, angle_of, heading, lerp, line, smoothstep, square,
};
use crate::scene::{Color, Item};
use crate::seed::{Dice, Seed};
use crate::style::Hatch;
use kurbo::ParamCurve;
use rayon::prelude::*;

/// The lattice takes seven ranks, whose sites are too far apart to touch. Each filling pass takes three.
const FIRST_RANKS: usize = 7;
const RANKS: usize = FIRST_RANKS + 3 * GAPS.len();
/// From a site to the gaps between it and its neighbours, in pitches.
const GAPS: [Vec2; 2] = [Vec2::new(0.5, 0.29), Vec2::new(0.5, -0.29)];
/// The share of the pen's width: by the wall, further in, and deep in the rock or at a stroke's tip.
const WEIGHTS: [f64; 3] = [1.0, 0.78, 0.5];
/// Dust lies up to so far beyond the band.
const DUST_REACH: f64 = 1.3;
const SHORTEST_PART: f64 = 0.07;
/// Strokes are written in strips of this height, which keeps the moves in a file short.
const STRIP: f64 = 2.0;
const BUNDLES_AT_ONCE: usize = 256;

pub fn draw(surface: &Surface, zones: &[Zone], hatch: &Hatch, color: Color) -> Vec<Item> {
    let hatched = |zone: &Zone| {
        let band = Band::new(zone, hatch.band);
        let toned = || match hatch.tone > 0.0 {
            true => band.tone(surface, color.with_opacity(hatch.tone), hatch.fade),
            false => Vec::new(),
        };
        let (mut items, ink) = rayon::join(toned, || inked(surface, &band, hatch, color));
        items.extend(ink);
        items
    };
    zones.iter().flat_map(hatched).collect()
}

fn inked(surface: &Surface, band: &Band, hatch: &Hatch, color: Color) -> Vec<Item> {
    let (coarseness, width) = (surface.coarseness(), hatch.width);
    let hand =
        Hand { pitch: hatch.cluster * coarseness, spacing: hatch.spacing * coarseness, hatch };
    let mut dust = surface.strokes(color, 0.9 * width);
    let mut ranks: [Vec<Bundle>; RANKS] = Default::default();
    for site in sites(band, hand.pitch) {
        if surface.shows_detail() {
            hand.sprinkle(band.zone, &site, &mut dust);
        }
        hand.bundles(site).for_each(|(rank, bundle)| ranks[rank].push(bundle));
    }

    let (mut earlier, mut drawn) = (Vec::new(), Vec::new());
    for (rank, bundles) in ranks.iter().enumerate() {
        let laid: Vec<Vec<Stroke>> = bundles
            .par_iter()
            .map_init(Vec::new, |ink, one| hand.lay(one, &earlier, ink))
            .collect();
        if rank + 1 < RANKS {
            earlier.push(Edges::new(laid.iter().flatten().map(|stroke| stroke.line)));
        }
        drawn.extend(bundles.iter().zip(laid).filter(|(_, strokes)| !strokes.is_empty()));
    }
    drawn.sort_by_cached_key(|(one, _)| {
        ((one.at.y / STRIP).floor() as i64, (one.at.x * 8.0) as i64)
    });
    let parts =
        drawn.par_chunks(BUNDLES_AT_ONCE).map(|some| parts_within(band.zone, some, hand.pitch));
    let mut pens = WEIGHTS.map(|weight| surface.strokes(color, width * weight));
    for (part, weight) in parts.collect::<Vec<_>>().into_iter().flatten() {
        pens[weight].add(part);
    }
    pens.into_iter().chain([dust]).flat_map(Strokes::finish).collect()
}

/// The straight parts of the strokes that lie in `zone`, each with its index of `WEIGHTS`.
fn parts_within(zone: &Zone, drawn: &[(&Bundle, Vec<Stroke>)], pitch: f64) -> Vec<(Line, usize)> {
    let (mut parts, mut clipper) = (Vec::new(), Clipper::new(zone));
    for (bundle, strokes) in drawn {
        let whole = strokes.iter().flat_map(|stroke| stroke.parts(bundle));
        if bundle.depth >= 1.6 * pitch {
            parts.extend(whole);
            continue;
        }
        clipper.move_to(square(bundle.at, 1.6 * pitch));
        for (part, weight) in whole {
            clipper.cut(part, |cut| {
                parts.extend((cut.length() > SHORTEST_PART).then_some((cut, weight)))
            });
        }
    }
    parts
}

struct Site {
    at: Point,
    along: Vec2,
    footing: Footing,
    /// A number in which neighbours differ, modulo 7 for the first and 3 for the second.
    classes: [i64; 2],
    seed: Seed,
}

/// The places of the lattice that are in the band or near it.
fn sites(band: &Band, pitch: f64) -> Vec<Site> {
    let bounds = band.zone.bounds;
    let row = |y: f64| (y / pitch / ROW_HEIGHT).round() as i64;
    let in_row = |r: i64| {
        let column = |x: f64| (x / pitch - r as f64 / 2.0).round() as i64;
        let columns = column(bounds.x0)..=column(bounds.x1);
        let mut lattice = Lattice::new(Seed::new("hatch"), pitch, columns.clone(), r..=r);
        columns.filter_map(move |q| {
            let at = lattice.site((q, r));
            let footing = band.footing(at, DUST_REACH)?;
            let (along, seed) = (lattice.heading((q, r), at), lattice.seed((q, r)).nth(3));
            Some(Site { at, along, footing, classes: [q + 3 * r, q - r], seed })
        })
    };
    (row(bounds.y0)..=row(bounds.y1)).into_par_iter().flat_map_iter(in_row).collect()
}

struct Bundle {
    at: Point,
    along: Vec2,
    depth: f64,
    /// An index of `WEIGHTS`.
    weight: usize,
    /// Whether nothing will be drawn against it, so that its free ends show.
    is_loose: bool,
    seed: Seed,
}

struct Hand<'a> {
    pitch: f64,
    spacing: f64,
    hatch: &'a Hatch,
}

impl Hand<'_> {
    /// The bundle of a site and those that fill the gaps beside it, each with its rank.
    fn bundles(&self, site: Site) -> impl Iterator<Item = (usize, Bundle)> {
        let (Footing { depth, beyond, exposure, to_end }, pitch) = (site.footing, self.pitch);
        let (luck, fade) = (site.seed.unit(), self.hatch.fade);
        // From open ground by the end of a wall, a stroke could miss the wall and not be cut.
        let is_past_end = to_end < 0.05 || (depth < 0.0 && to_end - depth < 1.5 * pitch);
        let thinning = fade * smoothstep(-0.15, lerp(4.0, 0.45, fade), beyond);
        let is_drawn = !is_past_end
            && depth > -0.5 * pitch
            && exposure < (0.35 * luck - 0.4) * pitch
            && site.seed.nth(0).unit() >= thinning;
        let is_loose = exposure > -0.9 * pitch || thinning > 0.03;
        let weight = usize::from(fade * (beyond + 0.6 + 0.5 * luck) > 0.2)
            + usize::from(fade * (beyond + 0.5 * luck) > 0.55);
        let count =
            usize::from(is_drawn) * if is_loose && depth > 0.4 { 1 } else { 1 + GAPS.len() };
        (0..count).map(move |pass| {
            let (rank, at) = match pass.checked_sub(1) {
                None => (site.classes[0].rem_euclid(FIRST_RANKS as i64) as usize, site.at),
                Some(gap) => (
                    FIRST_RANKS + 3 * gap + site.classes[1].rem_euclid(3) as usize,
                    site.at + GAPS[gap] * pitch,
                ),
            };
            let along = heading(angle_of(site.along) + 1.05 * pass as f64);
            (rank, Bundle { at, along, depth, weight, is_loose, seed: site.seed.nth(1 + pass) })
        })
    }

    /// The dots that the band dissolves into.
    fn sprinkle(&self, zone: &Zone, site: &Site, dust: &mut Strokes) {
        let Footing { beyond, exposure, to_end, .. } = site.footing;
        let share = smoothstep(-0.7, -0.1, beyond)
            * smoothstep(DUST_REACH, -0.3, exposure).powi(2)
            * (1.0 - 0.45 * smoothstep(0.2, 1.6, beyond))
            * smoothstep(0.0, 1.5, to_end);
        let seed = site.seed.nth(9);
        let count = self.hatch.dust * self.hatch.cluster.powi(2) * ROW_HEIGHT * share + seed.unit();
        for index in 0..count as usize {
            let at = site.at + seed.nth(index).offset() * 0.6 * self.pitch;
            if zone.depth(at) > 0.1 && zone.bounds.contains(at) {
                dust.add(Line::new(at, at));
            }
        }
    }

    /// `ink` is only a place to gather the strokes nearby.
    fn lay(&self, bundle: &Bundle, earlier: &[Edges], ink: &mut Vec<Line>) -> Vec<Stroke> {
        ink.clear();
        for edges in earlier {
            edges.each_near(square(bundle.at, 1.05 * self.pitch), |_, line| ink.push(line));
        }
        let dice = &mut bundle.seed.dice();
        let spacing = self.spacing * dice.between(0.9, 1.15);
        let count = (self.pitch / spacing * dice.between(0.7, 1.1)).round().max(2.0);
        let (fan, skew, bow) = (dice.spread(0.34) / count, dice.spread(0.4), dice.spread(0.05));
        let reach = self.pitch * dice.between(0.55, 0.8) * if bundle.is_loose { 0.78 } else { 1.0 };
        let stroke = |index: usize| {
            let step = index as f64 - (count - 1.0) / 2.0;
            let aside = (step + dice.spread(0.08)) * spacing;
            let from = bundle.at + bundle.along.turn_90() * aside + bundle.along * aside * skew;
            let turn = bundle.along.turn_90() * (fan * step + dice.spread(0.02));
            let mut stroke = self.run(from, bundle.along + turn, reach, ink, dice)?;
            stroke.bow = bow;
            // To and fro, as a hand does it.
            Some(if index.is_multiple_of(2) { stroke } else { stroke.reversed() })
        };
        (0..count as usize).filter_map(stroke).collect()
    }

    /// A stroke through `from`, or near it if that is on ink, as far each way as it is free to go.
    fn run(
        &self,
        from: Point,
        along: Vec2,
        reach: f64,
        ink: &[Line],
        dice: &mut Dice,
    ) -> Option<Stroke> {
        let reaches = [-1.0, 1.0].map(|sign| sign * reach * dice.between(0.82, 1.1));
        let is_free =
            |at: &Point| ink.iter().all(|&l| line::distance_to(l, *at) > 0.55 * self.spacing);
        let start =
            [0.0, 0.4, -0.4].map(|by| from + along * reach * by).into_iter().find(is_free)?;
        let [(back, is_back_free), (ahead, is_ahead_free)] = reaches.map(|reach| {
            let ray = Line::new(start, from + along * reach);
            let area =
                Rect::from_points(ray.p0, ray.p1).inflate(0.5 * self.spacing, 0.5 * self.spacing);
            let near =
                ink.iter().filter(|other| area.overlaps(Rect::from_points(other.p0, other.p1)));
            let stop = near.filter_map(|&other| self.stop(ray, other)).reduce(f64::min);
            (ray.eval(stop.unwrap_or(1.0)), stop.is_none())
        });
        let line = Line::new(back, ahead);
        (line.length() > 1.2 * self.spacing).then_some(Stroke {
            line,
            is_free: [is_back_free, is_ahead_free],
            bow: 0.0,
        })
    }

    /// How far along `ray` the pen lifts for `other`: where it meets it, or would run close beside it.
    fn stop(&self, ray: Line, other: Line) -> Option<f64> {
        let (way, theirs) = (ray.p1 - ray.p0, other.p1 - other.p0);
        let is_alongside = way.dot(theirs).abs() > 1.5 * way.cross(theirs).abs();
        let brushes = [other.p0, other.p1].into_iter().filter_map(|end| {
            let [share, aside] = [way.dot(end - ray.p0), way.cross(end - ray.p0)];
            let is_close = aside.powi(2) < (0.5 * self.spacing).powi(2) * way.hypot2();
            Some(share / way.hypot2())
                .filter(|share| is_alongside && is_close && (0.0..1.0).contains(share))
        });
        brushes.chain(line::crossing(ray, other)).reduce(f64::min)
    }
}

struct Stroke {
    line: Line,
    /// Whether each end met nothing.
    is_free: [bool; 2],
    /// As a share of its length.
    bow: f64,
}

impl Stroke {
    fn reversed(self) -> Self {
        let [first, last] = self.is_free;
        Self { line: self.line.reversed(), is_free: [last, first], bow: -self.bow }
    }

    /// The straight parts that draw its bow and its thin tips, each with its index of `WEIGHTS`.
    fn parts(&self, bundle: &Bundle) -> impl Iterator<Item = (Line, usize)> {
        let (line, weight, tip) = (self.line, bundle.weight, WEIGHTS.len() - 1);
        let bulge = (line.p1 - line.p0).turn_90() * self.bow;
        let at = move |share: f64| line.eval(share) + bulge * 4.0 * share * (1.0 - share);
        let [first, last] = self.is_free.map(|is_free| is_free && bundle.is_loose && weight < tip);
        let (from, to) = (if first { 0.28 } else { 0.0 }, if last { 0.72 } else { 1.0 });
        let bend = if line.length() * (to - from) > 0.6 { (from + to) / 2.0 } else { to };
        [(0.0, from, tip), (from, bend, weight), (bend, to, weight), (to, 1.0, tip)]
            .into_iter()
            .filter(|(from, to, _)| from < to)
            .map(move |(from, to, weight)| (Line::new(at(from), at(to)), weight))
    }
}
