//! Sliding-block puzzles, Rush Hour and knight swaps.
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

use ktour_slide::{Aim, Limits, Observer, ReplayFailure};
pub use ktour_slide::{
    Block, Cell, Metric, Move, Movement, ParseError, ParseErrorKind, Puzzle, PuzzleFile, Recipe, RecipeError, Report,
    SlideOutcome, Solution,
};
use ktour_solve::{Outcome, SolveError};

use crate::solver::Solver;

impl Solver {
    /// Finds a solution of the fewest moves, or proves that there is none. It does not depend on the threads.
    ///
    /// # Errors
    /// Only if the solution fails its replay, which is a bug.
    pub fn slide(&self, puzzle: &Puzzle, metric: Metric) -> Result<Report, SolveError> {
        self.observe_slide(puzzle, metric, Aim::Fewest, &mut |_| {})
    }

    /// Finds some solution quickly, and shortens it for as long as that pays, or proves that there is none.
    /// [`Report::bound`] says how short a solution could be.
    ///
    /// # Errors
    /// Only if the solution fails its replay, which is a bug.
    pub fn any_slide(&self, puzzle: &Puzzle, metric: Metric) -> Result<Report, SolveError> {
        self.observe_slide(puzzle, metric, Aim::Any, &mut |_| {})
    }

    /// Makes a new tray from the solver's seed, and solves it in the fewest moves. The search goes on until it has one,
    /// so set a time limit if the tray may be too small for so many moves.
    ///
    /// # Errors
    /// Only if the solution fails its replay, which is a bug.
    pub fn make_slide(&self, recipe: &Recipe) -> Result<Outcome<Report>, SolveError> {
        let made = self.within_limits(|limits| recipe.make(self.options().seed, limits))?;
        Ok(made.map_or_else(|stopped| Outcome::Unknown(stopped.into()), Outcome::Found))
    }

    /// Makes the hardest puzzle of a family, and solves it. Its start is a position that is farthest from the goal,
    /// among those that the start of `puzzle` can reach.
    ///
    /// # Errors
    /// Only if the solution fails its replay, which is a bug.
    pub fn hardest_slide(&self, puzzle: &Puzzle, metric: Metric) -> Result<Report, SolveError> {
        self.observe_slide(puzzle, metric, Aim::Hardest, &mut |_| {})
    }

    fn within_limits<T>(&self, search: impl FnOnce(Limits) -> Result<T, ReplayFailure>) -> Result<T, SolveError> {
        let limits = Limits { stop: &self.stop(), memory: self.memory_limit(), threads: self.options().threads.get() };
        search(limits).map_err(|bug| SolveError::Internal(bug.to_string()))
    }

    pub(crate) fn observe_slide(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        aim: Aim,
        observe: Observer,
    ) -> Result<Report, SolveError> {
        self.within_limits(|limits| ktour_slide::answer(puzzle, metric, aim, limits, observe))
    }
}
