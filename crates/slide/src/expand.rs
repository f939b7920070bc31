//! The children of a level's positions, without most of those that the search is sure to have seen.

use std::ops::Range;

use crate::Metric;
use crate::bound::Bound;
use crate::layout::{Layout, NOWHERE, SpotId};
use crate::mover::{Hop, Mover, mover};
use crate::seen::hash;

/// The parent's number within its level, in two halves, and the move's among the parent's. On a floor of 256 cells
/// no position has 2^16 moves.
pub(crate) type Trace = [u16; 3];

/// Stands for the move that made a root, and makes no other needless.
const NO_HOP: Hop = Hop { from: NOWHERE, to: NOWHERE, swept: u64::MAX };

/// The positions at one depth, in the order they were found.
pub(crate) struct Level<'a> {
    pub keys: &'a [u64],
    /// The move that first made each. Roots have none.
    pub arrivals: &'a [Hop],
    pub depth: u32,
    /// Drop the children from which the bound allows no solution of at most this length.
    pub ceiling: Option<(&'a Bound, u32)>,
}

/// Children, in the order of their parents and moves.
pub(crate) struct Brood {
    pub keys: Vec<u64>,
    pub hashes: Vec<u64>,
    pub origins: Vec<(Trace, Hop)>,
    /// Whether the ceiling dropped any.
    pub pruned: bool,
}

/// Each thread has its own, which shares no cache line with another's.
#[repr(align(128))]
pub(crate) struct Expander<'a> {
    layout: &'a Layout,
    mover: Box<dyn Mover>,
    taken: Vec<SpotId>,
    /// The moves that are kept, and after them scratch space.
    kept: Vec<(Trace, Hop)>,
}

/// Whether `hop` after `last` leads to a position that was found before. It has no branch, as none could be predicted.
#[inline]
fn is_needless(last: Hop, hop: Hop) -> bool {
    let undoes = (hop.from == last.to) & (hop.to == last.from);
    // Moves that share no cell can be made in either order. Parents are expanded in the order they were found, and
    // their moves by rising spot, so the order that begins with the lower spot came first.
    let commutes = (hop.from < last.from) & (hop.swept & last.swept == 0);
    undoes | commutes
}

impl<'a> Expander<'a> {
    pub fn new(layout: &'a Layout, metric: Metric) -> Self {
        Self { layout, mover: mover(layout, metric), taken: Vec::new(), kept: Vec::new() }
    }

    pub fn expand(&mut self, level: &Level, parents: Range<usize>) -> Brood {
        let (layout, width) = (self.layout, self.layout.width);
        let (mut count, mut pruned) = (0, false);
        for number in parents {
            layout.unpack(&level.keys[number * width..][..width], &mut self.taken);
            let last = level.arrivals.get(number).copied().unwrap_or(NO_HOP);
            let hops = self.mover.hops(&self.taken, last.to);
            if self.kept.len() < count + hops.len() {
                self.kept.resize(count + hops.len(), Default::default());
            }
            let ceiling = level.ceiling.map(|(bound, most)| (bound, level.depth + 1 + bound.of(&self.taken), most));
            for (choice, &hop) in hops.iter().enumerate() {
                let is_needed = !is_needless(last, hop);
                let is_over = ceiling.is_some_and(|(bound, least, most)| {
                    least + bound.costs[hop.to as usize] - bound.costs[hop.from as usize] > most
                });
                pruned |= is_needed & is_over;
                self.kept[count] = ([number as u16, (number >> 16) as u16, choice as u16], hop);
                count += usize::from(is_needed & !is_over);
            }
        }
        let (origins, mut keys) = (self.kept[..count].to_vec(), vec![0; count * width]);
        let make = |(child, &([low, high, _], hop)): (&mut [u64], &(Trace, Hop))| {
            let parent = &level.keys[(usize::from(high) << 16 | usize::from(low)) * width..];
            for (word, (own, inherited)) in child.iter_mut().zip(parent).enumerate() {
                *own = inherited ^ layout.bits(hop.from, word) ^ layout.bits(hop.to, word);
            }
            hash(child)
        };
        let hashes = keys.chunks_exact_mut(width).zip(&origins).map(make).collect();
        Brood { keys, hashes, origins, pruned }
    }
}
