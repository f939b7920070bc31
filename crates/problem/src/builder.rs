//! Collects the parts of a [`Problem`], and checks that they fit together.

use std::sync::Arc;

use crate::notation::{self, Origin};
use crate::problem::Parts;
use crate::{Board, Domain, Grid, Invariant, Moves, Network, Piece, Problem, Rule, RuleKind, Square, Wrap};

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
    /// A move to avoid is no move in either direction, which is most likely a slip.
    #[error("the avoided move {0}")]
    BadAvoidedMove(String),
}

impl Problem {
    /// Begins with the plainest problem on `board`: any knight's tour, open or closed.
    pub fn builder(board: Board) -> ProblemBuilder {
        Self::on_domain(Domain::Grid(Grid::new(board, Piece::default(), Wrap::None)))
    }

    /// Begins with any Hamiltonian path of a graph. [`Network::square`] gives the square that stands for a vertex.
    pub fn on_network(network: impl Into<Arc<Network>>) -> ProblemBuilder {
        let network = network.into();
        let fixed = network.fixed_edges().to_vec();
        let builder = Self::on_domain(Domain::Graph(network));
        if fixed.is_empty() { builder } else { builder.rule(Rule::FixedEdges(fixed)) }
    }

    /// Begins with any tour of `domain`, with no rules.
    #[doc(hidden)]
    pub fn on_domain(domain: Domain) -> ProblemBuilder {
        let parts = Parts { domain, closed: false, start: None, end: None, rules: Vec::new(), origin: Origin::One };
        ProblemBuilder::from_parts(parts)
    }

    /// A builder that starts from this problem.
    pub fn to_builder(&self) -> ProblemBuilder {
        ProblemBuilder::from_parts(Parts::clone(&self.0))
    }
}

/// Collects the parts of a [`Problem`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ProblemBuilder {
    parts: Parts,
    /// The piece and the wrap join the domain at the end, where a graph can refuse them.
    piece: Piece,
    wrap: Wrap,
}

impl ProblemBuilder {
    fn from_parts(parts: Parts) -> Self {
        let (piece, wrap) = parts.domain.grid().map(|grid| (grid.piece().clone(), grid.wrap())).unwrap_or_default();
        Self { parts, piece, wrap }
    }

    /// Moves this piece instead of the knight.
    pub fn piece(mut self, piece: Piece) -> Self {
        self.piece = piece;
        self
    }

    /// Makes the board a cylinder or a torus.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// Whether the last square must be one move from the first. Otherwise any tour will do, closed ones too.
    pub fn closed(mut self, closed: bool) -> Self {
        self.parts.closed = closed;
        self
    }

    /// Fixes the first square.
    pub fn start(mut self, square: Square) -> Self {
        self.parts.start = Some(square);
        self
    }

    /// Fixes the last square.
    pub fn end(mut self, square: Square) -> Self {
        self.parts.end = Some(square);
        self
    }

    /// Requires a closed tour to move from `from` straight to `to`. The closing move counts.
    pub fn given_move(self, from: Square, to: Square) -> Self {
        self.rule(Rule::GivenMoves(vec![(from, to)]))
    }

    /// Forbids the move between two squares, in either direction. The closing move of a closed tour counts.
    pub fn avoid(self, a: Square, b: Square) -> Self {
        self.rule(Rule::AvoidedMoves(vec![(a, b)]))
    }

    /// Requires that the tour's square number `step`, counted from 1, is `square`.
    pub fn clue(self, step: u64, square: Square) -> Self {
        self.rule(Rule::Clues(vec![(step, square)]))
    }

    /// Allows only tours whose drawing has this symmetry.
    pub fn invariant(self, invariant: Invariant) -> Self {
        self.rule(Rule::Invariant(invariant))
    }

    /// Where messages and output count rows and columns from. A [`Square`] itself always counts from 0.
    pub fn origin(mut self, origin: Origin) -> Self {
        self.parts.origin = origin;
        self
    }

    /// Adds a rule. A list joins the earlier list of its kind, and any other rule replaces the earlier one.
    #[doc(hidden)]
    pub fn rule(mut self, rule: Rule) -> Self {
        match (self.parts.rules.iter_mut().find(|old| old.kind() == rule.kind()), rule) {
            (None, rule) => self.parts.rules.push(rule),
            (Some(Rule::GivenMoves(old)), Rule::GivenMoves(new)) => old.extend(new),
            (Some(Rule::Clues(old)), Rule::Clues(new)) => old.extend(new),
            (Some(Rule::Invariant(old)), Rule::Invariant(new)) => *old = new,
            (Some(Rule::FixedEdges(old)), Rule::FixedEdges(new)) => old.extend(new),
            (Some(Rule::AvoidedMoves(old)), Rule::AvoidedMoves(new)) => old.extend(new),
            (
                Some(_),
                Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Invariant(_) | Rule::FixedEdges(_) | Rule::AvoidedMoves(_),
            ) => unreachable!("the earlier rule is of the same kind"),
        }
        self
    }

    /// Drops the rule of this kind, if there is one.
    #[doc(hidden)]
    pub fn without(mut self, kind: RuleKind) -> Self {
        self.parts.rules.retain(|rule| rule.kind() != kind);
        self
    }

    /// Leaves the start and the end free.
    #[doc(hidden)]
    pub fn free_ends(mut self) -> Self {
        (self.parts.start, self.parts.end) = (None, None);
        self
    }

