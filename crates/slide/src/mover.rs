//! The moves of a position, found on bit masks of the floor.

use crate::Metric;
use crate::layout::{Layout, NOWHERE, SpotId};

/// The spot that a piece leaves, and the one that it takes.
pub(crate) type Hop = [SpotId; 2];

pub(crate) trait Mover {
    /// Appends every move of the pieces on these spots, always in the same order.
    fn hops(&mut self, taken: &[SpotId], hops: &mut Vec<Hop>);
}

pub(crate) fn mover(layout: &Layout, metric: Metric) -> Box<dyn Mover> {
    if layout.spots.iter().all(|spot| spot.cover[1..] == [0; 3]) {
        Box::new(Masks::<1>::new(layout, metric))
    } else {
        Box::new(Masks::<4>::new(layout, metric))
    }
}

/// Four steps from one spot, which are tested together without a branch.
struct Fan<const N: usize> {
    covers: [[u64; N]; 4],
    to: [SpotId; 4],
    /// A bit for each step that stays on the floor.
    exist: u32,
}

impl<const N: usize> Fan<N> {
    #[inline]
    fn open(&self, others: [u64; N]) -> u32 {
        let is_free = |step: usize| (0..N).fold(0, |hit, word| hit | self.covers[step][word] & others[word]) == 0;
        (0..4).fold(0, |open, step| open | u32::from(is_free(step)) << step) & self.exist
    }
}

struct Masks<const N: usize> {
    metric: Metric,
    covers: Vec<[u64; N]>,
    /// `spread` for each spot. Only a leaper has more than one.
    fans: Vec<Fan<N>>,
    spread: usize,
    /// The flood that last reached each spot.
    reached: Vec<u64>,
    flood: u64,
}

fn each_bit(mut bits: u32, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize % 4);
        bits &= bits - 1;
    }
}

impl<const N: usize> Masks<N> {
    fn new(layout: &Layout, metric: Metric) -> Self {
        let covers: Vec<[u64; N]> =
            layout.spots.iter().map(|spot| std::array::from_fn(|word| spot.cover[word])).collect();
        let spread = layout.spots.iter().map(|spot| spot.links.len().div_ceil(4)).max().unwrap_or(0).max(1);
        let fan = |links: &[SpotId], index: usize| {
            let to = [0, 1, 2, 3].map(|step| links.get(4 * index + step).copied().unwrap_or(NOWHERE));
            let exist = (0..4).map(|step| u32::from(to[step] != NOWHERE) << step).sum();
            Fan { covers: to.map(|spot| covers.get(spot as usize).copied().unwrap_or([0; N])), to, exist }
        };
        let fans = layout.spots.iter().flat_map(|spot| (0..spread).map(|index| fan(&spot.links, index))).collect();
        Self { metric, reached: vec![0; covers.len()], covers, fans, spread, flood: 0 }
    }

    /// Every spot that the piece can reach while the others stand still.
    #[inline]
    fn roam(&mut self, from: SpotId, mut open: u32, others: [u64; N], hops: &mut Vec<Hop>) {
        self.flood += 1;
        self.reached[from as usize] = self.flood;
        let (mut fan, mut next) = (&self.fans[from as usize], hops.len());
        loop {
            each_bit(open, |step| {
                if std::mem::replace(&mut self.reached[fan.to[step] as usize], self.flood) != self.flood {
                    hops.push([from, fan.to[step]]);
                }
            });
            let Some(&[_, at]) = hops.get(next) else { return };
            (fan, next) = (&self.fans[at as usize], next + 1);
            open = fan.open(others);
        }
    }
}

impl<const N: usize> Mover for Masks<N> {
    fn hops(&mut self, taken: &[SpotId], hops: &mut Vec<Hop>) {
        let flip = |cells: [u64; N], cover: &[u64; N]| std::array::from_fn(|word| cells[word] ^ cover[word]);
        let all = taken.iter().fold([0; N], |all, &spot| flip(all, &self.covers[spot as usize]));
        for &from in taken {
            let others = flip(all, &self.covers[from as usize]);
            for index in from as usize * self.spread..(from as usize + 1) * self.spread {
                let open = self.fans[index].open(others);
                match self.metric {
                    _ if open == 0 => {}
                    Metric::Moves => self.roam(from, open, others, hops),
                    Metric::Steps => each_bit(open, |step| hops.push([from, self.fans[index].to[step]])),
                    Metric::Slides => each_bit(open, |step| {
                        let mut at = from as usize;
                        while self.fans[at].open(others) >> step & 1 == 1 {
                            at = self.fans[at].to[step] as usize;
                            hops.push([from, at as SpotId]);
                        }
                    }),
                }
            }
        }
    }
}
