//! The `cp` engine: constraint propagation and backtracking on the problem itself.

use fastrand::Rng;
use ktour_graph::{Circuit, MoveGraph};
use ktour_problem::Problem;
use ktour_stop::{Counter, Stop};

use super::search::COUNTERS;
use super::tours::{CpModel, CpResult, CpSearch};
use crate::warnsdorff::Guide;
use crate::{Answer, Candidate, Capabilities, Domains, Engine, EngineKind, Job, Options, Refutation};
use crate::{SolveError, Termination, magic, memory};

/// The position domains grow as the square of the number of squares.
const MAX_SQUARES: u64 = 100_000;

/// A CP search. It polls the `stop` that it was started with, and not the one that a step is given.
pub struct CpEngine<'a>(pub CpSearch<'a>);

impl Engine for CpEngine<'_> {
    fn capabilities(_: &Problem, _: &Options) -> Capabilities {
        Capabilities {
            name: "the cp engine",
            domains: Domains::All,
            // Propagation matches on every rule, and the verifier judges each full assignment.
            honours: |_| true,
            is_complete: true,
            gives_proofs: false,
        }
    }

    /// Most of the memory is a bit for each vertex at each position.
    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        if problem.is_magic() {
            return magic::check_size(problem);
        }
        let (squares, directed) = (u128::from(problem.square_count()), u8::from(Circuit::needs_direction(problem)));
        let vertices = (squares << directed) + 2;
        let moves = (MoveGraph::slot_bound(problem) + 2 * squares) << directed;
        let bytes = (vertices * (vertices / 8 + 128)).saturating_add(24 * moves);
        memory::check_engine(EngineKind::Cp, bytes, MAX_SQUARES, problem, options)
    }

    fn counters(_: &Options) -> &'static [Counter] {
        &COUNTERS
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        job.test_obstructions()?;
        let Job { problem, options, stop, .. } = *job;
        if problem.is_magic() {
            return magic::solve(problem, options, stop);
        }
        let model = CpModel::new(problem);
        let mut search = model.search(Rng::with_seed(options.seed), stop)?;
        if options.warm_start {
            search.guide(&Guide::new(problem, &MoveGraph::new(problem), options.seed, stop)?.edges(model.legend()));
        }
        CpEngine(search).run(options.work_budget, stop)
    }

    fn step(&mut self, budget: u64, _: &Stop) -> Result<Option<Answer>, Termination> {
        Ok(match self.0.run(budget)? {
            CpResult::Tour(squares) => Some(Answer::Feasible(EngineKind::Cp, Candidate::Squares(squares))),
            CpResult::Infeasible => {
                Some(Answer::Infeasible(EngineKind::Cp, Refutation::Exhausted { work: self.work() }))
            }
            CpResult::Paused => None,
        })
    }

    fn work(&self) -> u64 {
        self.0.work()
    }
}
