//! Finds a tour, and makes drafts from it until one has the wanted level.

use std::num::NonZeroUsize;

use fastrand::Rng;
use ktour_graph::MoveGraph;
use ktour_problem::{Domain, Invariant, Problem, RuleKind, Square};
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
    /// The clues are to have this symmetry, which the board lacks.
    #[error("the clues cannot have {0} symmetry, since the board itself does not")]
    Asymmetric(Invariant),
}

impl PuzzleError {
    /// The cause as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Graph | Self::UnsupportedRule(_) | Self::Asymmetric(_) => "usage",
            Self::TooLarge(_) => "too-large",
            Self::Solve(error) => error.code(),
        }
    }
}

pub(crate) fn admit(problem: &Problem) -> Result<(), PuzzleError> {
    match (problem.domain(), problem.rule_outside(RULES), problem.square_count()) {
        (Domain::Graph(_), ..) => Err(PuzzleError::Graph),
        (Domain::Cuboid(_), ..) => Err(PuzzleError::UnsupportedRule("layers")),
        (Domain::Grid(_), Some(rule), _) => Err(PuzzleError::UnsupportedRule(rule.name())),
        (Domain::Grid(_), None, squares) if squares > MAX_SQUARES => Err(PuzzleError::TooLarge(squares)),
        (Domain::Grid(_), None, _) => Ok(()),
    }
}

/// What a puzzle is to be like.
#[derive(Clone, Copy)]
pub struct Wish {
    /// The deduction that it needs.
    pub level: Level,
    /// That of the pattern of the squares that have clues.
    pub symmetry: Option<Invariant>,
}

impl From<Level> for Wish {
    fn from(level: Level) -> Self {
        Self { level, symmetry: None }
    }
}

impl Wish {
    fn admit(self, problem: &Problem) -> Result<(), PuzzleError> {
        admit(problem)?;
        let board = problem.board();
        let is_lacking = |symmetry: &Invariant| {
            symmetry.transposes() && board.rows() != board.cols()
                || board.holes().any(|hole| board.contains(symmetry.apply(hole, board)))
        };
        self.symmetry.filter(is_lacking).map_or(Ok(()), |symmetry| Err(PuzzleError::Asymmetric(symmetry)))
    }
}

/// Makes a puzzle of `problem`, whose own ends and clues stay as clues. It is impossible if the problem has no tour.
pub fn make(problem: &Problem, wish: Wish, options: &Options, stop: &Stop) -> Result<Outcome<Puzzle>, PuzzleError> {
    wish.admit(problem)?;
    // With several threads, the first tour would depend on timing, and so would the puzzle.
    let options = Options { threads: NonZeroUsize::MIN, ..options.clone() };
    match ktour_solve::solve(problem, &options, stop)? {
        Outcome::Found(found) => from_tour(found.tour(), wish, options.seed, stop),
        Outcome::Impossible(reason) => Ok(Outcome::Impossible(reason)),
        Outcome::Unknown(reason) => Ok(Outcome::Unknown(reason)),
    }
}

/// Makes a puzzle whose solution is `tour` after a shuffle.
pub fn from_tour(tour: &Tour, wish: Wish, seed: u64, stop: &Stop) -> Result<Outcome<Puzzle>, PuzzleError> {
    wish.admit(tour.problem())?;
    let Rated { level, cost, problem, squares } = match hardest_draft(tour, wish, seed, stop) {
        Ok(draft) => draft,
        Err(stopped) => return Ok(Outcome::Unknown(stopped.into())),
    };
    let solution = Tour::verify(&problem, squares)
        .map_err(|fault| SolveError::Internal(format!("the solution of a puzzle was rejected: {fault}")))?;
    Ok(Outcome::Found(Puzzle { solution, level, seed, cost }))
}

/// A finished draft, with its solution.
struct Rated {
    level: Level,
    cost: usize,
    problem: Problem,
    squares: Vec<Square>,
}

/// The first draft of the level that is wished for, or else the hardest one below that.
fn hardest_draft(tour: &Tour, wish: Wish, seed: u64, stop: &Stop) -> Result<Rated, Stopped> {
    let problem = tour.problem();
    let (moves, mut rng) = (MoveGraph::new(problem), Rng::with_seed(seed));
    let mut path: Vec<_> = tour.squares().filter_map(|square| moves.squares.vertex(square)).collect();
    let (mut budget, mut drafts) = (FIRST_BUDGET * problem.square_count(), 0);
    let mut incumbent: Option<Rated> = None;
    loop {
        shuffle(problem, &moves.graph, &mut path, &mut rng, stop)?;
        let mut draft = Draft::new(problem, &moves, &path, wish.symmetry, rng.fork(), stop);
        if !draft.remove_clues(wish.level, budget)? {
            // The cost of a draft has a heavy tail, so another is likely to finish sooner.
            budget = budget.saturating_add(budget / 16);
            continue;
        }
        let (level, cost) = draft.rate()?;
        // The length of a chain depends on the order of the deductions, so now and then a tricky draft turns out hard.
        if level > wish.level {
            continue;
        }
        let rated = || Rated { level, cost, problem: draft.problem(), squares: draft.squares.clone() };
        let hardest = incumbent.filter(|best| best.level >= level).unwrap_or_else(rated);
        drafts += 1;
        if hardest.level == wish.level || drafts == MAX_DRAFTS {
            return Ok(hardest);
        }
        incumbent = Some(hardest);
    }
}
