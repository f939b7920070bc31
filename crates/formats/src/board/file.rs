//! What a board's file states: the board or graph, and any rules that come with it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use ktour_problem::{Board, Domain, Invariant, Piece, Problem, Rule, Square, Wrap};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::error::{Cause, ReadError, UnknownName};
use crate::graph::file::GraphFile;
use crate::message::{Message, Notes, Setting, message};

/// The kinds of board file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", parse_err_ty = UnknownName, parse_err_fn = UnknownName::new)]
#[non_exhaustive]
pub enum BoardKind {
    /// One line a row, one character a cell.
    Map,
    /// A grid in which a number fixes that step.
    Clues,
    /// Facts of answer set programming, for a board or a graph.
    Asp,
    /// A graph in any of the formats below, or in ASP facts.
    Graph,
    /// A Hamiltonian cycle problem of TSPLIB.
    Hcp,
    /// A graph of the DIMACS or PACE challenges.
    Dimacs,
    /// nauty's format for undirected graphs.
    Graph6,
    /// nauty's format for sparse graphs.
    Sparse6,
    /// nauty's format for directed graphs.
    Digraph6,
    /// One edge a line. The first line is no size line if it can be an edge, and further columns are ignored.
    Edges,
    /// The number of vertices and perhaps that of edges, and then one edge a line.
    SizedEdges,
    /// Python's or JSON's list of pairs.
    Pairs,
    /// A vertex and its neighbours on each line, or a dictionary of neighbours.
    Adjlist,
    /// An adjacency matrix.
    Matrix,
    /// A Matrix Market file.
    Mtx,
    /// Graphviz's DOT language.
    Dot,
    /// GraphML.
    Graphml,
    /// The Graph Modelling Language.
    Gml,
    /// The node-link JSON of networkx and D3.
    NodeLink,
}

impl BoardKind {
    /// Every kind.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn can_be_graph(self) -> bool {
        !matches!(self, Self::Map | Self::Clues)
    }
}

/// A board or a graph as it was read, with the rules that its file adds. A plain [`Board`] converts into one.
///
/// [`ProblemSpec::problem`](crate::ProblemSpec::problem) makes a problem of it.
#[derive(Clone, Debug)]
pub struct BoardFile {
    /// For a graph, the row that its vertices lie in.
    pub(crate) board: Board,
    pub(crate) graph: Option<Arc<GraphFile>>,
    pub(crate) closed: bool,
    pub(crate) piece: Option<Piece>,
    pub(crate) wrap: Option<Wrap>,
    pub(crate) invariant: Option<Invariant>,
    pub(crate) given: Vec<GivenMove>,
    /// These include the first and the last step.
    pub(crate) clues: Vec<Clue>,
    /// The squares of a grid whose numbers give only an order.
    pub(crate) order: Vec<Square>,
    pub(crate) notes: Notes,
}

/// A given move can be checked only once the piece is known, so its line is kept for the error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GivenMove {
    pub from: Square,
    pub to: Square,
    pub line: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    pub step: u64,
    pub square: Square,
    pub line: usize,
}

impl BoardFile {
    /// How an unusual file was read.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The number of vertices, if this is a graph. It is known before the graph is built.
    #[doc(hidden)]
    pub fn vertex_count(&self) -> Option<u64> {
        self.graph.as_ref().map(|graph| graph.count)
    }

    /// A note if the file's type asks for a cycle and `problem`, which was made from it, only for a path.
    #[doc(hidden)]
    pub fn note_on(&self, problem: &Problem) -> Option<Message> {
        let is_weaker = self.graph.as_ref().is_some_and(|graph| graph.asks_for_cycle) && !problem.is_closed();
        is_weaker
            .then(|| message!["an HCP file asks for a cycle, but a path is sought unless you give ", Setting::Closed])
    }

