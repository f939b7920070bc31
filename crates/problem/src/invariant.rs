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
}

/// Text that names no [`Invariant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a symmetry; write rot180, rot90 or mirror")]
pub struct UnknownInvariant(String);

impl Invariant {
    /// The word that `--invariant` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rot180 => "rot180",
            Self::Rot90 => "rot90",
            Self::Mirror => "mirror",
        }
    }

    /// The image of a cell of `board`. For [`Invariant::Rot90`] the board must be square, as it is in a problem.
    #[doc(hidden)]
    #[inline]
    pub fn apply(self, square: Square, board: &Board) -> Square {
        let (up, left) = (board.rows() - 1 - square.row(), board.cols() - 1 - square.col());
        match self {
            Self::Rot180 => Square::new(up, left),
            Self::Rot90 => Square::new(square.col(), up),
            Self::Mirror => Square::new(square.row(), left),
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
        let known = [Self::Rot180, Self::Rot90, Self::Mirror];
        known.into_iter().find(|known| known.to_string() == text).ok_or_else(|| UnknownInvariant(text.into()))
    }
}
