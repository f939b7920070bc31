//! Questions about distance that cannot be answered.

use ktour_problem::Piece;

/// The longest leap on a board that is too large to search. The work grows with its fourth power.
pub(crate) const MAX_LEAP: u32 = 50;

/// Why a question about distance was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReachError {
    /// A square is badly written, a hole, or off the board. The text says which.
    #[error("{0}")]
    BadSquare(String),
    /// A square has a negative coordinate, which only the infinite board has.
    #[error("{0}")]
    NegativeSquare(String),
    /// The problem has a rule, named here, that would change its distances.
    #[error("distances cannot take account of {0}")]
    UnsupportedRule(&'static str),
    /// The board is infinite or too large to search, and this piece leaps too far for the method that is used then.
    #[error("on a board too large to search, a leap may span at most {MAX_LEAP} cells, and {0} spans more")]
    LeapTooLong(Piece),
    /// The board is too large to search, and no other method applies.
    #[error(
        "this board is too large to search (at most 2^26 rows, and about 4 × 10^9 cells), and only the knight on a \
         full rectangle has a closed form"
    )]
    BoardTooLarge,
    /// The board is too large for a table of distances.
    #[error("a table of distances has at most 10^9 cells and 2^26 rows")]
    TableTooLarge,
    /// A box or a twisted board is too large to search.
    #[error("a box or a twisted board is searched cell by cell, and may have at most 10^9 cells")]
    TooManyCells,
    /// A path failed its check and was withheld, which is a bug.
    #[error("internal error, please report it: a path failed its check: {0}")]
    Internal(String),
}

impl ReachError {
    /// The cause as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadSquare(_) | Self::NegativeSquare(_) => "bad-input",
            Self::UnsupportedRule(_) => "usage",
            Self::LeapTooLong(_) | Self::BoardTooLarge | Self::TableTooLarge | Self::TooManyCells => "too-large",
            Self::Internal(_) => "internal",
        }
    }
}
