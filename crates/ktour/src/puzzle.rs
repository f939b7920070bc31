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

use ktour_problem::Problem;
pub use ktour_puzzle::{Level, Puzzle, PuzzleError};
use ktour_solve::Outcome;

use crate::solver::Solver;

impl Solver {
    /// Makes a puzzle on the board of `problem`, whose own ends and clues stay as clues.
    ///
    /// The puzzle depends on the [seed](Solver::seed), and not on the threads. If the problem has no tour, the outcome
    /// gives the reason. A small board may have no puzzle of this level, so see [`Puzzle::level`].
    ///
    /// # Errors
    /// If the problem is on a graph, has given or avoided moves or over 10,000 squares, and as for [`Solver::solve`].
    pub fn make_puzzle(&self, problem: &Problem, level: Level) -> Result<Outcome<Puzzle>, PuzzleError> {
        ktour_puzzle::make(problem, level, self.options(), &self.stop())
    }
}
