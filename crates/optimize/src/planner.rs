//! Gets a first answer, and then runs the methods as a portfolio until it is proven optimal or a limit is reached.
//!
//! Turns are measured in work, so one thread and one seed always take the same course.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use ktour_problem::{Problem, Vertex};
use ktour_solve::portfolio::{Portfolio, Turn};
use ktour_solve::{Options, Outcome, Reason, ReasonKind, SolveError};
use ktour_stop::{Stop, Stopped};

use crate::anneal::Annealer;
use crate::bound::Relaxation;
use crate::branch::BranchAndBound;
use crate::incumbent::{Abort, Best, Context, Observer};
use crate::instance::{Goal, Instance};
use crate::longest::{self, RoomSearch, TourSearch};
use crate::uncrossed::{self, Detours};

/// The work budget of each method's first turn, in steps of annealing. It doubles with each turn, up to the maximum.
const FIRST_TURN: u64 = 20_000;
const MAX_TURN: u64 = 1 << 31;

/// The search for detours does this much work before any other method for uncrossed paths, and later this much for each
/// unit of its turns.
const FIRST_DETOURS: u64 = 200_000;
const DETOUR_PACE: u64 = 8;

/// Branch and bound gets as much work as annealing on up to `SMALL` squares, and a sixteenth of that on up to `MEDIUM`.
const SMALL: Vertex = 64;
const MEDIUM: Vertex = 400;

/// Past this many squares an [`Instance`] takes so long to build that a whole tour is looked for first.
const LARGE: u64 = 100_000;

/// Looks for the best answer until it is proven optimal, `stop` holds or `observe` breaks.
///
/// `observe` is shown the incumbent whenever it or its bound improves. The engine of `options` finds the first tour,
/// and their work budget, if there is one, limits the portfolio too.
pub fn optimize(
    problem: &Problem,
    goal: Goal,
    options: &Options,
    stop: &Stop,
    observe: &mut (dyn FnMut(&Best) -> ControlFlow<()> + Send),
) -> Result<Outcome<Best>, SolveError> {
    if problem.is_magic() {
        return Err(SolveError::Unsupported("magic tours cannot be optimised; list them, and compare them".into()));
    }
    let options = &Options { proof: false, ..options.clone() };
    let observe = Mutex::new(observe);
    let observer: Observer = &|best| observe.lock().unwrap_or_else(PoisonError::into_inner)(best);
    let room = Instance::admit(problem, options.threads.get(), options.memory);
    let mut tour_search = TourSearch::new(options);
    let is_large = problem.square_count() > LARGE;
    if goal == Goal::Longest
        && is_large
        && let Some((path, engine)) = longest::tour_without_surplus(problem, options, stop)?
    {
        let best = Best::first(path, engine, goal)?;
        _ = observer(&best);
        return Ok(Outcome::Found(best));
    }
    let first_tour = match goal {
        Goal::Minimize(objective) => {
            if let Some(why) = objective.misfit(problem) {
                return Err(SolveError::Unsupported(format!("cannot optimise {objective} here: {why}")));
            }
            room?;
            match ktour_solve::solve(problem, options, stop)? {
                Outcome::Found(solution) => Some(solution),
                Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
                Outcome::Unknown(reason) => return Ok(Outcome::Unknown(reason)),
            }
        }
        // A tour is a longest path, and the solver may find one without a graph.
        Goal::Longest => match room {
            Err(too_large) => match ktour_solve::solve(problem, options, stop)? {
                Outcome::Found(solution) => Some(solution),
                Outcome::Impossible(_) | Outcome::Unknown(_) => return Err(too_large),
            },
            Ok(()) if is_large => tour_search.first_attempt(problem, stop)?,
            Ok(()) => None,
        },
    };
    let first = first_tour.map(|solution| (solution.engine().name(), solution.into_tour()));
    let first = first.map(|(engine, tour)| Best::first(tour, engine, goal)).transpose()?;
    let is_over = first.as_ref().is_some_and(|best| observer(best).is_break() || best.is_optimal());
    if let Some(stopped) = stop.check().err().or(is_over.then_some(Stopped::Cancelled)) {
        return Ok(outcome(first, Some(stopped)));
    }
    let instance = Instance::new(problem, goal)?;
    let context = Context::new(&instance, first, observer, stop)?;
    let stopped = match search(&context, tour_search, options) {
        Ok(()) => None,
        Err(Abort::Stopped(stopped)) => Some(stopped),
        Err(Abort::Failed(error)) => return Err(error),
    };
    if context.is_proven() && context.lacks_incumbent() {
        let kind = if problem.is_closed() { "circuit" } else { "path" };
        let text = format!("no {kind} of any length keeps the rules");
        return Ok(Outcome::Impossible(Reason::new(ReasonKind::NoPath, text)));
    }
    Ok(outcome(context.incumbent(), stopped))
}

