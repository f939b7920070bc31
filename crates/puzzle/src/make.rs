//! Finds a tour, and makes drafts from it until one has the wanted level.

use std::num::NonZeroUsize;

use fastrand::Rng;
use ktour_graph::MoveGraph;
use ktour_problem::{Domain, Problem, RuleKind, Square};
use ktour_solve::{Options, Outcome, SolveError};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

use crate::draft::Draft;
use crate::puzzle::{Level, Puzzle};
use crate::shuffle::shuffle;

/// The rules that a clue grid can state, and that the shuffle and [`Puzzle::instructions`] know of.
const RULES: &[RuleKind] = &[RuleKind::Clues, RuleKind::Invariant];

/// The most squares that a puzzle may have.
const MAX_SQUARES: u64 = 10_000;

/// After this many drafts that turn out easier than was asked, the hardest of them is taken.
const MAX_DRAFTS: u32 = 40;

/// The work budget for deciding one clue of the first hard draft, for each square of the board.
const FIRST_BUDGET: u64 = 6000;

/// Why a puzzle could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The problem is on a graph.
    #[error("a puzzle is a grid of clues, so it needs a board and not a graph")]
    Graph,
    /// The problem has a rule, named here, that a clue grid cannot state.
    #[error("a grid of clues cannot show {0}; make the puzzle without that rule")]
    UnsupportedRule(&'static str),
    /// The board has this many squares, which is past the limit.
    #[error("a board of {0} squares is too large for a puzzle, which has at most {MAX_SQUARES}")]
    TooLarge(u64),
    /// The search for a tour failed, or its result was rejected.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl PuzzleError {
    /// The cause as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Graph | Self::UnsupportedRule(_) => "usage",
            Self::TooLarge(_) => "too-large",
            Self::Solve(error) => error.code(),
        }
    }
}

fn admit(problem: &Problem) -> Result<(), PuzzleError> {
    match (problem.domain(), problem.rule_outside(RULES), problem.square_count()) {
        (Domain::Graph(_), ..) => Err(PuzzleError::Graph),
        (Domain::Cuboid(_), ..) => Err(PuzzleError::UnsupportedRule("layers")),
        (Domain::Grid(_), Some(rule), _) => Err(PuzzleError::UnsupportedRule(rule.name())),
        (Domain::Grid(_), None, squares) if squares > MAX_SQUARES => Err(PuzzleError::TooLarge(squares)),
        (Domain::Grid(_), None, _) => Ok(()),
    }
}

/// Makes a puzzle of `problem`, whose own ends and clues stay as clues. It is impossible if the problem has no tour.
pub fn make(problem: &Problem, level: Level, options: &Options, stop: &Stop) -> Result<Outcome<Puzzle>, PuzzleError> {
    admit(problem)?;
    // With several threads, the first tour would depend on timing, and so would the puzzle.
    let options = Options { threads: NonZeroUsize::MIN, ..options.clone() };
    match ktour_solve::solve(problem, &options, stop)? {
        Outcome::Found(found) => from_tour(found.tour(), level, options.seed, stop),
        Outcome::Impossible(reason) => Ok(Outcome::Impossible(reason)),
        Outcome::Unknown(reason) => Ok(Outcome::Unknown(reason)),
    }
}

/// Makes a puzzle whose solution is `tour` after a shuffle.
pub fn from_tour(tour: &Tour, level: Level, seed: u64, stop: &Stop) -> Result<Outcome<Puzzle>, PuzzleError> {
    admit(tour.problem())?;
    let (level, problem, squares) = match hardest_draft(tour, level, seed, stop) {
        Ok(draft) => draft,
        Err(stopped) => return Ok(Outcome::Unknown(stopped.into())),
    };
    let solution = Tour::verify(&problem, squares)
        .map_err(|fault| SolveError::Internal(format!("the solution of a puzzle was rejected: {fault}")))?;
    Ok(Outcome::Found(Puzzle { solution, level, seed }))
}

/// The level, the problem and the solution of the first draft of the `wanted` level, or else of the hardest.
fn hardest_draft(tour: &Tour, wanted: Level, seed: u64, stop: &Stop) -> Result<(Level, Problem, Vec<Square>), Stopped> {
    let problem = tour.problem();
    let (moves, mut rng) = (MoveGraph::new(problem), Rng::with_seed(seed));
    let mut path: Vec<_> = tour.squares().filter_map(|square| moves.squares.vertex(square)).collect();
    let (mut budget, mut drafts) = (FIRST_BUDGET * problem.square_count(), 0);
    let mut incumbent: Option<(Level, _, _)> = None;
    loop {
        shuffle(problem, &moves.graph, &mut path, &mut rng, stop)?;
        let mut draft = Draft::new(problem, &moves, &path, rng.fork(), stop);
        if !draft.remove_clues(wanted, budget)? {
            // The cost of a draft has a heavy tail, so another is likely to finish sooner.
            budget = budget.saturating_add(budget / 16);
            continue;
        }
        let level = draft.level()?;
        let hardest =
            incumbent.filter(|best| best.0 >= level).unwrap_or_else(|| (level, draft.problem(), draft.squares));
        drafts += 1;
        if hardest.0 == wanted || drafts == MAX_DRAFTS {
            return Ok(hardest);
        }
        incumbent = Some(hardest);
    }
}
