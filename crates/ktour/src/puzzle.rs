//! Clue puzzles with exactly one solution: a knight's, or with the king a Hidato, or with the wazir a Numbrix.
//!
//! ```
//! use ktour::puzzle::Level;
//! use ktour::{Board, Outcome, Problem, Solver};
//!
//! let board = Problem::builder(Board::new(5, 5)?).piece("king".parse()?).build()?;
//! let Outcome::Found(puzzle) = Solver::new().seed(7).make_puzzle(&board, Level::Easy)? else { panic!("no tour") };
//! let Outcome::Found(solved) = ktour::solve(puzzle.problem())? else { panic!("a puzzle has a solution") };
//! assert!(solved.tour().squares().eq(puzzle.solution().squares()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use ktour_problem::{Invariant, Problem};
use ktour_puzzle::Wish;
pub use ktour_puzzle::{Hint, HintRule, Level, Puzzle, PuzzleError};
use ktour_solve::Outcome;

use crate::solver::Solver;

impl Solver {
    /// Makes a puzzle on the board of `problem`, whose own ends and clues stay as clues.
    ///
    /// The puzzle depends on the [seed](Solver::seed), and not on the threads. If the problem has no tour, the outcome
    /// gives the reason. A small board may have no puzzle of this level, so see [`Puzzle::level`].
    ///
    /// # Errors
    /// If the problem is on a graph, has a rule that a grid cannot show or over 10,000 squares, and as for [`Solver::solve`].
    pub fn make_puzzle(&self, problem: &Problem, level: Level) -> Result<Outcome<Puzzle>, PuzzleError> {
        ktour_puzzle::make(problem, level.into(), self.options(), &self.stop())
    }

    /// [`Solver::make_puzzle`], where the squares that have clues form a pattern with this symmetry.
    ///
    /// # Errors
    /// The same, and if the board lacks the symmetry.
    pub fn make_symmetric_puzzle(
        &self,
        problem: &Problem,
        level: Level,
        symmetry: Invariant,
    ) -> Result<Outcome<Puzzle>, PuzzleError> {
        ktour_puzzle::make(problem, Wish { level, symmetry: Some(symmetry) }, self.options(), &self.stop())
    }

    /// The simplest deduction from the clues of `problem`. If they have no solution, the outcome gives the reason.
    ///
    /// # Errors
    /// As for [`Solver::make_puzzle`].
    pub fn hint(&self, problem: &Problem) -> Result<Outcome<Hint>, PuzzleError> {
        ktour_puzzle::hint(problem, self.options(), &self.stop())
    }
}
