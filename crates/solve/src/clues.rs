//! Presolve for a problem with clues.

use ktour_engines::Job;
use ktour_engines::cp::with_clues;
use ktour_engines::presolve::geometric;
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Square};
use ktour_verify::Obstruction;
use ktour_verify::proof::Step;

use crate::conclude::{self, Settled};
use crate::prove::Prover;
use crate::{Outcome, explain};

/// Looks for clues that cannot hold, and then for obstructions.
pub(crate) fn test(job: &mut Job) -> Settled {
    if let Some(outcome) = test_clues(job)? {
        return Ok(Some(outcome));
    }
    let outcome = match conclude::first_geometric(job, &[Obstruction::FewSquares, Obstruction::Colours])? {
        None => conclude::tests(job, Job::test_obstructions)?,
        outcome => outcome,
    };
    // Such a reason may speak of a start and an end, which the user wrote as clues.
    let Job { problem, options, stop, .. } = *job;
    let mut ends = problem.known_steps();
    ends.retain(|&(step, _)| step == 1 || step == problem.square_count());
    let ends_are_at_fault =
        || !ends.is_empty() && Job::new(&with_clues(problem, &[]), options, stop).test_obstructions().is_ok();
    Ok(outcome.map(|outcome| match outcome {
        Outcome::Impossible(reason) if ends_are_at_fault() => {
            Outcome::Impossible(explain::clues::blame_ends(problem, &ends, reason))
        }
        outcome => outcome,
    }))
}

fn test_clues(job: &Job) -> Settled {
    let Job { problem, stop, .. } = *job;
    let (moves, prover) = (MoveGraph::new(problem), Prover::new(problem, stop));
    match geometric::find_apart(problem, &moves, stop) {
        Err(stopped) => Ok(Some(Outcome::Unknown(stopped.into()))),
        Ok(Some([from, to])) => {
            let check = prover.of_step(Step::CluesApart(from.0, to.0)).map(drop);
            conclude::clue_witness(job, explain::clues::apart(problem, &moves, [from, to]), check)
        }
        Ok(None) => find_wrong_colour(problem, &moves).map_or(Ok(None), |clue| {
            conclude::clue_witness(job, explain::clues::wrong_colour(problem, clue), prover.clue_colour(clue.0))
        }),
    }
}

/// If every move changes colour and one colour has a square more, an open tour has its odd steps on that colour. This
/// finds a clue that says otherwise.
fn find_wrong_colour(problem: &Problem, moves: &MoveGraph) -> Option<(u64, Square)> {
    let colours = moves.graph.two_colouring().filter(|_| !problem.is_closed() && moves.graph.is_connected())?;
    let marked = colours.iter().filter(|&&colour| colour).count();
    let commoner = 2 * marked > colours.len();
    let is_misplaced = |&(step, square): &(u64, Square)| {
        moves.squares.vertex(square).is_some_and(|at| (colours[at as usize] == commoner) != (step % 2 == 1))
    };
    problem.known_steps().into_iter().find(is_misplaced).filter(|_| (2 * marked).abs_diff(colours.len()) == 1)
}