/// The result of a search that was `stopped`, or else spent its work budget.
fn outcome(incumbent: Option<Best>, stopped: Option<Stopped>) -> Outcome<Best> {
    match (incumbent, stopped) {
        (Some(mut best), _) => {
            best.stopped = stopped.filter(|_| !best.is_optimal());
            Outcome::Found(best)
        }
        (None, Some(stopped)) => Outcome::Unknown(stopped.into()),
        (None, None) => Outcome::Unknown(Reason::new(ReasonKind::GaveUp, "the work budget was spent")),
    }
}

/// Runs until the context's stop condition holds, or the work budget is spent.
fn search(context: &Context, mut tour_search: TourSearch, options: &Options) -> Result<(), Abort> {
    let is_longest = context.instance.goal == Goal::Longest;
    if is_longest {
        longest::begin(context, &mut tour_search, options)?;
    }
    context.stop.check()?;
    let detours = |thread: u64| Detours::new(context, Rng::with_seed(options.seed.wrapping_add(thread << 32)));
    let is_uncrossed = is_longest && context.instance.problem.is_uncrossed();
    if is_uncrossed {
        detours(0).run(options.work_budget.unwrap_or(u64::MAX).min(FIRST_DETOURS))?;
        uncrossed::sweep(context, options)?;
    }
    // The relaxation leaves much better multipliers here, and branch and bound starts again with them.
    let multipliers = Mutex::new(None);
    let multipliers = || multipliers.lock().unwrap_or_else(PoisonError::into_inner);
    let mut portfolio = Portfolio::new(|spent| (FIRST_TURN * (spent / FIRST_TURN + 1)).min(MAX_TURN));
    portfolio.limit(options.work_budget);

    // The bound goes first, since on a large board one turn of annealing may take long.
    if is_longest {
        let mut rooms = RoomSearch::new(context, options);
        add(&mut portfolio, "room search", 0, move |work| rooms.run(work));
    } else {
        let mut relaxation = Relaxation::new(context);
        add(&mut portfolio, "relaxation", 0, move |work| {
            if let Some(better) = relaxation.run(work / 8)? {
                *multipliers() = Some(better);
            }
            Ok(())
        });
    }
    for thread in 0..options.threads.get() as u64 {
        if is_uncrossed {
            let mut detours = detours(thread + 1);
            add(&mut portfolio, "detours", 1, move |work| detours.run(DETOUR_PACE * work));
            continue;
        }
        let mut annealer = Annealer::new(context, Rng::with_seed(options.seed.wrapping_add(thread << 32)));
        add(&mut portfolio, "annealing", 1, move |work| annealer.run(work));
    }
    let mut tree = None;
    add(&mut portfolio, "branch and bound", 2, move |work| {
        let work = match context.instance.count {
            count if count <= SMALL || context.lacks_incumbent() => work,
            count if count <= MEDIUM => work / 16,
            _ => return Ok(()),
        };
        if let Some(new) = multipliers().take() {
            tree = Some(BranchAndBound::new(context, Some(new)));
        }
        tree.get_or_insert_with(|| BranchAndBound::new(context, None)).run(work)
    });
    if is_longest {
        add(&mut portfolio, "tour search", 3, move |work| tour_search.run(context, work / 4));
    }
    portfolio.run(options.threads, &context.stop)?.map_or(Ok(()), |error| Err(error.into()))
}

/// Adds a method. Each turn counts as its whole budget, however much of it the method chooses to use. The methods so
/// take turns in rounds, in the order of their `rank`. Only an error is a result of the portfolio.
fn add<'a>(
    portfolio: &mut Portfolio<'a, SolveError>,
    name: &'static str,
    rank: u64,
    mut method: impl FnMut(u64) -> Result<(), Abort> + Send + 'a,
) {
    portfolio.add(name, 1, rank, move |work, stop| {
        stop.report("optimising", 0, None);
        match method(work) {
            Ok(()) => Ok(Turn::Worked(work)),
            Err(Abort::Stopped(stopped)) => Err(stopped),
            Err(Abort::Failed(error)) => Ok(Turn::Done(error)),
        }
    });
}
