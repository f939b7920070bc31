//! Sliding-block puzzles, Rush Hour and knight swaps, solved in the fewest moves.
//!
//! ```
//! use ktour::Solver;
//! use ktour::slide::{Metric, PuzzleFile};
//!
//! let file = PuzzleFile::parse("AB.\n...\n\n..A\n...\n", None)?;
//! let report = Solver::new().slide(&file.puzzles()[0], Metric::Slides)?;
//! assert_eq!(report.solution().map(|solution| solution.moves().len()), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use ktour_slide::{
    Block, Cell, Metric, Move, Movement, ParseError, ParseErrorKind, Puzzle, PuzzleFile, Report, SlideOutcome, Solution,
};
use ktour_slide::{Limits, ReplayFailure};
use ktour_solve::SolveError;

use crate::solver::Solver;

impl Solver {
    /// Finds a solution of the fewest moves, or proves that there is none. It does not depend on the threads.
    ///
    /// # Errors
    /// Only if the solution fails its replay, which is a bug.
    pub fn slide(&self, puzzle: &Puzzle, metric: Metric) -> Result<Report, SolveError> {
        self.within_limits(|limits| ktour_slide::solve(puzzle, metric, limits))
    }

    /// Makes the hardest puzzle of a family, and solves it. Its start is a position that is farthest from the goal,
    /// among those that the start of `puzzle` can reach.
    ///
    /// # Errors
    /// Only if the solution fails its replay, which is a bug.
    pub fn hardest_slide(&self, puzzle: &Puzzle, metric: Metric) -> Result<Report, SolveError> {
        self.within_limits(|limits| ktour_slide::hardest(puzzle, metric, limits))
    }

    fn within_limits(
        &self,
        search: impl FnOnce(Limits) -> Result<Report, ReplayFailure>,
    ) -> Result<Report, SolveError> {
        let limits = Limits { stop: &self.stop(), memory: self.memory_limit(), threads: self.options().threads.get() };
        search(limits).map_err(|bug| SolveError::Internal(bug.to_string()))
    }
}
