//! The `sat` engine: the whole problem in one encoding, on one solver.

use std::io::Write;

use ktour_backend::{SatSolver, Solver, Verdict};
use ktour_graph::Circuit;
use ktour_model::{Model, ModelOptions};
use ktour_problem::{Problem, RuleKind};
use ktour_stop::{Counter, Phase, Stop};

use super::lazy::SubtourElimination;
use super::metered::Metered;
use super::{setup, warm};
use crate::repair::quotient::QuotientRepair;
use crate::{Answer, Candidate, Capabilities, Domains, Encoding, Engine, EngineKind, Job, Options, Refutation};
use crate::{SearchResult, SolveError, Termination, UNLIMITED, memory};

/// The work that a conflict counts for in a formula that numbers the squares.
const WORK_PER_CONFLICT: u64 = 400;

/// A solver with a formula. `S` is a type parameter because only some solvers can move between threads.
pub enum SatEngine<'a, S: ?Sized = dyn Solver> {
    /// A formula that is written whole beforehand, and rules out subtours by numbering the squares.
    Eager {
        /// What the variables mean.
        model: Model,
        /// The solver, which holds the clauses.
        solver: Box<S>,
        /// The work done so far.
        work: u64,
    },
    /// The `edge` encoding, which rules out subtours as they appear.
    Lazy(SubtourElimination<'a, S>),
}

impl<S: Solver + ?Sized> SatEngine<'_, S> {
    /// Writes a formula of this shape to an empty solver.
    pub fn eager(
        problem: &Problem,
        shape: &ModelOptions,
        mut solver: Box<S>,
        stop: &Stop,
    ) -> Result<Self, Termination> {
        Ok(Self::Eager { model: Model::encode(problem, shape, &mut *solver, stop)?, solver, work: 0 })
    }
}

impl<S: Solver + ?Sized> Engine for SatEngine<'_, S> {
    fn capabilities(_: &Problem, options: &Options) -> Capabilities {
        let lazy = Capabilities {
            name: "the edge encoding",
            domains: Domains::All,
            honours: |kind| Circuit::expresses(kind) || kind == RuleKind::Invariant,
            is_complete: true,
            gives_proofs: true,
        };
        // A model matches on every rule, so the compiler sees to it that none is left out.
        let eager = Capabilities { name: "the sat engine", honours: |_| true, gives_proofs: false, ..lazy };
        if options.encoding == Encoding::Edge { lazy } else { eager }
    }

    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        setup::check_formula(problem, options)?;
        memory::check_graph(problem, options)
    }

    fn counters(options: &Options) -> &'static [Counter] {
        // The other counters of the built-in solvers can be read only when a call returns, and so can all of splr's.
        let counts_conflicts = options.command.is_none() && options.solver != SatSolver::Splr;
        match (counts_conflicts, options.encoding == Encoding::Edge) {
            (true, true) => &[Counter::Conflicts, Counter::Cuts],
            (true, false) => &[Counter::Conflicts],
            (false, true) => &[Counter::Cuts],
            (false, false) => &[],
        }
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        let options = job.options;
        let answer = match setup::model_options(options) {
            Some(shape) => solve_eagerly(job, &shape)?,
            None => solve_lazily(job)?,
        };
        Ok(match (answer, &options.command) {
            // To make the proof, a built-in solver refutes this formula again.
            (answer @ Answer::Infeasible(_, Refutation::EdgeFormula { .. }), _) if options.proof => answer,
            (Answer::Infeasible(engine, _), Some(command)) => {
                Answer::Infeasible(engine, Refutation::Unverified { program: command.program().into() })
            }
            (answer, _) => answer,
        })
    }

    fn step(&mut self, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        let feasible = |candidate| Answer::Feasible(EngineKind::Sat, candidate);
        let infeasible = |refutation| Answer::Infeasible(EngineKind::Sat, refutation);
        match self {
            Self::Eager { model, solver, work } => {
                let verdict = if budget == UNLIMITED {
                    Some(solver.solve(stop)?)
                } else {
                    *work = work.saturating_add(budget);
                    solver.solve_within(&mut (budget / WORK_PER_CONFLICT), stop)?
                };
                Ok(verdict.map(|verdict| match verdict {
                    Verdict::Sat(assignment) => feasible(Candidate::Squares(model.decode(&assignment))),
                    Verdict::Unsat => infeasible(Refutation::Exhausted { work: *work }),
                }))
            }
            Self::Lazy(search) => Ok(match search.run(budget, stop)? {
                SearchResult::Tour(candidate) => Some(feasible(candidate)),
                SearchResult::Infeasible => Some(infeasible(search.refutation())),
                SearchResult::Paused => None,
            }),
        }
    }

    fn work(&self) -> u64 {
        match self {
            Self::Eager { work, .. } => *work,
            Self::Lazy(search) => search.work(),
        }
    }
}

