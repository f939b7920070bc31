//! The question put to an engine. A [`Problem`] that exists is well formed, though it may have no tour.

use std::sync::Arc;

use crate::notation::{self, Origin};
use crate::{Board, Moves, Piece, Square, Wrap};

/// A board, a piece, and what the tour must satisfy. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Arc<Rules>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Rules {
    board: Board,
    piece: Piece,
    wrap: Wrap,
    closed: bool,
    start: Option<Square>,
    end: Option<Square>,
    given: Vec<(Square, Square)>,
    origin: Origin,
}

/// Why the parts do not make a problem. Each message names the squares at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The start is off the board or on a hole.
    #[error("the start {0}")]
    BadStart(String),
    /// The end is off the board or on a hole.
    #[error("the end {0}")]
    BadEnd(String),
    /// The start and the end are one square.
    #[error("the start and the end are both {0}; a tour visits a square once, so to come back ask for a closed tour")]
    StartIsEnd(String),
    /// A given move is not a move on this board.
    #[error("the given move {cause}")]
    #[non_exhaustive]
    BadGivenMove {
        /// Which one, from 0 in the order they were given.
        position: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// Moves are given, but the tour need not be closed.
    #[error("given moves need a closed tour")]
    GivenMovesNeedClosed,
}

impl Problem {
    /// Begins with the plainest problem on `board`: any knight's tour, open or closed.
    pub fn builder(board: Board) -> ProblemBuilder {
        ProblemBuilder(Rules {
            board,
            piece: Piece::default(),
            wrap: Wrap::None,
            closed: false,
            start: None,
            end: None,
            given: Vec::new(),
            origin: Origin::One,
        })
    }

    /// A builder that starts from this problem.
    pub fn to_builder(&self) -> ProblemBuilder {
        ProblemBuilder(Rules::clone(&self.0))
    }

    /// The board. Hidden from the stable interface, because a problem on a general graph will have none.
    #[doc(hidden)]
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The piece. Hidden for the same reason as the board.
    #[doc(hidden)]
    pub fn piece(&self) -> &Piece {
        &self.0.piece
    }

    /// The number of squares that a tour visits.
    pub fn square_count(&self) -> u64 {
        self.0.board.square_count()
    }

    /// Which edges adjoin.
    pub fn wrap(&self) -> Wrap {
        self.0.wrap
    }

    /// Whether the last square must be one move from the first.
    pub fn is_closed(&self) -> bool {
        self.0.closed
    }

    /// The first square, if it is fixed.
    pub fn start(&self) -> Option<Square> {
        self.0.start
    }

    /// The last square, if it is fixed.
    pub fn end(&self) -> Option<Square> {
        self.0.end
    }

    /// The moves that the tour must make, each in its direction. They are sorted and distinct.
    pub fn given_moves(&self) -> &[(Square, Square)] {
        &self.0.given
    }

    /// Where messages and output count rows and columns from.
    pub fn origin(&self) -> Origin {
        self.0.origin
    }
}

/// Collects the parts of a [`Problem`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ProblemBuilder(Rules);

impl ProblemBuilder {
    /// Moves this piece instead of the knight.
    pub fn piece(mut self, piece: Piece) -> Self {
        self.0.piece = piece;
        self
    }

    /// Makes the board a cylinder or a torus.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.0.wrap = wrap;
        self
    }

    /// Whether the last square must be one move from the first. Otherwise any tour will do, closed ones too.
    pub fn closed(mut self, closed: bool) -> Self {
        self.0.closed = closed;
        self
    }

    /// Fixes the first square.
    pub fn start(mut self, square: Square) -> Self {
        self.0.start = Some(square);
        self
    }

    /// Fixes the last square.
    pub fn end(mut self, square: Square) -> Self {
        self.0.end = Some(square);
        self
    }

    /// Requires a closed tour to move from `from` straight to `to`. The closing move counts.
    pub fn given_move(mut self, from: Square, to: Square) -> Self {
        self.0.given.push((from, to));
        self
    }

    /// Where messages and output count rows and columns from. A [`Square`] itself always counts from 0.
    pub fn origin(mut self, origin: Origin) -> Self {
        self.0.origin = origin;
        self
    }

    /// Checks that the parts fit together.
    pub fn build(self) -> Result<Problem, ProblemError> {
        let mut rules = self.0;
        rules.start.map(|start| rules.require_square(start)).transpose().map_err(ProblemError::BadStart)?;
        rules.end.map(|end| rules.require_square(end)).transpose().map_err(ProblemError::BadEnd)?;
        if let Some(start) = rules.start.filter(|&start| rules.end == Some(start)) {
            return Err(ProblemError::StartIsEnd(rules.name(start)));
        }
        if !rules.closed && !rules.given.is_empty() {
            return Err(ProblemError::GivenMovesNeedClosed);
        }
        let moves = Moves::on(&rules.board, &rules.piece, rules.wrap);
        for (position, &(from, to)) in rules.given.iter().enumerate() {
            rules.require_move(&moves, from, to).map_err(|cause| ProblemError::BadGivenMove { position, cause })?;
        }
        rules.given.sort_unstable();
        rules.given.dedup();
        Ok(Problem(Arc::new(rules)))
    }
}

impl Rules {
    fn name(&self, square: Square) -> String {
        notation::name_on(square, &self.board, self.origin)
    }

    fn require_square(&self, square: Square) -> Result<(), String> {
        if self.board.contains(square) {
            return Ok(());
        }
        let fault = if self.board.index_of(square).is_some() { "a hole" } else { "off the board" };
        Err(format!("{} is {fault}; {}", self.name(square), notation::help(&self.board, self.origin)))
    }

    fn require_move(&self, moves: &Moves, from: Square, to: Square) -> Result<(), String> {
        let which = || format!("from {} to {}", self.name(from), self.name(to));
        for square in [from, to] {
            self.require_square(square).map_err(|fault| format!("{} cannot be made: {fault}", which()))?;
        }
        if moves.from(from).any(|square| square == to) {
            Ok(())
        } else {
            Err(format!("{} is not a {} move", which(), self.piece))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ill_formed_problems_name_their_fault() {
        let (corner, hole) = (Square::new(0, 0), Square::new(1, 1));
        let plain = Problem::builder(Board::new(5, 5).unwrap().with_holes([hole]).unwrap());
        let cases = [
            (plain.clone().start(hole), "the start b4 (2,2) is a hole"),
            (plain.clone().origin(Origin::Zero).end(Square::new(5, 0)), "the end (5,0) is off the board"),
            (plain.clone().start(corner).end(corner), "the start and the end are both a5 (1,1)"),
            (plain.clone().given_move(corner, Square::new(1, 2)), "given moves need a closed tour"),
            (plain.closed(true).given_move(corner, Square::new(0, 1)), "to b5 (1,2) is not a knight move"),
        ];
        for (builder, expected) in cases {
            let message = builder.build().unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
