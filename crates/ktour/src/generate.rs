//! Random boards with holes.
//!
//! ```
//! use ktour::Board;
//! use ktour::generate::RandomBoard;
//!
//! let random = RandomBoard::new(&Board::new(10, 10)?, 6.0, 1)?;
//! assert_eq!(random.map().lines().count(), 10);
//! assert_eq!(random.to_board().square_count(), 94);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use ktour_problem::GenerateError;
use ktour_problem::{Board, Square, random_map};

/// A rectangle with random holes, on which a knight's tour is likely: the colours are balanced, and every square has
/// at least two moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RandomBoard {
    rows: u64,
    cols: u64,
    map: String,
}

impl RandomBoard {
    /// A rectangle with the rows and columns of `size`, less `percent` of its squares, to within one. A seed gives the
    /// same board in every version.
    ///
    /// # Errors
    /// If `size` is a box, if a side is under 3, if there are over 10^8 cells, or if that many holes do not fit.
    pub fn new(size: &Board, percent: f64, seed: u64) -> Result<Self, GenerateError> {
        Ok(Self { rows: size.rows(), cols: size.cols(), map: random_map(size, percent, seed)? })
    }

    /// The board as text: a line for each row, with `.` for a square and `#` for a hole.
    pub fn map(&self) -> &str {
        &self.map
    }

    /// The board, to state a problem on.
    pub fn to_board(&self) -> Board {
        let line = self.cols + 1;
        let holes = self.map.match_indices('#').map(|(at, _)| Square::new(at as u64 / line, at as u64 % line));
        Board::new(self.rows, self.cols).and_then(|full| full.with_holes(holes)).expect("the map is that of a board")
    }
}
