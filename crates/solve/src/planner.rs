//! Chooses what to run, in which order, and turns the result into a checked answer.

use fastrand::Rng;
use ktour_engines::construct::Constructor;
use ktour_engines::repair::lattice::{self, Attempt};
use ktour_engines::repair::{Factor, Joiner};
use ktour_engines::warnsdorff::Walker;
use ktour_graph::Circuit;
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::Stop;
use ktour_verify::{Obstruction, Tour};

use crate::case::{Case, End};
use crate::complete::{self, Found};
use crate::{
    Engine, Options, Outcome, Solution, SolveError, clues, conclude, construct, cp, explain, invariant, limits, sat,
};

/// Answers `problem`. With a complete engine, the answer is unknown only if a limit is reached.
pub fn solve(problem: &Problem, options: &Options, stop: &Stop) -> Result<Outcome, SolveError> {
    match answer(problem, options, stop)? {
        // An engine that has no proof to give is seconded by one that has.
        Outcome::Impossible(reason) if options.proof && reason.proof().is_none() => {
            let provable = Options { engine: Engine::Auto, presolve: true, ..options.clone() };
            match answer(problem, &provable, stop)? {
                Outcome::Found(_) => {
                    Err(SolveError::Solver(format!("there is a tour, though the answer was: {reason}")))
                }
                outcome => Ok(outcome),
            }
        }
        outcome => Ok(outcome),
    }
}

