//! Maps: one line a row, one character a cell.

use ktour_board::{Board, Square};

use crate::{Cause, ReadError, text};

pub(super) fn parse(text: &str, hole: Option<char>) -> Result<Board, ReadError> {
    let mut marks = Marks::new(text, hole);
    let (first_line, first) = text::lines(text).next().ok_or(Cause::Empty)?;
    let indent_of = |row: &str| row.chars().take_while(|c| c.is_whitespace()).count();
    let (indent, cols) = (indent_of(first), first.trim_start().chars().count());
    let (mut rows, mut holes) = (0, Vec::new());
    for (line, row) in text::lines(text) {
        let mut found = 0;
        for mark in row.trim_start().chars() {
            let place = |cause: Cause| ReadError { column: Some(indent_of(row) + found + 1), ..cause.on_line(line) };
            if marks.is_hole(mark).map_err(place)? {
                holes.push(Square::new(rows as u64, found as u64));
            }
            found += 1;
        }
        // Blanks could stand for holes, so they are skipped only where that cannot move a square.
        if line != first_line + rows {
            return Err(Cause::BlankRow.on_line(first_line + rows));
        } else if indent_of(row) != indent {
            return Err(Cause::Indented.on_line(line));
        } else if found != cols {
            return Err(Cause::Ragged { found, wanted: cols }.on_line(line));
        }
        rows += 1;
    }
    Ok(Board::new(rows as u64, cols as u64)?.with_holes(holes)?)
}

struct Marks {
    hole: char,
    /// Unknown until the first square, in a map that does not use `.` for them.
    square: Option<char>,
}

impl Marks {
    fn new(text: &str, hole: Option<char>) -> Self {
        let own_marks = hole.is_some_and(|hole| text.contains(hole) && (hole == '.' || !text.contains('.')));
        Self { hole: hole.unwrap_or('#'), square: (!own_marks).then_some('.') }
    }

    #[inline]
    fn is_hole(&mut self, mark: char) -> Result<bool, Cause> {
        match self.square {
            _ if mark == self.hole => Ok(true),
            Some(square) if mark == square => Ok(false),
            Some('.') if mark == '#' => Ok(true),
            _ if mark.is_whitespace() || matches!(mark, ',' | ';') => Err(Cause::SpacedMap),
            Some('.') => Err(Cause::UnknownMark(mark)),
            Some(square) => Err(Cause::TwoSquareMarks(square, mark)),
            None => {
                self.square = Some(mark);
                Ok(false)
            }
        }
    }
}
