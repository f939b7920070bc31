//! The search for magic tours, which the `cp` engine runs in place of its general one.
//!
//! | File | Job |
//! |---|---|
//! | `parity` | The boards on which arithmetic alone rules out a magic tour |
//! | `inwards` | Backtracking from both ends of the tour, on any board |
//! | `sums` | The bounds on line sums by which it prunes |
//! | `halves` | A meet in the middle, for a knight on four lines |
//! | `visitor` | What the two share: the count of work, and the verifier's test of each numbering |
//!
//! Each search is complete, and falls into independent *tasks*, which threads and shards can share.

mod halves;
mod inwards;
mod parity;
mod sums;
mod visitor;

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use fastrand::Rng;
use halves::Halves;
use inwards::{Family, Inwards};
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Square};
use ktour_stop::{Shard, Stop, Stopped, threads};
pub use parity::{Imparity, find_imparity};
use visitor::{Cutoff, Visitor};

use crate::{Answer, Candidate, EngineKind, GaveUp, Options, Refutation, SolveError, Termination};

/// The search recurses once for each square, and keeps the distance between each two.
const MAX_SQUARES: u64 = 1024;

/// Fails if the board is too large for the search.
pub fn check_size(problem: &Problem) -> Result<(), SolveError> {
    let text = || format!("the search for magic tours takes at most {MAX_SQUARES} squares; use a smaller board");
    if problem.square_count() <= MAX_SQUARES { Ok(()) } else { Err(SolveError::TooLarge(text())) }
}

/// One of the two methods, ready for its tasks.
enum Method<'a> {
    Halves(Halves<'a>),
    Inwards(Inwards<'a>),
}

impl<'a> Method<'a> {
    fn complete(problem: &'a Problem, moves: &'a MoveGraph, memory: u64) -> Self {
        let inwards = || Self::Inwards(Inwards::new(problem, moves, Family::All));
        Halves::new(problem, moves, memory).map_or_else(inwards, Self::Halves)
    }

    fn tasks(&self) -> usize {
        match self {
            Self::Halves(halves) => halves.tasks(),
            Self::Inwards(inwards) => inwards.tasks(),
        }
    }

    fn run(&self, task: usize, visitor: &mut Visitor) -> Result<(), Cutoff> {
        match self {
            Self::Halves(halves) => halves.run(task, visitor),
            Self::Inwards(inwards) => inwards.run(task, visitor),
        }
    }
}

/// Finds a magic tour, or shows that there is none. Where the board has squares and diamonds, their tours come first.
pub(crate) fn solve(problem: &Problem, options: &Options, stop: &Stop) -> Result<Answer, Termination> {
    let (moves, mut rng) = (MoveGraph::new(problem), Rng::with_seed(options.seed));
    let complete = Method::complete(problem, &moves, options.memory / options.threads.get() as u64);
    let promising = matches!(complete, Method::Inwards(_)) && Family::SquaresAndDiamonds.suits(problem);
    let promising = promising.then(|| Method::Inwards(Inwards::new(problem, &moves, Family::SquaresAndDiamonds)));
    for method in promising.iter().chain([&complete]) {
        if let Some(tour) = first_tour(method, problem, options, &mut rng, stop)? {
            return Ok(Answer::Feasible(EngineKind::Cp, Candidate::Squares(tour)));
        }
    }
    Ok(Answer::Infeasible(EngineKind::Cp, Refutation::Exhausted { work: 0 }))
}

/// Runs the tasks in a random order, until one finds a tour.
fn first_tour(
    method: &Method,
    problem: &Problem,
    options: &Options,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Option<Vec<Square>>, Termination> {
    let mut tasks = Vec::from_iter(0..method.tasks());
    rng.shuffle(&mut tasks);
    let (tasks, found, stop) = (Mutex::new(tasks.into_iter().enumerate()), OnceLock::new(), stop.child());
    let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let endings = threads::each(0..options.threads.get(), |_| {
        let mut keep = |tour: &[Square]| {
            found.get_or_init(|| tour.to_vec());
            stop.raise(Stopped::Cancelled);
            ControlFlow::Break(())
        };
        let budget = options.work_budget.map_or(u64::MAX, |budget| budget / options.threads.get() as u64);
        let mut visitor = Visitor::new(problem, Shard::WHOLE, budget, &stop, &mut keep);
        std::iter::from_fn(next_task).try_for_each(|(done, task)| {
            stop.report("searching for magic tours", done as u64, Some(method.tasks() as u64));
            method.run(task, &mut visitor)
        })
    });
    match (found.into_inner(), endings.into_iter().find_map(Result::err)) {
        // A thread knows only its share of the memory.
        (None, Some(Cutoff::Stopped(Stopped::Memory(_)))) => Err(Stopped::Memory(options.memory).into()),
        (None, Some(Cutoff::Stopped(stopped))) => Err(stopped.into()),
        (None, Some(Cutoff::OutOfWork | Cutoff::Enough)) => Err(GaveUp::OutOfWork.into()),
        (tour, _) => Ok(tour),
    }
}

/// Passes each magic numbering of a shard to `visit` exactly once, until it breaks.
pub fn each_tour(
    problem: &Problem,
    shard: Shard,
    memory: u64,
    stop: &Stop,
    visit: &mut dyn FnMut(&[Square]) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let moves = MoveGraph::new(problem);
    let (method, mut visitor) =
        (Method::complete(problem, &moves, memory), Visitor::new(problem, shard, u64::MAX, stop, visit));
    let ending = (0..method.tasks()).try_for_each(|task| {
        stop.report("searching for magic tours", task as u64, Some(method.tasks() as u64));
        method.run(task, &mut visitor)
    });
    if let Err(Cutoff::Stopped(stopped)) = ending { Err(stopped) } else { Ok(()) }
}
