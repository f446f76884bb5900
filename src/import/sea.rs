//! Finds the sea's level in a heightmap, from how much of the picture each grey covers.

use std::ops::Range;

/// One of 256 greys, on the scale of 16 bits.
const GREY: usize = 257;
/// Where Azgaar's Fantasy Map Generator has its shore: 20% grey.
const DEFAULT_SHORE: usize = 51;
/// The share of the picture that makes one grey a flat sea, and the next greys its noise.
const FLAT: f64 = 0.08;
const NOISE: f64 = 0.025;

#[derive(Clone, Copy)]
pub struct Sea {
    /// The lightest grey that is water.
    pub level: u16,
    pub reason: &'static str,
}

/// The share of the picture in each of 256 greys.
struct Histogram([f64; 256]);

impl Sea {
    pub fn of(greys: &[u16]) -> Self {
        let mut exact = vec![0.0; 1 << 16];
        greys.iter().for_each(|&grey| exact[usize::from(grey)] += 1.0 / greys.len() as f64);
        let mut shares = Histogram([0.0; 256]);
        exact
            .iter()
            .enumerate()
            .for_each(|(grey, share)| shares.0[(grey + GREY / 2) / GREY] += share);
        let up_to = |grey: usize, reason| Self {
            level: (grey * GREY + GREY / 2).min(0xffff) as u16,
            reason,
        };

        // In 16 bits, lowlands can lie within one grey of the sea.
        let is_fine =
            exact.iter().enumerate().any(|(grey, &share)| share > 0.0 && grey % GREY != 0);
        let darkest = exact.iter().position(|&share| share > 0.0).unwrap_or(0);
        if shares.has_shelf() || shares.has_gap_below_shore() {
            up_to(
                DEFAULT_SHORE - 1,
                "its sea bed rises to a shore there, as in Azgaar's heightmaps",
            )
        } else if is_fine && exact[darkest] > FLAT {
            Self { level: darkest as u16, reason: "it is flat there" }
        } else if let Some(flat) = shares.flat() {
            up_to(flat, "it is flat there")
        } else if let Some(valley) = shares.valley() {
            up_to(valley, "its heights fall into two groups there")
        } else {
            up_to(DEFAULT_SHORE - 1, "it shows no shore, and that is the usual level")
        }
    }
}

impl Histogram {
    fn sum(&self, greys: Range<usize>) -> f64 {
        self.0[greys.start.min(256)..greys.end.min(256)].iter().sum()
    }

    fn mean(&self, greys: Range<usize>) -> f64 {
        self.sum(greys.clone()) / greys.len() as f64
    }

    /// Whether the deeps are cut off at black, and the ground widens from there to a shelf. Over a sea
    /// that is simply black, it is the lowest land that is widest.
    fn has_shelf(&self) -> bool {
        let [deep, slope, shelf] = [4..20, 20..36, 40..60].map(|greys| self.mean(greys));
        self.0[0] > 0.01 && deep > 1e-4 && slope > 0.8 * deep && shelf > 1.6 * deep
    }

    /// Azgaar's generator exports its water darker than it is, which leaves some greys unused.
    fn has_gap_below_shore(&self) -> bool {
        let used = |greys: Range<usize>| self.0[greys].iter().filter(|&&share| share > 0.0).count();
        self.sum(36..DEFAULT_SHORE - 1) < 0.1 * self.sum(DEFAULT_SHORE - 1..66)
            && self.sum(36..DEFAULT_SHORE - 1) < 0.1 * self.sum(21..36)
            && used(3..36) > 8
            && self.flat().is_none_or(|flat| flat < 36)
    }

    /// The last grey of a wide expanse that has next to nothing darker.
    fn flat(&self) -> Option<usize> {
        let first = (0..256)
            .find(|&grey| self.0[grey] > FLAT && self.sum(0..grey.saturating_sub(2)) < 0.03)?;
        let next = |&grey: &usize| (grey + 1..(grey + 3).min(256)).find(|&own| self.0[own] > NOISE);
        let last = std::iter::successors(Some(first), next).last()?;
        // A broad swell is a sea bed or a plain, and a picture of one grey has no shore.
        (last < first + 6 && (self.sum(last + 1..256) > 0.0 || first < DEFAULT_SHORE))
            .then_some(last)
    }

    /// The grey that parts the rest best (Otsu), if it is a rare one or the usual shore would drown them.
    fn valley(&self) -> Option<usize> {
        let moment =
            |greys: Range<usize>| greys.map(|grey| grey as f64 * self.0[grey]).sum::<f64>();
        let parted = |&grey: &usize| {
            let (below, above) = (self.sum(0..grey + 1), self.sum(grey + 1..256));
            let apart = moment(0..grey + 1) / below - moment(grey + 1..256) / above;
            below * above * apart * apart
        };
        let greys =
            (0..255).filter(|&grey| self.sum(0..grey + 1).min(self.sum(grey + 1..256)) > 0.02);
        let best = crate::geom::min_by_cost(greys, |grey| -parted(grey))?;
        let around = |grey: usize| self.mean(grey.saturating_sub(4)..grey + 5);
        let peak = |greys: Range<usize>| greys.map(around).fold(0.0, f64::max);
        let is_rare = around(best) < 0.4 * peak(0..best + 1).min(peak(best + 1..256));
        (is_rare || self.sum(0..DEFAULT_SHORE) > 0.9).then_some(best)
    }
}
