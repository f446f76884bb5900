//! Picks among many candidates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The indices of `costs`, from the least. They are put in order only as far as they are taken.
pub fn cheapest_first(costs: &[f64]) -> impl Iterator<Item = usize> + use<> {
    let entry = |(index, cost): (usize, &f64)| Reverse(((cost * 1e6) as i64, index));
    let mut heap: BinaryHeap<_> = costs.iter().enumerate().map(entry).collect();
    std::iter::from_fn(move || heap.pop().map(|Reverse((_, index))| index))
}

/// The item with the least `cost`; the first of equals.
pub fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f64) -> Option<T> {
    let mut best: Option<(f64, T)> = None;
    items.into_iter().for_each(|item| {
        let cost = cost(&item);
        if best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, item));
        }
    });
    best.map(|(_, item)| item)
}

/// Which of up to 32 `tests` hold. Gathered so, they cost one unforeseen branch, and not one each.
#[inline]
pub fn indices_of(tests: impl Iterator<Item = bool>) -> Indices {
    Indices(tests.enumerate().fold(0, |bits, (index, holds)| bits | u32::from(holds) << index))
}

/// The places of the ones in a number.
pub struct Indices(pub u32);

impl Iterator for Indices {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
