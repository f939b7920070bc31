//! What a search for magic tours reports to: it counts the nodes, deals subtrees to shards, and verifies numberings.

use std::ops::ControlFlow;

use ktour_problem::{Problem, Square};
use ktour_stop::{Counter, Shard, Stop, Stopped};
use ktour_verify::Tour;

/// The nodes between two polls of the stop condition.
const POLL_INTERVAL: u64 = 1 << 12;

/// Why a search ends before it is complete.
#[derive(Debug, thiserror::Error)]
#[error("the search was cut off")]
pub(super) enum Cutoff {
    /// No more tours are wanted.
    Enough,
    OutOfWork,
    Stopped(#[from] Stopped),
}

pub(super) struct Visitor<'a> {
    problem: &'a Problem,
    shard: Shard,
    /// The subtrees that have been dealt.
    dealt: usize,
    nodes: u64,
    budget: u64,
    stop: &'a Stop,
    visit: &'a mut dyn FnMut(&[Square]) -> ControlFlow<()>,
}

impl<'a> Visitor<'a> {
    /// A node counts for one unit of the `budget`.
    pub fn new(
        problem: &'a Problem,
        shard: Shard,
        budget: u64,
        stop: &'a Stop,
        visit: &'a mut dyn FnMut(&[Square]) -> ControlFlow<()>,
    ) -> Self {
        Self { problem, shard, dealt: 0, nodes: 0, budget, stop, visit }
    }

    #[inline]
    pub fn count_node(&mut self) -> Result<(), Cutoff> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(POLL_INTERVAL) {
            return Ok(());
        }
        self.stop.count(Counter::Nodes, POLL_INTERVAL);
        if self.nodes > self.budget { Err(Cutoff::OutOfWork) } else { Ok(self.stop.check()?) }
    }

    /// Deals the next subtree, and says whether it falls to this shard.
    pub fn is_own_subtree(&mut self) -> bool {
        self.dealt += 1;
        (self.dealt - 1) % self.shard.count() + 1 == self.shard.number()
    }

    /// Passes a numbering on, if it keeps every rule.
    pub fn offer(&mut self, squares: &[Square]) -> Result<(), Cutoff> {
        let is_tour = Tour::verify(self.problem, squares.iter().copied()).is_ok();
        if is_tour && (self.visit)(squares).is_break() { Err(Cutoff::Enough) } else { Ok(()) }
    }
}
