//! Turns the outline of ellipses into rock.

use super::Outline;
use super::clearance::Clearance;
use crate::geom::{Noise, Point, Vec2, lerp, quantise, smoothstep, unit};
use crate::seed::Seed;

/// Strength and wavelength of each layer of warp. The first hides the ellipses.
const WARP: [(f64, f64); 2] = [(0.36, 5.0), (0.19, 1.9)];
/// How far a vertex is knocked in or out, in calm stretches and in jagged ones.
const JITTER: [f64; 2] = [0.04, 0.11];
/// The cosine of the sharpest corner that is left.
const NEEDLE: f64 = 0.5;
/// Blunting one needle can sharpen its neighbour.
const BLUNTINGS: usize = 4;
const PRISE: f64 = 0.05;

impl Outline {
    /// Warps and jitters the walls, then rounds them as a map stores them. A `roughness` of 0 is
    /// water-worn, 0.5 usual and 1 shattered.
    pub fn roughen(&mut self, roughness: f64, seed: Seed) {
        if self.freedom.iter().any(|&freedom| freedom > 0.0) {
            self.displace(roughness, seed);
        }
        self.points.iter_mut().for_each(|point| *point = quantise(*point));
    }

    /// Wears square corners well back and swells straight walls, as water would.
    pub fn round_off(&mut self, seed: Seed) {
        let (clearance, swell) = (Clearance::new(self), Noise::new(seed, 4.5));
        clearance.shift(self, &self.smoothing(1.0, 14));
        let swollen = |(&point, inward): (_, Vec2)| inward * (0.5 * swell.at(point) - 0.1);
        let offsets: Vec<Vec2> = self.points.iter().zip(self.inward()).map(swollen).collect();
        clearance.shift(self, &offsets);
    }

    fn displace(&mut self, roughness: f64, seed: Seed) {
        let strengths = [lerp(0.75, 1.25, roughness), 2.0 * roughness];
        let layers = [0, 1].map(|i| (WARP[i].0 * strengths[i], Noise::new(seed.nth(i), WARP[i].1)));
        let warp = |&point: &Point| -> Vec2 {
            layers.iter().map(|(strength, noise)| noise.vector(point) * *strength).sum()
        };
        let jaggedness = Noise::new(seed.split("mood"), 7.0);
        let reach = |&point: &Point| {
            2.0 * roughness
                * lerp(JITTER[0], JITTER[1], smoothstep(-0.5, 0.5, jaggedness.at(point)))
        };
        let (warps, reaches): (Vec<Vec2>, Vec<f64>) =
            self.points.iter().map(|point| (warp(point), reach(point))).unzip();

        let clearance = Clearance::new(self);
        if roughness < 0.5 {
            clearance.shift(self, &self.smoothing(smoothstep(0.5, 0.0, roughness), 2));
        }
        clearance.shift(self, &warps);

        let mut dice = seed.split("jitter").dice();
        let jitter = |(reach, inward): (f64, Vec2)| {
            inward * dice.spread(reach) + inward.turn_90() * dice.spread(reach * 0.5)
        };
        let offsets: Vec<Vec2> = reaches
            .into_iter()
            .zip(self.inward())
            .map(jitter)
            .zip(self.blunting(0.0))
            .map(|(jitter, blunt)| blunt.unwrap_or(jitter))
            .collect();
        clearance.shift(self, &offsets);

        // The jitter can leave needles, which a tabletop's walls could not follow.
        for round in 0..BLUNTINGS {
            if self.corners(NEEDLE).next().is_none() {
                break;
            }
            if round > 0 {
                clearance.shift(self, &self.prising());
            }
            let offsets: Vec<Vec2> =
                self.blunting(NEEDLE).into_iter().map(Option::unwrap_or_default).collect();
            clearance.shift(self, &offsets);
        }
    }

    /// Each vertex whose corner is acute and has a cosine above `sharpest`, between its two neighbours.
    fn corners(&self, sharpest: f64) -> impl Iterator<Item = [usize; 3]> {
        let corners =
            self.next.iter().enumerate().map(|(before, &tip)| [before, tip, self.next[tip]]);
        corners.filter(move |corner| {
            let [before, tip, after] = corner.map(|vertex| self.points[vertex]);
            let (back, on) = (before - tip, after - tip);
            back.dot(on) > 0.0 && unit(back).dot(unit(on)) > sharpest
        })
    }

    /// For each corner whose cosine is above `sharpest`, the offset that blunts it, lest it clot with ink.
    fn blunting(&self, sharpest: f64) -> Vec<Option<Vec2>> {
        let mut offsets = vec![None; self.points.len()];
        for [before, tip, after] in self.corners(sharpest) {
            let [back, on] = [before, after].map(|end| self.points[end] - self.points[tip]);
            offsets[tip] = Some((back + on) * 0.28);
        }
        offsets
    }

    /// Offsets that widen the foot of each needle, where its clearance would keep its tip from moving.
    fn prising(&self) -> Vec<Vec2> {
        let mut offsets = vec![Vec2::ZERO; self.points.len()];
        for [before, _, after] in self.corners(NEEDLE) {
            let apart = unit(self.points[after] - self.points[before]) * PRISE;
            offsets[before] -= apart;
            offsets[after] += apart;
        }
        offsets
    }

    /// Offsets that round the corners off, by a `share` from 0 to 1.
    fn smoothing(&self, share: f64, rounds: usize) -> Vec<Vec2> {
        let mut points = self.points.clone();
        for _ in 0..rounds {
            let old = points.clone();
            for (before, &vertex) in self.next.iter().enumerate() {
                let between = old[before].midpoint(old[self.next[vertex]]);
                points[vertex] = old[vertex].lerp(between, 0.55 * share);
            }
        }
        points.iter().zip(&self.points).map(|(&new, &old)| new - old).collect()
    }
}
