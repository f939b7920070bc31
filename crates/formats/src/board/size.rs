//! A full rectangle or box, named by its size.

use ktour_problem::Board;

use crate::{Cause, ReadError};

/// Reads `8`, `5x6` or `4x5x6`. Text that does not have the shape of a size gives `None`: it may name a file.
///
/// # Errors
/// If it has that shape, but a side is 0, negative or too large, or there are more than three.
pub fn parse_size(text: &str) -> Option<Result<Board, ReadError>> {
    let sides: Vec<_> = text.split(['x', 'X', '×']).map(str::trim).collect();
    let is_integer = |side: &str| {
        let digits = side.strip_prefix('-').unwrap_or(side);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    sides.iter().all(|side| is_integer(side)).then(|| rectangle(text, &sides))
}

/// Reads the first and the last size of a range such as `3x3..8x12`. Text of any other shape gives `None`.
///
/// # Errors
/// As for [`parse_size`].
pub fn parse_size_range(text: &str) -> Option<Result<[Board; 2], ReadError>> {
    let (first, last) = text.split_once("..")?;
    let (first, last) = parse_size(first).zip(parse_size(last))?;
    let flat = |board: Board| match board.layers() {
        Some(_) => Err(Cause::malformed("a range is of rectangles, as in 3x3..8x12, and not of boxes").into()),
        None => Ok(board),
    };
    Some(first.and_then(flat).and_then(|first| Ok([first, last.and_then(flat)?])))
}

fn rectangle(text: &str, sides: &[&str]) -> Result<Board, ReadError> {
    let bad = |why: &str| Cause::malformed(format!("{text:?} is not a board size: {why}"));
    let length = |side: &str| match side.parse::<u64>() {
        Ok(length @ 1..) => Ok(length),
        Err(_) if !side.starts_with('-') => Err(bad("it is too large; a board has at most 10^18 squares")),
        _ => Err(bad("a board needs at least one row and one column")),
    };
    match *sides {
        [side] => Ok(Board::new(length(side)?, length(side)?)?),
        [rows, cols] => Ok(Board::new(length(rows)?, length(cols)?)?),
        [layers, rows, cols] => Ok(Board::cuboid(length(layers)?, length(rows)?, length(cols)?)?),
        _ => Err(bad("a board has two dimensions, as in 5x6, or three, as in 4x5x6").into()),
    }
}
