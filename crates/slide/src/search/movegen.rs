//! Move generation, on bit masks of the floor.

use super::encoding::{NOWHERE, PlacementId, StateEncoding};
use crate::puzzle::Metric;

/// A move of one piece.
#[derive(Clone, Copy, Default)]
pub(crate) struct PackedMove {
    pub from: PlacementId,
    pub to: PlacementId,
    /// The cells that the piece covers on one of its paths, ends included. On a large floor, cells share bits.
    pub swept: u64,
}

pub(crate) trait MoveGenerator: Send {
    /// Every move of the pieces that are on `taken`, piece by piece, and always in the same order.
    ///
    /// In [`Metric::Moves`], the piece that has just `landed` is left out, since two moves of it in a row are one move.
    fn moves(&mut self, taken: &[PlacementId], landed: PlacementId) -> &[PackedMove];
}

/// A generator whose masks have one word if the floor is small enough, and otherwise four.
pub(crate) fn move_generator(encoding: &StateEncoding, metric: Metric) -> Box<dyn MoveGenerator> {
    if encoding.placements.iter().all(|placement| placement.cover[1..] == [0; 3]) {
        Box::new(MaskGenerator::<1>::new(encoding, metric))
    } else {
        Box::new(MaskGenerator::<4>::new(encoding, metric))
    }
}

/// Four steps from one placement, which are tested together without a branch.
struct StepGroup<const N: usize> {
    covers: [[u64; N]; 4],
    /// A step that leaves the floor leads to the placement itself.
    to: [PlacementId; 4],
    /// A bit for each step that stays on the floor.
    exist: u32,
}

impl<const N: usize> StepGroup<N> {
    /// A bit for each step that stays on the floor and clear of the `others`.
    #[inline]
    fn open(&self, others: [u64; N]) -> u32 {
        let is_free = |step: usize| (0..N).fold(0, |hit, word| hit | self.covers[step][word] & others[word]) == 0;
        (0..4).fold(0, |open, step| open | u32::from(is_free(step)) << step) & self.exist
    }
}

struct MaskGenerator<const N: usize> {
    metric: Metric,
    covers: Vec<[u64; N]>,
    /// The steps from each placement, in `groups_each` groups. Only a leaper needs more than one.
    groups: Vec<StepGroup<N>>,
    groups_each: usize,
    /// For each placement, the number of the last flood fill that reached it.
    reached: Vec<u64>,
    flood: u64,
    /// The groups that have an open step, each as its placement, its index and those steps.
    movable: Vec<(PlacementId, u32, u32)>,
    /// Longer than any position needs, so that a move can be written first and counted only if it is legal.
    moves: Vec<PackedMove>,
}

fn sweep<const N: usize>(swept: u64, cover: &[u64; N]) -> u64 {
    cover.iter().fold(swept, |swept, word| swept | word)
}

impl<const N: usize> MaskGenerator<N> {
    fn new(encoding: &StateEncoding, metric: Metric) -> Self {
        let covers: Vec<[u64; N]> =
            encoding.placements.iter().map(|placement| std::array::from_fn(|word| placement.cover[word])).collect();
        let groups_each =
            encoding.placements.iter().map(|placement| placement.links.len().div_ceil(4)).max().unwrap_or(0).max(1);
        let group = |placement: usize, index: usize| {
            let links = &encoding.placements[placement].links;
            let links = [0, 1, 2, 3].map(|step| links.get(4 * index + step).copied().filter(|&to| to != NOWHERE));
            let exist = (0..4).map(|step| u32::from(links[step].is_some()) << step).sum();
            let to = links.map(|to| to.unwrap_or(placement as PlacementId));
            StepGroup { covers: to.map(|placement| covers[placement as usize]), to, exist }
        };
        let groups =
            (0..covers.len() * groups_each).map(|index| group(index / groups_each, index % groups_each)).collect();
        let pieces: usize = encoding.classes.iter().map(|class| class.members.len()).sum();
        let most: usize = encoding.classes.iter().map(|class| class.members.len() * class.placements.len()).sum();
        let (movable, moves) = (vec![(0, 0, 0); pieces * groups_each + 1], vec![PackedMove::default(); most + 1]);
        Self { metric, reached: vec![0; covers.len()], covers, groups, groups_each, flood: 0, movable, moves }
    }

