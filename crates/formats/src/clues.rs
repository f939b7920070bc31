//! Clue grids: a board on which a number fixes that step of the tour.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use ktour_problem::{Board, Problem, Square};

use crate::board::Clue;
use crate::sheet::{Cell, Layout, Sheet};
use crate::{Cause, ReadError, StatedBoard, text};

const TAG: &str = "ktour-clues";
pub(crate) const VERSION: u64 = 1;

/// Writes the grid of `problem`, with its start and end as the first and the last number, under a comment that holds
/// its other rules. A problem on a graph or with given moves has no grid, and is an error.
pub fn write(problem: &Problem, out: impl Write) -> io::Result<()> {
    if problem.network().is_some() || !problem.given_moves().is_empty() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "a clue grid cannot hold a graph or given moves"));
    }
    let mut out = BufWriter::new(out);
    write!(out, "% {TAG} {VERSION} piece={} wrap={} closed={}", problem.piece(), problem.wrap(), problem.is_closed())?;
    problem.invariant().map_or(Ok(()), |invariant| write!(out, " invariant={invariant}"))?;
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
    let comments =
        text::lines(text).filter_map(|(line, content)| Some((line, content.trim_start().strip_prefix('%')?)));
    comments.filter_map(|(line, comment)| Some((line, comment.trim_start().strip_prefix(TAG)?))).next()
}

pub(crate) fn parse(text: &str, hole: Option<char>) -> Result<StatedBoard, ReadError> {
    let Some((line, rules)) = header(text) else {
        return from_sheet(Sheet::parse(text, Layout::with_hole(hole))?, hole);
    };
    // What ktour wrote has the usual marks and no labels, whatever the map that it was made from had.
    let mut rows = text::lines(text).filter(|(_, content)| !text::is_comment(content, None));
    let shape = rows.next().map(|(_, first)| (rows.count() as u64 + 1, first.split_whitespace().count() as u64));
    let mut stated = from_sheet(Sheet::parse(text, Layout { shape, ..Layout::default() })?, None)?;
    read_rules(rules, &mut stated).map_err(|cause| cause.on_line(line))?;
    Ok(stated)
}

fn read_rules(rules: &str, stated: &mut StatedBoard) -> Result<(), Cause> {
    let mut words = rules.split_whitespace();
    match words.next().and_then(text::number) {
        Some(VERSION) => {}
        Some(other) => return Err(Cause::CluesVersion(other)),
        None => return Err(Cause::expected("the version of the format", rules)),
    }
    for word in words {
        let known = match word.split_once('=') {
            Some(("piece", piece)) => piece.parse().ok().map(|piece| stated.piece = Some(piece)),
            Some(("wrap", wrap)) => wrap.parse().ok().map(|wrap| stated.wrap = Some(wrap)),
            Some(("closed", closed)) => closed.parse().ok().map(|closed| stated.closed = closed),
            Some(("invariant", name)) => name.parse().ok().map(|invariant| stated.invariant = Some(invariant)),
            _ => None,
        };
        known.ok_or_else(|| Cause::expected("a rule such as piece=king, wrap=cols or closed=true", word))?;
    }
    Ok(())
}

pub(crate) fn from_sheet(mut sheet: Sheet, hole: Option<char>) -> Result<StatedBoard, ReadError> {
    let is_hole = |cell: Cell| cell.is('#') || hole.is_some_and(|hole| cell.is(hole));
    let is_free = |cell: Cell| !is_hole(cell) && ['.', '_', '0', '-', '·', '?'].into_iter().any(|mark| cell.is(mark));
    let find = |test: &dyn Fn(Cell) -> bool| sheet.cells.iter().position(|&cell| test(cell));
    if let Some(index) = find(&|cell| matches!(cell, Cell::Mark('.' | '#', true)))
        && find(&|cell| matches!(cell, Cell::Number(_))).is_none()
    {
        return Err(Cause::SpacedMap.on_line(sheet.line(index)));
    }
    // A blank is whatever the grid has no mark for.
    let blanks_are_holes = find(&is_free).is_some();
    match find(&|cell| cell == Cell::Empty) {
        Some(index) if blanks_are_holes && find(&is_hole).is_some() => {
            const BLANK: &str = "a blank cell may be a hole or a free square; write '#' or '.' there";
            return Err(Cause::Ambiguous(BLANK).on_line(sheet.line(index)));
        }
        Some(_) if blanks_are_holes => sheet.remarks.push("the blank cells are read as holes"),
        Some(_) => sheet.remarks.push("the blank cells are read as free squares"),
        None => {}
    }
    let has = |mark| sheet.cells.iter().any(|cell| cell.is(mark));
    if hole.is_none() && !has('#') && has('.') && (has('_') || has('0')) {
        sheet
            .remarks
            .push("the grid has two marks, and both are read as free squares; if '.' is a hole, give --hole .");
    }
    let (mut holes, mut clues) = (Vec::new(), Vec::new());
    for (index, &cell) in sheet.cells.iter().enumerate() {
        let (square, line) = (sheet.square(index), sheet.line(index));
        match cell {
            _ if is_hole(cell) || cell == Cell::Empty && blanks_are_holes => holes.push(square),
            _ if is_free(cell) || cell == Cell::Empty => {}
            Cell::Number(step) => clues.push(Clue { step: step.into(), square, line }),
            _ => {
                let wanted = "a number, '.' or a hole ('#', or the mark given by --hole)";
                return Err(Cause::expected(wanted, &cell.to_string()).on_line(line));
            }
        }
    }
    let board = Board::new(sheet.rows() as u64, sheet.cols as u64)?.with_holes(holes)?;
    let hint = if sheet.cols <= 3 { "; if this is a list of edges, give --input graph" } else { "" };
    let mut lines = HashMap::new();
    for &Clue { step, line, .. } in &clues {
        if step > board.square_count() {
            return Err(Cause::ClueRange(step, board.square_count(), hint).on_line(line));
        } else if let Some(earlier) = lines.insert(step, line) {
            return Err(Cause::ClueTwice { step, earlier, hint }.on_line(line));
        }
    }
    Ok(StatedBoard { clues, remarks: sheet.remarks, ..board.into() })
}
