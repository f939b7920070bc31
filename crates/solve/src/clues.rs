//! Problems with clues.

mod blame;
mod rivals;

use fastrand::Rng;
use ktour_engines::cp::with_clues;
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Square};
use ktour_stop::Stop;
use ktour_verify::{Obstruction, Tour};

use crate::ReasonKind;
use crate::case::{Case, End};
use crate::{Encoding, Engine, Options, Outcome, Reason, Solution, SolveError, Witness, conclude, limits, prove};
use rivals::Settled;

/// The work that routing alone may do for each square before it gives up.
const PATIENCE: u64 = 200_000;

/// The answer, or `None` if the general engines are to go on.
pub(crate) fn answer(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Outcome>, SolveError> {
    if problem.clues().is_empty() {
        return Ok(None);
    }
    let can_route = problem.invariant().is_none() && problem.given_moves().is_empty();
    match options.engine {
        Engine::Construct => return Err(refusal("the construct engine")),
        Engine::Repair if !can_route => return Err(refusal("with a symmetry or given moves, the repair engine")),
        Engine::Sat if options.encoding == Encoding::Edge => return Err(refusal("the edge encoding")),
        _ => limits::check_graph(problem, options)?,
    }
    let moves = MoveGraph::new(problem);
    if let Some(outcome) = options.presolve.then(|| presolve(problem, &moves, options, stop)).flatten() {
        return outcome.map(Some);
    }
    if options.engine == Engine::Auto && options.presolve && problem.invariant().is_some() {
        // Arguments from the symmetry are beyond a search among the clues.
        let bare = crate::solve(&with_clues(problem, &[]), &Options { proof: false, ..options.clone() }, stop)?;
        if let Outcome::Impossible(reason) = bare {
            return impossible(problem, (Vec::new(), reason), options, stop).map(Some);
        }
    }
    let patience = PATIENCE.saturating_mul(problem.square_count());
    let routing = || rivals::routing(problem, &moves, patience, options.seed, stop);
    let settled = match (options.engine, limits::check_domains(problem, options)) {
        (Engine::Cdcl | Engine::Treewidth, _) => return Err(refusal("this engine")),
        (Engine::Sat | Engine::Warnsdorff | Engine::Construct, _) => return Ok(None),
        (Engine::Repair, _) => routing(),
        (Engine::Auto, Err(_)) if can_route => routing(),
        (Engine::Auto | Engine::Cp, Err(too_large)) => return Err(too_large),
        (Engine::Auto, Ok(())) => rivals::all(problem, can_route.then_some(&moves), options, stop),
        (Engine::Cp, Ok(())) => rivals::propagation(problem, options, stop),
    };
    match settled {
        Ok(Settled::Tour(squares, engine)) => match Tour::verify(problem, squares) {
            Ok(tour) => Ok(Outcome::Found(Solution { tour, engine })),
            Err(fault) => Err(SolveError::Internal(format!("the {engine} engine's tour was rejected: {fault}"))),
        },
        Ok(Settled::None(work)) => impossible(problem, blame::core(problem, work, stop), options, stop),
        Err(End::GaveUp) if options.engine == Engine::Auto => {
            let text = "routing between the clues gave up, and the board is too large for a complete search";
            Ok(Outcome::Unknown(Reason::new(ReasonKind::GaveUp, text)))
        }
        Err(end) => conclude::outcome(None, end, options, stop),
    }
    .map(Some)
}

fn refusal(method: &str) -> SolveError {
    SolveError::Unsupported(format!("{method} cannot honour clues; use --engine auto, cp, or sat with --encoding step"))
}

/// The answer, if there is a reason for none that takes no search.
fn presolve(
    problem: &Problem,
    moves: &MoveGraph,
    options: &Options,
    stop: &Stop,
) -> Option<Result<Outcome, SolveError>> {
    match blame::pair(problem, moves, stop).map(|pair| pair.or_else(|| blame::colour(problem, moves))) {
        Ok(Some(blamed)) => return Some(impossible(problem, blamed, options, stop)),
        Ok(None) => {}
        Err(stopped) => return Some(conclude::outcome(None, stopped.into(), options, stop)),
    }
    let rules = [Obstruction::FewSquares, Obstruction::Colours];
    let obstruction = |problem: &Problem| {
        let mut case = Case::exact(problem);
        let end = case.presolve(&mut Rng::with_seed(options.seed), stop).err()?;
        Some(conclude::outcome(Some(case), end, options, stop))
    };
    let outcome = conclude::by_geometry(problem, &rules, options, stop).or_else(|| obstruction(problem))?;
    // These reasons speak of a start and an end, which the user wrote as clues.
    let ends: Vec<_> =
        problem.known_steps().into_iter().filter(|clue| clue.0 == 1 || clue.0 == problem.square_count()).collect();
    Some(outcome.map(|outcome| match outcome {
        Outcome::Impossible(reason) if !ends.is_empty() && obstruction(&with_clues(problem, &[])).is_none() => {
            let text = format!("{} cannot hold: {reason}", blame::names(&ends, problem));
            let named = Reason::new(reason.kind(), text).showing(reason.witness());
            Outcome::Impossible(named.with_proof(reason.proof().cloned()))
        }
        outcome => outcome,
    }))
}

/// The answer, given clues that cannot hold together.
fn impossible(
    problem: &Problem,
    (clues, reason): (Vec<(u64, Square)>, Reason),
    options: &Options,
    stop: &Stop,
) -> Result<Outcome, SolveError> {
    let culprits = vec![("clue at odds", clues.iter().map(|clue| clue.1).collect())];
    let reason =
        if clues.is_empty() { reason } else { reason.showing(Witness { groups: culprits, ..Witness::default() }) };
    match options.proof.then(|| prove::clues(problem, stop)).transpose() {
        Ok(proof) => Ok(Outcome::Impossible(reason.with_proof(proof))),
        Err(end) => conclude::outcome(None, end, options, stop),
    }
}
