//! A set of a small grid's cells, by their indices.

use std::ops::{BitAnd, Not};

#[derive(Clone, Copy, PartialEq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(cells: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        cells.for_each(|cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }

    /// Adds up to 32 cells in a row.
    pub fn add_run(&mut self, first: usize, length: usize) {
        let run = ((1u128 << length) - 1) << (first % 64);
        self.0[first / 64] |= run as u64;
        if let Some(next) = self.0.get_mut(first / 64 + 1) {
            *next |= (run >> 64) as u64;
        }
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |beyond, (own, other)| beyond | own & !other) == 0
    }

    pub fn cells(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            word += self.0[word..].iter().position(|&bits| bits != 0)?;
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(word * 64 + bit)
        })
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
