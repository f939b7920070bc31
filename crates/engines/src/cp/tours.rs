//! The search on a whole problem: builds its circuit, and turns Hamiltonian cycles back into tours.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_graph::{Circuit, Legend};
use ktour_problem::{Problem, RuleKind, Square, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Verifier;

use super::domains::Placement;
use super::edges::Interrupt;
use super::propagation::Propagation;
use super::search::{SearchEnd, TreeSearch};
use crate::SearchResult;

/// A problem that is ready to be searched. Each search of it takes a bit of memory for each pair of squares.
pub struct CpModel {
    circuit: Circuit,
    legend: Legend,
}

/// The result of [`CpSearch::run`].
pub type CpResult = SearchResult<Vec<Square>>;

/// A search for one tour, which can be paused and resumed.
pub struct CpSearch<'a> {
    model: &'a CpModel,
    /// This is `None` if posting the constraints already led to a conflict.
    search: Option<TreeSearch<'a>>,
    /// A step, and a square on which it must not fall.
    forbidden: Option<(u64, Square)>,
}

/// Passes every tour of `problem` to `visit` exactly once, until it breaks. A tour is a numbering of the squares. So its
/// reverse, and the same cycle from another start, are other tours, and are visited if they too satisfy the problem.
pub fn each_tour(
    problem: &Problem,
    stop: &Stop,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Stopped> {
    let model = CpModel::new(problem);
    let run = model.search(Rng::with_seed(0), stop)?.explore(u64::MAX, &mut visit)?;
    Ok(if run == SearchEnd::Satisfied { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
}

/// The problem with `clues` in place of its own clues and ends. They must be distinct steps on distinct squares.
pub fn with_clues(problem: &Problem, clues: &[(u64, Square)]) -> Problem {
    let bare = problem.to_builder().without(RuleKind::Clues).free_ends();
    let builder = clues.iter().fold(bare, |builder, &(step, square)| builder.clue(step, square));
    builder.build().expect("the clues are well formed")
}

impl CpModel {
    /// Builds the circuit. A rule that needs a propagator needs one vertex for each square, so the circuit then has
    /// the plain form, and directions are checked at the leaves.
    pub fn new(problem: &Problem) -> Self {
        let is_plain = Circuit::rule_left_out(problem).is_some();
        let (circuit, legend) = if is_plain { Circuit::plain(problem) } else { Circuit::exact(problem) };
        Self { circuit, legend }
    }

    /// What the vertices of the circuit stand for.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Starts a search.
    pub fn search<'a>(&'a self, rng: Rng, stop: &'a Stop) -> Result<CpSearch<'a>, Stopped> {
        self.start(None, rng, stop)
    }

    /// Starts a search for a tour that does not meet `clue`.
    pub fn search_avoiding<'a>(
        &'a self,
        clue: (u64, Square),
        rng: Rng,
        stop: &'a Stop,
    ) -> Result<CpSearch<'a>, Stopped> {
        self.start(Some(clue), rng, stop)
    }

    /// Whether local propagation alone, with no branching, fixes the step of every square. The problem must have a
    /// tour, which is then its only one.
    pub fn is_deducible(&self, stop: &Stop) -> Result<bool, Stopped> {
        let steps = self.deduce(stop)?;
        Ok(!steps.is_empty() && steps.iter().all(Option::is_some))
    }

    /// For each square in order, its step from 0 if local propagation fixes it. It is empty after a conflict.
    pub fn deduce(&self, stop: &Stop) -> Result<Vec<Option<usize>>, Stopped> {
        stop.check()?;
        let state = Propagation::new(&self.circuit, &self.legend, true, stop);
        let state = unless_conflict(state.and_then(|mut state| state.propagate_locally(stop).map(|()| state)))?;
        let Some(domains) = state.as_ref().and_then(Propagation::domains) else { return Ok(Vec::new()) };
        Ok((0..self.legend.inside())
            .map(|vertex| domains.steps(vertex).next().filter(|_| domains.size(vertex) == 1))
            .collect())
    }

    fn start<'a>(
        &'a self,
        forbidden: Option<(u64, Square)>,
        rng: Rng,
        stop: &'a Stop,
    ) -> Result<CpSearch<'a>, Stopped> {
        stop.check()?;
        let search = Propagation::new(&self.circuit, &self.legend, forbidden.is_some(), stop).and_then(|state| {
            let mut search = TreeSearch::new(state, rng, stop);
            if let Some((steps, (step, square))) = search.state.steps.as_mut().zip(forbidden) {
                steps.domains.forbid(Placement { step: step as usize - 1, vertex: self.legend.vertex(square) })?;
                search.expects_refutation = true;
            }
            Ok(search)
        });
        Ok(CpSearch { model: self, search: unless_conflict(search)?, forbidden })
    }

    /// Passes to `visit` each numbering of a full assignment that satisfies the problem. Step variables leave only one.
    fn each_numbering(
        &self,
        leaf: &Propagation,
        visit: &mut dyn FnMut(&[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let problem = self.legend.problem();
        if let Some(domains) = leaf.domains() {
            let tour: Vec<_> =
                (0..domains.len()).filter_map(|step| self.legend.square(domains.square(step)?)).collect();
            return if satisfies(problem, &tour) { visit(&tour) } else { ControlFlow::Continue(()) };
        }
        let mut tour: Vec<_> = self.legend.squares_of(leaf.edges.cycle()).collect();
        let (len, anchor) = (tour.len(), problem.known_steps().first().copied());
        for _direction in 0..if len == 1 || self.legend.is_directed() { 1 } else { 2 } {
            let mut turns = if problem.is_closed() { len } else { 1 };
            if let Some((step, square)) = anchor.filter(|_| problem.is_closed()) {
                let place = tour.iter().position(|&at| at == square).unwrap_or(0);
                tour.rotate_left((place + len + 1 - step as usize) % len);
                turns = 1;
            }
            for _ in 0..turns {
                if satisfies(problem, &tour) {
                    visit(&tour)?;
                }
                tour.rotate_left(usize::from(turns > 1));
            }
            tour.reverse();
        }
        ControlFlow::Continue(())
    }
}

/// The value, or `None` after a conflict.
fn unless_conflict<T>(result: Result<T, Interrupt>) -> Result<Option<T>, Stopped> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Interrupt::Conflict(_)) => Ok(None),
        Err(Interrupt::Stopped(stopped)) => Err(stopped),
    }
}

