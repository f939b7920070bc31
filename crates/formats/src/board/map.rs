//! Maps: one line a row, one character a cell.

use ktour_problem::{Board, Square};

use super::{Clue, StatedBoard};
use crate::sheet::{Cell, Sheet};
use crate::{Cause, ReadError, text};

const STARTS: [char; 9] = ['S', 's', 'K', 'k', 'N', 'n', '@', '♘', '♞'];
const ENDS: [char; 2] = ['E', 'e'];

/// The marks that are taken for squares in a map that has no other but `#`.
const SQUARES: [char; 9] = ['o', 'O', '0', '1', '_', '-', '·', '□', '⬜'];

/// Reads a map with nothing between its cells.
pub(super) fn parse(text: &str, hole: Option<char>) -> Result<StatedBoard, ReadError> {
    let is_aside = |row: &str| text::is_comment(row, hole) || row.starts_with("```");
    let mut rows: Vec<_> = text::lines(text).filter(|(_, row)| !is_aside(row)).collect();
    let titles = rows.iter().take_while(|(_, row)| is_title(row)).count();
    let titles = if titles == rows.len() { 0 } else { rows.drain(..titles).count() };
    let &(first_line, first) = rows.first().ok_or(Cause::NoGrid)?;
    let indent_of = |row: &str| row.chars().take_while(|c| c.is_whitespace()).count();
    let (indent, cols) = (indent_of(first), first.trim_start().chars().count());
    // Blanks could stand for holes, so they are skipped only where that cannot move a square.
    let pitch = if rows.len() > 2 && rows.windows(2).all(|pair| pair[1].0 == pair[0].0 + 2) { 2 } else { 1 };
    for (&(line, row), expected) in rows.iter().zip((first_line..).step_by(pitch)) {
        let found = row.trim_start().chars().count();
        if let Some(at) = row.trim_start().find(|c: char| c.is_whitespace()) {
            let column = indent_of(row) + row.trim_start()[..at].chars().count() + 1;
            return Err(ReadError { column: Some(column), ..Cause::SpacedMap.on_line(line) });
        } else if line != expected {
            return Err(Cause::BlankRow.on_line(expected));
        } else if indent_of(row) != indent {
            return Err(Cause::Indented.on_line(line));
        } else if found != cols {
            return Err(Cause::Ragged { found, wanted: cols }.on_line(line));
        }
    }
    let place = |index: usize| (rows[index / cols].0, Some(indent + index % cols + 1));
    let mut stated = read(&|| Box::new(rows.iter().flat_map(|(_, row)| row.trim_start().chars())), cols, &place, hole)?;
    stated.remarks.extend((titles > 0).then_some("the text above the map is ignored"));
    Ok(stated)
}

/// Whether `mark` is one that a map may have whatever else it has.
pub(super) fn is_usual(mark: char, hole: Option<char>) -> bool {
    matches!(mark, '.' | '#') || hole == Some(mark) || STARTS.contains(&mark) || ENDS.contains(&mark)
}

/// Whether the line has more different letters than a map has marks.
pub(super) fn is_title(line: &str) -> bool {
    let mut letters: Vec<_> = line.chars().take(200).filter(|c| c.is_alphabetic()).collect();
    letters.sort_unstable();
    letters.dedup();
    letters.iter().filter(|c| !STARTS.contains(c) && !ENDS.contains(c)).count() > 2
}

/// The marks of a grid whose every cell is one character.
pub(super) fn marks(sheet: &Sheet) -> Option<Vec<char>> {
    let mark = |cell: &Cell| match *cell {
        Cell::Number(number) => char::from_digit(number, 10),
        Cell::Mark(mark, false) => Some(mark),
        Cell::Empty => Some(' '),
        _ => None,
    };
    sheet.cells.iter().map(mark).collect()
}

/// Reads a map whose cells are set apart.
pub(super) fn from_sheet(sheet: Sheet, hole: Option<char>) -> Result<StatedBoard, ReadError> {
    let marks =
        marks(&sheet).ok_or(Cause::Ambiguous("a map has one character a cell; for steps give --input clues"))?;
    let mut stated = read(&|| Box::new(marks.iter().copied()), sheet.cols, &|index| (sheet.line(index), None), hole)?;
    stated.remarks.extend(sheet.remarks);
    stated.remarks.extend(marks.contains(&' ').then_some("the blank cells are read as holes"));
    Ok(stated)
}

/// `place` gives the line and column of a cell.
fn read<'a>(
    cells: &dyn Fn() -> Box<dyn Iterator<Item = char> + 'a>,
    cols: usize,
    place: &dyn Fn(usize) -> (usize, Option<usize>),
    hole: Option<char>,
) -> Result<StatedBoard, ReadError> {
    // Each mark, with its first cell and how often it comes. A map with more of them is refused for one of these.
    let (mut marks, mut count) = (Vec::<(char, usize, usize)>::new(), 0);
    for (index, mark) in cells().enumerate() {
        match marks.iter().position(|known| known.0 == mark) {
            Some(at) => marks[at].2 += 1,
            None if marks.len() < 16 => marks.push((mark, index, 1)),
            None => {}
        }
        count += 1;
    }
    let square_at = |index: usize| Square::new((index / cols) as u64, (index % cols) as u64);
    let has = |mark: char| marks.iter().any(|known| known.0 == mark);
    let named = hole.filter(|&hole| has(hole));
    let mut take_end = |names: &[char]| {
        let at =
            marks.iter().position(|&(mark, _, times)| times == 1 && names.contains(&mark) && hole != Some(mark))?;
        Some(marks.remove(at).1)
    };
    let (start, end) = (take_end(&STARTS), take_end(&ENDS));
    let mut others = marks.iter().filter(|known| Some(known.0) != hole && known.0 != ' ');
    let is_alone = others.clone().filter(|known| known.0 != '#').count() == 1;
    let has_blanks = marks.iter().any(|known| known.0 == ' ');
    let square = match others.clone().find(|known| known.0 == '.') {
        Some(_) => '.',
        None => {
            let fits = |mark: char| named.is_some() || is_alone && (SQUARES.contains(&mark) || has_blanks);
            let own = others.clone().map(|known| known.0).find(|&mark| mark != '#' && fits(mark));
            own.unwrap_or(if named.is_some_and(|hole| hole != '#') { '#' } else { '.' })
        }
    };
    if let Some(&(mark, index, _)) = others.find(|known| known.0 != square && known.0 != '#') {
        let (line, column) = place(index);
        let cause = if square == '.' { Cause::UnknownMark(mark) } else { Cause::TwoSquareMarks(square, mark) };
        return Err(ReadError { column, ..cause.on_line(line) });
    }
    let is_hole = |&(index, mark): &(usize, char)| mark != square && ![start, end].contains(&Some(index));
    let holes = cells().enumerate().filter(is_hole).map(|(index, _)| square_at(index));
    let mut stated = StatedBoard::from(Board::new((count / cols) as u64, cols as u64)?.with_holes(holes)?);
    let ends = [
        (start, 1, "the map's start mark is read as the first square"),
        (end, stated.board.square_count(), "the map's end mark is read as the last square"),
    ];
    for (index, step, remark) in ends {
        stated.clues.extend(index.map(|index| Clue { step, square: square_at(index), line: place(index).0 }));
        stated.remarks.extend(index.map(|_| remark));
    }
    stated
        .remarks
        .extend((square != '.' && named.is_none()).then_some("the map has no '.', so its own mark is a square"));
    Ok(stated)
}
