//! The three ways to name a square: `3,5` (row and column), `e4` (chess) and `20` (index).

use crate::{Board, Domain, Square};

/// Where rows and columns are counted from in text. Chess names and indices do not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The top left square is `0,0`.
    Zero,
    /// The top left square is `1,1`.
    #[default]
    One,
}

impl Origin {
    /// The number of the first row and of the first column.
    pub fn first(self) -> u64 {
        u64::from(self == Self::One)
    }
}

/// Text that names no cell of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SquareError {
    /// It is in none of the three notations.
    #[error("{text:?} is not a square; {help}")]
    Unreadable {
        /// What was given.
        text: String,
        /// The three notations on this board.
        help: String,
    },
    /// It is well formed, but beyond the rectangle.
    #[error("{text} is off the board; {help}")]
    OffBoard {
        /// What was given.
        text: String,
        /// The three notations on this board.
        help: String,
    },
}

/// Reads a cell of `board`, which may be a hole, in any notation.
pub fn parse(text: &str, board: &Board, origin: Origin) -> Result<Square, SquareError> {
    let name = text.trim();
    let unreadable = || SquareError::Unreadable { text: text.into(), help: help(board, origin) };
    let square = if let Some((row, col)) = name.trim_start_matches('(').trim_end_matches(')').split_once(',') {
        let [row, col] = [row, col].map(|part| number(part.trim()).map(|n| n.checked_sub(origin.first())));
        row.ok_or_else(unreadable)?.zip(col.ok_or_else(unreadable)?).map(|(row, col)| Square::new(row, col))
    } else if let Some(index) = number(name) {
        Some(board.square_at(index))
    } else {
        let (col, rank) = parse_chess(name).ok_or_else(unreadable)?;
        board.rows().checked_sub(rank).map(|row| Square::new(row, col))
    };
    square
        .filter(|&square| board.index_of(square).is_some())
        .ok_or_else(|| SquareError::OffBoard { text: name.into(), help: help(board, origin) })
}

/// Digits as a number. One too large to hold becomes `u64::MAX`, which is off every board.
fn number(text: &str) -> Option<u64> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u64::MAX))
}

/// Reads a chess name, in either case, as its column from 0 and its rank from 1. Either saturates.
pub fn parse_chess(text: &str) -> Option<(u64, u64)> {
    let (file, rank) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let digit = |letter: u8| u64::from(letter.to_ascii_lowercase() - b'a') + 1;
    let file = file.bytes().fold(0u64, |file, letter| file.saturating_mul(26).saturating_add(digit(letter)));
    Some((file.checked_sub(1)?, number(rank)?))
}

/// Appends the letters of a column's file: `a` to `z`, then `aa`.
pub fn push_file(text: &mut Vec<u8>, col: u64) {
    if col >= 26 {
        push_file(text, col / 26 - 1);
    }
    text.push(b'a' + (col % 26) as u8);
}

/// The chess name of a cell of `board`.
pub fn chess(square: Square, board: &Board) -> String {
    let mut file = Vec::new();
    push_file(&mut file, square.col());
    format!("{}{}", String::from_utf8_lossy(&file), board.rows() - square.row())
}

fn coordinates(square: Square, origin: Origin) -> String {
    let [row, col] = [square.row(), square.col()].map(|n| u128::from(n) + u128::from(origin.first()));
    format!("{row},{col}")
}

/// A square as messages show it, such as `b1 (8,2)`. One off the board has no chess name, and a vertex has its own.
pub(crate) fn name(square: Square, domain: &Domain, origin: Origin) -> String {
    let board = domain.board();
    if let Some(name) = domain.network().and_then(|network| Some(network.name(network.vertex_at(square)?))) {
        return name
            .chars()
            .flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] })
            .collect();
    }
    match board.index_of(square) {
        Some(_) => format!("{} ({})", chess(square, board), coordinates(square, origin)),
        None => format!("({})", coordinates(square, origin)),
    }
}

/// The three notations with their ranges on `board`, for an error about a square.
pub fn help(board: &Board, origin: Origin) -> String {
    let (rows, cols) = (board.rows(), board.cols());
    format!(
        "on this {rows}x{cols} board write row,column ({} at the top left to {}), a chess name (a1 at the bottom \
         left to {}) or an index (0 at the top left to {}, row by row)",
        coordinates(Square::new(0, 0), origin),
        coordinates(Square::new(rows - 1, cols - 1), origin),
        chess(Square::new(0, cols - 1), board),
        rows * cols - 1,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_notations_agree() {
        let board = Board::new(8, 8).unwrap();
        for text in ["3,5", "(3, 5)", "e6", "E6", "20"] {
            assert_eq!(parse(text, &board, Origin::One), Ok(Square::new(2, 4)), "{text}");
        }
        assert_eq!(parse("2,4", &board, Origin::Zero), Ok(Square::new(2, 4)));
    }

    #[test]
    fn files_go_on_past_z() {
        let board = Board::new(2, 1000).unwrap();
        for (col, text) in [(25, "z1"), (26, "aa1"), (701, "zz1"), (702, "aaa1")] {
            assert_eq!(chess(Square::new(1, col), &board), text);
            assert_eq!(parse(text, &board, Origin::One), Ok(Square::new(1, col)));
        }
    }

    #[test]
    fn errors_tell_bad_text_from_a_square_off_the_board() {
        let board = Board::new(5, 6).unwrap();
        for text in ["0,1", "6,1", "g1", "a0", "a6", "30", "99999999999999999999999", "zzzzzzzzzzzzzzzzzzzz1"] {
            assert!(matches!(parse(text, &board, Origin::One), Err(SquareError::OffBoard { .. })), "{text}");
        }
        for text in ["", "e", "1,", "-1,2", "1,2,3", "é4", "4e"] {
            assert!(matches!(parse(text, &board, Origin::One), Err(SquareError::Unreadable { .. })), "{text}");
        }
    }
}
