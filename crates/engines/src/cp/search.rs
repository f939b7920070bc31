//! Depth-first search with binary branching and restarts. A left branch makes a decision true, and a right
//! branch makes it false. No nogoods are recorded, so a restart keeps only what was fixed at the root.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_stop::{Counter, Stop, Stopped};

use super::branching::Branching;
use super::edges::{Conflict, Interrupt};
use super::propagation::{Checkpoint, Decision, Propagation};
use super::step_branching::StepBranching;
use crate::luby::luby;

/// The number of failures between two restarts is this times the next term of the Luby sequence.
const RESTART_UNIT: u64 = 32;

/// A step variable with more values than this is branched on only once every edge is fixed.
const MAX_BRANCHING_DOMAIN: u32 = 12;

/// The work that a node counts for, apart from its revisions of step domains.
const WORK_PER_NODE: u64 = 32;

/// What the search counts.
pub(super) const COUNTERS: [Counter; 3] = [Counter::Nodes, Counter::Backtracks, Counter::Restarts];

/// Receives each full assignment. It breaks to end the search. It continues with `true` to turn restarts off, since a
/// restart would find that one again.
type OnLeaf<'a> = dyn FnMut(&Propagation) -> ControlFlow<(), bool> + 'a;

/// Why the search returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchEnd {
    /// The receiver of an assignment ended it.
    Satisfied,
    /// The whole tree has been searched.
    Exhausted,
    /// It has used up its failures or its work budget, and is back at the root.
    Cutoff,
}

pub(super) struct TreeSearch<'a> {
    pub state: Propagation<'a>,
    pub branching: Branching,
    pub step_branching: StepBranching,
    /// Whether the runs grow fourfold, and not by the Luby sequence. A refutation must fit in one run, so this makes
    /// those several times cheaper, but leaves a bad start in place for longer.
    pub expects_refutation: bool,
    runs: u64,
    nodes: u64,
    is_exhausted: bool,
    stop: &'a Stop,
}

impl<'a> TreeSearch<'a> {
    pub fn new(state: Propagation<'a>, rng: Rng, stop: &'a Stop) -> Self {
        let branching = Branching::new(state.edges.graph, rng);
        let step_branching = StepBranching::new(state.domains().map_or(0, |domains| domains.len()));
        Self {
            state,
            branching,
            step_branching,
            expects_refutation: false,
            runs: 0,
            nodes: 0,
            is_exhausted: false,
            stop,
        }
    }

    pub fn work(&self) -> u64 {
        WORK_PER_NODE * self.nodes + self.state.steps.as_ref().map_or(0, |steps| steps.work)
    }

    /// Searches and restarts for about `budget` more units of work.
    pub fn explore(&mut self, budget: u64, on_leaf: &mut OnLeaf) -> Result<SearchEnd, Stopped> {
        let work_limit = self.work().saturating_add(budget);
        COUNTERS.into_iter().for_each(|counter| self.stop.count(counter, 0));
        while !self.is_exhausted {
            self.runs += 1;
            let length =
                if self.expects_refutation { 4u64.saturating_pow(self.runs as u32 - 1) } else { luby(self.runs) };
            match self.run(RESTART_UNIT.saturating_mul(length), work_limit, on_leaf)? {
                SearchEnd::Satisfied => return Ok(SearchEnd::Satisfied),
                SearchEnd::Exhausted => self.is_exhausted = true,
                SearchEnd::Cutoff => {
                    self.branching.restart();
                    self.stop.count(Counter::Restarts, 1);
                }
            }
            if !self.is_exhausted && self.work() >= work_limit {
                return Ok(SearchEnd::Cutoff);
            }
        }
        Ok(SearchEnd::Exhausted)
    }

    /// One run, from the root to the next restart.
    fn run(&mut self, mut failures_left: u64, work_limit: u64, on_leaf: &mut OnLeaf) -> Result<SearchEnd, Stopped> {
        let mut decisions: Vec<(Decision, Checkpoint)> = Vec::new();
        let mut branched = Ok(());
        loop {
            self.stop.check()?;
            self.nodes += 1;
            self.stop.count(Counter::Nodes, 1);
            match branched.map_err(Interrupt::from).and_then(|()| self.state.propagate(self.stop)) {
                Ok(()) => {
                    let edges = &self.state.edges;
                    let (included, needed) = (edges.included_count(), edges.graph.len());
                    if self.nodes.is_multiple_of(64) {
                        self.stop.report("choosing moves", included as u64, Some(needed as u64));
                    }
                    if (failures_left == 0 || self.work() >= work_limit) && included < needed {
                        self.branching.save_phases(edges);
                        self.state.domains().into_iter().for_each(|domains| self.step_branching.save_phases(domains));
                        decisions.first().into_iter().for_each(|&(_, root)| self.state.backtrack(root));
                        return Ok(SearchEnd::Cutoff);
                    }
                    if let Some(decision) = self.choose() {
                        decisions.push((decision, self.state.checkpoint()));
                        branched = self.state.assume(decision, true);
                        continue;
                    }
                    match on_leaf(&self.state) {
                        ControlFlow::Break(()) => return Ok(SearchEnd::Satisfied),
                        ControlFlow::Continue(true) => failures_left = u64::MAX,
                        ControlFlow::Continue(false) => {}
                    }
                }
                Err(Interrupt::Conflict(conflict)) => self.on_conflict(conflict, decisions.last().map(|last| last.0)),
                Err(Interrupt::Stopped(stopped)) => return Err(stopped),
            }
            let Some((decision, checkpoint)) = decisions.pop() else { return Ok(SearchEnd::Exhausted) };
            failures_left = failures_left.saturating_sub(1);
            self.stop.count(Counter::Backtracks, 1);
            self.state.backtrack(checkpoint);
            branched = self.state.assume(decision, false);
        }
    }

    /// The next decision, unless every variable is fixed.
    fn choose(&mut self) -> Option<Decision> {
        let domains = self.state.domains();
        let mut on_step = |max_size| self.step_branching.choose(domains?, max_size).map(Decision::Step);
        on_step(MAX_BRANCHING_DOMAIN)
            .or_else(|| self.branching.choose(&self.state.edges, domains).map(Decision::Edge))
            .or_else(|| on_step(u32::MAX))
    }

    fn on_conflict(&mut self, conflict: Conflict, latest: Option<Decision>) {
        self.branching.on_conflict(conflict);
        if let Some(Decision::Step(placement)) = latest {
            self.step_branching.on_conflict(conflict, placement);
        }
    }
}
