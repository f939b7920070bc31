//! What the solver can say before any counting: that there is no tour, or what one looks like.

use std::time::Duration;

use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Problem;
use ktour_solve::{Engine, Options, Outcome, SolveError};
use ktour_stop::{Bytes, Stop};
use ktour_verify::Tour;

use crate::{Cause, Halt};

/// The most squares. Nearly all problems far smaller than this are beyond any count.
const MAX_SQUARES: u64 = 10_000_000;

/// The position domains of the search for clues grow as the square of the squares.
const MAX_CLUED_SQUARES: u64 = 100_000;

/// About what the web, the choices and their trail take for each slot of the circuit.
const SLOT_BYTES: u128 = 24;

/// How long the tests for obstructions may delay a count, which finds a zero by itself too.
const PATIENCE: Duration = Duration::from_millis(500);

/// Fails if the problem plainly has no tour, or is too large.
pub(crate) fn obstructions(problem: &Problem, options: &Options, stop: &Stop) -> Result<(), Halt> {
    admit(problem, options, stop)?;
    ask(problem, Engine::Repair, options, &stop.clone().within(PATIENCE))?;
    Ok(stop.check()?)
}

/// A tour, unless the solver gives up. Fails if there is none, or if the problem is too large.
pub(crate) fn first_tour(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Tour>, Halt> {
    admit(problem, options, stop)?;
    let tour = ask(problem, Engine::Auto, options, stop)?;
    stop.check()?;
    Ok(tour)
}

/// With no memory no engine starts, but a reason that needs no search is still found, on a board of any size.
fn admit(problem: &Problem, options: &Options, stop: &Stop) -> Result<(), Halt> {
    ask(problem, Engine::Auto, &Options { memory: 1, ..options.clone() }, stop)?;
    check_size(problem, options)
}

fn ask(problem: &Problem, engine: Engine, options: &Options, stop: &Stop) -> Result<Option<Tour>, Halt> {
    match ktour_solve::solve(problem, &Options { engine, presolve: true, ..options.clone() }, stop) {
        Ok(Outcome::Impossible(why)) => Err(Halt::Impossible(Cause { code: why.code(), text: why.to_string() })),
        Ok(Outcome::Found(found)) => Ok(Some(found.into_tour())),
        _ => Ok(None),
    }
}

fn check_size(problem: &Problem, options: &Options) -> Result<(), Halt> {
    let (squares, slots) = (problem.square_count(), Circuit::slot_bound(problem));
    let (most, domains) = match problem.clues() {
        [] => (MAX_SQUARES, 0),
        _ => (MAX_CLUED_SQUARES, u128::from(squares).pow(2) / 8),
    };
    let bytes = SLOT_BYTES * slots + domains;
    if squares > most || slots > Graph::MAX_SLOTS.into() {
        let limit = match problem.clues() {
            _ if squares <= most => format!("{} moves and holes", Graph::MAX_SLOTS / 4),
            [] => format!("{most} squares"),
            _ => format!("{most} squares where there are clues"),
        };
        let text = format!(
            "a board of {squares} squares is too large to count or list: the limit is {limit}; use ktour solve for one tour"
        );
        Err(Halt::Failed(SolveError::TooLarge(text)))
    } else if bytes > options.memory.into() {
        let text =
            format!("memory limit of {} reached: the moves alone take {}", Bytes(options.memory.into()), Bytes(bytes));
        Err(Halt::Unknown(Cause { code: "memory", text }))
    } else {
        Ok(())
    }
}
