//! Every route through a journey, counted and measured exactly without listing any.
//!
//! What is open to a traveller depends on where they stand and on the keys that they hold. So the paths
//! are unfolded into those states, and one pass over them gives each measure.

use crate::{Error, Result};
use std::collections::BTreeMap;

const MAX_STATES: usize = 20_000;

/// A set of keys, one to a bit.
pub type Keys = u64;

#[derive(Clone, Copy)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub needs: Keys,
}

pub struct Routes {
    /// Each state's stop, and the states that are open from it. Those come later in the list.
    states: Vec<(usize, Vec<usize>)>,
}

/// Of a sum along routes. The expected value is for an equal choice among the open paths at each fork.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub least: f64,
    pub greatest: f64,
    pub expected: f64,
}

impl Measure {
    const NONE: Self = Self { least: f64::MAX, greatest: f64::MIN, expected: 0.0 };

    /// Takes in `other` as a further case, which has this `chance`.
    fn or(self, other: Self, chance: f64) -> Self {
        Self {
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
            expected: self.expected + chance * other.expected,
        }
    }

    fn plus(self, value: f64) -> Self {
        Self {
            least: self.least + value,
            greatest: self.greatest + value,
            expected: self.expected + value,
        }
    }
}

impl Routes {
    /// From the first stop that no link leads to. `grants` has the keys of each stop.
    pub fn new(grants: &[Keys], links: &[Link]) -> Result<Self> {
        let (mut exits, mut entries) = (vec![Vec::new(); grants.len()], vec![0; grants.len()]);
        for link in links {
            exits[link.from].push(link);
            entries[link.to] += 1;
        }
        let mut order: Vec<usize> = (0..grants.len()).filter(|&stop| entries[stop] == 0).collect();
        for done in 0..grants.len() {
            let &stop = order.get(done).ok_or_else(|| {
                Error::file("the paths lead round in a loop")
                    .with_hint("a journey only goes forward, so turn or delete one")
            })?;
            for link in &exits[stop] {
                entries[link.to] -= 1;
                order.extend((entries[link.to] == 0).then_some(link.to));
            }
        }
        // A key whose locks are all behind makes no difference, so it is forgotten.
        let mut of_use = vec![0; grants.len()];
        for &stop in order.iter().rev() {
            of_use[stop] =
                exits[stop].iter().fold(0, |keys, link| keys | link.needs | of_use[link.to]);
        }
        let mut arrivals: Vec<BTreeMap<Keys, Vec<usize>>> = vec![BTreeMap::new(); grants.len()];
        let mut states: Vec<(usize, Vec<usize>)> = Vec::new();
        if let Some(&start) = order.first() {
            arrivals[start].insert(grants[start] & of_use[start], Vec::new());
        }
        for stop in order {
            for (keys, sources) in std::mem::take(&mut arrivals[stop]) {
                let state = states.len();
                if state == MAX_STATES {
                    return Err(Error::file(format!("the stops, with each set of keys that can be carried to them, pass the limit of {MAX_STATES}")).with_hint("put locks nearer to their keys"));
                }
                sources.into_iter().for_each(|source| states[source].1.push(state));
                states.push((stop, Vec::new()));
                for link in exits[stop].iter().filter(|link| link.needs & !keys == 0) {
                    arrivals[link.to]
                        .entry((keys | grants[link.to]) & of_use[link.to])
                        .or_default()
                        .push(state);
                }
            }
        }
        Ok(Self { states })
    }

    /// Each stop that can be reached, with whether there may be no way on from it.
    pub fn reached(&self) -> impl Iterator<Item = (usize, bool)> {
        self.states.iter().map(|(stop, open)| (*stop, open.is_empty()))
    }

    /// The stops that some route comes to before it has passed any that `is_met`.
    pub fn reached_without(&self, is_met: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut is_reached, mut stops) = (vec![false; self.states.len()], Vec::new());
        for (state, (stop, open)) in self.states.iter().enumerate() {
            if state == 0 || is_reached[state] {
                stops.push(*stop);
                open.iter().filter(|_| !is_met(*stop)).for_each(|&next| is_reached[next] = true);
            }
        }
        stops
    }

    pub fn count(&self) -> f64 {
        let mut counts = vec![0.0; self.states.len()];
        for (state, (_, open)) in self.states.iter().enumerate().rev() {
            counts[state] = open.iter().map(|&next| counts[next]).sum::<f64>().max(1.0);
        }
        counts.first().copied().unwrap_or(0.0)
    }

    /// Of the sum of each stop's `value`, over all routes.
    pub fn measure(&self, value: impl Fn(usize) -> f64) -> Measure {
        self.onward(&value).first().copied().unwrap_or_default()
    }

    /// The same for the routes through each stop that has any, with the chance of passing it.
    pub fn through(&self, value: impl Fn(usize) -> f64) -> BTreeMap<usize, (f64, Measure)> {
        // Until the end, an expected value is kept multiplied by the chance of its case.
        let mut behind = vec![(0.0, Measure::NONE); self.states.len()];
        behind.iter_mut().take(1).for_each(|start| *start = (1.0, Measure::default()));
        let mut through: BTreeMap<usize, (f64, Measure)> = BTreeMap::new();
        for (state, ((stop, open), ahead)) in
            self.states.iter().zip(self.onward(&value)).enumerate()
        {
            let (chance, before) = behind[state];
            let before = Measure { expected: before.expected / chance, ..before };
            let whole = Measure {
                least: before.least + ahead.least,
                greatest: before.greatest + ahead.greatest,
                expected: before.expected + ahead.expected,
            };
            let own = through.entry(*stop).or_insert((0.0, Measure::NONE));
            *own = (own.0 + chance, own.1.or(whole, chance));
            let share = chance / open.len() as f64;
            for &next in open {
                behind[next] =
                    (behind[next].0 + share, behind[next].1.or(before.plus(value(*stop)), share));
            }
        }
        through.values_mut().for_each(|(chance, measure)| measure.expected /= *chance);
        through
    }

    /// From each state to the end, its own stop included.
    fn onward(&self, value: &impl Fn(usize) -> f64) -> Vec<Measure> {
        let mut measures = vec![Measure::default(); self.states.len()];
        for (state, (stop, open)) in self.states.iter().enumerate().rev() {
            let (none, share) = (
                if open.is_empty() { Measure::default() } else { Measure::NONE },
                1.0 / open.len() as f64,
            );
            measures[state] = open
                .iter()
                .fold(none, |all, &next| all.or(measures[next], share))
                .plus(value(*stop));
        }
        measures
    }
}
