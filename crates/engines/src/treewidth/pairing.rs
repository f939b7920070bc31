//! Pairings of the ends of paths, and which of them a table needs.
//!
//! Write down, for a pairing, which other pairings close it into one cycle. If that row is the sum modulo 2 of the
//! rows of pairings already kept, whatever closes it closes one of those too, so it can go. For 2k ends the rows have
//! rank 2^(k-1), and as many known columns are a basis. This is the rank-based method of Cygan, Kratsch and Nederlof.

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::PLACES;

/// The most ends that a [`Pairing`] holds.
const MAX_ENDS: usize = 16;

/// The most rows that are remembered.
const REMEMBERED: usize = 1 << 17;

/// For each end, in four bits, the number of the end at the other end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Pairing(u64);

impl Pairing {
    #[inline]
    fn mate(self, end: usize) -> usize {
        (self.0 >> (4 * end) & 15) as usize
    }

    #[inline]
    fn with_mate(self, end: usize, mate: usize) -> Self {
        Self(self.0 & !(15 << (4 * end)) | (mate as u64) << (4 * end))
    }

    fn with_pair(self, a: usize, b: usize) -> Self {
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

/// Lets through the pairings of some ends that are independent of those let through before. Past [`MAX_ENDS`] it lets
/// through all that are new: a table that wide fits in memory only if it has far fewer rows than the rank.
#[derive(Debug)]
pub(crate) struct Sieve {
    ends: usize,
    /// The number of the end at each place.
    numbers: [u8; PLACES],
    /// None of these has the lowest bit of an earlier one.
    kept: Vec<u128>,
    rows: FxHashMap<Pairing, u128>,
    seen: FxHashSet<Box<[u8]>>,
}

impl Sieve {
    pub fn new() -> Self {
        Self { ends: 0, numbers: [0; PLACES], kept: Vec::new(), rows: FxHashMap::default(), seen: FxHashSet::default() }
    }

    /// Begins anew, with ends at these places.
    #[inline]
    pub fn restart(&mut self, ends: &[u8]) {
        self.ends = ends.len();
        ends.iter().zip(0..).for_each(|(&place, number)| self.numbers[usize::from(place)] = number);
        self.kept.clear();
        if !self.seen.is_empty() {
            self.seen = FxHashSet::default();
        }
        if self.rows.len() > REMEMBERED {
            self.rows.clear();
        }
    }

    /// Whether nothing more can pass.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.ends <= MAX_ENDS && self.kept.len() == rank(self.ends)
    }

    /// `mates` has the place of each end's mate.
    #[inline]
    pub fn admits(&mut self, mates: &[u8]) -> bool {
        let ends = self.ends;
        if ends > MAX_ENDS {
            return !self.seen.contains(mates) && self.seen.insert(mates.into());
        }
        let number = |place: u8| u64::from(self.numbers[usize::from(place) % PLACES]);
        let pairing = Pairing(mates.iter().rev().fold(0, |later, &mate| later << 4 | number(mate)));
        let row = *self.rows.entry(pairing).or_insert_with(|| pairing.row(ends));
        let reduce = |row, kept: &u128| if row & kept & kept.wrapping_neg() == 0 { row } else { row ^ kept };
        let rest = self.kept.iter().fold(row, reduce);
        if rest != 0 {
            self.kept.push(rest);
        }
        rest != 0
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.seen.len() * (self.ends + 32)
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
        let (mut rng, mut sieve) = (fastrand::Rng::with_seed(1), Sieve::new());
        for ends in [2, 4, 6, 8, 10] {
            let mut all = all_pairings(&Vec::from_iter(0..ends));
            for count in (1..40).chain([all.len()]) {
                rng.shuffle(&mut all);
                let offered = &all[..count.min(all.len())];
                sieve.restart(&Vec::from_iter(0..ends as u8));
                let mates = |pairing: Pairing| Vec::from_iter((0..ends).map(|end| pairing.mate(end) as u8));
                let kept: Vec<_> = offered.iter().copied().filter(|&pairing| sieve.admits(&mates(pairing))).collect();
                for &other in &all {
                    let closes = |some: &[Pairing]| some.iter().any(|&own| close_one_cycle(own, other, ends));
                    assert_eq!(closes(&kept), closes(offered));
                }
            }
            assert!(sieve.is_full());
        }
    }
}
