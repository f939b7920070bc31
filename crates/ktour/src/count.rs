//! Counting, listing and sampling tours: [`Solver::count`], [`Solver::tours`] and [`Solver::sample`].
//!
//! ```
//! use std::ops::ControlFlow;
//! use ktour::count::UpTo;
//! use ktour::{Board, Outcome, Problem, Solver};
//!
//! let (problem, solver) = (Problem::builder(Board::new(5, 5)?).build()?, Solver::new());
//! let Outcome::Found(count) = solver.count(&problem, UpTo::Symmetry)? else { panic!("5x5 has open tours") };
//! assert_eq!(count.tours().to_string(), "112");
//!
//! let mut first_three = Vec::new();
//! solver.tours(&problem, UpTo::Symmetry, |tour| {
//!     first_three.push(tour);
//!     if first_three.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
//! })?;
//! assert_eq!(first_three.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver::count_shard`] and [`Solver::tours_of_shard`] divide the work among processes or machines.
//!
//! All of them keep to the solver's time limit, memory, threads and seed. They have methods of their own, so the
//! choice of engine plays no part, and they give no proofs.

use std::ops::ControlFlow;

use ktour_count::Task;
pub use ktour_count::{BigUint, Count, UpTo};
use ktour_problem::Problem;
use ktour_solve::{Outcome, SolveError};
pub use ktour_stop::{Shard, ShardError};
use ktour_verify::Tour;

use crate::solver::Solver;

impl Solver {
    /// Counts the tours of `problem` exactly.
    ///
    /// A count of zero is [`Outcome::Impossible`], with its reason. The outcome is unknown at a limit, or if the
    /// problem is [too wide](crate::ReasonKind::TooWide).
    ///
    /// # Errors
    /// [`SolveError::TooLarge`] if the problem has more than ten million squares, or 100,000 with clues.
    pub fn count(&self, problem: &Problem, up_to: UpTo) -> Result<Outcome<Count>, SolveError> {
        self.count_shard(problem, up_to, Shard::WHOLE)
    }

    /// Like [`Solver::count`], but counts only the tours of one shard.
    ///
    /// The shards of one problem are disjoint, and their counts add up to the whole. They do not depend on the solver's
    /// settings, but may change with the version of ktour. [`Outcome::Impossible`] says only that this shard is empty.
    ///
    /// ```
    /// use ktour::count::{BigUint, Shard, UpTo};
    /// use ktour::{Board, Outcome, Problem, Solver};
    ///
    /// let (problem, mut sum) = (Problem::builder(Board::new(5, 5)?).build()?, BigUint::ZERO);
    /// for number in 1..=3 {
    ///     match Solver::new().count_shard(&problem, UpTo::Reversal, Shard::new(number, 3)?)? {
    ///         Outcome::Found(part) => sum += part.tours(),
    ///         Outcome::Impossible(_) => {}
    ///         Outcome::Unknown(reason) => panic!("shard {number} is missing: {reason}"),
    ///     }
    /// }
    /// assert_eq!(sum.to_string(), "864");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::count`].
    pub fn count_shard(&self, problem: &Problem, up_to: UpTo, shard: Shard) -> Result<Outcome<Count>, SolveError> {
        Task { problem, up_to, options: self.options(), stop: &self.stop() }.count(shard)
    }

    /// Shows `visit` each tour of `problem` once, as soon as it is found, until `visit` breaks.
    ///
    /// Of the tours that count as one, it is shown the lexicographically smallest sequence of squares. The order is not
    /// specified. [`Outcome::Found`] holds the number of tours shown. At a limit the outcome is unknown, and the tours
    /// that were shown until then are valid.
    ///
    /// # Errors
    /// As for [`Solver::count`].
    pub fn tours(
        &self,
        problem: &Problem,
        up_to: UpTo,
        visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        self.tours_of_shard(problem, up_to, Shard::WHOLE, visit)
    }

    /// Like [`Solver::tours`], but shows `visit` only the tours that [`Solver::count_shard`] counts.
    ///
    /// # Errors
    /// As for [`Solver::count`].
    pub fn tours_of_shard(
        &self,
        problem: &Problem,
        up_to: UpTo,
        shard: Shard,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        Task { problem, up_to, options: self.options(), stop: &self.stop() }.list(shard, &mut visit)
    }

    /// Like [`Solver::tours`], but shows `visit` `amount` tours that are drawn uniformly and independently, so one may
    /// come twice.
    ///
    /// The seed decides which are drawn, whatever the number of threads. It takes about as long as a count.
    ///
    /// # Errors
    /// As for [`Solver::count`].
    pub fn sample(
        &self,
        problem: &Problem,
        up_to: UpTo,
        amount: u64,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        Task { problem, up_to, options: self.options(), stop: &self.stop() }.sample(amount, &mut visit)
    }
}
