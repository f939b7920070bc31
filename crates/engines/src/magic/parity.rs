//! The boards on which the parity of the line sums rules out a magic tour.

use ktour_graph::colours::dark_and_light;
use ktour_problem::Problem;

/// Why the steps of a board cannot have magic sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imparity {
    /// One side is odd and the other even, so the sum of a line of the odd length would be no whole number.
    Fraction,
    /// Both sides are odd and every move changes colour, so neighbouring lines have sums of unlike parity.
    OddSides,
    /// Both sides are twice an odd number, and every move changes colour (Jelliss 2003).
    ///
    /// The even steps fill two of the four classes of squares by the parity of row and column. Magic sums make those
    /// two classes add up alike, and half the total of the even steps is then odd.
    SinglyEvenSides,
}

/// Why the problem has no magic tour, if its sides show that.
pub fn find_imparity(problem: &Problem) -> Option<Imparity> {
    let grid = problem.grid().filter(|_| problem.is_magic() && problem.square_count() > 1)?;
    let changes_colour = dark_and_light(grid).is_some();
    match [grid.board().rows() % 4, grid.board().cols() % 4] {
        [rows, cols] if rows % 2 != cols % 2 => Some(Imparity::Fraction),
        [1 | 3, _] if changes_colour => Some(Imparity::OddSides),
        [2, 2] if changes_colour => Some(Imparity::SinglyEvenSides),
        _ => None,
    }
}
