//! The question put to an engine. A [`Problem`] that exists is well formed, though it may have no tour.

use std::sync::{Arc, LazyLock};

use crate::notation::{self, Origin};
use crate::{Board, Domain, Grid, Invariant, Moves, Network, Piece, Rule, RuleKind, Square, Vertex, Wrap};

/// A board and a piece, or a graph, and what the tour must satisfy. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(pub(crate) Arc<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub domain: Domain,
    pub closed: bool,
    pub start: Option<Square>,
    pub end: Option<Square>,
    /// In the order of their kinds.
    pub rules: Vec<Rule>,
    pub origin: Origin,
}

/// The model that ktour's own crates work with.
impl Problem {
    /// Where the tour runs.
    #[doc(hidden)]
    #[inline]
    pub fn domain(&self) -> &Domain {
        &self.0.domain
    }

    /// The grid, if this is a problem on one rectangle.
    #[doc(hidden)]
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        self.0.domain.grid()
    }

    /// The moves of the domain. They take no account of the rules.
    #[doc(hidden)]
    pub fn moves(&self) -> Moves {
        Moves::on(&self.0.domain)
    }

    /// What the tour must satisfy beyond its ends and being closed.
    #[doc(hidden)]
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        &self.0.rules
    }

    /// The first of this problem's rules that is not among the `supported` kinds.
    #[doc(hidden)]
    pub fn rule_outside(&self, supported: &[RuleKind]) -> Option<RuleKind> {
        self.rules().iter().map(Rule::kind).find(|kind| !supported.contains(kind))
    }

    /// Whether the closing move can help to keep some rule. A closed tour then need not be an open tour too.
    #[doc(hidden)]
    pub fn has_rule_about_closing_move(&self) -> bool {
        self.rules().iter().any(|rule| match rule {
            Rule::GivenMoves(_) | Rule::Invariant(_) | Rule::FixedEdges(_) | Rule::UsedMoves(_) => true,
            Rule::Clues(_) | Rule::AvoidedMoves(_) | Rule::Beginning(_) | Rule::Order(_) => false,
            Rule::Magic | Rule::Uncrossed => false,
        })
    }

    /// Whether some rule depends on the square at which a closed tour is taken to begin.
    #[doc(hidden)]
    pub fn has_rule_about_steps(&self) -> bool {
        self.rules().iter().any(|rule| match rule {
            Rule::Clues(_) | Rule::Order(_) | Rule::Magic => true,
            // This is a start and some given moves.
            Rule::Beginning(_) => false,
            Rule::GivenMoves(_) | Rule::Invariant(_) | Rule::FixedEdges(_) | Rule::AvoidedMoves(_) => false,
            Rule::UsedMoves(_) | Rule::Uncrossed => false,
        })
    }

    /// The edges of a graph that the tour must use, as [`Rule::FixedEdges`] holds them.
    #[doc(hidden)]
    pub fn fixed_edges(&self) -> &[(Vertex, Vertex)] {
        let edges =
            self.rules().iter().find_map(|rule| if let Rule::FixedEdges(all) = rule { Some(all) } else { None });
        edges.map_or(&[], Vec::as_slice)
    }

    /// The clues, with the start and the end as the first and the last step, ascending.
    #[doc(hidden)]
    pub fn known_steps(&self) -> Vec<(u64, Square)> {
        let (start, end) = (self.start().map(|at| (1, at)), self.end().map(|at| (self.square_count(), at)));
        start.into_iter().chain(self.clues().iter().copied()).chain(end).collect()
    }
}

impl Problem {
    /// The board. For a graph it is one row, with a square for each vertex.
    #[inline]
    pub fn board(&self) -> &Board {
        self.0.domain.board()
    }

    /// The piece. For a graph it is the knight, and plays no part.
    pub fn piece(&self) -> &Piece {
        static KNIGHT: LazyLock<Piece> = LazyLock::new(Piece::default);
        self.0.domain.piece().unwrap_or_else(|| &KNIGHT)
    }

    /// The number of squares that a tour visits.
    #[inline]
    pub fn square_count(&self) -> u64 {
        self.board().square_count()
    }

    /// Which edges adjoin.
    pub fn wrap(&self) -> Wrap {
        self.0.domain.wrap()
    }

    /// Whether the last square must be one move from the first.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.0.closed
    }

    /// The first square, if it is fixed.
    #[inline]
    pub fn start(&self) -> Option<Square> {
        self.0.start
    }

    /// The last square, if it is fixed.
    #[inline]
    pub fn end(&self) -> Option<Square> {
        self.0.end
    }

    /// The moves that the tour must make, each in its direction. They are sorted and distinct.
    #[inline]
    pub fn given_moves(&self) -> &[(Square, Square)] {
        let moves =
            self.rules().iter().find_map(|rule| if let Rule::GivenMoves(all) = rule { Some(all) } else { None });
        moves.map_or(&[], Vec::as_slice)
    }

    /// The steps, from 1, that must fall on given squares, ascending. The first step and the last are not among them:
    /// those are the start and the end.
    #[inline]
    pub fn clues(&self) -> &[(u64, Square)] {
        let clues = self.rules().iter().find_map(|rule| if let Rule::Clues(all) = rule { Some(all) } else { None });
        clues.map_or(&[], Vec::as_slice)
    }

    /// The symmetry that the drawing must have.
    pub fn invariant(&self) -> Option<Invariant> {
        self.rules().iter().find_map(|rule| if let Rule::Invariant(invariant) = rule { Some(*invariant) } else { None })
    }

    /// The moves that the tour must not make, in either direction. They are sorted, each with its lower square first.
    pub fn avoided_moves(&self) -> &[(Square, Square)] {
        let moves =
            self.rules().iter().find_map(|rule| if let Rule::AvoidedMoves(all) = rule { Some(all) } else { None });
        moves.map_or(&[], Vec::as_slice)
    }

    /// The moves that the tour must make, in either direction. They are sorted, each with its lower square first.
    pub fn used_moves(&self) -> &[(Square, Square)] {
        let moves = self.rules().iter().find_map(|rule| if let Rule::UsedMoves(all) = rule { Some(all) } else { None });
        moves.map_or(&[], Vec::as_slice)
    }

    /// The squares that the tour must begin with.
    pub fn beginning(&self) -> &[Square] {
        let path = self.rules().iter().find_map(|rule| if let Rule::Beginning(all) = rule { Some(all) } else { None });
        path.map_or(&[], Vec::as_slice)
    }

    /// The squares that the tour must visit in this order.
    pub fn order(&self) -> &[Square] {
        let order = self.rules().iter().find_map(|rule| if let Rule::Order(all) = rule { Some(all) } else { None });
        order.map_or(&[], Vec::as_slice)
    }

    /// Whether the steps of each row must have one sum, and those of each column too.
    pub fn is_magic(&self) -> bool {
        self.rules().contains(&Rule::Magic)
    }

    /// Whether no two moves may cross.
    pub fn is_uncrossed(&self) -> bool {
        self.rules().contains(&Rule::Uncrossed)
    }

    /// The graph, if this is not a problem on a board.
    pub fn network(&self) -> Option<&Network> {
        self.0.domain.network()
    }

    /// Where messages and output count rows and columns from.
    pub fn origin(&self) -> Origin {
        self.0.origin
    }

    /// A square as messages show it, such as `b1 (8,2)`. A vertex of a graph is shown by its name.
    pub fn name(&self, square: Square) -> String {
        notation::name(square, &self.0.domain, self.0.origin)
    }
}
