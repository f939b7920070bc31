//! The three ways to name a square: `3,5` (row and column), `e4` (chess) and `20` (index). In a box, a square is
//! `2,3,5` (layer, row and column) or an index.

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
    let square = if name.contains(',') {
        let parts = name.trim_start_matches('(').trim_end_matches(')').split(',');
        let numbers = parts.map(|part| number(part.trim())).collect::<Option<Vec<_>>>().ok_or_else(unreadable)?;
        let from_zero = |numbers: [u64; 3]| numbers.map(|number| number.wrapping_sub(origin.first()));
        match (&numbers[..], board.layers()) {
            (&[row, col], None) => board.square_in_layer(from_zero([origin.first(), row, col])),
            (&[layer, row, col], Some(_)) => board.square_in_layer(from_zero([layer, row, col])),
            _ => return Err(unreadable()),
        }
    } else if let Some(index) = number(name) {
        Some(board.square_at(index))
    } else {
        let (col, rank) = parse_chess(name).filter(|_| board.layers().is_none()).ok_or_else(unreadable)?;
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

/// The coordinates of a cell with commas between them: its row and column, after its layer if `board` is a box.
pub fn coordinates(square: Square, board: &Board, origin: Origin) -> String {
    let counted = |number: u64| u128::from(number) + u128::from(origin.first());
    let [layer, row, col] = board.locate(square).map(counted);
    if board.layers().is_some() { format!("{layer},{row},{col}") } else { format!("{},{col}", counted(square.row())) }
}

/// A square as messages show it, such as `b1 (8,2)`. One in a box or off the board has no chess name, and a vertex has
/// its own.
pub(crate) fn name(square: Square, domain: &Domain, origin: Origin) -> String {
    let board = domain.board();
    if let Some(name) = domain.network().and_then(|network| Some(network.name(network.vertex_at(square)?))) {
        return name
            .chars()
            .flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] })
            .collect();
    }
    let coordinates = coordinates(square, board, origin);
    match board.index_of(square) {
        Some(_) if board.layers().is_none() => format!("{} ({coordinates})", chess(square, board)),
        _ => format!("({coordinates})"),
    }
}

/// The notations with their ranges on `board`, for an error about a square.
pub fn help(board: &Board, origin: Origin) -> String {
    let (rows, cols) = (board.rows(), board.cols());
    let [first, last] = [Square::new(0, 0), Square::new(rows - 1, cols - 1)].map(|at| coordinates(at, board, origin));
    if board.layers().is_some() {
        let (size, last_index) = (board.size(), rows * cols - 1);
        return format!(
            "in this {size} box write layer,row,column ({first} to {last}) or an index (0 to {last_index})"
        );
    }
    format!(
        "on this {rows}x{cols} board write row,column ({first} at the top left to {last}), a chess name (a1 at the \
         bottom left to {}) or an index (0 at the top left to {}, row by row)",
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
    fn a_square_of_a_box_has_three_coordinates() {
        let board = Board::cuboid(2, 3, 4).unwrap();
        assert_eq!(parse("(2, 1, 4)", &board, Origin::One), Ok(Square::new(3, 3)));
        assert_eq!(coordinates(Square::new(3, 3), &board, Origin::Zero), "1,0,3");
        // The fourth row of the first layer is not the first row of the second.
        assert!(matches!(parse("1,4,1", &board, Origin::One), Err(SquareError::OffBoard { .. })));
        for text in ["1,1", "a1"] {
            assert!(matches!(parse(text, &board, Origin::One), Err(SquareError::Unreadable { .. })), "{text}");
        }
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
