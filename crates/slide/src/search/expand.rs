//! Node expansion, with move pruning: it skips most of the children that the search is sure to have reached already.

use std::ops::Range;

use super::bound::{Estimate, LowerBound};
use super::encoding::{NOWHERE, PlacementId, StateEncoding};
use super::movegen::{MoveGenerator, PackedMove, move_generator};
use super::table::hash;
use crate::puzzle::Metric;

/// How a position was reached: the low and the high half of its parent's index within that level, and the index of the
/// move among the parent's moves. On a floor of 256 cells, no position has 2^16 moves.
pub(super) type ParentLink = [u16; 3];

/// Stands for the move that led to a root. It makes no other move redundant.
const NO_MOVE: PackedMove = PackedMove { from: NOWHERE, to: NOWHERE, swept: u64::MAX };

/// The positions at one depth, in the order they were found.
pub(super) struct Level<'a> {
    pub keys: &'a [u64],
    /// The move that first led to each position. It is empty on the level of the roots.
    pub arrivals: &'a [PackedMove],
    pub depth: u32,
    /// Drop the children from which the bound allows no solution of at most this length.
    pub threshold: Option<(&'a LowerBound, u32)>,
}

/// Children, in the order of their parents and moves.
pub(super) struct Children {
    pub keys: Vec<u64>,
    pub hashes: Vec<u64>,
    pub origins: Vec<(ParentLink, PackedMove)>,
    /// Whether the threshold dropped any.
    pub pruned: bool,
}

/// The buffers of one thread. The alignment keeps two of them out of the same cache line.
#[repr(align(128))]
pub(super) struct Expander<'a> {
    encoding: &'a StateEncoding,
    generator: Box<dyn MoveGenerator>,
    taken: Vec<PlacementId>,
    estimate: Estimate,
    /// The moves that are kept, and after them scratch space.
    kept: Vec<(ParentLink, PackedMove)>,
}

/// Whether `mv` after `last` leads to a position that is known already. A branch here would be mispredicted.
#[inline]
fn is_redundant(last: PackedMove, mv: PackedMove) -> bool {
    let undoes = (mv.from == last.to) & (mv.to == last.from);
    // Moves that share no cell can be made in either order. Parents are expanded in the order they were found, and
    // their moves by rising placement, so the order that begins with the lower placement came first.
    let commutes = (mv.from < last.from) & (mv.swept & last.swept == 0);
    undoes | commutes
}

impl<'a> Expander<'a> {
    pub fn new(encoding: &'a StateEncoding, metric: Metric) -> Self {
        Self {
            encoding,
            generator: move_generator(encoding, metric),
            taken: Vec::new(),
            estimate: Estimate::default(),
            kept: Vec::new(),
        }
    }

    pub fn expand(&mut self, level: &Level, parents: Range<usize>) -> Children {
        let (encoding, width) = (self.encoding, self.encoding.width);
        let (mut count, mut pruned) = (0, false);
        for number in parents {
            encoding.unpack(&level.keys[number * width..][..width], &mut self.taken);
            let last = level.arrivals.get(number).copied().unwrap_or(NO_MOVE);
            let moves = self.generator.moves(&self.taken, last.to);
            if self.kept.len() < count + moves.len() {
                self.kept.resize(count + moves.len(), Default::default());
            }
            level.threshold.iter().for_each(|(bound, _)| self.estimate.begin(bound, &self.taken));
            for (choice, &mv) in moves.iter().enumerate() {
                let is_needed = !is_redundant(last, mv);
                let is_over = level.threshold.is_some_and(|(bound, most)| {
                    is_needed
                        && (most <= level.depth
                            || self.estimate.exceeds(bound, &self.taken, mv, most - level.depth - 1))
                });
                pruned |= is_over;
                self.kept[count] = ([number as u16, (number >> 16) as u16, choice as u16], mv);
                count += usize::from(is_needed & !is_over);
            }
        }
        let (origins, mut keys) = (self.kept[..count].to_vec(), vec![0; count * width]);
        let make = |(child, &([low, high, _], mv)): (&mut [u64], &(ParentLink, PackedMove))| {
            let parent = &level.keys[(usize::from(high) << 16 | usize::from(low)) * width..];
            for (word, (own, inherited)) in child.iter_mut().zip(parent).enumerate() {
                *own = inherited ^ encoding.bits(mv.from, word) ^ encoding.bits(mv.to, word);
            }
            hash(child)
        };
        let hashes = keys.chunks_exact_mut(width).zip(&origins).map(make).collect();
        Children { keys, hashes, origins, pruned }
    }
}
