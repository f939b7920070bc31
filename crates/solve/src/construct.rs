//! The construction engine: attempts at a tour of a full rectangle, and the reason if there is none.

use fastrand::Rng;
use ktour_backend::Builtin;
use ktour_engines::construct::Constructor;
use ktour_engines::presolve::geometric;
use ktour_problem::Problem;
use ktour_stop::Stop;
use ktour_verify::{Obstruction, verify_runs};

use crate::case::End;
use crate::lazy::{Answer, Lazy};
use crate::{Engine, Options, Outcome, Solution, SolveError, conclude, explain, limits, prove};

/// On a smaller board repair is as quick, and an obstruction has a witness small enough to show.
const LEAST_SQUARES: u64 = 20_000;

/// On thin boards most ports fail, but an attempt that fails takes well under a millisecond.
const ATTEMPTS: usize = 2000;

/// The work allowed for a search of a shortened board.
const EFFORT: u64 = 50_000_000;

/// The answer by construction, or `None` if the general engines are to go on.
pub(crate) fn answer(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Outcome>, SolveError> {
    let plain = geometric::is_plain(problem) && (problem.grid().is_some() && problem.rules().is_empty());
    match options.engine {
        Engine::Construct if !plain => {
            let text =
                "the construct engine builds knight's tours of full, flat rectangles with no rule but their ends";
            return Err(SolveError::Unsupported(format!("{text}; use --engine auto")));
        }
        Engine::Construct => {}
        Engine::Auto if plain && problem.square_count() >= LEAST_SQUARES => {}
        _ => return Ok(None),
    }
    let rules = [Obstruction::Colours, Obstruction::EndsApart, Obstruction::Narrow, Obstruction::FourLines];
    if let Some(answer) = conclude::by_geometry(problem, &rules, options, stop) {
        return answer.map(Some);
    }
    let room = limits::check_construction(problem, options);
    match attempts(problem, room.is_ok(), options, stop) {
        Ok(None) => room.map(|()| None),
        Ok(outcome) => Ok(outcome),
        Err(end) => conclude::outcome(None, end, options, stop).map(Some),
    }
}

/// A board with no `room` for its tour may still be refuted.
fn attempts(problem: &Problem, room: bool, options: &Options, stop: &Stop) -> Result<Option<Outcome>, End> {
    if !room {
        return refute_shortened(problem, options, stop);
    }
    let mut constructor = Constructor::new(problem, Rng::with_seed(options.seed));
    for attempt in 0..if constructor.is_one_block() { 0 } else { ATTEMPTS } {
        if let Some(runs) = constructor.attempt(stop)? {
            let tour = verify_runs(problem, runs, stop)?;
            let tour = tour.map_err(|fault| End::Bug(format!("the construct engine's tour was rejected: {fault}")))?;
            return Ok(Some(Outcome::Found(Solution { tour, engine: Engine::Construct })));
        }
        if let Some(outcome) = (attempt == 8).then(|| refute_shortened(problem, options, stop)).transpose()?.flatten() {
            return Ok(Some(outcome));
        }
    }
    Ok(None)
}

/// On a thin board some ends of the right colours are still impossible, for a reason that lies near them.
fn refute_shortened(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Outcome>, End> {
    let Some((circuit, _, window)) = geometric::shortened(problem) else { return Ok(None) };
    let mut lazy = Lazy::new((&circuit, &window), Builtin::Batsat.create(0), None, Rng::with_seed(0), stop)?;
    if !matches!(lazy.run(Some(EFFORT), stop)?, Answer::Refuted) {
        return Ok(None);
    }
    let proof = options.proof.then(|| prove::shortened(problem, &circuit, lazy.into_exhaustion(), stop)).transpose()?;
    Ok(Some(Outcome::Impossible(explain::shortened().with_proof(proof))))
}
