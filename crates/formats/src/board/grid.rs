//! Tells a map from a clue grid, and calls the reader for it.

use super::file::BoardFile;
use super::{clues, map, sized};
use crate::sheet::{Layout, Sheet};
use crate::text::{self, SAMPLE, sample};
use crate::{Cause, ProblemSpec, ReadError, fen};

/// Reads a map or a clue grid.
pub(super) fn read(text: &str, &ProblemSpec { hole, ordered, .. }: &ProblemSpec) -> Result<BoardFile, ReadError> {
    let board = sized::read(text, hole, &|text| {
        if !is_spaced(text, hole) {
            return map::parse(text, hole);
        }
        let sheet = Sheet::parse(text, Layout::with_hole(hole))?;
        if is_map(&sheet, hole) { map::from_sheet(sheet, hole) } else { clues::from_sheet(sheet, hole, ordered) }
    });
    const FEN: &str = "this is a chess position in FEN, which does not say what its pieces mean for a tour; write it \
                       as a map, one rank a line, with '.' for a square, '#' for a hole and 'N' for the start";
    board.map_err(|error| match text::lines(text).take(SAMPLE).find(|(_, line)| fen::find(line).is_some()) {
        Some((line, _)) => Cause::malformed(FEN).on_line(line),
        None => error,
    })
}

/// Reads a map, whose cells may have separators between them.
pub(super) fn read_map(text: &str, hole: Option<char>) -> Result<BoardFile, ReadError> {
    sized::read(text, hole, &|text| {
        if is_spaced(text, hole) {
            map::from_sheet(Sheet::parse(text, Layout::with_hole(hole))?, hole)
        } else {
            map::parse(text, hole)
        }
    })
}

/// Whether most lines have separators between their cells.
fn is_spaced(text: &str, hole: Option<char>) -> bool {
    let parts = |c: char| hole != Some(c) && (c.is_whitespace() || ",;|│┃║─".contains(c));
    let rows: Vec<_> = sample(text, hole)
        .filter(|line| !map::is_title(line) && !line.contains("---") && !line.contains("+-"))
        .collect();
    2 * rows.iter().filter(|row| row.contains(parts)).count() >= rows.len().max(1)
}

/// Whether the cells are single marks that could not make up a clue grid.
fn is_map(sheet: &Sheet, hole: Option<char>) -> bool {
    let Some(marks) = map::marks(sheet).filter(|marks| !marks.iter().any(|mark| matches!(mark, '2'..='9'))) else {
        return false;
    };
    let is_foreign = |&mark: &char| !"._-·?01# ".contains(mark) && Some(mark) != hole;
    let is_binary = marks.iter().all(|mark| matches!(mark, '0' | '1'));
    marks.iter().any(is_foreign)
        || marks.iter().filter(|&&mark| mark == '1').count() > 1
        || is_binary && hole == Some('0')
}
