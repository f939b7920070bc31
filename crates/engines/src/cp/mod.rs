//! Constraint propagation and backtracking, for a Hamiltonian cycle of a [`Circuit`].
//!
//! The variables are a position for each vertex and a Boolean for each edge. The search branches on edges, both ways,
//! and its restarts come ever later, so it is complete. Each propagator removes only what no cycle uses, so leaving
//! one out at a node costs time and never an answer: the edge store alone makes a full assignment a cycle.

mod branching;
mod connectivity;
mod cover;
mod domains;
pub mod engine;
mod images;
mod positions;
mod reach;
mod router;
mod steps;
mod store;
mod tours;

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::luby::luby;

use branching::Branching;
use connectivity::Connectivity;
use cover::Cover;
use images::Images;
use positions::Positions;
pub use reach::Reach;
pub use router::Router;
use steps::Steps;
use store::{Conflict, Edge, Store};
pub use tours::{Finder, Finding, Space, each_tour, with_clues};

/// The failures in the shortest run between two restarts.
const LUBY_UNIT: u64 = 32;

/// The work that a node counts for, beside its revisions of steps.
const WORK_PER_NODE: u64 = 32;

/// A Hamiltonian cycle through the forced edges, or `None` if there is none. The edges of `guide` are tried first.
///
/// It takes a bit for each pair of vertices.
pub fn search(
    circuit: &Circuit,
    guide: &[(Vertex, Vertex)],
    rng: Rng,
    stop: &Stop,
) -> Result<Option<Vec<Vertex>>, Stopped> {
    stop.check()?;
    let Ok(mut search) = Search::new(circuit, rng, stop) else { return Ok(None) };
    search.branching.guide(&search.store, guide);
    let run = search.explore(u64::MAX, &mut |_| ControlFlow::Break(()))?;
    Ok((run == Run::Broken).then(|| search.store.cycle()))
}

/// Looks at a Hamiltonian cycle. To go on, it says whether the search must from now on not restart, which would bring
/// it to that cycle again.
type Leaf<'a> = dyn FnMut(Vec<Vertex>) -> ControlFlow<(), bool> + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Run {
    /// A leaf ended the search.
    Broken,
    Exhausted,
    /// The failures or the work allowed are spent. What was settled before any decision stays.
    Cut,
}

/// Why propagation ended early.
enum Break {
    Conflict(Conflict),
    Stopped(Stopped),
}

impl From<Conflict> for Break {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<Stopped> for Break {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

struct Search<'a> {
    store: Store<'a>,
    /// Only on a graph with two colours.
    cover: Option<Cover>,
    connectivity: Connectivity,
    positions: Positions,
    /// With clues, these take the place of the positions.
    steps: Option<Steps>,
    images: Option<Images>,
    branching: Branching,
    runs: u64,
    nodes: u64,
    is_exhausted: bool,
    stop: &'a Stop,
}

/// An edge that was taken by choice, with the lengths of the trails before it.
#[derive(Clone, Copy)]
struct Decision {
    edge: Edge,
    edges: usize,
    words: usize,
}

impl<'a> Search<'a> {
    fn new(circuit: &'a Circuit, rng: Rng, stop: &'a Stop) -> Result<Self, Conflict> {
        let store = Store::new(circuit)?;
        Ok(Self {
            branching: Branching::new(&store, rng),
            cover: circuit.colours.is_some().then(|| Cover::new(&circuit.graph)),
            connectivity: Connectivity::default(),
            positions: Positions::default(),
            steps: None,
            images: None,
            runs: 0,
            nodes: 0,
            is_exhausted: false,
            store,
            stop,
        })
    }

    fn work(&self) -> u64 {
        WORK_PER_NODE * self.nodes + self.steps.as_ref().map_or(0, |steps| steps.work)
    }

    /// Runs and restarts for about `work` more units.
    fn explore(&mut self, work: u64, leaf: &mut Leaf) -> Result<Run, Stopped> {
        let limit = self.work().saturating_add(work);
        while !self.is_exhausted {
            self.runs += 1;
            match self.run(LUBY_UNIT * luby(self.runs), limit, leaf)? {
                Run::Broken => return Ok(Run::Broken),
                Run::Exhausted => self.is_exhausted = true,
                Run::Cut => self.branching.restart(),
            }
            if !self.is_exhausted && self.work() >= limit {
                return Ok(Run::Cut);
            }
        }
        Ok(Run::Exhausted)
    }

    fn run(&mut self, mut failures: u64, work_limit: u64, leaf: &mut Leaf) -> Result<Run, Stopped> {
        let mut decisions: Vec<Decision> = Vec::new();
        let mut made = Ok(());
        loop {
            self.stop.check()?;
            self.nodes += 1;
            match made.map_err(Break::from).and_then(|()| self.propagate()) {
                Ok(()) => {
                    let (taken, needed) = (self.store.taken(), self.store.graph.len());
                    if self.nodes.is_multiple_of(64) {
                        self.stop.report("choosing moves", taken as u64, Some(needed as u64));
                    }
                    if (failures == 0 || self.work() >= work_limit) && taken < needed {
                        self.branching.remember(&self.store);
                        decisions.first().into_iter().for_each(|&first| self.undo(first));
                        return Ok(Run::Cut);
                    }
                    let domains = self.steps.as_ref().map(|steps| &steps.domains);
                    if let Some(edge) = self.branching.choose(&self.store, domains) {
                        let (edges, words) = (self.store.trail().len(), domains.map_or(0, |all| all.trail_len()));
                        decisions.push(Decision { edge, edges, words });
                        made = self.store.take(edge);
                        continue;
                    }
                    match leaf(self.store.cycle()) {
                        ControlFlow::Break(()) => return Ok(Run::Broken),
                        ControlFlow::Continue(true) => failures = u64::MAX,
                        ControlFlow::Continue(false) => {}
                    }
                }
                Err(Break::Conflict(conflict)) => self.branching.blame(conflict),
                Err(Break::Stopped(stopped)) => return Err(stopped),
            }
            let Some(decision) = decisions.pop() else { return Ok(Run::Exhausted) };
            failures = failures.saturating_sub(1);
            self.undo(decision);
            made = self.store.strike(decision.edge);
        }
    }

    /// Runs the rules that look at one square or one step at a time, until none has more to say.
    fn deduce(&mut self) -> Result<(), Break> {
        loop {
            self.store.propagate()?;
            if let Some(steps) = &mut self.steps {
                steps.propagate(&mut self.store, self.stop)?;
            }
            let settled = self.store.trail().len();
            if let Some(images) = &mut self.images {
                images.propagate(&mut self.store)?;
            }
            if self.store.trail().len() == settled {
                return Ok(());
            }
        }
    }

    /// Runs the propagators, cheapest first, until none has more to say.
    fn propagate(&mut self) -> Result<(), Break> {
        loop {
            self.deduce()?;
            if let Some(cover) = &mut self.cover {
                cover.restore(&self.store, self.stop)?;
            }
            self.connectivity.check(&self.store)?;
            let settled = self.store.trail().len();
            if self.steps.is_none() {
                self.positions.propagate(&mut self.store, self.stop)?;
            }
            if self.store.trail().len() == settled {
                return Ok(());
            }
        }
    }

    fn undo(&mut self, Decision { edges, words, .. }: Decision) {
        self.store.undo(edges);
        self.cover.iter_mut().for_each(|cover| cover.rewind(edges));
        self.images.iter_mut().for_each(|images| images.rewind(edges));
        self.steps.iter_mut().for_each(|steps| steps.undo(edges, words));
    }
}
