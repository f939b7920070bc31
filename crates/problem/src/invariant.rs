//! A symmetry that the drawing of a tour must have.

use std::fmt;
use std::str::FromStr;

use crate::{Board, Square};

/// A symmetry of a tour's drawing: the set of its moves, whatever their direction. The closing move is drawn only if
/// the problem asks for a closed tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Invariant {
    /// A half turn.
    Rot180,
    /// A quarter turn, which takes a square board.
    Rot90,
    /// The reflection that exchanges left and right.
    Mirror,
    /// The reflection that exchanges top and bottom.
    Flip,
    /// The reflection in the diagonal from the top left, which takes a square board.
    Diagonal,
    /// The reflection in the diagonal from the top right, which takes a square board.
    Antidiagonal,
}

/// Text that names no [`Invariant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a symmetry; write rot180, rot90, mirror, flip, diagonal or antidiagonal")]
pub struct UnknownInvariant(String);

impl Invariant {
    /// Every symmetry. Later versions may add more.
    pub const ALL: &'static [Self] =
        &[Self::Rot180, Self::Rot90, Self::Mirror, Self::Flip, Self::Diagonal, Self::Antidiagonal];

    /// What it does, in words such as `a half turn`.
    #[doc(hidden)]
    pub fn operation(self) -> &'static str {
        match self {
            Self::Rot180 => "a half turn",
            Self::Rot90 => "a quarter turn",
            Self::Mirror => "a reflection from left to right",
            Self::Flip => "a reflection from top to bottom",
            Self::Diagonal => "a reflection in the diagonal from the top left",
            Self::Antidiagonal => "a reflection in the diagonal from the top right",
        }
    }

    /// Whether it takes rows to columns.
    #[doc(hidden)]
    pub fn transposes(self) -> bool {
        matches!(self, Self::Rot90 | Self::Diagonal | Self::Antidiagonal)
    }

    /// The word that `--invariant` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rot180 => "rot180",
            Self::Rot90 => "rot90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
        }
    }

    /// The image of a cell of `board`. If it takes rows to columns, the board must be square, as it is in a problem.
    #[doc(hidden)]
    #[inline]
    pub fn apply(self, square: Square, board: &Board) -> Square {
        let (up, left) = (board.rows() - 1 - square.row(), board.cols() - 1 - square.col());
        match self {
            Self::Rot180 => Square::new(up, left),
            Self::Rot90 => Square::new(square.col(), up),
            Self::Mirror => Square::new(square.row(), left),
            Self::Flip => Square::new(up, square.col()),
            Self::Diagonal => Square::new(square.col(), square.row()),
            Self::Antidiagonal => Square::new(left, up),
        }
    }
}

impl fmt::Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Invariant {
    type Err = UnknownInvariant;

    fn from_str(text: &str) -> Result<Self, UnknownInvariant> {
        Self::ALL.iter().copied().find(|known| known.name() == text).ok_or_else(|| UnknownInvariant(text.into()))
    }
}
