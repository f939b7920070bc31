//! Maps: one line a row, one character a cell.

use ktour_problem::{Board, Square};

use super::file::{BoardFile, Clue};
use crate::message::{Setting, message};
use crate::sheet::Sheet;
use crate::sheet::cell::Cell;
use crate::{Cause, ReadError, text};

const STARTS: [char; 9] = ['S', 's', 'K', 'k', 'N', 'n', '@', '♘', '♞'];
const ENDS: [char; 2] = ['E', 'e'];

/// In a map whose only other mark is `#`, each of these stands for a square.
const SQUARES: [char; 9] = ['o', 'O', '0', '1', '_', '-', '·', '□', '⬜'];

/// Reads a map with nothing between its cells.
pub(super) fn parse(text: &str, hole: Option<char>) -> Result<BoardFile, ReadError> {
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
        // This quick test clears a row of visible ASCII.
        let is_graphic = row.trim_start().bytes().fold(true, |all, byte| all & byte.is_ascii_graphic());
        if !is_graphic && let Some(at) = row.trim_start().find(char::is_whitespace) {
            let column = indent_of(row) + row.trim_start()[..at].chars().count() + 1;
            return Err(Cause::SpacedMap.at(line, Some(column)));
        } else if line != expected {
            let fault = "a blank line lies between two rows; write a row of holes with '#', or for a box give ";
            return Err(Cause::malformed(message![fault, Setting::Layers]).on_line(expected));
        } else if indent_of(row) != indent {
            return Err(Cause::malformed("this row is indented unlike the first; write each hole as '#'").on_line(line));
        } else if found != cols {
            return Err(Cause::Ragged { found, wanted: cols }.on_line(line));
        }
    }
    let place = |index: usize| (rows[index / cols].0, Some(indent + index % cols + 1));
    let mut file = read(rows.iter().map(|(_, row)| row.trim_start().chars()), cols, &place, hole)?;
    file.notes.add_if(titles > 0, "the text above the map is ignored");
    Ok(file)
}

/// Whether `mark` has a fixed meaning in every map.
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

/// Reads a map with separators between its cells.
pub(super) fn from_sheet(sheet: Sheet, hole: Option<char>) -> Result<BoardFile, ReadError> {
    let marks = marks(&sheet).ok_or_else(|| {
        Cause::malformed(message!["a map has one character a cell; for steps give ", Setting::Input.set_to("clues")])
    })?;
    let mut file = read(std::iter::once(marks.iter().copied()), sheet.cols, &|index| (sheet.line(index), None), hole)?;
    file.notes.append(sheet.notes);
    file.notes.add_if(marks.contains(&' '), "the blank cells are read as holes");
    Ok(file)
}

/// A mark of a map, with its first cell and whether others have it too.
struct MarkUse {
    mark: char,
    first: usize,
    is_repeated: bool,
}

/// Works out which marks are squares, holes and ends. `place` gives the line and column of a cell, for errors.
fn read(
    lines: impl Iterator<Item = impl Iterator<Item = char>> + Clone,
    cols: usize,
    place: &dyn Fn(usize) -> (usize, Option<usize>),
    hole: Option<char>,
) -> Result<BoardFile, ReadError> {
    // Only the first 16 different marks are recorded. A map with more is certain to be refused for one of them.
    let (mut marks, mut count) = (Vec::<MarkUse>::new(), 0);
    lines.clone().flatten().for_each(|mark| {
        match marks.iter().position(|known| known.mark == mark) {
            Some(at) => marks[at].is_repeated = true,
            None if marks.len() < 16 => marks.push(MarkUse { mark, first: count, is_repeated: false }),
            None => {}
        }
        count += 1;
    });
    if let Some(garbled) = marks.iter().find(|known| known.mark == char::REPLACEMENT_CHARACTER) {
        return Err(Cause::Undecodable.on_line(place(garbled.first).0));
    }
    let square_at = |index: usize| Square::new((index / cols) as u64, (index % cols) as u64);
    let has = |mark: char| marks.iter().any(|known| known.mark == mark);
    let named = hole.filter(|&hole| has(hole));
    let mut take_end = |names: &[char]| {
        let at = marks.iter().position(|&MarkUse { mark, is_repeated, .. }| {
            !is_repeated && names.contains(&mark) && hole != Some(mark)
        })?;
        Some(marks.remove(at).first)
    };
    let (start, end) = (take_end(&STARTS), take_end(&ENDS));
    let mut others = marks.iter().filter(|known| Some(known.mark) != hole && known.mark != ' ');
    let is_alone = others.clone().filter(|known| known.mark != '#').count() == 1;
    let has_blanks = marks.iter().any(|known| known.mark == ' ');
    let square = match others.clone().find(|known| known.mark == '.') {
        Some(_) => '.',
        None => {
            let fits = |mark: char| named.is_some() || is_alone && (SQUARES.contains(&mark) || has_blanks);
            let own = others.clone().map(|known| known.mark).find(|&mark| mark != '#' && fits(mark));
            own.unwrap_or(if named.is_some_and(|hole| hole != '#') { '#' } else { '.' })
        }
    };
    if let Some(&MarkUse { mark, first, .. }) = others.find(|known| known.mark != square && known.mark != '#') {
        let fault = if square == '.' {
            let unknown = format!("{mark:?} is neither a square ('.') nor a hole ('#')");
            message![unknown, "; name the mark of the holes with ", Setting::Hole]
        } else {
            let both = format!("the map has both {square:?} and {mark:?}");
            message![both, " beside the mark named by ", Setting::Hole, "; use one mark for the squares"]
        };
        let (line, column) = place(first);
        return Err(Cause::malformed(fault).at(line, column));
    }
    let is_hole = |&(index, mark): &(usize, char)| mark != square && ![start, end].contains(&Some(index));
    // `for_each` makes a tight loop of each line, which pulling one hole at a time would not.
    let mut holes = Vec::new();
    lines.flatten().enumerate().filter(is_hole).for_each(|(index, _)| holes.push(index));
    let holes = holes.into_iter().map(square_at);
    let mut file = BoardFile::from(Board::new((count / cols) as u64, cols as u64)?.with_holes(holes)?);
    let ends = [
        (start, 1, "the map's start mark is read as the first square"),
        (end, file.board.square_count(), "the map's end mark is read as the last square"),
    ];
    for (index, step, note) in ends {
        file.clues.extend(index.map(|index| Clue { step, square: square_at(index), line: place(index).0 }));
        file.notes.add_if(index.is_some(), note);
    }
    file.notes.add_if(square != '.' && named.is_none(), "the map has no '.', so its own mark is a square");
    Ok(file)
}
