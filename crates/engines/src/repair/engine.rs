//! The `repair` engine: local search that starts from something close to a tour, and mends its faults.
//!
//! What it starts from depends on the rules. With clues it is a walk that meets them, with a symmetric drawing a
//! 2-factor of the quotient graph, and otherwise a 2-factor of the instance.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_graph::{Circuit, MoveGraph};
use ktour_problem::{Problem, Rule, RuleKind};
use ktour_stop::{Stop, Stopped};

use super::lattice::{Attempt, LatticeRepair};
use super::neighbourhood::NeighbourhoodSearch;
use super::quotient::QuotientRepair;
use super::{Factor, Joiner};
use crate::cp::ClueRouter;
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

/// One of the methods of repair, under way.
pub enum RepairEngine<'a> {
    /// Flips that join the subtours of a 2-factor.
    Flips {
        /// The 2-factor and its subtours.
        joiner: Joiner<'a>,
        /// It gives up after this much work in which the number of subtours reaches no new low.
        patience: u64,
    },
    /// Flips, and a SAT solver in windows. It never gives up.
    Neighbourhoods(NeighbourhoodSearch<'a>),
    /// Rerouting a walk between clues until it visits each square once.
    Routing {
        /// The walk.
        router: ClueRouter<'a>,
        /// The work done so far.
        work: u64,
    },
    /// Attempts from nothing on the quotient graph of a symmetric drawing, one a step.
    Quotient {
        /// The quotient graphs.
        repair: &'a QuotientRepair,
        /// The attempts made so far.
        attempts: u64,
    },
}

impl<'a> RepairEngine<'a> {
    /// Starts routing between the clues of `problem`, whose move graph is `moves`. There is nothing to start from if no
    /// walk joins two of the clues.
    pub fn routing(problem: &Problem, moves: &'a MoveGraph, rng: Rng, stop: &Stop) -> Result<Option<Self>, Stopped> {
        Ok(ClueRouter::new(problem, moves, rng, stop)?.map(|router| Self::Routing { router, work: 0 }))
    }

    /// Runs until `limit` units of work are done in all, which counts as stalling, or until the job's budget is spent.
    fn run_up_to(&mut self, limit: u64, options: &Options, stop: &Stop) -> Result<Answer, Termination> {
        match self.run(Some(options.work_budget.map_or(limit, |budget| budget.min(limit))), stop) {
            Err(Termination::GaveUp(GaveUp::OutOfWork)) if self.work() >= limit => Err(GaveUp::Stalled.into()),
            result => result,
        }
    }
}

impl Engine for RepairEngine<'_> {
    fn capabilities(problem: &Problem, _: &Options) -> Capabilities {
        let by_factor = Capabilities {
            name: "with a symmetry or given moves, the repair engine",
            domains: Domains::All,
            honours: |kind| Circuit::expresses(kind) || kind == RuleKind::Invariant,
            is_complete: false,
            gives_proofs: true,
        };
        let by_routing = Capabilities { name: "the repair engine", honours: ClueRouter::supports, ..by_factor };
        if problem.rules().iter().map(Rule::kind).all(ClueRouter::supports) { by_routing } else { by_factor }
    }

    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        if by_tiles(problem, options).is_some() { Ok(()) } else { memory::check_graph(problem, options) }
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        let Job { problem, options, stop, .. } = *job;
        if !problem.clues().is_empty() {
            let moves = MoveGraph::new(problem);
            let engine = RepairEngine::routing(problem, &moves, Rng::with_seed(options.seed), stop)?;
            let limit = ROUTING_WORK.saturating_mul(problem.square_count());
            return engine.ok_or(GaveUp::Stalled)?.run_up_to(limit, options, stop);
        }
        if let Some(invariant) = problem.invariant() {
            let repair = QuotientRepair::new(problem, invariant, job.rng.fork(), stop)?;
            if let Some(answer) = attempt_quotient(&repair, FIRST_QUOTIENT_ATTEMPTS, stop)? {
                return Ok(answer);
            }
            job.test_obstructions()?;
            return persist_on_quotient(&repair, options, stop);
        }
        match first_attempt(job, UNLIMITED)? {
            ControlFlow::Break(answer) => Ok(answer),
            ControlFlow::Continue(Stalled { instance, factor, rng }) => {
                let joiner = Joiner::new(&instance.circuit.graph, factor.ok_or(GaveUp::Stalled)?, rng.fork(), stop)?;
                RepairEngine::Flips { joiner, patience: PERSISTENCE * patience(instance) }
                    .run(options.work_budget, stop)
            }
        }
    }

    fn step(&mut self, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        let candidate = match self {
            Self::Flips { joiner, patience } => {
                let before = joiner.work();
                let joined = joiner.run_within(*patience, budget, stop)?;
                if !joined && joiner.work() - before < budget {
                    return Err(GaveUp::Stalled.into());
                }
                joined.then(|| Candidate::Cycle(joiner.factor().clone()))
            }
            Self::Neighbourhoods(search) => return search.step(budget, stop),
            Self::Routing { router, work } => {
                *work = work.saturating_add(budget);
                router.run(budget, stop)?.then(|| Candidate::Squares(router.squares()))
            }
            Self::Quotient { repair, attempts } => {
                *attempts += 1;
                repair.attempt(&[], stop)?.map(Candidate::Verified)
            }
        };
        Ok(candidate.map(found))
    }

    fn work(&self) -> u64 {
        match self {
            Self::Flips { joiner, .. } => joiner.work(),
            Self::Neighbourhoods(search) => search.work(),
            Self::Routing { work, .. } => *work,
            Self::Quotient { attempts, .. } => attempts * QUOTIENT_ATTEMPT_WORK,
        }
    }
}

