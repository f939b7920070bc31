//! Clue grids: a board on which a number fixes that step of the tour.
//!
//! A grid that ktour writes starts with a comment such as `% ktour-clues 1 piece=king wrap=none closed=false`.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use ktour_problem::{Board, Problem, Rule, Square};

use super::file::{BoardFile, Clue};
use super::sized;
use crate::message::{Setting, message};
use crate::sheet::cell::Cell;
use crate::sheet::{Layout, Sheet};
use crate::{Cause, ProblemSpec, ReadError, text};

const TAG: &str = "ktour-clues";
const VERSION: u64 = 1;

/// Writes the clue grid of `problem`, with its start and end as the first and the last number, under a comment that
/// holds its other rules.
///
/// # Errors
/// If `out` fails. A problem that a grid cannot hold, such as one on a graph or with given moves, gives an error of the
/// kind [`InvalidInput`](io::ErrorKind::InvalidInput) before anything is written.
pub fn write_clues(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    let refuse = |what| io::Error::new(io::ErrorKind::InvalidInput, format!("a clue grid cannot hold {what}"));
    let grid = problem.grid().ok_or_else(|| refuse("a box or a graph"))?;
    let mut rules = format!("piece={} wrap={} closed={}", grid.piece(), grid.wrap(), problem.is_closed());
    for rule in problem.rules() {
        match rule {
            Rule::Clues(_) => {}
            Rule::Invariant(invariant) => rules += &format!(" invariant={invariant}"),
            Rule::GivenMoves(_)
            | Rule::FixedEdges(_)
            | Rule::AvoidedMoves(_)
            | Rule::UsedMoves(_)
            | Rule::Beginning(_)
            | Rule::Order(_)
            | Rule::Magic
            | Rule::Uncrossed => return Err(refuse(rule.kind().name())),
        }
    }
    let mut out = BufWriter::new(out);
    write!(out, "% {TAG} {VERSION} {rules}")?;
    let (board, last) = (problem.board(), problem.square_count());
    let steps: HashMap<_, _> = problem.known_steps().into_iter().map(|(step, at)| (at, step)).collect();
    let width = last.ilog10() as usize + 1;
    for square in (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| Square::new(row, col))) {
        out.write_all(if square.col() == 0 { b"\n" } else { b" " })?;
        match steps.get(&square) {
            Some(step) => write!(out, "{step:>width$}"),
            None => write!(out, "{:>width$}", if board.contains(square) { '.' } else { '#' }),
        }?;
    }
    writeln!(out)?;
    out.flush()
}

/// The line of the comment that holds the rules, and what follows its tag.
pub(crate) fn header(text: &str) -> Option<(usize, &str)> {
    headers(text).next()
}

fn headers(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let comments =
        text::lines(text).filter_map(|(line, content)| Some((line, content.trim_start().strip_prefix('%')?)));
    comments.filter_map(|(line, comment)| Some((line, comment.trim_start().strip_prefix(TAG)?)))
}

pub(crate) fn parse(text: &str, &ProblemSpec { hole, ordered, .. }: &ProblemSpec) -> Result<BoardFile, ReadError> {
    let Some((line, rules)) = header(text) else {
        return sized::read(text, hole, &|text| {
            from_sheet(Sheet::parse(text, Layout::with_hole(hole))?, hole, ordered)
        });
    };
    // A grid that ktour wrote has the usual marks and no labels, so `hole` does not apply to it.
    let mut rows = text::lines(text).filter(|(_, content)| !text::is_comment(content, None)).peekable();
    let top = rows.peek().map_or(usize::MAX, |row| row.0.max(line));
    if let Some((second, _)) = headers(text).find(|header| header.0 > top) {
        return Err(Cause::malformed("a second puzzle begins; give each puzzle a file of its own").on_line(second));
    }
    let shape = rows.next().map(|(_, first)| (rows.count() as u64 + 1, first.split_whitespace().count() as u64));
    let mut file = from_sheet(Sheet::parse(text, Layout { shape, ..Layout::default() })?, Some('#'), ordered)?;
    read_rules(rules, &mut file).map_err(|cause| cause.on_line(line))?;
    Ok(file)
}

fn read_rules(rules: &str, file: &mut BoardFile) -> Result<(), Cause> {
    let mut words = rules.split_whitespace();
    match words.next().and_then(text::number) {
        Some(VERSION) => {}
        Some(found) => return Err(Cause::Version { format: "clue", found, known: VERSION }),
        None => return Err(Cause::expected("the version of the format", rules)),
    }
    for word in words {
        let known = match word.split_once('=') {
            Some(("piece", piece)) => piece.parse().ok().map(|piece| file.piece = Some(piece)),
            Some(("wrap", wrap)) => wrap.parse().ok().map(|wrap| file.wrap = Some(wrap)),
            Some(("closed", closed)) => closed.parse().ok().map(|closed| file.closed = closed),
            Some(("invariant", name)) => name.parse().ok().map(|invariant| file.invariant = Some(invariant)),
            _ => None,
        };
        known.ok_or_else(|| Cause::expected("a rule such as piece=king, wrap=cols or closed=true", word))?;
    }
    Ok(())
}

