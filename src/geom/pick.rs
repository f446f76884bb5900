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
pub fn min_by_cost<T>(
    items: impl IntoIterator<Item = T>,
    mut cost: impl FnMut(&T) -> f64,
) -> Option<T> {
    let mut best: Option<(f64, T)> = None;
    items.into_iter().for_each(|item| {
        let cost = cost(&item);
        if best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, item));
        }
    });
    best.map(|(_, item)| item)
}
