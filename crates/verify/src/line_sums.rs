//! The sums of the steps in each row and column of a full rectangle, which tell whether a tour is magic.

use ktour_problem::{Board, Square};
use rustc_hash::FxHashMap;

/// The lines that a path has touched so far.
#[derive(Debug)]
pub(crate) struct LineSums {
    /// The squares in a row, and in a column.
    lengths: [u64; 2],
    /// For each row and for each column, the sum of its steps and how many they are.
    lines: [FxHashMap<u64, (u128, u64)>; 2],
}

/// A row or a column, just after a step has been put on it.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub is_row: bool,
    /// From 0 at the top or the left.
    pub index: u64,
    pub sum: u128,
    /// Twice the sum that a magic tour has here. It is odd if no numbering is magic.
    pub twice_wanted: u128,
    /// The squares that have no step yet.
    pub empty: u64,
    /// Whether later steps could bring it to that sum.
    pub can_be_magic: bool,
}

impl LineSums {
    pub fn new(board: &Board) -> Self {
        Self { lengths: [board.cols(), board.rows()], lines: Default::default() }
    }

    /// Puts the next step on a new square of the board, and gives that square's row and column.
    pub fn add(&mut self, step: u64, square: Square) -> [Line; 2] {
        let last = self.lengths[0] * self.lengths[1];
        [(0, square.row()), (1, square.col())].map(|(axis, index)| {
            let (sum, count) = self.lines[axis].entry(index).or_default();
            (*sum, *count) = (*sum + u128::from(step), *count + 1);
            let (sum, empty) = (*sum, self.lengths[axis] - *count);
            let twice_wanted = u128::from(self.lengths[axis]) * u128::from(last + 1);
            let [least, most] = [step, last].map(|each| 2 * (sum + u128::from(empty) * u128::from(each)));
            let can_be_magic = (least..=most).contains(&twice_wanted);
            Line { is_row: axis == 0, index, sum, twice_wanted, empty, can_be_magic }
        })
    }
}