/// The cell with its mark written once, so that `_` and `__` are the same.
fn mark_of(cell: Cell) -> Cell {
    if let Cell::Mark(mark, _) = cell { Cell::Mark(mark, false) } else { cell }
}

/// The fault of a grid that has two marks for cells without a number, and none that is known to be a hole.
fn two_marks(first: Cell, second: Cell) -> Cause {
    let flag = |cell: Cell| match cell.to_string().chars().next() {
        Some(mark @ ('?' | '#')) => Setting::Hole.set_to(format!("'{mark}'")),
        mark => Setting::Hole.set_to(mark.unwrap_or(' ')),
    };
    if second == Cell::Empty {
        let doubt = format!("the grid has both '{first}' and blank cells; if '{first}' is a hole give ");
        return Cause::ambiguous(message![doubt, flag(first), ", and otherwise write '#' in each hole"]);
    }
    let doubt = format!("the cells without a number have two marks; if '{first}' is a hole give ");
    let (other, neither) = (format!(", if '{second}' is give "), flag(Cell::Mark('#', false)));
    Cause::ambiguous(message![doubt, flag(first), other, flag(second), ", and if both are free give ", neither])
}

/// If the grid is `ordered`, its numbers are no steps, and may be as large as they like.
pub(super) fn from_sheet(mut sheet: Sheet, hole: Option<char>, ordered: bool) -> Result<BoardFile, ReadError> {
    let is_hole = |cell: Cell| cell.is('#') || hole.is_some_and(|hole| cell.is(hole));
    let is_free = |cell: Cell| !is_hole(cell) && ['.', '_', '0', '-', '·', '?'].into_iter().any(|mark| cell.is(mark));
    let find = |test: &dyn Fn(Cell) -> bool| sheet.cells.iter().position(|&cell| test(cell));
    if let Some(index) = find(&|cell| matches!(cell, Cell::Mark('.' | '#', true)))
        && find(&|cell| matches!(cell, Cell::Number(_))).is_none()
    {
        return Err(Cause::SpacedMap.on_line(sheet.line(index)));
    }
    // A blank cell is a hole if the grid has a mark for free squares, and otherwise a free square.
    let blanks_are_holes = find(&is_free).is_some();
    match find(&|cell| cell == Cell::Empty) {
        Some(index) if blanks_are_holes && find(&is_hole).is_some() => {
            const BLANK: &str = "a blank cell may be a hole or a free square; write '#' or '.' there";
            return Err(Cause::ambiguous(BLANK).on_line(sheet.line(index)));
        }
        Some(_) if blanks_are_holes => sheet.notes.add("the blank cells are read as holes"),
        Some(_) => sheet.notes.add("the blank cells are read as free squares"),
        None => {}
    }
    if let Some(first) = find(&is_free).map(|index| sheet.cells[index]) {
        let is_blank_beside_unset = |cell| cell == Cell::Empty && first == Cell::Unset;
        let is_settled = hole.is_some() || find(&is_hole).is_some();
        match find(&|cell| is_free(cell) && mark_of(cell) != mark_of(first) || is_blank_beside_unset(cell)) {
            Some(index) if !is_settled => return Err(two_marks(first, sheet.cells[index]).on_line(sheet.line(index))),
            None if !is_settled && first == Cell::Unset => {
                sheet.notes.add(message!["-1 is read as a free square; for a hole give ", Setting::Hole.set_to('-')]);
            }
            Some(index) if is_free(sheet.cells[index]) => {
                sheet.notes.add(format!("both '{first}' and '{}' are read as free squares", sheet.cells[index]));
            }
            _ => {}
        }
    }
    if let Some(line) = text::second_block(&sheet.lines) {
        let note = format!("the rows from line {line} on are read as part of the same grid as those above");
        sheet.notes.add(message![note, "; for a box give ", Setting::Layers]);
    }
    let (mut holes, mut clues) = (Vec::new(), Vec::new());
    for (index, &cell) in sheet.cells.iter().enumerate() {
        let (square, line) = (sheet.square(index), sheet.line(index));
        match cell {
            _ if is_hole(cell) || cell == Cell::Empty && blanks_are_holes => holes.push(square),
            _ if is_free(cell) || cell == Cell::Empty => {}
            Cell::Number(step) => clues.push(Clue { step: step.into(), square, line }),
            _ => {
                let wanted = message!["a number, '.' or a hole ('#', or the mark given by ", Setting::Hole, ")"];
                return Err(Cause::expected(wanted, &cell.to_string()).on_line(line));
            }
        }
    }
    let board = Board::new(sheet.rows() as u64, sheet.cols as u64)?.with_holes(holes)?;
    let mut lines = HashMap::new();
    for &Clue { step, line, .. } in &clues {
        let fault = match lines.insert(step, line) {
            _ if step > board.square_count() && !ordered => {
                format!("is out of range: the grid has {} squares", board.square_count())
            }
            Some(earlier) => format!("is repeated: it is also on line {earlier}"),
            None => continue,
        };
        return Err(Cause::BadClue(step, fault).on_line(line).perhaps_edges(sheet.cols <= 3));
    }
    Ok(BoardFile { clues, notes: sheet.notes, ..board.into() })
}
