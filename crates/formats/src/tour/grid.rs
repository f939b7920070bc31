//! Tours as a table of numbers: a grid of steps, a line of indices, or a column of coordinates.
//!
//! A table that is more likely something else is refused, so that it gets no verdict.

use ktour_problem::{Board, Problem};

use super::list::Notation;
use super::table::{Cell, Table};
use super::unverified::UnverifiedTour;
use super::verdict::{BoardSource, InvalidTour};
use super::{coordinates, numbering, several};
use crate::message::{Setting, message};
use crate::{BoardFile, Cause, ProblemSpec, ReadError, text};

/// Reads any table. Rows of two numbers are either a grid of two columns or a list of coordinates.
pub(super) fn read(
    text: &str,
    board: Option<&BoardFile>,
    spec: &ProblemSpec,
    partial: bool,
) -> Result<UnverifiedTour, ReadError> {
    let table = Table::parse(text, spec.hole, board.map(|board_file| &board_file.board))?;
    let Some(pairs) = table.as_pairs() else { return read_grid(&table, board, spec, partial) };
    // A grid with a typing mistake repeats few numbers, whereas coordinates repeat many.
    let repeats = numbering::order(&table).err().map(|numbers| numbers.repeats());
    let is_grid = board.map_or(repeats.is_none(), |board_file| table.fits(&board_file.board));
    let heading = text::lines(text).next().map_or(String::new(), |(_, line)| text::excerpt(line).to_lowercase());
    let named = heading.find("row").zip(heading.find("col"));
    let is_list = text.contains("[[") || named.is_some() || repeats.is_some_and(|repeats| repeats >= table.rows());
    if is_grid || table.cols > 2 && !is_list {
        read_grid(&table, board, spec, partial)
    } else if is_list || board.is_some() {
        let is_swapped = named.is_some_and(|(row, col)| col < row);
        let pairs = pairs.into_iter().map(|[a, b]| if is_swapped { [b, a] } else { [a, b] }).collect();
        let mut tour = coordinates::read(Notation::Pairs, pairs, board, None, spec)?;
        tour.notes.append(table.notes);
        tour.notes.add_if(is_swapped, "each line is read as a column and a row, as the heading says");
        tour.notes.add_if(!is_swapped && !text.contains("[["), "each line is read as a row and a column");
        Ok(tour)
    } else {
        let doubt = "two numbers a line may be a grid or a list of squares; ";
        Err(Cause::ambiguous(message![doubt, Setting::Board, " settles which"]).into())
    }
}

fn read_grid(
    table: &Table,
    board_file: Option<&BoardFile>,
    spec: &ProblemSpec,
    partial: bool,
) -> Result<UnverifiedTour, ReadError> {
    let mut tour = match UnverifiedTour::on_known_board(None, board_file, spec)? {
        Some(tour) => tour,
        None => UnverifiedTour::new(spec.problem(&own_shape(table)?.into())?, BoardSource::Grid),
    };
    let problem = tour.problem.clone();
    let fits = table.fits(problem.board());
    let is_line = table.rows().min(table.cols) == 1 && table.numbers().nth(1).is_some();
    if is_line && !fits && table.numbers().count() == table.cells.len() {
        return read_indices(table, problem);
    }
    if is_line && (!fits || board_file.is_none() && problem.moves().max_degree() == 0) {
        let doubt = "a single row or column of numbers is a grid only for a piece that can move along it, or with a ";
        let doubt =
            message![doubt, Setting::Board, " of that shape; a list of indices needs its ", Setting::Board, " too"];
        return Err(Cause::ambiguous(doubt).into());
    }
    tour.notes.clone_from(&table.notes);
    let order = numbering::order(table);
    if let Err(numbers) = &order
        && (board_file.is_none() || !fits)
    {
        several::require_one_grid(table, numbers)?;
    }
    match order {
        Err(numbers) if (board_file.is_none() || !fits) && has_labels(table, numbers.repeats()) => {
            let doubt = "an outer row or column looks like labels; remove it, or give a ";
            return Err(Cause::ambiguous(message![doubt, Setting::Board, " that has it"]).into());
        }
        _ if !fits => tour.fault = wrong_shape(table.rows() as u64, table.cols as u64, problem.board()),
        Err(numbers) => {
            (tour.fault, tour.misnumbered) = (Some(numbers.explain(table, &tour.problem)), numbers.cells(table));
        }
        Ok(order) => {
            tour.squares = order.cells.iter().map(|&index| table.square(index)).collect();
            let from_zero = "the grid numbers its squares from 0, so 0 is step 1; if it marks a hole, give ";
            tour.notes.add_if(order.zeros == 1, message![from_zero, Setting::Hole.set_to(0)]);
            tour.notes.add_if(order.zeros > 1, "the grid has several zeros, so they are read as unvisited squares");
        }
    }
    if let Some(line) = table.only_blanks.filter(|_| board_file.is_none() && !partial)
        && tour.verify().fault().is_some_and(|fault| fault.code() == "incomplete")
    {
        let doubt = "a blank cell may be a hole or an unvisited square; for holes write '#' there or give ";
        let doubt = message![doubt, Setting::Board, ", and for a path that leaves squares out give ", Setting::Partial];
        return Err(Cause::ambiguous(doubt).on_line(line));
    }
    Ok(tour)
}

/// The fault of a grid that does not have the rows and columns of `board`.
pub(super) fn wrong_shape(rows: u64, cols: u64, board: &Board) -> Option<InvalidTour> {
    let reason = format!("the grid is {rows}x{cols}, but the board is {}", board.size());
    ((rows, cols) != (board.rows(), board.cols())).then(|| InvalidTour::new("wrong-shape", reason))
}

/// A line of numbers on a board of another shape names its squares by index.
fn read_indices(table: &Table, problem: Problem) -> Result<UnverifiedTour, ReadError> {
    let (board, numbers) = (problem.board(), || table.numbers().map(|(number, _)| u64::from(number)));
    let cells = board.rows() * board.cols();
    let first = u64::from(numbers().min() == Some(1) && numbers().max() == Some(cells));
    let blank = UnverifiedTour::new(problem.clone(), BoardSource::Caller);
    let mut tour = UnverifiedTour { squares: numbers().map(|n| board.square_at(n - first)).collect(), ..blank.clone() };
    tour.notes.clone_from(&table.notes);
    tour.notes.add(match first {
        0 => "the numbers are read as the squares' indices, from 0 at the top left, row by row",
        _ => "the numbers are read as the squares' indices, from 1 at the top left, row by row",
    });
    tour.close_if_it_returns()?;
    if let Some(order) = numbering::order(table).ok().filter(|_| table.cells.len() as u64 == cells) {
        let grid = UnverifiedTour {
            squares: order.cells.iter().map(|&index| board.square_at(index as u64)).collect(),
            ..blank
        };
        if !tour.verify().is_valid() && grid.verify().is_valid() {
            const FLAT: &str = "these numbers are no tour as indices, but are one as a grid; put each row on a line";
            return Err(Cause::ambiguous(FLAT).into());
        }
    }
    Ok(tour)
}

fn own_shape(table: &Table) -> Result<Board, ReadError> {
    let holes = table.cells.iter().enumerate().filter(|(_, cell)| **cell == Cell::Hole);
    Ok(Board::new(table.rows() as u64, table.cols as u64)?.with_holes(holes.map(|(index, _)| table.square(index)))?)
}

/// Whether an outer row or column looks like labels: apart from its corners it counts up or down, and the grid has
/// about as many repeated numbers as that line is long.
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
