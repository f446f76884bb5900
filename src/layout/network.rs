//! Which places are joined to which: a spanning network, its loops, and tours of it.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

/// Detours longer than this are all as good, which keeps each search local.
const LONGEST_DETOUR: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct Network {
    neighbours: Vec<Vec<usize>>,
}

impl Network {
    pub fn add_place(&mut self) {
        self.neighbours.push(Vec::new());
    }

    pub fn join(&mut self, a: usize, b: usize) {
        self.neighbours[a].push(b);
        self.neighbours[b].push(a);
    }

    pub fn neighbours(&self, place: usize) -> &[usize] {
        &self.neighbours[place]
    }

    /// The fewest links from `start` to each place within `limit` links of it.
    pub fn hops_from(&self, start: usize, limit: usize) -> BTreeMap<usize, usize> {
        let mut hops = BTreeMap::from([(start, 0)]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((place, count)) = queue.pop_front().filter(|&(_, count)| count < limit) {
            for &next in &self.neighbours[place] {
                hops.entry(next).or_insert_with(|| {
                    queue.push_back((next, count + 1));
                    count + 1
                });
            }
        }
        hops
    }

    /// The links that are on no loop, each with its lower place first. All places must be joined.
    pub fn bridges(&self) -> BTreeSet<(usize, usize)> {
        let (mut parents, mut depths) =
            (vec![0; self.neighbours.len()], vec![0; self.neighbours.len()]);
        let mut order = vec![0];
        for index in 0..self.neighbours.len() {
            let place = order[index];
            for &next in &self.neighbours[place] {
                if next > 0 && depths[next] == 0 {
                    (parents[next], depths[next]) = (place, depths[place] + 1);
                    order.push(next);
                }
            }
        }
        let link = |a: usize, b: usize| (a.min(b), a.max(b));
        let tree: BTreeSet<_> =
            (1..parents.len()).map(|place| link(place, parents[place])).collect();
        let mut bridges = tree.clone();
        let links =
            (0..parents.len()).flat_map(|a| self.neighbours[a].iter().map(move |&b| (a, b)));
        // Each other link closes a loop with the two ways back to where its ends meet.
        for (mut a, mut b) in links.filter(|pair| pair.0 < pair.1 && !tree.contains(pair)) {
            while a != b {
                let deeper = if depths[a] > depths[b] { &mut a } else { &mut b };
                bridges.remove(&link(*deeper, parents[*deeper]));
                *deeper = parents[*deeper];
            }
        }
        bridges
    }

    /// Every place that `start` leads to, each next to an earlier one and where possible to the one
    /// just before. Dead ends come before the way on, and places that are not `open` are left out.
    pub fn tour(&self, start: usize, open: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut waiting: Vec<bool> = (0..self.neighbours.len()).map(open).collect();
        let (mut order, mut trail) = (vec![start], vec![start]);
        waiting[start] = false;
        while let Some(&place) = trail.last() {
            let ways_on =
                |place: usize| self.neighbours[place].iter().copied().filter(|&n| waiting[n]);
            match ways_on(place).min_by_key(|&next| ways_on(next).count()) {
                Some(next) => {
                    waiting[next] = false;
                    order.push(next);
                    trail.push(next);
                }
                None => drop(trail.pop()),
            }
        }
        order
    }
}

/// Pairs of places that could be joined, offered in order of the detour that each would save.
pub struct Shortcuts(BinaryHeap<(i64, usize, usize, i64)>);

impl Shortcuts {
    /// Takes each pair with its cost, measured in links of detour.
    pub fn new(pairs: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        Self(pairs.map(|(a, b, cost)| (i64::MAX, a, b, (cost * 100.0) as i64)).collect())
    }

    /// The best pair not yet offered or joined.
    pub fn next(&mut self, network: &Network) -> Option<(usize, usize)> {
        // New links only shorten detours, so a pair whose worth has not fallen is still the best.
        while let Some((promised, a, b, cost)) = self.0.pop() {
            let hops = network.hops_from(a, LONGEST_DETOUR - 1);
            let detour = hops.get(&b).copied().unwrap_or(LONGEST_DETOUR);
            let worth = 100 * detour as i64 - cost;
            match detour {
                0 | 1 => {}
                _ if worth >= promised => return Some((a, b)),
                _ => self.0.push((worth, a, b, cost)),
            }
        }
        None
    }
}
