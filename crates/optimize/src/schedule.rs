//! What runs when. Turns are measured in work and not by the clock, so that one thread and one seed take one course.

use std::time::Duration;

use fastrand::Rng;
use ktour_problem::{Problem, Vertex};
use ktour_solve::{Options, Outcome, Reason, SolveError};
use ktour_stop::{Stop, Stopped};

use crate::bound::Relaxation;
use crate::exact::Search;
use crate::local::Improver;
use crate::record::{Break, Referee};
use crate::space::Space;
use crate::{Goal, Record, longest};

/// The work of the first round, in steps of annealing. Each later one has twice that of the one before, up to a limit.
const ROUNDS: [u64; 2] = [20_000, 1 << 31];

/// Up to this many squares the complete search gets as much time as annealing does, and up to the second figure a little.
const SMALL: [Vertex; 2] = [64, 400];

/// Past this many squares the graph takes so long to build that a whole tour is looked for first.
const LARGE: u64 = 100_000;

/// How a search ended. Unless there is no answer, the [`Record`] has the best that it found.
#[derive(Clone, Debug)]
pub enum Ending {
    /// The record's answer is optimal.
    Proven,
    /// A limit was reached. The record may still be empty.
    Stopped(Stopped),
    /// The planner showed that there is no tour to optimise.
    NoTour(Reason),
    /// The planner found no tour to start from.
    Unknown(Reason),
    /// No path of any length keeps the rules.
    NoPath,
}

/// Improves on the answer in `record`, which starts empty, until it is proven optimal or `stop` holds. `options` choose
/// the engine that finds the first tour.
pub fn optimize(
    problem: &Problem,
    goal: Goal,
    options: &Options,
    record: &Record,
    stop: &Stop,
) -> Result<Ending, SolveError> {
    let room = Space::admit(problem, options.threads.get(), options.memory);
    let mut planned = None;
    if let Goal::Least(objective) = goal {
        if let Some(why) = objective.misfit(problem) {
            return Err(SolveError::Unsupported(format!("cannot optimise {objective} here: {why}")));
        }
        room?;
        match ktour_solve::solve(problem, options, stop)? {
            Outcome::Found(found) => {
                if record.begin(found, goal)?.optimal {
                    return Ok(Ending::Proven);
                }
            }
            Outcome::Impossible(why) => return Ok(Ending::NoTour(why)),
            Outcome::Unknown(why) => return Ok(Ending::Unknown(why)),
        }
    } else if room.is_err() || problem.square_count() > LARGE {
        // A tour is a longest path, and the planner can do without the graph.
        match plan_briefly(problem, options, stop)? {
            Outcome::Found(found) => return record.begin(found, goal).map(|_| Ending::Proven),
            other => planned = Some(other),
        }
        room?;
    }
    if let Err(stopped) = stop.check() {
        return Ok(Ending::Stopped(stopped));
    }
    let space = Space::new(problem, goal)?;
    let referee = Referee::new(&space, record, stop);
    let begun = match goal {
        Goal::Least(_) => referee.raise(0).map_err(Break::from),
        Goal::Longest => begin_longest(&referee, planned, options),
    };
    match begun.and_then(|()| race(&referee, options)) {
        Err(Break::Failed(error)) => Err(error),
        Err(Break::Stopped(stopped)) if !referee.is_settled() => Ok(Ending::Stopped(stopped)),
        _ => Ok(if record.best().is_some() { Ending::Proven } else { Ending::NoPath }),
    }
}

/// Asks the planner for a tour. The question may be too hard, so it gets only a part of the time.
pub(crate) fn plan_briefly(problem: &Problem, options: &Options, stop: &Stop) -> Result<Outcome, SolveError> {
    ktour_solve::solve(problem, options, &stop.child().within(stop.remaining().map_or(Duration::MAX, |left| left / 3)))
}

/// `planned` is what the planner said, if it has been asked already.
fn begin_longest(referee: &Referee, planned: Option<Outcome>, options: &Options) -> Result<(), Break> {
    let (space, mut rng) = (referee.space, Rng::with_seed(options.seed));
    longest::first_path(referee)?;
    referee.stop.check()?;
    match planned.map_or_else(|| plan_briefly(&space.problem, options, &referee.stop), Ok)? {
        Outcome::Found(found) => referee.offer_found(&found)?,
        Outcome::Impossible(_) => referee.raise(1)?,
        Outcome::Unknown(_) => {}
    }
    referee.stop.check()?;
    longest::by_blocks(referee, options, &mut rng)
}

/// Runs until the referee's stop holds. Only the first thread works on the bound.
fn race(referee: &Referee, options: &Options) -> Result<(), Break> {
    referee.stop.check()?;
    let work = |thread: usize| {
        let ended = take_turns(referee, Rng::with_seed(options.seed.wrapping_add((thread as u64) << 32)), thread == 0);
        referee.stop.raise(Stopped::Cancelled);
        ended
    };
    std::thread::scope(|scope| {
        // A thread that cannot be had is done without.
        let spawn = |thread| std::thread::Builder::new().spawn_scoped(scope, move || work(thread)).ok();
        let others: Vec<_> = (1..options.threads.get()).map_while(spawn).collect();
        let mut ended = work(0);
        for other in others {
            let theirs = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if matches!(theirs, Err(Break::Failed(_) | Break::Stopped(Stopped::Timeout(_) | Stopped::Memory(_)))) {
                ended = if matches!(ended, Err(Break::Failed(_))) { ended } else { theirs };
            }
        }
        ended
    })
}

fn take_turns(referee: &Referee, rng: Rng, proves: bool) -> Result<(), Break> {
    let count = referee.space.count;
    let (mut improver, mut relaxation, mut search) = (Improver::new(referee, rng), Relaxation::new(referee), None);
    let mut work = ROUNDS[0];
    loop {
        referee.stop.report("optimising", 0, None);
        // The bound goes first, since one window may be the whole of a large board.
        let is_sharper = proves && relaxation.run(work / 8)?;
        improver.run(work)?;
        if proves {
            let is_empty_handed = referee.cost() == i64::from(count) && referee.space.goal == Goal::Longest;
            if count <= SMALL[1] || is_empty_handed {
                if is_sharper {
                    search = None;
                }
                let search = search.get_or_insert_with(|| Search::new(referee, relaxation.prices().cloned()));
                search.run(if count <= SMALL[0] || is_empty_handed { work } else { work / 16 })?;
            }
        }
        referee.stop.check()?;
        work = (2 * work).min(ROUNDS[1]);
    }
}
