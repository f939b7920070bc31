//! Pairings of the ends of paths, and which of them a table needs.
//!
//! Write down, for a pairing, which other pairings close it into one cycle. If that row is the sum modulo 2 of the
//! rows of pairings already kept, whatever closes it closes one of those too, so it can go. For 2k ends the rows have
//! rank 2^(k-1), and as many known columns are a basis. This is the rank-based method of Cygan, Kratsch and Nederlof.

use rustc_hash::FxHashMap;

/// The most ends that a [`Pairing`] holds.
pub(crate) const MAX_ENDS: usize = 16;

/// The most rows that are remembered.
const REMEMBERED: usize = 1 << 17;

/// For each end, in four bits, the number of the end at the other end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pairing(u64);

impl Pairing {
    #[inline]
    pub fn mate(self, end: usize) -> usize {
        (self.0 >> (4 * end) & 15) as usize
    }

    #[inline]
    pub fn with_mate(self, end: usize, mate: usize) -> Self {
        Self(self.0 & !(15 << (4 * end)) | (mate as u64) << (4 * end))
    }

    pub fn with_pair(self, a: usize, b: usize) -> Self {
        self.with_mate(a, b).with_mate(b, a)
    }

    /// Which pairings of the basis close this one into one cycle. Those pair the last end with one of the two before
    /// it, and go on in the same way with the other of the two as the last.
    fn row(self, ends: usize) -> u128 {
        if ends <= 2 {
            return 1;
        }
        let last = ends - 1;
        let half = |partner: usize, other: usize| {
            if self.mate(last) == partner {
                return 0;
            }
            let rest = self.with_pair(self.mate(last), self.mate(partner));
            rest.with_pair(last - 2, rest.mate(other)).row(ends - 2)
        };
        half(last - 1, last - 2) | half(last - 2, last - 1) << rank(ends - 2)
    }
}

fn rank(ends: usize) -> usize {
    1 << (ends / 2).saturating_sub(1)
}

/// Lets through the pairings of some ends that are independent of those let through before.
#[derive(Debug, Default)]
pub(crate) struct Sieve {
    ends: usize,
    /// None of these has the lowest bit of an earlier one.
    kept: Vec<u128>,
    rows: FxHashMap<Pairing, u128>,
}

impl Sieve {
    pub fn restart(&mut self, ends: usize) {
        self.ends = ends;
        self.kept.clear();
        if self.rows.len() > REMEMBERED {
            self.rows.clear();
        }
    }

    /// Whether nothing more can pass.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.kept.len() == rank(self.ends)
    }

    #[inline]
    pub fn admits(&mut self, pairing: Pairing) -> bool {
        let ends = self.ends;
        let row =
            if ends <= 4 { pairing.row(ends) } else { *self.rows.entry(pairing).or_insert_with(|| pairing.row(ends)) };
        let rest = self
            .kept
            .iter()
            .fold(row, |row, kept| if row & kept & kept.wrapping_neg() == 0 { row } else { row ^ kept });
        self.kept.extend((rest != 0).then_some(rest));
        rest != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_pairings(ends: &[usize]) -> Vec<Pairing> {
        let [first, rest @ ..] = ends else { return vec![Pairing::default()] };
        let with = |&mate: &usize| {
            let others: Vec<_> = rest.iter().copied().filter(|&end| end != mate).collect();
            all_pairings(&others).into_iter().map(move |pairing| pairing.with_pair(*first, mate))
        };
        rest.iter().flat_map(with).collect()
    }

    fn close_one_cycle(a: Pairing, b: Pairing, ends: usize) -> bool {
        let round = std::iter::successors(Some(0), |&end| Some(b.mate(a.mate(end))).filter(|&next| next != 0));
        2 * round.count() == ends
    }

    #[test]
    fn what_closes_a_pairing_closes_one_that_is_kept() {
        let (mut rng, mut sieve) = (fastrand::Rng::with_seed(1), Sieve::default());
        for ends in [2, 4, 6, 8, 10] {
            let mut all = all_pairings(&Vec::from_iter(0..ends));
            for count in (1..40).chain([all.len()]) {
                rng.shuffle(&mut all);
                let offered = &all[..count.min(all.len())];
                sieve.restart(ends);
                let kept: Vec<_> = offered.iter().copied().filter(|&pairing| sieve.admits(pairing)).collect();
                for &other in &all {
                    let closes = |some: &[Pairing]| some.iter().any(|&own| close_one_cycle(own, other, ends));
                    assert_eq!(closes(&kept), closes(offered));
                }
            }
            assert!(sieve.is_full());
        }
    }
}
