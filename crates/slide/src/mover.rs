//! The moves of a position, found on bit masks of the floor.

use crate::Metric;
use crate::layout::{Layout, NOWHERE, SpotId};

/// A move of one piece.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hop {
    pub from: SpotId,
    pub to: SpotId,
    /// The cells that it covers on some way there, ends included. On a large floor, cells share bits.
    pub swept: u64,
}

pub(crate) trait Mover: Send {
    /// Every move of the pieces on these spots, piece by piece, and always in the same order. A piece that has
    /// just come to `landed` along any path is left out, since it could have gone to each of its places at once.
    fn hops(&mut self, taken: &[SpotId], landed: SpotId) -> &[Hop];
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
    /// A step that leaves the floor leads to the spot itself.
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
    /// The fans that have an open step, and those steps.
    movable: Vec<(SpotId, u32, u32)>,
    /// Longer than any position needs, so that a move can be written first and counted only if it is legal.
    hops: Vec<Hop>,
}

fn sweep<const N: usize>(swept: u64, cover: &[u64; N]) -> u64 {
    cover.iter().fold(swept, |swept, word| swept | word)
}

impl<const N: usize> Masks<N> {
    fn new(layout: &Layout, metric: Metric) -> Self {
        let covers: Vec<[u64; N]> =
            layout.spots.iter().map(|spot| std::array::from_fn(|word| spot.cover[word])).collect();
        let spread = layout.spots.iter().map(|spot| spot.links.len().div_ceil(4)).max().unwrap_or(0).max(1);
        let fan = |spot: usize, index: usize| {
            let links = &layout.spots[spot].links;
            let links = [0, 1, 2, 3].map(|step| links.get(4 * index + step).copied().filter(|&to| to != NOWHERE));
            let exist = (0..4).map(|step| u32::from(links[step].is_some()) << step).sum();
            let to = links.map(|to| to.unwrap_or(spot as SpotId));
            Fan { covers: to.map(|spot| covers[spot as usize]), to, exist }
        };
        let fans = (0..covers.len() * spread).map(|index| fan(index / spread, index % spread)).collect();
        let pieces: usize = layout.classes.iter().map(|class| class.members.len()).sum();
        let most: usize = layout.classes.iter().map(|class| class.members.len() * class.spots.len()).sum();
        let (movable, hops) = (vec![(0, 0, 0); pieces * spread + 1], vec![Hop::default(); most + 1]);
        Self { metric, reached: vec![0; covers.len()], covers, fans, spread, flood: 0, movable, hops }
    }

    /// Adds to the `count` moves every spot that the piece can reach while the others stand still.
    #[inline]
    fn roam(&mut self, mut at: Hop, mut open: u32, others: [u64; N], mut count: usize) -> usize {
        self.flood += 1;
        let (flood, reached, hops) = (self.flood, &mut self.reached[..], &mut self.hops[..]);
        reached[at.from as usize] = flood;
        let (mut fan, mut next) = (&self.fans[at.from as usize], count);
        loop {
            // A spot that is not free now never is during this flood, so it may be marked too.
            for (step, to) in fan.to.into_iter().enumerate() {
                let is_new = std::mem::replace(&mut reached[to as usize], flood) != flood;
                hops[count] = Hop { from: at.from, to, swept: sweep(at.swept, &fan.covers[step]) };
                count += (open >> step & u32::from(is_new)) as usize;
            }
            if next == count {
                return count;
            }
            (at, next) = (hops[next], next + 1);
            fan = &self.fans[at.to as usize];
            open = fan.open(others);
        }
    }

    /// Adds to the `count` moves those that go on in the direction of each open step.
    #[inline]
    fn slide(&mut self, rest: Hop, open: u32, others: [u64; N], mut count: usize) -> usize {
        for step in (0..4).filter(|step| open >> step & 1 == 1) {
            let (mut at, mut fan) = (rest, &self.fans[rest.from as usize]);
            while fan.open(others) >> step & 1 == 1 {
                at = Hop { from: at.from, to: fan.to[step], swept: sweep(at.swept, &fan.covers[step]) };
                self.hops[count] = at;
                count += 1;
                fan = &self.fans[at.to as usize];
            }
        }
        count
    }
}

impl<const N: usize> Mover for Masks<N> {
    fn hops(&mut self, taken: &[SpotId], landed: SpotId) -> &[Hop] {
        let resting = if self.metric == Metric::Moves { landed } else { NOWHERE };
        let flip = |cells: [u64; N], cover: &[u64; N]| std::array::from_fn(|word| cells[word] ^ cover[word]);
        let all = taken.iter().fold([0; N], |all, &spot| flip(all, &self.covers[spot as usize]));
        let (mut movable, mut count) = (0, 0);
        for part in 0..self.spread {
            for &from in taken {
                let index = from as usize * self.spread + part;
                let open = self.fans[index].open(flip(all, &self.covers[from as usize]));
                self.movable[movable] = (from, index as u32, open);
                movable += usize::from((open != 0) & (from != resting));
            }
        }
        if self.spread > 1 {
            self.movable[..movable].sort_unstable();
        }
        for turn in 0..movable {
            let (from, index, open) = self.movable[turn];
            let cover = &self.covers[from as usize];
            let (others, rest) = (flip(all, cover), Hop { from, to: from, swept: sweep(0, cover) });
            match self.metric {
                Metric::Moves => count = self.roam(rest, open, others, count),
                Metric::Slides => count = self.slide(rest, open, others, count),
                Metric::Steps => {
                    let fan = &self.fans[index as usize];
                    for (step, to) in fan.to.into_iter().enumerate() {
                        self.hops[count] = Hop { from, to, swept: sweep(rest.swept, &fan.covers[step]) };
                        count += (open >> step & 1) as usize;
                    }
                }
            }
        }
        &self.hops[..count]
    }
}
