//! The best tour and the longest path: [`Solver::optimize`], [`Solver::longest`] and [`Solver::improve`].
//!
//! ```
//! use std::time::Duration;
//! use ktour::{Board, Outcome, Problem, Solver};
//!
//! // 4x4 has no tour, and its longest path leaves out one square.
//! let problem = Problem::builder(Board::new(4, 4)?).build()?;
//! let solver = Solver::new().timeout(Duration::from_secs(600));
//! let Outcome::Found(best) = solver.longest(&problem)? else { panic!("one square is a path") };
//! assert!(best.is_optimal() && best.tour().len() == 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search runs until its answer is proven optimal, which only small problems allow, so give the solver a
//! [time limit](Solver::timeout). At a limit the outcome is still [`Outcome::Found`], with the best answer so far,
//! unless there is none yet. The solver's engine finds the first tour. No proofs are given.

use std::ops::ControlFlow;

pub use ktour_optimize::{Best, Goal};
use ktour_problem::Problem;
use ktour_solve::{Outcome, SolveError};
pub use ktour_verify::Objective;

use crate::solver::Solver;

impl Solver {
    /// Looks for the tour with the least value of `objective`.
    ///
    /// # Errors
    /// [`SolveError::Unsupported`] if the objective has no meaning for the problem, as on a graph, and
    /// [`SolveError::TooLarge`] if the search would not fit in memory. Also any error of [`Solver::solve`].
    pub fn optimize(&self, problem: &Problem, objective: Objective) -> Result<Outcome<Best>, SolveError> {
        self.improve(problem, Goal::Minimize(objective), |_| ControlFlow::Continue(()))
    }

    /// Looks for the path with the most squares that keeps the problem's ends and rules. For a closed problem it is a
    /// cycle. The outcome is [`Outcome::Impossible`] if there is no such path of any length.
    ///
    /// # Errors
    /// [`SolveError::TooLarge`] if the search would not fit in memory. Also any error of [`Solver::solve`].
    pub fn longest(&self, problem: &Problem) -> Result<Outcome<Best>, SolveError> {
        self.improve(problem, Goal::Longest, |_| ControlFlow::Continue(()))
    }

    /// Does what [`Solver::optimize`] or [`Solver::longest`] does, and shows `observe` the best answer whenever it or
    /// its bound improves. If `observe` breaks, the search ends as if it had been cancelled.
    ///
    /// `observe` is called on the search's threads, one call at a time, and the search waits for it.
    ///
    /// # Errors
    /// As for those two methods.
    pub fn improve(
        &self,
        problem: &Problem,
        goal: Goal,
        mut observe: impl FnMut(&Best) -> ControlFlow<()> + Send,
    ) -> Result<Outcome<Best>, SolveError> {
        ktour_optimize::optimize(problem, goal, self.options(), &self.stop(), &mut observe)
    }
}
