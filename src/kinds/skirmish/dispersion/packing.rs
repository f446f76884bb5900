//! Decides whether so many majors and minors fit a grid at given gaps, by branch and bound.

use super::bits::Bits;
use super::{MAJOR, MINOR};

pub struct Packing<'a, const WORDS: usize> {
    /// For each cell, those too near for two majors, and those too near for any pair with a minor.
    pub near: [&'a [Bits<WORDS>]; 2],
    /// For each cell, those a few steps from it.
    pub beside: &'a [Bits<WORDS>],
    /// How many more dead ends it may meet.
    pub conflicts: u32,
    /// Each piece's rank and cell.
    pub chosen: Vec<(usize, usize)>,
}

impl<const WORDS: usize> Packing<'_, WORDS> {
    /// Whether the pieces that are needed fit the `open` cells of their rank. If so they are in
    /// `chosen`. `None` when the budget runs out.
    pub fn fits(&mut self, mut open: [Bits<WORDS>; 2], need: [usize; 2]) -> Option<bool> {
        if need == [0, 0] {
            return Some(true);
        }
        for rank in [MAJOR, MINOR].into_iter().filter(|&rank| need[rank] == 0) {
            open[rank] = Bits::EMPTY;
        }
        let is_mixed = need[MAJOR] > 0 && need[MINOR] > 0;
        let fits = self.may_fit(open, need)
            && (!is_mixed
                || (self.would_fit(open, [need[MAJOR], 0])?
                    && self.would_fit(open, [0, need[MINOR]])?))
            && self.branch(open, need)?;
        self.conflicts = self.conflicts.checked_sub(u32::from(!fits))?;
        Some(fits)
    }

    fn would_fit(&mut self, open: [Bits<WORDS>; 2], need: [usize; 2]) -> Option<bool> {
        let depth = self.chosen.len();
        let fits = self.fits(open, need);
        self.chosen.truncate(depth);
        fits
    }

    /// If the pieces fit at all, they fit with one that clashes with the least-clashing cell, since a
    /// piece could otherwise move there.
    fn branch(&mut self, mut open: [Bits<WORDS>; 2], need: [usize; 2]) -> Option<bool> {
        let lead = if need[MAJOR] > 0 { MAJOR } else { MINOR };
        let mut before = [Bits::EMPTY; 2];
        while before != open {
            before = open;
            [MAJOR, MINOR].into_iter().for_each(|rank| self.drop_dominated(&mut open, rank));
        }
        if !self.may_fit(open, need) {
            return Some(false);
        }
        let degree =
            |rank, cell| self.clashes(open, rank, cell).iter().map(Bits::count).sum::<u32>();
        let loneliest = open[lead].cells().min_by_key(|&cell| degree(lead, cell))?;
        let around = self.clashes(open, lead, loneliest);
        let picks = [MAJOR, MINOR].map(|rank| around[rank].cells().map(move |cell| (rank, cell)));
        let mut picks: Vec<_> = picks.into_iter().flatten().collect();
        picks.sort_by_cached_key(|&(rank, cell)| (rank, degree(rank, cell)));
        for (rank, cell) in picks {
            let (clashes, mut rest) = (self.clashes(open, rank, cell), need);
            rest[rank] -= 1;
            self.chosen.push((rank, cell));
            if self.fits([open[0] & !clashes[0], open[1] & !clashes[1]], rest)? {
                return Some(true);
            }
            self.chosen.pop();
            open[rank].remove(cell);
            if rank == MAJOR && need[MINOR] > 0 && !self.would_fit(open, [need[MAJOR], 0])? {
                break;
            }
        }
        Some(false)
    }

    /// The open cells of each rank that a piece would rule out.
    fn clashes(&self, open: [Bits<WORDS>; 2], rank: usize, cell: usize) -> [Bits<WORDS>; 2] {
        [self.near[rank][cell] & open[MAJOR], self.near[MINOR][cell] & open[MINOR]]
    }

    /// A group of cells that all clash holds one piece at most, so there must be groups enough.
    fn may_fit(&self, open: [Bits<WORDS>; 2], need: [usize; 2]) -> bool {
        let has_groups = |rank: usize| {
            let mut left = open[rank];
            (0..need[rank]).all(|_| {
                let (mut group, is_there) = (left, left != Bits::EMPTY);
                while let Some(cell) = group.first() {
                    left.remove(cell);
                    group = group & self.near[rank][cell] & left;
                }
                is_there
            })
        };
        has_groups(MAJOR) && has_groups(MINOR)
    }

    /// Drops each cell that rules out all that a neighbour does, since the neighbour would serve.
    fn drop_dominated(&self, open: &mut [Bits<WORDS>; 2], rank: usize) {
        for cell in open[rank].cells() {
            if !open[rank].has(cell) {
                continue;
            }
            let own = self.clashes(*open, rank, cell);
            for other in (own[rank] & self.beside[cell]).cells().filter(|&other| other != cell) {
                if own[MAJOR].is_within(&self.near[rank][other])
                    && own[MINOR].is_within(&self.near[MINOR][other])
                {
                    open[rank].remove(other);
                }
            }
        }
    }
}
