//! Representative sets of matchings, by the rank-based approach (Cygan, Kratsch and Nederlof 2013).
//!
//! The *matchings connectivity matrix* has a row and a column for each perfect matching of the path ends, and a 1
//! where the two form a single cycle. If a matching's row is a sum over GF(2) of rows that are already kept, then
//! whatever completes it to a Hamiltonian cycle also completes one of those, so it can be dropped. For 2k ends the
//! matrix has rank 2^(k-1), and a known set of that many columns is a basis.

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::MAX_BAG;

/// The most ends that a [`Matching`] holds.
const MAX_ENDS: usize = 16;

/// The most rows of the matrix that are cached.
const MAX_CACHED: usize = 1 << 17;

/// For each end, in four bits, the number of the end at the other end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Matching(u64);

impl Matching {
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

    /// This matching's row of the matrix, restricted to the basis columns. A basis matching pairs the last end with
    /// one of the two ends before it. The other of those two is then the last end of a smaller basis matching.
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

/// Keeps each matching whose row is independent of those kept before, by Gaussian elimination.
///
/// Above [`MAX_ENDS`] it only drops duplicates, since so wide a table fits in memory only if it is far from full rank.
#[derive(Debug)]
pub(super) struct RankReducer {
    ends: usize,
    /// The number of the end at each place.
    numbers: [u8; MAX_BAG],
    /// The rows kept, reduced. The pivot of a row is its lowest bit, which is clear in every later row.
    kept: Vec<u128>,
    cache: FxHashMap<Matching, u128>,
    seen: FxHashSet<Box<[u8]>>,
}

impl RankReducer {
    pub fn new() -> Self {
        Self {
            ends: 0,
            numbers: [0; MAX_BAG],
            kept: Vec::new(),
            cache: FxHashMap::default(),
            seen: FxHashSet::default(),
        }
    }

    /// Starts a new group, whose path ends are at these places.
    #[inline]
    pub fn restart(&mut self, ends: &[u8]) {
        self.ends = ends.len();
        ends.iter().zip(0..).for_each(|(&place, number)| self.numbers[usize::from(place)] = number);
        self.kept.clear();
        if !self.seen.is_empty() {
            self.seen = FxHashSet::default();
        }
        if self.cache.len() > MAX_CACHED {
            self.cache.clear();
        }
    }

    /// Whether the rows kept have full rank, so that no later matching can be kept.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.ends <= MAX_ENDS && self.kept.len() == rank(self.ends)
    }

    /// Offers the matching in which each end is paired with the place in `mates`, and returns whether it is kept.
    #[inline]
    pub fn keeps(&mut self, mates: &[u8]) -> bool {
        let ends = self.ends;
        if ends > MAX_ENDS {
            return !self.seen.contains(mates) && self.seen.insert(mates.into());
        }
        let number = |place: u8| u64::from(self.numbers[usize::from(place) % MAX_BAG]);
        let matching = Matching(mates.iter().rev().fold(0, |later, &mate| later << 4 | number(mate)));
        let row = *self.cache.entry(matching).or_insert_with(|| matching.row(ends));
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

    fn all_matchings(ends: &[usize]) -> Vec<Matching> {
        let [first, rest @ ..] = ends else { return vec![Matching::default()] };
        let with = |&mate: &usize| {
            let others: Vec<_> = rest.iter().copied().filter(|&end| end != mate).collect();
            all_matchings(&others).into_iter().map(move |matching| matching.with_pair(*first, mate))
        };
        rest.iter().flat_map(with).collect()
    }

    fn close_one_cycle(a: Matching, b: Matching, ends: usize) -> bool {
        let round = std::iter::successors(Some(0), |&end| Some(b.mate(a.mate(end))).filter(|&next| next != 0));
        2 * round.count() == ends
    }

    #[test]
    fn what_closes_a_matching_closes_one_that_is_kept() {
        let (mut rng, mut reducer) = (fastrand::Rng::with_seed(1), RankReducer::new());
        for ends in [2, 4, 6, 8, 10] {
            let mut all = all_matchings(&Vec::from_iter(0..ends));
            for count in (1..40).chain([all.len()]) {
                rng.shuffle(&mut all);
                let offered = &all[..count.min(all.len())];
                reducer.restart(&Vec::from_iter(0..ends as u8));
                let mates = |matching: Matching| Vec::from_iter((0..ends).map(|end| matching.mate(end) as u8));
                let kept: Vec<_> =
                    offered.iter().copied().filter(|&matching| reducer.keeps(&mates(matching))).collect();
                for &other in &all {
                    let closes = |some: &[Matching]| some.iter().any(|&own| close_one_cycle(own, other, ends));
                    assert_eq!(closes(&kept), closes(offered));
                }
            }
            assert!(reducer.is_full());
        }
    }
}
