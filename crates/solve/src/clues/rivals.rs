//! The searches that `auto` sets on clues. Propagation is best where clues are dense or at odds, routing where they
//! are sparse, and the step encoding, which learns from its failures, between the two.
//!
//! They work in spells of doubling effort, measured in counts of work so that a run can be repeated. With a second
//! thread the SAT solver runs beside the others.

use fastrand::Rng;
use ktour_backend::{Builtin, Solver, Verdict};
use ktour_engines::cp::{Finder, Finding, Router, Space};
use ktour_graph::MoveGraph;
use ktour_model::{Model, ModelOptions};
use ktour_problem::{Problem, Square};
use ktour_stop::{Stop, Stopped};

use crate::case::End;
use crate::{Encoding, Engine, Options, SatSolver, limits, sat};

const FIRST_EFFORT: u64 = 10_000;

/// On more squares than this, with [`SPARSE`] or more for each clue, routing begins, with [`HEAD_START`] units of work
/// for each square.
const LARGE: u64 = 200;
const SPARSE: u64 = 8;
const HEAD_START: u64 = 5000;

/// A conflict of the SAT solver takes about as long as a spell of this much effort.
const WORK_PER_CONFLICT: u64 = 400;

/// Routing does this many units of its work in the time of one of propagation's.
const ROUTING_PACE: u64 = 4;

/// The formula is not written until a spell has a unit of effort for this many of its clauses.
const CLAUSES_PER_WORK: u128 = 16;

/// The end of a complete search.
pub(super) enum Settled {
    Tour(Vec<Square>, Engine),
    /// There is no tour, and propagation had done this much work by then.
    None(u64),
}

/// Searches by propagation alone.
pub(super) fn propagation(problem: &Problem, options: &Options, stop: &Stop) -> Result<Settled, End> {
    let (tour, work) = crate::cp::measured(problem, options, stop)?;
    Ok(tour.map_or(Settled::None(work), |tour| Settled::Tour(tour, Engine::Cp)))
}

/// Searches by routing alone, for `effort` units.
pub(super) fn routing(
    problem: &Problem,
    moves: &MoveGraph,
    effort: u64,
    seed: u64,
    stop: &Stop,
) -> Result<Settled, End> {
    let mut router = Router::new(problem, moves, Rng::with_seed(seed), stop)?.ok_or(End::GaveUp)?;
    router.run(effort, stop)?.then(|| Settled::Tour(router.squares(), Engine::Repair)).ok_or(End::GaveUp)
}

/// Searches by all three, or without `moves` by the two that are complete.
pub(super) fn all(
    problem: &Problem,
    moves: Option<&MoveGraph>,
    options: &Options,
    stop: &Stop,
) -> Result<Settled, End> {
    let (space, shared) = (Space::new(problem), &stop.child());
    let mut rng = Rng::with_seed(options.seed);
    let router = moves.map(|moves| Router::new(problem, moves, rng.fork(), stop)).transpose()?.flatten();
    let mut own = Own { finder: space.finder(rng, shared)?, router, effort: FIRST_EFFORT, stop: shared };
    // The first propagation of a large board with few clues can cost more than the whole of routing.
    let is_sparse = problem.square_count() > LARGE.max(SPARSE * problem.clues().len() as u64);
    if let Some(router) = own.router.as_mut().filter(|_| is_sparse)
        && router.run(HEAD_START * problem.square_count(), stop)?
    {
        return Ok(Settled::Tour(router.squares(), Engine::Repair));
    }
    if let Some(settled) = own.spell()? {
        return Ok(settled);
    }
    let shape = sat::model_options(&Options { encoding: Encoding::Step, ..options.clone() });
    let size = shape.as_ref().map(|shape| ktour_model::estimate(problem, shape));
    // The others' memory must fit beside the formula.
    let half = Options { memory: options.memory / 2, ..options.clone() };
    let Some((shape, size)) = shape.zip(size).filter(|(_, size)| limits::formula_fits(size, SatSolver::Batsat, &half))
    else {
        return own.finish();
    };
    while u128::from(own.effort) < size.clauses / CLAUSES_PER_WORK {
        if let Some(settled) = own.spell()? {
            return Ok(settled);
        }
    }
    let encode = || Formula::new(problem, &shape, options.seed, shared);
    if options.threads.get() == 1 {
        let mut formula = encode()?;
        loop {
            let by_sat = formula.run(own.effort / WORK_PER_CONFLICT, own.finder.work(), stop)?;
            if let Some(settled) = by_sat.map_or_else(|| own.spell(), |settled| Ok(Some(settled)))? {
                return Ok(settled);
            }
        }
    }
    let spent = own.finder.work();
    std::thread::scope(|scope| {
        let rival = scope.spawn(|| {
            let _finish = Finish(shared);
            encode()?.run(u64::MAX, spent, shared)?.ok_or(End::GaveUp)
        });
        let result = (Finish(shared), own.finish()).1;
        match (result, rival.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
            (Err(End::Stopped(Stopped::Cancelled)), result) | (Err(_), result @ Ok(_)) | (result, _) => result,
        }
    })
}

/// Cancels the rival however a run ends, even by a panic.
struct Finish<'a>(&'a Stop);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.raise(Stopped::Cancelled);
    }
}

/// The two searches that need no formula.
struct Own<'a> {
    finder: Finder<'a>,
    router: Option<Router<'a>>,
    effort: u64,
    stop: &'a Stop,
}

impl Own<'_> {
    fn spell(&mut self) -> Result<Option<Settled>, End> {
        let effort = self.effort;
        self.effort = effort.saturating_mul(2);
        match self.finder.run(effort)? {
            Finding::Tour(tour) => return Ok(Some(Settled::Tour(tour, Engine::Cp))),
            Finding::None => return Ok(Some(Settled::None(self.finder.work()))),
            Finding::Undecided => {}
        }
        let Some(router) = &mut self.router else { return Ok(None) };
        if router.run(effort.saturating_mul(ROUTING_PACE), self.stop)? {
            return Ok(Some(Settled::Tour(router.squares(), Engine::Repair)));
        }
        // A walk with few faults is a good first guess.
        self.finder.follow(&router.squares());
        Ok(None)
    }

    fn finish(&mut self) -> Result<Settled, End> {
        loop {
            if let Some(settled) = self.spell()? {
                return Ok(settled);
            }
        }
    }
}

struct Formula {
    model: Model,
    solver: Box<dyn Solver>,
}

impl Formula {
    fn new(problem: &Problem, shape: &ModelOptions, seed: u64, stop: &Stop) -> Result<Self, End> {
        let mut solver = Builtin::Batsat.create(seed);
        Ok(Self { model: Model::encode(problem, shape, &mut *solver, stop)?, solver })
    }

    fn run(&mut self, mut conflicts: u64, spent: u64, stop: &Stop) -> Result<Option<Settled>, End> {
        Ok(self.solver.solve_within(&mut conflicts, stop)?.map(|verdict| match verdict {
            Verdict::Sat(assignment) => Settled::Tour(self.model.decode(&assignment), Engine::Sat),
            Verdict::Unsat => Settled::None(spent),
        }))
    }
}
