//! The question put to an engine. A [`Problem`] that exists is well formed, though it may have no tour.

use std::sync::Arc;

use crate::notation::{self, Origin};
use crate::{Board, Invariant, Moves, Network, Piece, Square, Wrap};

/// A board and a piece, or a graph, and what the tour must satisfy. Cloning one is cheap.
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
    /// Ascending. The first and the last step are kept as `start` and `end` instead.
    clues: Vec<(u64, Square)>,
    invariant: Option<Invariant>,
    network: Option<Arc<Network>>,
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
    /// A clue is out of range, on no square, or at odds with another clue, the start or the end.
    #[error("the clue {step} {cause}")]
    #[non_exhaustive]
    BadClue {
        /// Its number.
        step: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// A quarter turn is asked of a board that is not square.
    #[error("rot90 needs a square board")]
    NotSquare,
    /// A graph is given something that only a board can have.
    #[error("a graph has no {0}")]
    NotForGraphs(&'static str),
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
            clues: Vec::new(),
            invariant: None,
            network: None,
            origin: Origin::One,
        })
    }

    /// Begins with any Hamiltonian path of a graph. [`Network::square`] gives the square that stands for a vertex.
    pub fn on_network(network: impl Into<Arc<Network>>) -> ProblemBuilder {
        let network = network.into();
        let mut builder = Self::builder(Board::new(1, network.vertex_count()).expect("a graph fits in one row"));
        builder.0.network = Some(network);
        builder
    }

    /// A builder that starts from this problem.
    pub fn to_builder(&self) -> ProblemBuilder {
        ProblemBuilder(Rules::clone(&self.0))
    }

    /// The board. For a graph it is one row, with a square for each vertex.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The piece. For a graph it is the knight, and plays no part.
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

    /// The steps, from 1, that must fall on given squares, ascending. The first step and the last are not among them:
    /// those are the start and the end.
    pub fn clues(&self) -> &[(u64, Square)] {
        &self.0.clues
    }

    /// The clues, with the start and the end as the first and the last step, ascending.
    #[doc(hidden)]
    pub fn known_steps(&self) -> Vec<(u64, Square)> {
        let (start, end) = (self.start().map(|at| (1, at)), self.end().map(|at| (self.square_count(), at)));
        start.into_iter().chain(self.clues().iter().copied()).chain(end).collect()
    }

    /// The symmetry that the drawing must have.
    pub fn invariant(&self) -> Option<Invariant> {
        self.0.invariant
    }

    /// The graph, if this is not a problem on a board.
    pub fn network(&self) -> Option<&Network> {
        self.0.network.as_deref()
    }

    pub(crate) fn shared_network(&self) -> Option<Arc<Network>> {
        self.0.network.clone()
    }

    /// Whether there is more to it than a piece on a board, with its ends, open or closed.
    #[doc(hidden)]
    pub fn has_side_rules(&self) -> bool {
        let rules = &self.0;
        !rules.given.is_empty() || !rules.clues.is_empty() || rules.invariant.is_some() || rules.network.is_some()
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

    /// Requires that the tour's square number `step`, counted from 1, is `square`.
    pub fn clue(mut self, step: u64, square: Square) -> Self {
        self.0.clues.push((step, square));
        self
    }

    /// Allows only tours whose drawing has this symmetry.
    pub fn invariant(mut self, invariant: Invariant) -> Self {
        self.0.invariant = Some(invariant);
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
        rules.require_geometry()?;
        rules.settle_clues()?;
        rules.start.map(|start| rules.require_square(start)).transpose().map_err(ProblemError::BadStart)?;
        rules.end.map(|end| rules.require_square(end)).transpose().map_err(ProblemError::BadEnd)?;
        if let Some(start) = rules.start.filter(|&start| rules.end == Some(start)) {
            return Err(ProblemError::StartIsEnd(rules.name(start)));
        }
        if !rules.closed && !rules.given.is_empty() {
            return Err(ProblemError::GivenMovesNeedClosed);
        }
        let moves = Moves::on(&rules.board, &rules.piece, rules.wrap, rules.network.clone());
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
        notation::name_on(square, &self.board, self.network.as_deref(), self.origin)
    }

    fn require_geometry(&self) -> Result<(), ProblemError> {
        let geometric = [
            ("piece", self.piece != Piece::default()),
            ("edges of a board to wrap", self.wrap != Wrap::None),
            ("given moves", !self.given.is_empty()),
            ("clues", !self.clues.is_empty()),
            ("drawing to be symmetric", self.invariant.is_some()),
        ];
        if let Some((part, _)) = geometric.into_iter().find(|part| part.1 && self.network.is_some()) {
            return Err(ProblemError::NotForGraphs(part));
        }
        let turns = self.invariant == Some(Invariant::Rot90);
        if turns && self.board.rows() != self.board.cols() { Err(ProblemError::NotSquare) } else { Ok(()) }
    }

    /// Checks the clues against each other and the ends, and makes ends of those for the first and the last step.
    fn settle_clues(&mut self) -> Result<(), ProblemError> {
        let last = self.board.square_count();
        let mut clues = std::mem::take(&mut self.clues);
        if clues.is_empty() {
            return Ok(());
        }
        let bad = |step, cause| ProblemError::BadClue { step, cause };
        for &(step, square) in &clues {
            self.require_square(square).map_err(|fault| bad(step, format!("cannot be placed: {fault}")))?;
            if !(1..=last).contains(&step) {
                return Err(bad(step, format!("at {} is not between 1 and {last}", self.name(square))));
            }
        }
        clues.extend(self.start.map(|start| (1, start)).into_iter().chain(self.end.map(|end| (last, end))));
        clues.sort_unstable_by_key(|&(step, square)| (square, step));
        clues.dedup();
        if let Some(pair) = clues.windows(2).find(|pair| pair[0].1 == pair[1].1) {
            return Err(bad(pair[1].0, format!("shares {} with step {}", self.name(pair[0].1), pair[0].0)));
        }
        clues.sort_unstable();
        if let Some(pair) = clues.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(bad(pair[0].0, format!("is both at {} and at {}", self.name(pair[0].1), self.name(pair[1].1))));
        }
        for (step, square) in clues {
            match step {
                1 => self.start = Some(square),
                _ if step == last => self.end = Some(square),
                _ => self.clues.push((step, square)),
            }
        }
        Ok(())
    }

    fn require_square(&self, square: Square) -> Result<(), String> {
        if self.board.contains(square) {
            return Ok(());
        }
        if self.network.is_some() {
            return Err(format!("{} is not a vertex of the graph", self.name(square)));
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
            (plain.clone().clue(25, corner), "the clue 25 at a5 (1,1) is not between 1 and 24"),
            (plain.clone().start(corner).clue(2, corner), "the clue 2 shares a5 (1,1) with step 1"),
            (plain.clone().clue(3, corner).clue(3, Square::new(0, 1)), "the clue 3 is both at a5 (1,1) and at b5"),
            (Problem::builder(Board::new(5, 6).unwrap()).invariant(Invariant::Rot90), "rot90 needs a square board"),
            (Problem::on_network(Network::undirected(2, &[]).unwrap()).wrap(Wrap::Both), "a graph has no edges of"),
            (plain.closed(true).given_move(corner, Square::new(0, 1)), "to b5 (1,2) is not a knight move"),
        ];
        for (builder, expected) in cases {
            let message = builder.build().unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
