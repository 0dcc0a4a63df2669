//! How many clusters each worker should own.

use std::cmp::Reverse;

use crate::id::WorkerId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WorkerLoad {
    pub worker: WorkerId,
    pub owned: usize,
}

/// Shares differ by at most one and add up to `clusters`. The remainder goes to the workers that
/// already own most, so an even spread never moves.
pub fn fair_share(worker: WorkerId, workers: &[WorkerLoad], clusters: usize) -> usize {
    let mut ranked = workers.to_vec();
    ranked.sort_by_key(|load| (Reverse(load.owned), load.worker));
    match ranked.iter().position(|load| load.worker == worker) {
        Some(rank) => clusters / ranked.len() + usize::from(rank < clusters % ranked.len()),
        None => 0,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixtures::seeded;

    fn shares(owned: &[usize], clusters: usize) -> Vec<usize> {
        let loads: Vec<_> =
            owned.iter().map(|&owned| WorkerLoad { worker: WorkerId::random(), owned }).collect();
        loads.iter().map(|load| fair_share(load.worker, &loads, clusters)).collect()
    }

    #[test]
    fn a_new_worker_takes_its_part() {
        assert_eq!(shares(&[5, 0], 5), [3, 2]);
        assert_eq!(shares(&[3, 1, 0], 4), [2, 1, 1]);
        assert_eq!(shares(&[0, 1], 1), [0, 1]);
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn shares_are_even_whole_and_stable(owned in prop::collection::vec(0..20usize, 1..8), clusters in 0..60usize) {
            let first = shares(&owned, clusters);
            prop_assert_eq!(first.iter().sum::<usize>(), clusters);
            prop_assert!(first.iter().max().unwrap() - first.iter().min().unwrap() <= 1);
            prop_assert_eq!(shares(&first, clusters), first);
        }
    }
}
