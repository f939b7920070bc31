//! Two clues that no walk joins in the moves between them. The start and the end count as clues.

use std::collections::HashSet;

use ktour_problem::{Moves, Problem, Square, Wrap};
use ktour_stop::Stop;

use super::ProofError;
use ktour_graph::colours;

/// The most squares that a search for a walk may reach.
const MAX_REACHED: usize = 1 << 23;

/// The first two successive clues that are out of each other's reach. On a closed tour the first follows the last.
pub fn find_apart(problem: &Problem, stop: &Stop) -> Result<Option<[(u64, Square); 2]>, ProofError> {
    let (known, moves) = (problem.known_steps(), problem.moves());
    let coloured = colours::chess_counts(problem).is_some();
    for (&from, &to) in known.iter().zip(known.iter().cycle().skip(1)) {
        if out_of_reach(problem, &moves, coloured, [from, to], stop)? {
            return Ok(Some([from, to]));
        }
    }
    Ok(None)
}

/// Whether both steps have clues, and no walk leads from the one to the other in time.
pub(super) fn are_apart(problem: &Problem, steps: [u64; 2], stop: &Stop) -> Result<bool, ProofError> {
    let known = problem.known_steps();
    let [Some(from), Some(to)] = steps.map(|step| known.iter().copied().find(|clue| clue.0 == step)) else {
        return Ok(false);
    };
    out_of_reach(problem, &problem.moves(), colours::chess_counts(problem).is_some(), [from, to], stop)
}

fn out_of_reach(
    problem: &Problem,
    moves: &Moves,
    coloured: bool,
    [(first, from), (last, to)]: [(u64, Square); 2],
    stop: &Stop,
) -> Result<bool, ProofError> {
    let length = match last.checked_sub(first) {
        Some(length) => length,
        None if problem.is_closed() => problem.square_count() - (first - last),
        None => return Ok(false),
    };
    if coloured && (colours::is_light(problem, from) == colours::is_light(problem, to)) != length.is_multiple_of(2) {
        return Ok(true);
    }
    let stride = moves.offsets().iter().flatten().map(|offset| offset.unsigned_abs()).max();
    let distance = from.row().abs_diff(to.row()).max(from.col().abs_diff(to.col()));
    if problem.wrap() == Wrap::None && stride.is_some_and(|stride| distance > stride.saturating_mul(length)) {
        return Ok(true);
    }
    // A walk of that length has a shortest one of the same parity behind it.
    let (mut reached, mut newest) = (HashSet::from([(from, 0)]), vec![from]);
    for taken in 1..=length {
        if newest.is_empty() || reached.contains(&(to, length % 2)) {
            break;
        }
        for square in std::mem::take(&mut newest) {
            stop.check()?;
            newest.extend(
                moves.from(square).filter(|&at| problem.board().contains(at) && reached.insert((at, taken % 2))),
            );
            if reached.len() > MAX_REACHED {
                return Err(ProofError::TooLarge);
            }
        }
    }
    Ok(!reached.contains(&(to, length % 2)))
}
