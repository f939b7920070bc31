//! What a grid of step numbers claims. A table that is more likely something else is refused, not judged.

use ktour_board::{Board, Moves};

use super::table::{Cell, Table};
use super::{BoardSource, BoardTaken, Claim, Invalid, numbering};
use crate::{Cause, Flags, ReadError, StatedBoard};

pub(super) fn claim(table: &Table, stated: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
    let (problem, source) = match stated {
        Some(stated) => (flags.problem(stated)?, BoardSource::Flag),
        None => (flags.problem(&own_shape(table)?.into())?, BoardSource::Grid),
    };
    let fits = table.fits(problem.board());
    let is_line = table.rows().min(table.cols) == 1 && table.numbers().nth(1).is_some();
    if is_line && (!fits || stated.is_none() && Moves::of(&problem).max_degree() == 0) {
        const LINE: &str = "a single row or column of numbers is a grid only for a piece that can move along it, or \
                            with a --board of that shape; write a list of squares as (3,5) or e4";
        return Err(Cause::Ambiguous(LINE).into());
    }
    let board = BoardTaken::new(problem.board(), source);
    let mut claim = Claim::new(problem, board);
    match numbering::order(table) {
        Err(numbers) if (stated.is_none() || !fits) && has_labels(table, numbers.repeats()) => {
            const LABELS: &str = "an outer row or column looks like labels; remove it, or give a --board that has it";
            return Err(Cause::Ambiguous(LABELS).into());
        }
        _ if !fits => {
            let (rows, cols) = (table.rows(), table.cols);
            let reason = format!("the grid is {rows}x{cols}, but the board is {}x{}", board.rows, board.cols);
            claim.flaw = Some(Invalid { code: "wrong-shape", step: None, reason });
        }
        Err(numbers) => claim.flaw = Some(numbers.explain(table, &claim.problem)),
        Ok(order) => {
            claim.squares = order.cells.iter().map(|&index| table.square(index)).collect();
            claim.remarks.extend(match order.zeros {
                0 => None,
                1 => Some("the grid numbers its squares from 0, so 0 is step 1; if it marks a hole, give --hole 0"),
                _ => Some("the grid has several zeros, so they are read as unvisited squares"),
            });
        }
    }
    Ok(claim)
}

fn own_shape(table: &Table) -> Result<Board, ReadError> {
    let holes = table.cells.iter().enumerate().filter(|(_, cell)| **cell == Cell::Hole);
    Ok(Board::new(table.rows() as u64, table.cols as u64)?.with_holes(holes.map(|(index, _)| table.square(index)))?)
}

/// Whether an outer row or column counts up or down, its corners aside, and there are repeats enough to match.
fn has_labels(table: &Table, repeats: usize) -> bool {
    let (rows, cols) = (table.rows(), table.cols);
    let counts = |(start, stride, len): (usize, usize, usize)| {
        let changes_by = |change: i64| {
            (2..len - 1).all(|at| match [at - 1, at].map(|at| table.cells[start + at * stride]) {
                [Cell::Number(a), Cell::Number(b)] => i64::from(b) - i64::from(a) == change,
                _ => false,
            })
        };
        len >= 4 && repeats + 2 >= len && (changes_by(1) || changes_by(-1))
    };
    [(0, 1, cols), ((rows - 1) * cols, 1, cols), (0, cols, rows), (cols - 1, cols, rows)].into_iter().any(counts)
}