/// Why there is no tour, if that can be seen without listing the moves. It answers on a board of any size.
pub fn at_a_glance(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<crate::Reason>, SolveError> {
    presolve(problem, &Options { memory: 1, ..options.clone() }, stop)
}

/// Why there is no tour, if the tests for obstructions show it. It makes no open-ended search.
pub fn presolve(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<crate::Reason>, SolveError> {
    let engine = if options.memory == 1 { Engine::Auto } else { Engine::Repair };
    match solve(problem, &Options { engine, presolve: true, ..options.clone() }, stop) {
        Ok(Outcome::Impossible(reason)) => Ok(Some(reason)),
        Err(error @ SolveError::Internal(_)) => Err(error),
        _ => Ok(None),
    }
}

fn answer(problem: &Problem, options: &Options, stop: &Stop) -> Result<Outcome, SolveError> {
    // A symmetry that no tour can have is seen at once, where a search of the clues might never end.
    if !problem.clues().is_empty()
        && let Some(outcome) = invariant::answer(problem, options, stop)?
    {
        return Ok(outcome);
    }
    if let Some(outcome) = clues::answer(problem, options, stop)? {
        return Ok(outcome);
    }
    let rules = [Obstruction::FewSquares, Obstruction::Colours, Obstruction::EndsApart];
    if let Some(answer) = options.presolve.then(|| conclude::by_geometry(problem, &rules, options, stop)).flatten() {
        return answer;
    }
    for specialist in [construct::answer, invariant::answer] {
        if let Some(outcome) = specialist(problem, options, stop)? {
            return Ok(outcome);
        }
    }
    if options.engine == Engine::Sat {
        limits::check_formula(&sat::estimate(problem, options), options)?;
    }
    if options.engine == Engine::Cp {
        limits::check_domains(problem, options)?;
    }
    Run { problem, options, stop, rng: Rng::with_seed(options.seed), head_start: Vec::new() }.solve()
}

struct Run<'a> {
    problem: &'a Problem,
    options: &'a Options,
    stop: &'a Stop,
    rng: Rng,
    /// The edges that an attempt on the lattice chose before it stalled.
    head_start: Vec<(Vertex, Vertex)>,
}

impl Run<'_> {
    fn solve(&mut self) -> Result<Outcome, SolveError> {
        let Self { problem, options, stop, .. } = *self;
        if matches!(options.engine, Engine::Auto | Engine::Repair)
            && lattice::suits(problem)
            && limits::lattice_fits(problem, options)
        {
            let board = problem.board();
            match lattice::attempt(problem, options.threads, &mut self.rng, stop) {
                Ok(Attempt::Tour(tour)) => {
                    return self.verified(tour.into_iter().map(|index| board.square_at(index.into())), Engine::Repair);
                }
                Ok(Attempt::Stalled(edges)) => self.head_start = edges,
                Err(stopped) => return self.conclude(None, stopped.into()),
            }
        }
        limits::check_graph(problem, options)?;
        stop.report("listing moves", 0, None);
        // What holds whatever the directions of given moves is more plainly said without them.
        let has_arcs = problem.network().is_some_and(|network| network.is_directed());
        if options.presolve && !has_arcs && Circuit::needs_direction(problem) {
            let mut case = Case::plain(problem);
            if let Err(end) = case.presolve(&mut self.rng, stop) {
                return self.conclude(Some(case), end);
            }
        }
        match (options.engine, sat::model_options(options)) {
            (Engine::Warnsdorff, _) => self.on_squares(Engine::Warnsdorff, || {
                let tour = Walker::new(problem, &MoveGraph::new(problem), options.seed).find_tour(stop)?;
                tour.map(Some).ok_or(End::GaveUp)
            }),
            (Engine::Sat, Some(shape)) => {
                self.on_squares(Engine::Sat, || sat::by_model(problem, &shape, options, stop))
            }
            (Engine::Sat, None) => self.on_circuit(Self::edges),
            (Engine::Cp, _) => self.on_squares(Engine::Cp, || cp::search(problem, options, stop)),
            (Engine::Auto | Engine::Construct | Engine::Repair | Engine::Cdcl | Engine::Treewidth, _) => {
                self.on_circuit(Self::repair)
            }
        }
    }

    /// Runs an engine that works on the problem itself, and gives `None` for a complete search without a tour.
    fn on_squares(
        &mut self,
        engine: Engine,
        search: impl FnOnce() -> Result<Option<Vec<Square>>, End>,
    ) -> Result<Outcome, SolveError> {
        if self.options.presolve {
            let mut case = Case::exact(self.problem);
            if let Err(end) = case.presolve(&mut self.rng, self.stop) {
                return self.conclude(Some(case), end);
            }
        }
        match search() {
            Ok(Some(squares)) => self.verified(squares, engine),
            Ok(None) => Ok(Outcome::Impossible(
                sat::hearsay(self.options).unwrap_or_else(|| explain::searched_in(self.problem)),
            )),
            Err(end) => self.conclude(None, end),
        }
    }

    /// Runs an engine that looks for a Hamiltonian cycle.
    fn on_circuit(&mut self, search: fn(&mut Self, &mut Case) -> Result<Found, End>) -> Result<Outcome, SolveError> {
        let mut case = Case::exact(self.problem);
        match search(self, &mut case) {
            Ok((factor, engine)) => {
                // A board too small to cut up is construction's one block.
                let one_block = || Constructor::new(self.problem, Rng::with_seed(0)).is_one_block();
                let engine =
                    if self.options.engine == Engine::Construct && one_block() { Engine::Construct } else { engine };
                drop(case.circuit);
                let cycle = factor.subtour(0).collect();
                drop(factor);
                self.verified(case.legend.squares_of(cycle), engine)
            }
            Err(end) => self.conclude(Some(case), end),
        }
    }

    fn edges(&mut self, case: &mut Case) -> Result<Found, End> {
        if self.options.presolve {
            case.presolve(&mut self.rng, self.stop)?;
        }
        Ok((sat::by_edges(case, self.options, self.rng.fork(), self.stop)?, Engine::Sat))
    }

    /// Repair succeeds so often that the costlier obstructions are tested only once it has stalled.
    fn repair(&mut self, case: &mut Case) -> Result<Found, End> {
        let Self { options, stop, .. } = *self;
        if options.presolve { case.quick_tests(stop) } else { case.propagate(stop) }?;
        let mut factor = case.factor(std::mem::take(&mut self.head_start), &mut self.rng, stop)?;
        let patience = 5000 + 5 * case.circuit.graph.len() as u64;
        if let Some(tour) = self.join(case, &mut factor, patience)? {
            return Ok((tour, Engine::Repair));
        }
        if options.presolve {
            factor = case.deep_tests(factor, &mut self.rng, stop)?;
        }
        if options.engine != Engine::Repair {
            return complete::search(case, factor, options, &mut self.rng, stop);
        }
        Ok((self.join(case, &mut factor, 200 * patience)?.ok_or(End::GaveUp)?, Engine::Repair))
    }

    /// Takes `factor` if it can be joined into one ring, and otherwise leaves it as far as it got.
    fn join(&mut self, case: &Case, factor: &mut Option<Factor>, patience: u64) -> Result<Option<Factor>, End> {
        let Some(rings) = factor.take() else { return Ok(None) };
        let mut joiner = Joiner::new(&case.circuit.graph, rings, self.rng.fork(), self.stop)?;
        // Where each ring takes nearly all the patience, other methods are better.
        let most = if self.options.engine == Engine::Repair { u64::MAX } else { 20 * patience };
        let joined = joiner.run_within(patience, most, self.stop)?;
        *factor = Some(joiner.into_factor());
        Ok(factor.take_if(|_| joined))
    }

    fn verified(&self, squares: impl IntoIterator<Item = Square>, engine: Engine) -> Result<Outcome, SolveError> {
        self.stop.report("verifying", 0, None);
        match Tour::verify(self.problem, squares) {
            Ok(tour) => Ok(Outcome::Found(Solution { tour, engine })),
            Err(fault) => Err(SolveError::Internal(format!("the {engine} engine's tour was rejected: {fault}"))),
        }
    }

    fn conclude(&self, case: Option<Case>, end: End) -> Result<Outcome, SolveError> {
        conclude::outcome(case, end, self.options, self.stop)
    }
}