fn found(candidate: Candidate) -> Answer {
    Answer::Feasible(EngineKind::Repair, candidate)
}

/// Makes up to `count` attempts on the quotient graph.
pub fn attempt_quotient(repair: &QuotientRepair, count: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
    let mut engine = RepairEngine::Quotient { repair, attempts: 0 };
    (0..count).find_map(|_| engine.step(QUOTIENT_ATTEMPT_WORK, stop).transpose()).transpose()
}

/// Makes attempts on the quotient graph until more would be unlikely to help.
pub fn persist_on_quotient(repair: &QuotientRepair, options: &Options, stop: &Stop) -> Result<Answer, Termination> {
    RepairEngine::Quotient { repair, attempts: 0 }.run_up_to(QUOTIENT_ATTEMPTS * QUOTIENT_ATTEMPT_WORK, options, stop)
}

/// What a first attempt leaves for other methods to go on with.
pub struct Stalled<'a> {
    /// The job's instance, presolved.
    pub instance: &'a Instance,
    /// A 2-factor of it with few subtours, if one was found.
    pub factor: Option<Factor>,
    /// The job's random numbers.
    pub rng: &'a mut Rng,
}

/// Finds a 2-factor and joins its subtours for as long as that goes well, but for at most `max_waits` times its
/// patience. The problem must have no rule that a circuit leaves out.
///
/// This succeeds so often that the costly part of presolve runs only once it has stalled.
pub fn first_attempt<'j>(job: &'j mut Job, max_waits: u64) -> Result<ControlFlow<Answer, Stalled<'j>>, Termination> {
    let Job { problem, options, stop, ref mut rng, ref mut instance, .. } = *job;
    let mut edges = Vec::new();
    if let Some(tiles) = by_tiles(problem, options) {
        match tiles.attempt(options.threads, rng, stop)? {
            Attempt::Tour(cells) => return Ok(ControlFlow::Break(found(Candidate::Cells(cells)))),
            Attempt::Stalled(chosen) => edges = chosen,
        }
    }
    memory::check_graph(problem, options)?;
    stop.report("listing moves", 0, None);
    let instance = instance.insert(Instance::exact(problem));
    if options.presolve { instance.cheap_tests(stop) } else { instance.propagate(stop) }?;
    let mut factor = None;
    if let Some(first) = instance.two_factor(edges, rng, stop)? {
        let mut joiner = Joiner::new(&instance.circuit.graph, first, rng.fork(), stop)?;
        let patience = patience(instance);
        if joiner.run_within(patience, patience.saturating_mul(max_waits), stop)? {
            return Ok(ControlFlow::Break(found(Candidate::Cycle(joiner.into_factor()))));
        }
        factor = Some(joiner.into_factor());
    }
    if options.presolve {
        factor = instance.costly_tests(factor, rng, stop)?;
    }
    Ok(ControlFlow::Continue(Stalled { instance, factor, rng }))
}

/// The work without progress after which a first attempt has stalled.
fn patience(instance: &Instance) -> u64 {
    5000 + 5 * instance.circuit.graph.len() as u64
}

/// The attempt by tiles to begin with, if it suits the problem. It stores no graph, and takes at most 32 bytes a cell.
fn by_tiles<'a>(problem: &'a Problem, options: &Options) -> Option<LatticeRepair<'a>> {
    LatticeRepair::new(problem).filter(|_| problem.board().rows() * problem.board().cols() <= options.memory / 32)
}
