//! Large neighbourhood search, which is how repair goes on in a portfolio.
//!
//! It works in rounds. A round makes more flips, and then gives each subtour that is left to a SAT solver, in a window
//! of the vertices around it. Each round has twice the work budget of the one before. A window can join subtours, and
//! it can also show that there is no Hamiltonian cycle.

use fastrand::Rng;
use ktour_backend::SatSolver;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::{Factor, Joiner, Window};
use crate::sat::lazy::SubtourElimination;
use crate::{Answer, Candidate, EngineKind, Instance, Refutation, SearchResult, Termination};

const FIRST_ROUND: u64 = 20_000;

/// Flips and windows on a 2-factor of an instance.
pub struct NeighbourhoodSearch<'a> {
    instance: &'a Instance,
    joiner: Joiner<'a>,
    /// The work budget of this round.
    round: u64,
    /// The work that this round has yet to spend on flips.
    flips: u64,
    /// A vertex of each subtour that is yet to have its window in this round.
    pending: Vec<Vertex>,
    /// The work of the SAT solvers so far.
    window_work: u64,
    rng: Rng,
}

impl<'a> NeighbourhoodSearch<'a> {
    /// Starts from a 2-factor of `instance`.
    pub fn new(instance: &'a Instance, factor: Factor, mut rng: Rng, stop: &Stop) -> Result<Self, Stopped> {
        let joiner = Joiner::new(&instance.circuit.graph, factor, rng.fork(), stop)?;
        Ok(Self { instance, joiner, round: FIRST_ROUND, flips: FIRST_ROUND, pending: Vec::new(), window_work: 0, rng })
    }

    /// The 2-factor as it now is.
    pub fn factor(&self) -> &Factor {
        self.joiner.factor()
    }

    /// The units of work done so far.
    pub fn work(&self) -> u64 {
        self.joiner.work() + self.window_work
    }

    /// Makes flips for about `budget` units of work, or else solves one window.
    pub fn step(&mut self, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        // The window grows more slowly than the budget, because the solver's work grows faster than the window.
        let window_size = self.round.isqrt() as usize;
        if self.flips > 0 {
            let patience = self.flips.min(budget);
            self.flips -= patience;
            self.joiner.run_within(patience, patience.saturating_mul(4), stop)?;
            if self.flips == 0 && 2 * window_size < self.instance.circuit.graph.len() {
                self.pending = self.joiner.minor_subtours();
                self.pending.reverse();
            }
        } else if let Some(member) = self.pending.pop() {
            stop.report("solving around subtours", 0, None);
            if let Some(window) = self.joiner.window(member, window_size, self.instance.legend.inside())
                && !self.join_within(&window, stop)?
                && let Some(refutation) = self.refute_within(&window, member, stop)?
            {
                return Ok(Some(Answer::Infeasible(EngineKind::Repair, refutation)));
            }
        }
        if self.joiner.subtour_count() == 1 {
            return Ok(Some(Answer::Feasible(EngineKind::Repair, Candidate::Cycle(self.factor().clone()))));
        }
        if self.flips == 0 && self.pending.is_empty() {
            self.round = self.round.saturating_mul(2);
            self.flips = self.round;
        }
        Ok(None)
    }

    /// Tries to join the subtours that touch a window, with every edge outside it kept as it is.
    fn join_within(&mut self, window: &Window, stop: &Stop) -> Result<bool, Termination> {
        let (all, solver): (Vec<_>, _) = (window.circuit.graph.vertices().collect(), SatSolver::Batsat.create(0));
        let mut search =
            SubtourElimination::new(&window.circuit, &all, solver, Some(&window.factor), self.rng.fork(), stop)?;
        let result = search.run(self.round.saturating_mul(4), stop)?;
        self.window_work += search.work();
        let SearchResult::Tour(Candidate::Cycle(cycle)) = result else { return Ok(false) };
        self.joiner.adopt(window, &cycle);
        Ok(true)
    }

    /// Tries to show that no choice of edges in a window can be part of a tour, whatever happens outside it.
    fn refute_within(
        &mut self,
        window: &Window,
        member: Vertex,
        stop: &Stop,
    ) -> Result<Option<Refutation>, Termination> {
        let (circuit, factor, solver) = (&self.instance.circuit, self.joiner.factor(), SatSolver::Batsat.create(0));
        // A vertex with very many edges would make the formula large, and rules out little.
        let mut vertices = window.vertices.clone();
        vertices.retain(|&vertex| circuit.graph.neighbours(vertex).len() <= window.vertices.len());
        let mut search = SubtourElimination::new(circuit, &vertices, solver, Some(factor), self.rng.fork(), stop)?;
        let mut subtour: Vec<_> = factor.subtour(member).collect();
        subtour.sort_unstable();
        search.cut(vec![subtour]);
        let result = search.run(self.round.saturating_mul(4), stop)?;
        self.window_work += search.work();
        Ok(matches!(result, SearchResult::Infeasible).then(|| search.refutation()))
    }
}