    /// Appends a move to every placement that the piece can reach while the others stand still, and returns the new
    /// `count` of moves. The list of moves is also the queue of this flood fill.
    #[inline]
    fn flood_fill(&mut self, mut at: PackedMove, mut open: u32, others: [u64; N], mut count: usize) -> usize {
        self.flood += 1;
        let (flood, reached, moves) = (self.flood, &mut self.reached[..], &mut self.moves[..]);
        reached[at.from as usize] = flood;
        let (mut group, mut next) = (&self.groups[at.from as usize], count);
        loop {
            // A placement that is blocked stays so throughout this fill, so it may be marked too.
            for (step, to) in group.to.into_iter().enumerate() {
                let is_new = std::mem::replace(&mut reached[to as usize], flood) != flood;
                moves[count] = PackedMove { from: at.from, to, swept: sweep(at.swept, &group.covers[step]) };
                count += (open >> step & u32::from(is_new)) as usize;
            }
            if next == count {
                return count;
            }
            (at, next) = (moves[next], next + 1);
            group = &self.groups[at.to as usize];
            open = group.open(others);
        }
    }

    /// Appends the straight moves in the direction of each open step, and returns the new `count` of moves.
    #[inline]
    fn slide(&mut self, rest: PackedMove, open: u32, others: [u64; N], mut count: usize) -> usize {
        for step in (0..4).filter(|step| open >> step & 1 == 1) {
            let (mut at, mut group) = (rest, &self.groups[rest.from as usize]);
            while group.open(others) >> step & 1 == 1 {
                at = PackedMove { from: at.from, to: group.to[step], swept: sweep(at.swept, &group.covers[step]) };
                self.moves[count] = at;
                count += 1;
                group = &self.groups[at.to as usize];
            }
        }
        count
    }
}

impl<const N: usize> MoveGenerator for MaskGenerator<N> {
    fn moves(&mut self, taken: &[PlacementId], landed: PlacementId) -> &[PackedMove] {
        let resting = if self.metric == Metric::Moves { landed } else { NOWHERE };
        let flip = |cells: [u64; N], cover: &[u64; N]| std::array::from_fn(|word| cells[word] ^ cover[word]);
        let all = taken.iter().fold([0; N], |all, &placement| flip(all, &self.covers[placement as usize]));
        let (mut movable, mut count) = (0, 0);
        for part in 0..self.groups_each {
            for &from in taken {
                let index = from as usize * self.groups_each + part;
                let open = self.groups[index].open(flip(all, &self.covers[from as usize]));
                self.movable[movable] = (from, index as u32, open);
                movable += usize::from((open != 0) & (from != resting));
            }
        }
        if self.groups_each > 1 {
            self.movable[..movable].sort_unstable();
        }
        for turn in 0..movable {
            let (from, index, open) = self.movable[turn];
            let cover = &self.covers[from as usize];
            let (others, rest) = (flip(all, cover), PackedMove { from, to: from, swept: sweep(0, cover) });
            match self.metric {
                Metric::Moves => count = self.flood_fill(rest, open, others, count),
                Metric::Slides => count = self.slide(rest, open, others, count),
                Metric::Steps => {
                    let group = &self.groups[index as usize];
                    for (step, to) in group.to.into_iter().enumerate() {
                        self.moves[count] = PackedMove { from, to, swept: sweep(rest.swept, &group.covers[step]) };
                        count += (open >> step & 1) as usize;
                    }
                }
            }
        }
        &self.moves[..count]
    }
}
