//! The `repair` engine: local search that starts from something close to a tour, and mends its faults.
//!
//! What it starts from depends on the rules. With clues it is a walk that meets them, with a symmetric drawing a
//! 2-factor of the quotient graph, and otherwise a 2-factor of the instance.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_graph::{Circuit, MoveGraph};
use ktour_problem::{Problem, Rule, RuleKind};
use ktour_stop::{Stop, Verbosity};

use super::lattice::{Attempt, LatticeRepair};
use super::neighbourhood::NeighbourhoodSearch;
use super::quotient::QuotientRepair;
use super::{Factor, Joiner};
use crate::clue_repair::ClueRepair;
use crate::{Answer, Candidate, Capabilities, Domains, Engine, EngineKind, GaveUp, Instance, Job, Options};
use crate::{SolveError, Termination, UNLIMITED, memory};

/// After presolve, the engine alone goes on with this many times the patience of its first attempt.
const PERSISTENCE: u64 = 200;

/// The work that the engine alone may spend on routing between clues, for each square.
const ROUTING_WORK: u64 = 200_000;

/// The attempts on the quotient graph before presolve, and the most that the engine alone makes after it.
pub const FIRST_QUOTIENT_ATTEMPTS: u64 = 6;
const QUOTIENT_ATTEMPTS: u64 = 200;

/// The work that an attempt on the quotient graph counts for.
const QUOTIENT_ATTEMPT_WORK: u64 = 100_000;

/// Repair as a member of a portfolio, where it never gives up. Alone, it makes a bounded effort instead.
pub struct RepairEngine<'a>(pub NeighbourhoodSearch<'a>);

impl Engine for RepairEngine<'_> {
    fn capabilities(problem: &Problem, _: &Options) -> Capabilities {
        let by_factor = Capabilities {
            name: if problem.clues().is_empty() {
                "the repair engine"
            } else {
                "with these other rules, the repair engine"
            },
            domains: Domains::All,
            honours: |kind| Circuit::expresses(kind) || kind == RuleKind::Invariant,
            is_complete: false,
            gives_proofs: true,
        };
        let by_routing = Capabilities { name: "the repair engine", honours: ClueRepair::supports, ..by_factor };
        if problem.rules().iter().map(Rule::kind).all(ClueRepair::supports) { by_routing } else { by_factor }
    }

    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        if by_tiles(problem, options).is_some() { Ok(()) } else { memory::check_graph(problem, options) }
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        let Job { problem, options, stop, .. } = *job;
        if !problem.clues().is_empty() {
            let moves = MoveGraph::new(problem);
            let search = ClueRepair::new(problem, &moves, options.memory / 2, Rng::with_seed(options.seed), stop)?;
            let mut search = search.ok_or(GaveUp::Stalled)?;
            let limit = ROUTING_WORK.saturating_mul(problem.square_count());
            return run_up_to(limit, options, |budget| route(&mut search, budget, stop));
        }
        if let Some(invariant) = problem.invariant() {
            let repair = QuotientRepair::new(problem, invariant, job.rng.fork(), stop)?;
            if let Some(answer) = attempt_quotient(&repair, FIRST_QUOTIENT_ATTEMPTS, stop)? {
                return Ok(answer);
            }
            job.test_obstructions()?;
            return persist_on_quotient(&repair, options, stop);
        }
        let Handover { instance, factor, rng } = match first_attempt(job, UNLIMITED)? {
            ControlFlow::Break(answer) => return Ok(answer),
            ControlFlow::Continue(stalled) => stalled,
        };
        let mut joiner = Joiner::new(&instance.circuit.graph, factor, rng.fork(), stop)?;
        let budget = options.work_budget.unwrap_or(UNLIMITED);
        if joiner.run_within(PERSISTENCE * patience(instance), budget, stop)? {
            return Ok(found(Candidate::Cycle(joiner.into_factor())));
        }
        Err(if joiner.work() < budget { GaveUp::Stalled } else { GaveUp::OutOfWork }.into())
    }

    fn step(&mut self, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        self.0.step(budget, stop)
    }

    fn work(&self) -> u64 {
        self.0.work()
    }
}

fn found(candidate: Candidate) -> Answer {
    Answer::Feasible(EngineKind::Repair, candidate)
}

