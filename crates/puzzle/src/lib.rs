//! Clue puzzles with one solution.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
//!
//! A puzzle begins as a whole numbered tour, and loses one clue at a time. A clue goes only once it is proven that the
//! others still allow no second numbering. The [`Level`] says what kind of proof may be used.

mod level;
mod neighbours;
mod shuffle;
mod thinning;

use fastrand::Rng;
use ktour_graph::MoveGraph;
use ktour_problem::Problem;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

pub use level::Level;
use thinning::Draft;

/// The most squares that a puzzle may have.
pub const MAX_SQUARES: u64 = 10_000;

/// How many puzzles may turn out easier than was asked before the hardest of them is taken.
const TRIES: u32 = 40;

/// The work that the first draft of a hard puzzle may spend on one clue, for each square.
const FIRST_BUDGET: u64 = 40_000;

/// A problem with clues that has exactly one numbering.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The numbering. Its problem is the puzzle.
    pub solution: Tour,
    /// The deduction that it needs. This is below what was asked only if no harder puzzle turned up.
    pub level: Level,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// The problem is on a graph.
    #[error("a puzzle is a grid of clues, so it needs a board and not a graph")]
    Graph,
    /// The problem has given moves.
    #[error("a grid of clues cannot show given moves; leave them out of the board")]
    GivenMoves,
    /// The board has more than [`MAX_SQUARES`].
    #[error("a board of {0} squares is too large for a puzzle, which has at most {MAX_SQUARES}")]
    TooLarge(u64),
    /// The stop condition held.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// A result failed its check.
    #[error("{0}")]
    Internal(String),
}

/// Fails if no puzzle can be made of `problem`, whatever its tours.
pub fn admit(problem: &Problem) -> Result<(), PuzzleError> {
    match problem.square_count() {
        _ if problem.network().is_some() => Err(PuzzleError::Graph),
        _ if !problem.given_moves().is_empty() => Err(PuzzleError::GivenMoves),
        squares if squares > MAX_SQUARES => Err(PuzzleError::TooLarge(squares)),
        _ => Ok(()),
    }
}

/// A puzzle on the problem of `tour`, whose solution is that tour after a shuffle. The problem's own ends and clues
/// stay as clues.
pub fn make(tour: &Tour, level: Level, seed: u64, stop: &Stop) -> Result<Puzzle, PuzzleError> {
    let problem = tour.problem();
    admit(problem)?;
    let (moves, mut rng) = (MoveGraph::new(problem), Rng::with_seed(seed));
    let mut path: Vec<_> = tour.squares().filter_map(|square| moves.squares.vertex(square)).collect();
    let (mut budget, mut tries) = (FIRST_BUDGET * problem.square_count(), 0);
    let mut best: Option<Puzzle> = None;
    loop {
        shuffle::shuffle(problem, &moves.graph, &mut path, &mut rng, stop)?;
        let mut draft = Draft::new(problem, &moves, &path, rng.fork(), stop);
        if !draft.thin(level, budget)? {
            // Few drafts are this costly, so another is likely to be done sooner.
            budget = budget.saturating_add(budget / 2);
            continue;
        }
        let made = draft.finish()?;
        let hardest = best.take().filter(|best| best.level >= made.level).unwrap_or(made);
        tries += 1;
        if hardest.level == level || tries == TRIES {
            return Ok(hardest);
        }
        best = Some(hardest);
    }
}