    /// Checks that the parts fit together.
    pub fn build(self) -> Result<Problem, ProblemError> {
        let Self { mut parts, piece, wrap } = self;
        match &mut parts.domain {
            Domain::Grid(grid) => *grid = Grid::new(grid.board().clone(), piece, wrap),
            Domain::Graph(_) if piece != Piece::default() => return Err(ProblemError::NotForGraphs("piece")),
            Domain::Graph(_) if wrap != Wrap::None => {
                return Err(ProblemError::NotForGraphs("edges of a board to wrap"));
            }
            Domain::Graph(_) => {}
        }
        let mut rules = std::mem::take(&mut parts.rules);
        rules.sort_by_key(Rule::kind);
        for rule in rules {
            let checked = parts.check_rule(rule)?;
            parts.rules.extend(checked);
        }
        parts.check_ends()?;
        Ok(Problem(Arc::new(parts)))
    }
}

impl Parts {
    fn name(&self, square: Square) -> String {
        notation::name(square, &self.domain, self.origin)
    }

    fn check_ends(&self) -> Result<(), ProblemError> {
        self.start.map(|start| self.require_square(start)).transpose().map_err(ProblemError::BadStart)?;
        self.end.map(|end| self.require_square(end)).transpose().map_err(ProblemError::BadEnd)?;
        match self.start {
            Some(start) if self.end == Some(start) => Err(ProblemError::StartIsEnd(self.name(start))),
            _ => Ok(()),
        }
    }

    /// Checks a rule against the domain and the ends, and gives it in its normal form, unless nothing is left of it.
    fn check_rule(&mut self, rule: Rule) -> Result<Option<Rule>, ProblemError> {
        match (rule, self.domain.grid()) {
            (Rule::GivenMoves(moves), Some(_)) => self.check_given_moves(moves),
            (Rule::GivenMoves(_), None) => Err(ProblemError::NotForGraphs("given moves")),
            (Rule::Clues(clues), Some(_)) => self.check_clues(clues),
            (Rule::Clues(_), None) => Err(ProblemError::NotForGraphs("clues")),
            (Rule::Invariant(Invariant::Rot90), Some(grid)) if grid.board().rows() != grid.board().cols() => {
                Err(ProblemError::NotSquare)
            }
            (rule @ Rule::Invariant(_), Some(_)) => Ok(Some(rule)),
            (Rule::Invariant(_), None) => Err(ProblemError::NotForGraphs("drawing to be symmetric")),
            // These come from the graph itself, which has checked them.
            (rule @ Rule::FixedEdges(_), _) => Ok(Some(rule)),
            (Rule::AvoidedMoves(moves), _) => self.check_avoided_moves(moves),
        }
    }

    fn check_avoided_moves(&self, mut avoided: Vec<(Square, Square)>) -> Result<Option<Rule>, ProblemError> {
        let moves = Moves::on(&self.domain);
        for pair in &mut avoided {
            let (a, b) = *pair;
            let either_way = self.require_move(&moves, b, a).or_else(|_| self.require_move(&moves, a, b));
            either_way.map_err(ProblemError::BadAvoidedMove)?;
            *pair = (a.min(b), a.max(b));
        }
        avoided.sort_unstable();
        avoided.dedup();
        Ok((!avoided.is_empty()).then_some(Rule::AvoidedMoves(avoided)))
    }

    fn check_given_moves(&self, mut given: Vec<(Square, Square)>) -> Result<Option<Rule>, ProblemError> {
        if !self.closed {
            return Err(ProblemError::GivenMovesNeedClosed);
        }
        let moves = Moves::on(&self.domain);
        for (position, &(from, to)) in given.iter().enumerate() {
            self.require_move(&moves, from, to).map_err(|cause| ProblemError::BadGivenMove { position, cause })?;
        }
        given.sort_unstable();
        given.dedup();
        Ok((!given.is_empty()).then_some(Rule::GivenMoves(given)))
    }

    /// Checks the clues against each other and the ends, and makes ends of those for the first and the last step.
    fn check_clues(&mut self, mut clues: Vec<(u64, Square)>) -> Result<Option<Rule>, ProblemError> {
        let last = self.domain.board().square_count();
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
        let mut inner = Vec::new();
        for (step, square) in clues {
            match step {
                1 => self.start = Some(square),
                _ if step == last => self.end = Some(square),
                _ => inner.push((step, square)),
            }
        }
        Ok((!inner.is_empty()).then_some(Rule::Clues(inner)))
    }

    fn require_square(&self, square: Square) -> Result<(), String> {
        let board = self.domain.board();
        if board.contains(square) {
            return Ok(());
        }
        if self.domain.network().is_some() {
            return Err(format!("{} is not a vertex of the graph", self.name(square)));
        }
        let fault = if board.index_of(square).is_some() { "a hole" } else { "off the board" };
        Err(format!("{} is {fault}; {}", self.name(square), notation::help(board, self.origin)))
    }

    fn require_move(&self, moves: &Moves, from: Square, to: Square) -> Result<(), String> {
        let which = || format!("from {} to {}", self.name(from), self.name(to));
        for square in [from, to] {
            self.require_square(square).map_err(|fault| format!("{} cannot be made: {fault}", which()))?;
        }
        match &self.domain {
            _ if moves.from(from).any(|square| square == to) => Ok(()),
            Domain::Grid(grid) => Err(format!("{} is not a {} move", which(), grid.piece())),
            Domain::Graph(_) => Err(format!("{} is not an edge of the graph", which())),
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
