//! Reads a map or a clue grid of a box, whose layers may have blank lines and comments between them.

use super::file::BoardFile;
use crate::message::Setting;
use crate::{Cause, ReadError, text};

/// Calls `read` on the rows alone. Where the text sets blocks of rows apart, they must be the layers.
pub(super) fn read(
    text: &str,
    hole: Option<char>,
    read: &dyn Fn(&str) -> Result<BoardFile, ReadError>,
) -> Result<BoardFile, ReadError> {
    let is_row = |line: &str| !line.trim().is_empty() && (!text::is_comment(line, hole) || line.contains("ktour"));
    let (lines, rows): (Vec<usize>, Vec<_>) = (1..).zip(text.lines()).filter(|(_, line)| is_row(line)).unzip();
    let original = |line: usize| lines.get(line.wrapping_sub(1)).copied();
    let mut file = read(&rows.join("\n")).map_err(|error| {
        let (line, column) = (error.line().and_then(original), error.column());
        error.moved_to(line, column)
    })?;
    let places = file.clues.iter_mut().map(|clue| &mut clue.line).chain(file.given.iter_mut().map(|it| &mut it.line));
    places.for_each(|line| *line = original(*line).unwrap_or(*line));
    let [layers, height, _] = file.board.sides();
    let is_in_blocks = lines.len() as u64 == file.board.rows() && lines.chunk_by(|a, b| b - a == 1).nth(1).is_some();
    let blocks = || lines.chunk_by(|a, b| b - a == 1).filter(|_| is_in_blocks);
    // A blank line after every row is only double spacing.
    match blocks().find(|block| block.len() as u64 != height).filter(|_| blocks().any(|block| block.len() > 1)) {
        Some(block) => {
            let fault = format!(" makes layers of {height} rows, but the block from here has {}", block.len());
            Err(Cause::malformed(Setting::Layers.set_to(layers).followed_by(fault)).on_line(block[0]))
        }
        None => Ok(file),
    }
}