/// Gives `method` a budget of `limit`, after which it has stalled, or the job's own budget if that is less.
fn run_up_to(
    limit: u64,
    options: &Options,
    method: impl FnOnce(u64) -> Result<Option<Answer>, Termination>,
) -> Result<Answer, Termination> {
    let budget = options.work_budget.unwrap_or(UNLIMITED).min(limit);
    method(budget)?.ok_or(if budget < limit { GaveUp::OutOfWork } else { GaveUp::Stalled }.into())
}

/// Searches for a tour through the clues for about `budget` units of work.
pub fn route(search: &mut ClueRepair, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
    Ok(search.run(budget, stop)?.map(|tour| found(Candidate::Squares(tour))))
}

/// Makes up to `count` attempts on the quotient graph.
pub fn attempt_quotient(repair: &QuotientRepair, count: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
    let tour = (0..count).find_map(|_| repair.attempt(&[], stop).transpose()).transpose()?;
    Ok(tour.map(|tour| found(Candidate::Verified(tour))))
}

/// Makes attempts on the quotient graph until more would be unlikely to help.
pub fn persist_on_quotient(repair: &QuotientRepair, options: &Options, stop: &Stop) -> Result<Answer, Termination> {
    let attempts = |budget: u64| attempt_quotient(repair, budget.div_ceil(QUOTIENT_ATTEMPT_WORK), stop);
    run_up_to(QUOTIENT_ATTEMPTS * QUOTIENT_ATTEMPT_WORK, options, attempts)
}

/// What a first attempt leaves for other methods to go on with.
pub struct Handover<'a> {
    /// The job's instance, presolved.
    pub instance: &'a Instance,
    /// A 2-factor of it with few subtours.
    pub factor: Factor,
    /// The job's random numbers.
    pub rng: &'a mut Rng,
}

/// Finds a 2-factor and joins its subtours for as long as that goes well, but for at most `multiple` times its
/// patience. The problem must have no rule that a circuit leaves out.
///
/// This succeeds so often that the costly part of presolve runs only once it has stalled.
pub fn first_attempt<'j>(job: &'j mut Job, multiple: u64) -> Result<ControlFlow<Answer, Handover<'j>>, Termination> {
    let Job { problem, options, stop, ref mut rng, ref mut instance, .. } = *job;
    let mut edges = Vec::new();
    if let Some(tiles) = by_tiles(problem, options) {
        stop.trace(Verbosity::Plan, format_args!("trying repair, tile by tile"));
        match tiles.attempt(options.threads, rng, stop)? {
            Attempt::Tour(leaps) => return Ok(ControlFlow::Break(found(Candidate::Leaps(leaps)))),
            Attempt::Stalled(chosen) => edges = chosen,
        }
    }
    memory::check_graph(problem, options)?;
    stop.report("listing moves", 0, None);
    let instance = instance.insert(Instance::exact(problem));
    if options.presolve { instance.cheap_tests(stop) } else { instance.propagate(stop) }?;
    stop.trace(Verbosity::Plan, format_args!("trying repair: finding a 2-factor, and joining its subtours"));
    let mut joiner = Joiner::new(&instance.circuit.graph, instance.two_factor(edges, rng, stop)?, rng.fork(), stop)?;
    let patience = patience(instance);
    if joiner.run_within(patience, patience.saturating_mul(multiple), stop)? {
        return Ok(ControlFlow::Break(found(Candidate::Cycle(joiner.into_factor()))));
    }
    let mut factor = joiner.into_factor();
    stop.trace(Verbosity::Plan, format_args!("repair stalled: subtours are left"));
    if options.presolve {
        factor = instance.costly_tests(factor, rng, stop)?;
    }
    Ok(ControlFlow::Continue(Handover { instance, factor, rng }))
}

/// The work without progress after which a first attempt has stalled.
fn patience(instance: &Instance) -> u64 {
    5000 + 5 * instance.circuit.graph.len() as u64
}

/// The attempt by tiles to begin with, if it suits the problem. It stores no graph, and takes at most 32 bytes a cell.
fn by_tiles<'a>(problem: &'a Problem, options: &Options) -> Option<LatticeRepair<'a>> {
    LatticeRepair::new(problem).filter(|_| problem.board().rows() * problem.board().cols() <= options.memory / 32)
}
