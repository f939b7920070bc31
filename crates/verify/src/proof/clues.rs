//! Checks that clues cannot be met. The start and the end count as clues.
//!
//! These arguments use only the move test, so they hold under any other rule.

use ktour_problem::{Grid, Problem, Square};
use ktour_stop::Stop;
use rustc_hash::FxHashSet;

use super::error::ProofError;
use super::geometry::{changes_colour, chess_colour};
use super::graph::ProofGraph;
use crate::moves::{Candidates, check_move};

/// The most squares that the search for a walk may reach.
const MAX_REACHED: usize = 1 << 23;

fn square_of(problem: &Problem, step: u64) -> Option<Square> {
    problem.known_steps().into_iter().find(|clue| clue.0 == step).map(|clue| clue.1)
}

/// Whether every move changes colour and the clue of `step` has the wrong one. Where one colour has more squares,
/// the odd steps take that colour. The proof format has no step for this argument.
pub fn is_clue_on_wrong_colour(problem: &Problem, step: u64) -> Result<bool, ProofError> {
    let graph = ProofGraph::new(problem, false)?;
    let (Some(square), Some(colours)) = (square_of(problem, step), graph.square_colours()) else { return Ok(false) };
    let alike = colours.iter().filter(|&&colour| colour == colours[graph.number(square) as usize]).count();
    let others = colours.len() - alike;
    Ok(if step % 2 == 1 { alike < others } else { alike > others })
}

/// Whether both steps have clues, and no walk leads from the first to the second in the moves between them.
pub(super) fn are_apart(problem: &Problem, [first, last]: [u64; 2], stop: &Stop) -> Result<bool, ProofError> {
    let (Some(from), Some(to)) = (square_of(problem, first), square_of(problem, last)) else { return Ok(false) };
    let length = match last.checked_sub(first) {
        Some(length) => length,
        None if problem.is_closed() => problem.square_count() - (first - last),
        None => return Ok(false),
    };
    if problem.grid().is_some_and(|grid| geometry_forbids_walk(grid, from, to, length)) {
        return Ok(true);
    }
    // A breadth-first search over squares and parities. A walk can be lengthened by two, so only the shortest matter.
    let (candidates, goal) = (Candidates::new(problem.domain()), (to, length % 2));
    let (mut reached, mut frontier) = (FxHashSet::from_iter([(from, 0)]), vec![from]);
    for taken in 1..=length {
        if frontier.is_empty() || reached.contains(&goal) {
            break;
        }
        for at in std::mem::take(&mut frontier) {
            stop.check_at(reached.len())?;
            let is_move =
                |&next: &_| next != at && problem.board().contains(next) && check_move(problem, at, next).is_ok();
            frontier.extend(candidates.near(at).filter(is_move).filter(|&next| reached.insert((next, taken % 2))));
            if reached.len() > MAX_REACHED {
                return Err(ProofError::TooLarge);
            }
        }
        stop.check()?;
    }
    Ok(!reached.contains(&goal))
}

/// Whether the colours, or the distance on a flat board, rule out a walk of exactly `length` moves.
fn geometry_forbids_walk(grid: &Grid, from: Square, to: Square, length: u64) -> bool {
    let longest = grid.piece().leaps().iter().map(|&(_, long)| u64::from(long)).max().unwrap_or(0);
    let distance = from.row().abs_diff(to.row()).max(from.col().abs_diff(to.col()));
    changes_colour(grid) && (chess_colour(from) == chess_colour(to)) != length.is_multiple_of(2)
        || grid.is_flat() && distance > longest.saturating_mul(length)
}