/// Whether the verifier accepts a tour.
fn satisfies(problem: &Problem, tour: &[Square]) -> bool {
    let mut verifier = Verifier::new(problem);
    tour.iter().all(|&square| verifier.visit(square).is_ok()) && verifier.finish().is_ok()
}

impl CpSearch<'_> {
    /// Makes the search try these edges of the circuit first.
    pub fn guide(&mut self, edges: &[(Vertex, Vertex)]) {
        self.search.iter_mut().for_each(|search| search.branching.guide(&search.state.edges, edges));
    }

    /// Makes the search try the moves and the steps of this tour first.
    pub fn follow(&mut self, path: &[Square]) {
        let legend = &self.model.legend;
        let edge = |pair: &[Square]| (legend.vertex(pair[0]), legend.vertex(pair[1]));
        if !legend.is_directed() {
            self.guide(&path.windows(2).map(edge).collect::<Vec<_>>());
        }
        if let Some(search) = &mut self.search {
            search.step_branching.guide(path.iter().map(|&square| legend.vertex(square)));
        }
    }

    /// Searches for about `work` units, each about one revision of a square. Every call restarts from the root, so the
    /// budgets must grow without bound for the search to be complete.
    pub fn run(&mut self, work: u64) -> Result<CpResult, Stopped> {
        let (mut found, forbidden) = (CpResult::Paused, self.forbidden);
        let run = self.explore(work, &mut |tour| {
            if forbidden.is_some_and(|(step, square)| tour[step as usize - 1] == square) {
                return ControlFlow::Continue(());
            }
            found = CpResult::Tour(tour.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(if run == SearchEnd::Exhausted { CpResult::Infeasible } else { found })
    }

    /// The units of work done so far.
    pub fn work(&self) -> u64 {
        self.search.as_ref().map_or(0, TreeSearch::work)
    }

    fn explore(
        &mut self,
        work: u64,
        visit: &mut dyn FnMut(&[Square]) -> ControlFlow<()>,
    ) -> Result<SearchEnd, Stopped> {
        let Some(search) = &mut self.search else { return Ok(SearchEnd::Exhausted) };
        let (model, mut has_visited) = (self.model, false);
        search.explore(work, &mut |leaf| {
            model.each_numbering(leaf, &mut |tour| {
                has_visited = true;
                visit(tour)
            })?;
            ControlFlow::Continue(has_visited && work == u64::MAX)
        })
    }
}
