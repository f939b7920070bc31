//! Collects the parts of a [`Problem`].

use std::sync::Arc;

use crate::problem::Parts;
use crate::{Board, Domain, Invariant, Network, Origin, Piece, Problem, ProblemError, Rule, RuleKind, Square, Wrap};

impl Problem {
    /// Begins with the plainest problem on `board`: any knight's tour, open or closed.
    pub fn builder(board: Board) -> ProblemBuilder {
        Self::on_domain(Domain::of_board(board, Piece::default(), Wrap::None))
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
        let piece = parts.domain.piece().cloned().unwrap_or_default();
        let wrap = parts.domain.wrap();
        Self { parts, piece, wrap }
    }

    pub(crate) fn board(&self) -> &Board {
        self.parts.domain.board()
    }

    /// Moves this piece instead of the knight.
    pub fn piece(mut self, piece: Piece) -> Self {
        self.piece = piece;
        self
    }

    /// Makes the board a cylinder, a torus, a Möbius strip or a Klein bottle.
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

    /// Requires the move between two squares, in either direction. The closing move of a closed tour counts.
    pub fn use_move(self, a: Square, b: Square) -> Self {
        self.rule(Rule::UsedMoves(vec![(a, b)]))
    }

    /// Requires the tour to begin with these squares, each a move from the one before. The first is the start.
    pub fn begin(self, path: impl IntoIterator<Item = Square>) -> Self {
        self.rule(Rule::Beginning(path.into_iter().collect()))
    }

    /// Requires the tour to visit these squares in this order. Other squares may come before, between and after them.
    pub fn through(self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.rule(Rule::Order(squares.into_iter().collect()))
    }

    /// Whether the steps of each row must have one sum, and those of each column too. It takes a full rectangle.
    pub fn magic(self, magic: bool) -> Self {
        if magic { self.rule(Rule::Magic) } else { self.without(RuleKind::Magic) }
    }

    /// Whether no two moves may cross at a point inside both. It takes a flat board.
    pub fn uncrossed(self, uncrossed: bool) -> Self {
        if uncrossed { self.rule(Rule::Uncrossed) } else { self.without(RuleKind::Uncrossed) }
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

    /// Adds a rule. A set joins the earlier set of its kind, and any other rule replaces the earlier one.
    #[doc(hidden)]
    pub fn rule(mut self, rule: Rule) -> Self {
        match (self.parts.rules.iter_mut().find(|old| old.kind() == rule.kind()), rule) {
            (None, rule) => self.parts.rules.push(rule),
            (Some(Rule::GivenMoves(old)), Rule::GivenMoves(new)) => old.extend(new),
            (Some(Rule::Clues(old)), Rule::Clues(new)) => old.extend(new),
            (Some(Rule::FixedEdges(old)), Rule::FixedEdges(new)) => old.extend(new),
            (Some(Rule::AvoidedMoves(old)), Rule::AvoidedMoves(new)) => old.extend(new),
            (Some(Rule::UsedMoves(old)), Rule::UsedMoves(new)) => old.extend(new),
            (
                Some(old),
                new @ (Rule::Invariant(_) | Rule::Beginning(_) | Rule::Order(_) | Rule::Magic | Rule::Uncrossed),
            ) => *old = new,
            (
                Some(_),
                Rule::GivenMoves(_) | Rule::Clues(_) | Rule::FixedEdges(_) | Rule::AvoidedMoves(_) | Rule::UsedMoves(_),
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

    /// The problem with only the domain and the origin of these parts.
    #[doc(hidden)]
    pub fn to_bare(&self) -> Result<Problem, ProblemError> {
        let bare = Problem::on_domain(self.parts.domain.clone()).origin(self.parts.origin);
        bare.piece(self.piece.clone()).wrap(self.wrap).build()
    }

    /// Checks that the parts fit together.
    pub fn build(self) -> Result<Problem, ProblemError> {
        let Self { mut parts, piece, wrap } = self;
        match &parts.domain {
            Domain::Cuboid(_) if wrap != Wrap::None => return Err(ProblemError::NotForBoxes("edges to wrap")),
            Domain::Grid(_) | Domain::Cuboid(_) => {
                parts.domain = Domain::of_board(parts.domain.board().clone(), piece, wrap);
            }
            Domain::Graph(_) if piece != Piece::default() => return Err(ProblemError::NotForGraphs("piece")),
            Domain::Graph(_) if wrap != Wrap::None => {
                return Err(ProblemError::NotForGraphs("edges of a board to wrap"));
            }
            Domain::Graph(_) => {}
        }
        parts.check()?;
        Ok(Problem(Arc::new(parts)))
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
            (plain.clone().use_move(corner, Square::new(0, 1)), "the move to use from a5 (1,1) to b5 (1,2) is not a"),
            (
                plain.clone().begin([corner, Square::new(1, 2), corner]),
                "square 3 of the beginning: a5 (1,1) is visited",
            ),
            (plain.clone().begin([corner, Square::new(2, 2)]), "square 2 of the beginning: from a5 (1,1) to c3"),
            (plain.clone().begin([corner]).start(Square::new(0, 1)), "a5 (1,1) is not the start, which is b5"),
            (plain.clone().through([corner, hole]), "square 2 of the order: b4 (2,2) is a hole"),
            (plain.clone().magic(true), "a magic tour needs a rectangle without holes"),
            (plain.clone().wrap(Wrap::Moebius).uncrossed(true), "an uncrossed tour needs a flat board"),
            (Problem::builder(Board::cuboid(2, 3, 4).unwrap()).wrap(Wrap::Cols), "a box has no edges to wrap"),
            (plain.closed(true).given_move(corner, Square::new(0, 1)), "to b5 (1,2) is not a knight move"),
        ];
        for (builder, expected) in cases {
            let message = builder.build().unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
