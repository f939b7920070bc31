//! The library, called as a user calls it.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

mod certificates;
mod formula;
mod opb;
mod solver;
mod walks;

use ktour::{Board, Problem};

/// The knight's tours of a full board.
fn knight(rows: u64, cols: u64, closed: bool) -> Problem {
    Problem::builder(Board::new(rows, cols).unwrap()).closed(closed).build().unwrap()
}
