//! The size of a formula, known before any of it is built.

use ktour_cnf::{Amo, Size};
use ktour_problem::Problem;

use super::transitions::moves_amo;
use crate::{Breaking, ModelOptions, degrees};

/// An upper bound on the size of the formula before symmetry breaking. It is close on a large board with few holes.
pub(crate) fn estimate(problem: &Problem, options: &ModelOptions) -> Size {
    let squares = problem.square_count();
    let width = if colours_are_known(problem, options.breaking) { squares.div_ceil(2) } else { squares };
    let exactly_one = |amo: Amo, count: u64| Size::of_clause(count.into()) + amo.size(count);
    degrees::total(problem, |degree| {
        let with_moves = Size::of_clause((degree + 1).into());
        let position = Size::of_variables(1) + (with_moves + Size::of_clause(3) * degree.into()) * 2;
        let moves = (Size::of_variables(1) + Size::of_clause(2)) * degree.into()
            + exactly_one(moves_amo(problem, options), degree + 1) * 2;
        position * width.into() + exactly_one(options.amo, width) * 2 + moves
    })
}

/// Whether the geometry alone shows that each step has one colour.
fn colours_are_known(problem: &Problem, breaking: Breaking) -> bool {
    let (board, wrap) = (problem.board(), problem.wrap());
    let alternates = problem.network().is_none()
        && problem.piece().leaps().iter().all(|&(a, b)| a % 2 != b % 2)
        && (!wrap.rows() || board.rows().is_multiple_of(2))
        && (!wrap.cols() || board.cols().is_multiple_of(2));
    let anchored = problem.is_closed() || problem.start().is_some() || problem.end().is_some();
    alternates && (anchored || breaking != Breaking::None || !problem.square_count().is_multiple_of(2))
}
