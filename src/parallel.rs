//! Shares uneven work between the cores.

use rayon::prelude::*;

/// The results of `work` on each item and its index, in order. The largest items are begun first,
/// so that no core is left alone with one at the end.
pub fn largest_first<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> f64,
    work: impl Fn(usize, T) -> U + Sync,
) -> Vec<U> {
    let mut items: Vec<(usize, T)> = items.into_iter().enumerate().collect();
    items.sort_by_cached_key(|(_, item)| -size(item) as i64);
    let done = items.into_iter().par_bridge().map(|(index, item)| (index, work(index, item)));
    let mut done: Vec<(usize, U)> = done.collect();
    done.sort_by_cached_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_their_items() {
        let sizes = (0..500).map(|index| f64::from(index * 37 % 101));
        let done = largest_first(sizes.clone(), |&size| size, |index, size| (index, size));
        assert_eq!(done, sizes.enumerate().collect::<Vec<_>>());
    }
}
