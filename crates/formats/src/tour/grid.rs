//! What a grid of step numbers claims. A table that is more likely something else is refused, not judged.

use ktour_problem::{Board, Problem};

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
    if is_line && !fits && table.numbers().count() == table.cells.len() {
        return indices(table, problem);
    }
    if is_line && (!fits || stated.is_none() && problem.moves().max_degree() == 0) {
        const LINE: &str = "a single row or column of numbers is a grid only for a piece that can move along it, or \
                            with a --board of that shape; a list of indices needs its --board too";
        return Err(Cause::Ambiguous(LINE).into());
    }
    let board = BoardTaken::new(problem.board(), source);
    let mut claim = Claim::new(problem, board);
    claim.remarks.clone_from(&table.remarks);
    match numbering::order(table) {
        Err(numbers) if (stated.is_none() || !fits) && has_labels(table, numbers.repeats()) => {
            const LABELS: &str = "an outer row or column looks like labels; remove it, or give a --board that has it";
            return Err(Cause::Ambiguous(LABELS).into());
        }
        _ if !fits => claim.flaw = wrong_shape(table.rows() as u64, table.cols as u64, board),
        Err(numbers) => {
            (claim.flaw, claim.misnumbered) = (Some(numbers.explain(table, &claim.problem)), numbers.cells(table));
        }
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

pub(super) fn wrong_shape(rows: u64, cols: u64, board: BoardTaken) -> Option<Invalid> {
    let reason = format!("the grid is {rows}x{cols}, but the board is {}x{}", board.rows, board.cols);
    ((rows, cols) != (board.rows, board.cols)).then_some(Invalid { code: "wrong-shape", step: None, reason })
}

/// A line of numbers on a board of another shape names its squares by index.
fn indices(table: &Table, problem: Problem) -> Result<Claim, ReadError> {
    let (board, numbers) = (problem.board(), || table.numbers().map(|(number, _)| u64::from(number)));
    let cells = board.rows() * board.cols();
    let first = u64::from(numbers().min() == Some(1) && numbers().max() == Some(cells));
    let blank = Claim::new(problem.clone(), BoardTaken::of(&problem, BoardSource::Flag));
    let mut claim = Claim { squares: numbers().map(|n| board.square_at(n - first)).collect(), ..blank.clone() };
    claim.remarks.clone_from(&table.remarks);
    claim.remarks.push(match first {
        0 => "the numbers are read as the squares' indices, from 0 at the top left, row by row",
        _ => "the numbers are read as the squares' indices, from 1 at the top left, row by row",
    });
    claim.close_if_it_returns()?;
    if let Some(order) = numbering::order(table).ok().filter(|_| table.cells.len() as u64 == cells) {
        let grid = Claim { squares: order.cells.iter().map(|&index| board.square_at(index as u64)).collect(), ..blank };
        if claim.check(false).is_err() && grid.check(false).is_ok() {
            const FLAT: &str = "these numbers are no tour as indices, but are one as a grid; put each row on a line";
            return Err(Cause::Ambiguous(FLAT).into());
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