    /// Whether a proof that `problem` has no tour can apply to this file. It must have the same board or graph, every
    /// rule of the problem that only a file can state, and no rule that differs from the problem's.
    pub fn demands_all_of(&self, problem: &Problem) -> bool {
        let given: HashSet<_> = self.given.iter().map(|given| (given.from, given.to)).collect();
        let clues: HashSet<_> = self.clues.iter().map(|clue| (clue.step, clue.square)).collect();
        let allows_rule = |rule: &Rule| match rule {
            Rule::GivenMoves(moves) => moves.iter().all(|wanted| given.contains(wanted)),
            Rule::Clues(steps) => steps.iter().all(|wanted| clues.contains(wanted)),
            Rule::Invariant(invariant) => self.invariant.is_none_or(|own| own == *invariant),
            Rule::Order(squares) => self.order.is_empty() || self.order == *squares,
            // No board file states these.
            Rule::AvoidedMoves(_) | Rule::UsedMoves(_) | Rule::Beginning(_) | Rule::Magic | Rule::Uncrossed => true,
            // These are part of the graph, which is compared as a whole.
            Rule::FixedEdges(_) => true,
        };
        let allows_end = |step: u64, end: Option<Square>| {
            end.is_none_or(|end| self.clues.iter().all(|clue| (clue.step == step) == (clue.square == end)))
        };
        self.has_domain_of(problem)
            && problem.rules().iter().all(allows_rule)
            && allows_end(1, problem.start())
            && allows_end(problem.square_count(), problem.end())
            && self.piece.as_ref().is_none_or(|piece| Some(piece) == problem.domain().piece())
            && self.wrap.is_none_or(|wrap| wrap == problem.domain().wrap())
    }

    /// This file with its rows as so many `layers`, and with its numbers as an order if it is `ordered`.
    pub(crate) fn shaped(&self, layers: Option<u64>, ordered: bool) -> Result<Cow<'_, Self>, ReadError> {
        let mut file = Cow::Borrowed(self);
        if let Some(layers) = layers.filter(|&layers| Some(layers) != self.board.layers()) {
            if self.graph.is_some() || self.board.layers().is_some() {
                let what =
                    if self.graph.is_some() { "a graph".into() } else { format!("a box of {}", self.board.size()) };
                return Err(
                    Cause::malformed(message![Setting::Layers, " is for a rectangle, and this is ", what]).into()
                );
            }
            file.to_mut().board = self.board.clone().with_layers(layers)?;
        }
        if ordered && self.order.is_empty() {
            let mut clues = self.clues.clone();
            clues.sort_unstable_by_key(|clue| clue.step);
            let ends = [(clues.first(), 1), (clues.get(1..).and_then(<[_]>::last), self.board.square_count())];
            let file = file.to_mut();
            file.clues = ends.into_iter().filter_map(|(clue, step)| Some(Clue { step, ..*clue? })).collect();
            file.order = clues.iter().map(|clue| clue.square).collect();
            if clues.is_empty() {
                return Err(Cause::malformed(message![Setting::Ordered, " needs a grid with numbers"]).into());
            }
        }
        Ok(file)
    }

    /// The board or the graph alone.
    pub(crate) fn without_rules(&self) -> Self {
        Self { graph: self.graph.clone(), ..self.board.clone().into() }
    }

    /// Whether `problem` has these squares or this graph. The problem decides whether the edges are arcs.
    pub(crate) fn has_domain_of(&self, problem: &Problem) -> bool {
        match (&self.graph, problem.domain()) {
            (None, Domain::Grid(_) | Domain::Cuboid(_)) => self.board == *problem.board(),
            (Some(graph), Domain::Graph(network)) => {
                graph.network(network.is_directed()).is_ok_and(|own| own == *network)
            }
            (None, Domain::Graph(_)) | (Some(_), Domain::Grid(_) | Domain::Cuboid(_)) => false,
        }
    }

    pub(super) fn of_graph(mut graph: GraphFile) -> Result<Self, ReadError> {
        let (board, notes) = (Board::new(1, graph.count)?, std::mem::take(&mut graph.notes));
        Ok(Self { graph: Some(Arc::new(graph)), notes, ..board.into() })
    }
}

impl From<Board> for BoardFile {
    fn from(board: Board) -> Self {
        Self {
            board,
            graph: None,
            closed: false,
            piece: None,
            wrap: None,
            invariant: None,
            given: Vec::new(),
            clues: Vec::new(),
            order: Vec::new(),
            notes: Notes::default(),
        }
    }
}
