//! Distances: the fewest moves between two squares, routes of an exact length, and the distance of every square.
//!
//! ```
//! use ktour::reach::{Length, Point, ReachOutcome, Terrain};
//! use ktour::{Piece, Solver};
//!
//! let plane = Terrain::infinite(Piece::default());
//! let outcome = Solver::new().reach(&plane, Point::new(0, 0), Point::new(-2, 2), Length::Fewest)?;
//! assert!(matches!(outcome, ReachOutcome::Found(route) if route.moves() == 4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use ktour_problem::{Problem, Square};
use ktour_reach::Limits;
pub use ktour_reach::{
    Distances, DistancesOutcome, Length, NoRoute, NoRouteKind, Point, ReachError, ReachOutcome, Route, Terrain,
};

use crate::solver::Solver;

impl Solver {
    /// Finds a route of the wanted length between two squares, or the reason that there is none.
    ///
    /// Each end is a [`Square`], or on the infinite board a [`Point`].
    ///
    /// # Errors
    /// If an end is not on the terrain, or if the terrain is too large for every method.
    pub fn reach(
        &self,
        terrain: &Terrain,
        from: impl Into<Point>,
        to: impl Into<Point>,
        length: Length,
    ) -> Result<ReachOutcome, ReachError> {
        let limits = Limits { stop: &self.stop(), memory: self.memory_limit() };
        ktour_reach::reach(terrain, from.into(), to.into(), length, limits)
    }

    /// Finds the fewest moves from one square to each square that a route of the wanted length reaches.
    ///
    /// # Errors
    /// If `from` is not a square of the board, if the board has over 10^9 cells, and as for [`Terrain::of`].
    pub fn distances(&self, problem: &Problem, from: Square, length: Length) -> Result<DistancesOutcome, ReachError> {
        ktour_reach::distances(problem, from, length, Limits { stop: &self.stop(), memory: self.memory_limit() })
    }
}