fn solve_eagerly(job: &mut Job, shape: &ModelOptions) -> Result<Answer, Termination> {
    job.test_obstructions()?;
    let Job { problem, options, stop, .. } = *job;
    if options.warm_start
        && let Some(squares) = warm::complete_walk(problem, shape, options, stop)?
    {
        return Ok(Answer::Feasible(EngineKind::Sat, Candidate::Squares(squares)));
    }
    stop.enter(Phase::Encode);
    stop.report("encoding", 0, None);
    let mut engine = SatEngine::eager(problem, shape, setup::solver(options), stop)?;
    stop.report("solving", 0, None);
    engine.run(options.work_budget, stop)
}

/// Has a built-in solver decide the whole formula, with no presolve and no warm start. If it finds no tour, `out` holds
/// its DRAT proof.
pub fn solve_with_drat(job: &mut Job, out: &mut dyn Write) -> Result<Answer, Termination> {
    let Job { problem, options, stop, .. } = *job;
    let Some(shape) = setup::model_options(options).filter(|_| options.command.is_none() && !options.warm_start) else {
        let cause = "a DRAT proof takes a built-in solver, an encoding other than edge, and no warm start";
        return Err(SolveError::Unsupported(cause.into()).into());
    };
    <SatEngine>::check_size(problem, options)?;
    stop.enter(Phase::Encode);
    stop.report("encoding", 0, None);
    let solver = Metered::new(options.solver.create_with_drat(options.seed, out));
    let mut engine = SatEngine::eager(problem, &shape, Box::new(solver), stop)?;
    stop.report("solving", 0, None);
    engine.run(None, stop)
}

fn solve_lazily(job: &mut Job) -> Result<Answer, Termination> {
    let Job { problem, options, stop, .. } = *job;
    let repair = problem.invariant().map(|invariant| QuotientRepair::new(problem, invariant, job.rng.fork(), stop));
    let repair = repair.transpose()?;
    let (instance, rng) = job.presolve()?;
    // With presolve off, the verdict must come from the clauses and not from a count of colours. Only a proof needs the
    // usual circuit, because the checker builds that one.
    if instance.legend.clash().is_some() && !problem.is_closed() && !options.proof {
        (instance.circuit, instance.legend) = Circuit::plain_without_colours(problem);
    }
    let all: Vec<_> = instance.circuit.graph.vertices().collect();
    stop.enter(Phase::Encode);
    stop.report("encoding", 0, None);
    let hint = if options.warm_start { warm::phases(instance, options, stop)? } else { None };
    let solver = setup::solver(options);
    let mut search = SubtourElimination::new(&instance.circuit, &all, solver, hint.as_ref(), rng.fork(), stop)?;
    if let Some(repair) = &repair {
        search.keep_symmetry(&instance.legend, repair);
    }
    stop.report("solving", 0, None);
    SatEngine::Lazy(search).run(options.work_budget, stop)
}
